/* The canvas in the real window: wiring, copying, groups, and finding one's way. */
#include "core/format/inlay-file.h"
#include "core/graph/commands.h"
#include "core/graph/inside.h"
#include "core/graph/notes.h"
#include "nodes/nodes.h"
#include "tests/support/files.h"
#include "tests/support/shading.h"
#include "tests/ui/support/editor.h"
#include "ui/canvas/gallery.h"
#include "ui/canvas/thumbnail.h"

/* A plane that glows red. Through "dim" it is black, and with "dim" bypassed red again. */
#define NODES                                                                                      \
  "\"parameters\": {\"off\": {\"type\": \"float\", \"value\": 0}}, \"nodes\": {"                   \
  "\"red\": {\"type\": \"add\", \"inputs\": {\"a\": [1, 0, 0]}},"                                  \
  "\"dim\": {\"type\": \"multiply\", \"inputs\": {\"b\": {\"parameter\": \"off\"}}},"              \
  "\"odd\": {\"type\": \"later\", \"inputs\": {\"x\": {\"y\": [1]}}, \"z\": 2},"                   \
  "\"glow\": {\"type\": \"constant\", \"inputs\": {\"color\": {\"from\": \"red\"}}},"              \
  "\"sign\": {\"type\": \"material\", \"inputs\": {\"reflectance\": {\"from\": \"glow\"}}}},"      \
  "\"layout\": {\"red\": [0, 0], \"glow\": [600, 0], \"sign\": [860, 0], \"dim\": [300, 260],"     \
  "\"odd\": [0, 400]},"
#define DOCUMENT "{\"inlay\": 1, " NODES PLANE_SCENE "}"

static graphene_point_t
find_node (Editor *editor, const char *node)
{
  graphene_point_t point;

  desktop_wait_for_layout (editor->canvas);
  g_assert_true (inlay_canvas_get_node_position (editor->canvas, node, &point));
  return point;
}

/* The middle of the wire from the first output of @from. */
static graphene_point_t
find_wire (Editor *editor, const char *from, const char *to, const char *input)
{
  graphene_point_t start, end;

  g_assert_true (inlay_canvas_get_output_position (editor->canvas, from, NULL, &start));
  g_assert_true (inlay_canvas_get_input_position (editor->canvas, to, input, &end));
  graphene_point_interpolate (&start, &end, 0.5, &end);
  return end;
}

static graphene_point_t
shift (graphene_point_t point, float x, float y)
{
  return GRAPHENE_POINT_INIT (point.x + x, point.y + y);
}

static void
click_node (Editor *editor, const char *node)
{
  graphene_point_t point = find_node (editor, node);

  desktop_click (editor->canvas, &point);
}

static GtkWidget *
wait_for_popover (Editor *editor)
{
  WAIT_UNTIL (desktop_find (editor->canvas, GTK_TYPE_POPOVER, NULL));
  desktop_wait_for_layout (desktop_find (editor->canvas, GTK_TYPE_POPOVER, NULL));
  return desktop_find (editor->canvas, GTK_TYPE_POPOVER, NULL);
}

static void
answer (Editor *editor, const char *text)
{
  wait_for_popover (editor);
  desktop_type (text);
  desktop_send ("key Return");
}

static const InlayValue *
get_shown_input (Editor *editor, const char *node, const char *input)
{
  return inlay_node_get_input (
      inlay_document_find_node (inlay_canvas_get_graph (editor->canvas), node), input);
}

static const char *
get_shown_group (Editor *editor)
{
  return inlay_document_get_group_name (inlay_canvas_get_graph (editor->canvas));
}

static void
assert_undoes_to (Editor *editor, const char *expected)
{
  while (inlay_document_can_undo (editor_get_document (editor)))
    inlay_document_undo (editor_get_document (editor));
  desktop_wait_for_layout (editor->canvas);

  g_autofree char *text = inlay_file_serialize (editor_get_document (editor));

  g_assert_cmpstr (text, ==, expected);
}

static void
note_changes (InlayChange *all, InlayChange changes)
{
  *all |= changes;
}

