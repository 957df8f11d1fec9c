#include "core/graph/fragment.h"

#include <glib/gi18n-lib.h>

#include "core/graph/groups.h"
#include "core/graph/intern.h"

/* The groups and parameters of a file that some nodes use, at any remove. */
typedef struct {
  const InlayEntry *root;
  /* Of their entries, which @root owns. */
  GPtrArray *groups;
  GPtrArray *parameters;
  GHashTable *seen;
} Needs;

static Needs
needs_new (const InlayEntry *root)
{
  return (Needs){ root, g_ptr_array_new (), g_ptr_array_new (), g_hash_table_new (NULL, NULL) };
}

static void
needs_clear (Needs *self)
{
  g_ptr_array_unref (self->groups);
  g_ptr_array_unref (self->parameters);
  g_hash_table_unref (self->seen);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Needs, needs_clear)

static void
need (Needs *self, GPtrArray *list, const char *section, const char *name)
{
  const InlayEntry *entry = inlay_entry_get (inlay_entry_get_map (self->root, section), name);

  if (entry != NULL && g_hash_table_add (self->seen, (gpointer) entry))
    g_ptr_array_add (list, (gpointer) entry);
}

static void
need_parameters_in (Needs *self, const InlayEntry *entry)
{
  if (entry->value.kind == INLAY_VALUE_PARAMETER)
    need (self, self->parameters, "parameters", entry->value.text);
  for (guint i = 0; i < entry->n_children; i++)
    need_parameters_in (self, entry->children[i]);
}

static void
need_type_of (Needs *self, const InlayEntry *node)
{
  const InlayValue *type = inlay_entry_get_value (node, "type");

  if (type->kind == INLAY_VALUE_STRING)
    need (self, self->groups, "groups", type->text);
}

/* Adds what the groups so far need in their turn. */
static void
complete_needs (Needs *self)
{
  for (guint i = 0; i < self->groups->len; i++) {
    const InlayEntry *nodes = inlay_entry_get_map (self->groups->pdata[i], "nodes");

    need_parameters_in (self, self->groups->pdata[i]);
    for (guint j = 0; nodes != NULL && j < nodes->n_children; j++)
      need_type_of (self, nodes->children[j]);
  }
}

static Needs
find_needs (const InlayDocument *document, const InlayEntry *root)
{
  Needs needs = needs_new (root);

  for (guint i = 0; i < inlay_document_get_n_nodes (document); i++) {
    need_type_of (&needs, inlay_document_get_node (document, i)->state.entry);
    need_parameters_in (&needs, inlay_document_get_node (document, i)->state.entry);
  }
  complete_needs (&needs);
  return needs;
}

gboolean
inlay_document_can_hold (const InlayDocument *self, const char *type)
{
  g_auto (Needs) needs = needs_new (self->root);

  if (self->group == NULL)
    return TRUE;
  need (&needs, needs.groups, "groups", type);
  complete_needs (&needs);
  return !g_hash_table_contains (needs.seen, inlay_document_get_group_entry (self, self->group));
}

guint
inlay_document_remove_unused_groups (InlayDocument *self)
{
  InlayDocument *whole = inlay_document_write_back (self);
  const InlayEntry *groups = inlay_entry_get_map (whole->root, "groups");
  g_auto (Needs) needs = find_needs (whole, whole->root);
  g_autoptr (GPtrArray) kept = g_ptr_array_new ();

  if (groups == NULL || groups->n_children == needs.groups->len)
    return 0;

  for (guint i = 0; i < groups->n_children; i++)
    if (g_hash_table_contains (needs.seen, groups->children[i]))
      g_ptr_array_add (kept, inlay_entry_ref (groups->children[i]));

  const guint n_removed = groups->n_children - kept->len;
  g_autoptr (InlayEntry) rest = inlay_entry_new_group (
      INLAY_ENTRY_MAP, "groups", (InlayEntry *const *) kept->pdata, kept->len);

  inlay_document_edit_root (
      whole, inlay_entry_put (whole->root, INLAY_KEYS ("groups"), kept->len > 0 ? rest : NULL),
      INLAY_CHANGE_STRUCTURE);
  return n_removed;
}

