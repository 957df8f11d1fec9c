/* What feeds a node; and a whole material as one node. */
#include "core/graph/commands.h"
#include "core/graph/fragment.h"
#include "core/graph/group-commands.h"
#include "core/graph/groups.h"

GPtrArray *
inlay_document_list_upstream (const InlayDocument *self, const InlayNode *top,
                              const InlayNode *bottom)
{
  GPtrArray *names = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  g_ptr_array_add (names, (gpointer) inlay_node_get_name (top));
  for (guint i = 0; i < names->len; i++) {
    const InlayNode *node = inlay_document_find_node (self, names->pdata[i]);

    for (guint j = 0; j < inlay_node_get_n_set_inputs (node); j++) {
      const char *input;
      const InlayValue *value = inlay_node_get_set_input (node, j, &input);

      if (value->kind == INLAY_VALUE_LINK && inlay_document_find_node (self, value->text) != NULL &&
          !(node == bottom && g_str_equal (input, "base_reflectance")) &&
          g_hash_table_add (seen, (gpointer) value->text))
        g_ptr_array_add (names, (gpointer) value->text);
    }
  }
  return names;
}

static InlayValue
read_input_instead (const InlayEntry *parent, const InlayEntry *entry, gconstpointer data)
{
  return entry->value.kind == INLAY_VALUE_PARAMETER ? inlay_value_group_input (entry->value.text)
                                                    : entry->value;
}

/* A parameter is declared as an input is, but for the key of its value. */
static void
turn_parameters_into_inputs (InlayDocument *document, const char *name)
{
  const InlayEntry *parameters = inlay_entry_get_map (document->root, "parameters");
  g_autoptr (InlayEntry) group =
      inlay_entry_rewrite (inlay_entry_get (inlay_entry_get (document->root, "groups"), name),
                           INLAY_KEYS ("nodes", "*", "inputs", "*"), read_input_instead, NULL);

  for (guint i = 0; parameters != NULL && i < parameters->n_children; i++) {
    const InlayEntry *parameter = parameters->children[i];
    g_autoptr (InlayEntry) port = inlay_entry_put (parameter, INLAY_KEYS ("value"), NULL);

    inlay_entry_assign (&port, INLAY_KEYS ("default"), *inlay_entry_get_value (parameter, "value"));
    inlay_group_entry_add_port (&group, "inputs", parameter->key, port);
  }
  inlay_document_edit_root (document,
                            inlay_entry_put (document->root, INLAY_KEYS ("groups", name), group),
                            INLAY_CHANGE_STRUCTURE);
}

InlayDocument *
inlay_document_extract_material (const InlayDocument *self, const InlayNode *material,
                                 GError **error)
{
  const char *name = inlay_node_get_name (material);
  g_autoptr (GPtrArray) names = inlay_document_list_upstream (self, material, NULL);
  const char *const *nodes = (const char *const *) names->pdata;
  g_autoptr (InlayDocument) fragment = inlay_document_extract (self, nodes);
  const char *instance = inlay_document_make_group (fragment, nodes, error);

  if (instance == NULL)
    return NULL;

  const char *group = inlay_node_get_type_name (inlay_document_find_node (fragment, instance));

  turn_parameters_into_inputs (fragment, group);
  if (!inlay_document_rename_group (
          fragment, group, inlay_make_free_name (name, inlay_document_is_type_taken, fragment),
          error) ||
      !inlay_document_rename_node (fragment, name, "material", error) ||
      !inlay_document_rename_node (fragment, instance, name, error))
    return NULL;
  return g_steal_pointer (&fragment);
}
