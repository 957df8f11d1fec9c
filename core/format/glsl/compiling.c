/* Compiles the passes with the document's parameters as uniforms, and with marks that name nodes.
 */
#include <glib/gi18n-lib.h>

#include "core/compile/body.h"
#include "core/compile/live.h"
#include "core/format/glsl/parts.h"

typedef struct {
  InlayObserver observer;
  GPtrArray *headings;
  /* From a heading to one more than its index. */
  GHashTable *known;
} Marker;

/* A layer's code serves every decal of its structure, so only the types of its nodes are named. */
static void
mark_node (InlayObserver *observer, const InlayLowering *lowering, guint output, InlayTerm *term)
{
  Marker *self = (Marker *) observer;
  g_autofree char *name =
      inlay_glsl_clean_text (inlay_node_get_name (lowering->node), INLAY_GLSL_COMMENT_CHARACTERS);
  g_autofree char *type = inlay_glsl_clean_text (inlay_node_get_type_name (lowering->node),
                                                 INLAY_GLSL_COMMENT_CHARACTERS);
  g_autofree char *heading =
      lowering->body->level > 0 ? g_strdup (type) : g_strdup_printf ("%s \"%s\"", type, name);
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (self->known, heading));

  if (number == 0) {
    number = self->headings->len + 1;
    g_hash_table_insert (self->known, heading, GUINT_TO_POINTER (number));
    g_ptr_array_add (self->headings, g_steal_pointer (&heading));
  }
  inlay_ir_emit_at (lowering->builder, OUTPUT, INLAY_N_SURFACE_OUTPUTS + number - 1,
                    inlay_ir_constant (lowering->builder, 0));
}

static void
mark_decal (InlayObserver *observer, const InlayLowering *decal, const InlayBlend *blend)
{
  mark_node (observer, decal, 0, NULL);
}

static guint
get_first_input (guint parameter)
{
  return INLAY_N_POINT_INPUTS + 3 * parameter;
}

/* The names of the parameters that some input takes which cannot vary, such as a state's. */
static GHashTable *
find_settings (const InlayDocument *expanded)
{
  GHashTable *names = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < inlay_document_get_n_nodes (expanded); i++) {
    const InlayNode *node = inlay_document_get_node (expanded, i);
    const InlayNodeType *type = inlay_node_get_node_type (node);

    for (guint j = 0; type != NULL && j < type->n_inputs; j++) {
      InlaySource source;

      inlay_document_resolve_input (expanded, node, j, &source);
      if (source.parameter != NULL && !inlay_input_takes_links (&type->inputs[j]))
        g_hash_table_add (names, (gpointer) source.parameter);
    }
  }
  return names;
}

static gboolean
try_compiling (InlayGlslExport *self, InlayMesh *mesh, GHashTable *live, GError **error)
{
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  Marker marker = { { mark_node, mark_decal }, self->headings, known };

  g_clear_pointer (&self->passes, g_array_unref);
  if (!g_cancellable_set_error_if_cancelled (self->job->cancellable, error))
    self->passes = inlay_compile_live_passes (self->document, self->material, mesh, live,
                                              &marker.observer, self->job->assets, error);
  return self->passes != NULL;
}

/* Leaves in @live those that can vary. A sticker's place, for one, is needed to fit it. */
static gboolean
compile_with_most (InlayGlslExport *self, InlayMesh *mesh, GHashTable *live, GError **error)
{
  g_autoptr (GHashTable) alone = g_hash_table_new (NULL, NULL);
  GHashTableIter iterator;
  gpointer name, input;

  if (try_compiling (self, mesh, live, NULL))
    return TRUE;
  g_hash_table_iter_init (&iterator, live);
  while (g_hash_table_iter_next (&iterator, &name, &input)) {
    g_hash_table_remove_all (alone);
    g_hash_table_insert (alone, name, input);
    if (!try_compiling (self, mesh, alone, NULL))
      g_hash_table_iter_remove (&iterator);
  }
  return try_compiling (self, mesh, live, error);
}

