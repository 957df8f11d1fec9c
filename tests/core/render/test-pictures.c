/* Whole pictures: the same however they are made. */
#include <math.h>

#include "core/cpu/cpu-renderer.h"
#include "tests/core/render/shots.h"

/* A bumpy ball with a worn, partly clear decal, on a floor, in the studio. */
static InlayDocument *
busy_document (void)
{
  static const float art[] = { 1, 0, 0, 1, 0, 0.5f, 0, 0.5f, 0, 0, 1, 1, 1, 1, 0, 1 };

  test_write_image ("art.png", 2, 2, art);
  return test_document (
      "'nodes': {'ball': {'type': 'material', 'inputs': {'reflectance': {'from': 'd'}}},"
      "'floor': {'type': 'material', 'inputs': {'reflectance': {'from': 'paper'}, 'color': 0.5}},"
      "'paper': {'type': 'matte'}, 'paint': {'type': 'pbr', 'inputs': {'color': '#3f6cbc'}},"
      "'foil': {'type': 'pbr', 'inputs': {'metallic': 0.7, 'roughness': 0.5}},"
      "'n': {'type': 'noise', 'inputs': {'frequency': 3, 'octaves': 2}},"
      "'bump': {'type': 'displace', 'inputs': {'height': {'from': 'n'}, 'scale': 0.05}},"
      "'art': {'type': 'image', 'inputs': {'file': 'art.png'}},"
      "'spot': {'type': 'planar_space', 'inputs': {'origin': [0, 0, 1], 'size': [1.4, 1.4]}},"
      "'d': {'type': 'decal', 'inputs': {'selector': {'from': 'n'}, 'decal_color': {'from': 'art'},"
      "  'decal_texture_space': {'from': 'spot'}, 'decal_transparency': {'from': 'art.alpha'},"
      "  'transparency_mode': 'mix', 'base_displacement': {'from': 'bump'},"
      "  'base_reflectance': {'from': 'paint'}, 'decal_reflectance': {'from': 'foil'}}}},"
      "'scene': {'objects': [{'mesh': 'sphere', 'material': 'ball'}, {'mesh': 'plane',"
      "  'material': 'floor', 'position': [0, -1, 0], 'rotation': [-90, 0, 0], 'scale': 2}],"
      "  'camera': {'position': [1, 1, 4]}}");
}

static InlayPicture *
render_in_passes (InlayScene *scene, const InlayShot *shot, InlayIsa isa, guint threads, guint pass)
{
  g_autoptr (InlayCpuRenderer) renderer = inlay_cpu_renderer_new (scene, shot, isa, threads, NULL);

  for (guint done = 0; done < shot->samples; done += pass)
    inlay_cpu_renderer_add_samples (renderer, MIN (pass, shot->samples - done), NULL, NULL, NULL);
  return inlay_cpu_renderer_steal_picture (renderer);
}

static void
test_threads_and_tiles (void)
{
  g_autoptr (InlayDocument) document = busy_document ();
  g_autoptr (InlayScene) scene = test_scene (document);
  const InlayShot shot = test_shot (scene, CPU_GLOBAL, 37, 70);
  const InlayIsa isa = inlay_cpu_get_isa ();
  g_autoptr (InlayPicture) whole = render_in_passes (scene, &shot, isa, 1, 70);
  g_autoptr (InlayPicture) threaded = render_in_passes (scene, &shot, isa, 5, 70);
  g_autoptr (InlayPicture) retiled = render_in_passes (scene, &shot, isa, 2, 3);

  g_assert_cmpfloat (test_difference (whole, threaded), ==, 0);
  g_assert_cmpfloat (test_difference (whole, retiled), ==, 0);
}

static void
test_seed (void)
{
  g_autoptr (InlayDocument) document = busy_document ();
  g_autoptr (InlayScene) scene = test_scene (document);
  InlayShot shot = test_shot (scene, CPU_GLOBAL, 16, 4);
  g_autoptr (InlayPicture) first = render_in_passes (scene, &shot, inlay_cpu_get_isa (), 1, 4);

  shot.seed++;

  g_autoptr (InlayPicture) second = render_in_passes (scene, &shot, inlay_cpu_get_isa (), 1, 4);

  g_assert_cmpfloat (test_difference (first, second), >, 1e-4);
}

/* They draw the same random numbers, so only the odd path that rounding turns aside differs. */
static void
test_instruction_sets (void)
{
  g_autoptr (InlayDocument) document = busy_document ();
  g_autoptr (InlayScene) scene = test_scene (document);

  for (Method method = CPU_GLOBAL; method <= CPU_DIRECT; method++) {
    const InlayShot shot = test_shot (scene, method, 37, 8);
    g_autoptr (InlayPicture) baseline = render_in_passes (scene, &shot, INLAY_ISA_BASELINE, 2, 8);

    for (InlayIsa isa = INLAY_ISA_BASELINE; isa <= inlay_cpu_get_isa (); isa++) {
      g_autoptr (InlayPicture) wide = render_in_passes (scene, &shot, isa, 2, 8);

      g_assert_cmpfloat (test_difference (baseline, wide), <, 1e-4);
    }
  }
}

