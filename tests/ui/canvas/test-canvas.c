/* The widget alone in a window, worked with a real pointer and keyboard. */
#include "core/format/inlay-file.h"
#include "tests/support/files.h"
#include "tests/ui/canvas/fixture.h"
#include "tests/ui/support/desktop.h"
#include "ui/canvas/canvas-private.h"

/* The graph is small enough to be shown life size, and leaves the corners free. */
static const graphene_point_t corner = { 20, 20 };
static const char *const node_names[] = { "ball", "d0", "d1", "i1", "m1", "s1" };

typedef struct {
  GtkWidget *window;
  InlayCanvas *canvas;
  InlayDocument *document;
  char *original;
  char *message;
  /* As of the last "selection-changed". */
  const char *active;
} Stage;

static void
message_cb (Stage *stage, const char *message)
{
  g_free (stage->message);
  stage->message = g_strdup (message);
}

static void
selection_changed_cb (Stage *stage)
{
  stage->active = inlay_canvas_get_active_node (stage->canvas);
}

static void
set_up (Stage *stage, gconstpointer data)
{
  stage->document = fixture_stack_decals (1);
  stage->original = inlay_file_serialize (stage->document);
  stage->canvas = INLAY_CANVAS (inlay_canvas_new ());
  stage->window = g_object_new (GTK_TYPE_WINDOW, "child", stage->canvas, "decorated", FALSE,
                                "default-width", 1100, "default-height", 760, NULL);
  g_signal_connect_swapped (stage->canvas, "message", G_CALLBACK (message_cb), stage);
  g_signal_connect_swapped (stage->canvas, "selection-changed", G_CALLBACK (selection_changed_cb),
                            stage);
  inlay_canvas_set_document (stage->canvas, stage->document);
  gtk_window_present (GTK_WINDOW (stage->window));
  desktop_focus (stage->window);
  gtk_widget_grab_focus (GTK_WIDGET (stage->canvas));
}

static void
tear_down (Stage *stage, gconstpointer data)
{
  g_object_add_weak_pointer (G_OBJECT (stage->canvas), (gpointer *) &stage->canvas);
  gtk_window_destroy (GTK_WINDOW (stage->window));
  WAIT_UNTIL (stage->canvas == NULL);
  g_assert_finalize_object (stage->document);
  g_free (stage->original);
  g_free (stage->message);
}

static graphene_point_t
find_node (Stage *stage, const char *node)
{
  graphene_point_t point;

  g_assert_true (inlay_canvas_get_node_position (stage->canvas, node, &point));
  return point;
}

static graphene_point_t
find_input (Stage *stage, const char *node, const char *input)
{
  graphene_point_t point;

  g_assert_true (inlay_canvas_get_input_position (stage->canvas, node, input, &point));
  return point;
}

static graphene_point_t
find_output (Stage *stage, const char *node)
{
  graphene_point_t point;

  g_assert_true (inlay_canvas_get_output_position (stage->canvas, node, NULL, &point));
  return point;
}

static graphene_point_t
shift (graphene_point_t point, float x, float y)
{
  return GRAPHENE_POINT_INIT (point.x + x, point.y + y);
}

static void
assert_near (graphene_point_t actual, graphene_point_t expected)
{
  g_assert_cmpfloat_with_epsilon (actual.x, expected.x, 1.01);
  g_assert_cmpfloat_with_epsilon (actual.y, expected.y, 1.01);
}

static void
click_node (Stage *stage, const char *node)
{
  graphene_point_t point = find_node (stage, node);

  desktop_click (stage->canvas, &point);
}

/* Undoes @n_steps, which must be all that there are. */
static void
assert_undoes_in (Stage *stage, guint n_steps)
{
  for (guint i = 0; i < n_steps; i++) {
    g_assert_true (inlay_document_can_undo (stage->document));
    inlay_document_undo (stage->document);
  }
  desktop_wait_for_layout (stage->canvas);

  g_autofree char *text = inlay_file_serialize (stage->document);
  g_assert_false (inlay_document_can_undo (stage->document));
  g_assert_cmpint (inlay_document_can_redo (stage->document), ==, n_steps > 0);
  g_assert_cmpstr (text, ==, stage->original);
}

