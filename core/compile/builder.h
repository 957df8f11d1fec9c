/* Emits scalar SSA. It folds constants, applies identities and merges duplicates as it goes, so
 * callers write the general formula and pay only for what varies. */
#pragma once

#include "core/compile/program.h"

G_BEGIN_DECLS

typedef struct InlayBuilder InlayBuilder;

/* Every builder starts with these constants. */
enum {
  INLAY_IR_ZERO,
  INLAY_IR_ONE,
  INLAY_IR_FALSE,
  INLAY_IR_TRUE,
};

InlayBuilder *inlay_builder_new (void);
/* With room for about that many instructions. */
InlayBuilder *inlay_builder_new_sized (guint length);
void inlay_builder_free (InlayBuilder *self);

/* The two halves of inlay_builder_emit(). Operands that @op does not have are 0. */
InlayIr inlay_builder_calculate (InlayBuilder *self, InlayOp op, InlayIr x, InlayIr y, InlayIr z);
InlayIr inlay_builder_emit_other (InlayBuilder *self, InlayInstruction *instruction);

/* Inline, so that arithmetic, which is nearly all, is passed in registers. */
static inline InlayIr
inlay_builder_emit (InlayBuilder *self, InlayInstruction instruction)
{
  if (inlay_op_is_arithmetic (instruction.op))
    return inlay_builder_calculate (self, instruction.op, instruction.operands[0],
                                    instruction.operands[1], instruction.operands[2]);
  return inlay_builder_emit_other (self, &instruction);
}

#define inlay_ir_emit(builder, name, ...)                                                          \
  inlay_builder_emit (builder,                                                                     \
                      (InlayInstruction){ .op = INLAY_OP_##name, .operands = { __VA_ARGS__ } })
#define inlay_ir_emit_at(builder, name, immediate, ...)                                            \
  inlay_builder_emit (builder, (InlayInstruction){ .op = INLAY_OP_##name,                          \
                                                   .index = (immediate),                           \
                                                   .operands = { __VA_ARGS__ } })

/* Until it is called with NULL, reading the point gives @inputs, which has a value for each. */
void inlay_builder_replace_inputs (InlayBuilder *self, const InlayIr *inputs);

/* Emits an instruction of other code, whose values @renamed maps to this builder's. */
InlayIr inlay_builder_copy (InlayBuilder *self, const InlayInstruction *instruction,
                            const InlayIr *renamed);

/* Of any @type. */
InlayIr inlay_builder_emit_constant (InlayBuilder *self, InlayIrType type, float number);

static inline InlayIr
inlay_ir_constant (InlayBuilder *self, float number)
{
  if (number == 0 || number == 1)
    return number == 0 ? INLAY_IR_ZERO : INLAY_IR_ONE;
  return inlay_builder_emit_constant (self, INLAY_IR_FLOAT, number);
}

/* A number that is known now but is not part of the program's structure. Arithmetic on parameters
 * is done at once and yields a parameter, so it costs nothing at a shading point. The same @owner
 * and @key give the same value. */
InlayIr inlay_ir_parameter (InlayBuilder *self, gconstpointer owner, guint key, float number);

/* Valid until the next instruction is emitted. */
const InlayInstruction *inlay_builder_get (const InlayBuilder *self, InlayIr value);
guint inlay_builder_get_length (const InlayBuilder *self);

/* Whether @value is a constant or a parameter; @number may be NULL. What is emitted must not depend
 * on the number, or changing it would recompile. */
gboolean inlay_builder_is_known (const InlayBuilder *self, InlayIr value, float *number);

/* Where derivative.c keeps a value's derivative along an axis: INLAY_IR_NONE at first. Valid until
 * the next instruction is emitted. */
#define INLAY_IR_NONE G_MAXUINT32
InlayIr *inlay_builder_get_slope (InlayBuilder *self, InlayIr value, guint axis);

/* Returns an array of InlayInstruction, in which each parameter is a PARAMETER with its number.
 * After this the builder can only be freed. */
GArray *inlay_builder_steal_code (InlayBuilder *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayBuilder, inlay_builder_free)

/* Its code is going to be thrown away. From now on all arithmetic gives zero, so that whoever is
 * still emitting soon finishes. */
void inlay_builder_give_up (InlayBuilder *self);

G_END_DECLS