static void
test_wiring (void)
{
  g_autoptr (Editor) editor = editor_open (DOCUMENT);
  InlayDocument *document = editor_get_document (editor);
  g_autofree char *first = inlay_file_serialize (document);
  graphene_point_t wire = find_wire (editor, "red", "glow", "color");
  InlayChange changes = 0;

  desktop_drag (editor->canvas, 1, find_node (editor, "dim"), wire);
  g_assert_cmpstr (editor_get_input (editor, "dim", "a")->text, ==, "red");
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, 0x000000);
  desktop_send ("key m");
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, 0xff0000);
  desktop_send ("key ctrl+Delete");
  g_assert_cmpstr (editor_get_input (editor, "glow", "color")->text, ==, "red");

  /* Nothing is compiled for a change of layout. */
  g_signal_connect_swapped (document, "changed", G_CALLBACK (note_changes), &changes);
  desktop_send ("keydown shift");
  desktop_drag (editor->canvas, 3, shift (wire, 0, -50), shift (wire, 0, 50));
  desktop_send ("keyup shift");
  desktop_drag (editor->canvas, 1, find_node (editor, "reroute"), shift (wire, 0, 90));
  g_assert_cmpstr (editor_get_input (editor, "glow", "color")->text, ==, "reroute");
  g_assert_cmpint (changes, ==, INLAY_CHANGE_LAYOUT);
  g_signal_handlers_disconnect_by_data (document, &changes);
  desktop_send ("key Delete");
  g_assert_cmpstr (editor_get_input (editor, "glow", "color")->text, ==, "red");

  /* By the keyboard alone. */
  desktop_send ("key ctrl+f");
  answer (editor, "glow");
  desktop_send ("key l");
  answer (editor, "colour");
  answer (editor, "unlink");
  g_assert_cmpint (editor_get_input (editor, "glow", "color")->kind, ==, INLAY_VALUE_UNSET);
  desktop_send ("key l");
  answer (editor, "colour");
  answer (editor, "red");
  desktop_send ("key space");
  answer (editor, "multiply");
  desktop_send ("key i");
  answer (editor, "glow");
  g_assert_cmpstr (editor_get_input (editor, "multiply", "a")->text, ==, "red");
  desktop_send ("key shift+l ctrl+Right");
  g_assert_cmpstr (inlay_canvas_get_active_node (editor->canvas), ==, "glow");
  g_assert_cmpfloat (find_node (editor, "multiply").x, <, find_node (editor, "glow").x);
  assert_undoes_to (editor, first);
}

static void
test_frames_and_copying (void)
{
  g_autoptr (Editor) editor = editor_open (DOCUMENT);
  g_autofree char *first = inlay_file_serialize (editor_get_document (editor));
  graphene_point_t before = find_node (editor, "dim");

  click_node (editor, "dim");
  desktop_send ("click 3");

  GtkWidget *item = desktop_find_label (wait_for_popover (editor), "Put in a Frame");

  desktop_click (item, NULL);
  WAIT_UNTIL (desktop_find (editor->canvas, GTK_TYPE_TEXT_VIEW, NULL));
  answer (editor, "<b>Dimming");

  g_autoptr (GArray) notes = inlay_document_list_notes (editor_get_document (editor));

  g_assert_cmpstr (g_array_index (notes, InlayNote, 0).text, ==, "<b>Dimming");
  desktop_send ("key Down");
  g_assert_cmpfloat (find_node (editor, "dim").y, >, before.y + 2);

  desktop_send ("key ctrl+a ctrl+c");
  assert_undoes_to (editor, first);

  g_autoptr (Editor) other = editor_open ("{\"inlay\": 1, \"nodes\": {}," PLANE_SCENE "}");

  desktop_click (other->canvas, NULL);
  desktop_send ("key ctrl+v");
  WAIT_UNTIL (inlay_document_get_n_nodes (editor_get_document (other)) == 5);
  g_assert_cmphex (editor_get_pixel (other, 0, 0), ==, 0xff0000);

  g_autofree char *text = inlay_file_serialize (editor_get_document (other));

  g_assert_nonnull (strstr (text, "\"off\": {"));
  g_assert_nonnull (strstr (text, "<b>Dimming"));
  /* All of the unknown node came along. */
  g_assert_nonnull (strstr (text, "\"z\": 2"));
  g_assert_nonnull (strstr (text, "\"y\": ["));
}

