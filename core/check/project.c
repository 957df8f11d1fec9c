#include "core/check/project.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/format/inlay-file.h"
#include "core/graph/schema.h"

#define OFF (INLAY_SEVERITY_ERROR + 1)

static const char *const budget_names[INLAY_N_BUDGETS + 1] = {
  [INLAY_BUDGET_INSTRUCTIONS] = "instructions",
  [INLAY_BUDGET_TEXTURE_MEBIBYTES] = "texture_memory",
  [INLAY_BUDGET_IMAGES] = "images",
  [INLAY_BUDGET_LAYERS] = "layers",
  [INLAY_BUDGET_PASSES] = "passes",
};

static gboolean
holds (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

char *
inlay_project_find (const char *path)
{
  g_autofree char *folder = g_canonicalize_filename (path, NULL);

  do {
    g_autofree char *child = g_steal_pointer (&folder);

    folder = g_path_get_dirname (child);
    if (holds (folder, INLAY_PROJECT_FILE))
      return g_build_filename (folder, INLAY_PROJECT_FILE, NULL);
  } while (strspn (folder, "/") < strlen (folder) && !holds (folder, ".git"));
  return NULL;
}

static void
read_severity (InlayProject *self, const InlayReporter *reporter, const InlayEntry *entry)
{
  const char *const names[] = { inlay_severity_get_name (INLAY_SEVERITY_INFO),
                                inlay_severity_get_name (INLAY_SEVERITY_WARNING),
                                inlay_severity_get_name (INLAY_SEVERITY_ERROR), [OFF] = "off",
                                NULL };
  InlayFindingKind kind;
  InlaySource source;

  if (!inlay_finding_kind_from_code (entry->key, &kind)) {
    g_autofree char *suggestion = inlay_finding_suggest_code (entry->key);

    inlay_report (reporter, INLAY_FINDING_WRONG_PROJECT, entry, _ ("There is no code “%s”. %s"),
                  entry->key, suggestion);
    return;
  }
  if (!inlay_expect_value (reporter, entry,
                           &(InlayInput){ .type = INLAY_DATA_CHOICE, .choices = names }, &source))
    return;

  const guint severity = (guint) source.numbers[0];

  if (severity != INLAY_SEVERITY_ERROR &&
      (inlay_finding_kind_describe (kind)->topic == INLAY_TOPIC_TEXT ||
       kind == INLAY_FINDING_WRONG_PROJECT))
    inlay_report (
        reporter, INLAY_FINDING_WRONG_PROJECT, entry,
        _ ("“%s” is always an error, since it means that a file was not read whole. Remove it."),
        entry->key);
  else
    g_hash_table_insert (self->severities, (gpointer) entry->key, GUINT_TO_POINTER (severity));
}

static void
read_budgets (InlayProject *self, const InlayReporter *reporter, const InlayEntry *budgets)
{
  static const InlayInput amount = { .type = INLAY_DATA_FLOAT, .limits = { 0, G_MAXFLOAT } };
  InlaySource source;

  if (!inlay_expect_keys (reporter, budgets, budget_names))
    return;
  for (guint i = 0; i < INLAY_N_BUDGETS; i++)
    if (inlay_expect_value (reporter, inlay_entry_get (budgets, budget_names[i]), &amount, &source))
      self->budgets[i] = source.numbers[0];
}

static void
read_decal_limits (InlayProject *self, const InlayReporter *reporter, const InlayEntry *limits)
{
  static const char *const names[] = { "stretch", "pixels_across", "pixels_per_metre", NULL };
  static const InlayInput amount = { .type = INLAY_DATA_FLOAT, .limits = { 1, G_MAXFLOAT } };
  float *const places[] = { &self->decals.stretch, &self->decals.pixels_across,
                            &self->decals.pixels_per_metre };
  InlaySource source;

  if (!inlay_expect_keys (reporter, limits, names))
    return;
  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    if (inlay_expect_value (reporter, inlay_entry_get (limits, names[i]), &amount, &source))
      *places[i] = (float) source.numbers[0];
}

static void
read_project (InlayProject *self, const InlayReporter *reporter, const InlayEntry *root)
{
  if (root->kind != INLAY_ENTRY_MAP) {
    inlay_report (
        reporter, INLAY_FINDING_WRONG_PROJECT, root,
        _ ("A project file must be an object with any of “severities”, “budgets” and “decals”."));
    return;
  }

  const InlayEntry *severities = inlay_entry_get (root, "severities");

  inlay_expect_keys (reporter, root, INLAY_KEYS ("severities", "budgets", "decals"));
  read_decal_limits (self, reporter, inlay_entry_get (root, "decals"));
  read_budgets (self, reporter, inlay_entry_get (root, "budgets"));
  if (inlay_expect_group (reporter, severities, INLAY_ENTRY_MAP))
    for (guint i = 0; i < severities->n_children; i++)
      read_severity (self, reporter, severities->children[i]);
}

InlayProject *
inlay_project_load (const char *path)
{
  InlayProject *self = g_new0 (InlayProject, 1);
  g_autoptr (GError) error = NULL;

  self->severities = g_hash_table_new (g_str_hash, g_str_equal);
  self->findings = inlay_findings_new ();
  for (guint i = 0; i < INLAY_N_BUDGETS; i++)
    self->budgets[i] = INFINITY;

  g_autoptr (InlayEntry) root = inlay_file_read_entries (path, self->findings, &error);

  if (error != NULL)
    inlay_findings_add (self->findings, INLAY_FINDING_WRONG_PROJECT, (InlaySite){ 0 }, "%s.",
                        error->message);
  if (root != NULL)
    read_project (self, &(InlayReporter){ .findings = self->findings }, root);

  /* Under the codes of a document's faults, the project could switch its own off. */
  for (guint i = 0; i < self->findings->len; i++)
    ((InlayFinding *) self->findings->pdata[i])->code =
        inlay_finding_kind_get_code (INLAY_FINDING_WRONG_PROJECT);
  inlay_findings_sort (self->findings);
  return self;
}

void
inlay_project_free (InlayProject *self)
{
  g_hash_table_unref (self->severities);
  g_ptr_array_unref (self->findings);
  g_free (self);
}

gboolean
inlay_project_limits_programs (const InlayProject *self)
{
  return self != NULL && (isfinite (self->budgets[INLAY_BUDGET_INSTRUCTIONS]) ||
                          isfinite (self->budgets[INLAY_BUDGET_TEXTURE_MEBIBYTES]) ||
                          isfinite (self->budgets[INLAY_BUDGET_IMAGES]));
}

InlayDecalLimits
inlay_project_get_decal_limits (const InlayProject *self)
{
  return self != NULL ? self->decals : (InlayDecalLimits){ 0 };
}

InlayDecalLimits
inlay_project_find_decal_limits (const char *path)
{
  g_autofree char *found = path != NULL ? inlay_project_find (path) : NULL;
  g_autoptr (InlayProject) project = found != NULL ? inlay_project_load (found) : NULL;

  return inlay_project_get_decal_limits (project);
}

void
inlay_project_set_severities (const InlayProject *self, GPtrArray *findings)
{
  guint n_kept = 0;

  if (self == NULL)
    return;
  for (guint i = 0; i < findings->len; i++) {
    InlayFinding *finding = findings->pdata[i];
    gpointer severity;

    if (!g_hash_table_lookup_extended (self->severities, finding->code, NULL, &severity))
      severity = GUINT_TO_POINTER (finding->severity);
    if (GPOINTER_TO_UINT (severity) == OFF)
      continue;
    finding->severity = GPOINTER_TO_UINT (severity);
    findings->pdata[i] = findings->pdata[n_kept];
    findings->pdata[n_kept++] = finding;
  }
  g_ptr_array_set_size (findings, (int) n_kept);
}
