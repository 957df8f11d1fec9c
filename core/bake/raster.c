#include "core/bake/raster.h"

typedef float Floats __attribute__ ((vector_size (16), aligned (4), may_alias));
typedef gint32 Integers __attribute__ ((vector_size (16), aligned (4), may_alias));

/* A piece that the strip may reach. */
typedef struct {
  const InlayPiece *piece;
  /* In texels, with room for the padding. */
  float left;
  float right;
  /* INLAY_NO_FACET until a sample falls on it. */
  guint32 facet;
} Candidate;

struct InlayRaster {
  InlaySpots spots;
  /* Squared, from each sample to the spot that it has. */
  InlayPlane distances;

  const InlayPieces *pieces;
  const InlayBakeGrid *grid;
  gboolean with_extras;
  guint side;
  float reach;

  /* Of the strip. */
  guint top;
  GArray *candidates;
  GArray *facets;

  /* Of the tile. */
  int width;
  int height;
  double origin[2];
  gsize n_covered;
};

InlayRaster *
inlay_raster_new (const InlayPieces *pieces, const InlayBakeGrid *grid, gboolean with_extras)
{
  InlayRaster *self = g_aligned_alloc0 (1, sizeof *self, _Alignof(InlayRaster));

  self->pieces = pieces;
  self->grid = grid;
  self->with_extras = with_extras;
  self->side = (guint) ceil (sqrt (MAX (grid->samples, 1)));
  /* Even with no padding, each texel that an island touches gets a value. */
  self->reach = (float) grid->padding + (self->side > 1 ? 0.5f : 0.75f);
  self->candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  self->facets = g_array_new (FALSE, TRUE, sizeof (InlayFacet));
  return self;
}

void
inlay_raster_free (InlayRaster *self)
{
  g_array_unref (self->candidates);
  g_array_unref (self->facets);
  g_aligned_free (self);
}

guint
inlay_raster_get_side (const InlayRaster *self)
{
  return self->side;
}

static inline void
find_extent (const InlayPiece *piece, guint axis, guint size, float margin, float extent[2])
{
  const float a = piece->uv[0][axis], b = piece->uv[1][axis], c = piece->uv[2][axis];

  extent[0] = MIN (a, MIN (b, c)) * (float) size - margin;
  extent[1] = MAX (a, MAX (b, c)) * (float) size + margin;
}

void
inlay_raster_start_strip (InlayRaster *self, guint strip)
{
  const GArray *pieces = self->pieces->pieces;

  self->top = strip * INLAY_STRIP_ROWS;
  self->height = (int) MIN (INLAY_STRIP_ROWS, self->grid->height - self->top);
  g_array_set_size (self->candidates, 0);
  g_array_set_size (self->facets, 0);

  const float above = (float) (self->grid->height - self->top), below = above - INLAY_STRIP_ROWS;

  for (guint i = 0; i < pieces->len; i++) {
    const InlayPiece *piece = &g_array_index (pieces, InlayPiece, i);
    const float margin = piece->open_edges != 0 ? self->reach : 0;
    float extent[2];

    find_extent (piece, 1, self->grid->height, margin, extent);
    if (extent[0] <= above && extent[1] >= below) {
      find_extent (piece, 0, self->grid->width, margin, extent);
      g_array_append_val (self->candidates,
                          ((Candidate){ piece, extent[0], extent[1], INLAY_NO_FACET }));
    }
  }
}

static guint32
get_facet (InlayRaster *self, Candidate *candidate)
{
  if (candidate->facet != INLAY_NO_FACET)
    return candidate->facet;

  /* At an origin of its own, so that it is the same whichever tile asks first. */
  const InlayGridTriangle triangle = inlay_piece_on_grid (candidate->piece, self->grid->width,
                                                          self->grid->height, (double[]){ 0, 0 });
  const InlayGridWeights weights = inlay_grid_triangle_get_weights (&triangle);

  candidate->facet = self->facets->len;
  g_array_set_size (self->facets, self->facets->len + 1);

  InlayFacet *facet = &g_array_index (self->facets, InlayFacet, candidate->facet);

  inlay_pieces_describe (self->pieces, candidate->piece, self->with_extras, facet);
  for (guint i = 0; i < 2; i++) {
    facet->steps[i] = (float) (weights.per_x[i] / self->side);
    facet->steps[2 + i] = (float) (weights.per_y[i] / self->side);
  }
  return candidate->facet;
}

static void
fill_span (InlayRaster *self, guint32 facet, const InlayGridWeights *weights, int y, InlaySpan span)
{
  const int first = y * INLAY_TILE_WIDTH + span.first, count = span.end - span.first;
  const float s = (float) inlay_grid_weights_at (weights, 0, span.first, y);
  const float t = (float) inlay_grid_weights_at (weights, 1, span.first, y);
  const float s_step = (float) weights->per_x[0], t_step = (float) weights->per_x[1];
  guint32 *facets = self->spots.facet + first;
  float *all_s = self->spots.weights[0].at + first, *all_t = self->spots.weights[1].at + first;
  Integers n_new = { 0 };
  int i = 0;

  for (Floats steps = { 0, 1, 2, 3 }; i + 4 <= count; i += 4, steps += 4) {
    n_new -= *(Integers *) (facets + i) == (gint32) INLAY_NO_FACET;
    *(Integers *) (facets + i) = (gint32) facet + (Integers){ 0 };
    *(Floats *) (all_s + i) = s + steps * s_step;
    *(Floats *) (all_t + i) = t + steps * t_step;
  }
  for (; i < count; i++) {
    self->n_covered += facets[i] == INLAY_NO_FACET;
    facets[i] = facet;
    all_s[i] = s + (float) i * s_step;
    all_t[i] = t + (float) i * t_step;
  }
  self->n_covered += n_new[0] + n_new[1] + n_new[2] + n_new[3];
}

