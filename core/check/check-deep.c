/* Chooses the points that deep rules look at, and runs those rules. */
#include "core/check/deep-rules.h"
#include "core/cpu/cpu-renderer.h"

#define PATCH_SIDE 64
#define N_POINTS (PATCH_SIDE * PATCH_SIDE)

static const struct {
  InlayDeepRule *run;
  /* It is skipped on the flat patch. Only such rules look at an object that the file does not list.
   */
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

/* Takes over @program, which may be NULL. */
static InlayProbeOutputs *
run_program (const InlayDeepCheck *self, InlayProgram *program)
{
  g_autoptr (InlayProgram) owned = program;

  if (owned == NULL)
    return NULL;

  InlayProbeOutputs *outputs = g_new (InlayProbeOutputs, self->n_points);

  inlay_cpu_probe (owned, inlay_cpu_get_isa (), self->points, self->n_points, outputs);
  return outputs;
}

static gboolean
is_covered (const InlayProbeOutputs *coverage)
{
  return coverage->outputs[INLAY_SURFACE_GLOW] > 0;
}

/* As run_program(), but it leaves zero at the points that are not covered. */
static InlayProbeOutputs *
run_where_covered (const InlayDeepCheck *self, InlayProgram *program,
                   const InlayProbeOutputs *coverage)
{
  g_autofree InlayProbePoint *points = g_new (InlayProbePoint, self->n_points);
  InlayDeepCheck part = { .points = points };

  for (guint i = 0; i < self->n_points; i++)
    if (is_covered (&coverage[i]))
      points[part.n_points++] = self->points[i];

  g_autofree InlayProbeOutputs *packed = run_program (&part, program);
  InlayProbeOutputs *outputs = packed != NULL ? g_new0 (InlayProbeOutputs, self->n_points) : NULL;

  for (guint i = 0, next = 0; outputs != NULL && i < self->n_points; i++)
    if (is_covered (&coverage[i]))
      outputs[i] = packed[next++];
  return outputs;
}

InlayProbeOutputs *
inlay_deep_check_evaluate (const InlayDeepCheck *self, const InlayNode *node, guint output)
{
  if (inlay_deep_check_is_cancelled (self))
    return NULL;

  const InlayPlaceRequest request = { self->object != NULL ? self->object->mesh : NULL,
                                      self->material->rules->check->assets,
                                      .flags = INLAY_COMPILE_FINAL };
  g_autofree InlayProbeOutputs *coverage =
      run_program (self, inlay_places_compile_coverage (self->places, node, &request));
  gboolean is_reached = coverage == NULL;

  for (guint i = 0; !is_reached && i < self->n_points; i++)
    is_reached = is_covered (&coverage[i]);
  /* For a decal that lies between the points, the mesh's uv stands in for its unit square. */
  if (!is_reached)
    return run_program (self,
                        inlay_compile_on_mesh (self->material->document, node, output, request.mesh,
                                               request.assets, request.flags, NULL));

  InlayProgram *program = inlay_places_compile (self->places, node, output, &request, NULL);

  return coverage != NULL ? run_where_covered (self, program, coverage)
                          : run_program (self, program);
}

static gboolean
lists_objects (const InlayMaterialCheck *material)
{
  return inlay_document_get_scene (material->rules->check->document)->objects != NULL;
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
    if ((rules[i].needs_mesh ? self.object != NULL
                             : self.object == NULL || lists_objects (self.material)) &&
        !inlay_deep_check_is_cancelled (&self))
      rules[i].run (&self);
  return self.n_points > 0;
}

void
inlay_check_deeply (const InlayMaterialCheck *self, const InlayScene *scene)
{
  g_autoptr (GPtrArray) nodes = inlay_material_check_list_nodes (self);
  g_autoptr (InlayPlaces) places = inlay_places_new (self->document, self->material);
  /* Nodes see object space, so one object of each mesh and outfit tells all. */
  g_autoptr (GHashTable) outfits =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  gboolean is_worn = FALSE;

  for (guint i = 0; scene != NULL && i < scene->n_objects; i++)
    if (g_hash_table_add (outfits, inlay_object_get_outfit (&scene->objects[i])))
      is_worn |=
          run_rules ((InlayDeepCheck){ self, nodes, places, scene, .object = &scene->objects[i] });
  if (!is_worn || !lists_objects (self))
    run_rules ((InlayDeepCheck){ self, nodes, .places = places });
}
