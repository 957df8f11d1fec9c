#include "tests/core/render/shots.h"

#include <math.h>

InlayScene *
test_scene (const InlayDocument *document)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (GError) error = NULL;
  InlayScene *scene = inlay_scene_new (document, assets, INLAY_COMPILE_FINAL, &error);

  g_assert_no_error (error);
  return scene;
}

InlayShot
test_shot (const InlayScene *scene, Method method, guint size, guint samples)
{
  InlayShot shot = inlay_render_default_shot (scene, INLAY_BACKEND_CPU, size, size);

  shot.samples = samples;
  shot.lighting = method == CPU_GLOBAL ? INLAY_LIGHTING_GLOBAL : INLAY_LIGHTING_DIRECT;
  return shot;
}

InlayPicture *
test_render (const InlayDocument *document, Method method, guint size, guint samples)
{
  g_autoptr (InlayScene) scene = test_scene (document);
  g_autoptr (GError) error = NULL;
  const InlayShot shot = test_shot (scene, method, size, samples);
  const InlayRenderOptions options = { .backend = method == GL_DIRECT ? INLAY_BACKEND_GL
                                                                      : INLAY_BACKEND_CPU };
  InlayPicture *picture = inlay_render (scene, &shot, &options, &error);

  g_test_message ("method %d", method);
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
