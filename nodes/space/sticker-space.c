#include <math.h>

#include "core/assets/surface/surface.h"
#include "core/compile/mesh-lowering.h"
#include "nodes/space/projector.h"

enum {
  ORIGIN,
  UP,
  SIZE,
  ROTATION,
  CLIP,
  SIDE
};

static const char *const sides[] = { [INLAY_STICKER_OUTSIDE] = "outside",
                                     [INLAY_STICKER_FRONT] = "front",
                                     [INLAY_STICKER_BACK] = "back",
                                     NULL };

static const InlayInput inputs[] = {
  [ORIGIN] = INLAY_ORIGIN_INPUT (N_ ("The image’s centre goes on the surface nearest to this.")),
  [UP] = INLAY_UP_INPUT (N_ ("The way that the image’s top points, at its centre.")),
  [SIZE] = INLAY_SIZE_INPUT (
      N_ ("The image’s width and height, along the surface. Negative mirrors it.")),
  [ROTATION] = INLAY_ROTATION_INPUT (N_ ("Turns the image on the surface, anticlockwise.")),
  [CLIP] = INLAY_CLIP_INPUT (TRUE),
  [SIDE] = { "side", N_ ("Side"),
             N_ ("Where the image reads from. “front” is the side of the mesh’s normals; so is "
                 "“outside”, unless they point into a hollow."),
             N_ ("Limits"), INLAY_DATA_CHOICE, .choices = sides },
};

static const InlayOutput outputs[] = { { "space", N_ ("Space"), INLAY_DATA_SPACE } };

static InlaySticker
read_sticker (InlayLowering *node)
{
  InlaySticker sticker = { .side = inlay_input_setting (node, SIDE) };

  inlay_input_fixed (node, ORIGIN, sticker.origin, 3);
  inlay_input_fixed (node, UP, sticker.up, 3);
  inlay_input_fixed (node, ROTATION, &sticker.rotation, 1);
  inlay_input_fixed (node, SIZE, sticker.reach, 2);
  for (guint i = 0; i < 2; i++)
    sticker.reach[i] = inlay_input_setting (node, CLIP) ? fabsf (sticker.reach[i]) / 2 : INFINITY;
  return sticker;
}

/* The flat patch needs no unfolding. */
static InlayTerm
lay_on_patch (InlayLowering *node, InlayPlanar size)
{
  InlayBuilder *b = node->builder;
  const float sign = inlay_input_setting (node, SIDE) == INLAY_STICKER_BACK ? -1 : 1;
  const InlayIr3 offset = inlay_offset_from (b, inlay_input_numbers (node, ORIGIN));
  const InlayPlanar turn = inlay_planar_direction (b, inlay_input_float (node, ROTATION));
  const InlayIr3 up = inlay_input_numbers (node, UP);
  InlayIr3 axes[3];

  inlay_axes_facing (b, inlay_ir3_constant (b, 0, 0, sign), up, axes);

  const InlayIr across = inlay_ir3_dot (b, offset, axes[0]);
  const InlayPlanar place = { across, inlay_ir3_dot (b, offset, axes[1]) };

  return inlay_sized_space (b, inlay_uv_from_place (b, inlay_planar_along (b, place, turn), size),
                            size);
}

/* The plane at @address of the chart, at @offset from its centre. */
static InlayIr
read_plane (InlayBuilder *b, InlayIr table, InlayIr address, InlayIr3 offset)
{
  const InlayIr plane = inlay_ir_emit (b, TEXEL, table, address);
  InlayIr value = inlay_ir_extract (b, plane, 3);

  for (guint i = 0; i < 3; i++)
    value = inlay_ir_mad (b, inlay_ir_extract (b, plane, i), offset.at[i], value);
  return value;
}

