/* inlay pack */
#include <glib/gi18n.h>

#include "app/cli/job.h"
#include "core/format/pack.h"

static char *output;

static const GOptionEntry entries[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("The folder to write"), N_ ("FOLDER") },
  G_OPTION_ENTRY_NULL,
};

static CliStatus
pack (const CliInput *input)
{
  g_auto (CliJob) work = cli_job_start ();
  const InlayPackJob job = { input->document, output, work.outputs, work.losses, work.cancellable };

  g_free (inlay_pack (&job, &work.error));

  const CliStatus status = cli_job_finish (&work, input);

  if (status == CLI_SUCCESS)
    cli_job_print_losses (&work, output);
  return status;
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
