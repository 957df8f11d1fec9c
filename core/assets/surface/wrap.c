/* The cells of a grid that are at or beside the mesh make a solid. Its faces are rounded, drawn in
 * onto the mesh, and smoothed. */
#include "core/assets/surface/wrap.h"

#include <cglm/vec3.h>

#include "core/assets/mesh/mesh-private.h"
#include "core/assets/surface/surface.h"

/* Against a typical part's size. */
#define GRAIN 0.35
/* Along the mesh's diagonal. */
#define MOST_CELLS 200
#define FEWEST_CELLS 20
/* Cells round the mesh's box: for the solid, for the air beyond it, and for rounding. */
#define MARGIN 3
/* In cells. */
#define SMALLEST_FEATURE 3
#define N_ROUNDINGS 2
#define N_SMOOTHINGS 8

typedef struct {
  InlayVec origin;
  double grain;
  /* From a cell to the next along each axis, and then how many there are. */
  gsize strides[4];
  guint8 *is_solid;
  /* For each cell, the index of the vertex at its lowest corner, plus one. */
  guint32 *numbers;
  GArray *vertices;
  GArray *indices;
} Grid;

/* @corners count cells. A long triangle is halved until no cell beside it can be missed. */
static void
fill_triangle (Grid *self, const InlayVec corners[3])
{
  guint longest = 0;
  double lengths[3];

  for (guint i = 0; i < 3; i++) {
    gsize cell = 0;

    for (guint axis = 0; axis < 3; axis++)
      cell += (gsize) corners[i].at[axis] * self->strides[axis];
    self->is_solid[cell] = TRUE;
    lengths[i] = inlay_vec_length (inlay_vec_sub (corners[(i + 1) % 3], corners[i]));
    longest = lengths[i] > lengths[longest] ? i : longest;
  }
  if (lengths[longest] <= 2)
    return;

  const InlayVec ends[] = { corners[longest], corners[(longest + 1) % 3] };
  const InlayVec middle = inlay_vec_mad (ends[0], 0.5, inlay_vec_scale (ends[1], 0.5));

  for (guint i = 0; i < 2; i++)
    fill_triangle (self, (InlayVec[]){ ends[i], middle, corners[(longest + 2) % 3] });
}

static void
fill_mesh (Grid *self, const InlayMesh *mesh)
{
  for (guint i = 0; i < mesh->n_triangles; i++) {
    InlayVec corners[3];

    inlay_mesh_get_corners (mesh, i, corners);
    for (guint j = 0; j < 3; j++)
      corners[j] = inlay_vec_scale (inlay_vec_sub (corners[j], self->origin), 1 / self->grain);
    fill_triangle (self, corners);
  }
}

/* By a cell to each side. */
static void
thicken (Grid *self)
{
  for (guint axis = 0; axis < 3; axis++) {
    const gsize stride = self->strides[axis];

    for (gsize i = stride; i < self->strides[3]; i++)
      self->is_solid[i - stride] |= self->is_solid[i];
    for (gsize i = self->strides[3] - 1; i >= stride; i--)
      self->is_solid[i] |= self->is_solid[i - stride];
  }
}

static void
add_corner (Grid *self, gsize cell)
{
  if (self->numbers[cell] == 0) {
    InlayVertex vertex = { 0 };

    for (guint axis = 0; axis < 3; axis++) {
      const gsize steps = cell % self->strides[axis + 1] / self->strides[axis];

      vertex.position[axis] = (float) (self->origin.at[axis] + self->grain * (double) steps);
    }
    self->numbers[cell] = g_array_append_val (self->vertices, vertex)->len;
  }
  g_array_append_vals (self->indices, &(guint32){ self->numbers[cell] - 1 }, 1);
}

static void
add_faces (Grid *self, guint axis)
{
  for (gsize cell = self->strides[axis]; cell < self->strides[3]; cell++) {
    const guint8 is_solid = self->is_solid[cell];

    if (is_solid == self->is_solid[cell - self->strides[axis]])
      continue;

    const gsize across = self->strides[(axis + 1 + is_solid) % 3];
    const gsize up = self->strides[(axis + 2 - is_solid) % 3];
    const gsize offsets[] = { 0, across, across + up, 0, across + up, up };

    for (guint i = 0; i < G_N_ELEMENTS (offsets); i++)
      add_corner (self, cell + offsets[i]);
  }
}

