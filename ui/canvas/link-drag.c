#include "ui/canvas/link-drag.h"

#include <glib/gi18n-lib.h>

#include "core/graph/commands.h"
#include "core/graph/group-commands.h"
#include "ui/canvas/search.h"
#include "ui/canvas/topology.h"

static gboolean
starts_at_output (const CanvasLinkDrag *self)
{
  return self->anchor.row->kind == CANVAS_ROW_OUTPUT;
}

CanvasLinkDrag *
canvas_link_drag_new_from (const CanvasDiagram *diagram, CanvasSocket anchor)
{
  CanvasLinkDrag *self = g_new0 (CanvasLinkDrag, 1);
  g_autoptr (CanvasTopology) topology = canvas_topology_new (diagram);

  self->diagram = diagram;
  self->anchor = anchor;
  self->closes_cycle = g_new0 (guint, diagram->cards->len);
  canvas_topology_flood (topology, self->anchor.card->index,
                         starts_at_output (self) ? CANVAS_UPSTREAM : CANVAS_DOWNSTREAM,
                         self->closes_cycle, 1, NULL);
  return self;
}

CanvasLinkDrag *
canvas_link_drag_new (const CanvasDiagram *diagram, CanvasSocket grabbed)
{
  const CanvasWire *wire = canvas_diagram_find_wire (diagram, grabbed);
  CanvasLinkDrag *self =
      canvas_link_drag_new_from (diagram, wire && wire->from.card ? wire->from : grabbed);

  if (wire)
    self->detached = grabbed;
  self->point = canvas_socket_get_position (grabbed);
  return self;
}

void
canvas_link_drag_free (CanvasLinkDrag *self)
{
  g_free (self->closes_cycle);
  g_free (self);
}

static gboolean
types_agree (const CanvasLinkDrag *self, const CanvasRow *row)
{
  const CanvasRow *anchor = self->anchor.row;

  if (!canvas_row_has_socket (row) || row->kind == anchor->kind)
    return FALSE;
  return starts_at_output (self) ? canvas_row_can_feed (anchor, row)
                                 : canvas_row_can_feed (row, anchor);
}

gboolean
canvas_link_drag_fits (const CanvasLinkDrag *self, CanvasSocket socket)
{
  return types_agree (self, socket.row) && !self->closes_cycle[socket.card->index];
}

static gboolean
fits_filter (CanvasSocket socket, gconstpointer data)
{
  return canvas_link_drag_fits (data, socket);
}

/* The first that fits. One that is free comes before one whose link would be lost, and one of the
 * very type before one that needs converting. */
static CanvasSocket
choose_socket (const CanvasLinkDrag *self, CanvasCard *card)
{
  CanvasSocket best = { 0 };
  int best_score = -1;

  for (guint i = 0; i < card->n_rows; i++) {
    CanvasRow *row = canvas_card_get_row (card, i);
    gboolean taken = row->kind == CANVAS_ROW_INPUT && row->linked && row != self->detached.row;
    gboolean suits = row->kind == CANVAS_ROW_INPUT
                         ? row->type == self->anchor.row->type
                         : canvas_output_suits (row->type, self->anchor.row->type);
    int score = row->spare ? 2 : (taken ? 0 : 3) + suits;

    if (types_agree (self, row) && score > best_score) {
      best = (CanvasSocket){ card, row };
      best_score = score;
    }
  }
  return best;
}

void
canvas_link_drag_aim (CanvasLinkDrag *self, CanvasPoint point, double touch_radius,
                      double snap_radius)
{
  self->point = point;
  self->over = canvas_diagram_get_card_at (self->diagram, point);
  if (self->over && !canvas_card_is_node (self->over))
    self->over = NULL;
  self->target = canvas_diagram_get_socket_near (self->diagram, point, touch_radius, NULL, NULL);
  if (!self->target.card)
    self->target =
        canvas_diagram_get_socket_near (self->diagram, point, snap_radius, fits_filter, self);
  if (!self->target.card && self->over && self->over != self->anchor.card)
    self->target = choose_socket (self, self->over);
}

CanvasCurve
canvas_link_drag_get_curve (const CanvasLinkDrag *self)
{
  CanvasPoint fixed = canvas_socket_get_position (self->anchor);
  gboolean snapped = self->target.card && canvas_link_drag_fits (self, self->target);
  CanvasPoint loose = snapped ? canvas_socket_get_position (self->target) : self->point;

  return starts_at_output (self) ? (CanvasCurve){ fixed, loose } : (CanvasCurve){ loose, fixed };
}

gboolean
canvas_link_drag_is_adrift (const CanvasLinkDrag *self)
{
  return !self->target.card && !self->over && !self->detached.card;
}

static void
unlink_detached (const CanvasLinkDrag *self, InlayDocument *document)
{
  if (self->detached.card)
    inlay_document_set_input (document, self->detached.card->name, self->detached.row->name,
                              (InlayValue){ .kind = INLAY_VALUE_UNSET });
}

gboolean
canvas_link_sockets (InlayDocument *document, CanvasSocket from, CanvasSocket to, GError **error)
{
  if (from.row->spare)
    return inlay_document_expose_port (document, INLAY_PORT_INPUT, to.card->name, to.row->name,
                                       error) != NULL;
  if (to.row->spare)
    return inlay_document_expose_port (document, INLAY_PORT_OUTPUT, from.card->name, from.row->name,
                                       error) != NULL;
  return inlay_document_link (document, from.card->name, from.row->name, to.card->name,
                              to.row->name, error);
}

static gboolean
link_to_target (const CanvasLinkDrag *self, InlayDocument *document, GError **error)
{
  CanvasSocket from = starts_at_output (self) ? self->anchor : self->target;
  CanvasSocket to = starts_at_output (self) ? self->target : self->anchor;

  if (self->target.row->kind == self->anchor.row->kind) {
    g_set_error_literal (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_TYPE,
                         _ ("A link joins an output, on the right of a node, to an input, on the "
                            "left of another"));
    return FALSE;
  }

  inlay_document_begin_group (document);
  gboolean linked = canvas_link_sockets (document, from, to, error);
  if (linked && self->detached.row != to.row)
    unlink_detached (self, document);
  inlay_document_end_group (document);
  return linked;
}

gboolean
canvas_link_drag_drop (const CanvasLinkDrag *self, InlayDocument *document, GError **error)
{
  if (self->target.card) {
    gboolean put_back =
        self->target.row == self->anchor.row || self->target.row == self->detached.row;

    return put_back || link_to_target (self, document, error);
  }

  if (self->over && self->over != self->anchor.card) {
    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_TYPE,
                 /* Translators: a node's name, then a type such as "colour". */
                 starts_at_output (self) ? _ ("“%s” has no input that takes a %s")
                                         : _ ("“%s” has no output that gives a %s"),
                 self->over->name, inlay_data_type_label (self->anchor.row->type));
    return FALSE;
  }

  unlink_detached (self, document);
  return TRUE;
}
