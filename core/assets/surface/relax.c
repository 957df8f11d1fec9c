/* Closes the cracks between an unfolding's triangles.
 *
 * Joined corners become one vertex, at their mean. Where the surface is rough that leaves streaks
 * behind each bump, since the way over it is longer than the way past. So the vertices that no
 * exact patch holds then move to where their edges best match the rigid triangles'. That is a
 * Poisson equation, which conjugate gradients solve. Two coarse grids over the sticker carry each
 * step across all of it, so a few steps serve however fine the mesh. */
#include <string.h>

#include "core/assets/surface/unfolder.h"

/* Steps times triangles, and the bounds on the steps. */
#define WORK 200000
#define FEWEST_STEPS 5
#define MOST_STEPS 60
/* Grids have 5 and 25 cells a side. */
#define N_GRIDS 2
#define FINEST_GRID 25
/* The inverse of a grid point's stiffness, near enough. */
#define GRID_GAIN 0.4f

typedef float Pair __attribute__ ((vector_size (8)));

typedef struct {
  guint32 vertices[3];
  /* Of each side: the cotangent of the angle opposite, halved. */
  float weights[3];
} Element;

typedef struct {
  /* Where it lies on the grids, from 0 to just under 1. */
  Pair place;
  /* The inverse of its stiffness; 0 if it is held. */
  float give;
} Vertex;

typedef struct {
  guint n_vertices;
  InlayFlat *means;
  Vertex *vertices;
  Element *elements;
  guint n_elements;
  Pair *residual;
} System;

/* Replaces each corner's parent with its vertex, and returns how many of those there are. A parent
 * comes before its children, and so is done already. */
static guint
number_vertices (guint32 *corners, guint n_corners)
{
  guint count = 0;

  for (guint32 i = 0; i < n_corners; i++)
    corners[i] = corners[i] == i ? count++ : corners[corners[i]];
  return count;
}

/* The corners of exact patches outweigh all others, and hold their vertices. */
static void
find_means (System *self, const InlayUnfolder *unfolder)
{
  const double exact_weight = 1e9;
  g_autofree double *totals = g_new0 (double, self->n_vertices);

  for (guint i = 0; i < unfolder->n_patches; i++) {
    const InlayPatch *patch = &unfolder->patches[i];
    const double weight = patch->bearing == 0 ? exact_weight : 1;

    for (guint j = 0; j < 3; j++) {
      const guint32 vertex = unfolder->corners[3 * i + j];

      self->means[vertex] = inlay_flat_mad (patch->corners[j], weight, self->means[vertex]);
      totals[vertex] += weight;
    }
  }
  for (guint i = 0; i < self->n_vertices; i++) {
    self->means[i] = inlay_flat_scale (self->means[i], 1 / totals[i]);
    self->vertices[i].give = totals[i] < exact_weight;
  }
}

/* A triangle counts for no more than @most_area, and a sliver as if it had some width. */
static void
add_element (System *self, const InlayPatch *patch, const guint32 vertices[3], double most_area,
             float *stiffness)
{
  Element *element = &self->elements[self->n_elements++];
  InlayFlat sides[3];
  double girth = 0;

  for (guint i = 0; i < 3; i++) {
    sides[i] = inlay_flat_sub (patch->corners[inlay_corner_after (i)], patch->corners[i]);
    girth += inlay_flat_dot (sides[i], sides[i]);
  }

  const double area = fabs (inlay_flat_cross (sides[0], sides[1])) / 2 + 1e-3 * girth + 1e-60;
  const double scale = -MIN (most_area / area, 1) / (4 * area);

  for (guint i = 0; i < 3; i++) {
    const guint next = inlay_corner_after (i);
    const float weight =
        (float) (scale * inlay_flat_dot (sides[next], sides[inlay_corner_after (next)]));
    const InlayFlat gap = inlay_flat_sub (
        sides[i], inlay_flat_sub (self->means[vertices[next]], self->means[vertices[i]]));
    const Pair pull = weight * (Pair){ (float) gap.at[0], (float) gap.at[1] };

    element->vertices[i] = vertices[i];
    element->weights[i] = weight;
    self->residual[vertices[next]] += pull;
    self->residual[vertices[i]] -= pull;
    stiffness[vertices[next]] += weight;
    stiffness[vertices[i]] += weight;
  }
}

static void
assemble (System *self, const InlayUnfolder *unfolder)
{
  g_autofree float *stiffness = g_new0 (float, self->n_vertices);
  const double reach =
      MIN (MAX (unfolder->reach[0], unfolder->reach[1]), G_PI * unfolder->mesh->radius);

  for (gsize i = 0; i < unfolder->n_patches; i++)
    if (unfolder->patches[i].bearing != 0)
      add_element (self, &unfolder->patches[i], &unfolder->corners[3 * i],
                   unfolder->scale * unfolder->scale, stiffness);
  for (guint i = 0; i < self->n_vertices; i++) {
    Vertex *vertex = &self->vertices[i];

    vertex->give = stiffness[i] > 1e-12f ? vertex->give / stiffness[i] : 0;
    for (guint axis = 0; axis < 2; axis++)
      vertex->place[axis] = (float) CLAMP (0.5 + 0.5 * self->means[i].at[axis] / reach, 0, 0.9999);
  }
}

