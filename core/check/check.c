#include "core/check/check.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "core/check/rules.h"
#include "core/compile/compile.h"

static const char *
find_cure (const char *path, const GError *error)
{
  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND) &&
      !g_error_matches (error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    return NULL;

  /* What JSON makes of "art\new.png". */
  if (strpbrk (path, "\b\f\n\r\t") != NULL)
    return _ ("A backslash in the path was read as an escape: write “/” instead.");
  if (g_ascii_isalpha (path[0]) && path[1] == ':')
    return _ ("The path names a Windows drive: make it relative to the document.");
  if (path[0] == '~' || strstr (path, "://") != NULL)
    return _ ("A path cannot be a URL or start with “~”: make it relative to the document.");
  if (g_path_is_absolute (path))
    return _ ("Correct the path; upper and lower case differ.");
  return _ ("Paths are relative to the document, and upper and lower case differ.");
}

char *
inlay_check_explain_file (const char *path, const GError *error)
{
  const char *cure = find_cure (path, error);

  return g_strconcat (error->message, cure != NULL ? ". " : ".", cure, NULL);
}

static void
check_version (const InlayReporter *reporter, const InlayEntry *entry)
{
  const InlayValue *version = &entry->value;
  g_autofree char *found = inlay_value_describe (version);

  if (version->n_numbers == 1 && version->numbers[0] > INLAY_FORMAT_VERSION)
    inlay_report (reporter, INLAY_FINDING_UNSUPPORTED_VERSION, entry,
                  _ ("The file is from a newer Inlay: this one reads version %d, and “inlay” is "
                     "%s. Update Inlay."),
                  INLAY_FORMAT_VERSION, found);
  else if (version->n_numbers != 1 || version->numbers[0] != INLAY_FORMAT_VERSION)
    inlay_report (reporter, INLAY_FINDING_UNSUPPORTED_VERSION, entry,
                  _ ("“inlay” is the format’s version, and must be %d, not %s."),
                  INLAY_FORMAT_VERSION, found);
}

static void
check_parameter (const InlayReporter *reporter, const InlayEntry *entry)
{
  const InlayInput types = { .type = INLAY_DATA_CHOICE,
                             .choices = inlay_parameter_get_type_names () };
  const InlayEntry *type = inlay_entry_get (entry, "type");
  const InlayEntry *value = inlay_entry_get (entry, "value");
  InlayParameter parameter = inlay_parameter_from_entry (entry);
  g_autoptr (InlayEntry) named = NULL;
  InlaySource source;
  InlayFault fault;

  if (entry->kind != INLAY_ENTRY_MAP) {
    inlay_report_wrong_type (reporter, entry, _ ("an object with a “type” and a “value”"));
    return;
  }
  inlay_expect_keys (reporter, entry, INLAY_KEYS ("type", "value", "min", "max", "help"));
  inlay_read_limits (reporter, entry, parameter.type);
  inlay_read_text (reporter, entry, "help");
  if (type == NULL || value == NULL)
    inlay_report (reporter, INLAY_FINDING_MISSING_KEY, entry,
                  _ ("The parameter “%s” needs a “%s”."), entry->key,
                  type == NULL ? "type" : "value");
  if (!parameter.has_type)
    inlay_expect_value (reporter, type, &types, &source);
  if (!parameter.has_type || value == NULL)
    return;

  fault = inlay_parameter_read (&parameter, &source);
  if (fault != INLAY_FAULT_NONE) {
    /* The message should name the parameter, not "value". */
    named = inlay_entry_renamed (value, entry->key);
    inlay_report_value_fault (reporter, named,
                              &(InlayInput){ .type = parameter.type, .limits = parameter.limits },
                              &source, fault);
  }
}

/* The document's layout holds only what did not give a node its position. */
static void
check_layout (const InlayCheck *check, const InlayEntry *layout)
{
  for (guint i = 0; layout != NULL && i < layout->n_children; i++) {
    const InlayEntry *place = layout->children[i];
    const InlayNode *node = inlay_document_find_node (check->document, place->key);
    const InlayReporter reporter = { check->findings, node != NULL ? place->key : NULL, NULL };

    if (!inlay_value_is_position (&place->value) && (node == NULL || !node->state.has_position))
      inlay_report (&reporter, INLAY_FINDING_WRONG_LAYOUT, place,
                    _ ("The layout’s place for “%s” is ignored. Give it as [x, y]."), place->key);
  }
}

void
inlay_check_head (const InlayCheck *check, const InlayEntry *root)
{
  const InlayReporter reporter = { .findings = check->findings };
  const InlayEntry *version = inlay_entry_get (root, "inlay");
  const InlayEntry *parameters = inlay_entry_get (root, "parameters");

  if (version != NULL)
    check_version (&reporter, version);
  if (inlay_expect_group (&reporter, parameters, INLAY_ENTRY_MAP))
    for (guint i = 0; i < parameters->n_children; i++)
      check_parameter (&reporter, parameters->children[i]);
}

static void
check_top_level (const InlayCheck *check)
{
  const InlayReporter reporter = { .findings = check->findings };
  const InlayEntry *root = check->document->root;

  inlay_expect_keys (&reporter, root, INLAY_SECTIONS);
  inlay_check_head (check, root);
  check_layout (check, inlay_entry_get_map (root, "layout"));
  inlay_expect_group (&reporter, inlay_entry_get (root, "groups"), INLAY_ENTRY_MAP);
}

static void
check_material (const InlayCheck *check, const InlayNode *material)
{
  const InlayReporter reporter = { check->findings, inlay_node_get_name (material), NULL };
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayProgram) program = inlay_compile_material (
      check->document, material, check->assets, INLAY_COMPILE_WITHOUT_IMAGES, &error);

  if (program == NULL)
    inlay_report (
        &reporter, INLAY_FINDING_MATERIAL_TOO_LARGE, material->state.entry,
        _ ("The material “%s” is past the compiler’s limits, and must be simplified. %s."),
        reporter.node, error->message);
}

static void
check_materials (const InlayCheck *check)
{
  for (guint i = 0; i < inlay_document_get_n_nodes (check->document); i++)
    if (inlay_node_is_material (inlay_document_get_node (check->document, i)))
      check_material (check, inlay_document_get_node (check->document, i));
}

void
inlay_check_document_with (const InlayDocument *document, InlayAssets *assets,
                           const InlayCheckOptions *options, GPtrArray *findings)
{
  const InlayCheck check = { document, assets, findings };

  check_top_level (&check);
  inlay_check_nodes (&check);
  inlay_check_advice (&check);
  inlay_check_scene (&check);

  const gboolean groups_compile = inlay_check_groups (&check);

  if (inlay_check_cycles (&check) && groups_compile)
    check_materials (&check);
  inlay_project_set_severities (options->project, findings);
  inlay_findings_sort (findings);
}

void
inlay_check_document (const InlayDocument *document, InlayAssets *assets, GPtrArray *findings)
{
  inlay_check_document_with (document, assets, &(InlayCheckOptions){ 0 }, findings);
}

void
inlay_check_document_in_project (const InlayDocument *document, InlayAssets *assets,
                                 GPtrArray *findings)
{
  g_autofree char *path = document->path != NULL ? inlay_project_find (document->path) : NULL;
  g_autoptr (InlayProject) project = path != NULL ? inlay_project_load (path) : NULL;
  const guint first = findings->len;

  if (project != NULL) {
    inlay_findings_add_copies (findings, project->findings);
    inlay_findings_attribute (findings, first, g_intern_string (path), NULL);
  }
  inlay_check_document_with (document, assets, &(InlayCheckOptions){ .project = project },
                             findings);
}
