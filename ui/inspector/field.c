#include "ui/inspector/field.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "core/graph/commands.h"
#include "ui/common/accessible.h"
#include "ui/common/label.h"
#include "ui/common/tooltip.h"
#include "ui/inspector/editors.h"
#include "ui/session/edits.h"

struct _InlayField {
  GtkBox parent_instance;

  GtkLabel *label;
  GtkLabel *parameter;
  AdwBin *holder;
  GtkWidget *shape_button;
  GtkWidget *expose_button;
  GtkButton *reset_button;

  InlayDocument *document;
  const InlayInput *input;
  InlayFieldState state;
  const InlayEditor *editor;
  /* Widgets announce what they are made to show just as they announce the user's edits. */
  gboolean showing;
  gboolean made_last_step;
  gboolean is_bare;
  gboolean offers_exposing;
  /* A document does not say whether three numbers are a colour or a vector. */
  gboolean prefers_vector;
};

static guint edited_signal;
static guint exposed_signal;

G_DEFINE_FINAL_TYPE (InlayField, inlay_field, GTK_TYPE_BOX)

static const InlayEditor *
choose_editor (const InlayFieldState *state)
{
  if (state->kind != INLAY_SOURCE_VALUE)
    return state->kind == INLAY_SOURCE_LINK ? &inlay_link_editor : &inlay_empty_editor;

  switch (state->type) {
  case INLAY_DATA_COLOR:
    return &inlay_color_editor;
  case INLAY_DATA_BOOLEAN:
    return &inlay_boolean_editor;
  case INLAY_DATA_CHOICE:
    return &inlay_choice_editor;
  case INLAY_DATA_RAMP:
  case INLAY_DATA_CURVE:
    return &inlay_stops_editor;
  case INLAY_DATA_TEXT:
    return &inlay_text_editor;
  case INLAY_DATA_FILE:
    return &inlay_file_editor;
  default:
    return &inlay_numbers_editor;
  }
}

static gboolean
takes_several_shapes (const InlayInput *input)
{
  return input->type == INLAY_DATA_NUMERIC || input->type == INLAY_DATA_TRANSPARENCY;
}

static void
show_reset_button (InlayField *self)
{
  const char *tooltip = _ ("Reset to Default");
  const char *icon = "edit-undo-symbolic";

  if (self->state.kind == INLAY_SOURCE_LINK || self->state.parameter != NULL) {
    tooltip = self->state.parameter != NULL ? _ ("Detach from Parameter") : _ ("Unlink");
    icon = "window-close-symbolic";
  } else if (self->input->flags & INLAY_INPUT_SLOT) {
    tooltip = _ ("Empty This Slot");
  }
  if (inlay_update_tooltip (GTK_WIDGET (self->reset_button), tooltip))
    gtk_button_set_icon_name (self->reset_button, icon);
  /* It keeps its room, so that nothing shifts under a drag. */
  gtk_widget_set_opacity (GTK_WIDGET (self->reset_button), self->state.is_set);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "field.reset", self->state.is_set);
}

static void
reset_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_signal_emit (widget, edited_signal, 0, &(InlayValue){ .kind = INLAY_VALUE_UNSET });
}

static void
expose_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_signal_emit (widget, exposed_signal, 0);
}

static gboolean
can_expose (const InlayFieldState *state)
{
  return state->kind == INLAY_SOURCE_VALUE && state->parameter == NULL &&
         state->type != INLAY_DATA_CHOICE && state->value.kind != INLAY_VALUE_STOPS;
}

/* Its parameter is the shape's name in inlay_data_type_name(). */
static void
set_shape_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  InlayField *self = INLAY_FIELD (widget);
  const char *shape = g_variant_get_string (parameter, NULL);
  const guint n_numbers = g_str_equal (shape, "float") ? 1 : g_str_equal (shape, "vector2") ? 2 : 3;
  InlayFieldState state = self->state;
  double numbers[3] = { 0 };

  if (state.type == INLAY_DATA_COLOR)
    inlay_color_editor_get_linear (&state.value, numbers);
  else
    for (guint i = 0; i < 3; i++)
      numbers[i] = state.value.numbers[state.value.n_numbers == 1 ? 0 : i];

  self->prefers_vector = g_str_equal (shape, "vector");
  inlay_field_edit (self, inlay_value_numbers (numbers, n_numbers), FALSE);
  /* Between a colour and a vector only the editor changes, so the document stays silent. */
  if (n_numbers == 3) {
    state = self->state;
    state.type = INLAY_DATA_COLOR;
    inlay_field_show (self, &state);
  }
}

