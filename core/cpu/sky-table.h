/* A table for aiming rays at the bright parts of an environment. */
#pragma once

#include "core/assets/image/texture.h"

G_BEGIN_DECLS

#define INLAY_SKY_SLOTS 65536

typedef struct {
  /* Cells of the latitude-longitude map, bottom row first. */
  guint width;
  guint height;
  /* Equally likely slots, each with the number of a cell. They are in order, so evenly spread
   * random numbers give each light its exact share of rays. NULL if nothing in the map stands out.
   */
  float *slots;
  /* For each cell, the density over the map's unit square that its slots come to. Rays spread
   * round a cell's centre as bilinear filtering does, so their density is this, filtered. */
  float *densities;
} InlaySkyTable;

InlaySkyTable inlay_sky_table_build (const InlayTexture *radiance);
void inlay_sky_table_clear (InlaySkyTable *self);

G_END_DECLS
