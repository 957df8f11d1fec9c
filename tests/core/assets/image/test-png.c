/* PNG, and through it the encodings and profiles that all integer formats share. */
#include "tests/core/assets/image/images.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <lcms2.h>
#include <png.h>

typedef struct {
  guint width, height;
  int bits;
  /* Big-endian RGBA. */
  const guint8 *pixels;
  /* Closed by write_png(). */
  cmsHPROFILE profile;
  guint8 orientation;
} Png;

static char *
write_png (Png image)
{
  char *path = test_scratch_path ("misnamed.jpg");
  FILE *file = fopen (path, "wb");
  png_structp png = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct (png);
  png_init_io (png, file);
  png_set_IHDR (png, info, image.width, image.height, image.bits, PNG_COLOR_TYPE_RGBA, 0, 0, 0);
  if (image.profile != NULL) {
    guint8 data[4096];
    cmsUInt32Number size = 0;
    cmsSaveProfileToMem (image.profile, NULL, &size);
    g_assert_cmpuint (size, <=, sizeof data);
    g_assert_true (cmsSaveProfileToMem (image.profile, data, &size));
    cmsCloseProfile (image.profile);
    png_set_iCCP (png, info, "profile", 0, data, size);
  }
  guint8 exif[26] = { 'M', 'M', 0, 42, 0, 0, 0, 8, 0, 1,
                      1,   18,  0, 3,  0, 0, 0, 1, 0, image.orientation };
  if (image.orientation != 0)
    png_set_eXIf_1 (png, info, sizeof exif, exif);
  png_write_info (png, info);
  for (gsize y = 0; y < image.height; y++)
    png_write_row (png, image.pixels + y * image.width * image.bits / 2);
  png_write_end (png, NULL);
  png_destroy_write_struct (&png, &info);
  g_assert_no_errno (fclose (file));
  return path;
}

static InlayTexture *
load_png (Png image, InlayEncoding encoding)
{
  g_autofree char *path = write_png (image);
  return test_load (path, encoding);
}

static void
test_encodings (void)
{
  const Png png = { 1, 1, 8, .pixels = (const guint8[]){ 255, 102, 0, 51 } };
  g_autoptr (InlayTexture) color = load_png (png, INLAY_ENCODING_COLOR);
  g_autoptr (InlayTexture) srgb = load_png (png, INLAY_ENCODING_SRGB);
  g_autoptr (InlayTexture) linear = load_png (png, INLAY_ENCODING_LINEAR);
  g_autoptr (InlayTexture) raw = load_png (png, INLAY_ENCODING_RAW);
  assert_texel (color, 0, 0, 0.2, 0.2 * 0.132868, 0, 0.2, STEP);
  assert_texel (srgb, 0, 0, 0.2, 0.2 * 0.132868, 0, 0.2, STEP);
  assert_texel (linear, 0, 0, 0.2, 0.08, 0, 0.2, STEP);
  assert_texel (raw, 0, 0, 1, 0.4, 0, 0.2, 0);
}

/* Past 1024 × 1024 it keeps its bytes, and means the same by them. */
static void
test_packed (void)
{
  static const double means[][4] = { [INLAY_ENCODING_COLOR] = { 0.2, 0.2 * 0.132868, 0, 0.2 },
                                     [INLAY_ENCODING_SRGB] = { 0.2, 0.2 * 0.132868, 0, 0.2 },
                                     [INLAY_ENCODING_LINEAR] = { 0.2, 0.08, 0, 0.2 },
                                     [INLAY_ENCODING_RAW] = { 1, 0.4, 0, 0.2 } };
  const gsize count = (gsize) 1026 * 1024;
  g_autofree guint8 *pixels = g_malloc_n (count, 4);

  for (gsize i = 0; i < count; i++)
    memcpy (pixels + 4 * i, (const guint8[]){ 255, 102, 0, 51 }, 4);

  g_autofree char *path = write_png ((Png){ 1026, 1024, 8, .pixels = pixels });

  for (guint i = 0; i < G_N_ELEMENTS (means); i++) {
    g_autoptr (InlayTexture) texture = test_load (path, i);
    const guint16 *last = texture->levels[texture->n_levels - 1].texels;

    assert_texel (texture, 1025, 0, means[i][0], means[i][1], 0, means[i][3], STEP);
    for (guint c = 0; c < 4; c++)
      g_assert_cmpfloat_with_epsilon (last[c] / 65535.0, means[i][c], STEP);
    g_assert_cmpuint (inlay_texture_measure (texture), <, 7 * count);
  }
}

