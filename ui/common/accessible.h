#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* GTK 4.8 gives a button that shows only an icon no name for screen readers. After this, each is
 * named by its tooltip when it appears. Call it once. */
void inlay_name_buttons_by_tooltips (void);

G_END_DECLS
