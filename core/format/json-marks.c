#include "core/format/json-marks.h"

#include <json.h>

#include "core/graph/intern.h"

typedef struct {
  const char *at;
  /* How far lines and columns have been counted, and the count there. */
  const char *counted;
  InlayLocation location;
  GArray *marks;
  /* Holds a key while it is interned. */
  GString *key;
} Scanner;

static InlayLocation
locate (Scanner *scanner)
{
  InlayLocation location = scanner->location;

  for (const char *c = scanner->counted; c < scanner->at; c++) {
    if (c[0] == '\n' || (c[0] == '\r' && c[1] != '\n'))
      location = (InlayLocation){ location.line + 1, 1 };
    else if ((c[0] & 0xc0) != 0x80)
      location.column++;
  }
  scanner->counted = scanner->at;
  scanner->location = location;
  return location;
}

InlayLocation
inlay_json_locate (const char *text, const char *position)
{
  return locate (&(Scanner){ .at = position, .counted = text, .location = { 1, 1 } });
}

static const char *
skip_past (const char *at, const char *end)
{
  const char *found = strstr (at, end);

  return found != NULL ? found + strlen (end) : at + strlen (at);
}

/* Goes to the next key, value or closing bracket, and returns its first character. */
static char
find_token (Scanner *scanner)
{
  for (;;) {
    const char *at = scanner->at;

    while (*at == ' ' || (*at >= '\t' && *at <= '\r') || *at == ',' || *at == ':')
      at++;
    scanner->at = at;
    if (scanner->at[0] != '/' || scanner->at[1] == '\0')
      return scanner->at[0];
    scanner->at = skip_past (scanner->at + 2, scanner->at[1] == '*' ? "*/" : "\n");
  }
}

static void
skip_string (Scanner *scanner)
{
  const char *at = scanner->at + 1;

  while (*at != '\0' && *at != scanner->at[0])
    at += at[0] == '\\' && at[1] != '\0' ? 2 : 1;
  scanner->at = *at != '\0' ? at + 1 : at;
}

static const char *
intern_key (Scanner *scanner, const char *start, gsize length)
{
  memcpy (g_string_set_size (scanner->key, length)->str, start, length);
  return inlay_intern (scanner->key->str);
}

static void
scan_key (Scanner *scanner, InlayJsonMark *mark)
{
  const char *start = scanner->at;
  g_autofree char *quoted = NULL;
  json_object *key;

  mark->key_has_single_quotes = *start == '\'';
  skip_string (scanner);
  if (memchr (start, '\\', scanner->at - start) == NULL) {
    mark->key = intern_key (scanner, start + 1, MAX (scanner->at - start - 2, 0));
    return;
  }

  quoted = g_strndup (start, scanner->at - start);
  key = json_tokener_parse (quoted);
  mark->key = g_intern_string (key != NULL ? json_object_get_string (key) : "");
  mark->key_is_cut = strlen (mark->key) < (gsize) json_object_get_string_len (key);
  json_object_put (key);
}

/* json-c has limited how deep this goes. */
static void
scan_value (Scanner *scanner, gboolean has_key)
{
  InlayJsonMark mark = { .location = locate (scanner) };
  guint index = scanner->marks->len;
  char first;

  if (has_key)
    scan_key (scanner, &mark);
  first = find_token (scanner);
  mark.text = scanner->at;
  g_array_append_val (scanner->marks, mark);

  if (first == '{' || first == '[') {
    scanner->at++;
    for (char next; (next = find_token (scanner)) != ']' && next != '}' && next != '\0';)
      scan_value (scanner, first == '{');
    scanner->at += *scanner->at != '\0';
  } else if (first == '"' || first == '\'') {
    skip_string (scanner);
  } else if (first != '\0') {
    scanner->at += 1 + strcspn (scanner->at + 1, ",]}/");
  }
  g_array_index (scanner->marks, InlayJsonMark, index).extent = scanner->marks->len - index;
}

GArray *
inlay_json_mark (const char *text)
{
  g_autoptr (GString) key = g_string_new (NULL);
  Scanner scanner = {
    text, text, { 1, 1 }, g_array_new (FALSE, FALSE, sizeof (InlayJsonMark)), key
  };

  find_token (&scanner);
  scan_value (&scanner, FALSE);
  return scanner.marks;
}
