/* From a hit to a shading point. */
#include "core/cpu/simd/tracer.h"

#include "core/kernels/point.h"

/* How much wider than the camera's a ray's cone grows for each metre, after a diffuse bounce. */
#define BLURRED_SPREAD 0.1f
/* Beyond this blur, the shape of a footprint is not worth its taps. */
#define SHAPELESS_BLUR 0.05f

G_STATIC_ASSERT (FIELDS_OF (ShadingPoint) == INLAY_POINT_SURVEY_REACH);

typedef struct {
  Quad to_world[3];
  Quad to_object[3];
} Transform;

KERNEL V3
rotate (const Quad rows[3], V3 direction)
{
  return v3 (v3_dot (quad_xyz (rows[0]), direction), v3_dot (quad_xyz (rows[1]), direction),
             v3_dot (quad_xyz (rows[2]), direction));
}

KERNEL Attributes
load_vertex (const Row *const vertices[LANES])
{
  const Quad first = load_rows (vertices, 0);
  const Quad second = load_rows (vertices, 1);

  return (Attributes){ quad_xyz (first), quad_xyz (second), first.w, second.w };
}

/* A lane that holds no hit repeats the first. Returns its part, and gives its triangle's corners.
 */
KERNEL const InlayWorldPart *
find_part (const InlayWorld *world, const Hit *hit, guint n_hits, guint lane,
           const guint32 **indices)
{
  const guint source = lane < n_hits ? lane : 0;
  const InlayWorldPart *part = &g_array_index (world->parts, InlayWorldPart, hit->part[source]);

  *indices = part->indices + (gsize) 3 * hit->triangle[source];
  return part;
}

/* Returns the lanes' objects. @hull is as inlay_find_hull() gives it. */
KERNEL U
load_triangle (const InlayWorld *world, const Hit *hit, guint n_hits, Attributes corners[3],
               F *hull)
{
  const Row *vertices[3][LANES];
  guint32 objects[LANES];
  gint32 sides[LANES];
  U lanes;

  for (guint lane = 0; lane < LANES; lane++) {
    const guint32 *indices;
    const InlayWorldPart *part = find_part (world, hit, n_hits, lane, &indices);

    for (guint i = 0; i < 3; i++)
      vertices[i][lane] = (const Row *) &part->vertices[indices[i]];
    objects[lane] = part->object;
    sides[lane] = lane < n_hits && part->hull != NULL ? part->hull[hit->triangle[lane]] : 0;
  }
  corners[0] = load_vertex (vertices[0]);
  corners[1] = load_vertex (vertices[1]);
  corners[2] = load_vertex (vertices[2]);
  memcpy (&lanes, sides, sizeof lanes);
  *hull = to_float (lanes);
  memcpy (&lanes, objects, sizeof lanes);
  return lanes;
}

/* Takes @corners back to where they were before they moved. Returns the hits' lift. */
KERNEL F
load_rest (const InlayWorld *world, const Hit *hit, guint n_hits, Attributes corners[3])
{
  const F weights[3] = { 1.0f - hit->u - hit->v, hit->u, hit->v };
  const Row *vertices[3][LANES];
  F lift = K (0.0f);

  for (guint lane = 0; lane < LANES; lane++) {
    const guint32 *indices;
    const InlayWorldPart *part = find_part (world, hit, n_hits, lane, &indices);

    for (guint i = 0; i < 3; i++)
      vertices[i][lane] = (const Row *) &part->rest[indices[i]];
  }
  for (guint i = 0; i < 3; i++) {
    const Attributes rest = load_vertex (vertices[i]);

    corners[i].position = rest.position;
    corners[i].normal = rest.normal;
    lift += weights[i] * rest.u;
  }
  return lift;
}

KERNEL Transform
load_transform (const InlayWorld *world, U object, B wanted)
{
  const U first = object * (guint32) (sizeof (InlayWorldObject) / sizeof (Row));
  Transform transform;

#pragma GCC unroll 3
  for (guint i = 0; i < 3; i++) {
    transform.to_world[i] = look_up (world->objects, first + i, wanted);
    transform.to_object[i] = look_up (world->objects, first + 3 + i, wanted);
  }
  return transform;
}

KERNEL Quad
find_footprint (const ShadingPoint *point, const Ray *ray, const Transform *transform, F width)
{
  const V3 across = v3_scale (v3_tangent (ray->direction), width);
  const V3 first = rotate (transform->to_object, across);
  const V3 second = rotate (transform->to_object, v3_cross (ray->direction, across));
  const Quad slanted =
      cone_footprint (*point, rotate (transform->to_object, ray->direction), first, second);
  const B round = ray->blur > SHAPELESS_BLUR;
  const F size = sqrt (v3_dot (first, first));

  return quad (pick (round, size, slanted.x), pick (round, 0.0f, slanted.y),
               pick (round, 0.0f, slanted.z), pick (round, size, slanted.w));
}

