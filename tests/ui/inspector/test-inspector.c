#include "core/format/inlay-file.h"
#include "core/graph/commands.h"
#include "nodes/nodes.h"
#include "tests/support/files.h"
#include "tests/ui/support/desktop.h"
#include "ui/common/label.h"
#include "ui/common/number-entry.h"
#include "ui/common/text-entry.h"
#include "ui/inspector/field.h"
#include "ui/inspector/inspector.h"

#define DOCUMENT                                                                                   \
  "{\"inlay\": 1, \"parameters\": {\"wear\": {\"type\": \"float\", \"value\": 0.4,"                \
  "\"min\": 0.125}}, \"nodes\": {\"tones\": {\"type\": \"ramp\"},"                                 \
  "\"paint\": {\"type\": \"pbr\", \"inputs\": {\"color\": \"#3F6CBC\","                            \
  "  \"roughness\": {\"parameter\": \"wear\"}, \"metallic\": {\"from\": \"sum\"}}},"               \
  "\"paper\": {\"type\": \"matte\", \"inputs\": {\"color\": [0.5, 0.5, 0.5]}},"                    \
  "\"sum\": {\"type\": \"add\", \"inputs\": {\"a\": 0.25}},"                                       \
  "\"art\": {\"type\": \"image\"}, \"label\": {\"type\": \"decal\"},"                              \
  "\"spot\": {\"type\": \"planar_space\", \"inputs\": {\"origin\": [0.123456789, 0, 0]}},"         \
  "\"ball\": {\"type\": \"material\"}, \"dye\": {\"type\": \"dyed\"}},"                            \
  "\"groups\": {\"dyed\": {\"nodes\": {}, "                                                        \
  "  \"outputs\": [{\"name\": \"color\", \"type\": \"color\", \"value\": {\"input\": \"tint\"}}]," \
  "  \"inputs\": [{\"name\": \"tint\", \"type\": \"color\", \"default\": \"#f5c672\"}]}}}"

typedef struct {
  GtkWindow *window;
  InlayInspector *inspector;
  InlayDocument *document;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  g_autofree char *path = test_write_file ("ball.inlay", DOCUMENT, -1);

  self->document = inlay_file_load (inlay_nodes_get_registry (), path, NULL, NULL);
  self->inspector = g_object_new (INLAY_TYPE_INSPECTOR, NULL);
  self->window = g_object_new (GTK_TYPE_WINDOW, "child", self->inspector, "default-width", 460,
                               "default-height", 780, NULL);
  inlay_inspector_set_document (self->inspector, self->document);
  gtk_window_present (self->window);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  gtk_window_destroy (self->window);
  g_assert_finalize_object (self->document);
}

static void
show (Fixture *self, const char *node)
{
  inlay_inspector_set_node (self->inspector, self->document, node);
  desktop_wait_for_layout (self->inspector);
}

static gpointer
find (Fixture *self, const char *input, GType type)
{
  GtkWidget *field = desktop_find (self->inspector, INLAY_TYPE_FIELD, input);

  g_assert_nonnull (field);
  return desktop_find (field, type, NULL);
}

static void
enter (Fixture *self, const char *input, const char *text)
{
  InlayTextEntry *entry = find (self, input, INLAY_TYPE_TEXT_ENTRY);

  gtk_editable_set_text (GTK_EDITABLE (entry), text);
  inlay_text_entry_commit (entry);
}

static const char *
get_text (Fixture *self, const char *input)
{
  return gtk_editable_get_text (find (self, input, INLAY_TYPE_TEXT_ENTRY));
}

static void
click (Fixture *self, const char *name)
{
  g_signal_emit_by_name (desktop_find (self->inspector, GTK_TYPE_BUTTON, name), "clicked");
  desktop_wait_for_layout (self->inspector);
}

static void
reset (Fixture *self, const char *input)
{
  gtk_widget_activate_action (find (self, input, INLAY_TYPE_FIELD), "field.reset", NULL);
}

static const InlayValue *
get_input (Fixture *self, const char *node, const char *input)
{
  return inlay_node_get_input (inlay_document_find_node (self->document, node), input);
}

