/* bench-glsl FILE: from its first material, already read, to both stages of the preview's shader.
 */
#include "core/compile/compile.h"
#include "core/gl/shader.h"
#include "tests/bench/timing.h"

#define N_RUNS 5

static double
time_generation (const InlayDocument *document, InlayAssets *assets)
{
  const double start = timing_read (CLOCK_PROCESS_CPUTIME_ID);
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayProgram) program =
      inlay_compile_material (document, inlay_document_get_first_material (document), assets,
                              INLAY_COMPILE_EDITABLE, &error);

  g_assert_no_error (error);
  g_free (inlay_gl_shader_get_vertex_source (INLAY_GL_SHADER_FIRST_HIT));
  g_free (inlay_gl_shader_get_fragment_source (INLAY_GL_SHADER_LIT, program));
  return timing_read (CLOCK_PROCESS_CPUTIME_ID) - start;
}

int
main (int argc, char **argv)
{
  g_assert_cmpint (argc, ==, 2);

  g_autoptr (InlayDocument) document = timing_load (argv[1]);
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  double times[N_RUNS];

  for (guint i = 0; i < N_RUNS; i++)
    times[i] = time_generation (document, assets);
  g_print ("glsl %g\n", timing_median (times, N_RUNS));
  return 0;
}
