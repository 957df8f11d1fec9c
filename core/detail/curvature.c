/* Curvature is how far the normal turns within reach: at hard edges, where it jumps, and across
 * triangles, where it is interpolated. A rounded edge thus counts as much as a sharp one. */
#include <cglm/vec3.h>

#include "core/assets/mesh/edge-map.h"
#include "core/detail/survey.h"

/* In radians. Less is rounding in a file's normals. */
#define LEAST_CREASE 0.03f
/* A smooth bend whose radius is under this many of the shortest reach is divided like a crease. */
#define TIGHT_RADIUS 8
/* The kernel's integral along a line through its middle and over its disc, for a reach of 1. */
#define KERNEL_LENGTH (16.0f / 15)
#define KERNEL_AREA (GLM_PIf / 3)

/* The knots at an edge's ends, and the one that faces it. */
typedef struct {
  InlayKnot *from;
  InlayKnot *to;
  InlayKnot *apex;
  vec3 normal;
} Side;

static Side
get_side (const InlayTessellation *mesh, guint32 corner)
{
  const guint32 *corners = inlay_tessellation_get_corners (mesh, corner / 3);
  Side side = { .from = inlay_tessellation_get_knot (mesh, corners[corner % 3]),
                .to = inlay_tessellation_get_knot (mesh, corners[(corner + 1) % 3]),
                .apex = inlay_tessellation_get_knot (mesh, corners[(corner + 2) % 3]) };

  glm_vec3_add (side.from->at.normal, side.to->at.normal, side.normal);
  glm_vec3_normalize (side.normal);
  return side;
}

static float
angle_between (vec3 a, vec3 b)
{
  return 2 * asinf (MIN (glm_vec3_distance (a, b) / 2, 1));
}

static void
add_edge (GArray *weights, float reach, Side *side, Side *twin)
{
  float *from = side->from->at.position, *to = side->to->at.position;
  const float length = glm_vec3_distance (from, to);
  const float angle = angle_between (side->normal, twin->normal);
  const float turn = angle_between (side->from->at.normal, side->to->at.normal);

  if (length == 0 || (angle < LEAST_CREASE && turn * TIGHT_RADIUS * reach < length))
    return;

  const guint count = (guint) ceilf (4 * length / reach);
  InlayWeight weight = { .extent = length / (float) count };
  vec3 jump, across;

  glm_vec3_sub (twin->normal, side->normal, jump);
  glm_vec3_sub (twin->apex->at.position, side->apex->at.position, across);
  if (angle >= LEAST_CREASE)
    weight.bend = copysignf (angle * weight.extent, glm_vec3_dot (jump, across));
  glm_vec3_add (side->normal, twin->normal, weight.normal);
  glm_vec3_normalize (weight.normal);
  for (guint i = 0; i < count; i++) {
    glm_vec3_lerp (from, to, ((float) i + 0.5f) / (float) count, weight.position);
    g_array_append_val (weights, weight);
  }
}

InlayWeightField *
inlay_find_creases (const InlayTessellation *mesh)
{
  g_autoptr (GArray) weights = g_array_new (FALSE, FALSE, sizeof (InlayWeight));
  g_auto (InlayEdgeMap) edges = { 0 };

  for (guint32 corner = 0; corner < 3 * mesh->triangles->len; corner++) {
    Side side = get_side (mesh, corner);
    const guint32 first = inlay_edge_map_add (&edges, side.from->site, side.to->site, corner);

    if (first != corner) {
      Side twin = get_side (mesh, first);

      add_edge (weights, mesh->survey_reach, &side, &twin);
    }
  }
  return inlay_weight_field_new (mesh->source, mesh->survey_reach, weights);
}

/* Gives each corner a third of the triangle's area, and of the divergence of its normals. */
static void
share_out_triangle (const InlayTessellation *mesh, guint triangle, InlayWeight *weights)
{
  const guint32 *corners = inlay_tessellation_get_corners (mesh, triangle);
  float bend = 0;
  vec3 flat;

  inlay_tessellation_get_rest_area (mesh, triangle, flat);

  const float twice_area = glm_vec3_norm (flat);

  for (guint i = 0; i < 3 && twice_area > 0; i++) {
    const Side side = get_side (mesh, 3 * triangle + i);
    vec3 edge, inward;

    glm_vec3_sub (side.to->at.position, side.from->at.position, edge);
    glm_vec3_cross (flat, edge, inward);
    bend += glm_vec3_dot (weights[corners[(i + 2) % 3]].normal, inward) / twice_area / 2;
  }
  for (guint i = 0; i < 3; i++) {
    weights[corners[i]].extent += twice_area / 6;
    weights[corners[i]].bend += bend / 3;
  }
}

/* One for each knot. */
static GArray *
weigh_knots (const InlayTessellation *mesh)
{
  GArray *weights = g_array_sized_new (FALSE, FALSE, sizeof (InlayWeight), mesh->knots->len);

  for (guint i = 0; i < mesh->knots->len; i++) {
    InlayVertex *at = &inlay_tessellation_get_knot (mesh, i)->at;
    InlayWeight weight = { .extent = G_MINFLOAT };

    glm_vec3_copy (at->position, weight.position);
    glm_vec3_normalize_to (at->normal, weight.normal);
    g_array_append_val (weights, weight);
  }
  for (guint i = 0; i < mesh->triangles->len; i++)
    share_out_triangle (mesh, i, &g_array_index (weights, InlayWeight, 0));
  return weights;
}

typedef struct {
  InlayTessellation *mesh;
  const GArray *knots;
  const InlayWeightField *creases;
  const InlayWeightField *bends;
} Fields;

static void
measure_range (guint first, guint end, gpointer user_data)
{
  const Fields *self = user_data;

  for (guint i = first; i < end; i++) {
    const InlayWeight *knot = &g_array_index (self->knots, InlayWeight, i);

    for (guint level = 0; level < INLAY_SURVEY_LEVELS; level++) {
      const float reach = self->mesh->survey_reach * (float) (1 << level);
      float length, sharp, area, smooth;

      inlay_weight_field_sum (self->creases, level, knot->position, knot->normal, &length, &sharp);
      inlay_weight_field_sum (self->bends, level, knot->position, knot->normal, &area, &smooth);
      /* Vertices may be farther apart than the reach, so their mean stands for the whole disc. */
      smooth *= KERNEL_AREA * reach * reach / MAX (area, G_MINFLOAT);
      g_array_index (self->mesh->surveys, InlaySurvey, i).curvature[level] =
          (sharp + smooth) / (KERNEL_LENGTH * reach * GLM_PI_2f);
    }
  }
}

void
inlay_survey_curvature (InlayTessellation *mesh, const InlayWeightField *creases,
                        const InlayWorkers *workers)
{
  g_autoptr (GArray) knots = weigh_knots (mesh);
  g_autoptr (InlayWeightField) bends =
      inlay_weight_field_new (mesh->source, mesh->survey_reach, knots);

  inlay_workers_run (workers, knots->len, measure_range, &(Fields){ mesh, knots, creases, bends });
}
