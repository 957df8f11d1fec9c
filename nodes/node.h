/* What a node's file includes. To add a node, write that file and add a line to the list below and
 * to meson.build; the editor, the command line, the reference and the tests then know it. */
#pragma once

#include <glib/gi18n-lib.h>

#include "core/compile/lowering.h"

/* clang-format off */
#define INLAY_NODES(X) \
  X (material)         \
  X (decal)            \
  X (pbr)              \
  X (matte)            \
  X (constant)         \
  X (super_shader)     \
  X (plastic)          \
  X (phong)            \
  X (metal)            \
  X (mirror)           \
  X (glass)            \
  X (conductor)        \
  X (collada_constant) \
  X (collada_lambert)  \
  X (collada_phong)    \
  X (collada_blinn)    \
  X (collada_transparency) \
  X (transparency)     \
  X (displace)         \
  X (normal_map)       \
  X (height_to_normal) \
  X (bend_normal)      \
  X (add_displacement) \
  X (publish)          \
  X (message)          \
  X (curvature)        \
  X (occlusion)        \
  X (facing)           \
  X (fresnel)          \
  X (coordinates)      \
  X (directions)       \
  X (uv_space)         \
  X (planar_space)     \
  X (box_space) \
  X (cylindrical_space) \
  X (conical_space) \
  X (spherical_space) \
  X (camera_space) \
  X (sticker_space) \
  X (transform_space)  \
  X (tile)             \
  X (scatter)          \
  X (mirror_space)     \
  X (polar_space)      \
  X (warp)             \
  X (place)            \
  X (triplanar)        \
  X (hex_tile)         \
  X (svg)              \
  X (bevel)            \
  X (text)             \
  X (image)            \
  X (noise)            \
  X (fractal_noise)    \
  X (cell_noise)       \
  X (worley_noise)     \
  X (perlin_noise)     \
  X (nearest_sites)    \
  X (scratches)        \
  X (gradient)         \
  X (waves)            \
  X (dots)             \
  X (hexagons)         \
  X (checker)          \
  X (grid)             \
  X (brick)            \
  X (marble)           \
  X (wood)             \
  X (granite)          \
  X (rough)            \
  X (casting)          \
  X (dimple)           \
  X (knurl)            \
  X (tread_plate)      \
  X (leather)          \
  X (mask_selector)    \
  X (grid_selector)    \
  X (square_selector)  \
  X (eroded_selector)  \
  X (blend)            \
  X (levels)           \
  X (ramp)             \
  X (curve)            \
  X (hue_saturation)   \
  X (to_hsv)           \
  X (from_hsv)         \
  X (circle)           \
  X (rectangle)        \
  X (polygon)          \
  X (star)             \
  X (line)             \
  X (arc)              \
  X (arrow)            \
  X (shape_combine)    \
  X (shape_outline)    \
  X (shape_round)      \
  X (shape_bevel)      \
  X (shape_from_distance) \
  X (pass)             \
  X (blend_state)      \
  X (depth_state)      \
  X (stencil_state)    \
  X (color_mask_state) \
  X (transparency_state) \
  X (face_state)       \
  X (offset_state)     \
  X (line_state)       \
  X (point_state)      \
  X (ray_state)        \
  X (add)              \
  X (multiply)         \
  X (subtract)         \
  X (divide)           \
  X (modulo)           \
  X (power)            \
  X (minimum)          \
  X (maximum)          \
  X (arc_tangent)      \
  X (invert)           \
  X (absolute)         \
  X (fraction)         \
  X (square_root)      \
  X (exponential)      \
  X (logarithm)        \
  X (sign)             \
  X (sine)             \
  X (cosine)           \
  X (clamp)            \
  X (remap)            \
  X (round)            \
  X (compare)          \
  X (choose)           \
  X (value)            \
  X (combine)          \
  X (separate)         \
  X (length)           \
  X (distance)         \
  X (normalize)        \
  X (dot)              \
  X (cross)            \
  X (rotate)           \
  X (mix)              \
  X (smoothstep)
/* clang-format on */

#define INLAY_DECLARE_NODE(name) extern const InlayNodeType inlay_##name##_node;
INLAY_NODES (INLAY_DECLARE_NODE)

#define INLAY_INPUTS(array) .inputs = (array), .n_inputs = G_N_ELEMENTS (array)
#define INLAY_OUTPUTS(array) .outputs = (array), .n_outputs = G_N_ELEMENTS (array)
