/* The space that places a decal. */
#pragma once

#include "core/placing/handles.h"

G_BEGIN_DECLS

/* The space with a form that places @node: itself, or the one that its space comes from, which for
 * a decal inside another may be that one's. @node and the result may be NULL. */
const InlayNode *inlay_find_placing_space (const InlayDocument *document, const InlayNode *node);

/* Makes @space one of another @type, with the same name, centre, size and turn on @mesh. A cylinder
 * or a cone is fitted there. One undo step. Fails, changing nothing, if the surface does not suit.
 */
gboolean inlay_change_projection (InlayDocument *document, const char *space,
                                  const InlayNodeType *type, InlayMesh *mesh, GError **error);

/* Sets an input to numbers of five digits, so that the file stays readable. */
void inlay_set_tidy_numbers (InlayDocument *document, const char *node, const char *input,
                             const double *numbers, guint count);

G_END_DECLS
