#include "core/format/json-text.h"

#include <glib/gi18n-lib.h>
#include <json_visit.h>

#include "core/format/json-mend.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
/* So many always fit in 64 bits. */
#define MAX_WHOLE_DIGITS 18

static void
report_too_large (GPtrArray *findings)
{
  inlay_findings_add (findings, INLAY_FINDING_FILE_TOO_LARGE, (InlaySite){ 0 },
                      _ ("The file is too large: the limits are %u MiB, %u values, and %u "
                         "different keys and texts. Split it into several."),
                      (guint) (INLAY_JSON_MAX_BYTES >> 20), INLAY_JSON_MAX_VALUES,
                      INLAY_JSON_MAX_STRINGS);
}

gsize
inlay_json_estimate_values (const char *text)
{
  gsize count = 0;

  for (const char *c = text; *c != '\0'; c++)
    count += *c == ',' || *c == '{' || *c == '[';
  return count;
}

static InlayLocation
locate (const char *text, const char *position)
{
  InlayTextCursor cursor = inlay_text_cursor_start (text);

  return inlay_text_cursor_advance (&cursor, position);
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
      (size > INLAY_JSON_MAX_VALUES && inlay_json_estimate_values (text) > INLAY_JSON_MAX_VALUES)) {
    report_too_large (findings);
    return NULL;
  }
  if (!g_utf8_validate_len (text, size - skipped, &end)) {
    inlay_findings_add (findings, INLAY_FINDING_WRONG_ENCODING,
                        (InlaySite){ .location = locate (text, end) },
                        _ ("The file is not UTF-8 text. If it is in another encoding, such as "
                           "UTF-16 or Latin-1, save it as UTF-8."));
    return NULL;
  }
  return g_steal_pointer (&text);
}

static gboolean
parse (const char *text, int flags, json_object **root)
{
  json_tokener *tokener = json_tokener_new_ex (INLAY_JSON_MAX_DEPTH);

  json_tokener_set_flags (tokener, flags);
  /* The terminator tells json-c that no more is coming. */
  *root = json_tokener_parse_ex (tokener, text, (int) strlen (text) + 1);

  const gboolean is_valid = json_tokener_get_error (tokener) == json_tokener_success;

  json_tokener_free (tokener);
  return is_valid;
}

/* When strict, json-c 0.18 refuses what earlier versions take: a whole number past 64 bits, and a
 * control character in a text, as which it counts every byte beyond ASCII. The copy has neither. */
static char *
make_plain (const char *text)
{
  GString *plain = g_string_sized_new (strlen (text));
  gsize n_digits = 0;

  for (const char *c = text; *c != '\0'; c++) {
    n_digits = g_ascii_isdigit (*c) ? n_digits + 1 : 0;
    if (!g_ascii_isprint (*c))
      g_string_append_c (plain, strchr ("\t\n\r", *c) != NULL ? ' ' : '~');
    else if (n_digits <= MAX_WHOLE_DIGITS)
      g_string_append_c (plain, *c);
  }
  return g_string_free (plain, FALSE);
}

static gboolean
parse_strictly (const char *text, json_object **root)
{
  if (parse (text, JSON_TOKENER_STRICT, root))
    return TRUE;

  g_autofree char *plain = make_plain (text);
  g_autoptr (json_object) judged = NULL;

  return parse (plain, JSON_TOKENER_STRICT, &judged) && parse (text, 0, root);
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
has_too_many_strings (const char *text, json_object *json)
{
  /* A shorter text has no room for so many. */
  if (strlen (text) <= INLAY_JSON_MAX_STRINGS * sizeof "'a'")
    return FALSE;

  g_autoptr (GHashTable) strings = g_hash_table_new (g_str_hash, g_str_equal);

  return json_c_visit (json, 0, gather_strings, strings) < 0;
}

typedef enum {
  READ_WHOLE,
  READ_MALFORMED,
  READ_TOO_LARGE,
} Outcome;

static Outcome
read_strictly (InlayJson *self, const char *text, GPtrArray *findings)
{
  g_autoptr (json_object) root = NULL;

  if (!parse_strictly (text, &root))
    return READ_MALFORMED;
  if (has_too_many_strings (text, root)) {
    report_too_large (findings);
    return READ_TOO_LARGE;
  }
  self->marks = inlay_json_mark (text);
  if (self->marks == NULL)
    return READ_MALFORMED;
  self->root = g_steal_pointer (&root);
  return READ_WHOLE;
}

static gboolean
read_mended (InlayJson *self, const char *text, GPtrArray *findings)
{
  g_autoptr (GArray) locations = g_array_new (FALSE, FALSE, sizeof (InlayLocation));

  self->mended = inlay_json_mend (text, locations, findings);
  if (self->mended == NULL)
    return FALSE;

  const Outcome outcome = read_strictly (self, self->mended, findings);

  g_return_val_if_fail (outcome != READ_MALFORMED, FALSE);

  for (guint i = 0; outcome == READ_WHOLE && i < self->marks->len; i++)
    g_array_index (self->marks, InlayJsonMark, i).location =
        g_array_index (locations, InlayLocation, i);
  return outcome == READ_WHOLE;
}

gboolean
inlay_json_read (InlayJson *self, const char *text, GPtrArray *findings)
{
  const Outcome outcome = read_strictly (self, text, findings);

  return outcome == READ_MALFORMED ? read_mended (self, text, findings) : outcome == READ_WHOLE;
}

void
inlay_json_clear (InlayJson *self)
{
  g_clear_pointer (&self->root, json_object_put);
  g_clear_pointer (&self->marks, g_array_unref);
  g_clear_pointer (&self->mended, g_free);
}
