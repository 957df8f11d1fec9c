/* Watches each material being lowered, and translates what it comes to. The context, spaces, groups
 * and the decals' rules are thus the compiler's own. */
#include <glib/gi18n-lib.h>

#include "core/compile/body.h"
#include "core/format/materialx/baking.h"
#include "core/format/materialx/materialx.h"
#include "core/format/materialx/shaders.h"

typedef struct {
  const InlayExportJob *job;
  MxPictures *pictures;
  /* Those at the top level. */
  GHashTable *names;
  /* The interned names of the parameters that some graph has as inputs. */
  GHashTable *parameters;
  GString *text;
} Export;

/* The export of one material. */
typedef struct {
  InlayObserver observer;
  Export *export;
  const char *name;
  MxOven oven;
  MxPlainCode code;
  MxTranslator translator;
  MxShaders *shaders;
  gboolean lacks_mesh;
} Trace;

/* The values of @term that later nodes read, and a texture could stand for. Returns how many. */
static guint
list_values (InlayTerm *term, InlayIr *values[3])
{
  switch (term->type) {
  case INLAY_DATA_SPACE:
    memcpy (values, (InlayIr *[]){ &term->space.u, &term->space.v, &term->space.coverage },
            3 * sizeof *values);
    return 3;
  case INLAY_DATA_SHAPE:
    memcpy (values, (InlayIr *[]){ &term->shape.mask, &term->shape.distance }, 2 * sizeof *values);
    return 2;
  case INLAY_DATA_DISPLACEMENT:
    values[0] = &term->displacement.height;
    return 1;
  default:
    for (guint i = 0; i < 3; i++)
      values[i] = &term->numbers.at[i];
    return term->type == INLAY_DATA_FLOAT ? 1 : term->type <= INLAY_DATA_COLOR ? 3 : 0;
  }
}

static gboolean
is_foreign (Trace *self, const InlayLowering *node, InlayIr value)
{
  const InlayIr plain = mx_plain_code_get (&self->code, node, value);

  return (mx_plain_code_get_reads (&self->code, plain) & MX_READS_FOREIGN) != 0;
}

static void
bake_if_foreign (Trace *self, const InlayLowering *node, InlayTerm *term)
{
  InlayBuilder *b = node->builder;
  InlayIr *places[3];
  InlayIr *foreign[3];
  InlayIr values[3];
  const guint n_places = list_values (term, places);
  guint count = 0;

  for (guint i = 0; i < n_places; i++) {
    if (is_foreign (self, node, *places[i])) {
      foreign[count] = places[i];
      values[count++] = *places[i];
    }
  }
  /* Within a loop, it is the node that owns the loop that is baked. */
  if (count == 0 || self->code.open_blocks > 0)
    return;

  /* The side that a space lies on is weighted by its coverage, as a colour is by its alpha. */
  const gboolean has_side = term->type == INLAY_DATA_SPACE && count < G_N_ELEMENTS (values) &&
                            is_foreign (self, node, term->space.reversed);

  if (has_side)
    values[count] = inlay_ir_multiply (b, term->space.reversed, term->space.coverage);
  if (!mx_oven_bake (&self->oven, node, values, count + has_side, &self->translator.error))
    return;

  if (self->oven.wearer->layout_size > 0)
    self->code.uv_size[0] = self->code.uv_size[1] = self->oven.wearer->layout_size;
  for (guint i = 0; i < count; i++)
    *foreign[i] = values[i];
  if (has_side)
    term->space.reversed = inlay_ir_from_boolean (
        b, inlay_ir_is_positive (b, inlay_ir_subtract (b, inlay_ir_times (b, values[count], 2),
                                                       term->space.coverage)));
  if (term->type == INLAY_DATA_FLOAT)
    *term = inlay_term_float (values[0]);
  else if (term->type == INLAY_DATA_DISPLACEMENT)
    term->displacement = inlay_displacement_from_height (b, values[0]);
}

/* The innermost node that has a value names it. */
static void
name_values (Trace *self, const InlayLowering *node, InlayTerm *term)
{
  InlayIr *places[3];
  const guint count = list_values (term, places);

  for (guint i = 0; i < count; i++) {
    gpointer plain = GUINT_TO_POINTER (mx_plain_code_get (&self->code, node, *places[i]));

    if (!g_hash_table_contains (self->translator.names, plain))
      g_hash_table_insert (self->translator.names, plain,
                           (gpointer) inlay_node_get_name (node->node));
  }
}

static void
report_drawing (const Trace *self, const InlayNode *material)
{
  static const char *const inputs[] = { "state", "passes" };

  for (guint i = 0; i < G_N_ELEMENTS (inputs); i++) {
    const InlayValue *value = inlay_node_get_input (material, inputs[i]);

    if (value->kind == INLAY_VALUE_LINK)
      inlay_losses_add (self->export->job->losses, INLAY_LOSS_DROPPED, value->text, "%s",
                        _ ("MaterialX has no passes or render state."));
  }
}

/* Names the first node that asked for the mesh. */
static void
report_missing_mesh (Trace *self, const InlayLowering *node)
{
  if (self->lacks_mesh || self->oven.wearer->mesh != NULL || !node->body->compilation->follows_mesh)
    return;
  self->lacks_mesh = TRUE;
  inlay_losses_add (self->export->job->losses, INLAY_LOSS_APPROXIMATED,
                    inlay_node_get_name (node->node), "%s",
                    _ ("What follows a mesh is laid on a flat square, since the scene lists no "
                       "object with a usable uv that wears the material."));
}

