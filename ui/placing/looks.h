/* The looks that mesh files bring. These are commands, as in core/graph/commands.h. */
#pragma once

#include "core/assets/assets.h"
#include "core/graph/document.h"

G_BEGIN_DECLS

/* The scene's object @index wears what its file gives it. */
void inlay_wear_own_look (InlayDocument *document, guint index);

/* Returns a new material that looks as @part does, or NULL. It is not yet worn. */
const char *inlay_add_look (InlayDocument *document, InlayAssets *assets, const InlayMeshPart *part,
                            GError **error);

void inlay_bind_part (InlayDocument *document, guint index, const char *part, const char *material);

/* Objects that name no material wear the first. This names it, so that others can be added. */
void inlay_pin_materials (InlayDocument *document);
/* Removes a new document's nodes if they are all it has, untouched and unworn. They would only be
 * in the way of a mesh's own materials. */
void inlay_remove_starting_nodes (InlayDocument *document);

G_END_DECLS
