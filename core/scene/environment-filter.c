/* A GGX lobe has a narrow peak and a tail that reaches the horizon. Sampling it leaves blotches
 * round a small sun, and summing it over a fine grid takes seconds. So the lobe is split into bands
 * that add up to it, each twice as wide and twice as smooth as the last, and each band is summed in
 * full on a grid just fine enough for it (multilevel summation). */
#include "core/scene/environment-filter.h"

#include "core/assets/image/texture-private.h"
#include "core/scene/environment-grid.h"

#include <math.h>

#define FINEST_HEIGHT 256
#define N_GRIDS 4
#define COARSEST (N_GRIDS - 1)
/* How far a band reaches, in cells of its own grid. The last band covers the hemisphere. */
#define BAND_RADIUS 8
/* Cells summed side by side, in registers. It divides every grid's width. */
#define BLOCK 8

/* Lobes are functions of the cosine between the map's direction and the light's. */
typedef struct {
  /* 0 for the diffuse lobe. */
  double alpha;
} Lobe;

/* A lobe whose peak, beyond a cosine, is replaced by the parabola that continues it smoothly. */
typedef struct {
  Lobe lobe;
  double edge;
  double value, slope, curvature;
} BluntLobe;

static double
cell_angle (guint grid)
{
  return G_PI / (FINEST_HEIGHT >> grid);
}

/* max (cosine, 0), with the corner rounded so that the coarsest grid can hold it without ringing.
 */
static double
above_horizon (double cosine)
{
  double reach = 0.75 * cell_angle (COARSEST);
  if (fabs (cosine) >= reach)
    return MAX (cosine, 0);
  return (cosine + reach) * (cosine + reach) / (4 * reach);
}

/* Reflectance times cosine, up to a constant. With the view along the normal, GGX is its
 * distribution at the half angle, times Smith's shadowing of the light. */
static double
lobe_evaluate (Lobe lobe, double cosine)
{
  double c = above_horizon (cosine);
  if (lobe.alpha == 0 || c == 0)
    return c;

  double alpha2 = lobe.alpha * lobe.alpha;
  double spread = 1 + (alpha2 - 1) * (1 + cosine) / 2;
  return alpha2 / (spread * spread) * c / (c + sqrt (alpha2 + (1 - alpha2) * c * c));
}

static BluntLobe
leave_sharp (Lobe lobe)
{
  return (BluntLobe){ .lobe = lobe, .edge = INFINITY };
}

/* Blunts the part of @lobe that the band on @grid reaches. */
static BluntLobe
blunt (Lobe lobe, guint grid)
{
  double edge = cos (BAND_RADIUS * cell_angle (grid));
  double step = (1 - edge) / 100;
  double before = lobe_evaluate (lobe, edge - step), after = lobe_evaluate (lobe, edge + step);
  double value = lobe_evaluate (lobe, edge);
  return (BluntLobe){ lobe, edge, value, (after - before) / (2 * step),
                      (after - 2 * value + before) / (step * step) };
}

static double
blunt_lobe_evaluate (const BluntLobe *self, double cosine)
{
  if (cosine <= self->edge)
    return lobe_evaluate (self->lobe, cosine);
  double beyond = cosine - self->edge;
  return self->value + beyond * (self->slope + beyond * self->curvature / 2);
}

/* What is left of one lobe when a blunter one, if any, is taken from it. */
typedef struct {
  BluntLobe whole;
  gboolean has_rest;
  BluntLobe rest;
} Band;

static double
band_evaluate (const Band *band, double cosine)
{
  if (!band->has_rest)
    return blunt_lobe_evaluate (&band->whole, cosine);
  if (cosine <= band->rest.edge)
    return 0;
  return blunt_lobe_evaluate (&band->whole, cosine) - blunt_lobe_evaluate (&band->rest, cosine);
}

/* Between two rows, a weight depends only on how many columns apart the cells are. Fills @weights
 * for 0, 1, 2… columns, and returns how many of them count. Each is applied to both sides. */
static guint
weigh_row (const Band *band, double angle, double other_angle, guint width, float *weights)
{
  double along = cos (angle) * cos (other_angle), around = sin (angle) * sin (other_angle);
  guint count = 0;
  for (; count <= width / 2; count++) {
    double weight = band_evaluate (band, along + around * cos (2 * G_PI * count / width));
    if (weight == 0)
      break;
    gboolean sides_coincide = count == 0 || count == width / 2;
    weights[count] = sides_coincide ? weight / 2 : weight;
  }
  return count;
}

