#include "core/cpu/sky-table.h"

#include <math.h>

#define MAX_CELLS (1024 * 512)
#define MIN_CELLS (64 * 32)

static double
brightness (const InlayTextureLevel *map, gsize x, gsize y)
{
  const float *texel = (const float *) map->texels + 4 * (y * map->width + x);

  return (double) texel[0] + texel[1] + texel[2];
}

static double
find_peak (const InlayTextureLevel *map)
{
  double peak = 0;

  for (guint y = 0; y < map->height; y++)
    for (guint x = 0; x < map->width; x++)
      peak = MAX (peak, brightness (map, x, y));
  return peak;
}

/* The smallest level in which the brightest light is not yet smeared: cells that are much larger
 * than the sun send most of their rays past it. */
static const InlayTextureLevel *
choose_level (const InlayTexture *radiance)
{
  const InlayTextureLevel *map = radiance->levels;

  while (map->width * map->height > MAX_CELLS)
    map++;

  const double peak = find_peak (map);

  while (map->width * map->height > MIN_CELLS && find_peak (map + 1) > 0.9 * peak)
    map++;
  return map;
}

/* Rays that surfaces scatter find the dim parts well enough, so only what is above the mean counts
 * (Karlík et al., 2019). Returns the sum of the weights. */
static double
weigh_cells (const InlayTextureLevel *map, double *weights)
{
  double light = 0;
  double area = 0;
  double total = 0;

  for (guint y = 0; y < map->height; y++) {
    const double girth = sin (G_PI * (y + 0.5) / map->height);

    for (guint x = 0; x < map->width; x++) {
      weights[y * map->width + x] = brightness (map, x, y);
      light += girth * weights[y * map->width + x];
      area += girth;
    }
  }
  for (guint y = 0; y < map->height; y++) {
    const double girth = sin (G_PI * (y + 0.5) / map->height);

    for (guint i = y * map->width; i < (y + 1) * map->width; i++) {
      weights[i] = girth * MAX (weights[i] - light / area, 0);
      total += weights[i];
    }
  }
  return total > 0.01 * light ? total : 0;
}

static void
fill_slots (InlaySkyTable *table, const double *weights, double total)
{
  const guint n_cells = table->width * table->height;
  double reached = weights[0];
  guint cell = 0;

  table->slots = g_new (float, INLAY_SKY_SLOTS);
  table->densities = g_new0 (float, n_cells);
  for (guint slot = 0; slot < INLAY_SKY_SLOTS; slot++) {
    while (reached < total * (slot + 0.5) / INLAY_SKY_SLOTS && cell + 1 < n_cells)
      reached += weights[++cell];
    table->slots[slot] = (float) cell;
    table->densities[cell] += (float) n_cells / INLAY_SKY_SLOTS;
  }
}

InlaySkyTable
inlay_sky_table_build (const InlayTexture *radiance)
{
  g_assert (radiance->format == INLAY_TEXELS_FLOAT);

  const InlayTextureLevel *map = choose_level (radiance);
  g_autofree double *weights = g_new0 (double, (gsize) map->width * map->height);
  const double total = weigh_cells (map, weights);
  InlaySkyTable table = { .width = map->width, .height = map->height };

  if (total > 0)
    fill_slots (&table, weights, total);
  return table;
}

void
inlay_sky_table_clear (InlaySkyTable *self)
{
  g_free (self->slots);
  g_free (self->densities);
}
