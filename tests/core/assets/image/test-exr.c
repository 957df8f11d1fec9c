/* Most files are written by OpenEXR's C++ library, which shares no code with its core. */
#include "tests/core/assets/image/images.h"

#include "core/assets/image/picture.h"

#include <ImfCRgbaFile.h>
#include <openexr.h>

#define SIZE 40

/* Red is x and green is y. */
static void
fill (ImfRgba pixels[SIZE][SIZE])
{
  for (guint y = 0; y < SIZE; y++) {
    for (guint x = 0; x < SIZE; x++)
      ImfFloatToHalfArray (4, (const float[]){ x, y, 0.25f, 0.5f }, (ImfHalf *) &pixels[y][x]);
  }
}

static ImfHeader *
new_header (int compression)
{
  ImfHeader *header = ImfNewHeader ();
  ImfHeaderSetDisplayWindow (header, 0, 0, SIZE - 1, SIZE - 1);
  ImfHeaderSetDataWindow (header, 0, 0, SIZE - 1, SIZE - 1);
  ImfHeaderSetCompression (header, compression);
  return header;
}

/* Frees @header. */
static char *
write_exr (ImfHeader *header, int channels, int n_rows)
{
  char *path = test_scratch_path ("light");
  ImfRgba pixels[SIZE][SIZE];
  fill (pixels);
  ImfOutputFile *file = ImfOpenOutputFile (path, header, channels);
  ImfOutputSetFrameBuffer (file, pixels[0], 1, SIZE);
  g_assert_true (ImfOutputWritePixels (file, n_rows));
  ImfCloseOutputFile (file);
  ImfDeleteHeader (header);
  return path;
}

static void
test_compressions (void)
{
  for (int compression = IMF_NO_COMPRESSION; compression <= IMF_DWAB_COMPRESSION; compression++) {
    g_test_message ("compression %d", compression);
    g_autofree char *path = write_exr (new_header (compression), IMF_WRITE_RGBA, SIZE);
    g_autoptr (InlayTexture) texture = test_load (path, INLAY_ENCODING_COLOR);
    gboolean lossy = compression >= IMF_B44_COMPRESSION;
    assert_texel (texture, 21, 38, 21, 38, 0.25, 0.5, lossy ? 0.4 : 0);
    test_assert_refused_when_cut (path, "EXR");
  }
}

static void
test_channels (void)
{
  g_autofree char *rgb_path = write_exr (new_header (IMF_ZIP_COMPRESSION), IMF_WRITE_RGB, SIZE);
  g_autoptr (InlayTexture) rgb = test_load (rgb_path, INLAY_ENCODING_COLOR);
  assert_texel (rgb, 3, 5, 3, 5, 0.25, 1, 0);

  g_autofree char *grey_path = write_exr (new_header (IMF_ZIP_COMPRESSION), IMF_WRITE_Y, SIZE);
  g_autoptr (InlayTexture) grey = test_load (grey_path, INLAY_ENCODING_RAW);
  double luminance = 0.2126 * 3 + 0.7152 * 5 + 0.0722 * 0.25;
  assert_texel (grey, 3, 5, luminance, luminance, luminance, 1, 0.004);

  g_autofree char *chroma_path = write_exr (new_header (IMF_ZIP_COMPRESSION), IMF_WRITE_YC, SIZE);
  g_autoptr (InlayTexture) chroma = test_load (chroma_path, INLAY_ENCODING_RAW);
  assert_texel (chroma, 20, 24, 20, 24, 0.25, 1, 0.4);
}

static void
test_windows (void)
{
  static const int compressions[] = { IMF_ZIP_COMPRESSION, IMF_B44_COMPRESSION };
  for (guint i = 0; i < G_N_ELEMENTS (compressions); i++) {
    ImfHeader *header = new_header (compressions[i]);
    ImfHeaderSetDataWindow (header, 16, 20, SIZE - 1, SIZE - 1);
    ImfHeaderSetDisplayWindow (header, 10, 10, 29, 49);
    g_autofree char *path = write_exr (header, IMF_WRITE_RGBA, SIZE - 20);
    g_autoptr (InlayTexture) texture = test_load (path, INLAY_ENCODING_COLOR);
    assert_size (texture, 20, 40);
    assert_texel (texture, 5, 10, 0, 0, 0, 0, 0);
    assert_texel (texture, 6, 10, 16, 20, 0.25, 0.5, i * 0.4);
    assert_texel (texture, 19, 30, 0, 0, 0, 0, 0);
  }
}