/* @source may be read for half a row beyond either end. */
static void
add_row (InlayLight *target, const InlayLight *source, guint width, const float *weights,
         guint n_weights)
{
  for (gsize x = 0; n_weights > 0 && x < width; x += BLOCK) {
    InlayLight sums[BLOCK] = { 0 };
    for (gsize apart = 0; apart < n_weights; apart++) {
      const InlayLight *left = source + x - apart, *right = source + x + apart;
#pragma GCC unroll 8
      for (guint i = 0; i < BLOCK; i++)
        sums[i] += (left[i] + right[i]) * weights[apart];
    }
#pragma GCC unroll 8
    for (guint i = 0; i < BLOCK; i++)
      target[x + i] += sums[i];
  }
}

static void
add_band (InlayLightGrid *target, const InlayLightGrid *source, const Band *band)
{
  gsize width = source->width;
  guint height = source->height;
  guint reach = band->has_rest ? BAND_RADIUS : height;
  g_autofree float *weights = g_new (float, width / 2 + 1);
  g_autofree InlayLight *repeated = g_new (InlayLight, 3 * width);

  for (guint from = 0; from < height; from++) {
    for (gsize copy = 0; copy < 3; copy++)
      memcpy (repeated + copy * width, source->cells + from * width, width * sizeof *repeated);
    for (guint to = from - MIN (from, reach); to < MIN (from + reach, height); to++) {
      guint count = weigh_row (band, inlay_row_angle (from, height), inlay_row_angle (to, height),
                               width, weights);
      add_row (target->cells + to * width, repeated + width, width, weights, count);
    }
  }
}

static InlayTexture *
normalise (const InlayLightGrid *sums)
{
  InlayTexture *map = inlay_texture_new_for_floats (sums->width, sums->height);
  InlayLight *texels = map->levels[0].texels;
  for (gsize i = 0; i < (gsize) sums->width * sums->height; i++) {
    InlayLight light = sums->cells[i] / sums->cells[i][3];
    texels[i] = (InlayLight){ MAX (light[0], 0), MAX (light[1], 0), MAX (light[2], 0), 1 };
  }
  inlay_texture_build_mipmaps (map);
  return map;
}

static InlayTexture *
filter (InlayLightGrid *const *grids, Lobe lobe)
{
  /* The peak falls to half at about 1.3 alpha. */
  guint finest = COARSEST;
  while (lobe.alpha > 0 && finest > 0 && cell_angle (finest) > lobe.alpha / 2)
    finest--;

  g_autoptr (InlayLightGrid) sums = inlay_light_grid_new (grids[COARSEST]->height);
  /* Even a broad lobe ends on the second grid, for the renderers interpolate only linearly. */
  for (int grid = COARSEST; grid >= (int) MIN (finest, COARSEST - 1); grid--) {
    if (grid < COARSEST) {
      g_autoptr (InlayLightGrid) coarser = sums;
      sums = inlay_light_grid_enlarge (coarser, grids[grid]->height);
    }
    if (grid >= (int) finest) {
      Band band = { grid == (int) finest ? leave_sharp (lobe) : blunt (lobe, grid - 1),
                    grid < COARSEST, blunt (lobe, grid) };
      add_band (sums, grids[grid], &band);
    }
  }
  return normalise (sums);
}

void
inlay_environment_filter (InlayTexture *radiance, InlayTexture *maps[INLAY_N_ENVIRONMENT_MAPS])
{
  if (radiance->n_levels == 1) {
    for (guint i = 0; i < INLAY_N_ENVIRONMENT_MAPS; i++)
      maps[i] = inlay_texture_ref (radiance);
    return;
  }

  InlayLightGrid *grids[N_GRIDS] = { inlay_light_grid_collect_texture (radiance, FINEST_HEIGHT) };
  for (guint i = 1; i < N_GRIDS; i++)
    grids[i] = inlay_light_grid_collect (grids[i - 1], FINEST_HEIGHT >> i);

  maps[0] = inlay_texture_ref (radiance);
  for (guint i = 1; i <= INLAY_ENVIRONMENT_ROUGHEST; i++) {
    double roughness = (double) i / INLAY_ENVIRONMENT_ROUGHEST;
    maps[i] = filter (grids, (Lobe){ roughness * roughness });
  }
  maps[INLAY_ENVIRONMENT_DIFFUSE] = filter (grids, (Lobe){ 0 });

  for (guint i = 0; i < N_GRIDS; i++)
    inlay_light_grid_free (grids[i]);
}
