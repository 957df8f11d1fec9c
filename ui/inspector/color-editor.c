/* A colour: a swatch that opens a picker, and its sRGB code. The picker also has the three linear
 * numbers, which alone can go above 1. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/graph/srgb.h"
#include "ui/common/accessible.h"
#include "ui/common/dialogs.h"
#include "ui/common/number-entry.h"
#include "ui/common/quantity.h"
#include "ui/common/text-entry.h"
#include "ui/common/tooltip.h"
#include "ui/inspector/editors.h"

/* Finer than the darkest step of 8-bit sRGB. */
#define LINEAR_STEP 1e-5
/* The picker opens to the left, past the labels, so that it does not cover the preview. */
#define PICKER_OFFSET 164

typedef struct {
  InlayField *field;
  GtkWidget *swatch;
  InlayTextEntry *code;
  /* NULL until the picker is first opened. */
  GtkColorChooser *picker;
  GtkWidget *channels[3];
  /* Whether the picker has edited since it opened; all that it does then is one undo step. */
  gboolean picked;
  /* The picker keeps a hue that a grey has lost, so it is not shown its own edits. */
  gboolean picking;
} ColorEditor;

void
inlay_color_editor_get_linear (const InlayValue *color, double linear[3])
{
  if (color->kind != INLAY_VALUE_STRING || !inlay_parse_hex_color (color->text, linear))
    memcpy (linear, color->numbers, 3 * sizeof (double));
}

static GdkRGBA
get_rgba (const ColorEditor *self)
{
  double c[3];

  inlay_color_editor_get_linear (inlay_field_get_value (self->field), c);
  for (guint i = 0; i < 3; i++)
    c[i] = inlay_srgb_encode (CLAMP (c[i], 0, 1));
  return (GdkRGBA){ c[0], c[1], c[2], 1 };
}

static InlayValue
code_value (const GdkRGBA *rgba)
{
  g_autofree char *code = g_strdup_printf ("#%02lx%02lx%02lx", lroundf (rgba->red * 255),
                                           lroundf (rgba->green * 255), lroundf (rgba->blue * 255));

  return inlay_value_string (code);
}

static void
code_committed_cb (ColorEditor *self, const char *text)
{
  g_autofree char *typed = g_strstrip (g_strdup (text));
  g_autofree char *with_hash = g_strconcat ("#", typed, NULL);
  GdkRGBA rgba;

  if (gdk_rgba_parse (&rgba, with_hash) || gdk_rgba_parse (&rgba, typed)) {
    inlay_field_edit (self->field, code_value (&rgba), FALSE);
  } else {
    g_autofree char *message =
        g_strdup_printf (_ ("“%s” is not a colour. Type a code such as #3f6cbc."), text);

    inlay_toast (GTK_WIDGET (self->field), message);
  }
}

/* The value keeps the form that it has. */
static void
picked_cb (ColorEditor *self)
{
  GdkRGBA rgba;

  gtk_color_chooser_get_rgba (self->picker, &rgba);

  const double linear[3] = { inlay_quantity_round (inlay_srgb_decode (rgba.red), LINEAR_STEP),
                             inlay_quantity_round (inlay_srgb_decode (rgba.green), LINEAR_STEP),
                             inlay_quantity_round (inlay_srgb_decode (rgba.blue), LINEAR_STEP) };
  const gboolean is_code = inlay_field_get_value (self->field)->kind == INLAY_VALUE_STRING;

  self->picking = TRUE;
  inlay_field_edit (self->field, is_code ? code_value (&rgba) : inlay_value_numbers (linear, 3),
                    self->picked);
  self->picking = FALSE;
  self->picked = TRUE;
}

static void
channel_edited_cb (GtkWidget *entry, double number, gboolean continues, ColorEditor *self)
{
  double linear[3];

  inlay_color_editor_get_linear (inlay_field_get_value (self->field), linear);
  for (guint i = 0; i < 3; i++)
    linear[i] = entry == self->channels[i] ? number : inlay_quantity_round (linear[i], LINEAR_STEP);
  self->picked = FALSE;
  inlay_field_edit (self->field, inlay_value_numbers (linear, 3), continues);
}

