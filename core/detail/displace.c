#include "core/detail/displace.h"

#include "core/detail/seams.h"
#include "core/detail/spacing.h"
#include "core/detail/walls.h"

/* A first, rough division shows where the surface goes, and so how finely to divide it. */
#define ROUGH_STEPS 32

static void
move_roughly (const InlayShifter *shifter, const gboolean *moves)
{
  g_autoptr (GArray) shifts = inlay_shifter_sample_knots (shifter);

  inlay_tessellation_move (shifter->mesh, (gpointer) shifts->data, moves);
}

static void
move_with_walls (const InlayShifter *shifter, const gboolean *moves, guint budget)
{
  g_autoptr (GArray) shifts = inlay_shifter_sample_knots (shifter);
  g_autoptr (GArray) steps =
      inlay_shifter_find_steps (shifter, shifts, budget / INLAY_TRIANGLES_PER_STEP);
  g_autoptr (GArray) walls = inlay_shifter_cut_walls (shifter, steps, shifts);

  inlay_tessellation_move (shifter->mesh, (gpointer) shifts->data, moves);
  inlay_tessellation_face_walls (shifter->mesh, walls);
}

InlayMesh *
inlay_mesh_displace (const InlayMesh *mesh, InlayProgram *const *shifts, InlaySpacingFunc spacing,
                     gconstpointer spacing_data, guint budget, const InlayWorkers *workers)
{
  const float rough = inlay_mesh_get_size (mesh) / ROUGH_STEPS;
  g_autofree gboolean *moves = g_new (gboolean, mesh->n_parts);

  for (guint i = 0; i < mesh->n_parts; i++)
    moves[i] = shifts[i] != NULL;

  g_autoptr (InlayTessellation) tessellation = inlay_tessellation_new (mesh, moves);
  const InlayShifter shifter = { tessellation, shifts, workers };

  inlay_tessellation_divide (tessellation, inlay_even_spacing, &rough, budget / 4);
  move_roughly (&shifter, moves);
  inlay_tessellation_divide (tessellation, spacing, spacing_data,
                             budget - (tessellation->triangles->len - mesh->n_triangles));
  move_with_walls (&shifter, moves, budget / 2);
  return inlay_tessellation_to_mesh (tessellation, moves);
}
