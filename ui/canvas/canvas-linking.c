/* Finding, linking and inserting by choosing from a list, so that none needs a pointer. */
#include <glib/gi18n-lib.h>

#include "core/graph/commands.h"
#include "core/graph/inside.h"
#include "ui/canvas/canvas-private.h"
#include "ui/canvas/placement.h"
#include "ui/canvas/summary.h"

/* In pixels. */
#define WIRE_RADIUS 8.0

typedef enum {
  SOURCE_OUTPUT,
  SOURCE_REROUTE,
  SOURCE_NONE,
} SourceKind;

static const char *
name_kind (const CanvasCard *card)
{
  if (!canvas_card_is_node (card))
    return card->note.is_frame ? _ ("Frame") : _ ("Note");
  return card->type ? _ (card->type->label) : card->type_name;
}

static void
found (InlayCanvas *self, const CanvasChoice *choice)
{
  if (choice->port) {
    inlay_canvas_jump_to (self, choice->port);
    return;
  }

  CanvasCard *card = canvas_diagram_find_card (canvas_get_diagram (self), choice->node);

  if (!card)
    return;
  self->view.zoom = MAX (self->view.zoom, 0.7);
  canvas_centre_on (self, canvas_box_middle (card->box));
  canvas_select_card (self, card, TRUE);
}

/* @graph is not the one on show. */
static void
list_nodes_elsewhere (GArray *choices, const InlayDocument *graph)
{
  const char *group = inlay_document_get_group_name (graph);

  for (guint i = 0; i < inlay_document_get_n_nodes (graph); i++) {
    const InlayNode *node = inlay_document_get_node (graph, i);
    const InlayNodeType *type = inlay_node_get_node_type (node);
    const char *path = group ? canvas_phrase ("%s/%s", group, inlay_node_get_name (node))
                             : inlay_node_get_name (node);

    if (!inlay_node_is_ports (node))
      canvas_choices_add (choices, path, type ? _ (type->label) : inlay_node_get_type_name (node),
                          .type = type, .port = path);
  }
}

void
canvas_find (InlayCanvas *self)
{
  const CanvasDiagram *diagram = canvas_get_diagram (self);
  const InlayRegistry *types = inlay_document_get_types (self->document);
  const char *here = inlay_document_get_group_name (self->document);
  GArray *choices = canvas_choices_new ();

  for (guint i = 0; i < diagram->cards->len; i++) {
    const CanvasCard *card = canvas_diagram_get_card (diagram, i);

    canvas_choices_add (choices, canvas_card_get_title (card), name_kind (card),
                        card->type && card->type->help ? _ (card->type->help) : card->note.text,
                        card->type, card->name);
  }
  if (here)
    list_nodes_elsewhere (choices, inlay_document_get_whole (self->document));
  for (guint i = 0; i < types->n_types && types->types[i]->group; i++) {
    g_autoptr (InlayDocument) inside =
        inlay_document_enter_group (self->document, types->types[i]->name, NULL);

    if (inside && types->types[i]->name != here)
      list_nodes_elsewhere (choices, inside);
  }
  canvas_offer (self, _ ("Find a node, frame or note"), choices, found);
}

/* No socket if it has gone since it was listed. */
static CanvasSocket
find_socket (InlayCanvas *self, const CanvasChoice *choice, CanvasRowKind kind)
{
  CanvasCard *card = canvas_diagram_find_card (canvas_get_diagram (self), choice->node);
  CanvasRow *row = card ? canvas_card_find_row (card, kind, choice->port) : NULL;

  return (CanvasSocket){ row ? card : NULL, row };
}

static const char *
name_socket (CanvasSocket socket)
{
  return canvas_phrase ("%s · %s", canvas_card_get_title (socket.card),
                        canvas_row_get_label (socket.row));
}

static CanvasPoint
get_middle (const CanvasWire *wire)
{
  CanvasCurve curve = canvas_wire_get_curve (wire);

  return canvas_box_middle (canvas_box_between (curve.start, curve.end));
}

static CanvasLooseEnd
get_loose_end (CanvasSocket input)
{
  return (CanvasLooseEnd){ input.card->name, input.row->name, FALSE, input.row->type };
}

static void
add_source_node (InlayCanvas *self, CanvasSocket input, const CanvasChoice *choice)
{
  self->search_end = get_loose_end (input);
  self->search_point =
      canvas_point_add (canvas_socket_get_position (input), (CanvasPoint){ -CANVAS_COLUMN_GAP, 0 });
  canvas_add_chosen_type (self, choice);
}

static void
list_new_nodes (InlayCanvas *self, GArray *choices, CanvasSocket input)
{
  const CanvasLooseEnd end = get_loose_end (input);
  g_autoptr (GPtrArray) types = canvas_search_types (canvas_list_addable_types (self), "", &end);

  for (guint i = 0; i < types->len; i++) {
    const InlayNodeType *type = types->pdata[i];

    canvas_choices_add (choices, _ (type->label), _ ("New Node…"),
                        type->help ? _ (type->help) : NULL, type, .is_new_node = TRUE);
  }
}

