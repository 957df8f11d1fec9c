/* The fields of the scene's first object, its environment and the document's parameters. It follows
 * the document by itself. */
#pragma once

#include <gtk/gtk.h>

#include "core/graph/document.h"

G_BEGIN_DECLS

#define INLAY_TYPE_SCENE_PAGE (inlay_scene_page_get_type ())
G_DECLARE_FINAL_TYPE (InlayScenePage, inlay_scene_page, INLAY, SCENE_PAGE, GtkBox)

GtkWidget *inlay_scene_page_new (InlayDocument *document);

G_END_DECLS
