/* How a drawing's paths lie in a float texture: core/assets/image/path-tree.c writes it, and
 * paths.h reads it. An address counts texels, and a length is in texels of the drawing's raster,
 * from its top left corner.
 *
 * Texel 0 is the drawing's width and height, the link to the root of a quadtree, and PATH_MARK.
 * A positive link is the address of four links, in reading order. A negative link is minus the
 * address of a leaf: a list of edges (x0, y0, x1, y1) and commands, which have a code for x.
 *
 * A paint is (kind, spread, number of stops, 0) and then, if it is solid, its straight sRGB colour.
 * A gradient has (xx, xy, x0, centre x) and (yx, yy, y0, centre y), which lead to a space where it
 * runs along x from 0 to 1, or from the origin to a unit circle about the centre. Each stop is
 * then (offset, 0, 0, 0) and a colour. */
#pragma once

#define PATH_MARK (-54321.0f)
#define PATH_ROOT_SIZE 2048.0f
/* A leaf serves samples up to this wide. */
#define PATH_WIDEST_SAMPLE 1.0f

/* (code, winding number to add, 1 for the even-odd rule, paint): fills the edges before it. */
#define PATH_FILL (-1.0f)
/* The same without a paint: limits the next fill. */
#define PATH_CLIP (-2.0f)
#define PATH_BEGIN_GROUP (-3.0f)
/* (code, opacity) */
#define PATH_END_GROUP (-4.0f)
#define PATH_END (-5.0f)

#define PAINT_SOLID 0.0f
#define PAINT_LINEAR 1.0f
#define PAINT_RADIAL 2.0f
