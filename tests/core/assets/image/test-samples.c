#include "tests/core/assets/image/images.h"

#include <ImfCRgbaFile.h>
#include <gdk-pixbuf/gdk-pixbuf.h>

static void
for_each_sample (const char *name, void (*check) (const char *path))
{
  g_autofree char *folder = test_sample_path (name);
  if (folder == NULL)
    return;

  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  for (const char *file = g_dir_read_name (dir); file != NULL; file = g_dir_read_name (dir)) {
    g_autofree char *path = g_build_filename (folder, file, NULL);
    g_test_message ("%s", file);
    check (path);
  }
}

static void
compare_with_pixbuf (const char *path)
{
  g_autoptr (InlayTexture) texture = test_load (path, INLAY_ENCODING_RAW);
  g_autoptr (GdkPixbuf) stored = gdk_pixbuf_new_from_file (path, NULL);
  g_autoptr (GdkPixbuf) upright = gdk_pixbuf_apply_embedded_orientation (stored);
  g_autoptr (GdkPixbuf) rgba = gdk_pixbuf_add_alpha (upright, FALSE, 0, 0, 0);
  guint width = gdk_pixbuf_get_width (rgba), height = gdk_pixbuf_get_height (rgba);
  assert_size (texture, width, height);
  for (guint y = 0; y < height; y++) {
    const guint8 *row = gdk_pixbuf_read_pixels (rgba) + y * gdk_pixbuf_get_rowstride (rgba);
    /* It drops the low byte of 16. */
    for (guint i = 0; i < 4 * width; i++)
      g_assert_cmpfloat_with_epsilon (255 * test_channel (texture, i / 4, y, i % 4), row[i], 1);
  }
}

static void
check_drawing (const char *path)
{
  g_autoptr (InlayTexture) texture = test_load (path, INLAY_ENCODING_COLOR);
  assert_size (texture, 2048, strstr (path, "/flag_") != NULL ? 1536 : 2048);
  const guint16 *mean = texture->levels[texture->n_levels - 1].texels;
  g_assert_cmpuint (mean[3], >, 65535 / 4);
}

static void
check_panorama (const char *path)
{
  g_autoptr (InlayTexture) texture = test_load (path, INLAY_ENCODING_COLOR);
  assert_size (texture, 1024, 512);
  double peak = 0;
  for (guint i = 0; i < 1024 * 256; i++)
    peak = MAX (peak, test_channel (texture, i % 1024, i / 1024, 1));
  /* Each has a lamp or the sun in its upper half. */
  g_assert_cmpfloat (peak, >, 100);
}

static void
compare_with_halves (const char *path)
{
  g_autoptr (InlayTexture) texture = test_load (path, INLAY_ENCODING_RAW);
  guint width = texture->levels[0].width, height = texture->levels[0].height;
  g_autofree ImfHalf *halves = g_new (ImfHalf, 4 * width * height);
  ImfInputFile *file = ImfOpenInputFile (path);
  ImfInputSetFrameBuffer (file, (ImfRgba *) halves, 1, width);
  g_assert_true (ImfInputReadPixels (file, 0, (int) height - 1));
  ImfCloseInputFile (file);
  for (guint i = 0; i < 4 * width * height; i++)
    g_assert_cmpfloat (test_channel (texture, i / 4 % width, i / 4 / width, i % 4), ==,
                       ImfHalfToFloat (halves[i]));
}

static void
test_png_suite (void)
{
  for_each_sample ("images/pngsuite", compare_with_pixbuf);
}

static void
test_jpeg (void)
{
  for_each_sample ("images/jpeg", compare_with_pixbuf);
}

static void
test_svg (void)
{
  for_each_sample ("images/svg", check_drawing);
}

static void
test_panoramas (void)
{
  for_each_sample ("images/env", check_panorama);
}

static void
test_exr (void)
{
  for_each_sample ("images/exr", compare_with_halves);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  test_use_system_mime_types ();
  g_test_add_func ("/samples/png-suite", test_png_suite);
  g_test_add_func ("/samples/jpeg", test_jpeg);
  g_test_add_func ("/samples/svg", test_svg);
  g_test_add_func ("/samples/panoramas", test_panoramas);
  g_test_add_func ("/samples/exr", test_exr);
  return g_test_run ();
}
