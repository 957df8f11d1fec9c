/* The preview and the layer list in the real window. The view is 4 metres high. */
#include "core/graph/commands.h"
#include "tests/support/shading.h"
#include "tests/ui/support/editor.h"
#include "ui/common/number-entry.h"
#include "ui/common/picture-view.h"
#include "ui/layers/layers-panel.h"
#include "ui/placing/artwork.h"
#include "ui/shader/shader-panel.h"

#define RED 0xff0000
#define GREEN 0x00ff00
#define WHITE 0xffffff

/* On red, a white square of half a metre over the right end of a green bar of 1 × 0.5 metres. */
#define TWO_DECALS                                                                                 \
  "{\"inlay\": 1, \"nodes\": {"                                                                    \
  "\"a\": {\"type\": \"planar_space\", \"inputs\": {\"size\": [1, 0.5]}},"                         \
  "\"b\": {\"type\": \"planar_space\", \"inputs\": {\"size\": [0.5, 0.5], \"origin\": [0.5, 0, "   \
  "0]}},"                                                                                          \
  "\"bar\": {\"type\": \"decal\", \"inputs\": {\"selector\": 1, \"base_color\": [1, 0, 0],"        \
  "  \"decal_color\": [0, 1, 0], \"decal_texture_space\": {\"from\": \"a\"}}},"                    \
  "\"dot\": {\"type\": \"decal\", \"inputs\": {\"selector\": 1, \"decal_color\": [1, 1, 1],"       \
  "  \"decal_texture_space\": {\"from\": \"b\"}, \"base_reflectance\": {\"from\": \"bar\"}}},"     \
  "\"sign\": {\"type\": \"material\", \"inputs\": {\"reflectance\": {\"from\": "                   \
  "\"dot\"}}}}," PLANE_SCENE "}"

static graphene_point_t
on_plane (Editor *editor, double x, double y)
{
  const int width = gtk_widget_get_width (GTK_WIDGET (editor->viewport));
  const int height = gtk_widget_get_height (GTK_WIDGET (editor->viewport));

  return GRAPHENE_POINT_INIT (0.5 * width + x * height / 4, (0.5 - y / 4) * height);
}

static guint32
get_color (Editor *editor, double x, double y)
{
  return editor_get_pixel (editor, x / 4, -y / 4);
}

/* In the picture that lies over the preview. */
static guint32
get_compared_color (Editor *editor, double x, double y)
{
  GtkWidget *preview = desktop_find (editor->viewport, INLAY_TYPE_PICTURE_VIEW, NULL);
  InlayPictureView *view = INLAY_PICTURE_VIEW (gtk_widget_get_next_sibling (preview));

  return texture_get_pixel (inlay_picture_view_get_texture (view), x / 4, -y / 4);
}

static void
click_plane (Editor *editor, double x, double y)
{
  const graphene_point_t point = on_plane (editor, x, y);

  desktop_click (editor->viewport, &point);
}

static void
drag_grip (Editor *editor, InlayGrip grip, double x, double y)
{
  graphene_point_t from;

  g_assert_true (inlay_viewport_locate_grip (editor->viewport, grip, &from));
  desktop_drag (editor->viewport, GDK_BUTTON_PRIMARY, from, on_plane (editor, x, y));
  desktop_wait_for_layout (editor->viewport);
}

static void
assert_input (Editor *editor, const char *node, const char *input, double x, double y, double slack)
{
  g_assert_cmpfloat_with_epsilon (editor_get_input (editor, node, input)->numbers[0], x, slack);
  g_assert_cmpfloat_with_epsilon (editor_get_input (editor, node, input)->numbers[1], y, slack);
}

static const char *
get_selected (Editor *editor)
{
  return inlay_canvas_get_active_node (editor->canvas);
}

/* As the drop target hears of it. */
static gboolean
drop_on (gpointer widget, const char *name, graphene_point_t at)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);
  g_autofree char *path = test_scratch_path (name);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_auto (GValue) value = G_VALUE_INIT;
  gboolean accepted = FALSE;

  g_value_take_boxed (g_value_init (&value, GDK_TYPE_FILE_LIST),
                      gdk_file_list_new_from_array (&file, 1));
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++) {
    g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

    if (GTK_IS_DROP_TARGET (controller))
      g_signal_emit_by_name (controller, "drop", &value, (double) at.x, (double) at.y, &accepted);
  }
  return accepted;
}