static InlayBounds
bound_box (const InlayBox *box)
{
  InlayBounds bounds = { INLAY_BOUNDS_POSITION, .axes = { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };

  for (guint i = 0; i < 3; i++) {
    bounds.center[i] = (box->low[i] + box->high[i]) / 2;
    bounds.reach[i] = (box->high[i] - box->low[i]) / 2;
  }
  return bounds;
}

/* The triangle that the chart knows the point's by. A move may take a sticker onto a proxy or off
 * it, and must not change the code. */
static InlayIr
find_facet (InlayLowering *node, const InlayChart *chart)
{
  InlayBuilder *b = node->builder;
  const InlayIr facets = inlay_input_texture (node, SIDE, 2, chart->facets ?: chart->table);
  const InlayIr has_facets = inlay_input_measure (node, SIDE, 3, chart->facets != NULL);
  const InlayIr triangle = inlay_ir_input (b, INLAY_POINT_TRIANGLE);
  const InlayIr address = inlay_ir_emit (b, FLOOR, inlay_ir_times (b, triangle, 0.25f));
  const InlayIr place = inlay_ir_subtract (b, triangle, inlay_ir_times (b, address, 4));
  const InlayIr four = inlay_ir_emit (b, TEXEL, facets, inlay_ir_multiply (b, address, has_facets));
  InlayIr facet = inlay_ir_extract (b, four, 0);

  for (guint i = 1; i < 4; i++)
    facet = inlay_ir_emit (b, SELECT, inlay_ir_emit (b, EQUAL, place, inlay_ir_constant (b, i)),
                           inlay_ir_extract (b, four, i), facet);
  return inlay_ir_emit (b, SELECT, inlay_ir_is_positive (b, has_facets), facet, triangle);
}

static InlayTerm
lay_on_mesh (InlayLowering *node, const InlayChart *chart, InlayPlanar size)
{
  InlayBuilder *b = node->builder;
  const InlayIr table = inlay_input_texture (node, SIDE, 0, chart->table);
  const InlayIr facet = find_facet (node, chart);
  const InlayIr address = inlay_ir_extract (b, inlay_ir_emit (b, CHART_FIND, table, facet), 0);
  const InlayIr is_under = inlay_ir_is_positive (b, address);
  InlayIr3 center;

  for (guint i = 0; i < 3; i++)
    center.at[i] = inlay_input_measure (node, CLIP, i, chart->center.at[i]);

  const InlayIr3 offset = inlay_offset_from (b, center);
  const InlayIr across = read_plane (b, table, address, offset);
  const InlayPlanar place = { across,
                              read_plane (b, table, inlay_ir_plus (b, address, 1), offset) };
  const InlayPlanar uv = inlay_uv_from_place (b, place, size);
  InlayTerm term = inlay_sized_space (
      b, inlay_planar_select (b, is_under, uv, inlay_planar_all (inlay_ir_constant (b, -1))), size);

  term.space.coverage = inlay_ir_from_boolean (b, is_under);
  term.space.reversed = inlay_input_measure (node, SIDE, 1, chart->reversed);
  term.space.bounds = bound_box (&chart->box);
  return term;
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlaySticker sticker = read_sticker (node);
  const InlayPlanar size = inlay_planar_from (inlay_input_numbers (node, SIZE));
  InlayMesh *mesh = inlay_lowering_get_mesh (node);
  InlaySpace *space = &result->space;
  InlayIr covered = inlay_size_has_area (b, size);

  if (mesh != NULL) {
    const InlayChart chart = inlay_mesh_get_chart (mesh, &sticker);

    *result = lay_on_mesh (node, &chart, size);
    inlay_texture_unref (chart.table);
  } else {
    *result = lay_on_patch (node, size);
  }
  if (inlay_input_setting (node, CLIP))
    covered = inlay_ir_emit (b, AND, covered, inlay_ir_in_unit_square (b, space->u, space->v));
  space->coverage = inlay_ir_multiply (b, space->coverage, inlay_ir_from_boolean (b, covered));
}

const InlayNodeType inlay_sticker_space_node = {
  .name = "sticker_space",
  .label = N_ ("Sticker Space"),
  .help = N_ ("Lays images along the surface from a point, as a sticker goes on: at their real "
              "size, around curves and over edges. It needs no uv."),
  .keywords = N_ ("geodesic exponential map wrap follow conform label mapping"),
  .family = INLAY_FAMILY_SPACE,
  .form = INLAY_FORM_STICKER,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
