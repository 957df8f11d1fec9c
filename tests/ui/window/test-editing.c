/* Editing in the real window, with the pointer and the keyboard. */
#include "core/graph/commands.h"
#include "core/scene/shot.h"
#include "tests/support/files.h"
#include "tests/ui/support/editor.h"
#include "ui/common/number-entry.h"
#include "ui/common/picture-view.h"
#include "ui/common/text-entry.h"
#include "ui/render/render-window.h"

#define RED 0xff0000
#define GREEN 0x00ff00
#define BLUE 0x0000ff
#define BLACK 0x000000
/* Linear 0.5 in sRGB: 1.055 × 0.5^(1 / 2.4) − 0.055 = 0.7354, which is 187.5 of 255. */
#define HALF_GREY 0xbcbcbc

/* A green square of half a metre on a red plane. */
#define PLACED_DECAL                                                                               \
  "{\"inlay\": 1, \"nodes\": {"                                                                    \
  "\"spot\": {\"type\": \"planar_space\", \"inputs\": {\"size\": [0.5, 0.5]}},"                    \
  "\"mark\": {\"type\": \"decal\", \"inputs\": {\"selector\": 1, \"base_color\": [1, 0, 0],"       \
  "  \"decal_color\": [0, 1, 0], \"decal_texture_space\": {\"from\": \"spot\"}}},"                 \
  "\"sign\": {\"type\": \"material\", \"inputs\": {\"reflectance\": {\"from\": "                   \
  "\"mark\"}}}}," PLANE_SCENE "}"

static void
add_by_search (Editor *editor, const char *query)
{
  desktop_click (editor->canvas, &GRAPHENE_POINT_INIT (80, 60));
  desktop_send ("key space");
  WAIT_UNTIL (GTK_IS_EDITABLE (gtk_window_get_focus (GTK_WINDOW (editor->window))));
  desktop_wait_for_layout (gtk_window_get_focus (GTK_WINDOW (editor->window)));
  desktop_type (query);
  desktop_send ("key Return");
  WAIT_UNTIL (inlay_document_find_node (editor_get_document (editor), query) != NULL);
}

static void
test_add_link_change_undo_save (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);
  graphene_point_t from, to;

  g_assert_cmpstr (editor_get_title (editor), ==, "sign.inlay – Inlay");
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, RED);
  g_assert_cmphex (editor_get_pixel (editor, 0, 0.4), ==, BLUE);

  add_by_search (editor, "add");
  g_assert_cmpstr (editor_get_title (editor), ==, "• sign.inlay – Inlay");
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, RED);

  g_assert_true (inlay_canvas_get_output_position (editor->canvas, "add", "value", &from));
  g_assert_true (inlay_canvas_get_input_position (editor->canvas, "glow", "color", &to));
  desktop_drag (editor->canvas, GDK_BUTTON_PRIMARY, from, to);
  g_assert_cmpstr (editor_get_input (editor, "glow", "color")->text, ==, "add");
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, BLACK);

  editor_select (editor, "add");
  editor_type_in_field (editor, "a", "0.5");
  desktop_send ("key Return");
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, HALF_GREY);
  editor_type_in_field (editor, "b", "0,5");
  desktop_send ("key Return");
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, 0xffffff);

  /* The focus is still in the field. */
  desktop_send ("key ctrl+z");
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, HALF_GREY);
  desktop_send ("key ctrl+z ctrl+z");
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, RED);
  desktop_send ("key ctrl+y ctrl+shift+z");
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, HALF_GREY);

  desktop_send ("key ctrl+s");
  g_assert_cmpstr (editor_get_title (editor), ==, "sign.inlay – Inlay");

  g_autofree char *saved = editor_read_file (editor);
  g_auto (GStrv) words = g_strsplit_set (saved, " \n", -1);
  g_autofree char *dense = g_strjoinv ("", words);

  g_assert_nonnull (strstr (dense, "\"add\":{\"type\":\"add\",\"inputs\":{\"a\":0.5}}"));
  g_assert_nonnull (
      strstr (dense, "\"glow\":{\"type\":\"constant\",\"inputs\":{\"color\":{\"from\":\"add\"}}}"));
}

