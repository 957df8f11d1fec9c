#include "core/assets/image/hidden-normals.h"

#include "core/assets/image/texture-private.h"
#include "core/assets/spread.h"

#define MOST_LOOKS 4096
/* Scaling a map down, or compressing it, leaves its normals only roughly of unit length. */
#define LENGTH_TOLERANCE 0.2f
#define LEAST_SHARE 0.8

typedef struct {
  guint n_texels;
  guint n_normals;
} Tally;

/* One light grey is of unit length too, but belongs to a mask or a height. */
static gboolean
is_normal (const float texel[4])
{
  const float x = 2 * texel[0] - 1, y = 2 * texel[1] - 1, z = 2 * texel[2] - 1;

  return z > 0 && (z != x || z != y) &&
         fabsf (sqrtf (x * x + y * y + z * z) - 1) < LENGTH_TOLERANCE;
}

static gboolean
holds_normals (Tally tally)
{
  return tally.n_normals > LEAST_SHARE * tally.n_texels;
}

static gboolean
is_cut_out_normal_map (const InlayTexture *texture)
{
  const InlayTextureLevel *level = &texture->levels[0];
  const guint n_looks = MIN (4 * inlay_texture_level_count_texels (level), MOST_LOOKS);
  Tally shown = { 0 }, hidden = { 0 };

  for (guint i = 0; i < n_looks; i++) {
    const InlaySpreadPoint spot = inlay_spread_point (i, 0);
    const gsize row = (gsize) (spot.y * level->height);
    float texel[4];

    inlay_texture_read (texture, 0, row * level->width + (gsize) (spot.x * level->width), 1, texel);

    Tally *tally = texel[3] > 0 ? &shown : &hidden;

    tally->n_texels++;
    tally->n_normals += is_normal (texel);
  }
  return holds_normals (shown) && !holds_normals (hidden);
}

void
inlay_image_flatten_hidden_normals (InlayImage *image)
{
  const InlayTextureLevel *level = &image->texture->levels[0];
  const guint16 half = image->has_16_bits ? 0x8000 : 0x8080;
  guint16 (*integers)[4] = level->texels;
  float (*floats)[4] = level->texels;

  if (!is_cut_out_normal_map (image->texture))
    return;
  for (gsize i = 0; i < inlay_texture_level_count_texels (level); i++) {
    if (image->texture->format == INLAY_TEXELS_UNORM16 && integers[i][3] == 0)
      memcpy (integers[i], (guint16[]){ half, half, G_MAXUINT16 }, sizeof (guint16[3]));
    else if (image->texture->format == INLAY_TEXELS_FLOAT && floats[i][3] <= 0)
      memcpy (floats[i], (float[]){ 0.5f, 0.5f, 1 }, sizeof (float[3]));
  }
}
