#include "core/render/develop.h"

#include <math.h>

/* What a non-metal's gloss adds to its colour, and the curve takes away again. */
#define GLOSS 0.04f
#define SHOULDER (0.8f - GLOSS)
#define DESATURATION 0.15f

static void
apply_neutral_curve (float color[3])
{
  const float least = MAX (MIN (color[0], MIN (color[1], color[2])), 0);
  const float toe = least < 2 * GLOSS ? least - least * least / (4 * GLOSS) : GLOSS;
  const float peak = MAX (color[0], MAX (color[1], color[2])) - toe;

  for (guint i = 0; i < 3; i++)
    color[i] -= toe;
  if (peak <= SHOULDER)
    return;

  const float rolled = 1 - (1 - SHOULDER) * (1 - SHOULDER) / (peak + 1 - 2 * SHOULDER);
  const float vividness = 1 / (DESATURATION * (peak - rolled) + 1);

  for (guint i = 0; i < 3; i++)
    color[i] = rolled * (vividness * color[i] / peak + 1 - vividness);
}

/* The curve is for a surface's own colour, so an edge's is first freed of its coverage. */
static void
tone_pixel (float pixel[4])
{
  const float brightest = MAX (pixel[0], MAX (pixel[1], pixel[2]));
  const float coverage = MIN (MAX (pixel[3], brightest), 1);

  if (!(coverage > 0))
    return;
  for (guint i = 0; i < 3; i++)
    pixel[i] /= coverage;
  apply_neutral_curve (pixel);
  for (guint i = 0; i < 3; i++)
    pixel[i] *= coverage;
}

void
inlay_picture_develop (InlayPicture *picture, double exposure, InlayTone tone)
{
  const float gain = (float) exp2 (exposure);
  const gsize size = (gsize) 4 * picture->width * picture->height;

  for (float *pixel = picture->pixels; pixel < picture->pixels + size; pixel += 4) {
    for (guint i = 0; i < 3; i++)
      pixel[i] *= gain;
    if (tone == INLAY_TONE_NEUTRAL)
      tone_pixel (pixel);
  }
}
