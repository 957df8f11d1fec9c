#include "ui/canvas/edits.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/graph/commands.h"
#include "core/graph/group-commands.h"
#include "core/graph/passing.h"
#include "ui/canvas/placement.h"
#include "ui/common/quantity.h"

#define FRAME_MARGIN 24.0
#define STACK_GAP 32.0
#define LARGEST_SUITED_FACTOR 0.25
/* How many gaps one edit may open in a layout. Each takes a new placement. */
#define MOST_GAPS 4

/* Whole numbers keep the file tidy. Adding zero turns -0 into 0. */
static double
tidy (double coordinate)
{
  return round (coordinate) + 0.0;
}

void
canvas_edit_move_node (InlayDocument *document, const char *name, CanvasPoint position)
{
  inlay_document_move_node (document, name, tidy (position.x), tidy (position.y));
}

const char *
canvas_edit_put_note (InlayDocument *document, InlayNote note, CanvasBox box)
{
  memcpy (note.box, (double[]){ tidy (box.x), tidy (box.y), tidy (box.width), tidy (box.height) },
          sizeof note.box);
  return canvas_name_note (inlay_document_set_note (document, note));
}

void
canvas_edit_shift_card (InlayDocument *document, const CanvasCard *card, CanvasPoint offset)
{
  CanvasPoint position = canvas_point_add (canvas_box_origin (card->box), offset);

  if (canvas_card_is_node (card))
    canvas_edit_move_node (document, card->name, position);
  else
    canvas_edit_put_note (document, card->note, canvas_box_at (card->box, position));
}

static void
move_nodes (InlayDocument *document, const GArray *places)
{
  inlay_document_move_nodes (document, (const InlayNodePlace *) places->data, places->len);
}

/* Moving thousands of nodes one by one would wake the document's listeners for each. */
static void
add_place (GArray *places, const CanvasCard *card, CanvasPoint offset)
{
  const InlayNodePlace place = { card->name, tidy (card->box.x + offset.x),
                                 tidy (card->box.y + offset.y) };

  g_array_append_val (places, place);
}

void
canvas_edit_move_selection (InlayDocument *document, const CanvasDiagram *diagram,
                            CanvasPoint offset)
{
  g_autoptr (GPtrArray) cards = canvas_diagram_list_moving (diagram);
  g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (InlayNodePlace));

  if (offset.x == 0 && offset.y == 0)
    return;

  inlay_document_begin_group (document);
  for (guint i = 0; i < cards->len; i++)
    if (canvas_card_is_node (cards->pdata[i]))
      add_place (places, cards->pdata[i], offset);
    else
      canvas_edit_shift_card (document, cards->pdata[i], offset);
  move_nodes (document, places);
  inlay_document_end_group (document);
}

/* Leads an input that stays past each selected node that is to hand its wire on. */
static void
reconnect_input (InlayDocument *document, const CanvasDiagram *diagram, CanvasSocket input,
                 gboolean past_any)
{
  for (;;) {
    const InlayValue *value = inlay_node_get_input (
        inlay_document_find_node (document, input.card->name), input.row->name);
    const CanvasCard *source =
        value->kind == INLAY_VALUE_LINK ? canvas_diagram_find_card (diagram, value->text) : NULL;

    if (!source || !source->selected || source->is_ports ||
        !(past_any || source->kind == CANVAS_CARD_REROUTE) ||
        !inlay_document_find_node (document, source->name))
      return;
    inlay_document_dissolve_node (document, source->name);
  }
}

void
canvas_edit_delete_selection (InlayDocument *document, const CanvasDiagram *diagram,
                              gboolean reconnect)
{
  g_autofree const char **nodes = canvas_diagram_name_selected_nodes (diagram);

  inlay_document_begin_group (document);
  for (guint i = 0; i < diagram->wires->len; i++) {
    const CanvasSocket input = canvas_diagram_get_wire (diagram, i)->to;

    if (!input.card->selected || input.card->is_ports)
      reconnect_input (document, diagram, input, reconnect);
  }
  inlay_document_remove_nodes (document, nodes);
  for (guint i = 0; i < diagram->cards->len; i++) {
    const CanvasCard *card = canvas_diagram_get_card (diagram, i);

    if (card->selected && !canvas_card_is_node (card))
      inlay_document_remove_note (document, card->note.name);
  }
  inlay_document_end_group (document);
}

