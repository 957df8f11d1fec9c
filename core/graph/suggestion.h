/* "Did you mean …?" */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A sentence for someone who wrote @word where one of @names belongs: it offers the nearest name,
 * or lists them if none is near. @names is NULL-terminated, and not empty. */
char *inlay_suggest (const char *word, const char *const *names);
/* The same for any number of names, with @otherwise in place of the list. */
char *inlay_suggest_or (const char *word, const char *const *names, const char *otherwise);

/* The first few of @names, quoted and separated by commas. */
char *inlay_list_names (const char *const *names);

/* "a → b → a", from the names of a loop's @length members. A long loop is named by its two ends. */
char *inlay_name_loop (guint length, char *(*name_member) (guint index, gconstpointer data),
                       gconstpointer data);

G_END_DECLS
