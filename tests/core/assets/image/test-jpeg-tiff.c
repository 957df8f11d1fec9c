#include "tests/core/assets/image/images.h"

#include <lcms2.h>
#include <stdio.h>
#include <tiffio.h>
/* It needs stdio.h first. */
#include <jpeglib.h>

#define JPEG_SIZE 256

static int
print_grey (const cmsUInt16Number inks[], cmsUInt16Number lab[], void *data)
{
  lab[0] = 65535 - inks[0];
  lab[1] = lab[2] = 0x8080;
  return TRUE;
}

/* A press on which cyan prints as black, and the other inks not at all. */
static void
write_press_profile (j_compress_ptr jpeg)
{
  cmsHPROFILE profile = cmsCreateProfilePlaceholder (NULL);
  cmsSetProfileVersion (profile, 4.3);
  cmsSetDeviceClass (profile, cmsSigInputClass);
  cmsSetColorSpace (profile, cmsSigCmykData);
  cmsSetPCS (profile, cmsSigLabData);
  cmsPipeline *pipeline = cmsPipelineAlloc (NULL, 4, 3);
  cmsStage *table = cmsStageAllocCLut16bit (NULL, 2, 4, 3, NULL);
  cmsStageSampleCLut16bit (table, print_grey, NULL, 0);
  cmsPipelineInsertStage (pipeline, cmsAT_END, cmsStageAllocToneCurves (NULL, 4, NULL));
  cmsPipelineInsertStage (pipeline, cmsAT_END, table);
  cmsPipelineInsertStage (pipeline, cmsAT_END, cmsStageAllocToneCurves (NULL, 3, NULL));
  cmsWriteTag (profile, cmsSigAToB0Tag, pipeline);

  guint8 data[2048];
  cmsUInt32Number size = sizeof data;
  g_assert_true (cmsSaveProfileToMem (profile, data, &size));
  jpeg_write_icc_profile (jpeg, data, size);
  cmsPipelineFree (pipeline);
  cmsCloseProfile (profile);
}

static char *
write_flat_jpeg (J_COLOR_SPACE space, const guint8 pixel[4], gboolean with_profile)
{
  char *path = test_scratch_path ("photo");
  FILE *file = fopen (path, "wb");
  struct jpeg_error_mgr errors;
  struct jpeg_compress_struct jpeg = { .err = jpeg_std_error (&errors) };
  jpeg_create_compress (&jpeg);
  jpeg_stdio_dest (&jpeg, file);
  jpeg.image_width = jpeg.image_height = JPEG_SIZE;
  jpeg.input_components = 4;
  jpeg.in_color_space = space;
  jpeg_set_defaults (&jpeg);
  jpeg_set_quality (&jpeg, 100, TRUE);
  jpeg_start_compress (&jpeg, TRUE);
  if (with_profile)
    write_press_profile (&jpeg);

  guint8 row[4 * JPEG_SIZE];
  for (guint i = 0; i < sizeof row; i++)
    row[i] = pixel[i % 4];
  for (guint y = 0; y < JPEG_SIZE; y++)
    jpeg_write_scanlines (&jpeg, (JSAMPROW[]){ row }, 1);
  jpeg_finish_compress (&jpeg);
  jpeg_destroy_compress (&jpeg);
  g_assert_no_errno (fclose (file));
  return path;
}

static void
test_jpeg (void)
{
  g_autofree char *path =
      write_flat_jpeg (JCS_EXT_RGBX, (const guint8[]){ 204, 102, 51, 0 }, FALSE);
  g_autoptr (InlayTexture) texture = test_load (path, INLAY_ENCODING_RAW);
  /* YCbCr is rounded to 8 bits. */
  assert_texel (texture, 255, 255, 0.8, 0.4, 0.2, 1, 1.01 / 255);
  test_assert_refused_when_cut (path, "cut short");
}

static void
test_cmyk_jpeg (void)
{
  /* Stored inverted: 40% cyan and 20% black. */
  const guint8 pixel[] = { 153, 255, 255, 204 };
  g_autofree char *plain_path = write_flat_jpeg (JCS_CMYK, pixel, FALSE);
  g_autoptr (InlayTexture) plain = test_load (plain_path, INLAY_ENCODING_RAW);
  assert_texel (plain, 0, 0, 0.48, 0.8, 0.8, 1, STEP);

  g_autofree char *tagged_path = write_flat_jpeg (JCS_CMYK, pixel, TRUE);
  g_autoptr (InlayTexture) tagged = test_load (tagged_path, INLAY_ENCODING_COLOR);
  /* L* = 60. Half an 8-bit step is 0.002 here. */
  assert_texel (tagged, 0, 0, 0.28123, 0.28123, 0.28123, 1, 0.002);
}

typedef struct {
  int photometric, n_samples, bits;
  /* The kind of the last sample, or -1 if it is a colour. */
  int extra;
  gboolean is_float;
} TiffKind;

