#include "ui/canvas/wiring.h"

#include "core/graph/commands.h"
#include "core/graph/passing.h"
#include "ui/canvas/edits.h"
#include "ui/canvas/link-drag.h"
#include "ui/canvas/topology.h"

#define WIRE_ROOM 56.0

/* Finds a point of @stroke next to where it crosses @wire. */
static gboolean
find_crossing (const GArray *stroke, const CanvasWire *wire, CanvasPoint *point)
{
  CanvasCurve curve = canvas_wire_get_curve (wire);

  for (guint i = 1; i < stroke->len; i++) {
    CanvasPoint a = g_array_index (stroke, CanvasPoint, i - 1);
    CanvasPoint b = g_array_index (stroke, CanvasPoint, i);

    if (!canvas_curve_crosses (curve, a, b))
      continue;
    while (canvas_point_distance (a, b) > 1) {
      CanvasPoint middle = canvas_box_middle (canvas_box_between (a, b));

      *(canvas_curve_crosses (curve, a, middle) ? &b : &a) = middle;
    }
    *point = a;
    return TRUE;
  }
  return FALSE;
}

void
canvas_edit_cut_wires (InlayDocument *document, const CanvasDiagram *diagram, const GArray *stroke)
{
  inlay_document_begin_group (document);
  for (guint i = 0; i < diagram->wires->len; i++) {
    const CanvasWire *wire = canvas_diagram_get_wire (diagram, i);
    CanvasPoint point;

    if (find_crossing (stroke, wire, &point))
      inlay_document_set_input (document, wire->to.card->name, wire->to.row->name,
                                (InlayValue){ .kind = INLAY_VALUE_UNSET });
  }
  inlay_document_end_group (document);
}

/* A setting that reads a group's input is drawn with a wire, but takes no link. */
static gboolean
can_bend (const CanvasWire *wire)
{
  return wire->from.card && (!wire->to.row->input || inlay_input_takes_links (wire->to.row->input));
}

static const char *
add_reroute (InlayDocument *document, const InlayInputRef *inputs, guint n_inputs,
             CanvasPoint point)
{
  inlay_document_begin_group (document);
  const char *name = inlay_document_add_reroute (document, inputs, n_inputs);
  g_autoptr (CanvasCard) card =
      canvas_card_new (document, inlay_document_find_node (document, name), 0);

  canvas_edit_move_node (document, name,
                         canvas_point_subtract (point, canvas_card_get_grip_offset (card)));
  inlay_document_end_group (document);
  return name;
}

const char *
canvas_edit_reroute_wire (InlayDocument *document, const CanvasWire *wire, CanvasPoint point)
{
  if (!can_bend (wire))
    return NULL;
  return add_reroute (document, &(InlayInputRef){ wire->to.card->name, wire->to.row->name }, 1,
                      point);
}

/* The crossed wires of one output. */
typedef struct {
  GArray *inputs;
  CanvasPoint sum;
} Bundle;

GPtrArray *
canvas_edit_reroute_wires (InlayDocument *document, const CanvasDiagram *diagram,
                           const GArray *stroke)
{
  g_autoptr (GHashTable) by_output = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) bundles = g_ptr_array_new_with_free_func (g_free);
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < diagram->wires->len; i++) {
    const CanvasWire *wire = canvas_diagram_get_wire (diagram, i);
    Bundle *bundle = g_hash_table_lookup (by_output, wire->from.row);
    CanvasPoint point;

    if (!can_bend (wire) || !find_crossing (stroke, wire, &point))
      continue;
    if (!bundle) {
      bundle = g_new0 (Bundle, 1);
      bundle->inputs = g_array_new (FALSE, FALSE, sizeof (InlayInputRef));
      g_ptr_array_add (bundles, bundle);
      g_hash_table_insert (by_output, wire->from.row, bundle);
    }
    g_array_append_vals (bundle->inputs,
                         (&(InlayInputRef){ wire->to.card->name, wire->to.row->name }), 1);
    bundle->sum = canvas_point_add (bundle->sum, point);
  }

  inlay_document_begin_group (document);
  for (guint i = 0; i < bundles->len; i++) {
    const Bundle *bundle = bundles->pdata[i];
    g_autoptr (GArray) inputs = bundle->inputs;
    CanvasPoint middle = { bundle->sum.x / inputs->len, bundle->sum.y / inputs->len };

    g_ptr_array_add (names, (gpointer) add_reroute (document, (const InlayInputRef *) inputs->data,
                                                    inputs->len, middle));
  }
  inlay_document_end_group (document);
  return names;
}