static InlayValue
drop_outside_link (const InlayEntry *parent, const InlayEntry *entry, gconstpointer chosen)
{
  const gboolean leaves = entry->value.kind == INLAY_VALUE_GROUP_INPUT ||
                          (entry->value.kind == INLAY_VALUE_LINK &&
                           !g_hash_table_contains ((GHashTable *) chosen, entry->value.text));

  return leaves ? (InlayValue){ 0 } : entry->value;
}

static void
put_all (InlayEntry **root, const char *section, const GPtrArray *entries)
{
  for (guint i = 0; i < entries->len; i++) {
    const InlayEntry *entry = entries->pdata[i];

    inlay_entry_replace (root, inlay_entry_put (*root, INLAY_KEYS (section, entry->key), entry));
  }
}

InlayDocument *
inlay_document_extract (const InlayDocument *self, const char *const *nodes)
{
  InlayDocument *fragment = inlay_document_new (self->registry);
  g_autoptr (GHashTable) chosen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; nodes[i] != NULL; i++)
    g_hash_table_add (chosen, (gpointer) nodes[i]);
  for (guint i = 0; i < inlay_document_get_n_nodes (self); i++) {
    const InlayNode *node = inlay_document_get_node (self, i);
    InlayNodeState state = node->state;

    if (node->is_ports || !g_hash_table_contains (chosen, state.entry->key))
      continue;
    state.entry =
        inlay_entry_rewrite (state.entry, INLAY_KEYS ("inputs", "*"), drop_outside_link, chosen);
    inlay_document_swap_node (fragment, state.entry->key, &state);
  }

  g_auto (Needs) needs = find_needs (fragment, self->root);

  put_all (&fragment->root, "groups", needs.groups);
  put_all (&fragment->root, "parameters", needs.parameters);
  fragment->folder = g_strdup (self->folder);
  fragment->read_file = self->read_file;
  /* Only their types say which of the instances' inputs are paths. */
  inlay_document_update_groups (fragment);
  inlay_document_move_to (fragment, NULL);
  inlay_document_update_groups (fragment);
  return fragment;
}

typedef struct {
  InlayValueKind kind;
  GHashTable *names;
} Renaming;

static InlayValue
rename_mention (const InlayEntry *parent, const InlayEntry *entry, gconstpointer data)
{
  const Renaming *renaming = data;
  InlayValue value = entry->value;

  if (value.kind == renaming->kind)
    value.text = g_hash_table_lookup (renaming->names, value.text) ?: value.text;
  return value;
}

/* Turns the values of @kind that @pattern leads to, by a table of interned @names. */
static InlayEntry *
rename_mentions (const InlayEntry *self, const char *const *pattern, InlayValueKind kind,
                 GHashTable *names)
{
  return inlay_entry_rewrite (self, pattern, rename_mention, &(Renaming){ kind, names });
}

typedef struct {
  const InlayDocument *document;
  /* The interned names of the copies so far, which it does not hold yet. */
  GHashTable *given;
} Naming;

static gboolean
is_name_taken (const char *name, gconstpointer data)
{
  const Naming *naming = data;
  const char *interned = inlay_try_intern (name);

  return g_hash_table_contains (naming->document->nodes_by_name, interned) ||
         g_hash_table_contains (naming->given, interned);
}

/* A copy of a copy is "art_3", and not "art_2_2". */
static const char *
name_copy (const Naming *naming, const char *name)
{
  const char *mark = strrchr (name, '_');
  const gboolean numbered =
      mark != NULL && g_ascii_string_to_unsigned (mark + 1, 10, 0, G_MAXUINT, NULL, NULL);
  g_autofree char *stem = numbered ? g_strndup (name, mark - name) : NULL;
  const gboolean in_series =
      numbered && is_name_taken (name, naming) && is_name_taken (stem, naming);

  return inlay_make_free_name (in_series ? stem : name, is_name_taken, naming);
}

