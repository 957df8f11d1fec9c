#include "core/cpu/emitter-table.h"

#include <cglm/vec3.h>

#include "core/cpu/world.h"

/* Coarse meshes whose emission varies are divided until there are about this many patches. */
#define FINE_PATCHES 16384
/* A patch is measured at one point, so it counts for at least this share of the mean. */
#define LEAST_SHARE 0.05

static gboolean
emission_varies (const InlayTape *tape)
{
  for (guint i = 0; i < 3; i++)
    if (tape->outputs[INLAY_SURFACE_EMISSION + i] >= 0 ||
        tape->outputs[INLAY_SURFACE_OPACITY + i] >= 0)
      return TRUE;
  return FALSE;
}

static guint
choose_side (const InlayWorld *world, const InlayWorldPart *part, guint n_emitting)
{
  const InlayWorldMaterial *material = &world->materials[part->material];

  if (!material->emits || part->n_triangles == 0)
    return 0;
  if (!emission_varies (material->surface))
    return 1;
  return MAX (1, (guint) sqrt ((double) FINE_PATCHES / n_emitting / part->n_triangles));
}

InlayEmitterTable
inlay_emitter_table_divide (const InlayWorld *world)
{
  const InlayWorldPart *parts = (gconstpointer) world->parts->data;
  InlayEmitterTable self = { .of_part = g_new (InlayPatches, world->parts->len) };
  g_autoptr (GArray) owners = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint n_emitting = 0;

  for (guint i = 0; i < world->parts->len; i++)
    n_emitting += parts[i].n_triangles > 0 && world->materials[parts[i].material].emits;
  for (guint32 i = 0; i < world->parts->len; i++) {
    const guint side = choose_side (world, &parts[i], n_emitting);

    self.of_part[i] = (InlayPatches){ owners->len, side };
    for (guint patch = 0; patch < parts[i].n_triangles * side * side; patch++)
      g_array_append_val (owners, i);
  }
  self.n_patches = owners->len;
  self.parts = g_array_steal (owners, NULL);
  return self;
}

/* Returns the patch's area, and gives the middle of its triangle. */
static double
measure_patch (const InlayEmitterTable *self, const InlayWorld *world, guint patch, vec3 middle)
{
  const InlayWorldPart *part = &g_array_index (world->parts, InlayWorldPart, self->parts[patch]);
  const InlayPatches *patches = &self->of_part[self->parts[patch]];
  const guint per_triangle = patches->side * patches->side;
  const guint32 *indices = part->indices + (gsize) 3 * ((patch - patches->first) / per_triangle);
  vec3 corners[3], normal;

  for (guint i = 0; i < 3; i++)
    memcpy (corners[i], part->positions + (gsize) 3 * indices[i], sizeof (vec3));
  for (guint i = 0; i < 3; i++) {
    middle[i] = (corners[0][i] + corners[1][i] + corners[2][i]) / 3;
    corners[1][i] -= corners[0][i];
    corners[2][i] -= corners[0][i];
  }
  glm_vec3_cross (corners[1], corners[2], normal);
  return hypot (hypot (normal[0], normal[1]), normal[2]) / 2 / per_triangle;
}

/* Turns each patch's radiance into its weight, and returns their sum. */
static double
find_weights (const InlayEmitterTable *self, const InlayWorld *world, const float *radiances,
              const double *areas, double *weights)
{
  g_autofree double *powers = g_new0 (double, world->parts->len);
  g_autofree double *extents = g_new0 (double, world->parts->len);
  double sum = 0;

  for (guint i = 0; i < self->n_patches; i++) {
    powers[self->parts[i]] += radiances[i] * areas[i];
    extents[self->parts[i]] += areas[i];
  }
  for (guint i = 0; i < self->n_patches; i++) {
    const double mean = powers[self->parts[i]] / MAX (extents[self->parts[i]], DBL_MIN);

    weights[i] = areas[i] * MAX (radiances[i], LEAST_SHARE * mean);
    sum += weights[i];
  }
  return sum;
}

void
inlay_emitter_table_weigh (InlayEmitterTable *self, const InlayWorld *world, const float *radiances)
{
  g_autofree double *areas = g_new0 (double, self->n_patches);
  g_autofree double *weights = g_new0 (double, self->n_patches);
  g_autofree vec3 *middles = g_new0 (vec3, self->n_patches);
  double reached = 0;

  for (guint i = 0; i < self->n_patches; i++)
    areas[i] = measure_patch (self, world, i, middles[i]);

  const double sum = find_weights (self, world, radiances, areas, weights);

  if (!(sum > 0 && sum < FLT_MAX))
    return;
  self->power = (float) sum;
  self->ends = g_new (guint32, self->n_patches);
  self->densities = g_new (float, self->n_patches);
  for (guint i = 0, start = 0; i < self->n_patches; start = self->ends[i++]) {
    reached += weights[i];
    self->ends[i] = (guint32) lround (reached / sum * INLAY_EMITTER_SLOTS);
    self->densities[i] =
        (float) ((self->ends[i] - start) / MAX (areas[i] * INLAY_EMITTER_SLOTS, DBL_MIN));
    glm_vec3_muladds (middles[i], (float) (weights[i] / sum), self->centre);
  }
}

void
inlay_emitter_table_clear (InlayEmitterTable *self)
{
  g_free (self->of_part);
  g_free (self->parts);
  g_free (self->ends);
  g_free (self->densities);
}
