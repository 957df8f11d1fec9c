/* What the shaders of core/gl/painter.h share. */

#include "core/kernels/fragment.h"

uniform usampler2D paint_records;
uniform sampler2D paint_depth;
uniform sampler2D paint_light;
uniform sampler2D paint_through;
uniform sampler2D paint_weight;

#include "core/gl/shaders/samplers.glsl"

uniform uint draw;
/* An InlayDrawMethod. */
uniform int method;

#define NO_DRAW 0xffffffffu

/* The fragment that a layer has at a pixel. */
struct Record {
  uint draw;
  uint order;
  float depth;
  float coverage;
};

Record
read_record ()
{
  uvec4 bits = texelFetch (paint_records, ivec2 (gl_FragCoord.xy), 0);

  return Record (bits.x, bits.y, uintBitsToFloat (bits.z), uintBitsToFloat (bits.w));
}
