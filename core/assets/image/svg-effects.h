/* librsvg turns a mask, and all that passes through a filter, into pixels. This rewrites a drawing
 * so that masks, and the shapes that cast shadows, reach Cairo as paths. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Little else survives the way through librsvg and Cairo, so a mask is announced by opacities that
 * no artist would choose: a group that is masked, whose last child is a group that is its mask. */
#define INLAY_SVG_MARK_MASKED 0.004111
#define INLAY_SVG_MARK_LUMINANCE_MASK 0.004333
#define INLAY_SVG_MARK_ALPHA_MASK 0.004555

/* @drawing is a file that librsvg has read. Returns NULL if there is nothing to rewrite. */
GString *inlay_svg_unfold_effects (const GString *drawing);

G_END_DECLS
