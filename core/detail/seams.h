/* Reconciling knots that share a site, but that their materials send different ways. */
#pragma once

#include "core/detail/tessellation.h"

G_BEGIN_DECLS

/* Moves the sites by @shifts, which has one for each knot and is changed. A site stays where it is
 * if any of its parts is one for which @moves does not hold. */
void inlay_tessellation_move (InlayTessellation *self, vec3 *shifts, const gboolean *moves);

G_END_DECLS
