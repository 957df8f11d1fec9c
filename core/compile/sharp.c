#include "core/compile/sharp.h"

#include "core/compile/body.h"
#include "core/compile/state.h"

#define MAX_STEPS 6
#define FIRST_FOOTPRINT_OPERAND 4

gboolean
inlay_ir_reads_file (const InlayBuilder *b, const InlayInstruction *lookup)
{
  if (lookup->op != INLAY_OP_IMAGE)
    return FALSE;

  const InlayInstruction *image = inlay_builder_get (b, lookup->operands[0]);
  const InlayInput *input =
      image->op == INLAY_OP_PARAMETER ? inlay_parameter_get_origin (image).input : NULL;

  return input != NULL && input->type == INLAY_DATA_FILE;
}

gboolean
inlay_ir_is_file_channel (const InlayBuilder *b, InlayIr value)
{
  const InlayInstruction *channel = inlay_builder_get (b, value);

  if (channel->op == INLAY_OP_SELECT)
    channel = inlay_builder_get (b, channel->operands[1]);
  return channel->op == INLAY_OP_EXTRACT &&
         inlay_ir_reads_file (b, inlay_builder_get (b, channel->operands[0]));
}

static InlayIr
sharpen (InlayBuilder *b, InlayIr value, guint steps)
{
  InlayInstruction instruction = *inlay_builder_get (b, value);
  const guint n_operands = inlay_op_get_info (instruction.op)->n_operands;
  gboolean changes = inlay_ir_reads_file (b, &instruction);

  for (guint i = FIRST_FOOTPRINT_OPERAND; changes && i < n_operands; i++)
    instruction.operands[i] = inlay_ir_constant (b, 0);
  for (guint i = 0; steps > 0 && instruction.type != INLAY_IR_QUAD && i < n_operands; i++) {
    const InlayIr operand = sharpen (b, instruction.operands[i], steps - 1);

    changes |= operand != instruction.operands[i];
    instruction.operands[i] = operand;
  }
  return changes ? inlay_builder_emit (b, instruction) : value;
}

InlayIr
inlay_lowering_sharpen (const InlayLowering *self, InlayIr value)
{
  const InlayCompilation *compilation = self->body->compilation;

  /* A bevel blurs on purpose, and an exporter's target has filters of its own. */
  return compilation->reads_nearby || compilation->observer != NULL
             ? value
             : sharpen (self->builder, value, MAX_STEPS);
}

InlayIr
inlay_lowering_sharpen_if_masked (const InlayLowering *self, InlayIr value)
{
  const InlayState *state = self->body->compilation->state;

  return state != NULL && inlay_state_is_masked (state) ? inlay_lowering_sharpen (self, value)
                                                        : value;
}
