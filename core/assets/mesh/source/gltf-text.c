#include "core/assets/mesh/source/gltf-text.h"

#include "core/assets/mesh/source/conventions.h"

gboolean
gltf_is_binary (GBytes *file)
{
  return g_bytes_get_size (file) >= 4 && memcmp (g_bytes_get_data (file, NULL), "glTF", 4) == 0;
}

GBytes *
gltf_get_chunk (GBytes *file, guint index)
{
  gsize size, start = GLB_HEAD_SIZE;
  const char *data = g_bytes_get_data (file, &size);

  for (guint i = 0; start + GLB_CHUNK_HEAD_SIZE <= size; i++) {
    guint32 length;

    memcpy (&length, data + start, sizeof length);
    length = GUINT32_FROM_LE (length);
    start += GLB_CHUNK_HEAD_SIZE;
    if (i == index)
      return length <= size - start ? g_bytes_new_from_bytes (file, start, length) : NULL;
    start += length;
  }
  return NULL;
}

char *
gltf_get_text (GBytes *file)
{
  g_autoptr (GBytes) json = gltf_is_binary (file) ? gltf_get_chunk (file, 0) : g_bytes_ref (file);
  gsize size = 0;
  const char *text = json != NULL ? g_bytes_get_data (json, &size) : NULL;
  const gsize mark = measure_byte_order_mark (text, size);

  if (json == NULL)
    return NULL;
  return size > 0 ? g_strndup (text + mark, size - mark) : g_strdup ("");
}

json_object *
gltf_get (json_object *object, const char *key)
{
  return json_object_object_get (object, key);
}

guint
gltf_count (json_object *list)
{
  return json_object_is_type (list, json_type_array) ? (guint) json_object_array_length (list) : 0;
}

json_object *
gltf_at (json_object *list, gint64 index)
{
  return index >= 0 && index < gltf_count (list) ? json_object_array_get_idx (list, (size_t) index)
                                                 : NULL;
}

const char *
gltf_get_string (json_object *object, const char *key)
{
  json_object *member = gltf_get (object, key);

  return json_object_is_type (member, json_type_string) ? json_object_get_string (member) : "";
}

GPtrArray *
gltf_list_primitives (json_object *root)
{
  json_object *meshes = gltf_get (root, "meshes");
  GPtrArray *all = g_ptr_array_new ();

  for (guint i = 0; i < gltf_count (meshes); i++) {
    json_object *primitives = gltf_get (gltf_at (meshes, i), "primitives");

    for (guint j = 0; j < gltf_count (primitives); j++)
      g_ptr_array_add (all, gltf_at (primitives, j));
  }
  return all;
}

GStrv
gltf_name_parts (json_object *root)
{
  json_object *materials = gltf_get (root, "materials");
  g_autoptr (GPtrArray) primitives = gltf_list_primitives (root);
  g_autoptr (PartNames) names = part_names_new ();
  GStrv parts = g_new0 (char *, gltf_count (materials) + 1);
  gboolean some_are_bare = FALSE;

  /* Triangles with no material are the part called "". */
  for (guint i = 0; i < primitives->len; i++)
    some_are_bare |= gltf_get (primitives->pdata[i], "material") == NULL;
  if (some_are_bare)
    part_names_take (names, "");

  for (guint i = 0; i < gltf_count (materials); i++)
    parts[i] = g_strdup (part_names_take (names, gltf_get_string (gltf_at (materials, i), "name")));
  return parts;
}
