#include "core/bake/obj-writer.h"

#include "core/bake/weld.h"
#include "core/format/json-build.h"
#include "core/format/outputs.h"

#define BUFFER_SIZE 65536

typedef struct {
  GOutputStream *stream;
  GString *text;
  /* Of positions, uv and normals: how many have been written. */
  guint32 counts[3];
} Obj;

/* Writes the text once there is @enough. */
static gboolean
flush (Obj *self, gsize enough, GError **error)
{
  const gsize size = self->text->len;

  if (size < enough)
    return TRUE;
  if (!g_output_stream_write_all (self->stream, self->text->str, size, NULL, NULL, error))
    return FALSE;
  g_string_truncate (self->text, 0);
  return TRUE;
}

/* Writes each different position, uv or normal once, so that faces stay joined across seams.
 * Returns each corner's number in the file. */
static guint32 *
write_attribute (Obj *self, const InlayAtlas *atlas, guint attribute, GError **error)
{
  static const char *const keywords[] = { "v", "vt", "vn" };
  const gsize n_corners = (gsize) 3 * atlas->n_triangles, size = attribute == 1 ? 2 : 3;
  const guint32 before = self->counts[attribute];
  g_autofree float *keys = g_new (float, size *n_corners);

  for (gsize i = 0; i < n_corners; i++) {
    const InlayVertex vertex = inlay_atlas_get_vertex (atlas, i);
    const float *const attributes[] = { vertex.position, atlas->corners[i].uv, vertex.normal };

    memcpy (keys + size * i, attributes[attribute], size * sizeof *keys);
  }

  g_autofree guint32 *numbers = inlay_weld (keys, size, n_corners);

  for (gsize i = 0; i < n_corners; i++) {
    numbers[i] += before + 1;
    if (numbers[i] <= self->counts[attribute])
      continue;
    self->counts[attribute]++;
    g_string_append (self->text, keywords[attribute]);
    for (gsize j = 0; j < size; j++)
      inlay_append_float (g_string_append_c (self->text, ' '), keys[size * i + j]);
    g_string_append_c (self->text, '\n');
    if (!flush (self, BUFFER_SIZE, error))
      return NULL;
  }
  return g_steal_pointer (&numbers);
}

static gboolean
write_skin (Obj *self, const InlaySkin *skin, GError **error)
{
  g_autofree char *name = inlay_make_safe_name (skin->name);
  g_autofree guint32 *places = write_attribute (self, skin->atlas, 0, error);
  g_autofree guint32 *uv = places ? write_attribute (self, skin->atlas, 1, error) : NULL;
  g_autofree guint32 *normals = uv ? write_attribute (self, skin->atlas, 2, error) : NULL;

  if (normals == NULL)
    return FALSE;
  g_string_append_printf (self->text, "usemtl %s\n", name);
  for (gsize i = 0; i < (gsize) 3 * skin->atlas->n_triangles; i++) {
    g_string_append_printf (self->text, "%s %u/%u/%u%s", i % 3 == 0 ? "f" : "", places[i], uv[i],
                            normals[i], i % 3 == 2 ? "\n" : "");
    if (!flush (self, BUFFER_SIZE, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
inlay_model_write_obj (const InlayModel *model, GOutputStream *stream, GError **error)
{
  g_autoptr (GString) text = g_string_new ("# Inlay " INLAY_VERSION ": metres, Y up\n");
  Obj self = { .stream = stream, .text = text };

  for (guint i = 0; i < model->skins->len; i++)
    if (!write_skin (&self, model->skins->pdata[i], error))
      return FALSE;
  return flush (&self, 0, error);
}
