/* Gives a layer its paint: a colour, a gradient or a picture. Each @matrix leads to texels. */
#pragma once

#include "core/assets/image/svg/path-tree.h"
#include "core/assets/image/svg/traced.h"

G_BEGIN_DECLS

/* From the "fill" or "stroke" of @shape. Returns FALSE if no paint can express it. */
gboolean inlay_path_layer_paint (InlayPathLayer *layer, const InlayTraced *shape,
                                 const char *property, const cairo_matrix_t *matrix,
                                 double opacity);
void inlay_path_layer_paint_white (InlayPathLayer *layer, double opacity);

/* Not for a picture. */
void inlay_path_layer_fade (InlayPathLayer *layer, double opacity);

/* Returns the part of an <image> that is not clear, as a GRcBox; or NULL. */
InlayPathPicture *inlay_path_picture_new (const InlayTraced *image, const cairo_matrix_t *matrix);
gboolean inlay_path_layer_paint_picture (InlayPathLayer *layer, InlayPathPicture *picture,
                                         cairo_matrix_t matrix);

G_END_DECLS
