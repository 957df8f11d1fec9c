/* The graph as a list, for screen readers and for anyone who would rather read than look. Each
 * material comes first, and under each node stand those that feed it. */
#pragma once

#include <gtk/gtk.h>

#include "ui/session/selection.h"

G_BEGIN_DECLS

#define INLAY_TYPE_OUTLINE (inlay_outline_get_type ())
G_DECLARE_FINAL_TYPE (InlayOutline, inlay_outline, INLAY, OUTLINE, GtkBox)

/* Lists the graph of @selection, and both follows and sets its node. */
GtkWidget *inlay_outline_new (InlaySelection *selection);

/* Of InlayFinding. It keeps a reference. */
void inlay_outline_set_findings (InlayOutline *self, GPtrArray *findings);

G_END_DECLS
