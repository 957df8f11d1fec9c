/* The widgets that a field holds. Each reports to it through inlay_field_edit(). */
#pragma once

#include "ui/inspector/field.h"

G_BEGIN_DECLS

typedef struct {
  GtkWidget *(*create) (InlayField *field);
  void (*show) (GtkWidget *editor, InlayField *field);
} InlayEditor;

/* One entry for each number of the field's value. */
extern const InlayEditor inlay_numbers_editor;
extern const InlayEditor inlay_color_editor;
extern const InlayEditor inlay_boolean_editor;
extern const InlayEditor inlay_choice_editor;
extern const InlayEditor inlay_text_editor;
extern const InlayEditor inlay_file_editor;
/* For a ramp or a curve. It shows the label itself, to have the whole width. */
extern const InlayEditor inlay_stops_editor;
/* Names the source, and selects it when clicked. */
extern const InlayEditor inlay_link_editor;
/* Offers to fill the slot, if a plain value can. */
extern const InlayEditor inlay_empty_editor;

/* The linear numbers of a colour value, in either of its forms. */
void inlay_color_editor_get_linear (const InlayValue *color, double linear[3]);

/* Gives the keyboard to the first text entry of its editor, if that has one. */
void inlay_field_focus_entry (InlayField *self);

G_END_DECLS