static TIFF *
start_tiff (const char *path, TiffKind kind, guint size, int planar)
{
  TIFF *tiff = TIFFOpen (path, "wb");
  TIFFSetField (tiff, TIFFTAG_IMAGEWIDTH, size);
  TIFFSetField (tiff, TIFFTAG_IMAGELENGTH, size);
  TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC, kind.photometric);
  TIFFSetField (tiff, TIFFTAG_SAMPLESPERPIXEL, kind.n_samples);
  TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, kind.bits);
  TIFFSetField (tiff, TIFFTAG_SAMPLEFORMAT,
                kind.is_float ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
  TIFFSetField (tiff, TIFFTAG_PLANARCONFIG, planar);
  if (kind.extra >= 0)
    TIFFSetField (tiff, TIFFTAG_EXTRASAMPLES, 1, (guint16[]){ kind.extra });
  return tiff;
}

static InlayTexture *
load_tiff_pixel (TiffKind kind, gpointer pixel, InlayEncoding encoding)
{
  g_autofree char *path = test_scratch_path ("scan");
  TIFF *tiff = start_tiff (path, kind, 1, PLANARCONFIG_CONTIG);
  g_assert_cmpint (TIFFWriteScanline (tiff, pixel, 0, 0), ==, 1);
  TIFFClose (tiff);
  return test_load (path, encoding);
}

static void
test_tiff_depths (void)
{
  g_autoptr (InlayTexture) height =
      load_tiff_pixel ((TiffKind){ PHOTOMETRIC_MINISBLACK, 1, 16, -1, FALSE }, (guint16[]){ 12345 },
                       INLAY_ENCODING_RAW);
  double value = 12345 / 65535.0;
  assert_texel (height, 0, 0, value, value, value, 1, 0);

  g_autoptr (InlayTexture) light =
      load_tiff_pixel ((TiffKind){ PHOTOMETRIC_RGB, 4, 32, EXTRASAMPLE_UNASSALPHA, TRUE },
                       (float[]){ 8, 0.5f, 0, 0.25f }, INLAY_ENCODING_COLOR);
  assert_texel (light, 0, 0, 2, 0.125, 0, 0.25, 0);

  g_autoptr (InlayTexture) bitmap = load_tiff_pixel (
      (TiffKind){ PHOTOMETRIC_MINISWHITE, 1, 1, -1, FALSE }, (guint8[]){ 0 }, INLAY_ENCODING_COLOR);
  assert_texel (bitmap, 0, 0, 1, 1, 1, 1, 0);
}

static void
test_tiff_alpha (void)
{
  for (int extra = EXTRASAMPLE_UNSPECIFIED; extra <= EXTRASAMPLE_UNASSALPHA; extra++) {
    guint8 red = extra == EXTRASAMPLE_ASSOCALPHA ? 51 : 255;
    g_autoptr (InlayTexture) texture =
        load_tiff_pixel ((TiffKind){ PHOTOMETRIC_RGB, 4, 8, extra, FALSE },
                         (guint8[]){ red, 0, 0, 51 }, INLAY_ENCODING_COLOR);
    assert_texel (texture, 0, 0, 0.2, 0, 0, 0.2, STEP);
  }

  g_autoptr (InlayTexture) print =
      load_tiff_pixel ((TiffKind){ PHOTOMETRIC_SEPARATED, 5, 8, EXTRASAMPLE_UNASSALPHA, FALSE },
                       (guint8[]){ 255, 0, 0, 0, 51 }, INLAY_ENCODING_COLOR);
  assert_texel (print, 0, 0, 0, 0.2, 0.2, 0.2, STEP);
}

static void
test_tiff_planar_tiles (void)
{
  g_autofree char *path = test_scratch_path ("scan");
  TIFF *tiff =
      start_tiff (path, (TiffKind){ PHOTOMETRIC_RGB, 3, 8, -1, FALSE }, 20, PLANARCONFIG_SEPARATE);
  TIFFSetField (tiff, TIFFTAG_TILEWIDTH, 16);
  TIFFSetField (tiff, TIFFTAG_TILELENGTH, 16);
  for (guint number = 0; number < 12; number++) {
    guint8 tile[256];
    for (guint i = 0; i < sizeof tile; i++)
      tile[i] = i + number;
    TIFFWriteEncodedTile (tiff, number, tile, sizeof tile);
  }
  TIFFClose (tiff);

  g_autoptr (InlayTexture) texture = test_load (path, INLAY_ENCODING_RAW);
  /* Byte 35 of tiles 3, 7 and 11. */
  assert_texel (texture, 19, 18, 38 / 255.0, 42 / 255.0, 46 / 255.0, 1, 1e-9);
  test_assert_refused_when_cut (path, "cut short");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  test_use_system_mime_types ();
  g_test_add_func ("/jpeg-tiff/jpeg", test_jpeg);
  g_test_add_func ("/jpeg-tiff/cmyk-jpeg", test_cmyk_jpeg);
  g_test_add_func ("/jpeg-tiff/tiff-depths", test_tiff_depths);
  g_test_add_func ("/jpeg-tiff/tiff-alpha", test_tiff_alpha);
  g_test_add_func ("/jpeg-tiff/tiff-planar-tiles", test_tiff_planar_tiles);
  return g_test_run ();
}
