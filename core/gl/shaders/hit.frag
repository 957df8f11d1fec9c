/* Records the nearest triangle or, with PEEL, the nearest behind the last layer's. */

#include "core/gl/shaders/samplers.glsl"
#include "core/gl/shaders/view.glsl"

uniform uint draw;

in float view_z;

layout (location = 0) out uvec4 hit;

#ifdef PEEL
layout (location = 1) out vec4 arriving;

bool
comes_after (uvec4 last, float depth)
{
  float last_depth = uintBitsToFloat (last.z);

  if (last.x == 0xffffffffu)
    return false;
  /* Meshes often have each face twice, once for each side. Those are one surface. */
  if (draw == last.x)
    return view_depth (view_z * (1.0 - 2e-6)) > last_depth && depth > last_depth;
  /* At equal depths the later draw is in front. */
  return draw < last.x ? depth >= last_depth : depth > last_depth;
}
#endif

void
main ()
{
  /* Being linear and a float, this is as fine a kilometre away as the positions are. */
  float depth = clamp (view_depth (view_z), 0.0, 1.0);

#ifdef PEEL
  arriving = texelFetch (layer_through, ivec2 (gl_FragCoord.xy), 0);
  if (arriving.rgb == vec3 (0.0) ||
      !comes_after (texelFetch (layer_hits, ivec2 (gl_FragCoord.xy), 0), depth))
    discard;
#endif
  hit = uvec4 (draw, uint (gl_PrimitiveID), floatBitsToUint (depth), 0u);
  gl_FragDepth = depth;
}