GHashTable *
inlay_document_insert_nodes (InlayDocument *self, const InlayEntry *const *entries, guint n_entries)
{
  g_autoptr (GHashTable) given = g_hash_table_new (NULL, NULL);
  GHashTable *copies = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < n_entries; i++) {
    const char *name = name_copy (&(Naming){ self, given }, entries[i]->key);

    g_hash_table_add (given, (gpointer) name);
    g_hash_table_insert (copies, (gpointer) entries[i]->key, (gpointer) name);
  }

  inlay_document_begin_edit (self);
  for (guint i = 0; i < n_entries; i++) {
    const char *name = g_hash_table_lookup (copies, entries[i]->key);
    g_autoptr (InlayEntry) linked =
        rename_mentions (entries[i], INLAY_KEYS ("inputs", "*"), INLAY_VALUE_LINK, copies);

    inlay_document_change_node (self, name,
                                (InlayNodeState){ .entry = inlay_entry_renamed (linked, name) },
                                INLAY_CHANGE_STRUCTURE);
  }
  inlay_document_end_edit (self);
  return copies;
}

GHashTable *
inlay_document_duplicate (InlayDocument *self, const char *const *nodes)
{
  g_autoptr (GPtrArray) entries = g_ptr_array_new ();

  for (guint i = 0; nodes[i] != NULL; i++) {
    const InlayNode *node = inlay_document_find_node (self, nodes[i]);

    if (node != NULL && !node->is_ports)
      g_ptr_array_add (entries, node->state.entry);
  }
  return inlay_document_insert_nodes (self, (const InlayEntry *const *) entries->pdata,
                                      entries->len);
}

typedef struct {
  const InlayDocument *target;
  /* The top levels of the target and the fragment, both with absolute paths. */
  const InlayEntry *ours;
  const InlayEntry *theirs;
  /* From the fragment's names to those that they must take. */
  GHashTable *groups;
  GHashTable *parameters;
} Merge;

static InlayEntry *
adapt_node (const InlayEntry *node, gconstpointer data)
{
  const Merge *merge = data;
  g_autoptr (InlayEntry) typed =
      rename_mentions (node, INLAY_KEYS ("type"), INLAY_VALUE_STRING, merge->groups);

  return rename_mentions (typed, INLAY_KEYS ("inputs", "*"), INLAY_VALUE_PARAMETER,
                          merge->parameters);
}

static InlayEntry *
adapt_group (const InlayEntry *group, const Merge *merge)
{
  g_autoptr (InlayEntry) with_nodes =
      inlay_entry_filter (group, INLAY_KEYS ("nodes", "*"), adapt_node, merge);

  return rename_mentions (with_nodes, INLAY_KEYS ("outputs", "*", "value"), INLAY_VALUE_PARAMETER,
                          merge->parameters);
}

/* The first of NAME, NAME_2 and so on that is free, or that is the same as @entry already: pasting
 * twice must not make a third. Numbered names that the fragment has itself are passed over. */
static const char *
choose_name (const Merge *self, const char *section, const InlayEntry *entry)
{
  const InlayEntry *ours = inlay_entry_get_map (self->ours, section);

  for (guint i = 1;; i++) {
    g_autofree char *name =
        i > 1 ? g_strdup_printf ("%s_%u", entry->key, i) : g_strdup (entry->key);
    const InlayEntry *rival = inlay_entry_get (ours, name);

    if (i > 1 && inlay_entry_get (inlay_entry_get (self->theirs, section), name) != NULL)
      continue;
    if (rival != NULL ? inlay_entry_equal (rival, entry)
                      : !g_str_equal (section, "groups") ||
                            !inlay_document_is_type_taken (name, self->target))
      return g_intern_string (name);
  }
}

/* A group that uses a renamed one differs from its namesake too, so this goes round until all have
 * settled. Without loops among the groups, that takes at most a round for each. */
static void
choose_names (const Merge *self, const Needs *needs)
{
  gboolean settled = FALSE;

  for (guint i = 0; i < needs->parameters->len; i++) {
    const InlayEntry *parameter = needs->parameters->pdata[i];

    g_hash_table_insert (self->parameters, (gpointer) parameter->key,
                         (gpointer) choose_name (self, "parameters", parameter));
  }
  for (guint round = 0; !settled && round < needs->groups->len; round++) {
    settled = TRUE;
    for (guint i = needs->groups->len; i-- > 0;) {
      g_autoptr (InlayEntry) group = adapt_group (needs->groups->pdata[i], self);
      const char *name = choose_name (self, "groups", group);

      settled &= name == g_hash_table_lookup (self->groups, group->key);
      g_hash_table_insert (self->groups, (gpointer) group->key, (gpointer) name);
    }
  }
}