static void
test_drag_is_one_step (void)
{
  g_autoptr (Editor) editor = editor_open (PLACED_DECAL);

  editor_select (editor, "mark");

  GtkWidget *entry = editor_find_in_field (editor, "selector", INLAY_TYPE_NUMBER_ENTRY);

  desktop_move_to (entry, &GRAPHENE_POINT_INIT (200, 10));
  desktop_send ("mousedown 1");
  desktop_move_to (entry, &GRAPHENE_POINT_INIT (150, 10));
  /* The preview follows while the button is still down. */
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), !=, GREEN);
  desktop_move_to (entry, &GRAPHENE_POINT_INIT (-300, 10));
  desktop_send ("mouseup 1");
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, RED);
  g_assert_true (entry == editor_find_in_field (editor, "selector", INLAY_TYPE_NUMBER_ENTRY));

  desktop_send ("key ctrl+z");
  g_assert_cmpfloat (editor_get_input (editor, "mark", "selector")->numbers[0], ==, 1);
  g_assert_false (inlay_document_can_undo (editor_get_document (editor)));
}

static void
test_typing_keys (void)
{
  g_autoptr (Editor) editor = editor_open (PLACED_DECAL);

  editor_select (editor, "mark");
  editor_type_in_field (editor, "selector", "0.1");
  desktop_send ("key ctrl+z Return");
  desktop_type ("7");
  desktop_send ("key Escape Return");
  g_assert_false (inlay_document_can_undo (editor_get_document (editor)));

  desktop_send ("key Down Down");
  g_assert_cmpfloat (editor_get_input (editor, "mark", "selector")->numbers[0], ==, 0.98);

  /* Going on to another node confirms what was typed. */
  desktop_type ("0.25");
  editor_select (editor, "spot");
  g_assert_cmpfloat (editor_get_input (editor, "mark", "selector")->numbers[0], ==, 0.25);
}

static void
test_rename (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);

  editor_select (editor, "glow");
  desktop_click (desktop_find (editor->window, INLAY_TYPE_TEXT_ENTRY, "node-name"), NULL);
  desktop_send ("key ctrl+a");
  desktop_type ("lamp");
  /* The click both confirms the name and lands in a field of the renamed node. */
  editor_type_in_field (editor, "color", "00ff00");
  desktop_send ("key Return");

  g_assert_cmpstr (editor_get_input (editor, "sign", "reflectance")->text, ==, "lamp");
  g_assert_cmpstr (editor_get_input (editor, "lamp", "color")->text, ==, "#00ff00");
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, GREEN);
}

static void
test_undo_from_the_picker (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);
  GtkWidget *picker;

  editor_select (editor, "glow");
  desktop_click (editor_find_in_field (editor, "color", GTK_TYPE_MENU_BUTTON), NULL);
  WAIT_UNTIL ((picker = desktop_find (editor->window, GTK_TYPE_COLOR_CHOOSER_WIDGET, NULL)) !=
              NULL);
  desktop_drag (picker, GDK_BUTTON_PRIMARY, GRAPHENE_POINT_INIT (200, 150),
                GRAPHENE_POINT_INIT (150, 200));
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), !=, RED);
  desktop_send ("key ctrl+z");
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, RED);
}

static graphene_point_t
in_viewport (Editor *editor, double x, double y)
{
  const int width = gtk_widget_get_width (GTK_WIDGET (editor->viewport));
  const int height = gtk_widget_get_height (GTK_WIDGET (editor->viewport));

  return GRAPHENE_POINT_INIT (0.5 * width + x * height, (0.5 + y) * height);
}

static void
test_navigation (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);

  /* The plane reaches 0.25 from the middle. Turned by 60°, it reaches half as far. */
  g_assert_cmphex (editor_get_pixel (editor, 0.15, 0), ==, RED);
  desktop_drag (editor->viewport, GDK_BUTTON_PRIMARY, in_viewport (editor, 0, 0),
                in_viewport (editor, 1.0 / 3, 0));
  g_assert_cmphex (editor_get_pixel (editor, 0.1, 0), ==, RED);
  g_assert_cmphex (editor_get_pixel (editor, 0.15, 0), ==, BLUE);

  desktop_send ("key Home");
  g_assert_cmphex (editor_get_pixel (editor, 0.15, 0), ==, RED);

  desktop_drag (editor->viewport, GDK_BUTTON_MIDDLE, in_viewport (editor, 0, 0),
                in_viewport (editor, 0, 0.2));
  g_assert_cmphex (editor_get_pixel (editor, 0, 0.43), ==, RED);
  g_assert_cmphex (editor_get_pixel (editor, 0, -0.07), ==, BLUE);

  /* Four clicks of the wheel magnify by 1.12⁴ = 1.57. */
  desktop_send ("key Home click --repeat 4 --delay 1 4");
  g_assert_cmphex (editor_get_pixel (editor, 0.37, 0), ==, RED);
  g_assert_cmphex (editor_get_pixel (editor, 0.42, 0), ==, BLUE);
  g_assert_false (inlay_document_is_modified (editor_get_document (editor)));
}

