#include <glib/gi18n-lib.h>

#include "core/graph/groups.h"
#include "core/graph/intern.h"

G_DEFINE_FINAL_TYPE (InlayDocument, inlay_document, G_TYPE_OBJECT)
G_DEFINE_QUARK (inlay_document_error, inlay_document_error)

static guint changed_signal;

static void
node_free (InlayNode *node)
{
  inlay_entry_unref (node->state.entry);
  g_free (node->sources);
  g_free (node);
}

/* The index that the node called @name has, or would have, which is at least @low. */
static guint
find_index (const GPtrArray *nodes, guint low, const char *name)
{
  guint high = nodes->len;

  while (low < high) {
    guint middle = low + (high - low) / 2;

    if (strcmp (inlay_node_get_name (nodes->pdata[middle]), name) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static int
compare_nodes (gconstpointer a, gconstpointer b)
{
  return strcmp (inlay_node_get_name (*(const InlayNode *const *) a),
                 inlay_node_get_name (*(const InlayNode *const *) b));
}

static void
enter_unlisted (InlayDocument *self)
{
  g_autoptr (GPtrArray) old = self->listed;
  guint next = 0;

  self->listed = g_ptr_array_sized_new (old->len + self->unlisted->len);
  g_ptr_array_sort (self->unlisted, compare_nodes);
  for (guint i = 0; i < self->unlisted->len; i++) {
    InlayNode *node = self->unlisted->pdata[i];
    const guint index = find_index (old, next, inlay_node_get_name (node));

    for (; next < index; next++)
      g_ptr_array_add (self->listed, old->pdata[next]);
    next += next < old->len && old->pdata[next] == node;
    node->is_unlisted = FALSE;
    if (node->is_gone)
      node_free (node);
    else
      g_ptr_array_add (self->listed, node);
  }
  for (; next < old->len; next++)
    g_ptr_array_add (self->listed, old->pdata[next]);
  g_ptr_array_set_size (self->unlisted, 0);
}

static const GPtrArray *
get_nodes (const InlayDocument *self)
{
  if (self->unlisted->len > 0)
    enter_unlisted ((InlayDocument *) self);
  return self->listed;
}

static void
inlay_document_finalize (GObject *object)
{
  InlayDocument *self = INLAY_DOCUMENT (object);

  g_clear_pointer (&self->inside, inlay_inside_free);
  g_clear_pointer (&self->scene, inlay_scene_settings_free);
  g_clear_pointer (&self->users, g_hash_table_unref);
  inlay_history_free (self->history);
  g_hash_table_unref (self->nodes_by_name);
  for (guint i = 0; i < get_nodes (self)->len; i++)
    node_free (self->listed->pdata[i]);
  g_ptr_array_unref (self->listed);
  g_ptr_array_unref (self->unlisted);
  g_clear_pointer (&self->groups, inlay_groups_unref);
  g_slist_free_full (self->earlier_groups, (GDestroyNotify) inlay_groups_unref);
  inlay_entry_unref (self->root);
  g_free (self->folder);
  g_free (self->path);

  G_OBJECT_CLASS (inlay_document_parent_class)->finalize (object);
}

static void
inlay_document_class_init (InlayDocumentClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = inlay_document_finalize;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
inlay_document_init (InlayDocument *self)
{
  InlayEntry *version = inlay_entry_new_value ("inlay", inlay_value_number (INLAY_FORMAT_VERSION));

  self->root = inlay_entry_new_group (INLAY_ENTRY_MAP, NULL, &version, 1);
  self->listed = g_ptr_array_new ();
  self->unlisted = g_ptr_array_new ();
  self->nodes_by_name = g_hash_table_new (NULL, NULL);
  self->revision = 1;
  self->history = inlay_history_new ();
}

InlayDocument *
inlay_document_new (const InlayRegistry *registry)
{
  InlayDocument *self = g_object_new (INLAY_TYPE_DOCUMENT, NULL);

  self->registry = registry;
  return self;
}

InlayDocument *
inlay_document_copy_root (const InlayDocument *self)
{
  InlayDocument *copy = inlay_document_new (self->registry);

  copy->path = g_strdup (self->path);
  copy->folder = g_strdup (self->folder);
  copy->revision = self->revision;
  copy->read_file = self->read_file;
  copy->group = self->group;
  copy->groups = self->groups != NULL ? inlay_groups_ref (self->groups) : NULL;
  inlay_entry_unref (copy->root);
  copy->root = inlay_entry_ref (self->root);
  return copy;
}

InlayDocument *
inlay_document_copy (const InlayDocument *self)
{
  InlayDocument *copy = inlay_document_copy_root (self);

  for (guint i = 0; i < get_nodes (self)->len; i++) {
    /* Their types belong to the original. */
    if (inlay_document_get_node (self, i)->is_ports)
      continue;

    InlayNode *node = g_memdup2 (inlay_document_get_node (self, i), sizeof (InlayNode));

    inlay_entry_ref (node->state.entry);
    g_ptr_array_add (copy->listed, node);
    g_hash_table_insert (copy->nodes_by_name, (gpointer) inlay_node_get_name (node), node);
  }
  return copy;
}

const InlayRegistry *
inlay_document_get_registry (const InlayDocument *self)
{
  return self->registry;
}

const InlayRegistry *
inlay_document_get_types (const InlayDocument *self)
{
  return self->groups != NULL ? &self->groups->types : self->registry;
}

const InlayGroup *
inlay_document_find_group (const InlayDocument *self, const char *name)
{
  const InlayGroupFile *file = self->groups != NULL ? self->groups->files->pdata[0] : NULL;

  if (self->group != NULL)
    file = self->group->file;
  return file != NULL ? g_hash_table_lookup (file->groups, name) : NULL;
}

static const InlayNodeType *
find_built_in_type (const InlayDocument *self, const char *name)
{
  const InlayNodeType **recent =
      &((InlayDocument *) self)
           ->recent_types[g_str_hash (name) % G_N_ELEMENTS (self->recent_types)];

  if (*recent == NULL || !g_str_equal ((*recent)->name, name))
    *recent = g_str_equal (name, inlay_reroute_node.name)
                  ? &inlay_reroute_node
                  : inlay_registry_find (self->registry, name);
  return *recent;
}

const InlayNodeType *
inlay_document_find_type (const InlayDocument *self, const char *name)
{
  const InlayGroup *group = inlay_document_find_group (self, name);

  if (group == NULL)
    return find_built_in_type (self, name);
  return group->type.group != NULL ? &group->type : NULL;
}

void
inlay_document_announce (InlayDocument *self, InlayChange changes)
{
  g_signal_emit (self, changed_signal, 0, (guint) changes);
}

/* Enters @node among the users of each node that it links to, or takes it out. */
static void
note_links (GHashTable *users, const InlayNode *node, gboolean present)
{
  gpointer name = (gpointer) inlay_node_get_name (node);

  for (guint i = 0; i < inlay_node_get_n_set_inputs (node); i++) {
    const InlayValue *value = inlay_node_get_set_input (node, i, NULL);
    GHashTable *set;

    if (value->kind != INLAY_VALUE_LINK)
      continue;

    set = g_hash_table_lookup (users, value->text);
    if (present && set == NULL) {
      set = g_hash_table_new (NULL, NULL);
      g_hash_table_insert (users, (gpointer) value->text, set);
    }
    if (present)
      g_hash_table_add (set, name);
    else if (set != NULL && g_hash_table_remove (set, name) && g_hash_table_size (set) == 0)
      g_hash_table_remove (users, value->text);
  }
}

GHashTable *
inlay_document_get_users (const InlayDocument *self, const char *name)
{
  if (self->users == NULL) {
    GHashTable *users =
        g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);

    for (guint i = 0; i < get_nodes (self)->len; i++)
      note_links (users, inlay_document_get_node (self, i), TRUE);
    ((InlayDocument *) self)->users = users;
  }
  return g_hash_table_lookup (self->users, name);
}

GArray *
inlay_document_list_uses (const InlayDocument *self, const char *name)
{
  GHashTable *users = inlay_document_get_users (self, name);
  g_autoptr (GList) names =
      users != NULL ? g_list_sort (g_hash_table_get_keys (users), (GCompareFunc) strcmp) : NULL;
  GArray *uses = g_array_new (FALSE, FALSE, sizeof (InlayInputRef));

  for (const GList *item = names; item != NULL; item = item->next) {
    const InlayNode *user = inlay_document_find_node (self, item->data);

    for (guint i = 0; i < inlay_node_get_n_set_inputs (user); i++) {
      InlayInputRef use = { .node = item->data };
      const InlayValue *value = inlay_node_get_set_input (user, i, &use.input);

      if (value->kind == INLAY_VALUE_LINK && value->text == name)
        g_array_append_val (uses, use);
    }
  }
  return uses;
}

InlayNodeState
inlay_node_state_read (const InlayEntry *entry, const InlayEntry *layout)
{
  const InlayValue *place = inlay_entry_get_value (layout, entry->key);
  InlayNodeState state = { .entry = inlay_entry_ref (entry),
                           .has_position = inlay_value_is_position (place) };

  if (state.has_position)
    memcpy (state.position, place->numbers, sizeof state.position);
  return state;
}

static void
note_unlisted (InlayDocument *self, InlayNode *node)
{
  if (!node->is_unlisted)
    g_ptr_array_add (self->unlisted, node);
  node->is_unlisted = TRUE;
}

static InlayNode *
create_node (InlayDocument *self, const char *name)
{
  InlayNode *node = g_new0 (InlayNode, 1);
  const guint n_listed = self->listed->len;

  /* A file's nodes come in order. */
  if (n_listed == 0 || strcmp (inlay_node_get_name (self->listed->pdata[n_listed - 1]), name) < 0)
    g_ptr_array_add (self->listed, node);
  else
    note_unlisted (self, node);
  g_hash_table_insert (self->nodes_by_name, (gpointer) name, node);
  return node;
}

static void
describe_node (const InlayDocument *self, InlayNode *node)
{
  const InlayValue *type = inlay_entry_get_value (node->state.entry, "type");
  const InlayEntry *inputs = inlay_entry_get_map (node->state.entry, "inputs");
  const InlayNodeType *ports =
      self->inside != NULL ? inlay_inside_find_port_type (self->inside, node->state.entry->key)
                           : NULL;

  node->type_name = type->kind == INLAY_VALUE_STRING ? type->text : g_intern_static_string ("");
  node->type = ports ?: inlay_document_find_type (self, node->type_name);
  node->is_ports = ports != NULL;
  node->says_bypass = inlay_entry_get_value (node->state.entry, "bypass")->boolean;
  if (inputs != node->inputs)
    node->inputs_revision = self->revision;
  node->inputs = inputs;
}

void
inlay_document_swap_node (InlayDocument *self, const char *name, InlayNodeState *state)
{
  InlayNode *node = g_hash_table_lookup (self->nodes_by_name, name);
  InlayNodeState old = node != NULL ? node->state : (InlayNodeState){ 0 };

  if (node != NULL && old.entry == state->entry) {
    node->state = *state;
    *state = old;
    return;
  }

  const gboolean relinks = self->users != NULL && (node != NULL ? node->inputs : NULL) !=
                                                      inlay_entry_get_map (state->entry, "inputs");

  self->revision++;
  if (relinks && node != NULL)
    note_links (self->users, node, FALSE);

  if (state->entry != NULL) {
    node = node ?: create_node (self, name);
    node->state = *state;
    describe_node (self, node);
    if (relinks)
      note_links (self->users, node, TRUE);
  } else if (node != NULL) {
    g_hash_table_remove (self->nodes_by_name, name);
    /* It needs its name to be found in the list. */
    inlay_entry_ref (node->state.entry);
    node->is_gone = TRUE;
    note_unlisted (self, node);
  }
  *state = old;
}

void
inlay_document_swap_root (InlayDocument *self, InlayEntry **root)
{
  InlayEntry *old = self->root;

  if (inlay_entry_get (old, "scene") != inlay_entry_get (*root, "scene"))
    g_clear_pointer (&self->scene, inlay_scene_settings_free);
  self->root = *root;
  self->revision++;
  *root = old;
}

void
inlay_document_set_groups (InlayDocument *self, InlayGroups *groups)
{
  if (self->groups != NULL)
    self->earlier_groups = g_slist_prepend (self->earlier_groups, self->groups);
  self->groups = groups;
  self->revision++;
  for (guint i = 0; i < get_nodes (self)->len; i++)
    describe_node (self, self->listed->pdata[i]);
}

const InlayGroup *
inlay_document_require_definition (const InlayDocument *self, const char *name, GError **error)
{
  const InlayGroup *group = inlay_document_find_group (self, name);
  const InlayValue *file = inlay_entry_get_value (group != NULL ? group->entry : NULL, "file");

  if (group != NULL && group->type.group == group)
    return group;
  if (file->kind == INLAY_VALUE_STRING)
    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_NAME,
                 _ ("“%s” is linked from “%s”. Open that file to change it"), name, file->text);
  else
    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_NAME, _ ("“%s” is not a group"),
                 name);
  return NULL;
}

const InlayEntry *
inlay_document_get_group_entry (const InlayDocument *self, const InlayGroup *definition)
{
  if (definition->file->path != NULL)
    return definition->entry;
  return inlay_entry_get (inlay_entry_get (self->root, "groups"), definition->entry->key);
}

InlayDocument *
inlay_document_open_group (const InlayDocument *self, const InlayGroup *definition)
{
  const InlayGroupFile *file = definition->file;
  const InlayEntry *nodes =
      inlay_entry_get_map (inlay_document_get_group_entry (self, definition), "nodes");
  InlayDocument *inside = inlay_document_new (self->registry);
  /* The document's own parameters may have changed since its groups were read. */
  g_autoptr (InlayEntry) root = inlay_entry_ref (file->path != NULL ? file->root : self->root);

  inside->group = definition;
  inside->folder = g_strdup (file->folder);
  inlay_document_swap_root (inside, &root);
  for (guint i = 0; nodes != NULL && i < nodes->n_children; i++)
    inlay_document_swap_node (inside, nodes->children[i]->key,
                              &(InlayNodeState){ .entry = inlay_entry_ref (nodes->children[i]) });
  return inside;
}

guint
inlay_document_get_n_nodes (const InlayDocument *self)
{
  /* Counting need not sort. */
  return self->unlisted->len > 0 ? g_hash_table_size (self->nodes_by_name) : self->listed->len;
}

const InlayNode *
inlay_document_get_node (const InlayDocument *self, guint index)
{
  const GPtrArray *nodes = get_nodes (self);

  g_return_val_if_fail (index < nodes->len, NULL);

  return nodes->pdata[index];
}

const InlayNode *
inlay_document_find_node (const InlayDocument *self, const char *name)
{
  /* Most names that are asked for are interned already. */
  return g_hash_table_lookup (self->nodes_by_name, name)
             ?: g_hash_table_lookup (self->nodes_by_name, inlay_try_intern (name));
}

const InlayNode *
inlay_document_find_linked_node (const InlayDocument *self, const InlayValue *value)
{
  return value->kind == INLAY_VALUE_LINK ? inlay_document_find_node (self, value->text) : NULL;
}

void
inlay_document_clear_marks (const InlayDocument *self)
{
  for (guint i = 0; i < get_nodes (self)->len; i++)
    ((InlayNode *) self->listed->pdata[i])->mark = 0;
}

gboolean
inlay_node_is_material (const InlayNode *node)
{
  return node != NULL && node->type != NULL && node->type->n_outputs == 0 && !node->is_ports;
}

static const char *
get_worn_material (const InlayObjectSettings *object)
{
  if (object->material == NULL && object->bindings != NULL && object->bindings->len > 0)
    return g_array_index (object->bindings, InlayMaterialBinding, 0).material;
  return object->material;
}

const InlayNode *
inlay_document_get_first_material (const InlayDocument *self)
{
  const GArray *objects = inlay_document_get_scene (self)->objects;

  if (objects != NULL && objects->len > 0) {
    const InlayNode *worn = inlay_document_find_node (
        self, get_worn_material (&g_array_index (objects, InlayObjectSettings, 0)));

    if (inlay_node_is_material (worn))
      return worn;
  }
  for (guint i = 0; i < get_nodes (self)->len; i++)
    if (inlay_node_is_material (inlay_document_get_node (self, i)))
      return inlay_document_get_node (self, i);
  return NULL;
}

const InlaySceneSettings *
inlay_document_get_scene (const InlayDocument *self)
{
  if (self->scene == NULL)
    ((InlayDocument *) self)->scene =
        inlay_scene_settings_read (inlay_entry_get (self->root, "scene"), NULL);
  return self->scene;
}

GStrv
inlay_split_scene_place (const char *place)
{
  /* The fourth key is a material's name in a mesh file, which may hold slashes. */
  return g_strsplit (place, "/", 4);
}

const InlayValue *
inlay_document_get_scene_value (const InlayDocument *self, const char *place)
{
  g_auto (GStrv) keys = inlay_split_scene_place (place);
  const InlayEntry *parent = self->root;
  const char *key = "scene";

  for (guint i = 0; keys[i] != NULL; i++) {
    parent = inlay_entry_get (parent, key);
    key = keys[i];
  }
  return inlay_entry_get_value (parent, key);
}

const char *
inlay_node_get_name (const InlayNode *node)
{
  return node->state.entry->key;
}

const char *
inlay_node_get_type_name (const InlayNode *node)
{
  return node->type_name;
}

const InlayNodeType *
inlay_node_get_node_type (const InlayNode *node)
{
  return node->type;
}

const InlayValue *
inlay_node_get_input (const InlayNode *node, const char *input)
{
  return inlay_entry_get_value (node->inputs, input);
}

guint
inlay_node_get_n_set_inputs (const InlayNode *node)
{
  return node->inputs != NULL ? node->inputs->n_children : 0;
}

const InlayValue *
inlay_node_get_set_input (const InlayNode *node, guint index, const char **name)
{
  g_assert (index < inlay_node_get_n_set_inputs (node));

  if (name != NULL)
    *name = node->inputs->children[index]->key;
  return &node->inputs->children[index]->value;
}

guint64
inlay_node_get_inputs_revision (const InlayNode *node)
{
  return node->inputs_revision;
}

gboolean
inlay_node_get_position (const InlayNode *node, double *x, double *y)
{
  if (x != NULL)
    *x = node->state.position[0];
  if (y != NULL)
    *y = node->state.position[1];
  return node->state.has_position;
}
