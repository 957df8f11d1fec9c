#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A name for a node, from the letters and digits of @text; @fallback if it has none. */
char *inlay_make_name (const char *text, const char *fallback);

G_END_DECLS
