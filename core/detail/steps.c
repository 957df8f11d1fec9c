#include "core/detail/steps.h"

#include <cglm/vec3.h>

#include "core/assets/mesh/edge-map.h"

/* An edge is searched if its ends' shifts differ by this many times its length, and by more than
 * the spacing. */
#define STEEP 1.5f
#define N_HALVINGS 11
/* It has a step if the middle half of that difference falls within this share of it. */
#define WIDEST 0.2f
/* A wall keeps some thickness before it moves, or it would have no uv slopes and no front: this
 * share of its edge on each side, and more where floats are too coarse for that. */
#define LEAST_MARGIN (1.0f / 512)
#define MARGIN_BY_DISTANCE (8 * FLT_EPSILON)
/* How far filtering spreads a step, against the spacing, and across how many edges at most. */
#define BLUR 1.5f
#define BLUR_EDGES 8

/* Brackets the places where a quarter and three quarters of the difference are reached. */
typedef struct {
  InlayStep step;
  float low[2], high[2];
} Search;

typedef struct {
  const InlayShifter *shifter;
  InlayTessellation *mesh;
  /* Those that have a steep edge, or touch one. */
  GArray *triangles;
  /* For each knot: unfiltered, if it is a corner of one of those. */
  vec3 *shifts;
  GArray *searches;
} Finder;

/* @marks has a number for each site. */
static float *
get_mark (const Finder *self, float *marks, guint32 knot)
{
  return &marks[inlay_tessellation_get_knot (self->mesh, knot)->site];
}

/* The square of an edge's length, before it moved. */
static float
measure (const InlayTessellation *mesh, guint32 from, guint32 to)
{
  return glm_vec3_distance2 (inlay_tessellation_get_knot (mesh, from)->at.position,
                             inlay_tessellation_get_knot (mesh, to)->at.position);
}

static gboolean
is_steep (const Finder *self, guint32 from, guint32 to)
{
  const float rise = glm_vec3_distance2 (self->shifts[from], self->shifts[to]);
  const float spacing = inlay_tessellation_get_site (self->mesh, from)->spacing;

  return rise > spacing * spacing && rise > STEEP * STEEP * measure (self->mesh, from, to);
}

/* Replaces those @shifts whose sites have @marks above zero. */
static void
sharpen_shifts (const Finder *self, float *marks, vec3 *shifts)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (InlayEdgePoint));

  for (guint32 i = 0; i < self->mesh->knots->len; i++) {
    const InlayEdgePoint point = { inlay_tessellation_get_knot (self->mesh, i)->triangle, i, i, 0 };

    if (*get_mark (self, marks, i) > 0)
      g_array_append_val (points, point);
  }

  g_autoptr (GArray) sharp = inlay_shifter_sample_points (self->shifter, points);

  for (guint i = 0; i < points->len; i++)
    glm_vec3_copy (g_array_index (sharp, vec3, i),
                   shifts[g_array_index (points, InlayEdgePoint, i).from]);
}

static void
find_steep_edges (Finder *self)
{
  g_autofree float *marks = g_new0 (float, self->mesh->sites->len);

  for (guint i = 0; i < self->mesh->triangles->len; i++) {
    const guint32 *corners = inlay_tessellation_get_corners (self->mesh, i);

    for (guint j = 0; j < 3; j++)
      if (is_steep (self, corners[j], corners[(j + 1) % 3]))
        *get_mark (self, marks, corners[j]) = *get_mark (self, marks, corners[(j + 1) % 3]) = 1;
  }
  for (guint32 i = 0; i < self->mesh->triangles->len; i++) {
    const guint32 *corners = inlay_tessellation_get_corners (self->mesh, i);

    if (*get_mark (self, marks, corners[0]) > 0 || *get_mark (self, marks, corners[1]) > 0 ||
        *get_mark (self, marks, corners[2]) > 0)
      g_array_append_val (self->triangles, i);
  }
  for (guint i = 0; i < self->triangles->len; i++) {
    const guint32 *corners =
        inlay_tessellation_get_corners (self->mesh, g_array_index (self->triangles, guint32, i));

    for (guint j = 0; j < 3; j++)
      *get_mark (self, marks, corners[j]) = 1;
  }
  sharpen_shifts (self, marks, self->shifts);
}

static void
start_searches (Finder *self)
{
  g_auto (InlayEdgeMap) started = { 0 };

  for (guint i = 0; i < 3 * self->triangles->len; i++) {
    const guint32 triangle = g_array_index (self->triangles, guint32, i / 3);
    const guint32 *corners = inlay_tessellation_get_corners (self->mesh, triangle);
    const guint32 from = corners[i % 3], to = corners[(i + 1) % 3];
    const Search search = { { triangle, from, to, 0, 1 }, { 0, 0 }, { 1, 1 } };

    if (is_steep (self, from, to) &&
        inlay_edge_map_add (&started, inlay_tessellation_get_knot (self->mesh, from)->site,
                            inlay_tessellation_get_knot (self->mesh, to)->site, i) == i)
      g_array_append_val (self->searches, search);
  }
}

