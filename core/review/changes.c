#include "core/review/changes.h"

#include <math.h>

#include "core/graph/document-private.h"

/* Past these, what was renamed shows as removed and added. */
#define MAX_PAIRS 1000000
#define MAX_ROUNDS 32

typedef struct {
  GPtrArray *differences;
  /* The keys that lead here. */
  GPtrArray *keys;
  /* Of the nodes that are being compared; their types give the defaults. */
  const InlayDocument *before;
  const InlayDocument *after;
} Walk;

static void
difference_free (gpointer data)
{
  InlayDifference *self = data;

  g_free (self->place);
  g_free (self->label);
  g_free (self->before);
  g_free (self->after);
  g_free (self);
}

static void
append_numbers (GString *text, const double *numbers, guint count)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i < count; i++)
    g_string_append_printf (text, "%s%s",
                            i > 0       ? ", "
                            : count > 1 ? "["
                                        : "",
                            inlay_format_number (numbers[i], buffer));
  if (count > 1)
    g_string_append_c (text, ']');
}

static void
append_value (GString *text, const InlayValue *value)
{
  switch (value->kind) {
  case INLAY_VALUE_NUMBERS:
    append_numbers (text, value->numbers, value->n_numbers);
    break;
  case INLAY_VALUE_BOOLEAN:
    g_string_append (text, value->boolean ? "true" : "false");
    break;
  case INLAY_VALUE_STRING:
    g_string_append_printf (text, "\"%s\"", value->text);
    break;
  case INLAY_VALUE_STOPS:
    for (guint i = 0; i < value->stops->n_stops; i++) {
      const InlayValue stop = inlay_stop_get_value (&value->stops->at[i]);

      g_string_append (text, i > 0 ? "; " : "");
      append_numbers (text, &value->stops->at[i].position, 1);
      g_string_append (text, ": ");
      append_value (text, &stop);
    }
    break;
  case INLAY_VALUE_LINK:
    g_string_append_printf (text, "from %s%s%s", value->text, value->output != NULL ? "." : "",
                            value->output != NULL ? value->output : "");
    break;
  case INLAY_VALUE_PARAMETER:
    g_string_append_printf (text, "parameter %s", value->text);
    break;
  case INLAY_VALUE_GROUP_INPUT:
    g_string_append_printf (text, "input %s", value->text);
    break;
  default:
    g_string_append (text, value->text);
  }
}

static char *
describe (const InlayValue *value)
{
  GString *text = g_string_new (NULL);

  append_value (text, value);
  return g_string_free (text, FALSE);
}

static const char *
key_at (const Walk *self, guint depth)
{
  return depth < self->keys->len ? self->keys->pdata[depth] : "";
}

/* How many keys lead to the node that this is in, or 0 if it is in none. */
static guint
node_depth (const Walk *self)
{
  const guint start = g_str_equal (key_at (self, 0), "groups") ? 2 : 0;

  return g_str_equal (key_at (self, start), "nodes") && self->keys->len > start + 1 ? start + 2 : 0;
}

static const char *
get_input_name (const Walk *self)
{
  const guint depth = node_depth (self);

  return depth > 0 && self->keys->len > depth + 1 && g_str_equal (key_at (self, depth), "inputs")
             ? key_at (self, depth + 1)
             : NULL;
}

/* Takes over @before and @after. */
static void
record (const Walk *self, InlayDifferenceKind kind, char *before, char *after)
{
  const guint depth = node_depth (self);
  g_autofree char *node = depth > 2   ? g_strjoin ("/", key_at (self, 1), key_at (self, 3), NULL)
                          : depth > 0 ? g_strdup (key_at (self, 1))
                                      : NULL;
  const char *input = get_input_name (self);
  char *place = g_strjoinv ("/", (GStrv) self->keys->pdata);
  char *label = node != NULL && self->keys->len == depth + (input != NULL ? 2 : 0)
                    ? g_strjoin (".", node, input, NULL)
                    : g_strdup (place);
  const InlayDifference difference = {
    kind, place, g_intern_string (node), g_intern_string (input), label, before, after
  };

