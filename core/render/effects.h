/* What the reference render shows of a scene and direct lighting does not. */
#pragma once

#include "core/scene/scene.h"

G_BEGIN_DECLS

typedef enum {
  INLAY_EFFECT_CAUSTICS = 1 << 0,
  /* Emissive surfaces light others. */
  INLAY_EFFECT_EMITTERS = 1 << 1,
  /* Glass bends the view of other objects. */
  INLAY_EFFECT_REFRACTION = 1 << 2,
  /* Objects show in each other. */
  INLAY_EFFECT_REFLECTIONS = 1 << 3,
  /* Objects light each other, and hide the environment from each other. */
  INLAY_EFFECT_BOUNCED_LIGHT = 1 << 4,
} InlayEffects;

/* It is quick enough to call on every edit, as it looks for emission at only a few hundred points
 * of each material. What a lone object does to itself counts only if it is a caustic. */
InlayEffects inlay_scene_find_reference_effects (const InlayScene *scene);

/* A translated list, to go in a sentence: "caustics, refraction". */
char *inlay_effects_describe (InlayEffects effects);

G_END_DECLS
