/* Runs a program on one given point for each pixel, and writes the floats of InlayProbeOutputs.
 * The very last float is 1 if they are wrong. */

#include "core/gl/shaders/program.glsl"

#define POINT_ROWS (INLAY_N_POINT_INPUTS / 4)

/* How many points make a row of pixels, and how many there are. */
uniform ivec2 batch;

layout (location = 0) out vec4 results[7];

#define FOUR(a, i) vec4 (a[i], a[i + 1], a[i + 2], a[i + 3])

void
main ()
{
  int point = min (int (gl_FragCoord.y) * batch.x + int (gl_FragCoord.x), batch.y - 1);
  float inputs[INLAY_N_POINT_INPUTS];
  float outputs[INLAY_N_SURFACE_OUTPUTS];
  Leaves leaves = leaves_from (-LEAF_WINDOW);
  vec3 color = vec3 (0.0);

  for (int row = 0; row < POINT_ROWS; row++) {
    vec4 four = texelFetch (points, point * POINT_ROWS + row);
    for (int i = 0; i < 4; i++)
      inputs[4 * row + i] = four[i];
  }

  do {
    leaves = leaves_from (leaves.first + LEAF_WINDOW);
    run_program (inputs, outputs, leaves);
    color += to_vec3 (v3_mul (leaves.low.weight, leaves.low.color)) +
             to_vec3 (v3_mul (leaves.high.weight, leaves.high.color));
  } while (leaves.first + LEAF_WINDOW < leaves.height);

  results[0] = FOUR (outputs, 0);
  results[1] = FOUR (outputs, 4);
  results[2] = FOUR (outputs, 8);
  results[3] = FOUR (outputs, 12);
  results[4] = FOUR (outputs, 16);
  results[5] = vec4 (outputs[20], outputs[21], color.rg);
  results[6] = vec4 (color.b, 0.0, 0.0, loops_ran_out () ? 1.0 : 0.0);
}
