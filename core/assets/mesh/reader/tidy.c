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

typedef struct {
  guint64 count;
  guint n_properties;
  /* Of one record in a binary file. */
  gsize size;
} PlyElement;

/* A PLY file that holds only vertices and then edges. Assimp reads no edges, but does read faces
 * with two corners. */
typedef struct {
  gboolean is_text;
  PlyElement vertices;
  PlyElement edges;
  /* With faces in the edges' place. */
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

/* An edge's first two properties are its ends, and become one list. */
static gboolean
add_ply_property (PlyWires *self, PlyElement *element, Span keyword, Span line)
{
  const Span type = take_word (&line);

  if (element == &self->vertices || element->n_properties >= 2)
    append_whole (self->header, keyword, line);
  else if (element->n_properties == 0)
    g_string_append_printf (self->header, "property list uchar %.*s vertex_indices\n",
                            (int) span_length (type), type.at);
  element->n_properties++;
  element->size += get_ply_size (type);
  return get_ply_size (type) > 0;
}

/* Returns FALSE if the file holds anything else. */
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
      const gboolean is_edge = span_is (name, "edge") && self->vertices.count > 0;

      element = is_edge ? &self->edges : span_is (name, "vertex") ? &self->vertices : NULL;
      if (element == NULL && count > 0)
        return FALSE;
      if (element == NULL)
        continue;
      element->count = count;
      g_string_append_printf (self->header, "element %s %" G_GUINT64_FORMAT "\n",
                              is_edge ? "face" : "vertex", count);
    } else if (!span_is (keyword, "property")) {
      append_whole (self->header, keyword, line);
    } else if (element != NULL && !add_ply_property (self, element, keyword, line)) {
      return FALSE;
    }
  }
  return self->edges.count > 0 && self->edges.n_properties >= 2 && self->vertices.size > 0;
}

/* Copies @element's records from @data, each after @prefix. */
static void
copy_ply_records (const PlyWires *self, const PlyElement *element, const char *prefix, Span *data,
                  GString *out)
{
  for (guint64 i = 0; i < element->count && span_length (*data) > 0; i++) {
    Span record = { data->at, data->at + MIN (element->size, span_length (*data)) };

    g_string_append (out, prefix);
    if (self->is_text) {
      record = take_line (data, FALSE);

      const Span first = take_word (&record);

      append_whole (out, first, record);
    } else {
      g_string_append_len (out, record.at, (gssize) span_length (record));
      data->at = record.end;
    }
  }
}

/* Takes over @header. */
static GBytes *
join_ply (GString *header, Span data)
{
  PlyWires wires = { .header = g_string_new (NULL) };
  const gboolean has_wires =
      read_ply_wires (&wires, (Span){ header->str, header->str + header->len });
  GString *out = has_wires ? wires.header : header;

  g_string_free (has_wires ? header : wires.header, TRUE);
  g_string_append (out, "end_header\r\n");
  if (has_wires) {
    copy_ply_records (&wires, &wires.vertices, "", &data, out);
    copy_ply_records (&wires, &wires.edges, wires.is_text ? "2 " : "\2", &data, out);
  }
  return g_string_free_to_bytes (g_string_append_len (out, data.at, (gssize) span_length (data)));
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
