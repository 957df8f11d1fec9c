#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "core/format/inlay-file.h"
#include "core/format/json-text.h"
#include "core/graph/document-private.h"

typedef struct {
  /* The "nodes" that links are among: the file's, or the group's. */
  const InlayEntry *nodes;
  /* The file's "groups". */
  const InlayEntry *groups;
  GString *text;
  guint depth;
  /* A string for json-c to quote, kept to save making one each time. */
  json_object *string;
} Writer;

static void write_value (Writer *writer, const InlayValue *value);
static void write_entry (Writer *writer, const InlayEntry *entry);

static void
write_string (Writer *writer, const char *string)
{
  /* json-c 0.16 leaks its buffer when a string is set to an empty one. */
  if (*string == '\0') {
    g_string_append (writer->text, "\"\"");
    return;
  }
  json_object_set_string (writer->string, string);
  g_string_append (writer->text,
                   json_object_to_json_string_ext (writer->string, JSON_C_TO_STRING_NOSLASHESCAPE));
}

static void
write_numbers (Writer *writer, const InlayValue *value)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (value->n_numbers == 1) {
    gboolean has_digits =
        value->text != NULL && g_ascii_strtod (value->text, NULL) == value->numbers[0];

    g_string_append (writer->text,
                     has_digits ? value->text : inlay_format_number (value->numbers[0], buffer));
    return;
  }
  for (guint i = 0; i < value->n_numbers; i++) {
    g_string_append (writer->text, i == 0 ? "[" : ", ");
    g_string_append (writer->text, inlay_format_number (value->numbers[i], buffer));
  }
  g_string_append_c (writer->text, ']');
}

static void
write_link (Writer *writer, const InlayValue *link)
{
  g_autofree char *dotted = g_strjoin (".", link->text, link->output, NULL);

  g_string_append (writer->text, "{\"from\": ");
  if (link->output != NULL &&
      (strchr (link->output, '.') != NULL || inlay_entry_get (writer->nodes, dotted) != NULL)) {
    /* The short form would be read as a link to something else. */
    write_string (writer, link->text);
    g_string_append (writer->text, ", \"output\": ");
    write_string (writer, link->output);
  } else {
    write_string (writer, dotted);
  }
  g_string_append_c (writer->text, '}');
}

static void
start_line (Writer *writer)
{
  g_string_append_c (writer->text, '\n');
  for (guint i = 0; i < writer->depth; i++)
    g_string_append (writer->text, "  ");
}

static void
write_stops (Writer *writer, const InlayStops *stops)
{
  writer->depth++;
  g_string_append_c (writer->text, '[');
  for (guint i = 0; i < stops->n_stops; i++) {
    const InlayValue value = inlay_stop_get_value (&stops->at[i]);
    char buffer[G_ASCII_DTOSTR_BUF_SIZE];

    start_line (writer);
    g_string_append_printf (writer->text, "[%s, ",
                            inlay_format_number (stops->at[i].position, buffer));
    write_value (writer, &value);
    g_string_append (writer->text, i + 1 < stops->n_stops ? "]," : "]");
  }
  writer->depth--;
  start_line (writer);
  g_string_append_c (writer->text, ']');
}

static void
write_value (Writer *writer, const InlayValue *value)
{
  switch (value->kind) {
  case INLAY_VALUE_NUMBERS:
    write_numbers (writer, value);
    break;
  case INLAY_VALUE_BOOLEAN:
    g_string_append (writer->text, value->boolean ? "true" : "false");
    break;
  case INLAY_VALUE_STRING:
    write_string (writer, value->text);
    break;
  case INLAY_VALUE_STOPS:
    write_stops (writer, value->stops);
    break;
  case INLAY_VALUE_LINK:
    write_link (writer, value);
    break;
  case INLAY_VALUE_PARAMETER:
  case INLAY_VALUE_GROUP_INPUT:
    g_string_append (writer->text,
                     value->kind == INLAY_VALUE_PARAMETER ? "{\"parameter\": " : "{\"input\": ");
    write_string (writer, value->text);
    g_string_append_c (writer->text, '}');
    break;
  case INLAY_VALUE_FOREIGN:
    g_string_append (writer->text, value->text);
    break;
  case INLAY_VALUE_UNSET:
    g_assert_not_reached ();
  }
}

