/* gdk-pixbuf decodes the pixels, but its loader passes over the profile and the orientation. */
#include "core/assets/image/orientation.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#define RIFF_HEADER_SIZE 12
#define MAX_CHUNK_SIZE (16 << 20)
/* An animation has a chunk for each frame, but a still has only a few. */
#define MAX_CHUNKS 64

typedef struct {
  char name[4];
  guint32 size;
} ChunkHeader;

/* The contents of the first chunk called @name; NULL if there is none, or it is cut short. */
static GBytes *
read_chunk (FILE *stream, const char *name)
{
  long offset = RIFF_HEADER_SIZE;
  ChunkHeader header;

  for (guint i = 0; i < MAX_CHUNKS; i++) {
    if (fseek (stream, offset, SEEK_SET) != 0 || fread (&header, sizeof header, 1, stream) != 1)
      break;

    const gsize size = GUINT32_FROM_LE (header.size);

    if (memcmp (header.name, name, sizeof header.name) == 0 && size > 0 && size <= MAX_CHUNK_SIZE) {
      g_autofree guint8 *data = g_malloc (size);

      return fread (data, size, 1, stream) == 1 ? g_bytes_new_take (g_steal_pointer (&data), size)
                                                : NULL;
    }
    offset += (long) (sizeof header + size + size % 2);
  }
  return NULL;
}

static guint
read_orientation (FILE *stream)
{
  /* Some programs keep the mark that the block has in a JPEG. */
  static const char mark[] = "Exif\0";
  g_autoptr (GBytes) chunk = read_chunk (stream, "EXIF");
  gsize size = 0;

  if (chunk == NULL)
    return 0;

  const guint8 *exif = g_bytes_get_data (chunk, &size);
  const gsize start = size > sizeof mark && memcmp (exif, mark, sizeof mark) == 0 ? sizeof mark : 0;

  return inlay_exif_get_orientation (exif + start, size - start);
}

/* The loader takes a file that is cut short for a blank image. This leaves @stream at its start. */
static gboolean
is_whole (FILE *stream)
{
  ChunkHeader riff;
  const gboolean has_end = fread (&riff, sizeof riff, 1, stream) == 1 &&
                           fseek (stream, (long) GUINT32_FROM_LE (riff.size) - 1, SEEK_CUR) == 0 &&
                           fgetc (stream) != EOF;

  return fseek (stream, 0, SEEK_SET) == 0 && has_end;
}

gboolean
inlay_image_read_webp (const InlayImageSource *source, InlayImage *image, GError **error)
{
  if (!is_whole (source->stream)) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("The file is cut short"));
    return FALSE;
  }
  if (!inlay_image_read_pixbuf (source, image, error))
    return FALSE;
  if (image->profile == NULL)
    image->profile = read_chunk (source->stream, "ICCP");
  image->orientation = read_orientation (source->stream);
  return TRUE;
}
