#include "core/format/gltf/gltf-export.h"

#include <math.h>

#include "core/assets/mesh/weld.h"
#include "core/format/gltf/export-material.h"

#define GL_UNSIGNED_INT 5125
#define GL_FLOAT 5126
#define GL_ARRAY_BUFFER 34962
#define GL_ELEMENT_ARRAY_BUFFER 34963

/* The file's numbers are little-endian, and are written as they lie in memory. */
G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

typedef struct {
  float position[3];
  float normal[3];
  float uv[2];
  float tangent[4];
} Vertex;

/* Takes @data. */
static json_object *
add_accessor (InlayGlb *glb, gpointer data, gsize count, guint size, guint *index)
{
  static const char *const types[] = { NULL, "SCALAR", "VEC2", "VEC3", "VEC4" };
  g_autoptr (GBytes) bytes = g_bytes_new_take (data, count * size * 4);
  json_object *accessor = inlay_glb_add (glb, "accessors", index);

  inlay_json_set_integer (
      accessor, "bufferView",
      inlay_glb_add_view (glb, bytes, size == 1 ? GL_ELEMENT_ARRAY_BUFFER : GL_ARRAY_BUFFER));
  inlay_json_set_integer (accessor, "componentType", size == 1 ? GL_UNSIGNED_INT : GL_FLOAT);
  inlay_json_set_integer (accessor, "count", (gint64) count);
  inlay_json_set_string (accessor, "type", types[size]);
  return accessor;
}

/* Of the @size floats at @offset in each of @vertices. */
static void
add_attribute (InlayGlb *glb, json_object *primitive, const char *name, const GArray *vertices,
               gsize offset, guint size)
{
  float *numbers = g_new (float, (gsize) vertices->len *size);
  float low[4] = { INFINITY, INFINITY, INFINITY }, high[4] = { -INFINITY, -INFINITY, -INFINITY };
  guint index;

  for (gsize i = 0; i < vertices->len; i++) {
    memcpy (numbers + i * size, vertices->data + i * sizeof (Vertex) + offset,
            size * sizeof *numbers);
    for (guint j = 0; j < size; j++) {
      low[j] = MIN (low[j], numbers[i * size + j]);
      high[j] = MAX (high[j], numbers[i * size + j]);
    }
  }

  json_object *accessor = add_accessor (glb, numbers, vertices->len, size, &index);

  if (offset == offsetof (Vertex, position)) {
    inlay_json_set_floats (accessor, "min", low, size);
    inlay_json_set_floats (accessor, "max", high, size);
  }
  inlay_json_set_integer (inlay_json_get_object (primitive, "attributes"), name, index);
}

/* glTF's v runs down the image. Its bitangent still points up it, as ours does. */
static Vertex
get_vertex (const InlayAtlas *atlas, gsize index, gboolean with_tangent)
{
  const InlayVertex at = inlay_atlas_get_vertex (atlas, index);
  const InlayAtlasCorner *corner = &atlas->corners[index];
  Vertex vertex = { .uv = { at.u, 1 - at.v }, .tangent[3] = with_tangent ? corner->sign : 0 };

  for (guint i = 0; i < 3; i++) {
    vertex.position[i] = at.position[i];
    vertex.normal[i] = at.normal[i];
    vertex.tangent[i] = with_tangent ? corner->tangent[i] : 0;
  }
  return vertex;
}

static void
add_primitive (InlayGlb *glb, json_object *primitive, const InlayBakedMaterial *material)
{
  const InlayAtlas *atlas = material->skin->atlas;
  const gboolean with_tangents = inlay_gltf_material_needs_tangents (material);
  const gsize n_corners = (gsize) 3 * atlas->n_triangles;
  g_autofree Vertex *corners = g_new (Vertex, n_corners);
  g_autoptr (GArray) vertices = g_array_new (FALSE, FALSE, sizeof (Vertex));
  guint32 *indices;
  guint accessor;

  for (gsize i = 0; i < n_corners; i++)
    corners[i] = get_vertex (atlas, i, with_tangents);
  indices = inlay_weld ((const float *) corners, sizeof (Vertex) / sizeof (float), n_corners);
  for (gsize i = 0; i < n_corners; i++)
    if (indices[i] == vertices->len)
      g_array_append_val (vertices, corners[i]);

  add_accessor (glb, indices, n_corners, 1, &accessor);
  inlay_json_set_integer (primitive, "indices", accessor);
  add_attribute (glb, primitive, "POSITION", vertices, offsetof (Vertex, position), 3);
  add_attribute (glb, primitive, "NORMAL", vertices, offsetof (Vertex, normal), 3);
  add_attribute (glb, primitive, "TEXCOORD_0", vertices, offsetof (Vertex, uv), 2);
  if (with_tangents)
    add_attribute (glb, primitive, "TANGENT", vertices, offsetof (Vertex, tangent), 4);
}

static void
add_node (InlayGlb *glb, json_object *scene, const InlayObject *object, guint number, guint mesh)
{
  g_autofree char *name = g_strdup_printf ("object%u", number);
  guint index;
  json_object *node = inlay_glb_add (glb, "nodes", &index);

  inlay_json_set_string (node, "name", name);
  inlay_json_set_integer (node, "mesh", mesh);
  inlay_json_set_floats (node, "matrix", (const float *) object->to_world, 16);
  json_object_array_add (inlay_json_get_array (scene, "nodes"), json_object_new_int64 (index));
}

static void
add_model (InlayGlb *glb, json_object *scene, const InlayBakedScene *baked, const InlayModel *model,
           GPtrArray *losses)
{
  guint index;
  json_object *mesh = inlay_glb_add (glb, "meshes", &index);

  for (guint i = 0; i < model->skins->len; i++) {
    const InlayBakedMaterial *material =
        g_hash_table_lookup (baked->materials, model->skins->pdata[i]);
    json_object *primitive = inlay_json_append_object (mesh, "primitives");

    add_primitive (glb, primitive, material);
    inlay_json_set_integer (primitive, "material", inlay_gltf_add_material (glb, material, losses));
  }
  for (guint i = 0; i < model->objects->len; i++) {
    const guint object = g_array_index (model->objects, guint, i);

    add_node (glb, scene, &baked->cast->scene->objects[object], object + 1, index);
  }
}

gboolean
inlay_gltf_export (const InlayExportJob *job, GError **error)
{
  g_autoptr (InlayBakedScene) baked = inlay_gltf_bake (job, error);
  g_autoptr (InlayGlb) glb = inlay_glb_new ();
  json_object *scene = inlay_json_append_object (glb->root, "scenes");

  if (baked == NULL)
    return FALSE;
  inlay_json_set_integer (glb->root, "scene", 0);
  for (guint i = 0; i < baked->cast->models->len; i++)
    add_model (glb, scene, baked, baked->cast->models->pdata[i], job->losses);
  return inlay_glb_write (glb, job->outputs, job->path, error);
}