void
canvas_edit_toggle_bypass (InlayDocument *document, const CanvasDiagram *diagram)
{
  g_autofree const char **names = canvas_diagram_name_selected_nodes (diagram);
  gboolean any_working = FALSE;

  for (guint i = 0; names[i]; i++) {
    const InlayNode *node = inlay_document_find_node (document, names[i]);

    any_working |= inlay_node_can_be_bypassed (node) && !inlay_node_is_bypassed (node);
  }
  inlay_document_begin_group (document);
  for (guint i = 0; names[i]; i++)
    inlay_document_set_bypassed (document, names[i], any_working);
  inlay_document_end_group (document);
}

static CanvasBox
get_frame_around (const GPtrArray *cards)
{
  CanvasBox box = canvas_box_grow (canvas_cards_get_bounds (cards), FRAME_MARGIN);

  box.y -= CANVAS_FRAME_TITLE_HEIGHT;
  box.height += CANVAS_FRAME_TITLE_HEIGHT;
  return box;
}

const char *
canvas_edit_add_frame (InlayDocument *document, const CanvasDiagram *diagram, CanvasPoint point)
{
  g_autoptr (GPtrArray) cards = canvas_diagram_list_selected (diagram);

  return canvas_edit_put_note (document, (InlayNote){ .text = _ ("Frame"), .is_frame = TRUE },
                               cards->len > 0 ? get_frame_around (cards)
                                              : (CanvasBox){ point.x, point.y, 480, 320 });
}

/* The nodes that @frame holds. */
static GPtrArray *
list_held (const CanvasDiagram *diagram, const CanvasCard *frame)
{
  GPtrArray *held = g_ptr_array_new ();

  for (guint i = 0; frame->kind == CANVAS_CARD_FRAME && i < diagram->cards->len; i++)
    if (canvas_card_is_node (diagram->cards->pdata[i]) &&
        canvas_frame_holds (frame, diagram->cards->pdata[i]))
      g_ptr_array_add (held, diagram->cards->pdata[i]);
  return held;
}

void
canvas_edit_arrange (InlayDocument *document, const CanvasDiagram *diagram, gboolean only_selected)
{
  g_autoptr (CanvasTopology) topology = canvas_topology_new (diagram);
  g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (InlayNodePlace));
  g_autoptr (GPtrArray) holdings =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < diagram->cards->len; i++) {
    CanvasCard *card = canvas_diagram_get_card (diagram, i);

    g_ptr_array_add (holdings, list_held (diagram, card));
    card->placed = !canvas_card_is_node (card) || (only_selected && !card->selected);
  }
  canvas_place_cards (diagram->cards, topology);

  inlay_document_begin_group (document);
  for (guint i = 0; i < diagram->cards->len; i++) {
    const CanvasCard *card = canvas_diagram_get_card (diagram, i);
    const GPtrArray *held = holdings->pdata[i];

    if (canvas_card_is_node (card))
      add_place (places, card, (CanvasPoint){ 0, 0 });
    else if (held->len > 0)
      canvas_edit_put_note (document, card->note, get_frame_around (held));
  }
  move_nodes (document, places);
  inlay_document_end_group (document);
}

static CanvasCard *
measure_node (const InlayDocument *document, const char *name)
{
  return canvas_card_new (document, inlay_document_find_node (document, name), 0);
}

/* A bare decal takes on a see-through base's transparency and tint. One that is added by hand is
 * meant as a label: opaque, and with no fringe. */
static void
give_starting_inputs (InlayDocument *document, const InlayNodeType *type, const char *name)
{
  if (!g_str_equal (type->name, "decal"))
    return;
  inlay_document_set_input (document, name, "color_mode", inlay_value_string ("over"));
  inlay_document_set_input (document, name, "decal_transparency",
                            inlay_value_numbers ((double[]){ 1 }, 1));
}

