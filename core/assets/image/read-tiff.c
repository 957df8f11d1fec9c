/* Grey, RGB and CMYK are read here, for gdk-pixbuf cuts height maps to 8 bits, refuses floats,
 * darkens soft edges and ignores CMYK profiles. It gets the rest: palettes, YCbCr, bitmaps. */
#include "core/assets/image/encoding.h"
#include "core/assets/image/profile.h"

#include <ImfCRgbaFile.h>
#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <tiffio.h>

typedef struct {
  TIFF *tiff;
  guint32 width, height;
  /* A strip is treated as a tile as wide as the image. */
  guint32 tile_width, tile_height;
  guint16 bits, n_samples, format, photometric, planar;
} Layout;

/* Keeps the library from printing. Its messages are about its own workings. */
static int
ignore_message (TIFF *tiff, void *data, const char *module, const char *format, va_list arguments)
{
  return TRUE;
}

static gboolean
fail (GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                       _ ("It is damaged or cut short, or its compression is not supported"));
  return FALSE;
}

static Layout
get_layout (TIFF *tiff)
{
  Layout layout = { .tiff = tiff };
  TIFFGetField (tiff, TIFFTAG_IMAGEWIDTH, &layout.width);
  TIFFGetField (tiff, TIFFTAG_IMAGELENGTH, &layout.height);
  TIFFGetField (tiff, TIFFTAG_PHOTOMETRIC, &layout.photometric);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_BITSPERSAMPLE, &layout.bits);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_SAMPLESPERPIXEL, &layout.n_samples);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_SAMPLEFORMAT, &layout.format);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_PLANARCONFIG, &layout.planar);
  if (TIFFIsTiled (tiff)) {
    TIFFGetField (tiff, TIFFTAG_TILEWIDTH, &layout.tile_width);
    TIFFGetField (tiff, TIFFTAG_TILELENGTH, &layout.tile_height);
  } else {
    TIFFGetFieldDefaulted (tiff, TIFFTAG_ROWSPERSTRIP, &layout.tile_height);
    layout.tile_width = layout.width;
    layout.tile_height = MIN (layout.tile_height, layout.height);
  }
  return layout;
}

/* How many samples make the colour, or 0 if the image is not one that is read here. */
static int
count_colors (const Layout *layout)
{
  gboolean is_integer = layout->format == SAMPLEFORMAT_UINT;
  gboolean is_float = layout->format == SAMPLEFORMAT_IEEEFP;
  gboolean is_wide = layout->bits == 16 || layout->bits == 32;
  if (!(is_integer && layout->bits == 8) && !((is_integer || is_float) && is_wide))
    return 0;

  int count = layout->photometric == PHOTOMETRIC_MINISBLACK                ? 1
              : layout->photometric == PHOTOMETRIC_RGB                     ? 3
              : layout->photometric == PHOTOMETRIC_SEPARATED && is_integer ? 4
                                                                           : 0;
  return count <= layout->n_samples ? count : 0;
}

/* Copies every @step-th sample to one channel of @count texels. */
static void
copy_samples (const Layout *layout, gconstpointer tile, gsize first, gsize step, gsize count,
              gpointer row, gsize channel)
{
  const guint8 *bytes = tile;
  const guint16 *shorts = tile;
  const guint32 *words = tile;
  const float *floats = tile;
  for (gsize from = first, to = channel; count > 0; count--, from += step, to += 4) {
    if (layout->format == SAMPLEFORMAT_IEEEFP)
      ((float *) row)[to] = layout->bits == 32 ? floats[from] : ImfHalfToFloat (shorts[from]);
    else if (layout->bits == 8)
      ((guint16 *) row)[to] = bytes[from] * 257;
    else
      ((guint16 *) row)[to] = layout->bits == 16 ? shorts[from] : words[from] >> 16;
  }
}

static gboolean
read_tile (const Layout *layout, guint x, guint y, const int samples[4], gpointer tile,
           InlayTexture *texture)
{
  TIFF *tiff = layout->tiff;
  gboolean separate = layout->planar == PLANARCONFIG_SEPARATE;
  gsize step = separate ? 1 : layout->n_samples;
  int loaded = -1;
  for (guint c = 0; c < 4; c++) {
    if (samples[c] < 0)
      continue;
    int plane = separate ? samples[c] : 0;
    if (plane != loaded &&
        (TIFFIsTiled (tiff)
             ? TIFFReadTile (tiff, tile, x, y, 0, plane)
             : TIFFReadEncodedStrip (tiff, TIFFComputeStrip (tiff, y, plane), tile, -1)) < 0)
      return FALSE;
    loaded = plane;

    for (gsize row = 0; row < MIN (layout->tile_height, layout->height - y); row++)
      copy_samples (layout, tile, row * layout->tile_width * step + samples[c] - plane, step,
                    MIN (layout->tile_width, layout->width - x),
                    inlay_texture_get_row_from_top (texture, y + row), 4 * (gsize) x + c);
  }
  return TRUE;
}

