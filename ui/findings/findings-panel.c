#include "ui/findings/findings-panel.h"

#include <glib/gi18n-lib.h>

#include "core/graph/finding.h"
#include "ui/common/accessible.h"

/* Rows are real widgets, and a file can be wrong in thousands of places. */
#define MAX_ROWS 200
#define LINE_HEIGHT 28
#define MAX_LINES_IN_VIEW 4

struct _InlayFindingsPanel {
  GtkBox parent_instance;

  GtkLabel *summary;
  GtkScrolledWindow *scroller;
  GtkListBox *list;
  /* All the rows' text. The rows stay, and keep their scroll position, while it is the same. */
  char *shown;
};

G_DEFINE_FINAL_TYPE (InlayFindingsPanel, inlay_findings_panel, GTK_TYPE_BOX)

static char *
describe (const InlayFinding *finding, const char *file_name)
{
  g_autofree char *linked =
      finding->file != NULL ? g_filename_display_basename (finding->file) : NULL;

  file_name = linked != NULL ? linked : file_name;
  GString *text = g_string_new (NULL);

  if (finding->line > 0)
    g_string_append_printf (text, "%s:%u: ", file_name, finding->line);
  if (finding->node != NULL)
    g_string_append_printf (text, "%s: ", finding->node);
  return g_string_free (g_string_append (text, finding->message), FALSE);
}

static GtkWidget *
create_row (const InlayFinding *finding, const char *text)
{
  static const struct {
    const char *icon;
    const char *style_class;
    const char *word;
  } looks[] = {
    [INLAY_SEVERITY_INFO] = { "dialog-information-symbolic", "accent", N_ ("note") },
    [INLAY_SEVERITY_WARNING] = { "dialog-warning-symbolic", "warning", N_ ("warning") },
    [INLAY_SEVERITY_ERROR] = { "dialog-error-symbolic", "error", N_ ("error") },
  };
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *icon = gtk_image_new_from_icon_name (looks[finding->severity].icon);
  GtkWidget *row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);

  inlay_set_accessible_name (row, text);
  inlay_set_accessible_description (row, _ (looks[finding->severity].word));
  inlay_set_accessible_name (icon, _ (looks[finding->severity].word));
  gtk_widget_add_css_class (icon, looks[finding->severity].style_class);
  gtk_box_append (GTK_BOX (box), icon);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE,
                                "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s",
                                    finding->node != NULL ? finding->node : "");
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.show-finding");
  return row;
}

static void
show_summary (InlayFindingsPanel *self, guint n_findings)
{
  g_autofree char *text =
      n_findings > MAX_ROWS
          ? g_strdup_printf (_ ("First %u of %u problems"), MAX_ROWS, n_findings)
          : g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u problem", "%u problems", n_findings),
                             n_findings);

  gtk_label_set_text (self->summary, text);
  /* The list takes its room from the graph. One spare line is for a message that wraps. */
  gtk_scrolled_window_set_min_content_height (
      self->scroller, LINE_HEIGHT * (int) MIN (n_findings + 1, MAX_LINES_IN_VIEW));
}

/* Every node is unused between being added and being linked, and the graph should not jump then. */
static gboolean
is_worth_opening (const GPtrArray *findings)
{
  const char *unused = inlay_finding_kind_get_code (INLAY_FINDING_UNUSED_NODE);

  for (guint i = 0; i < findings->len; i++) {
    const InlayFinding *finding = g_ptr_array_index (findings, i);

    if (finding->severity > INLAY_SEVERITY_INFO || finding->line > 0 ||
        !g_str_equal (finding->code, unused))
      return TRUE;
  }
  return FALSE;
}

static void
inlay_findings_panel_finalize (GObject *object)
{
  g_free (INLAY_FINDINGS_PANEL (object)->shown);

  G_OBJECT_CLASS (inlay_findings_panel_parent_class)->finalize (object);
}

static void
inlay_findings_panel_class_init (InlayFindingsPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = inlay_findings_panel_finalize;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/inlay/Inlay/findings/findings-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, InlayFindingsPanel, summary);
  gtk_widget_class_bind_template_child (widget_class, InlayFindingsPanel, scroller);
  gtk_widget_class_bind_template_child (widget_class, InlayFindingsPanel, list);
}

static void
inlay_findings_panel_init (InlayFindingsPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
inlay_findings_panel_show (InlayFindingsPanel *self, const char *file_name,
                           const GPtrArray *findings)
{
  const guint n_rows = MIN (findings->len, MAX_ROWS);
  g_auto (GStrv) texts = g_new0 (char *, n_rows + 1);
  g_autofree char *all = NULL;
  GtkListBoxRow *row;

  show_summary (self, findings->len);
  gtk_widget_set_visible (GTK_WIDGET (self), is_worth_opening (findings));
  for (guint i = 0; i < n_rows; i++)
    texts[i] = describe (g_ptr_array_index (findings, i), file_name);
  all = g_strjoinv ("\n", texts);
  if (g_strcmp0 (all, self->shown) == 0)
    return;

  g_free (self->shown);
  self->shown = g_steal_pointer (&all);
  while ((row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  for (guint i = 0; i < n_rows; i++)
    gtk_list_box_append (self->list, create_row (g_ptr_array_index (findings, i), texts[i]));
}