static void
test_groups (void)
{
  g_autoptr (Editor) editor = editor_open (DOCUMENT);
  g_autofree char *first = inlay_file_serialize (editor_get_document (editor));
  graphene_point_t spare, socket;

  click_node (editor, "glow");
  desktop_send ("key ctrl+shift+Left ctrl+g Return");
  g_assert_cmpstr (get_shown_group (editor), ==, "group");

  /* The inspector edits the inside, and the preview shows the whole. */
  editor_select (editor, "red");
  editor_type_in_field (editor, "b", "1");
  desktop_send ("key Return");
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, 0xffffff);

  g_assert_true (inlay_canvas_get_output_position (editor->canvas, INLAY_GROUP_INPUTS, "", &spare));
  g_assert_true (inlay_canvas_get_input_position (editor->canvas, "red", "b", &socket));
  desktop_drag (editor->canvas, 1, spare, socket);
  desktop_send ("key p");
  answer (editor, "rename input");
  answer (editor, "lift");
  g_assert_cmpstr (get_shown_input (editor, "red", "b")->text, ==, "lift");
  desktop_click (desktop_find_button (editor->canvas, "group"), NULL);
  answer (editor, "lamp");
  g_assert_cmpstr (get_shown_group (editor), ==, "lamp");

  editor_select (editor, "red");
  WAIT_UNTIL (desktop_find_label (editor->window, "<inputs>.lift"));

  /* Groups nest. */
  desktop_send ("key ctrl+g Return");
  g_assert_cmpstr (get_shown_group (editor), ==, "group");
  desktop_send ("key alt+Up ctrl+z");

  /* A fault inside is found from outside. */
  inlay_document_set_input (inlay_canvas_get_graph (editor->canvas), "red", "a",
                            inlay_value_string ("pink"));
  desktop_click (desktop_find_button (editor->canvas, "Document"), NULL);
  g_assert_null (get_shown_group (editor));
  WAIT_UNTIL (desktop_find_label (editor->window, "lamp/red"));
  desktop_click (desktop_find_label (editor->window, "lamp/red"), NULL);
  g_assert_cmpstr (get_shown_group (editor), ==, "lamp");
  g_assert_cmpstr (inlay_canvas_get_active_node (editor->canvas), ==, "red");

  desktop_send ("key Escape Escape ctrl+shift+g");
  g_assert_cmpstr (editor_get_input (editor, "sign", "reflectance")->text, ==, "glow");
  g_assert_cmpfloat (editor_get_input (editor, "red", "b")->numbers[0], ==, 1);

  /* Undoing a group from within it leads out. */
  inlay_canvas_jump_to (editor->canvas, "lamp/red");
  assert_undoes_to (editor, first);
  g_assert_true (inlay_canvas_get_graph (editor->canvas) == editor_get_document (editor));
}

static GtkWidget *
find_inscription (GtkWidget *widget, const char *text)
{
  GtkWidget *found = NULL;

  if (GTK_IS_INSCRIPTION (widget) &&
      g_strcmp0 (gtk_inscription_get_text (GTK_INSCRIPTION (widget)), text) == 0)
    return widget;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = find_inscription (child, text);
  return found;
}

static void
test_outline_and_minimap (void)
{
  g_autoptr (Editor) editor = editor_open (DOCUMENT);
  GtkWidget *canvas = GTK_WIDGET (editor->canvas);

  inlay_workspace_show_panel (inlay_window_get_workspace (editor->window), "outline");
  WAIT_UNTIL (find_inscription (GTK_WIDGET (editor->window), "Colour from red"));
  desktop_click (find_inscription (GTK_WIDGET (editor->window), "glow (Constant)"), NULL);
  g_assert_cmpstr (inlay_canvas_get_active_node (editor->canvas), ==, "glow");
  desktop_send ("key Down");
  g_assert_cmpstr (inlay_canvas_get_active_node (editor->canvas), ==, "red");

  click_node (editor, "red");
  desktop_send ("key f");
  g_assert_cmpfloat (find_node (editor, "sign").x, >, gtk_widget_get_width (canvas));
  /* The graph is 1056 by 470 or so, and the map 150 wide. */
  desktop_click (canvas, &GRAPHENE_POINT_INIT (gtk_widget_get_width (canvas) - 34,
                                               gtk_widget_get_height (canvas) - 80));
  g_assert_cmpfloat_with_epsilon (find_node (editor, "sign").x, gtk_widget_get_width (canvas) / 2.0,
                                  15);
  WAIT_UNTIL (inlay_canvas_is_settled (editor->canvas));
}

static CanvasSubject *
get_subject (const InlayDocument *document, const char *node)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();

  return canvas_subject_new (document, inlay_document_find_node (document, node), assets, 1);
}

