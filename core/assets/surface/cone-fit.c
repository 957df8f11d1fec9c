/* Levenberg and Marquardt's method, from a cylinder that the normals suggest. */
#include "core/assets/surface/cone-fit.h"

#include <string.h>

#include "core/assets/surface/unfolding.h"

#define MAX_TRIANGLES 300
#define N_ROUNDS 30
/* After each pass, what lies this many times the usual gap from the cone is left out. */
#define N_PASSES 4
#define STRAY 3
/* The area grows until its normals spread by this many radians either way. */
#define LEAST_SPREAD 0.1
/* With less than this, it is flat. */
#define FLAT_SPREAD 0.01

/* What may change: the origin's place across the axis, the axis, the radius and the taper. */
enum {
  SHIFT,
  LEAN = 2,
  RADIUS = 4,
  TAPER,
  N_UNKNOWNS
};

typedef struct {
  /* The corners of triangles. */
  InlayVec points[3 * MAX_TRIANGLES];
  InlayVec normals[MAX_TRIANGLES];
  guint n_triangles;
} Samples;

/* Its area, but no more than @most; and none if it has turned right away, as over a mug's lip. */
static double
weigh_patch (const InlayMesh *mesh, const InlayUnfolding *unfolding, guint index, double most)
{
  const InlayPatch *patch = &unfolding->patches[index];
  const double area = inlay_flat_cross (inlay_flat_sub (patch->corners[1], patch->corners[0]),
                                        inlay_flat_sub (patch->corners[2], patch->corners[0]));
  const InlayVec normal = inlay_mesh_get_flat_normal (mesh, patch->triangle);

  return patch->winding * inlay_vec_dot (normal, unfolding->frame.normal) > 0
             ? MIN (fabs (area) / 2, most)
             : 0;
}

/* Evenly by area, so that the many small triangles of a fillet do not outvote the wall. */
static void
take_samples (Samples *self, const InlayMesh *mesh, const InlayUnfolding *unfolding, double most)
{
  double total = 0, passed = 0;

  self->n_triangles = 0;
  for (guint i = 0; i < unfolding->n_patches; i++)
    total += weigh_patch (mesh, unfolding, i, most);
  for (guint i = 0; i < unfolding->n_patches; i++) {
    passed += weigh_patch (mesh, unfolding, i, most);
    for (; passed * MAX_TRIANGLES > (self->n_triangles + 0.5) * total; self->n_triangles++) {
      InlayVec *corners = &self->points[(gsize) 3 * self->n_triangles];

      inlay_mesh_get_corners (mesh, unfolding->patches[i].triangle, corners);
      self->normals[self->n_triangles] =
          inlay_vec_scale (inlay_triangle_get_normal (corners), unfolding->patches[i].winding);
    }
  }
}

/* Turns @frame so that the normals vary most along its right, and returns by how much they do. */
static double
find_bend (const Samples *samples, InlayFrame *frame)
{
  InlayFlat mean = { { 0, 0 } }, square = { { 0, 0 } };

  for (guint i = 0; i < samples->n_triangles; i++) {
    const InlayFlat tilt = { { inlay_vec_dot (samples->normals[i], frame->right),
                               inlay_vec_dot (samples->normals[i], frame->up) } };

    mean = inlay_flat_mad (tilt, 1.0 / samples->n_triangles, mean);
    square = inlay_flat_mad (inlay_flat_turn (tilt, tilt), 1.0 / samples->n_triangles, square);
  }
  /* The variance of complex numbers points along twice their main direction. */
  square = inlay_flat_sub (square, inlay_flat_turn (mean, mean));
  *frame = inlay_frame_turn (*frame, atan2 (square.at[1], square.at[0]) / 2);
  return sqrt (hypot (square.at[0], square.at[1]));
}

