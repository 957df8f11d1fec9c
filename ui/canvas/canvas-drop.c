/* Image files dropped on the canvas become image nodes. */
#include <glib/gi18n-lib.h>

#include "ui/canvas/canvas-private.h"
#include "ui/canvas/edits.h"
#include "ui/common/dialogs.h"

/* Returns why @file cannot be an image node's, or NULL if it can. */
static char *
explain_refusal (GFile *file)
{
  const char *path = g_file_peek_path (file);
  g_autofree char *name = path ? g_filename_display_basename (path) : g_file_get_parse_name (file);

  if (!path)
    return g_strdup_printf (_ ("“%s” is not on this computer. Save a copy and drop that."), name);
  if (!g_utf8_validate (path, -1, NULL))
    return g_strdup_printf (_ ("The path of “%s” is not UTF-8, so a document cannot hold it"),
                            name);
  if (!inlay_file_kind_matches (INLAY_FILE_KIND_IMAGE, path))
    return g_strdup_printf (_ ("“%s” is not a kind of image that Inlay reads"), name);
  return NULL;
}

static gboolean
drop_cb (InlayCanvas *self, const GValue *value, double x, double y)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  g_autofree char *refusal = NULL;

  for (const GSList *item = g_value_get_boxed (value); item; item = item->next) {
    const char *path = g_file_peek_path (item->data);

    if (path &&
        (inlay_file_kind_matches (INLAY_FILE_KIND_DOCUMENT, path) ||
         inlay_file_kind_matches (INLAY_FILE_KIND_FOREIGN, path)) &&
        gtk_widget_activate_action (GTK_WIDGET (self), "win.open-file", "^ay", path))
      continue;

    char *reason = explain_refusal (item->data);

    if (reason) {
      g_free (refusal);
      refusal = reason;
    } else {
      g_ptr_array_add (paths, (gpointer) g_file_peek_path (item->data));
    }
  }
  if (refusal)
    canvas_say (self, refusal);
  if (paths->len == 0 || !self->document)
    return FALSE;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  canvas_begin_edit (self);
  GPtrArray *names =
      canvas_edit_add_images (self->document, (const char *const *) paths->pdata,
                              canvas_view_to_graph (&self->view, (CanvasPoint){ x, y }));
  canvas_end_edit_with (self, names, NULL);
  return TRUE;
}

void
canvas_drop_init (InlayCanvas *self)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_signal_connect_swapped (target, "drop", G_CALLBACK (drop_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (target));
}
