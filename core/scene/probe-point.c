#include "core/scene/probe-point.h"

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

/* In the world, from the point that is asked about. Doubles keep small triangles far away apart. */
typedef struct {
  double xyz[3];
} Offset;

typedef struct {
  double distance_squared;
  /* Of the triangle's three corners. */
  double weights[3];
  const InlayObject *object;
  guint part;
  guint triangle;
} Nearest;

static double
dot_offsets (Offset a, Offset b)
{
  return a.xyz[0] * b.xyz[0] + a.xyz[1] * b.xyz[1] + a.xyz[2] * b.xyz[2];
}

static Offset
subtract (Offset a, Offset b)
{
  return (Offset){ { a.xyz[0] - b.xyz[0], a.xyz[1] - b.xyz[1], a.xyz[2] - b.xyz[2] } };
}

static gboolean
try_weights (Nearest *nearest, const Offset corners[3], const double weights[3])
{
  Offset point = { 0 };

  for (guint i = 0; i < 3; i++) {
    for (guint axis = 0; axis < 3; axis++)
      point.xyz[axis] += weights[i] * corners[i].xyz[axis];
  }
  if (!(dot_offsets (point, point) < nearest->distance_squared))
    return FALSE;
  nearest->distance_squared = dot_offsets (point, point);
  memcpy (nearest->weights, weights, sizeof nearest->weights);
  return TRUE;
}

/* The nearest point of a triangle is the foot of the perpendicular, or else lies on an edge. */
static gboolean
try_triangle (Nearest *nearest, const Offset corners[3])
{
  const Offset e = subtract (corners[1], corners[0]), f = subtract (corners[2], corners[0]);
  const double ee = dot_offsets (e, e), ef = dot_offsets (e, f), ff = dot_offsets (f, f);
  const double along_e = -dot_offsets (corners[0], e), along_f = -dot_offsets (corners[0], f);
  const double s = (ff * along_e - ef * along_f) / (ee * ff - ef * ef);
  const double t = (ee * along_f - ef * along_e) / (ee * ff - ef * ef);
  gboolean nearer = FALSE;

  if (s >= 0 && t >= 0 && s + t <= 1)
    return try_weights (nearest, corners, (double[]){ 1 - s - t, s, t });

  for (guint i = 0; i < 3; i++) {
    const Offset edge = subtract (corners[(i + 1) % 3], corners[i]);
    const double share = -dot_offsets (corners[i], edge) / dot_offsets (edge, edge);
    double weights[3] = { 0 };

    weights[(i + 1) % 3] = share > 0 ? MIN (share, 1) : 0;
    weights[i] = 1 - weights[(i + 1) % 3];
    nearer |= try_weights (nearest, corners, weights);
  }
  return nearer;
}

/* Most triangles lie too far to one side to need any more thought. */
static gboolean
is_out_of_reach (const Offset corners[3], double distance_squared)
{
  double sum = 0;

  for (guint axis = 0; axis < 3; axis++) {
    const double a = corners[0].xyz[axis], b = corners[1].xyz[axis], c = corners[2].xyz[axis];
    const double low = MIN (a, MIN (b, c)), high = MAX (a, MAX (b, c));
    const double gap = MAX (0, MAX (low, -high));

    sum += gap * gap;
  }
  return sum > distance_squared;
}

static Offset *
find_offsets (const InlayObject *object, const float position[3])
{
  Offset *offsets = g_new (Offset, object->mesh->n_vertices);

  for (guint i = 0; i < object->mesh->n_vertices; i++) {
    const float *local = object->mesh->vertices[i].position;

    for (guint axis = 0; axis < 3; axis++) {
      offsets[i].xyz[axis] = (double) object->to_world[3][axis] - position[axis];
      for (guint j = 0; j < 3; j++)
        offsets[i].xyz[axis] += (double) object->to_world[j][axis] * local[j];
    }
  }
  return offsets;
}

static void
try_object (Nearest *nearest, const InlayObject *object, const float position[3])
{
  const InlayMesh *mesh = object->mesh;
  g_autofree Offset *offsets = find_offsets (object, position);

  for (guint part = 0; part < mesh->n_parts; part++) {
    for (guint i = 0; i < mesh->parts[part].n_triangles; i++) {
      const guint triangle = mesh->parts[part].first_triangle + i;
      const guint32 *at = &mesh->indices[3 * triangle];
      const Offset corners[3] = { offsets[at[0]], offsets[at[1]], offsets[at[2]] };

      if (!is_out_of_reach (corners, nearest->distance_squared) &&
          try_triangle (nearest, corners)) {
        nearest->object = object;
        nearest->part = part;
        nearest->triangle = triangle;
      }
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
