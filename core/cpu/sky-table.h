/* An alias table for aiming rays at the bright parts of an environment. */
#pragma once

#include "core/assets/image/texture.h"

G_BEGIN_DECLS

typedef struct {
  /* Cells of the latitude-longitude map, bottom row first. */
  guint width;
  guint height;
  /* For each cell: the chance of staying in it; the cell to go to otherwise; and the density of
   * each of the two over the unit square. NULL if no part of the environment stands out. */
  float (*cells)[4];
} InlaySkyTable;

/* Free the cells with g_free(). */
InlaySkyTable inlay_sky_table_build (const InlayTexture *radiance);

G_END_DECLS
