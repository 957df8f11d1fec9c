/* librsvg turns a mask, and all that passes through a filter, into pixels, and Cairo does the same
 * to some blend modes. This rewrites a drawing so that their shapes reach Cairo as paths, and lists
 * the effects that are then left for core/kernels/path-effects.h to apply. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum {
  /* The group is blended with what lies behind it. */
  INLAY_SVG_ROLE_BLEND,
  /* The operation acts on the group's contents. */
  INLAY_SVG_ROLE_STEP,
  /* A step whose operand is one of the drawing's own masks. */
  INLAY_SVG_ROLE_MASK,
  /* The same, for a group that comes first in a step or an operand and so needs no layer. */
  INLAY_SVG_ROLE_INNER_STEP,
  /* The last child of a step, which its operation takes for the top one of two. */
  INLAY_SVG_ROLE_OPERAND,
} InlaySvgRole;

typedef struct {
  InlaySvgRole role;
  /* As core/kernels/path-codes.h has them. The numbers are InlayPathTexels, or NULL. */
  float operation;
  GArray *numbers;
} InlaySvgEffect;

typedef struct {
  GString *drawing;
  /* Of InlaySvgEffect. */
  GArray *effects;
  /* Whether a filter that stays pixels makes edges, which more of them would draw better. */
  gboolean wants_fine_pixels;
} InlaySvgUnfolded;

/* @drawing is a file that librsvg has read. Returns NULL if there is nothing to rewrite. */
InlaySvgUnfolded *inlay_svg_unfold_effects (const GString *drawing);
void inlay_svg_unfolded_free (InlaySvgUnfolded *self);

/* The effect of a group of this @opacity, or NULL. @self may be NULL. */
const InlaySvgEffect *inlay_svg_unfolded_find (const InlaySvgUnfolded *self, double opacity);

/* The PATH_BLEND of a blend mode's name in CSS, or -1. */
float inlay_svg_find_blend (const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlaySvgUnfolded, inlay_svg_unfolded_free)

G_END_DECLS
