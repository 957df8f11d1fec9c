/* A drawing as polygons, sorted into the texture that core/kernels/path-codes.h describes. */
#pragma once

#include "core/assets/image/texture.h"

#include <cairo.h>

G_BEGIN_DECLS

typedef struct {
  float x, y, z, w;
} InlayPathTexel;

typedef struct {
  guint width, height;
  /* From these pixels to the units of the image that they were cut from. */
  cairo_matrix_t to_image;
  /* Cairo's premultiplied ARGB. */
  guint32 pixels[];
} InlayPathPicture;

/* Neighbouring layers that are drawn together, and then faded and blended into their parent. */
typedef struct InlayPathGroup InlayPathGroup;
struct InlayPathGroup {
  grefcount references;
  InlayPathGroup *parent;
  double opacity;
  /* A PATH_BLEND, or a PATH_MASK. */
  float blend;
  /* Whether one of its children is a mask, and whether one blends. */
  gboolean is_masked, holds_blend;
  /* Its layers may as well be drawn straight into its parent. */
  gboolean is_idle;
};

/* A fill, or a clip that limits the next fill. */
typedef struct {
  /* As contours.h gives them. */
  GPtrArray *contours;
  gboolean is_even_odd;
  /* InlayPathTexels, or NULL for a clip. */
  GArray *paint;
  gboolean is_opaque;
  /* Either may be NULL. */
  InlayPathPicture *picture;
  InlayPathGroup *group;
} InlayPathLayer;

/* Returns the InlayPathLayers, bottom first, of a document that Cairo's SVG surface wrote with
 * @scale units to a texel. Returns NULL if it holds anything that layers cannot express. */
GArray *inlay_path_layers_read (const GString *document, double scale);

/* Returns NULL if the drawing is too intricate. */
InlayTexture *inlay_path_tree_new (const GArray *layers, guint width, guint height);

G_END_DECLS
