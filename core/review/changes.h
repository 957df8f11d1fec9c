/* What has changed between two versions of a document, other than its layout and notes. */
#pragma once

#include "core/graph/document.h"

G_BEGIN_DECLS

typedef enum {
  INLAY_DIFFERENCE_ADDED,
  INLAY_DIFFERENCE_REMOVED,
  INLAY_DIFFERENCE_CHANGED,
  INLAY_DIFFERENCE_RENAMED,
} InlayDifferenceKind;

typedef struct {
  InlayDifferenceKind kind;
  /* Its keys in the file, joined by "/": "nodes/paint/inputs/color". */
  char *place;
  /* Interned, or NULL. A node in a group is "GROUP/NODE". */
  const char *node;
  const char *input;
  /* For reading: "paint.color" for an input, "paint" for a node, and else the place. */
  char *label;
  /* For reading; NULL where there was or is nothing. Of a whole node they are its type, and of a
   * renamed one its names. */
  char *before;
  char *after;
} InlayDifference;

/* Returns InlayDifference pointers, which it owns: renamings, and then the rest in order of place.
 * A value that is written in another way but means the same has not changed. */
GPtrArray *inlay_document_diff (const InlayDocument *before, const InlayDocument *after);

G_END_DECLS
