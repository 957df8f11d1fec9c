#include "core/assets/mesh/reader/tidy.h"

#include <assimp/material.h>
#include <gio/gio.h>

#include "core/assets/mesh/reader/span.h"

#define STL_HEAD_SIZE 84
#define STL_FACET_SIZE 50

static void
append_element (GString *out, Span keyword, Span line)
{
  g_string_append_c (out, *keyword.at);
  for (Span word = take_word (&line); span_length (word) > 0; word = take_word (&line))
    append_word (out, word);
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
tidy_obj (GBytes *contents, GPtrArray *libraries)
{
  Span text = span_of_text (contents);
  const gboolean cloud = is_cloud (text);
  GString *out = g_string_sized_new (span_length (text) + 1024);

  /* Faces that come before any material is chosen wear none. */
  g_string_append (out, "o mesh\nusemtl " AI_DEFAULT_MATERIAL_NAME "\n");
  while (span_length (text) > 0) {
    Span line = take_line (&text, TRUE);
    const Span keyword = take_word (&line);

    if (is_element (keyword))
      append_element (out, keyword, line);
    else if (span_is (keyword, "v"))
      append_numbers (out, "v", line, 3);
    else if (span_is (keyword, "vn"))
      append_numbers (out, "vn", line, 3);
    else if (span_is (keyword, "vt"))
      append_numbers (out, "vt", line, 2);
    else if (span_is (keyword, "usemtl"))
      append_whole (out, keyword, line);
    else if (span_is (keyword, "mtllib"))
      g_ptr_array_add (libraries, g_strstrip (g_strndup (line.at, span_length (line))));
    if (cloud && span_is (keyword, "v"))
      g_string_append (out, "p -1\n");
  }
  return g_string_free_to_bytes (out);
}

guint64
count_obj_triangles (GBytes *contents)
{
  Span text = span_of_text (contents);
  guint64 count = 0;

  while (span_length (text) > 0) {
    Span line = take_line (&text, TRUE);

    if (span_is (take_word (&line), "f"))
      for (guint corner = 0; span_length (take_word (&line)) > 0; corner++)
        count += corner >= 2;
  }
  return count;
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

/* What a binary file's head says. */
static guint64
get_n_facets (GBytes *contents)
{
  gsize size;
  const char *data = g_bytes_get_data (contents, &size);
  guint32 n_facets = 0;

  if (size >= STL_HEAD_SIZE)
    memcpy (&n_facets, data + STL_HEAD_SIZE - sizeof n_facets, sizeof n_facets);
  return GUINT32_FROM_LE (n_facets);
}

guint64
count_stl_triangles (GBytes *contents)
{
  const guint64 n_facets = get_n_facets (contents);

  return STL_HEAD_SIZE + n_facets * STL_FACET_SIZE <= g_bytes_get_size (contents) ? n_facets : 0;
}

/* Binary files may start with "solid" too, and may have bytes after their last facet. */
GBytes *
tidy_stl (GBytes *contents, GError **error)
{
  const gsize size = g_bytes_get_size (contents);
  const guint64 needed = STL_HEAD_SIZE + get_n_facets (contents) * STL_FACET_SIZE;
  Span text = span_of_text (contents);
  GBytes *result = NULL;

  if (needed != size && memchr (text.at, '\0', MIN (span_length (text), STL_HEAD_SIZE)) == NULL)
    result = tidy_text_stl (text);
  else if (needed <= size)
    result = g_bytes_new_from_bytes (contents, 0, needed);
  if (result == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "cut short, or not STL");
  return result;
}
