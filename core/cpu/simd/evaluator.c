#include "core/cpu/simd/evaluator.h"

#include "core/cpu/simd/shuffle.h"
#include "core/cpu/simd/textures.h"

#include "core/kernels/cells.h"
#include "core/kernels/drawing.h"
#include "core/kernels/mesh.h"
#include "core/kernels/noise.h"
#include "core/kernels/restyle.h"
#include "core/kernels/steps.h"

/* A register, or a constant: its mask makes every vector's index 0. */
typedef struct {
  const F *vectors;
  guint mask;
} Source;

KERNEL Source
source_of (const F *registers, InlayOperand operand)
{
  return operand < 0 ? (Source){ registers + operand, 0 }
                     : (Source){ registers + (gsize) operand * BLOCK_VECTORS, G_MAXUINT };
}

KERNEL F
read_source (Source source, guint vector)
{
  return source.vectors[vector & source.mask];
}

KERNEL F *
result_of (F *registers, const InlayStep *step, guint part)
{
  return registers + (gsize) step->results[part] * BLOCK_VECTORS;
}

/* Runs its statements for each running vector `v`, with the names that the table of operations
 * uses. What they leave unread is never loaded. */
#define FOR_EACH_VECTOR(...)                                                                       \
  do {                                                                                             \
    F *const registers = self->registers;                                                          \
    const guint n_vectors = running->n_vectors;                                                    \
    G_GNUC_UNUSED F *const results[] = { result_of (registers, step, 0),                           \
                                         result_of (registers, step, 1),                           \
                                         result_of (registers, step, 2),                           \
                                         result_of (registers, step, 3) };                         \
    const Source s0 = SOURCE (0), s1 = SOURCE (1), s2 = SOURCE (2), s3 = SOURCE (3),               \
                 s4 = SOURCE (4), s5 = SOURCE (5), s6 = SOURCE (6), s7 = SOURCE (7),               \
                 s8 = SOURCE (8);                                                                  \
                                                                                                   \
    for (guint i_ = 0; i_ < n_vectors; i_++) {                                                     \
      const guint v = running->vectors[i_];                                                        \
      G_GNUC_UNUSED const F a0 = READ (0), a1 = READ (1), a2 = READ (2), a3 = READ (3),            \
                            a4 = READ (4), a5 = READ (5), a6 = READ (6), a7 = READ (7),            \
                            a8 = READ (8);                                                         \
      G_GNUC_UNUSED const B p0 = (B) a0, p1 = (B) a1, wanted = running->lanes[v];                  \
                                                                                                   \
      __VA_ARGS__;                                                                                 \
    }                                                                                              \
  } while (0)
#define SOURCE(i) source_of (registers, step->operands[i])
#define READ(i) read_source (s##i, v)

KERNEL void
write_quad (F *const results[4], guint vector, Quad value)
{
  results[0][vector] = value.x;
  results[1][vector] = value.y;
  results[2][vector] = value.z;
  results[3][vector] = value.w;
}

/* Each kernel gets a function, and so the processor's registers, to itself. Noise is the commonest,
 * and gets a second copy that leaves its slopes out. */