static gboolean
is_read (const InlayGlslExport *self, guint parameter)
{
  for (guint i = 0; i < self->passes->len; i++)
    if (inlay_program_reads (g_array_index (self->passes, InlayPass, i).source,
                             get_first_input (parameter), 3))
      return TRUE;
  return FALSE;
}

/* GLSL reserves names with two underscores in a row. */
static char *
choose_name (GHashTable *taken, const InlayParameter *parameter, guint index)
{
  g_autofree char *wanted = g_strconcat ("parameter ", parameter->name, NULL);
  char *name = inlay_glsl_clean_text (wanted, "");

  while (g_hash_table_contains (taken, name)) {
    g_autofree char *shorter = name;

    name = g_strdup_printf ("%s%u", shorter, index);
  }
  g_hash_table_add (taken, name);
  return name;
}

static void
describe (InlayGlslExport *self, const InlayParameter *parameter, const char *name)
{
  const gboolean single = parameter->type == INLAY_DATA_FLOAT;
  InlaySource source;
  float value[3];

  inlay_parameter_resolve (parameter, &source);
  for (guint i = 0; i < 3; i++)
    value[i] = (float) source.numbers[i];

  json_object *entry =
      inlay_glsl_add_uniform (self->root, name, single ? "float" : "vec3", value, single ? 1 : 3);

  inlay_json_set_string (entry, "parameter", parameter->name);
  if (parameter->help != NULL)
    inlay_json_set_string (entry, "help", parameter->help);
  if (parameter->limits.low > -G_MAXFLOAT)
    inlay_json_set_float (entry, "min", (float) parameter->limits.low);
  if (parameter->limits.high < G_MAXFLOAT)
    inlay_json_set_float (entry, "max", (float) parameter->limits.high);
}

static GHashTable *
find_candidates (const InlayDocument *expanded, const InlayDocument *document)
{
  g_autoptr (GHashTable) settings = find_settings (expanded);
  GHashTable *live = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < inlay_document_get_n_parameters (document); i++) {
    const InlayParameter parameter = inlay_document_get_parameter (document, i);
    InlaySource source;

    if (inlay_parameter_resolve (&parameter, &source) &&
        (parameter.type == INLAY_DATA_FLOAT || parameter.type == INLAY_DATA_COLOR ||
         parameter.type == INLAY_DATA_VECTOR) &&
        !g_hash_table_contains (settings, parameter.name))
      g_hash_table_insert (live, (gpointer) parameter.name, GUINT_TO_POINTER (get_first_input (i)));
  }
  return live;
}

gboolean
inlay_glsl_compile (InlayGlslExport *self, InlayMesh *mesh, GError **error)
{
  const InlayNode *material = self->material;
  guint output = 0;
  g_autoptr (InlayDocument) expanded =
      inlay_expand_for_lowering (self->document, &material, &output, error);
  g_autoptr (GHashTable) live =
      expanded != NULL ? find_candidates (expanded, self->document) : NULL;
  g_autoptr (GHashTable) taken = g_hash_table_new (g_str_hash, g_str_equal);

  if (live == NULL || !compile_with_most (self, mesh, live, error))
    return FALSE;
  for (guint i = 0; i < inlay_document_get_n_parameters (self->document); i++) {
    const InlayParameter parameter = inlay_document_get_parameter (self->document, i);
    char *name = is_read (self, i) ? choose_name (taken, &parameter, i) : NULL;

    g_ptr_array_add (self->uniforms, name);
    if (name != NULL)
      describe (self, &parameter, name);
    else if (!g_hash_table_contains (live, parameter.name))
      inlay_losses_add (
          self->job->losses, INLAY_LOSS_BAKED, parameter.name,
          _ ("Parameters that cannot change while drawing keep their present values"));
  }
  return TRUE;
}
