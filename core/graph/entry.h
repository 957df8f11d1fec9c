/* The tree that a document's contents are kept in. It has the shape of the file, so whatever a file
 * holds has a place in it. Entries never change once shared: an edit makes new ones along one path
 * and shares the rest, which makes copies and undo steps cheap, and safe across threads. */
#pragma once

#include "core/graph/finding.h"
#include "core/graph/value.h"

G_BEGIN_DECLS

typedef enum {
  INLAY_ENTRY_VALUE,
  INLAY_ENTRY_LIST,
  INLAY_ENTRY_MAP,
} InlayEntryKind;

typedef struct InlayEntry InlayEntry;

struct InlayEntry {
  InlayEntryKind kind;
  guint n_children;
  gatomicrefcount references;
  /* Interned; NULL in a list. */
  const char *key;
  /* Of the key; in a list, of the value. */
  InlayLocation location;
  /* For a list or a map, foreign "[]" or "{}", so that it is the wrong type for any value. */
  InlayValue value;
  /* A map's are in order of key, and no two keys are equal. */
  InlayEntry *children[];
};

/* A sequence of keys, for inlay_entry_set() and inlay_entry_rewrite(). */
#define INLAY_KEYS(...) ((const char *const[]){ __VA_ARGS__, NULL })

InlayEntry *inlay_entry_new_value (const char *key, InlayValue value);
/* Takes over the references in @children. If that is NULL, the caller fills them in. */
InlayEntry *inlay_entry_new_group (InlayEntryKind kind, const char *key,
                                   InlayEntry *const *children, guint n_children);
/* Puts @entries in the order that a map's children must have. */
void inlay_entries_sort (InlayEntry **entries, guint n_entries);
/* The same contents under another key. */
InlayEntry *inlay_entry_renamed (const InlayEntry *self, const char *key);

/* These accept NULL. */
InlayEntry *inlay_entry_ref (const InlayEntry *self);
void inlay_entry_unref (InlayEntry *self);

/* A map's child, or a list's if @key is an index. NULL if there is none, or @self is NULL. */
const InlayEntry *inlay_entry_get (const InlayEntry *self, const char *key);
/* As inlay_entry_get(), but NULL unless the child is a map. */
const InlayEntry *inlay_entry_get_map (const InlayEntry *self, const char *key);
/* The child's value; INLAY_VALUE_UNSET if there is no such child. */
const InlayValue *inlay_entry_get_value (const InlayEntry *self, const char *key);
/* A map's keys, NULL-terminated. Free the array alone. */
const char **inlay_entry_get_keys (const InlayEntry *self);

/* Returns FALSE unless the entry is a position and its number or colour. */
gboolean inlay_entry_get_stop (const InlayEntry *self, InlayStop *stop);

/* Returns @self with @value at @keys, or a new reference to @self if that changes nothing. What
 * leads there is made: a list where the key is INLAY_KEY_INDEX followed by an index, else a map.
 * INLAY_VALUE_UNSET removes the entry. */
InlayEntry *inlay_entry_set (const InlayEntry *self, const char *const *keys, InlayValue value);
#define INLAY_KEY_INDEX "\xff"

/* The same for a whole entry, whose own key does not count. NULL removes it. Maps that lead there
 * are made, and an index one past a list's end appends. */
InlayEntry *inlay_entry_put (const InlayEntry *self, const char *const *keys,
                             const InlayEntry *entry);

/* Drops *@self for @entry, which it takes over and which may have been made from it. */
void inlay_entry_replace (InlayEntry **self, InlayEntry *entry);
/* inlay_entry_set(), in place. */
void inlay_entry_assign (InlayEntry **self, const char *const *keys, InlayValue value);

/* Whether they would be written alike, apart from their own keys. Either may be NULL. */
gboolean inlay_entry_equal (const InlayEntry *a, const InlayEntry *b);

/* Returns a new reference to what should take the place of @entry. */
typedef InlayEntry *(*InlayEntryFilter) (const InlayEntry *entry, gconstpointer data);

/* Returns what @entry, a child of @parent, should hold instead. INLAY_VALUE_UNSET removes it. */
typedef InlayValue (*InlayRewriteFunc) (const InlayEntry *parent, const InlayEntry *entry,
                                        gconstpointer data);

/* Returns @self with each entry that @pattern leads to rewritten, or a new reference to @self if
 * that changes nothing. In @pattern, "*" stands for every child. */
InlayEntry *inlay_entry_rewrite (const InlayEntry *self, const char *const *pattern,
                                 InlayRewriteFunc rewrite, gconstpointer data);

/* The same, for replacing whole entries. */
InlayEntry *inlay_entry_filter (const InlayEntry *self, const char *const *pattern,
                                InlayEntryFilter filter, gconstpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayEntry, inlay_entry_unref)

G_END_DECLS
