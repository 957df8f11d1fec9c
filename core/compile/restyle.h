/* Shading what lies beneath again, with some of its inputs replaced.
 *
 * Leaves are changed where they stand on the stack, which is exact where a decal's weight is 0 or
 * 1. In between, both the old and the new must be lit. So a run that restyles is played once for
 * each way of choosing old or new at the soft decals over the point, with the weight of that
 * choice. A leaf that lies above a decal whose choice was "new" has been pushed in an earlier
 * play, and has no weight in this one. */
#pragma once

#include "core/compile/lowering.h"

G_BEGIN_DECLS

/* Past this many soft restyling decals over one point, the higher ones blend their inputs. */
#define INLAY_MAX_SOFT_RESTYLES 3

/* Each is INLAY_IR_NONE, in all its numbers, where the input stays. */
typedef struct {
  InlayIr3 color;
  InlayIr roughness;
  InlayIr metalness;
} InlayRestyle;

/* The plays of one run. Zeroed, it is a run that is played once. */
typedef struct {
  /* 0 if it has none. */
  guint first_variable;
  GHashTable *outer_values;
} InlayReplay;

/* All that is lowered between these two is played. The second returns @surface. */
InlayReplay inlay_replay_begin (const InlayLowering *node);
InlaySurface inlay_replay_end (const InlayLowering *node, const InlayReplay *self,
                               InlaySurface surface);
/* 1 or 0: what the weight of a leaf that is pushed now must be multiplied by. */
InlayIr inlay_replay_get_weight (InlayBuilder *b, const InlayReplay *self);

/* Whether a reflectance may be restyled, and so must push a leaf even if it is a matte. */
gboolean inlay_lowering_is_replayed (const InlayLowering *node);

/* Blends the leaves from @first_leaf up with their restyled selves, by @share. @replay may be NULL
 * if that is 1. */
void inlay_restyle_leaves (const InlayLowering *node, const InlayReplay *replay, InlayIr first_leaf,
                           const InlayRestyle *restyle, InlayIr3 share);
/* The rest of a surface, wholly restyled. */
InlaySurface inlay_restyle_surface (const InlayLowering *node, InlaySurface surface,
                                    const InlayRestyle *restyle);
/* Where @unlit of the surface is a plain colour, its @glow becomes @color. */
InlayIr3 inlay_restyle_glow (InlayBuilder *b, InlayIr3 glow, InlayIr3 unlit, InlayIr3 color);

G_END_DECLS
