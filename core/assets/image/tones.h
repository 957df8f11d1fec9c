/* Whether an image is line art, going by a sample of its texels. */
#pragma once

#include "core/assets/image/texture.h"

G_BEGIN_DECLS

/* For each of red, green, blue and alpha. */
typedef struct {
  /* 0 and 1 if it seems to have only one value. */
  float low[4];
  float high[4];
  /* Whether most of its contrast is in steps from the one to the other. */
  gboolean is_two_tone[4];
} InlayTones;

InlayTones inlay_texture_find_tones (const InlayTexture *self);

G_END_DECLS