static void
source_chosen (InlayCanvas *self, const CanvasChoice *choice)
{
  CanvasSocket input = find_socket (self, &self->subject, CANVAS_ROW_INPUT);
  CanvasSocket output = find_socket (self, choice, CANVAS_ROW_OUTPUT);
  const CanvasWire *wire = canvas_diagram_find_wire (self->diagram, input);
  g_autoptr (GError) error = NULL;

  if (!input.card)
    return;
  if (choice->is_new_node) {
    add_source_node (self, input, choice);
    return;
  }

  canvas_begin_edit (self);
  if (choice->kind == SOURCE_NONE)
    inlay_document_set_input (self->document, input.card->name, input.row->name, (InlayValue){ 0 });
  else if (choice->kind == SOURCE_REROUTE && wire)
    canvas_edit_reroute_wire (self->document, wire, get_middle (wire));
  else if (output.card)
    canvas_link_sockets (self->document, output, input, &error);
  canvas_end_edit_with (self, NULL, error);
}

static void
list_outputs (GArray *choices, const CanvasDiagram *diagram, CanvasSocket input)
{
  g_autoptr (CanvasLinkDrag) link = canvas_link_drag_new_from (diagram, input);

  for (guint i = 0; i < diagram->cards->len; i++) {
    CanvasCard *card = canvas_diagram_get_card (diagram, i);

    for (guint j = 0; j < card->n_rows; j++) {
      CanvasSocket output = { card, canvas_card_get_row (card, j) };

      if (canvas_link_drag_fits (link, output))
        canvas_choices_add (choices, name_socket (output),
                            output.row->spare ? NULL : inlay_data_type_label (output.row->type),
                            name_kind (card), card->type, card->name, output.row->name,
                            SOURCE_OUTPUT);
    }
  }
}

static void
input_chosen (InlayCanvas *self, const CanvasChoice *choice)
{
  CanvasCard *card = canvas_diagram_find_card (canvas_get_diagram (self), choice->node);

  /* It may be in a folded section. */
  if (card && !find_socket (self, choice, CANVAS_ROW_INPUT).card) {
    card->unfolded = ~(CanvasSections) 0;
    self->stale = TRUE;
  }

  CanvasSocket input = find_socket (self, choice, CANVAS_ROW_INPUT);
  if (!input.card)
    return;

  GArray *choices = canvas_choices_new ();

  if (input.row->linked) {
    canvas_choices_add (choices, _ ("Unlink"), .kind = SOURCE_NONE);
    canvas_choices_add (choices, _ ("Add Reroute"), .kind = SOURCE_REROUTE);
  }
  list_outputs (choices, self->diagram, input);
  if (!input.row->spare)
    list_new_nodes (self, choices, input);
  self->subject = *choice;
  canvas_offer (self, canvas_phrase (_ ("Feed “%s” from"), choice->label), choices, source_chosen);
}

void
canvas_choose_link (InlayCanvas *self)
{
  const CanvasCard *shown = canvas_get_active_card (self);
  g_autoptr (CanvasCard) card = canvas_card_new (
      self->document, inlay_document_find_node (self->document, shown->name), ~(CanvasSections) 0);
  GArray *choices = canvas_choices_new ();

  for (guint i = 0; i < card->n_rows; i++) {
    const CanvasRow *row = canvas_card_get_row (card, i);

    if (row->kind == CANVAS_ROW_INPUT)
      canvas_choices_add (
          choices, canvas_row_get_label (row),
          inlay_value_is_wire (row->value) ? canvas_phrase ("← %s", row->value->text) : NULL,
          row->input && row->input->help ? _ (row->input->help) : NULL, card->type, card->name,
          row->name);
  }
  canvas_offer (self, _ ("Choose an input to link"), choices, input_chosen);
}

static void
wire_chosen (InlayCanvas *self, const CanvasChoice *choice)
{
  CanvasSocket input = find_socket (self, choice, CANVAS_ROW_INPUT);
  g_autoptr (CanvasInsertion) insertion = canvas_insertion_new (self->diagram);

  if (!insertion ||
      !canvas_insertion_try (insertion, canvas_diagram_find_wire (self->diagram, input)))
    return;

  CanvasPoint grip = canvas_point_add (canvas_box_origin (insertion->card->box),
                                       canvas_card_get_grip_offset (insertion->card));

  canvas_begin_edit (self);
  canvas_insertion_drop (insertion, self->document,
                         canvas_point_subtract (get_middle (insertion->wire), grip));
  canvas_end_edit (self);
}

void
canvas_choose_wire (InlayCanvas *self)
{
  const CanvasDiagram *diagram = canvas_get_diagram (self);
  g_autoptr (CanvasInsertion) insertion = canvas_insertion_new (diagram);
  GArray *choices = canvas_choices_new ();

  for (guint i = 0; insertion && i < diagram->wires->len; i++) {
    const CanvasWire *wire = canvas_diagram_get_wire (diagram, i);

    if (canvas_insertion_try (insertion, wire))
      canvas_choices_add (choices, name_socket (wire->to),
                          canvas_phrase ("← %s", canvas_card_get_title (wire->from.card)),
                          .type = wire->to.card->type, .node = wire->to.card->name,
                          .port = wire->to.row->name);
  }
  canvas_offer (self, _ ("Insert into the wire to"), choices, wire_chosen);
}

const CanvasWire *
canvas_get_anchored_wire (InlayCanvas *self)
{
  return canvas_diagram_get_wire_near (canvas_get_diagram (self),
                                       canvas_view_to_graph (&self->view, self->anchor),
                                       WIRE_RADIUS / self->view.zoom, NULL, NULL);
}

void
canvas_add_reroute (InlayCanvas *self)
{
  const CanvasWire *wire = canvas_get_anchored_wire (self);

  canvas_begin_edit (self);
  const char *name = canvas_edit_reroute_wire (self->document, wire,
                                               canvas_view_to_graph (&self->view, self->anchor));
  canvas_end_edit_selecting (self, &name, name != NULL);
}
