#include "ui/layers/layer-row.h"

#include <glib/gi18n-lib.h>

#include "ui/common/accessible.h"
#include "ui/common/tooltip.h"
#include "ui/placing/treatments.h"

#define INDENT 14
/* Deeper rows would run out of the panel. */
#define DEEPEST_INDENT 5

struct _InlayLayerRow {
  GtkWidget parent_instance;

  GtkWidget *box;
  GtkWidget *eye;
  GtkWidget *name;
  GtkWidget *entry;
  GtkWidget *detail;
  GtkWidget *solo;
  const char *node;
};

G_DEFINE_FINAL_TYPE (InlayLayerRow, inlay_layer_row, GTK_TYPE_WIDGET)

static void
stop_renaming (InlayLayerRow *self, gboolean keeps_name)
{
  if (self->entry == NULL)
    return;

  GtkWidget *entry = g_steal_pointer (&self->entry);
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (GTK_EDITABLE (entry))));

  if (gtk_widget_get_focus_child (self->box) == entry)
    gtk_widget_grab_focus (gtk_widget_get_parent (GTK_WIDGET (self)));
  gtk_widget_hide (entry);
  gtk_widget_show (self->name);
  if (keeps_name && !g_str_equal (name, self->node))
    gtk_widget_activate_action (GTK_WIDGET (self), "layers.rename-to", "(ss)", self->node, name);
}

static void
entry_done_cb (InlayLayerRow *self)
{
  stop_renaming (self, TRUE);
}

/* The focus is on its way elsewhere, and must not be called back. */
static void
entry_left_cb (InlayLayerRow *self)
{
  gtk_widget_set_focus_child (self->box, NULL);
  stop_renaming (self, TRUE);
}

static gboolean
entry_key_cb (InlayLayerRow *self, guint key)
{
  if (key == GDK_KEY_Escape)
    stop_renaming (self, FALSE);
  return key == GDK_KEY_Escape;
}

static GtkWidget *
create_entry (InlayLayerRow *self)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "hexpand", TRUE, "width-chars", 4, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  inlay_set_accessible_name (entry, _ ("Name"));
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (entry_done_cb), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (entry_left_cb), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (entry_key_cb), self);
  gtk_widget_add_controller (entry, focus);
  gtk_widget_add_controller (entry, keys);
  gtk_box_insert_child_after (GTK_BOX (self->box), entry, self->name);
  return entry;
}

/* An entry is costly, and few rows ever need one. */
void
inlay_layer_row_start_renaming (InlayLayerRow *self)
{
  GtkWidget *next = gtk_widget_get_next_sibling (self->name);

  self->entry = GTK_IS_ENTRY (next) ? next : create_entry (self);
  gtk_editable_set_text (GTK_EDITABLE (self->entry), self->node);
  gtk_widget_hide (self->name);
  gtk_widget_show (self->entry);
  gtk_widget_grab_focus (self->entry);
}

static void
clicked_cb (InlayLayerRow *self, GtkWidget *button)
{
  gtk_widget_activate_action (button, button == self->eye ? "layers.hide" : "layers.solo", "s",
                              self->node);
}

/* The list's keys do what these do, so Tab need not visit them. */
static GtkWidget *
create_button (InlayLayerRow *self, const char *icon, const char *tooltip)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", icon, "has-frame", FALSE,
                                    "can-focus", FALSE, NULL);

  inlay_update_tooltip (button, tooltip);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (clicked_cb), self);
  return button;
}

/* The list measures 200 rows at a time, of which few are in view. So a row takes its height from
 * the style sheet, and what is in it is measured only here. */
static void
inlay_layer_row_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GtkWidget *box = INLAY_LAYER_ROW (widget)->box;
  GtkRequisition least;

  gtk_widget_get_preferred_size (box, &least, NULL);
  gtk_widget_allocate (box, MAX (width, least.width), MAX (height, least.height), -1, NULL);
}

