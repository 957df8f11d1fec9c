/* Moving a mesh by its materials' shifts. */
#pragma once

#include "core/assets/parallel.h"
#include "core/compile/program.h"
#include "core/detail/tessellation.h"

G_BEGIN_DECLS

/* @mesh has not been moved before. @shifts has a program for each part, or NULL for one that stays
 * where it is. @spacing is asked about places on the moved surface. Walls may add half
 * of @budget again. */
InlayMesh *inlay_mesh_displace (const InlayMesh *mesh, InlayProgram *const *shifts,
                                InlaySpacingFunc spacing, gconstpointer spacing_data, guint budget,
                                const InlayWorkers *workers);

G_END_DECLS
