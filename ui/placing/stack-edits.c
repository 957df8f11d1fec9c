#include "ui/placing/stack-edits.h"

#include "core/graph/commands.h"
#include "core/graph/fragment.h"
#include "ui/session/edits.h"

/* What a decal hands down to all beneath it, and the same slots of the nodes that can hold a run.
 */
static const struct {
  const char *base;
  const char *branch;
  const char *material;
} slots[] = {
  { "base_color", "decal_color", "color" },
  { "base_transparency", "decal_transparency", "transparency" },
  { "base_displacement", "decal_displacement", "displacement" },
};

static InlayValue
get_input (const InlayDocument *document, const char *node, const char *input)
{
  return *inlay_node_get_input (inlay_document_find_node (document, node), input);
}

static const char *
get_base_input (const InlayDocument *document, const char *layer)
{
  return inlay_node_get_through_input (inlay_document_find_node (document, layer))->name;
}

/* Whatever holds @layer in a stack takes @value instead. Materials may share a layer. */
static void
replace_layer (InlayDocument *document, const char *layer, InlayValue value)
{
  g_autoptr (GArray) rows = inlay_stack_list (document);

  for (guint i = 0; i < rows->len; i++) {
    const InlayStackRow *row = inlay_stack_get_row (rows, i);

    if (row->node == layer)
      inlay_document_set_input (document, row->holder.node, row->holder.input, value);
  }
}

static void
lay_over (InlayDocument *document, const char *layer, const char *target)
{
  inlay_document_set_input (document, layer, get_base_input (document, layer),
                            (InlayValue){ .kind = INLAY_VALUE_UNSET });
  replace_layer (document, target, inlay_value_link (layer, NULL));
  inlay_document_set_input (document, layer, get_base_input (document, layer),
                            inlay_value_link (target, NULL));
}

static void
lay_under (InlayDocument *document, const char *layer, const char *target)
{
  const char *input = get_base_input (document, target);

  inlay_document_set_input (document, layer, get_base_input (document, layer),
                            get_input (document, target, input));
  inlay_document_set_input (document, target, input, inlay_value_link (layer, NULL));
}

static void
lift (InlayDocument *document, const char *layer)
{
  replace_layer (document, layer, get_input (document, layer, get_base_input (document, layer)));
}

/* The lowest layer of @parent's run that fills @slot, and so the one that the base obeys. */
static const char *
find_lowest_with (const InlayDocument *document, const GArray *rows, const char *parent,
                  const char *slot)
{
  for (guint i = rows->len; i-- > 0;) {
    const InlayStackRow *row = inlay_stack_get_row (rows, i);

    if (row->kind == INLAY_STACK_LAYER && row->parent == parent &&
        get_input (document, row->node, slot).kind != INLAY_VALUE_UNSET)
      return row->node;
  }
  return NULL;
}

static void
keep_base_look (InlayDocument *document, const GArray *before, const char *parent)
{
  g_autoptr (GArray) after = inlay_stack_list (document);

  for (guint i = 0; i < G_N_ELEMENTS (slots); i++) {
    const char *was = find_lowest_with (document, before, parent, slots[i].base);
    const char *is = find_lowest_with (document, after, parent, slots[i].base);

    if (was == is || is == NULL)
      continue;

    const InlayValue other = get_input (document, is, slots[i].base);

    inlay_document_set_input (document, is, slots[i].base,
                              get_input (document, was, slots[i].base));
    inlay_document_set_input (document, was, slots[i].base, other);
  }
}

static gboolean
move_one (InlayDocument *document, const char *layer, const char *target)
{
  g_autoptr (GArray) rows = inlay_stack_list (document);
  const InlayStackRow *from = inlay_stack_find (rows, layer);
  const InlayStackRow *to = inlay_stack_find (rows, target);

  if (from == NULL || to == NULL || from == to || from->parent != to->parent)
    return FALSE;
  lift (document, layer);
  (to < from ? lay_over : lay_under) (document, layer, target);
  keep_base_look (document, rows, from->parent);
  return TRUE;
}

gboolean
inlay_stack_move (InlayDocument *document, const char *layer, const char *target)
{
  g_autoptr (GPtrArray) layers = inlay_stack_find_twins (document, layer);
  g_autoptr (GPtrArray) targets = inlay_stack_find_twins (document, target);

  if (layers->len == 0 || targets->len == 0)
    return FALSE;

  inlay_document_begin_group (document);

  const gboolean moved = move_one (document, layer, target);

  for (guint i = 1; moved && i < layers->len; i++)
    for (guint j = 1; j < targets->len; j++)
      move_one (document, layers->pdata[i], targets->pdata[j]);
  inlay_document_end_group (document);
  return moved;
}

