/* Latitude-longitude grids of light, and moving it between grids of different sizes. Transfers are
 * cubic, so they neither shift nor blur what is smooth. */
#pragma once

#include "core/assets/image/texture.h"

G_BEGIN_DECLS

/* RGB times a weight, then that weight. Dividing by it undoes any error in a filter's total. */
typedef float InlayLight __attribute__ ((vector_size (16), aligned (4)));

typedef struct {
  guint width;
  guint height;
  /* Bottom row first. */
  InlayLight *cells;
} InlayLightGrid;

/* Dark, and twice as wide as @height. */
InlayLightGrid *inlay_light_grid_new (guint height);
void inlay_light_grid_free (InlayLightGrid *self);

/* These keep the total: each cell gets the light around it, weighted by solid angle. */
InlayLightGrid *inlay_light_grid_collect_texture (const InlayTexture *radiance, guint height);
InlayLightGrid *inlay_light_grid_collect (const InlayLightGrid *finer, guint height);

/* Likewise, but each cell gets just the light within it, so none is negative beside a sun. */
InlayLightGrid *inlay_light_grid_bin_texture (const InlayTexture *radiance, guint height);

/* Keeps the values: each cell is interpolated. */
InlayLightGrid *inlay_light_grid_enlarge (const InlayLightGrid *coarser, guint height);

/* The angle from -Y of the middle of a row. */
static inline double
inlay_row_angle (guint row, guint height)
{
  return G_PI * (row + 0.5) / height;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayLightGrid, inlay_light_grid_free)

G_END_DECLS
