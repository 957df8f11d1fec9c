#include "app/cli/results.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

CliStatus
cli_check_output (const InlayOutputs *outputs, const char *path)
{
  g_autoptr (GError) error = NULL;

  if (!inlay_outputs_check (outputs, path, &error))
    return cli_fail (CLI_MISUSE, "%s", error->message);
  return CLI_SUCCESS;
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
cli_warn_of_gl_limits (const char *path, guint n_downscaled, gboolean reached_layer_limit)
{
  if (n_downscaled > 0)
    cli_fail (CLI_SUCCESS,
              ngettext ("%s: GL scaled %u image down to fit the driver. The CPU draws it whole",
                        "%s: GL scaled %u images down to fit the driver. The CPU draws them whole",
                        n_downscaled),
              path, n_downscaled);
  if (reached_layer_limit)
    cli_fail (CLI_SUCCESS,
              _ ("%s: Some pixels have more than %d see-through or blended layers, and GL left the "
                 "rest out"),
              path, INLAY_MAX_SEE_THROUGH);
}
