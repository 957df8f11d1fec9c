#include "core/assets/text/distance-field.h"

#include <math.h>

#include "core/assets/image/texture-private.h"
#include "core/assets/text/outline.h"

/* In texels: how far each edge is measured from, before the sweeps carry it farther. */
#define REACH 3.0
/* Texels farther than this from the outline are no part of a cell that it crosses. */
#define BORDER 1.42f
/* Squared distances that differ by less are a tie, as around the point where two edges meet. */
#define TIE 1e-5f
#define FAR 1e9f

typedef struct {
  /* The nearest edge so far, or NULL, and the square of the distance to it. */
  const InlayOutlineEdge *edge;
  float square;
  /* The same square for each channel's nearest edge. */
  float channel_squares[3];
} Nearest;

typedef struct {
  int width;
  int height;
  Nearest *nearest;
  float (*texels)[4];
} Field;

static inline float
square_distance (const InlayOutlineEdge *edge, int column, int row)
{
  double dx = edge->to.x - edge->from.x, dy = edge->to.y - edge->from.y;
  double x = column + 0.5 - edge->from.x, y = row + 0.5 - edge->from.y;
  double along = (x * dx + y * dy) / (dx * dx + dy * dy);

  along = CLAMP (along, 0, 1);
  x -= along * dx;
  y -= along * dy;
  return (float) (x * x + y * y);
}

/* Gives each channel the signed distance to the line of its nearest edge. */
static void
measure_texel (const Field *self, const InlayOutlineEdge *edge, double length, int x, int y)
{
  float square = square_distance (edge, x, y);
  if (square > REACH * REACH)
    return;

  Nearest *nearest = &self->nearest[y * self->width + x];
  float *texel = self->texels[y * self->width + x];
  float to_line = (float) (((edge->to.y - edge->from.y) * (x + 0.5 - edge->from.x) -
                            (edge->to.x - edge->from.x) * (y + 0.5 - edge->from.y)) /
                           length);

  if (square < nearest->square) {
    nearest->edge = edge;
    nearest->square = square;
  }
  for (guint c = 0; c < 3; c++) {
    float gain = nearest->channel_squares[c] - square;
    if ((edge->channels >> c & 1) &&
        (gain > TIE || (gain > -TIE && fabsf (to_line) > fabsf (texel[c])))) {
      nearest->channel_squares[c] = square;
      texel[c] = to_line;
    }
  }
}

static void
measure_edge (const Field *self, const InlayOutlineEdge *edge)
{
  double length = hypot (edge->to.x - edge->from.x, edge->to.y - edge->from.y);
  int left = MAX (0, (int) (MIN (edge->from.x, edge->to.x) - REACH));
  int right = MIN (self->width - 1, (int) (MAX (edge->from.x, edge->to.x) + REACH));
  int bottom = MAX (0, (int) (MIN (edge->from.y, edge->to.y) - REACH));
  int top = MIN (self->height - 1, (int) (MAX (edge->from.y, edge->to.y) + REACH));

  for (int y = bottom; y <= top; y++)
    for (int x = left; x <= right; x++)
      measure_texel (self, edge, length, x, y);
}

/* Adds to alpha, at the first texel past each crossing of a row, the change in winding there. */
static void
mark_crossings (const Field *self, const InlayOutlineEdge *edge)
{
  int first = MAX (0, (int) ceil (MIN (edge->from.y, edge->to.y) - 0.5));
  int end = MIN (self->height, (int) ceil (MAX (edge->from.y, edge->to.y) - 0.5));

  for (int y = first; y < end; y++) {
    double along = (y + 0.5 - edge->from.y) / (edge->to.y - edge->from.y);
    int x = (int) ceil (edge->from.x + along * (edge->to.x - edge->from.x) - 0.5);
    self->texels[y * self->width + CLAMP (x, 0, self->width - 1)][3] +=
        edge->to.y < edge->from.y ? 1 : -1;
  }
}

static inline void
try_neighbour (const Field *self, int x, int y, int other_x, int other_y)
{
  if (other_x < 0 || other_x >= self->width || other_y < 0 || other_y >= self->height)
    return;

  Nearest *nearest = &self->nearest[y * self->width + x];
  const InlayOutlineEdge *edge = self->nearest[other_y * self->width + other_x].edge;
  float square = edge != NULL && edge != nearest->edge ? square_distance (edge, x, y) : FAR;
  if (square < nearest->square) {
    nearest->edge = edge;
    nearest->square = square;
  }
}

/* Passes nearest edges on from row to row, upwards if @step is 1 and downwards if it is -1. */
static void
sweep (const Field *self, int step)
{
  for (int y = step > 0 ? 0 : self->height - 1; y >= 0 && y < self->height; y += step) {
    for (int x = 0; x < self->width; x++) {
      for (int i = -1; i <= 1; i++)
        try_neighbour (self, x, y, x + i, y - step);
      try_neighbour (self, x, y, x - 1, y);
    }
    for (int x = self->width - 1; x >= 0; x--)
      try_neighbour (self, x, y, x + 1, y);
  }
}

static float
median (const float channels[3])
{
  return MAX (MIN (channels[0], channels[1]), MIN (MAX (channels[0], channels[1]), channels[2]));
}

static void
finish_texel (float texel[4], const Nearest *nearest, float distance)
{
  for (guint c = 0; c < 3; c++)
    if (nearest->channel_squares[c] == FAR)
      texel[c] = distance;
  if (fabsf (distance) > BORDER || median (texel) * distance < -TIE)
    texel[0] = texel[1] = texel[2] = distance;
  texel[3] = CLAMP (0.5f - distance, 0, 1);
}

InlayDistanceField
inlay_distance_field_draw (const GArray *edges, guint width, guint height)
{
  gsize count = (gsize) width * height;
  const InlayDistanceField field = { inlay_texture_new_for_floats (width, height),
                                     inlay_texture_new_for_floats (width, height) };
  float (*distances)[4] = field.distances->levels[0].texels;
  g_autofree Nearest *nearest = g_new (Nearest, count);
  const Field self = { (int) width, (int) height, nearest, field.edges->levels[0].texels };

  memset (self.texels, 0, count * sizeof *self.texels);
  for (gsize i = 0; i < count; i++)
    nearest[i] = (Nearest){ NULL, FAR, { FAR, FAR, FAR } };
  for (guint i = 0; i < edges->len; i++) {
    measure_edge (&self, &g_array_index (edges, InlayOutlineEdge, i));
    mark_crossings (&self, &g_array_index (edges, InlayOutlineEdge, i));
  }
  sweep (&self, 1);
  sweep (&self, -1);

  float winding = 0;
  for (gsize i = 0; i < count; i++) {
    winding = (i % width == 0 ? 0 : winding) + self.texels[i][3];
    for (guint c = 0; c < 4; c++)
      distances[i][c] = sqrtf (nearest[i].square) * (winding > 0 ? -1.0f : 1.0f);
    /* Summed across an edge this comes to 1, so its mipmaps tell how much edge lies near. */
    distances[i][1] = MAX (0, 1 - fabsf (distances[i][0]));
    finish_texel (self.texels[i], &nearest[i], distances[i][0]);
  }
  inlay_texture_build_mipmaps (field.edges);
  inlay_texture_build_mipmaps (field.distances);
  return field;
}

void
inlay_distance_field_clear (InlayDistanceField *self)
{
  g_clear_pointer (&self->edges, inlay_texture_unref);
  g_clear_pointer (&self->distances, inlay_texture_unref);
}
