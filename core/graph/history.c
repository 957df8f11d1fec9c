/* Undo and redo. A step holds, for each thing that it touched, the version that the document does
 * not; so undoing and redoing are the same exchange, and a long drag takes no more room than a
 * short one. */
#include "core/graph/groups.h"

typedef struct {
  /* From an interned name to an InlayNodeState. */
  GHashTable *nodes;
  /* NULL if the step left the root alone. */
  InlayEntry *root;
  InlayChange changes;
  /* Stands for the document as this step leaves it. */
  guint64 version;
} Step;

struct InlayHistory {
  GPtrArray *steps;
  /* The steps from here on have been undone. */
  guint n_done;
  guint64 last_version;
  guint64 saved_version;

  guint n_open_groups;
  /* Whether the open group has changed anything, and so has a step: the last. */
  gboolean group_has_step;
  /* Whether the last step is the latest thing that was asked for, so that it can be continued. */
  gboolean can_continue;
  gboolean continues;

  /* Of the edit under way. */
  InlayChange unannounced;
  gboolean was_modified;

  guint n_freezes;
  InlayChange frozen;
};

static void
node_state_free (gpointer data)
{
  InlayNodeState *state = data;

  inlay_entry_unref (state->entry);
  g_free (state);
}

static void
step_free (gpointer data)
{
  Step *step = data;

  g_hash_table_unref (step->nodes);
  inlay_entry_unref (step->root);
  g_free (step);
}

InlayHistory *
inlay_history_new (void)
{
  InlayHistory *self = g_new0 (InlayHistory, 1);

  self->steps = g_ptr_array_new_with_free_func (step_free);
  return self;
}

void
inlay_history_free (InlayHistory *self)
{
  g_ptr_array_unref (self->steps);
  g_free (self);
}

/* The inside of a group keeps no steps of its own. */
static InlayHistory *
get_history (const InlayDocument *self)
{
  return inlay_document_get_whole (self)->history;
}

static guint64
get_version (const InlayHistory *self)
{
  const Step *last = self->n_done > 0 ? g_ptr_array_index (self->steps, self->n_done - 1) : NULL;

  return last != NULL ? last->version : 0;
}

/* The step that a change belongs in. */
static Step *
note_change (InlayHistory *self, InlayChange changes)
{
  Step *step;

  if (!self->group_has_step && !(self->continues && self->can_continue)) {
    step = g_new0 (Step, 1);
    step->nodes = g_hash_table_new_full (NULL, NULL, NULL, node_state_free);
    g_ptr_array_set_size (self->steps, (int) self->n_done);
    g_ptr_array_add (self->steps, step);
    self->n_done++;
  }
  self->group_has_step = TRUE;
  self->unannounced |= changes;

  step = g_ptr_array_index (self->steps, self->n_done - 1);
  step->changes |= changes;
  step->version = ++self->last_version;
  return step;
}

static gboolean
node_has_state (const InlayNode *node, const InlayNodeState *state)
{
  if (node == NULL)
    return state->entry == NULL;
  return node->state.entry == state->entry && node->state.has_position == state->has_position &&
         node->state.position[0] == state->position[0] &&
         node->state.position[1] == state->position[1];
}

void
inlay_document_change_node (InlayDocument *self, const char *name, InlayNodeState state,
                            InlayChange changes)
{
  const gboolean differs =
      !node_has_state (g_hash_table_lookup (self->nodes_by_name, name), &state);

  if (differs && self->inside != NULL) {
    inlay_document_swap_node (self, name, &state);
    inlay_inside_note_change (self->inside, changes);
    self->history->unannounced |= changes;
  } else if (differs) {
    Step *step = note_change (self->history, changes);

    inlay_document_swap_node (self, name, &state);
    if (!g_hash_table_contains (step->nodes, name)) {
      g_hash_table_insert (step->nodes, (gpointer) name, g_memdup2 (&state, sizeof state));
      return;
    }
  }
  inlay_entry_unref (state.entry);
}

void
inlay_document_change_root (InlayDocument *self, InlayEntry *root, InlayChange changes)
{
  if (self->inside != NULL) {
    inlay_document_edit_root (inlay_document_get_whole (self), g_steal_pointer (&root), changes);
  } else if (root != self->root) {
    Step *step = note_change (self->history, changes);

    inlay_document_swap_root (self, &root);
    if (inlay_document_update_groups (self))
      note_change (self->history, INLAY_CHANGE_STRUCTURE);
    if (step->root == NULL)
      step->root = g_steal_pointer (&root);
  }
  inlay_entry_unref (root);
}

