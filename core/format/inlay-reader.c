#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>

#include "core/format/inlay-file.h"
#include "core/format/json-entries.h"
#include "core/format/json-text.h"
#include "core/graph/groups.h"
#include "core/graph/schema.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FILE, fclose)

/* Reports the top-level faults that do not stay in the document, because saving mends them. */
static gboolean
check_outline (const InlayReporter *reporter, const InlayEntry *tree)
{
  const InlayEntry *version = inlay_entry_get (tree, "inlay");
  const InlayEntry *nodes = inlay_entry_get (tree, "nodes");
  const InlayEntry *layout = inlay_entry_get (tree, "layout");
  const gboolean has_groups = inlay_entry_get_map (tree, "groups") != NULL;

  if (version == NULL && inlay_entry_get_map (tree, "nodes") == NULL && !has_groups) {
    inlay_report (reporter, INLAY_FINDING_NOT_A_DOCUMENT, tree,
                  _ ("This JSON is not an Inlay document, which is an object with the keys “inlay” "
                     "and “nodes”."));
    return FALSE;
  }
  if (version == NULL)
    inlay_report (reporter, INLAY_FINDING_MISSING_KEY, tree,
                  _ ("The format’s version is missing. Add \"inlay\": %d."), INLAY_FORMAT_VERSION);
  if (nodes == NULL && !has_groups)
    inlay_report (reporter, INLAY_FINDING_MISSING_KEY, tree,
                  _ ("The nodes are missing. Add \"nodes\": {}."));
  if (layout != NULL && layout->kind != INLAY_ENTRY_MAP)
    inlay_report (reporter, INLAY_FINDING_WRONG_LAYOUT, layout,
                  _ ("“layout” must be an object that gives nodes an [x, y]. It is ignored, and "
                     "saving would drop it."));
  return nodes == NULL || inlay_expect_group (reporter, nodes, INLAY_ENTRY_MAP);
}

static void
add_nodes (InlayDocument *document, const InlayEntry *tree)
{
  const InlayEntry *nodes = inlay_entry_get (tree, "nodes");
  const InlayEntry *layout = inlay_entry_get_map (tree, "layout");

  for (guint i = 0; nodes != NULL && i < nodes->n_children; i++) {
    InlayNodeState state = inlay_node_state_read (nodes->children[i], layout);

    inlay_document_swap_node (document, state.entry->key, &state);
  }
}

static InlayValue
drop_node_position (const InlayEntry *layout, const InlayEntry *entry, gconstpointer document)
{
  const InlayNode *node = inlay_document_find_node (document, entry->key);

  return node != NULL && node->state.has_position ? (InlayValue){ 0 } : entry->value;
}

/* Gives the document all of @tree that its nodes have not taken. */
static void
add_root (InlayDocument *document, const InlayEntry *tree)
{
  g_autoptr (InlayEntry) root =
      inlay_entry_rewrite (tree, INLAY_KEYS ("layout", "*"), drop_node_position, document);

  inlay_entry_assign (&root, INLAY_KEYS ("nodes"), (InlayValue){ 0 });
  if (inlay_entry_get_map (root, "layout") == NULL)
    inlay_entry_assign (&root, INLAY_KEYS ("layout"), (InlayValue){ 0 });
  if (inlay_entry_get (root, "inlay") == NULL)
    inlay_entry_assign (&root, INLAY_KEYS ("inlay"), inlay_value_number (INLAY_FORMAT_VERSION));
  inlay_document_swap_root (document, &root);
}

InlayDocument *
inlay_file_from_entries (const InlayRegistry *registry, const InlayEntry *tree, const char *path,
                         GPtrArray *findings)
{
  InlayDocument *document;

  if (!check_outline (&(InlayReporter){ .findings = findings }, tree))
    return NULL;

  document = inlay_document_new (registry);
  if (path != NULL)
    inlay_document_set_path (document, path);
  add_nodes (document, tree);
  add_root (document, tree);
  inlay_file_read_groups (document);
  return document;
}

InlayDocument *
inlay_file_parse (const InlayRegistry *registry, GBytes *text, const char *path,
                  GPtrArray *findings)
{
  g_autoptr (InlayEntry) tree = inlay_json_read_entries (text, findings);

  return tree != NULL ? inlay_file_from_entries (registry, tree, path, findings) : NULL;
}

GBytes *
inlay_file_read_text (const char *path, GError **error)
{
  g_autoptr (FILE) file = fopen (path, "re");
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  guint8 block[16384];

  while (file != NULL && !feof (file) && !ferror (file) && bytes->len <= INLAY_JSON_MAX_BYTES)
    g_byte_array_append (bytes, block, fread (block, 1, sizeof block, file));

  if (file == NULL || ferror (file)) {
    int code = errno;
    g_autofree char *name = g_filename_display_name (path);

    g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (code), _ ("Cannot read “%s”: %s"),
                 name, g_strerror (code));
    return NULL;
  }
  return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
}

InlayDocument *
inlay_file_load (const InlayRegistry *registry, const char *path, GPtrArray *findings,
                 GError **error)
{
  g_autoptr (GBytes) text = inlay_file_read_text (path, error);

  return text != NULL ? inlay_file_parse (registry, text, path, findings) : NULL;
}

InlayEntry *
inlay_file_read_entries (const char *path, GPtrArray *findings, GError **error)
{
  /* A pipe that a document names would be waited on for ever. */
  if (g_file_test (path, G_FILE_TEST_EXISTS) && !g_file_test (path, G_FILE_TEST_IS_REGULAR)) {
    g_autofree char *name = g_filename_display_name (path);

    g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_INVAL, _ ("Cannot read “%s”: %s"), name,
                 _ ("It is not an ordinary file"));
    return NULL;
  }

  g_autoptr (GBytes) text = inlay_file_read_text (path, error);

  return text != NULL ? inlay_json_read_entries (text, findings) : NULL;
}

static InlayEntry *
read_linked_file (const char *path, GPtrArray *findings, GError **error)
{
  g_autoptr (InlayEntry) tree = inlay_file_read_entries (path, findings, error);

  if (tree == NULL || !check_outline (&(InlayReporter){ .findings = findings }, tree))
    return NULL;
  return g_steal_pointer (&tree);
}

void
inlay_file_read_groups (InlayDocument *document)
{
  if (inlay_entry_get_map (document->root, "groups") == NULL)
    return;

  document->read_file = read_linked_file;
  inlay_document_set_groups (document, inlay_groups_read (document));
  inlay_document_announce (document, INLAY_CHANGE_STRUCTURE | INLAY_CHANGE_VALUES);
}

gboolean
inlay_file_groups_are_stale (const InlayDocument *document)
{
  return document->groups != NULL && inlay_groups_are_stale (document->groups);
}
