#include "core/compile/noise.h"

InlayIr
inlay_ir_cell_random (InlayBuilder *b, InlayIr3 cell, InlayIr seed, guint which)
{
  return inlay_ir_extract (
      b, inlay_ir_emit (b, CELL_RANDOM, cell.at[0], cell.at[1], cell.at[2], seed), which);
}
