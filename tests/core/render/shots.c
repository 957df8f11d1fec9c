#include "tests/core/render/shots.h"

#include <math.h>

#include "core/detail/detail.h"

static InlayScene *
compile_scene (const InlayDocument *document, InlayCompileFlags flags)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (GError) error = NULL;
  InlayScene *scene = inlay_scene_new (document, assets, flags, &error);

  g_assert_no_error (error);
  return scene;
}

InlayScene *
test_scene (const InlayDocument *document)
{
  return compile_scene (document, INLAY_COMPILE_FINAL);
}

InlayShot
test_shot (InlayScene *scene, Method method, guint size, guint samples)
{
  InlayShot shot = inlay_render_default_shot (scene, INLAY_BACKEND_CPU, size, size);

  shot.samples = samples;
  shot.lighting = method == CPU_GLOBAL ? INLAY_LIGHTING_GLOBAL : INLAY_LIGHTING_DIRECT;
  return shot;
}

/* inlay_render() would start a renderer, and link its shaders, for each picture. */
InlayPicture *
test_render_on_gl (const InlayDocument *document, InlayCompileFlags flags, guint size,
                   guint samples)
{
  g_autoptr (InlayScene) scene = compile_scene (document, flags);
  const InlayShot shot = test_shot (scene, GL_DIRECT, size, samples);
  g_autoptr (InlayScene) detailed = inlay_detail_for_shot (scene, &shot, &(InlayWorkers){ 0 });
  g_autoptr (GError) error = NULL;

  inlay_gl_renderer_begin (test_gl_renderer (), detailed, &shot, &error);
  g_assert_no_error (error);
  for (guint i = 0; i < samples; i++)
    inlay_gl_renderer_add_sample (test_gl_renderer ());

  InlayPicture *picture = inlay_gl_renderer_read (test_gl_renderer (), &error);

  g_assert_no_error (error);
  return picture;
}

InlayPicture *
test_render (const InlayDocument *document, Method method, guint size, guint samples)
{
  g_test_message ("method %d", method);
  if (method == GL_DIRECT)
    return test_render_on_gl (document, inlay_backend_get_compile_flags (INLAY_BACKEND_GL), size,
                              samples);

  g_autoptr (InlayScene) scene = test_scene (document);
  g_autoptr (GError) error = NULL;
  const InlayShot shot = test_shot (scene, method, size, samples);
  InlayPicture *picture =
      inlay_render (scene, &shot, &(InlayRenderOptions){ .keeps_holes = TRUE }, &error);

  g_assert_no_error (error);
  return picture;
}

const float *
test_pixel (const InlayPicture *picture, guint x, guint y)
{
  return picture->pixels + 4 * ((gsize) y * picture->width + x);
}

void
test_assert_mean (const char *where, const InlayPicture *picture, guint x, guint y, guint side,
                  const double expected[3], double tolerance)
{
  for (guint channel = 0; channel < 3; channel++) {
    double sum = 0;

    for (guint i = 0; i < side * side; i++)
      sum += test_pixel (picture, x + i % side, y + i / side)[channel];
    if (!(fabs (sum / (side * side) - expected[channel]) <= tolerance))
      g_error ("%s: channel %u at %u, %u is %g, not %g", where, channel, x, y, sum / (side * side),
               expected[channel]);
  }
}

double
test_difference (const InlayPicture *a, const InlayPicture *b)
{
  const gsize count = (gsize) 4 * a->width * a->height;
  double sum = 0;

  for (gsize i = 0; i < count; i++)
    sum += fabsf (a->pixels[i] - b->pixels[i]);
  return sum / (double) count;
}

static char *
after_comma (const char *text)
{
  return g_strconcat (text != NULL ? "," : "", text, NULL);
}

InlayDocument *
test_exhibit_document (const Exhibit *exhibit)
{
  g_autofree char *nodes = after_comma (exhibit->nodes);
  g_autofree char *slots = after_comma (exhibit->slots);
  g_autofree char *others = after_comma (exhibit->others);
  g_autofree char *lights =
      exhibit->sun == NULL
          ? g_strdup ("")
          : g_strdup_printf ("{'type': 'sun', 'direction': %s, 'intensity': 3.14159265}",
                             exhibit->sun);
  const char *uniform = exhibit->sun != NULL ? "'environment': {'color': [0, 0, 0]}"
                                             : "'environment': {'color': [1, 1, 1]}";

  return test_document (
      "'nodes': {'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'r'}%s}},"
      "'r': {'type': '%s', 'inputs': {%s}}%s},"
      "'scene': {'objects': [{'material': 'm', %s}%s], 'lights': [%s], %s, " FRONT_CAMERA "}",
      slots, exhibit->type, exhibit->inputs, nodes,
      exhibit->object != NULL ? exhibit->object : "'mesh': 'plane'", others, lights,
      exhibit->surroundings != NULL ? exhibit->surroundings : uniform);
}

void
test_assert_shows (const char *where, const Exhibit *exhibit, Method first,
                   const double expected[3], double tolerance)
{
  g_autoptr (InlayDocument) document = test_exhibit_document (exhibit);

  for (Method method = first; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture =
        test_render (document, method, 8, method == CPU_GLOBAL ? 256 : 1);

    test_assert_mean (where, picture, 0, 0, 8, expected, tolerance);
  }
}
