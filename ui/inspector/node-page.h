/* The fields of one node, generated from its descriptor. It follows the document by itself. */
#pragma once

#include <gtk/gtk.h>

#include "core/graph/document.h"

G_BEGIN_DECLS

#define INLAY_TYPE_NODE_PAGE (inlay_node_page_get_type ())
G_DECLARE_FINAL_TYPE (InlayNodePage, inlay_node_page, INLAY, NODE_PAGE, GtkBox)

GtkWidget *inlay_node_page_new (InlayDocument *document, const InlayNode *node);

/* Keeps the page's widgets across a change of name. @node is interned. */
void inlay_node_page_follow_rename (InlayNodePage *self, const char *node);

G_END_DECLS
