/* A material's channels as layers to bake, in as few runs of it as will hold them. */
#pragma once

#include "core/bake/baker.h"
#include "core/bake/cast.h"
#include "core/compile/channels.h"

G_BEGIN_DECLS

/* Returns an array of InlayBakeLayer that owns their programs: one for each of @channels, which are
 * of the whole material, and not its position. One that is the same everywhere is blank. The
 * opacity is its luminance, and the normal and the grain are in tangent space. */
GArray *inlay_channel_layers_new (const InlaySkin *skin, const InlayChannel *channels,
                                  guint n_channels, GError **error);

/* Appends a layer that is 1 in the open, and less where the mesh encloses itself. */
void inlay_channel_layers_add_occlusion (GArray *layers, const InlaySkin *skin);

G_END_DECLS
