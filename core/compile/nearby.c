#include "core/compile/nearby.h"

#include <glib/gi18n-lib.h>

#include "core/compile/body.h"

InlayIr
inlay_scratch_load (InlayBuilder *b, guint number)
{
  return inlay_ir_emit_at (b, LOAD, INLAY_FIRST_SCRATCH_VARIABLE + number, 0);
}

void
inlay_scratch_store (InlayBuilder *b, guint number, InlayIr value)
{
  inlay_ir_emit_at (b, STORE, INLAY_FIRST_SCRATCH_VARIABLE + number, value);
}

/* Follows the slopes of @value, which the result keeps. */
static InlayIr
extrapolate (InlayBuilder *b, InlayIr value, const InlayIr offset[2])
{
  InlayIr moved = value;

  for (guint axis = 0; axis < 2; axis++)
    moved = inlay_ir_mad (b, inlay_ir_derivative (b, value, axis), offset[axis], moved);
  return inlay_ir_with_slopes_of (b, moved, value);
}

static void
move_point (InlayBuilder *b, const InlayIr offset[2], InlayIr width, InlayIr *inputs)
{
  for (guint i = 0; i < INLAY_N_POINT_INPUTS; i++) {
    inputs[i] = inlay_ir_input (b, i);
    if (i < INLAY_POINT_TANGENT || i == INLAY_POINT_UV || i == INLAY_POINT_UV + 1)
      inputs[i] = extrapolate (b, inputs[i], offset);
  }
  inputs[INLAY_POINT_FOOTPRINT] = inputs[INLAY_POINT_FOOTPRINT + 3] = width;
  inputs[INLAY_POINT_FOOTPRINT + 1] = inputs[INLAY_POINT_FOOTPRINT + 2] = inlay_ir_constant (b, 0);
}

InlayIr
inlay_input_nearby (InlayLowering *self, guint input, const InlayIr offset[2], InlayIr width)
{
  InlayBuilder *b = self->builder;
  InlayCompilation *compilation = self->body->compilation;
  InlayIr inputs[INLAY_N_POINT_INPUTS];

  if (compilation->reads_nearby && compilation->error == NULL)
    g_set_error (&compilation->error, INLAY_COMPILE_ERROR, INLAY_COMPILE_ERROR_TOO_LARGE,
                 _ ("“%s” reads its mask many times over, so it cannot feed the mask of another "
                    "node that does"),
                 inlay_node_get_name (self->node));
  if (compilation->reads_nearby)
    return inlay_ir_constant (b, 0);

  /* The space may have been lowered already, by a node such as a tile. */
  InlaySpace space = inlay_slot_lower (self, self->context.space, INLAY_DATA_SPACE).space;

  space.u = extrapolate (b, space.u, offset);
  space.v = extrapolate (b, space.v, offset);
  move_point (b, offset, width, inputs);

  InlayLowering moved = inlay_context_in_space (self, space);
  GHashTable *lowered_here = inlay_body_set_outputs_aside (self->body);

  compilation->reads_nearby = TRUE;
  inlay_builder_replace_inputs (b, inputs);

  const InlayIr value = inlay_input_float (&moved, input);

  inlay_builder_replace_inputs (b, NULL);
  compilation->reads_nearby = FALSE;
  inlay_body_restore_outputs (self->body, lowered_here);
  return value;
}

InlayIr
inlay_threshold_get_blur (const InlayLowering *self, InlayIr value)
{
  if (!self->body->compilation->reads_nearby)
    return INLAY_IR_NONE;
  return inlay_ir_footprint (self->builder, value);
}