KERNEL bool
reads_inputs (const Evaluator *evaluator, guint first, guint end)
{
  return (evaluator->tape->inputs & (((guint64) 1 << end) - ((guint64) 1 << first))) != 0;
}

/* Inputs that the tape does not read are neither stored nor, once this is inlined, worked out. */
KERNEL void
set_inputs (const Evaluator *evaluator, guint vector, guint first, guint end, gconstpointer values)
{
  if (first == 0 || reads_inputs (evaluator, first, end)) {
#pragma GCC unroll 8
    for (guint i = first; i < end; i++)
      *evaluator_input (evaluator, i, vector) = ((const Unaligned *) values)[i - first];
  }
}

static void
set_survey_inputs (const InlayTracer *self, const Hit *hit, guint n_hits, guint vector)
{
  static const InlaySurvey none;
  const F weights[3] = { 1.0f - hit->u - hit->v, hit->u, hit->v };
  const Row *surveys[3][LANES];

  for (guint lane = 0; lane < LANES; lane++) {
    const guint32 *indices;
    const InlayWorldPart *part = find_part (self->world, hit, n_hits, lane, &indices);

    for (guint i = 0; i < 3; i++)
      surveys[i][lane] = (const Row *) (part->surveys != NULL ? &part->surveys[indices[i]] : &none);
    (*evaluator_input (&self->evaluator, INLAY_POINT_SURVEY_REACH, vector))[lane] =
        part->survey_reach;
  }
  for (guint row = 0; row < sizeof (InlaySurvey) / sizeof (Row); row++) {
    const guint first = INLAY_POINT_OCCLUSION + 4 * row;
    Quad sum = quad (0.0f, 0.0f, 0.0f, 0.0f);

    for (guint i = 0; i < 3; i++)
      sum = quad_mad (load_rows (surveys[i], row), weights[i], sum);
    set_inputs (&self->evaluator, vector, first, first + 4, &sum);
  }
}

static void
set_triangle_input (const InlayTracer *self, const Hit *hit, guint n_hits, guint vector)
{
  for (guint lane = 0; lane < LANES; lane++) {
    const guint32 *indices;
    const InlayWorldPart *part = find_part (self->world, hit, n_hits, lane, &indices);
    const InlayMesh *mesh = self->world->scene->objects[part->object].mesh;

    (*evaluator_input (&self->evaluator, INLAY_POINT_TRIANGLE, vector))[lane] =
        (float) inlay_mesh_get_source_triangle (mesh, (guint32) ((indices - mesh->indices) / 3));
  }
}

/* @drawn is the point that the ray met: @point itself, or that of moved_point(). */
KERNEL void
set_point_inputs (const Evaluator *evaluator, guint vector, const ShadingPoint *point,
                  const ShadingPoint *drawn, const Ray *ray, const Transform *transform, F width)
{
  set_inputs (evaluator, vector, INLAY_POINT_POSITION, INLAY_POINT_TANGENT, point);
  set_inputs (evaluator, vector, INLAY_POINT_TANGENT, INLAY_POINT_UV_SLOPES,
              (const F *) point + INLAY_POINT_TANGENT);
  set_inputs (evaluator, vector, INLAY_POINT_UV_SLOPES, INLAY_POINT_NORMAL_SLOPES,
              &point->uv_slopes);
  set_inputs (evaluator, vector, INLAY_POINT_NORMAL_SLOPES, INLAY_POINT_FOOTPRINT,
              (const F *) point + INLAY_POINT_NORMAL_SLOPES);
  if (reads_inputs (evaluator, INLAY_POINT_FOOTPRINT, INLAY_POINT_VIEW)) {
    const Quad footprint = find_footprint (drawn, ray, transform, width);

    set_inputs (evaluator, vector, INLAY_POINT_FOOTPRINT, INLAY_POINT_VIEW, &footprint);
  }
  if (reads_inputs (evaluator, INLAY_POINT_VIEW, INLAY_POINT_SURVEY_REACH)) {
    const V3 view =
        v3_scale (v3_normalize (rotate (transform->to_object, ray->direction)), K (-1.0f));

    set_inputs (evaluator, vector, INLAY_POINT_VIEW, INLAY_POINT_SURVEY_REACH, &view);
  }
}

/* A triangle's edges from its first corner, and the attributes where it was hit. */
typedef struct {
  Attributes at;
  Attributes first;
  Attributes second;
} Span;

KERNEL Span
find_span (const Attributes corners[3], const Hit *hit)
{
  const Attributes first = attributes_mad (corners[0], K (-1.0f), corners[1]);
  const Attributes second = attributes_mad (corners[0], K (-1.0f), corners[2]);

  return (Span){ attributes_mad (second, hit->v, attributes_mad (first, hit->u, corners[0])), first,
                 second };
}