static void
test_double_click_places (void)
{
  g_autoptr (Editor) editor = editor_open (PLACED_DECAL);
  const graphene_point_t point = in_viewport (editor, 0.15, -0.1);

  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, GREEN);
  editor_select (editor, "spot");
  desktop_move_to (editor->viewport, &point);
  desktop_double_click ();

  const double *origin = editor_get_input (editor, "spot", "origin")->numbers;

  g_assert_cmpfloat_with_epsilon (origin[0], 0.6, 0.02);
  g_assert_cmpfloat_with_epsilon (origin[1], 0.4, 0.02);
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, RED);
  g_assert_cmphex (editor_get_pixel (editor, 0.15, -0.1), ==, GREEN);
}

/* Half of a green label on a red film that is one fifth opaque, before blue. With "over", the
 * colour is (0.1 red + 0.5 green) / 0.6 at an opacity of 0.6: linear (0.1, 0.5, 0.4) in all. */
static void
test_added_decal_is_a_label (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);
  InlayDocument *document = editor_get_document (editor);

  add_by_search (editor, "decal");
  desktop_send ("key ctrl+z");
  g_assert_false (inlay_document_is_modified (document));
  desktop_send ("key ctrl+y");

  inlay_document_set_input (document, "sign", "transparency",
                            inlay_value_numbers ((double[]){ 0.2 }, 1));
  inlay_document_set_input (document, "decal", "selector",
                            inlay_value_numbers ((double[]){ 0.5 }, 1));
  inlay_document_set_input (document, "decal", "decal_color", inlay_value_string ("#00ff00"));
  g_assert_true (inlay_document_link (document, "glow", NULL, "decal", "base_reflectance", NULL));
  g_assert_true (inlay_document_link (document, "decal", NULL, "sign", "reflectance", NULL));
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, 0x59bcaa);
}

static gboolean
has_socket (Editor *editor, const char *input)
{
  return inlay_canvas_get_input_position (editor->canvas, "paint", input, &(graphene_point_t){ 0 });
}

static void
test_unused_sections_fold (void)
{
  g_autoptr (Editor) editor = editor_open (
      "{\"inlay\": 1, \"nodes\": {\"paint\": {\"type\": \"pbr\", \"inputs\": {\"coat\": 1}}}}");
  graphene_point_t heading;

  g_assert_true (has_socket (editor, "coat_roughness"));
  g_assert_false (has_socket (editor, "specular"));

  /* The first heading is one row of 20 under the last input that is in no section. */
  g_assert_true (inlay_canvas_get_input_position (editor->canvas, "paint", "emission", &heading));
  heading = GRAPHENE_POINT_INIT (heading.x + 90, heading.y + 20);
  desktop_click (editor->canvas, &heading);
  WAIT_UNTIL (has_socket (editor, "specular"));
  desktop_click (editor->canvas, &heading);
  WAIT_UNTIL (!has_socket (editor, "specular"));
  g_assert_false (inlay_document_is_modified (editor_get_document (editor)));

  /* A section that comes into use unfolds, and stays so when its input is reset. */
  inlay_document_set_input (editor_get_document (editor), "paint", "ior",
                            inlay_value_numbers ((double[]){ 2 }, 1));
  g_assert_true (has_socket (editor, "specular"));
  desktop_send ("key ctrl+z");
  g_assert_true (has_socket (editor, "specular"));
}

static void
test_new_mesh_is_framed (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);
  g_autofree char *mesh =
      test_write_file ("meshes/far.obj", "v 50 0 0\nv 52 0 0\nv 52 2 0\nv 50 2 0\nf 1 2 3 4\n", -1);

  inlay_viewport_use_file (editor->viewport, mesh, NULL);
  editor_answer (editor, "2 × 2 × 0 m", "Use Mesh");
  g_assert_cmpstr (
      inlay_document_get_scene_value (editor_get_document (editor), "objects/0/mesh")->text, ==,
      "meshes/far.obj");
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, RED);

  /* The scene's own camera still looks at the origin. */
  desktop_click (editor->viewport, NULL);
  desktop_send ("key Home");
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, BLUE);
}

static GdkTexture *
get_render (GtkWindow *window)
{
  return inlay_picture_view_get_texture (desktop_find (window, INLAY_TYPE_PICTURE_VIEW, NULL));
}

static void
set_count (GtkWindow *window, const char *name, double count)
{
  gtk_spin_button_set_value (desktop_find (window, GTK_TYPE_SPIN_BUTTON, name), count);
}

