#include "ui/canvas/diagram.h"

#include "core/graph/inside.h"
#include "ui/canvas/placement.h"
#include "ui/canvas/topology.h"

/* A layout that puts a node further out is shown here, where pixels can still be counted. */
#define FARTHEST 1e7
#define STUB_LENGTH 34.0

typedef struct {
  GString *text;
  InlaySeverity severity;
} NodeFindings;

static void
node_findings_free (gpointer data)
{
  NodeFindings *findings = data;

  g_string_free (findings->text, TRUE);
  g_free (findings);
}

static GPtrArray *
card_array_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) canvas_card_free);
}

CanvasDiagram *
canvas_diagram_new (void)
{
  CanvasDiagram *self = g_new0 (CanvasDiagram, 1);

  self->cards = card_array_new ();
  self->wires = g_array_new (FALSE, FALSE, sizeof (CanvasWire));
  self->cards_by_name = g_hash_table_new (NULL, NULL);
  self->prepared = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) canvas_card_free);
  self->awaited = g_ptr_array_new ();
  self->automatic_positions = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->findings = g_hash_table_new_full (NULL, NULL, NULL, node_findings_free);
  self->group_findings = g_hash_table_new_full (NULL, NULL, NULL, node_findings_free);
  return self;
}

void
canvas_diagram_free (CanvasDiagram *self)
{
  g_ptr_array_unref (self->cards);
  g_array_unref (self->wires);
  g_hash_table_unref (self->cards_by_name);
  g_hash_table_unref (self->prepared);
  g_ptr_array_unref (self->awaited);
  g_hash_table_unref (self->automatic_positions);
  g_hash_table_unref (self->findings);
  g_hash_table_unref (self->group_findings);
  g_free (self);
}

static CanvasCard *
find_interned (const CanvasDiagram *self, const char *name)
{
  return g_hash_table_lookup (self->cards_by_name, name);
}

CanvasCard *
canvas_diagram_find_card (const CanvasDiagram *self, const char *name)
{
  /* Most names that are asked for are interned already. */
  return find_interned (self, name)
             ?: find_interned (self, g_quark_to_string (g_quark_try_string (name)));
}

/* Most edits leave most cards as they are. One that has been drawn is made anew all the same, since
 * only a comparison with that shows whether its wires have changed its looks. */
static CanvasCard *
renew_card (CanvasCard *old, const InlayDocument *document, const InlayNode *node)
{
  if (!old->art && canvas_card_reuse (old, document, node))
    return old;
  return canvas_card_new (document, node, old->unfolded);
}

gboolean
canvas_diagram_prepare (CanvasDiagram *self, const InlayDocument *document)
{
  if (inlay_document_get_n_nodes (document) <= self->cards->len ||
      g_hash_table_size (self->prepared) > 0)
    return FALSE;

  for (guint i = 0; i < inlay_document_get_n_nodes (document); i++) {
    const InlayNode *node = inlay_document_get_node (document, i);
    const char *name = inlay_node_get_name (node);

    if (!find_interned (self, name))
      g_hash_table_insert (self->prepared, (gpointer) name, canvas_card_new (document, node, 0));
  }
  return TRUE;
}

/* The node may have changed since its card was prepared. */
static CanvasCard *
take_prepared_card (CanvasDiagram *self, const InlayDocument *document, const InlayNode *node)
{
  CanvasCard *card = g_hash_table_lookup (self->prepared, inlay_node_get_name (node));

  if (!card || !canvas_card_reuse (card, document, node))
    return canvas_card_new (document, node, 0);
  g_hash_table_steal (self->prepared, card->name);
  return card;
}

static void
add_card (CanvasDiagram *self, CanvasCard *card, GPtrArray *arrivals)
{
  card->index = self->cards->len;
  g_ptr_array_add (self->cards, card);
  if (g_hash_table_insert (self->cards_by_name, (gpointer) card->name, card))
    g_ptr_array_add (arrivals, card);
}

