#include "ui/placing/names.h"

#define MAX_BYTES 32

char *
inlay_make_name (const char *text, const char *fallback)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GString *name = g_string_new (NULL);
  gboolean is_after_gap = FALSE;

  for (const char *next = valid; *next != '\0' && name->len < MAX_BYTES;
       next = g_utf8_next_char (next)) {
    const gunichar letter = g_utf8_get_char (next);
    const gboolean counts = g_unichar_isalnum (letter) || letter == '-';

    if (counts && is_after_gap && name->len > 0)
      g_string_append_c (name, '_');
    if (counts)
      g_string_append_unichar (name, letter);
    is_after_gap = !counts;
  }
  if (name->len == 0)
    g_string_assign (name, fallback);
  return g_string_free (name, FALSE);
}
