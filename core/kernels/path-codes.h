/* How a drawing's paths lie in a float texture: core/assets/image/svg/path-tree.c writes it, and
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
 * then (offset, 0, 0, 0) and a colour.
 *
 * A picture is (kind, width, height, address of its pixels), and two such rows that lead to those
 * pixels. A texel holds two, each as 256 alpha + red and 256 green + blue, premultiplied. */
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
/* (code, opacity, operation, the address of its numbers or 0) */
#define PATH_END_GROUP (-4.0f)
#define PATH_END (-5.0f)

/* How many groups may be open at once. */
#define PATH_MAX_GROUPS 5

/* An operation makes one colour of a group's and of what lies under it in its parent. Its numbers
 * start with a texel whose x is 1 if it works in linear light. */

/* These two change what lies under the group: by a texel for each of PATH_TABLE_SIZE levels, or by
 * the five columns of a colour matrix. */
#define PATH_TABLE (-5.0f)
#define PATH_TABLE_SIZE 256.0f
#define PATH_MATRIX (-4.0f)
/* With (k, offset, 0, 0) and (a, b, c, d): top · (a + b · bottom alpha) + bottom · (c + d · top
 * alpha) + k · top · bottom + offset. */
#define PATH_COMPOSITE (-3.0f)
/* These two multiply what lies under the group. */
#define PATH_MASK_BY_LUMINANCE (-2.0f)
#define PATH_MASK_BY_ALPHA (-1.0f)
#define PATH_BLEND_NORMAL 0.0f
#define PATH_BLEND_MULTIPLY 1.0f
#define PATH_BLEND_SCREEN 2.0f
#define PATH_BLEND_DARKEN 3.0f
#define PATH_BLEND_LIGHTEN 4.0f
#define PATH_BLEND_DIFFERENCE 5.0f
#define PATH_BLEND_EXCLUSION 6.0f
#define PATH_BLEND_OVERLAY 7.0f
#define PATH_BLEND_HARD_LIGHT 8.0f
#define PATH_BLEND_SOFT_LIGHT 9.0f
#define PATH_BLEND_DODGE 10.0f
#define PATH_BLEND_BURN 11.0f
#define PATH_BLEND_HUE 12.0f
#define PATH_BLEND_SATURATION 13.0f
#define PATH_BLEND_COLOR 14.0f
#define PATH_BLEND_LUMINOSITY 15.0f

#define PAINT_SOLID 0.0f
#define PAINT_LINEAR 1.0f
#define PAINT_RADIAL 2.0f
#define PAINT_PICTURE 3.0f
