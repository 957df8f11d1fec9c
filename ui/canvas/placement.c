/* Each island (a connected part of the graph) is drawn in columns, working leftwards from the cards
 * that feed nothing. A column is ordered by the height of the sockets that its cards feed, so a
 * tree has no crossings. The islands are then packed in rows. */
#include "ui/canvas/placement.h"

#include <math.h>

#define COLUMN_PITCH (CANVAS_CARD_WIDTH + CANVAS_COLUMN_GAP)
/* Wide enough for a footer, which a card may gain later. */
#define CARD_GAP (CANVAS_ROW_HEIGHT + 12)
#define ISLAND_GAP 64.0
/* The steps in which room is sought for one card, and how many are taken each way. */
#define ROOM_STEP 16.0
#define ROOM_STEPS 30
/* The shape that packed islands aim for. */
#define ASPECT_RATIO 2.0

typedef struct {
  CanvasCard *card;
  /* Where it is in the drawing of its island. */
  CanvasBox box;
  /* From the right. */
  guint column;
  /* What the column is sorted by, and where its middle would best be. */
  double rank;
  double wanted_y;
} Slot;

typedef struct {
  /* Of Slot, which it does not own. */
  GPtrArray *slots;
  CanvasBox bounds;
} Island;

typedef struct {
  const CanvasTopology *topology;
  Slot *slots;
  guint n_slots;
  /* The placed cards, by the cells of a grid that they touch. */
  GHashTable *cells;
} Placement;

/* A card stands one column left of the leftmost that it feeds. */
static void
assign_columns (Placement *self)
{
  g_autoptr (GArray) order = canvas_topology_sort (self->topology);
  g_autofree gboolean *assigned = g_new0 (gboolean, self->n_slots);

  for (guint i = order->len; i-- > 0;) {
    guint card = g_array_index (order, guint, i);
    Slot *slot = &self->slots[card];
    guint count;
    const CanvasNeighbour *consumers =
        canvas_topology_get_neighbours (self->topology, card, CANVAS_DOWNSTREAM, &count);

    for (guint j = 0; j < count; j++)
      if (assigned[consumers[j].card])
        slot->column = MAX (slot->column, self->slots[consumers[j].card].column + 1);
    slot->box.x = -(slot->column * COLUMN_PITCH);
    assigned[card] = TRUE;
  }
}

/* Only the next column decides the order, since that is where wires would be seen to cross. Further
 * consumers pull a card towards them, but less: their wires have room to bend. */
static void
follow_consumers (const Placement *self, Slot *slot)
{
  guint count;
  const CanvasNeighbour *consumers =
      canvas_topology_get_neighbours (self->topology, slot->card->index, CANVAS_DOWNSTREAM, &count);
  guint n_next = 0;
  double total = 0;

  for (guint i = 0; i < count; i++) {
    const Slot *consumer = &self->slots[consumers[i].card];
    if (consumer->column >= slot->column)
      continue;

    double weight = 1.0 / (slot->column - consumer->column);
    slot->wanted_y += weight * (consumer->box.y + consumer->box.height / 2);
    total += weight;
    if (consumer->column + 1 == slot->column) {
      slot->rank += consumer->box.y + consumers[i].wire->to.row->y;
      n_next++;
    }
  }
  if (n_next > 0) {
    slot->rank /= n_next;
    slot->wanted_y /= total;
  }
}

static int
compare_slots (gconstpointer a, gconstpointer b)
{
  const Slot *first = *(Slot *const *) a;
  const Slot *second = *(Slot *const *) b;

  if (first->column != second->column)
    return first->column < second->column ? -1 : 1;
  if (first->rank != second->rank)
    return first->rank < second->rank ? -1 : 1;
  return (int) first->card->index - (int) second->card->index;
}

/* Stacks a column in order, each card as near as it can be to where it wants (least squares, by
 * pooling adjacent violators). A pool is a run of cards that touch and so move as one. */
