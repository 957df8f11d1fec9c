/* How each decal lies on its mesh. Findings and overlays both come from these measures. */
#pragma once

#include "core/compile/channel-lowering.h"
#include "core/compile/channels.h"

G_BEGIN_DECLS

/* A decal, once for each way that leads to it. */
typedef struct {
  const InlayNode *node;
  /* Around its image's rectangle, or that of the decal that it is in. */
  InlayBounds bounds;
  /* Whether it covers nothing beyond them. */
  gboolean is_confined;
  /* The decals in its own branch are those from this index up to its own. */
  guint first_inner;
} InlayMeasuredDecal;

/* The spare input of a point that says which decal to measure there, by its index. */
#define INLAY_POINT_DECAL (INLAY_POINT_BEHIND + 1)

/* The program's outputs, from the glow on. The rest mean nothing where the first is zero. */
typedef enum {
  /* m; and what the decals above leave of that, in colour and in relief. */
  INLAY_MEASURE_PLACED,
  INLAY_MEASURE_SHOWN,
  INLAY_MEASURE_RELIEF,
  /* 1 where more of the mesh lies between the point and the decal's projector. */
  INLAY_MEASURE_SHADED,
  /* As InlayDecalLimits has it; 1 where the decal has no artwork whose proportions are known. */
  INLAY_MEASURE_STRETCH,
  /* The pixels to the metre of its finest image; huge if it has none. */
  INLAY_MEASURE_DENSITY,
  INLAY_MEASURE_U,
  INLAY_MEASURE_V,
  /* The index of the last decal that covered most of it. */
  INLAY_MEASURE_COVER,
  INLAY_N_MEASURES,
} InlayDecalMeasure;

/* One program for all the decals of @material, which it appends to @decals as InlayMeasuredDecal.
 * NULL past the compiler's limits. */
InlayProgram *inlay_compile_decal_measures (const InlayDocument *expanded,
                                            const InlayNode *material, InlayMesh *mesh,
                                            InlayAssets *assets, GArray *decals);

/* For channels.c. An overlay's fault rides in the red of the emission. */
void inlay_measure_decal (const InlayLowering *node, const InlayBlend *blend,
                          InlaySurface *surface);
void inlay_mark_decal_fault (const InlayLowering *node, const InlayBlend *blend, InlayIr chosen,
                             InlaySurface *surface);
InlayIr3 inlay_paint_decal_faults (InlayBuilder *b, const InlaySurface *surface);

G_END_DECLS
