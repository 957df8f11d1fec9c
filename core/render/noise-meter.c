#include "core/render/noise-meter.h"

#include <math.h>

/* With fewer, a square may not yet have met what makes it noisy. */
#define FIRST_COUNT 8

struct InlayNoiseMeter {
  guint n_columns;
  guint n_rows;
  double level;
  gboolean *is_quiet;
  /* The picture at half as many samples, or NULL. */
  InlayPicture *earlier;
};

static InlayRegion
get_square (const InlayNoiseMeter *self, guint index, guint width, guint height)
{
  const guint x = index % self->n_columns * INLAY_NOISE_SQUARE;
  const guint y = index / self->n_columns * INLAY_NOISE_SQUARE;

  return (InlayRegion){ x, y, MIN (INLAY_NOISE_SQUARE, width - x),
                        MIN (INLAY_NOISE_SQUARE, height - y) };
}

InlayNoiseMeter *
inlay_noise_meter_new (guint width, guint height, InlayRegion region, double level)
{
  InlayNoiseMeter *self = g_new0 (InlayNoiseMeter, 1);

  self->n_columns = (width + INLAY_NOISE_SQUARE - 1) / INLAY_NOISE_SQUARE;
  self->n_rows = (height + INLAY_NOISE_SQUARE - 1) / INLAY_NOISE_SQUARE;
  self->level = level;
  self->is_quiet = g_new (gboolean, (gsize) self->n_columns * self->n_rows);
  for (guint i = 0; i < self->n_columns * self->n_rows; i++)
    self->is_quiet[i] = !inlay_regions_overlap (get_square (self, i, width, height), region);
  return self;
}

void
inlay_noise_meter_free (InlayNoiseMeter *self)
{
  inlay_picture_free (self->earlier);
  g_free (self->is_quiet);
  g_free (self);
}

guint
inlay_noise_meter_get_next_count (guint n_samples)
{
  return n_samples < FIRST_COUNT ? FIRST_COUNT : 1u << g_bit_storage (n_samples);
}

/* Near enough to what a screen shows. */
static float
as_seen (float light)
{
  return sqrtf (CLAMP (light, 0.0f, 1.0f));
}

/* A mean differs from that of its first half by about as much as it does from the truth. */
static double
measure (const InlayPicture *now, const InlayPicture *earlier, InlayRegion square)
{
  double sum = 0;

  for (guint y = square.y; y < square.y + square.height; y++) {
    const gsize first = 4 * ((gsize) y * now->width + square.x);

    for (gsize i = first; i < first + (gsize) 4 * square.width; i++) {
      const float change = as_seen (now->pixels[i]) - as_seen (earlier->pixels[i]);

      sum += change * change;
    }
  }
  return sqrt (sum / (3.0 * square.width * square.height));
}

gboolean
inlay_noise_meter_judge (InlayNoiseMeter *self, const InlayPicture *picture)
{
  gboolean all = TRUE;

  for (guint i = 0; i < self->n_columns * self->n_rows; i++) {
    if (!self->is_quiet[i] && self->earlier != NULL)
      self->is_quiet[i] =
          measure (picture, self->earlier, get_square (self, i, picture->width, picture->height)) <=
          self->level;
    all &= self->is_quiet[i];
  }
  inlay_picture_free (self->earlier);
  self->earlier = inlay_picture_copy (picture);
  return all;
}

gboolean
inlay_noise_meter_is_quiet_at (const InlayNoiseMeter *self, guint x, guint y)
{
  return self->is_quiet[y / INLAY_NOISE_SQUARE * self->n_columns + x / INLAY_NOISE_SQUARE];
}
