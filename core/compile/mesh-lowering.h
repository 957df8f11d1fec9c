/* For a node whose value depends on the mesh as a whole. */
#pragma once

#include "core/compile/lowering.h"

G_BEGIN_DECLS

/* The mesh that the program is for, which ties it to that mesh; or NULL for the flat patch. If it
 * is too large to follow, the compilation fails. */
InlayMesh *inlay_lowering_get_mesh (const InlayLowering *self);

/* The first @count numbers of @input. If they vary over the surface, the compilation fails. */
void inlay_input_fixed (InlayLowering *self, guint input, float *numbers, guint count);

G_END_DECLS
