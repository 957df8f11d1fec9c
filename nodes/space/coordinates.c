#include "nodes/node.h"

enum {
  UV,
  U,
  V,
  POSITION,
  X,
  Y,
  Z,
  NORMAL
};

static const InlayOutput outputs[] = {
  [UV] = { "uv", N_ ("UV"), INLAY_DATA_VECTOR2 },
  [U] = { "u", N_ ("U"), INLAY_DATA_FLOAT },
  [V] = { "v", N_ ("V"), INLAY_DATA_FLOAT },
  [POSITION] = { "position", N_ ("Position"), INLAY_DATA_VECTOR },
  [X] = { "x", N_ ("X"), INLAY_DATA_FLOAT },
  [Y] = { "y", N_ ("Y"), INLAY_DATA_FLOAT },
  [Z] = { "z", N_ ("Z"), INLAY_DATA_FLOAT },
  [NORMAL] = { "normal", N_ ("Normal"), INLAY_DATA_VECTOR },
};

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const guint whole = output >= NORMAL ? NORMAL : output >= POSITION ? POSITION : UV;
  InlayIr3 numbers =
      inlay_ir3_input (b, whole == NORMAL ? INLAY_POINT_NORMAL : INLAY_POINT_POSITION);

  if (whole == UV) {
    const InlaySpace space = inlay_slot_lower (node, node->context.space, INLAY_DATA_SPACE).space;

    numbers = (InlayIr3){ { space.u, space.v, inlay_ir_constant (b, 0) } };
  }
  *result = output == whole ? inlay_term_numbers (outputs[output].type, numbers)
                            : inlay_term_float (numbers.at[output - whole - 1]);
}

const InlayNodeType inlay_coordinates_node = {
  .name = "coordinates",
  .label = N_ ("Coordinates"),
  .help = N_ ("The uv of the inherited texture space, and the undisplaced position and normal in "
              "the object’s own space."),
  .keywords = N_ ("uv position normal geometry gradient"),
  .family = INLAY_FAMILY_SPACE,
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
