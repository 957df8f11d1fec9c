#include "core/graph/entry.h"

#include <stdlib.h>

#include "core/graph/intern.h"

static const InlayValue unset = { .kind = INLAY_VALUE_UNSET };

/* The caller fills in the children. */
static InlayEntry *
allocate (InlayEntryKind kind, const char *key, const InlayValue *value, guint n_children)
{
  InlayEntry *self = g_malloc (sizeof (InlayEntry) + n_children * sizeof (InlayEntry *));

  self->kind = kind;
  self->n_children = n_children;
  self->key = inlay_intern (key);
  self->location = (InlayLocation){ 0 };
  self->value = *value;
  g_atomic_ref_count_init (&self->references);
  return self;
}

InlayEntry *
inlay_entry_new_value (const char *key, InlayValue value)
{
  return allocate (INLAY_ENTRY_VALUE, key, &value, 0);
}

InlayEntry *
inlay_entry_new_group (InlayEntryKind kind, const char *key, InlayEntry *const *children,
                       guint n_children)
{
  const InlayValue value = { .kind = INLAY_VALUE_FOREIGN,
                             .text = inlay_intern_len (kind == INLAY_ENTRY_LIST ? "[]" : "{}", 2) };
  InlayEntry *self = allocate (kind, key, &value, n_children);

  for (guint i = 0; i < n_children; i++)
    self->children[i] = children != NULL ? children[i] : NULL;
  return self;
}

/* As strcmp(). The first letter mostly decides. */
static inline int
compare_names (const char *a, const char *b)
{
  return *a != *b ? (guchar) *a - (guchar) *b : strcmp (a, b);
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  return compare_names ((*(const InlayEntry *const *) a)->key,
                        (*(const InlayEntry *const *) b)->key);
}

void
inlay_entries_sort (InlayEntry **entries, guint n_entries)
{
  qsort ((void *) entries, n_entries, sizeof (InlayEntry *), compare_keys);
}

InlayEntry *
inlay_entry_renamed (const InlayEntry *self, const char *key)
{
  InlayEntry *copy = allocate (self->kind, key, &self->value, self->n_children);

  copy->location = self->location;
  for (guint i = 0; i < self->n_children; i++)
    copy->children[i] = inlay_entry_ref (self->children[i]);
  return copy;
}

InlayEntry *
inlay_entry_ref (const InlayEntry *self)
{
  InlayEntry *shared = (InlayEntry *) self;

  if (shared != NULL)
    g_atomic_ref_count_inc (&shared->references);
  return shared;
}

void
inlay_entry_unref (InlayEntry *self)
{
  if (self == NULL || !g_atomic_ref_count_dec (&self->references))
    return;
  for (guint i = 0; i < self->n_children; i++)
    inlay_entry_unref (self->children[i]);
  g_free (self);
}

