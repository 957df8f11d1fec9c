#include "ui/interchange/transfer-dialog.h"

#include <glib/gi18n-lib.h>

#include "ui/common/accessible.h"
#include "ui/common/background.h"
#include "ui/common/dialogs.h"
#include "ui/interchange/report.h"

#define PROGRESS_INTERVAL_MS 100
#define MAX_REPLACED_LISTED 6

struct _InlayTransferDialog {
  AdwWindow parent_instance;

  GtkButton *leave;
  GtkButton *go;
  GtkStack *pages;
  AdwPreferencesGroup *place;
  GtkEditable *name_row;
  GtkLabel *ending;
  AdwActionRow *folder_row;
  AdwPreferencesGroup *options;
  GtkProgressBar *progress;
  GtkScrolledWindow *report;

  const InlayTransferKind *kind;
  const InlayRegistry *registry;
  InlayDocument *document;
  char *source;
  char *folder;
  /* From an option's name to its AdwActionRow. */
  GHashTable *rows;
  /* The Run's, while its thread works. */
  InlayTransfer *running;
  /* Its own, while the user is asked about replacing files. */
  InlayTransfer *staged;
  guint progress_source;
};

G_DEFINE_FINAL_TYPE (InlayTransferDialog, inlay_transfer_dialog, ADW_TYPE_WINDOW)

typedef struct {
  /* NULL once it has closed. */
  InlayTransferDialog *dialog;
  InlayTransfer *transfer;
  InlayTransferFunc func;
} Run;

static gboolean
shows (InlayTransferDialog *self, const char *page)
{
  return g_strcmp0 (gtk_stack_get_visible_child_name (self->pages), page) == 0;
}

static void
update (InlayTransferDialog *self)
{
  const char *name = gtk_editable_get_text (self->name_row);
  const gboolean usable = name[strspn (name, ". ")] != '\0' && strchr (name, '/') == NULL;

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "transfer.go", usable);
  if (self->kind->update != NULL)
    self->kind->update (self);
}

/* Without @go, the page has no such button. */
static void
show_page (InlayTransferDialog *self, const char *page, const char *leave, const char *go)
{
  gtk_stack_set_visible_child_name (self->pages, page);
  gtk_button_set_label (self->leave, leave);
  gtk_widget_set_visible (GTK_WIDGET (self->go), go != NULL);
  if (go != NULL)
    gtk_button_set_label (self->go, go);
  gtk_widget_grab_focus (GTK_WIDGET (go != NULL ? self->go : self->leave));
}

static void
show_options (InlayTransferDialog *self)
{
  show_page (self, "options", _ ("_Cancel"), _ (self->kind->verb));
}

static void
show_report (InlayTransferDialog *self, const InlayTransfer *transfer)
{
  gtk_scrolled_window_set_child (self->report,
                                 inlay_transfer_report_new (transfer, _ (self->kind->failed)));
  show_page (self, "report", _ ("_Close"), transfer->succeeded ? NULL : _ ("_Back"));
}

static void
commit (InlayTransferDialog *self)
{
  InlayTransfer *transfer = g_steal_pointer (&self->staged);

  transfer->succeeded = inlay_outputs_commit (transfer->outputs, &transfer->error);
  if (transfer->succeeded && self->source != NULL)
    gtk_widget_activate_action (GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (self))),
                                "win.open-file", "^ay", transfer->target);
  show_report (self, transfer);
  inlay_transfer_free (transfer);
}

static void
replace_response_cb (InlayTransferDialog *self, const char *response)
{
  if (self->staged != NULL && g_str_equal (response, "replace")) {
    commit (self);
  } else if (self->staged != NULL) {
    g_clear_pointer (&self->staged, inlay_transfer_free);
    show_options (self);
  }
}

