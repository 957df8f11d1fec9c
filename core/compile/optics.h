/* Which of a program's lobes can cast a caustic. */
#pragma once

#include "core/compile/program.h"

G_BEGIN_DECLS

static inline gboolean
inlay_program_reflects (const InlayProgram *self)
{
  return (self->leaf_parts &
          (INLAY_LEAF_PART (INLAY_OP_LEAF_GLOSS) | INLAY_LEAF_PART (INLAY_OP_LEAF_COAT) |
           INLAY_LEAF_PART (INLAY_OP_LEAF_MIRROR))) != 0;
}

static inline gboolean
inlay_program_refracts (const InlayProgram *self)
{
  return (self->leaf_parts & INLAY_LEAF_PART (INLAY_OP_LEAF_GLASS)) != 0;
}

G_END_DECLS
