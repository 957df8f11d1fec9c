#include "nodes/space/projector.h"

#include "core/assets/surface/surface.h"
#include "core/compile/algebra.h"
#include "core/compile/mesh-lowering.h"

enum {
  FRONT,
  BACK,
  BOTH
};

const char *const inlay_projector_sides[] = {
  [FRONT] = "front", [BACK] = "back", [BOTH] = "both", NULL
};

/* Normalises @wanted, or @otherwise if that is too short to have a direction. */
static InlayIr3
direction_or (InlayBuilder *b, InlayIr3 wanted, InlayIr3 otherwise)
{
  const InlayIr usable =
      inlay_ir_emit (b, LESS, inlay_ir_constant (b, 1e-12f), inlay_ir3_dot (b, wanted, wanted));

  return inlay_ir3_normalize (b, inlay_ir3_select (b, usable, wanted, otherwise));
}

void
inlay_axes_facing (InlayBuilder *b, InlayIr3 normal, InlayIr3 up, InlayIr3 axes[3])
{
  up = inlay_ir3_normalize (b, up);
  normal = direction_or (b, normal, inlay_ir3_constant (b, 0, 0, 1));

  /* -Z stands in for an up that is parallel to the normal, unless that is parallel too. */
  const InlayIr3 spare =
      direction_or (b, inlay_ir3_cross (b, inlay_ir3_constant (b, 0, 0, -1), normal),
                    inlay_ir3_cross (b, inlay_ir3_constant (b, 0, 1, 0), normal));

  axes[0] = direction_or (b, inlay_ir3_cross (b, up, normal), spare);
  axes[1] = inlay_ir3_cross (b, normal, axes[0]);
  axes[2] = normal;
}

void
inlay_axes_around (InlayBuilder *b, InlayIr3 axis, InlayIr3 normal, InlayIr3 axes[3])
{
  const InlayIr minus = inlay_ir_constant (b, -1);
  InlayIr3 end[3];

  axis = direction_or (b, axis, inlay_ir3_constant (b, 0, 1, 0));
  inlay_axes_facing (b, axis, inlay_ir3_scale (b, normal, minus), end);
  axes[0] = end[0];
  axes[1] = end[2];
  axes[2] = inlay_ir3_scale (b, end[1], minus);
}

InlayIr3
inlay_offset_from (InlayBuilder *b, InlayIr3 origin)
{
  return inlay_ir3_each (b, inlay_ir_subtract, inlay_ir3_input (b, INLAY_POINT_POSITION), origin);
}

InlayPlanar
inlay_uv_from_place (InlayBuilder *b, InlayPlanar place, InlayPlanar size)
{
  place = inlay_planar_each (b, inlay_ir_divide, place, size);
  return inlay_planar_each (b, inlay_ir_add, place, inlay_planar_all (inlay_ir_constant (b, 0.5f)));
}

InlayIr
inlay_longer_side (InlayBuilder *b, InlayPlanar size)
{
  const InlayIr width = inlay_ir_abs (b, size.x);

  return inlay_ir_max (b, width, inlay_ir_abs (b, size.y));
}

InlayIr
inlay_size_has_area (InlayBuilder *b, InlayPlanar size)
{
  const InlayIr width = inlay_ir_abs (b, size.x);

  return inlay_ir_is_positive (b, inlay_ir_min (b, width, inlay_ir_abs (b, size.y)));
}

InlayTerm
inlay_sized_space (InlayBuilder *b, InlayPlanar uv, InlayPlanar size)
{
  InlayTerm term = inlay_term_space (b, uv.x, uv.y);

  term.space.aspect = inlay_ir_abs (b, inlay_ir_divide (b, size.x, size.y));
  return term;
}

InlayIr
inlay_projector_get_depth (InlayLowering *node, guint limits, InlayIr otherwise)
{
  return inlay_input_is_empty (node, limits + INLAY_LIMIT_DEPTH)
             ? otherwise
             : inlay_input_float (node, limits + INLAY_LIMIT_DEPTH);
}

