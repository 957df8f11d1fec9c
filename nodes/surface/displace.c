#include "nodes/node.h"

enum {
  HEIGHT,
  SCALE,
  VECTOR,
  MOVES_SURFACE,
  BOUND
};
enum {
  DISPLACEMENT,
  OFFSET,
  POSITION,
  NORMAL,
  FLATNESS
};

static const InlayInput inputs[] = {
  [HEIGHT] = { "height", N_ ("Height"), N_ ("The shape of the relief: a noise or an image, say."),
               .type = INLAY_DATA_FLOAT, .usual = { 0, 1 } },
  [SCALE] = { "scale", N_ ("Scale"), N_ ("How far a height of 1 stands out. Negative engraves."),
              .type = INLAY_DATA_FLOAT, .initial = { 1 }, .usual = { -0.1, 0.1 },
              .unit = INLAY_UNIT_METRES },
  [VECTOR] = { "vector", N_ ("Vector"),
               N_ ("A further offset in any direction of the object’s space, which is scaled too."),
               .type = INLAY_DATA_VECTOR, .flags = INLAY_INPUT_SLOT, .usual = { -1, 1 } },
  [MOVES_SURFACE] = { "moves_surface", N_ ("Moves surface"),
                      N_ ("On, the geometry moves, with its outline and shadows. Off, it is only "
                          "lit as if it had."),
                      .type = INLAY_DATA_BOOLEAN },
  [BOUND] = { "bound", N_ ("Bound"),
              N_ ("How far you expect the surface to move. It clamps nothing: the renderers "
                  "measure the real distance."),
              .type = INLAY_DATA_FLOAT, .flags = INLAY_INPUT_SLOT, .limits = { 0, G_MAXFLOAT },
              .usual = { 0, 1 }, .unit = INLAY_UNIT_METRES },
};

static const InlayOutput outputs[] = {
  [DISPLACEMENT] = { "displacement", N_ ("Displacement"), INLAY_DATA_DISPLACEMENT },
  [OFFSET] = { "offset", N_ ("Offset"), INLAY_DATA_FLOAT },
  [POSITION] = { "position", N_ ("Position"), INLAY_DATA_VECTOR },
  [NORMAL] = { "normal", N_ ("Normal"), INLAY_DATA_VECTOR },
  [FLATNESS] = { "flatness", N_ ("Flatness"), INLAY_DATA_FLOAT },
};

/* The unit normal of the surface after @shift. The derivative of the shift includes the turning of
 * the mesh's normal, and so its curvature. */
static InlayIr3
moved_normal (InlayBuilder *b, InlayIr3 shift)
{
  InlayIr3 tangents[2];

  for (guint axis = 0; axis < 2; axis++)
    for (guint i = 0; i < 3; i++)
      tangents[axis].at[i] =
          inlay_ir_add (b, inlay_ir_input (b, INLAY_POINT_TANGENT + 3 * axis + i),
                        inlay_ir_derivative (b, shift.at[i], axis));
  return inlay_ir3_normalize (b, inlay_ir3_cross (b, tangents[0], tangents[1]));
}

/* The slope that gives @normal. An overhang has none, and is lit as a cliff. */
static void
find_slope (InlayBuilder *b, InlayIr3 normal, InlayIr slope[2])
{
  const InlayIr upright = inlay_ir3_dot (b, normal, inlay_ir3_input (b, INLAY_POINT_NORMAL));
  const InlayIr divisor =
      inlay_ir_negate (b, inlay_ir_max (b, upright, inlay_ir_constant (b, 1e-3f)));

  for (guint axis = 0; axis < 2; axis++)
    slope[axis] = inlay_ir_divide (
        b, inlay_ir3_dot (b, normal, inlay_ir3_input (b, INLAY_POINT_TANGENT + 3 * axis)), divisor);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 plain = inlay_ir3_input (b, INLAY_POINT_NORMAL);
  const InlayIr scale = inlay_input_float (node, SCALE);
  const InlayIr rise = inlay_ir_multiply (b, inlay_input_float (node, HEIGHT), scale);
  const InlayIr3 drift = inlay_input_is_empty (node, VECTOR)
                             ? inlay_ir3_constant (b, 0, 0, 0)
                             : inlay_ir3_scale (b, inlay_input_numbers (node, VECTOR), scale);
  const InlayIr3 shift = inlay_ir3_each (b, inlay_ir_add, inlay_ir3_scale (b, plain, rise), drift);
  InlayDisplacement displacement =
      inlay_displacement_from_height (b, inlay_ir_add (b, rise, inlay_ir3_dot (b, drift, plain)));
  InlayIr3 normal = inlay_ir3_normalize (b, inlay_displacement_get_normal (b, &displacement));

  if (inlay_input_setting (node, MOVES_SURFACE)) {
    normal = moved_normal (b, shift);
    displacement.shift = shift;
    find_slope (b, normal, displacement.slope);
  }

  if (output == DISPLACEMENT)
    *result = (InlayTerm){ INLAY_DATA_DISPLACEMENT, .displacement = displacement };
  else if (output == OFFSET)
    *result = inlay_term_float (displacement.height);
  else if (output == POSITION)
    *result = inlay_term_numbers (
        INLAY_DATA_VECTOR,
        inlay_ir3_each (b, inlay_ir_add, inlay_ir3_input (b, INLAY_POINT_POSITION), shift));
  else if (output == NORMAL)
    *result = inlay_term_numbers (INLAY_DATA_VECTOR, normal);
  else
    *result = inlay_term_float (inlay_ir3_dot (b, normal, plain));
}

const InlayNodeType inlay_displace_node = {
  .name = "displace",
  .label = N_ ("Displace"),
  .help =
      N_ ("Raises the surface along its normal: as bump, or for real. Flatness is the cosine of "
          "how far that tilts it."),
  .keywords = N_ ("bump emboss relief height engrave terrain vector"),
  .family = INLAY_FAMILY_SURFACE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};

static const InlayInput normal_input[] = {
  { "normal", N_ ("Normal"), N_ ("A direction in the object’s space, of any length."),
    .type = INLAY_DATA_VECTOR, .initial = { 0, 0, 1 }, .usual = { -1, 1 } },
};

static void
lower_bend (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;

  result->type = INLAY_DATA_DISPLACEMENT;
  result->displacement = inlay_displacement_from_height (b, inlay_ir_constant (b, 0));
  find_slope (b, inlay_ir3_normalize (b, inlay_input_numbers (node, 0)),
              result->displacement.slope);
}

const InlayNodeType inlay_bend_normal_node = {
  .name = "bend_normal",
  .label = N_ ("Bend Normal"),
  .help = N_ ("Tilts the surface so that it is lit as if it faced a given way."),
  .keywords = N_ ("set override object space normal map"),
  .family = INLAY_FAMILY_SURFACE,
  INLAY_INPUTS (normal_input),
  .outputs = outputs,
  .n_outputs = DISPLACEMENT + 1,
  .lower = lower_bend,
};
