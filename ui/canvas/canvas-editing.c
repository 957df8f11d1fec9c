/* The commands that act on what is selected. */
#include <glib/gi18n-lib.h>

#include "core/graph/commands.h"
#include "ui/canvas/canvas-private.h"
#include "ui/canvas/copying.h"
#include "ui/canvas/edits.h"

#define NOTE_WIDTH 240
#define NOTE_HEIGHT 110

void
canvas_duplicate (InlayCanvas *self)
{
  canvas_begin_edit (self);
  canvas_end_edit_with_copies (
      self, canvas_edit_duplicate_selection (self->document, self->diagram), NULL);
}

void
canvas_delete (InlayCanvas *self)
{
  canvas_begin_edit (self);
  canvas_edit_delete_selection (self->document, self->diagram, FALSE);
  canvas_end_edit (self);
}

void
canvas_dissolve (InlayCanvas *self)
{
  canvas_begin_edit (self);
  canvas_edit_delete_selection (self->document, self->diagram, TRUE);
  canvas_end_edit (self);
}

void
canvas_toggle_bypass (InlayCanvas *self)
{
  canvas_begin_edit (self);
  canvas_edit_toggle_bypass (self->document, self->diagram);
  canvas_end_edit (self);
}

void
canvas_arrange (InlayCanvas *self)
{
  g_autoptr (GPtrArray) selected = canvas_diagram_list_selected (canvas_get_diagram (self));
  const gboolean arranges_itself = self->arranges_itself;

  canvas_begin_edit (self);
  canvas_edit_arrange (self->document, self->diagram, selected->len > 1);
  canvas_end_edit (self);
  self->arranges_itself = arranges_itself;
  if (selected->len <= 1)
    inlay_canvas_fit (self);
}

static void
title_entered (InlayCanvas *self, const char *text)
{
  const CanvasCard *card = canvas_diagram_find_card (canvas_get_diagram (self), self->subject.node);
  g_autoptr (GError) error = NULL;

  if (!card)
    return;

  InlayNote note = card->note;

  note.text = text;
  canvas_begin_edit (self);
  /* A new note and its first text are one step. */
  if (self->subject.kind)
    inlay_document_continue_step (self->document);
  if (canvas_card_is_node (card))
    inlay_document_rename_node (self->document, card->name, text, &error);
  else
    canvas_edit_put_note (self->document, note, card->box);
  canvas_end_edit_with (self, NULL, error);
}

static void
ask_for_title (InlayCanvas *self, gboolean is_new)
{
  const CanvasCard *card = canvas_get_active_card (self);
  CanvasPoint corner = canvas_view_to_widget (&self->view, canvas_box_origin (card->box));

  self->anchor = (CanvasPoint){ CLAMP (corner.x + 60 * self->view.zoom, 0, self->view.width - 1),
                                CLAMP (corner.y + 30 * self->view.zoom, 0, self->view.height - 1) };
  self->subject = (CanvasChoice){ .node = card->name, .kind = is_new };
  if (canvas_card_is_node (card))
    canvas_ask (self, _ ("Node’s Name"), card->name, title_entered);
  else
    canvas_ask (self, card->note.is_frame ? _ ("Frame’s Title") : _ ("Note"), card->note.text,
                title_entered);
}

void
canvas_rename (InlayCanvas *self)
{
  ask_for_title (self, FALSE);
}

void
canvas_add_frame (InlayCanvas *self)
{
  canvas_begin_edit (self);
  const char *name = canvas_edit_add_frame (self->document, self->diagram,
                                            canvas_view_to_graph (&self->view, self->anchor));
  canvas_end_edit_selecting (self, &name, 1);
  ask_for_title (self, TRUE);
}

void
canvas_add_note (InlayCanvas *self)
{
  CanvasPoint point = canvas_view_to_graph (&self->view, self->anchor);

  canvas_begin_edit (self);
  const char *name =
      canvas_edit_put_note (self->document, (InlayNote){ .text = "" },
                            (CanvasBox){ point.x, point.y, NOTE_WIDTH, NOTE_HEIGHT });
  canvas_end_edit_selecting (self, &name, 1);
  ask_for_title (self, TRUE);
}

void
canvas_toggle_sections (InlayCanvas *self)
{
  CanvasCard *card = canvas_get_active_card (self);
  CanvasSections all = 0;

  for (guint i = 0; i < card->n_rows; i++)
    all |= canvas_card_get_row (card, i)->section;
  card->unfolded = all & ~card->unfolded ? all : 0;
  self->stale = TRUE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
canvas_open_active (InlayCanvas *self)
{
  const CanvasCard *card = canvas_get_active_card (self);

  if (card && card->type && card->type->group)
    canvas_enter_group (self, card->type_name);
  else if (card && !canvas_card_is_node (card))
    canvas_rename (self);
}
