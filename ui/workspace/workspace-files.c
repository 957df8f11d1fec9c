/* Saving and leaving a document, with the questions that keep work from being lost. */
#include <glib/gi18n-lib.h>

#include "ui/common/dialogs.h"
#include "ui/session/settings.h"
#include "ui/workspace/workspace-private.h"

static void
carry_on (InlayWorkspace *self)
{
  const InlayWorkspaceFunc pending = self->pending;

  self->pending = NULL;
  if (pending != NULL)
    pending (self);
}

static void
write_file (InlayWorkspace *self)
{
  g_autoptr (GError) error = NULL;

  if (!inlay_document_file_save (self->file, self->path_to_save, &error)) {
    inlay_alert (GTK_WIDGET (self), _ ("Could Not Save"), error->message);
    return;
  }

  inlay_workspace_guard_file (self, NULL);
  inlay_settings_add_recent_file (self->file->path);
  /* Findings name the file and its lines. */
  inlay_evaluator_refresh (self->evaluator);
  carry_on (self);
}

static void choose_and_save (InlayWorkspace *self);

static void
risk_response_cb (InlayWorkspace *self, const char *response)
{
  if (g_str_equal (response, "overwrite"))
    write_file (self);
  else if (g_str_equal (response, "save-as"))
    choose_and_save (self);
}

static void
ask_about_risk (InlayWorkspace *self, InlaySaveRisk risk)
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
  InlayWorkspace *self = INLAY_WORKSPACE (widget);
  const InlaySaveRisk risk = inlay_document_file_get_risk (self->file, path);

  g_free (self->path_to_save);
  self->path_to_save = g_strdup (path);
  if (risk == INLAY_SAVE_RISK_NONE)
    write_file (self);
  else
    ask_about_risk (self, risk);
}

static void
choose_and_save (InlayWorkspace *self)
{
  const char *origin = inlay_document_get_path (self->file->document);
  const char *path = self->file->path != NULL ? self->file->path : origin;
  g_autofree char *name = g_filename_display_basename (path != NULL ? path : _ ("material.inlay"));
  g_autofree char *folder = inlay_document_file_get_folder (self->file);

  inlay_choose_file_to_save (GTK_WIDGET (self), INLAY_FILE_KIND_DOCUMENT, folder, name, save_to);
}

static void
save (InlayWorkspace *self)
{
  if (self->file->path != NULL)
    save_to (GTK_WIDGET (self), self->file->path);
  else
    choose_and_save (self);
}

/* Every flow starts here, so nothing is left pending from one that was cancelled or failed. */
static void
begin (InlayWorkspace *self, InlayWorkspaceFunc then)
{
  inlay_workspace_commit (self);
  self->pending = then;
}

void
inlay_workspace_save (InlayWorkspace *self)
{
  begin (self, NULL);
  save (self);
}

void
inlay_workspace_save_as (InlayWorkspace *self)
{
  begin (self, NULL);
  choose_and_save (self);
}

static void
leave_response_cb (InlayWorkspace *self, const char *response)
{
  if (g_str_equal (response, "save"))
    save (self);
  else if (g_str_equal (response, "discard"))
    carry_on (self);
}

void
inlay_workspace_leave (InlayWorkspace *self, InlayWorkspaceFunc then)
{
  begin (self, then);
  if (!inlay_document_file_is_modified (self->file)) {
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