/* Values that a widget would be tempted to round, clamp or take for its default. */
static InlayValue
awkward_value (const InlayInput *input)
{
  const double low = input->limits.low + 0.123456789012;
  const double numbers[3] = { low, low * 2, low * 3 };

  if (input->type == INLAY_DATA_BOOLEAN)
    return inlay_value_boolean (input->initial[0] == 0);
  if (input->type == INLAY_DATA_CHOICE)
    return inlay_value_string (input->choices[g_strv_length ((char **) input->choices) - 1]);
  if (input->type == INLAY_DATA_TEXT || input->type == INLAY_DATA_FILE)
    return inlay_value_string (" <b>&amp; _odd.png ");
  return inlay_value_numbers (numbers, input->type == INLAY_DATA_FLOAT ? 1 : 3);
}

static void
count_change_cb (guint *n_changes)
{
  ++*n_changes;
}

/* The focus passes through every widget, since leaving an entry is what commits it. */
static void
assert_showing_changes_nothing (Fixture *self, const char *node, const InlayNodeType *type)
{
  guint n_changes = 0, n_stops = 0;

  g_signal_connect_swapped (self->document, "changed", G_CALLBACK (count_change_cb), &n_changes);
  inlay_inspector_set_node (self->inspector, self->document, node);
  gtk_window_set_focus (self->window, NULL);
  for (; gtk_widget_child_focus (GTK_WIDGET (self->inspector), GTK_DIR_TAB_FORWARD); n_stops++)
    inlay_inspector_commit (self->inspector);
  for (guint i = 0; i < type->n_inputs; i++)
    g_assert_nonnull (find (self, type->inputs[i].name, INLAY_TYPE_FIELD));
  g_assert_cmpuint (n_stops, >, 0);
  g_signal_handlers_disconnect_by_data (self->document, &n_changes);
  g_assert_cmpuint (n_changes, ==, 0);
}

static void
test_every_node (Fixture *self, gconstpointer data)
{
  const InlayRegistry *registry = inlay_nodes_get_registry ();

  desktop_focus (self->window);
  for (guint i = 0; i < registry->n_types; i++) {
    const InlayNodeType *type = registry->types[i];
    const char *node = inlay_document_add_node (self->document, type, NULL);

    assert_showing_changes_nothing (self, node, type);
    for (guint j = 0; j < type->n_inputs; j++) {
      const InlayValue value = awkward_value (&type->inputs[j]);

      inlay_document_set_input (self->document, node, type->inputs[j].name, value);
      g_assert_true (inlay_value_equal (get_input (self, node, type->inputs[j].name), &value));
    }
    /* Tab misses the editors that those values have brought, until they are laid out. */
    desktop_wait_for_layout (self->inspector);
    assert_showing_changes_nothing (self, node, type);
  }
}

static void
test_numbers (Fixture *self, gconstpointer data)
{
  show (self, "spot");
  g_assert_cmpstr (get_text (self, "origin"), ==, "0.12346 m");
  g_assert_cmpstr (get_text (self, "max_angle"), ==, "90°");

  enter (self, "size", "25 mm");
  g_assert_cmpfloat (get_input (self, "spot", "size")->numbers[0], ==, 0.025);
  g_assert_cmpfloat (get_input (self, "spot", "size")->numbers[1], ==, 1);
  enter (self, "size", "wide");
  g_assert_cmpstr (get_text (self, "size"), ==, "25 mm");
  enter (self, "max_angle", "900");
  g_assert_cmpfloat (get_input (self, "spot", "max_angle")->numbers[0], ==, 360);

  reset (self, "size");
  g_assert_cmpint (get_input (self, "spot", "size")->kind, ==, INLAY_VALUE_UNSET);
  g_assert_cmpstr (get_text (self, "size"), ==, "1 m");
}

