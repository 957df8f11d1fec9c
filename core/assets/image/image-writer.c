#include "core/assets/image/image-encoder.h"
#include "core/assets/image/srgb-encoder.h"
#include "core/graph/srgb.h"

struct InlayImageWriter {
  InlayImageShape shape;
  const InlayImageEncoder *encoder;
  gpointer state;

  /* Guards the rest, and the stream. */
  GMutex mutex;
  guint n_written;
  /* For each strip, its bytes while it waits for those before it. */
  GBytes **waiting;
};

const char *
inlay_image_type_get_extension (InlayImageType type)
{
  return type == INLAY_IMAGE_EXR ? ".exr" : ".png";
}

gsize
inlay_image_shape_get_row_size (const InlayImageShape *self)
{
  static const gsize sample_sizes[] = {
    [INLAY_IMAGE_PNG_8] = 1, [INLAY_IMAGE_PNG_16] = 2, [INLAY_IMAGE_EXR] = sizeof (float)
  };

  return sample_sizes[self->type] * self->n_channels * self->width;
}

guint
inlay_image_shape_count_strips (const InlayImageShape *self)
{
  return (self->height + INLAY_STRIP_ROWS - 1) / INLAY_STRIP_ROWS;
}

guint
inlay_image_shape_count_rows (const InlayImageShape *self, guint strip)
{
  return MIN (INLAY_STRIP_ROWS, self->height - strip * INLAY_STRIP_ROWS);
}

typedef float Floats __attribute__ ((vector_size (16), aligned (4)));
typedef gint32 Integers __attribute__ ((vector_size (16)));

/* As inlay_saturate(). */
static inline Floats
saturate_four (Floats values)
{
  const Integers one = (Integers) (Floats){ 1, 1, 1, 1 };

  return (Floats) (((Integers) values & (values > 0) & (values < 1)) | (one & (values >= 1)));
}

static void
store_raw_bytes (guint8 *samples, gsize step, const float *values, guint count)
{
  guint i = 0;

  for (; i + 4 <= count; i += 4, samples += 4 * step) {
    const Floats scaled = saturate_four (*(const Floats *) (values + i)) * 255 + 0.5f;
    const Integers codes = __builtin_convertvector(scaled, Integers);

#pragma GCC unroll 4
    for (guint j = 0; j < 4; j++)
      samples[j * step] = (guint8) codes[j];
  }
  for (; i < count; i++, samples += step)
    *samples = (guint8) (inlay_saturate (values[i]) * 255 + 0.5f);
}

static void
store_bytes (guint8 *samples, gsize step, const float *values, guint count, gboolean srgb)
{
  const InlaySrgbEncoder *encoder = inlay_srgb_encoder_get ();

  if (srgb) {
    for (guint i = 0; i < count; i++)
      samples[i * step] = inlay_srgb_encoder_run (encoder, inlay_saturate (values[i]));
  } else {
    store_raw_bytes (samples, step, values, count);
  }
}

static void
store_words (guint16 *samples, gsize step, const float *values, guint count, gboolean srgb)
{
  for (guint i = 0; i < count; i++) {
    const double value = inlay_saturate (values[i]);

    samples[i * step] =
        GUINT16_TO_BE ((guint16) ((srgb ? inlay_srgb_encode (value) : value) * 65535 + 0.5));
  }
}

void
inlay_image_shape_store (const InlayImageShape *self, guint8 *row, guint x, guint channel,
                         const float *values, guint count)
{
  const gsize step = self->n_channels, first = x * step + channel;
  const gboolean srgb = self->is_color && channel < 3;

  switch (self->type) {
  case INLAY_IMAGE_PNG_8:
    store_bytes (row + first, step, values, count, srgb);
    break;
  case INLAY_IMAGE_PNG_16:
    store_words ((guint16 *) row + first, step, values, count, srgb);
    break;
  case INLAY_IMAGE_EXR:
    for (guint i = 0; i < count; i++)
      ((float *) row)[first + i * step] = values[i];
    break;
  }
}

InlayImageWriter *
inlay_image_writer_new (GOutputStream *stream, const InlayImageShape *shape, GError **error)
{
  g_autoptr (InlayImageWriter) self = g_new0 (InlayImageWriter, 1);

  self->shape = *shape;
  self->encoder = shape->type == INLAY_IMAGE_EXR ? &inlay_exr_encoder : &inlay_png_encoder;
  self->waiting = g_new0 (GBytes *, inlay_image_shape_count_strips (shape));
  g_mutex_init (&self->mutex);
  self->state = self->encoder->start (stream, &self->shape, error);
  return self->state != NULL ? g_steal_pointer (&self) : NULL;
}

void
inlay_image_writer_free (InlayImageWriter *self)
{
  for (guint i = 0; i < inlay_image_shape_count_strips (&self->shape); i++)
    g_clear_pointer (&self->waiting[i], g_bytes_unref);
  if (self->state != NULL)
    self->encoder->free (self->state);
  g_mutex_clear (&self->mutex);
  g_free (self->waiting);
  g_free (self);
}

gboolean
inlay_image_writer_put (InlayImageWriter *self, guint strip, const guint8 *rows, GError **error)
{
  const guint n_strips = inlay_image_shape_count_strips (&self->shape);
  GBytes *compressed = self->encoder->compress (self->state, strip, rows, error);

  if (compressed == NULL)
    return FALSE;

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  self->waiting[strip] = compressed;
  for (; self->n_written < n_strips && self->waiting[self->n_written] != NULL; self->n_written++) {
    g_autoptr (GBytes) next = g_steal_pointer (&self->waiting[self->n_written]);

    if (!self->encoder->append (self->state, self->n_written, next, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
inlay_image_writer_finish (InlayImageWriter *self, GError **error)
{
  g_return_val_if_fail (self->n_written == inlay_image_shape_count_strips (&self->shape), FALSE);

  return self->encoder->finish (self->state, error);
}
