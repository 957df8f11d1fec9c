/* Saving and leaving a document, with the questions that keep work from being lost. */
#include <glib/gi18n-lib.h>

#include "ui/common/dialogs.h"
#include "ui/session/saving.h"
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

static void ask_to_leave (InlayWorkspace *self);
static void overwrite (InlayWorkspace *self);
static void choose_and_save (InlayWorkspace *self);

static void
risk_response_cb (InlayWorkspace *self, const char *response)
{
  if (g_str_equal (response, "overwrite"))
    overwrite (self);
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
go_on_after_saving (InlayWorkspace *self, InlayWorkspaceFunc next)
{
  inlay_autosave_restart (self->autosave);
  inlay_workspace_follow_file (self);
  inlay_settings_add_recent_file (self->file->path);
  if (next != NULL)
    next (self);
  else if (self->pending != NULL)
    ask_to_leave (self);
}

static void
saved_cb (InlaySaveRisk risk, const GError *error, gpointer workspace)
{
  g_autoptr (InlayWorkspace) self = workspace;
  const InlayWorkspaceFunc next = self->after_saving;

  self->after_saving = NULL;
  /* A tab that is being dragged is in no window. */
  if (gtk_widget_get_root (GTK_WIDGET (self)) == NULL)
    self->pending = NULL;
  inlay_workspace_announce (self);
  /* Nothing was checked meanwhile, and findings name the file and its lines. */
  if (risk == INLAY_SAVE_RISK_NONE)
    inlay_workspace_check_disk (self);

  if (error != NULL)
    inlay_alert (GTK_WIDGET (self), _ ("Could Not Save"), error->message);
  else if (risk != INLAY_SAVE_RISK_NONE)
    ask_about_risk (self, risk);
  else
    go_on_after_saving (self, next);
}

/* While a save is under way, the next one waits for it. */
static gboolean
puts_off (InlayWorkspace *self, InlayWorkspaceFunc func)
{
  if (self->file->is_saving)
    self->after_saving = func;
  return self->file->is_saving;
}

static void
write_file (InlayWorkspace *self, gboolean overwrites)
{
  inlay_lane_discard (self->disk_lane);
  inlay_document_file_save (self->file, self->path_to_save, overwrites, saved_cb,
                            g_object_ref (self));
}

static void
overwrite (InlayWorkspace *self)
{
  write_file (self, TRUE);
}

static void
save_to (GtkWidget *widget, const char *path)
{
  InlayWorkspace *self = INLAY_WORKSPACE (widget);

  g_free (self->path_to_save);
  self->path_to_save = g_strdup (path);
  write_file (self, FALSE);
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
  if (!puts_off (self, save))
    save (self);
}

void
inlay_workspace_save_as (InlayWorkspace *self)
{
  begin (self, NULL);
  if (!puts_off (self, choose_and_save))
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

static void
ask_to_leave (InlayWorkspace *self)
{
  inlay_workspace_commit (self);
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

void
inlay_workspace_leave (InlayWorkspace *self, InlayWorkspaceFunc then)
{
  begin (self, then);
  if (!self->file->is_saving)
    ask_to_leave (self);
}