/* The cosine that the surface's normal must exceed. */
static InlayIr
find_least_cosine (InlayBuilder *b, InlayIr angle)
{
  const InlayIr radians = inlay_ir_times (b, angle, (float) (G_PI / 180));
  /* A cube's sides are at the very angle, and rounding must not let them in. */
  const InlayIr cosine = inlay_ir_plus (b, inlay_ir_emit (b, COS, radians), 1e-6f);

  return inlay_ir_emit (b, SELECT, inlay_ir_emit (b, LESS, inlay_ir_constant (b, 180), angle),
                        inlay_ir_constant (b, -2), cosine);
}

/* Falls smoothly from 1 to 0 over the last stretch before @limit that the slot @input gives. */
static InlayIr
lower_fade (InlayLowering *node, guint input, InlayIr value, InlayIr limit)
{
  InlayBuilder *b = node->builder;

  if (inlay_input_is_empty (node, input))
    return inlay_ir_constant (b, 1);

  const InlayIr stretch = inlay_ir_min (b, inlay_input_float (node, input), limit);
  const InlayIr past = inlay_ir_subtract (b, value, inlay_ir_subtract (b, limit, stretch));

  return inlay_ir_complement (b, eased (b, inlay_ir_divide (b, past, stretch)));
}

static InlayIr
degrees_from_cosine (InlayBuilder *b, InlayIr cosine)
{
  const InlayIr sine =
      inlay_ir_sqrt (b, inlay_ir_complement (b, inlay_ir_multiply (b, cosine, cosine)));

  return inlay_ir_times (b, inlay_ir_atan2 (b, sine, cosine), (float) (180 / G_PI));
}

/* 1 where nothing lies between the point and the projector on its @side, FRONT or BACK. Only what
 * is within the depth is in the way of a surface that faces it. One that faces away may be an inner
 * wall, whose outer wall hides it from however far. */
static InlayIr
lower_exposure (InlayLowering *node, guint input, const InlayProjection *projection, guint side,
                InlayIr cosine, InlayIr covered)
{
  InlayBuilder *b = node->builder;
  InlayMesh *mesh = inlay_lowering_get_mesh (node);
  const float sign = side == FRONT ? 1 : -1;

  if (mesh == NULL)
    return inlay_ir_constant (b, 1);

  const InlayIr tree = inlay_input_texture (node, input, 0, inlay_mesh_get_tree_texture (mesh));
  const InlayIr far = inlay_input_measure (node, input, 1, inlay_mesh_get_size (mesh));
  const InlayIr faces = inlay_ir_is_positive (b, inlay_ir_times (b, cosine, sign));
  const InlayIr left =
      inlay_ir_add (b, projection->depth, inlay_ir_times (b, projection->height, -sign));
  InlayIr length = inlay_ir_emit (b, SELECT, faces, inlay_ir_min (b, left, far), far);

  if (projection->room[side] != INLAY_IR_NONE)
    length = inlay_ir_min (b, length, projection->room[side]);
  length = inlay_ir_emit (b, SELECT, covered, length, inlay_ir_constant (b, 0));

  const InlayIr3 way = inlay_ir3_scale (b, projection->rise, inlay_ir_times (b, length, sign));
  const InlayIr3 start = inlay_ir3_input (b, INLAY_POINT_POSITION);

  return inlay_ir_extract (b,
                           inlay_ir_emit (b, MESH_IS_CLEAR, tree, start.at[0], start.at[1],
                                          start.at[2], way.at[0], way.at[1], way.at[2]),
                           0);
}

