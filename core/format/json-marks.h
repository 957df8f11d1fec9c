/* json-c keeps no positions, and takes the last of two equal keys without a word. This scanner goes
 * over the same text to record both. */
#pragma once

#include "core/graph/finding.h"

G_BEGIN_DECLS

/* One JSON value. Marks stand in the order of the text, so a group's first member follows it. */
typedef struct {
  /* Interned; NULL outside an object. */
  const char *key;
  /* Of the key, if there is one. */
  InlayLocation location;
  /* The value's first character. */
  const char *text;
  /* How many marks it takes with all its members: the distance to its next sibling. */
  guint extent;
  /* Whether the key holds \u0000, where a C string ends. */
  gboolean key_is_cut;
} InlayJsonMark;

#define INLAY_JSON_FOR_MEMBERS(member, group)                                                      \
  for (const InlayJsonMark *(member) = (group) + 1; (member) < (group) + (group)->extent;          \
       (member) += (member)->extent)

/* Returns an array of InlayJsonMark that points into @text, which json-c has accepted as strict
 * JSON. It lets a key in single quotes pass even so, and then this returns NULL. */
GArray *inlay_json_mark (const char *text);

/* Counts lines and columns through UTF-8 text. */
typedef struct {
  const char *at;
  guint line;
  /* Where the line would start if each of its characters so far took one byte. */
  const char *line_start;
} InlayTextCursor;

InlayTextCursor inlay_text_cursor_start (const char *text);
/* Moves on to @position, and returns where that is. */
InlayLocation inlay_text_cursor_advance (InlayTextCursor *self, const char *position);

G_END_DECLS