static void
show_picker (ColorEditor *self)
{
  const GdkRGBA rgba = get_rgba (self);
  double linear[3];

  inlay_color_editor_get_linear (inlay_field_get_value (self->field), linear);
  for (guint i = 0; i < 3; i++)
    inlay_number_entry_show (INLAY_NUMBER_ENTRY (self->channels[i]), linear[i]);

  if (!self->picking) {
    g_signal_handlers_block_by_func (self->picker, picked_cb, self);
    gtk_color_chooser_set_rgba (self->picker, &rgba);
    g_signal_handlers_unblock_by_func (self->picker, picked_cb, self);
  }
}

static GtkWidget *
create_channels (ColorEditor *self)
{
  const char *const labels[3] = { _ ("Red"), _ ("Green"), _ ("Blue") };
  const InlayInput range = { .limits = inlay_field_get_input (self->field)->limits,
                             .usual = { 0, 1 } };
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);

  gtk_widget_add_css_class (row, "field");
  gtk_box_append (GTK_BOX (row), gtk_label_new (_ ("Linear")));
  for (guint i = 0; i < 3; i++) {
    self->channels[i] = inlay_number_entry_new (&range, labels[i]);
    gtk_widget_set_tooltip_text (self->channels[i], labels[i]);
    g_signal_connect (self->channels[i], "edited", G_CALLBACK (channel_edited_cb), self);
    gtk_box_append (GTK_BOX (row), self->channels[i]);
  }
  return row;
}

/* A picker takes long enough to build that a page of them would be felt. */
static void
prepare_picker (GtkMenuButton *button, gpointer user_data)
{
  ColorEditor *self = user_data;

  if (self->picker == NULL) {
    GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
    GtkPopover *popover = g_object_new (GTK_TYPE_POPOVER, "child", box, "has-arrow", FALSE, NULL);

    self->picker =
        g_object_new (GTK_TYPE_COLOR_CHOOSER_WIDGET, "show-editor", TRUE, "use-alpha", FALSE, NULL);
    g_signal_connect_swapped (self->picker, "notify::rgba", G_CALLBACK (picked_cb), self);
    gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->picker));
    gtk_box_append (GTK_BOX (box), create_channels (self));
    gtk_popover_set_offset (popover, -PICKER_OFFSET, 0);
    gtk_menu_button_set_popover (button, GTK_WIDGET (popover));
  }
  self->picked = FALSE;
  show_picker (self);
}

static void
draw_swatch (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer user_data)
{
  const GdkRGBA rgba = get_rgba (user_data);

  gdk_cairo_set_source_rgba (cr, &rgba);
  cairo_paint (cr);
}

static GtkWidget *
create_swatch_button (ColorEditor *self)
{
  GtkWidget *overlay = g_object_new (GTK_TYPE_OVERLAY, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "has-frame", FALSE, "child", gtk_label_new (NULL), NULL);

  inlay_update_tooltip (button, _ ("Pick a Colour"));
  self->swatch = gtk_drawing_area_new ();
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->swatch), draw_swatch, self, NULL);
  gtk_menu_button_set_direction (GTK_MENU_BUTTON (button), GTK_ARROW_LEFT);
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (button), prepare_picker, self, NULL);
  gtk_overlay_set_child (GTK_OVERLAY (overlay), self->swatch);
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), button);
  gtk_widget_add_css_class (overlay, "swatch");
  return overlay;
}

static GtkWidget *
color_create (InlayField *field)
{
  ColorEditor *self = g_new0 (ColorEditor, 1);
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 3, NULL);

  self->field = field;
  gtk_box_append (GTK_BOX (box), create_swatch_button (self));

  self->code = inlay_text_entry_new ();
  gtk_editable_set_alignment (GTK_EDITABLE (self->code), 0.5f);
  inlay_text_entry_select_on_click (self->code);
  inlay_set_accessible_name (self->code, inlay_field_get_label (field));
  g_signal_connect_swapped (self->code, "committed", G_CALLBACK (code_committed_cb), self);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->code));

  g_object_set_data_full (G_OBJECT (box), "color-editor", self, g_free);
  return box;
}

static void
color_show (GtkWidget *editor, InlayField *field)
{
  ColorEditor *self = g_object_get_data (G_OBJECT (editor), "color-editor");
  const GdkRGBA rgba = get_rgba (self);

  inlay_text_entry_show (self->code, code_value (&rgba).text);
  gtk_widget_queue_draw (self->swatch);
  if (self->picker != NULL)
    show_picker (self);
}

const InlayEditor inlay_color_editor = { color_create, color_show };
