#include "core/assets/image/tones.h"

#include <math.h>

#include "core/assets/spread.h"

#define N_PLACES 2048
/* Of the whole range. An anti-aliased line one texel wide seldom rises all the way. */
#define LEAST_STEP 0.65f

typedef struct {
  float low;
  float high;
} Range;

static void
include (Range *range, Range more)
{
  *range = (Range){ MIN (range->low, more.low), MAX (range->high, more.high) };
}

static float
read_channel (const InlayTexture *self, guint x, guint y, guint channel)
{
  const InlayTextureLevel *level = &self->levels[0];
  float texel[4];

  inlay_texture_read (self, 0, (gsize) (y % level->height) * level->width + x % level->width, 1,
                      texel);
  return texel[channel];
}

static Range
find_range_at (const InlayTexture *self, guint place, guint channel)
{
  static const guint8 offsets[][2] = { { 0, 0 }, { 1, 0 }, { 0, 1 }, { 2, 2 } };
  const InlaySpreadPoint spot = inlay_spread_point (place, 0);
  const guint x = (guint) (spot.x * self->levels[0].width);
  const guint y = (guint) (spot.y * self->levels[0].height);
  Range range = { G_MAXFLOAT, -G_MAXFLOAT };

  for (guint i = 0; i < G_N_ELEMENTS (offsets); i++) {
    const float value = read_channel (self, x + offsets[i][0], y + offsets[i][1], channel);

    include (&range, (Range){ value, value });
  }
  return range;
}

InlayTones
inlay_texture_find_tones (const InlayTexture *self)
{
  InlayTones tones;

  for (guint channel = 0; channel < 4; channel++) {
    Range whole = { G_MAXFLOAT, -G_MAXFLOAT };
    double contrast = 0, steps = 0;

    for (guint i = 0; i < N_PLACES; i++) {
      const Range near = find_range_at (self, i, channel);
      const double step = near.high - near.low;

      include (&whole, near);
      contrast += step * step;
      steps += step * step * step;
    }
    tones.is_two_tone[channel] = steps >= LEAST_STEP * (whole.high - whole.low) * contrast;
    tones.low[channel] = whole.low < whole.high ? whole.low : 0;
    tones.high[channel] = whole.low < whole.high ? whole.high : 1;
  }
  return tones;
}