static void
ask_to_replace (InlayTransferDialog *self, const GPtrArray *paths)
{
  g_autoptr (GString) body = g_string_new (NULL);

  g_string_printf (body,
                   g_dngettext (GETTEXT_PACKAGE, "%u file is there already:",
                                "%u files are there already:", paths->len),
                   paths->len);
  g_string_append_c (body, '\n');
  for (guint i = 0; i < MIN (paths->len, MAX_REPLACED_LISTED); i++) {
    g_autofree char *name = g_filename_display_basename (paths->pdata[i]);

    g_string_append_printf (body, "\n%s", name);
  }
  g_string_append (body, paths->len > MAX_REPLACED_LISTED ? "\n…" : "");

  AdwMessageDialog *question =
      ADW_MESSAGE_DIALOG (inlay_ask (GTK_WIDGET (self), _ ("Replace Files?"), body->str));

  adw_message_dialog_add_response (question, "replace", _ ("_Replace"));
  adw_message_dialog_set_response_appearance (question, "replace", ADW_RESPONSE_DESTRUCTIVE);
  g_signal_connect_object (question, "response", G_CALLBACK (replace_response_cb), self,
                           G_CONNECT_SWAPPED);
}

/* Takes over @transfer. */
static void
conclude (InlayTransferDialog *self, InlayTransfer *transfer)
{
  g_autoptr (GPtrArray) replaced = inlay_transfer_list_replaced (transfer);

  self->running = NULL;
  g_clear_handle_id (&self->progress_source, g_source_remove);
  if (g_cancellable_is_cancelled (transfer->cancellable))
    show_options (self);
  else if (!transfer->succeeded)
    show_report (self, transfer);
  else
    self->staged = transfer;

  if (self->staged == NULL)
    inlay_transfer_free (transfer);
  else if (replaced->len > 0)
    ask_to_replace (self, replaced);
  else
    commit (self);
}

static void
work (gpointer job)
{
  const Run *run = job;

  inlay_transfer_run (run->transfer, run->func);
}

static void
finish (gpointer job)
{
  g_autofree Run *run = job;

  if (run->dialog != NULL && run->dialog->running != NULL)
    conclude (run->dialog, run->transfer);
  else
    inlay_transfer_free (run->transfer);
  g_clear_weak_pointer (&run->dialog);
}

static gboolean
show_progress_cb (gpointer user_data)
{
  InlayTransferDialog *self = user_data;
  const int progress = g_atomic_int_get (&self->running->progress);

  if (progress > 0)
    gtk_progress_bar_set_fraction (self->progress, progress / 1000.0);
  else
    gtk_progress_bar_pulse (self->progress);
  return G_SOURCE_CONTINUE;
}

static InlayTransfer *
describe_transfer (InlayTransferDialog *self)
{
  InlayTransfer *transfer = inlay_transfer_new ();
  const char *typed = gtk_editable_get_text (self->name_row);
  const char *ending = gtk_label_get_text (self->ending);
  g_autofree char *name = g_strconcat (typed, g_str_has_suffix (typed, ending) ? "" : ending, NULL);
  GHashTableIter iterator;
  gpointer option;

  transfer->registry = self->registry;
  transfer->document = self->document != NULL ? inlay_document_copy (self->document) : NULL;
  transfer->source = g_strdup (self->source);
  transfer->target = g_build_filename (self->folder, name, NULL);
  g_hash_table_iter_init (&iterator, self->rows);
  while (g_hash_table_iter_next (&iterator, &option, NULL))
    g_hash_table_insert (transfer->options, g_strdup (option),
                         GUINT_TO_POINTER (inlay_transfer_dialog_get_option (self, option)));
  return transfer;
}

static void
start (InlayTransferDialog *self)
{
  Run *run = g_new0 (Run, 1);

  g_set_weak_pointer (&run->dialog, self);
  run->transfer = self->running = describe_transfer (self);
  run->func = self->kind->run;
  gtk_progress_bar_set_fraction (self->progress, 0);
  gtk_progress_bar_set_text (self->progress, _ (self->kind->working));
  show_page (self, "progress", _ ("_Cancel"), NULL);
  self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, show_progress_cb, self);
  inlay_run_in_background (work, finish, run);
}