static GtkWindow *
open_render_window (Editor *editor)
{
  GtkWindow *window;

  desktop_focus (editor->window);
  desktop_send ("key F12");
  WAIT_UNTIL ((window = desktop_find_window (INLAY_TYPE_RENDER_WINDOW)) != NULL);
  desktop_focus (window);
  return window;
}

static void
start_render (GtkWindow *window, int size, int samples)
{
  set_count (window, "width", size);
  set_count (window, "height", size);
  set_count (window, "samples", samples);
  desktop_click (desktop_find_button (window, "Render"), NULL);
  WAIT_UNTIL (get_render (window) != NULL && gdk_texture_get_width (get_render (window)) == size);
}

static void
test_render (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);

  desktop_drag (editor->viewport, GDK_BUTTON_MIDDLE, in_viewport (editor, 0, 0),
                in_viewport (editor, 0, 0.2));

  GtkWindow *window = open_render_window (editor);

  start_render (window, 100, 2);
  WAIT_UNTIL (desktop_find_label (window, "Finished") != NULL);
  g_assert_cmphex (texture_get_pixel (get_render (window), 0, 0.4), ==, RED);
  g_assert_cmphex (texture_get_pixel (get_render (window), 0, -0.1), ==, BLUE);

  /* One stop down halves the light, without rendering again. */
  desktop_send ("key alt+o");
  WAIT_UNTIL (desktop_find_label (window, "Exposure") != NULL);
  desktop_send ("key alt+e ctrl+a minus 1 Return");
  WAIT_UNTIL (texture_get_pixel (get_render (window), 0, 0.4) == 0xbc0000);
  gtk_drop_down_set_selected (desktop_find (window, GTK_TYPE_DROP_DOWN, NULL), 4);
  WAIT_UNTIL (texture_get_pixel (get_render (window), 0, 0.4) == 0xffffff);
  gtk_drop_down_set_selected (desktop_find (window, GTK_TYPE_DROP_DOWN, NULL), 0);
  desktop_send ("key Escape");
  WAIT_UNTIL (desktop_find_label (window, "Exposure") == NULL);

  /* The editor then closes in the middle of a render. */
  start_render (window, 400, INLAY_MAX_SAMPLES);
  g_assert_nonnull (desktop_find_label (window, "Rendering"));
}

static void
test_quit_from_render (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);

  open_render_window (editor);
  desktop_send ("key ctrl+q");
  WAIT_UNTIL (editor->window == NULL);
  g_assert_null (desktop_find_window (INLAY_TYPE_RENDER_WINDOW));
}

static void
test_cancel_and_save_render (void)
{
  editor_check_leaks_early ();

  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);
  g_autofree char *typed = test_scratch_path ("picture");
  g_autofree char *path = test_scratch_path ("picture.png");
  GtkWindow *window = open_render_window (editor);

  start_render (window, 400, INLAY_MAX_SAMPLES);
  desktop_click (desktop_find_button (window, "Cancel"), NULL);
  WAIT_UNTIL (desktop_find_label (window, "Cancelled") != NULL);

  desktop_send ("key ctrl+s");
  editor_choose_file (typed);
  WAIT_UNTIL (g_file_test (path, G_FILE_TEST_EXISTS));

  g_autoptr (GdkTexture) saved = gdk_texture_new_from_filename (path, NULL);

  g_assert_cmphex (texture_get_pixel (saved, 0, 0), ==, RED);
  g_assert_cmphex (texture_get_pixel (saved, 0, 0.4), ==, BLUE);
}

int
main (int argc, char **argv)
{
  desktop_init (&argc, &argv);
  g_test_add_func ("/editing/add-link-change-undo-save", test_add_link_change_undo_save);
  g_test_add_func ("/editing/drag-is-one-step", test_drag_is_one_step);
  g_test_add_func ("/editing/typing-keys", test_typing_keys);
  g_test_add_func ("/editing/rename", test_rename);
  g_test_add_func ("/editing/undo-from-the-picker", test_undo_from_the_picker);
  g_test_add_func ("/editing/navigation", test_navigation);
  g_test_add_func ("/editing/double-click-places", test_double_click_places);
  g_test_add_func ("/editing/added-decal-is-a-label", test_added_decal_is_a_label);
  g_test_add_func ("/editing/unused-sections-fold", test_unused_sections_fold);
  g_test_add_func ("/editing/new-mesh-is-framed", test_new_mesh_is_framed);
  g_test_add_func ("/editing/render", test_render);
  g_test_add_func ("/editing/quit-from-render", test_quit_from_render);
  g_test_add_func ("/editing/cancel-and-save-render", test_cancel_and_save_render);
  return editor_run_tests ();
}
