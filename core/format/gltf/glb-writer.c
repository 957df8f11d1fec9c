#include "core/format/gltf/glb-writer.h"

#include <glib/gi18n-lib.h>

#include "core/format/interchange.h"
#include "core/output/staged-stream.h"

#define HEADER_SIZE 12
#define CHUNK_HEADER_SIZE 8

static gsize
round_up (gsize size)
{
  return (size + 3) / 4 * 4;
}

InlayGlb *
inlay_glb_new (void)
{
  InlayGlb *self = g_new0 (InlayGlb, 1);

  self->root = json_object_new_object ();
  self->views = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  inlay_json_set_string (inlay_json_get_object (self->root, "asset"), "version", "2.0");
  inlay_json_set_string (inlay_json_get_object (self->root, "asset"), "generator",
                         "Inlay " INLAY_VERSION);
  return self;
}

void
inlay_glb_free (InlayGlb *self)
{
  json_object_put (self->root);
  g_ptr_array_unref (self->views);
  g_free (self);
}

json_object *
inlay_glb_add (InlayGlb *self, const char *list, guint *index)
{
  *index = json_object_array_length (inlay_json_get_array (self->root, list));
  return inlay_json_append_object (self->root, list);
}

guint
inlay_glb_add_view (InlayGlb *self, GBytes *bytes, guint target)
{
  guint index;
  json_object *view = inlay_glb_add (self, "bufferViews", &index);

  inlay_json_set_integer (view, "buffer", 0);
  inlay_json_set_integer (view, "byteOffset", (gint64) self->size);
  inlay_json_set_integer (view, "byteLength", (gint64) g_bytes_get_size (bytes));
  if (target != 0)
    inlay_json_set_integer (view, "target", target);
  g_ptr_array_add (self->views, g_bytes_ref (bytes));
  self->size += round_up (g_bytes_get_size (bytes));
  return index;
}

json_object *
inlay_glb_use_extension (InlayGlb *self, json_object *owner, const char *name)
{
  json_object *used = inlay_json_get_array (self->root, "extensionsUsed");
  gsize i = 0;

  while (i < json_object_array_length (used) &&
         !g_str_equal (json_object_get_string (json_object_array_get_idx (used, i)), name))
    i++;
  json_object_array_put_idx (used, i, json_object_new_string (name));
  return inlay_json_get_object (inlay_json_get_object (owner, "extensions"), name);
}

/* Makes the size up to a multiple of four with the first bytes of @filler. */
static gboolean
write_padded (GOutputStream *stream, gconstpointer data, gsize size, const char *filler,
              GError **error)
{
  GOutputVector pieces[] = { { data, size }, { filler, round_up (size) - size } };

  return g_output_stream_writev_all (stream, pieces, G_N_ELEMENTS (pieces), NULL, NULL, error);
}

static gboolean
write_chunks (const InlayGlb *self, const char *text, gsize total, GIOStream *file, GError **error)
{
  GOutputStream *stream = g_io_stream_get_output_stream (file);
  const struct {
    char magic[4];
    guint32 version, length, json_length;
    char json_type[4];
  } header = { "glTF", GUINT32_TO_LE (2), GUINT32_TO_LE (total),
               GUINT32_TO_LE (round_up (strlen (text))), "JSON" };
  const struct {
    guint32 length;
    char type[4];
  } binary = { GUINT32_TO_LE (self->size), "BIN" };
  gboolean written = write_padded (stream, &header, sizeof header, "", error) &&
                     write_padded (stream, text, strlen (text), "   ", error) &&
                     write_padded (stream, &binary, sizeof binary, "", error);

  for (guint i = 0; i < self->views->len && written; i++)
    written = write_padded (stream, g_bytes_get_data (self->views->pdata[i], NULL),
                            g_bytes_get_size (self->views->pdata[i]), "\0\0", error);
  return written && g_io_stream_close (file, NULL, error);
}

gboolean
inlay_glb_write (InlayGlb *self, InlayOutputs *outputs, const char *path, GError **error)
{
  inlay_json_set_integer (inlay_json_append_object (self->root, "buffers"), "byteLength",
                          (gint64) self->size);

  const char *text = json_object_to_json_string_ext (self->root, JSON_C_TO_STRING_NOSLASHESCAPE);
  const gsize total = HEADER_SIZE + 2 * CHUNK_HEADER_SIZE + round_up (strlen (text)) + self->size;

  if (total > G_MAXUINT32) {
    g_set_error_literal (error, INLAY_INTERCHANGE_ERROR, INLAY_INTERCHANGE_ERROR_UNFIT,
                         _ ("A GLB file holds at most 4 GB. Choose smaller textures"));
    return FALSE;
  }

  g_autoptr (GIOStream) file = inlay_staged_stream_new (outputs, path, error);

  return (file != NULL && write_chunks (self, text, total, file, error)) ||
         inlay_staged_stream_fail (path, error);
}