/* From 0 at the start of the edge to 1 at its end. */
static float
find_progress (const Finder *self, const InlayStep *step, vec3 shift)
{
  vec3 whole, part;

  glm_vec3_sub (self->shifts[step->to], self->shifts[step->from], whole);
  glm_vec3_sub (shift, self->shifts[step->from], part);
  return glm_vec3_dot (part, whole) / glm_vec3_norm2 (whole);
}

/* Halves every bracket, and gives up on the edges that turn out to be slopes. */
static void
narrow_searches (Finder *self)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (InlayEdgePoint));
  guint kept = 0;

  for (guint i = 0; i < 2 * self->searches->len; i++) {
    const Search *search = &g_array_index (self->searches, Search, i / 2);
    const InlayEdgePoint middle = { search->step.triangle, search->step.from, search->step.to,
                                    (search->low[i % 2] + search->high[i % 2]) / 2 };

    g_array_append_val (points, middle);
  }

  g_autoptr (GArray) found = inlay_shifter_sample_points (self->shifter, points);

  for (gsize i = 0; i < self->searches->len; i++) {
    Search search = g_array_index (self->searches, Search, i);

    for (guint j = 0; j < 2; j++) {
      const float progress =
          find_progress (self, &search.step, g_array_index (found, vec3, 2 * i + j));
      float *bound = progress < (j == 0 ? 0.25f : 0.75f) ? search.low : search.high;

      bound[j] = g_array_index (points, InlayEdgePoint, 2 * i + j).share;
    }
    if (search.low[1] - search.high[0] <= WIDEST)
      g_array_index (self->searches, Search, kept++) = search;
  }
  g_array_set_size (self->searches, kept);
}

static InlayStep
finish_search (const Finder *self, const Search *search)
{
  InlayStep step = search->step;
  float *from = inlay_tessellation_get_knot (self->mesh, step.from)->at.position;
  float *to = inlay_tessellation_get_knot (self->mesh, step.to)->at.position;
  const float coarseness = MARGIN_BY_DISTANCE * glm_vec3_norm (from) / glm_vec3_distance (from, to);
  /* The other half of a steep ramp lies outside the brackets. */
  const float margin = fmaxf (LEAST_MARGIN, coarseness) + search->high[1] - search->low[0];

  step.start = search->low[0] - margin;
  step.end = search->high[1] + margin;
  if (step.start < margin / 2)
    step.start = 0;
  if (step.end > 1 - margin / 2)
    step.end = 1;
  return step;
}

/* Filtering has left the knots near a step part of the way up it. */
static void
mend_shifts (const Finder *self, const GArray *steps, vec3 *filtered)
{
  /* How much further the blur goes. */
  g_autofree float *reaches = g_new0 (float, self->mesh->sites->len);

  for (guint i = 0; i < steps->len; i++) {
    const InlayStep *step = &g_array_index (steps, InlayStep, i);

    *get_mark (self, reaches, step->from) = *get_mark (self, reaches, step->to) =
        BLUR * inlay_tessellation_get_site (self->mesh, step->from)->spacing;
  }
  for (guint round = 0; round < BLUR_EDGES; round++) {
    for (guint i = 0; i < self->mesh->triangles->len; i++) {
      const guint32 *corners = inlay_tessellation_get_corners (self->mesh, i);

      for (guint j = 0; j < 3; j++) {
        const guint32 from = corners[j], to = corners[(j + 1) % 3];
        const float reach = *get_mark (self, reaches, from);

        if (reach > 0)
          *get_mark (self, reaches, to) =
              MAX (*get_mark (self, reaches, to), reach - sqrtf (measure (self->mesh, from, to)));
      }
    }
  }
  sharpen_shifts (self, reaches, filtered);
}

GArray *
inlay_shifter_find_steps (const InlayShifter *self, GArray *shifts, guint most)
{
  g_autoptr (GArray) triangles = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) searches = g_array_new (FALSE, FALSE, sizeof (Search));
  g_autofree vec3 *sharp = g_memdup2 (shifts->data, shifts->len * sizeof (vec3));
  Finder finder = { self, self->mesh, triangles, sharp, searches };
  GArray *steps = g_array_new (FALSE, FALSE, sizeof (InlayStep));

  find_steep_edges (&finder);
  start_searches (&finder);
  for (guint i = 0; i < N_HALVINGS; i++)
    narrow_searches (&finder);
  for (guint i = 0; i < searches->len && searches->len <= most; i++) {
    const InlayStep step = finish_search (&finder, &g_array_index (searches, Search, i));

    g_array_append_val (steps, step);
  }
  if (steps->len > 0)
    mend_shifts (&finder, steps, (gpointer) shifts->data);
  return steps;
}
