/* Any reflectance, described by the inputs of the `pbr` that looks most like it. */
#pragma once

#include "core/compile/channels.h"
#include "core/compile/term.h"

G_BEGIN_DECLS

/* @kind is one of those that decals blend. The reflectance yielded @surface, and pushed its leaf,
 * if it has one, at or after @start. */
InlayIr3 inlay_nearest_pbr (InlayBuilder *b, InlayIr start, const InlaySurface *surface,
                            InlayChannelKind kind);

G_END_DECLS
