#include "core/bake/bake-picture.h"

static void
compose (const InlayLayerTile *tile, InlayPlane *channels, gconstpointer data)
{
  const InlayBakeLayer *layer = data;

  for (guint i = 0; i < 3; i++)
    channels[i] = tile->values[i % inlay_bake_value_get_size (layer->value)];
  for (guint i = 0; i < INLAY_TILE_TEXELS; i++)
    channels[3].at[i] = tile->weight.at[i] > 0 ? 1 : 0;
}

InlayPicture *
inlay_bake_picture (InlayProgram *program, InlayBakeValue value, const InlayAtlas *atlas,
                    const InlayBakeGrid *grid, const InlayRenderOptions *options, GError **error)
{
  const InlayBakeLayer layer = { .program = program, .value = value };
  g_autoptr (InlayAtlas) square = atlas == NULL ? inlay_atlas_new_unit_square () : NULL;
  g_autoptr (InlayBaker) baker =
      inlay_baker_new (atlas != NULL ? atlas : square, &layer, 1, options, error);
  g_autoptr (InlayPicture) picture = inlay_picture_new (grid->width, grid->height);
  InlayBakeImage image = { .shape = { INLAY_IMAGE_EXR, .n_channels = 4 },
                           .memory = (guint8 *) picture->pixels,
                           .compose = compose,
                           .data = &layer };

  if (baker == NULL || !inlay_baker_paint (baker, grid, &image, 1, error))
    return NULL;
  return g_steal_pointer (&picture);
}
