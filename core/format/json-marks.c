#include "core/format/json-marks.h"

#include <json.h>

#include "core/graph/intern.h"

/* Saved files have a value in about so many bytes. */
#define BYTES_PER_MARK 16

InlayTextCursor
inlay_text_cursor_start (const char *text)
{
  return (InlayTextCursor){ .at = text, .line = 1, .line_start = text };
}

static inline void
step (InlayTextCursor *self)
{
  const char *c = self->at++;

  if ((signed char) *c > '\r')
    return;
  if (c[0] == '\n' || (c[0] == '\r' && c[1] != '\n')) {
    self->line++;
    self->line_start = self->at;
  } else if ((c[0] & 0xc0) == 0x80) {
    self->line_start++;
  }
}

static inline InlayLocation
locate (const InlayTextCursor *self)
{
  return (InlayLocation){ self->line, (guint) (self->at - self->line_start) + 1 };
}

InlayLocation
inlay_text_cursor_advance (InlayTextCursor *self, const char *position)
{
  while (self->at < position)
    step (self);
  return locate (self);
}

/* Goes to the next key, value or closing bracket, and returns its first character. */
static inline char
find_token (InlayTextCursor *self)
{
  for (;; step (self)) {
    while (*self->at == ' ')
      self->at++;
    if (*self->at == '\0' || (*self->at > ' ' && *self->at != ',' && *self->at != ':'))
      return *self->at;
  }
}

/* Returns whether it holds an escape. */
static inline gboolean
skip_string (InlayTextCursor *self)
{
  gboolean has_escape = FALSE;

  for (self->at++; *self->at != '"' && *self->at != '\0'; step (self)) {
    if (self->at[0] == '\\' && self->at[1] != '\0') {
      has_escape = TRUE;
      self->at++;
    }
  }
  self->at += *self->at != '\0';
  return has_escape;
}

static void
decode_key (InlayJsonMark *mark, const char *start, const char *end)
{
  g_autofree char *quoted = g_strndup (start, end - start);
  json_object *key = json_tokener_parse (quoted);

  mark->key = g_intern_string (json_object_get_string (key));
  mark->key_is_cut = strlen (mark->key) < (gsize) json_object_get_string_len (key);
  json_object_put (key);
}

static inline void
scan_key (InlayTextCursor *self, InlayJsonMark *mark)
{
  const char *start = self->at;

  if (skip_string (self))
    decode_key (mark, start, self->at);
  else
    mark->key = inlay_intern_len (start + 1, self->at - start - 2);
}

static inline void
skip_word (InlayTextCursor *self)
{
  do
    self->at++;
  while (*self->at > ' ' && *self->at != ',' && *self->at != ']' && *self->at != '}');
}

GArray *
inlay_json_mark (const char *text)
{
  g_autoptr (GArray) marks =
      g_array_sized_new (FALSE, FALSE, sizeof (InlayJsonMark), strlen (text) / BYTES_PER_MARK);
  InlayTextCursor cursor = inlay_text_cursor_start (text);
  /* The index of the innermost open group. Until one is closed, its extent holds the next's. */
  guint open = G_MAXUINT;

  for (char first; (first = find_token (&cursor)) != '\0';) {
    InlayJsonMark *group = open != G_MAXUINT ? &g_array_index (marks, InlayJsonMark, open) : NULL;
    InlayJsonMark mark = { .location = locate (&cursor), .extent = 1 };

    if (group != NULL && (first == '}' || first == ']')) {
      const guint outer = group->extent;

      group->extent = marks->len - open;
      open = outer;
      cursor.at++;
      continue;
    }
    if (first == '\'')
      return NULL;
    if (group != NULL && *group->text == '{') {
      scan_key (&cursor, &mark);
      first = find_token (&cursor);
    }

    mark.text = cursor.at;
    if (first == '{' || first == '[') {
      mark.extent = open;
      open = marks->len;
      cursor.at++;
    } else if (first == '"') {
      skip_string (&cursor);
    } else {
      skip_word (&cursor);
    }
    g_array_append_val (marks, mark);
  }
  return g_steal_pointer (&marks);
}
