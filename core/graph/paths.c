/* The paths in a document, which are relative to its file. */
#include <stdlib.h>

#include "core/graph/document-private.h"
#include "core/graph/expansion.h"

/* As many as the kernel follows. */
#define MAX_LINKS 40

typedef struct {
  const InlayDocument *document;
  /* NULL for a document that has never been saved. */
  const char *old_folder;
  const char *new_folder;
  /* If set, the document stays where it is, and this chooses other files for it. */
  InlayReplaceFileFunc replace;
  gpointer user_data;
  /* Of the node that is being rewritten. */
  const InlayNodeType *node_type;
} Move;

/* Makes @path absolute, with the links in its folder followed if that exists. */
static char *
with_real_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *real_folder = realpath (folder, NULL);

  return real_folder != NULL ? g_canonicalize_filename (name, real_folder)
                             : g_canonicalize_filename (path, NULL);
}

char *
inlay_follow_links (const char *path)
{
  char *real = with_real_folder (path);

  for (guint i = 0; i < MAX_LINKS; i++) {
    g_autofree char *target = g_file_read_link (real, NULL);
    g_autofree char *folder = g_path_get_dirname (real);

    if (target == NULL)
      break;
    g_free (real);
    real = inlay_resolve_path (folder, target);
  }
  return real;
}

char *
inlay_resolve_path (const char *folder, const char *path)
{
  g_autofree char *joined =
      g_path_is_absolute (path) ? g_strdup (path) : g_build_filename (folder, path, NULL);

  /* A file from Windows. */
  if (strchr (path, '\\') != NULL && !g_file_test (joined, G_FILE_TEST_EXISTS)) {
    g_autofree char *slashed = g_strdelimit (g_strdup (path), "\\", '/');
    g_autofree char *found = inlay_resolve_path (folder, slashed);

    if (g_file_test (found, G_FILE_TEST_EXISTS))
      return g_steal_pointer (&found);
  }
  /* After a symbolic link, ".." does not undo the step before it. */
  return strstr (path, "/../") != NULL ? with_real_folder (joined)
                                       : g_canonicalize_filename (joined, NULL);
}

/* Both are absolute and canonical. */
static char *
climb_to (const char *folder, const char *path)
{
  g_auto (GStrv) from = g_strsplit (folder + 1, "/", -1);
  g_auto (GStrv) to = g_strsplit (path + 1, "/", -1);
  GString *relative = g_string_new (NULL);
  g_autofree char *descent = NULL;
  guint shared = 0;

  while (from[shared] != NULL && g_strcmp0 (from[shared], to[shared]) == 0)
    shared++;
  for (guint i = shared; from[i] != NULL; i++)
    g_string_append (relative, "../");

  descent = g_strjoinv ("/", to + shared);
  g_string_append (relative, *descent != '\0' ? descent : ".");
  return g_string_free (relative, FALSE);
}

char *
inlay_make_relative_path (const char *folder, const char *path)
{
  g_autofree char *real_path = with_real_folder (path);
  g_autofree char *through = climb_to (folder, path);
  g_autofree char *around = climb_to (folder, real_path);

  if (!g_str_has_prefix (through, "../") || strlen (through) <= strlen (around))
    return g_steal_pointer (&through);
  return g_steal_pointer (&around);
}

const char *
inlay_document_get_path (const InlayDocument *self)
{
  return self->path;
}

char *
inlay_resolve_path_or_here (const char *folder, const char *path)
{
  g_autofree char *current = folder == NULL ? g_get_current_dir () : NULL;

  return inlay_resolve_path (folder != NULL ? folder : current, path);
}

char *
inlay_document_resolve_path (const InlayDocument *self, const char *path)
{
  return inlay_resolve_path_or_here (self->folder, path);
}

char *
inlay_document_relative_path (const InlayDocument *self, const char *path)
{
  g_autofree char *absolute = inlay_resolve_path_or_here (self->folder, path);

  return self->folder != NULL ? inlay_make_relative_path (self->folder, absolute)
                              : g_steal_pointer (&absolute);
}

