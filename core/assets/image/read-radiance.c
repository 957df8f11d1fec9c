#include "core/assets/image/readers.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <stb_image.h>

typedef struct {
  FILE *stream;
  gboolean overran;
} Input;

/* stb_image takes the end of a file for endless zeros, and reports nothing. Line feeds end every
 * loop that it has, in the header or the pixels. */
static int
read_bytes (void *data, char *buffer, int size)
{
  Input *input = data;
  int count = (int) fread (buffer, 1, size, input->stream);
  if (count > 0)
    return count;

  input->overran = TRUE;
  memset (buffer, '\n', size);
  return size;
}

static void
skip_bytes (void *data, int count)
{
  Input *input = data;
  input->overran |= fseek (input->stream, count, SEEK_CUR) != 0;
}

static int
is_at_end (void *data)
{
  const Input *input = data;
  return input->overran;
}

static const stbi_io_callbacks callbacks = { read_bytes, skip_bytes, is_at_end };

static gboolean
fail (const Input *input, GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                       input->overran
                           ? _ ("The file is cut short")
                           : _ ("It is damaged, or is not RGBE stored from the top row"));
  return FALSE;
}

gboolean
inlay_image_read_radiance (const InlayImageSource *source, InlayImage *image, GError **error)
{
  Input input = { .stream = source->stream };
  int width = 0, height = 0;
  if (!stbi_info_from_callbacks (&callbacks, &input, &width, &height, NULL) ||
      fseek (source->stream, 0, SEEK_SET) != 0)
    return fail (&input, error);
  image->texture = inlay_texture_allocate (INLAY_TEXELS_FLOAT, width, height, error);
  if (image->texture == NULL)
    return FALSE;

  /* Three channels, since stb_image refuses the 2 GB that a 16K panorama takes in four. */
  float *rgb = stbi_loadf_from_callbacks (&callbacks, &input, &width, &height, NULL, 3);
  const InlayTextureLevel *level = &image->texture->levels[0];
  gboolean read = rgb != NULL && !input.overran && (guint) width == level->width &&
                  (guint) height == level->height;
  for (gsize y = 0; read && y < level->height; y++) {
    float *row = inlay_texture_get_row_from_top (image->texture, y);
    for (gsize x = 0; x < level->width; x++) {
      memcpy (row + 4 * x, rgb + 3 * (y * level->width + x), 3 * sizeof (float));
      row[4 * x + 3] = 1;
    }
  }
  stbi_image_free (rgb);
  return read || fail (&input, error);
}
