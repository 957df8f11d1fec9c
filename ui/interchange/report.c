#include "ui/interchange/report.h"

#include <glib/gi18n-lib.h>

#define MAX_FINDINGS_LISTED 100

static void
add_label (GtkWidget *box, const char *text, const char *style)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", valid, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                    "max-width-chars", 40, "xalign", 0.0, NULL);

  gtk_widget_add_css_class (label, style);
  gtk_box_append (GTK_BOX (box), label);
}

static GtkWidget *
box_new (int spacing, int margin)
{
  return g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", spacing,
                       "margin-top", margin, "margin-bottom", margin, "margin-start", margin,
                       "margin-end", margin, NULL);
}

static void
add_entry (GtkWidget *list, const char *heading, const char *text)
{
  GtkWidget *box = box_new (2, 10);

  add_label (box, heading, "caption-heading");
  add_label (box, text, "body");
  gtk_list_box_append (GTK_LIST_BOX (list), g_object_new (GTK_TYPE_LIST_BOX_ROW, "activatable",
                                                          FALSE, "child", box, NULL));
}

static void
add_finding (GtkWidget *list, const InlayTransfer *transfer, const InlayFinding *finding)
{
  const char *severity = finding->severity == INLAY_SEVERITY_ERROR     ? _ ("error")
                         : finding->severity == INLAY_SEVERITY_WARNING ? _ ("warning")
                                                                       : _ ("note");
  const char *file = finding->file != NULL ? finding->file : transfer->source;
  g_autoptr (GString) heading = g_string_new (severity);

  if (file != NULL) {
    g_autofree char *name = g_filename_display_basename (file);

    g_string_append_printf (heading, " · %s:%u", name, finding->line);
  }
  if (finding->node != NULL)
    g_string_append_printf (heading, " · %s", finding->node);
  add_entry (list, heading->str, finding->message);
}

static GtkWidget *
list_new (const InlayTransfer *transfer)
{
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  const GPtrArray *findings = transfer->findings;
  guint n_listed = 0;

  gtk_widget_add_css_class (list, "boxed-list");
  /* Errors come first, so that no heap of notes hides the cause. */
  for (int errors = 1; errors >= 0; errors--)
    for (guint i = 0; i < findings->len; i++) {
      const InlayFinding *finding = findings->pdata[i];

      if ((finding->severity == INLAY_SEVERITY_ERROR) == errors && n_listed++ < MAX_FINDINGS_LISTED)
        add_finding (list, transfer, finding);
    }
  if (n_listed > MAX_FINDINGS_LISTED)
    add_entry (list, "…", _ ("There are more. The command line prints them all."));
  for (guint i = 0; transfer->succeeded && i < transfer->losses->len; i++) {
    const InlayLoss *loss = transfer->losses->pdata[i];
    g_autofree char *text = inlay_loss_describe (loss);

    add_entry (list, inlay_loss_kind_get_label (loss->kind), text);
  }
  gtk_widget_set_visible (list, gtk_widget_get_first_child (list) != NULL);
  return list;
}

GtkWidget *
inlay_transfer_report_new (const InlayTransfer *transfer, const char *failed)
{
  const guint count = inlay_outputs_get_paths (transfer->outputs)->len;
  g_autofree char *wrote = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "Wrote %u File", "Wrote %u Files", count), count);
  GtkWidget *box = box_new (12, 18);

  add_label (box, transfer->succeeded ? wrote : failed, "title-3");
  add_label (box,
             transfer->succeeded       ? transfer->target
             : transfer->error != NULL ? transfer->error->message
                                       : _ ("Nothing was written, because of these errors."),
             "body");
  gtk_box_append (GTK_BOX (box), list_new (transfer));
  return box;
}