static void
see_output (InlayObserver *observer, const InlayLowering *node, guint output, InlayTerm *term)
{
  Trace *self = (Trace *) observer;

  if (self->translator.error != NULL)
    return;
  report_missing_mesh (self, node);
  bake_if_foreign (self, node, term);
  name_values (self, node, term);
  mx_shaders_see_output (self->shaders, node, term);
  if (!inlay_node_is_material (node->node))
    return;

  g_autoptr (GString) shaders = g_string_new (NULL);

  mx_shaders_write (self->shaders, node, &term->surface, self->name, self->export->names, shaders);
  mx_network_write (self->translator.network, self->export->text, self->export->parameters);
  g_string_append (self->export->text, shaders->str);
}

static void
see_blend (InlayObserver *observer, const InlayLowering *decal, const InlayBlend *blend)
{
  const Trace *self = (Trace *) observer;

  if (!inlay_input_is_empty (
          decal, inlay_node_type_find_input (inlay_node_get_node_type (decal->node), "back_color")))
    inlay_losses_add (self->export->job->losses, INLAY_LOSS_DROPPED,
                      inlay_node_get_name (decal->node), "%s",
                      _ ("A decal’s back is not blank: it shows the front, mirrored."));
  mx_shaders_see_blend (self->shaders, decal, blend);
}

static gboolean
export_material (Export *self, const InlayNode *material, const char *name, GError **error)
{
  const InlayExportJob *job = self->job;
  g_autoptr (GHashTable) originals = g_hash_table_new (NULL, NULL);
  g_auto (MxWearer) wearer = { 0 };
  g_autofree char *graph_name = g_strconcat ("NG_", name, NULL);
  g_autoptr (MxNetwork) network =
      mx_network_new (mx_names_take (self->names, graph_name), self->names);
  Trace trace = { .observer = { see_output, see_blend },
                  .export = self,
                  .name = name,
                  .oven = { job, self->pictures, &wearer, originals } };

  mx_plain_code_init (&trace.code, job->document, self->pictures);
  mx_translator_init (&trace.translator, &trace.code, network, job->losses);
  trace.shaders = mx_shaders_new (&trace.translator);
  report_drawing (&trace, material);

  gboolean done = mx_wearer_init (&wearer, job, material, error) &&
                  (!wearer.has_uv || mx_oven_measure_uv (&trace.oven, trace.code.uv_size, error)) &&
                  inlay_compile_observe (job->document, material, wearer.mesh, job->assets,
                                         &trace.observer, error);

  if (done && trace.translator.error != NULL) {
    g_propagate_error (error, g_steal_pointer (&trace.translator.error));
    done = FALSE;
  }
  mx_shaders_free (trace.shaders);
  mx_translator_clear (&trace.translator);
  mx_plain_code_clear (&trace.code);
  return done;
}

static GPtrArray *
list_materials (const InlayExportJob *job)
{
  GPtrArray *materials = g_ptr_array_new ();
  const InlayNode *first = inlay_document_get_first_material (job->document);

  for (guint i = 0; i < inlay_document_get_n_nodes (job->document); i++) {
    const InlayNode *node = inlay_document_get_node (job->document, i);

    if (job->material != NULL ? node == job->material : inlay_node_is_material (node))
      g_ptr_array_insert (materials, node == first ? 0 : -1, (gpointer) node);
  }
  return materials;
}

static void
report_parameters (const Export *self)
{
  for (guint i = 0; i < inlay_document_get_n_parameters (self->job->document); i++) {
    const char *name = inlay_document_get_parameter (self->job->document, i).name;

    if (!g_hash_table_contains (self->parameters, name))
      inlay_losses_add (self->job->losses, INLAY_LOSS_BAKED, name, "%s",
                        _ ("A parameter that is text, a file, a switch or a count, or that feeds "
                           "only what is baked, is fixed at its value."));
  }
}

gboolean
inlay_materialx_export (const InlayExportJob *job, GError **error)
{
  g_autoptr (GPtrArray) materials = list_materials (job);
  g_autoptr (MxPictures) pictures = mx_pictures_new (job);
  g_autoptr (GHashTable) names = mx_names_new ();
  g_autoptr (GHashTable) parameters = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) text = g_string_new (
      "<?xml version=\"1.0\"?>\n<materialx version=\"1.39\" colorspace=\"lin_rec709\">\n");
  g_autofree const char **own_names = g_new (const char *, materials->len);
  Export self = { job, pictures, names, parameters, text };

  if (materials->len == 0) {
    g_set_error_literal (error, INLAY_INTERCHANGE_ERROR, INLAY_INTERCHANGE_ERROR_UNFIT,
                         _ ("The document has no material to export"));
    return FALSE;
  }
  for (guint i = 0; i < materials->len; i++)
    own_names[i] = mx_names_take (names, inlay_node_get_name (materials->pdata[i]));
  for (guint i = 0; i < materials->len; i++) {
    if (job->progress != NULL)
      job->progress ((double) i / materials->len, NULL, job->user_data);
    if (g_cancellable_set_error_if_cancelled (job->cancellable, error) ||
        !export_material (&self, materials->pdata[i], own_names[i], error))
      return FALSE;
  }
  report_parameters (&self);
  g_string_append (text, "</materialx>\n");
  return inlay_outputs_add (job->outputs, job->path, text->str, text->len, error);
}
