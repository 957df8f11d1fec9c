#include "core/assets/image/picture.h"

#include "core/assets/image/image-writer.h"
#include "core/assets/image/srgb-encoder.h"
#include "core/assets/parallel.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

static gsize
count_pixels (const InlayPicture *self)
{
  return (gsize) self->width * self->height;
}

InlayPicture *
inlay_picture_new (guint width, guint height)
{
  InlayPicture *self = g_new (InlayPicture, 1);
  self->width = width;
  self->height = height;
  self->pixels = g_new0 (float, 4 * count_pixels (self));
  return self;
}

InlayPicture *
inlay_picture_copy (const InlayPicture *self)
{
  InlayPicture *copy = g_memdup2 (self, sizeof *self);
  copy->pixels = g_memdup2 (self->pixels, 4 * count_pixels (self) * sizeof (float));
  return copy;
}

InlayPicture *
inlay_picture_crop (const InlayPicture *self, InlayRegion region)
{
  InlayPicture *part = inlay_picture_new (region.width, region.height);

  for (gsize y = 0; y < region.height; y++)
    memcpy (part->pixels + 4 * y * region.width,
            self->pixels + 4 * ((region.y + y) * self->width + region.x),
            sizeof (float[4]) * region.width);
  return part;
}

void
inlay_picture_free (InlayPicture *self)
{
  if (self == NULL)
    return;
  g_free (self->pixels);
  g_free (self);
}

/* Straight alpha cannot hold more light than coverage, as a glow or a highlight on glass has. Such
 * a pixel gets the least alpha that carries its light. Below @faintest, it has no colour. */
static inline void
straighten (const float *pixel, float faintest, float straight[4])
{
  float alpha = inlay_saturate (pixel[3]);
  for (guint c = 0; c < 3; c++)
    alpha = MAX (alpha, inlay_saturate (pixel[c]));

  const float scale = alpha >= faintest ? 1 / alpha : 0;
  for (guint c = 0; c < 3; c++)
    straight[c] = inlay_saturate (pixel[c]) * scale;
  straight[3] = alpha;
}

static void
encode_bytes (const float *pixels, gsize count, guint8 *bytes)
{
  const InlaySrgbEncoder *encoder = inlay_srgb_encoder_get ();

  for (gsize i = 0; i < 4 * count; i += 4) {
    float straight[4];

    straighten (pixels + i, 0.5f / 255, straight);
    for (guint c = 0; c < 3; c++)
      bytes[i + c] = inlay_srgb_encoder_run (encoder, straight[c]);
    bytes[i + 3] = (guint8) (straight[3] * 255 + 0.5f);
  }
}

static void
encode_any (const InlayImageShape *shape, const float *pixels, guint count, guint8 *row)
{
  for (guint i = 0; i < count; i++) {
    float straight[4];

    straighten (pixels + (gsize) 4 * i, 0.5f / 65535, straight);
    for (guint c = 0; c < 4; c++)
      inlay_image_shape_store (shape, row, i, c, &straight[c], 1);
  }
}

GBytes *
inlay_picture_to_srgb (const InlayPicture *self)
{
  guint8 *bytes = g_malloc (4 * count_pixels (self));

  encode_bytes (self->pixels, count_pixels (self), bytes);
  return g_bytes_new_take (bytes, 4 * count_pixels (self));
}

static gboolean
has_extension (const char *path, InlayImageType type)
{
  const char *suffix = strrchr (path, '.');

  return suffix != NULL && g_ascii_strcasecmp (suffix, inlay_image_type_get_extension (type)) == 0;
}

gboolean
inlay_picture_can_save_as (const char *path)
{
  return has_extension (path, INLAY_IMAGE_PNG_8) || has_extension (path, INLAY_IMAGE_EXR);
}

gboolean
inlay_picture_path_is_png (const char *path)
{
  return has_extension (path, INLAY_IMAGE_PNG_8);
}

/* A picture's strips, which threads take in turn. */
typedef struct {
  const InlayPicture *picture;
  InlayImageShape shape;
  InlayImageWriter *writer;
  gint next;
  /* The first that any thread meets. */
  GError *error;
} Strips;