static void
write_member (Writer *writer, const InlayEntry *member, guint index)
{
  if (index > 0)
    g_string_append_c (writer->text, ',');
  start_line (writer);
  if (member->key != NULL) {
    write_string (writer, member->key);
    g_string_append (writer->text, ": ");
  }

  Writer inner = *writer;

  if (member->key != NULL && writer->depth == 2 &&
      inlay_entry_get (writer->groups, member->key) == member)
    inner.nodes = inlay_entry_get_map (member, "nodes");
  write_entry (&inner, member);
}

static void
write_group (Writer *writer, InlayEntryKind kind, const InlayEntry *const *members, guint n_members)
{
  g_string_append_c (writer->text, kind == INLAY_ENTRY_LIST ? '[' : '{');
  writer->depth++;
  for (guint i = 0; i < n_members; i++)
    write_member (writer, members[i], i);
  writer->depth--;
  start_line (writer);
  g_string_append_c (writer->text, kind == INLAY_ENTRY_LIST ? ']' : '}');
}

/* What a thing is comes first, and the rest in order of key. */
static gboolean
comes_first (const InlayEntry *member)
{
  return member->value.kind == INLAY_VALUE_STRING &&
         (g_strcmp0 (member->key, "name") == 0 || g_strcmp0 (member->key, "type") == 0);
}

static void
write_entry (Writer *writer, const InlayEntry *entry)
{
  g_autofree const InlayEntry **members = NULL;
  guint n_members = 0;

  if (entry->n_children == 0) {
    write_value (writer, &entry->value);
    return;
  }

  members = g_new (const InlayEntry *, entry->n_children);
  for (guint i = 0; i < entry->n_children; i++)
    if (comes_first (entry->children[i]))
      members[n_members++] = entry->children[i];
  for (guint i = 0; i < entry->n_children; i++)
    if (!comes_first (entry->children[i]))
      members[n_members++] = entry->children[i];
  write_group (writer, entry->kind, members, n_members);
}

static InlayEntry *
gather_nodes (const InlayDocument *document)
{
  guint n_nodes = inlay_document_get_n_nodes (document);
  g_autofree InlayEntry **nodes = g_new (InlayEntry *, n_nodes);

  for (guint i = 0; i < n_nodes; i++)
    nodes[i] = inlay_entry_ref (inlay_document_get_node (document, i)->state.entry);
  return inlay_entry_new_group (INLAY_ENTRY_MAP, "nodes", nodes, n_nodes);
}

/* The nodes' positions, and what else the file's layout held. NULL if that is nothing. */
static InlayEntry *
gather_layout (const InlayDocument *document)
{
  const InlayEntry *rest = inlay_entry_get (document->root, "layout");
  g_autoptr (GPtrArray) places = g_ptr_array_new ();

  for (guint i = 0; i < inlay_document_get_n_nodes (document); i++) {
    const InlayNodeState *state = &inlay_document_get_node (document, i)->state;

    if (state->has_position)
      g_ptr_array_add (places, inlay_entry_new_value (state->entry->key,
                                                      inlay_value_numbers (state->position, 2)));
  }
  for (guint i = 0; rest != NULL && i < rest->n_children; i++) {
    const InlayNode *node = inlay_document_find_node (document, rest->children[i]->key);

    if (node == NULL || !node->state.has_position)
      g_ptr_array_add (places, inlay_entry_ref (rest->children[i]));
  }
  if (places->len == 0)
    return NULL;

  inlay_entries_sort ((InlayEntry **) places->pdata, places->len);
  return inlay_entry_new_group (INLAY_ENTRY_MAP, "layout", (InlayEntry *const *) places->pdata,
                                places->len);
}

