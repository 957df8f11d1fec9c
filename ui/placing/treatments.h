/* Fading, wearing and embossing a decal. Each is one undo step, and is made to the layer's twins
 * too. Names are interned. */
#pragma once

#include "ui/placing/stack.h"

G_BEGIN_DECLS

/* Returns FALSE unless @layer is a decal whose strength is not linked. */
gboolean inlay_stack_get_fade (const InlayDocument *document, const char *layer, double *fade);
/* Changes only values, and so compiles nothing. */
void inlay_stack_set_fade (InlayDocument *document, const char *layer, double fade);

/* @size is the decal's shorter side, in the object's metres. Returns the node to tune, or NULL
 * unless @layer is a decal with a linked selector. */
typedef const char *(*InlayTreatment) (InlayDocument *document, const char *layer, double size);

/* Flakes it off, by a noise. */
const char *inlay_stack_wear (InlayDocument *document, const char *layer, double size);
/* Raises it, with a bevel round its artwork. This takes the place of its displacement. */
const char *inlay_stack_emboss (InlayDocument *document, const char *layer, double size);

G_END_DECLS
