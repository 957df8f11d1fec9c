#include "app/cli/job.h"

#include "app/cli/interrupt.h"
#include "app/cli/output.h"
#include "app/cli/results.h"
#include "app/cli/variants.h"
#include "core/format/interchange.h"

CliJob
cli_job_start (void)
{
  const CliJob self = { cli_outputs_new (), inlay_losses_new (),
                        .cancellable = g_cancellable_new () };

  cli_interrupt_hold_and_cancel (self.cancellable);
  return self;
}

CliStatus
cli_job_finish (CliJob *self, const CliInput *input)
{
  cli_progress_erase ();
  if (self->error == NULL && inlay_outputs_commit (self->outputs, &self->error))
    return CLI_SUCCESS;

  if (self->error->domain == G_FILE_ERROR ||
      g_error_matches (self->error, INLAY_INTERCHANGE_ERROR,
                       INLAY_INTERCHANGE_ERROR_UNKNOWN_FORMAT))
    return cli_fail (CLI_MISUSE, "%s", self->error->message);
  return cli_input_fail (input, self->error);
}

void
cli_job_print_losses (const CliJob *self, const char *path)
{
  for (guint i = 0; i < self->losses->len; i++) {
    const InlayLoss *loss = self->losses->pdata[i];
    g_autofree char *text = inlay_loss_describe (loss);

    cli_print_line (stderr, "%s: %s: %s", path, inlay_loss_kind_get_label (loss->kind), text);
  }
}

void
cli_job_clear (CliJob *self)
{
  inlay_outputs_free (self->outputs);
  cli_interrupt_release ();
  g_ptr_array_unref (self->losses);
  g_object_unref (self->cancellable);
  g_clear_error (&self->error);
}
