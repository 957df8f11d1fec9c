/* From a render's light to the picture that is kept. */
#pragma once

#include "core/assets/image/picture.h"

G_BEGIN_DECLS

typedef enum {
  INLAY_TONE_NONE,
  /* Khronos' PBR Neutral: a colour under white light keeps its hue and saturation, and highlights
   * roll off to white. */
  INLAY_TONE_NEUTRAL,
} InlayTone;

/* @exposure is in stops. Alpha stays as it is. */
void inlay_picture_develop (InlayPicture *picture, double exposure, InlayTone tone);

G_END_DECLS
