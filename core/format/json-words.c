#include "core/format/json-words.h"

#include <string.h>

static gboolean
is_one_of (char c, const char *set)
{
  return c != '\0' && strchr (set, c) != NULL;
}

gboolean
inlay_json_leads_to (const char *at, const char *set)
{
  return is_one_of (at[strspn (at, INLAY_JSON_BLANKS)], set);
}

gboolean
inlay_json_starts_comment (const char *at)
{
  return (at[0] == '/' && (at[1] == '/' || at[1] == '*')) || (at[0] == '#' && at[1] == ' ');
}

/* 2 for a double quote and 1 for a single one; else 0. */
static guint
count_ticks (const char *at)
{
  const gunichar c = g_utf8_get_char (at);

  if (c == '"' || c == 0x201c || c == 0x201d || c == 0x201e)
    return 2;
  return c == '\'' || c == 0x2018 || c == 0x2019;
}

gboolean
inlay_json_starts_quote (const char *at)
{
  return count_ticks (at) > 0;
}

gboolean
inlay_json_starts_number (const char *at)
{
  return g_ascii_isdigit (*at) || is_one_of (*at, "+-.");
}

static gboolean
closes (const char *opening, const char *at)
{
  const gboolean is_curly = (guchar) *opening > 0x7f;

  return is_curly ? count_ticks (at) == count_ticks (opening) : *at == *opening;
}

/* Where a quote is missing, the next one opens another string, and a word follows it. */
const char *
inlay_json_find_closing_quote (const char *start)
{
  const char *at = g_utf8_next_char (start);
  gboolean has_break = FALSE;

  for (; !closes (start, at); at = g_utf8_next_char (at)) {
    at += *at == '\\';
    has_break |= *at == '\n' || *at == '\r';
    if (*at == '\0' || (has_break && *start != '"'))
      return NULL;
  }

  const char *next = g_utf8_next_char (at);

  if (has_break)
    return inlay_json_leads_to (next, ",]}") ? at : NULL;
  return g_unichar_isalnum (g_utf8_get_char (next)) || is_one_of (*next, "#_") ? NULL : at;
}

const char *
inlay_json_find_end_of_word (const char *start)
{
  const char *at = start;

  while (*at != '\0' && !is_one_of (*at, INLAY_JSON_BLANKS ",;:=[]{}") &&
         !inlay_json_starts_comment (at) && !inlay_json_starts_quote (at) &&
         strncmp (at, INLAY_JSON_NO_BREAK_SPACE, 2) != 0)
    at = g_utf8_next_char (at);
  return at;
}

static gboolean
is_escape (const char *at)
{
  if (at[1] == 'u')
    return g_ascii_isxdigit (at[2]) && g_ascii_isxdigit (at[3]) && g_ascii_isxdigit (at[4]) &&
           g_ascii_isxdigit (at[5]);
  return is_one_of (at[1], "\"\\/bfnrt");
}

static const char *
find_false_escape (const char *at, const char *end, char quote)
{
  for (; at < end; at += *at == '\\' ? 2 : 1)
    if (*at == '\\' && (at + 1 == end || !(is_escape (at) || (at[1] == '\'' && quote == '\''))))
      return at;
  return NULL;
}

/* With one backslash that starts no escape, the text is a path, and its "\n" is none either. */
const char *
inlay_json_append_text (GString *json, const char *start, const char *end, char quote)
{
  const char *false_escape = find_false_escape (start, end, quote);

  g_string_append_c (json, '"');
  for (const char *at = start; at < end; at++) {
    const gboolean has_next = *at == '\\' && at + 1 < end;

    if (has_next && at[1] == '\'' && quote == '\'')
      at++;
    else if (has_next && (false_escape == NULL || is_one_of (at[1], "\\\"")))
      g_string_append_c (json, *at++);
    else if (*at == '\\' || *at == '"')
      g_string_append_c (json, '\\');
    g_string_append_c (json, *at);
  }
  g_string_append_c (json, '"');
  return false_escape;
}

gboolean
inlay_json_word_is_number (const char *word)
{
  static const char digits[] = "0123456789";
  const char *at = word + (*word == '-');

  if (!g_ascii_isdigit (*at))
    return FALSE;
  at += *at == '0' ? 1 : strspn (at, digits);
  if (*at == '.')
    at += 1 + strspn (at + 1, digits);
  if (is_one_of (*at, "eE") && g_ascii_isdigit (at[1 + is_one_of (at[1], "+-")]))
    at += 2 + strspn (at + 2, digits);
  return *at == '\0';
}

const char *
inlay_json_word_get_literal (const char *word)
{
  static const char *const literals[] = { "true", "false", "null", "NaN", "Infinity", "-Infinity" };

  for (guint i = 0; i < G_N_ELEMENTS (literals); i++)
    if (g_ascii_strcasecmp (word, literals[i]) == 0)
      return literals[i];
  return g_str_equal (word, "None") ? "null" : NULL;
}
