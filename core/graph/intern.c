#include "core/graph/intern.h"

/* By hash. Interned strings are never freed, so whatever a thread finds here is safe to read. */
static const char *recent[4096];

const char *
inlay_intern (const char *string)
{
  if (string == NULL)
    return NULL;

  const char **place = &recent[g_str_hash (string) % G_N_ELEMENTS (recent)];
  const char *interned = g_atomic_pointer_get (place);

  if (interned != string && (interned == NULL || strcmp (interned, string) != 0)) {
    interned = g_intern_string (string);
    g_atomic_pointer_set (place, interned);
  }
  return interned;
}
