/* inlay parity */
#include <glib/gi18n.h>

#include "app/cli/input.h"
#include "app/cli/output.h"
#include "app/cli/walk.h"
#include "core/review/parity.h"

static char *material_name;

static const GOptionEntry entries[] = {
  { "material", 0, 0, G_OPTION_ARG_FILENAME, &material_name,
    N_ ("Check this material alone, and not the picture"), N_ ("NAME") },
  G_OPTION_ENTRY_NULL,
};

static void
print_divergence (const CliInput *input, const InlayParity *parity)
{
  const float *cpu = parity->values[INLAY_BACKEND_CPU];
  const float *gl = parity->values[INLAY_BACKEND_GL];
  const float *at = parity->position;

  cli_print_line (stdout, _ ("%s: the first node to diverge is “%s” (%s%s%s), at %.2f%% of points"),
                  input->path, parity->node, parity->type, parity->output != NULL ? "." : "",
                  parity->output ?: "", 100 * (1 - parity->node_share));
  cli_print_line (stdout, _ ("  at %g, %g, %g the CPU gives %g, %g, %g and GL gives %g, %g, %g"),
                  at[0], at[1], at[2], cpu[0], cpu[1], cpu[2], gl[0], gl[1], gl[2]);
}

static CliStatus
check_material (const CliInput *input, InlayScene *scene, const InlayNode *material)
{
  g_autoptr (GError) error = NULL;
  InlayParity parity;

  if (!inlay_check_parity (input->document, material, scene, input->assets, &parity, &error))
    return cli_input_fail (input, error);
  cli_print_line (stdout, _ ("%s: “%s” agrees at %.2f%% of points"), input->path,
                  inlay_node_get_name (material), 100 * parity.share);
  if (parity.node != NULL)
    print_divergence (input, &parity);
  return parity.node != NULL ? CLI_FAILURE : CLI_SUCCESS;
}

static CliStatus
check_everything (const CliInput *input, InlayScene *scene)
{
  g_autoptr (GError) error = NULL;
  CliStatus status = CLI_SUCCESS;
  double share;

  if (!inlay_check_picture_parity (scene, &share, &error))
    return cli_input_fail (input, error);
  for (guint i = 0; i < inlay_document_get_n_nodes (input->document); i++) {
    const InlayNode *node = inlay_document_get_node (input->document, i);

    if (inlay_node_is_material (node) && check_material (input, scene, node) != CLI_SUCCESS)
      status = CLI_FAILURE;
  }
  cli_print_line (stdout, _ ("%s: the lit picture agrees at %.2f%% of pixels"), input->path,
                  100 * share);
  if (share < INLAY_PARITY_SHARE && status == CLI_SUCCESS)
    cli_print_line (stdout, "  %s",
                    _ ("No node diverges, so it is the light: most often shadows’ edges."));
  return share < INLAY_PARITY_SHARE ? CLI_FAILURE : status;
}

static CliStatus
check_document (const char *path)
{
  g_auto (CliInput) input = { 0 };
  g_autoptr (GError) error = NULL;
  const InlayNode *material = NULL;
  CliStatus status = cli_input_open (&input, path);

  if (status == CLI_SUCCESS && cli_holds_only_groups (input.document))
    return status;
  if (status == CLI_SUCCESS && material_name != NULL)
    status = cli_input_find_material (&input, material_name, &material);
  if (status != CLI_SUCCESS)
    return status;

  g_autoptr (InlayScene) scene =
      inlay_scene_new (input.document, input.assets, INLAY_COMPILE_EDITABLE, &error);

  if (scene == NULL)
    return cli_input_fail (&input, error);
  return material != NULL ? check_material (&input, scene, material)
                          : check_everything (&input, scene);
}

static CliStatus
run (const char *const *operands)
{
  return cli_for_each_document (operands, check_document);
}

const CliCommand cli_parity_command = {
  .name = "parity",
  .synopsis = N_ ("PATH…"),
  .summary = N_ ("Check that GL and the CPU agree, and name the first node that does not"),
  .options = entries,
  .reads_documents = TRUE,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .run = run,
};
