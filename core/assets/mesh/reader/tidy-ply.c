#include <gio/gio.h>

#include "core/assets/mesh/reader/span.h"
#include "core/assets/mesh/reader/tidy.h"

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
      append_numbers (out, "2", record, 2);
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

guint64
count_ply_triangles (GBytes *contents)
{
  Span text = span_of_text (contents);

  while (span_length (text) > 0) {
    Span line = take_line (&text, FALSE);
    const Span keyword = take_word (&line);

    if (span_is (keyword, "end_header"))
      break;
    if (span_is (keyword, "element") && span_is (take_word (&line), "face")) {
      g_autofree char *count = g_strndup (line.at, span_length (line));

      return g_ascii_strtoull (count, NULL, 10);
    }
  }
  return 0;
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
