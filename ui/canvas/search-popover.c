#include "ui/canvas/search-popover.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "ui/canvas/palette.h"

#define WIDTH 320
#define LIST_HEIGHT 252
#define HELP_LINES 4
#define PAGE_ROWS 6
/* Rows are real widgets, and a graph may have thousands of nodes to find. */
#define MOST_ROWS 200

struct _InlaySearchPopover {
  GtkPopover parent_instance;

  GtkWidget *entry;
  GtkListBox *list;
  GtkAdjustment *scroll;
  GtkWidget *help;

  /* One of these is NULL. */
  GArray *choices;
  const InlayRegistry *registry;
  /* Its node is NULL if there is no wire to take. */
  CanvasLooseEnd end;
  /* Of CanvasChoice, one for each row. */
  GArray *results;
  /* Where the pointer was last seen, over the list. NAN until it has been. */
  double pointer_x;
  double pointer_y;
};

G_DEFINE_FINAL_TYPE (InlaySearchPopover, inlay_search_popover, GTK_TYPE_POPOVER)

static guint chosen_signal;

static const CanvasChoice *
get_choice (InlaySearchPopover *self, GtkListBoxRow *row)
{
  return &g_array_index (self->results, CanvasChoice, gtk_list_box_row_get_index (row));
}

static void
draw_family_dot (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer type)
{
  CanvasPalette palette = canvas_palette_from_widget (GTK_WIDGET (area));
  GdkRGBA color = canvas_palette_get_header_color (&palette, type);

  gdk_cairo_set_source_rgba (cr, &color);
  cairo_arc (cr, width / 2.0, height / 2.0, width / 2.0, 0, 2 * G_PI);
  cairo_fill (cr);
}

static GtkWidget *
create_row (const CanvasChoice *choice)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 9);
  GtkWidget *dot = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", 10, NULL);
  GtkWidget *family =
      g_object_new (GTK_TYPE_LABEL, "label", choice->detail, "ellipsize", PANGO_ELLIPSIZE_END,
                    "max-width-chars", 20, "single-line-mode", TRUE, NULL);

  if (choice->type)
    gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (dot), draw_family_dot,
                                    (gpointer) choice->type, NULL);
  gtk_widget_set_css_classes (family, (const char *[]){ "dim-label", "caption", NULL });
  gtk_box_append (GTK_BOX (box), dot);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", choice->label, "single-line-mode", TRUE,
                                "max-width-chars", 1, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                PANGO_ELLIPSIZE_END, NULL));
  gtk_box_append (GTK_BOX (box), family);
  /* The focus stays in the entry, so that typing always works. */
  return g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "focusable", FALSE, NULL);
}

static GArray *
search_types (InlaySearchPopover *self, const char *query)
{
  g_autoptr (GPtrArray) types =
      canvas_search_types (self->registry, query, self->end.node ? &self->end : NULL);
  GArray *choices = g_array_new (FALSE, FALSE, sizeof (CanvasChoice));

  for (guint i = 0; i < types->len; i++) {
    const InlayNodeType *type = types->pdata[i];
    CanvasChoice choice = { .label = _ (type->label),
                            inlay_family_label (type->family),
                            type->help ? _ (type->help) : NULL,
                            type };

    g_array_append_val (choices, choice);
  }
  return choices;
}

static void
refill (InlaySearchPopover *self)
{
  const char *query = gtk_editable_get_text (GTK_EDITABLE (self->entry));
  GtkListBoxRow *row;

  gtk_list_box_select_row (self->list, NULL);
  while ((row = gtk_list_box_get_row_at_index (self->list, 0)))
    gtk_list_box_remove (self->list, GTK_WIDGET (row));

  g_array_unref (self->results);
  self->results =
      self->choices ? canvas_search_choices (self->choices, query) : search_types (self, query);
  g_array_set_size (self->results, MIN (self->results->len, MOST_ROWS));
  for (guint i = 0; i < self->results->len; i++)
    gtk_list_box_append (self->list, create_row (&g_array_index (self->results, CanvasChoice, i)));
  gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (self->list, 0));
  gtk_adjustment_set_value (self->scroll, 0);
}