static void
test_tiles (void)
{
  g_autofree char *path = test_scratch_path ("light");
  ImfRgba pixels[SIZE][SIZE];
  fill (pixels);
  ImfHeader *header = new_header (IMF_PIZ_COMPRESSION);
  ImfTiledOutputFile *file =
      ImfOpenTiledOutputFile (path, header, IMF_WRITE_RGBA, 16, 32, IMF_ONE_LEVEL, IMF_ROUND_DOWN);
  ImfTiledOutputSetFrameBuffer (file, pixels[0], 1, SIZE);
  g_assert_true (ImfTiledOutputWriteTiles (file, 0, 2, 0, 1, 0, 0));
  ImfCloseTiledOutputFile (file);
  ImfDeleteHeader (header);

  g_autoptr (InlayTexture) texture = test_load (path, INLAY_ENCODING_COLOR);
  for (guint i = 0; i < SIZE * SIZE; i++) {
    guint x = i % SIZE, y = i / SIZE;
    assert_texel (texture, x, y, x, y, 0.25, 0.5, 0);
  }
}

/* One pixel, whose channels hold 1, 2, 3… in the order of @names, which are sorted. */
static InlayTexture *
load_channels (const char *const *names)
{
  static const float values[] = { 1, 2, 3, 4, 5 };
  g_autofree char *path = test_scratch_path ("layers");
  exr_context_t context = NULL;
  int part = 0;
  exr_start_write (&context, path, EXR_WRITE_FILE_DIRECTLY, NULL);
  exr_add_part (context, NULL, EXR_STORAGE_SCANLINE, &part);
  exr_initialize_required_attr_simple (context, part, 1, 1, EXR_COMPRESSION_NONE);
  gsize count = 0;
  for (; names[count] != NULL; count++)
    exr_add_channel (context, part, names[count], EXR_PIXEL_FLOAT, EXR_PERCEPTUALLY_LINEAR, 1, 1);
  exr_write_header (context);
  exr_write_scanline_chunk (context, part, 0, values, count * sizeof (float));
  exr_finish (&context);
  return test_load (path, INLAY_ENCODING_RAW);
}

static void
test_layers (void)
{
  g_autoptr (InlayTexture) render =
      load_channels ((const char *[]){ "Lit.A", "Lit.B", "Lit.G", "Lit.R", "Mist.Z", NULL });
  g_autoptr (InlayTexture) height = load_channels ((const char *[]){ "A", "height", NULL });
  assert_texel (render, 0, 0, 4, 3, 2, 1, 0);
  assert_texel (height, 0, 0, 2, 2, 2, 1, 0);
}

/* The RGBA interface cannot write the attribute, so it takes the place of a string. */
static void
test_chromaticities (void)
{
  static const char name[] = "chromaticities\0chromaticities\0\x20\0\0";
  static const float aces_cg[] = {
    0.713f, 0.293f, 0.165f, 0.83f, 0.128f, 0.044f, 0.32168f, 0.33767f
  };
  ImfHeader *header = new_header (IMF_NO_COMPRESSION);
  char filler[sizeof name + sizeof aces_cg - sizeof "x\0string\0\0\0\0" + 1] = "";
  memset (filler, '.', sizeof filler - 1);
  ImfHeaderSetStringAttribute (header, "x", filler);
  g_autofree char *path = write_exr (header, IMF_WRITE_RGB, SIZE);

  g_autofree char *contents = NULL;
  gsize size = 0;
  g_assert_true (g_file_get_contents (path, &contents, &size, NULL));
  char *attribute = memmem (contents, size, "x\0string", sizeof "x\0string");
  memcpy (mempcpy (attribute, name, sizeof name), aces_cg, sizeof aces_cg);
  g_assert_true (g_file_set_contents (path, contents, (gssize) size, NULL));

  g_autoptr (InlayTexture) color = test_load (path, INLAY_ENCODING_COLOR);
  /* By the usual matrix, with Bradford adaptation. */
  assert_texel (color, 2, 1, 1.70505 * 2 - 0.62179 - 0.08326 / 4,
                -0.13026 * 2 + 1.1408 - 0.01055 / 4, -0.024 * 2 - 0.12897 + 1.15297 / 4, 1, 1e-3);
  g_autoptr (InlayTexture) raw = test_load (path, INLAY_ENCODING_RAW);
  assert_texel (raw, 2, 1, 2, 1, 0.25, 1, 0);
}

