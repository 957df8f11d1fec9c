#include "core/detail/shifts.h"

#include <math.h>

#include "core/cpu/cpu-renderer.h"

/* A typical edge, against the longest that is allowed. Finer detail is filtered away. */
#define FOOTPRINT 0.7f
/* As far as a mesh file may reach. */
#define FARTHEST 1e12f

typedef struct {
  const InlayShifter *shifter;
  /* NULL for the knots. */
  const GArray *points;
  vec3 *shifts;
} Sampling;

static InlayEdgePoint
get_point (const Sampling *self, guint index)
{
  if (self->points != NULL)
    return g_array_index (self->points, InlayEdgePoint, index);
  return (InlayEdgePoint){ inlay_tessellation_get_knot (self->shifter->mesh, index)->triangle,
                           index, index, 0 };
}

static InlayProbePoint
describe_point (const Sampling *self, InlayEdgePoint at)
{
  const InlayTessellation *mesh = self->shifter->mesh;
  const guint32 *corners = inlay_tessellation_get_corners (mesh, at.triangle);
  const float spacing = MIN (inlay_tessellation_get_site (mesh, at.from)->spacing, FARTHEST);
  InlayVertex vertices[3];
  double weights[3] = { 0 };

  for (guint i = 0; i < 3; i++)
    vertices[i] = inlay_tessellation_get_knot (mesh, corners[i])->at;
  weights[corners[0] == at.from ? 0 : corners[1] == at.from ? 1 : 2] = 1.0 - at.share;
  weights[corners[0] == at.to ? 0 : corners[1] == at.to ? 1 : 2] += at.share;

  InlayProbePoint point = inlay_probe_point_on_triangle (vertices, weights);

  point.inputs[INLAY_POINT_FOOTPRINT] = point.inputs[INLAY_POINT_FOOTPRINT + 3] =
      self->points == NULL ? FOOTPRINT * spacing : 0;
  point.inputs[INLAY_POINT_TRIANGLE] =
      (float) g_array_index (mesh->source_triangles, guint32, at.triangle);
  point.inputs[INLAY_POINT_SURVEY_REACH] = mesh->survey_reach;
  if (mesh->surveys != NULL) {
    const InlaySurvey survey = inlay_tessellation_mix_surveys (mesh, at.from, at.to, at.share);

    memcpy (&point.inputs[INLAY_POINT_OCCLUSION], &survey, sizeof survey);
  }
  return point;
}

static void
sample_run (const Sampling *self, const InlayProgram *program, guint first, guint count)
{
  g_autofree InlayProbePoint *points = g_new (InlayProbePoint, count);
  g_autofree InlayProbeOutputs *outputs = g_new (InlayProbeOutputs, count);

  for (guint i = 0; i < count; i++)
    points[i] = describe_point (self, get_point (self, first + i));
  inlay_cpu_probe (program, inlay_cpu_get_isa (), points, count, outputs);
  for (guint i = 0; i < count; i++) {
    for (guint axis = 0; axis < 3; axis++) {
      const float shift = outputs[i].outputs[INLAY_SURFACE_SHIFT + axis];

      self->shifts[first + i][axis] = isfinite (shift) ? CLAMP (shift, -FARTHEST, FARTHEST) : 0;
    }
  }
}

static const InlayProgram *
get_program (const Sampling *self, guint index)
{
  const InlayShifter *shifter = self->shifter;

  return shifter
      ->programs[inlay_tessellation_get_knot (shifter->mesh, get_point (self, index).from)->part];
}

static void
sample_range (guint first, guint end, gpointer user_data)
{
  const Sampling *self = user_data;

  for (guint next = first; first < end; first = next) {
    const InlayProgram *program = get_program (self, first);

    while (next < end && get_program (self, next) == program)
      next++;
    if (program != NULL)
      sample_run (self, program, first, next - first);
  }
}

static GArray *
sample (const InlayShifter *self, const GArray *points, guint count)
{
  GArray *shifts = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (vec3)), count);

  inlay_workers_run (self->workers, count, sample_range,
                     &(Sampling){ self, points, (gpointer) shifts->data });
  return shifts;
}

GArray *
inlay_shifter_sample_knots (const InlayShifter *self)
{
  return sample (self, NULL, self->mesh->knots->len);
}

GArray *
inlay_shifter_sample_points (const InlayShifter *self, const GArray *points)
{
  return sample (self, points, points->len);
}