/* Returns the cards whose names are new. */
static GPtrArray *
make_cards (CanvasDiagram *self, const InlayDocument *document, gboolean *any_unknown)
{
  g_autoptr (GArray) notes = inlay_document_list_notes (document);
  GPtrArray *arrivals = g_ptr_array_new ();

  for (guint i = 0; i < inlay_document_get_n_nodes (document); i++) {
    const InlayNode *node = inlay_document_get_node (document, i);
    CanvasCard *old = find_interned (self, inlay_node_get_name (node));

    add_card (self,
              old ? renew_card (old, document, node) : take_prepared_card (self, document, node),
              arrivals);
    *any_unknown |= !inlay_node_get_node_type (node);
  }
  g_hash_table_remove_all (self->prepared);
  for (guint i = 0; i < notes->len; i++)
    add_card (self, canvas_card_new_for_note (&g_array_index (notes, InlayNote, i)), arrivals);
  return arrivals;
}

/* Only the links from a node of unknown type say what outputs it has. Adding those moves rows, so
 * it comes before any wire points at one. */
static void
infer_unknown_outputs (CanvasDiagram *self, const CanvasCard *card)
{
  for (guint i = 0; i < card->n_rows; i++) {
    const InlayValue value = *canvas_card_get_row (card, i)->value;
    CanvasCard *source = value.kind == INLAY_VALUE_LINK ? find_interned (self, value.text) : NULL;

    if (source && !source->type)
      canvas_card_ensure_output (source, value.output);
  }
}

static void
make_wires (CanvasDiagram *self, CanvasCard *card)
{
  for (guint i = 0; i < card->n_rows; i++) {
    CanvasRow *row = canvas_card_get_row (card, i);
    if (!inlay_value_is_wire (row->value))
      continue;

    CanvasWire wire = { .to = { card, row } };
    gboolean is_link = row->value->kind == INLAY_VALUE_LINK;
    CanvasCard *source = is_link ? find_interned (self, row->value->text)
                                 : canvas_diagram_find_card (self, INLAY_GROUP_INPUTS);
    CanvasRow *output = source
                            ? canvas_card_find_row (source, CANVAS_ROW_OUTPUT,
                                                    is_link ? row->value->output : row->value->text)
                            : NULL;

    if (output) {
      wire.from = (CanvasSocket){ source, output };
      output->linked = TRUE;
    }
    row->linked = TRUE;
    row->faulty = !output || !canvas_row_can_feed (output, row);
    g_array_append_val (self->wires, wire);
  }
}

static void
mark_cycles (CanvasDiagram *self, const CanvasTopology *topology)
{
  g_autofree guint *knots = canvas_topology_find_knots (topology);

  for (guint i = 0; i < self->wires->len; i++) {
    const CanvasWire *wire = canvas_diagram_get_wire (self, i);

    if (wire->from.card && knots[wire->from.card->index] == knots[wire->to.card->index])
      wire->to.row->faulty = TRUE;
  }
}

static void
remember_position (CanvasDiagram *self, const char *name, CanvasBox box)
{
  CanvasPoint position = canvas_box_origin (box);

  g_hash_table_insert (self->automatic_positions, (gpointer) name,
                       g_memdup2 (&position, sizeof position));
}

/* The document does not announce a rename as such. It is one node gone and one of the same type
 * come, which then takes the other's place and selection. */
static void
follow_rename (CanvasDiagram *self, const CanvasCard *old, CanvasCard *card)
{
  if (card->type_name != old->type_name || !canvas_card_is_node (card))
    return;

  self->n_arrivals--;
  remember_position (self, card->name, old->box);
  card->selected = old->selected;
  if (self->active == old->name)
    self->active = card->name;
}

static void
inherit (CanvasDiagram *self, CanvasCard *card, CanvasCard *old)
{
  card->selected = old->selected;
  /* A card of another type may not fit where this one did. */
  if (card->type_name != old->type_name)
    g_hash_table_remove (self->automatic_positions, card->name);
  if (old->art && canvas_card_looks_like (card, old)) {
    card->art = g_steal_pointer (&old->art);
    card->free_art = old->free_art;
  }
}

static gboolean
is_kept (const CanvasDiagram *self, const CanvasCard *old)
{
  return old->index < self->cards->len && self->cards->pdata[old->index] == old;
}

/* Leaves in @old_cards those that others have replaced. Returns those whose names are gone. */
static GPtrArray *
sort_out (CanvasDiagram *self, GPtrArray *old_cards)
{
  GPtrArray *gone = card_array_new ();

  for (guint i = old_cards->len; i-- > 0;) {
    CanvasCard *old = old_cards->pdata[i];

    if (is_kept (self, old)) {
      g_ptr_array_steal_index_fast (old_cards, i);
    } else if (find_interned (self, old->name) == old) {
      g_hash_table_remove (self->cards_by_name, old->name);
      g_ptr_array_add (gone, g_ptr_array_steal_index_fast (old_cards, i));
      self->selection_revision += old->selected;
    }
  }
  return gone;
}

