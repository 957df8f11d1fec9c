#include "core/assets/image/orientation.h"

#define ORIENTATION_TAG 274
#define ENTRY_SIZE 12

/* What lies beyond the block reads as 0. */
static gsize
read_number (const guint8 *exif, gsize size, gsize offset, guint n_bytes)
{
  gsize number = 0;
  for (guint i = 0; offset + n_bytes <= size && i < n_bytes; i++)
    number = number << 8 | exif[offset + (exif[0] == 'M' ? i : n_bytes - 1 - i)];
  return number;
}

guint
inlay_exif_get_orientation (const guint8 *exif, gsize size)
{
  gsize directory = read_number (exif, size, 4, 4);
  gsize n_entries = read_number (exif, size, directory, 2);
  for (gsize i = 0; i < n_entries; i++) {
    gsize entry = directory + 2 + i * ENTRY_SIZE;
    if (read_number (exif, size, entry, 2) == ORIENTATION_TAG)
      return read_number (exif, size, entry + 8, 2);
  }
  return 0;
}

gboolean
inlay_image_turn_upright (InlayImage *image, GError **error)
{
  guint tag = image->orientation;
  if (tag < 2 || tag > 8)
    return TRUE;

  gboolean transposed = tag >= 5;
  gboolean from_right = tag == 2 || tag == 3 || tag == 6 || tag == 7;
  gboolean from_bottom = tag == 3 || tag == 4 || tag == 7 || tag == 8;
  InlayTexture *stored = image->texture;
  guint stored_width = stored->levels[0].width, stored_height = stored->levels[0].height;
  gsize width = transposed ? stored_height : stored_width;
  gsize height = transposed ? stored_width : stored_height;
  InlayTexture *upright = inlay_texture_allocate (stored->format, width, height, error);
  if (upright == NULL)
    return FALSE;

  gsize texel_size = inlay_texel_format_get_size (stored->format);
  for (guint row = 0; row < stored_height; row++) {
    const guint8 *texel = inlay_texture_get_row_from_top (stored, row);
    for (guint column = 0; column < stored_width; column++, texel += texel_size) {
      gsize x = transposed ? row : column, y = transposed ? column : row;
      gsize index = (from_bottom ? y : height - 1 - y) * width + (from_right ? width - 1 - x : x);
      memcpy ((guint8 *) upright->levels[0].texels + index * texel_size, texel, texel_size);
    }
  }
  inlay_texture_unref (stored);
  image->texture = upright;
  return TRUE;
}
