#include "core/scene/probe-point.h"

#include "core/assets/surface/vec.h"
#include "core/kernels/point.h"

G_STATIC_ASSERT (sizeof (ShadingPoint) == INLAY_POINT_SURVEY_REACH * sizeof (F));
G_STATIC_ASSERT (sizeof (InlaySurvey) ==
                 (INLAY_POINT_TRIANGLE - INLAY_POINT_OCCLUSION) * sizeof (float));

InlayProbePoint
inlay_probe_point_on_patch (float u, float v)
{
  return (InlayProbePoint){ {
      [INLAY_POINT_POSITION] = u,
      [INLAY_POINT_POSITION + 1] = v,
      [INLAY_POINT_NORMAL + 2] = 1,
      [INLAY_POINT_TANGENT] = 1,
      [INLAY_POINT_BITANGENT + 1] = 1,
      [INLAY_POINT_UV] = u,
      [INLAY_POINT_UV + 1] = v,
      [INLAY_POINT_UV_SLOPES] = 1,
      [INLAY_POINT_UV_SLOPES + 3] = 1,
      [INLAY_POINT_VIEW + 2] = 1,
  } };
}

typedef struct {
  double distance_squared;
  /* Of the triangle's three corners. */
  double weights[3];
  const InlayObject *object;
  guint part;
  guint triangle;
} Nearest;

/* Most triangles lie too far to one side to need any more thought. */
static gboolean
is_out_of_reach (const InlayVec corners[3], double distance_squared)
{
  double sum = 0;

  for (guint axis = 0; axis < 3; axis++) {
    const double a = corners[0].at[axis], b = corners[1].at[axis], c = corners[2].at[axis];
    const double low = MIN (a, MIN (b, c)), high = MAX (a, MAX (b, c));
    const double gap = MAX (0, MAX (low, -high));

    sum += gap * gap;
  }
  return sum > distance_squared;
}

/* In the world, from @position. Doubles keep small triangles far away apart. */
static InlayVec *
find_offsets (const InlayObject *object, const float position[3])
{
  InlayVec *offsets = g_new (InlayVec, object->mesh->n_vertices);

  for (guint i = 0; i < object->mesh->n_vertices; i++) {
    const float *local = object->mesh->vertices[i].position;

    for (guint axis = 0; axis < 3; axis++) {
      offsets[i].at[axis] = (double) object->to_world[3][axis] - position[axis];
      for (guint j = 0; j < 3; j++)
        offsets[i].at[axis] += (double) object->to_world[j][axis] * local[j];
    }
  }
  return offsets;
}

static void
try_object (Nearest *nearest, const InlayObject *object, const float position[3])
{
  const InlayMesh *mesh = object->mesh;
  g_autofree InlayVec *offsets = find_offsets (object, position);

  for (guint part = 0; part < mesh->n_parts; part++) {
    for (guint i = 0; i < mesh->parts[part].n_triangles; i++) {
      const guint triangle = mesh->parts[part].first_triangle + i;
      const guint32 *at = &mesh->indices[3 * triangle];
      const InlayVec corners[3] = { offsets[at[0]], offsets[at[1]], offsets[at[2]] };
      Nearest candidate = { .object = object, .part = part, .triangle = triangle };

      if (is_out_of_reach (corners, nearest->distance_squared))
        continue;
      candidate.distance_squared =
          inlay_triangle_find_nearest (corners, inlay_vec (0, 0, 0), candidate.weights);
      if (candidate.distance_squared < nearest->distance_squared)
        *nearest = candidate;
    }
  }
}

/* The weighted sum of a triangle's corners, in every lane. */
static Attributes
blend (const InlayVertex corners[3], const double weights[3])
{
  double position[3] = { 0 }, normal[3] = { 0 }, u = 0, v = 0;

  for (guint i = 0; i < 3; i++) {
    const InlayVertex *vertex = &corners[i];

    for (guint axis = 0; axis < 3; axis++) {
      position[axis] += weights[i] * vertex->position[axis];
      normal[axis] += weights[i] * vertex->normal[axis];
    }
    u += weights[i] * vertex->u;
    v += weights[i] * vertex->v;
  }
  return (Attributes){ v3 ((float) position[0], (float) position[1], (float) position[2]),
                       v3 ((float) normal[0], (float) normal[1], (float) normal[2]), K ((float) u),
                       K ((float) v) };
}

InlayProbePoint
inlay_probe_point_on_triangle (const InlayVertex corners[3], const double weights[3])
{
  const union {
    ShadingPoint point;
    F inputs[INLAY_POINT_SURVEY_REACH];
  } lanes = { shading_point (blend (corners, weights), blend (corners, (double[]){ -1, 1, 0 }),
                             blend (corners, (double[]){ -1, 0, 1 })) };
  InlayProbePoint point = { 0 };

  for (guint i = 0; i < G_N_ELEMENTS (lanes.inputs); i++)
    point.inputs[i] = lanes.inputs[i][0];
  return point;
}

InlayProbePoint
inlay_probe_point_on_mesh (const InlayMesh *mesh, guint triangle, const double weights[3])
{
  const guint32 *indices = mesh->indices + (gsize) 3 * triangle;
  InlayVertex corners[3];

  for (guint i = 0; i < 3; i++)
    corners[i] = inlay_mesh_get_rest_vertex (mesh, indices[i]);

  InlayProbePoint point = inlay_probe_point_on_triangle (corners, weights);

  point.inputs[INLAY_POINT_TRIANGLE] = (float) inlay_mesh_get_source_triangle (mesh, triangle);
  point.inputs[INLAY_POINT_SURVEY_REACH] = mesh->survey_reach;
  for (guint i = 0; i < 3 && mesh->surveys != NULL; i++) {
    const InlaySurvey *survey = &mesh->surveys[indices[i]];
    const float weight = (float) weights[i];

    for (guint level = 0; level < INLAY_SURVEY_LEVELS; level++) {
      point.inputs[INLAY_POINT_OCCLUSION + level] += weight * survey->occlusion[level];
      point.inputs[INLAY_POINT_CURVATURE + level] += weight * survey->curvature[level];
    }
  }
  return point;
}

const InlayObject *
inlay_probe_point_on_nearest (const InlayScene *scene, const float position[3],
                              InlayProbePoint *point, guint *material)
{
  Nearest nearest = { .distance_squared = INFINITY };

  for (guint i = 0; i < scene->n_objects; i++)
    try_object (&nearest, &scene->objects[i], position);
  if (nearest.object != NULL) {
    *point = inlay_probe_point_on_mesh (nearest.object->mesh, nearest.triangle, nearest.weights);
    *material = nearest.object->materials[nearest.part];
  }
  return nearest.object;
}

gboolean
inlay_probe_point_in_scene (const InlayScene *scene, const float position[3],
                            InlayProbePoint *point, guint *material)
{
  return inlay_probe_point_on_nearest (scene, position, point, material) != NULL;
}
