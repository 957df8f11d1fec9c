/* The JSON of a .gltf or a .glb. Nothing here minds what shape it has. */
#pragma once

#include <glib.h>
#include <json.h>

#define GLB_HEAD_SIZE 12
#define GLB_CHUNK_HEAD_SIZE 8

gboolean gltf_is_binary (GBytes *file);
/* A GLB's chunk, counted from 0: the JSON, and then the buffer. NULL if it is not all there. */
GBytes *gltf_get_chunk (GBytes *file, guint index);
/* The JSON of either kind of file, without a byte order mark. NULL if a GLB is cut short. */
char *gltf_get_text (GBytes *file);

/* These give NULL, 0 or "" for what is not there, or is of another type. */
json_object *gltf_get (json_object *object, const char *key);
guint gltf_count (json_object *list);
json_object *gltf_at (json_object *list, gint64 index);
const char *gltf_get_string (json_object *object, const char *key);

/* The primitives of all the meshes. */
GPtrArray *gltf_list_primitives (json_object *root);
/* For each material, the name of the mesh's part that wears it. */
GStrv gltf_name_parts (json_object *root);
