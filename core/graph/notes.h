/* Frames and notes: text on the canvas, which means nothing to a material. */
#pragma once

#include "core/graph/document.h"

G_BEGIN_DECLS

typedef struct {
  /* Interned, both. Names are apart from those of nodes. */
  const char *name;
  const char *text;
  /* A frame lies behind nodes, and has its text as a title. */
  gboolean is_frame;
  /* Left, top, width and height, in the layout's units. */
  double box[4];
} InlayNote;

/* The InlayNotes, in order of name. Whatever else the file has among them is kept, but not listed.
 */
GArray *inlay_document_list_notes (const InlayDocument *self);

/* Commands, as in commands.h. */

/* Changes the note of that name, or adds one if the name is NULL. Returns its name. */
const char *inlay_document_set_note (InlayDocument *self, InlayNote note);
void inlay_document_remove_note (InlayDocument *self, const char *name);

G_END_DECLS
