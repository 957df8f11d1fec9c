/* What a project allows each material to cost. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/assets/image/texture.h"
#include "core/check/material-rules.h"

#define MEBIBYTE (1024.0 * 1024.0)

/* A decal counts once for each way that leads to it, as it does in the compiler. */
static guint
count_layers (const InlayMaterialCheck *self)
{
  g_autoptr (GPtrArray) nodes = inlay_material_check_list_nodes (self);
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);
  guint count = 0;

  for (guint i = 0; i < nodes->len; i++) {
    const InlayNode *node = nodes->pdata[i];

    count = g_str_equal (node->type_name, "decal") && !inlay_node_is_bypassed (node);
    for (guint j = 0; j < node->type->n_inputs; j++) {
      InlaySource source;

      inlay_document_resolve_input (self->document, node, j, &source);
      count += GPOINTER_TO_UINT (g_hash_table_lookup (counts, source.node));
    }
    g_hash_table_insert (counts, (gpointer) node, GUINT_TO_POINTER (count));
  }
  return count;
}

static void
measure_programs (const InlayMaterialCheck *self, double costs[INLAY_N_BUDGETS])
{
  g_autoptr (GArray) passes = inlay_compile_passes (
      self->document, self->material, self->rules->check->assets, INLAY_COMPILE_FINAL, NULL);
  g_autoptr (GHashTable) textures = g_hash_table_new (NULL, NULL);

  for (guint i = 0; passes != NULL && i < passes->len; i++) {
    const InlayProgram *program = g_array_index (passes, InlayPass, i).program;

    costs[INLAY_BUDGET_INSTRUCTIONS] += program->n_instructions;
    for (guint j = 0; j < program->n_textures; j++)
      if (g_hash_table_add (textures, program->textures[j]))
        costs[INLAY_BUDGET_TEXTURE_MEBIBYTES] +=
            (double) inlay_texture_measure (program->textures[j]) / MEBIBYTE;
  }
  costs[INLAY_BUDGET_IMAGES] = g_hash_table_size (textures);
}

void
inlay_check_budgets (const InlayMaterialCheck *self, const InlayProject *project)
{
  static const struct {
    InlayFindingKind kind;
    const char *cost;
    const char *cure;
  } rules[INLAY_N_BUDGETS] = {
    [INLAY_BUDGET_INSTRUCTIONS] = { INLAY_FINDING_INSTRUCTION_BUDGET, N_ ("Instructions"),
                                    N_ ("Simplify its patterns, or bake them into images.") },
    [INLAY_BUDGET_TEXTURE_MEBIBYTES] = { INLAY_FINDING_TEXTURE_BUDGET,
                                         N_ ("Texture memory, in MiB"),
                                         N_ ("Use smaller or fewer images.") },
    [INLAY_BUDGET_IMAGES] = { INLAY_FINDING_IMAGE_BUDGET, N_ ("Images"),
                              N_ ("Pack maps into the channels of one image.") },
    [INLAY_BUDGET_LAYERS] = { INLAY_FINDING_LAYER_BUDGET, N_ ("Decal layers"),
                              N_ ("Merge some, or repeat one with a tile or a scatter.") },
    [INLAY_BUDGET_PASSES] = { INLAY_FINDING_PASS_BUDGET, N_ ("Passes"),
                              N_ ("Remove one, or lay it on as a decal.") },
  };
  const double *budgets = project->budgets;
  double costs[INLAY_N_BUDGETS] = { [INLAY_BUDGET_PASSES] = self->passes->len };

  if (isfinite (budgets[INLAY_BUDGET_LAYERS]))
    costs[INLAY_BUDGET_LAYERS] = count_layers (self);
  if (inlay_project_limits_programs (project))
    measure_programs (self, costs);

  for (guint i = 0; i < INLAY_N_BUDGETS; i++)
    if (costs[i] > budgets[i])
      inlay_report_node (self->rules, rules[i].kind, self->material, NULL,
                         _ ("%s: the material has %.7g, and the project allows %.7g. %s"),
                         _ (rules[i].cost), ceil (costs[i] * 100) / 100, budgets[i],
                         _ (rules[i].cure));
}
