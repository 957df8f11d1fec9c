/* Finds images that are decoded as sRGB on their way to an input that takes plain numbers. */
#include <glib/gi18n-lib.h>

#include "core/check/material-rules.h"

static gboolean
takes_measurements (const InlayNode *node, const InlayInput *input)
{
  const gboolean is_relief = node->type->n_outputs > 0 &&
                             node->type->outputs[0].type == INLAY_DATA_DISPLACEMENT &&
                             !g_str_equal (node->type->name, "publish");

  return is_relief || input->type == INLAY_DATA_DISPLACEMENT ||
         strstr (input->name, "normal") != NULL || g_str_has_suffix (input->name, "roughness");
}

static gboolean
is_decoded (const InlayMaterialCheck *self, const InlaySource *link)
{
  const InlayNodeType *type = link->node->type;
  const int index = inlay_node_type_find_input (type, "color_space");
  const InlaySource space = inlay_material_check_get_input (self, link->node, "color_space");

  return g_str_equal (type->name, "image") &&
         !g_str_equal (type->outputs[link->output].name, "alpha") &&
         g_str_equal (type->inputs[index].choices[(guint) space.numbers[0]], "srgb");
}

/* @uses leads from a node to the name of an input that it feeds, and that takes measurements. */
static void
check_inputs (const InlayMaterialCheck *self, const InlayNode *node, GHashTable *uses)
{
  for (guint i = 0; i < node->type->n_inputs; i++) {
    const InlayInput *input = &node->type->inputs[i];
    const char *use =
        takes_measurements (node, input) ? input->name : g_hash_table_lookup (uses, node);
    InlaySource source;

    inlay_document_resolve_input (self->document, node, i, &source);
    if (use == NULL || source.kind != INLAY_SOURCE_LINK || source.type > INLAY_DATA_NUMERIC)
      continue;
    g_hash_table_insert (uses, (gpointer) source.node, (gpointer) use);
    if (is_decoded (self, &source))
      inlay_report_node (self->rules, INLAY_FINDING_SRGB_DATA, source.node, "color_space",
                         _ ("“%s” is decoded as sRGB but feeds “%s”, which bends its numbers: 0.5 "
                            "becomes 0.21. Set “color_space” to “auto”."),
                         inlay_node_get_name (source.node), use);
  }
}

void
inlay_check_encodings (const InlayMaterialCheck *self)
{
  g_autoptr (GPtrArray) nodes = inlay_material_check_list_nodes (self);
  g_autoptr (GHashTable) uses = g_hash_table_new (NULL, NULL);

  for (guint i = nodes->len; i-- > 0;)
    check_inputs (self, nodes->pdata[i], uses);
}
