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

static const char zero_text[] = "0";
static const Span zero = { zero_text, zero_text + 1 };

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

static gboolean
is_element (Span keyword)
{
  return span_is (keyword, "f") || span_is (keyword, "l") || span_is (keyword, "p");
}

/* Whether nothing joins its vertices, so that each is a point. */
static gboolean
is_cloud (Span text)
{
  while (span_length (text) > 0) {
    Span line = take_line (&text, TRUE);

    if (is_element (take_word (&line)))
      return FALSE;
  }
  return TRUE;
}

GBytes *
tidy_obj (GBytes *contents)
{
  Span text = span_of_text (contents);
  const gboolean cloud = is_cloud (text);
  g_autoptr (GString) head = g_string_new (NULL);
  GString *out = g_string_sized_new (span_length (text) + 1024);

  while (span_length (text) > 0) {
    Span line = take_line (&text, TRUE);
    const Span keyword = take_word (&line);

    if (is_element (keyword))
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
    if (cloud && span_is (keyword, "v"))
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

typedef struct {
  guint64 count;
  guint n_properties;
  /* The type of its first property, or of that list's items. */
  Span type;
  /* Of one record in a binary file, but for its lists. */
  gsize size;
} PlyElement;

/* A PLY file that ends with edges. Assimp reads none, but does read faces with two corners. */
typedef struct {
  gboolean is_text;
  PlyElement vertices;
  PlyElement faces;
  PlyElement edges;
  /* Up to the end of the vertices' properties. */
  GString *header;
} PlyWires;

/* 0 for a list. */
static gsize
get_ply_size (Span type)
{
  static const char *const names[][6] = {
    { "char", "uchar", "int8", "uint8" },
    { "short", "ushort", "int16", "uint16" },
    { "int", "uint", "float", "int32", "uint32", "float32" },
    { "double", "float64" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    for (guint j = 0; j < G_N_ELEMENTS (names[i]) && names[i][j] != NULL; j++)
      if (span_is (type, names[i][j]))
        return 1u << i;
  return 0;
}

/* Returns FALSE for a list, unless it is all that a face has and a byte counts it. */
static gboolean
add_ply_property (PlyWires *self, PlyElement *element, Span line)
{
  Span type = take_word (&line);

  if (element == &self->faces) {
    const gboolean counts_in_byte = get_ply_size (take_word (&line)) == 1;

    element->type = take_word (&line);
    return element->count == 0 || (element->n_properties++ == 0 && counts_in_byte);
  }
  if (element->n_properties++ == 0)
    element->type = type;
  element->size += get_ply_size (type);
  return get_ply_size (type) > 0;
}

/* NULL unless it is one of the three, in their usual order. */
static PlyElement *
find_ply_element (PlyWires *self, Span name)
{
  if (self->edges.count > 0)
    return NULL;
  if (self->vertices.count == 0)
    return span_is (name, "vertex") ? &self->vertices : NULL;
  return span_is (name, "face") ? &self->faces : span_is (name, "edge") ? &self->edges : NULL;
}

/* Returns FALSE if the file has no edges, or none that can go among its faces. */
static gboolean
read_ply_wires (PlyWires *self, Span header)
{
  PlyElement *element = NULL;

  while (span_length (header) > 0) {
    Span line = take_line (&header, FALSE);
    const Span keyword = take_word (&line);
    Span rest = line;
    const Span name = take_word (&rest);

    self->is_text |= span_is (keyword, "format") && span_is (name, "ascii");
    if (span_is (keyword, "element")) {
      const guint64 count = g_ascii_strtoull (rest.at, NULL, 10);

      element = find_ply_element (self, name);
      if (element != NULL)
        element->count = count;
      else if (count > 0)
        return FALSE;
    } else if (span_is (keyword, "property") && element != NULL &&
               !add_ply_property (self, element, line)) {
      return FALSE;
    }
    if (element == &self->vertices || span_is (keyword, "ply") || span_is (keyword, "format"))
      append_whole (self->header, keyword, line);
  }
  return self->edges.count > 0 && self->edges.n_properties >= 2 && self->vertices.size > 0 &&
         (self->is_text || self->faces.count == 0 ||
          get_ply_size (self->faces.type) == get_ply_size (self->edges.type));
}

/* An edge's first two properties are its ends. */
static void
copy_text_ply (const PlyWires *self, Span data, GString *out)
{
  const guint64 n_plain = self->vertices.count + self->faces.count;

  for (guint64 i = 0; span_length (data) > 0; i++) {
    Span record = take_line (&data, FALSE);

    if (i < n_plain)
      append_whole (out, take_word (&(Span){ record.at, record.end }), record);
    else if (i - n_plain < self->edges.count)
      append_numbers (out, "2", record, 2, zero);
  }
}

static void
copy_binary_ply (const PlyWires *self, Span data, GString *out)
{
  const gsize index_size = get_ply_size (self->edges.type);
  const char *start = data.at;

  data.at +=
      MIN (self->vertices.count, span_length (data) / self->vertices.size) * self->vertices.size;
  for (guint64 i = 0; i < self->faces.count && span_length (data) > 0; i++)
    data.at += MIN (1 + (guchar) *data.at * index_size, span_length (data));
  g_string_append_len (out, start, data.at - start);
  for (; span_length (data) >= MAX (self->edges.size, 2 * index_size); data.at += self->edges.size)
    g_string_append_len (g_string_append_c (out, 2), data.at, (gssize) (2 * index_size));
}

/* Takes over @header. */
static GBytes *
join_ply (GString *header, Span data)
{
  PlyWires wires = { .header = g_string_new (NULL) };

  if (!read_ply_wires (&wires, (Span){ header->str, header->str + header->len })) {
    g_string_free (wires.header, TRUE);
    g_string_append (header, "end_header\r\n");
    return g_string_free_to_bytes (
        g_string_append_len (header, data.at, (gssize) span_length (data)));
  }
  g_string_append_printf (wires.header,
                          "element face %" G_GUINT64_FORMAT "\n"
                          "property list uchar %.*s vertex_indices\nend_header\r\n",
                          wires.faces.count + wires.edges.count,
                          (int) span_length (wires.edges.type), wires.edges.type.at);
  (wires.is_text ? copy_text_ply : copy_binary_ply) (&wires, data, wires.header);
  g_string_free (header, TRUE);
  return g_string_free_to_bytes (wires.header);
}

/* Assimp drops a line feed after a binary file's header, even one that is the first byte of a
 * number, and searches for ever for a header's end. */
GBytes *
tidy_ply (GBytes *contents, GError **error)
{
  Span text = span_of_text (contents);
  g_autoptr (GString) header = g_string_new (NULL);

  while (span_length (text) > 0) {
    Span line = take_line (&text, FALSE);
    const Span keyword = take_word (&line);

    if (span_is (keyword, "end_header") && span_length (text) > 1) {
      text.at += text.at[0] == '\r' && text.at[1] == '\n' ? 2 : 1;
      return join_ply (g_steal_pointer (&header), text);
    }
    append_whole (header, keyword, line);
  }
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "no PLY header, or no data");
  return NULL;
}
