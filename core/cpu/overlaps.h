/* Where two surfaces could lie in one plane, so that a ray that stops at one would miss the other.
 */
#pragma once

#include "core/scene/scene.h"

G_BEGIN_DECLS

/* For each object, the world-space box around what it shares with others, which may be empty.
 * Returns NULL if they all are. */
InlayBox *inlay_find_overlaps (const InlayScene *scene);

G_END_DECLS