#define DEFINE_KERNEL_STEP(name, result, operands, expression)                                     \
  KERNEL void apply_##name (Evaluator *self, const InlayStep *step, const Running *running,        \
                            guint live)                                                            \
  {                                                                                                \
    G_GNUC_UNUSED const Textures textures = &self->tape->textures;                                 \
                                                                                                   \
    FOR_EACH_VECTOR (write_quad (results, v, expression));                                         \
  }                                                                                                \
                                                                                                   \
  G_NO_INLINE static void run_##name (Evaluator *self, const InlayStep *step,                      \
                                      const Running *running)                                      \
  {                                                                                                \
    if (INLAY_OP_##name == INLAY_OP_NOISE && step->live == 1)                                      \
      apply_##name (self, step, running, 1);                                                       \
    else                                                                                           \
      apply_##name (self, step, running, step->live);                                              \
  }

INLAY_KERNEL_OPS (DEFINE_KERNEL_STEP)

static void
read_table (Evaluator *self, const InlayStep *step, const Running *running)
{
  const InlayProgram *program = self->tape->program;
  /* A lane that is not running may hold any address. */
  const float last = (float) program->n_rows - 1;

  FOR_EACH_VECTOR (
      write_quad (results, v, look_up (program->table, to_uint (clamp (a0, 0.0f, last)), wanted)));
}

static void
make_room_for_leaves (Evaluator *self, guint count)
{
  const gsize size = sizeof (Leaf) * BLOCK_VECTORS;
  Leaf *larger = g_aligned_alloc0 ((gsize) 2 * count, size, sizeof (F));

  if (self->leaves != NULL)
    memcpy (larger, self->leaves, size * self->leaf_capacity);
  g_aligned_free (self->leaves);
  self->leaves = larger;
  self->leaf_capacity = 2 * count;
}

/* Sets @n_fields of each point's top leaf, from the one at @offset on. */
KERNEL void
write_top_leaf (Evaluator *self, guint vector, gsize offset, const F *fields, guint n_fields,
                B wanted)
{
  for (guint i = 0; i < self->most_leaves[vector]; i++) {
    const B here = both (wanted, self->n_leaves[vector] == (float) (i + 1));
    F *target = (F *) &self->leaves[i * BLOCK_VECTORS + vector] + offset / sizeof (F);

    if (!some (here))
      continue;
#pragma GCC unroll 8
    for (guint j = 0; j < n_fields; j++)
      target[j] = pick (here, fields[j], target[j]);
  }
}

#define WRITE_PART(field, operands, vector, ...)                                                   \
  write_top_leaf (self, vector, offsetof (Leaf, field),                                            \
                  (const F[INLAY_MAX_OPERANDS]){ __VA_ARGS__ }, sizeof (operands) - 1, wanted)

#define CHECK_PART(name, field, operands, ...)                                                     \
  G_STATIC_ASSERT (PART_##name == INLAY_LEAF_PART (INLAY_OP_LEAF_##name) &&                        \
                   G_SIZEOF_MEMBER (Leaf, field) == (sizeof (operands) - 1) * sizeof (F));
INLAY_LEAF_OPS (CHECK_PART)

#define CLEAR_PART(name, field, operands, ...)                                                     \
  WITH (name, WRITE_PART (field, operands, vector, K (0.0f)))

G_NO_INLINE static void
clear_parts (Evaluator *self, guint vector, const B *lanes)
{
  const int parts = (int) self->tape->program->leaf_parts;
  const B wanted = *lanes;

  INLAY_LEAF_OPS (CLEAR_PART)
}

KERNEL void
push_leaf (Evaluator *self, guint vector, V3 color, B wanted)
{
  const F one = K (1.0f);
  const F count = pick (wanted, self->n_leaves[vector] + one, self->n_leaves[vector]);

  self->n_leaves[vector] = count;
  self->most_leaves[vector] += some (count > (float) self->most_leaves[vector]);
  if (self->most_leaves[vector] > self->leaf_capacity)
    make_room_for_leaves (self, self->most_leaves[vector]);
  write_top_leaf (self, vector, 0, (const F[]){ one, one, one, color.x, color.y, color.z }, 6,
                  wanted);
  clear_parts (self, vector, &wanted);
}

KERNEL void
fade_leaves (Evaluator *self, guint vector, F first, V3 factor, B wanted)
{
  const F count = pick (both (wanted, v3_largest (factor) <= 0.0f), first, self->n_leaves[vector]);
  guint most = 0;

  for (; some (count > (float) most); most++) {
    V3 *weight = &self->leaves[most * BLOCK_VECTORS + vector].weight;

    *weight = v3_pick (both (wanted, first <= (float) most), v3_mul (*weight, factor), *weight);
  }
  self->n_leaves[vector] = count;
  self->most_leaves[vector] = most;
}

static void
restyle_leaves (Evaluator *self, guint vector, const F *first, const Restyle *restyle,
                const B *wanted)
{
  for (guint i = 0; i < self->most_leaves[vector]; i++) {
    Leaf *leaf = evaluator_leaf (self, i, vector);
    const B reached = both (*wanted, *first <= (float) i);
    Restyle own = *restyle;

    /* Points that are not running hold anything. */
    for (F *number = (F *) &own; number < (F *) (&own + 1); number++)
      *number = pick (reached, *number, 0.0f);
    *leaf = restyle_leaf ((int) self->tape->program->leaf_parts, *leaf, own);
  }
}

/* @inner, which may be @running itself, keeps the points where the step's operand holds. */
static void
narrow (Evaluator *self, const InlayStep *step, const Running *running, Running *inner)
{
  guint count = 0;

  FOR_EACH_VECTOR (inner->lanes[v] = both (wanted, p0); inner->vectors[count] = (guint8) v;
                   count += some (inner->lanes[v]));
  inner->n_vectors = count;
}

#define ARITHMETIC_CASE(name, result, operands, expression)                                        \
  case INLAY_OP_##name:                                                                            \
    FOR_EACH_VECTOR (results[0][v] = (F) (expression));                                            \
    break;
#define KERNEL_CASE(name, ...)                                                                     \
  case INLAY_OP_##name:                                                                            \
    run_##name (self, step, running);                                                              \
    break;
#define PART_CASE(name, field, operands, ...)                                                      \
  case INLAY_OP_LEAF_##name:                                                                       \
    FOR_EACH_VECTOR (WRITE_PART (field, operands, v, a0, a1, a2, a3, a4, a5, a6));                 \
    break;

KERNEL void
run_step (Evaluator *self, const InlayStep *step, const Running *running)
{
  switch (step->op) {
    INLAY_ARITHMETIC_OPS (ARITHMETIC_CASE)
    INLAY_KERNEL_OPS (KERNEL_CASE)
    INLAY_LEAF_OPS (PART_CASE)
  case INLAY_OP_TABLE:
    read_table (self, step, running);
    break;
  case INLAY_OP_LOAD:
    FOR_EACH_VECTOR (results[0][v] = a0);
    break;
  case INLAY_OP_STORE:
    FOR_EACH_VECTOR (results[0][v] = pick (wanted, a0, results[0][v]));
    break;
  case INLAY_OP_LEAF:
    FOR_EACH_VECTOR (push_leaf (self, v, v3 (a0, a1, a2), wanted));
    break;
  case INLAY_OP_LEAF_COUNT:
    FOR_EACH_VECTOR (results[0][v] = self->n_leaves[v]);
    break;
  case INLAY_OP_LEAF_FADE:
    FOR_EACH_VECTOR (fade_leaves (self, v, a0, v3 (a1, a2, a3), wanted));
    break;
  case INLAY_OP_LEAF_RESTYLE:
    FOR_EACH_VECTOR (
        restyle_leaves (self, v, &a0, &(Restyle){ v3 (a1, a2, a3), a4, a5, a6, a7, a8 }, &wanted));
    break;
  default:
    g_assert_not_reached ();
  }
}

void
evaluator_run (Evaluator *self, guint n_points)
{
  const GArray *steps = self->tape->steps;
  Running *running = self->running;

  running->n_vectors = (n_points + LANES - 1) / LANES;
  for (guint v = 0; v < running->n_vectors; v++) {
    running->vectors[v] = (guint8) v;
    running->lanes[v] = lanes_below (v * LANES, n_points);
    self->n_leaves[v] = K (0.0f);
    self->most_leaves[v] = 0;
  }

  for (guint i = 0; i < steps->len; i++) {
    const InlayStep *step = &g_array_index (steps, InlayStep, i);

    if (step->op == INLAY_OP_IF || step->op == INLAY_OP_WHILE) {
      Running *inner = step->op == INLAY_OP_IF ? running + 1 : running;

      narrow (self, step, running, inner);
      running = inner->n_vectors > 0 ? inner : inner - 1;
      if (inner->n_vectors == 0)
        i = step->partner;
    } else if (step->op == INLAY_OP_LOOP) {
      running[1] = running[0];
      running++;
    } else if (step->op == INLAY_OP_END_LOOP) {
      i = step->partner;
    } else if (step->op == INLAY_OP_END_IF) {
      running--;
    } else {
      run_step (self, step, running);
    }
  }
}

void
evaluator_load (Evaluator *self, const InlayTape *tape)
{
  const guint n_constants = tape->constants->len;
  const gsize size = n_constants + (gsize) tape->n_registers * BLOCK_VECTORS;

  if (tape == self->tape)
    return;
  if (size > self->memory_size) {
    g_aligned_free (self->memory);
    self->memory = g_aligned_alloc0 (size, sizeof (F), sizeof (F));
    self->memory_size = size;
  }
  if (tape->depth >= self->n_running) {
    g_aligned_free (self->running);
    self->n_running = tape->depth + 1;
    self->running = g_aligned_alloc0 (self->n_running, sizeof (Running), sizeof (F));
  }

  self->tape = tape;
  self->registers = self->memory + n_constants;
  /* As bits, since a true boolean is not a number. */
  for (guint i = 0; i < n_constants; i++)
    self->memory[n_constants - 1 - i] = (F) KU (g_array_index (tape->constants, guint32, i));
}

void
evaluator_clear (Evaluator *self)
{
  g_aligned_free (self->memory);
  g_aligned_free (self->running);
  g_aligned_free (self->leaves);
}