static GdkTexture *
wait_for_picture (CanvasGallery *gallery, const char *node)
{
  canvas_gallery_begin_frame (gallery);
  canvas_gallery_ask (gallery, g_intern_string (node));
  WAIT_UNTIL (canvas_gallery_is_settled (gallery));
  return canvas_gallery_ask (gallery, g_intern_string (node));
}

static void
assert_gallery_keeps_pictures (InlayDocument *document)
{
  g_autoptr (GtkWidget) widget = g_object_ref_sink (gtk_label_new (NULL));
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  CanvasGallery *gallery = canvas_gallery_new (widget, document, NULL, assets);
  g_autoptr (GdkTexture) first = g_object_ref (wait_for_picture (gallery, "ramp"));

  /* It has not been in view. */
  g_assert_null (canvas_gallery_ask (gallery, g_intern_string ("at")));
  canvas_gallery_doubt (gallery);
  g_assert_true (wait_for_picture (gallery, "ramp") == first);
  inlay_document_set_input (document, "ramp", "b", inlay_value_number (1));
  canvas_gallery_doubt (gallery);
  g_assert_true (wait_for_picture (gallery, "ramp") != first);
  canvas_gallery_free (gallery);
}

/* It shows the square from 0 to 0.25 m, and column 72 of 96 is at 0.755 of that: 48 of 255. */
static void
test_small_thumbnail (void)
{
  g_autoptr (InlayDocument) document = inlay_document_new (inlay_nodes_get_registry ());
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  const InlayRegistry *types = inlay_nodes_get_registry ();

  inlay_document_add_node (document, inlay_registry_find (types, "coordinates"), "at");
  inlay_document_add_node (document, inlay_registry_find (types, "multiply"), "place");
  g_assert_true (inlay_document_link (document, "at", "position", "place", "a", NULL));

  CanvasSubject *subject =
      canvas_subject_new (document, inlay_document_find_node (document, "place"), assets, 0.25f);
  g_autoptr (GBytes) picture = canvas_subject_render (subject);
  const guint8 *pixels = g_bytes_get_data (picture, NULL);

  g_assert_cmpuint (pixels[(gsize) 4 * (48 * CANVAS_THUMBNAIL_SIZE + 72)], ==, 48);
  canvas_subject_free (subject);
}