static void
test_16_bits (void)
{
  const Png png = { 1, 1, 16, .pixels = (const guint8[]){ 128, 0, 128, 64, 0, 1, 255, 255 } };
  g_autoptr (InlayTexture) raw = load_png (png, INLAY_ENCODING_RAW);
  g_autoptr (InlayTexture) color = load_png (png, INLAY_ENCODING_COLOR);
  assert_texel (raw, 0, 0, 32768 / 65535.0, 32832 / 65535.0, 1 / 65535.0, 1, 0);
  assert_texel (color, 0, 0, 0.214048, 0.214953, 0, 1, STEP);
}

static void
test_hidden_color (void)
{
  const Png png = { 2, 1, 8, .pixels = (const guint8[]){ 255, 0, 0, 255, 0, 255, 0, 0 } };
  g_autoptr (InlayTexture) texture = load_png (png, INLAY_ENCODING_COLOR);
  const guint16 mean[] = { 32768, 0, 0, 32768 };
  assert_texel (texture, 1, 0, 0, 0, 0, 0, 0);
  g_assert_cmpmem (texture->levels[1].texels, sizeof mean, mean, sizeof mean);
}

static void
test_hidden_normals (void)
{
  static const struct {
    guint8 pixels[2][4];
    guint8 expected[3];
  } cases[] = {
    { { { 204, 128, 230, 255 }, { 0, 0, 0, 0 } }, { 128, 128, 255 } },
    { { { 204, 128, 230, 51 }, { 255, 255, 255, 0 } }, { 128, 128, 255 } },
    /* The alpha is a height. */
    { { { 204, 128, 230, 255 }, { 51, 128, 230, 0 } }, { 51, 128, 230 } },
    /* These are no normal maps. */
    { { { 255, 255, 255, 255 }, { 0, 0, 0, 0 } }, { 0, 0, 0 } },
    { { { 201, 201, 201, 255 }, { 9, 9, 9, 0 } }, { 9, 9, 9 } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    const guint8 *rgb = cases[i].expected;
    g_autoptr (InlayTexture) texture =
        load_png ((Png){ 2, 1, 8, .pixels = (gconstpointer) cases[i].pixels }, INLAY_ENCODING_RAW);

    assert_texel (texture, 1, 0, rgb[0] / 255.0, rgb[1] / 255.0, rgb[2] / 255.0, 0, 0);
  }
}

static cmsHPROFILE
create_adobe_rgb (void)
{
  cmsToneCurve *curve = cmsBuildGamma (NULL, 563.0 / 256);
  cmsHPROFILE profile = cmsCreateRGBProfile (
      &(cmsCIExyY){ 0.3127, 0.329, 1 },
      &(cmsCIExyYTRIPLE){ { 0.64, 0.33, 1 }, { 0.21, 0.71, 1 }, { 0.15, 0.06, 1 } },
      (cmsToneCurve *[]){ curve, curve, curve });
  cmsFreeToneCurve (curve);
  return profile;
}

static void
test_profile (void)
{
  const guint8 pixels[] = { 153, 102, 51, 255, 0, 255, 0, 255 };
  g_autoptr (InlayTexture) color =
      load_png ((Png){ 2, 1, 8, pixels, .profile = create_adobe_rgb () }, INLAY_ENCODING_COLOR);
  /* Linear Adobe RGB to sRGB: r′ = 1.39836 r − 0.39836 g, and b′ = 1.04293 b − 0.04293 g. */
  double r = pow (0.6, 563.0 / 256), g = pow (0.4, 563.0 / 256), b = pow (0.2, 563.0 / 256);
  assert_texel (color, 0, 0, 1.39836 * r - 0.39836 * g, g, 1.04293 * b - 0.04293 * g, 1, 1e-4);
  assert_texel (color, 1, 0, 0, 1, 0, 1, 1e-4);

  g_autoptr (InlayTexture) forced =
      load_png ((Png){ 2, 1, 8, pixels, .profile = create_adobe_rgb () }, INLAY_ENCODING_SRGB);
  assert_texel (forced, 0, 0, 0.318547, 0.132868, 0.033105, 1, STEP);
}

static void
test_srgb_profile_changes_nothing (void)
{
  Png png = { 1, 1, 8, .pixels = (const guint8[]){ 255, 3, 140, 255 } };
  g_autoptr (InlayTexture) plain = load_png (png, INLAY_ENCODING_COLOR);
  png.profile = cmsCreate_sRGBProfile ();
  g_autoptr (InlayTexture) tagged = load_png (png, INLAY_ENCODING_COLOR);
  g_assert_cmpmem (plain->levels[0].texels, 8, tagged->levels[0].texels, 8);
}

static void
test_orientations (void)
{
  /* The stored rows are "abc" and "def". */
  static const char *const upright[] = { "abcdef", "cbafed", "fedcba", "defabc",
                                         "adbecf", "daebfc", "fcebda", "cfbead" };
  const guint8 *pixels = (const guint8 *) "a...b...c...d...e...f...";
  for (guint tag = 1; tag <= 8; tag++) {
    g_autoptr (InlayTexture) texture =
        load_png ((Png){ 3, 2, 8, pixels, .orientation = tag }, INLAY_ENCODING_RAW);
    guint width = tag < 5 ? 3 : 2;
    assert_size (texture, width, 6 / width);
    for (guint i = 0; i < 6; i++)
      g_assert_cmpint (lround (255 * test_channel (texture, i % width, i / width, 0)), ==,
                       upright[tag - 1][i]);
  }
}

static void
append_chunk (GByteArray *file, const char *name, gconstpointer data, guint32 size)
{
  g_byte_array_append (file, (const guint8 *) name, 4);
  g_byte_array_append (file, (gconstpointer) & (guint32){ GUINT32_TO_LE (size) }, 4);
  g_byte_array_append (file, data, size);
  g_byte_array_append (file, (const guint8 *) "", size % 2);
}

static gboolean
has_webp_loader (void)
{
  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type ("webp", NULL);

  if (loader != NULL)
    gdk_pixbuf_loader_close (loader, NULL);
  return loader != NULL;
}

/* The two pixels of test_profile(), stored in a row that is to be turned clockwise. */
static void
test_webp (void)
{
  static const guint8 lossless[] = { 0x2f, 0x01, 0x00, 0x00, 0x00, 0x0f, 0xf0, 0xb3, 0xff, 0xc9,
                                     0x9c, 0x99, 0xf9, 0x8f, 0x34, 0x64, 0x44, 0xff, 0x03 };
  static const guint8 features[10] = { 0x28, [4] = 1 };
  static const guint8 exif[26] = {
    'I', 'I', 42, 0, 8, 0, 0, 0, 1, 0, 0x12, 1, 3, 0, 1, 0, 0, 0, 6
  };

  test_use_system_mime_types ();
  if (!has_webp_loader ()) {
    g_test_skip ("gdk-pixbuf has no loader for WebP");
    return;
  }

  g_autoptr (GByteArray) body =
      g_byte_array_append (g_byte_array_new (), (const guint8 *) "WEBP", 4);
  g_autoptr (GByteArray) file = g_byte_array_new ();
  cmsHPROFILE adobe = create_adobe_rgb ();
  guint8 profile[4096];
  cmsUInt32Number size = sizeof profile;

  g_assert_true (cmsSaveProfileToMem (adobe, profile, &size));
  cmsCloseProfile (adobe);
  append_chunk (body, "VP8X", features, sizeof features);
  append_chunk (body, "ICCP", profile, size);
  append_chunk (body, "VP8L", lossless, sizeof lossless);
  append_chunk (body, "EXIF", exif, sizeof exif);
  append_chunk (file, "RIFF", body->data, body->len);

  g_autofree char *path = test_write_file ("tagged.webp", (const char *) file->data, file->len);
  g_autoptr (InlayTexture) color = test_load (path, INLAY_ENCODING_COLOR);
  double r = pow (0.6, 563.0 / 256), g = pow (0.4, 563.0 / 256), b = pow (0.2, 563.0 / 256);

  assert_size (color, 1, 2);
  assert_texel (color, 0, 0, 1.39836 * r - 0.39836 * g, g, 1.04293 * b - 0.04293 * g, 1, 1e-4);
  assert_texel (color, 0, 1, 0, 1, 0, 1, 1e-4);
  test_assert_refused_when_cut (path, "cut short");
}

static void
test_size_limit (void)
{
  g_autofree guint8 *row = g_new0 (guint8, 4 * 16385);
  g_autoptr (InlayTexture) widest =
      load_png ((Png){ 16384, 1, 8, .pixels = row }, INLAY_ENCODING_RAW);
  g_assert_cmpuint (widest->n_levels, ==, INLAY_TEXTURE_MAX_LEVELS);
  g_autofree char *path = write_png ((Png){ 16385, 1, 8, .pixels = row });
  test_assert_refused (path, "16385 × 1");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/png/encodings", test_encodings);
  g_test_add_func ("/png/packed", test_packed);
  g_test_add_func ("/png/16-bits", test_16_bits);
  g_test_add_func ("/png/hidden-color", test_hidden_color);
  g_test_add_func ("/png/hidden-normals", test_hidden_normals);
  g_test_add_func ("/png/profile", test_profile);
  g_test_add_func ("/png/srgb-profile-changes-nothing", test_srgb_profile_changes_nothing);
  g_test_add_func ("/png/orientations", test_orientations);
  g_test_add_func ("/png/webp", test_webp);
  g_test_add_func ("/png/size-limit", test_size_limit);
  return g_test_run ();
}