static void
assert_reopens_as_left (Stage *stage)
{
  g_autoptr (InlayDocument) reopened = fixture_reopen (stage->document);
  g_autoptr (CanvasDiagram) diagram = fixture_draw (reopened);
  const CanvasCard *first = canvas_diagram_get_card (diagram, 0);

  for (guint i = 0; i < diagram->cards->len; i++) {
    const CanvasCard *card = canvas_diagram_get_card (diagram, i);

    assert_near (find_node (stage, card->name),
                 shift (find_node (stage, first->name), card->box.x - first->box.x,
                        card->box.y - first->box.y));
  }
}

static void
test_move (Stage *stage, gconstpointer data)
{
  graphene_point_t before[G_N_ELEMENTS (node_names)];

  for (guint i = 0; i < G_N_ELEMENTS (node_names); i++)
    before[i] = find_node (stage, node_names[i]);
  desktop_drag (stage->canvas, 1, before[0], shift (before[0], 40, 200));
  assert_near (find_node (stage, "ball"), shift (before[0], 40, 200));
  g_assert_cmpstr (stage->active, ==, "ball");
  assert_reopens_as_left (stage);

  assert_undoes_in (stage, 1);
  for (guint i = 0; i < G_N_ELEMENTS (node_names); i++)
    assert_near (find_node (stage, node_names[i]), before[i]);
}

/* By Escape, by another button, and by the node going away. */
static void
test_interrupted_move (Stage *stage, gconstpointer data)
{
  graphene_point_t start = find_node (stage, "d1");

  desktop_move_to (stage->canvas, &start);
  desktop_send (
      "mousedown 1 mousemove_relative 50 50 key Delete Escape mousemove_relative 9 9 mouseup 1");
  g_assert_cmpstr (stage->active, ==, "d1");
  assert_undoes_in (stage, 0);

  desktop_move_to (stage->canvas, &start);
  desktop_send ("mousedown 1 mousemove_relative 50 50 click 3 mouseup 1");
  assert_undoes_in (stage, 0);

  desktop_move_to (stage->canvas, &start);
  desktop_send ("mousedown 1 mousemove_relative 50 50");
  inlay_document_remove_node (stage->document, "d1");
  desktop_send ("mousemove_relative 9 9 mouseup 1");
  g_assert_null (stage->active);
  assert_undoes_in (stage, 1);
}

static void
test_edits_from_elsewhere (Stage *stage, gconstpointer data)
{
  graphene_point_t place = find_node (stage, "i1");

  click_node (stage, "i1");
  inlay_document_set_input (stage->document, "s1", "max_angle", inlay_value_number (45));
  desktop_wait_for_layout (stage->canvas);

  /* A value cannot change the placement, so the file gains no layout. */
  g_autofree char *text = inlay_file_serialize (stage->document);
  g_assert_null (strstr (text, "\"i1\": ["));

  inlay_document_set_input (stage->document, "d1", "base",
                            (InlayValue){ .kind = INLAY_VALUE_UNSET });
  desktop_wait_for_layout (stage->canvas);
  assert_reopens_as_left (stage);

  g_assert_true (inlay_document_rename_node (stage->document, "i1", "<b>art & craft", NULL));
  desktop_wait_for_layout (stage->canvas);
  g_assert_cmpstr (stage->active, ==, "<b>art & craft");
  assert_near (find_node (stage, stage->active), place);
  assert_undoes_in (stage, 3);
  g_assert_cmpstr (stage->active, ==, "i1");
}

static void
test_select_and_delete (Stage *stage, gconstpointer data)
{
  /* A box round the left column; then one in, and one out. */
  desktop_drag (stage->canvas, 1, corner, GRAPHENE_POINT_INIT (find_node (stage, "m1").x, 740));
  desktop_send ("keydown shift");
  click_node (stage, "ball");
  g_assert_cmpstr (stage->active, ==, "ball");
  click_node (stage, "s1");
  desktop_send ("keyup shift key x");
  g_assert_cmpuint (inlay_document_get_n_nodes (stage->document), ==, 2);
  g_assert_nonnull (inlay_document_find_node (stage->document, "s1"));
  g_assert_null (stage->active);

  desktop_send ("key ctrl+a ctrl+d");
  g_assert_cmpuint (inlay_document_get_n_nodes (stage->document), ==, 4);
  g_assert_cmpstr (fixture_get_source (stage->document, "d1_2", "space"), ==, "s1_2");

  graphene_point_t before = find_node (stage, "s1_2");
  desktop_send ("key Right Down");
  assert_near (find_node (stage, "s1_2"), shift (before, 8, 8));

  desktop_send ("key ctrl+d");
  g_assert_cmpstr (fixture_get_source (stage->document, "d1_3", "space"), ==, "s1_3");
  assert_undoes_in (stage, 5);
}

