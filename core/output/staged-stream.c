#include "core/output/staged-stream.h"

#include <glib/gi18n-lib.h>

GIOStream *
inlay_staged_stream_new (InlayOutputs *outputs, const char *path, GError **error)
{
  const char *staged = inlay_outputs_stage (outputs, path, error);
  g_autoptr (GFile) file = staged != NULL ? g_file_new_for_path (staged) : NULL;

  return file != NULL ? (GIOStream *) g_file_open_readwrite (file, NULL, error) : NULL;
}

gboolean
inlay_staged_stream_fail (const char *path, GError **error)
{
  if (error == NULL || (*error)->domain != G_IO_ERROR || (*error)->code == G_IO_ERROR_CANCELLED)
    return FALSE;

  g_autoptr (GError) cause = g_steal_pointer (error);
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_IO, _ ("Cannot write “%s”: %s"), name,
               cause->message);
  return FALSE;
}
