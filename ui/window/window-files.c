/* The ways that a document gets into a tab. */
#include <glib/gi18n-lib.h>

#include "ui/canvas/canvas.h"
#include "ui/common/background.h"
#include "ui/common/dialogs.h"
#include "ui/interchange/dialogs.h"
#include "ui/session/settings.h"
#include "ui/window/window-private.h"

/* A document that is read in the background. They take turns, so that tabs come in order. */
typedef struct {
  const InlayRegistry *registry;
  /* A path, which may be an example's, or else a draft. */
  char *path;
  gboolean is_example;
  InlayDraft *draft;
  /* NULL once it has closed. */
  InlayWindow *window;
  /* To select, or NULL. */
  const char *node;

  InlayDocumentFile *file;
  GError *error;
} Opening;

static void
opening_free (Opening *opening)
{
  g_free (opening->path);
  g_clear_pointer (&opening->draft, inlay_draft_unref);
  g_clear_pointer (&opening->file, inlay_document_file_free);
  g_clear_error (&opening->error);
  g_free (opening);
}

static void
read_document (gpointer data)
{
  Opening *opening = data;

  if (opening->draft != NULL)
    opening->file = inlay_draft_recover (opening->draft, opening->registry, &opening->error);
  else if (opening->is_example)
    opening->file =
        inlay_document_file_open_example (opening->registry, opening->path, &opening->error);
  else
    opening->file = inlay_document_file_open (opening->registry, opening->path, &opening->error);
  if (opening->file != NULL)
    inlay_canvas_prepare (opening->file->document);
}

/* A recovered draft's tab takes the place of one that shows the same file, untouched. */
static void
show_opened (InlayWindow *self, Opening *opening)
{
  const char *path = opening->file->path;
  AdwTabPage *twin = path != NULL ? inlay_window_find_tab (self, path) : NULL;

  if (twin != NULL && opening->draft == NULL) {
    adw_tab_view_set_selected_page (self->tabs, twin);
    return;
  }
  if (path != NULL)
    inlay_settings_add_recent_file (path);
  inlay_window_add_tab (self, g_steal_pointer (&opening->file), g_steal_pointer (&opening->draft));
  if (twin != NULL && !inlay_document_file_is_modified (inlay_workspace_get_file (
                          INLAY_WORKSPACE (adw_tab_page_get_child (twin)))))
    adw_tab_view_close_page (self->tabs, twin);
}

static void
select_node (InlayWindow *self, const char *node)
{
  InlayWorkspace *workspace = inlay_window_get_workspace (self);

  if (workspace == NULL || node == NULL)
    return;
  inlay_workspace_select_node (workspace, node);
  if (inlay_selection_get_node (inlay_workspace_get_selection (workspace)) == NULL) {
    g_autofree char *message = g_strdup_printf (_ ("There is no node called “%s”"), node);

    inlay_toast (GTK_WIDGET (workspace), message);
  }
}

static void
finish_opening (gpointer data)
{
  Opening *opening = data;
  InlayWindow *self = opening->window;

  if (self != NULL) {
    g_queue_pop_head (&self->openings);
    if (!g_queue_is_empty (&self->openings))
      inlay_run_in_background (read_document, finish_opening, g_queue_peek_head (&self->openings));
    if (opening->file == NULL) {
      inlay_alert (GTK_WIDGET (self),
                   opening->draft != NULL ? _ ("Could Not Recover") : _ ("Could Not Open"),
                   opening->error->message);
    } else {
      show_opened (self, opening);
      select_node (self, opening->node);
    }
    inlay_window_choose_page (self);
  }
  opening_free (opening);
}

static void
start_opening (InlayWindow *self, Opening opening)
{
  opening.registry = self->registry;
  opening.window = self;
  g_queue_push_tail (&self->openings, g_memdup2 (&opening, sizeof opening));
  if (self->openings.length == 1)
    inlay_run_in_background (read_document, finish_opening, g_queue_peek_head (&self->openings));
  inlay_window_choose_page (self);
}