static void
drop (Editor *editor, const char *name, double x, double y)
{
  g_assert_true (drop_on (editor->viewport, name, on_plane (editor, x, y)));
  WAIT_UNTIL (inlay_window_is_settled (editor->window));
}

static void
test_drop (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);
  InlayDocument *document = editor_get_document (editor);

  g_free (test_write_file ("label.svg", "not a drawing", -1));
  drop (editor, "label.svg", 0, 0);
  g_assert_nonnull (desktop_find_label (editor->window, "“label.svg” cannot be used"));
  test_write_image ("label.png", 2, 1, (float[]){ 0, 1, 0, 1, 0, 1, 0, 1 });
  drop (editor, "label.png", 1.5, 0);
  g_assert_false (inlay_document_can_undo (document));

  gtk_widget_activate_action (GTK_WIDGET (editor->viewport), "viewport.lens", "s", "albedo");
  drop (editor, "label.png", 0.3, 0.2);
  g_assert_cmpstr (get_selected (editor), ==, "label");
  desktop_send ("key s 9 0 0 Return");
  assert_input (editor, "label_place", "size", 0.9, 0.45, 1e-5);
  g_assert_cmphex (get_color (editor, 0.7, 0.38), ==, GREEN);
  g_assert_cmphex (get_color (editor, 0.7, 0.47), ==, 0);

  gtk_widget_activate_action (GTK_WIDGET (editor->viewport), "viewport.project", "s",
                              "sticker_space");
  g_assert_cmpstr (inlay_node_get_type_name (inlay_document_find_node (document, "label_place")),
                   ==, "sticker_space");
  desktop_send ("key ctrl+z ctrl+z ctrl+z");
  g_assert_false (inlay_document_is_modified (document));

  test_write_image ("sky.exr", 2, 1, (float[]){ 1, 1, 1, 1, 1, 1, 1, 1 });
  drop (editor, "sky.exr", 0, 0);
  g_assert_cmpstr (inlay_document_get_scene_value (document, "environment/file")->text, ==,
                   "sky.exr");

  g_free (test_write_file ("part.obj", "v 0 0 0\nv 80 0 0\nv 0 120 0\nf 1 2 3\n", -1));
  drop (editor, "part.obj", 0, 0);

  GtkWindow *question = desktop_find_window (ADW_TYPE_MESSAGE_DIALOG);

  /* Enter accepts. */
  g_assert_nonnull (desktop_find_label (gtk_window_get_focus (question), "Use Mesh"));
  editor_answer (editor, "80 × 120 × 0 mm", "Use Mesh");
  g_assert_cmpstr (inlay_document_get_scene_value (document, "objects/0/unit")->text, ==, "mm");
  WAIT_UNTIL (desktop_find_label (editor->viewport, "80 × 120 × 0 mm") != NULL);
}