static void
stack_column (Slot **slots, guint count)
{
  typedef struct {
    double shift;
    guint size;
  } Pool;
  g_autofree Pool *pools = g_new (Pool, count);
  guint n_pools = 0;
  double y = 0;

  for (guint i = 0; i < count; i++) {
    Pool pool = { slots[i]->wanted_y - slots[i]->box.height / 2 - y, 1 };

    slots[i]->box.y = y;
    y += slots[i]->box.height + CARD_GAP;
    while (n_pools > 0 && pools[n_pools - 1].shift > pool.shift) {
      Pool above = pools[--n_pools];

      pool.shift = (pool.shift * pool.size + above.shift * above.size) / (pool.size + above.size);
      pool.size += above.size;
    }
    pools[n_pools++] = pool;
  }

  for (guint i = 0; i < n_pools; i++)
    for (guint j = 0; j < pools[i].size; j++)
      (*slots++)->box.y += round (pools[i].shift);
}

static void
draw_island (const Placement *self, Island *island)
{
  Slot **slots = (Slot **) island->slots->pdata;
  guint count = island->slots->len;

  g_ptr_array_sort (island->slots, compare_slots);
  for (guint start = 0, end = 0; start < count; start = end) {
    while (end < count && slots[end]->column == slots[start]->column)
      follow_consumers (self, slots[end++]);
    qsort (slots + start, end - start, sizeof *slots, compare_slots);
    stack_column (slots + start, end - start);
  }

  island->bounds = slots[0]->box;
  for (guint i = 1; i < count; i++)
    island->bounds = canvas_box_union (island->bounds, slots[i]->box);
}

#define CELL_SIZE 256.0

typedef struct {
  int left, top, right, bottom;
} CellRange;

static CellRange
get_cells (CanvasBox box)
{
  return (CellRange){ floor (box.x / CELL_SIZE), floor (box.y / CELL_SIZE),
                      floor ((box.x + box.width) / CELL_SIZE),
                      floor ((box.y + box.height) / CELL_SIZE) };
}

/* Far-apart cells may share a key, which only makes their list longer. */
static gpointer
cell_key (int x, int y)
{
  return GUINT_TO_POINTER ((guint) x * 65599U + (guint) y);
}

static void
occupy (Placement *self, Slot *slot)
{
  CellRange range = get_cells (slot->card->box);

  for (int y = range.top; y <= range.bottom; y++) {
    for (int x = range.left; x <= range.right; x++) {
      GPtrArray *cell = g_hash_table_lookup (self->cells, cell_key (x, y));

      if (!cell) {
        cell = g_ptr_array_new ();
        g_hash_table_insert (self->cells, cell_key (x, y), cell);
      }
      g_ptr_array_add (cell, slot);
    }
  }
}

/* Where a placed card is, without its footer. */
static CanvasBox
get_footprint (const Slot *slot)
{
  return canvas_box_at (slot->box, canvas_box_origin (slot->card->box));
}

static const Slot *
find_obstacle (const Placement *self, CanvasBox box)
{
  CellRange range = get_cells (box);

  for (int y = range.top; y <= range.bottom; y++) {
    for (int x = range.left; x <= range.right; x++) {
      const GPtrArray *cell = g_hash_table_lookup (self->cells, cell_key (x, y));

      for (guint i = 0; cell && i < cell->len; i++)
        if (canvas_box_overlaps (get_footprint (g_ptr_array_index (cell, i)), box))
          return g_ptr_array_index (cell, i);
    }
  }
  return NULL;
}

static void
put_card (CanvasCard *card, CanvasPoint position)
{
  card->box = canvas_box_at (card->box, position);
  card->placed = TRUE;
}

/* Puts a card at @position, or in the first free space below it. */
static void
settle (Placement *self, Slot *slot, CanvasPoint position)
{
  CanvasBox box = canvas_box_at (slot->box, position);
  const Slot *obstacle;

  while ((obstacle = find_obstacle (self, canvas_box_grow (box, CARD_GAP - 1))))
    box.y = obstacle->card->box.y + obstacle->box.height + CARD_GAP;
  put_card (slot->card, canvas_box_origin (box));
  occupy (self, slot);
}

