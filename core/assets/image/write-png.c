#include "core/assets/image/picture-writers.h"
#include "core/assets/image/png-errors.h"

#include <zlib.h>

static void
append (png_structp png, png_bytep data, size_t length)
{
  g_string_append_len (png_get_io_ptr (png), (const char *) data, (gssize) length);
}

static void
flush (png_structp png)
{
}

static gboolean
write_image (png_structp png, png_infop info, const guint8 *rgba, guint width, guint height)
{
  if (setjmp (png_jmpbuf (png)))
    return FALSE;

  png_set_IHDR (png, info, width, height, 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_sRGB (png, info, PNG_sRGB_INTENT_PERCEPTUAL);
  /* A render has few repeats to find, so searching for them costs much and saves little. */
  png_set_filter (png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_UP);
  png_set_compression_strategy (png, Z_RLE);
  png_write_info (png, info);
  for (gsize y = 0; y < height; y++)
    png_write_row (png, rgba + 4 * y * width);
  png_write_end (png, NULL);
  return TRUE;
}

GBytes *
inlay_picture_write_png (const InlayPicture *picture, GError **error)
{
  g_autoptr (GBytes) rgba = inlay_picture_to_srgb (picture);
  g_autoptr (GString) contents = g_string_new (NULL);
  png_structp png = png_create_write_struct (PNG_LIBPNG_VER_STRING, error, inlay_png_fail,
                                             inlay_png_ignore_warning);
  png_infop info = png_create_info_struct (png);
  png_set_write_fn (png, contents, append, flush);

  gboolean written =
      write_image (png, info, g_bytes_get_data (rgba, NULL), picture->width, picture->height);
  png_destroy_write_struct (&png, &info);
  return written ? g_string_free_to_bytes (g_steal_pointer (&contents)) : NULL;
}
