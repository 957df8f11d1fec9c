#include "core/compile/body.h"
#include "core/compile/channel-lowering.h"
#include "core/compile/passes.h"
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

InlayDocument *
inlay_expand_for_lowering (const InlayDocument *document, const InlayNode **node, guint *output,
                           GError **error)
{
  return inlay_document_expand (document, node, output, lower_port, error);
}

static int
compare_bytes (gconstpointer a, gconstpointer b, gpointer unused)
{
  return g_bytes_compare (a, b);
}

InlayProgram *
inlay_compile_expanded (const InlayDocument *expanded, const InlayNode *node, guint output,
                        InlayCompilation compilation, GError **error)
{
  g_autoptr (GPtrArray) textures =
      g_ptr_array_new_with_free_func ((GDestroyNotify) inlay_texture_unref);
  g_autoptr (GPtrArray) slots = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) ancestors = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) tones = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GTree) structures =
      g_tree_new_full (compare_bytes, NULL, (GDestroyNotify) g_bytes_unref, NULL);

  compilation.document = expanded;
  compilation.structures = structures;
  compilation.textures = textures;
  compilation.tones = tones;
  compilation.slots = slots;
  compilation.ancestors = ancestors;

  g_autoptr (InlayBody) body = inlay_body_new (&compilation, 0);
  const InlayLowering root = { .builder = body->builder, .body = body };

  g_hash_table_add (ancestors, (gpointer) node);

  InlaySurface surface = show_as_surface (&root, inlay_lower_output (&root, node, output));

  if (compilation.error != NULL) {
    g_propagate_error (error, compilation.error);
    return NULL;
  }
  if (compilation.rehearsal != NULL || (compilation.observer != NULL && compilation.live == NULL))
    return NULL;
  if (compilation.state != NULL)
    surface.transparency = inlay_apply_state (body->builder, &compilation, surface.transparency);
  inlay_channel_finish (&root, &surface);
  emit_surface (body->builder, &surface);
  inlay_body_finish (body);

  InlayProgram *program = inlay_link (body);

  if (compilation.channel != NULL) {
    g_autoptr (InlayProgram) whole = program;

    program = inlay_program_remove_leaves (whole);
  }
  program->follows_mesh = compilation.follows_mesh;
  return program;
}

static gboolean
rehearse (const InlayRehearsal *self, const InlayDocument *expanded, const InlayNode *material,
          const InlayNode *pass, GError **error)
{
  const InlayCompilation request = { .assets = self->assets,
                                     .flags = self->assets != NULL ? INLAY_COMPILE_EDITABLE
                                                                   : INLAY_COMPILE_WITHOUT_IMAGES,
                                     .pass = pass,
                                     .rehearsal = self };
  GError *failure = NULL;

  inlay_compile_expanded (expanded, material, 0, request, &failure);
  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}

static void
note_any_message (const InlayMessageLookUp *look_up, gpointer has_messages)
{
  *(gboolean *) has_messages = TRUE;
}

/* Most materials are far within the limits and have no messages, which counting is enough to show.
 * It knows no value, so it takes every branch, and fails where an input must be the same all over.
 */
gboolean
inlay_rehearse (const InlayRehearsal *self, const InlayDocument *expanded,
                const InlayNode *material, const InlayNode *pass, GError **error)
{
  gboolean has_messages = FALSE;
  const InlayRehearsal rough = { NULL, note_any_message, &has_messages, .is_rough = TRUE };

  if (self->assets == NULL && rehearse (&rough, expanded, material, pass, NULL) && !has_messages)
    return TRUE;
  return rehearse (self, expanded, material, pass, error);
}

static InlayProgram *
compile (const InlayDocument *document, const InlayNode *node, guint output,
         InlayCompilation request, GError **error)
{
  g_autoptr (InlayDocument) expanded = inlay_expand_for_lowering (document, &node, &output, error);

  return expanded != NULL ? inlay_compile_expanded (expanded, node, output, request, error) : NULL;
}

InlayProgram *
inlay_compile_on_mesh (const InlayDocument *document, const InlayNode *node, guint output,
                       InlayMesh *mesh, InlayAssets *assets, InlayCompileFlags flags,
                       GError **error)
{
  return compile (document, node, output,
                  (InlayCompilation){ .assets = assets, .flags = flags, .mesh = mesh }, error);
}

InlayProgram *
inlay_compile_channel (const InlayDocument *document, const InlayNode *material, InlayMesh *mesh,
                       const InlayChannel *channel, InlayAssets *assets, InlayCompileFlags flags,
                       GError **error)
{
  const InlayCompilation request = {
    .assets = assets, .flags = flags, .mesh = mesh, .channel = channel
  };

  return compile (document, material, 0, request, error);
}

gboolean
inlay_compile_observe (const InlayDocument *document, const InlayNode *material, InlayMesh *mesh,
                       InlayAssets *assets, InlayObserver *observer, GError **error)
{
  const InlayCompilation request = {
    .assets = assets, .flags = INLAY_COMPILE_UNROLLED, .mesh = mesh, .observer = observer
  };
  GError *failure = NULL;

  compile (document, material, 0, request, &failure);
  if (failure != NULL)
    g_propagate_error (error, failure);
  return failure == NULL;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

GPtrArray *
inlay_material_list_decals (const InlayDocument *document, const InlayNode *material)
{
  g_autoptr (GHashTable) decals = g_hash_table_new (NULL, NULL);
  const InlayCompilation request = { .flags = INLAY_COMPILE_WITHOUT_IMAGES, .decals = decals };
  G_GNUC_UNUSED g_autoptr (InlayProgram) program = compile (document, material, 0, request, NULL);
  GPtrArray *names = g_ptr_array_new ();
  GHashTableIter iterator;
  gpointer name;

  g_hash_table_iter_init (&iterator, decals);
  while (g_hash_table_iter_next (&iterator, &name, NULL))
    g_ptr_array_add (names, name);
  g_ptr_array_sort (names, compare_names);
  return names;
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