/* A drag that starts by changing nothing, or that something interrupts, joins no other step. */
static void
test_undo_steps (Fixture *self, gconstpointer data)
{
  show (self, "sum");

  GtkWidget *entry = find (self, "a", INLAY_TYPE_NUMBER_ENTRY);

  enter (self, "a", "1");
  g_signal_emit_by_name (entry, "edited", 1.0, FALSE);
  g_signal_emit_by_name (entry, "edited", 2.0, TRUE);
  g_signal_emit_by_name (entry, "edited", 3.0, TRUE);
  inlay_document_move_node (self->document, "sum", 10, 10);
  g_signal_emit_by_name (entry, "edited", 4.0, TRUE);

  const char *const history[] = { "3", "3", "1", "0.25" };

  for (guint i = 0; i < G_N_ELEMENTS (history); i++) {
    inlay_document_undo (self->document);
    g_assert_cmpstr (get_text (self, "a"), ==, history[i]);
  }
}

static void
pick (Fixture *self, float red, float green, float blue)
{
  GtkMenuButton *button = find (self, "color", GTK_TYPE_MENU_BUTTON);

  gtk_menu_button_popup (button);
  desktop_wait_for_layout (gtk_menu_button_get_popover (button));

  GtkColorChooser *picker = desktop_find (button, GTK_TYPE_COLOR_CHOOSER_WIDGET, NULL);

  g_assert_false (inlay_document_is_modified (self->document));
  gtk_color_chooser_set_rgba (picker, &(GdkRGBA){ 1, 1, 1, 1 });
  gtk_color_chooser_set_rgba (picker, &(GdkRGBA){ red, green, blue, 1 });
  gtk_menu_button_popdown (button);
}

static void
test_colors (Fixture *self, gconstpointer data)
{
  show (self, "paint");
  g_assert_cmpstr (get_text (self, "color"), ==, "#3f6cbc");
  pick (self, 1, 0.2f, 0);
  g_assert_cmpstr (get_input (self, "paint", "color")->text, ==, "#ff3300");
  inlay_document_undo (self->document);

  show (self, "paper");
  g_assert_cmpstr (get_text (self, "color"), ==, "#bcbcbc");
  pick (self, 1, 0.5f, 0);
  /* ((0.5 + 0.055) / 1.055)^2.4 */
  g_assert_cmpfloat_with_epsilon (get_input (self, "paper", "color")->numbers[1], 0.21404, 1e-5);
}

static void
test_shapes (Fixture *self, gconstpointer data)
{
  show (self, "sum");

  GtkWidget *field = find (self, "a", INLAY_TYPE_FIELD);

  gtk_widget_activate_action (field, "field.set-shape", "s", "color");
  g_assert_cmpstr (get_text (self, "a"), ==, "#898989");
  gtk_widget_activate_action (field, "field.set-vector-shape", "s", "vector");
  enter (self, "a", "-2");
  g_assert_cmpstr (get_text (self, "a"), ==, "-2");
  g_assert_cmpuint (get_input (self, "sum", "a")->n_numbers, ==, 3);
  g_assert_cmpfloat (get_input (self, "sum", "a")->numbers[2], ==, 0.25);
}

static void
test_slots_and_settings (Fixture *self, gconstpointer data)
{
  show (self, "label");
  g_assert_false (gtk_widget_is_sensitive (find (self, "base_reflectance", GTK_TYPE_BUTTON)));
  g_signal_emit_by_name (find (self, "decal_color", GTK_TYPE_BUTTON), "clicked");
  g_assert_cmpuint (get_input (self, "label", "decal_color")->n_numbers, ==, 3);
  reset (self, "decal_color");
  g_assert_nonnull (desktop_find_label (find (self, "decal_color", GTK_TYPE_BUTTON), "Empty"));

  gtk_drop_down_set_selected (find (self, "transparency_mode", GTK_TYPE_DROP_DOWN), 1);
  g_assert_cmpstr (get_input (self, "label", "transparency_mode")->text, ==, "mix");
  gtk_check_button_set_active (find (self, "keep_base_texture_space", GTK_TYPE_CHECK_BUTTON),
                               FALSE);
  g_assert_cmpint (get_input (self, "label", "keep_base_texture_space")->kind, ==,
                   INLAY_VALUE_BOOLEAN);

  g_autofree char *path = test_scratch_path ("art/my label.png");
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL);

  show (self, "art");
  enter (self, "file", uri);
  g_assert_cmpstr (get_input (self, "art", "file")->text, ==, "art/my label.png");
}