/* Returns how many links there are now from the node that @value links to. */
static int
count_link (GHashTable *counts, const InlayValue *value, int change)
{
  const int count = GPOINTER_TO_INT (g_hash_table_lookup (counts, value->text)) + change;

  g_hash_table_insert (counts, (gpointer) value->text, GINT_TO_POINTER (count));
  return count;
}

static GHashTable *
count_links (const InlayDocument *document)
{
  GHashTable *counts = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < inlay_document_get_n_nodes (document); i++) {
    const InlayNode *node = inlay_document_get_node (document, i);

    for (guint j = 0; j < inlay_node_get_n_set_inputs (node); j++)
      if (inlay_node_get_set_input (node, j, NULL)->kind == INLAY_VALUE_LINK)
        count_link (counts, inlay_node_get_set_input (node, j, NULL), 1);
  }
  return counts;
}

/* @layers, then the nodes that feed nothing but their decal branches. NULL-terminated. */
static GPtrArray *
list_belongings (const InlayDocument *document, const GPtrArray *layers)
{
  g_autoptr (GHashTable) counts = count_links (document);
  GPtrArray *names = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  g_ptr_array_extend (names, (GPtrArray *) layers, NULL, NULL);
  for (guint i = 0; i < names->len; i++) {
    const InlayNode *node = inlay_document_find_node (document, names->pdata[i]);

    for (guint j = 0; j < inlay_node_get_n_set_inputs (node); j++) {
      const char *input;
      const InlayValue *value = inlay_node_get_set_input (node, j, &input);

      if (i < layers->len && inlay_layer_input_is_base (node, input))
        continue;
      if (value->kind == INLAY_VALUE_LINK && count_link (counts, value, -1) == 0 &&
          inlay_document_find_node (document, value->text) != NULL)
        g_ptr_array_add (names, (gpointer) value->text);
    }
  }
  return names;
}

const char *
inlay_stack_duplicate (InlayDocument *document, const char *layer)
{
  g_autoptr (GPtrArray) twins = inlay_stack_find_twins (document, layer);

  if (twins->len == 0)
    return NULL;

  g_autoptr (GPtrArray) names = list_belongings (document, twins);
  const InlayValue space = get_input (document, layer, "decal_texture_space");

  if (space.kind == INLAY_VALUE_LINK && inlay_document_find_node (document, space.text) != NULL &&
      !g_ptr_array_find (names, space.text, NULL))
    g_ptr_array_add (names, (gpointer) space.text);

  inlay_document_begin_group (document);

  g_autoptr (GHashTable) copies =
      inlay_document_duplicate (document, (const char *const *) names->pdata);

  for (guint i = 0; i < twins->len; i++)
    lay_over (document, g_hash_table_lookup (copies, twins->pdata[i]), twins->pdata[i]);
  inlay_document_end_group (document);
  return g_hash_table_lookup (copies, layer);
}

/* Gives the slots that @row's base inherits from it to the node above. */
static void
hand_up_slots (InlayDocument *document, const InlayStackRow *row)
{
  const gboolean is_top =
      row->holder.node == row->parent ||
      !inlay_node_is_decal (inlay_document_find_node (document, row->holder.node));

  for (guint i = 0; i < G_N_ELEMENTS (slots); i++) {
    const InlayValue value = get_input (document, row->node, slots[i].base);
    const char *slot = !is_top          ? slots[i].base
                       : row->depth > 0 ? slots[i].branch
                                        : slots[i].material;

    if (value.kind != INLAY_VALUE_UNSET)
      inlay_document_set_input (document, is_top ? row->parent : row->holder.node, slot, value);
  }
}

void
inlay_stack_remove (InlayDocument *document, const char *layer)
{
  g_autoptr (GArray) rows = inlay_stack_list (document);
  g_autoptr (GPtrArray) twins = inlay_stack_find_twins (document, layer);
  g_autoptr (GPtrArray) names = list_belongings (document, twins);

  inlay_document_begin_group (document);
  for (guint i = 0; i < rows->len; i++)
    if (g_ptr_array_find (twins, inlay_stack_get_row (rows, i)->node, NULL))
      hand_up_slots (document, inlay_stack_get_row (rows, i));
  for (guint i = 0; i < twins->len; i++)
    inlay_document_dissolve_node (document, twins->pdata[i]);
  for (guint i = twins->len; i < names->len; i++)
    inlay_document_remove_node (document, names->pdata[i]);
  inlay_document_end_group (document);
}

