/* A program with its values assigned to registers, ready for the block evaluator. A register holds
 * one number for each point of a block. */
#pragma once

#include "core/compile/program.h"
#include "core/cpu/texture-set.h"

G_BEGIN_DECLS

/* A register; or if negative, the constant -1 - operand. */
typedef gint32 InlayOperand;

/* The point's inputs come first, then this, which takes the unused parts of quads. */
#define INLAY_SPARE_REGISTER INLAY_N_POINT_INPUTS

typedef struct {
  InlayOp op;
  /* A LOAD or STORE copies operand 0 to result 0. */
  InlayOperand results[4];
  InlayOperand operands[INLAY_MAX_OPERANDS];
  /* Of an IF or WHILE, the step that ends its block; of an END_LOOP, its LOOP. */
  guint partner;
  /* Of a quad, the bits of its parts that are used. */
  guint live;
} InlayStep;

typedef struct {
  const InlayProgram *program;
  InlayTextureSet textures;
  GArray *steps;
  /* Of float. A true boolean has all its bits set. */
  GArray *constants;
  guint n_registers;
  /* How deep its blocks nest. */
  guint depth;
  /* A bit for each InlayPointInput that it reads. */
  guint64 inputs;
  InlayOperand outputs[INLAY_N_SURFACE_OUTPUTS];
} InlayTape;

/* The tape borrows @program. */
InlayTape *inlay_tape_new (const InlayProgram *program);
void inlay_tape_free (InlayTape *self);

/* Whether three outputs from @first on are zero everywhere. */
gboolean inlay_tape_is_black (const InlayTape *self, InlaySurfaceOutput first);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayTape, inlay_tape_free)

G_END_DECLS
