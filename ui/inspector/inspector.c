#include "ui/inspector/inspector.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "core/graph/commands.h"
#include "core/graph/finding.h"
#include "core/graph/inside.h"
#include "ui/common/dialogs.h"
#include "ui/common/label.h"
#include "ui/common/text-entry.h"
#include "ui/inspector/node-page.h"
#include "ui/inspector/parameters-page.h"
#include "ui/inspector/scene-page.h"
#include "ui/session/edits.h"

#define MAX_FINDINGS_SHOWN 3

struct _InlayInspector {
  GtkBox parent_instance;

  GtkLabel *heading;
  InlayTextEntry *name;
  GtkWidget *scene_button;
  GtkWidget *pages;
  GtkToggleButton *parameters_button;
  GtkScrolledWindow *scroller;
  GtkLabel *help;
  GtkWidget *placing_hint;
  GtkLabel *problems;
  AdwBin *holder;

  InlayDocument *document;
  /* The documents that the wanted and the shown node are in. */
  InlayDocument *graph;
  InlayDocument *shown_graph;
  GSignalGroup *document_signals;
  GPtrArray *findings;
  /* NULL until one has been built. */
  InlayScene *scene;
  gboolean shows_parameters;
  /* Interned, or NULL for the scene. */
  const char *wanted_node;
  const char *shown_node;
  const InlayNodeType *shown_type;
  guint sync_source;
};

G_DEFINE_FINAL_TYPE (InlayInspector, inlay_inspector, GTK_TYPE_BOX)

static void
show_findings (InlayInspector *self)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_shown = 0;
  gboolean has_error = FALSE;

  for (guint i = 0; self->findings != NULL && i < self->findings->len; i++) {
    const InlayFinding *finding = g_ptr_array_index (self->findings, i);
    const InlayNode *node =
        self->shown_node != NULL
            ? inlay_document_find_node_by_path (self->shown_graph, finding->node)
            : NULL;

    if (node == NULL || inlay_node_get_name (node) != self->shown_node)
      continue;
    has_error |= finding->severity == INLAY_SEVERITY_ERROR;
    if (n_shown++ < MAX_FINDINGS_SHOWN)
      g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", finding->message);
  }
  gtk_label_set_text (self->problems, text->str);
  if (has_error)
    gtk_widget_add_css_class (GTK_WIDGET (self->problems), "grave");
  else
    gtk_widget_remove_css_class (GTK_WIDGET (self->problems), "grave");
  gtk_widget_set_visible (GTK_WIDGET (self->problems), n_shown > 0);
}

static void
show_heading (InlayInspector *self, const InlayNode *node)
{
  const InlayNodeType *type = self->shown_type;

  if (node != NULL) {
    gtk_label_set_text (self->heading, type != NULL ? inlay_get_label (type->label, type->name)
                                                    : _ ("Unknown Node"));
    gtk_label_set_text (self->help, type != NULL
                                        ? _ (type->help)
                                        : _ ("It has no effect, and is saved as it was read."));
    inlay_text_entry_show (self->name, self->shown_node);
  }
  gtk_widget_set_visible (GTK_WIDGET (self->name), node != NULL && !inlay_node_is_ports (node));
  gtk_widget_set_visible (GTK_WIDGET (self->heading), node != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->help), node != NULL);
  gtk_widget_set_visible (self->pages, node == NULL);
  gtk_widget_set_visible (self->scene_button, node != NULL);
  gtk_widget_set_visible (self->placing_hint, inlay_node_can_be_placed (node));
}

static const InlayNode *
find_wanted_node (InlayInspector *self)
{
  return self->wanted_node != NULL ? inlay_document_find_node (self->graph, self->wanted_node)
                                   : NULL;
}

static void
show_scene (InlayInspector *self)
{
  if (self->scene != NULL && self->shown_node == NULL && !self->shows_parameters)
    inlay_scene_page_set_scene (INLAY_FIELD_LIST (adw_bin_get_child (self->holder)), self->scene);
}

static GtkWidget *
create_page (InlayInspector *self, const InlayNode *node)
{
  if (node != NULL)
    return inlay_node_page_new (self->graph, node);
  return GTK_WIDGET (self->shows_parameters ? inlay_parameters_page_new (self->document)
                                            : inlay_scene_page_new (self->document));
}

static void
replace_page (InlayInspector *self)
{
  const InlayNode *node = find_wanted_node (self);

  g_set_object (&self->shown_graph, self->graph);
  self->shown_node = node != NULL ? self->wanted_node : NULL;
  self->shown_type = node != NULL ? inlay_node_get_node_type (node) : NULL;
  self->shows_parameters = gtk_toggle_button_get_active (self->parameters_button);
  adw_bin_set_child (self->holder, create_page (self, node));
  show_scene (self);
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
  show_heading (self, node);
  show_findings (self);
}

static gboolean
is_page_current (InlayInspector *self)
{
  const InlayNode *node = find_wanted_node (self);

  if (node == NULL)
    return self->shown_node == NULL &&
           self->shows_parameters == gtk_toggle_button_get_active (self->parameters_button);
  return self->shown_graph == self->graph && self->shown_node == self->wanted_node &&
         self->shown_type == inlay_node_get_node_type (node);
}

