#include "core/assets/image/svg/style.h"

#define EFFECTS "filter|mask|clip-path|mix-blend-mode|transform|(?<!-)opacity"

typedef struct {
  char *value;
  /* A later one wins. */
  guint order;
} Declaration;

struct InlaySvgStyle {
  /* From "SELECTOR PROPERTY" to the last Declaration of it. */
  GHashTable *declarations;
  guint count;
};

static void
free_declaration (gpointer data)
{
  g_free (((Declaration *) data)->value);
  g_free (data);
}

InlaySvgStyle *
inlay_svg_style_new (void)
{
  InlaySvgStyle *self = g_new0 (InlaySvgStyle, 1);

  self->declarations = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_declaration);
  return self;
}

void
inlay_svg_style_free (InlaySvgStyle *self)
{
  g_hash_table_unref (self->declarations);
  g_free (self);
}

/* Returns the names and values in a list of declarations, by turns. */
static GPtrArray *
split_declarations (const char *text)
{
  g_auto (GStrv) declarations = g_strsplit (text, ";", -1);
  GPtrArray *words = g_ptr_array_new_with_free_func (g_free);

  for (char **each = declarations; *each != NULL; each++) {
    const char *colon = strchr (*each, ':');

    if (colon != NULL) {
      g_ptr_array_add (words, g_strstrip (g_strndup (*each, colon - *each)));
      g_ptr_array_add (words, g_strstrip (g_strdup (colon + 1)));
    }
  }
  return words;
}

static gboolean
add_rule (InlaySvgStyle *self, const char *selector_list, const char *body)
{
  g_auto (GStrv) selectors = g_strsplit (selector_list, ",", -1);
  g_autoptr (GPtrArray) words = split_declarations (body);

  for (char **selector = selectors; *selector != NULL; selector++) {
    if (!g_regex_match_simple ("^[.#][-\\w]+$", g_strstrip (*selector), 0, 0) &&
        g_regex_match_simple (EFFECTS, body, 0, 0))
      return FALSE;
    for (guint i = 0; i < words->len; i += 2) {
      const Declaration declaration = { g_strdup (words->pdata[i + 1]), ++self->count };

      g_hash_table_insert (self->declarations, g_strjoin (" ", *selector, words->pdata[i], NULL),
                           g_memdup2 (&declaration, sizeof declaration));
    }
  }
  return TRUE;
}

gboolean
inlay_svg_style_add_sheet (InlaySvgStyle *self, const char *sheet)
{
  g_autoptr (GRegex) comment = g_regex_new ("/\\*.*?\\*/", G_REGEX_DOTALL, 0, NULL);
  g_autofree char *plain = g_regex_replace_literal (comment, sheet, -1, 0, "", 0, NULL);

  if (plain == NULL || strstr (plain, "!important") != NULL || strstr (plain, "@media") != NULL)
    return FALSE;

  g_auto (GStrv) rules = g_strsplit (plain, "}", -1);

  for (char **rule = rules; *rule != NULL; rule++) {
    g_auto (GStrv) parts = g_strsplit (*rule, "{", 2);

    if (g_strv_length (parts) == 2 && !add_rule (self, parts[0], parts[1]))
      return FALSE;
  }
  return TRUE;
}

/* The last declaration for any of the words in an attribute, each taken with @sign before it. */
static const Declaration *
find_rule (const InlaySvgStyle *self, const xmlNode *element, const char *attribute, char sign,
           const char *property)
{
  g_autofree char *text = inlay_svg_get_attribute (element, attribute);
  g_auto (GStrv) names = g_strsplit_set (text != NULL ? text : "", " \t\r\n", -1);
  const Declaration *last = NULL;

  for (char **name = names; *name != NULL; name++) {
    g_autofree char *key = g_strdup_printf ("%c%s %s", sign, *name, property);
    const Declaration *found = g_hash_table_lookup (self->declarations, key);

    if (found != NULL && (last == NULL || found->order > last->order))
      last = found;
  }
  return last;
}

char *
inlay_svg_style_get (const InlaySvgStyle *self, const xmlNode *element, const char *property)
{
  g_autofree char *style = inlay_svg_get_attribute (element, "style");

  if (style != NULL && strstr (style, property) != NULL) {
    g_autoptr (GPtrArray) words = split_declarations (style);

    for (guint i = words->len; i > 0; i -= 2) {
      if (g_str_equal (words->pdata[i - 2], property))
        return g_strdup (words->pdata[i - 1]);
    }
  }

  const Declaration *rule = find_rule (self, element, "id", '#', property);

  if (rule == NULL)
    rule = find_rule (self, element, "class", '.', property);
  return rule != NULL ? g_strdup (rule->value) : inlay_svg_get_attribute (element, property);
}
