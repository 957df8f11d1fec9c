/* A drawing as polygons, sorted into the texture that core/kernels/path-codes.h describes. */
#pragma once

#include "core/assets/image/svg/contours.h"
#include "core/assets/image/svg/effects.h"
#include "core/assets/image/texture.h"

#include <cairo.h>

G_BEGIN_DECLS

typedef struct {
  float x, y, z, w;
} InlayPathTexel;

static inline void
inlay_path_texels_add (GArray *texels, double x, double y, double z, double w)
{
  const InlayPathTexel texel = { (float) x, (float) y, (float) z, (float) w };

  g_array_append_val (texels, texel);
}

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
  /* What joins it to its parent, as path-codes.h has it. The numbers are borrowed, or NULL. */
  float operation;
  const GArray *numbers;
  /* Whether one of its children does more than lie over the others. */
  gboolean holds_effect;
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
  /* It is clear, and only brings its group into every cell. */
  gboolean is_placeholder;
  /* Either may be NULL. */
  InlayPathPicture *picture;
  InlayPathGroup *group;
} InlayPathLayer;

/* Returns the InlayPathLayers, bottom first, of a document that Cairo's SVG surface wrote with
 * @scale units to a texel. They borrow from @unfolded, which is what was drawn, or NULL. Returns
 * NULL if it holds anything that layers cannot express. */
GArray *inlay_path_layers_read (const GString *document, double scale, InlayPathBounds page,
                                const InlaySvgUnfolded *unfolded);

/* Returns NULL if the drawing is too intricate. */
InlayTexture *inlay_path_tree_new (const GArray *layers, guint width, guint height);

G_END_DECLS
