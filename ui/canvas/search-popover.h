/* A list to choose from, such as the node types to add, narrowed as the user types.
 *
 * Signals:
 *   chosen (const CanvasChoice *choice): after it has closed.
 */
#pragma once

#include <gtk/gtk.h>

#include "ui/canvas/search.h"

G_BEGIN_DECLS

#define INLAY_TYPE_SEARCH_POPOVER (inlay_search_popover_get_type ())
G_DECLARE_FINAL_TYPE (InlaySearchPopover, inlay_search_popover, INLAY, SEARCH_POPOVER, GtkPopover)

GtkWidget *inlay_search_popover_new (void);

/* Opens at @x, @y in its parent. With an @end, offers only the types that can take it. */
void inlay_search_popover_open (InlaySearchPopover *self, const InlayRegistry *registry,
                                const CanvasLooseEnd *end, int x, int y);
/* The same for any CanvasChoices, which it keeps. */
void inlay_search_popover_offer (InlaySearchPopover *self, const char *prompt, GArray *choices,
                                 int x, int y);

G_END_DECLS