static void
announce (InlayDocument *self, InlayChange changes, gboolean was_modified)
{
  if (was_modified != inlay_document_is_modified (self))
    changes |= INLAY_CHANGE_FILE;
  if (self->history->n_freezes > 0)
    self->history->frozen |= changes;
  else if (changes != 0)
    inlay_document_announce (self, changes);
}

void
inlay_document_freeze_changes (InlayDocument *self)
{
  self->history->n_freezes++;
}

void
inlay_document_thaw_changes (InlayDocument *self)
{
  const InlayChange changes = self->history->frozen;

  g_return_if_fail (self->history->n_freezes > 0);

  self->history->n_freezes--;
  self->history->frozen = 0;
  announce (self, changes, inlay_document_is_modified (self));
}

void
inlay_document_begin_edit (InlayDocument *self)
{
  inlay_document_begin_group (self);
  self->history->unannounced = 0;
  self->history->was_modified = inlay_document_is_modified (self);
}

void
inlay_document_end_edit (InlayDocument *self)
{
  inlay_document_end_group (self);
  announce (self, self->history->unannounced, self->history->was_modified);
}

void
inlay_document_begin_group (InlayDocument *self)
{
  self->history->n_open_groups++;
  if (self->inside != NULL)
    inlay_document_begin_group (inlay_document_get_whole (self));
}

void
inlay_document_end_group (InlayDocument *self)
{
  InlayHistory *history = self->history;

  g_return_if_fail (history->n_open_groups > 0);

  if (--history->n_open_groups == 0)
    inlay_document_write_back (self);
  if (self->inside != NULL)
    inlay_document_end_group (inlay_document_get_whole (self));
  if (history->n_open_groups > 0)
    return;

  /* A drag whose first edit changed nothing must not go on to join an earlier step. */
  history->can_continue = history->group_has_step || (history->continues && history->can_continue);
  history->group_has_step = FALSE;
  history->continues = FALSE;
}

void
inlay_document_continue_step (InlayDocument *self)
{
  get_history (self)->continues = TRUE;
}

gboolean
inlay_document_can_undo (const InlayDocument *self)
{
  return get_history (self)->n_done > 0;
}

gboolean
inlay_document_can_redo (const InlayDocument *self)
{
  return get_history (self)->n_done < get_history (self)->steps->len;
}

/* Undoes or redoes the one step that lies between here and having @n_done done. */
static void
travel (InlayDocument *self, guint n_done)
{
  InlayHistory *history = self->history;
  Step *step = g_ptr_array_index (history->steps, MIN (n_done, history->n_done));
  gboolean was_modified = inlay_document_is_modified (self);
  GHashTableIter iter;
  gpointer name;
  gpointer state;

  g_hash_table_iter_init (&iter, step->nodes);
  while (g_hash_table_iter_next (&iter, &name, &state))
    inlay_document_swap_node (self, name, state);
  if (step->root != NULL)
    inlay_document_swap_root (self, &step->root);
  inlay_document_update_groups (self);

  history->n_done = n_done;
  history->group_has_step = FALSE;
  history->can_continue = FALSE;
  announce (self, step->changes, was_modified);
}

void
inlay_document_undo (InlayDocument *self)
{
  if (inlay_document_can_undo (self))
    travel (inlay_document_get_whole (self), get_history (self)->n_done - 1);
}

void
inlay_document_redo (InlayDocument *self)
{
  if (inlay_document_can_redo (self))
    travel (inlay_document_get_whole (self), get_history (self)->n_done + 1);
}

gboolean
inlay_document_is_modified (const InlayDocument *self)
{
  return get_version (get_history (self)) != get_history (self)->saved_version;
}

guint64
inlay_document_get_version (const InlayDocument *self)
{
  return get_version (get_history (self));
}

void
inlay_document_mark_saved (InlayDocument *self, guint64 version)
{
  self->history->saved_version = version;
}

static void
filter_entry (InlayEntry **entry, InlayEntryFilter filter, gconstpointer data)
{
  g_autoptr (InlayEntry) old = *entry;

  if (old != NULL)
    *entry = filter (old, data);
}

void
inlay_history_filter (InlayHistory *self, InlayEntryFilter filter_node,
                      InlayEntryFilter filter_root, gconstpointer data)
{
  for (guint i = 0; i < self->steps->len; i++) {
    Step *step = g_ptr_array_index (self->steps, i);
    GHashTableIter iter;
    gpointer state;

    g_hash_table_iter_init (&iter, step->nodes);
    while (g_hash_table_iter_next (&iter, NULL, &state))
      filter_entry (&((InlayNodeState *) state)->entry, filter_node, data);
    filter_entry (&step->root, filter_root, data);
  }
}