static void
test_links_and_parameters (Fixture *self, gconstpointer data)
{
  show (self, "paint");
  g_assert_nonnull (desktop_find_label (find (self, "metallic", GTK_TYPE_BUTTON), "sum"));
  reset (self, "metallic");
  g_assert_cmpint (get_input (self, "paint", "metallic")->kind, ==, INLAY_VALUE_UNSET);

  enter (self, "roughness", "0.7");
  g_assert_cmpint (get_input (self, "paint", "roughness")->kind, ==, INLAY_VALUE_PARAMETER);
  g_assert_cmpfloat (inlay_document_get_parameter (self->document, 0).value.numbers[0], ==, 0.7);

  /* The parameter keeps to the limits of the input that it feeds. */
  show (self, NULL);
  click (self, "parameters");
  enter (self, "wear", "5");
  show (self, "paint");
  reset (self, "roughness");
  g_assert_cmpint (get_input (self, "paint", "roughness")->kind, ==, INLAY_VALUE_NUMBERS);
  g_assert_cmpfloat (get_input (self, "paint", "roughness")->numbers[0], ==, 1);
}

static const InlayObjectSettings *
get_object (Fixture *self)
{
  return &g_array_index (inlay_document_get_scene (self->document)->objects, InlayObjectSettings,
                         0);
}

static void
test_scene (Fixture *self, gconstpointer data)
{
  show (self, NULL);
  g_assert_cmpstr (get_text (self, "objects/0/mesh"), ==, "sphere");
  g_assert_false (inlay_document_is_modified (self->document));

  gtk_drop_down_set_selected (find (self, "objects/0/unit", GTK_TYPE_DROP_DOWN), 3);
  gtk_drop_down_set_selected (find (self, "objects/0/material", GTK_TYPE_DROP_DOWN), 1);
  g_assert_cmpstr (get_object (self)->mesh, ==, "sphere");
  g_assert_cmpstr (get_object (self)->material, ==, "ball");
  g_assert_cmpfloat (get_object (self)->mesh_options.unit, ==, 0.001);

  gtk_widget_activate_action (find (self, "objects/0/mesh", GTK_TYPE_MENU_BUTTON), "built-in.use",
                              "s", "bottle");
  g_assert_cmpstr (get_object (self)->mesh, ==, "bottle");
  g_assert_cmpfloat (get_object (self)->mesh_options.unit, ==, 0);

  enter (self, "environment/file", "sky.hdr");
  g_assert_cmpstr (inlay_document_get_scene (self->document)->environment.file, ==, "sky.hdr");
  enter (self, "environment/file", "");
  g_assert_false (inlay_document_get_scene (self->document)->has_environment);
}

static void
test_parameter_range (Fixture *self, gconstpointer data)
{
  click (self, "parameters");
  show (self, "paint");
  enter (self, "roughness", "0");
  g_assert_cmpfloat (inlay_document_get_parameter (self->document, 0).value.numbers[0], ==, 0.125);
  inlay_document_undo (self->document);
  show (self, NULL);
  enter (self, "wear", "0");
  g_assert_cmpfloat (inlay_document_get_parameter (self->document, 0).value.numbers[0], ==, 0.125);
}

static void
choose (Fixture *self, const char *input, guint index)
{
  gtk_drop_down_set_selected (find (self, input, GTK_TYPE_DROP_DOWN), index);
  desktop_wait_for_layout (self->inspector);
}

