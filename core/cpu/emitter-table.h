/* A table for aiming rays at the surfaces that emit light.
 *
 * Each of their triangles is a square grid of patches of equal area: the point (s, t) of the unit
 * square has the weights √s (1 - t) and √s t for the second and third corners. */
#pragma once

#include <cglm/types.h>
#include <glib.h>

G_BEGIN_DECLS

#define INLAY_EMITTER_SLOTS (1u << 24)

/* The patches of one of the world's parts, by triangle, then by t, then by s. */
typedef struct {
  guint first;
  /* Of a triangle's grid. Zero if the part emits nothing. */
  guint side;
} InlayPatches;

typedef struct {
  guint n_patches;
  /* For each of the world's parts. */
  InlayPatches *of_part;
  /* For each patch: its part; where its equally likely slots end; and the density over the surface
   * that they come to. The last two are NULL if nothing emits. */
  guint32 *parts;
  guint32 *ends;
  float *densities;
  /* The sum of radiance times area, and where it is centred. */
  float power;
  vec3 centre;
} InlayEmitterTable;

typedef struct InlayWorld InlayWorld;

/* Lays out the patches. Their emission must then be measured and given to the next function. */
InlayEmitterTable inlay_emitter_table_divide (const InlayWorld *world);
void inlay_emitter_table_weigh (InlayEmitterTable *self, const InlayWorld *world,
                                const float *radiances);
void inlay_emitter_table_clear (InlayEmitterTable *self);

G_END_DECLS
