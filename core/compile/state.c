#include "core/compile/state.h"

#include <glib/gi18n-lib.h>

#include "core/compile/body.h"
#include "core/compile/live.h"

const InlayState inlay_default_state = {
  .blend = { .source = INLAY_FACTOR_ONE },
  .depth = { .test = TRUE, .write = TRUE },
  .stencil = { .function = INLAY_COMPARE_ALWAYS, .mask = 255, .write_mask = 255 },
  .color_mask = { TRUE, TRUE, TRUE, TRUE },
  .threshold = 0.5f,
  .line = { .width = 1, .stipple_pattern = 65535, .stipple_factor = 1 },
  .point = { .size = 1 },
};

static guint
operate (InlayStencilOperation operation, guint held, guint reference)
{
  switch (operation) {
  case INLAY_STENCIL_ZERO:
    return 0;
  case INLAY_STENCIL_REPLACE:
    return reference;
  case INLAY_STENCIL_INCR:
    return MIN (held + 1, 255);
  case INLAY_STENCIL_DECR:
    return MAX (held, 1) - 1;
  case INLAY_STENCIL_INVERT:
    return ~held;
  case INLAY_STENCIL_KEEP:
    break;
  }
  return held;
}

guint
inlay_stencil_write (const InlayStencilState *self, InlayStencilOperation operation, guint held)
{
  return (held & ~self->write_mask) |
         (operate (operation, held, self->reference) & self->write_mask);
}

/* The node that feeds @node's input of @type, or NULL. */
static const InlayNode *
find_feeder (const InlayDocument *document, const InlayNode *node, InlayDataType type)
{
  const InlayNodeType *node_type = inlay_node_get_node_type (node);
  InlaySource source = { 0 };

  for (guint i = 0; i < node_type->n_inputs; i++)
    if (node_type->inputs[i].type == type)
      inlay_document_resolve_input (document, node, i, &source);
  return source.kind == INLAY_SOURCE_LINK ? source.node : NULL;
}

/* The nodes that lead to @node through inputs of @type, nearest first. */
static GPtrArray *
list_chain (const InlayDocument *document, const InlayNode *node, InlayDataType type)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *chain = g_ptr_array_new ();

  while ((node = find_feeder (document, node, type)) != NULL &&
         g_hash_table_add (seen, (gpointer) node))
    g_ptr_array_add (chain, (gpointer) node);
  return chain;
}

static void
configure (const InlayDocument *document, const InlayNode *node, InlayState *state)
{
  const InlayNodeType *type = inlay_node_get_node_type (node);

  if (type->configure == NULL)
    return;

  g_autofree InlayKnownValue *values = g_new (InlayKnownValue, type->n_inputs);

  for (guint i = 0; i < type->n_inputs; i++) {
    InlaySource source;

    inlay_document_resolve_input (document, node, i, &source);
    memcpy (values[i].numbers, source.numbers, sizeof source.numbers);
  }
  type->configure (values, state);
}

/* Turns the state of the pass before @node into its own. */
static void
advance_state (const InlayDocument *document, const InlayNode *node, InlayState *state)
{
  g_autoptr (GPtrArray) chain = list_chain (document, node, INLAY_DATA_STATE);

  if (chain->len > 0)
    *state = inlay_default_state;
  for (guint i = chain->len; i-- > 0;)
    configure (document, chain->pdata[i], state);
  configure (document, node, state);
}

static void
clear_pass (gpointer data)
{
  InlayPass *pass = data;

  g_clear_pointer (&pass->program, inlay_program_unref);
  g_clear_pointer (&pass->source, inlay_program_unref);
}

InlayTransparency
inlay_apply_state (InlayBuilder *b, const InlayCompilation *request, InlayTransparency transparency)
{
  const InlayState *state = request->state;
  const InlayIr3 none = inlay_ir3_constant (b, 0, 0, 0);
  const InlayIr3 all = inlay_ir3_constant (b, 1, 1, 1);
  const InlayIr alpha = inlay_ir3_luminance (b, transparency.opacity);

  if (state->transparency == INLAY_TRANSPARENCY_NONE ||
      state->transparency == INLAY_TRANSPARENCY_MASKED)
    transparency = (InlayTransparency){ .opacity = all, .through = none };
  if (inlay_state_is_masked (state)) {
    const InlayIr threshold = inlay_ir_parameter (b, state, 0, state->threshold);
    const InlayIr kept = inlay_ir_is_positive (b, inlay_ir_subtract (b, alpha, threshold));

    transparency.opacity = inlay_ir3_select (b, kept, transparency.opacity, none);
    transparency.through = inlay_ir3_select (b, kept, transparency.through, all);
  }
  if (request->as_source)
    return (InlayTransparency){ .opacity = all, .through = transparency.opacity };
  return transparency;
}