  g_ptr_array_add (self->differences, g_memdup2 (&difference, sizeof difference));
}

static gboolean
same_source (const InlaySource *a, const InlaySource *b)
{
  gboolean same = a->kind == b->kind && a->type == b->type && a->stops == b->stops;

  if (same && a->kind == INLAY_SOURCE_LINK)
    return a->output == b->output && inlay_node_get_name (a->node) == inlay_node_get_name (b->node);
  for (guint i = 0; same && i < 3; i++)
    same = fabs (a->numbers[i] - b->numbers[i]) <= 1e-7 * fabs (a->numbers[i]);
  return same && (g_strcmp0 (a->text, b->text) == 0 || a->type == INLAY_DATA_COLOR ||
                  a->type == INLAY_DATA_CHOICE);
}

/* FALSE if it is not an input of a known node, or is wrong, or comes from elsewhere. */
static gboolean
read_input (const Walk *self, const InlayDocument *document, InlaySource *source)
{
  const InlayNode *node = inlay_document_find_node (document, key_at (self, 1));
  const InlayNodeType *type = node != NULL ? inlay_node_get_node_type (node) : NULL;
  const char *name = get_input_name (self);
  const int input = type != NULL && name != NULL && node_depth (self) == 2
                        ? inlay_node_type_find_input (type, name)
                        : -1;

  if (input < 0)
    return FALSE;

  const InlayValue *value = inlay_node_get_input (node, name);

  *source = inlay_input_get_default (&type->inputs[input]);
  return value->kind == INLAY_VALUE_UNSET ||
         (value->kind != INLAY_VALUE_PARAMETER &&
          inlay_document_read_value (document, &type->inputs[input], value, source) ==
              INLAY_FAULT_NONE);
}

static gboolean
means_the_same (const Walk *self)
{
  InlaySource before, after;

  return read_input (self, self->before, &before) && read_input (self, self->after, &after) &&
         same_source (&before, &after);
}

static gboolean
is_only_for_show (const Walk *self)
{
  const guint depth = g_str_equal (key_at (self, 0), "groups") ? 2 : 0;

  return self->keys->len == depth + 1 &&
         g_strv_contains (INLAY_KEYS ("layout", "notes"), key_at (self, depth));
}

static void compare (Walk *self, const char *key, const InlayEntry *before,
                     const InlayEntry *after);

static const InlayEntry *
get_child (const InlayEntry *entry, guint index)
{
  return entry != NULL && index < entry->n_children ? entry->children[index] : NULL;
}

/* Maps are in order of key, and lists have none. */
static void
compare_children (Walk *self, const InlayEntry *before, const InlayEntry *after)
{
  for (guint i = 0, j = 0;;) {
    const InlayEntry *old = get_child (before, i);
    const InlayEntry *new = get_child (after, j);

    if (old == NULL && new == NULL)
      break;

    const int order = old == NULL ? 1 : new == NULL ? -1 : g_strcmp0 (old->key, new->key);
    const char *key = order <= 0 ? old->key : new->key;
    g_autofree char *index = key == NULL ? g_strdup_printf ("%u", MAX (i, j)) : NULL;

    compare (self, key != NULL ? key : index, order <= 0 ? old : NULL, order >= 0 ? new : NULL);
    i += order <= 0;
    j += order >= 0;
  }
}

static gboolean
has_children (const InlayEntry *entry)
{
  return entry == NULL || entry->kind != INLAY_ENTRY_VALUE;
}

static char *
describe_entry (const InlayEntry *entry, gboolean is_node)
{
  if (entry == NULL)
    return NULL;

  const InlayValue *type = inlay_entry_get_value (entry, "type");

  return is_node && type->kind == INLAY_VALUE_STRING ? g_strdup (type->text)
                                                     : describe (&entry->value);
}

