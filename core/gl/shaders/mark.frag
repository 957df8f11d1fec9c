/* Keeps the pixels at which a layer has one draw's hit. */

#include "core/gl/shaders/samplers.glsl"

uniform uint draw;

void
main ()
{
  if (texelFetch (layer_hits, ivec2 (gl_FragCoord.xy), 0).x != draw)
    discard;
}
