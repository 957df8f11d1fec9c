#include "ui/canvas/topology.h"

struct CanvasTopology {
  guint n_cards;
  /* Card i's upstream neighbours are run 2i of @neighbours, and its downstream ones run 2i + 1. */
  guint *run_starts;
  CanvasNeighbour *neighbours;
  /* Of Visit. Kept so that a flood allocates nothing. */
  GArray *stack;
};

typedef struct {
  guint card;
  guint next_neighbour;
} Visit;

CanvasTopology *
canvas_topology_new (const CanvasDiagram *diagram)
{
  CanvasTopology *self = g_new0 (CanvasTopology, 1);
  guint n_runs = 2 * diagram->cards->len;

  self->n_cards = diagram->cards->len;
  self->run_starts = g_new0 (guint, n_runs + 1);
  self->neighbours = g_new (CanvasNeighbour, 2 * diagram->wires->len + 1);
  self->stack = g_array_new (FALSE, FALSE, sizeof (Visit));

  /* A counting sort: find where each run ends, then fill it backwards. */
  for (guint i = 0; i < diagram->wires->len; i++) {
    const CanvasWire *wire = canvas_diagram_get_wire (diagram, i);

    if (wire->from.card) {
      self->run_starts[2 * wire->to.card->index]++;
      self->run_starts[2 * wire->from.card->index + 1]++;
    }
  }
  for (guint run = 1; run <= n_runs; run++)
    self->run_starts[run] += self->run_starts[run - 1];
  for (guint i = diagram->wires->len; i-- > 0;) {
    const CanvasWire *wire = canvas_diagram_get_wire (diagram, i);

    if (wire->from.card) {
      guint from = wire->from.card->index;
      guint to = wire->to.card->index;

      self->neighbours[--self->run_starts[2 * to]] = (CanvasNeighbour){ wire, from };
      self->neighbours[--self->run_starts[2 * from + 1]] = (CanvasNeighbour){ wire, to };
    }
  }
  return self;
}

void
canvas_topology_free (CanvasTopology *self)
{
  g_free (self->run_starts);
  g_free (self->neighbours);
  g_array_unref (self->stack);
  g_free (self);
}

const CanvasNeighbour *
canvas_topology_get_neighbours (const CanvasTopology *self, guint card, CanvasDirection direction,
                                guint *count)
{
  guint start = self->run_starts[2 * card + (direction & CANVAS_UPSTREAM ? 0 : 1)];
  guint end = self->run_starts[2 * card + (direction & CANVAS_DOWNSTREAM ? 2 : 1)];

  *count = end - start;
  return self->neighbours + start;
}

static void
enter (const CanvasTopology *self, guint card, guint *marks, guint mark)
{
  Visit visit = { card, 0 };

  if (marks[card] == 0) {
    marks[card] = mark;
    g_array_append_val (self->stack, visit);
  }
}

void
canvas_topology_flood (const CanvasTopology *self, guint start, CanvasDirection direction,
                       guint *marks, guint mark, GArray *finished)
{
  enter (self, start, marks, mark);
  while (self->stack->len > 0) {
    Visit *visit = &g_array_index (self->stack, Visit, self->stack->len - 1);
    guint count;
    const CanvasNeighbour *neighbours =
        canvas_topology_get_neighbours (self, visit->card, direction, &count);

    if (visit->next_neighbour < count) {
      enter (self, neighbours[visit->next_neighbour++].card, marks, mark);
    } else {
      if (finished)
        g_array_append_val (finished, visit->card);
      g_array_set_size (self->stack, self->stack->len - 1);
    }
  }
}

/* Starting from the cards that feed nothing cuts a cycle at the wire furthest from the material. */
GArray *
canvas_topology_sort (const CanvasTopology *self)
{
  GArray *order = g_array_sized_new (FALSE, FALSE, sizeof (guint), self->n_cards);
  g_autofree guint *seen = g_new0 (guint, self->n_cards);

  for (guint card = 0; card < self->n_cards; card++) {
    guint n_consumers;

    canvas_topology_get_neighbours (self, card, CANVAS_DOWNSTREAM, &n_consumers);
    if (n_consumers == 0)
      canvas_topology_flood (self, card, CANVAS_UPSTREAM, seen, 1, order);
  }
  for (guint card = 0; card < self->n_cards; card++)
    canvas_topology_flood (self, card, CANVAS_UPSTREAM, seen, 1, order);
  return order;
}

/* Kosaraju's algorithm for strongly connected components. */
guint *
canvas_topology_find_knots (const CanvasTopology *self)
{
  g_autoptr (GArray) order = canvas_topology_sort (self);
  guint *knots = g_new0 (guint, self->n_cards);

  for (guint i = order->len; i > 0; i--)
    canvas_topology_flood (self, g_array_index (order, guint, i - 1), CANVAS_DOWNSTREAM, knots, i,
                           NULL);
  return knots;
}
