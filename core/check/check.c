#include "core/check/check.h"

#include <glib/gi18n-lib.h>

#include "core/check/rules.h"
#include "core/format/interchange.h"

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
check_parameter (const InlayCheck *check, const InlayReporter *reporter, const InlayEntry *entry)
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

  if (parameter.type == INLAY_DATA_FILE && !check->document->has_assigned_path)
    inlay_check_parameter_path (check, value);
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
      check_parameter (check, &reporter, parameters->children[i]);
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

/* A cycle, or groups that are too large, is the cause, and has a finding of its own. */
static void
drop_refusals (GPtrArray *findings)
{
  const char *code = inlay_finding_kind_get_code (INLAY_FINDING_MATERIAL_TOO_LARGE);

  for (guint i = findings->len; i-- > 0;)
    if (g_str_equal (((const InlayFinding *) findings->pdata[i])->code, code))
      g_ptr_array_remove_index (findings, i);
}

void
inlay_check_document_with (const InlayDocument *document, InlayAssets *assets,
                           const InlayCheckOptions *options, GPtrArray *findings)
{
  InlayCheckOptions own = *options;
  const InlayCheck check = { document, assets, findings, &own };
  g_autoptr (GPtrArray) of_materials = inlay_findings_new ();
  const gboolean has_no_cycle = inlay_check_cycles (&check);

  /* Materials come first, since only lowering tells the encoding to read each image in. */
  own.discards_images &= !own.deep && !inlay_project_limits_programs (own.project);
  inlay_check_materials (&(InlayCheck){ document, assets, of_materials, &own });

  check_top_level (&check);
  inlay_check_nodes (&check);
  inlay_check_advice (&check);
  inlay_check_scene (&check);
  inlay_check_unused (&check, 0);
  if (!inlay_check_groups (&check) || !has_no_cycle)
    drop_refusals (of_materials);
  inlay_findings_add_copies (findings, of_materials);

  inlay_project_set_severities (options->project, findings);
  inlay_findings_sort (findings);
}

void
inlay_check_document (const InlayDocument *document, InlayAssets *assets, GPtrArray *findings)
{
  inlay_check_document_with (document, assets, &(InlayCheckOptions){ 0 }, findings);
}

void
inlay_check_place_imported (GPtrArray *findings, GHashTable *sites)
{
  const char *optional_image = inlay_finding_kind_get_code (INLAY_FINDING_MISSING_OPTIONAL_IMAGE);

  for (guint i = findings->len; i-- > 0;) {
    InlayFinding *finding = findings->pdata[i];
    const InlayImportSite *site = g_hash_table_lookup (sites, finding->node);

    if (finding->input != NULL && g_str_equal (finding->code, optional_image)) {
      g_ptr_array_remove_index (findings, i);
    } else if (site != NULL && site->location.line > 0 && finding->line == 1 &&
               finding->column == 1) {
      finding->file = site->file;
      finding->line = site->location.line;
      finding->column = site->location.column;
    }
  }
  inlay_findings_sort (findings);
}

static void
check_in_project (const InlayDocument *document, InlayAssets *assets, InlayCheckOptions options,
                  GPtrArray *findings)
{
  g_autofree char *path = document->path != NULL ? inlay_project_find (document->path) : NULL;
  g_autoptr (InlayProject) project = path != NULL ? inlay_project_load (path) : NULL;
  const guint first = findings->len;

  if (project != NULL) {
    inlay_findings_add_copies (findings, project->findings);
    inlay_findings_attribute (findings, first, g_intern_string (path), NULL);
  }
  options.project = project;
  inlay_check_document_with (document, assets, &options, findings);
}

void
inlay_check_document_in_project (const InlayDocument *document, InlayAssets *assets,
                                 GPtrArray *findings)
{
  check_in_project (document, assets, (InlayCheckOptions){ 0 }, findings);
}

void
inlay_check_document_deeply (const InlayDocument *document, InlayAssets *assets,
                             GCancellable *cancellable, GPtrArray *findings)
{
  check_in_project (
      document, assets,
      (InlayCheckOptions){ .deep = TRUE, .assumes_ball = TRUE, .cancellable = cancellable },
      findings);
}