static void
test_links (Stage *stage, gconstpointer data)
{
  desktop_drag (stage->canvas, 1, find_output (stage, "i1"), find_node (stage, "m1"));
  g_assert_cmpstr (fixture_get_source (stage->document, "m1", "color"), ==, "i1");
  g_assert_null (stage->message);

  desktop_drag (stage->canvas, 1, find_output (stage, "s1"), find_input (stage, "ball", "color"));
  g_assert_nonnull (strstr (stage->message, "texture space"));

  desktop_drag (stage->canvas, 1, find_input (stage, "d1", "base"), corner);
  g_assert_null (fixture_get_source (stage->document, "d1", "base"));

  graphene_point_t socket = find_input (stage, "ball", "reflectance");
  desktop_send ("keydown ctrl");
  desktop_drag (stage->canvas, 3, shift (socket, -30, -200), shift (socket, -30, 100));
  desktop_send ("keyup ctrl");
  g_assert_null (fixture_get_source (stage->document, "ball", "reflectance"));
  assert_undoes_in (stage, 3);
}

static void
search_and_press (Stage *stage, const char *query, const char *keys)
{
  WAIT_UNTIL (desktop_find (stage->canvas, GTK_TYPE_POPOVER, NULL));
  desktop_wait_for_layout (desktop_find (stage->canvas, GTK_TYPE_POPOVER, NULL));
  desktop_type (query);
  desktop_send ("key %s", keys);
  WAIT_UNTIL (!desktop_find (stage->canvas, GTK_TYPE_POPOVER, NULL));
  g_assert_true (gtk_widget_is_focus (GTK_WIDGET (stage->canvas)));
}

static void
test_search (Stage *stage, gconstpointer data)
{
  graphene_point_t place = { 820, 60 };

  desktop_move_to (stage->canvas, &corner);
  desktop_double_click ();
  search_and_press (stage, "image", "Escape");

  /* A click is not lost to a popover that has closed over a pointer at rest. */
  click_node (stage, "d1");
  for (int i = 0; i < 3; i++) {
    desktop_send ("key Escape space");
    search_and_press (stage, "i", "Escape");
    desktop_send ("mousedown 1 mouseup 1");
    g_assert_cmpstr (stage->active, ==, "d1");
  }

  /* What is typed includes keys that would otherwise delete the selection. */
  desktop_move_to (stage->canvas, &place);
  desktop_send ("key space");
  search_and_press (stage, "mix", "Down Return");
  g_assert_cmpstr (stage->active, ==, "decal");
  assert_near (find_node (stage, "decal"), place);

  desktop_move_to (stage->canvas, &corner);
  desktop_send ("key shift+a");
  search_and_press (stage, "no such node", "Return Escape");

  place = GRAPHENE_POINT_INIT (720, 600);
  desktop_drag (stage->canvas, 1, find_input (stage, "ball", "color"), place);
  search_and_press (stage, "i", "Return");
  g_assert_cmpstr (fixture_get_source (stage->document, "ball", "color"), ==, "image");
  assert_near (find_output (stage, "image"), place);
  assert_reopens_as_left (stage);
  assert_undoes_in (stage, 2);
}

