#include "core/compile/body.h"
#include "core/graph/expansion.h"

G_DEFINE_QUARK (inlay_compile_error, inlay_compile_error)

static void
emit_outputs (InlayBuilder *b, InlaySurfaceOutput first, InlayIr3 values)
{
  for (guint i = 0; i < 3; i++)
    inlay_ir_emit_at (b, OUTPUT, first + i, values.at[i]);
}

static void
emit_surface (InlayBuilder *b, const InlaySurface *surface)
{
  emit_outputs (b, INLAY_SURFACE_OPACITY, surface->transparency.opacity);
  emit_outputs (b, INLAY_SURFACE_THROUGH, surface->transparency.through);
  emit_outputs (b, INLAY_SURFACE_GLOW, surface->glow);
  emit_outputs (b, INLAY_SURFACE_EMISSION, surface->emission);
  emit_outputs (b, INLAY_SURFACE_DIFFUSE, surface->diffuse);
  emit_outputs (b, INLAY_SURFACE_NORMAL, inlay_displacement_get_normal (b, &surface->displacement));
  inlay_ir_emit_at (b, OUTPUT, INLAY_SURFACE_HEIGHT, surface->displacement.height);
  emit_outputs (b, INLAY_SURFACE_SHIFT, surface->displacement.shift);
}

static InlaySurface
show_as_surface (const InlayLowering *root, InlayTerm term)
{
  InlayBuilder *b = root->builder;
  InlaySurface surface = inlay_context_surface (root).surface;

  surface.glow = inlay_ir3_constant (b, 1, 1, 1);
  switch (term.type) {
  case INLAY_DATA_REFLECTANCE:
    return term.surface;
  case INLAY_DATA_TRANSPARENCY:
    surface.transparency = term.transparency;
    break;
  case INLAY_DATA_DISPLACEMENT:
    surface.displacement = term.displacement;
    break;
  case INLAY_DATA_SPACE:
    surface.glow = (InlayIr3){ { term.space.u, term.space.v, inlay_ir_constant (b, 0) } };
    break;
  default:
    surface.glow = inlay_term_convert (b, term, INLAY_DATA_COLOR).numbers;
    break;
  }
  return surface;
}

static void
lower_port (InlayLowering *port, guint output, InlayTerm *result)
{
  *result = inlay_input (port, 0);
}

InlayProgram *
inlay_compile_on_mesh (const InlayDocument *document, const InlayNode *node, guint output,
                       InlayMesh *mesh, InlayAssets *assets, InlayCompileFlags flags,
                       GError **error)
{
  g_autoptr (InlayDocument) expanded =
      inlay_document_expand (document, &node, &output, lower_port, error);

  if (expanded == NULL)
    return NULL;

  g_autoptr (GPtrArray) textures =
      g_ptr_array_new_with_free_func ((GDestroyNotify) inlay_texture_unref);
  g_autoptr (GPtrArray) slots = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) ancestors = g_hash_table_new (NULL, NULL);
  InlayCompilation compilation = { .document = expanded,
                                   .assets = assets,
                                   .flags = flags,
                                   .mesh = mesh,
                                   .textures = textures,
                                   .slots = slots,
                                   .ancestors = ancestors };
  g_autoptr (InlayBody) body = inlay_body_new (&compilation, 0);
  const InlayLowering root = { .builder = body->builder, .body = body };

  g_hash_table_add (ancestors, (gpointer) node);

  const InlaySurface surface = show_as_surface (&root, inlay_lower_output (&root, node, output));

  if (compilation.error != NULL) {
    g_propagate_error (error, compilation.error);
    return NULL;
  }
  emit_surface (body->builder, &surface);
  inlay_body_finish (body);

  InlayProgram *program = inlay_link (body);

  program->follows_mesh = compilation.follows_mesh;
  return program;
}

InlayProgram *
inlay_compile_output (const InlayDocument *document, const InlayNode *node, guint output,
                      InlayAssets *assets, InlayCompileFlags flags, GError **error)
{
  return inlay_compile_on_mesh (document, node, output, NULL, assets, flags, error);
}

InlayProgram *
inlay_compile_material (const InlayDocument *document, const InlayNode *material,
                        InlayAssets *assets, InlayCompileFlags flags, GError **error)
{
  g_return_val_if_fail (inlay_node_get_node_type (material)->n_outputs == 0, NULL);

  return inlay_compile_output (document, material, 0, assets, flags, error);
}
