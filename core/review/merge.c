#include "core/review/merge.h"

/* One place in each file. Any may be NULL. */
typedef struct {
  const InlayEntry *base;
  const InlayEntry *ours;
  const InlayEntry *theirs;
} Versions;

static InlayEntry *merge (Versions versions, const char *place, GPtrArray *conflicts);

/* Two nodes, parameters or groups that only share a name must not be mixed. */
static gboolean
can_mix (Versions versions)
{
  if (versions.ours == NULL || versions.ours->kind != INLAY_ENTRY_MAP || versions.theirs == NULL ||
      versions.theirs->kind != INLAY_ENTRY_MAP ||
      (versions.base != NULL && versions.base->kind != INLAY_ENTRY_MAP))
    return FALSE;

  const InlayValue *type = inlay_entry_get_value (versions.ours, "type");
  const InlayEntry *outputs = inlay_entry_get (versions.ours, "outputs");

  if (type->kind == INLAY_VALUE_STRING)
    return inlay_value_equal (type, inlay_entry_get_value (versions.theirs, "type")) &&
           inlay_value_equal (type, inlay_entry_get_value (versions.base, "type"));
  return versions.base != NULL || outputs == NULL || outputs->kind != INLAY_ENTRY_LIST;
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

/* Those of either side, in order. */
static GPtrArray *
list_keys (Versions versions)
{
  GPtrArray *keys = g_ptr_array_new ();

  for (guint i = 0; i < versions.ours->n_children; i++)
    g_ptr_array_add (keys, (gpointer) versions.ours->children[i]->key);
  for (guint i = 0; i < versions.theirs->n_children; i++)
    if (inlay_entry_get (versions.ours, versions.theirs->children[i]->key) == NULL)
      g_ptr_array_add (keys, (gpointer) versions.theirs->children[i]->key);
  g_ptr_array_sort (keys, compare_keys);
  return keys;
}

static InlayEntry *
mix (Versions versions, const char *place, GPtrArray *conflicts)
{
  g_autoptr (GPtrArray) keys = list_keys (versions);
  g_autoptr (GPtrArray) children = g_ptr_array_new ();
  /* In a list of nodes, "layout" is a name like any other. */
  const gboolean has_layout =
      *place == '\0' || inlay_entry_get_map (versions.ours, "nodes") != NULL;

  for (guint i = 0; i < keys->len; i++) {
    const char *key = keys->pdata[i];
    g_autofree char *inner = g_build_path ("/", place, key, NULL);
    InlayEntry *child = merge ((Versions){ inlay_entry_get (versions.base, key),
                                           inlay_entry_get (versions.ours, key),
                                           inlay_entry_get (versions.theirs, key) },
                               inner, has_layout && g_str_equal (key, "layout") ? NULL : conflicts);

    if (child != NULL)
      g_ptr_array_add (children, child);
  }
  return inlay_entry_new_group (INLAY_ENTRY_MAP, versions.ours->key,
                                (InlayEntry *const *) children->pdata, children->len);
}

/* A file leaves out a map that is empty, so removing a node's last input removes "inputs". */
static gboolean
is_left_out_if_empty (const InlayEntry *entry)
{
  return entry->kind == INLAY_ENTRY_MAP &&
         inlay_entry_get_value (entry, "type")->kind != INLAY_VALUE_STRING &&
         g_strv_contains (INLAY_KEYS ("inputs", "parameters", "groups", "layout", "notes"),
                          entry->key);
}

/* @conflicts is NULL where they do not count. */
static InlayEntry *
merge (Versions versions, const char *place, GPtrArray *conflicts)
{
  if (inlay_entry_equal (versions.base, versions.ours))
    return inlay_entry_ref (versions.theirs);
  if (inlay_entry_equal (versions.base, versions.theirs) ||
      inlay_entry_equal (versions.ours, versions.theirs))
    return inlay_entry_ref (versions.ours);

  const InlayEntry *present = versions.ours ?: versions.theirs;
  g_autoptr (InlayEntry) empty =
      present->key != NULL && is_left_out_if_empty (present)
          ? inlay_entry_new_group (INLAY_ENTRY_MAP, present->key, NULL, 0)
          : NULL;
  const Versions filled = { versions.base, versions.ours ?: empty, versions.theirs ?: empty };

  if (can_mix (filled))
    return mix (filled, place, conflicts);
  if (conflicts != NULL)
    g_ptr_array_add (conflicts, g_strdup (place));
  return inlay_entry_ref (versions.ours);
}

InlayEntry *
inlay_merge (const InlayEntry *base, const InlayEntry *ours, const InlayEntry *theirs,
             GPtrArray *conflicts)
{
  return merge ((Versions){ base, ours, theirs }, "", conflicts);
}
