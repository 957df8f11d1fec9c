/* What happens on disk without the user asking: drafts, and changes by other programs. */
#include <glib/gi18n-lib.h>

#include "core/graph/commands.h"
#include "core/graph/inside.h"
#include "ui/common/dialogs.h"
#include "ui/workspace/workspace-private.h"

static void
autosave_failed_cb (const GError *error, gpointer workspace)
{
  g_autofree char *message = g_strdup_printf (_ ("Cannot keep a draft: %s"), error->message);

  inlay_toast (workspace, message);
}

void
inlay_workspace_guard_file (InlayWorkspace *self, InlayDraft *draft)
{
  g_clear_pointer (&self->autosave, inlay_autosave_free);
  self->autosave = inlay_autosave_new (self->file, draft, autosave_failed_cb, self);
  inlay_workspace_follow_file (self);
}

void
inlay_workspace_watch_files (InlayWorkspace *self)
{
  inlay_watcher_follow (self->watcher, self->file->path,
                        inlay_evaluator_get_files (self->evaluator));
}

void
inlay_workspace_follow_file (InlayWorkspace *self)
{
  inlay_workspace_watch_files (self);
  gtk_info_bar_set_revealed (self->disk_bar, FALSE);
  inlay_workspace_announce (self);
}

/* A look at the file, which reads it if it is not what the document was read from or saved as. */
typedef struct {
  const InlayRegistry *registry;
  char *path;
  char *known_checksum;
  /* Whether the user has given up the changes, which had come to @version. */
  gboolean is_asked_for;
  guint64 version;

  char *checksum;
  InlayDocumentFile *file;
  GError *error;
} Look;

static void
look_free (gpointer data)
{
  Look *look = data;

  g_free (look->path);
  g_free (look->known_checksum);
  g_free (look->checksum);
  g_clear_pointer (&look->file, inlay_document_file_free);
  g_clear_error (&look->error);
  g_free (look);
}

static void
look_at_file (gpointer data)
{
  Look *look = data;

  look->checksum = inlay_checksum_file (look->path);
  if (look->is_asked_for || g_strcmp0 (look->checksum, look->known_checksum) != 0)
    look->file = inlay_document_file_open (look->registry, look->path, &look->error);
  if (look->file != NULL)
    inlay_canvas_prepare (look->file->document);
}

static void
start_look (InlayWorkspace *self, gboolean is_asked_for)
{
  const InlayDocumentFile *file = self->file;

  if (file->path == NULL || file->is_saving)
    return;

  const Look look = { inlay_document_get_registry (file->document), g_strdup (file->path),
                      g_strdup (file->checksum), is_asked_for,
                      .version = inlay_document_get_version (file->document) };

  inlay_lane_submit (self->disk_lane, g_memdup2 (&look, sizeof look));
}

/* Takes over @file. */
static void
reload (InlayWorkspace *self, InlayDocumentFile *file)
{
  const char *group = inlay_document_get_group_name (inlay_selection_get_graph (self->selection));
  const char *node = inlay_selection_get_node (self->selection);
  g_autofree char *selected =
      group != NULL ? g_strconcat (group, "/", node, NULL) : g_strdup (node);

  inlay_workspace_set_file (self, file, NULL);
  /* A look that is waiting knows the last file. */
  inlay_lane_discard (self->disk_lane);
  start_look (self, FALSE);
  inlay_workspace_select_node (self, selected);
  inlay_toast (GTK_WIDGET (self), _ ("Reloaded, since the file has changed on disk"));
}

/* NULL if reloading loses nothing that the user has not given up. */
static const char *
find_obstacle (InlayWorkspace *self, const Look *look)
{
  const InlayDocumentFile *file = self->file;

  if (look->file == NULL)
    return _ ("The file has been removed or cannot be read. Save to keep this version.");
  if (look->is_asked_for && look->version == inlay_document_get_version (file->document))
    return NULL;
  if (inlay_document_is_modified (file->document) || file->is_recovered)
    return _ ("Another program has changed the file. Reloading it discards your changes.");
  if (look->file->is_partial && !file->is_partial)
    return _ ("Another program has changed the file, and not all of it can be read.");
  return NULL;
}

static void
looked_cb (gpointer workspace, gpointer data)
{
  InlayWorkspace *self = workspace;
  Look *look = data;

  if (!inlay_document_file_note_checksum (self->file, look->checksum) && !look->is_asked_for)
    return;
  inlay_workspace_commit (self);

  const gboolean was_read = look->file != NULL || look->error != NULL;
  const char *obstacle = was_read ? find_obstacle (self, look) : NULL;

  gtk_info_bar_set_response_sensitive (self->disk_bar, GTK_RESPONSE_ACCEPT, look->file != NULL);
  gtk_info_bar_set_revealed (self->disk_bar, obstacle != NULL);
  if (obstacle != NULL)
    gtk_label_set_text (self->disk_message, obstacle);
  else if (was_read)
    reload (self, g_steal_pointer (&look->file));
  inlay_workspace_announce (self);
}

void
inlay_workspace_disk_response_cb (InlayWorkspace *self, int response)
{
  gtk_info_bar_set_revealed (self->disk_bar, FALSE);
  inlay_workspace_commit (self);
  if (response == GTK_RESPONSE_ACCEPT)
    start_look (self, TRUE);
}

void
inlay_workspace_check_disk (InlayWorkspace *self)
{
  inlay_evaluator_refresh (self->evaluator);
  start_look (self, FALSE);
}

void
inlay_workspace_init_disk (InlayWorkspace *self)
{
  self->watcher = inlay_watcher_new ((InlayWatcherFunc) inlay_workspace_check_disk, self);
  self->disk_lane = inlay_lane_new (look_at_file, looked_cb, look_free, self);
}
