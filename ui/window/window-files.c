/* Opening, saving and leaving a document, with the questions that keep work from being lost. */
#include <glib/gi18n-lib.h>

#include "core/graph/commands.h"
#include "ui/common/dialogs.h"
#include "ui/window/window-private.h"

static void
set_path (char **field, const char *path)
{
  g_free (*field);
  *field = g_strdup (path);
}

static char *
get_folder (InlayWindow *self)
{
  return self->file->path != NULL ? g_path_get_dirname (self->file->path) : NULL;
}

static void
carry_on (InlayWindow *self)
{
  const InlayWindowFunc pending = self->pending;

  self->pending = NULL;
  if (pending != NULL)
    pending (self);
}

static void
write_file (InlayWindow *self)
{
  g_autoptr (GError) error = NULL;

  if (!inlay_document_file_save (self->file, self->path_to_save, &error)) {
    inlay_alert (GTK_WIDGET (self), _ ("Could Not Save"), error->message);
    return;
  }

  inlay_window_update_title (self);
  /* Findings name the file and its lines. */
  inlay_evaluator_refresh (self->evaluator);
  carry_on (self);
}

static void choose_and_save (InlayWindow *self);

static void
risk_response_cb (InlayWindow *self, const char *response)
{
  if (g_str_equal (response, "overwrite"))
    write_file (self);
  else if (g_str_equal (response, "save-as"))
    choose_and_save (self);
}

static void
ask_about_risk (InlayWindow *self, InlaySaveRisk risk)
{
  const gboolean changed = risk == INLAY_SAVE_RISK_CHANGED_ON_DISK;
  g_autofree char *name = inlay_document_file_get_display_name (self->file);
  g_autofree char *body =
      changed ? g_strdup_printf (_ ("Another program has changed “%s” since it was opened. "
                                    "Overwriting it loses those changes."),
                                 name)
              : g_strdup_printf (_ ("Not all of “%s” could be read. Overwriting it loses whatever "
                                    "is not shown here."),
                                 name);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      inlay_ask (GTK_WIDGET (self),
                 changed ? _ ("File Changed on Disk") : _ ("Overwrite Damaged File?"), body));

  adw_message_dialog_add_responses (dialog, "overwrite", _ ("_Overwrite"), "save-as",
                                    _ ("Save _As…"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "overwrite", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_default_response (dialog, "save-as");
  g_signal_connect_object (dialog, "response", G_CALLBACK (risk_response_cb), self,
                           G_CONNECT_SWAPPED);
}

static void
save_to (GtkWidget *widget, const char *path)
{
  InlayWindow *self = INLAY_WINDOW (widget);
  const InlaySaveRisk risk = inlay_document_file_get_risk (self->file, path);

  set_path (&self->path_to_save, path);
  if (risk == INLAY_SAVE_RISK_NONE)
    write_file (self);
  else
    ask_about_risk (self, risk);
}

static void
choose_and_save (InlayWindow *self)
{
  const char *origin = inlay_document_get_path (self->file->document);
  const char *path = self->file->path != NULL ? self->file->path : origin;
  g_autofree char *name = g_filename_display_basename (path != NULL ? path : _ ("material.inlay"));
  g_autofree char *folder = get_folder (self);

  inlay_choose_file_to_save (GTK_WIDGET (self), INLAY_FILE_KIND_DOCUMENT, folder, name, save_to);
}

static void
save (InlayWindow *self)
{
  if (self->file->path != NULL)
    save_to (GTK_WIDGET (self), self->file->path);
  else
    choose_and_save (self);
}

/* Every flow starts here, so nothing is left pending from one that was cancelled or failed. */
static void
begin (InlayWindow *self, InlayWindowFunc then)
{
  inlay_inspector_commit (self->inspector);
  self->pending = then;
}

void
inlay_window_save (InlayWindow *self)
{
  begin (self, NULL);
  save (self);
}

void
inlay_window_save_as (InlayWindow *self)
{
  begin (self, NULL);
  choose_and_save (self);
}

static void
leave_response_cb (InlayWindow *self, const char *response)
{
  if (g_str_equal (response, "save"))
    save (self);
  else if (g_str_equal (response, "discard"))
    carry_on (self);
}

void
inlay_window_leave_document (InlayWindow *self, InlayWindowFunc then)
{
  begin (self, then);
  if (!inlay_document_is_modified (self->file->document)) {
    carry_on (self);
    return;
  }

  g_autofree char *name = inlay_document_file_get_display_name (self->file);
  g_autofree char *body =
      g_strdup_printf (_ ("“%s” has changes that will be lost unless they are saved."), name);
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (inlay_ask (GTK_WIDGET (self), _ ("Save Changes?"), body));

  adw_message_dialog_add_responses (dialog, "discard", _ ("_Discard"), "save", _ ("_Save"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  g_signal_connect_object (dialog, "response", G_CALLBACK (leave_response_cb), self,
                           G_CONNECT_SWAPPED);
}

static void
show_new (InlayWindow *self)
{
  inlay_window_set_file (self, inlay_document_file_new (self->registry));
}

void
inlay_window_start_new (InlayWindow *self)
{
  inlay_window_leave_document (self, show_new);
}

static void
show_opened (InlayWindow *self, InlayDocumentFile *file, const GError *error)
{
  if (file != NULL)
    inlay_window_set_file (self, file);
  else
    inlay_alert (GTK_WIDGET (self), _ ("Could Not Open"), error->message);
}

static void
load_file (InlayWindow *self)
{
  g_autoptr (GError) error = NULL;
  InlayDocumentFile *file = inlay_document_file_open (self->registry, self->path_to_open, &error);

  show_opened (self, file, error);
}

static void
load_example (InlayWindow *self)
{
  g_autoptr (GError) error = NULL;
  InlayDocumentFile *file =
      inlay_document_file_open_example (self->registry, self->path_to_open, &error);

  show_opened (self, file, error);
}

void
inlay_window_open (InlayWindow *self, const char *path)
{
  set_path (&self->path_to_open, path);
  inlay_window_leave_document (self, load_file);
}

void
inlay_window_open_example (InlayWindow *self, const char *name)
{
  g_autofree char *path = g_build_filename (self->examples_folder, name, NULL);

  set_path (&self->path_to_open, path);
  inlay_window_leave_document (self, load_example);
}

static void
open_chosen_cb (GtkWidget *widget, const char *path)
{
  inlay_window_open (INLAY_WINDOW (widget), path);
}

void
inlay_window_choose_and_open (InlayWindow *self)
{
  g_autofree char *folder = get_folder (self);

  inlay_choose_file_to_open (GTK_WIDGET (self), INLAY_FILE_KIND_DOCUMENT, folder, open_chosen_cb);
}
