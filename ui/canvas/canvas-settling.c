/* Keeps the diagram, and the document's layout, in step with the edits. */
#include "core/graph/commands.h"
#include "ui/canvas/canvas-private.h"
#include "ui/canvas/edits.h"
#include "ui/common/priorities.h"

CanvasDiagram *
canvas_get_diagram (InlayCanvas *self)
{
  if (self->stale && !self->editing) {
    self->stale = FALSE;
    canvas_pointer_reset (self);
    canvas_diagram_update (self->diagram, self->document);
  }
  return self->diagram;
}

static gboolean
has_backward_wire (const CanvasDiagram *diagram)
{
  for (guint i = 0; i < diagram->wires->len; i++)
    if (canvas_wire_runs_backwards (canvas_diagram_get_wire (diagram, i)))
      return TRUE;
  return FALSE;
}

/* Writes into the layout where the last edit has left the cards, as part of its step. */
static void
pin (InlayCanvas *self, gboolean is_own_edit)
{
  const CanvasDiagram *diagram = self->diagram;
  const gboolean fitted = self->fitted;
  const gboolean arranges_itself = self->arranges_itself;
  const gboolean has_arrivals = !is_own_edit && diagram->n_arrivals != self->settled_arrivals;
  const gboolean arranges = !is_own_edit && arranges_itself && self->levels->len == 0 &&
                            (has_arrivals || has_backward_wire (diagram));

  self->editing = TRUE;
  inlay_document_freeze_changes (self->document);
  if (arranges) {
    inlay_document_continue_step (self->document);
    canvas_edit_arrange (self->document, diagram, FALSE);
  } else {
    if (has_arrivals)
      canvas_edit_make_room (self->document, diagram);
    canvas_edit_pin_positions (self->document, diagram);
  }
  inlay_document_thaw_changes (self->document);
  self->fitted = fitted;
  self->arranges_itself = arranges_itself;
  self->editing = FALSE;
  /* The cards of nodes have been moved already, but a frame that has been fitted needs a new one.
   */
  self->stale = arranges && diagram->cards->len > inlay_document_get_n_nodes (self->document);
  if (arranges || (has_arrivals && fitted))
    inlay_canvas_fit (self);
}

/* Only a new edit is pinned: an undo, a redo, or a document that has just been saved, must stay as
 * it is. */
static gboolean
needs_pinning (InlayCanvas *self)
{
  return self->must_pin && inlay_document_get_version (self->document) > self->newest_version &&
         !inlay_document_can_redo (self->document) && inlay_document_is_modified (self->document);
}

static void
finish_step (InlayCanvas *self)
{
  self->newest_version = MAX (self->newest_version, inlay_document_get_version (self->document));
  self->must_pin = FALSE;
  g_clear_handle_id (&self->settle_source, g_source_remove);
}

/* Catches up after an edit, whoever made it. */
static void
settle (InlayCanvas *self, gboolean is_own_edit)
{
  const CanvasDiagram *diagram = canvas_get_diagram (self);

  if (needs_pinning (self))
    pin (self, is_own_edit);
  self->settled_arrivals = diagram->n_arrivals;
  finish_step (self);
  canvas_announce_selection (self);
}

static gboolean
catch_up_cb (gpointer data)
{
  InlayCanvas *self = data;

  if (canvas_diagram_prepare (self->diagram, self->document))
    return G_SOURCE_CONTINUE;
  self->catch_up_source = 0;
  settle (self, FALSE);
  return G_SOURCE_REMOVE;
}

/* For a step that needs no more of the diagram, whose update can take as long again as the edit.
 * Input comes first, and whatever needs the diagram meanwhile updates it. */
static void
settle_later (InlayCanvas *self)
{
  finish_step (self);
  if (!self->catch_up_source)
    self->catch_up_source = g_idle_add_full (INLAY_PRIORITY_CANVAS, catch_up_cb, self, NULL);
}

static gboolean
settle_cb (gpointer data)
{
  InlayCanvas *self = data;

  self->settle_source = 0;
  canvas_leave_vanished_groups (self);

  const char *active = self->diagram->active;

  /* The other panels must not be left with a node that is gone. */
  if (needs_pinning (self) || (active && !inlay_document_find_node (self->document, active)))
    settle (self, FALSE);
  else
    settle_later (self);
  return G_SOURCE_REMOVE;
}

/* One step may be announced thousands of times, so the work waits until it is over: but at a
 * priority that comes before the next key or click. */
void
canvas_note_changes (InlayCanvas *self, InlayChange changes)
{
  if (!self->editing)
    self->nudging = FALSE;
  if (!(changes & (INLAY_CHANGE_STRUCTURE | INLAY_CHANGE_VALUES | INLAY_CHANGE_LAYOUT)))
    return;

  self->stale = TRUE;
  self->fitted = FALSE;
  if (self->gallery && changes & (INLAY_CHANGE_STRUCTURE | INLAY_CHANGE_VALUES))
    canvas_gallery_doubt (self->gallery);
  if (changes & (INLAY_CHANGE_STRUCTURE | INLAY_CHANGE_LAYOUT))
    self->must_pin = TRUE;
  if (changes & INLAY_CHANGE_LAYOUT && self->editing && self->levels->len == 0)
    self->arranges_itself = FALSE;
  if (!self->settle_source)
    self->settle_source = g_idle_add_full (G_PRIORITY_HIGH, settle_cb, self, NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
canvas_begin_edit (InlayCanvas *self)
{
  canvas_get_diagram (self);
  self->editing = TRUE;
  inlay_document_freeze_changes (self->document);
}

static void
finish_editing (InlayCanvas *self, const char *const *names, guint n_names)
{
  inlay_document_thaw_changes (self->document);
  self->editing = FALSE;
  if (n_names > 0) {
    canvas_diagram_await_selection (self->diagram, names, n_names);
    self->stale = TRUE;
  }
}

void
canvas_end_edit_selecting (InlayCanvas *self, const char *const *names, guint n_names)
{
  finish_editing (self, names, n_names);
  settle (self, TRUE);
}

void
canvas_end_edit_with (InlayCanvas *self, GPtrArray *names, const GError *error)
{
  canvas_end_edit_selecting (self, names ? (const char *const *) names->pdata : NULL,
                             names ? names->len : 0);
  g_clear_pointer (&names, g_ptr_array_unref);
  if (error)
    canvas_say (self, error->message);
}

void
canvas_end_edit (InlayCanvas *self)
{
  canvas_end_edit_selecting (self, NULL, 0);
}

/* The copies have their places and the other cards stay put, so the old diagram will do to pin. */
void
canvas_end_edit_with_copies (InlayCanvas *self, GPtrArray *names, const GError *error)
{
  if (!names || names->len == 0) {
    canvas_end_edit_with (self, names, error);
    return;
  }

  canvas_edit_pin_positions (self->document, self->diagram);
  finish_editing (self, (const char *const *) names->pdata, names->len);
  g_ptr_array_unref (names);
  settle_later (self);
  g_signal_emit_by_name (self, "selection-changed");
}
