#include "core/bake/obj-writer.h"

#include "core/output/json-build.h"
#include "core/output/outputs.h"

#define BUFFER_SIZE 65536

typedef struct {
  GOutputStream *stream;
  GString *text;
  /* How many have been written. */
  guint32 counts[INLAY_N_ATTRIBUTES];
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

/* Returns each corner's number in the file. */
static guint32 *
write_attribute (Obj *self, const InlayAtlas *atlas, InlayAttribute attribute, GError **error)
{
  static const char *const keywords[] = { "v", "vt", "vn" };
  const guint size = attribute == INLAY_ATTRIBUTE_UV ? 2 : 3;
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (float));
  g_autofree guint32 *numbers =
      inlay_atlas_index_attribute (atlas, attribute, 0, atlas->n_triangles, values);

  for (gsize i = 0; i < (gsize) 3 * atlas->n_triangles; i++)
    numbers[i] += self->counts[attribute] + 1;
  self->counts[attribute] += values->len / size;
  for (guint i = 0; i < values->len; i += size) {
    g_string_append (self->text, keywords[attribute]);
    for (guint j = i; j < i + size; j++)
      inlay_append_float (g_string_append_c (self->text, ' '), g_array_index (values, float, j));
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
  g_autofree guint32 *places = write_attribute (self, skin->atlas, INLAY_ATTRIBUTE_POSITION, error);
  g_autofree guint32 *uv =
      places ? write_attribute (self, skin->atlas, INLAY_ATTRIBUTE_UV, error) : NULL;
  g_autofree guint32 *normals =
      uv ? write_attribute (self, skin->atlas, INLAY_ATTRIBUTE_NORMAL, error) : NULL;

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
