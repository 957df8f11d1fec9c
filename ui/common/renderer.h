#pragma once

#include <gdk/gdk.h>

G_BEGIN_DECLS

/* Chooses how GTK draws the windows of @display, unless GSK_RENDERER has. Call it before the first
 * is shown. The preview has a GL context of its own, and is not affected. */
void inlay_choose_renderer (GdkDisplay *display);

G_END_DECLS
