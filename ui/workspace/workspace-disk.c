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
  inlay_watcher_follow (self->watcher, self->file->document);
  gtk_info_bar_set_revealed (self->disk_bar, FALSE);
  inlay_workspace_announce (self);
}

static InlayDocumentFile *
read_again (InlayWorkspace *self, GError **error)
{
  return inlay_document_file_open (inlay_document_get_registry (self->file->document),
                                   self->file->path, error);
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
  inlay_workspace_select_node (self, selected);
  inlay_toast (GTK_WIDGET (self), _ ("Reloaded, since the file has changed on disk"));
}

void
inlay_workspace_disk_response_cb (InlayWorkspace *self, int response)
{
  g_autoptr (GError) error = NULL;
  InlayDocumentFile *file = response == GTK_RESPONSE_ACCEPT ? read_again (self, &error) : NULL;

  gtk_info_bar_set_revealed (self->disk_bar, FALSE);
  if (file != NULL)
    reload (self, file);
  else if (error != NULL)
    inlay_alert (GTK_WIDGET (self), _ ("Could Not Open"), error->message);
}

/* Returns NULL if it has reloaded, or else why it has not. */
static const char *
reload_if_harmless (InlayWorkspace *self)
{
  g_autoptr (InlayDocumentFile) file = read_again (self, NULL);

  inlay_workspace_commit (self);
  gtk_info_bar_set_response_sensitive (self->disk_bar, GTK_RESPONSE_ACCEPT, file != NULL);
  if (file == NULL)
    return _ ("The file has been removed or cannot be read. Save to keep this version.");
  if (inlay_document_is_modified (self->file->document) || self->file->is_recovered)
    return _ ("Another program has changed the file. Reloading it discards your changes.");
  if (file->is_partial && !self->file->is_partial)
    return _ ("Another program has changed the file, and not all of it can be read.");

  reload (self, g_steal_pointer (&file));
  return NULL;
}

void
inlay_workspace_check_disk (InlayWorkspace *self)
{
  inlay_evaluator_refresh (self->evaluator);
  if (!inlay_document_file_poll (self->file))
    return;

  const char *obstacle = self->file->is_outdated ? reload_if_harmless (self) : NULL;

  if (obstacle != NULL)
    gtk_label_set_text (self->disk_message, obstacle);
  gtk_info_bar_set_revealed (self->disk_bar, obstacle != NULL);
  inlay_workspace_announce (self);
}
