#include "core/assets/image/orientation.h"
#include "core/assets/image/png-errors.h"

#include <glib/gi18n-lib.h>

static void
read_bytes (png_structp png, png_bytep data, size_t length)
{
  if (fread (data, 1, length, png_get_io_ptr (png)) != length)
    png_error (png, _ ("The file is cut short"));
}

static GBytes *
get_profile (png_structp png, png_infop info)
{
  png_charp name = NULL;
  int compression = 0;
  png_bytep data = NULL;
  png_uint_32 size = 0;
  return png_get_iCCP (png, info, &name, &compression, &data, &size) ? g_bytes_new (data, size)
                                                                     : NULL;
}

static guint
get_orientation (png_structp png, png_infop info)
{
  png_bytep exif = NULL;
  png_uint_32 size = 0;
  return png_get_eXIf_1 (png, info, &size, &exif) ? inlay_exif_get_orientation (exif, size) : 0;
}

static void
read_pixels (png_structp png, png_infop info, InlayTexture *texture)
{
  png_set_expand_16 (png);
  png_set_gray_to_rgb (png);
  png_set_add_alpha (png, G_MAXUINT16, PNG_FILLER_AFTER);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_swap (png);
  int n_passes = png_set_interlace_handling (png);
  png_read_update_info (png, info);

  for (int pass = 0; pass < n_passes; pass++) {
    for (guint y = 0; y < texture->levels[0].height; y++)
      png_read_row (png, inlay_texture_get_row_from_top (texture, y), NULL);
  }
}

static gboolean
skip_pixels (png_structp png, png_infop info, GError **error)
{
  const guint height = png_get_image_height (png, info);

  if (!inlay_texture_check_size (png_get_image_width (png, info), height, error))
    return FALSE;
  for (guint row = png_set_interlace_handling (png) * height; row > 0; row--)
    png_read_row (png, NULL, NULL);
  return TRUE;
}

static gboolean
read_image (png_structp png, png_infop info, InlayImage *image, GError **error)
{
  if (setjmp (png_jmpbuf (png)))
    return FALSE;

  /* Our own limit is lower, and has the better message. */
  png_set_user_limits (png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_read_info (png, info);
  if (image == NULL)
    return skip_pixels (png, info, error);

  image->has_16_bits = png_get_bit_depth (png, info) == 16;
  image->profile = get_profile (png, info);
  image->orientation = get_orientation (png, info);
  image->texture = inlay_texture_allocate (INLAY_TEXELS_UNORM16, png_get_image_width (png, info),
                                           png_get_image_height (png, info), error);
  if (image->texture == NULL)
    return FALSE;

  read_pixels (png, info, image->texture);
  return TRUE;
}

gboolean
inlay_image_read_png (const InlayImageSource *source, InlayImage *image, GError **error)
{
  png_structp png = png_create_read_struct (PNG_LIBPNG_VER_STRING, error, inlay_png_fail,
                                            inlay_png_ignore_warning);
  png_infop info = png_create_info_struct (png);
  png_set_read_fn (png, source->stream, read_bytes);
  gboolean read = read_image (png, info, source->discards_pixels ? NULL : image, error);
  png_destroy_read_struct (&png, &info, NULL);
  return read;
}