static gboolean
sync_cb (gpointer user_data)
{
  InlayInspector *self = user_data;

  if (!is_page_current (self)) {
    inlay_inspector_commit (self);
    replace_page (self);
  }
  self->sync_source = 0;
  return G_SOURCE_REMOVE;
}

/* The page may be waiting to be replaced, and would take the focus with it. */
static gboolean
inlay_inspector_focus (GtkWidget *widget, GtkDirectionType direction)
{
  InlayInspector *self = INLAY_INSPECTOR (widget);

  if (self->sync_source != 0) {
    g_source_remove (self->sync_source);
    sync_cb (self);
  }
  return GTK_WIDGET_CLASS (inlay_inspector_parent_class)->focus (widget, direction);
}

static void
queue_sync (InlayInspector *self)
{
  if (self->sync_source == 0)
    self->sync_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, sync_cb, self, NULL);
}

static void
name_committed_cb (InlayInspector *self, const char *text)
{
  g_autofree char *name = g_strstrip (g_strdup (text));
  g_autoptr (GError) error = NULL;

  if (self->shown_node == NULL)
    return;
  if (!inlay_document_rename_node (self->shown_graph, self->shown_node, name, &error)) {
    inlay_toast (GTK_WIDGET (self), error->message);
    return;
  }

  if (self->wanted_node == self->shown_node)
    self->wanted_node = g_intern_string (name);
  self->shown_node = g_intern_string (name);
  inlay_node_page_follow_rename (INLAY_NODE_PAGE (adw_bin_get_child (self->holder)),
                                 self->shown_node);
  inlay_text_entry_show (self->name, name);
}

static void
inlay_inspector_dispose (GObject *object)
{
  InlayInspector *self = INLAY_INSPECTOR (object);

  g_clear_object (&self->document_signals);
  g_clear_handle_id (&self->sync_source, g_source_remove);
  g_clear_object (&self->document);
  g_clear_pointer (&self->scene, inlay_scene_unref);
  g_clear_object (&self->graph);
  g_clear_object (&self->shown_graph);
  g_clear_pointer (&self->findings, g_ptr_array_unref);
  self->shown_node = NULL;

  G_OBJECT_CLASS (inlay_inspector_parent_class)->dispose (object);
}

static void
inlay_inspector_class_init (InlayInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = inlay_inspector_dispose;
  widget_class->focus = inlay_inspector_focus;

  g_type_ensure (INLAY_TYPE_TEXT_ENTRY);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/inlay/Inlay/inspector/inspector.ui");
  gtk_widget_class_bind_template_child (widget_class, InlayInspector, heading);
  gtk_widget_class_bind_template_child (widget_class, InlayInspector, name);
  gtk_widget_class_bind_template_child (widget_class, InlayInspector, scene_button);
  gtk_widget_class_bind_template_child (widget_class, InlayInspector, pages);
  gtk_widget_class_bind_template_child (widget_class, InlayInspector, parameters_button);
  gtk_widget_class_bind_template_child (widget_class, InlayInspector, scroller);
  gtk_widget_class_bind_template_child (widget_class, InlayInspector, help);
  gtk_widget_class_bind_template_child (widget_class, InlayInspector, placing_hint);
  gtk_widget_class_bind_template_child (widget_class, InlayInspector, problems);
  gtk_widget_class_bind_template_child (widget_class, InlayInspector, holder);
  gtk_widget_class_bind_template_callback (widget_class, name_committed_cb);
  gtk_widget_class_bind_template_callback (widget_class, queue_sync);
}

static void
inlay_inspector_init (InlayInspector *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->document_signals = g_signal_group_new (INLAY_TYPE_DOCUMENT);
  g_signal_group_connect_swapped (self->document_signals, "changed", G_CALLBACK (queue_sync), self);
}

void
inlay_inspector_set_document (InlayInspector *self, InlayDocument *document)
{
  inlay_inspector_commit (self);
  g_set_object (&self->document, document);
  inlay_inspector_set_node (self, document, NULL);
  replace_page (self);
}

void
inlay_inspector_set_node (InlayInspector *self, InlayDocument *graph, const char *node)
{
  g_set_object (&self->graph, graph);
  g_signal_group_set_target (self->document_signals, graph);
  self->wanted_node = g_intern_string (node);
  queue_sync (self);
}

void
inlay_inspector_set_scene (InlayInspector *self, InlayScene *scene)
{
  g_clear_pointer (&self->scene, inlay_scene_unref);
  self->scene = inlay_scene_ref (scene);
  show_scene (self);
}

void
inlay_inspector_set_findings (InlayInspector *self, GPtrArray *findings)
{
  g_clear_pointer (&self->findings, g_ptr_array_unref);
  self->findings = g_ptr_array_ref (findings);
  show_findings (self);
}

void
inlay_inspector_commit (InlayInspector *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;
  GtkWidget *entry = focus != NULL ? gtk_widget_get_ancestor (focus, INLAY_TYPE_TEXT_ENTRY) : NULL;

  if (entry != NULL)
    inlay_text_entry_commit (INLAY_TEXT_ENTRY (entry));
}
