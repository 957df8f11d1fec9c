#include "app/cli/results.h"

#include <unistd.h>

#include "app/cli/output.h"

CliStatus
cli_check_output (const InlayOutputs *outputs, const char *path)
{
  g_autoptr (GError) error = NULL;

  if (!inlay_outputs_check (outputs, path, &error))
    return cli_fail (CLI_MISUSE, "%s", error->message);
  return CLI_SUCCESS;
}

CliStatus
cli_fail_to_write (const CliInput *input, const GError *error)
{
  if (error->domain == G_FILE_ERROR ||
      g_error_matches (error, INLAY_INTERCHANGE_ERROR, INLAY_INTERCHANGE_ERROR_UNKNOWN_FORMAT))
    return cli_fail (CLI_MISUSE, "%s", error->message);
  return cli_input_fail (input, error);
}

void
cli_progress_show (double fraction, const InlayPicture *picture, gpointer label)
{
  if (isatty (STDERR_FILENO))
    fprintf (stderr, "\r%s %3d%%", (const char *) label, (int) (100 * fraction));
}

void
cli_progress_erase (void)
{
  if (isatty (STDERR_FILENO))
    fputs ("\r\033[K", stderr);
}

void
cli_print_losses (const char *path, const GPtrArray *losses)
{
  for (guint i = 0; i < losses->len; i++) {
    const InlayLoss *loss = losses->pdata[i];
    g_autofree char *text = inlay_loss_describe (loss);

    cli_print_line (stderr, "%s: %s: %s", path, inlay_loss_kind_get_label (loss->kind), text);
  }
}
