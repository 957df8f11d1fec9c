#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* The same as g_intern_string(). A string that was interned lately is found without GLib's lock,
 * for which threads that read files would otherwise wait at every key. */
const char *inlay_intern (const char *string);
/* The same for @length bytes, none of which is 0. */
const char *inlay_intern_len (const char *start, gsize length);
/* NULL if @string is NULL or has never been interned. */
const char *inlay_try_intern (const char *string);

G_END_DECLS
