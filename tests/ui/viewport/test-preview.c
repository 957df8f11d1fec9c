/* The viewport's renderer, without a window. */
#include "tests/support/shading.h"
#include "ui/viewport/preview.h"

static void
expect_picture (GdkTexture *picture, const GError *error, gpointer user_data)
{
  g_assert_no_error (error);
}

static const char *
find_warning (InlayPreview *preview, const char *color)
{
  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {'art': {'type': 'image', 'inputs': {'file': 'art.svg'}},"
                     "'m': {'type': 'material', 'inputs': {'color': %s}}}",
                     color);
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (InlayScene) scene = inlay_scene_new (document, assets, INLAY_COMPILE_EDITABLE, NULL);
  InlayShot shot = inlay_render_default_shot (scene, INLAY_BACKEND_GL, 8, 8);

  shot.samples = 2;
  inlay_preview_request (preview, scene, &shot, NULL);
  g_assert_false (inlay_preview_is_current (preview));
  while (!inlay_preview_is_settled (preview))
    g_main_context_iteration (NULL, TRUE);
  g_assert_true (inlay_preview_is_current (preview));
  return inlay_preview_get_warning (preview);
}

static void
test_downscaled (void)
{
  InlayPreview *preview = inlay_preview_new (expect_picture, NULL);

  g_free (test_write_file ("art.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 4 1'/>",
                           -1));
  g_assert_nonnull (strstr (find_warning (preview, "{'from': 'art'}"), "scaled the largest"));
  g_assert_null (find_warning (preview, "1"));
  inlay_preview_free (preview);
}

static void
keep_pixel (GdkTexture *picture, const GError *error, gpointer pixel)
{
  g_assert_no_error (error);
  gdk_texture_download (picture, pixel, sizeof (guint32));
}

/* The blend leaves the frame neither light nor alpha. */
static void
test_blending_leaves_no_hole (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'b': {'type': 'blend_state', 'inputs': {'mode': 'custom', 'source': 'zero',"
      " 'destination': 'one_minus_src_color'}},"
      " 'm': {'type': 'material', 'inputs': {'color': [0, 1, 0], 'state': {'from': 'b'}}}},"
      " 'scene': {'objects': [{'mesh': 'plane'}], 'background': [0, 1, 0],"
      " 'camera': {'position': [0, 0, 4], 'target': [0, 0, 0], 'height': 1}}");
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (InlayScene) scene = inlay_scene_new (document, assets, INLAY_COMPILE_EDITABLE, NULL);
  InlayShot shot = inlay_render_default_shot (scene, INLAY_BACKEND_GL, 1, 1);
  guint32 pixel = 0;
  InlayPreview *preview = inlay_preview_new (keep_pixel, &pixel);

  shot.samples = 2;
  inlay_preview_request (preview, scene, &shot, NULL);
  while (!inlay_preview_is_settled (preview))
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmphex (pixel, ==, 0xff000000);
  inlay_preview_free (preview);
}

int
main (int argc, char **argv)
{
  g_setenv ("INLAY_GL_IMAGE_MEMORY", "10", TRUE);
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/preview/downscaled", test_downscaled);
  g_test_add_func ("/preview/blending-leaves-no-hole", test_blending_leaves_no_hole);
  return test_run ();
}
