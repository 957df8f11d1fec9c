/* How far a decal may fall short before it counts as a fault: see docs/validation.md. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Zero stands for the default. */
typedef struct {
  /* How many times longer one way than the other the artwork may be drawn. */
  float stretch;
  /* The fewest of an image's pixels in a length of the mesh's size, and in a metre. */
  float pixels_across;
  float pixels_per_metre;
} InlayDecalLimits;

float inlay_decal_limits_get_stretch (const InlayDecalLimits *self);
/* In pixels to the metre, on a mesh of @size. */
float inlay_decal_limits_get_density (const InlayDecalLimits *self, float size);

G_END_DECLS