static void
test_back_ends (void)
{
  g_autoptr (InlayDocument) document = busy_document ();
  g_autoptr (InlayPicture) cpu = test_render (document, CPU_DIRECT, 96, 1);
  g_autoptr (InlayPicture) gl = test_render (document, GL_DIRECT, 96, 1);

  g_assert_cmpfloat (test_difference (cpu, gl), <, 0.5 / 255);
}

/* Decal i covers the middle half of cell i of an 8 × 8 grid, in the colour (column, row) / 7. */
static void
test_many_decals (void)
{
  static const float white[] = { 1, 1, 1, 1 };
  g_autoptr (GString) nodes = g_string_new (NULL);

  test_write_image ("white.png", 1, 1, white);
  for (guint i = 0; i < 64; i++) {
    const guint row = i / 8;

    g_string_append_printf (
        nodes,
        "'s%u': {'type': 'planar_space', 'inputs': {'origin': [%g, %g, 0], 'size': [0.125, "
        "0.125]}},"
        "'d%u': {'type': 'decal', 'inputs': {'selector': {'from': 'art.alpha'}, 'decal_color': "
        "[%g, %g, 0],"
        "  'decal_texture_space': {'from': 's%u'}, 'decal_reflectance': {'from': '%s'},"
        "  'base_reflectance': {'from': 'd%u'}}},",
        i, (i % 8 - 3.5) / 4, (3.5 - row) / 4, i, i % 8 / 7.0, row / 7.0, i, i % 3 ? "d64" : "dull",
        i + 1);
  }

  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'m': {'type': 'material', 'inputs': {'color': [0, 0, 1], 'reflectance': {'from': "
      "'d0'}}},"
      "%s 'd64': {'type': 'matte'}, 'dull': {'type': 'pbr', 'inputs': {'specular': 0}},"
      "'art': {'type': 'image', 'inputs': {'file': 'white.png'}}},"
      "'scene': {'objects': [{'mesh': 'plane'}], " FRONT_CAMERA
      ", 'lights': [], 'environment': {'color': [1, 1, 1]}}",
      nodes->str);

  for (Method method = 0; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture = test_render (document, method, 64, 1);

    for (guint i = 0; i < 64; i++) {
      const guint row = i / 8;

      assert_mean (picture, i % 8 * 8 + 2, row * 8 + 2, 4, 1e-4, i % 8 / 7.0, row / 7.0, 0);
      assert_mean (picture, i % 8 * 8, row * 8 + 3, 2, 1e-4, 0, 0, 1);
    }
  }
}

/* A driver may cut long loops short. GL must then refuse, and never give a wrong answer. */
static void
test_too_many_for_gl (void)
{
  g_autoptr (GString) nodes = g_string_new (NULL);
  g_autoptr (GError) probe_error = NULL;
  g_autoptr (GError) render_error = NULL;

  for (guint i = 0; i < 4200; i++)
    g_string_append_printf (nodes,
                            "'d%u': {'type': 'decal', 'inputs': {'selector': {'from': 'n'}, "
                            "'base_reflectance': {'from': 'd%u'}}},",
                            i, i + 1);

  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'd0'}}}, %s"
      "'d4200': {'type': 'constant', 'inputs': {'color': 0}}, 'n': {'type': 'noise', 'inputs': {"
      "  'position': {'from': 'at'}, 'frequency': 0, 'octaves': 16, 'amplitude': 0.0002}},"
      "'at': {'type': 'coordinates'}}, 'scene': {'objects': [{'mesh': 'plane'}], " FRONT_CAMERA "}",
      nodes->str);
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (InlayScene) scene = inlay_scene_new (document, assets, INLAY_COMPILE_EDITABLE, NULL);
  const InlayShot shot = test_shot (scene, GL_DIRECT, 2, 1);
  const InlayProbePoint point = inlay_probe_point_on_patch (0, 0);
  const double expected = 1 - pow (1 - 0.0002, 4200);
  g_autoptr (InlayPicture) picture = inlay_render (
      scene, &shot, &(InlayRenderOptions){ .backend = INLAY_BACKEND_GL }, &render_error);
  InlayProbeResult result;

  if (picture != NULL)
    assert_mean (picture, 0, 0, 2, 1e-3, expected, expected, expected);
  else
    g_assert_error (render_error, INLAY_GL_ERROR, INLAY_GL_ERROR_TOO_LARGE);
  if (inlay_probe (scene->materials[0].program, INLAY_BACKEND_GL, &point, 1, &result, &probe_error))
    g_assert_cmpfloat_with_epsilon (result.emission[0], expected, 1e-3);
  else
    g_assert_error (probe_error, INLAY_GL_ERROR, INLAY_GL_ERROR_TOO_LARGE);
  g_test_message ("refused: render %d, probe %d", render_error != NULL, probe_error != NULL);
}