/* Reads the sample with each of these numbers into R, G, B and A. -1 leaves a channel alone. */
static gboolean
read_samples (const Layout *layout, const int samples[4], InlayTexture *texture)
{
  TIFF *tiff = layout->tiff;
  g_autofree gpointer tile =
      g_try_malloc0 (TIFFIsTiled (tiff) ? TIFFTileSize (tiff) : TIFFStripSize (tiff));
  gboolean read = tile != NULL;
  for (guint y = 0; read && y < layout->height; y += layout->tile_height) {
    for (guint x = 0; read && x < layout->width; x += layout->tile_width)
      read = read_tile (layout, x, y, samples, tile, texture);
  }
  return read;
}

static void
unpremultiply (const InlayTextureLevel *level)
{
  guint16 *texel = level->texels;
  for (gsize n = inlay_texture_level_count_texels (level); n > 0; n--, texel += 4) {
    for (guint c = 0; texel[3] > 0 && c < 3; c++)
      texel[c] = MIN ((texel[c] * (guint) G_MAXUINT16 + texel[3] / 2) / texel[3], G_MAXUINT16);
  }
}

static guint16
get_alpha_kind (const Layout *layout)
{
  guint16 count = 0;
  const guint16 *kinds = NULL;
  TIFFGetField (layout->tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds);
  return count > 0 ? kinds[0] : EXTRASAMPLE_UNSPECIFIED;
}

static gboolean
read_pixels (const Layout *layout, int n_colors, InlayImage *image)
{
  InlayTexture *texture = image->texture;
  guint16 alpha_kind = get_alpha_kind (layout);
  /* Photoshop leaves the kind of a texture's alpha channel unstated, and so of a spot ink. */
  gboolean is_spot_ink = n_colors == 4 && alpha_kind == EXTRASAMPLE_UNSPECIFIED;
  int alpha = layout->n_samples > n_colors && !is_spot_ink ? n_colors : -1;
  if (n_colors == 4) {
    if (!read_samples (layout, (int[]){ 0, 1, 2, 3 }, texture))
      return FALSE;
    inlay_image_convert_inks (image);
    return read_samples (layout, (int[]){ -1, -1, -1, alpha }, texture);
  }

  int step = n_colors == 3;
  if (!read_samples (layout, (int[]){ 0, step, 2 * step, alpha }, texture))
    return FALSE;
  if (alpha < 0)
    inlay_image_make_opaque (image);
  else if (texture->format == INLAY_TEXELS_FLOAT)
    image->is_premultiplied = alpha_kind == EXTRASAMPLE_ASSOCALPHA;
  else if (alpha_kind == EXTRASAMPLE_ASSOCALPHA)
    unpremultiply (&texture->levels[0]);
  return TRUE;
}

static void
read_tags (const Layout *layout, InlayImage *image)
{
  guint16 orientation = 0;
  TIFFGetField (layout->tiff, TIFFTAG_ORIENTATION, &orientation);
  image->orientation = orientation;
  image->has_16_bits = layout->bits > 8;

  guint32 size = 0;
  gconstpointer profile = NULL;
  if (TIFFGetField (layout->tiff, TIFFTAG_ICCPROFILE, &size, &profile))
    image->profile = g_bytes_new (profile, size);
}

static gboolean
read_image (TIFF *tiff, const InlayImageSource *source, InlayImage *image, GError **error)
{
  Layout layout = get_layout (tiff);
  if (!inlay_texture_check_size (layout.width, layout.height, error))
    return FALSE;
  int n_colors = count_colors (&layout);
  if (n_colors == 0)
    return inlay_image_read_pixbuf (source, image, error);

  read_tags (&layout, image);
  image->texture = inlay_texture_allocate (
      layout.format == SAMPLEFORMAT_IEEEFP ? INLAY_TEXELS_FLOAT : INLAY_TEXELS_UNORM16,
      layout.width, layout.height, error);
  return image->texture != NULL && (read_pixels (&layout, n_colors, image) || fail (error));
}

gboolean
inlay_image_read_tiff (const InlayImageSource *source, InlayImage *image, GError **error)
{
  if (source->path == NULL)
    return inlay_image_read_pixbuf (source, image, error);

  TIFFOpenOptions *options = TIFFOpenOptionsAlloc ();
  TIFFOpenOptionsSetErrorHandlerExtR (options, ignore_message, NULL);
  TIFFOpenOptionsSetWarningHandlerExtR (options, ignore_message, NULL);
  /* Not mapped, since a mapped file that is overwritten meanwhile ends the process. */
  TIFF *tiff = TIFFOpenExt (source->path, "rm", options);
  TIFFOpenOptionsFree (options);
  if (tiff == NULL)
    return fail (error);

  gboolean read = read_image (tiff, source, image, error);
  TIFFClose (tiff);
  return read;
}