void
inlay_document_set_path (InlayDocument *self, const char *path)
{
  g_autofree char *real = inlay_follow_links (path);
  /* @path may be the one that is about to be freed. */
  char *absolute = inlay_resolve_path_or_here (NULL, path);

  g_free (self->path);
  self->path = absolute;
  g_free (self->folder);
  self->folder = g_path_get_dirname (real);
}

static InlayValue
replace_path (const Move *move, InlayValue path)
{
  g_autofree char *absolute = inlay_document_resolve_path (move->document, path.text);
  g_autofree char *replacement = move->replace (absolute, move->user_data);

  if (replacement == NULL)
    return path;

  g_autofree char *stored = inlay_document_relative_path (move->document, replacement);

  return inlay_value_string (stored);
}

static InlayValue
move_path (const InlayEntry *parent, const InlayEntry *entry, gconstpointer data)
{
  const Move *move = data;
  const char *path = entry->value.text;
  g_autofree char *absolute = NULL;
  g_autofree char *relative = NULL;

  if (entry->value.kind != INLAY_VALUE_STRING || *path == '\0')
    return entry->value;
  if (move->replace != NULL)
    return replace_path (move, entry->value);
  /* These were written into a file on purpose. The second starts with a Windows drive. */
  if (move->old_folder != NULL &&
      (g_path_is_absolute (path) || (g_ascii_isalpha (path[0]) && path[1] == ':')))
    return entry->value;

  absolute = inlay_resolve_path_or_here (move->old_folder, path);
  relative =
      move->new_folder != NULL ? inlay_make_relative_path (move->new_folder, absolute) : NULL;
  return inlay_value_string (relative ?: absolute);
}

static InlayValue
move_input (const InlayEntry *parent, const InlayEntry *entry, gconstpointer data)
{
  const InlayNodeType *type = ((const Move *) data)->node_type;
  int input = entry->key != NULL ? inlay_node_type_find_input (type, entry->key) : -1;

  return input >= 0 && type->inputs[input].type == INLAY_DATA_FILE ? move_path (parent, entry, data)
                                                                   : entry->value;
}

static InlayValue
move_parameter (const InlayEntry *parent, const InlayEntry *entry, gconstpointer data)
{
  return inlay_parameter_from_entry (parent).type == INLAY_DATA_FILE
             ? move_path (parent, entry, data)
             : entry->value;
}

gboolean
inlay_mesh_name_is_path (const char *mesh)
{
  return strpbrk (mesh, "./") != NULL;
}

static InlayValue
move_mesh (const InlayEntry *parent, const InlayEntry *entry, gconstpointer data)
{
  gboolean is_path =
      entry->value.kind == INLAY_VALUE_STRING && inlay_mesh_name_is_path (entry->value.text);

  return is_path ? move_path (parent, entry, data) : entry->value;
}

/* Most types have none. */
static gboolean
may_name_files (const InlayNodeType *type)
{
  for (guint i = 0; type != NULL && i < type->n_inputs; i++)
    if (type->inputs[i].type == INLAY_DATA_FILE)
      return TRUE;
  return FALSE;
}

static InlayEntry *
move_node (const InlayEntry *node, gconstpointer data)
{
  const InlayValue *type = inlay_entry_get_value (node, "type");
  Move move = *(const Move *) data;

  move.node_type = type->kind == INLAY_VALUE_STRING
                       ? inlay_document_find_type (move.document, type->text)
                       : NULL;
  if (!may_name_files (move.node_type))
    return inlay_entry_ref (node);
  return inlay_entry_rewrite (node, INLAY_KEYS ("inputs", "*"), move_input, &move);
}

