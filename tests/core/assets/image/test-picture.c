#include "tests/core/assets/image/images.h"

#include "core/assets/image/image-writer.h"
#include "core/assets/image/picture.h"

#include <glib/gstdio.h>
#include <unistd.h>

static guint32
encode (float r, float g, float b, float a)
{
  g_autoptr (GBytes) bytes =
      inlay_picture_to_srgb (&(InlayPicture){ 1, 1, (float[]){ r, g, b, a } });
  return GUINT32_FROM_BE (*(const guint32 *) g_bytes_get_data (bytes, NULL));
}

static void
test_nearest_code (void)
{
  g_autoptr (InlayPicture) picture = inlay_picture_new (65536, 1);
  for (guint i = 0; i < picture->width; i++) {
    picture->pixels[4 * i] = (float) i / 65535;
    picture->pixels[4 * i + 3] = 1;
  }
  g_autoptr (GBytes) bytes = inlay_picture_to_srgb (picture);
  const guint8 *codes = g_bytes_get_data (bytes, NULL);
  for (guint i = 0; i < picture->width; i++) {
    double linear = picture->pixels[4 * i];
    double exact = linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow (linear, 1 / 2.4) - 0.055;
    g_assert_cmpfloat_with_epsilon (codes[4 * i], 255 * exact, 0.5001);
  }
}

static void
test_alpha (void)
{
  g_assert_cmphex (encode (0.2f, 0.1f, 0, 0.2f), ==, 0xffbc0033);
  g_assert_cmphex (encode (0, 0, 0, 0), ==, 0);
  /* A glow, and a highlight on glass. */
  g_assert_cmphex (encode (0.2f, 0.1f, 0, 0), ==, 0xffbc0033);
  g_assert_cmphex (encode (5, 0.5f, 0, 0.2f), ==, 0xffbc00ff);
  g_assert_cmphex (encode (NAN, -1, INFINITY, 2), ==, 0x0000ffff);
  g_assert_cmphex (encode (1e-40f, 0, 0, NAN), ==, 0);
}

/* Every sRGB code survives becoming a texel and then a pixel. */
static void
test_swatches (void)
{
  g_autoptr (GString) ppm = g_string_new ("P2 1 256 255\n");
  for (guint code = 0; code < 256; code++)
    g_string_append_printf (ppm, "%u\n", code);
  g_autofree char *source = test_write_file ("swatches.pgm", ppm->str, -1);
  g_autoptr (InlayTexture) swatches = test_load (source, INLAY_ENCODING_COLOR);

  g_autoptr (InlayPicture) picture = inlay_picture_new (1, 256);
  for (guint i = 0; i < 4 * 256; i++)
    picture->pixels[i] = (float) test_channel (swatches, 0, i / 4, i % 4);
  g_autoptr (InlayPicture) copy = inlay_picture_copy (picture);
  g_autofree char *path = test_write_file ("out.Png", "an older picture", -1);
  g_assert_true (inlay_picture_save (copy, path, NULL));

  g_autoptr (InlayTexture) saved = test_load (path, INLAY_ENCODING_RAW);
  for (guint code = 0; code < 256; code++)
    assert_texel (saved, 0, code, code / 255.0, code / 255.0, code / 255.0, 1, 1e-9);
  test_assert_refused_when_cut (path, "cut short");
}

static void
test_sixteen_bits (void)
{
  g_autofree char *path = test_scratch_path ("deep.png");
  const InlayPicture picture = { 1, 1, (float[]){ 0.1f, 0.001f, 0.5f, 0.5f } };
  g_assert_true (inlay_picture_save_with (&picture, path, (InlayPngOptions){ .bits = 16 }, NULL));

  g_autoptr (InlayTexture) saved = test_load (path, INLAY_ENCODING_RAW);
  assert_texel (saved, 0, 0, 0.484529, 0.02584, 1, 0.5, STEP);
}

