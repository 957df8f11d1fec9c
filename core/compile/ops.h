/* The IR's operations. The enum, the printer, the folder, the GLSL and the CPU's block loops all
 * come from these tables. */
#pragma once

#include <glib.h>

#include "core/compile/kernel-ops.h"

G_BEGIN_DECLS

typedef enum {
  INLAY_IR_VOID,
  INLAY_IR_FLOAT,
  INLAY_IR_BOOL,
  /* Four floats, which EXTRACT takes apart. */
  INLAY_IR_QUAD,
} InlayIrType;

/* X (NAME, result, operands, expression)
 *
 * Operands are a string of f (float), b (bool) and q (quad). The expression is in the language of
 * core/kernels, so it is both the C and the GLSL. In it, a0 to a9 are float operands and p0 and p1
 * boolean ones; `textures` is the program's images; `wanted` says which points are running; and
 * `live` has a bit for each part of a quad result that is used. */

/* clang-format off */

/* These depend on their operands alone, so the builder can fold them. SELECT stays last. */
#define INLAY_ARITHMETIC_OPS(X)                       \
  X (ADD,        FLOAT, "ff",  a0 + a1)               \
  X (SUBTRACT,   FLOAT, "ff",  a0 - a1)               \
  X (MULTIPLY,   FLOAT, "ff",  a0 * a1)               \
  X (MAD,        FLOAT, "fff", a0 * a1 + a2)          \
  X (DIVIDE,     FLOAT, "ff",  a0 / a1)               \
  X (MIN,        FLOAT, "ff",  min (a0, a1))          \
  X (MAX,        FLOAT, "ff",  max (a0, a1))          \
  X (ABS,        FLOAT, "f",   abs (a0))              \
  X (FLOOR,      FLOAT, "f",   floor (a0))            \
  X (SQRT,       FLOAT, "f",   sqrt (a0))             \
  X (SIN,        FLOAT, "f",   sin (a0))              \
  X (COS,        FLOAT, "f",   cos (a0))              \
  X (ATAN2,      FLOAT, "ff",  atan2 (a0, a1))        \
  X (EXP2,       FLOAT, "f",   exp2 (a0))             \
  X (LOG2,       FLOAT, "f",   log2 (a0))             \
  X (LESS,       BOOL,  "ff",  a0 < a1)               \
  X (LESS_EQUAL, BOOL,  "ff",  a0 <= a1)              \
  X (EQUAL,      BOOL,  "ff",  a0 == a1)              \
  X (AND,        BOOL,  "bb",  both (p0, p1))         \
  X (OR,         BOOL,  "bb",  either (p0, p1))       \
  X (NOT,        BOOL,  "b",   negate (p0))           \
  X (SELECT,     FLOAT, "bff", pick (p0, a1, a2))

/* X (NAME, field, operands, switches, value)
 *
 * These come last in InlayOp.
 *
 * LEAF_NAME directly follows a LEAF, and fills in that field of it; see core/kernels/leaf.h. It does
 * nothing, and is removed, if its first `switches` operands are all the constant zero. */
#define INLAY_LEAF_OPS(X)                                                                          \
  X (GLOSS,     gloss,     "ffff",    2, GlossPart (a0, a1, a2, a3))                               \
  X (TINT,      tint,      "fff",     3, v3 (a0, a1, a2))                                          \
  X (GRAIN,     grain,     "ffff",    1, GrainPart (a0, v3 (a1, a2, a3)))                          \
  X (GLASS,     glass,     "fffffff", 1, GlassPart (a0, v3 (a1, a2, a3), a4, a5, a6))              \
  X (COAT,      coat,      "ffffff",  1, CoatPart (a0, v3 (a1, a2, a3), a4, a5))                   \
  X (FUZZ,      fuzz,      "fffff",   1, FuzzPart (a0, v3 (a1, a2, a3), a4))                       \
  X (HIGHLIGHT, highlight, "fffffff", 3, HighlightPart (v3 (a0, a1, a2), v3 (a3, a4, a5), a6))     \
  X (MIRROR,    mirror,    "ffffff",  6, MirrorPart (v3 (a0, a1, a2), v3 (a3, a4, a5)))            \
  X (AMBIENT,   ambient,   "ffffff",  6, AmbientPart (v3 (a0, a1, a2), v3 (a3, a4, a5)))

