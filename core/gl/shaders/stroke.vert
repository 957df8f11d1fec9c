/* Two triangles around each Stroke of core/kernels/fragment.h. */

#include "core/gl/shaders/view.glsl"

uniform usamplerBuffer paint_strokes;
uniform int first_stroke;
uniform float stroke_reach;

flat out vec4 stroke_ends;
flat out vec4 stroke_depths_and_phases;
flat out vec2 stroke_alongs;
/* Its caps, its corner and its own number. */
flat out ivec3 stroke_numbers;

void
main ()
{
  int index = gl_VertexID / 6;
  int row = 3 * (first_stroke + index);
  int corner = gl_VertexID % 6 < 3 ? gl_VertexID % 6 : gl_VertexID % 6 - 2;
  vec4 ends = uintBitsToFloat (texelFetch (paint_strokes, row));
  uvec4 last_row = texelFetch (paint_strokes, row + 2);
  vec2 ahead = stroke_reach * (ends.xy == ends.zw ? vec2 (1.0, 0.0) : normalize (ends.zw - ends.xy));
  vec2 beside = vec2 (-ahead.y, ahead.x);
  vec2 place = (corner < 2 ? ends.xy - ahead : ends.zw + ahead) + (corner % 2 == 0 ? beside : -beside);

  gl_Position = vec4 ((place - view_jitter) * view_pixel / view_reach - 1.0, 0.0, 1.0);
  stroke_ends = ends;
  stroke_depths_and_phases = uintBitsToFloat (texelFetch (paint_strokes, row + 1));
  stroke_alongs = uintBitsToFloat (last_row.xy);
  stroke_numbers = ivec3 (ivec2 (last_row.zw), index);
}