static gboolean
recall_position (CanvasDiagram *self, const InlayDocument *document, CanvasCard *card)
{
  CanvasPoint position = canvas_box_origin (card->box);

  if (!canvas_card_is_node (card) ||
      inlay_node_get_position (inlay_document_get_node (document, card->index), &position.x,
                               &position.y)) {
    card->box.x = CLAMP (position.x, -FARTHEST, FARTHEST);
    card->box.y = CLAMP (position.y, -FARTHEST, FARTHEST);
    return TRUE;
  }

  const CanvasPoint *automatic = g_hash_table_lookup (self->automatic_positions, card->name);
  if (automatic)
    card->box = canvas_box_at (card->box, *automatic);
  return automatic != NULL;
}

static void
position_cards (CanvasDiagram *self, const InlayDocument *document, const CanvasTopology *topology)
{
  g_autoptr (GPtrArray) unplaced = g_ptr_array_new ();

  for (guint i = 0; i < self->cards->len; i++) {
    CanvasCard *card = canvas_diagram_get_card (self, i);

    card->placed = recall_position (self, document, card);
    if (!card->placed)
      g_ptr_array_add (unplaced, card);
  }

  if (unplaced->len > 0)
    canvas_place_cards (self->cards, topology);
  for (guint i = 0; i < unplaced->len; i++) {
    const CanvasCard *card = g_ptr_array_index (unplaced, i);

    remember_position (self, card->name, card->box);
  }
}

static void
attach_findings (CanvasDiagram *self)
{
  for (guint i = 0; i < self->cards->len; i++) {
    CanvasCard *card = canvas_diagram_get_card (self, i);
    const NodeFindings *findings =
        g_hash_table_lookup (self->findings, card->name)
            ?: g_hash_table_lookup (self->group_findings, card->type_name);

    card->findings = findings ? findings->text->str : NULL;
    card->severity = findings ? findings->severity : INLAY_SEVERITY_INFO;
  }
}

void
canvas_diagram_update (CanvasDiagram *self, const InlayDocument *document)
{
  g_autoptr (GPtrArray) old_cards = self->cards;
  gboolean any_unknown = FALSE;

  self->cards = card_array_new ();

  g_autoptr (GPtrArray) arrivals = make_cards (self, document, &any_unknown);
  g_autoptr (GPtrArray) gone = sort_out (self, old_cards);

  for (guint i = 0; any_unknown && i < self->cards->len; i++)
    infer_unknown_outputs (self, canvas_diagram_get_card (self, i));
  g_array_set_size (self->wires, 0);
  for (guint i = 0; i < self->cards->len; i++)
    make_wires (self, canvas_diagram_get_card (self, i));

  g_autoptr (CanvasTopology) topology = canvas_topology_new (self);

  mark_cycles (self, topology);
  for (guint i = 0; i < old_cards->len; i++) {
    CanvasCard *old = old_cards->pdata[i];

    inherit (self, find_interned (self, old->name), old);
  }
  self->n_arrivals += arrivals->len;
  if (gone->len == 1 && arrivals->len == 1)
    follow_rename (self, gone->pdata[0], arrivals->pdata[0]);
  canvas_diagram_select_awaited (self);
  canvas_diagram_keep_active_selected (self);
  position_cards (self, document, topology);
  attach_findings (self);
  self->revision++;
}

static void
add_finding (GHashTable *table, const char *name, InlaySeverity severity, const char *text)
{
  NodeFindings *entry = g_hash_table_lookup (table, name);

  if (entry) {
    g_string_append_printf (entry->text, "\n%s", text);
  } else {
    entry = g_new0 (NodeFindings, 1);
    entry->text = g_string_new (text);
    g_hash_table_insert (table, (gpointer) name, entry);
  }
  entry->severity = MAX (entry->severity, severity);
}

void
canvas_diagram_set_findings (CanvasDiagram *self, const InlayDocument *document,
                             const GPtrArray *findings)
{
  g_hash_table_remove_all (self->findings);
  g_hash_table_remove_all (self->group_findings);
  for (guint i = 0; findings && i < findings->len; i++) {
    const InlayFinding *finding = g_ptr_array_index (findings, i);
    const InlayNode *node = inlay_document_find_node_by_path (document, finding->node);
    const char *group = inlay_document_find_group_by_path (document, finding->node);

    if (node) {
      add_finding (self->findings, inlay_node_get_name (node), finding->severity, finding->message);
    } else if (group) {
      g_autofree char *text = g_strjoin (": ", finding->node, finding->message, NULL);

      add_finding (self->group_findings, group, finding->severity, text);
    }
  }
  attach_findings (self);
}

