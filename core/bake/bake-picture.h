/* Baking one value of one program, such as a node's output from inlay_compile_output(). */
#pragma once

#include "core/bake/baker.h"

G_BEGIN_DECLS

/* Over @atlas, which is usable, or over the flat patch's unit square if that is NULL. A single
 * number is repeated three times, and nothing is clamped. Texels that no island or padding reaches
 * are transparent black, and the rest are opaque. */
InlayPicture *inlay_bake_picture (InlayProgram *program, InlayBakeValue value,
                                  const InlayAtlas *atlas, const InlayBakeGrid *grid,
                                  const InlayRenderOptions *options, GError **error);

G_END_DECLS