/* X (NAME, result, operands). Each back end implements these itself. "[]" is the immediate.
 *
 * CONSTANT    the immediate, a float or a boolean
 * INPUT       shading point input []
 * OUTPUT      sets output [] of the point
 * EXTRACT     part [] of a quad
 * TABLE       the row of the program's table at an address
 * LOAD, STORE variable [], a float. A store changes only the points that are running.
 * IF, END_IF  runs what lies between for the points where the operand holds
 * LOOP, WHILE, END_LOOP
 *             repeats; a point leaves at the WHILE, which stands directly in the loop, once its
 *             operand is false. A value is never used past the end of the block that defines it.
 * LEAF        pushes a leaf of weight 1 on the point's stack, with that diffuse colour and no parts
 * LEAF_COUNT  the height of that stack
 * LEAF_FADE   multiplies the weights of the leaves from a height upwards by a colour, and pops them
 *             if it is black
 * LEAF_RESTYLE
 *             changes the leaves from a height upwards by the Restyle of core/kernels/restyle.h
 *
 * PARAMETER and RUN exist only until the layers are linked; no back end meets them. */
#define INLAY_SPECIAL_OPS(X)        \
  X (CONSTANT,   FLOAT, "")         \
  X (INPUT,      FLOAT, "")         \
  X (OUTPUT,     VOID,  "f")        \
  X (EXTRACT,    FLOAT, "q")        \
  X (TABLE,      QUAD,  "f")        \
  X (LOAD,       FLOAT, "")         \
  X (STORE,      VOID,  "f")        \
  X (IF,         VOID,  "b")        \
  X (END_IF,     VOID,  "")         \
  X (LOOP,       VOID,  "")         \
  X (WHILE,      VOID,  "b")        \
  X (END_LOOP,   VOID,  "")         \
  X (LEAF,       VOID,  "fff")      \
  X (LEAF_COUNT, FLOAT, "")         \
  X (LEAF_FADE,  VOID,  "ffff")     \
  X (LEAF_RESTYLE, VOID, "fffffffff") \
  X (PARAMETER,  FLOAT, "")         \
  X (RUN,        VOID,  "")

#define INLAY_OP_ENUMERATOR(name, ...) INLAY_OP_##name,
#define INLAY_LEAF_OP_ENUMERATOR(name, ...) INLAY_OP_LEAF_##name,
typedef enum {
  INLAY_ARITHMETIC_OPS (INLAY_OP_ENUMERATOR)
  INLAY_KERNEL_OPS (INLAY_OP_ENUMERATOR)
  INLAY_SPECIAL_OPS (INLAY_OP_ENUMERATOR)
  INLAY_LEAF_OPS (INLAY_LEAF_OP_ENUMERATOR)
} InlayOp;
#undef INLAY_LEAF_OP_ENUMERATOR
#undef INLAY_OP_ENUMERATOR

/* clang-format on */

typedef struct {
  const char *name;
  InlayIrType result;
  const char *operands;
  guint n_operands;
  /* NULL for the special operations. */
  const char *expression;
  /* Zero but for the parts of leaves. */
  guint n_switches;
} InlayOpInfo;

/* The bit that stands for one of INLAY_LEAF_OPS in a set of them. */
#define INLAY_LEAF_PART(op) (1u << ((op) -INLAY_OP_LEAF_GLOSS))

extern const InlayOpInfo inlay_op_infos[];

static inline const InlayOpInfo *
inlay_op_get_info (InlayOp op)
{
  return &inlay_op_infos[op];
}

/* Whether it is one of INLAY_ARITHMETIC_OPS. */
static inline gboolean
inlay_op_is_arithmetic (InlayOp op)
{
  return op <= INLAY_OP_SELECT;
}

G_END_DECLS