static void
inlay_layer_row_dispose (GObject *object)
{
  g_clear_pointer (&INLAY_LAYER_ROW (object)->box, gtk_widget_unparent);

  G_OBJECT_CLASS (inlay_layer_row_parent_class)->dispose (object);
}

static void
inlay_layer_row_class_init (InlayLayerRowClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = inlay_layer_row_dispose;
  GTK_WIDGET_CLASS (klass)->size_allocate = inlay_layer_row_size_allocate;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "layer");
}

static void
inlay_layer_row_init (InlayLayerRow *self)
{
  self->eye = create_button (self, "view-reveal-symbolic", _ ("Hide or Show (H)"));
  self->name = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                             PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, NULL);
  self->detail = gtk_label_new (NULL);
  self->solo = create_button (self, "find-location-symbolic", _ ("Show Alone (S)"));
  gtk_widget_set_css_classes (self->detail, (const char *[]){ "dim-label", "caption", NULL });
  gtk_widget_add_css_class (self->solo, "solo");
  self->box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  gtk_widget_set_parent (self->box, GTK_WIDGET (self));
  gtk_box_append (GTK_BOX (self->box), self->eye);
  gtk_box_append (GTK_BOX (self->box), self->name);
  gtk_box_append (GTK_BOX (self->box), self->detail);
  gtk_box_append (GTK_BOX (self->box), self->solo);
}

static void
set_css_class (GtkWidget *widget, const char *name, gboolean is_set)
{
  (is_set ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (widget, name);
}

static char *
describe (const InlayDocument *document, const InlayStackRow *row)
{
  double fade;

  if (row->kind != INLAY_STACK_LAYER)
    return g_strdup (row->kind == INLAY_STACK_BASE ? _ ("Base") : _ ("Material"));
  if (inlay_stack_get_fade (document, row->node, &fade) && fade < 1)
    return g_strdup_printf (_ ("%.0f%%"), 100 * fade);
  return g_strdup ("");
}

void
inlay_layer_row_show (InlayLayerRow *self, const InlayDocument *document, const InlayStackRow *row,
                      const char *solo)
{
  const InlayNode *node = inlay_document_find_node (document, row->node);
  const gboolean is_layer = row->kind == INLAY_STACK_LAYER;
  const gboolean is_hidden = node != NULL && inlay_node_is_bypassed (node);
  g_autofree char *detail = describe (document, row);
  g_autofree char *spoken = g_strstrip (g_strjoin (" ", detail, is_hidden ? _ ("Hidden") : "",
                                                   row->node == solo ? _ ("Solo") : "", NULL));

  if (self->node != row->node)
    stop_renaming (self, FALSE);
  self->node = row->node;
  gtk_label_set_text (GTK_LABEL (self->name), row->node);
  gtk_label_set_text (GTK_LABEL (self->detail), detail);
  gtk_button_set_icon_name (GTK_BUTTON (self->eye),
                            is_hidden ? "view-conceal-symbolic" : "view-reveal-symbolic");
  inlay_set_button_subject (self, row->node);
  inlay_rename_buttons (self);
  gtk_widget_set_visible (self->eye, is_layer);
  gtk_widget_set_visible (self->solo, is_layer);
  gtk_widget_set_margin_start (self->eye, INDENT * (int) MIN (row->depth, DEEPEST_INDENT));
  set_css_class (self->box, "material", row->kind == INLAY_STACK_MATERIAL);
  set_css_class (self->box, "base", row->kind == INLAY_STACK_BASE);
  set_css_class (self->box, "hidden", is_hidden);
  set_css_class (self->box, "alone", row->node == solo);
  /* The list's own row has the focus, so it is what a screen reader reads. */
  gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_parent (GTK_WIDGET (self))),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, row->node,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, spoken, -1);
}

const char *
inlay_layer_row_get_node (InlayLayerRow *self)
{
  return self->node;
}
