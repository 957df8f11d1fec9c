#include "core/scene/environment-grid.h"

#include <math.h>

typedef enum {
  AXIS_LONGITUDE,
  AXIS_LATITUDE,
} Axis;

/* One term of a transfer along an axis. */
typedef struct {
  guint from;
  guint to;
  float weight;
  /* The path crosses a pole, which turns the row half way round. */
  gboolean turned;
} Tap;

typedef GArray *(*TapLister) (Axis axis, guint from_size, guint to_size);

InlayLightGrid *
inlay_light_grid_new (guint height)
{
  InlayLightGrid *self = g_new (InlayLightGrid, 1);
  self->width = 2 * height;
  self->height = height;
  self->cells = g_new0 (InlayLight, (gsize) self->width * height);
  return self;
}

void
inlay_light_grid_free (InlayLightGrid *self)
{
  g_free (self->cells);
  g_free (self);
}

static double
catmull_rom (double offset)
{
  double x = fabs (offset);
  return x < 1 ? (1.5 * x - 2.5) * x * x + 1 : ((2.5 - 0.5 * x) * x - 4) * x + 2;
}

/* Shares @weight of cell @from among the four cells around @place, which runs from 0 to 1. */
static void
spread (GArray *taps, Axis axis, guint from, double weight, double place, int to_size)
{
  double centre = place * to_size - 0.5;
  int first = (int) floor (centre) - 1;
  for (int to = first; to < first + 4; to++) {
    Tap tap = { from, (to + to_size) % to_size, weight * catmull_rom (to - centre), FALSE };
    if (axis == AXIS_LATITUDE && (to < 0 || to >= to_size)) {
      tap.to = to_size - 1 - tap.to;
      tap.turned = TRUE;
    }
    if (tap.weight != 0)
      g_array_append_val (taps, tap);
  }
}

static GArray *
list_collecting_taps (Axis axis, guint from_size, guint to_size)
{
  GArray *taps = g_array_new (FALSE, FALSE, sizeof (Tap));
  for (guint i = 0; i < from_size; i++)
    spread (taps, axis, i, 1, (i + 0.5) / from_size, (int) to_size);
  return taps;
}

/* Interpolation is collection run backwards. */
static GArray *
list_enlarging_taps (Axis axis, guint coarse_size, guint fine_size)
{
  GArray *taps = list_collecting_taps (axis, fine_size, coarse_size);
  for (guint i = 0; i < taps->len; i++) {
    Tap *tap = &g_array_index (taps, Tap, i);
    *tap = (Tap){ tap->to, tap->from, tap->weight, tap->turned };
  }
  return taps;
}

/* Shares @weight of cell @from between the cells that a span from @start to @end overlaps. Those
 * are counted in cells, and at most one apart. */
static void
bin (GArray *taps, guint from, double weight, double start, double end)
{
  const double first = floor (start);
  const double beyond = fmax (end - first - 1, 0) / (end - start);
  const Tap both[] = { { from, (guint) first, (float) (weight * (1 - beyond)), FALSE },
                       { from, (guint) first + 1, (float) (weight * beyond), FALSE } };

  g_array_append_vals (taps, both, beyond > 0 ? 2 : 1);
}

/* A texture smaller than the grid is sampled between its texels, as the renderers sample it. */
static GArray *
list_texel_taps (Axis axis, guint from_size, guint to_size, gboolean is_cubic)
{
  GArray *taps = g_array_new (FALSE, FALSE, sizeof (Tap));
  int size = (int) from_size;
  guint samples_per_texel = (to_size + from_size - 1) / from_size;
  guint n_samples = from_size * samples_per_texel;
  for (guint i = 0; i < n_samples; i++) {
    double area = axis == AXIS_LATITUDE ? sin (inlay_row_angle (i, n_samples)) : 1;
    double centre = (i + 0.5) / samples_per_texel - 0.5;
    int first = (int) floor (centre);
    for (int texel = first; texel < first + 2; texel++) {
      int from = axis == AXIS_LATITUDE ? CLAMP (texel, 0, size - 1) : (texel + size) % size;
      double weight = area * (1 - fabs (texel - centre));
      if (is_cubic)
        spread (taps, axis, from, weight, (i + 0.5) / n_samples, (int) to_size);
      else
        bin (taps, from, weight, (double) i * to_size / n_samples, (i + 1.0) * to_size / n_samples);
    }
  }
  return taps;
}

static GArray *
list_texture_taps (Axis axis, guint from_size, guint to_size)
{
  return list_texel_taps (axis, from_size, to_size, TRUE);
}

static GArray *
list_binning_taps (Axis axis, guint from_size, guint to_size)
{
  return list_texel_taps (axis, from_size, to_size, FALSE);
}

static void
add_cells (InlayLight *to, const InlayLight *from, guint count, float weight)
{
  for (guint i = 0; i < count; i++)
    to[i] += from[i] * weight;
}

static void
transfer_row (const InlayLight *from, InlayLight *to, const GArray *taps, gboolean is_texture)
{
  const Tap *tap = (gconstpointer) taps->data;
  for (guint n = taps->len; n > 0; n--, tap++) {
    InlayLight light = from[tap->from];
    /* A texture has alpha where a grid has its weight. */
    if (is_texture)
      light = light * (InlayLight){ 1, 1, 1, 0 } + (InlayLight){ 0, 0, 0, 1 };
    to[tap->to] += light * tap->weight;
  }
}

static InlayLightGrid *
transfer (const InlayLightGrid *from, guint height, TapLister list_taps)
{
  InlayLightGrid *to = inlay_light_grid_new (height);
  gsize width = to->width, half = width / 2;

  g_autoptr (GArray) across = list_taps (AXIS_LONGITUDE, from->width, to->width);
  g_autofree InlayLight *rows = g_new0 (InlayLight, width * from->height);
  for (gsize y = 0; y < from->height; y++)
    transfer_row (from->cells + y * from->width, rows + y * width, across,
                  list_taps == list_texture_taps || list_taps == list_binning_taps);

  g_autoptr (GArray) up = list_taps (AXIS_LATITUDE, from->height, to->height);
  for (guint i = 0; i < up->len; i++) {
    const Tap *tap = &g_array_index (up, Tap, i);
    const InlayLight *source = rows + tap->from * width;
    InlayLight *target = to->cells + tap->to * width;
    add_cells (target, source + (tap->turned ? half : 0), half, tap->weight);
    add_cells (target + half, source + (tap->turned ? 0 : half), half, tap->weight);
  }
  return to;
}

static InlayLightGrid *
transfer_texture (const InlayTexture *radiance, guint height, TapLister list_taps)
{
  /* A mipmap twice as fine as the grid holds all that the grid can. */
  const InlayTextureLevel *level = radiance->levels;
  while (level->width >= 8 * height && level->height >= 4 * height)
    level++;
  return transfer (&(InlayLightGrid){ level->width, level->height, level->texels }, height,
                   list_taps);
}

InlayLightGrid *
inlay_light_grid_collect_texture (const InlayTexture *radiance, guint height)
{
  return transfer_texture (radiance, height, list_texture_taps);
}

InlayLightGrid *
inlay_light_grid_bin_texture (const InlayTexture *radiance, guint height)
{
  return transfer_texture (radiance, height, list_binning_taps);
}

InlayLightGrid *
inlay_light_grid_collect (const InlayLightGrid *finer, guint height)
{
  return transfer (finer, height, list_collecting_taps);
}

InlayLightGrid *
inlay_light_grid_enlarge (const InlayLightGrid *coarser, guint height)
{
  return transfer (coarser, height, list_enlarging_taps);
}
