#include "ui/interchange/transfer.h"

#include "core/check/check.h"

InlayTransfer *
inlay_transfer_new (void)
{
  InlayTransfer *self = g_new0 (InlayTransfer, 1);

  self->options = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->assets = inlay_assets_new ();
  self->outputs = inlay_outputs_new ();
  self->losses = inlay_losses_new ();
  self->findings = inlay_findings_new ();
  self->cancellable = g_cancellable_new ();
  return self;
}

void
inlay_transfer_free (InlayTransfer *self)
{
  g_clear_object (&self->document);
  g_free (self->source);
  g_free (self->target);
  g_hash_table_unref (self->options);
  inlay_assets_unref (self->assets);
  inlay_outputs_free (self->outputs);
  g_ptr_array_unref (self->losses);
  g_ptr_array_unref (self->findings);
  g_object_unref (self->cancellable);
  g_clear_error (&self->error);
  g_free (self);
}

guint
inlay_transfer_get_option (const InlayTransfer *self, const char *name)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->options, name));
}

void
inlay_transfer_note_progress (double fraction, const InlayPicture *picture, gpointer user_data)
{
  InlayTransfer *self = user_data;

  g_atomic_int_set (&self->progress, (int) (fraction * 1000));
}

static gboolean
has_errors (const InlayTransfer *self)
{
  return inlay_findings_count (self->findings, INLAY_SEVERITY_ERROR) > 0;
}

void
inlay_transfer_run (InlayTransfer *self, InlayTransferFunc func)
{
  if (self->document != NULL) {
    inlay_check_document (self->document, self->assets, self->findings);
    /* The editor lists the warnings already. */
    for (guint i = self->findings->len; i-- > 0;)
      if (((const InlayFinding *) self->findings->pdata[i])->severity != INLAY_SEVERITY_ERROR)
        g_ptr_array_remove_index_fast (self->findings, i);
  }
  self->succeeded = !has_errors (self) && func (self, &self->error) && !has_errors (self);
  inlay_findings_sort (self->findings);
}

GPtrArray *
inlay_transfer_list_replaced (const InlayTransfer *self)
{
  const GPtrArray *paths = inlay_outputs_get_paths (self->outputs);
  GPtrArray *replaced = g_ptr_array_new ();

  for (guint i = 0; i < paths->len; i++)
    if (g_file_test (paths->pdata[i], G_FILE_TEST_EXISTS))
      g_ptr_array_add (replaced, paths->pdata[i]);
  return replaced;
}
