/* bench-bake FILE SIZE: bakes the node "result" over the unit square, into bytes in memory, on the
 * CPU and on GL. GL runs our generated function in a single draw and makes its own points, which is
 * quicker than `inlay bake --backend gl`. Each is run once before it is timed. */
#include "core/bake/baker.h"
#include "core/compile/compile.h"
#include "core/gl/glsl.h"
#include "core/gl/material.h"
#include "core/scene/probe-point.h"
#include "tests/bench/timing.h"

#define N_RUNS 3

typedef struct {
  guint size;
  InlayBaker *baker;
  /* RGB from the top down, and RGBA from the bottom up. */
  guint8 *cpu_pixels;
  guint8 *gl_pixels;
} Bake;

static void
copy_value (const InlayLayerTile *layers, InlayPlane *channels, gconstpointer data)
{
  memcpy (channels, layers->values, sizeof layers->values);
}

static void
bake_on_cpu (const Bake *self)
{
  const InlayBakeGrid grid = { self->size, self->size, .samples = 1 };
  InlayBakeImage image = { .shape = { INLAY_IMAGE_PNG_8, .n_channels = 3 },
                           .memory = self->cpu_pixels,
                           .compose = copy_value };

  g_assert_true (inlay_baker_paint (self->baker, &grid, &image, 1, NULL));
}

static void
bake_on_gl (const Bake *self)
{
  inlay_gl_cover ();
  glReadPixels (0, 0, (GLsizei) self->size, (GLsizei) self->size, GL_RGBA, GL_UNSIGNED_BYTE,
                self->gl_pixels);
}

/* The probe's shader up to its outputs, and then a main() that writes one colour. What the points
 * share is uniform, as on any mesh: were it constant, the driver would drop the third dimension. */
static char *
write_fragment_source (const InlayProgram *program, guint size)
{
  g_autofree char *probe = inlay_gl_shader_get_fragment_source (INLAY_GL_SHADER_PROBE, program);
  GString *text = g_string_new_len (probe, strstr (probe, "#define POINT_ROWS") - probe);

  g_string_append (text, "uniform float corner[INLAY_N_POINT_INPUTS];\n"
                         "out vec4 result;\n"
                         "void main () {\n"
                         "  float inputs[INLAY_N_POINT_INPUTS] = corner;\n"
                         "  float outputs[INLAY_N_SURFACE_OUTPUTS];\n"
                         "  Leaves leaves = leaves_from (0.0);\n");
  for (guint i = 0; i < 2; i++)
    g_string_append_printf (text, "  inputs[%u] = inputs[%u] = gl_FragCoord[%u] / %u.0;\n",
                            INLAY_POINT_POSITION + i, INLAY_POINT_UV + i, i, size);
  g_string_append (text, "  run_program (inputs, outputs, leaves);\n"
                         "  result = vec4 (OUTPUT (outputs, INLAY_SURFACE_GLOW), 1.0);\n"
                         "}\n");
  return g_string_free (text, FALSE);
}

static void
attach (GLuint shader, GLenum type, const char *source)
{
  const GLuint stage = glCreateShader (type);

  glShaderSource (stage, 1, &source, NULL);
  glCompileShader (stage);
  glAttachShader (shader, stage);
}

/* What it makes lasts as long as the current context. */
static void
prepare_gl (InlayProgram *program, guint size)
{
  g_autofree char *vertex = inlay_gl_shader_get_vertex_source (INLAY_GL_SHADER_PROBE);
  g_autofree char *fragment = write_fragment_source (program, size);
  InlayGlMaterial material = { program, .shader = glCreateProgram () };
  InlayProbePoint corner = inlay_probe_point_on_patch (0, 0);
  GLuint target = 0, framebuffer;

  attach (material.shader, GL_VERTEX_SHADER, vertex);
  attach (material.shader, GL_FRAGMENT_SHADER, fragment);
  glLinkProgram (material.shader);
  material.n_uniform_rows = inlay_gl_count_uniform_rows (program);
  g_assert_true (
      inlay_gl_buffer_set (&material.table, GL_RGBA32F, program->table, program->n_rows, NULL));
  inlay_gl_material_use (&material);
  glUniform1i (glGetUniformLocation (material.shader, "table"), INLAY_GL_UNIT_TABLE);
  corner.inputs[INLAY_POINT_FOOTPRINT] = corner.inputs[INLAY_POINT_FOOTPRINT + 3] =
      1 / (float) size;
  glUniform1fv (glGetUniformLocation (material.shader, "corner"), INLAY_N_POINT_INPUTS,
                corner.inputs);

  inlay_gl_allocate_texture (&target, GL_RGBA8, size, size);
  glGenFramebuffers (1, &framebuffer);
  glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
  glFramebufferTexture (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, target, 0);
  glViewport (0, 0, (GLsizei) size, (GLsizei) size);
  g_assert_true (inlay_gl_check (NULL));
}

static void
measure (const char *name, void (*bake) (const Bake *), const Bake *self)
{
  double times[N_RUNS], work[N_RUNS];

  bake (self);
  for (guint i = 0; i < N_RUNS; i++) {
    times[i] = -timing_read (CLOCK_MONOTONIC);
    work[i] = -timing_read (CLOCK_PROCESS_CPUTIME_ID);
    bake (self);
    times[i] += timing_read (CLOCK_MONOTONIC);
    work[i] += timing_read (CLOCK_PROCESS_CPUTIME_ID);
  }
  g_print ("%s %g %g\n", name, timing_median (times, N_RUNS), timing_median (work, N_RUNS));
}

/* The mean, in 255ths. */
static double
find_difference (const Bake *self)
{
  const gsize size = self->size;
  double sum = 0;

  for (gsize i = 0; i < size * size; i++) {
    const guint8 *gl = self->gl_pixels + 4 * ((size - 1 - i / size) * size + i % size);

    for (guint channel = 0; channel < 3; channel++)
      sum += ABS (self->cpu_pixels[3 * i + channel] - gl[channel]);
  }
  return sum / (double) (3 * size * size);
}

int
main (int argc, char **argv)
{
  g_assert_cmpint (argc, ==, 3);

  const guint size = g_ascii_strtoull (argv[2], NULL, 10);
  g_autoptr (InlayDocument) document = timing_load (argv[1]);
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (InlayProgram) program =
      inlay_compile_output (document, inlay_document_find_node (document, "result"), 0, assets,
                            INLAY_COMPILE_FINAL, NULL);
  g_autoptr (InlayAtlas) atlas = inlay_atlas_new_unit_square ();
  const InlayBakeLayer layer = { program, .value = INLAY_BAKE_VALUE_GLOW };
  const InlayRenderOptions options = { .backend = INLAY_BACKEND_CPU };
  g_autoptr (InlayBaker) baker = inlay_baker_new (atlas, &layer, 1, &options, NULL);
  g_autofree guint8 *cpu_pixels = g_malloc_n ((gsize) size * size, 3);
  g_autofree guint8 *gl_pixels = g_malloc_n ((gsize) size * size, 4);
  const Bake bake = { size, baker, cpu_pixels, gl_pixels };
  InlayGlContext *context = inlay_gl_context_new (NULL);

  g_assert_nonnull (context);
  prepare_gl (program, size);
  measure ("cpu", bake_on_cpu, &bake);
  measure ("gl", bake_on_gl, &bake);
  g_print ("difference %g\n", find_difference (&bake));
  inlay_gl_context_free (context);
  return 0;
}
