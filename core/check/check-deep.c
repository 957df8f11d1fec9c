/* Chooses the points that deep rules look at, and runs those rules. */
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
  { inlay_check_decals, TRUE },
};

gboolean
inlay_deep_check_is_cancelled (const InlayDeepCheck *self)
{
  return g_cancellable_is_cancelled (self->material->rules->check->options->cancellable);
}

InlayProbeOutputs *
inlay_deep_check_evaluate (const InlayDeepCheck *self, const InlayNode *node, guint output)
{
  if (inlay_deep_check_is_cancelled (self))
    return NULL;

  g_autoptr (InlayProgram) program = inlay_compile_on_mesh (
      self->material->document, node, output, self->object != NULL ? self->object->mesh : NULL,
      self->material->rules->check->assets, INLAY_COMPILE_FINAL, NULL);

  if (program == NULL)
    return NULL;

  InlayProbeOutputs *outputs = g_new (InlayProbeOutputs, self->n_points);

  inlay_cpu_probe (program, inlay_cpu_get_isa (), self->points, self->n_points, outputs);
  return outputs;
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
  g_autoptr (InlaySurfacePoints) surface = self.surface =
      self.object != NULL ? inlay_surface_points_new (self.scene, self.object,
                                                      inlay_node_get_name (self.material->material))
                          : NULL;

  if (surface != NULL)
    inlay_surface_points_spread (surface, &(InlayBounds){ .domain = INLAY_BOUNDS_NONE }, N_POINTS,
                                 points);
  else if (self.object == NULL)
    cover_patch (points);

  self.points = &g_array_index (points, InlayProbePoint, 0);
  self.n_points = points->len;
  for (guint i = 0; self.n_points > 0 && i < G_N_ELEMENTS (rules); i++)
    if ((self.object != NULL || !rules[i].needs_mesh) && !inlay_deep_check_is_cancelled (&self))
      rules[i].run (&self);
  return self.n_points > 0;
}

void
inlay_check_deeply (const InlayMaterialCheck *self, const InlayScene *scene)
{
  g_autoptr (GPtrArray) nodes = inlay_material_check_list_nodes (self);
  /* Nodes see object space, so one object of each mesh and outfit tells all. */
  g_autoptr (GHashTable) outfits =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  gboolean is_worn = FALSE;

  for (guint i = 0; scene != NULL && i < scene->n_objects; i++)
    if (g_hash_table_add (outfits, inlay_object_get_outfit (&scene->objects[i])))
      is_worn |= run_rules ((InlayDeepCheck){ self, nodes, scene, .object = &scene->objects[i] });
  if (!is_worn)
    run_rules ((InlayDeepCheck){ self, .nodes = nodes });
}
