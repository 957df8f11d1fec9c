/* How a channel is carried up a shade tree. Each reflectance puts its value in its glow, which the
 * decals then blend. What belongs to one decal rides in the emission, which no decal dims. Each of
 * these does nothing unless a channel is being compiled. */
#pragma once

#include "core/compile/restyle.h"

G_BEGIN_DECLS

/* For a reflectance with no others under it, whose code starts at @start. */
void inlay_channel_read_reflectance (const InlayLowering *node, InlayIr start,
                                     InlaySurface *surface);

/* Where a decal's own code begins, and the decals inside it. */
typedef struct {
  InlayIr code;
  guint n_decals;
} InlayDecalStart;

InlayDecalStart inlay_channel_start_decal (const InlayLowering *node);

/* What a decal blended, and by how much. */
typedef struct {
  const InlaySurface *base;
  const InlaySurface *top;
  InlayIr selector;
  InlayIr weight;
  InlayIr3 share;
  /* Whether @top is @base again, and so holds the same decals. */
  gboolean borrows;
  /* r, and the decal branch's space. */
  InlayIr base_relief;
  const InlaySlot *space;
  InlayDecalStart start;
  /* What was replaced in @top, or NULL. */
  const InlayRestyle *restyle;
} InlayBlend;

void inlay_channel_read_decal (const InlayLowering *node, const InlayBlend *blend,
                               InlaySurface *surface);

void inlay_channel_restyle (const InlayLowering *node, const InlayRestyle *restyle,
                            InlaySurface *surface);

/* For the whole tree's result. */
void inlay_channel_finish (const InlayLowering *root, InlaySurface *surface);

G_END_DECLS
