/* libpng compresses a whole image on one thread. Here each strip is deflated alone and ends on a
 * byte, so the strips join into one zlib stream, an IDAT chunk each. */
#include <glib/gi18n-lib.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <zlib.h>

#include "core/assets/image/image-encoder.h"

#define FILTER_SUB 1
#define FILTER_UP 2

typedef guint8 Bytes __attribute__ ((vector_size (16), aligned (1), may_alias));

typedef struct {
  GOutputStream *stream;
  const InlayImageShape *shape;
  /* Adler's, of the filtered rows so far. */
  guint32 checksum;
} Png;

/* What compress() makes. */
typedef struct {
  guint32 checksum;
  guint8 deflated[];
} Strip;

static gboolean
write_chunk (const Png *self, const char *name, gconstpointer data, gsize size, GError **error)
{
  const guint32 length = GUINT32_TO_BE ((guint32) size);
  const guint32 crc =
      GUINT32_TO_BE (crc32_gzip_refl (crc32_gzip_refl (0, (const guint8 *) name, 4), data, size));
  GOutputVector pieces[] = { { &length, 4 }, { name, 4 }, { data, size }, { &crc, 4 } };

  return g_output_stream_writev_all (self->stream, pieces, G_N_ELEMENTS (pieces), NULL, NULL,
                                     error);
}

static gboolean
write_header (const Png *self, GError **error)
{
  static const guint8 color_types[] = { [1] = 0, [3] = 2, [4] = 6 };
  static const guint8 perceptual_intent = 0, zlib_header[] = { 0x78, 0x01 };
  const InlayImageShape *shape = self->shape;
  const struct __attribute__ ((packed)) {
    guint32 width, height;
    guint8 depth, color_type, compression, filtering, interlacing;
  } header = { .width = GUINT32_TO_BE (shape->width),
               .height = GUINT32_TO_BE (shape->height),
               .depth = shape->type == INLAY_IMAGE_PNG_16 ? 16 : 8,
               .color_type = color_types[shape->n_channels] };

  return g_output_stream_write_all (self->stream, "\x89PNG\r\n\x1a\n", 8, NULL, NULL, error) &&
         write_chunk (self, "IHDR", &header, sizeof header, error) &&
         (!shape->is_color || write_chunk (self, "sRGB", &perceptual_intent, 1, error)) &&
         write_chunk (self, "IDAT", zlib_header, sizeof zlib_header, error);
}

static gpointer
start (GOutputStream *stream, const InlayImageShape *shape, GError **error)
{
  const Png self = { stream, shape, .checksum = 1 };

  return write_header (&self, error) ? g_memdup2 (&self, sizeof self) : NULL;
}

static void
subtract (guint8 *result, const guint8 *a, const guint8 *b, gsize size)
{
  gsize i = 0;

  for (; i + sizeof (Bytes) <= size; i += sizeof (Bytes))
    *(Bytes *) (result + i) = *(const Bytes *) (a + i) - *(const Bytes *) (b + i);
  for (; i < size; i++)
    result[i] = a[i] - b[i];
}

/* A strip's first row cannot refer to the one above, which another thread may be making. */
static void
filter_rows (const InlayImageShape *shape, const guint8 *rows, guint n_rows, guint8 *filtered)
{
  const gsize row = inlay_image_shape_get_row_size (shape), pixel = row / shape->width;

  filtered[0] = FILTER_SUB;
  memcpy (filtered + 1, rows, pixel);
  subtract (filtered + 1 + pixel, rows + pixel, rows, row - pixel);
  for (guint y = 1; y < n_rows; y++) {
    filtered[y * (row + 1)] = FILTER_UP;
    subtract (filtered + y * (row + 1) + 1, rows + y * row, rows + (y - 1) * row, row);
  }
}

static gsize
get_filtered_size (const InlayImageShape *shape, guint strip)
{
  return (inlay_image_shape_get_row_size (shape) + 1) * inlay_image_shape_count_rows (shape, strip);
}

static GBytes *
compress_strip (gpointer state, guint index, const guint8 *rows, GError **error)
{
  const InlayImageShape *shape = ((const Png *) state)->shape;
  const gsize size = get_filtered_size (shape, index), room = size + size / 1024 + 1024;
  g_autofree guint8 *filtered = g_malloc (size);
  g_autofree guint8 *scratch = g_malloc (ISAL_DEF_LVL1_DEFAULT);
  /* ISA-L reads fields that its initialiser for one-shot use leaves unset. */
  g_autofree struct isal_zstream *stream = g_new0 (struct isal_zstream, 1);
  g_autofree Strip *strip = g_malloc (sizeof *strip + room);

  filter_rows (shape, rows, inlay_image_shape_count_rows (shape, index), filtered);
  strip->checksum = isal_adler32 (1, filtered, size);

  isal_deflate_stateless_init (stream);
  stream->level = 1;
  stream->level_buf = scratch;
  stream->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
  stream->end_of_stream = index + 1 == inlay_image_shape_count_strips (shape);
  stream->flush = stream->end_of_stream ? NO_FLUSH : FULL_FLUSH;
  stream->next_in = filtered;
  stream->avail_in = size;
  stream->next_out = strip->deflated;
  stream->avail_out = room;
  if (isal_deflate_stateless (stream) != COMP_OK) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("Compression failed"));
    return NULL;
  }
  return g_bytes_new (strip, sizeof *strip + stream->total_out);
}

static gboolean
append (gpointer state, guint index, GBytes *compressed, GError **error)
{
  Png *self = state;
  gsize size;
  const Strip *strip = g_bytes_get_data (compressed, &size);

  self->checksum = adler32_combine (self->checksum, strip->checksum,
                                    (z_off_t) get_filtered_size (self->shape, index));
  return write_chunk (self, "IDAT", strip->deflated, size - sizeof *strip, error);
}

static gboolean
finish (gpointer state, GError **error)
{
  const Png *self = state;
  const guint32 checksum = GUINT32_TO_BE (self->checksum);

  return write_chunk (self, "IDAT", &checksum, sizeof checksum, error) &&
         write_chunk (self, "IEND", "", 0, error);
}

const InlayImageEncoder inlay_png_encoder = { start, compress_strip, append, finish, g_free };