typedef struct {
  GCancellable *cancellable;
  guint n_reports;
} Watcher;

static void
watch (double fraction, const InlayPicture *picture, gpointer user_data)
{
  Watcher *watcher = user_data;

  g_assert_true (fraction > 0 && fraction <= 1);
  g_assert_cmpfloat (test_pixel (picture, 8, 8)[3], ==, 1);
  watcher->n_reports++;
  g_cancellable_cancel (watcher->cancellable);
}

static void
test_progressive (void)
{
  g_autoptr (InlayDocument) document = busy_document ();
  g_autoptr (InlayScene) scene = test_scene (document);
  g_autoptr (GError) error = NULL;
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  InlayShot shot = test_shot (scene, CPU_GLOBAL, 16, 20);
  Watcher watcher = { 0 };
  InlayRenderOptions options = { .progressive = TRUE, .progress = watch, .user_data = &watcher };
  g_autoptr (InlayPicture) refined = inlay_render (scene, &shot, &options, NULL);
  g_autoptr (InlayPicture) plain = test_render (document, CPU_GLOBAL, 16, 20);

  g_assert_cmpuint (watcher.n_reports, >, 0);
  g_assert_cmpfloat (test_difference (refined, plain), ==, 0);

  shot.samples = INLAY_MAX_SAMPLES;
  watcher = (Watcher){ .cancellable = options.cancellable = cancellable };
  g_assert_null (inlay_render (scene, &shot, &options, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpuint (watcher.n_reports, ==, 1);
}

static void
test_no_objects (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {}, 'scene': {'objects': [], 'environment': {'color': [0.1, 0.2, 0.3]}}");

  for (Method method = 0; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture = test_render (document, method, 3, 2);

    assert_mean (picture, 0, 0, 3, 1e-6, 0.1, 0.2, 0.3);
  }
}

/* At least 99.9% of pixels are within two steps of an 8-bit picture, at any count of samples. */
static void
test_studio_agrees (void)
{
  static const char *const meshes[] = { "sphere", "cube", "bottle" };

  for (guint i = 0; i < G_N_ELEMENTS (meshes); i++) {
    g_autoptr (InlayDocument) document =
        test_document ("'nodes': {}, 'scene': {'objects': [{'mesh': '%s'}]}", meshes[i]);
    g_autoptr (InlayPicture) cpu = test_render (document, CPU_DIRECT, 160, 2 + i);
    g_autoptr (InlayPicture) gl = test_render (document, GL_DIRECT, 160, 2 + i);
    guint n_different = 0;

    /* The square root stands in for the sRGB curve. */
    for (guint j = 0; j < 4 * 160 * 160; j += 4)
      n_different += fabsf (sqrtf (cpu->pixels[j]) - sqrtf (gl->pixels[j])) > 2.0f / 255;
    g_assert_cmpuint (n_different, <=, 25);
  }
}

/* The wall of a step faces +X, and is seen from there under a sun that lights it alone.
 * Flat, it would show 0.5; fluted by its triangles, a little less; and lit as the ground, nothing.
 */
static void
test_step_wall (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'here': {'type': 'coordinates'}, 'chalk': {'type': 'matte'},"
      " 'step': {'type': 'smoothstep', 'inputs': {'x': {'from': 'here.x'}, 'low': 0.01, 'high': "
      "0.01}},"
      " 'cliff': {'type': 'displace', 'inputs': {'height': {'from': 'step'}, 'scale': -1,"
      "   'moves_surface': true}},"
      " 'm': {'type': 'material', 'inputs': {'displacement': {'from': 'cliff'}, 'color': 0.5,"
      "   'reflectance': {'from': 'chalk'}}}},"
      "'scene': {'objects': [{'mesh': 'plane'}], 'environment': {'color': [0, 0, 0]},"
      " 'lights': [{'type': 'sun', 'direction': [1, 0, 0], 'intensity': 3.14159}],"
      " 'camera': {'position': [4, 0, 0.5], 'target': [0, 0, -0.5], 'height': 2}}");

  for (Method method = CPU_DIRECT; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture = test_render (document, method, 128, 1);

    assert_mean (picture, 56, 56, 16, 0.05, 0.45, 0.45, 0.45);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/pictures/threads-and-tiles", test_threads_and_tiles);
  g_test_add_func ("/pictures/seed", test_seed);
  g_test_add_func ("/pictures/instruction-sets", test_instruction_sets);
  g_test_add_func ("/pictures/step-wall", test_step_wall);
  g_test_add_func ("/pictures/back-ends", test_back_ends);
  g_test_add_func ("/pictures/many-decals", test_many_decals);
  g_test_add_func ("/pictures/too-many-for-gl", test_too_many_for_gl);
  g_test_add_func ("/pictures/progressive", test_progressive);
  g_test_add_func ("/pictures/no-objects", test_no_objects);
  g_test_add_func ("/pictures/studio-agrees", test_studio_agrees);
  return test_run ();
}