static void
test_objects_and_lights (Fixture *self, gconstpointer data)
{
  const InlaySceneSettings *scene;

  show (self, NULL);
  click (self, "add-object");
  choose (self, "objects/1/draw", 1);
  choose (self, "object", 0);
  click (self, "remove-object");
  click (self, "add-light");
  enter (self, "lights/0/direction", "0,5");
  choose (self, "lights/0/type", INLAY_LIGHT_SPOT);
  enter (self, "lights/0/angle", "120");
  enter (self, "camera/fov", "25");

  scene = inlay_document_get_scene (self->document);
  g_assert_cmpuint (scene->objects->len, ==, 1);
  g_assert_cmpstr (inlay_document_get_scene_value (self->document, "objects/0/draw")->text, ==,
                   "lines");
  g_assert_cmpfloat (g_array_index (scene->lights, InlayLightSettings, 0).angle, ==, 120);
  g_assert_cmpint (inlay_document_get_scene_value (self->document, "lights/0/direction")->kind, ==,
                   INLAY_VALUE_UNSET);
  g_assert_cmpfloat (scene->camera.fov, ==, 25);
}

static void
test_new_rows_keep_the_scroll (Fixture *self, gconstpointer data)
{
  GtkAdjustment *scroll;

  show (self, NULL);
  click (self, "add-light");
  scroll = gtk_scrolled_window_get_vadjustment (
      desktop_find (self->inspector, GTK_TYPE_SCROLLED_WINDOW, NULL));
  gtk_widget_grab_focus (desktop_find (self->inspector, GTK_TYPE_BUTTON, "add-light"));
  gtk_adjustment_set_value (scroll, 50);
  click (self, "add-light");
  g_assert_cmpfloat (gtk_adjustment_get_value (scroll), ==, 50);
  g_assert_cmpstr (gtk_widget_get_name (gtk_window_get_focus (self->window)), ==, "add-light");

  /* The button that has the focus goes with the last light. */
  gtk_widget_grab_focus (desktop_find (self->inspector, GTK_TYPE_BUTTON, "remove-light"));
  click (self, "remove-light");
  click (self, "remove-light");
  g_assert_cmpstr (gtk_widget_get_name (gtk_window_get_focus (self->window)), ==, "studio-light");
}

static void
test_parameter_from_start_to_end (Fixture *self, gconstpointer data)
{
  InlayParameter parameter;

  show (self, "spot");
  gtk_widget_activate_action (find (self, "size", INLAY_TYPE_FIELD), "field.expose", NULL);
  enter (self, "size", "30 mm");
  show (self, NULL);
  click (self, "parameters");
  enter (self, "name", "wear");
  g_assert_cmpstr (get_input (self, "spot", "size")->text, ==, "size");
  enter (self, "name", "extent");
  show (self, NULL);
  enter (self, "help", "How large.");
  show (self, NULL);
  g_assert_cmpstr (get_input (self, "spot", "size")->text, ==, "extent");
  g_assert_true (inlay_document_find_parameter (self->document, "extent", &parameter));
  g_assert_cmpstr (parameter.help, ==, "How large.");
  /* With no range yet, nothing keeps the minimum down. */
  g_signal_emit_by_name (find (self, "min", GTK_TYPE_BUTTON), "clicked");
  desktop_wait_for_layout (self->inspector);
  enter (self, "min", "0.01");
  g_assert_true (inlay_document_find_parameter (self->document, "extent", &parameter));
  g_assert_cmpfloat_with_epsilon (parameter.limits.low, 0.01, 1e-6);
  enter (self, "min", "0.04");
  g_assert_true (inlay_document_find_parameter (self->document, "extent", &parameter));
  g_assert_cmpfloat_with_epsilon (parameter.value.numbers[0], 0.04, 1e-6);
  inlay_document_undo (self->document);

  click (self, "remove-parameter");
  g_assert_cmpuint (inlay_document_get_n_parameters (self->document), ==, 1);
  g_assert_cmpuint (get_input (self, "spot", "size")->n_numbers, ==, 2);
  g_assert_cmpfloat (get_input (self, "spot", "size")->numbers[0], ==, 0.03);
}

static void
test_dragging_a_stop (Fixture *self, gconstpointer data)
{
  show (self, "tones");

  GtkWidget *graph = find (self, "stops", GTK_TYPE_DRAWING_AREA);
  const float width = gtk_widget_get_width (graph);

  desktop_drag (graph, 1, GRAPHENE_POINT_INIT (width / 4, 10), GRAPHENE_POINT_INIT (width / 2, 10));
  g_assert_cmpfloat_with_epsilon (get_input (self, "tones", "stops")->stops->at[2].position, 0.5,
                                  0.01);
  inlay_document_undo (self->document);
  g_assert_false (inlay_document_is_modified (self->document));
}

