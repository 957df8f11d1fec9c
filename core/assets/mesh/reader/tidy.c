#include "core/assets/mesh/reader/tidy.h"

#include <assimp/material.h>
#include <gio/gio.h>

#define STL_HEAD_SIZE 84
#define STL_FACET_SIZE 50

typedef struct {
  const char *at;
  const char *end;
} Span;

static gsize
span_length (Span span)
{
  return span.end - span.at;
}

static gboolean
span_is (Span span, const char *text)
{
  return span_length (span) == strlen (text) && memcmp (span.at, text, strlen (text)) == 0;
}

/* Without any byte order mark. */
static Span
span_of_text (GBytes *contents)
{
  gsize size;
  const char *text = g_bytes_get_data (contents, &size);

  if (size == 0)
    text = "";
  return (Span){ text + (size >= 3 && memcmp (text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0), text + size };
}

static gboolean
is_line_end (char c)
{
  return c == '\n' || c == '\r';
}

/* With @continues, a backslash carries a line on into the next, unless it ends a comment. */
static Span
take_line (Span *text, gboolean continues)
{
  Span line = { text->at, text->at };
  const char *start;

  do {
    start = line.end;
    while (line.end < text->end && is_line_end (*line.end))
      line.end++;
    while (line.end < text->end && !is_line_end (*line.end))
      line.end++;
  } while (continues && line.end < text->end && line.end[-1] == '\\' &&
           memchr (start, '#', line.end - start) == NULL);
  text->at = line.end;
  return line;
}

static gboolean
is_gap (char c)
{
  return (guchar) c <= ' ' || c == '\\';
}

/* Empty at the end of the line, and at a comment. */
static Span
take_word (Span *line)
{
  Span word;

  while (line->at < line->end && is_gap (*line->at))
    line->at++;
  word.at = line->at;
  while (line->at < line->end && !is_gap (*line->at) && *line->at != '#')
    line->at++;
  word.end = line->at;
  return word;
}

static void
append_word (GString *out, Span word)
{
  g_string_append_c (out, ' ');
  /* Assimp does not count ".5" as a number. */
  if (*word.at == '.')
    g_string_append_c (out, '0');
  g_string_append_len (out, word.at, (gssize) span_length (word));
}

/* Appends exactly @count of the line's words, with @filler for any that it lacks. */
static void
append_numbers (GString *out, const char *keyword, Span line, guint count, Span filler)
{
  g_string_append (out, keyword);
  for (guint i = 0; i < count; i++) {
    const Span word = take_word (&line);

    append_word (out, span_length (word) > 0 ? word : filler);
  }
  g_string_append_c (out, '\n');
}

static void
append_element (GString *out, Span keyword, Span line)
{
  g_string_append_c (out, *keyword.at);
  for (Span word = take_word (&line); span_length (word) > 0; word = take_word (&line))
    append_word (out, word);
  g_string_append_c (out, '\n');
}

/* Names and paths may hold spaces and "#". */
static void
append_whole (GString *out, Span keyword, Span rest)
{
  g_string_append_len (out, keyword.at, rest.end - keyword.at);
  g_string_append_c (out, '\n');
}

typedef enum {
  OBJ_FACES,
  OBJ_LINES_AND_POINTS,
  /* Nothing joins its vertices, so each is a point. */
  OBJ_CLOUD,
} ObjKind;

static ObjKind
find_obj_kind (Span text)
{
  ObjKind kind = OBJ_CLOUD;

  while (span_length (text) > 0) {
    Span line = take_line (&text, TRUE);
    const Span keyword = take_word (&line);

    if (span_is (keyword, "f"))
      return OBJ_FACES;
    if (span_is (keyword, "l") || span_is (keyword, "p"))
      kind = OBJ_LINES_AND_POINTS;
  }
  return kind;
}

GBytes *
tidy_obj (GBytes *contents)
{
  static const char zero_text[] = "0";
  const Span zero = { zero_text, zero_text + 1 };
  Span text = span_of_text (contents);
  const ObjKind kind = find_obj_kind (text);
  g_autoptr (GString) head = g_string_new (NULL);
  GString *out = g_string_sized_new (span_length (text) + 1024);

  while (span_length (text) > 0) {
    Span line = take_line (&text, TRUE);
    const Span keyword = take_word (&line);

    if (kind == OBJ_FACES ? span_is (keyword, "f")
                          : span_is (keyword, "l") || span_is (keyword, "p"))
      append_element (out, keyword, line);
    else if (span_is (keyword, "v"))
      append_numbers (out, "v", line, 3, zero);
    else if (span_is (keyword, "vn"))
      append_numbers (out, "vn", line, 3, zero);
    else if (span_is (keyword, "vt"))
      append_numbers (out, "vt", line, 2, zero);
    else if (span_is (keyword, "usemtl"))
      append_whole (out, keyword, line);
    else if (span_is (keyword, "mtllib"))
      append_whole (head, keyword, line);
    if (kind == OBJ_CLOUD && span_is (keyword, "v"))
      g_string_append (out, "p -1\n");
  }
  /* Else faces wear whichever material was defined last, until one is chosen. */
  g_string_append (head, "o mesh\nusemtl " AI_DEFAULT_MATERIAL_NAME "\n");
  return g_string_free_to_bytes (g_string_prepend_len (out, head->str, (gssize) head->len));
}

GBytes *
tidy_mtl (GBytes *contents)
{
  static const char *const colors[] = { "Kd", "Ks", "Ke" };
  Span text = span_of_text (contents);
  GString *out = g_string_new ("\n");

  while (span_length (text) > 0) {
    Span line = take_line (&text, FALSE);
    const Span keyword = take_word (&line);
    const Span first = take_word (&(Span){ line.at, line.end });
    const char *color = NULL;

    for (guint i = 0; i < G_N_ELEMENTS (colors); i++)
      color = span_is (keyword, colors[i]) ? colors[i] : color;

    /* One number is a grey. A spectrum or an XYZ colour is left out. */
    if (color == NULL)
      append_whole (out, keyword, line);
    else if (span_length (first) > 0 && !g_ascii_isalpha (*first.at))
      append_numbers (out, color, line, 3, first);
  }
  return g_string_free_to_bytes (out);
}

/* Returns NULL if it stops within a facet, where Assimp would keep what came before. */
static GBytes *
tidy_text_stl (Span text)
{
  g_autofree char *lower = g_strchomp (g_ascii_strdown (text.at, (gssize) span_length (text)));
  const gsize length = strlen (lower);

  if (!g_str_has_suffix (lower, "endfacet") && strstr (lower, "endsolid") == NULL)
    return NULL;
  return g_bytes_new_take (g_steal_pointer (&lower), length);
}

/* Binary files may start with "solid" too, and may have bytes after their last facet. */
GBytes *
tidy_stl (GBytes *contents, GError **error)
{
  gsize size;
  const char *data = g_bytes_get_data (contents, &size);
  Span text = span_of_text (contents);
  guint32 n_facets = 0;
  GBytes *result = NULL;
  guint64 needed;

  if (size >= STL_HEAD_SIZE)
    memcpy (&n_facets, data + STL_HEAD_SIZE - sizeof n_facets, sizeof n_facets);
  needed = STL_HEAD_SIZE + (guint64) GUINT32_FROM_LE (n_facets) * STL_FACET_SIZE;

  if (needed != size && memchr (text.at, '\0', MIN (span_length (text), STL_HEAD_SIZE)) == NULL)
    result = tidy_text_stl (text);
  else if (needed <= size)
    result = g_bytes_new_from_bytes (contents, 0, needed);
  if (result == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "cut short, or not STL");
  return result;
}

/* Assimp drops a line feed after a binary file's header, even one that is the first byte of a
 * number, and searches for ever for a header's end. */
GBytes *
tidy_ply (GBytes *contents, GError **error)
{
  Span text = span_of_text (contents);
  g_autoptr (GString) out = g_string_new (NULL);

  while (span_length (text) > 0) {
    Span line = take_line (&text, FALSE);
    const Span keyword = take_word (&line);

    if (span_is (keyword, "end_header") && span_length (text) > 1) {
      text.at += text.at[0] == '\r' && text.at[1] == '\n' ? 2 : 1;
      g_string_append (out, "end_header\r\n");
      g_string_append_len (out, text.at, (gssize) span_length (text));
      return g_string_free_to_bytes (g_steal_pointer (&out));
    }
    append_whole (out, keyword, line);
  }
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "no PLY header, or no data");
  return NULL;
}