static void
compare_here (Walk *self, const InlayEntry *before, const InlayEntry *after)
{
  const gboolean is_node = self->keys->len == node_depth (self);
  const gboolean is_container = has_children (before) && has_children (after) &&
                                (before == NULL || after == NULL || before->kind == after->kind);
  const InlayDifferenceKind kind = before == NULL  ? INLAY_DIFFERENCE_ADDED
                                   : after == NULL ? INLAY_DIFFERENCE_REMOVED
                                                   : INLAY_DIFFERENCE_CHANGED;

  if (is_container ? is_node && kind != INLAY_DIFFERENCE_CHANGED : !means_the_same (self))
    record (self, kind, describe_entry (before, is_node), describe_entry (after, is_node));
  if (is_container && !(is_node && after == NULL))
    compare_children (self, before, after);
}

static void
compare (Walk *self, const char *key, const InlayEntry *before, const InlayEntry *after)
{
  const gboolean is_type_of_new_node = before == NULL && g_str_equal (key, "type") &&
                                       self->keys->len > 0 && self->keys->len == node_depth (self);

  g_ptr_array_add (self->keys, (gpointer) key);
  if (!is_type_of_new_node && !is_only_for_show (self) && !inlay_entry_equal (before, after))
    compare_here (self, before, after);
  g_ptr_array_remove_index (self->keys, self->keys->len - 1);
}

static InlayEntry *
gather_contents (const InlayDocument *document)
{
  InlayEntry *root = inlay_entry_ref (document->root);

  inlay_document_store_nodes (document, &root);
  return root;
}

static GPtrArray *
list_unmatched (const InlayDocument *document, const InlayDocument *other)
{
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < inlay_document_get_n_nodes (document); i++) {
    const char *name = inlay_node_get_name (inlay_document_get_node (document, i));

    if (inlay_document_find_node (other, name) == NULL)
      g_ptr_array_add (names, (gpointer) name);
  }
  return names;
}

/* A node that went and one that came with the same contents are one node. Renaming it in @before
 * may show another pair, which it feeds. Returns whether there was any. */
static gboolean
undo_renamings (Walk *self, InlayDocument *before)
{
  g_autoptr (GPtrArray) gone = list_unmatched (before, self->after);
  g_autoptr (GPtrArray) come = list_unmatched (self->after, before);
  const guint n_known = self->differences->len;

  for (guint i = 0; i < gone->len && (gsize) gone->len * come->len <= MAX_PAIRS; i++) {
    for (guint j = 0; j < come->len; j++) {
      if (!inlay_entry_equal (
              inlay_document_find_node (before, gone->pdata[i])->state.entry,
              inlay_document_find_node (self->after, come->pdata[j])->state.entry) ||
          !inlay_document_rename_node (before, gone->pdata[i], come->pdata[j], NULL))
        continue;

      g_ptr_array_add (self->keys, (gpointer) "nodes");
      g_ptr_array_add (self->keys, come->pdata[j]);
      record (self, INLAY_DIFFERENCE_RENAMED, g_strdup (gone->pdata[i]), g_strdup (come->pdata[j]));
      g_ptr_array_set_size (self->keys, 0);
      g_ptr_array_remove_index (come, j);
      break;
    }
  }
  return self->differences->len > n_known;
}

GPtrArray *
inlay_document_diff (const InlayDocument *before, const InlayDocument *after)
{
  g_autoptr (InlayDocument) renamed = inlay_document_copy (before);
  g_autoptr (GPtrArray) keys = g_ptr_array_new_null_terminated (8, NULL, TRUE);
  Walk self = { g_ptr_array_new_with_free_func (difference_free), keys, renamed, after };

  for (guint round = 0; round < MAX_ROUNDS && undo_renamings (&self, renamed); round++)
    continue;

  g_autoptr (InlayEntry) old = gather_contents (renamed);
  g_autoptr (InlayEntry) new = gather_contents (after);

  compare_children (&self, old, new);
  return self.differences;
}