static void
go_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  InlayTransferDialog *self = INLAY_TRANSFER_DIALOG (widget);

  if (shows (self, "options"))
    start (self);
  else if (shows (self, "report"))
    show_options (self);
}

static void
leave_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  InlayTransferDialog *self = INLAY_TRANSFER_DIALOG (widget);

  if (self->running == NULL || g_cancellable_is_cancelled (self->running->cancellable)) {
    gtk_window_close (GTK_WINDOW (self));
    return;
  }
  g_cancellable_cancel (self->running->cancellable);
  gtk_progress_bar_set_text (self->progress, _ ("Stopping…"));
}

static void
set_folder (GtkWidget *widget, const char *folder)
{
  InlayTransferDialog *self = INLAY_TRANSFER_DIALOG (widget);
  g_autofree char *shown = g_filename_display_name (folder);
  g_autofree char *markup = g_markup_escape_text (shown, -1);

  g_free (self->folder);
  self->folder = g_strdup (folder);
  adw_action_row_set_subtitle (self->folder_row, markup);
}

static void
choose_folder_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  inlay_choose_file_to_open (widget, INLAY_FILE_KIND_FOLDER, INLAY_TRANSFER_DIALOG (widget)->folder,
                             set_folder);
}

static void
abandon (InlayTransferDialog *self)
{
  if (self->running != NULL)
    g_cancellable_cancel (self->running->cancellable);
  self->running = NULL;
  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_clear_pointer (&self->staged, inlay_transfer_free);
}

static void
inlay_transfer_dialog_unmap (GtkWidget *widget)
{
  abandon (INLAY_TRANSFER_DIALOG (widget));
  GTK_WIDGET_CLASS (inlay_transfer_dialog_parent_class)->unmap (widget);
}

static void
inlay_transfer_dialog_finalize (GObject *object)
{
  InlayTransferDialog *self = INLAY_TRANSFER_DIALOG (object);

  g_clear_object (&self->document);
  g_free (self->source);
  g_free (self->folder);
  g_hash_table_unref (self->rows);
  G_OBJECT_CLASS (inlay_transfer_dialog_parent_class)->finalize (object);
}

static void
inlay_transfer_dialog_class_init (InlayTransferDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = inlay_transfer_dialog_finalize;
  widget_class->unmap = inlay_transfer_dialog_unmap;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/inlay/Inlay/interchange/transfer-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, InlayTransferDialog, leave);
  gtk_widget_class_bind_template_child (widget_class, InlayTransferDialog, go);
  gtk_widget_class_bind_template_child (widget_class, InlayTransferDialog, pages);
  gtk_widget_class_bind_template_child (widget_class, InlayTransferDialog, place);
  gtk_widget_class_bind_template_child (widget_class, InlayTransferDialog, name_row);
  gtk_widget_class_bind_template_child (widget_class, InlayTransferDialog, ending);
  gtk_widget_class_bind_template_child (widget_class, InlayTransferDialog, folder_row);
  gtk_widget_class_bind_template_child (widget_class, InlayTransferDialog, options);
  gtk_widget_class_bind_template_child (widget_class, InlayTransferDialog, progress);
  gtk_widget_class_bind_template_child (widget_class, InlayTransferDialog, report);
  gtk_widget_class_install_action (widget_class, "transfer.go", NULL, go_action);
  gtk_widget_class_install_action (widget_class, "transfer.leave", NULL, leave_action);
  gtk_widget_class_install_action (widget_class, "transfer.choose-folder", NULL,
                                   choose_folder_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "transfer.leave", NULL);
}

static void
inlay_transfer_dialog_init (InlayTransferDialog *self)
{
  self->rows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
}

