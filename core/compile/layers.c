#include "core/compile/layers.h"

#include <string.h>

#include "core/compile/body.h"

struct InlayLayer {
  /* NULL in straight code, where the next two are used instead of variables. */
  InlayBody *body;
  InlaySurface beneath;
  InlayIr first_leaf;
  guint n_conditions;
};

static guint
run_variable (guint level, guint variable)
{
  return level * INLAY_RUN_N_VARIABLES + variable;
}

void
inlay_surface_store (InlayBuilder *b, guint first_variable, InlaySurface surface)
{
  InlayIr values[INLAY_SURFACE_N_VALUES];

  memcpy (values, &surface, sizeof values);
  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    inlay_ir_emit_at (b, STORE, first_variable + i, values[i]);
}

InlaySurface
inlay_surface_load (InlayBuilder *b, guint first_variable)
{
  InlayIr values[INLAY_SURFACE_N_VALUES];
  InlaySurface surface;

  for (guint i = 0; i < G_N_ELEMENTS (values); i++)
    values[i] = inlay_ir_emit_at (b, LOAD, first_variable + i, 0);
  memcpy (&surface, values, sizeof values);
  return surface;
}

void
inlay_layer_set_bounds (InlayLayer *self, const InlayBounds *bounds)
{
  if (self->body != NULL)
    self->body->bounds = *bounds;
}

void
inlay_layer_require (InlayLayer *self, InlayIr condition)
{
  if (self->body == NULL)
    return;

  const InlayInstruction *source = inlay_builder_get (self->body->builder, condition);

  if (source->op != INLAY_OP_CONSTANT || source->number == 0) {
    inlay_ir_emit (self->body->builder, IF, condition);
    self->n_conditions++;
  }
}

InlaySurface
inlay_layer_get_beneath (InlayLayer *self, InlayIr *first_leaf)
{
  if (self->body == NULL) {
    *first_leaf = self->first_leaf;
    return self->beneath;
  }

  const guint level = self->body->level - 1;

  *first_leaf =
      inlay_ir_emit_at (self->body->builder, LOAD, run_variable (level, INLAY_RUN_FIRST_LEAF), 0);
  return inlay_surface_load (self->body->builder, run_variable (level, 0));
}

static InlayBody *
lower_body (const InlayBody *parent, guint index, InlayLayerFunc lower_layer, gpointer user_data)
{
  InlayBody *body = inlay_body_new (parent->compilation, parent->level + 1);
  InlayLayer layer = { .body = body };
  const InlayLowering lowering = { .builder = body->builder, .body = body };

  inlay_surface_store (body->builder, run_variable (parent->level, 0),
                       lower_layer (&layer, lowering, index, user_data));
  for (guint i = 0; i < layer.n_conditions; i++)
    inlay_ir_emit (body->builder, END_IF, 0);
  inlay_body_finish (body);
  return body;
}

InlaySurface
inlay_lower_layers (const InlayLowering *lowering, InlaySurface bottom, InlayIr first_leaf,
                    guint n_layers, InlayLayerFunc lower_layer, gpointer user_data)
{
  InlayBody *body = lowering->body;
  InlayBuilder *b = lowering->builder;

  if (body->level == INLAY_MAX_LOOP_LEVEL || body->layers != NULL ||
      (body->compilation->flags & INLAY_COMPILE_UNROLLED)) {
    InlayLayer layer = { .beneath = bottom, .first_leaf = first_leaf };

    for (guint i = 0; i < n_layers; i++)
      layer.beneath = lower_layer (&layer, *lowering, i, user_data);
    return layer.beneath;
  }

  body->layers = g_ptr_array_new_full (n_layers, (GDestroyNotify) inlay_body_free);
  for (guint i = 0; i < n_layers; i++)
    g_ptr_array_add (body->layers, lower_body (body, i, lower_layer, user_data));

  inlay_surface_store (b, run_variable (body->level, 0), bottom);
  inlay_ir_emit_at (b, STORE, run_variable (body->level, INLAY_RUN_FIRST_LEAF), first_leaf);
  inlay_ir_emit_at (b, RUN, run_variable (body->level, INLAY_RUN_CURSOR), 0);
  return inlay_surface_load (b, run_variable (body->level, 0));
}
