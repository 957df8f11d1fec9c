/* The ways that a document gets into a tab. */
#include <glib/gi18n-lib.h>

#include "ui/common/background.h"
#include "ui/common/dialogs.h"
#include "ui/interchange/dialogs.h"
#include "ui/session/settings.h"
#include "ui/window/window-private.h"

#define MAX_DRAFTS_LISTED 8
#define DRAFT_SEARCHES 20
#define DRAFT_SEARCH_PAUSE_MS 500

void
inlay_window_add_file (InlayWindow *self, InlayDocumentFile *file)
{
  inlay_window_add_tab (self, file, NULL);
}

void
inlay_window_start_new (InlayWindow *self)
{
  inlay_window_add_file (self, inlay_document_file_new (self->registry));
}

static void
show_opened (InlayWindow *self, InlayDocumentFile *file, const GError *error)
{
  if (file == NULL) {
    inlay_alert (GTK_WIDGET (self), _ ("Could Not Open"), error->message);
    return;
  }
  if (file->path != NULL)
    inlay_settings_add_recent_file (file->path);
  inlay_window_add_file (self, file);
}

void
inlay_window_open (InlayWindow *self, const char *path)
{
  AdwTabPage *tab = inlay_window_find_tab (self, path);

  if (inlay_can_import (path)) {
    inlay_show_import_dialog (GTK_WIDGET (self), self->registry, path);
    return;
  }
  if (tab != NULL) {
    adw_tab_view_set_selected_page (self->tabs, tab);
    return;
  }

  g_autoptr (GError) error = NULL;
  InlayDocumentFile *file = inlay_document_file_open (self->registry, path, &error);

  show_opened (self, file, error);
}

void
inlay_window_open_example (InlayWindow *self, const char *name)
{
  g_autofree char *path = g_canonicalize_filename (name, self->examples_folder);
  g_autoptr (GError) error = NULL;
  InlayDocumentFile *file = inlay_document_file_open_example (self->registry, path, &error);

  show_opened (self, file, error);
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
  gboolean taken = FALSE;

  for (const GSList *item = g_value_get_boxed (value); item != NULL; item = item->next) {
    const char *path = g_file_peek_path (item->data);

    if (path != NULL &&
        (inlay_can_import (path) || inlay_file_kind_matches (INLAY_FILE_KIND_DOCUMENT, path))) {
      inlay_window_open (self, path);
      taken = TRUE;
    }
  }
  return taken;
}

void
inlay_window_accept_drops (InlayWindow *self)
{
  GtkDropTarget *target = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

  g_signal_connect_swapped (target, "drop", G_CALLBACK (drop_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self->pages), GTK_EVENT_CONTROLLER (target));
}

/* Takes over @draft. Its tab takes the place of one that shows the same file, untouched. */
static void
recover (InlayWindow *self, InlayDraft *draft)
{
  g_autoptr (GError) error = NULL;
  InlayDocumentFile *file = inlay_draft_recover (draft, self->registry, &error);

  if (file == NULL) {
    inlay_alert (GTK_WIDGET (self), _ ("Could Not Recover"), error->message);
    inlay_draft_unref (draft);
    return;
  }

  AdwTabPage *twin = file->path != NULL ? inlay_window_find_tab (self, file->path) : NULL;

  inlay_window_add_tab (self, file, draft);
  if (twin != NULL && !inlay_document_file_is_modified (inlay_workspace_get_file (
                          INLAY_WORKSPACE (adw_tab_page_get_child (twin)))))
    adw_tab_view_close_page (self->tabs, twin);
}

static void
drafts_response_cb (GObject *dialog, const char *response, InlayWindow *self)
{
  g_autoptr (GPtrArray) drafts = g_object_steal_data (dialog, "drafts");

  while (drafts != NULL && drafts->len > 0 && !g_str_equal (response, "cancel")) {
    InlayDraft *draft = g_ptr_array_steal_index_fast (drafts, 0);

    if (g_str_equal (response, "recover"))
      recover (self, draft);
    else
      inlay_draft_discard (draft);
  }
}

static void
ask_about_drafts (InlayWindow *self, GPtrArray *drafts)
{
  g_autoptr (GString) body = g_string_new (_ ("Inlay ended before these changes were saved:"));

  /* Nothing is discarded that was not listed; the rest are offered next time. */
  g_ptr_array_set_size (drafts, MIN (drafts->len, MAX_DRAFTS_LISTED));
  g_string_append_c (body, '\n');
  for (guint i = 0; i < drafts->len; i++) {
    g_autofree char *description = inlay_draft_describe (drafts->pdata[i]);

    g_string_append_printf (body, "\n%s", description);
  }

  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (inlay_ask (GTK_WIDGET (self), _ ("Recover Unsaved Work?"), body->str));

  adw_message_dialog_set_response_label (dialog, "cancel", _ ("_Later"));
  adw_message_dialog_add_responses (dialog, "discard", _ ("_Discard"), "recover", _ ("_Recover"),
                                    NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "recover", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "recover");
  g_object_set_data_full (G_OBJECT (dialog), "drafts", g_ptr_array_ref (drafts),
                          (GDestroyNotify) g_ptr_array_unref);
  g_signal_connect_object (dialog, "response", G_CALLBACK (drafts_response_cb), self, 0);
}

typedef struct {
  /* NULL once it has closed. */
  InlayWindow *window;
  GPtrArray *drafts;
  /* An editor that has just been killed holds its drafts until the system has cleared it away. */
  guint tries_left;
} DraftSearch;

/* A draft may be on a network drive that is slow to answer. */
static void
search_for_drafts (gpointer job)
{
  DraftSearch *search = job;

  search->drafts = inlay_draft_find_abandoned ();
  if (search->drafts->len > 0 || !inlay_draft_any_exist ())
    search->tries_left = 0;
}

static void finish_search (gpointer job);

static void
start_search (gpointer job)
{
  DraftSearch *search = job;

  search->tries_left--;
  if (search->window != NULL)
    inlay_run_in_background (search_for_drafts, finish_search, search);
  else
    g_free (search);
}

static void
finish_search (gpointer job)
{
  DraftSearch *search = job;
  g_autoptr (GPtrArray) drafts = g_steal_pointer (&search->drafts);

  if (search->window != NULL && search->tries_left > 0) {
    g_timeout_add_once (DRAFT_SEARCH_PAUSE_MS, start_search, search);
    return;
  }
  if (search->window != NULL && drafts->len > 0)
    ask_about_drafts (search->window, drafts);
  g_clear_weak_pointer (&search->window);
  g_free (search);
}

void
inlay_window_offer_drafts (InlayWindow *self)
{
  DraftSearch *search = g_new0 (DraftSearch, 1);

  g_set_weak_pointer (&search->window, self);
  search->tries_left = DRAFT_SEARCHES;
  start_search (search);
}