static void
row_selected_cb (InlaySearchPopover *self, GtkListBoxRow *row)
{
  const CanvasChoice *choice = row ? get_choice (self, row) : &(CanvasChoice){ .label = "" };
  g_autofree char *spoken =
      g_strjoin ("\n", choice->label, choice->detail ?: "", choice->help, NULL);

  gtk_inscription_set_text (GTK_INSCRIPTION (self->help), choice->help ?: "");
  /* A screen reader follows the focus, which stays in the entry. */
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  spoken, -1);
}

static void
choose (InlaySearchPopover *self, GtkListBoxRow *row)
{
  if (!row)
    return;

  CanvasChoice choice = *get_choice (self, row);
  gtk_popover_popdown (GTK_POPOVER (self));
  g_signal_emit (self, chosen_signal, 0, &choice);
}

static void
entry_activate_cb (InlaySearchPopover *self)
{
  choose (self, gtk_list_box_get_selected_row (self->list));
}

static void
step_selection (InlaySearchPopover *self, int step)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);
  graphene_rect_t bounds;

  if (!row)
    return;

  int index = gtk_list_box_row_get_index (row) + step;
  row = gtk_list_box_get_row_at_index (self->list, CLAMP (index, 0, (int) self->results->len - 1));
  gtk_list_box_select_row (self->list, row);
  if (gtk_widget_compute_bounds (GTK_WIDGET (row), GTK_WIDGET (self->list), &bounds))
    gtk_adjustment_clamp_page (self->scroll, bounds.origin.y,
                               bounds.origin.y + bounds.size.height + 12);
}

static gboolean
key_pressed_cb (InlaySearchPopover *self, guint key)
{
  switch (key) {
  case GDK_KEY_Up:
  case GDK_KEY_KP_Up:
    step_selection (self, -1);
    return GDK_EVENT_STOP;
  case GDK_KEY_Down:
  case GDK_KEY_KP_Down:
    step_selection (self, 1);
    return GDK_EVENT_STOP;
  case GDK_KEY_Page_Up:
    step_selection (self, -PAGE_ROWS);
    return GDK_EVENT_STOP;
  case GDK_KEY_Page_Down:
    step_selection (self, PAGE_ROWS);
    return GDK_EVENT_STOP;
  default:
    return GDK_EVENT_PROPAGATE;
  }
}

/* Choosing by pointer shows the help too. The list may also open or move under a pointer at rest,
 * which must not undo what the keyboard chose, so only real travel counts. */
static void
pointer_moved_cb (InlaySearchPopover *self, double x, double y, GtkEventController *controller)
{
  gboolean travelled = !isnan (self->pointer_x) && (self->pointer_x != x || self->pointer_y != y);
  double list_x, list_y;

  self->pointer_x = x;
  self->pointer_y = y;
  if (!travelled ||
      !gtk_widget_translate_coordinates (gtk_event_controller_get_widget (controller),
                                         GTK_WIDGET (self->list), x, y, &list_x, &list_y))
    return;

  GtkListBoxRow *row = gtk_list_box_get_row_at_y (self->list, list_y);
  if (row)
    gtk_list_box_select_row (self->list, row);
}

static GtkWidget *
create_entry (InlaySearchPopover *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->entry = gtk_search_entry_new ();
  /* Not "search-changed": that waits, and Enter may come first. */
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (refill), self);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (entry_activate_cb), self);
  g_signal_connect_swapped (self->entry, "stop-search", G_CALLBACK (gtk_popover_popdown), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed_cb), self);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (self->entry, keys);
  return self->entry;
}

