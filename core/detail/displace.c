#include "core/detail/displace.h"

#include <math.h>

#include "core/cpu/cpu-renderer.h"
#include "core/detail/seams.h"
#include "core/detail/spacing.h"

/* A first, rough division shows where the surface goes, and so how finely to divide it. */
#define ROUGH_STEPS 32
/* A typical edge, against the longest that is allowed. Finer detail is filtered away. */
#define FOOTPRINT 0.7f
/* As far as a mesh file may reach. */
#define FARTHEST 1e12f

typedef struct {
  const InlayTessellation *mesh;
  InlayProgram *const *programs;
  /* For each knot. */
  vec3 *shifts;
} Evaluation;

static InlayProbePoint
find_point (const InlayTessellation *mesh, guint32 index)
{
  const InlayKnot *knot = inlay_tessellation_get_knot (mesh, index);
  const guint32 *corners = inlay_tessellation_get_corners (mesh, knot->triangle);
  const float footprint = MIN (inlay_tessellation_get_site (mesh, index)->spacing, FARTHEST);
  InlayVertex vertices[3];
  double weights[3] = { 0 };

  for (guint i = 0; i < 3; i++)
    vertices[i] = inlay_tessellation_get_knot (mesh, corners[i])->at;
  weights[corners[0] == index ? 0 : corners[1] == index ? 1 : 2] = 1;

  InlayProbePoint point = inlay_probe_point_on_triangle (vertices, weights);

  point.inputs[INLAY_POINT_FOOTPRINT] = FOOTPRINT * footprint;
  point.inputs[INLAY_POINT_FOOTPRINT + 3] = FOOTPRINT * footprint;
  point.inputs[INLAY_POINT_TRIANGLE] =
      (float) g_array_index (mesh->source_triangles, guint32, knot->triangle);
  point.inputs[INLAY_POINT_SURVEY_REACH] = mesh->survey_reach;
  if (mesh->surveys != NULL)
    memcpy (&point.inputs[INLAY_POINT_OCCLUSION],
            &g_array_index (mesh->surveys, InlaySurvey, index), sizeof (InlaySurvey));
  return point;
}

static void
evaluate_run (const Evaluation *self, const InlayProgram *program, guint first, guint count)
{
  g_autofree InlayProbePoint *points = g_new (InlayProbePoint, count);
  g_autofree InlayProbeOutputs *outputs = g_new (InlayProbeOutputs, count);

  for (guint i = 0; i < count; i++)
    points[i] = find_point (self->mesh, first + i);
  inlay_cpu_probe (program, inlay_cpu_get_isa (), points, count, outputs);
  for (guint i = 0; i < count; i++) {
    for (guint axis = 0; axis < 3; axis++) {
      const float shift = outputs[i].outputs[INLAY_SURFACE_SHIFT + axis];

      self->shifts[first + i][axis] = isfinite (shift) ? CLAMP (shift, -FARTHEST, FARTHEST) : 0;
    }
  }
}

static const InlayProgram *
get_program (const Evaluation *self, guint32 knot)
{
  return self->programs[inlay_tessellation_get_knot (self->mesh, knot)->part];
}

static void
evaluate_range (guint first, guint end, gpointer user_data)
{
  const Evaluation *self = user_data;

  for (guint next = first; first < end; first = next) {
    const InlayProgram *program = get_program (self, first);

    while (next < end && get_program (self, next) == program)
      next++;
    if (program != NULL)
      evaluate_run (self, program, first, next - first);
  }
}

static void
move_sites (InlayTessellation *mesh, InlayProgram *const *programs, const gboolean *moves,
            const InlayWorkers *workers)
{
  g_autofree vec3 *shifts = g_new0 (vec3, mesh->knots->len);
  Evaluation evaluation = { mesh, programs, shifts };

  inlay_workers_run (workers, mesh->knots->len, evaluate_range, &evaluation);
  inlay_tessellation_move (mesh, shifts, moves);
}

InlayMesh *
inlay_mesh_displace (const InlayMesh *mesh, InlayProgram *const *shifts, InlaySpacingFunc spacing,
                     gconstpointer spacing_data, guint budget, const InlayWorkers *workers)
{
  const float rough = inlay_mesh_get_size (mesh) / ROUGH_STEPS;
  g_autofree gboolean *moves = g_new (gboolean, mesh->n_parts);

  for (guint i = 0; i < mesh->n_parts; i++)
    moves[i] = shifts[i] != NULL;

  g_autoptr (InlayTessellation) tessellation = inlay_tessellation_new (mesh, moves);

  inlay_tessellation_divide (tessellation, inlay_even_spacing, &rough, budget / 4);
  move_sites (tessellation, shifts, moves, workers);
  inlay_tessellation_divide (tessellation, spacing, spacing_data,
                             budget - (tessellation->triangles->len - mesh->n_triangles));
  move_sites (tessellation, shifts, moves, workers);
  return inlay_tessellation_to_mesh (tessellation, moves);
}