/* Each vertex's value goes to the mean of its squares' means. */
static void
blur (const InlayMesh *wrap, InlayVec *values, guint n_times)
{
  for (guint time = 0; time < n_times; time++) {
    g_autofree InlayVec *sums = g_new0 (InlayVec, wrap->n_vertices);
    g_autofree guint *counts = g_new0 (guint, wrap->n_vertices);

    for (gsize i = 0; i < (gsize) 3 * wrap->n_triangles; i += 6) {
      const guint32 *at = wrap->indices + i;
      const guint32 square[] = { at[0], at[1], at[2], at[5] };
      InlayVec mean = { 0 };

      for (guint j = 0; j < 4; j++)
        mean = inlay_vec_mad (values[square[j]], 0.25, mean);
      for (guint j = 0; j < 4; j++) {
        sums[square[j]] = inlay_vec_mad (mean, 1, sums[square[j]]);
        counts[square[j]]++;
      }
    }
    for (guint i = 0; i < wrap->n_vertices; i++)
      values[i] = inlay_vec_scale (sums[i], 1.0 / counts[i]);
  }
}

/* Blurring shrinks a curved skin, and would enlarge the sticker. So what it takes away is blurred
 * too, and given back. */
static void
draw_in (InlayMesh *wrap, const InlayMeshTree *tree)
{
  g_autofree InlayVec *positions = g_new (InlayVec, wrap->n_vertices);
  g_autofree InlayVec *losses = g_new (InlayVec, wrap->n_vertices);
  InlayMeshPoint point;

  for (guint i = 0; i < wrap->n_vertices; i++)
    positions[i] = inlay_vec_load (wrap->vertices[i].position);
  blur (wrap, positions, N_ROUNDINGS);
  for (guint i = 0; i < wrap->n_vertices; i++) {
    if (inlay_mesh_tree_find_nearest (tree, positions[i], INFINITY, NULL, NULL, &point))
      positions[i] = point.position;
    losses[i] = positions[i];
  }
  blur (wrap, positions, N_SMOOTHINGS);
  for (guint i = 0; i < wrap->n_vertices; i++)
    losses[i] = inlay_vec_sub (losses[i], positions[i]);
  blur (wrap, losses, N_SMOOTHINGS);
  for (guint i = 0; i < wrap->n_vertices; i++)
    inlay_vec_store (inlay_vec_mad (losses[i], 1, positions[i]), wrap->vertices[i].position);
}

static void
add_normals (InlayMesh *wrap)
{
  for (guint32 corner = 0; corner < 3 * wrap->n_triangles; corner++) {
    float *normal = wrap->vertices[wrap->indices[corner]].normal;

    inlay_vec_store (
        inlay_vec_mad (inlay_mesh_get_flat_normal (wrap, corner / 3), 1, inlay_vec_load (normal)),
        normal);
  }
  for (guint i = 0; i < wrap->n_vertices; i++)
    glm_vec3_normalize (wrap->vertices[i].normal);
}

gboolean
inlay_mesh_wrap_resolves (InlayMesh *mesh, double width)
{
  return width > SMALLEST_FEATURE * inlay_mesh_get_size (mesh) / MOST_CELLS;
}

double
inlay_mesh_get_wrap_grain (InlayMesh *mesh)
{
  const double diagonal = inlay_mesh_get_size (mesh);
  const double grain = GRAIN * inlay_shells_get_typical_size (inlay_mesh_get_shells (mesh));

  return CLAMP (grain, diagonal / MOST_CELLS, diagonal / FEWEST_CELLS);
}

InlayMesh *
inlay_mesh_wrap (InlayMesh *mesh, double grain)
{
  InlayMesh *wrap = inlay_mesh_new ();
  Grid grid = { .grain = grain,
                .strides = { 1 },
                .vertices = g_array_new (FALSE, FALSE, sizeof (InlayVertex)),
                .indices = g_array_new (FALSE, FALSE, sizeof (guint32)) };

  for (guint axis = 0; axis < 3; axis++) {
    const double extent = (double) mesh->high[axis] - mesh->low[axis];

    grid.origin.at[axis] = mesh->low[axis] - MARGIN * grain;
    grid.strides[axis + 1] = grid.strides[axis] * (gsize) (extent / grain + 2 * MARGIN + 1);
  }

  g_autofree guint8 *is_solid = grid.is_solid = g_new0 (guint8, grid.strides[3]);
  g_autofree guint32 *numbers = grid.numbers = g_new0 (guint32, grid.strides[3]);

  fill_mesh (&grid, mesh);
  thicken (&grid);
  for (guint axis = 0; axis < 3; axis++)
    add_faces (&grid, axis);
  wrap->n_vertices = grid.vertices->len;
  wrap->n_triangles = grid.indices->len / 3;
  wrap->vertices = (gpointer) g_array_free (grid.vertices, FALSE);
  wrap->indices = (gpointer) g_array_free (grid.indices, FALSE);
  draw_in (wrap, inlay_mesh_get_tree (mesh));
  add_normals (wrap);
  inlay_mesh_finish (wrap, 1, INLAY_UP_AXIS_Y, FALSE);
  return wrap;
}