/* Level ground is 0.6 × 0.7565² = 0.343 of white, and the top twice that: 158 and 216. */
static void
test_relief_thumbnail (void)
{
  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {'dot': {'type': 'circle'}, 'bump': {'type': 'bevel', 'inputs': "
                     "{'mask': {'from': 'dot'}, 'height': 1e-5, 'width': 1e-5}}}");
  CanvasSubject *subject = get_subject (document, "bump");
  g_autoptr (GBytes) picture = canvas_subject_render (subject);
  const guint8 *pixels = g_bytes_get_data (picture, NULL);

  g_assert_cmpuint (pixels[(gsize) 4 * (6 * CANVAS_THUMBNAIL_SIZE + 6)], ==, 158);
  g_assert_cmpuint (pixels[(gsize) 4 * (48 * CANVAS_THUMBNAIL_SIZE + 48)], ==, 216);
  canvas_subject_free (subject);
}

static void
test_group_thumbnail (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'groups': {'lamp': {'nodes': {'bump': {'type': 'bevel'},"
      "  'glow': {'type': 'constant', 'inputs': {'color': [1, 0, 0]}}},"
      " 'outputs': [{'name': 'relief', 'type': 'displacement', 'value': {'from': 'bump'}},"
      "  {'name': 'look', 'type': 'reflectance', 'value': {'from': 'glow'}}]}},"
      "'nodes': {'lit': {'type': 'lamp'}}");
  CanvasSubject *subject = get_subject (document, "lit");
  g_autoptr (GBytes) picture = canvas_subject_render (subject);
  const guint8 *pixels = g_bytes_get_data (picture, NULL);

  g_assert_cmpmem (pixels + (gsize) 4 * (48 * CANVAS_THUMBNAIL_SIZE + 48), 3, "\xff\0\0", 3);
  canvas_subject_free (subject);
}

static void
test_thumbnails (void)
{
  g_autoptr (InlayDocument) document = inlay_document_new (inlay_nodes_get_registry ());
  const InlayRegistry *types = inlay_nodes_get_registry ();

  inlay_document_add_node (document, inlay_registry_find (types, "coordinates"), "at");
  inlay_document_add_node (document, inlay_registry_find (types, "multiply"), "ramp");
  inlay_document_link (document, "at", "v", "ramp", "a", NULL);
  inlay_document_set_input (document, "ramp", "b", inlay_value_number (0.5));

  CanvasSubject *subjects[] = { get_subject (document, "ramp"), get_subject (document, "at"), NULL,
                                NULL };
  g_autoptr (GBytes) picture = canvas_subject_render (subjects[0]);
  const guint8 *pixels = g_bytes_get_data (picture, NULL);
  const gsize row = (gsize) 4 * CANVAS_THUMBNAIL_SIZE;

  /* Row 23 of 96 is at v = 0.755, half of which is 96 of 255. The corners are cut off. */
  g_assert_cmpuint (pixels[23 * row + row / 2], ==, 96);
  g_assert_cmpuint (pixels[23 * row + row / 2 + 3], ==, 255);
  g_assert_cmpuint (pixels[3], ==, 0);

  /* Only what an edit reaches is drawn again. */
  inlay_document_set_input (document, "ramp", "b", inlay_value_number (0.25));
  subjects[2] = get_subject (document, "ramp");
  subjects[3] = get_subject (document, "at");
  g_assert_false (canvas_subject_equal (subjects[0], subjects[2]));
  g_assert_true (canvas_subject_equal (subjects[1], subjects[3]));
  for (guint i = 0; i < G_N_ELEMENTS (subjects); i++)
    canvas_subject_free (subjects[i]);

  assert_gallery_keeps_pictures (document);

  /* Any node may be asked for one, with nothing set. */
  for (guint i = 0; i < types->n_types; i++) {
    CanvasSubject *subject =
        get_subject (document, inlay_document_add_node (document, types->types[i], NULL));

    if (subject == NULL) {
      g_assert_cmpint (types->types[i]->outputs[0].type, ==, INLAY_DATA_STATE);
      continue;
    }
    g_bytes_unref (canvas_subject_render (subject));
    canvas_subject_free (subject);
  }
}

static gboolean
has_file (GtkFileChooser *chooser)
{
  g_autoptr (GFile) file = gtk_file_chooser_get_file (chooser);

  return file != NULL;
}

static void
choose_file (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GtkFileChooser *chooser;

  WAIT_UNTIL ((chooser = desktop_find_window (GTK_TYPE_FILE_CHOOSER_DIALOG)) != NULL);
  desktop_wait_for_layout (chooser);
  gtk_file_chooser_set_file (chooser, file, NULL);
  WAIT_UNTIL (has_file (chooser));
  gtk_dialog_response (GTK_DIALOG (chooser), GTK_RESPONSE_ACCEPT);
}

static void
test_link_group (void)
{
  editor_check_leaks_early ();

  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);
  g_autofree char *library = test_write_file ("lamps.inlay",
                                              "{\"inlay\": 1, \"groups\": {\"lamp\": {\"outputs\": "
                                              "[{\"name\": \"out\", \"type\": \"color\","
                                              "\"value\": [0, 1, 0]}]}}}",
                                              -1);

  desktop_click (editor->canvas, &GRAPHENE_POINT_INIT (150, 60));
  desktop_send ("key ctrl+shift+l");
  choose_file (library);
  WAIT_UNTIL (inlay_document_find_node (editor_get_document (editor), "lamp"));
  inlay_document_link (editor_get_document (editor), "lamp", NULL, "glow", "color", NULL);
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, 0x00ff00);
}

int
main (int argc, char **argv)
{
  desktop_init (&argc, &argv);
  g_test_add_func ("/features/thumbnails", test_thumbnails);
  g_test_add_func ("/features/group-thumbnail", test_group_thumbnail);
  g_test_add_func ("/features/small-thumbnail", test_small_thumbnail);
  g_test_add_func ("/features/relief-thumbnail", test_relief_thumbnail);
  g_test_add_func ("/features/wiring", test_wiring);
  g_test_add_func ("/features/frames-and-copying", test_frames_and_copying);
  g_test_add_func ("/features/groups", test_groups);
  g_test_add_func ("/features/outline-and-minimap", test_outline_and_minimap);
  g_test_add_func ("/features/link-group", test_link_group);
  return editor_run_tests ();
}
