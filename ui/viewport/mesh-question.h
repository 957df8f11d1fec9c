/* Taking a mesh file into a scene. */
#pragma once

#include <gtk/gtk.h>

#include "core/assets/mesh/mesh.h"
#include "core/graph/document.h"

G_BEGIN_DECLS

/* "80 × 120 × 80 mm": the size of a box whose numbers are @unit metres each. */
char *inlay_describe_extent (const float low[3], const float high[3], double unit);

/* Makes @file the mesh of the scene's object @index, in one undo step. If its format has no units,
 * the user is first shown its size and asked. @mesh is that file, read with no options. */
void inlay_offer_mesh (GtkWidget *asker, InlayDocument *document, guint index, InlayValue file,
                       const InlayMesh *mesh);

G_END_DECLS