static void
test_handles (void)
{
  g_autoptr (Editor) editor = editor_open (TWO_DECALS);

  const int small = gtk_widget_get_height (GTK_WIDGET (editor->viewport));

  desktop_send ("key F11");
  WAIT_UNTIL (gtk_widget_get_height (GTK_WIDGET (editor->viewport)) > small);
  g_assert_true (
      gtk_widget_is_sensitive (desktop_find (editor->viewport, GTK_TYPE_BUTTON, "enlarge")));
  desktop_send ("key F11");
  WAIT_UNTIL (gtk_widget_get_height (GTK_WIDGET (editor->viewport)) == small);

  click_plane (editor, -0.3, 0);
  WAIT_UNTIL (g_strcmp0 (get_selected (editor), "bar") == 0);
  desktop_drag (editor->viewport, GDK_BUTTON_PRIMARY, on_plane (editor, -0.25, 0),
                on_plane (editor, -0.25, 0.5));
  g_assert_cmphex (get_color (editor, 0, 0.5), ==, GREEN);
  assert_input (editor, "a", "origin", 0, 0.5, 0.03);
  desktop_send ("key ctrl+z");
  g_assert_false (inlay_document_can_undo (editor_get_document (editor)));

  drag_grip (editor, INLAY_GRIP_TOP_RIGHT, 0.75, 0.375);
  assert_input (editor, "a", "size", 1.5, 0.75, 0.06);
  drag_grip (editor, INLAY_GRIP_TOP, 0, 0.2);
  assert_input (editor, "a", "size", 1.5, 0.4, 0.06);
  drag_grip (editor, INLAY_GRIP_TURN, -0.8, 0);
  assert_input (editor, "a", "up", -1, 0, 0.04);
  desktop_send ("key ctrl+z ctrl+z ctrl+z");
  g_assert_false (inlay_document_can_undo (editor_get_document (editor)));

  /* Six turns of 5°. */
  desktop_send (
      "key --delay 0 bracketleft bracketleft bracketleft bracketleft bracketleft bracketleft plus");
  assert_input (editor, "a", "up", -0.5, 0.866, 1e-3);
  assert_input (editor, "a", "size", 1.05, 0.525, 1e-5);
  desktop_send ("key shift+Up");
  assert_input (editor, "a", "origin", 0,
                40.0 / gtk_widget_get_height (GTK_WIDGET (editor->viewport)), 1e-4);

  /* What is typed after a click replaces the size. */
  desktop_click (desktop_find (editor->viewport, GTK_TYPE_ENTRY, NULL), NULL);
  desktop_send ("key 7 0 Return");
  assert_input (editor, "a", "size", 0.07, 0.035, 1e-6);

  /* Saving takes a size that is still being typed. */
  desktop_send ("key s 8 0 ctrl+s");
  assert_input (editor, "a", "size", 0.08, 0.04, 1e-6);
  g_assert_cmpstr (editor_get_title (editor), ==, "sign.inlay – Inlay");
}

static void
test_layers (void)
{
  g_autoptr (Editor) editor = editor_open (TWO_DECALS);
  GtkWidget *panel;
  graphene_point_t to;

  desktop_send ("key ctrl+l");
  WAIT_UNTIL ((panel = desktop_find (editor->window, INLAY_TYPE_LAYERS_PANEL, NULL)) != NULL);
  WAIT_UNTIL (desktop_find_label (panel, "dot") != NULL);
  desktop_wait_for_layout (panel);
  g_assert_true (gtk_widget_compute_point (desktop_find_label (panel, "bar"),
                                           desktop_find_label (panel, "dot"),
                                           &GRAPHENE_POINT_INIT (10, 8), &to));
  desktop_drag (desktop_find_label (panel, "dot"), GDK_BUTTON_PRIMARY, GRAPHENE_POINT_INIT (10, 8),
                to);
  g_assert_cmphex (get_color (editor, 0.4, 0), ==, GREEN);
  g_assert_cmpstr (get_selected (editor), ==, "dot");
  desktop_send ("key alt+Up");
  g_assert_cmpstr (editor_get_input (editor, "sign", "reflectance")->text, ==, "dot");

  desktop_send ("key s");
  g_assert_cmphex (get_color (editor, 0, 0), ==, RED);
  g_assert_cmphex (get_color (editor, 0.4, 0), ==, WHITE);
  desktop_send ("key s h");
  g_assert_cmphex (get_color (editor, 0.4, 0), ==, GREEN);
  desktop_send ("key h F2 p o p Return");
  g_assert_cmpstr (get_selected (editor), ==, "pop");
  desktop_wait_for_layout (panel);
  desktop_move_to (desktop_find_label (panel, "pop"), NULL);
  desktop_double_click ();
  desktop_send ("key p i p Return");
  g_assert_cmpstr (get_selected (editor), ==, "pip");
  desktop_send ("key ctrl+d");
  g_assert_cmpstr (editor_get_input (editor, get_selected (editor), "base_reflectance")->text, ==,
                   "pip");
  /* The last key is there before the list has heard of the second copy. */
  desktop_send ("key Delete ctrl+d Delete");
  g_assert_cmpstr (editor_get_input (editor, "sign", "reflectance")->text, ==, "pip");

  desktop_click (desktop_find (panel, INLAY_TYPE_NUMBER_ENTRY, NULL), NULL);
  desktop_send ("key 5 0 percent Return");
  /* Linear 0.5 is 187.5 of 255. */
  g_assert_cmphex (get_color (editor, 0.4, 0), ==, 0xbcffbc);

  /* Two moves, two for hiding, two names, two copies, their removals and the fade. */
  for (guint i = 0; i < 11; i++) {
    g_assert_true (inlay_document_is_modified (editor_get_document (editor)));
    inlay_document_undo (editor_get_document (editor));
  }
  g_assert_false (inlay_document_can_undo (editor_get_document (editor)));
}