/* Gathers the residual on a grid of @side cells, and adds what that says to @step. */
static void
add_grid_step (const System *self, int side, Pair *step)
{
  Pair grid[(FINEST_GRID + 1) * (FINEST_GRID + 1)];

  memset (grid, 0, sizeof *grid * (side + 1) * (side + 1));
  for (guint pass = 0; pass < 2; pass++) {
    for (guint i = 0; i < self->n_vertices; i++) {
      if (self->vertices[i].give == 0)
        continue;

      const Pair place = self->vertices[i].place * (float) side;
      const int column = (int) place[0], row = (int) place[1];
      const float right = place[0] - (float) column, top = place[1] - (float) row;
      Pair *low = &grid[row * (side + 1) + column], *high = low + side + 1;

      if (pass == 0) {
        const Pair upper = self->residual[i] * top, lower = self->residual[i] - upper;

        low[0] += lower * (1 - right);
        low[1] += lower * right;
        high[0] += upper * (1 - right);
        high[1] += upper * right;
      } else {
        step[i] += GRID_GAIN * ((low[0] + (low[1] - low[0]) * right) * (1 - top) +
                                (high[0] + (high[1] - high[0]) * right) * top);
      }
    }
  }
}

static void
precondition (const System *self, Pair *step)
{
  for (guint i = 0; i < self->n_vertices; i++)
    step[i] = self->residual[i] * self->vertices[i].give;
  for (guint i = 0, side = 5; i < N_GRIDS && 8 * side * side < self->n_elements; i++, side *= 5)
    add_grid_step (self, (int) side, step);
}

static void
apply_stiffness (const System *self, const Pair *shift, Pair *force)
{
  memset (force, 0, self->n_vertices * sizeof *force);
  for (guint i = 0; i < self->n_elements; i++) {
    const guint32 *at = self->elements[i].vertices;
    const float *weights = self->elements[i].weights;
    const Pair first = weights[0] * (shift[at[1]] - shift[at[0]]);
    const Pair second = weights[1] * (shift[at[2]] - shift[at[1]]);
    const Pair third = weights[2] * (shift[at[0]] - shift[at[2]]);

    force[at[0]] += third - first;
    force[at[1]] += first - second;
    force[at[2]] += second - third;
  }
}

static double
dot (const Pair *a, const Pair *b, guint count)
{
  double sum = 0;

  for (guint i = 0; i < count; i++)
    sum += (double) a[i][0] * b[i][0] + (double) a[i][1] * b[i][1];
  return sum;
}

/* Moves the means by @share of the way to the solution. */
static void
solve (System *self, double share)
{
  const guint count = self->n_vertices;
  const guint n_steps = CLAMP (WORK / MAX (self->n_elements, 1), FEWEST_STEPS, MOST_STEPS);
  g_autofree Pair *direction = g_new0 (Pair, count);
  g_autofree Pair *scratch = g_new (Pair, count);
  double first = 0, last = INFINITY;

  for (guint step = 0; step < n_steps; step++) {
    precondition (self, scratch);

    const double progress = dot (self->residual, scratch, count);

    first = MAX (first, progress);
    if (progress <= 1e-6 * first)
      break;
    for (guint i = 0; i < count; i++)
      direction[i] = scratch[i] + direction[i] * (float) (progress / last);
    apply_stiffness (self, direction, scratch);
    last = progress;

    const double length = progress / dot (direction, scratch, count);

    if (!(length > 0 && isfinite (length)))
      break;
    for (guint i = 0; i < count; i++) {
      self->residual[i] -= scratch[i] * (float) length;
      self->means[i] = inlay_flat_mad ((InlayFlat){ { direction[i][0], direction[i][1] } },
                                       share * length, self->means[i]);
    }
  }
}

void
inlay_unfolder_close_cracks (InlayUnfolder *self)
{
  const guint count = number_vertices (self->corners, 3 * self->n_patches);
  g_autofree InlayFlat *means = g_new0 (InlayFlat, count);
  g_autofree Vertex *vertices = g_new (Vertex, count);
  System system = { count, means, .vertices = vertices };

  find_means (&system, self);
  /* One with no edge goes right round the mesh, whose far side would drag the centre awry. */
  if (self->roughness > 0 && isfinite (self->reach[0])) {
    system.elements = g_new (Element, self->n_patches);
    system.residual = g_new0 (Pair, count);
    assemble (&system, self);
    solve (&system, MIN (self->roughness, 1));
    g_free (system.elements);
    g_free (system.residual);
  }
  for (guint i = 0; i < self->n_patches; i++)
    for (guint j = 0; j < 3; j++)
      self->patches[i].corners[j] = means[self->corners[3 * i + j]];
}
