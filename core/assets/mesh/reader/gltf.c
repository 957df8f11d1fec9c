#include "core/assets/mesh/reader/gltf.h"

#include "core/assets/mesh/source/gltf-text.h"

/* Returns whether any name changed. */
static gboolean
rename_materials (json_object *root)
{
  g_auto (GStrv) names = gltf_name_parts (root);
  gboolean changed = FALSE;

  for (guint i = 0; names[i] != NULL; i++) {
    json_object *material = gltf_at (gltf_get (root, "materials"), i);

    if (json_object_is_type (material, json_type_object) &&
        !g_str_equal (gltf_get_string (material, "name"), names[i])) {
      json_object_object_add (material, "name", json_object_new_string (names[i]));
      changed = TRUE;
    }
  }
  return changed;
}

static void
put_length (char *at, gsize length)
{
  memcpy (at, &(guint32){ GUINT32_TO_LE ((guint32) length) }, sizeof (guint32));
}

/* Puts the GLB's heads before @text, and its other chunks after. */
static void
wrap_in_binary (GString *text, GBytes *contents)
{
  const gsize start = GLB_HEAD_SIZE + GLB_CHUNK_HEAD_SIZE;
  g_autoptr (GBytes) old = gltf_get_chunk (contents, 0);
  const gsize end = start + g_bytes_get_size (old);
  const char *data = g_bytes_get_data (contents, NULL);

  g_string_append_len (text, "   ", (gssize) (-text->len % 4));
  g_string_prepend_len (text, data, (gssize) start);
  put_length (text->str + GLB_HEAD_SIZE, text->len - start);
  g_string_append_len (text, data + end, (gssize) (g_bytes_get_size (contents) - end));
  put_length (text->str + GLB_HEAD_SIZE - sizeof (guint32), text->len);
}

GBytes *
gltf_prepare (GBytes *contents)
{
  g_autofree char *original = gltf_get_text (contents);
  json_object *root = original != NULL ? json_tokener_parse (original) : NULL;
  GString *text = NULL;

  if (rename_materials (root))
    text = g_string_new (json_object_to_json_string_ext (root, JSON_C_TO_STRING_NOSLASHESCAPE));
  json_object_put (root);
  if (text == NULL)
    return g_bytes_ref (contents);
  if (gltf_is_binary (contents))
    wrap_in_binary (text, contents);
  return g_string_free_to_bytes (text);
}
