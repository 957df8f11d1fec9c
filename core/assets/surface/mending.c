/* Where two flaps of a sticker meet but lie apart in its plane, vinyl would stretch to join them,
 * up to a point. Cuts are closed as a zip is, from an end where the flaps already share a corner.
 * That never joins the two ends of a label that has gone round a tube. */
#include "core/assets/surface/unfolder.h"

/* The widest gap that is closed, against the sticker's scale. A box's corner leaves a wider one. */
#define WIDEST_CUT 0.55
#define MOST_PASSES 8

static InlayHinge
find_other_laying (const InlayUnfolder *self, guint32 side)
{
  const guint32 own = inlay_unfolder_get_mesh_side (self, side);

  return inlay_unfolder_find_hinge (self, own, self->topology->neighbours[own]);
}

static guint
count_joined_ends (InlayUnfolder *self, InlayHinge a, InlayHinge b)
{
  return (inlay_sets_find (self->corners, a.from) == inlay_sets_find (self->corners, b.from)) +
         (inlay_sets_find (self->corners, a.to) == inlay_sets_find (self->corners, b.to));
}

static double
measure_distance (const InlayUnfolder *self, guint32 corner, guint32 other)
{
  const InlayFlat gap = inlay_flat_sub (inlay_unfolder_get_corner (self, corner),
                                        inlay_unfolder_get_corner (self, other));

  return sqrt (inlay_flat_dot (gap, gap));
}

/* The face that a sticker starts on keeps its size for as far as that could be paper. */
static gboolean
is_held (const InlayPatch *patch)
{
  return patch->bearing == 0 && !patch->is_folded;
}

static gboolean
mend_cut (InlayUnfolder *self, guint32 side)
{
  const InlayHinge own = inlay_hinge_of (side), other = find_other_laying (self, side);

  if (count_joined_ends (self, own, other) != 1 ||
      (is_held (&self->patches[side / 3]) && is_held (&self->patches[other.from / 3])))
    return FALSE;

  const double gap = MAX (measure_distance (self, own.from, other.from),
                          measure_distance (self, own.to, other.to));

  if (gap > WIDEST_CUT * self->scale)
    return FALSE;
  inlay_unfolder_join (self, own, other);
  inlay_unfolder_add_roughness (self, gap * measure_distance (self, own.from, own.to));
  return TRUE;
}

gboolean
inlay_unfolder_mend_cuts (InlayUnfolder *self)
{
  const guint count = isfinite (self->reach[0]) ? self->cuts->len : 0;
  guint pass = 0;

  for (gboolean goes_on = TRUE; goes_on && pass < MOST_PASSES; pass += goes_on) {
    goes_on = FALSE;
    for (guint i = 0; i < count; i++)
      goes_on |= mend_cut (self, g_array_index (self->cuts, guint32, pass % 2 ? count - 1 - i : i));
  }
  /* Flaps that were exact must now give. */
  for (guint i = 0; pass > 0 && self->roughness > INLAY_LEAST_ROUGHNESS && i < self->n_patches; i++)
    if (self->patches[i].bearing == 0 && self->patches[i].is_folded)
      self->patches[i].bearing = 1;
  return pass > 0;
}

void
inlay_unfolder_drop_islands (InlayUnfolder *self)
{
  g_autofree guint32 *pieces = g_new (guint32, self->n_patches);
  g_autofree guint8 *shows = g_new0 (guint8, self->n_patches);
  guint count = 0;

  for (guint32 i = 0; i < self->n_patches; i++)
    pieces[i] = i;
  for (guint i = 0; i < self->roots->len; i++)
    inlay_sets_join (pieces, 0, g_array_index (self->roots, guint32, i));
  for (guint32 side = 0; side < 3 * self->n_patches; side++) {
    const InlayHinge other = find_other_laying (self, side);

    if (!inlay_unfolder_shows_side (self, side))
      continue;
    shows[side / 3] = TRUE;
    if (other.from != INLAY_NO_SIDE && count_joined_ends (self, inlay_hinge_of (side), other) == 2)
      inlay_sets_join (pieces, side / 3, other.from / 3);
  }
  for (guint32 i = 0; i < self->n_patches; i++)
    if (!shows[i] || self->patches[i].bearing == 0 || inlay_sets_find (pieces, i) == 0)
      self->patches[count++] = self->patches[i];
  self->n_patches = count;
}
