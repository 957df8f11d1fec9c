#include "core/compile/layer-index.h"

#include <math.h>

#define CELLS_PER_LAYER 128
#define MAX_CELLS 32768
#define MAX_CELLS_PER_AXIS 256
/* Where many layers overlap, the grid is made coarser so as to keep to about this many entries. */
#define MAX_ENTRIES 262144

typedef struct {
  InlayBoundsDomain domain;
  double low[3];
  double cell_size[3];
  /* With a cell of margin on each side, into which all that lies outside is clamped. */
  guint n_cells[3];
} Grid;

typedef struct {
  float parts[4];
} Entry;

/* How far the box reaches from its centre along a coordinate axis. */
static double
extent (const InlayBounds *bounds, guint axis)
{
  double reach = 0;

  for (guint i = 0; i < 3; i++)
    reach += fabsf (bounds->axes[i][axis]) * bounds->reach[i];
  return reach;
}

/* Covers the rounding of floats, in the space's own test and in finding the cell. */
static double
tolerance (const InlayBounds *bounds)
{
  double size = 1e-9;

  for (guint i = 0; i < 3; i++)
    size += fabsf (bounds->center[i]) + bounds->reach[i];
  return size * 1e-5;
}

static InlayBoundsDomain
choose_domain (const InlayIndexedLayer *layers, guint n_layers, guint *n_bounded)
{
  guint counts[3] = { 0 };

  for (guint i = 0; i < n_layers; i++)
    counts[layers[i].bounds.domain]++;
  *n_bounded = MAX (counts[INLAY_BOUNDS_UV], counts[INLAY_BOUNDS_POSITION]);
  return counts[INLAY_BOUNDS_UV] > counts[INLAY_BOUNDS_POSITION] ? INLAY_BOUNDS_UV
                                                                 : INLAY_BOUNDS_POSITION;
}

/* Finds the box around the bounded layers. Returns how many layers an average point in it meets. */
static double
measure (Grid *grid, guint n_axes, const InlayIndexedLayer *layers, guint n_layers, double size[3])
{
  double high[3] = { -INFINITY, -INFINITY, -INFINITY };
  double overlap = 0;

  g_assert (n_axes <= G_N_ELEMENTS (high));
  for (guint axis = 0; axis < n_axes; axis++) {
    grid->low[axis] = INFINITY;
    for (guint i = 0; i < n_layers; i++) {
      const InlayBounds *bounds = &layers[i].bounds;

      if (bounds->domain == grid->domain) {
        const double reach = extent (bounds, axis) + 2 * tolerance (bounds);

        grid->low[axis] = MIN (grid->low[axis], bounds->center[axis] - reach);
        high[axis] = MAX (high[axis], bounds->center[axis] + reach);
      }
    }
    size[axis] = high[axis] - grid->low[axis];
  }

  for (guint i = 0; i < n_layers; i++) {
    double share = 1;

    for (guint axis = 0; axis < n_axes && layers[i].bounds.domain == grid->domain; axis++)
      share *= 2 * extent (&layers[i].bounds, axis) / size[axis];
    overlap += share;
  }
  return overlap;
}

static Grid
lay_out (const InlayIndexedLayer *layers, guint n_layers)
{
  guint n_bounded;
  Grid grid = { .domain = choose_domain (layers, n_layers, &n_bounded), .n_cells = { 1, 1, 1 } };
  const guint n_axes = grid.domain == INLAY_BOUNDS_UV ? 2 : 3;
  double size[3] = { 1, 1, 1 };

  if (n_bounded == 0)
    return grid;

  const double overlap = measure (&grid, n_axes, layers, n_layers, size);
  const double budget = MIN (MIN (n_bounded * CELLS_PER_LAYER, MAX_CELLS), MAX_ENTRIES / overlap);
  double side = MAX (MAX (size[0], size[1]), n_axes == 3 ? size[2] : 0) / MAX_CELLS_PER_AXIS;

  /* Cubes, as small as the budget allows; a thin axis gets one cell. */
  while (TRUE) {
    double count = 1;

    for (guint axis = 0; axis < n_axes; axis++)
      count *= ceil (size[axis] / side);
    if (count <= MAX (budget, 1))
      break;
    side *= 1.1;
  }
  for (guint axis = 0; axis < n_axes; axis++) {
    const double inner = ceil (size[axis] / side);

    grid.cell_size[axis] = size[axis] / inner;
    grid.low[axis] -= grid.cell_size[axis];
    grid.n_cells[axis] = (guint) inner + 2;
  }
  return grid;
}

static guint
cell_along (const Grid *grid, guint axis, double coordinate)
{
  if (grid->n_cells[axis] == 1)
    return 0;
  return (guint) CLAMP (floor ((coordinate - grid->low[axis]) / grid->cell_size[axis]), 0,
                        grid->n_cells[axis] - 1);
}

/* What lies between two opposite faces of a box, measured across them. */
typedef struct {
  /* From its middle to that of the first cell, and on to the next along each axis. */
  double distance;
  double steps[3];
  /* The furthest that the middle of a cell that touches it can be. */
  double reach;
} Slab;

static Slab
find_slab (const Grid *grid, const InlayBounds *bounds, guint index, double slack)
{
  Slab slab = { .reach = bounds->reach[index] + slack };

  for (guint axis = 0; axis < 3; axis++) {
    const double middle = grid->low[axis] + 0.5 * grid->cell_size[axis];

    slab.distance += (middle - bounds->center[axis]) * bounds->axes[index][axis];
    slab.steps[axis] = grid->cell_size[axis] * bounds->axes[index][axis];
    slab.reach += 0.5 * fabs (slab.steps[axis]);
  }
  return slab;
}

