/* The border of a filled area, as straight edges. */
#pragma once

#include <cairo.h>
#include <glib.h>

G_BEGIN_DECLS

typedef struct {
  double x;
  double y;
} InlayOutlinePoint;

/* The inside is on its left, with y upwards. */
typedef struct {
  InlayOutlinePoint from;
  InlayOutlinePoint to;
  /* Bits for two or three of red, green and blue. Edges that meet at a corner share just one. */
  guint channels;
} InlayOutlineEdge;

/* Returns the InlayOutlineEdges of what the flattened @path fills by the non-zero rule, moved by
 * @to_texels. Where contours overlap, as in joined scripts and variable fonts, the buried parts are
 * left out. Returns NULL if so many overlap that this would take seconds. */
GArray *inlay_outline_from_path (const cairo_path_t *path, const cairo_matrix_t *to_texels);

G_END_DECLS
