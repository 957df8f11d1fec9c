#include "tests/core/assets/image/images.h"

#include <glib/gstdio.h>
#include <sys/stat.h>

static double
mean_of_red (const InlayTextureLevel *level)
{
  double sum = 0;
  for (guint i = 0; i < level->width * level->height; i++)
    sum += ((const float *) level->texels)[4 * i];
  return sum / (level->width * level->height);
}

static void
test_odd_mipmap (void)
{
  /* Each half covers two texels and half of the middle one. */
  const float row[5][4] = { { 1 }, { 2 }, { 4 }, { 8 }, { 16 } };
  g_autoptr (InlayTexture) texture = inlay_texture_new_from_floats (row[0], 5, 1);
  g_assert_cmpuint (texture->n_levels, ==, 3);
  const float *halves = texture->levels[1].texels;
  g_assert_cmpfloat_with_epsilon (halves[0], (1 + 2 + 2) / 2.5, 1e-5);
  g_assert_cmpfloat_with_epsilon (halves[4], (2 + 8 + 16) / 2.5, 1e-5);
}

static void
test_mipmaps_keep_the_mean (void)
{
  static const guint sizes[][2] = { { 1, 1 }, { 16, 16 }, { 37, 22 }, { 1, 13 }, { 63, 3 } };
  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++) {
    guint width = sizes[i][0], height = sizes[i][1];
    g_autofree float *rgba = g_new (float, 4 * width * height);
    for (guint j = 0; j < 4 * width * height; j++)
      rgba[j] = (float) (j * j % 97);

    g_autoptr (InlayTexture) texture = inlay_texture_new_from_floats (rgba, width, height);
    for (guint n = 0; n < texture->n_levels; n++) {
      const InlayTextureLevel *level = &texture->levels[n];
      g_assert_cmpuint (level->width, ==, MAX (1, width >> n));
      g_assert_cmpuint (level->height, ==, MAX (1, height >> n));
      g_assert_cmpint (level->width * level->height == 1, ==, n == texture->n_levels - 1);
      g_assert_cmpfloat_with_epsilon (mean_of_red (level), mean_of_red (texture->levels), 1e-4);
    }
  }
}

static void
test_finite (void)
{
  g_autoptr (InlayTexture) texture =
      inlay_texture_new_from_floats ((const float[]){ NAN, INFINITY, -INFINITY, 1e6f }, 1, 1);
  assert_texel (texture, 0, 0, 0, 65504, -65504, 1e6, 0);
}

static void
test_not_a_file (void)
{
  g_autofree char *path = test_scratch_path ("art.png");
  test_assert_refused (path, "No such file");
  g_assert_no_errno (mkfifo (path, 0600));
  test_assert_refused (path, "pipe");
  g_assert_no_errno (g_remove (path));
  g_assert_no_errno (g_mkdir (path, 0700));
  test_assert_refused (path, "folder");
}

static void
test_bad_contents (void)
{
  static const char *const cases[][2] = {
    { "", "empty" },
    { "Dear diary", "not an image" },
    { "version https://git-lfs.github.com/spec/v1\n", "Git LFS" },
    { "<html><body>Not found</body></html>", "SVG" },
    { "<svg><rect", "SVG" },
    { "<svg width='0' height='4'/>", "no pixels" },
    { "\x89PNG\r\n", "cut short" },
    { "\xff\xd8\xff", "JPEG" },
    { "II*", "TIFF" },
    { "v/1\x01", "EXR" },
    { "#?RADIANCE\nFORM", "cut short" },
    { "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n\x02\x02", "cut short" },
    { "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 8 +X 30000\n", "30000 × 8" },
    { "P6 20000 20000 255\nabc", "limit is 16384" },
  };
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *path = test_write_file ("art.png", cases[i][0], -1);
    test_assert_refused (path, cases[i][1]);
  }
}