static void
fill (InlayRaster *self, Candidate *candidate, const InlayGridTriangle *triangle)
{
  const InlaySpan rows = inlay_grid_triangle_get_rows (triangle, self->height);
  const InlayGridWeights weights = inlay_grid_triangle_get_weights (triangle);

  for (int y = rows.first; y < rows.end; y++) {
    const InlaySpan columns = inlay_grid_triangle_get_columns (triangle, y, self->width);

    if (columns.first < columns.end)
      fill_span (self, get_facet (self, candidate), &weights, y, columns);
  }
}

/* The edge that leaves @corner. */
typedef struct {
  guint corner;
  double x, y;
  double dx, dy;
} Edge;

/* The columns of @row that may be within reach of the edge. */
static InlaySpan
find_near_columns (const InlayRaster *self, const Edge *edge, int row)
{
  double ends[2] = { 0, 1 };

  for (guint i = 0; i < 2 && edge->dy != 0; i++) {
    const double share = (row - edge->y + (i == 0 ? -1 : 1) * (double) self->reach) / edge->dy;

    ends[i] = CLAMP (share, 0, 1);
  }

  const double a = edge->x + ends[0] * edge->dx, b = edge->x + ends[1] * edge->dx;

  return inlay_span_between (MIN (a, b) - self->reach, MAX (a, b) + self->reach, self->width);
}

static void
pad_row (InlayRaster *self, Candidate *candidate, const Edge *edge, int row)
{
  const InlaySpan columns = find_near_columns (self, edge, row);
  const double scale = 1 / (edge->dx * edge->dx + edge->dy * edge->dy), y = row - edge->y;

  for (int column = columns.first; column < columns.end; column++) {
    const int index = row * INLAY_TILE_WIDTH + column;

    if (self->distances.at[index] == 0)
      continue;

    const double x = column - edge->x, along = (x * edge->dx + y * edge->dy) * scale;
    const double share = CLAMP (along, 0, 1);
    const double off_x = x - share * edge->dx, off_y = y - share * edge->dy;
    const float distance = (float) (off_x * off_x + off_y * off_y);

    if (distance < self->distances.at[index]) {
      float weights[3] = { 0 };

      weights[edge->corner] = (float) (1 - share);
      weights[(edge->corner + 1) % 3] = (float) share;
      self->distances.at[index] = distance;
      self->spots.facet[index] = get_facet (self, candidate);
      self->spots.weights[0].at[index] = weights[1];
      self->spots.weights[1].at[index] = weights[2];
      self->n_covered++;
    }
  }
}

static void
pad (InlayRaster *self, Candidate *candidate, const InlayGridTriangle *triangle)
{
  const double *x = triangle->x, *y = triangle->y;

  for (guint i = 0; i < 3; i++) {
    const guint j = (i + 1) % 3;
    const Edge edge = { i, x[i], y[i], x[j] - x[i], y[j] - y[i] };
    const InlaySpan rows = inlay_span_between (MIN (y[i], y[j]) - self->reach,
                                               MAX (y[i], y[j]) + self->reach, self->height);

    for (int row = rows.first; row < rows.end && candidate->piece->open_edges & 1u << i; row++)
      pad_row (self, candidate, &edge, row);
  }
}

static void
draw_candidates (InlayRaster *self, guint x, gboolean padding)
{
  for (guint i = 0; i < self->candidates->len; i++) {
    Candidate *candidate = &g_array_index (self->candidates, Candidate, i);

    if (candidate->right < (float) x || candidate->left > (float) (x + INLAY_TILE_WIDTH) ||
        (padding && candidate->piece->open_edges == 0))
      continue;

    const InlayGridTriangle triangle =
        inlay_piece_on_grid (candidate->piece, self->grid->width, self->grid->height, self->origin);

    (padding ? pad : fill) (self, candidate, &triangle);
  }
}

const InlaySpots *
inlay_raster_find_spots (InlayRaster *self, guint x, guint sample)
{
  const guint column = sample % self->side, row = sample / self->side;
  const float farthest = self->reach * self->reach;

  self->width = (int) MIN (INLAY_TILE_WIDTH, self->grid->width - x);
  self->origin[0] = x + (column + 0.5) / self->side;
  self->origin[1] = self->top + (row + 0.5) / self->side;
  self->n_covered = 0;
  memset (self->spots.facet, 0xff, sizeof self->spots.facet);
  draw_candidates (self, x, FALSE);

  if (self->n_covered < (gsize) self->width * self->height) {
    for (guint i = 0; i < INLAY_TILE_TEXELS; i++)
      self->distances.at[i] = self->spots.facet[i] == INLAY_NO_FACET ? farthest : 0;
    draw_candidates (self, x, TRUE);
  }
  self->spots.facets = (const InlayFacet *) self->facets->data;
  return self->n_covered > 0 ? &self->spots : NULL;
}
