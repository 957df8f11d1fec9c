#include "app/cli/input.h"

#include <glib/gi18n.h>

#include "app/cli/report.h"
#include "app/cli/variants.h"
#include "core/check/check.h"
#include "core/format/inlay-file.h"
#include "core/graph/suggestion.h"
#include "nodes/nodes.h"

static GStrv assignments;
static InlayAssets *shared_assets;

const GOptionEntry cli_input_options[] = {
  { "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &assignments,
    N_ ("Give one of the document’s parameters a value; may be repeated"), N_ ("NAME=VALUE") },
  G_OPTION_ENTRY_NULL,
};

void
cli_input_share_assets (InlayAssets *assets)
{
  shared_assets = assets;
}

CliStatus
cli_input_read (CliInput *self, const char *path)
{
  g_autoptr (GError) error = NULL;

  self->path = path;
  self->assets = shared_assets != NULL ? inlay_assets_ref (shared_assets) : inlay_assets_new ();
  self->findings = inlay_findings_new ();
  self->document = inlay_file_load (inlay_nodes_get_registry (), path, self->findings, &error);
  return error != NULL ? cli_fail (CLI_MISUSE, "%s", error->message) : CLI_SUCCESS;
}

gboolean
cli_holds_only_groups (const InlayDocument *document)
{
  return inlay_document_get_n_nodes (document) == 0 &&
         inlay_document_get_types (document) != inlay_nodes_get_registry () &&
         inlay_document_get_scene (document)->objects == NULL;
}

gboolean
cli_input_assign (InlayDocument *document, const char *path, GError **error)
{
  if (cli_holds_only_groups (document))
    return TRUE;
  for (GStrv assignment = assignments; assignment != NULL && *assignment != NULL; assignment++) {
    if (!inlay_document_assign_parameter (document, *assignment, error)) {
      g_prefix_error (error, "%s: --set %s: ", path, *assignment);
      return FALSE;
    }
  }
  return TRUE;
}

CliStatus
cli_input_check (CliInput *self)
{
  g_autoptr (GError) error = NULL;

  if (self->document == NULL)
    return CLI_SUCCESS;
  if (!cli_input_assign (self->document, self->path, &error))
    return cli_fail (CLI_MISUSE, "%s", error->message);
  if (!cli_variants_apply (self->document, &error))
    return cli_fail (CLI_FAILURE, "%s", error->message);
  inlay_check_document (self->document, self->assets, self->findings);
  return CLI_SUCCESS;
}

CliStatus
cli_input_require_valid (CliInput *self)
{
  CliStatus status = cli_input_check (self);

  cli_report_print (stderr, self->path, self->findings, INLAY_SEVERITY_WARNING);
  if (status == CLI_SUCCESS && inlay_findings_count (self->findings, INLAY_SEVERITY_ERROR) > 0)
    return CLI_FAILURE;
  return status;
}

CliStatus
cli_input_open (CliInput *self, const char *path)
{
  CliStatus status = cli_input_read (self, path);

  return status != CLI_SUCCESS ? status : cli_input_require_valid (self);
}

char *
cli_input_suggest_node (const CliInput *self, const char *name, gboolean materials_only)
{
  guint n_nodes = inlay_document_get_n_nodes (self->document);
  g_autofree const char **names = g_new0 (const char *, n_nodes + 1);

  for (guint i = 0, n_names = 0; i < n_nodes; i++) {
    const InlayNode *node = inlay_document_get_node (self->document, i);

    if (!materials_only || inlay_node_is_material (node))
      names[n_names++] = inlay_node_get_name (node);
  }
  return inlay_suggest (name, names);
}

CliStatus
cli_input_find_material (const CliInput *self, const char *name, const InlayNode **material)
{
  g_autofree char *suggestion = NULL;

  *material = name != NULL ? inlay_document_find_node (self->document, name)
                           : inlay_document_get_first_material (self->document);
  if (inlay_node_is_material (*material))
    return CLI_SUCCESS;
  if (name == NULL)
    return cli_fail (CLI_FAILURE, _ ("%s: The document has no material"), self->path);

  suggestion = cli_input_suggest_node (self, name, TRUE);
  return cli_fail (CLI_MISUSE, _ ("%s: There is no material “%s”. %s"), self->path, name,
                   suggestion);
}

CliStatus
cli_input_open_at_material (CliInput *self, const char *path, const char *name,
                            const InlayNode **material)
{
  const CliStatus status = cli_input_open (self, path);

  return status != CLI_SUCCESS || name == NULL ? status
                                               : cli_input_find_material (self, name, material);
}

CliStatus
cli_input_fail (const CliInput *self, const GError *error)
{
  return cli_fail (CLI_FAILURE, "%s: %s", self->path, error->message);
}

void
cli_input_clear (CliInput *self)
{
  g_clear_object (&self->document);
  g_clear_pointer (&self->assets, inlay_assets_unref);
  g_clear_pointer (&self->findings, g_ptr_array_unref);
}