/* The main loop does not run between these, as when keys come faster than the cards are made. */
static void
test_hurried_copies (Stage *stage, gconstpointer data)
{
  inlay_canvas_select_node (stage->canvas, "m1");

  const graphene_point_t original = find_node (stage, "m1");

  canvas_duplicate (stage->canvas);
  g_assert_cmpstr (stage->active, ==, "m1_2");
  g_assert_true (
      inlay_node_get_position (inlay_document_find_node (stage->document, "ball"), NULL, NULL));
  canvas_duplicate (stage->canvas);
  g_assert_cmpstr (stage->active, ==, "m1_3");
  assert_near (find_node (stage, "m1_3"), shift (original, 72, 72));

  canvas_duplicate (stage->canvas);
  canvas_delete (stage->canvas);
  g_assert_nonnull (inlay_document_find_node (stage->document, "m1_3"));
  g_assert_null (inlay_document_find_node (stage->document, "m1_4"));

  inlay_canvas_select_node (stage->canvas, "m1");
  canvas_duplicate (stage->canvas);
  assert_undoes_in (stage, 5);
  g_assert_null (stage->active);
}

static void
test_navigation (Stage *stage, gconstpointer data)
{
  graphene_point_t decal = find_node (stage, "d1");
  graphene_point_t ball = find_node (stage, "ball");

  desktop_move_to (stage->canvas, &decal);
  desktop_send ("click --repeat 3 --delay 1 5 key minus");
  assert_near (find_node (stage, "d1"), decal);
  assert_near (find_node (stage, "ball"),
               shift (decal, (ball.x - decal.x) / 2, (ball.y - decal.y) / 2));

  desktop_drag (stage->canvas, 2, decal, shift (decal, -100, 60));
  desktop_send ("keydown alt");
  desktop_drag (stage->canvas, 1, corner, shift (corner, 1000, 0));
  desktop_send ("keyup alt");
  assert_near (find_node (stage, "d1"), shift (decal, 900, 60));

  inlay_canvas_select_node (stage->canvas, "d1");
  g_assert_cmpfloat (find_output (stage, "d1").x, <, 1100);

  desktop_send ("key Home");
  assert_near (find_node (stage, "ball"), ball);
  assert_undoes_in (stage, 0);
}

/* xdotool cannot offer files, so the drop target is told directly. */
static gboolean
drop_files (Stage *stage, const char *first, const char *second)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (GTK_WIDGET (stage->canvas));
  g_autoslist (GFile) files = NULL;
  g_auto (GValue) value = G_VALUE_INIT;
  gboolean taken = FALSE;

  files = g_slist_append (files, g_file_new_for_path (first));
  files = g_slist_append (files, g_file_new_for_path (second));
  g_value_set_boxed (g_value_init (&value, GDK_TYPE_FILE_LIST), files);
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++) {
    g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

    if (GTK_IS_DROP_TARGET (controller))
      g_signal_emit_by_name (controller, "drop", &value, 900.0, 50.0, &taken);
  }
  return taken;
}

static void
test_drop_images (Stage *stage, gconstpointer data)
{
  g_autofree char *path = test_scratch_path ("look.inlay");
  g_autofree char *label = test_scratch_path ("art/my label.PNG");
  g_autofree char *sky = test_scratch_path ("sky.hdr");

  g_assert_true (inlay_file_save (stage->document, path, NULL));
  g_assert_false (drop_files (stage, "/notes.txt", "/\xff.png"));
  g_assert_nonnull (stage->message);

  g_assert_true (drop_files (stage, label, sky));
  g_assert_cmpstr (
      inlay_node_get_input (inlay_document_find_node (stage->document, "image"), "file")->text, ==,
      "art/my label.PNG");
  assert_near (find_node (stage, "image"), GRAPHENE_POINT_INIT (900, 50));
  g_assert_cmpstr (stage->active, ==, "image_2");
  assert_undoes_in (stage, 1);
}

int
main (int argc, char **argv)
{
  const struct {
    const char *path;
    void (*run) (Stage *, gconstpointer);
  } cases[] = {
    { "/canvas/move", test_move },
    { "/canvas/interrupted-move", test_interrupted_move },
    { "/canvas/edits-from-elsewhere", test_edits_from_elsewhere },
    { "/canvas/select-and-delete", test_select_and_delete },
    { "/canvas/hurried-copies", test_hurried_copies },
    { "/canvas/links", test_links },
    { "/canvas/search", test_search },
    { "/canvas/navigation", test_navigation },
    { "/canvas/drop-images", test_drop_images },
  };

  desktop_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add (cases[i].path, Stage, NULL, set_up, cases[i].run, tear_down);
  return g_test_run ();
}
