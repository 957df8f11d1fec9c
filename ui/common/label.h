/* What the editor calls an input, an output or a parameter. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* @label, translated. Parameters have none, and a group's ports may have only their @name for one:
 * then "foil_color" gives "Foil colour". The result lasts as long as the program. */
const char *inlay_get_label (const char *label, const char *name);

G_END_DECLS
