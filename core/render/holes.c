#include "core/render/holes.h"

static gboolean
has_opaque_backdrop (const InlayScene *scene)
{
  float mean[4] = { 0 };

  if (scene->backplate != NULL)
    inlay_texture_read (scene->backplate, scene->backplate->n_levels - 1, 0, 1, mean);
  /* Mipmaps are rounded. */
  return !scene->has_background || scene->background[3] >= 1 || mean[3] > 0.99999f;
}

gboolean
inlay_scene_may_leave_holes (const InlayScene *self)
{
  gboolean blends = FALSE;

  for (guint i = 0; i < self->n_materials; i++)
    blends |= self->materials[i].state.blend.enabled;
  return blends && has_opaque_backdrop (self);
}

void
inlay_picture_fill_holes (InlayPicture *picture)
{
  for (gsize i = 0; i < (gsize) picture->width * picture->height; i++)
    picture->pixels[4 * i + 3] = 1;
}
