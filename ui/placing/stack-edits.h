/* Edits to a stack of layers. Each is one undo step, and is made to the layer's twins too. Names
 * are interned, and one that is not a layer's changes nothing. */
#pragma once

#include "ui/placing/stack.h"

G_BEGIN_DECLS

/* Puts @layer in the place of @target, which makes way towards where @layer was. Returns FALSE
 * unless they are of one run. */
gboolean inlay_stack_move (InlayDocument *document, const char *layer, const char *target);

/* Lays a copy over @layer, and returns its name. It has its own space, and its own copy of whatever
 * only @layer used. */
const char *inlay_stack_duplicate (InlayDocument *document, const char *layer);

/* Also removes whatever only it used. The base keeps its look. */
void inlay_stack_remove (InlayDocument *document, const char *layer);

/* Puts the look of the material @donor under the layers of @material. It removes @donor, and
 * whatever only the old base used. */
void inlay_stack_set_base (InlayDocument *document, const char *material, const char *donor);

void inlay_stack_set_hidden (InlayDocument *document, const char *layer, gboolean hidden);

/* Hides every layer but this one, those inside it and those that it is inside. It is meant for a
 * copy of the user's document. */
void inlay_stack_solo (InlayDocument *document, const char *layer);

G_END_DECLS