/* Where @slot is if the drawing is moved to bring @anchor to its card. */
static CanvasPoint
get_place (const Slot *slot, const Slot *anchor)
{
  return canvas_point_add (canvas_box_origin (slot->box),
                           canvas_point_subtract (canvas_box_origin (anchor->card->box),
                                                  canvas_box_origin (anchor->box)));
}

/* A placed card that is in the way of one of @slot's new feeders, and belongs in their column; or
 * NULL. Stacked round it they keep their order, where each finding room below would cross wires. */
static const Slot *
find_sibling_in_the_way (const Placement *self, const Slot *slot)
{
  guint count;
  const CanvasNeighbour *feeders =
      canvas_topology_get_neighbours (self->topology, slot->card->index, CANVAS_UPSTREAM, &count);

  for (guint i = 0; i < count; i++) {
    const Slot *feeder = &self->slots[feeders[i].card];
    const Slot *obstacle =
        feeder->card->placed
            ? NULL
            : find_obstacle (self, canvas_box_at (feeder->box, get_place (feeder, slot)));

    for (guint j = 0; obstacle && obstacle->column == feeder->column && j < count; j++)
      if (feeders[j].card == obstacle->card->index)
        return obstacle;
  }
  return NULL;
}

/* Spreads out from the island's placed cards: each neighbour keeps the offset that it has in the
 * drawing. Returns FALSE if there are none to start from. */
static gboolean
grow_from_placed (Placement *self, const Island *island)
{
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();

  for (guint i = 0; i < island->slots->len; i++)
    if (((Slot *) g_ptr_array_index (island->slots, i))->card->placed)
      g_ptr_array_add (queue, g_ptr_array_index (island->slots, i));

  for (guint i = 0; i < queue->len; i++) {
    const Slot *slot = g_ptr_array_index (queue, i);
    const Slot *sibling = find_sibling_in_the_way (self, slot);
    guint count;
    const CanvasNeighbour *neighbours = canvas_topology_get_neighbours (
        self->topology, slot->card->index, CANVAS_BOTH_WAYS, &count);

    for (guint j = 0; j < count; j++) {
      Slot *next = &self->slots[neighbours[j].card];

      if (!next->card->placed) {
        settle (self, next,
                get_place (next, sibling && sibling->column == next->column ? sibling : slot));
        g_ptr_array_add (queue, next);
      }
    }
  }
  return queue->len > 0;
}

static void
clear_island (gpointer data)
{
  g_ptr_array_unref (((Island *) data)->slots);
}

/* Draws every island. Places those that have a placed card, and returns the others. */
static GArray *
draw_islands (Placement *self)
{
  GArray *loose = g_array_new (FALSE, FALSE, sizeof (Island));
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree guint *seen = g_new0 (guint, self->n_slots);

  g_array_set_clear_func (loose, clear_island);
  for (guint card = 0; card < self->n_slots; card++) {
    if (seen[card])
      continue;

    Island island = { .slots = g_ptr_array_new () };
    g_array_set_size (members, 0);
    canvas_topology_flood (self->topology, card, CANVAS_BOTH_WAYS, seen, 1, members);
    for (guint i = 0; i < members->len; i++)
      g_ptr_array_add (island.slots, &self->slots[g_array_index (members, guint, i)]);

    draw_island (self, &island);
    if (grow_from_placed (self, &island))
      clear_island (&island);
    else
      g_array_append_val (loose, island);
  }
  return loose;
}

static int
compare_islands (gconstpointer a, gconstpointer b)
{
  return (int) ((const Island *) b)->slots->len - (int) ((const Island *) a)->slots->len;
}