/* Noise, which does not compress, in strips that arrive last first. */
static void
test_strips (gconstpointer data)
{
  const InlayImageShape *shape = data;
  const gsize row_size = inlay_image_shape_get_row_size (shape);
  g_autofree char *path = test_scratch_path (shape->type == INLAY_IMAGE_EXR ? "a.exr" : "a.png");
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileOutputStream) stream = g_file_create (file, G_FILE_CREATE_NONE, NULL, NULL);
  g_autoptr (InlayImageWriter) writer =
      inlay_image_writer_new (G_OUTPUT_STREAM (stream), shape, NULL);
  g_autofree guint8 *rows = g_malloc_n (shape->height, row_size);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  const guint n_samples = shape->width * shape->height * shape->n_channels;

  for (guint i = 0; i < n_samples; i++)
    inlay_image_shape_store (shape, rows, i / shape->n_channels, i % shape->n_channels,
                             &(float){ (float) g_rand_double (rand) }, 1);
  for (guint i = inlay_image_shape_count_strips (shape); i-- > 0;)
    g_assert_true (
        inlay_image_writer_put (writer, i, rows + row_size * INLAY_STRIP_ROWS * i, NULL));
  g_assert_true (inlay_image_writer_finish (writer, NULL));

  g_autoptr (InlayTexture) saved = test_load (path, INLAY_ENCODING_RAW);
  g_rand_set_seed (rand, 1);
  for (guint i = 0, pixel = 0; i < n_samples; pixel = ++i / shape->n_channels)
    g_assert_cmpfloat_with_epsilon (
        test_channel (saved, pixel % shape->width, pixel / shape->width, i % shape->n_channels),
        g_rand_double (rand), shape->type == INLAY_IMAGE_PNG_16 ? STEP : 0.501 / 255);
}

static void
test_through_link (void)
{
  g_autofree char *target = test_write_file ("target.png", "an older picture", -1);
  g_autofree char *link = test_scratch_path ("link.png");

  g_assert_no_errno (symlink ("target.png", link));
  g_assert_true (inlay_picture_save (&(InlayPicture){ 1, 1, (float[]){ 1, 0, 0, 1 } }, link, NULL));
  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));

  g_autoptr (InlayTexture) saved = test_load (target, INLAY_ENCODING_RAW);

  assert_texel (saved, 0, 0, 1, 0, 0, 1, 0);
}

static void
assert_not_saved (const char *path, const char *cause)
{
  g_autoptr (InlayPicture) picture = inlay_picture_new (1, 1);
  g_autoptr (GError) error = NULL;
  g_autofree char *expected = g_strdup_printf ("Cannot save “%s”: %s", path, cause);
  g_assert_false (inlay_picture_save (picture, path, &error));
  g_assert_cmpstr (error->message, ==, expected);
}

static void
test_bad_destination (void)
{
  g_autofree char *folder = test_scratch_path ("out.png");
  g_autofree char *inside = g_build_filename (folder, "out.exr", NULL);
  g_autofree char *jpeg = g_build_filename (folder, "out.jpg", NULL);
  assert_not_saved (inside, "Its folder does not exist");
  g_assert_no_errno (g_mkdir (folder, 0700));
  assert_not_saved (folder, "It is a folder");
  assert_not_saved (jpeg, "The name must end in .png or .exr");
  g_assert_true (inlay_picture_can_save_as (inside));
  g_assert_false (inlay_picture_can_save_as ("png"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  test_use_system_mime_types ();
  g_test_add_func ("/picture/nearest-code", test_nearest_code);
  g_test_add_func ("/picture/alpha", test_alpha);
  g_test_add_func ("/picture/swatches", test_swatches);
  g_test_add_func ("/picture/sixteen-bits", test_sixteen_bits);
  g_test_add_data_func ("/picture/strips/png-8",
                        &(InlayImageShape){ INLAY_IMAGE_PNG_8, 37, 35, 3, FALSE }, test_strips);
  g_test_add_data_func ("/picture/strips/png-16",
                        &(InlayImageShape){ INLAY_IMAGE_PNG_16, 1, 48, 1, FALSE }, test_strips);
  g_test_add_data_func ("/picture/strips/exr",
                        &(InlayImageShape){ INLAY_IMAGE_EXR, 5, 33, 1, FALSE }, test_strips);
  g_test_add_func ("/picture/through-link", test_through_link);
  g_test_add_func ("/picture/bad-destination", test_bad_destination);
  return g_test_run ();
}