/* The radius about @frame's up, which is negative in a hollow. */
static double
guess_radius (const Samples *samples, InlayVec center, const InlayFrame *frame)
{
  const double third[] = { 1.0 / 3, 1.0 / 3, 1.0 / 3 };
  double moved = 0, turned = 0;

  for (gsize i = 0; i < samples->n_triangles; i++) {
    const InlayVec turn =
        inlay_vec_reject (inlay_vec_sub (samples->normals[i], frame->normal), frame->up);

    moved += inlay_vec_dot (
        turn, inlay_vec_sub (inlay_triangle_blend (&samples->points[3 * i], third), center));
    turned += inlay_vec_dot (turn, turn);
  }
  return moved / turned;
}

static double
measure_gap (const InlayConeFit *cone, InlayVec point)
{
  const InlayVec offset = inlay_vec_sub (point, cone->origin);
  const double distance = inlay_vec_length (inlay_vec_reject (offset, cone->frame.up));

  return (distance - cone->radius) * cos (cone->taper) +
         inlay_vec_dot (offset, cone->frame.up) * sin (cone->taper);
}

static double
measure_error (const Samples *samples, const InlayConeFit *cone)
{
  double sum = 0;

  for (guint i = 0; i < 3 * samples->n_triangles; i++)
    sum += pow (measure_gap (cone, samples->points[i]), 2);
  return sum;
}

/* Lengths in @step are in radii. */
static InlayConeFit
take_step (InlayConeFit cone, const double step[N_UNKNOWNS])
{
  const InlayFrame frame = cone.frame;

  cone.origin = inlay_vec_mad (inlay_frame_apply (&frame, step[SHIFT], 0, step[SHIFT + 1]),
                               cone.radius, cone.origin);
  cone.frame =
      inlay_frame_around (inlay_frame_apply (&frame, step[LEAN], 1, step[LEAN + 1]), frame.normal);
  cone.radius *= 1 + step[RADIUS];
  cone.taper += step[TAPER];
  return cone;
}

/* Fills in the normal equations for the first @count unknowns. Their right side is the last column.
 */
static void
linearise (const Samples *samples, const InlayConeFit *cone, guint count,
           double system[N_UNKNOWNS][N_UNKNOWNS + 1])
{
  const double nudge = 1e-7;
  InlayConeFit nudged[N_UNKNOWNS];

  for (guint j = 0; j < N_UNKNOWNS; j++) {
    double step[N_UNKNOWNS] = { 0 };

    step[j] = nudge;
    nudged[j] = take_step (*cone, step);
  }
  for (guint i = 0; i < 3 * samples->n_triangles; i++) {
    double row[N_UNKNOWNS + 1] = { [N_UNKNOWNS] = -measure_gap (cone, samples->points[i]) };

    for (guint j = 0; j < count; j++)
      row[j] = (measure_gap (&nudged[j], samples->points[i]) + row[N_UNKNOWNS]) / nudge;
    for (guint j = 0; j < N_UNKNOWNS; j++)
      for (guint k = 0; k <= N_UNKNOWNS; k++)
        system[j][k] += row[j] * row[k];
  }
}

/* With @damping on its diagonal the system is positive definite, and so needs no pivoting. */
static void
solve (double system[N_UNKNOWNS][N_UNKNOWNS + 1], double damping, double step[N_UNKNOWNS])
{
  for (guint j = 0; j < N_UNKNOWNS; j++)
    system[j][j] += damping;
  for (guint j = 0; j < N_UNKNOWNS; j++) {
    for (guint other = 0; other < N_UNKNOWNS; other++) {
      const double factor = other != j ? system[other][j] / system[j][j] : 0;

      for (guint k = 0; k <= N_UNKNOWNS; k++)
        system[other][k] -= factor * system[j][k];
    }
  }
  for (guint j = 0; j < N_UNKNOWNS; j++)
    step[j] = system[j][N_UNKNOWNS] / system[j][j];
}