char *
inlay_file_serialize (const InlayDocument *document)
{
  g_autoptr (json_object) string = json_object_new_string ("");
  g_autoptr (InlayEntry) nodes = gather_nodes (document);
  g_autoptr (InlayEntry) layout = gather_layout (document);
  g_autoptr (GPtrArray) members = g_ptr_array_new ();
  const InlayEntry *root = document->root;
  const InlayEntry *sections[] = {
    inlay_entry_get (root, "inlay"),  inlay_entry_get (root, "parameters"),
    inlay_entry_get (root, "groups"), nodes,
    inlay_entry_get (root, "scene"),  layout,
    inlay_entry_get (root, "notes")
  };
  Writer writer = { .nodes = nodes,
                    .groups = inlay_entry_get_map (root, "groups"),
                    .text = g_string_new (NULL),
                    .string = string };

  for (guint i = 0; i < G_N_ELEMENTS (sections); i++)
    if (sections[i] != NULL)
      g_ptr_array_add (members, (gpointer) sections[i]);
  for (guint i = 0; i < root->n_children; i++)
    if (!g_strv_contains (INLAY_SECTIONS, root->children[i]->key))
      g_ptr_array_add (members, root->children[i]);

  write_group (&writer, INLAY_ENTRY_MAP, (const InlayEntry *const *) members->pdata, members->len);
  g_string_append_c (writer.text, '\n');
  return g_string_free (writer.text, FALSE);
}

static gboolean
refuse (const char *path, GFileError code, const char *cause, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, G_FILE_ERROR, code, _ ("Cannot save “%s”: %s"), name, cause);
  return FALSE;
}

/* GLib's message names its temporary file, and then gives the system's reason after a colon. */
static const char *
describe_cause (const GError *cause)
{
  const char *reason = g_strrstr (cause->message, ": ");

  return reason != NULL ? reason + 2 : cause->message;
}

static gboolean
replace_file (const char *path, const char *text, GError **error)
{
  g_autofree char *real = inlay_follow_links (path);
  g_autofree char *folder = g_path_get_dirname (real);
  g_autoptr (GError) cause = NULL;
  GStatBuf old;
  gboolean exists = g_stat (real, &old) == 0;

  if (exists && !S_ISREG (old.st_mode))
    return refuse (path, G_FILE_ERROR_INVAL, _ ("It is not an ordinary file"), error);
  /* Renaming would get round a read-only file. */
  if (g_access (folder, W_OK) != 0 || (exists && g_access (real, W_OK) != 0))
    return refuse (path, g_file_error_from_errno (errno), g_strerror (errno), error);

  if (!g_file_set_contents_full (real, text, -1,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                 exists ? (int) (old.st_mode & 0777) : 0666, &cause))
    return refuse (path, cause->code, describe_cause (cause), error);

  /* The umask may have taken some of the mode away. Not every file system allows these. */
  if (exists) {
    G_GNUC_UNUSED int ignored = chown (real, -1, old.st_gid);

    g_chmod (real, (int) (old.st_mode & 0777));
  }
  return TRUE;
}

gboolean
inlay_file_save (InlayDocument *document, const char *path, GError **error)
{
  /* A copy moves first, so that a failure leaves the document as it was. */
  g_autoptr (InlayDocument) moved = inlay_document_copy (document);
  g_autofree char *text = NULL;

  inlay_document_move_to (moved, path);
  text = inlay_file_serialize (moved);
  if (!g_utf8_validate (text, -1, NULL))
    return refuse (path, G_FILE_ERROR_INVAL,
                   _ ("It uses a file or folder whose name is not UTF-8. Rename that first"),
                   error);
  if (!replace_file (path, text, error))
    return FALSE;
  inlay_file_note_saved (document, path, inlay_document_get_version (document));
  return TRUE;
}

void
inlay_file_note_saved (InlayDocument *document, const char *path, guint64 version)
{
  g_autofree char *old_path = g_strdup (document->path);
  const InlayChange changes = inlay_document_move_to (document, path);

  /* Groups know where their file is, and hold paths that start from there. */
  if (g_strcmp0 (old_path, document->path) != 0)
    inlay_file_read_groups (document);
  inlay_document_mark_saved (document, version);
  inlay_document_announce (document, changes);
}