CanvasInsertion *
canvas_insertion_new (const CanvasDiagram *diagram)
{
  g_autoptr (GPtrArray) selected = canvas_diagram_list_selected (diagram);
  CanvasCard *card = selected->len == 1 ? selected->pdata[0] : NULL;

  if (!card || !card->type || card->is_ports)
    return NULL;
  for (guint i = 0; i < card->n_rows; i++)
    if (canvas_card_get_row (card, i)->kind == CANVAS_ROW_OUTPUT &&
        canvas_card_get_row (card, i)->linked)
      return NULL;

  CanvasInsertion *self = g_new0 (CanvasInsertion, 1);
  g_autoptr (CanvasTopology) topology = canvas_topology_new (diagram);

  self->card = card;
  self->diagram = diagram;
  self->upstream = g_new0 (guint, diagram->cards->len);
  canvas_topology_flood (topology, card->index, CANVAS_UPSTREAM, self->upstream, 1, NULL);
  return self;
}

void
canvas_insertion_free (CanvasInsertion *self)
{
  g_free (self->upstream);
  g_free (self);
}

/* The first free socket of @kind that fits the wire's other end. A base comes first, so that a
 * decal goes over what the wire carried; then one that needs no converting. */
static CanvasRow *
choose_row (const CanvasCard *card, CanvasRowKind kind, const CanvasRow *other)
{
  CanvasRow *best = NULL;
  int best_score = -1;

  for (guint i = 0; i < card->n_rows; i++) {
    CanvasRow *row = canvas_card_get_row (card, i);
    gboolean fits = kind == CANVAS_ROW_INPUT ? canvas_row_can_feed (other, row)
                                             : canvas_row_can_feed (row, other);
    int score = row->type == other->type || row->type == INLAY_DATA_NUMERIC;

    if (row->kind != kind || row->linked || !fits)
      continue;
    if (score > 0 && row->type == INLAY_DATA_REFLECTANCE && g_str_has_prefix (row->name, "base"))
      score++;
    if (score > best_score) {
      best = row;
      best_score = score;
    }
  }
  return best;
}

/* A reroute takes anything, but what lies beyond it does not. */
static CanvasRow
get_wanted (const CanvasWire *wire)
{
  return (CanvasRow){ .label = wire->to.row->label, .type = wire->to.row->type };
}

static gboolean
fits (const CanvasWire *wire, gconstpointer data)
{
  const CanvasInsertion *self = data;
  CanvasRow wanted = get_wanted (wire);

  return can_bend (wire) && !wire->to.row->faulty && !self->upstream[wire->to.card->index] &&
         choose_row (self->card, CANVAS_ROW_INPUT, wire->from.row) &&
         choose_row (self->card, CANVAS_ROW_OUTPUT, &wanted);
}

gboolean
canvas_insertion_try (CanvasInsertion *self, const CanvasWire *wire)
{
  self->wire = wire && fits (wire, self) ? wire : NULL;
  if (self->wire) {
    CanvasRow wanted = get_wanted (wire);

    self->input = choose_row (self->card, CANVAS_ROW_INPUT, wire->from.row);
    self->output = choose_row (self->card, CANVAS_ROW_OUTPUT, &wanted);
  }
  return self->wire != NULL;
}

void
canvas_insertion_aim (CanvasInsertion *self, CanvasPoint point, double radius)
{
  canvas_insertion_try (self,
                        canvas_diagram_get_wire_near (self->diagram, point, radius, fits, self));
}

/* Shifts @neighbour's column to the right, and all beyond it, so that columns stay columns. */
static void
make_room (const CanvasInsertion *self, InlayDocument *document, const CanvasCard *neighbour,
           double shift)
{
  for (guint i = 0; i < self->diagram->cards->len && shift != 0; i++) {
    const CanvasCard *card = canvas_diagram_get_card (self->diagram, i);
    double beyond = canvas_box_middle (card->box).x - canvas_box_middle (neighbour->box).x;

    if (card != self->card && card != self->wire->from.card && beyond > -CANVAS_CARD_WIDTH / 2)
      canvas_edit_shift_card (document, card, (CanvasPoint){ shift, 0 });
  }
}

void
canvas_insertion_drop (const CanvasInsertion *self, InlayDocument *document, CanvasPoint offset)
{
  const CanvasWire *wire = self->wire;
  CanvasCurve curve = canvas_wire_get_curve (wire);
  double left = self->card->box.x + offset.x;

  inlay_document_begin_group (document);
  if (canvas_link_sockets (document, wire->from, (CanvasSocket){ self->card, self->input }, NULL))
    canvas_link_sockets (document, (CanvasSocket){ self->card, self->output }, wire->to, NULL);
  if (curve.start.x < curve.end.x) {
    offset.x += MAX (curve.start.x + WIRE_ROOM - left, 0);
    make_room (
        self, document, wire->to.card,
        MAX (self->card->box.x + offset.x + self->card->box.width + WIRE_ROOM - curve.end.x, 0));
  }
  canvas_edit_shift_card (document, self->card, offset);
  inlay_document_end_group (document);
}
