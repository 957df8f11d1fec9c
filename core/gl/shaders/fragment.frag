/* Records the fragment that core/gl/painter.h takes next at each pixel: of faces or, with STROKES,
 * of lines and points. */

#include "core/gl/shaders/paint.glsl"
#include "core/gl/shaders/view.glsl"

uniform bool is_first_layer;
uniform int depth_function;
uniform bool drops_hidden;
/* In a sorted layer's second sweep, all that tie with the nearest pass, so the last one wins. */
uniform bool settles_ties;
/* From metres to the frame's depth. It is a power of two. */
uniform float depth_scale;

layout (location = 0) out uvec4 hit;
layout (location = 1) out uvec4 record;

struct Fragment {
  uint triangle;
  uint order;
  float depth;
  float slack;
  float coverage;
  /* See surface.glsl. */
  uint weights;
};

#ifdef STROKES
uniform Brush brush;

flat in vec4 stroke_ends;
flat in vec4 stroke_depths_and_phases;
flat in vec2 stroke_alongs;
flat in ivec3 stroke_numbers;

Fragment
find_fragment ()
{
  vec4 a = stroke_ends;
  vec4 b = stroke_depths_and_phases;
  vec2 place = gl_FragCoord.xy + view_jitter;
  StrokeSample at = sample_stroke (Stroke (a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w, stroke_alongs.x,
                                           stroke_alongs.y, stroke_numbers.x, stroke_numbers.y),
                                   brush, place.x, place.y);
  uvec2 weights = uvec2 (clamp (vec2 (at.u, at.v), 0.0, 1.0) * 32767.0 + 0.5);

  return Fragment (uint (stroke_numbers.y / 3), uint (stroke_numbers.z), at.depth,
                   depth_slack (at.depth, 0.0), at.coverage,
                   0x80000000u | (weights.y << 15) | weights.x);
}
#else
uniform mat4 object_to_view;
uniform int first_triangle;
/* The sign that a culled face's normal has along the ray, or zero. */
uniform float culled_side;
uniform vec2 polygon_offset;

vec3
read_position (int corner)
{
  int index = int (texelFetch (mesh_indices, 3 * (first_triangle + gl_PrimitiveID) + corner).x);

  return texelFetch (mesh_vertices, 2 * index).xyz;
}

/* The ray is met with the face's plane. The rasteriser's own depth comes from rounded corners, and
 * would not be equal for two faces in one plane. */
Fragment
find_fragment ()
{
  vec3 corner = read_position (0);
  vec3 start = (object_to_view * vec4 (corner, 1.0)).xyz;
  vec3 first = mat3 (object_to_view) * (read_position (1) - corner);
  vec3 second = mat3 (object_to_view) * (read_position (2) - corner);
  vec3 normal = normalize (cross (normalize (first), normalize (second)));
  vec2 place = (gl_FragCoord.xy + view_jitter) * view_pixel - view_reach;
  float along = view_perspective ? dot (normal, vec3 (place, 1.0)) : normal.z;
  float ahead = dot (normal, view_perspective ? start : start - vec3 (place, 0.0));
  float depth = clamp (ahead / (along == 0.0 ? 1.0 : along), start.z + min (0.0, min (first.z, second.z)),
                       start.z + max (0.0, max (first.z, second.z)));
  float slope = depth_slope (normal.x, normal.y, along, view_pixel * (view_perspective ? depth : 1.0));

  return Fragment (uint (gl_PrimitiveID), uint (gl_PrimitiveID),
                   offset_depth (depth, slope, polygon_offset.x, polygon_offset.y),
                   depth_slack (depth, slope), along * culled_side > 0.0 ? 0.0 : 1.0, 0u);
}
#endif

/* Whether it is yet to be taken, after the @last that was. */
bool
remains (Fragment fragment, Record last)
{
  if (last.draw == NO_DRAW)
    return false;
  if (method == INLAY_DRAW_IN_TURN)
    return fragment.order > last.order;
  if (settle_depth (fragment.depth, fragment.slack, last.depth) != last.depth)
    return fragment.depth > last.depth;
#ifdef STROKES
  if (draw == last.draw)
    return fragment.order < last.order;
#endif
  return draw < last.draw;
}

/* The least of these wins. */
float
find_key (Fragment fragment, bool passes)
{
  if (method == INLAY_DRAW_IN_TURN)
    return uintBitsToFloat (0x10000000u + fragment.order);
  if (method == INLAY_DRAW_STRONGEST)
    return uintBitsToFloat (0x10000000u + (uint (stroke_rank (fragment.coverage, passes)) << 22) +
                            uint (fragment.depth * 4194303.0));
  return settles_ties ? fragment.depth - fragment.slack : fragment.depth;
}

void
main ()
{
  Fragment fragment = find_fragment ();
  float held = texelFetch (paint_depth, ivec2 (gl_FragCoord.xy), 0).x;

  fragment.slack *= depth_scale;
  fragment.depth = settle_depth (min (fragment.depth * depth_scale, 0.999), fragment.slack, held);

  bool passes = comparison_holds (depth_function, fragment.depth, held);

  if (fragment.coverage == 0.0 || (drops_hidden && !passes) ||
      (!is_first_layer && !remains (fragment, read_record ())))
    discard;
  hit = uvec4 (draw, fragment.triangle, floatBitsToUint (fragment.depth), fragment.weights);
  record = uvec4 (draw, fragment.order, floatBitsToUint (fragment.depth), floatBitsToUint (fragment.coverage));
  gl_FragDepth = find_key (fragment, passes);
}
