/* The clipboard holds nodes as the text of a document, which is written and read in the background.
 */
#include "core/format/inlay-file.h"
#include "ui/canvas/canvas-private.h"
#include "ui/canvas/copying.h"
#include "ui/common/background.h"

typedef struct {
  GdkContentSerializer *serializer;
  InlayDocument *fragment;
  GError *error;
} Writing;

static void
write_text (gpointer data)
{
  Writing *writing = data;
  g_autofree char *text = inlay_file_serialize (writing->fragment);

  g_output_stream_write_all (
      gdk_content_serializer_get_output_stream (writing->serializer), text, strlen (text), NULL,
      gdk_content_serializer_get_cancellable (writing->serializer), &writing->error);
}

static void
finish_writing (gpointer data)
{
  g_autofree Writing *writing = data;

  g_object_unref (writing->fragment);
  if (writing->error)
    gdk_content_serializer_return_error (writing->serializer, writing->error);
  else
    gdk_content_serializer_return_success (writing->serializer);
}

/* Several programs may ask at once, so each has a copy. */
static void
serialize (GdkContentSerializer *serializer)
{
  const InlayDocument *fragment =
      g_value_get_object (gdk_content_serializer_get_value (serializer));
  const Writing writing = { serializer, .fragment = inlay_document_copy (fragment) };

  inlay_run_in_background (write_text, finish_writing, g_memdup2 (&writing, sizeof writing));
}

void
canvas_clipboard_class_init (void)
{
  gdk_content_register_serializer (INLAY_TYPE_DOCUMENT, "text/plain;charset=utf-8", serialize, NULL,
                                   NULL);
}

void
canvas_copy (InlayCanvas *self)
{
  g_autoptr (InlayDocument) fragment =
      canvas_extract_selection (self->document, canvas_get_diagram (self));

  gdk_clipboard_set (gtk_widget_get_clipboard (GTK_WIDGET (self)), INLAY_TYPE_DOCUMENT, fragment);
}

void
canvas_cut (InlayCanvas *self)
{
  canvas_copy (self);
  canvas_delete (self);
}

typedef struct {
  InlayCanvas *canvas;
  /* Where it was asked for. */
  InlayDocument *graph;
  CanvasPoint point;

  /* The other thread has the rest. */
  const InlayRegistry *registry;
  char *path;
  char *text;
  CanvasClipping *clipping;
} Pasting;

static void
read_text (gpointer data)
{
  Pasting *pasting = data;

  pasting->clipping = canvas_clipping_new (pasting->registry, pasting->text ?: "", pasting->path);
}

static void
free_text (gpointer data)
{
  Pasting *pasting = data;

  canvas_clipping_free (pasting->clipping);
  g_free (pasting->path);
  g_free (pasting->text);
}

static void
finish_pasting (gpointer data)
{
  Pasting *pasting = data;
  g_autoptr (InlayCanvas) self = pasting->canvas;
  g_autoptr (GError) error = NULL;

  if (self->document == pasting->graph) {
    canvas_begin_edit (self);
    GPtrArray *names =
        canvas_edit_paste (self->document, pasting->clipping, pasting->point, &error);
    canvas_end_edit_with_copies (self, names, error);
  }
  g_object_unref (pasting->graph);
  inlay_run_in_background (free_text, g_free, pasting);
}

static void
clipboard_read_cb (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  Pasting *pasting = data;

  pasting->text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  inlay_run_in_background (read_text, finish_pasting, pasting);
}

void
canvas_paste (InlayCanvas *self)
{
  /* Text from elsewhere may have relative paths, which can only mean the document's folder. */
  const Pasting pasting = { g_object_ref (self), g_object_ref (self->document),
                            canvas_view_to_graph (&self->view, self->anchor),
                            inlay_document_get_registry (self->document),
                            .path = g_strdup (inlay_document_get_path (self->document)) };

  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (self)), NULL,
                                 clipboard_read_cb, g_memdup2 (&pasting, sizeof pasting));
}
