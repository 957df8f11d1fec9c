#include "core/scene/shot.h"

#include <math.h>

void
inlay_shot_get_cone (const InlayShot *self, float *width, float *spread)
{
  /* Several samples already average over the pixel, so a whole one each would blur twice. */
  const double pixels = self->samples > 1 ? 0.5 : 1.0;
  const double share = pixels / MAX (self->height, 1);
  const gboolean orthographic = self->camera.height > 0;

  *width = orthographic ? (float) (share * self->camera.height) : 0;
  *spread = orthographic ? 0 : (float) (share * 2 * tan (self->camera.fov * G_PI / 360));
}
