/* Not through gdk-pixbuf, which ignores the profile of CMYK artwork, and fills the rest of a file
 * that is cut short with grey. */
#include "core/assets/image/orientation.h"
#include "core/assets/image/profile.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <jpeglib.h>
#include <setjmp.h>
/* It needs jpeglib.h first. */
#include <jerror.h>

#define EXIF_MARKER (JPEG_APP0 + 1)
#define ICC_MARKER (JPEG_APP0 + 2)

typedef struct {
  struct jpeg_error_mgr handlers;
  jmp_buf escape;
  GError **error;
} Failure;

static void
fail_with (j_common_ptr jpeg, const char *message)
{
  Failure *failure = (Failure *) jpeg->err;
  g_set_error_literal (failure->error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, message);
  longjmp (failure->escape, 1);
}

static void
on_error (j_common_ptr jpeg)
{
  char message[JMSG_LENGTH_MAX];
  jpeg->err->format_message (jpeg, message);
  fail_with (jpeg, message);
}

/* Most warnings are about harmless oddities. These mean that pixels are missing. */
static void
on_message (j_common_ptr jpeg, int level)
{
  int code = jpeg->err->msg_code;
  if (code == JWRN_HIT_MARKER ||
      (code == JWRN_JPEG_EOF && ((j_decompress_ptr) jpeg)->progressive_mode))
    fail_with (jpeg, _ ("The file is cut short"));
}

static void
read_markers (j_decompress_ptr jpeg, InlayImage *image)
{
  static const char exif[6] = "Exif";
  for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker != NULL; marker = marker->next) {
    if (marker->marker == EXIF_MARKER && marker->data_length > sizeof exif &&
        memcmp (marker->data, exif, sizeof exif) == 0)
      image->orientation = inlay_exif_get_orientation (marker->data + sizeof exif,
                                                       marker->data_length - sizeof exif);
  }

  JOCTET *profile = NULL;
  guint size = 0;
  if (jpeg_read_icc_profile (jpeg, &profile, &size))
    image->profile = g_bytes_new_take (profile, size);
}

static void
read_pixels (j_decompress_ptr jpeg, InlayImage *image)
{
  gboolean is_cmyk = jpeg->out_color_space == JCS_CMYK;
  if (!is_cmyk)
    jpeg->out_color_space = JCS_EXT_RGBA;
  jpeg_start_decompress (jpeg);

  /* Adobe's programs store the lack of each ink. */
  guint inversion = is_cmyk && jpeg->saw_Adobe_marker ? 0xff : 0;
  guint row_size = 4 * jpeg->output_width;
  JSAMPARRAY rows = jpeg->mem->alloc_sarray ((j_common_ptr) jpeg, JPOOL_IMAGE, row_size, 1);
  for (guint y = 0; y < jpeg->output_height; y++) {
    jpeg_read_scanlines (jpeg, rows, 1);
    guint16 *values = inlay_texture_get_row_from_top (image->texture, y);
    for (guint i = 0; i < row_size; i++)
      values[i] = (rows[0][i] ^ inversion) * 257;
  }
  if (is_cmyk)
    inlay_image_convert_inks (image);
}

static gboolean
read_image (j_decompress_ptr jpeg, Failure *failure, FILE *stream, InlayImage *image)
{
  if (setjmp (failure->escape))
    return FALSE;

  jpeg_create_decompress (jpeg);
  jpeg_stdio_src (jpeg, stream);
  jpeg_save_markers (jpeg, EXIF_MARKER, G_MAXUINT16);
  jpeg_save_markers (jpeg, ICC_MARKER, G_MAXUINT16);
  jpeg_read_header (jpeg, TRUE);
  read_markers (jpeg, image);
  image->texture = inlay_texture_allocate (INLAY_TEXELS_UNORM16, jpeg->image_width,
                                           jpeg->image_height, failure->error);
  if (image->texture == NULL)
    return FALSE;

  read_pixels (jpeg, image);
  return TRUE;
}

gboolean
inlay_image_read_jpeg (const InlayImageSource *source, InlayImage *image, GError **error)
{
  Failure failure = { .error = error };
  struct jpeg_decompress_struct jpeg = { .err = jpeg_std_error (&failure.handlers) };
  failure.handlers.error_exit = on_error;
  failure.handlers.emit_message = on_message;

  gboolean read = read_image (&jpeg, &failure, source->stream, image);
  jpeg_destroy_decompress (&jpeg);
  return read;
}
