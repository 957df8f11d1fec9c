#include "ui/placing/stack.h"

/* Far past what compiles, and short of what the C stack holds. */
#define MAX_DEPTH 256

typedef struct {
  const InlayDocument *document;
  GArray *rows;
  /* The nodes that the current material has led to. */
  GHashTable *seen;
} Walk;

gboolean
inlay_node_is_decal (const InlayNode *node)
{
  const InlayNodeType *type = node != NULL ? inlay_node_get_node_type (node) : NULL;

  return type != NULL && type->group == NULL && g_strcmp0 (type->name, "decal") == 0;
}

static const InlayNode *
find_linked (const InlayDocument *document, const InlayValue *value)
{
  return value->kind == INLAY_VALUE_LINK ? inlay_document_find_node (document, value->text) : NULL;
}

const InlayNode *
inlay_node_get_feeder (const InlayDocument *document, const InlayNode *node, const char *input)
{
  return find_linked (document,
                      inlay_document_see_through (document, inlay_node_get_input (node, input)));
}

/* The input under a layer or behind a reroute; NULL for any other node. */
static const InlayInput *
get_way_down (const InlayNode *node)
{
  if (inlay_node_is_reroute (node))
    return &inlay_reroute_node.inputs[0];

  const InlayInput *input = inlay_node_get_through_input (node);

  return input != NULL && input->type == INLAY_DATA_REFLECTANCE ? input : NULL;
}

/* @row describes the run, and holds its top. */
static void
list_run (Walk *walk, InlayStackRow row)
{
  for (;;) {
    const InlayNode *holder = inlay_document_find_node (walk->document, row.holder.node);
    const InlayNode *node =
        find_linked (walk->document, inlay_node_get_input (holder, row.holder.input));
    const InlayInput *down = node != NULL ? get_way_down (node) : NULL;

    if (node == NULL || (down != NULL && !g_hash_table_add (walk->seen, (gpointer) node)))
      return;

    row.node = inlay_node_get_name (node);
    row.kind = down != NULL ? INLAY_STACK_LAYER : INLAY_STACK_BASE;
    if (!inlay_node_is_reroute (node) && (down != NULL || row.depth == 0))
      g_array_append_val (walk->rows, row);
    if (down == NULL)
      return;
    if (inlay_node_is_decal (node) && row.depth < MAX_DEPTH)
      list_run (walk, (InlayStackRow){ .material = row.material,
                                       .parent = row.node,
                                       .depth = row.depth + 1,
                                       .holder = { row.node, "decal_reflectance" } });
    row.holder = (InlayInputRef){ row.node, down->name };
  }
}

GArray *
inlay_stack_list (const InlayDocument *document)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  Walk walk = { document, g_array_new (FALSE, FALSE, sizeof (InlayStackRow)), seen };

  for (guint i = 0; i < inlay_document_get_n_nodes (document); i++) {
    const InlayNode *node = inlay_document_get_node (document, i);
    const char *name = inlay_node_get_name (node);
    InlayStackRow row = { INLAY_STACK_MATERIAL, .node = name, .material = name };

    if (!inlay_node_is_material (node))
      continue;
    g_array_append_val (walk.rows, row);
    g_hash_table_remove_all (seen);
    row.parent = name;
    row.holder = (InlayInputRef){ name, "reflectance" };
    list_run (&walk, row);
  }
  return walk.rows;
}

const InlayStackRow *
inlay_stack_find (const GArray *rows, const char *node)
{
  for (guint i = 0; i < rows->len; i++)
    if (inlay_stack_get_row (rows, i)->node == node)
      return inlay_stack_get_row (rows, i);
  return NULL;
}