static void
document_changed_cb (InlayField *self)
{
  self->made_last_step = FALSE;
}

static void
inlay_field_dispose (GObject *object)
{
  g_clear_object (&INLAY_FIELD (object)->document);

  G_OBJECT_CLASS (inlay_field_parent_class)->dispose (object);
}

static void
inlay_field_class_init (InlayFieldClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = inlay_field_dispose;
  edited_signal = g_signal_new ("edited", INLAY_TYPE_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_POINTER);
  exposed_signal = g_signal_new ("exposed", INLAY_TYPE_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);

  gtk_widget_class_install_action (widget_class, "field.expose", NULL, expose_action);
  gtk_widget_class_install_action (widget_class, "field.reset", NULL, reset_action);
  gtk_widget_class_install_action (widget_class, "field.set-shape", "s", set_shape_action);
  gtk_widget_class_install_action (widget_class, "field.set-vector-shape", "s", set_shape_action);

  gtk_widget_class_set_template_from_resource (widget_class, "/app/inlay/Inlay/inspector/field.ui");
  gtk_widget_class_bind_template_child (widget_class, InlayField, label);
  gtk_widget_class_bind_template_child (widget_class, InlayField, parameter);
  gtk_widget_class_bind_template_child (widget_class, InlayField, holder);
  gtk_widget_class_bind_template_child (widget_class, InlayField, shape_button);
  gtk_widget_class_bind_template_child (widget_class, InlayField, expose_button);
  gtk_widget_class_bind_template_child (widget_class, InlayField, reset_button);
}

static void
inlay_field_init (InlayField *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

InlayFieldState
inlay_field_state_for_value (const InlayInput *input, const InlayValue *written,
                             const InlaySource *source)
{
  InlayFieldState state = { .kind = INLAY_SOURCE_VALUE, .type = source->type };

  /* A group's default may be a code too. */
  if (written->kind == INLAY_VALUE_UNSET && input->preset != NULL)
    written = input->preset;

  /* One number in a colour input is a grey, and gets the input's own editor. */
  if (input->type < INLAY_DATA_NUMERIC && input->type > source->type)
    state.type = input->type;

  if (state.type == INLAY_DATA_COLOR && written->kind == INLAY_VALUE_STRING &&
      inlay_parse_hex_color (written->text, (double[3]){ 0 }))
    state.value = *written;
  else
    state.value = inlay_source_to_value (source, input, state.type);
  return state;
}

InlayFieldState
inlay_field_state_for_parameter (const InlayParameter *parameter)
{
  InlayInput input = { .type = parameter->type };
  InlayParameter unlimited = *parameter;
  InlaySource source;

  /* A value outside the range is shown as it is, so that it can be mended. */
  unlimited.limits = input.limits;
  if (!inlay_parameter_resolve (&unlimited, &source))
    source = (InlaySource){ 0 };
  /* A vector of two numbers stays one. */
  if (source.type != INLAY_DATA_VECTOR2)
    source.type = parameter->type;
  input.type = source.type;
  return inlay_field_state_for_value (&input, &parameter->value, &source);
}

InlayField *
inlay_field_new (InlayDocument *document, const InlayInput *input)
{
  InlayField *self = g_object_new (INLAY_TYPE_FIELD, "name", input->name, NULL);

  self->document = g_object_ref (document);
  self->input = input;
  gtk_label_set_text (self->label, inlay_get_label (input->label, input->name));
  inlay_set_button_subject (self, inlay_field_get_label (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "field.set-vector-shape",
                                 input->type == INLAY_DATA_NUMERIC);
  g_signal_connect_object (document, "changed", G_CALLBACK (document_changed_cb), self,
                           G_CONNECT_SWAPPED);
  return self;
}

InlayField *
inlay_field_new_bare (InlayDocument *document, const InlayInput *input)
{
  InlayField *self = inlay_field_new (document, input);

  self->is_bare = TRUE;
  gtk_widget_hide (GTK_WIDGET (self->reset_button));
  return self;
}

static void
make_room_for_editor (InlayField *self)
{
  const gboolean is_list = self->editor == &inlay_stops_editor;

  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->label)),
                          !self->is_bare && !is_list);
  gtk_widget_set_valign (GTK_WIDGET (self->reset_button),
                         is_list ? GTK_ALIGN_START : GTK_ALIGN_CENTER);
}