static void
assert_halves_match (const char *path, const InlayPicture *picture)
{
  guint count = picture->width * picture->height;
  g_autofree ImfHalf *expected = g_new (ImfHalf, 4 * count);
  g_autofree ImfRgba *pixels = g_new (ImfRgba, count);
  ImfFloatToHalfArray (4 * (int) count, picture->pixels, expected);
  ImfInputFile *file = ImfOpenInputFile (path);
  ImfInputSetFrameBuffer (file, pixels, 1, picture->width);
  g_assert_true (ImfInputReadPixels (file, 0, (int) picture->height - 1));
  ImfCloseInputFile (file);
  g_assert_cmpmem (pixels, count * sizeof *pixels, expected, count * sizeof *pixels);
}

/* Chunks that compression would enlarge, as in tiny or noisy pictures, are stored as they are. */
static void
test_writing (void)
{
  g_autofree char *path = test_scratch_path ("render.EXR");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  for (guint size = 1; size < 36; size++) {
    g_autoptr (InlayPicture) picture = inlay_picture_new (size, size);
    for (guint i = 0; i < 4 * size * size; i++)
      picture->pixels[i] = size % 3 == 0 ? (float) i : g_rand_double_range (random, -900, 900);
    g_assert_true (inlay_picture_save (picture, path, NULL));
    assert_halves_match (path, picture);

    g_autoptr (InlayTexture) texture = test_load (path, INLAY_ENCODING_RAW);
    for (guint i = 0; i < 4 * size * size; i++)
      g_assert_cmpfloat (test_channel (texture, i / 4 % size, i / 4 / size, i % 4), ==,
                         picture->pixels[i]);
  }
}

/* This deflates to its own size, at which a reader takes a chunk to be stored as it is. */
static void
test_writing_at_equal_size (void)
{
  static const float pixels[] = { 0.5f, 0.25f, 1, 1, 0.2f, 0.2f, 0.2f, 0.4f };
  g_autofree char *path = test_scratch_path ("pair.exr");
  g_autoptr (InlayPicture) picture = inlay_picture_new (2, 1);

  memcpy (picture->pixels, pixels, sizeof pixels);
  g_assert_true (inlay_picture_save (picture, path, NULL));
  assert_halves_match (path, picture);
}

static void
test_float_encodings (void)
{
  g_autofree char *path = test_scratch_path ("render.exr");
  const float pixels[] = { 0.2f, NAN, 0.5f, 0.5f, 3, 3, INFINITY, 0 };
  g_assert_true (inlay_picture_save (&(InlayPicture){ 2, 1, (float *) pixels }, path, NULL));
  g_autoptr (InlayTexture) color = test_load (path, INLAY_ENCODING_COLOR);
  g_autoptr (InlayTexture) srgb = test_load (path, INLAY_ENCODING_SRGB);
  g_autoptr (InlayTexture) raw = test_load (path, INLAY_ENCODING_RAW);
  assert_texel (color, 0, 0, 0.2f, 0, 0.5, 0.5, 0);
  assert_texel (color, 1, 0, 0, 0, 0, 0, 0);
  assert_texel (srgb, 0, 0, 0.5 * 0.132868, 0, 0.5, 0.5, 1e-6);
  assert_texel (raw, 1, 0, 3, 3, 65504, 0, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/exr/compressions", test_compressions);
  g_test_add_func ("/exr/channels", test_channels);
  g_test_add_func ("/exr/windows", test_windows);
  g_test_add_func ("/exr/tiles", test_tiles);
  g_test_add_func ("/exr/layers", test_layers);
  g_test_add_func ("/exr/chromaticities", test_chromaticities);
  g_test_add_func ("/exr/writing", test_writing);
  g_test_add_func ("/exr/writing-at-equal-size", test_writing_at_equal_size);
  g_test_add_func ("/exr/float-encodings", test_float_encodings);
  return g_test_run ();
}
