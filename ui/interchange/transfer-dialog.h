/* What the import, export, bake and pack dialogs share: options, then progress, then the report.
 * No file takes its place until all are ready and the user has agreed to replace any that exist. */
#pragma once

#include <adwaita.h>

#include "ui/interchange/transfer.h"

G_BEGIN_DECLS

#define INLAY_TYPE_TRANSFER_DIALOG (inlay_transfer_dialog_get_type ())
G_DECLARE_FINAL_TYPE (InlayTransferDialog, inlay_transfer_dialog, INLAY, TRANSFER_DIALOG, AdwWindow)

/* Its words are marked with N_(). */
typedef struct {
  const char *title;
  const char *description;
  const char *verb;
  const char *working;
  const char *failed;
  InlayTransferFunc run;
  /* Called at first and whenever an option changes; or NULL. */
  void (*update) (InlayTransferDialog *dialog);
} InlayTransferKind;

/* Each is modal over @asker's window, and suggests writing @name in @folder. The first copies
 * @document. The second activates "win.open-file" on @asker with what it wrote. */
InlayTransferDialog *inlay_transfer_dialog_new_out (GtkWidget *asker, const InlayTransferKind *kind,
                                                    const InlayDocument *document,
                                                    const char *folder, const char *name);
InlayTransferDialog *inlay_transfer_dialog_new_in (GtkWidget *asker, const InlayTransferKind *kind,
                                                   const InlayRegistry *registry,
                                                   const char *source, const char *folder,
                                                   const char *name);

/* These add a row whose widget name is @name. Its number is the index among the NULL-terminated
 * @labels, or whether it is on. A switch goes in @section, unless that is NULL. */
void inlay_transfer_dialog_add_choice (InlayTransferDialog *self, const char *name,
                                       const char *title, const char *const *labels, guint chosen);
void inlay_transfer_dialog_add_switch (InlayTransferDialog *self, AdwExpanderRow *section,
                                       const char *name, const char *title, gboolean on);
AdwExpanderRow *inlay_transfer_dialog_add_section (InlayTransferDialog *self, const char *title);

/* An option that is not shown counts as 0. */
guint inlay_transfer_dialog_get_option (InlayTransferDialog *self, const char *name);
void inlay_transfer_dialog_show_option (InlayTransferDialog *self, const char *name,
                                        gboolean shown);
/* What the target's name is given, unless it ends so already. */
void inlay_transfer_dialog_set_ending (InlayTransferDialog *self, const char *ending);

void inlay_transfer_dialog_present (InlayTransferDialog *self);

G_END_DECLS
