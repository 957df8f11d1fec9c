#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Adds a submenu for each part of the library, which lies beside @examples_folder. Its items open
 * their documents through win.open-example. */
void inlay_library_menu_fill (GMenu *menu, const char *examples_folder);

G_END_DECLS