static void
test_radiance (void)
{
  /* Mantissas 128, 64 and 32, over 256, times 2³ and then times 2⁰. */
  g_autofree char *path = test_write_file (
      "sky", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 1\n\x80\x40\x20\x83\x80\x40\x20\x80",
      -1);
  g_autoptr (InlayTexture) texture = test_load (path, INLAY_ENCODING_COLOR);
  assert_texel (texture, 0, 0, 4, 2, 1, 1, 0);
  assert_texel (texture, 0, 1, 0.5, 0.25, 0.125, 1, 0);
}

static void
test_other_format_in_memory (void)
{
  static const char ppm[] = "P3 1 2 255\n255 0 51\n0 255 0\n";
  g_autoptr (GBytes) bytes = g_bytes_new_static (ppm, sizeof ppm - 1);
  g_autoptr (InlayTexture) texture =
      inlay_texture_load_bytes (bytes, (InlayImageOptions){ .encoding = INLAY_ENCODING_RAW }, NULL);
  assert_texel (texture, 0, 0, 1, 0, 0.2, 1, 0);
  assert_texel (texture, 0, 1, 0, 1, 0, 1, 0);
}

static void
test_svg_sizes (void)
{
  static const char *const starts[] = {
    "<svg width='32' height='2'>",
    "\n<?xml version='1.0'?><svg viewBox='0 0 32 2'>",
    "\xef\xbb\xbf<svg width='160mm' height='1cm' viewBox='0 0 32 2'>",
    "<svg width='100%' height='100%' viewBox='0 0 32 2'>",
    "<svg>",
  };
  for (guint i = 0; i < G_N_ELEMENTS (starts); i++) {
    g_autofree char *text = g_strconcat (starts[i], "<rect width='16' height='1' fill='#f80'/>",
                                         "<rect x='16' y='1' width='16' height='1' fill='#00f'"
                                         " opacity='0.2'/></svg>",
                                         NULL);
    g_autofree char *path = test_write_file ("drawing", text, -1);
    g_autoptr (InlayTexture) texture = test_load (path, INLAY_ENCODING_COLOR);
    assert_size (texture, 2048, 128);
    /* The edges are one texel sharp. */
    assert_texel (texture, 1023, 63, 1, 0.246201, 0, 1, STEP);
    assert_texel (texture, 1024, 63, 0, 0, 0, 0, 0);
    assert_texel (texture, 2047, 127, 0, 0, 0.2, 0.2, STEP);
  }
}

static void
test_svg_stays_in_its_folder (void)
{
  static const char square[] = "<svg width='1' height='1'><rect width='1' height='1'/></svg>";
  g_free (test_write_file ("outside.svg", square, -1));
  g_free (test_write_file ("art/inside.svg", square, -1));
  g_autofree char *path =
      test_write_file ("art/label.svg",
                       "<svg width='32' height='1'><image href='inside.svg' width='1' height='1'/>"
                       "<image href='../outside.svg' x='1' width='1' height='1'/></svg>",
                       -1);
  g_autoptr (InlayTexture) texture = test_load (path, INLAY_ENCODING_COLOR);
  g_assert_cmpfloat (test_channel (texture, 32, 32, 3), ==, 1);
  g_assert_cmpfloat (test_channel (texture, 96, 32, 3), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  test_use_system_mime_types ();
  g_test_add_func ("/texture/odd-mipmap", test_odd_mipmap);
  g_test_add_func ("/texture/mipmaps-keep-the-mean", test_mipmaps_keep_the_mean);
  g_test_add_func ("/texture/finite", test_finite);
  g_test_add_func ("/texture/not-a-file", test_not_a_file);
  g_test_add_func ("/texture/bad-contents", test_bad_contents);
  g_test_add_func ("/texture/radiance", test_radiance);
  g_test_add_func ("/texture/other-format-in-memory", test_other_format_in_memory);
  g_test_add_func ("/texture/svg-sizes", test_svg_sizes);
  g_test_add_func ("/texture/svg-stays-in-its-folder", test_svg_stays_in_its_folder);
  return g_test_run ();
}
