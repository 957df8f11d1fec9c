#include "ui/render/render-options-panel.h"

#include <glib/gi18n-lib.h>

#include "ui/placing/stack.h"

static const struct {
  const char *label;
  InlayViewKind kind;
  InlayChannelKind channel;
} views[] = {
  { N_ ("Beauty"), INLAY_VIEW_BEAUTY, 0 },
  { N_ ("Albedo"), INLAY_VIEW_CHANNEL, INLAY_CHANNEL_ALBEDO },
  { N_ ("Normal"), INLAY_VIEW_CHANNEL, INLAY_CHANNEL_NORMAL },
  { N_ ("Depth"), INLAY_VIEW_DEPTH, 0 },
  { N_ ("Opacity"), INLAY_VIEW_CHANNEL, INLAY_CHANNEL_OPACITY },
  { N_ ("Decal’s Selector"), INLAY_VIEW_CHANNEL, INLAY_CHANNEL_SELECTOR },
  { N_ ("Decal’s Blend Weight"), INLAY_VIEW_CHANNEL, INLAY_CHANNEL_WEIGHT },
};

struct _InlayRenderOptionsPanel {
  GtkGrid parent_instance;

  guint n_rows;
  GtkDropDown *view;
  GtkDropDown *decal;
  GtkSwitch *transparent;
  GtkSpinButton *exposure;
  GtkSwitch *neutral;
  GtkSpinButton *noise;
  GtkSpinButton *seconds;
  GtkSwitch *deep;
  /* While the list of decals is being replaced, which is no choice of the user's. */
  gboolean is_refreshing;
};

static guint view_changed_signal;
static guint development_changed_signal;

G_DEFINE_FINAL_TYPE (InlayRenderOptionsPanel, inlay_render_options_panel, GTK_TYPE_GRID)

static void
view_changed_cb (InlayRenderOptionsPanel *self)
{
  const InlayChannelKind channel = views[gtk_drop_down_get_selected (self->view)].channel;

  gtk_widget_set_sensitive (GTK_WIDGET (self->decal), inlay_channel_kind_is_of_decal (channel));
  if (!self->is_refreshing)
    g_signal_emit (self, view_changed_signal, 0);
}

static void
development_changed_cb (InlayRenderOptionsPanel *self)
{
  g_signal_emit (self, development_changed_signal, 0);
}

/* @changed, which may be NULL, follows the @signal of @control. */
static gpointer
add_row (InlayRenderOptionsPanel *self, const char *text, GtkWidget *control, const char *signal,
         void (*changed) (InlayRenderOptionsPanel *))
{
  GtkWidget *label = gtk_label_new_with_mnemonic (text);

  gtk_label_set_xalign (GTK_LABEL (label), 0);
  gtk_label_set_mnemonic_widget (GTK_LABEL (label), control);
  gtk_widget_set_halign (control, GTK_IS_SWITCH (control) ? GTK_ALIGN_END : GTK_ALIGN_FILL);
  gtk_grid_attach (GTK_GRID (self), label, 0, (int) self->n_rows, 1, 1);
  gtk_grid_attach (GTK_GRID (self), control, 1, (int) self->n_rows++, 1, 1);
  if (changed != NULL)
    g_signal_connect_swapped (control, signal, G_CALLBACK (changed), self);
  return control;
}