static InlayEntry *
move_group (const InlayEntry *group, gconstpointer data)
{
  g_autoptr (InlayEntry) with_link =
      inlay_entry_rewrite (group, INLAY_KEYS ("file"), move_path, data);
  g_autoptr (InlayEntry) with_defaults =
      inlay_entry_rewrite (with_link, INLAY_KEYS ("inputs", "*", "default"), move_parameter, data);

  return inlay_entry_filter (with_defaults, INLAY_KEYS ("nodes", "*"), move_node, data);
}

static InlayEntry *
move_root (const InlayEntry *root, gconstpointer data)
{
  g_autoptr (InlayEntry) with_groups =
      inlay_entry_filter (root, INLAY_KEYS ("groups", "*"), move_group, data);
  g_autoptr (InlayEntry) with_parameters = inlay_entry_rewrite (
      with_groups, INLAY_KEYS ("parameters", "*", "value"), move_parameter, data);
  g_autoptr (InlayEntry) with_meshes = inlay_entry_rewrite (
      with_parameters, INLAY_KEYS ("scene", "objects", "*", "mesh"), move_mesh, data);
  g_autoptr (InlayEntry) with_backplate =
      inlay_entry_rewrite (with_meshes, INLAY_KEYS ("scene", "backplate"), move_path, data);

  return inlay_entry_rewrite (with_backplate, INLAY_KEYS ("scene", "environment", "file"),
                              move_path, data);
}

InlayChange
inlay_document_move_to (InlayDocument *self, const char *path)
{
  g_autofree char *old_folder = g_strdup (self->folder);
  g_autoptr (InlayEntry) root = NULL;
  Move move = { .document = self, .old_folder = old_folder };
  InlayChange changes = INLAY_CHANGE_FILE;

  if (path != NULL) {
    inlay_document_set_path (self, path);
  } else {
    g_clear_pointer (&self->path, g_free);
    g_clear_pointer (&self->folder, g_free);
  }
  move.new_folder = self->folder;
  if (g_strcmp0 (move.old_folder, move.new_folder) == 0)
    return changes;

  for (guint i = 0; i < inlay_document_get_n_nodes (self); i++) {
    const InlayNode *node = inlay_document_get_node (self, i);
    InlayNodeState state = node->state;

    state.entry = move_node (state.entry, &move);
    if (state.entry != node->state.entry)
      changes |= INLAY_CHANGE_VALUES;
    inlay_document_swap_node (self, state.entry->key, &state);
    inlay_entry_unref (state.entry);
  }

  root = move_root (self->root, &move);
  if (root != self->root)
    changes |= INLAY_CHANGE_VALUES | INLAY_CHANGE_SCENE;
  inlay_document_swap_root (self, &root);
  inlay_history_filter (self->history, move_node, move_root, &move);
  return changes;
}

void
inlay_document_replace_files (InlayDocument *self, InlayReplaceFileFunc replace, gpointer user_data)
{
  const Move move = { .document = self, .replace = replace, .user_data = user_data };

  inlay_document_begin_edit (self);
  for (guint i = 0; i < inlay_document_get_n_nodes (self); i++) {
    InlayNodeState state = inlay_document_get_node (self, i)->state;

    state.entry = move_node (state.entry, &move);
    inlay_document_change_node (self, state.entry->key, state, INLAY_CHANGE_VALUES);
  }
  inlay_document_change_root (self, move_root (self->root, &move),
                              INLAY_CHANGE_VALUES | INLAY_CHANGE_SCENE);
  inlay_document_end_edit (self);
}

static char *
list_and_keep (const char *path, gpointer paths)
{
  g_strv_builder_add (paths, path);
  return NULL;
}

GStrv
inlay_document_list_files (const InlayDocument *self)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_autoptr (InlayDocument) copy = inlay_document_copy (self);
  g_auto (GStrv) of_groups = inlay_document_list_group_files (self);

  inlay_document_replace_files (copy, list_and_keep, paths);
  g_strv_builder_addv (paths, (const char **) of_groups);
  return g_strv_builder_end (paths);
}