/* Across a cone of @width in the world, whose unit direction is @ray in object space. */
KERNEL F
measure_turning (const ShadingPoint *point, V3 ray, F width)
{
  const F curvature = max (v3_dot (point->normal_along_tangent, point->normal_along_tangent),
                           v3_dot (point->normal_along_bitangent, point->normal_along_bitangent));

  return min (width * sqrt (curvature * v3_dot (ray, ray)), 1.0f);
}

/* @has_rest is a constant, so that plain meshes pay nothing for it. */
KERNEL void
prepare_vector (InlayTracer *self, const Queue *hits, guint vector, bool has_rest)
{
  const Evaluator *evaluator = &self->evaluator;
  Place *place = &self->places[vector];
  Attributes corners[3];
  Hit hit;
  const Ray *ray = &hit.path.ray;
  const B wanted = queue_read (hits, vector * LANES, &hit, FIELDS_OF (Hit));
  const guint n_hits = hits->count - vector * LANES;
  const U object = load_triangle (self->world, &hit, n_hits, corners, &place->hull_side);
  const Transform transform = load_transform (self->world, object, wanted);
  const Quad *to_world = transform.to_world;
  const Quad *to_object = transform.to_object;
  const Span span = find_span (corners, &hit);
  const Attributes at = span.at;
  const V3 flat = v3_cross (span.first.position, span.second.position);
  const F winding = pick (v3_dot (flat, rotate (to_object, ray->direction)) > 0.0f, -1.0f, 1.0f);
  const V3 facing = v3_scale (v3_normalize (flat), winding);
  const F side = pick (v3_dot (facing, at.normal) < 0.0f, -1.0f, 1.0f);

  place->position =
      v3_add (rotate (to_world, at.position), v3 (to_world[0].w, to_world[1].w, to_world[2].w));
  place->to_world[0] = v3 (to_object[0].x, to_object[1].x, to_object[2].x);
  place->to_world[1] = v3 (to_object[0].y, to_object[1].y, to_object[2].y);
  place->to_world[2] = v3 (to_object[0].z, to_object[1].z, to_object[2].z);
  place->facing = v3_normalize (normal_to_world (place, facing));
  place->hull_side *= winding;
  place->clearance = abs (place->facing.x) * to_object[0].w +
                     abs (place->facing.y) * to_object[1].w +
                     abs (place->facing.z) * to_object[2].w;
  place->width =
      ray->width + hit.distance * (self->world->cone_spread + BLURRED_SPREAD * ray->blur);

  V3 bulge = shadow_bulge (at.position, corners[0], corners[1], corners[2],
                           v3 (1.0f - hit.u - hit.v, hit.u, hit.v), side);
  const F lift = has_rest ? load_rest (self->world, &hit, n_hits, corners) : K (0.0f);
  const Span rest = has_rest ? find_span (corners, &hit) : span;
  const ShadingPoint point = shading_point (rest.at, rest.first, rest.second);
  ShadingPoint drawn = point;

  if (has_rest) {
    drawn = moved_point (point, rest.first.position, rest.second.position, span.first.position,
                         span.second.position);
    bulge = lifted_bulge (bulge, point.normal, lift, side);
  }
  if (evaluator->tape->program->leaf_parts != 0)
    place->turning = measure_turning (&point, rotate (to_object, ray->direction),
                                      place->width + hit.path.fan * hit.distance);
  place->outward = drawn.normal;
  place->bulge = rotate (to_world, bulge);
  set_point_inputs (evaluator, vector, &point, &drawn, ray, &transform, place->width);
  if (reads_inputs (evaluator, INLAY_POINT_SURVEY_REACH, INLAY_POINT_TRIANGLE))
    set_survey_inputs (self, &hit, n_hits, vector);
  if (reads_inputs (evaluator, INLAY_POINT_TRIANGLE, INLAY_POINT_BEHIND))
    set_triangle_input (self, &hit, n_hits, vector);
  if (reads_inputs (evaluator, INLAY_POINT_BEHIND, INLAY_N_POINT_INPUTS))
    *evaluator_input (evaluator, INLAY_POINT_BEHIND, vector) = max (-side, 0.0f);
}

void
evaluate_hits (InlayTracer *self, const InlayTape *tape, const Queue *hits)
{
  Hit first;

  /* All the hits have one material, so all have rest vertices or none has. */
  queue_read (hits, 0, &first, 1);

  const bool has_rest =
      g_array_index (self->world->parts, InlayWorldPart, first.part[0]).rest != NULL;

  evaluator_load (&self->evaluator, tape);
  for (guint vector = 0; vector * LANES < hits->count; vector++) {
    if (has_rest)
      prepare_vector (self, hits, vector, true);
    else
      prepare_vector (self, hits, vector, false);
  }
  evaluator_run (&self->evaluator, hits->count);
}