static void
inlay_render_options_panel_class_init (InlayRenderOptionsPanelClass *klass)
{
  view_changed_signal = g_signal_new ("view-changed", INLAY_TYPE_RENDER_OPTIONS_PANEL,
                                      G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  development_changed_signal =
      g_signal_new ("development-changed", INLAY_TYPE_RENDER_OPTIONS_PANEL, G_SIGNAL_RUN_LAST, 0,
                    NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
inlay_render_options_panel_init (InlayRenderOptionsPanel *self)
{
  const char *labels[G_N_ELEMENTS (views) + 1] = { NULL };

  for (guint i = 0; i < G_N_ELEMENTS (views); i++)
    labels[i] = _ (views[i].label);
  g_object_set (self, "row-spacing", 8, "column-spacing", 18, "margin-start", 8, "margin-end", 8,
                "margin-top", 8, "margin-bottom", 8, NULL);

  self->view = add_row (self, _ ("C_hannel"), gtk_drop_down_new_from_strings (labels),
                        "notify::selected", view_changed_cb);
  self->decal =
      add_row (self, _ ("_Decal"), gtk_drop_down_new_from_strings ((const char *[]){ NULL }),
               "notify::selected", view_changed_cb);
  self->transparent = add_row (self, _ ("_Transparent background"), gtk_switch_new (),
                               "notify::active", view_changed_cb);
  self->exposure =
      add_row (self, _ ("_Exposure, in stops"), gtk_spin_button_new_with_range (-16, 16, 0.1),
               "value-changed", development_changed_cb);
  self->neutral = add_row (self, _ ("_Neutral tone curve"), gtk_switch_new (), "notify::active",
                           development_changed_cb);
  self->noise = add_row (self, _ ("Stop at this no_ise, in % (0: never)"),
                         gtk_spin_button_new_with_range (0, 10, 0.1), NULL, NULL);
  self->seconds = add_row (self, _ ("Stop after this many _seconds (0: never)"),
                           gtk_spin_button_new_with_range (0, 86400, 10), NULL, NULL);
  self->deep = add_row (self, _ ("Save PNG in 16 _bits"), gtk_switch_new (), NULL, NULL);

  gtk_spin_button_set_value (self->exposure, 0);
  gtk_widget_set_sensitive (GTK_WIDGET (self->decal), FALSE);
}

static const char *
get_decal (InlayRenderOptionsPanel *self)
{
  GtkStringObject *chosen = gtk_drop_down_get_selected_item (self->decal);

  return chosen != NULL ? g_intern_string (gtk_string_object_get_string (chosen)) : NULL;
}

static void
offer_decals (InlayRenderOptionsPanel *self, const InlayDocument *document)
{
  GtkStringList *list = GTK_STRING_LIST (gtk_drop_down_get_model (self->decal));
  const char *chosen = get_decal (self);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  guint index = 0;

  for (guint i = 0; i < inlay_document_get_n_nodes (document); i++) {
    const InlayNode *node = inlay_document_get_node (document, i);

    if (inlay_node_is_decal (node))
      g_ptr_array_add (names, (gpointer) inlay_node_get_name (node));
  }
  g_ptr_array_add (names, NULL);
  g_ptr_array_find (names, chosen != NULL ? chosen : names->pdata[0], &index);

  self->is_refreshing = TRUE;
  gtk_string_list_splice (list, 0, g_list_model_get_n_items (G_LIST_MODEL (list)),
                          (const char *const *) names->pdata);
  gtk_drop_down_set_selected (self->decal, index);
  self->is_refreshing = FALSE;
}

void
inlay_render_options_panel_read (InlayRenderOptionsPanel *self, const InlayDocument *document,
                                 InlayRenderSettings *settings)
{
  const guint index = gtk_drop_down_get_selected (self->view);

  offer_decals (self, document);
  settings->view =
      (InlayView){ .kind = views[index].kind,
                   .channel = { .kind = views[index].channel, .decal = get_decal (self) },
                   .fits_unit_range = TRUE,
                   .transparent = gtk_switch_get_active (self->transparent) };
  settings->noise = gtk_spin_button_get_value (self->noise) / 100;
  settings->max_seconds = gtk_spin_button_get_value (self->seconds);
}

InlayDevelopment
inlay_render_options_panel_get_development (InlayRenderOptionsPanel *self)
{
  return (InlayDevelopment){ .exposure = gtk_spin_button_get_value (self->exposure),
                             .tone = gtk_switch_get_active (self->neutral) ? INLAY_TONE_NEUTRAL
                                                                           : INLAY_TONE_NONE };
}

guint
inlay_render_options_panel_get_bits (InlayRenderOptionsPanel *self)
{
  return gtk_switch_get_active (self->deep) ? 16 : 8;
}
