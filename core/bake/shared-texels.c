#include "core/bake/shared-texels.h"

#include "core/bake/pieces.h"
#include "core/cpu/cpu-renderer.h"

#define MOST_SIDE 512
#define MOST_SAMPLES 150000
/* Against the largest value of the layer. */
#define TOLERANCE 0.02f
/* Rounding may put a stray sample on the other side of a hard edge. */
#define LEAST_DIFFERENT 3

struct InlaySharedTexels {
  /* Of InlayProbePoint. */
  GArray *points;
  /* Of guint32: for each of those, the index of the first at its place. */
  GArray *firsts;
};

typedef struct {
  InlaySharedTexels *shared;
  const InlayPieces *pieces;
  int side;
  /* For each place: how many pieces cover it, and one more than the index of its first point. */
  guint32 *counts;
  guint32 *firsts;
} Sampler;

static void
add_point (Sampler *self, const InlayPiece *piece, const InlayGridTriangle *triangle, int x, int y)
{
  const InlayGridWeights weights = inlay_grid_triangle_get_weights (triangle);
  const double s = inlay_grid_weights_at (&weights, 0, x, y);
  const double t = inlay_grid_weights_at (&weights, 1, x, y);
  const InlayProbePoint point = inlay_probe_point_on_mesh (self->pieces->mesh, piece->triangle,
                                                           (double[]){ 1 - s - t, s, t });
  guint32 *first = &self->firsts[y * self->side + x];

  g_array_append_val (self->shared->points, point);
  if (*first == 0)
    *first = self->shared->points->len;
  g_array_append_vals (self->shared->firsts, &(guint32){ *first - 1 }, 1);
}

/* Counts the pieces at each place, or once there is somewhere to put them, makes their points. */
static void
visit_pieces (Sampler *self)
{
  const GArray *pieces = self->pieces->pieces;

  for (guint i = 0; i < pieces->len; i++) {
    const InlayPiece *piece = &g_array_index (pieces, InlayPiece, i);
    /* The odd offsets keep the samples off a pattern's edges. */
    const InlayGridTriangle triangle =
        inlay_piece_on_grid (piece, self->side, self->side, (double[]){ 0.4713, 0.5389 });
    const InlaySpan rows = inlay_grid_triangle_get_rows (&triangle, self->side);

    for (int y = rows.first; y < rows.end; y++) {
      const InlaySpan columns = inlay_grid_triangle_get_columns (&triangle, y, self->side);

      for (int x = columns.first; x < columns.end; x++) {
        if (self->shared == NULL)
          self->counts[y * self->side + x]++;
        else if (self->counts[y * self->side + x] > 1)
          add_point (self, piece, &triangle, x, y);
      }
    }
  }
}

static gsize
count_samples (Sampler *self)
{
  gsize count = 0;

  memset (self->counts, 0, sizeof *self->counts * self->side * self->side);
  visit_pieces (self);
  for (int i = 0; i < self->side * self->side; i++)
    count += self->counts[i] > 1 ? self->counts[i] : 0;
  return count;
}

InlaySharedTexels *
inlay_shared_texels_new (const InlayAtlas *atlas)
{
  g_autoptr (InlayPieces) pieces = inlay_pieces_new (atlas, atlas->mesh);
  g_autofree guint32 *counts = g_new (guint32, (gsize) MOST_SIDE * MOST_SIDE);
  g_autofree guint32 *firsts = g_new0 (guint32, (gsize) MOST_SIDE * MOST_SIDE);
  Sampler sampler = { NULL, pieces, MOST_SIDE, counts, firsts };
  const gsize count = count_samples (&sampler);

  if (count == 0)
    return NULL;
  if (count > MOST_SAMPLES) {
    sampler.side = (int) ceil (MOST_SIDE * sqrt (MOST_SAMPLES / (double) count));
    count_samples (&sampler);
  }
  sampler.shared = g_new (InlaySharedTexels, 1);
  sampler.shared->points = g_array_new (FALSE, FALSE, sizeof (InlayProbePoint));
  sampler.shared->firsts = g_array_new (FALSE, FALSE, sizeof (guint32));
  visit_pieces (&sampler);
  return sampler.shared;
}

void
inlay_shared_texels_free (InlaySharedTexels *self)
{
  g_array_unref (self->points);
  g_array_unref (self->firsts);
  g_free (self);
}

static gboolean
output_differs (const InlaySharedTexels *self, const InlayProbeOutputs *results, guint output)
{
  float largest = 0;
  guint count = 0;

  for (guint i = 0; i < self->points->len; i++)
    largest = MAX (largest, fabsf (results[i].outputs[output]));
  for (guint i = 0; i < self->points->len; i++) {
    const guint32 first = g_array_index (self->firsts, guint32, i);

    count +=
        fabsf (results[i].outputs[output] - results[first].outputs[output]) > TOLERANCE * largest;
  }
  return count >= LEAST_DIFFERENT;
}

gboolean
inlay_shared_texels_differ (const InlaySharedTexels *self, const InlayBakeLayer *layers,
                            guint n_layers)
{
  g_autofree InlayProbeOutputs *results = g_new (InlayProbeOutputs, self->points->len);
  const InlayProgram *probed = NULL;

  for (const InlayBakeLayer *layer = layers; layer < layers + n_layers; layer++) {
    if (layer->is_blank || layer->value == INLAY_BAKE_VALUE_NORMAL ||
        layer->value == INLAY_BAKE_VALUE_DIRECTION)
      continue;
    if (layer->program != probed)
      inlay_cpu_probe (layer->program, inlay_cpu_get_isa (),
                       (const InlayProbePoint *) self->points->data, self->points->len, results);
    probed = layer->program;
    for (guint i = 0; i < inlay_bake_value_get_size (layer->value); i++)
      if (output_differs (self, results, inlay_bake_layer_get_output (layer) + i))
        return TRUE;
  }
  return FALSE;
}
