/* What node types have to say of their own values. */
#include "core/check/rules.h"

static gboolean
resolve_named (const InlayCheck *check, const InlayNode *node, const char *name,
               InlaySource *source)
{
  const int index = inlay_node_type_find_input (node->type, name);

  if (index >= 0)
    inlay_document_resolve_input (check->document, node, index, source);
  return index >= 0;
}

/* From each node that is a material's own reflectance to that material. */
static GHashTable *
find_wearers (const InlayCheck *check)
{
  GHashTable *wearers = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < inlay_document_get_n_nodes (check->document); i++) {
    const InlayNode *node = inlay_document_get_node (check->document, i);
    InlaySource source;

    if (inlay_node_is_material (node) && resolve_named (check, node, "reflectance", &source) &&
        source.kind == INLAY_SOURCE_LINK)
      g_hash_table_insert (wearers, (gpointer) source.node, (gpointer) node);
  }
  return wearers;
}

static void
advise (const InlayCheck *check, const InlayNode *node, const InlayNode *material)
{
  const InlayReporter reporter = { check->findings, inlay_node_get_name (node), NULL };
  g_autofree InlayKnownValue *values = g_new0 (InlayKnownValue, node->type->n_inputs);

  for (guint i = 0; i < node->type->n_inputs; i++) {
    InlaySource source;

    inlay_document_resolve_input (check->document, node, i, &source);
    if (source.kind == INLAY_SOURCE_EMPTY && node->type->inputs[i].type == INLAY_DATA_COLOR &&
        material != NULL && resolve_named (check, material, "color", &source) &&
        source.kind == INLAY_SOURCE_EMPTY)
      values[i] = (InlayKnownValue){ { 1, 1, 1 } };
    else if (source.kind == INLAY_SOURCE_VALUE)
      memcpy (values[i].numbers, source.numbers, sizeof source.numbers);
  }

  g_autofree char *advice = node->type->advise (reporter.node, values);

  if (advice != NULL)
    inlay_report (&reporter, INLAY_FINDING_IMPLAUSIBLE_VALUES, node->state.entry, "%s", advice);
}

void
inlay_check_advice (const InlayCheck *check)
{
  g_autoptr (GHashTable) wearers = find_wearers (check);

  for (guint i = 0; i < inlay_document_get_n_nodes (check->document); i++) {
    const InlayNode *node = inlay_document_get_node (check->document, i);

    if (node->type != NULL && node->type->advise != NULL)
      advise (check, node, g_hash_table_lookup (wearers, node));
  }
}