/* Adds the node that fed the input, if any, to @cut_off. */
static void
replace_input (InlayDocument *document, InlayInputRef place, InlayValue value, GPtrArray *cut_off)
{
  const InlayValue old = get_input (document, place.node, place.input);

  if (old.kind == INLAY_VALUE_LINK)
    g_ptr_array_add (cut_off, (gpointer) old.text);
  inlay_document_set_input (document, place.node, place.input, value);
}

/* Removes those of @names that feed nothing, and then their feeders likewise. */
static void
remove_unused (InlayDocument *document, GPtrArray *names)
{
  g_autoptr (GHashTable) counts = count_links (document);

  for (guint i = 0; i < names->len; i++) {
    const InlayNode *node = inlay_document_find_node (document, names->pdata[i]);

    if (node == NULL || g_hash_table_lookup (counts, names->pdata[i]) != NULL)
      continue;
    for (guint j = 0; j < inlay_node_get_n_set_inputs (node); j++) {
      const InlayValue *value = inlay_node_get_set_input (node, j, NULL);

      if (value->kind == INLAY_VALUE_LINK && count_link (counts, value, -1) == 0)
        g_ptr_array_add (names, (gpointer) value->text);
    }
    inlay_document_remove_node (document, names->pdata[i]);
  }
}

void
inlay_stack_set_base (InlayDocument *document, const char *material, const char *donor)
{
  g_autoptr (GArray) rows = inlay_stack_list (document);
  g_autoptr (GPtrArray) cut_off = g_ptr_array_new ();
  InlayInputRef bottom = { material, "reflectance" };

  inlay_document_begin_group (document);
  for (guint i = 0; i < rows->len; i++) {
    const InlayStackRow *row = inlay_stack_get_row (rows, i);

    if (row->kind != INLAY_STACK_LAYER || row->parent != material)
      continue;
    bottom = (InlayInputRef){ row->node, get_base_input (document, row->node) };
    for (guint j = 0; j < G_N_ELEMENTS (slots); j++)
      replace_input (document, (InlayInputRef){ row->node, slots[j].base }, (InlayValue){ 0 },
                     cut_off);
  }
  replace_input (document, bottom, get_input (document, donor, "reflectance"), cut_off);
  for (guint i = 0; i < G_N_ELEMENTS (slots); i++)
    replace_input (document, (InlayInputRef){ material, slots[i].material },
                   get_input (document, donor, slots[i].material), cut_off);
  g_ptr_array_add (cut_off, (gpointer) donor);
  remove_unused (document, cut_off);
  inlay_document_end_group (document);
}

void
inlay_stack_set_hidden (InlayDocument *document, const char *layer, gboolean hidden)
{
  g_autoptr (GPtrArray) twins = inlay_stack_find_twins (document, layer);

  inlay_document_begin_group (document);
  for (guint i = 0; i < twins->len; i++)
    inlay_document_set_bypassed (document, twins->pdata[i], hidden);
  inlay_document_end_group (document);
}

static void
keep_family (const GArray *rows, guint index, GHashTable *kept)
{
  const InlayStackRow *own = inlay_stack_get_row (rows, index);

  for (const InlayStackRow *row = own; row->kind == INLAY_STACK_LAYER;
       row = inlay_stack_find (rows, row->parent))
    if (!g_hash_table_add (kept, (gpointer) row->node))
      break;
  for (guint i = index + 1; i < rows->len && inlay_stack_get_row (rows, i)->depth > own->depth; i++)
    g_hash_table_add (kept, (gpointer) inlay_stack_get_row (rows, i)->node);
}

void
inlay_stack_solo (InlayDocument *document, const char *layer)
{
  g_autoptr (GArray) rows = inlay_stack_list (document);
  g_autoptr (GPtrArray) twins = inlay_stack_find_twins (document, layer);
  g_autoptr (GHashTable) kept = g_hash_table_new (NULL, NULL);

  if (twins->len == 0)
    return;
  for (guint i = 0; i < rows->len; i++)
    if (g_ptr_array_find (twins, inlay_stack_get_row (rows, i)->node, NULL))
      keep_family (rows, i, kept);

  inlay_document_begin_group (document);
  for (guint i = 0; i < rows->len; i++) {
    const InlayStackRow *row = inlay_stack_get_row (rows, i);

    if (row->kind == INLAY_STACK_LAYER && !g_hash_table_contains (kept, row->node))
      inlay_document_set_bypassed (document, row->node, TRUE);
  }
  inlay_stack_set_hidden (document, layer, FALSE);
  inlay_document_end_group (document);
}
