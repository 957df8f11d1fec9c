/* Runs a tape over a block of points. It chooses what to do once a step, and then loops over the
 * block's vectors, so the choosing costs next to nothing and no code is generated. */
#pragma once

#include "core/cpu/simd/rows.h"

#include "core/kernels/leaf.h"

#define BLOCK_SIZE 256
#define BLOCK_VECTORS (BLOCK_SIZE / LANES)

/* The points that run a block of the program. Vectors with none of them are not visited. */
typedef struct {
  B lanes[BLOCK_VECTORS];
  guint8 vectors[BLOCK_VECTORS];
  guint n_vectors;
} Running;

/* All zeros is an evaluator that has run nothing yet. One serves any number of tapes. */
typedef struct {
  const InlayTape *tape;
  /* Registers of BLOCK_VECTORS vectors each, with the tape's constants, a vector each, before them.
   */
  F *registers;
  F *memory;
  gsize memory_size;
  Running *running;
  guint n_running;

  /* Leaf i of each point's stack is in leaves[i * BLOCK_VECTORS + vector]. */
  Leaf *leaves;
  guint leaf_capacity;
  F n_leaves[BLOCK_VECTORS];
  /* The highest stack of each vector. */
  guint most_leaves[BLOCK_VECTORS];
} Evaluator;

#define evaluator_load ISA_NAME (evaluator_load)
#define evaluator_run ISA_NAME (evaluator_run)
#define evaluator_clear ISA_NAME (evaluator_clear)

/* Load a tape, set the inputs, run it, and read the outputs and the leaves. */
void evaluator_load (Evaluator *self, const InlayTape *tape);
void evaluator_run (Evaluator *self, guint n_points);
void evaluator_clear (Evaluator *self);

KERNEL F *
evaluator_input (const Evaluator *self, guint input, guint vector)
{
  return &self->registers[input * BLOCK_VECTORS + vector];
}

KERNEL F
evaluator_output (const Evaluator *self, guint output, guint vector)
{
  const InlayOperand operand = self->tape->outputs[output];

  return self->registers[operand < 0 ? operand : operand * BLOCK_VECTORS + (gint32) vector];
}

KERNEL V3
evaluator_output3 (const Evaluator *self, guint first, guint vector)
{
  return v3 (evaluator_output (self, first, vector), evaluator_output (self, first + 1, vector),
             evaluator_output (self, first + 2, vector));
}

/* For @index below most_leaves. Where a point's stack is lower, the leaf has no weight. */
KERNEL Leaf *
evaluator_leaf (const Evaluator *self, guint index, guint vector)
{
  Leaf *leaf = &self->leaves[index * BLOCK_VECTORS + vector];

  leaf->weight = v3_pick (self->n_leaves[vector] > (float) index, leaf->weight, v3_all (K (0.0f)));
  return leaf;
}
