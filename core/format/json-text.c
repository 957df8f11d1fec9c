#include "core/format/json-text.h"

#include <glib/gi18n-lib.h>
#include <json_visit.h>

#include "core/format/json-marks.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define BLANKS " \t\n\r"

typedef struct {
  enum json_tokener_error error;
  /* Where json-c stopped. */
  const char *end;
} Outcome;

static void
report_too_large (GPtrArray *findings)
{
  inlay_findings_add (findings, INLAY_FINDING_FILE_TOO_LARGE, (InlaySite){ 0 },
                      _ ("The file is too large: the limits are %u MiB, %u values, and %u "
                         "different keys and texts. Split it into several."),
                      (guint) (INLAY_JSON_MAX_BYTES >> 20), INLAY_JSON_MAX_VALUES,
                      INLAY_JSON_MAX_STRINGS);
}

static gsize
estimate_values (const char *text)
{
  gsize count = 0;

  for (const char *c = text; *c != '\0'; c++)
    count += *c == ',' || *c == '{' || *c == '[';
  return count;
}

char *
inlay_json_decode (GBytes *bytes, GPtrArray *findings)
{
  gsize size = g_bytes_get_size (bytes);
  const char *data = size > 0 ? g_bytes_get_data (bytes, NULL) : "";
  gsize skipped = size >= 3 && memcmp (data, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
  g_autofree char *text = NULL;
  const char *end;

  if (size <= INLAY_JSON_MAX_BYTES)
    text = g_strndup (data + skipped, size - skipped);
  if (text == NULL ||
      (size > INLAY_JSON_MAX_VALUES && estimate_values (text) > INLAY_JSON_MAX_VALUES)) {
    report_too_large (findings);
    return NULL;
  }
  if (!g_utf8_validate_len (text, size - skipped, &end)) {
    inlay_findings_add (findings, INLAY_FINDING_WRONG_ENCODING,
                        (InlaySite){ .location = inlay_json_locate (text, end) },
                        _ ("The file is not UTF-8 text. If it is in another encoding, such as "
                           "UTF-16 or Latin-1, save it as UTF-8."));
    return NULL;
  }
  return g_steal_pointer (&text);
}

static json_object *
run_parser (const char *text, int flags, Outcome *outcome)
{
  json_tokener *tokener = json_tokener_new_ex (INLAY_JSON_MAX_DEPTH);
  gsize length = strlen (text);
  json_object *result;

  json_tokener_set_flags (tokener, flags);
  /* The terminator tells json-c that no more is coming. */
  result = json_tokener_parse_ex (tokener, text, (int) length + 1);
  outcome->error = json_tokener_get_error (tokener);
  outcome->end = text + MIN (json_tokener_get_parse_end (tokener), length);
  json_tokener_free (tokener);
  return result;
}

static const char *
explain_error (enum json_tokener_error error)
{
  switch (error) {
  case json_tokener_error_depth:
    return _ ("Its lists and objects are nested too deeply.");
  case json_tokener_error_parse_number:
    return _ ("Write a number like 0.5, -2 or 1e-3.");
  case json_tokener_error_parse_array:
    return _ ("A comma or “]” is missing before this.");
  case json_tokener_error_parse_object_value_sep:
    return _ ("A comma or “}” is missing before this.");
  case json_tokener_error_parse_object_key_name:
    return _ ("A key in double quotes belongs here.");
  case json_tokener_error_parse_object_key_sep:
    return _ ("A colon is missing after the key.");
  case json_tokener_error_parse_string:
    return _ ("A backslash starts an escape. In a path, write “/” or “\\\\”.");
  default:
    return _ ("A value belongs here: text in double quotes, a number such as 0.5, true, false, a "
              "list or an object.");
  }
}

/* Returns the last character before @at that is not blank, or the first of @text. */
static const char *
find_previous (const char *text, const char *at)
{
  while (at > text && strchr (BLANKS, *--at) != NULL)
    continue;
  return at;
}

/* Names the slips that people make, and moves @outcome's end to where the slip is. */
static const char *
explain (const char *text, Outcome *outcome)
{
  const char *at = outcome->end;
  const char *previous = find_previous (text, at);

  if (*at == '\0') {
    outcome->end = previous;
    if (strchr (BLANKS, *previous) != NULL)
      return _ ("It is empty.");
    return _ ("It ends too soon: a closing bracket or quote is missing, or it was cut short.");
  }
  if ((*at == '}' || *at == ']') && *previous == ',') {
    outcome->end = previous;
    return _ ("Remove this trailing comma.");
  }
  if (at[0] == '/' && (at[1] == '/' || at[1] == '*'))
    return _ ("JSON has no comments, and saving would drop this one. Remove it.");
  if (*at == '\'' || g_str_has_prefix (at, "“") || g_str_has_prefix (at, "”"))
    return _ ("Use straight double quotes.");
  if (g_str_has_prefix (at, "<<<<<<<"))
    return _ ("It holds a merge conflict. Resolve that first.");
  if (g_str_has_prefix (at, "```"))
    return _ ("This is a Markdown code fence. Remove it.");
  if (g_str_has_prefix (at, "\xc2\xa0"))
    return _ ("This is a no-break space. Replace it with an ordinary one.");
  return explain_error (outcome->error);
}

static void
report (const char *text, const char *at, const char *cause, GPtrArray *findings)
{
  inlay_findings_add (findings, INLAY_FINDING_MALFORMED_JSON,
                      (InlaySite){ .location = inlay_json_locate (text, at) },
                      _ ("The file is not valid JSON. %s"), cause);
}

static gboolean
parse_text (const char *text, json_object **result, GPtrArray *findings)
{
  Outcome strict;
  Outcome lenient;
  const char *cause;

  *result = run_parser (text, JSON_TOKENER_STRICT, &strict);
  if (strict.error == json_tokener_success)
    return TRUE;

  *result = run_parser (text, 0, &lenient);
  if (strict.end != lenient.end) {
    cause = explain (text, &strict);
    report (text, strict.end, cause, findings);
  }
  if (lenient.error == json_tokener_success && *lenient.end == '\0' && strict.end != lenient.end)
    return TRUE;

  if (lenient.error == json_tokener_success && *lenient.end != '\0')
    cause = _ ("There is text after the end. Remove it, or look for a “}” too many before it.");
  else
    cause = explain (text, &lenient);
  report (text, lenient.end, cause, findings);
  g_clear_pointer (result, json_object_put);
  return FALSE;
}

static int
gather_strings (json_object *json, int flags, json_object *parent, const char *key, size_t *index,
                void *strings)
{
  if (key != NULL)
    g_hash_table_add (strings, (gpointer) key);
  if (json_object_is_type (json, json_type_string))
    g_hash_table_add (strings, (gpointer) json_object_get_string (json));
  return g_hash_table_size (strings) > INLAY_JSON_MAX_STRINGS ? JSON_C_VISIT_RETURN_ERROR
                                                              : JSON_C_VISIT_RETURN_CONTINUE;
}

static gboolean
has_too_many_strings (json_object *json)
{
  g_autoptr (GHashTable) strings = g_hash_table_new (g_str_hash, g_str_equal);

  return json_c_visit (json, 0, gather_strings, strings) < 0;
}

gboolean
inlay_json_parse (const char *text, json_object **result, GPtrArray *findings)
{
  if (!parse_text (text, result, findings))
    return FALSE;

  /* A shorter text has no room for so many. */
  if (strlen (text) > INLAY_JSON_MAX_STRINGS * sizeof "'a'" && has_too_many_strings (*result)) {
    report_too_large (findings);
    g_clear_pointer (result, json_object_put);
    return FALSE;
  }
  return TRUE;
}