/* The space below all that is placed, as wide as suits @islands. */
static CanvasBox
find_free_space (const Placement *self, const GArray *islands)
{
  CanvasBox space = { 0 };
  gboolean any_placed = FALSE;
  double area = 0;

  for (guint i = 0; i < self->n_slots; i++) {
    if (self->slots[i].card->placed) {
      CanvasBox box = get_footprint (&self->slots[i]);

      space = any_placed ? canvas_box_union (space, box) : box;
      any_placed = TRUE;
    }
  }
  if (any_placed)
    space.y += space.height + ISLAND_GAP;

  for (guint i = 0; i < islands->len; i++) {
    CanvasBox bounds = g_array_index (islands, Island, i).bounds;

    area += (bounds.width + ISLAND_GAP) * (bounds.height + ISLAND_GAP);
    space.width = MAX (space.width, bounds.width);
  }
  space.width = MAX (space.width, sqrt (area * ASPECT_RATIO));
  return space;
}

static void
pack_islands (const Placement *self, GArray *islands)
{
  CanvasBox space = find_free_space (self, islands);
  CanvasPoint corner = canvas_box_origin (space);
  double row_height = 0;

  g_array_sort (islands, compare_islands);
  for (guint i = 0; i < islands->len; i++) {
    const Island *island = &g_array_index (islands, Island, i);

    if (corner.x + island->bounds.width > space.x + space.width) {
      corner = (CanvasPoint){ space.x, corner.y + row_height + ISLAND_GAP };
      row_height = 0;
    }

    CanvasPoint shift = canvas_point_subtract (corner, canvas_box_origin (island->bounds));
    for (guint j = 0; j < island->slots->len; j++) {
      Slot *slot = g_ptr_array_index (island->slots, j);

      put_card (slot->card, canvas_point_add (canvas_box_origin (slot->box), shift));
    }
    corner.x += island->bounds.width + ISLAND_GAP;
    row_height = MAX (row_height, island->bounds.height);
  }
}

void
canvas_place_cards (const GPtrArray *cards, const CanvasTopology *topology)
{
  g_autofree Slot *slots = g_new0 (Slot, cards->len);
  g_autoptr (GHashTable) cells =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  Placement self = { topology, slots, cards->len, cells };

  for (guint i = 0; i < cards->len; i++) {
    CanvasCard *card = g_ptr_array_index (cards, i);

    slots[i].card = card;
    slots[i].box = (CanvasBox){ 0, 0, card->box.width, card->box.height - card->footer_height };
    if (card->placed && canvas_card_is_node (card))
      occupy (&self, &slots[i]);
  }

  assign_columns (&self);
  g_autoptr (GArray) loose = draw_islands (&self);
  pack_islands (&self, loose);
}

static gboolean
is_clear (const GArray *obstacles, CanvasBox box)
{
  for (guint i = 0; i < obstacles->len; i++)
    if (canvas_box_overlaps (g_array_index (obstacles, CanvasBox, i), box))
      return FALSE;
  return TRUE;
}

CanvasPoint
canvas_find_room (const GPtrArray *cards, CanvasBox box)
{
  g_autoptr (GArray) obstacles = g_array_new (FALSE, FALSE, sizeof (CanvasBox));
  CanvasPoint best = canvas_box_origin (box);
  int least = G_MAXINT;

  for (guint i = 0; i < cards->len; i++) {
    const CanvasCard *card = cards->pdata[i];
    CanvasBox obstacle = canvas_box_grow (card->box, ROOM_STEP);

    if (card->kind != CANVAS_CARD_FRAME &&
        canvas_box_overlaps (obstacle, canvas_box_grow (box, ROOM_STEPS * ROOM_STEP)))
      g_array_append_val (obstacles, obstacle);
  }

  for (int y = -ROOM_STEPS; y <= ROOM_STEPS; y++) {
    for (int x = -ROOM_STEPS; x <= ROOM_STEPS; x++) {
      CanvasPoint place = { box.x + x * ROOM_STEP, box.y + y * ROOM_STEP };

      if (x * x + y * y < least && is_clear (obstacles, canvas_box_at (box, place))) {
        least = x * x + y * y;
        best = place;
      }
    }
  }
  return best;
}
