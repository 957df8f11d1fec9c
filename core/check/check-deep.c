/* Chooses the points that deep rules look at, and runs those rules. */
#include <cglm/vec3.h>
#include <math.h>

#include "core/check/deep-rules.h"
#include "core/cpu/cpu-renderer.h"

#define PATCH_SIDE 64
#define N_POINTS (PATCH_SIDE * PATCH_SIDE)

static const struct {
  InlayDeepRule *run;
  /* It is skipped on the flat patch. */
  gboolean needs_mesh;
} rules[] = {
  { inlay_check_finite, FALSE },
  { inlay_check_bounds, FALSE },
  { inlay_check_energy, FALSE },
};

InlayProbeOutputs *
inlay_deep_check_evaluate (const InlayDeepCheck *self, const InlayNode *node, guint output)
{
  g_autoptr (InlayProgram) program = inlay_compile_on_mesh (
      self->material->document, node, output, self->object != NULL ? self->object->mesh : NULL,
      self->material->rules->check->assets, INLAY_COMPILE_FINAL, NULL);

  if (program == NULL)
    return NULL;

  InlayProbeOutputs *outputs = g_new (InlayProbeOutputs, self->n_points);

  inlay_cpu_probe (program, inlay_cpu_get_isa (), self->points, self->n_points, outputs);
  return outputs;
}

static double
measure_triangle (const InlayMesh *mesh, guint triangle)
{
  const guint32 *corners = &mesh->indices[3 * (gsize) triangle];
  vec3 sides[2];
  vec3 normal;

  for (guint i = 0; i < 2; i++)
    glm_vec3_sub (mesh->vertices[corners[i + 1]].position, mesh->vertices[corners[0]].position,
                  sides[i]);
  glm_vec3_cross (sides[0], sides[1], normal);
  return glm_vec3_norm (normal) / 2;
}

/* The R2 sequence, folded into the triangle. */
static InlayProbePoint
pick_point (const InlayMesh *mesh, guint triangle, guint index)
{
  const double a = fmod (0.5 + 0.7548776662466927 * index, 1);
  const double b = fmod (0.5 + 0.5698402909980532 * index, 1);

  return inlay_probe_point_on_mesh (mesh, triangle,
                                    a + b <= 1 ? (double[]){ a, b, 1 - a - b }
                                               : (double[]){ 1 - a, 1 - b, a + b - 1 });
}

/* Adds a point after each @spacing of the area that wears the material, and returns that area. */
static double
cover_object (const InlayDeepCheck *self, double spacing, GArray *points)
{
  const InlayMesh *mesh = self->object->mesh;
  const char *name = inlay_node_get_name (self->material->material);
  double area = 0;

  for (guint i = 0; i < mesh->n_parts; i++) {
    const InlayMeshPart *part = &mesh->parts[i];

    if (self->scene->materials[self->object->materials[i]].name != name)
      continue;
    for (guint j = part->first_triangle; j < part->first_triangle + part->n_triangles; j++) {
      area += measure_triangle (mesh, j);
      while (area > spacing * (points->len + 0.5) && points->len < N_POINTS) {
        const InlayProbePoint point = pick_point (mesh, j, points->len);

        g_array_append_val (points, point);
      }
    }
  }
  return area;
}

static void
cover_patch (GArray *points)
{
  for (guint row = 0; row < PATCH_SIDE; row++) {
    for (guint column = 0; column < PATCH_SIDE; column++) {
      const InlayProbePoint point = inlay_probe_point_on_patch ((float) column / (PATCH_SIDE - 1),
                                                                (float) row / (PATCH_SIDE - 1));

      g_array_append_val (points, point);
    }
  }
}

/* Returns FALSE if the object does not wear the material. */
static gboolean
run_rules (InlayDeepCheck self)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (InlayProbePoint));

  if (self.object != NULL)
    cover_object (&self, cover_object (&self, INFINITY, points) / N_POINTS, points);
  else
    cover_patch (points);

  self.points = &g_array_index (points, InlayProbePoint, 0);
  self.n_points = points->len;
  for (guint i = 0; self.n_points > 0 && i < G_N_ELEMENTS (rules); i++)
    if (self.object != NULL || !rules[i].needs_mesh)
      rules[i].run (&self);
  return self.n_points > 0;
}

void
inlay_check_deeply (const InlayMaterialCheck *self, const InlayScene *scene)
{
  g_autoptr (GPtrArray) nodes = inlay_material_check_list_nodes (self);
  /* Nodes see object space, so one object of each mesh tells all. */
  g_autoptr (GHashTable) meshes = g_hash_table_new (NULL, NULL);

  for (guint i = 0; scene != NULL && i < scene->n_objects; i++) {
    const InlayObject *object = &scene->objects[i];

    if (!g_hash_table_contains (meshes, object->mesh) &&
        run_rules ((InlayDeepCheck){ self, nodes, scene, .object = object }))
      g_hash_table_add (meshes, object->mesh);
  }
  if (g_hash_table_size (meshes) == 0)
    run_rules ((InlayDeepCheck){ self, .nodes = nodes });
}
