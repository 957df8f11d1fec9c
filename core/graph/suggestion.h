/* "Did you mean …?" */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A sentence for someone who wrote @word where one of @names belongs: it offers the nearest name,
 * or lists them if none is near. @names is NULL-terminated, and may be NULL. Empty if it is. */
char *inlay_suggest (const char *word, const char *const *names);

/* The first few of @names, quoted and separated by commas. */
char *inlay_list_names (const char *const *names);

G_END_DECLS