static gboolean
are_twins (const InlayNode *a, const InlayNode *b)
{
  static const char *const shared[] = { "decal_texture_space", "selector", "decal_color",
                                        "decal_reflectance" };

  for (guint i = 0; i < G_N_ELEMENTS (shared); i++)
    if (!inlay_value_equal (inlay_node_get_input (a, shared[i]),
                            inlay_node_get_input (b, shared[i])))
      return FALSE;
  return inlay_node_is_decal (b) && inlay_node_get_input (a, shared[0])->kind == INLAY_VALUE_LINK;
}

GPtrArray *
inlay_stack_list_twins (const InlayDocument *document, const GArray *rows, const char *layer)
{
  const InlayNode *node = inlay_document_find_node (document, layer);
  const InlayStackRow *own = inlay_stack_find (rows, layer);
  GPtrArray *twins = g_ptr_array_new ();
  const char *last_material = NULL;

  g_ptr_array_add (twins, (gpointer) layer);
  for (guint i = 0; own != NULL && i < rows->len; i++) {
    const InlayStackRow *row = inlay_stack_get_row (rows, i);

    if (row->kind != INLAY_STACK_LAYER || row->material == own->material ||
        row->material == last_material ||
        !are_twins (node, inlay_document_find_node (document, row->node)))
      continue;
    last_material = row->material;
    if (!g_ptr_array_find (twins, row->node, NULL))
      g_ptr_array_add (twins, (gpointer) row->node);
  }
  return twins;
}

GPtrArray *
inlay_stack_find_twins (const InlayDocument *document, const char *layer)
{
  g_autoptr (GArray) rows = inlay_stack_list (document);
  const InlayStackRow *row = inlay_stack_find (rows, layer);

  if (row == NULL || row->kind != INLAY_STACK_LAYER)
    return g_ptr_array_new ();
  return inlay_stack_list_twins (document, rows, layer);
}

gboolean
inlay_layer_input_is_base (const InlayNode *node, const char *input)
{
  return g_str_equal (input, inlay_node_get_through_input (node)->name) ||
         g_str_has_prefix (input, "base_");
}

/* Those of @layers that @node leads into by other ways than their base. Empty if it also leads to a
 * material, for it is then part of a base. */
static GPtrArray *
list_users (const InlayDocument *document, GHashTable *layers, const char *node)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();
  GPtrArray *users = g_ptr_array_new ();

  g_ptr_array_add (queue, (gpointer) node);
  for (guint i = 0; i < queue->len; i++) {
    g_autoptr (GArray) found = inlay_document_list_uses (document, queue->pdata[i]);

    for (guint j = 0; j < found->len; j++) {
      const InlayInputRef use = g_array_index (found, InlayInputRef, j);
      const InlayNode *user = inlay_document_find_node (document, use.node);

      if (inlay_node_is_material (user)) {
        g_ptr_array_set_size (users, 0);
        return users;
      }
      if (g_hash_table_contains (layers, use.node) && !inlay_layer_input_is_base (user, use.input))
        g_ptr_array_add (users, (gpointer) use.node);
      else if (g_hash_table_add (seen, (gpointer) use.node))
        g_ptr_array_add (queue, (gpointer) use.node);
    }
  }
  return users;
}

const char *
inlay_stack_find_owner (const InlayDocument *document, const GArray *rows, const char *node)
{
  g_autoptr (GHashTable) layers = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < rows->len; i++)
    if (inlay_stack_get_row (rows, i)->kind == INLAY_STACK_LAYER)
      g_hash_table_add (layers, (gpointer) inlay_stack_get_row (rows, i)->node);
  if (g_hash_table_contains (layers, node))
    return node;
  if (node == NULL || g_hash_table_size (layers) == 0)
    return NULL;

  g_autoptr (GPtrArray) users = list_users (document, layers, node);
  g_autoptr (GPtrArray) twins =
      users->len > 0 ? inlay_stack_list_twins (document, rows, users->pdata[0]) : NULL;

  for (guint i = 1; i < users->len; i++)
    if (!g_ptr_array_find (twins, users->pdata[i], NULL))
      return NULL;
  return users->len > 0 ? users->pdata[0] : NULL;
}
