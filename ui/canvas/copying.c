#include "ui/canvas/copying.h"

#include <glib/gi18n-lib.h>

#include "core/format/inlay-file.h"
#include "core/graph/commands.h"
#include "core/graph/fragment.h"
#include "ui/canvas/edits.h"

#define DUPLICATE_OFFSET 36.0

struct CanvasClipping {
  /* NULL if the text is no document. */
  InlayDocument *fragment;
  CanvasDiagram *diagram;
};

/* Puts the copy of each node among @cards, and a copy of each note, at @offset from the original.
 * @copies is NULL if the nodes have kept their names. */
static GPtrArray *
place_copies (InlayDocument *document, const GPtrArray *cards, GHashTable *copies,
              CanvasPoint offset)
{
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < cards->len; i++) {
    const CanvasCard *card = cards->pdata[i];
    CanvasPoint position = canvas_point_add (canvas_box_origin (card->box), offset);
    const char *name = copies ? g_hash_table_lookup (copies, card->name) : card->name;
    InlayNote note = { .text = card->note.text, .is_frame = card->note.is_frame };

    if (card->is_ports)
      continue;
    if (canvas_card_is_node (card))
      canvas_edit_move_node (document, name, position);
    else
      name = canvas_edit_put_note (document, note, canvas_box_at (card->box, position));
    g_ptr_array_add (names, (gpointer) name);
  }
  return names;
}

InlayDocument *
canvas_extract_selection (const InlayDocument *document, const CanvasDiagram *diagram)
{
  g_autoptr (GPtrArray) cards = canvas_diagram_list_selected (diagram);
  g_autofree const char **names = canvas_diagram_name_selected_nodes (diagram);
  InlayDocument *fragment = inlay_document_extract (document, names);

  g_ptr_array_unref (place_copies (fragment, cards, NULL, (CanvasPoint){ 0, 0 }));
  return fragment;
}

CanvasClipping *
canvas_clipping_new (const InlayRegistry *registry, const char *text, const char *path)
{
  CanvasClipping *self = g_new (CanvasClipping, 1);
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (GPtrArray) findings = inlay_findings_new ();

  self->fragment = inlay_file_parse (registry, bytes, path, findings);
  self->diagram = canvas_diagram_new ();
  if (self->fragment)
    canvas_diagram_update (self->diagram, self->fragment);
  return self;
}

void
canvas_clipping_free (CanvasClipping *self)
{
  canvas_diagram_free (self->diagram);
  g_clear_object (&self->fragment);
  g_free (self);
}

GPtrArray *
canvas_edit_paste (InlayDocument *document, const CanvasClipping *clipping, CanvasPoint point,
                   GError **error)
{
  const CanvasDiagram *diagram = clipping->diagram;

  if (diagram->cards->len == 0) {
    g_set_error_literal (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_TYPE,
                         _ ("The clipboard holds no nodes"));
    return NULL;
  }

  CanvasPoint middle = canvas_box_middle (canvas_diagram_get_bounds (diagram));

  inlay_document_begin_group (document);
  g_autoptr (GHashTable) copies = inlay_document_merge (document, clipping->fragment, error);
  GPtrArray *names = copies ? place_copies (document, diagram->cards, copies,
                                            canvas_point_subtract (point, middle))
                            : NULL;
  inlay_document_end_group (document);
  return names;
}

GPtrArray *
canvas_edit_duplicate_selection (InlayDocument *document, const CanvasDiagram *diagram)
{
  g_autoptr (GPtrArray) cards = canvas_diagram_list_selected (diagram);
  g_autofree const char **originals = canvas_diagram_name_selected_nodes (diagram);
  CanvasCard *active = canvas_diagram_find_card (diagram, diagram->active);

  if (g_ptr_array_remove (cards, active))
    g_ptr_array_add (cards, active);

  inlay_document_begin_group (document);
  g_autoptr (GHashTable) copies = inlay_document_duplicate (document, originals);
  GPtrArray *names =
      place_copies (document, cards, copies, (CanvasPoint){ DUPLICATE_OFFSET, DUPLICATE_OFFSET });
  inlay_document_end_group (document);
  return names;
}