const CanvasWire *
canvas_diagram_find_wire (const CanvasDiagram *self, CanvasSocket input)
{
  for (guint i = 0; i < self->wires->len; i++)
    if (canvas_diagram_get_wire (self, i)->to.row == input.row)
      return canvas_diagram_get_wire (self, i);
  return NULL;
}

static gboolean
is_above (const CanvasCard *a, const CanvasCard *b)
{
  if ((a->kind == CANVAS_CARD_FRAME) != (b->kind == CANVAS_CARD_FRAME))
    return b->kind == CANVAS_CARD_FRAME;
  return a->selected != b->selected ? a->selected : a->index > b->index;
}

CanvasCard *
canvas_diagram_get_card_at (const CanvasDiagram *self, CanvasPoint point)
{
  CanvasCard *top = NULL;

  for (guint i = 0; i < self->cards->len; i++) {
    CanvasCard *card = canvas_diagram_get_card (self, i);

    if (canvas_card_is_at (card, point) && (!top || is_above (card, top)))
      top = card;
  }
  return top;
}

CanvasSocket
canvas_diagram_get_socket_near (const CanvasDiagram *self, CanvasPoint point, double radius,
                                CanvasSocketFilter filter, gconstpointer data)
{
  const CanvasCard *cover = canvas_diagram_get_card_at (self, point);
  CanvasSocket nearest = { 0 };

  for (guint i = 0; i < self->cards->len; i++) {
    CanvasCard *card = canvas_diagram_get_card (self, i);
    if (!canvas_box_contains (canvas_box_grow (card->box, radius), point) ||
        (cover && is_above (cover, card)))
      continue;
    /* Its middle must stay free to drag it by. */
    if (card->kind == CANVAS_CARD_REROUTE && !filter &&
        ABS (point.x - canvas_box_middle (card->box).x) < card->box.width / 3)
      continue;

    for (guint j = 0; j < card->n_rows; j++) {
      CanvasSocket socket = { card, canvas_card_get_row (card, j) };
      double distance = canvas_point_distance (canvas_socket_get_position (socket), point);

      if (canvas_row_has_socket (socket.row) && distance <= radius &&
          (!filter || filter (socket, data))) {
        nearest = socket;
        radius = distance;
      }
    }
  }
  return nearest;
}

const CanvasWire *
canvas_diagram_get_wire_near (const CanvasDiagram *self, CanvasPoint point, double radius,
                              CanvasWireFilter filter, gconstpointer data)
{
  const CanvasWire *nearest = NULL;

  for (guint i = 0; i < self->wires->len; i++) {
    const CanvasWire *wire = canvas_diagram_get_wire (self, i);
    double distance = canvas_curve_get_distance (canvas_wire_get_curve (wire), point, radius);

    if (distance < radius && wire->from.card && (!filter || filter (wire, data))) {
      nearest = wire;
      radius = distance;
    }
  }
  return nearest;
}

CanvasBox
canvas_cards_get_bounds (const GPtrArray *cards)
{
  CanvasBox bounds = { 0 };

  for (guint i = 0; i < cards->len; i++) {
    CanvasBox box = ((const CanvasCard *) cards->pdata[i])->box;

    bounds = i == 0 ? box : canvas_box_union (bounds, box);
  }
  return bounds;
}

CanvasBox
canvas_diagram_get_bounds (const CanvasDiagram *self)
{
  return canvas_cards_get_bounds (self->cards);
}

CanvasCurve
canvas_wire_get_curve (const CanvasWire *wire)
{
  CanvasPoint end = canvas_socket_get_position (wire->to);
  CanvasPoint stub = { end.x - STUB_LENGTH, end.y };

  return (CanvasCurve){ wire->from.card ? canvas_socket_get_position (wire->from) : stub, end };
}

gboolean
canvas_wire_runs_backwards (const CanvasWire *wire)
{
  const CanvasCurve curve = canvas_wire_get_curve (wire);

  return !wire->to.row->faulty && curve.start.x >= curve.end.x;
}