/* The power of the object's size that @input's default should follow. */
static int
get_dimension (const InlayNodeType *type, const InlayInput *input)
{
  if (input->type != INLAY_DATA_FLOAT || input->flags & INLAY_INPUT_SLOT || input->initial[0] <= 0)
    return 0;
  /* A pattern through space counts to the metre, and one in uv does not. */
  if (g_str_equal (input->name, "frequency"))
    return inlay_node_type_find_input (type, "position") >= 0 ? -1 : 0;
  /* A default outside the usual range is no size, but a factor that changes nothing. */
  return input->unit == INLAY_UNIT_METRES && input->initial[0] <= input->usual.high;
}

void
canvas_edit_suit_lengths (InlayDocument *document, const char *node, double factor)
{
  const InlayNodeType *type = inlay_node_get_node_type (inlay_document_find_node (document, node));

  /* A group's defaults are its author's choice. */
  if (type->group || factor <= 0 || factor > LARGEST_SUITED_FACTOR)
    return;
  for (guint i = 0; i < type->n_inputs; i++) {
    const InlayInput *input = &type->inputs[i];
    const int dimension = get_dimension (type, input);
    const double suited = input->initial[0] * pow (factor, dimension);

    if (dimension != 0 &&
        inlay_node_get_input (inlay_document_find_node (document, node), input->name)->kind ==
            INLAY_VALUE_UNSET)
      inlay_document_set_input (document, node, input->name,
                                inlay_value_number (inlay_quantity_round (suited, suited)));
  }
}

const char *
canvas_edit_add_node (InlayDocument *document, const CanvasDiagram *diagram,
                      const InlayNodeType *type, CanvasPoint point, const CanvasLooseEnd *end)
{
  const char *port = end ? canvas_search_choose_port (type, end) : NULL;

  inlay_document_begin_group (document);
  const char *name = inlay_document_add_node (document, type, NULL);
  give_starting_inputs (document, type, name);
  /* The port was chosen to fit, and a new node closes no cycle. */
  if (port && end->is_output)
    inlay_document_link (document, end->node, end->port, name, port, NULL);
  else if (port)
    inlay_document_link (document, name, port, end->node, end->port, NULL);

  /* Only now, since the link may have unfolded a section. */
  g_autoptr (CanvasCard) card = measure_node (document, name);
  const CanvasRow *row =
      port
          ? canvas_card_find_row (card, end->is_output ? CANVAS_ROW_INPUT : CANVAS_ROW_OUTPUT, port)
          : NULL;
  CanvasPoint grip = row ? canvas_row_get_socket_offset (row) : canvas_card_get_grip_offset (card);

  canvas_edit_move_node (
      document, name,
      canvas_find_room (diagram->cards,
                        canvas_box_at (card->box, canvas_point_subtract (point, grip))));
  inlay_document_end_group (document);
  return name;
}

GPtrArray *
canvas_edit_add_images (InlayDocument *document, const char *const *paths, CanvasPoint point)
{
  const InlayNodeType *type = inlay_registry_find (inlay_document_get_registry (document), "image");
  GPtrArray *names = g_ptr_array_new ();

  inlay_document_begin_group (document);
  for (guint i = 0; type && paths[i]; i++) {
    const char *name = inlay_document_add_node (document, type, NULL);
    g_autofree char *path = inlay_document_relative_path (document, paths[i]);
    g_autoptr (CanvasCard) card = measure_node (document, name);

    inlay_document_set_input (document, name, "file", inlay_value_string (path));
    canvas_edit_move_node (document, name,
                           canvas_point_subtract (point, canvas_card_get_grip_offset (card)));
    g_ptr_array_add (names, (gpointer) name);
    point.y += card->box.height + STACK_GAP;
  }
  inlay_document_end_group (document);
  return names;
}

/* Whether the document says where @card is. */
static gboolean
is_pinned (const InlayDocument *document, const CanvasCard *card)
{
  return !canvas_card_is_node (card) ||
         inlay_node_get_position (inlay_document_find_node (document, card->name), NULL, NULL);
}

