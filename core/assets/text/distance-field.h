#pragma once

#include "core/assets/image/texture.h"

G_BEGIN_DECLS

/* Two images of one size. Distances are in texels, and negative inside. */
typedef struct {
  /* The median of red, green and blue is the distance. Near a corner the channels follow the lines
   * of different edges, so the corner is still sharp when they are interpolated (after Chlumský,
   * 2015). Alpha is the coverage, whose mipmaps serve from afar. */
  InlayTexture *edges;
  /* Red is the true distance, with no creases to spoil a slope. Green is the length of edge. */
  InlayTexture *distances;
} InlayDistanceField;

/* Draws the InlayOutlineEdges of outline.h, given in texels from the bottom left corner. */
InlayDistanceField inlay_distance_field_draw (const GArray *edges, guint width, guint height);
void inlay_distance_field_clear (InlayDistanceField *self);

G_END_DECLS
