/* Each chart is turned to fit the smallest box, and the boxes are packed at the largest scale at
 * which they fit. */
#include <math.h>
#include <stb_rect_pack.h>

#include "core/bake/layout/layout.h"

#define N_TURNS 24
#define N_TRIALS 10
/* The packer works in whole cells. */
#define LEAST_CELLS 4096

typedef struct {
  const guint32 *members;
  guint count;
  /* The direction that will run along u, and the box as seen that way. */
  float right[2];
  float low[2];
  float size[2];
} Box;

typedef struct {
  Box *boxes;
  stbrp_rect *rectangles;
  guint count;
  int n_cells;
  int gap;
} Packer;

static float
turn (const float uv[2], const float right[2], guint axis)
{
  return axis == 0 ? uv[0] * right[0] + uv[1] * right[1] : uv[1] * right[0] - uv[0] * right[1];
}

void
inlay_chart_find_box (const InlayAtlas *atlas, const guint32 *members, guint count,
                      const float right[2], float low[2], float high[2])
{
  low[0] = low[1] = INFINITY;
  high[0] = high[1] = -INFINITY;
  for (guint i = 0; i < count; i++) {
    for (guint j = 0; j < 6; j++) {
      const float at = turn (atlas->corners[(gsize) 3 * members[i] + j / 2].uv, right, j % 2);

      low[j % 2] = MIN (low[j % 2], at);
      high[j % 2] = MAX (high[j % 2], at);
    }
  }
}

static Box
measure_box (const InlayAtlas *atlas, Box box, double angle)
{
  float high[2];

  box.right[0] = (float) cos (angle);
  box.right[1] = (float) sin (angle);
  inlay_chart_find_box (atlas, box.members, box.count, box.right, box.low, high);
  box.size[0] = high[0] - box.low[0];
  box.size[1] = high[1] - box.low[1];
  return box;
}

/* Tries even turns, and the edges of its first triangle, which square up a flat face exactly. The
 * box lies on its longer side. */
static Box
find_box (const InlayAtlas *atlas, const guint32 *members, guint count)
{
  const InlayAtlasCorner *first = &atlas->corners[(gsize) 3 * members[0]];
  Box best = measure_box (atlas, (Box){ .members = members, .count = count }, 0);
  double best_angle = 0;

  for (guint i = 1; i < N_TURNS + 3; i++) {
    const float *from = first[i % 3].uv, *to = first[(i + 1) % 3].uv;
    const double angle =
        i < N_TURNS ? G_PI_2 * i / N_TURNS : atan2f (to[1] - from[1], to[0] - from[0]);
    const Box box = measure_box (atlas, best, angle);

    if (box.size[0] * box.size[1] < 0.995f * best.size[0] * best.size[1]) {
      best = box;
      best_angle = angle;
    }
  }
  return best.size[0] < 0.995f * best.size[1] ? measure_box (atlas, best, best_angle + G_PI_2)
                                              : best;
}

/* @scale is in cells. */
static gboolean
try_scale (const Packer *self, double scale)
{
  g_autofree stbrp_node *nodes = g_new (stbrp_node, self->n_cells);
  stbrp_context context;

  for (guint i = 0; i < self->count; i++)
    self->rectangles[i] = (stbrp_rect){
      .w = (int) ceil (scale * self->boxes[i].size[0]) + self->gap,
      .h = (int) ceil (scale * self->boxes[i].size[1]) + self->gap,
    };
  stbrp_init_target (&context, self->n_cells, self->n_cells, nodes, self->n_cells);
  return stbrp_pack_rects (&context, self->rectangles, (int) self->count);
}

/* Leaves the rectangles packed at the scale that it returns. */
static double
find_scale (const Packer *self)
{
  double area = 0, longest = 1e-30;

  for (guint i = 0; i < self->count; i++) {
    area += (double) self->boxes[i].size[0] * self->boxes[i].size[1];
    longest = MAX (longest, self->boxes[i].size[0]);
  }

  double fits = 0, fails = (self->n_cells - self->gap) / MAX (sqrt (area), longest);

  for (guint i = 0; i < N_TRIALS; i++) {
    const double middle = (fits + fails) / 2;

    *(try_scale (self, middle) ? &fits : &fails) = middle;
  }
  try_scale (self, fits);
  return fits;
}

static void
place_chart (const Packer *self, guint index, double scale, InlayAtlas *atlas)
{
  const Box *box = &self->boxes[index];
  const int start[2] = { self->rectangles[index].x, self->rectangles[index].y };

  for (gsize i = 0; i < (gsize) 3 * box->count; i++) {
    float *uv = atlas->corners[(gsize) 3 * box->members[i / 3] + i % 3].uv;
    const float turned[2] = { turn (uv, box->right, 0), turn (uv, box->right, 1) };

    for (guint axis = 0; axis < 2; axis++)
      uv[axis] =
          (float) ((start[axis] + self->gap / 2.0 + scale * (turned[axis] - box->low[axis])) /
                   self->n_cells);
  }
}

void
inlay_charts_pack (const InlayCharts *self, InlayAtlas *atlas, float gap)
{
  const guint32 *starts = (const guint32 *) self->starts->data;
  const guint count = self->starts->len - 1;
  g_autofree Box *boxes = g_new (Box, count);
  g_autofree stbrp_rect *rectangles = g_new (stbrp_rect, count);
  const int n_cells = (int) MAX (LEAST_CELLS, 16 * sqrt (count));
  const Packer packer = { boxes, rectangles, count, n_cells,
                          (int) ceil (n_cells * MIN (gap, 0.4 / sqrt (count + 1))) };

  for (guint i = 0; i < count; i++)
    boxes[i] = find_box (atlas, self->members + starts[i], starts[i + 1] - starts[i]);

  const double scale = find_scale (&packer);

  for (guint i = 0; i < count; i++)
    place_chart (&packer, i, scale, atlas);
}
