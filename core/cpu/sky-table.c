#include "core/cpu/sky-table.h"

#include <math.h>

#define MAX_WIDTH 256
#define MAX_HEIGHT 128

/* The mean brightness of a cell and of the texels around it, which filtering spreads into it. */
static double
cell_brightness (const InlayTextureLevel *map, const InlaySkyTable *table, guint column, guint row)
{
  const float *texels = map->texels;
  const int left = (int) (column * map->width / table->width) - 1;
  const int right = (int) ((column + 1) * map->width / table->width);
  const int bottom = MAX ((int) (row * map->height / table->height) - 1, 0);
  const int top = (int) MIN ((row + 1) * map->height / table->height, map->height - 1);
  double sum = 0;

  for (int y = bottom; y <= top; y++)
    for (int x = left; x <= right; x++) {
      const float *texel = &texels[4 * ((gsize) y * map->width + (x + map->width) % map->width)];

      sum += (double) texel[0] + texel[1] + texel[2];
    }
  return sum / ((right - left + 1) * (top - bottom + 1));
}

/* Rays that surfaces scatter find the dim parts well enough, so only what is above the mean counts
 * (Karlík et al., 2019). Returns the sum of the weights. */
static double
weigh_cells (const InlayTexture *radiance, const InlaySkyTable *table, double *weights)
{
  const InlayTextureLevel *map = radiance->levels;
  double light = 0;
  double area = 0;
  double total = 0;

  while (map->width >= 8 * MAX_WIDTH && map->height >= 8 * MAX_HEIGHT)
    map++;

  for (guint row = 0; row < table->height; row++) {
    const double girth = sin (G_PI * (row + 0.5) / table->height);

    for (guint column = 0; column < table->width; column++) {
      weights[row * table->width + column] = cell_brightness (map, table, column, row);
      light += girth * weights[row * table->width + column];
      area += girth;
    }
  }
  for (guint row = 0; row < table->height; row++) {
    const double girth = sin (G_PI * (row + 0.5) / table->height);

    for (guint i = row * table->width; i < (row + 1) * table->width; i++) {
      weights[i] = girth * MAX (weights[i] - light / area, 0);
      total += weights[i];
    }
  }
  return total > 0.01 * light ? total : 0;
}

/* Vose's method. @shares average 1, and are used up. */
static void
pair_cells (float (*cells)[4], double *shares, guint n_cells)
{
  /* The cells with less than their share stack up from the front, the rest from the back. */
  g_autofree guint *stacks = g_new (guint, n_cells);
  guint n_poor = 0;
  guint first_rich = n_cells;

  for (guint i = 0; i < n_cells; i++) {
    cells[i][0] = 1;
    cells[i][1] = (float) i;
    cells[i][2] = cells[i][3] = (float) shares[i];
    stacks[shares[i] < 1 ? n_poor++ : --first_rich] = i;
  }
  while (n_poor > 0 && first_rich < n_cells) {
    const guint poor = stacks[--n_poor];
    const guint rich = stacks[first_rich];

    cells[poor][0] = (float) shares[poor];
    cells[poor][1] = (float) rich;
    cells[poor][3] = cells[rich][2];
    shares[rich] -= 1 - shares[poor];
    if (shares[rich] < 1) {
      first_rich++;
      stacks[n_poor++] = rich;
    }
  }
}

InlaySkyTable
inlay_sky_table_build (const InlayTexture *radiance)
{
  InlaySkyTable table = { .width = MIN (radiance->levels[0].width, MAX_WIDTH),
                          .height = MIN (radiance->levels[0].height, MAX_HEIGHT) };
  const guint n_cells = table.width * table.height;
  g_autofree double *weights = g_new0 (double, n_cells);

  g_assert (radiance->format == INLAY_TEXELS_FLOAT);

  const double total = weigh_cells (radiance, &table, weights);

  if (total > 0) {
    for (guint i = 0; i < n_cells; i++)
      weights[i] *= n_cells / total;
    table.cells = g_malloc_n (n_cells, sizeof *table.cells);
    pair_cells (table.cells, weights, n_cells);
  }
  return table;
}
