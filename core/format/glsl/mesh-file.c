/* The mesh that wears the material, with the attributes that the shaders read: interleaved floats,
 * and then 32-bit indices. */
#include "core/format/glsl/parts.h"

#include "core/scene/placement.h"

static void
append_vertex (const InlayGlslExport *self, guint32 index, guint triangle, GArray *floats)
{
  const InlayMesh *mesh = self->object->mesh;
  const InlayVertex rest = inlay_mesh_get_rest_vertex (mesh, index);
  const float number = (float) inlay_mesh_get_source_triangle (mesh, triangle);
  const InlaySurvey none = { 0 };

  g_array_append_vals (floats, mesh->vertices[index].position, 3);
  g_array_append_vals (floats, rest.normal, 3);
  g_array_append_val (floats, rest.u);
  g_array_append_val (floats, rest.v);
  if (self->rests)
    g_array_append_vals (floats, rest.position, 3);
  if (self->follows_mesh)
    g_array_append_val (floats, number);
  if (self->surveyed)
    g_array_append_vals (floats, mesh->surveys != NULL ? &mesh->surveys[index] : &none,
                         sizeof none / sizeof (float));
}

/* Returns the size of a vertex. */
static gsize
describe_attributes (const InlayGlslExport *self)
{
  const struct {
    const char *name;
    const char *type;
    guint n_floats;
    gboolean needed;
  } attributes[] = {
    { "position", "vec3", 3, TRUE },
    { "normal", "vec3", 3, TRUE },
    { "uv", "vec2", 2, TRUE },
    { "rest_position", "vec3", 3, self->rests },
    { "triangle", "float", 1, self->follows_mesh },
    { "survey", "mat4", 16, self->surveyed },
  };
  gsize offset = 0;

  for (guint i = 0; i < G_N_ELEMENTS (attributes); i++) {
    if (!attributes[i].needed)
      continue;

    json_object *entry = inlay_json_append_object (self->root, "attributes");

    inlay_json_set_string (entry, "name", attributes[i].name);
    inlay_json_set_string (entry, "type", attributes[i].type);
    inlay_json_set_integer (entry, "location", i);
    inlay_json_set_integer (entry, "offset", (gint64) offset);
    offset += attributes[i].n_floats * sizeof (float);
  }
  return offset;
}

gboolean
inlay_glsl_write_mesh (InlayGlslExport *self, GError **error)
{
  const InlayMesh *mesh = self->object->mesh;
  const gsize stride = describe_attributes (self);
  g_autoptr (GArray) words = g_array_new (FALSE, FALSE, sizeof (float));
  g_autoptr (GArray) indices = g_array_new (FALSE, FALSE, sizeof (guint32));
  /* For each vertex, one more than its index in the file; 0 until it is there. */
  g_autofree guint32 *written = g_new0 (guint32, mesh->n_vertices);
  json_object *entry = inlay_json_get_object (self->root, "mesh");
  guint32 n_vertices = 0;

  for (guint i = 0; i < mesh->n_parts; i++) {
    const guint first = 3 * mesh->parts[i].first_triangle;
    const guint count =
        self->object->materials[i] == self->worn ? 3 * mesh->parts[i].n_triangles : 0;

    for (guint corner = first; corner < first + count; corner++) {
      const guint32 index = mesh->indices[corner];

      /* Triangles that carry their numbers share no vertices. */
      if (written[index] == 0 || self->follows_mesh) {
        append_vertex (self, index, corner / 3, words);
        written[index] = ++n_vertices;
      }
      g_array_append_vals (indices, &(guint32){ written[index] - 1 }, 1);
    }
  }
  inlay_json_set_integer (entry, "vertex_count", n_vertices);
  inlay_json_set_integer (entry, "stride", (gint64) stride);
  inlay_json_set_integer (entry, "index_offset", (gint64) (n_vertices * stride));
  inlay_json_set_integer (entry, "index_count", indices->len);
  inlay_json_set_string (entry, "index_type", "GL_UNSIGNED_INT");
  inlay_json_set_string (entry, "front_face",
                         inlay_object_is_mirrored (self->object) ? "GL_CW" : "GL_CCW");
  g_array_append_vals (words, indices->data, indices->len);
  return inlay_glsl_add_file (self, entry, "file", "mesh", ".bin", words->data,
                              words->len * sizeof (float), error);
}