static void
test_stops (Fixture *self, gconstpointer data)
{
  const InlayStops *stops;

  show (self, "tones");
  click (self, "add");
  enter (self, "position", "0.75");
  enter (self, "value", "#ff0000");
  stops = get_input (self, "tones", "stops")->stops;
  g_assert_cmpuint (stops->n_stops, ==, 3);
  g_assert_cmpfloat (stops->at[1].position, ==, 0.75);
  g_assert_cmpstr (stops->at[1].hex, ==, "#ff0000");

  click (self, "remove");
  g_assert_cmpstr (get_text (self, "position"), ==, "1");
  inlay_document_undo (self->document);
  g_assert_true (get_input (self, "tones", "stops")->stops == stops);
  g_assert_cmpstr (get_text (self, "position"), ==, "0.75");
}

static void
test_line_break (Fixture *self, gconstpointer data)
{
  const char *node = inlay_document_add_node (
      self->document, inlay_registry_find (inlay_nodes_get_registry (), "text"), NULL);

  show (self, node);
  desktop_focus (self->window);
  gtk_widget_grab_focus (find (self, "text", INLAY_TYPE_TEXT_ENTRY));
  desktop_send ("key ctrl+a a shift+Return b Return");
  g_assert_cmpstr (get_input (self, node, "text")->text, ==, "a\nb");
}

static void
test_exposed_default (Fixture *self, gconstpointer data)
{
  InlayParameter parameter;

  show (self, "dye");
  gtk_widget_activate_action (find (self, "tint", INLAY_TYPE_FIELD), "field.expose", NULL);
  g_assert_true (inlay_document_find_parameter (self->document, "tint", &parameter));
  g_assert_cmpstr (parameter.value.text, ==, "#f5c672");
}

static void
test_labels (Fixture *self, gconstpointer data)
{
  static const char *const cases[][2] = {
    { "foil_color", "Foil colour" }, { "uv_size", "UV size" },     { "_épais__2", "Épais 2" },
    { "colorful", "Colorful" },      { "baseColor", "BaseColor" }, { "_", "_" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpstr (inlay_get_label (NULL, cases[i][0]), ==, cases[i][1]);
  g_assert_cmpstr (inlay_get_label ("pH", "acidity"), ==, "pH");

  show (self, "dye");
  g_assert_cmpstr (inlay_field_get_label (find (self, "tint", INLAY_TYPE_FIELD)), ==, "Tint");
  show (self, NULL);
  click (self, "parameters");
  g_assert_cmpstr (inlay_field_get_label (find (self, "wear", INLAY_TYPE_FIELD)), ==, "Wear");
}

static void
add (const char *path, void (*test) (Fixture *, gconstpointer))
{
  g_test_add (path, Fixture, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  desktop_init (&argc, &argv);
  add ("/inspector/every-node", test_every_node);
  add ("/inspector/numbers", test_numbers);
  add ("/inspector/undo-steps", test_undo_steps);
  add ("/inspector/colors", test_colors);
  add ("/inspector/shapes", test_shapes);
  add ("/inspector/slots-and-settings", test_slots_and_settings);
  add ("/inspector/links-and-parameters", test_links_and_parameters);
  add ("/inspector/parameter-range", test_parameter_range);
  add ("/inspector/exposed-default", test_exposed_default);
  add ("/inspector/labels", test_labels);
  add ("/inspector/stops", test_stops);
  add ("/inspector/line-break", test_line_break);
  add ("/inspector/dragging-a-stop", test_dragging_a_stop);
  add ("/inspector/objects-and-lights", test_objects_and_lights);
  add ("/inspector/new-rows-keep-the-scroll", test_new_rows_keep_the_scroll);
  add ("/inspector/parameter-from-start-to-end", test_parameter_from_start_to_end);
  add ("/inspector/scene", test_scene);
  return g_test_run ();
}