static void
refine (const Samples *samples, InlayConeFit *cone, guint n_unknowns)
{
  double error = measure_error (samples, cone);
  double damping = 1e-3 * samples->n_triangles * cone->radius * cone->radius;

  for (guint round = 0; round < N_ROUNDS; round++) {
    double system[N_UNKNOWNS][N_UNKNOWNS + 1] = { 0 }, step[N_UNKNOWNS];

    linearise (samples, cone, n_unknowns, system);
    solve (system, damping, step);

    const InlayConeFit tried = take_step (*cone, step);
    const double tried_error = measure_error (samples, &tried);
    const gboolean better = tried_error < error && tried.radius > 0;

    damping *= better ? 0.2 : 4;
    if (better) {
      *cone = tried;
      error = tried_error;
    }
  }
}

/* Drops the triangles that stray far more than most: a shoulder, a rib or a lip. */
static void
drop_strays (Samples *samples, const InlayConeFit *cone)
{
  const double limit = STRAY * STRAY * measure_error (samples, cone) / (3 * samples->n_triangles);
  gsize n_kept = 0;

  for (gsize i = 0; i < samples->n_triangles; i++) {
    gboolean strays = FALSE;

    for (guint j = 0; j < 3; j++)
      strays |= pow (measure_gap (cone, samples->points[3 * i + j]), 2) > limit;
    if (!strays)
      memmove (&samples->points[3 * n_kept++], &samples->points[3 * i], sizeof (InlayVec[3]));
  }
  samples->n_triangles = (guint) n_kept;
}

/* Brings the origin level with @center, and the axis to the side of @up. */
static void
face_center (InlayConeFit *self, InlayVec center, InlayVec up)
{
  const InlayVec offset = inlay_vec_sub (center, self->origin);
  const double level = inlay_vec_dot (offset, self->frame.up);
  const double sign = inlay_vec_dot (self->frame.up, up) < 0 ? -1 : 1;

  self->origin = inlay_vec_mad (self->frame.up, level, self->origin);
  self->radius -= level * tan (self->taper);
  self->taper *= sign;
  self->frame = inlay_frame_around (inlay_vec_scale (self->frame.up, sign), offset);
}

gboolean
inlay_mesh_fit_cone (InlayMesh *mesh, const InlaySticker *area, gboolean tapers, InlayConeFit *fit)
{
  g_autofree Samples *samples = g_new (Samples, 1);
  InlaySticker grown = *area;
  g_autoptr (InlayUnfolding) unfolding = NULL;
  double spread;

  mesh = inlay_mesh_get_undivided (mesh);

  const float size = inlay_mesh_get_size (mesh);

  /* Only the lesser side grows, so that a label on a straight wall keeps off the shoulder. */
  do {
    g_clear_pointer (&unfolding, inlay_unfolding_unref);
    unfolding = inlay_unfold_face (mesh, &grown);
    take_samples (samples, mesh, unfolding, (double) grown.reach[0] * grown.reach[1]);
    spread = find_bend (samples, &unfolding->frame);

    const float least = MAX (2 * MIN (grown.reach[0], grown.reach[1]), size / 1024);

    for (guint i = 0; i < 2; i++)
      grown.reach[i] = MAX (grown.reach[i], least);
  } while (spread < LEAST_SPREAD && MIN (grown.reach[0], grown.reach[1]) < 2 * size);
  if (spread < FLAT_SPREAD)
    return FALSE;

  const InlayFrame *frame = &unfolding->frame;
  const double radius = guess_radius (samples, unfolding->center, frame);

  *fit = (InlayConeFit){ .origin = inlay_vec_mad (frame->normal, -radius, unfolding->center),
                         .frame = *frame,
                         .radius = fabs (radius),
                         .is_reversed = unfolding->reversed };
  for (guint pass = 0; pass < N_PASSES; pass++) {
    refine (samples, fit, tapers ? N_UNKNOWNS : TAPER);
    drop_strays (samples, fit);
  }
  face_center (fit, unfolding->center, inlay_vec_load (area->up));
  fit->is_hollow = inlay_vec_dot (fit->frame.normal, frame->normal) < 0;
  return fit->radius > 0 && fit->radius < 1000 * size;
}
