/* Where a surface could not be made of paper, two neighbours disagree on where a triangle lies.
 * Hinges would then bend the image as a lens bends light. So from there on a triangle is turned by
 * its normal alone, which a bump leaves as it was. */
#include "core/assets/surface/unfolder.h"

/* The bend, in radians across the sticker's reach, from which a patch is no longer exact. */
#define LEAST_BEND 0.02
/* The cosine within which a patch can take the centre's bearing. */
#define SAME_BEARING 0.99
/* The cosine within which it faces as its bearing does. Further round a ball, wide gaps are no sign
 * of a bump. */
#define LEVEL 0.8
/* Past a fold: the cosine within which it faces as the centre does, and of the most that it is
 * turned otherwise. */
#define FACING_CENTRE 0.4
#define FOLDED_TURN 0.97
/* Gaps of this share of their edge are rough, and this share of the reach squared is very much so.
 * The sticker is then laid further out, since closing them may draw it in. */
#define ROUGH_GAP 0.25
#define ROUGH_AREA 0.01
#define ROUGH_MARGIN 0.06

/* How much of the centre's view enters @patch through its @side. */
static double
measure_inflow (const InlayPatch *patch, guint side)
{
  const InlayFlat from = patch->corners[side], to = patch->corners[inlay_corner_after (side)];
  const double area = patch->winding * inlay_flat_cross (to, from);

  return area > 0 ? area / sqrt (inlay_flat_dot (from, from) * inlay_flat_dot (to, to)) : 0;
}

static inline InlayFlat
get_side (const InlayPatch *patch, guint side)
{
  return inlay_flat_sub (patch->corners[inlay_corner_after (side)], patch->corners[side]);
}

/* Whether a neighbour's @other laying of @patch's @side is turned by more than flat paper could.
 * The turn for each length of the side is the curvature that lies between here and the centre. */
static gboolean
shows_curvature (const InlayUnfolder *self, const InlayPatch *patch, guint side, InlayFlat other)
{
  const InlayFlat step = get_side (patch, side);
  const double squared = inlay_flat_dot (step, step);
  const double sine = inlay_flat_cross (step, other) / squared;

  return sine * sine > LEAST_BEND * LEAST_BEND * MIN (squared / (self->scale * self->scale), 1);
}

/* Adds the sticker's frame on the patch to the bearings, and returns its number. */
static guint32
take_bearing (InlayUnfolder *self, const InlayLaying *laying)
{
  const InlayFlat step = get_side (laying->patch, 0);
  const InlayVec normal = inlay_vec_scale (laying->normal, laying->patch->winding);
  const InlayVec along = inlay_vec_unit (inlay_vec_sub (laying->corners[1], laying->corners[0]));
  const InlayFrame frame =
      inlay_frame_turn ((InlayFrame){ along, inlay_vec_cross (normal, along), normal },
                        -atan2 (step.at[1], step.at[0]));

  return g_array_append_val (self->bearings, frame)->len;
}

/* Turns the patch about the middle of its entry, to lie as if it had been tipped the shortest way
 * into the plane of its bearing. Returns FALSE if that would turn it by more than the cosine
 * @least. */
static gboolean
steer (const InlayUnfolder *self, const InlayLaying *laying, double least)
{
  InlayPatch *patch = laying->patch;
  const guint side = laying->entry;
  const InlayFrame *frame = &g_array_index (self->bearings, InlayFrame, patch->bearing - 1);
  const InlayVec between = inlay_vec_mad (laying->normal, patch->winding, frame->normal);
  const double squared = inlay_vec_dot (between, between);
  const InlayVec edge =
      inlay_vec_sub (laying->corners[inlay_corner_after (side)], laying->corners[side]);

  /* Beyond 120°. */
  if (squared < 1.01)
    return FALSE;

  const InlayVec tipped =
      inlay_vec_mad (between, -2 * inlay_vec_dot (edge, between) / squared, edge);
  const InlayFlat wanted = { { inlay_vec_dot (tipped, frame->right),
                               inlay_vec_dot (tipped, frame->up) } };
  const InlayFlat step = get_side (patch, side),
                  middle = inlay_flat_mad (step, 0.5, patch->corners[side]);
  const InlayFlat turn = inlay_flat_scale (
      (InlayFlat){ { inlay_flat_dot (step, wanted), inlay_flat_cross (step, wanted) } },
      1 / inlay_flat_dot (step, step));

  if (turn.at[0] < least)
    return FALSE;
  for (guint i = 0; i < 3; i++)
    patch->corners[i] = inlay_flat_mad (
        inlay_flat_turn (inlay_flat_sub (patch->corners[i], middle), turn), 1, middle);
  return TRUE;
}