static GtkWidget *
create_list (InlaySearchPopover *self)
{
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                      GTK_POLICY_NEVER, "height-request", LIST_HEIGHT, NULL);
  GtkWidget *nothing = gtk_label_new (_ ("Nothing matches"));
  GtkEventController *motion = gtk_event_controller_motion_new ();

  self->list = GTK_LIST_BOX (gtk_list_box_new ());
  gtk_widget_add_css_class (GTK_WIDGET (self->list), "navigation-sidebar");
  gtk_widget_set_focusable (GTK_WIDGET (self->list), FALSE);
  gtk_widget_add_css_class (nothing, "dim-label");
  gtk_list_box_set_placeholder (self->list, nothing);
  g_signal_connect_swapped (self->list, "row-selected", G_CALLBACK (row_selected_cb), self);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (choose), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (pointer_moved_cb), self);
  gtk_widget_add_controller (scroller, motion);

  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (scroller), GTK_WIDGET (self->list));
  self->scroll = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scroller));
  return scroller;
}

/* Its size does not depend on its text, so the popover never shifts under the pointer. */
static GtkWidget *
create_help (InlaySearchPopover *self)
{
  self->help = g_object_new (GTK_TYPE_INSCRIPTION, "min-lines", HELP_LINES, "nat-lines", HELP_LINES,
                             "yalign", 0.0, "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END,
                             "margin-top", 9, "margin-start", 6, "margin-end", 6, NULL);
  gtk_widget_set_css_classes (self->help, (const char *[]){ "dim-label", "caption", NULL });
  return self->help;
}

static void
inlay_search_popover_dispose (GObject *object)
{
  InlaySearchPopover *self = INLAY_SEARCH_POPOVER (object);

  if (self->list)
    g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->list), self);
  g_clear_pointer (&self->results, g_array_unref);
  g_clear_pointer (&self->choices, g_array_unref);
  G_OBJECT_CLASS (inlay_search_popover_parent_class)->dispose (object);
}

static void
inlay_search_popover_class_init (InlaySearchPopoverClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = inlay_search_popover_dispose;
  chosen_signal = g_signal_new ("chosen", INLAY_TYPE_SEARCH_POPOVER, G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
inlay_search_popover_init (InlaySearchPopover *self)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                              "width-request", WIDTH, NULL);

  self->results = g_array_new (FALSE, FALSE, sizeof (CanvasChoice));
  gtk_box_append (box, create_entry (self));
  gtk_box_append (box, create_list (self));
  gtk_box_append (box, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL));
  gtk_box_append (box, create_help (self));
  gtk_popover_set_child (GTK_POPOVER (self), GTK_WIDGET (box));
  gtk_popover_set_has_arrow (GTK_POPOVER (self), FALSE);
}

GtkWidget *
inlay_search_popover_new (void)
{
  return g_object_new (INLAY_TYPE_SEARCH_POPOVER, NULL);
}

static void
present (InlaySearchPopover *self, const char *prompt, int x, int y)
{
  g_object_set (self->entry, "text", "", "placeholder-text", prompt, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  prompt, -1);
  refill (self);
  self->pointer_x = NAN;

  gtk_popover_set_pointing_to (GTK_POPOVER (self), &(GdkRectangle){ x, y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (self));
  gtk_widget_grab_focus (self->entry);
}

void
inlay_search_popover_open (InlaySearchPopover *self, const InlayRegistry *registry,
                           const CanvasLooseEnd *end, int x, int y)
{
  g_clear_pointer (&self->choices, g_array_unref);
  self->registry = registry;
  self->end = end ? *end : (CanvasLooseEnd){ 0 };
  present (self, end ? _ ("Add and link a node") : _ ("Add a node"), x, y);
}

void
inlay_search_popover_offer (InlaySearchPopover *self, const char *prompt, GArray *choices, int x,
                            int y)
{
  g_clear_pointer (&self->choices, g_array_unref);
  self->choices = g_array_ref (choices);
  self->registry = NULL;
  present (self, prompt, x, y);
}