void
inlay_window_stop_opening (InlayWindow *self)
{
  Opening *running = g_queue_pop_head (&self->openings);

  if (running != NULL)
    running->window = NULL;
  g_queue_clear_full (&self->openings, (GDestroyNotify) opening_free);
}

void
inlay_window_start_new (InlayWindow *self)
{
  inlay_window_add_tab (self, inlay_document_file_new (self->registry), NULL);
}

void
inlay_window_open (InlayWindow *self, const char *path)
{
  AdwTabPage *tab = inlay_window_find_tab (self, path);

  if (inlay_can_import (path))
    inlay_show_import_dialog (GTK_WIDGET (self), self->registry, path);
  else if (tab != NULL)
    adw_tab_view_set_selected_page (self->tabs, tab);
  else
    start_opening (self, (Opening){ .path = g_strdup (path) });
}

void
inlay_window_open_example (InlayWindow *self, const char *name)
{
  start_opening (self, (Opening){ .path = g_canonicalize_filename (name, self->examples_folder),
                                  .is_example = TRUE });
}

void
inlay_window_recover (InlayWindow *self, InlayDraft *draft)
{
  start_opening (self, (Opening){ .draft = draft });
}

void
inlay_window_select_node (InlayWindow *self, const char *node)
{
  Opening *last = g_queue_peek_tail (&self->openings);

  if (last != NULL)
    last->node = g_intern_string (node);
  else
    select_node (self, node);
}

void
inlay_window_list_recent_files (InlayWindow *self)
{
  g_auto (GStrv) paths = inlay_settings_get_recent_files ();

  g_menu_remove_all (self->recent_menu);
  /* No such action exists, so it is dimmed. */
  if (*paths == NULL)
    g_menu_append (self->recent_menu, _ ("No Recent Files"), "win.nothing");
  for (char **path = paths; *path != NULL; path++) {
    g_autofree char *name = g_filename_display_basename (*path);
    g_autoptr (GString) label = g_string_new (name);

    /* One underscore would mark a mnemonic. */
    g_string_replace (label, "_", "__", 0);

    g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);

    g_menu_item_set_action_and_target (item, "win.open-file", "^ay", *path);
    g_menu_append_item (self->recent_menu, item);
  }
}

static void
open_chosen_cb (GtkWidget *widget, const char *path)
{
  inlay_window_open (INLAY_WINDOW (widget), path);
}

static void
choose (InlayWindow *self, InlayFileKind kind)
{
  InlayWorkspace *workspace = inlay_window_get_workspace (self);
  g_autofree char *folder =
      workspace != NULL ? inlay_document_file_get_folder (inlay_workspace_get_file (workspace))
                        : NULL;

  inlay_choose_file_to_open (GTK_WIDGET (self), kind, folder, open_chosen_cb);
}

void
inlay_window_choose_and_open (InlayWindow *self)
{
  choose (self, INLAY_FILE_KIND_DOCUMENT);
}

void
inlay_window_choose_and_import (InlayWindow *self)
{
  choose (self, INLAY_FILE_KIND_FOREIGN);
}

static gboolean
drop_cb (InlayWindow *self, const GValue *value)
{
  InlayWorkspace *workspace = inlay_window_get_workspace (self);
  gboolean taken = FALSE;

  for (const GSList *item = g_value_get_boxed (value); item != NULL; item = item->next) {
    const char *path = g_file_peek_path (item->data);

    if (path != NULL &&
        (inlay_can_import (path) || inlay_file_kind_matches (INLAY_FILE_KIND_DOCUMENT, path))) {
      inlay_window_open (self, path);
      taken = TRUE;
    }
  }
  if (!taken && workspace != NULL)
    inlay_toast (GTK_WIDGET (workspace),
                 _ ("Drop artwork, meshes and environments on the preview"));
  else if (!taken)
    inlay_alert (GTK_WIDGET (self), _ ("Could Not Open"),
                 _ ("To use artwork, a mesh or an environment, start a new material and drop the "
                    "file on its preview."));
  return taken;
}

void
inlay_window_accept_drops (InlayWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_signal_connect_swapped (target, "drop", G_CALLBACK (drop_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self->pages), GTK_EVENT_CONTROLLER (target));
}
