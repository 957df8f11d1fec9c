/* inlay pack */
#include <glib/gi18n.h>

#include "app/cli/results.h"
#include "app/cli/variants.h"
#include "core/format/pack.h"

static char *output;

static const GOptionEntry entries[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("The folder to write"), N_ ("FOLDER") },
  G_OPTION_ENTRY_NULL,
};

static CliStatus
pack (const CliInput *input)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayOutputs) outputs = cli_outputs_new ();
  g_autoptr (GPtrArray) losses = inlay_losses_new ();
  g_autofree char *path =
      inlay_pack (&(InlayPackJob){ input->document, output, outputs, .losses = losses }, &error);

  if (path == NULL || !inlay_outputs_commit (outputs, &error))
    return cli_fail_to_write (input, error);
  cli_print_losses (output, losses);
  return CLI_SUCCESS;
}

static CliStatus
run (const char *const *operands)
{
  g_auto (CliInput) input = { 0 };
  CliStatus status;

  if (output == NULL || *output == '\0')
    return cli_fail (CLI_MISUSE, "%s", _ ("Say where to write, with -o FOLDER"));
  status = cli_input_open (&input, operands[0]);
  return status != CLI_SUCCESS ? status : pack (&input);
}

const CliCommand cli_pack_command = {
  .name = "pack",
  .synopsis = N_ ("FILE -o FOLDER"),
  .summary = N_ ("Copy a document and all that it uses into one folder"),
  .options = entries,
  .reads_documents = TRUE,
  .output = &output,
  .min_operands = 1,
  .max_operands = 1,
  .run = run,
};