static void
stop_at_first_surface (InlayLowering *node, guint input, const InlayProjection *projection,
                       guint sides, InlayIr cosine, InlayIr covered, InlaySpace *space)
{
  InlayBuilder *b = node->builder;
  InlayIr exposed[2];

  for (guint side = FRONT; side <= BACK; side++)
    exposed[side] = sides == side || sides == BOTH
                        ? lower_exposure (node, input, projection, side, cosine, covered)
                        : inlay_ir_constant (b, 0);
  space->coverage =
      inlay_ir_multiply (b, space->coverage, inlay_ir_max (b, exposed[FRONT], exposed[BACK]));
  space->reversed =
      inlay_ir_complement (b, inlay_ir_emit (b, SELECT, inlay_ir_is_positive (b, cosine),
                                             exposed[FRONT], exposed[BACK]));
}

/* The boolean that the point is within the depth, the rectangle if it clips, and its line. */
static InlayIr
lower_within (InlayLowering *node, guint limits, const InlayProjection *projection)
{
  InlayBuilder *b = node->builder;
  /* An image of no size reaches nowhere. */
  const InlayIr depth = inlay_ir_emit (b, SELECT, inlay_size_has_area (b, projection->size),
                                       projection->depth, inlay_ir_constant (b, -1e-20f));
  InlayIr within = inlay_ir_emit (b, LESS_EQUAL, inlay_ir_abs (b, projection->height), depth);

  for (guint side = FRONT; side <= BACK; side++)
    if (projection->room[side] != INLAY_IR_NONE)
      within = inlay_ir_emit (b, AND, within, inlay_ir_is_positive (b, projection->room[side]));
  if (inlay_input_setting (node, limits + INLAY_LIMIT_CLIP))
    within = inlay_ir_emit (b, AND, within,
                            inlay_ir_in_unit_square (b, projection->uv.x, projection->uv.y));
  return within;
}

InlayTerm
inlay_project (InlayLowering *node, guint limits, const InlayProjection *projection,
               InlayIr3 center, const InlayIr3 axes[3], InlayIr3 reach)
{
  InlayBuilder *b = node->builder;
  const guint sides = limits + INLAY_LIMIT_SIDES < inlay_node_get_node_type (node->node)->n_inputs
                          ? inlay_input_setting (node, limits + INLAY_LIMIT_SIDES)
                          : FRONT;
  const gboolean stops = inlay_input_setting (node, limits + INLAY_LIMIT_FIRST_SURFACE) != 0;
  const InlayIr max_angle = inlay_input_float (node, limits + INLAY_LIMIT_MAX_ANGLE);
  const InlayIr cosine =
      inlay_ir3_dot (b, inlay_ir3_input (b, INLAY_POINT_NORMAL), projection->towards);
  const InlayIr facing = stops || sides == BOTH ? inlay_ir_abs (b, cosine)
                         : sides == BACK        ? inlay_ir_negate (b, cosine)
                                                : cosine;
  const InlayIr within = lower_within (node, limits, projection);
  const InlayIr covered = inlay_ir_emit (
      b, AND, within, inlay_ir_emit (b, LESS, find_least_cosine (b, max_angle), facing));
  const InlayIr by_depth = lower_fade (node, limits + INLAY_LIMIT_DEPTH_FADE,
                                       inlay_ir_abs (b, projection->height), projection->depth);
  const InlayIr by_angle = lower_fade (node, limits + INLAY_LIMIT_ANGLE_FADE,
                                       degrees_from_cosine (b, facing), max_angle);
  const InlayIr fade = inlay_ir_multiply (b, by_depth, by_angle);
  InlayTerm term = inlay_sized_space (b, projection->uv, projection->size);

  term.space.coverage = inlay_ir_multiply (b, fade, inlay_ir_from_boolean (b, covered));
  if (stops)
    stop_at_first_surface (node, limits + INLAY_LIMIT_FIRST_SURFACE, projection, sides, cosine,
                           covered, &term.space);
  if (inlay_input_setting (node, limits + INLAY_LIMIT_CLIP))
    term.space.bounds = inlay_bounds_from_values (b, INLAY_BOUNDS_POSITION, center, axes, reach);
  return term;
}
