/* A grid that tells each point which layers of a run may reach it.
 *
 * Each cell is a row of the table, and the head of a linked list of layers from the bottom up.
 * Lists share their tails, so a layer that reaches everywhere is not stored once for each cell. */
#pragma once

#include "core/compile/term.h"

G_BEGIN_DECLS

/* The parts of a row of such a list. A kind of 0 ends it. */
enum {
  INLAY_ENTRY_KIND,
  INLAY_ENTRY_ROW,
  INLAY_ENTRY_NEXT
};

typedef struct {
  InlayBounds bounds;
  /* Which code draws it, from 1. */
  guint kind;
  /* The address of its parameters. */
  guint row;
} InlayIndexedLayer;

/* The numbers that describe a grid. Along each axis, a coordinate's cell is
 * clamp (floor (coordinate · scale + offset), 0, last). */
enum {
  INLAY_GRID_SCALE = 0,
  INLAY_GRID_OFFSET = 3,
  INLAY_GRID_LAST = 6,
  /* 1 if the coordinates are the mesh's uv, 0 if they are the position. */
  INLAY_GRID_IS_UV = 9,
  INLAY_GRID_ADDRESS,
  INLAY_GRID_N_NUMBERS,
};

/* Appends the grid and its lists to @table. */
void inlay_layer_index_build (const InlayIndexedLayer *layers, guint n_layers, GArray *table,
                              float grid[INLAY_GRID_N_NUMBERS]);

/* The address of the shading point's cell. */
InlayIr inlay_layer_index_find_cell (InlayBuilder *b, const InlayIr grid[INLAY_GRID_N_NUMBERS]);

G_END_DECLS
