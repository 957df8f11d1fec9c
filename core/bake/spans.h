/* Which points of a grid a triangle covers. Triangles that share an edge share none of them, and
 * leave none out. */
#pragma once

#include <glib.h>
#include <math.h>

G_BEGIN_DECLS

/* Its points are those at whole x and y. */
typedef struct {
  double x[3];
  double y[3];
} InlayGridTriangle;

/* The whole numbers from @first up to but not including @end. */
typedef struct {
  int first;
  int end;
} InlaySpan;

/* Those from @low up to @high that are below @size and not negative. */
static inline InlaySpan
inlay_span_between (double low, double high, int size)
{
  const double from = CLAMP (low, 0, size), to = CLAMP (high, 0, size);

  return (InlaySpan){ (int) from + ((int) from < from), (int) to + ((int) to < to) };
}

static inline InlaySpan
inlay_grid_triangle_get_rows (const InlayGridTriangle *self, int height)
{
  const double *y = self->y;

  return inlay_span_between (MIN (y[0], MIN (y[1], y[2])), MAX (y[0], MAX (y[1], y[2])), height);
}

static inline InlaySpan
inlay_grid_triangle_get_columns (const InlayGridTriangle *self, int row, int width)
{
  const double *x = self->x, *y = self->y;
  double left = INFINITY, right = -INFINITY;

  for (guint i = 0, j = 2; i < 3; j = i++) {
    /* Both neighbours go down the edge, so that they round alike. */
    const guint top = y[i] < y[j] ? i : j, bottom = i + j - top;

    if (y[top] <= row && row < y[bottom]) {
      const double at = x[top] + (x[bottom] - x[top]) * (row - y[top]) / (y[bottom] - y[top]);

      left = MIN (left, at);
      right = MAX (right, at);
    }
  }
  return inlay_span_between (left, right, width);
}

/* The weights of the second and third corners, as functions of a point. */
typedef struct {
  double per_x[2];
  double per_y[2];
  double at_origin[2];
} InlayGridWeights;

/* The triangle has some area. */
static inline InlayGridWeights
inlay_grid_triangle_get_weights (const InlayGridTriangle *self)
{
  const double x1 = self->x[1] - self->x[0], y1 = self->y[1] - self->y[0];
  const double x2 = self->x[2] - self->x[0], y2 = self->y[2] - self->y[0];
  const double scale = 1 / (x1 * y2 - x2 * y1);
  InlayGridWeights weights = { .per_x = { y2 * scale, -y1 * scale },
                               .per_y = { -x2 * scale, x1 * scale } };

  for (guint i = 0; i < 2; i++)
    weights.at_origin[i] = -weights.per_x[i] * self->x[0] - weights.per_y[i] * self->y[0];
  return weights;
}

static inline double
inlay_grid_weights_at (const InlayGridWeights *self, guint which, int x, int y)
{
  return self->at_origin[which] + self->per_x[which] * x + self->per_y[which] * y;
}

G_END_DECLS
