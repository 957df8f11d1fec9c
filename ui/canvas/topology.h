/* Which cards feed which. Cards are named by their index. Nothing here recurses, so a chain may be
 * of any length, and cycles are allowed. */
#pragma once

#include "ui/canvas/diagram.h"

G_BEGIN_DECLS

typedef enum {
  /* Towards what feeds a card. */
  CANVAS_UPSTREAM = 1 << 0,
  CANVAS_DOWNSTREAM = 1 << 1,
  CANVAS_BOTH_WAYS = CANVAS_UPSTREAM | CANVAS_DOWNSTREAM,
} CanvasDirection;

/* A wire, seen from one of its ends. */
typedef struct {
  const CanvasWire *wire;
  /* The card at the other end. */
  guint card;
} CanvasNeighbour;

typedef struct CanvasTopology CanvasTopology;

/* Valid until @diagram is next updated. */
CanvasTopology *canvas_topology_new (const CanvasDiagram *diagram);
void canvas_topology_free (CanvasTopology *self);

const CanvasNeighbour *canvas_topology_get_neighbours (const CanvasTopology *self, guint card,
                                                       CanvasDirection direction, guint *count);

/* Gives @mark, which is not 0, to @start and all that can be reached from it, stopping at cards
 * whose entry in @marks is not 0. Appends each to @finished, if given, after all that it led to. */
void canvas_topology_flood (const CanvasTopology *self, guint start, CanvasDirection direction,
                            guint *marks, guint mark, GArray *finished);

/* Returns all the cards, each after those that feed it as far as cycles allow. */
GArray *canvas_topology_sort (const CanvasTopology *self);

/* Returns a number for each card. Two cards have the same if they are on a cycle together. */
guint *canvas_topology_find_knots (const CanvasTopology *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CanvasTopology, canvas_topology_free)

G_END_DECLS
