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
  /* json-c lets this pass even when strict. */
  gboolean key_has_single_quotes;
} InlayJsonMark;

/* Returns an array of InlayJsonMark that points into @text, which json-c has accepted. */
GArray *inlay_json_mark (const char *text);

/* Where @position is in the UTF-8 @text. */
InlayLocation inlay_json_locate (const char *text, const char *position);

G_END_DECLS
