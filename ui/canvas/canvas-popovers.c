/* The canvas's three popovers: a list to choose from, a question, and the menu. */
#include "core/graph/commands.h"
#include "core/graph/fragment.h"
#include "core/graph/inside.h"
#include "ui/canvas/canvas-private.h"
#include "ui/canvas/edits.h"
#include "ui/canvas/search-popover.h"
#include "ui/canvas/text-popover.h"
#include "ui/common/dialogs.h"

#define LIST_POPOVERS(self)                                                                        \
  {                                                                                                \
    &(self)->search, &(self)->prompt, &(self)->menu                                                \
  }

void
canvas_popovers_close (InlayCanvas *self)
{
  GtkWidget **popovers[] = LIST_POPOVERS (self);

  for (guint i = 0; i < G_N_ELEMENTS (popovers); i++)
    if (*popovers[i])
      gtk_popover_popdown (GTK_POPOVER (*popovers[i]));
}

void
canvas_popovers_present (InlayCanvas *self)
{
  GtkWidget **popovers[] = LIST_POPOVERS (self);

  for (guint i = 0; i < G_N_ELEMENTS (popovers); i++)
    if (*popovers[i])
      gtk_popover_present (GTK_POPOVER (*popovers[i]));
}

void
canvas_popovers_dispose (InlayCanvas *self)
{
  GtkWidget **popovers[] = LIST_POPOVERS (self);

  for (guint i = 0; i < G_N_ELEMENTS (popovers); i++) {
    if (*popovers[i])
      g_signal_handlers_disconnect_by_data (*popovers[i], self);
    g_clear_pointer (popovers[i], gtk_widget_unparent);
  }
  g_clear_pointer (&self->addable, g_ptr_array_unref);
  g_clear_object (&self->library);
}

static GtkWidget *
adopt (InlayCanvas *self, GtkWidget *popover)
{
  gtk_widget_set_parent (popover, GTK_WIDGET (self));
  g_signal_connect_swapped (popover, "closed", G_CALLBACK (gtk_widget_grab_focus), self);
  inlay_popover_guard_clicks (popover);
  return popover;
}

static void
chosen_cb (InlayCanvas *self, const CanvasChoice *choice)
{
  self->chosen (self, choice);
}

static InlaySearchPopover *
get_search (InlayCanvas *self, CanvasChosenFunc chosen)
{
  if (!self->search) {
    self->search = adopt (self, inlay_search_popover_new ());
    g_signal_connect_swapped (self->search, "chosen", G_CALLBACK (chosen_cb), self);
  }
  self->chosen = chosen;
  return INLAY_SEARCH_POPOVER (self->search);
}

void
canvas_add_chosen_type (InlayCanvas *self, const CanvasChoice *choice)
{
  canvas_begin_edit (self);
  inlay_document_begin_group (self->document);
  const char *name =
      canvas_edit_add_node (self->document, self->diagram, choice->type, self->search_point,
                            self->search_end.node ? &self->search_end : NULL);
  canvas_edit_suit_lengths (self->document, name, self->object_scale);
  inlay_document_end_group (self->document);
  canvas_end_edit_selecting (self, &name, 1);
  inlay_canvas_select_node (self, name);
}

/* A group holds no materials, and nothing that holds it. */
const InlayRegistry *
canvas_list_addable_types (InlayCanvas *self)
{
  const InlayRegistry *all = inlay_document_get_types (self->document);
  gboolean is_inside = inlay_document_get_group_name (self->document) != NULL;

  if (!self->addable)
    self->addable = g_ptr_array_new ();
  g_ptr_array_set_size (self->addable, 0);
  for (guint i = 0; i < all->n_types; i++)
    if (!is_inside || (all->types[i]->n_outputs > 0 &&
                       inlay_document_can_hold (self->document, all->types[i]->name)))
      g_ptr_array_add (self->addable, (gpointer) all->types[i]);
  self->addable_registry =
      (InlayRegistry){ (const InlayNodeType *const *) self->addable->pdata, self->addable->len };
  return &self->addable_registry;
}

void
canvas_open_search_at (InlayCanvas *self, CanvasPoint point, const CanvasLooseEnd *end)
{
  if (!self->document || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  self->search_point = canvas_view_to_graph (&self->view, point);
  self->search_end = end ? *end : (CanvasLooseEnd){ 0 };
  inlay_search_popover_open (get_search (self, canvas_add_chosen_type),
                             canvas_list_addable_types (self), end, point.x, point.y);
}

void
inlay_canvas_open_search (InlayCanvas *self)
{
  g_return_if_fail (INLAY_IS_CANVAS (self));

  canvas_open_search_at (self, canvas_get_focus_point (self), NULL);
}

GArray *
canvas_choices_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (CanvasChoice));
}

const char *
canvas_phrase (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return g_intern_string (text);
}

void
canvas_offer (InlayCanvas *self, const char *prompt, GArray *choices, CanvasChosenFunc chosen)
{
  inlay_search_popover_offer (get_search (self, chosen), prompt, choices, self->anchor.x,
                              self->anchor.y);
  g_array_unref (choices);
}

static void
entered_cb (InlayCanvas *self, const char *text)
{
  self->entered (self, text);
}

void
canvas_ask (InlayCanvas *self, const char *prompt, const char *text, CanvasEnteredFunc entered)
{
  if (!self->prompt) {
    self->prompt = adopt (self, inlay_text_popover_new ());
    g_signal_connect_swapped (self->prompt, "entered", G_CALLBACK (entered_cb), self);
  }
  self->entered = entered;
  inlay_text_popover_open (INLAY_TEXT_POPOVER (self->prompt), prompt, text, self->anchor.x,
                           self->anchor.y);
}

void
canvas_show_menu (InlayCanvas *self, GMenuModel *model)
{
  if (!self->menu) {
    self->menu = adopt (self, gtk_popover_menu_new_from_model (NULL));
    /* Beside the pointer it can slide up, where above or below it would be cut short. */
    g_object_set (self->menu, "has-arrow", FALSE, "position", GTK_POS_RIGHT, "valign",
                  GTK_ALIGN_START, NULL);
  }
  gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (self->menu), model);
  gtk_popover_set_pointing_to (GTK_POPOVER (self->menu),
                               &(GdkRectangle){ self->anchor.x, self->anchor.y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (self->menu));
}
