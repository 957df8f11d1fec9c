/* Taking a text file apart into lines and words, and writing those again. */
#pragma once

#include "core/assets/mesh/source/conventions.h"

typedef struct {
  const char *at;
  const char *end;
} Span;

static inline gsize
span_length (Span span)
{
  return span.end - span.at;
}

static inline gboolean
span_is (Span span, const char *text)
{
  return span_length (span) == strlen (text) && memcmp (span.at, text, strlen (text)) == 0;
}

/* Without any byte order mark. */
static inline Span
span_of_text (GBytes *contents)
{
  gsize size;
  const char *text = g_bytes_get_data (contents, &size);

  if (size == 0)
    text = "";
  return (Span){ text + measure_byte_order_mark (text, size), text + size };
}

static inline gboolean
is_line_end (char c)
{
  return c == '\n' || c == '\r';
}

/* With @continues, a backslash carries a line on into the next, unless it ends a comment. */
static inline Span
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

static inline gboolean
is_gap (char c)
{
  return (guchar) c <= ' ' || c == '\\';
}

/* Empty at the end of the line, and at a comment. */
static inline Span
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

static inline void
append_word (GString *out, Span word)
{
  g_string_append_c (out, ' ');
  /* Assimp does not count ".5" as a number. */
  if (*word.at == '.')
    g_string_append_c (out, '0');
  g_string_append_len (out, word.at, (gssize) span_length (word));
}

/* Appends exactly @count of the line's words, with 0 for any that it lacks. */
static inline void
append_numbers (GString *out, const char *keyword, Span line, guint count)
{
  g_string_append (out, keyword);
  for (guint i = 0; i < count; i++) {
    const Span word = take_word (&line);

    if (span_length (word) > 0)
      append_word (out, word);
    else
      g_string_append (out, " 0");
  }
  g_string_append_c (out, '\n');
}

/* Names and paths may hold spaces and "#". */
static inline void
append_whole (GString *out, Span keyword, Span rest)
{
  g_string_append_len (out, keyword.at, rest.end - keyword.at);
  g_string_append_c (out, '\n');
}
