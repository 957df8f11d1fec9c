#include "core/graph/intern.h"

/* By hash. Interned strings are never freed, so whatever a thread finds here is safe to read. */
static const char *recent[1 << 13];

const char *
inlay_intern_len (const char *start, gsize length)
{
  guint hash = 0;

  for (gsize i = 0; i < length; i++)
    hash = hash * 33 + (guchar) start[i];

  const char **place = &recent[hash % G_N_ELEMENTS (recent)];
  const char *interned = g_atomic_pointer_get (place);

  if (interned == NULL || strncmp (interned, start, length) != 0 || interned[length] != '\0') {
    g_autofree char *string = g_strndup (start, length);

    interned = g_intern_string (string);
    g_atomic_pointer_set (place, interned);
  }
  return interned;
}

const char *
inlay_intern (const char *string)
{
  return string != NULL ? inlay_intern_len (string, strlen (string)) : NULL;
}

const char *
inlay_try_intern (const char *string)
{
  return g_quark_to_string (g_quark_try_string (string));
}