static gboolean
check_type (const Merge *self, const InlayEntry *node, GError **error)
{
  const InlayValue *type = inlay_entry_get_value (node, "type");
  const char *group = g_hash_table_lookup (self->groups, type->text);

  if (type->kind == INLAY_VALUE_STRING && group == NULL &&
      inlay_document_find_group (self->target, type->text) != NULL &&
      inlay_registry_find (self->target->registry, type->text) != NULL) {
    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_NAME,
                 _ ("The group “%s” hides the built-in node of that name here. Rename it first"),
                 type->text);
    return FALSE;
  }
  if (group != NULL && self->target->group != NULL && group == self->target->group->entry->key) {
    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_CYCLE,
                 _ ("The group “%s” cannot go inside itself"), group);
    return FALSE;
  }
  return TRUE;
}

static gboolean
check_types (const Merge *self, const InlayDocument *fragment, const Needs *needs, GError **error)
{
  for (guint i = 0; i < inlay_document_get_n_nodes (fragment); i++)
    if (!check_type (self, inlay_document_get_node (fragment, i)->state.entry, error))
      return FALSE;
  for (guint i = 0; i < needs->groups->len; i++) {
    const InlayEntry *nodes = inlay_entry_get_map (needs->groups->pdata[i], "nodes");

    for (guint j = 0; nodes != NULL && j < nodes->n_children; j++)
      if (!check_type (self, nodes->children[j], error))
        return FALSE;
  }
  return TRUE;
}

static void
add_missing (const Merge *self, InlayEntry **root, const InlayEntry *section, GHashTable *names)
{
  for (guint i = 0; section != NULL && i < section->n_children; i++) {
    const char *name = g_hash_table_lookup (names, section->children[i]->key);

    if (name == NULL || inlay_entry_get (inlay_entry_get (*root, section->key), name) != NULL)
      continue;

    g_autoptr (InlayEntry) entry = adapt_group (section->children[i], self);

    inlay_entry_replace (root, inlay_entry_put (*root, INLAY_KEYS (section->key, name), entry));
  }
}

static GHashTable *
add_contents (InlayDocument *self, const Merge *merge, const InlayDocument *fragment)
{
  g_autoptr (GPtrArray) nodes = g_ptr_array_new_with_free_func ((GDestroyNotify) inlay_entry_unref);
  InlayEntry *root = inlay_entry_ref (self->root);
  InlayDocument *whole = inlay_document_get_whole (self);

  add_missing (merge, &root, inlay_entry_get_map (fragment->root, "groups"), merge->groups);
  add_missing (merge, &root, inlay_entry_get_map (fragment->root, "parameters"), merge->parameters);
  for (guint i = 0; i < inlay_document_get_n_nodes (fragment); i++)
    g_ptr_array_add (nodes, adapt_node (inlay_document_get_node (fragment, i)->state.entry, merge));

  whole->read_file = whole->read_file ?: fragment->read_file;
  inlay_document_begin_group (self);
  inlay_document_edit_root (self, root, INLAY_CHANGE_VALUES);

  GHashTable *copies =
      inlay_document_insert_nodes (self, (const InlayEntry *const *) nodes->pdata, nodes->len);

  inlay_document_end_group (self);
  return copies;
}

GHashTable *
inlay_document_merge (InlayDocument *self, const InlayDocument *fragment, GError **error)
{
  g_autoptr (InlayDocument) ours = inlay_document_copy_root (inlay_document_write_back (self));
  g_autoptr (InlayDocument) theirs = inlay_document_copy (fragment);
  g_autoptr (GHashTable) groups = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) parameters = g_hash_table_new (NULL, NULL);

  inlay_document_move_to (ours, NULL);
  inlay_document_move_to (theirs, NULL);

  const Merge merge = { self, ours->root, theirs->root, groups, parameters };
  g_auto (Needs) needs = find_needs (theirs, theirs->root);

  choose_names (&merge, &needs);
  if (!check_types (&merge, theirs, &needs, error))
    return NULL;

  inlay_document_move_to (theirs, self->path);
  return add_contents (self, &merge, theirs);
}