static gboolean
put_strip (const Strips *self, guint strip, guint8 *rows, GError **error)
{
  const InlayImageShape *shape = &self->shape;
  const float *pixels = self->picture->pixels + (gsize) 4 * INLAY_STRIP_ROWS * strip * shape->width;
  const guint count = inlay_image_shape_count_rows (shape, strip) * shape->width;

  if (shape->type == INLAY_IMAGE_EXR)
    return inlay_image_writer_put (self->writer, strip, (const guint8 *) pixels, error);
  if (shape->type == INLAY_IMAGE_PNG_8 && shape->is_color)
    encode_bytes (pixels, count, rows);
  else
    encode_any (shape, pixels, count, rows);
  return inlay_image_writer_put (self->writer, strip, rows, error);
}

static gpointer
put_strips (gpointer data)
{
  Strips *self = data;
  g_autofree guint8 *rows =
      g_malloc_n (INLAY_STRIP_ROWS, inlay_image_shape_get_row_size (&self->shape));
  GError *error = NULL;

  while (error == NULL) {
    const guint strip = (guint) g_atomic_int_add (&self->next, 1);

    if (strip >= inlay_image_shape_count_strips (&self->shape))
      return NULL;
    put_strip (self, strip, rows, &error);
  }
  if (!g_atomic_pointer_compare_and_exchange (&self->error, NULL, error))
    g_error_free (error);
  return NULL;
}

static gboolean
write_strips (const InlayPicture *self, InlayImageType type, InlayPngOptions png,
              GOutputStream *stream, GError **error)
{
  Strips strips = { .picture = self,
                    .shape = { type, self->width, self->height, 4, !png.is_data } };
  g_autoptr (InlayImageWriter) writer = inlay_image_writer_new (stream, &strips.shape, error);

  if (writer == NULL)
    return FALSE;
  strips.writer = writer;
  inlay_workers_share (&(InlayWorkers){ .threads = png.threads },
                       inlay_image_shape_count_strips (&strips.shape), put_strips, &strips);
  if (strips.error == NULL)
    return inlay_image_writer_finish (writer, error);
  g_propagate_error (error, strips.error);
  return FALSE;
}

/* GLib's own messages name its temporary file, which the user has never heard of. */
static const char *
describe_cause (const GError *cause)
{
  if (g_error_matches (cause, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    return _ ("Its folder does not exist");
  if (g_error_matches (cause, G_FILE_ERROR, G_FILE_ERROR_ISDIR))
    return _ ("It is a folder");
  if (g_error_matches (cause, G_FILE_ERROR, G_FILE_ERROR_ACCES))
    return _ ("Permission denied");
  return cause->message;
}

static gboolean
write_picture (const InlayPicture *self, const char *path, InlayPngOptions png, GError **error)
{
  if (!inlay_picture_can_save_as (path)) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                         _ ("The name must end in .png or .exr"));
    return FALSE;
  }

  const InlayImageType type = png.bits == 16 ? INLAY_IMAGE_PNG_16 : INLAY_IMAGE_PNG_8;
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  GMemoryOutputStream *memory = G_MEMORY_OUTPUT_STREAM (stream);
  /* GLib would replace a link, and leave its target as it was. */
  g_autofree char *real = realpath (path, NULL);

  return write_strips (self, has_extension (path, type) ? type : INLAY_IMAGE_EXR, png, stream,
                       error) &&
         g_file_set_contents (real ?: path, g_memory_output_stream_get_data (memory),
                              (gssize) g_memory_output_stream_get_data_size (memory), error);
}

gboolean
inlay_picture_save (const InlayPicture *self, const char *path, GError **error)
{
  return inlay_picture_save_with (self, path, (InlayPngOptions){ .bits = 8 }, error);
}

gboolean
inlay_picture_save_with (const InlayPicture *self, const char *path, InlayPngOptions png,
                         GError **error)
{
  g_return_val_if_fail (png.bits == 8 || png.bits == 16, FALSE);

  g_autoptr (GError) cause = NULL;
  if (write_picture (self, path, png, &cause))
    return TRUE;

  g_autofree char *name = g_filename_display_name (path);
  g_set_error (error, cause->domain, cause->code, _ ("Cannot save “%s”: %s"), name,
               describe_cause (cause));
  return FALSE;
}