static gboolean
compile_pass (const InlayDocument *expanded, const InlayNode *material, const InlayNode *node,
              InlayCompilation request, InlayPass *pass, GError **error)
{
  request.pass = node != material ? node : NULL;
  request.state = &pass->state;
  pass->program = inlay_compile_expanded (expanded, material, 0, request, error);
  if (pass->program == NULL)
    return FALSE;

  request.as_source = TRUE;
  pass->source = pass->state.blend.enabled
                     ? inlay_compile_expanded (expanded, material, 0, request, error)
                     : inlay_program_ref (pass->program);
  return pass->source != NULL;
}

GPtrArray *
inlay_list_pass_nodes (const InlayDocument *expanded, const InlayNode *material)
{
  g_autoptr (GPtrArray) chain = list_chain (expanded, material, INLAY_DATA_PASS);
  GPtrArray *nodes = g_ptr_array_sized_new (chain->len + 1);

  g_ptr_array_add (nodes, (gpointer) material);
  for (guint i = chain->len; i-- > 0;)
    g_ptr_array_add (nodes, chain->pdata[i]);
  return nodes;
}

/* @request is NULL where no programs are wanted. */
static GArray *
list_passes (const InlayDocument *document, const InlayNode *material,
             const InlayCompilation *request, GError **error)
{
  guint output = 0;
  g_autoptr (InlayDocument) expanded =
      inlay_expand_for_lowering (document, &material, &output, error);

  if (expanded == NULL)
    return NULL;

  g_autoptr (GPtrArray) nodes = inlay_list_pass_nodes (expanded, material);
  g_autoptr (GArray) passes = g_array_new (FALSE, FALSE, sizeof (InlayPass));
  InlayPass pass = { .state = inlay_default_state };

  g_array_set_clear_func (passes, clear_pass);
  if (nodes->len > INLAY_MAX_PASSES) {
    g_set_error (error, INLAY_COMPILE_ERROR, INLAY_COMPILE_ERROR_TOO_LARGE,
                 _ ("A material may have %d passes, its own reflectance included"),
                 INLAY_MAX_PASSES);
    return NULL;
  }
  for (guint i = 0; i < nodes->len; i++) {
    const InlayNode *node = nodes->pdata[i];

    pass.name = inlay_node_get_name (node);
    advance_state (expanded, node, &pass.state);
    g_array_append_val (passes, pass);
    if (request != NULL &&
        !compile_pass (expanded, material, node, *request,
                       &g_array_index (passes, InlayPass, passes->len - 1), error))
      return NULL;
  }
  return g_steal_pointer (&passes);
}

GArray *
inlay_resolve_passes (const InlayDocument *document, const InlayNode *material, GError **error)
{
  return list_passes (document, material, NULL, error);
}

GArray *
inlay_compile_passes_on_mesh (const InlayDocument *document, const InlayNode *material,
                              InlayMesh *mesh, const InlayChannel *channel, InlayAssets *assets,
                              InlayCompileFlags flags, GError **error)
{
  const InlayCompilation request = {
    .assets = assets, .flags = flags, .mesh = mesh, .channel = channel
  };

  return list_passes (document, material, &request, error);
}

GArray *
inlay_compile_passes (const InlayDocument *document, const InlayNode *material, InlayAssets *assets,
                      InlayCompileFlags flags, GError **error)
{
  return inlay_compile_passes_on_mesh (document, material, NULL, NULL, assets, flags, error);
}

GArray *
inlay_compile_live_passes (const InlayDocument *document, const InlayNode *material,
                           InlayMesh *mesh, GHashTable *live, InlayObserver *observer,
                           InlayAssets *assets, GError **error)
{
  const InlayCompilation request = {
    .assets = assets, .flags = INLAY_COMPILE_FINAL, .mesh = mesh, .live = live, .observer = observer
  };

  return list_passes (document, material, &request, error);
}