static inline gboolean
touches (const Slab *slab, guint x, guint y, guint z)
{
  return fabs (slab->distance + z * slab->steps[2] + y * slab->steps[1] + x * slab->steps[0]) <=
         slab->reach;
}

/* The lists that are being made. */
typedef struct {
  GArray *table;
  /* The address of the empty list, which the others follow. */
  guint end;
  /* For each list, the address of the last that was made by putting a layer in front of it. */
  GArray *longer;
  /* The layer that is being put in front, and where its entries start. */
  const InlayIndexedLayer *layer;
  guint first_entry;
} Lists;

static inline guint
lengthen (const Lists *self, guint list)
{
  guint address = g_array_index (self->longer, guint, list - self->end);

  if (address < self->first_entry) {
    const Entry entry = { { (float) self->layer->kind, (float) self->layer->row, (float) list } };

    address = g_array_index (self->longer, guint, list - self->end) = self->table->len;
    g_array_append_val (self->table, entry);
    g_array_set_size (self->longer, self->longer->len + 1);
  }
  return address;
}

/* Puts the layer in front of the list of each cell that no face of its box separates it from. */
static void
prepend (const Grid *grid, const Lists *lists, guint *heads)
{
  const InlayBounds *bounds = &lists->layer->bounds;
  const gboolean bounded = bounds->domain == grid->domain;
  Slab slabs[3] = { 0 };
  guint first[3];
  guint last[3];
  double slack = tolerance (bounds);

  for (guint axis = 0; axis < 3; axis++)
    slack += 1e-6 * fabs (grid->low[axis]) * bounded;
  for (guint axis = 0; axis < 3; axis++) {
    const double reach = bounded ? extent (bounds, axis) + slack : INFINITY;

    first[axis] = cell_along (grid, axis, bounds->center[axis] - reach);
    last[axis] = cell_along (grid, axis, bounds->center[axis] + reach);
    if (bounded)
      slabs[axis] = find_slab (grid, bounds, axis, slack);
  }

  for (guint z = first[2]; z <= last[2]; z++) {
    for (guint y = first[1]; y <= last[1]; y++) {
      guint *row = &heads[((gsize) z * grid->n_cells[1] + y) * grid->n_cells[0]];

      for (guint x = first[0]; x <= last[0]; x++)
        if (touches (&slabs[0], x, y, z) && touches (&slabs[1], x, y, z) &&
            touches (&slabs[2], x, y, z))
          row[x] = lengthen (lists, row[x]);
    }
  }
}

void
inlay_layer_index_build (const InlayIndexedLayer *layers, guint n_layers, GArray *table,
                         float grid[INLAY_GRID_N_NUMBERS])
{
  const Grid layout = lay_out (layers, n_layers);
  const guint n_cells = layout.n_cells[0] * layout.n_cells[1] * layout.n_cells[2];
  const guint cells = table->len;
  const guint end = cells + n_cells;
  g_autofree guint *heads = g_new (guint, n_cells);
  g_autoptr (GArray) longer = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint)), 1);

  g_array_set_size (table, end + 1);
  for (guint i = 0; i < n_cells; i++)
    heads[i] = end;
  for (guint i = n_layers; i-- > 0;)
    prepend (&layout, &(Lists){ table, end, longer, &layers[i], table->len }, heads);
  for (guint i = 0; i < n_cells; i++)
    g_array_index (table, Entry, cells + i) = g_array_index (table, Entry, heads[i]);

  for (guint axis = 0; axis < 3; axis++) {
    const double scale = layout.n_cells[axis] > 1 ? 1 / layout.cell_size[axis] : 0;

    grid[INLAY_GRID_SCALE + axis] = (float) scale;
    grid[INLAY_GRID_OFFSET + axis] = (float) (-layout.low[axis] * scale);
    grid[INLAY_GRID_LAST + axis] = (float) (layout.n_cells[axis] - 1);
  }
  grid[INLAY_GRID_IS_UV] = layout.domain == INLAY_BOUNDS_UV ? 1.0f : 0.0f;
  grid[INLAY_GRID_ADDRESS] = (float) cells;
}

InlayIr
inlay_layer_index_find_cell (InlayBuilder *b, const InlayIr grid[INLAY_GRID_N_NUMBERS])
{
  const InlayIr zero = inlay_ir_constant (b, 0);
  const InlayIr3 uv = { { inlay_ir_input (b, INLAY_POINT_UV),
                          inlay_ir_input (b, INLAY_POINT_UV + 1), zero } };
  const InlayIr is_uv = inlay_ir_is_positive (b, grid[INLAY_GRID_IS_UV]);
  const InlayIr3 place = inlay_ir3_select (b, is_uv, uv, inlay_ir3_input (b, INLAY_POINT_POSITION));
  InlayIr index = zero;

  for (guint axis = 3; axis-- > 0;) {
    const InlayIr last = grid[INLAY_GRID_LAST + axis];
    InlayIr cell = inlay_ir_mad (b, place.at[axis], grid[INLAY_GRID_SCALE + axis],
                                 grid[INLAY_GRID_OFFSET + axis]);

    cell = inlay_ir_emit (b, MAX, inlay_ir_emit (b, FLOOR, cell), zero);
    cell = inlay_ir_emit (b, MIN, cell, last);
    index = inlay_ir_mad (b, index, inlay_ir_add (b, last, inlay_ir_constant (b, 1)), cell);
  }
  return inlay_ir_add (b, index, grid[INLAY_GRID_ADDRESS]);
}
