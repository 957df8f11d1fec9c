/* Takes a shaded layer of core/gl/painter.h to the frame, or the frame to the picture. The painter
 * sets the blending. A light's alpha is how much of the pixel it leaves uncovered. */

#include "core/gl/shaders/layer.glsl"
#include "core/gl/shaders/paint.glsl"

/* An InlayGlComposition. */
uniform int composition;
uniform bool is_masked;
uniform bool blends;
uniform int source_factor;

layout (location = 0) out vec4 color;

float
lightness (vec3 a)
{
  return a.r == a.g && a.g == a.b ? a.g : luminance (to_v3 (a));
}

void
main ()
{
  ivec2 pixel = ivec2 (gl_FragCoord.xy);
  vec4 light = texelFetch (paint_light, pixel, 0);
  vec3 through = texelFetch (paint_through, pixel, 0).rgb;
  vec3 weight = texelFetch (paint_weight, pixel, 0).rgb;
  Record record = read_record ();

  gl_FragDepth = record.depth;
  if (composition == INLAY_GL_COMPOSE_FRAME) {
    /* A vast alpha is a material's sign that the driver cut it short. */
    color = vec4 (finite (weight * light.rgb),
                  light.a > 1e10 ? -light.a : lightness (through) * (1.0 - clamp (light.a, 0.0, 1.0)));
  } else if (record.draw != draw || (is_masked && is_masked_out (through.r, through.g, through.b, blends))) {
    discard;
  } else if (composition == INLAY_GL_COMPOSE_SOURCE) {
    color = vec4 (light.rgb * (fades_source (source_factor, blends) ? record.coverage : 1.0),
                  ((blends ? lightness (through) : 1.0) - light.a) * record.coverage);
  } else if (composition == INLAY_GL_COMPOSE_LIGHT) {
    color = vec4 (finite (weight * light.rgb), lightness (weight) * light.a) * record.coverage;
  } else {
    color = vec4 (1.0 - record.coverage + record.coverage * through, 1.0);
  }
}
