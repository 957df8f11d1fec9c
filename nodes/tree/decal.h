/* What the decal's descriptor and its lowering share. */
#pragma once

#include "nodes/node.h"

enum {
  SELECTOR,
  DECAL_TEXTURE_SPACE,
  STRENGTH,
  DECAL_COLOR,
  DECAL_REFLECTANCE,
  DECAL_TRANSPARENCY,
  DECAL_DISPLACEMENT,
  DECAL_ROUGHNESS,
  DECAL_METALLIC,
  BACK_COLOR,
  BASE_COLOR,
  BASE_REFLECTANCE,
  BASE_TRANSPARENCY,
  BASE_DISPLACEMENT,
  CHANNELS,
  KEEP_BASE_TEXTURE_SPACE,
  TRANSPARENCY_MODE,
  COLOR_MODE,
  BASE_RELIEF,
};

enum {
  ATTENUATE,
  MIX
};
enum {
  LINEAR,
  OVER
};
enum {
  ALL,
  FILLED
};

void inlay_decal_lower (InlayLowering *node, guint output, InlayTerm *result);
