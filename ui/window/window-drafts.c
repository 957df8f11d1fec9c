/* Offering the drafts that a crash has left. */
#include <glib/gi18n-lib.h>

#include "ui/common/background.h"
#include "ui/common/dialogs.h"
#include "ui/window/window-private.h"

#define MAX_DRAFTS_LISTED 8
#define DRAFT_SEARCHES 20
#define DRAFT_SEARCH_PAUSE_MS 500

static void
drafts_response_cb (GObject *dialog, const char *response, InlayWindow *self)
{
  g_autoptr (GPtrArray) drafts = g_object_steal_data (dialog, "drafts");

  while (drafts != NULL && drafts->len > 0 && !g_str_equal (response, "cancel")) {
    InlayDraft *draft = g_ptr_array_steal_index_fast (drafts, 0);

    if (g_str_equal (response, "recover"))
      inlay_window_recover (self, draft);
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
