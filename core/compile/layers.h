/* A run of layers over a surface, compiled as data: one loop, in which layers of the same structure
 * share their code, and each point visits only the layers whose bounds reach it. */
#pragma once

#include "core/compile/lowering.h"

G_BEGIN_DECLS

typedef struct InlayLayer InlayLayer;

/* Lowers the layer @index, counted from the bottom, and returns the surface with it applied.
 * @lowering has the layer's own builder, so no value from outside may be used. */
typedef InlaySurface (*InlayLayerFunc) (InlayLayer *layer, InlayLowering lowering, guint index,
                                        gpointer user_data);

/* @first_leaf is the height of the leaf stack before @bottom pushed its leaves. */
InlaySurface inlay_lower_layers (const InlayLowering *lowering, InlaySurface bottom,
                                 InlayIr first_leaf, guint n_layers, InlayLayerFunc lower_layer,
                                 gpointer user_data);

/* These two let the rest of the layer be skipped. It may also not be, so the layer must change
 * nothing outside @bounds, or where @condition is false. */
void inlay_layer_set_bounds (InlayLayer *self, const InlayBounds *bounds);
void inlay_layer_require (InlayLayer *self, InlayIr condition);

/* What the layers under this one came to, and where its leaves start. Call it once. */
InlaySurface inlay_layer_get_beneath (InlayLayer *self, InlayIr *first_leaf);

/* To and from INLAY_SURFACE_N_VALUES variables. */
void inlay_surface_store (InlayBuilder *b, guint first_variable, InlaySurface surface);
InlaySurface inlay_surface_load (InlayBuilder *b, guint first_variable);

G_END_DECLS
