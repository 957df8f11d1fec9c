/* When each part of the window catches up with an edit: after input, and before the next frame.
 * GLib runs all that is ready at one priority before it looks for input again, so the parts that
 * take long on a large graph have one each. */
#pragma once

#include <glib.h>

#define INLAY_PRIORITY_CANVAS (G_PRIORITY_HIGH_IDLE - 2)
#define INLAY_PRIORITY_LAYERS (G_PRIORITY_HIGH_IDLE - 1)