static InlayTransferDialog *
dialog_new (GtkWidget *asker, const InlayTransferKind *kind, const char *folder, const char *name)
{
  InlayTransferDialog *self = g_object_new (INLAY_TYPE_TRANSFER_DIALOG, "title", _ (kind->title),
                                            "transient-for", gtk_widget_get_root (asker), NULL);

  self->kind = kind;
  adw_preferences_group_set_description (self->place, _ (kind->description));
  gtk_editable_set_text (self->name_row, name);
  set_folder (GTK_WIDGET (self), folder);
  g_signal_connect_swapped (self->name_row, "changed", G_CALLBACK (update), self);
  return self;
}

InlayTransferDialog *
inlay_transfer_dialog_new_out (GtkWidget *asker, const InlayTransferKind *kind,
                               const InlayDocument *document, const char *folder, const char *name)
{
  InlayTransferDialog *self = dialog_new (asker, kind, folder, name);

  self->document = inlay_document_copy (document);
  return self;
}

InlayTransferDialog *
inlay_transfer_dialog_new_in (GtkWidget *asker, const InlayTransferKind *kind,
                              const InlayRegistry *registry, const char *source, const char *folder,
                              const char *name)
{
  InlayTransferDialog *self = dialog_new (asker, kind, folder, name);

  self->registry = registry;
  self->source = g_strdup (source);
  return self;
}

static void
add_row (InlayTransferDialog *self, AdwExpanderRow *section, const char *name, GtkWidget *row)
{
  gtk_widget_set_name (row, name);
  g_hash_table_insert (self->rows, g_strdup (name), row);
  if (section != NULL)
    adw_expander_row_add_row (section, row);
  else
    adw_preferences_group_add (self->options, row);
}

void
inlay_transfer_dialog_add_choice (InlayTransferDialog *self, const char *name, const char *title,
                                  const char *const *labels, guint chosen)
{
  g_autoptr (GtkStringList) model = gtk_string_list_new (labels);
  GtkWidget *row = g_object_new (ADW_TYPE_COMBO_ROW, "title", title, "model", model, NULL);

  adw_combo_row_set_selected (ADW_COMBO_ROW (row), chosen);
  add_row (self, NULL, name, row);
  g_signal_connect_object (row, "notify::selected", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}

void
inlay_transfer_dialog_add_switch (InlayTransferDialog *self, AdwExpanderRow *section,
                                  const char *name, const char *title, gboolean on)
{
  GtkWidget *toggle =
      g_object_new (GTK_TYPE_SWITCH, "active", on, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *row =
      g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "activatable-widget", toggle, NULL);

  adw_action_row_add_suffix (ADW_ACTION_ROW (row), toggle);
  add_row (self, section, name, row);
}

AdwExpanderRow *
inlay_transfer_dialog_add_section (InlayTransferDialog *self, const char *title)
{
  GtkWidget *row = g_object_new (ADW_TYPE_EXPANDER_ROW, "title", title, NULL);

  inlay_set_accessible_name (row, title);
  adw_preferences_group_add (self->options, row);
  return ADW_EXPANDER_ROW (row);
}

guint
inlay_transfer_dialog_get_option (InlayTransferDialog *self, const char *name)
{
  gpointer row = g_hash_table_lookup (self->rows, name);

  if (!gtk_widget_get_visible (row))
    return 0;
  return ADW_IS_COMBO_ROW (row) ? adw_combo_row_get_selected (row)
                                : (guint) gtk_switch_get_active (
                                      GTK_SWITCH (adw_action_row_get_activatable_widget (row)));
}

void
inlay_transfer_dialog_show_option (InlayTransferDialog *self, const char *name, gboolean shown)
{
  gtk_widget_set_visible (g_hash_table_lookup (self->rows, name), shown);
}

void
inlay_transfer_dialog_set_ending (InlayTransferDialog *self, const char *ending)
{
  gtk_label_set_text (self->ending, ending);
}

void
inlay_transfer_dialog_present (InlayTransferDialog *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self->options), g_hash_table_size (self->rows) > 0);
  update (self);
  show_options (self);
  gtk_window_present (GTK_WINDOW (self));
}