/* Of InlayNodePlace: where the other cards are. */
static GArray *
list_unpinned (const InlayDocument *document, const CanvasDiagram *diagram)
{
  GArray *places = g_array_new (FALSE, FALSE, sizeof (InlayNodePlace));

  for (guint i = 0; i < diagram->cards->len; i++) {
    const CanvasCard *card = canvas_diagram_get_card (diagram, i);
    const InlayNodePlace place = { card->name, card->box.x, card->box.y };

    if (!is_pinned (document, card))
      g_array_append_val (places, place);
  }
  return places;
}

static gboolean
lies_beyond (const CanvasCard *card, double edge)
{
  return canvas_box_middle (card->box).x > edge;
}

/* A wire that runs backwards from a pinned card to one that has no room before those that it feeds;
 * or NULL. */
static const CanvasWire *
find_squeezed_wire (const InlayDocument *document, const CanvasDiagram *diagram)
{
  for (guint i = 0; i < diagram->wires->len; i++) {
    const CanvasWire *wire = canvas_diagram_get_wire (diagram, i);

    if (canvas_wire_runs_backwards (wire) && is_pinned (document, wire->from.card) &&
        !is_pinned (document, wire->to.card))
      return wire;
  }
  return NULL;
}

/* If not, the layout itself runs backwards there, and no room would help. */
static gboolean
leads_beyond (const InlayDocument *document, const CanvasDiagram *diagram,
              const CanvasTopology *topology, const CanvasCard *start, double edge)
{
  g_autofree guint *downstream = g_new0 (guint, diagram->cards->len);

  canvas_topology_flood (topology, start->index, CANVAS_DOWNSTREAM, downstream, 1, NULL);
  for (guint i = 0; i < diagram->cards->len; i++)
    if (downstream[i] && is_pinned (document, diagram->cards->pdata[i]) &&
        !lies_beyond (diagram->cards->pdata[i], edge))
      return FALSE;
  return TRUE;
}

void
canvas_edit_make_room (InlayDocument *document, const CanvasDiagram *diagram)
{
  g_autoptr (CanvasTopology) topology = canvas_topology_new (diagram);
  const CanvasWire *wire;

  for (guint n = 0; n < MOST_GAPS && (wire = find_squeezed_wire (document, diagram)); n++) {
    const CanvasCurve curve = canvas_wire_get_curve (wire);
    const CanvasPoint shift = { ceil (curve.start.x + CANVAS_COLUMN_GAP - curve.end.x), 0 };

    if (!leads_beyond (document, diagram, topology, wire->to.card, curve.start.x))
      return;

    inlay_document_continue_step (document);
    inlay_document_begin_group (document);
    for (guint i = 0; i < diagram->cards->len; i++) {
      CanvasCard *card = canvas_diagram_get_card (diagram, i);

      card->placed = is_pinned (document, card);
      if (card->placed && lies_beyond (card, curve.start.x)) {
        canvas_edit_shift_card (document, card, shift);
        card->box.x += shift.x;
      }
    }
    inlay_document_end_group (document);
    canvas_place_cards (diagram->cards, topology);
  }
}

void
canvas_edit_pin_positions (InlayDocument *document, const CanvasDiagram *diagram)
{
  g_autoptr (GArray) places = list_unpinned (document, diagram);

  if (places->len == 0)
    return;
  inlay_document_continue_step (document);
  move_nodes (document, places);
}

const char *
canvas_edit_group_selection (InlayDocument *document, const CanvasDiagram *diagram, GError **error)
{
  g_autofree const char **names = canvas_diagram_name_selected_nodes (diagram);
  g_autoptr (GArray) unpinned = list_unpinned (document, diagram);
  g_autoptr (InlayDocument) trial = inlay_document_copy (document);

  /* The nodes take their positions along, but a refusal must leave no trace. */
  if (!inlay_document_make_group (trial, names, error))
    return NULL;

  inlay_document_begin_group (document);
  move_nodes (document, unpinned);
  const char *instance = inlay_document_make_group (document, names, error);
  inlay_document_end_group (document);
  return instance;
}
