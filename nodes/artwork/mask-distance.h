#pragma once

#include "nodes/node.h"

/* Estimates how many metres it is to the edge of the mask @input: positive inside, and with slopes.
 * It is good for @reach metres either way, and beyond that it is at least @reach. */
InlayIr inlay_input_depth_in_mask (InlayLowering *node, guint input, InlayIr reach);
