/* A drawing as polygons, sorted into the texture that core/kernels/path-codes.h describes. */
#pragma once

#include "core/assets/image/texture.h"

G_BEGIN_DECLS

typedef struct {
  float x, y, z, w;
} InlayPathTexel;

/* A fill, or a clip that limits the next fill. */
typedef struct {
  /* As contours.h gives them. */
  GPtrArray *contours;
  gboolean is_even_odd;
  /* InlayPathTexels, or NULL for a clip. */
  GArray *paint;
  gboolean is_opaque;
  /* Neighbours with the same number, if not 0, are drawn together and then faded. */
  guint group;
  double group_opacity;
} InlayPathLayer;

/* Returns the InlayPathLayers, bottom first, of a document that Cairo's SVG surface wrote with
 * @scale units to a texel. Returns NULL if it holds anything that layers cannot express. */
GArray *inlay_path_layers_read (const GString *document, double scale);

/* Returns NULL if the drawing is too intricate. */
InlayTexture *inlay_path_tree_new (const GArray *layers, guint width, guint height);

G_END_DECLS