static void
steer_or_start_afresh (InlayUnfolder *self, const InlayLaying *laying, double least)
{
  if (inlay_vec_dot (laying->normal, laying->normal) > 0 && !steer (self, laying, least))
    laying->patch->bearing = take_bearing (self, laying);
}

/* The cosine between the patch's normal and that of a @bearing. */
static double
measure_facing (const InlayUnfolder *self, const InlayLaying *laying, guint32 bearing)
{
  const InlayFrame *frame = &g_array_index (self->bearings, InlayFrame, bearing - 1);

  return laying->patch->winding * inlay_vec_dot (laying->normal, frame->normal);
}

/* Slides the patch towards where a neighbour has the @middle of its @side, by how much of the
 * centre's view comes through there. A wide gap is a sign of roughness. */
static void
share_gap (InlayUnfolder *self, const InlayLaying *laying, guint side, InlayFlat middle)
{
  InlayPatch *patch = laying->patch;
  const InlayFlat step = get_side (patch, side);
  const InlayFlat gap = inlay_flat_sub (middle, inlay_flat_mad (step, 0.5, patch->corners[side]));
  const double inflow = measure_inflow (patch, side), squared = inlay_flat_dot (step, step);
  const double share = inflow > 0 ? inflow / (inflow + measure_inflow (patch, laying->entry)) : 0;

  for (guint i = 0; i < 3; i++)
    patch->corners[i] = inlay_flat_mad (gap, share, patch->corners[i]);
  if (inlay_flat_dot (gap, gap) > ROUGH_GAP * ROUGH_GAP * squared &&
      measure_facing (self, laying, patch->bearing) > LEVEL)
    inlay_unfolder_add_roughness (self, squared);
}

void
inlay_unfolder_add_roughness (InlayUnfolder *self, double area)
{
  self->roughness += area / (ROUGH_AREA * self->scale * self->scale);
  inlay_unfolder_widen (self, ROUGH_MARGIN * MIN (self->roughness, 1));
}

/* Hinges that lead over a stud's corners come down beside it turned, though they all seem exact. */
static void
steer_if_astray (const InlayUnfolder *self, const InlayLaying *laying)
{
  if (!laying->patch->is_folded || measure_facing (self, laying, 1) <= FACING_CENTRE)
    return;

  InlayPatch trial = *laying->patch;
  InlayLaying tried = *laying;

  tried.patch = &trial;
  trial.bearing = 1;
  if (!steer (self, &tried, INLAY_AGREEING_TURN) && steer (self, &tried, -1))
    *laying->patch = trial;
}

void
inlay_unfolder_steer (InlayUnfolder *self, const InlayLaying *laying)
{
  InlayPatch *patch = laying->patch;

  if (patch->bearing == 0) {
    steer_if_astray (self, laying);
    return;
  }
  /* Behind a ridge it goes on as it was. On a face that has turned away, such as the inside of a
   * mug, the centre's bearing says nothing, and hinges do better. */
  if (!patch->is_folded) {
    steer_or_start_afresh (self, laying, INLAY_AGREEING_TURN);
  } else if (measure_facing (self, laying, 1) > FACING_CENTRE) {
    patch->bearing = 1;
    steer_or_start_afresh (self, laying, 0);
  } else {
    steer_or_start_afresh (self, laying, FOLDED_TURN);
  }
}

void
inlay_unfolder_reconcile (InlayUnfolder *self, const InlayLaying *laying, guint side,
                          InlayPatch *neighbour, InlayFlat from, InlayFlat to)
{
  InlayPatch *patch = laying->patch;
  const gboolean smooth =
      (self->topology->flags[3 * patch->triangle + side] & INLAY_SIDE_SMOOTH) != 0;

  if ((patch->bearing == 0 || neighbour->bearing == 0) &&
      shows_curvature (self, patch, side, inlay_flat_sub (to, from))) {
    /* The centre's bearing serves where it can, so that all of a rough face shares one. */
    if (patch->bearing == 0) {
      patch->bearing = 1;
      steer_or_start_afresh (self, laying, SAME_BEARING);
    }
    /* A strip of triangles that each had one hinge only seemed exact. */
    if (smooth && neighbour->bearing == 0 && neighbour != self->patches)
      neighbour->bearing = patch->bearing;
  }
  if (patch->bearing != 0)
    share_gap (self, laying, side, inlay_flat_mad (from, 0.5, inlay_flat_scale (to, 0.5)));
}
