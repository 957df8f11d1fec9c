#include "ui/common/label.h"

#include <glib/gi18n-lib.h>

/* Names are spelt as in other programs' files, and labels as the built-in nodes have them. */
static const char *
respell (const char *word)
{
  static const char *const spellings[][2] = {
    { "center", "centre" }, { "color", "colour" }, { "ior", "IOR" }, { "uv", "UV" }
  };

  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++)
    if (g_str_equal (word, spellings[i][0]))
      return spellings[i][1];
  return word;
}

const char *
inlay_get_label (const char *label, const char *name)
{
  if (label != NULL && g_strcmp0 (label, name) != 0)
    return _ (label);

  g_auto (GStrv) words = g_strsplit (name, "_", -1);
  g_autoptr (GString) text = g_string_new (NULL);

  for (char **word = words; *word != NULL; word++)
    if (**word != '\0')
      g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", respell (*word));
  if (text->len == 0)
    return g_intern_string (name);

  const gunichar initial = g_unichar_totitle (g_utf8_get_char (text->str));

  g_string_erase (text, 0, g_utf8_next_char (text->str) - text->str);
  return g_intern_string (g_string_prepend_unichar (text, initial)->str);
}