void
inlay_field_show (InlayField *self, const InlayFieldState *state)
{
  const InlayFieldState old = self->state;

  self->state = *state;
  if (self->prefers_vector && state->type == INLAY_DATA_COLOR &&
      state->value.kind == INLAY_VALUE_NUMBERS)
    self->state.type = INLAY_DATA_VECTOR;

  self->showing = TRUE;
  if (self->editor == NULL || old.kind != state->kind || old.type != self->state.type ||
      old.parameter != state->parameter) {
    self->editor = choose_editor (&self->state);
    adw_bin_set_child (self->holder, self->editor->create (self));
    make_room_for_editor (self);
  }
  self->editor->show (adw_bin_get_child (self->holder), self);
  self->showing = FALSE;

  if (self->input->help != NULL && *self->input->help != '\0')
    inlay_update_tooltip (GTK_WIDGET (self->label), _ (self->input->help));
  else
    inlay_update_tooltip (GTK_WIDGET (self->label), NULL);
  gtk_label_set_text (self->parameter, state->parameter != NULL ? state->parameter : "");
  gtk_widget_set_visible (GTK_WIDGET (self->parameter), state->parameter != NULL);
  gtk_widget_set_visible (self->shape_button, takes_several_shapes (self->input) &&
                                                  state->kind == INLAY_SOURCE_VALUE &&
                                                  state->parameter == NULL);
  gtk_widget_set_visible (self->expose_button, self->offers_exposing && can_expose (&self->state));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "field.expose", can_expose (&self->state));
  show_reset_button (self);
  if (!inlay_value_equal (&old.value, &state->value) || old.kind != state->kind ||
      old.parameter != state->parameter)
    inlay_rename_buttons (self);
}

static GtkWidget *
find_entry (GtkWidget *widget)
{
  GtkWidget *found = GTK_IS_ENTRY (widget) && gtk_widget_is_visible (widget) ? widget : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_entry (child);
  return found;
}

void
inlay_field_focus_entry (InlayField *self)
{
  GtkWidget *entry = find_entry (GTK_WIDGET (self->holder));

  if (entry != NULL)
    gtk_widget_grab_focus (entry);
}

void
inlay_field_offer_exposing (InlayField *self)
{
  self->offers_exposing = TRUE;
}

void
inlay_field_show_again (InlayField *self)
{
  const InlayFieldState state = self->state;

  inlay_field_show (self, &state);
}

const InlayValue *
inlay_field_get_interpolation (InlayField *self)
{
  return &self->state.interpolation;
}

InlayDataType
inlay_field_get_parameter_type (InlayField *self)
{
  return self->state.type == INLAY_DATA_VECTOR2 ? INLAY_DATA_VECTOR : self->state.type;
}

const InlayInput *
inlay_field_get_input (InlayField *self)
{
  return self->input;
}

InlayDocument *
inlay_field_get_document (InlayField *self)
{
  return self->document;
}

const char *
inlay_field_get_label (InlayField *self)
{
  return gtk_label_get_text (self->label);
}

const InlayValue *
inlay_field_get_value (InlayField *self)
{
  return &self->state.value;
}

void
inlay_field_edit (InlayField *self, InlayValue value, gboolean continues)
{
  if (self->showing)
    return;
  if (!continues)
    self->made_last_step = FALSE;
  if (inlay_value_equal (&value, &self->state.value))
    return;

  if (self->made_last_step)
    inlay_document_continue_step (self->document);
  g_signal_emit (self, edited_signal, 0, &value);
  self->made_last_step = TRUE;
}