static void
test_inspection (void)
{
  g_autoptr (Editor) editor = editor_open (TWO_DECALS);

  desktop_send ("key ctrl+p p");
  click_plane (editor, -0.3, 0);
  WAIT_UNTIL (desktop_find_label (editor->viewport, "Selector 1.00, weight 1.00") != NULL);
  g_assert_nonnull (desktop_find_label (editor->viewport, "#ff0000"));
  g_assert_nonnull (desktop_find_label (editor->viewport, "#00ff00"));
  g_assert_null (desktop_find_label (editor->viewport, "dot"));

  g_object_set (editor->viewport, "lens", "mask::bar", NULL);
  g_assert_cmphex (get_color (editor, 0, 0), ==, WHITE);
  g_assert_cmphex (get_color (editor, 0.4, 0), ==, 0);
  inlay_document_rename_node (editor_get_document (editor), "bar", "band", NULL);
  g_assert_cmphex (get_color (editor, 0, 0), ==, GREEN);

  g_object_set (editor->viewport, "lens", "wipe", NULL);
  WAIT_UNTIL (desktop_find_label (editor->viewport, "reference on the right") != NULL);
  g_assert_cmphex (get_compared_color (editor, 0, 0), ==, GREEN);
  g_assert_cmphex (get_compared_color (editor, 0.6, 0), ==, WHITE);
  g_object_set (editor->viewport, "lens", "difference", NULL);
  g_assert_nonnull (desktop_find_label (editor->viewport, "Rendering the reference: 0%"));
  WAIT_UNTIL (desktop_find_label (editor->viewport, "differs visibly") != NULL);

  const char *share =
      gtk_label_get_text (GTK_LABEL (desktop_find_label (editor->viewport, "differs visibly")));

  /* Both back ends draw a glow alike, but for the edges, where they take other samples. */
  g_test_message ("%s", share);
  g_assert_cmpfloat (g_ascii_strtod (share, NULL), <, 2);
  g_assert_cmphex (get_compared_color (editor, 0, 0), !=, GREEN);

  inlay_workspace_show_panel (inlay_window_get_workspace (editor->window), "shader");

  GtkTextView *view = desktop_find (desktop_find (editor->window, INLAY_TYPE_SHADER_PANEL, NULL),
                                    GTK_TYPE_TEXT_VIEW, NULL);
  g_autofree char *code = NULL;

  g_object_get (gtk_text_view_get_buffer (view), "text", &code, NULL);
  g_assert_nonnull (strstr (code, "void"));
}

/* The print is blue on its left half, and clear on its right. */
static void
test_print (void)
{
  g_autoptr (Editor) editor = editor_open (TWO_DECALS);
  InlayDocument *document = editor_get_document (editor);
  g_autofree char *path = test_scratch_path ("foil.png");

  test_write_image ("foil.png", 4, 1, (float[]){ 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0 });
  g_assert_cmpstr (inlay_add_artwork_inside (document, g_intern_string ("bar"), path, NULL), ==,
                   "foil");
  inlay_document_set_input (document, "foil", "decal_reflectance", (InlayValue){ 0 });
  inlay_document_set_input (document, "a", "origin",
                            inlay_value_numbers ((double[]){ 0, -0.6, 0 }, 3));
  g_assert_cmphex (get_color (editor, -0.35, -0.6), ==, 0x0000ff);
  g_assert_cmphex (get_color (editor, 0.35, -0.6), ==, GREEN);
  g_assert_cmphex (get_color (editor, -0.35, 0), ==, RED);
}

static double
get_column (Editor *editor, const char *node)
{
  double x, y;

  g_assert_true (inlay_node_get_position (
      inlay_document_find_node (editor_get_document (editor), node), &x, &y));
  return x;
}

static void
treat (Editor *editor, const char *action, const char *added)
{
  gtk_widget_activate_action (GTK_WIDGET (editor->viewport), action, NULL);
  desktop_wait_for_layout (editor->canvas);
  g_assert_cmpstr (get_selected (editor), ==, added);
}

