#include "core/detail/weight-field.h"

#include <cglm/vec3.h>

/* A bucket is twice the reach wide, so eight hold all that is in reach of a point. Along each of
 * its sides are this many cells, within which weights of a kind are merged. */
#define CELLS 6

typedef struct {
  InlayWeight weight;
  guint cell_and_kind;
} Cluster;

struct InlayWeightField {
  vec3 origin;
  float reach;
  /* From a bucket's key to its GArray of Cluster. */
  GHashTable *levels[INLAY_SURVEY_LEVELS];
};

static float
get_reach (const InlayWeightField *self, guint level)
{
  return self->reach * (float) (1 << level);
}

/* In buckets, with an empty one before the first. */
static float
get_coordinate (const InlayWeightField *self, guint level, const vec3 position, guint axis)
{
  return glm_clamp (1 + (position[axis] - self->origin[axis]) / (2 * get_reach (self, level)), 1,
                    1000);
}

/* Weights that face different ways, or bend in different ways, are kept apart. */
static guint
get_kind (const InlayWeight *weight)
{
  guint axis = 0;

  for (guint i = 1; i < 3; i++)
    if (fabsf (weight->normal[i]) > fabsf (weight->normal[axis]))
      axis = i;
  return 4 * axis + 2 * (weight->normal[axis] < 0) + (weight->bend < 0);
}

static void
merge (InlayWeight *sum, InlayWeight weight)
{
  sum->extent += weight.extent;
  sum->bend += weight.bend;
  glm_vec3_lerp (sum->position, weight.position, weight.extent / sum->extent, sum->position);
  glm_vec3_lerp (sum->normal, weight.normal, weight.extent / sum->extent, sum->normal);
}

static void
add_weight (InlayWeightField *self, guint level, const InlayWeight *weight)
{
  Cluster cluster = { *weight, get_kind (weight) };
  guint key = 0;

  for (guint axis = 0; axis < 3; axis++) {
    const guint cell = (guint) (CELLS * get_coordinate (self, level, weight->position, axis));

    key = key << 10 | cell / CELLS;
    cluster.cell_and_kind = cluster.cell_and_kind * CELLS + cell % CELLS;
  }

  GArray *bucket = g_hash_table_lookup (self->levels[level], GUINT_TO_POINTER (key));

  if (bucket == NULL) {
    bucket = g_array_new (FALSE, FALSE, sizeof (Cluster));
    g_hash_table_insert (self->levels[level], GUINT_TO_POINTER (key), bucket);
  }
  for (guint i = bucket->len; i-- > 0;) {
    if (g_array_index (bucket, Cluster, i).cell_and_kind == cluster.cell_and_kind) {
      merge (&g_array_index (bucket, Cluster, i).weight, *weight);
      return;
    }
  }
  g_array_append_val (bucket, cluster);
}

InlayWeightField *
inlay_weight_field_new (const InlayMesh *mesh, float reach, const GArray *weights)
{
  InlayWeightField *self = g_new (InlayWeightField, 1);

  memcpy (self->origin, mesh->low, sizeof (vec3));
  self->reach = reach;
  for (guint level = 0; level < INLAY_SURVEY_LEVELS; level++) {
    self->levels[level] = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
    for (guint i = 0; i < weights->len; i++)
      add_weight (self, level, &g_array_index (weights, InlayWeight, i));
  }
  return self;
}

void
inlay_weight_field_free (InlayWeightField *self)
{
  for (guint level = 0; level < INLAY_SURVEY_LEVELS; level++)
    g_hash_table_unref (self->levels[level]);
  g_free (self);
}

/* Returns how many of the eight buckets around @position hold anything. */
static guint
find_buckets (const InlayWeightField *self, guint level, const vec3 position,
              const GArray *buckets[8])
{
  guint first = 0, count = 0;

  for (guint axis = 0; axis < 3; axis++)
    first = first << 10 | (guint) (get_coordinate (self, level, position, axis) - 0.5f);
  for (guint i = 0; i < 8; i++) {
    const guint key = first + ((i & 4) << 18) + ((i & 2) << 9) + (i & 1);

    buckets[count] = g_hash_table_lookup (self->levels[level], GUINT_TO_POINTER (key));
    count += buckets[count] != NULL;
  }
  return count;
}

void
inlay_weight_field_sum (const InlayWeightField *self, guint level, const vec3 position,
                        const vec3 normal, float *extent, float *bend)
{
  const float inverse_square = 1 / glm_pow2 (get_reach (self, level));
  const GArray *buckets[8];
  float extents = 0, bends = 0;

  for (guint i = find_buckets (self, level, position, buckets); i-- > 0;) {
    for (guint j = 0; j < buckets[i]->len; j++) {
      InlayWeight *weight = &g_array_index (buckets[i], Cluster, j).weight;
      const float nearness =
          1 - glm_vec3_distance2 (weight->position, (float *) position) * inverse_square;

      if (nearness > 0) {
        const float facing = 1 + 2 * glm_vec3_dot (weight->normal, (float *) normal);
        const float share = nearness * nearness * CLAMP (facing, 0, 1);

        extents += share * weight->extent;
        bends += share * weight->bend;
      }
    }
  }
  *extent = extents;
  *bend = bends;
}

float
inlay_weight_field_get_distance (const InlayWeightField *self, const vec3 position,
                                 guint last_level)
{
  for (guint level = 0; level <= last_level; level++) {
    const GArray *buckets[8];
    float nearest = INFINITY;

    for (guint i = find_buckets (self, level, position, buckets); i-- > 0;)
      for (guint j = 0; j < buckets[i]->len; j++)
        nearest = glm_min (
            nearest, glm_vec3_distance2 (g_array_index (buckets[i], Cluster, j).weight.position,
                                         (float *) position));
    if (sqrtf (nearest) < get_reach (self, level))
      return sqrtf (nearest);
  }
  return get_reach (self, last_level);
}