/* Finds the child with @key, or else the index at which it belongs. */
static gboolean
find_child (const InlayEntry *self, const char *key, guint *index)
{
  guint low = 0;
  guint high = self->n_children;

  if (self->kind == INLAY_ENTRY_LIST) {
    guint64 number = self->n_children;

    g_ascii_string_to_unsigned (key, 10, 0, G_MAXINT, &number, NULL);
    *index = (guint) number;
    return number < self->n_children;
  }

  while (low < high) {
    guint middle = low + (high - low) / 2;
    int order = compare_names (key, self->children[middle]->key);

    if (order == 0) {
      *index = middle;
      return TRUE;
    }
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  *index = low;
  return FALSE;
}

const InlayEntry *
inlay_entry_get (const InlayEntry *self, const char *key)
{
  guint index;

  return self != NULL && find_child (self, key, &index) ? self->children[index] : NULL;
}

const InlayEntry *
inlay_entry_get_map (const InlayEntry *self, const char *key)
{
  const InlayEntry *child = inlay_entry_get (self, key);

  return child != NULL && child->kind == INLAY_ENTRY_MAP ? child : NULL;
}

const InlayValue *
inlay_entry_get_value (const InlayEntry *self, const char *key)
{
  const InlayEntry *child = inlay_entry_get (self, key);

  return child != NULL ? &child->value : &unset;
}

const char **
inlay_entry_get_keys (const InlayEntry *self)
{
  const char **keys = g_new0 (const char *, self->n_children + 1);

  for (guint i = 0; i < self->n_children; i++)
    keys[i] = self->children[i]->key;
  return keys;
}

gboolean
inlay_entry_get_stop (const InlayEntry *self, InlayStop *stop)
{
  if (self->value.n_numbers == 2) {
    const InlayValue number = inlay_value_number (self->value.numbers[1]);

    stop->position = self->value.numbers[0];
    return inlay_stop_set_value (stop, &number);
  }
  if (self->kind != INLAY_ENTRY_LIST || self->n_children != 2)
    return FALSE;

  stop->position = self->children[0]->value.numbers[0];
  return self->children[0]->value.n_numbers == 1 &&
         inlay_stop_set_value (stop, &self->children[1]->value);
}

/* A group that stands where @self does. Takes over the references in @children. */
static InlayEntry *
regroup (const InlayEntry *self, const GPtrArray *children)
{
  InlayEntry *group = inlay_entry_new_group (self->kind, self->key,
                                             (InlayEntry *const *) children->pdata, children->len);

  group->location = self->location;
  return group;
}

/* What takes the place of @old, which may be NULL. Returns NULL for no entry. */
static InlayEntry *
replace_value (const InlayEntry *old, const char *key, InlayValue value)
{
  InlayEntry *entry;

  if (value.kind == INLAY_VALUE_UNSET)
    return NULL;
  if (old != NULL && inlay_value_equal (&old->value, &value))
    return inlay_entry_ref (old);

  entry = inlay_entry_new_value (key, value);
  if (old != NULL)
    entry->location = old->location;
  return entry;
}

/* Takes over @child. It replaces the child at @index if @replaces, and removes it if NULL. */
static InlayEntry *
splice (const InlayEntry *self, guint index, gboolean replaces, InlayEntry *child)
{
  g_autoptr (GPtrArray) children = g_ptr_array_sized_new (self->n_children + 1);

  for (guint i = 0; i < index; i++)
    g_ptr_array_add (children, i < self->n_children
                                   ? inlay_entry_ref (self->children[i])
                                   : inlay_entry_new_group (INLAY_ENTRY_MAP, NULL, NULL, 0));
  if (child != NULL)
    g_ptr_array_add (children, child);
  for (guint i = replaces ? index + 1 : index; i < self->n_children; i++)
    g_ptr_array_add (children, inlay_entry_ref (self->children[i]));
  return regroup (self, children);
}

static InlayEntry *
set_within (const InlayEntry *self, const char *key, const char *const *keys, InlayValue value)
{
  g_autoptr (InlayEntry) made = NULL;
  InlayEntryKind kind = INLAY_ENTRY_MAP;
  const InlayEntry *old;
  InlayEntry *child;
  guint index;

  if (keys[0] == NULL)
    return replace_value (self, key, value);

  if (g_str_equal (keys[0], INLAY_KEY_INDEX)) {
    kind = INLAY_ENTRY_LIST;
    keys++;
  }
  if (self == NULL || self->kind != kind) {
    if (value.kind == INLAY_VALUE_UNSET)
      return inlay_entry_ref (self);
    made = inlay_entry_new_group (kind, key, NULL, 0);
    self = made;
  }

  old = find_child (self, keys[0], &index) ? self->children[index] : NULL;
  child = set_within (old, kind == INLAY_ENTRY_MAP ? keys[0] : NULL, keys + 1, value);
  if (child != old)
    return splice (self, index, old != NULL, child);

  inlay_entry_unref (child);
  return inlay_entry_ref (self);
}

InlayEntry *
inlay_entry_set (const InlayEntry *self, const char *const *keys, InlayValue value)
{
  return set_within (self, self->key, keys, value);
}

InlayEntry *
inlay_entry_put (const InlayEntry *self, const char *const *keys, const InlayEntry *entry)
{
  const char *key = self->kind == INLAY_ENTRY_MAP ? g_intern_string (keys[0]) : NULL;
  guint index;
  const InlayEntry *old = find_child (self, keys[0], &index) ? self->children[index] : NULL;
  g_autoptr (InlayEntry) child = NULL;

  if (keys[1] != NULL && old != NULL && old->kind != INLAY_ENTRY_VALUE) {
    child = inlay_entry_put (old, keys + 1, entry);
  } else if (keys[1] != NULL && entry != NULL) {
    g_autoptr (InlayEntry) made = inlay_entry_new_group (INLAY_ENTRY_MAP, key, NULL, 0);

    child = inlay_entry_put (made, keys + 1, entry);
  } else if (keys[1] != NULL) {
    child = inlay_entry_ref (old);
  } else if (entry != NULL) {
    child = entry->key == key ? inlay_entry_ref (entry) : inlay_entry_renamed (entry, key);
  }
  return child != old ? splice (self, index, old != NULL, g_steal_pointer (&child))
                      : inlay_entry_ref (self);
}

void
inlay_entry_replace (InlayEntry **self, InlayEntry *entry)
{
  inlay_entry_unref (*self);
  *self = entry;
}

void
inlay_entry_assign (InlayEntry **self, const char *const *keys, InlayValue value)
{
  inlay_entry_replace (self, inlay_entry_set (*self, keys, value));
}

gboolean
inlay_entry_equal (const InlayEntry *a, const InlayEntry *b)
{
  if (a == b || a == NULL || b == NULL)
    return a == b;
  if (a->n_children != b->n_children || !inlay_value_equal (&a->value, &b->value))
    return FALSE;

  for (guint i = 0; i < a->n_children; i++)
    if (a->children[i]->key != b->children[i]->key ||
        !inlay_entry_equal (a->children[i], b->children[i]))
      return FALSE;
  return TRUE;
}

/* One of @rewrite and @filter is NULL. */
static InlayEntry *
replace_matches (const InlayEntry *self, const char *const *pattern, InlayRewriteFunc rewrite,
                 InlayEntryFilter filter, gconstpointer data)
{
  const gboolean matches_all = g_str_equal (pattern[0], "*");
  /* NULL until one differs, which is seldom. */
  g_autoptr (GPtrArray) children = NULL;

  for (guint i = 0; i < self->n_children; i++) {
    const InlayEntry *old = self->children[i];
    InlayEntry *child;

    if (!matches_all && g_strcmp0 (pattern[0], old->key) != 0)
      child = inlay_entry_ref (old);
    else if (pattern[1] != NULL)
      child = replace_matches (old, pattern + 1, rewrite, filter, data);
    else if (filter != NULL)
      child = filter (old, data);
    else
      child = replace_value (old, old->key, rewrite (self, old, data));

    if (children == NULL && child != old) {
      children = g_ptr_array_sized_new (self->n_children);
      for (guint j = 0; j < i; j++)
        g_ptr_array_add (children, inlay_entry_ref (self->children[j]));
    }
    if (children == NULL)
      inlay_entry_unref (child);
    else if (child != NULL)
      g_ptr_array_add (children, child);
  }
  return children != NULL ? regroup (self, children) : inlay_entry_ref (self);
}

InlayEntry *
inlay_entry_rewrite (const InlayEntry *self, const char *const *pattern, InlayRewriteFunc rewrite,
                     gconstpointer data)
{
  return replace_matches (self, pattern, rewrite, NULL, data);
}

InlayEntry *
inlay_entry_filter (const InlayEntry *self, const char *const *pattern, InlayEntryFilter filter,
                    gconstpointer data)
{
  return replace_matches (self, pattern, NULL, filter, data);
}