static void
test_treating (void)
{
  g_autoptr (Editor) editor =
      editor_open ("{\"inlay\": 1, \"nodes\": {\"art\": {\"type\": \"add\"}, \"a\": {\"type\": "
                   "\"planar_space\"},"
                   "\"bar\": {\"type\": \"decal\", \"inputs\": {\"selector\": {\"from\": \"art\"},"
                   "  \"decal_texture_space\": {\"from\": \"a\"}}},"
                   "\"sign\": {\"type\": \"material\", \"inputs\": {\"reflectance\": {\"from\": "
                   "\"bar\"}}}}," PLANE_SCENE "}");
  InlayDocument *document = editor_get_document (editor);
  graphene_point_t at;
  GtkWidget *panel;

  /* Each of a layer's nodes stands for it, and those that nobody placed make way for new ones. */
  inlay_canvas_select_node (editor->canvas, "art");
  treat (editor, "viewport.wear", "bar_wear");
  g_assert_true (inlay_viewport_locate_grip (editor->viewport, INLAY_GRIP_TURN, &at));
  g_assert_cmpfloat (get_column (editor, "art"), <, get_column (editor, "bar_worn") - 200);
  inlay_document_undo (document);
  g_assert_false (inlay_document_can_undo (document));

  editor_select (editor, "art");
  desktop_send ("key Left");

  const double placed = get_column (editor, "art");

  treat (editor, "viewport.emboss", "bar_bevel");
  g_assert_cmpfloat (get_column (editor, "art"), ==, placed);

  desktop_send ("key ctrl+l");
  WAIT_UNTIL ((panel = desktop_find (editor->window, INLAY_TYPE_LAYERS_PANEL, NULL)) != NULL);
  WAIT_UNTIL (desktop_find_label (panel, "bar") != NULL);
  g_assert_true (gtk_widget_is_sensitive (desktop_find (panel, INLAY_TYPE_NUMBER_ENTRY, NULL)));
  g_assert_cmpstr (get_selected (editor), ==, "bar_bevel");
  desktop_click (desktop_find_label (panel, "bar"), NULL);
  WAIT_UNTIL (g_strcmp0 (get_selected (editor), "bar") == 0);
}

static void
end_process (GSubprocess *process)
{
  g_subprocess_force_exit (process);
  g_assert_true (g_subprocess_wait (process, NULL, NULL));
  g_object_unref (process);
}

static void
test_drag_from_another_program (void)
{
  editor_check_leaks_early ();

  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);
  g_autofree char *path = test_scratch_path ("grün 100%.png");

  test_write_image ("grün 100%.png", 1, 1, (float[]){ 0, 1, 0, 1 });

  GSubprocess *source = desktop_drop_file (editor->viewport, on_plane (editor, 0.5, -0.25), path);

  WAIT_UNTIL (g_strcmp0 (get_selected (editor), "grün_100") == 0);
  end_process (source);
  g_assert_cmpstr (editor_get_input (editor, "grün_100_art", "file")->text, ==, "grün 100%.png");
  assert_input (editor, "grün_100_place", "origin", 0.5, -0.25, 0.03);
}

/* A document opens from wherever it is dropped, and artwork that misses is not ignored. */
static void
test_drop_beside_the_preview (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);

  drop_on (desktop_find (editor->window, GTK_TYPE_STACK, NULL), "label.png",
           *graphene_point_zero ());
  g_assert_nonnull (desktop_find_label (editor->window, "on the preview"));

  g_free (test_write_file ("other.inlay", GLOWING_PLANE, -1));
  drop_on (editor->canvas, "other.inlay", *graphene_point_zero ());
  WAIT_UNTIL (g_str_equal (editor_get_title (editor), "other.inlay – Inlay"));
}

int
main (int argc, char **argv)
{
  desktop_init (&argc, &argv);
  g_test_add_func ("/placing/drop", test_drop);
  g_test_add_func ("/placing/print", test_print);
  g_test_add_func ("/placing/handles", test_handles);
  g_test_add_func ("/placing/layers", test_layers);
  g_test_add_func ("/placing/treating", test_treating);
  g_test_add_func ("/placing/inspection", test_inspection);
  g_test_add_func ("/placing/drop-beside-the-preview", test_drop_beside_the_preview);
  g_test_add_func ("/placing/drag-from-another-program", test_drag_from_another_program);
  return editor_run_tests ();
}
