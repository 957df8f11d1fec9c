/* The shading context, and its slots. */
#include "core/compile/body.h"
#include "core/compile/channel-lowering.h"

struct InlaySlot {
  const InlayNode *node;
  guint input;
  const InlaySlot *space;
  const InlaySlot *messages;
  /* With no node, it is a space that is lowered already. */
  InlaySpace lowered;
};

InlayTerm
inlay_context_get (const InlayLowering *self, InlayDataType type)
{
  const InlayContext *context = &self->context;
  InlayTerm term;

  switch (type) {
  case INLAY_DATA_VECTOR2:
    term = inlay_slot_lower (self, context->space, INLAY_DATA_SPACE);
    return inlay_term_numbers (type, (InlayIr3){ { term.space.u, term.space.v, term.space.v } });
  case INLAY_DATA_VECTOR:
    return inlay_term_numbers (type, inlay_ir3_input (self->builder, INLAY_POINT_POSITION));
  case INLAY_DATA_SPACE:
    return inlay_slot_lower (self, context->space, type);
  case INLAY_DATA_SHAPE:
    return inlay_term_empty_shape (self->builder);
  case INLAY_DATA_COLOR:
    return inlay_slot_lower (self, context->color, type);
  case INLAY_DATA_DISPLACEMENT:
    return inlay_slot_lower (self, context->displacement, type);
  case INLAY_DATA_REFLECTANCE:
    term = inlay_context_surface (self);
    term.surface.glow = inlay_slot_lower (self, context->color, INLAY_DATA_COLOR).numbers;
    term.surface.unlit = inlay_ir3_constant (self->builder, 1, 1, 1);
    inlay_channel_read_reflectance (self, inlay_builder_get_length (self->builder), &term.surface);
    return term;
  default:
    return inlay_slot_lower (self, context->transparency, INLAY_DATA_TRANSPARENCY);
  }
}

InlayTerm
inlay_root_context_get (InlayBuilder *b, InlayDataType type)
{
  if (type == INLAY_DATA_SPACE)
    return inlay_term_space (b, inlay_ir_input (b, INLAY_POINT_UV),
                             inlay_ir_input (b, INLAY_POINT_UV + 1));
  if (type == INLAY_DATA_SHAPE)
    return inlay_term_empty_shape (b);
  return inlay_term_convert (
      b, inlay_term_float (inlay_ir_constant (b, type == INLAY_DATA_DISPLACEMENT ? 0 : 1)), type);
}

static const InlaySlot *
keep_slot (const InlayLowering *self, InlaySlot slot)
{
  InlaySlot *kept = g_memdup2 (&slot, sizeof slot);

  g_ptr_array_add (self->body->compilation->slots, kept);
  return kept;
}

const InlaySlot *
inlay_input_slot (const InlayLowering *self, guint input, const InlayContext *scope,
                  const InlaySlot *inherited)
{
  if (inlay_input_is_empty (self, input))
    return inherited;
  return keep_slot (self, (InlaySlot){ .node = self->node,
                                       .input = input,
                                       .space = scope->space,
                                       .messages = scope->messages });
}

InlayLowering
inlay_context_in_space (const InlayLowering *self, InlaySpace space)
{
  InlayLowering moved = *self;

  moved.context.space =
      keep_slot (self, (InlaySlot){ .space = self->context.space, .lowered = space });
  return moved;
}

InlayLowering
inlay_context_at_uv (const InlayLowering *self, InlayIr u, InlayIr v)
{
  InlaySpace space = inlay_slot_lower (self, self->context.space, INLAY_DATA_SPACE).space;

  space.u = u;
  space.v = v;
  return inlay_context_in_space (self, space);
}

InlayLowering
inlay_slot_visit (const InlayLowering *self, const InlaySlot *slot, guint *input)
{
  *input = slot->input;
  return (InlayLowering){ .builder = self->builder,
                          .node = slot->node,
                          .context = { .space = slot->space, .messages = slot->messages },
                          .feeds_data = self->feeds_data,
                          .body = self->body };
}

InlayTerm
inlay_slot_lower (const InlayLowering *self, const InlaySlot *slot, InlayDataType type)
{
  guint input;

  if (slot == NULL)
    return inlay_root_context_get (self->builder, type);
  if (slot->node == NULL)
    return (InlayTerm){ type, .space = slot->lowered };

  InlayLowering owner = inlay_slot_visit (self, slot, &input);
  InlayTerm term = inlay_input (&owner, input);

  /* A material ignores its space's coverage, so there the gaps count towards each copy's room. */
  if (type == INLAY_DATA_SPACE && term.space.repeats != INLAY_IR_NONE &&
      inlay_node_is_material (slot->node))
    term.space.repeats = inlay_ir_multiply (self->builder, term.space.repeats, term.space.share);
  return term;
}

InlayTerm
inlay_context_surface (const InlayLowering *self)
{
  const InlayIr3 black = inlay_ir3_constant (self->builder, 0, 0, 0);
  InlayTerm term = { INLAY_DATA_REFLECTANCE,
                     .surface = {
                         .glow = black, .emission = black, .diffuse = black, .unlit = black } };

  term.surface.transparency = inlay_context_get (self, INLAY_DATA_TRANSPARENCY).transparency;
  term.surface.displacement = inlay_context_get (self, INLAY_DATA_DISPLACEMENT).displacement;
  return term;
}
