/* Passes over code, which is an array of InlayInstruction. Each takes it and returns the result. */
#pragma once

#include "core/compile/builder.h"

G_BEGIN_DECLS

/* A builder that only counts. Each value that it makes is different and unknown, and has a slope.
 */
InlayBuilder *inlay_builder_new_rough (void);

/* Removes what no output or leaf depends on, and records which parts of each quad are used. Unless
 * the code is @whole, other code may read its variables and fade its leaves. */
GArray *inlay_remove_dead_code (GArray *code, gboolean whole);

/* Replaces each variable that only ever holds one constant, and folds what follows from that. So an
 * opaque material stays known to be opaque, and a flat one flat, through any number of layers. */
GArray *inlay_remove_constant_variables (GArray *code);

/* One more than the highest variable's index. */
guint inlay_count_variables (const GArray *code);

/* Takes @code, which is whole, and tidies it. Takes @table; adds references to @textures. */
InlayProgram *inlay_program_new (GArray *code, GArray *table, InlayTexture *const *textures,
                                 guint n_textures);

InlayProgram *inlay_program_remove_leaves (const InlayProgram *self);

G_END_DECLS
