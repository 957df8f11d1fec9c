#include "core/scene/shot.h"

#include <math.h>

float
inlay_shot_get_pixel_size (const InlayShot *self)
{
  const InlayCamera *camera = &self->camera;
  const float span =
      camera->height > 0 ? camera->height : 2 * tanf (camera->fov * ((float) G_PI / 360));

  return span / (float) MAX (self->height, 1);
}

void
inlay_shot_get_cone (const InlayShot *self, float *width, float *spread)
{
  /* Several samples already average over the pixel, so a whole one each would blur twice. */
  const float size = (self->samples > 1 ? 0.5f : 1.0f) * inlay_shot_get_pixel_size (self);
  const gboolean orthographic = self->camera.height > 0;

  *width = orthographic ? size : 0;
  *spread = orthographic ? 0 : size;
}

/* Sobol's first two dimensions, so that the first 2ⁿ samples have a row, a column and a cell each.
 * They lie in the middle of their rows and columns, but for the first, which moves from beside the
 * pixel's centre onto it. */
void
inlay_place_sample (guint index, guint n_planned, float offset[2])
{
  guint32 x = 1u << 31;
  guint32 y = 1u << 31;
  float half_row = index > 0 ? ldexpf (0.5f, -(int) g_bit_storage (MAX (n_planned - 1, index))) : 0;

  for (guint32 bit = 1u << 31, pattern = bit; index > 0; index >>= 1) {
    if (index & 1) {
      x ^= bit;
      y ^= pattern;
    }
    bit >>= 1;
    pattern ^= pattern >> 1;
  }
  offset[0] = ldexpf ((float) x, -32) + half_row - 0.5f;
  offset[1] = ldexpf ((float) y, -32) + half_row - 0.5f;
}
