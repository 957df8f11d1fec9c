/* The keyboard, screen readers, and more than one window. */
#include <glib/gstdio.h>

#include "core/check/project.h"
#include "core/graph/commands.h"
#include "nodes/nodes.h"
#include "tests/support/files.h"
#include "tests/ui/support/editor.h"
#include "ui/common/background.h"

#define MAX_TAB_STOPS 400

/* A plane of 20 × 20 mm. */
#define TAG_MESH "v -.01 -.01 0\nv .01 -.01 0\nv .01 .01 0\nv -.01 .01 0\nf 1 2 3 4\n"
#define SMALL_LABEL                                                                                \
  "{\"inlay\": 1, \"parameters\": {\"wear\": {\"type\": \"float\", \"value\": 0}}, \"nodes\": {"   \
  "\"place\": {\"type\": \"planar_space\", \"inputs\": {\"size\": [0.01, 0.01]}},"                 \
  "\"shades\": {\"type\": \"ramp\"}, \"words\": {\"type\": \"text\"},"                             \
  "\"label\": {\"type\": \"decal\", \"inputs\": {\"decal_texture_space\": {\"from\": "             \
  "\"place\"}}},"                                                                                  \
  "\"sign\": {\"type\": \"material\", \"inputs\": {\"reflectance\": {\"from\": \"label\"}}}},"     \
  "\"scene\": {\"objects\": [{\"mesh\": \"tag.obj\"}]}}"

static Editor *
open_small_label (void)
{
  g_free (test_write_file ("tag.obj", TAG_MESH, -1));
  return editor_open (SMALL_LABEL);
}

/* A screen reader would read out the type of an image that labels a button. */
static gboolean
has_name (GtkWidget *widget)
{
  const gboolean is_named =
      gtk_test_accessible_has_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL);
  const gboolean is_labelled = gtk_test_accessible_has_relation (
      GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);

  return GTK_IS_BUTTON (widget) ? is_named && !is_labelled : is_named || is_labelled;
}

static gboolean
is_control (GtkWidget *widget)
{
  return GTK_IS_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget) || GTK_IS_DROP_DOWN (widget) ||
         GTK_IS_ENTRY (widget) || GTK_IS_SEARCH_ENTRY (widget) || GTK_IS_TEXT_VIEW (widget) ||
         GTK_IS_LIST_VIEW (widget) || GTK_IS_LIST_BOX (widget) || INLAY_IS_CANVAS (widget) ||
         INLAY_IS_VIEWPORT (widget);
}

/* Each widget that Tab stops at, and those around it. */
static GHashTable *
list_tab_stops (GtkWidget *window)
{
  GHashTable *stops = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < MAX_TAB_STOPS; i++) {
    g_signal_emit_by_name (window, "move-focus", GTK_DIR_TAB_FORWARD);
    for (GtkWidget *stop = gtk_root_get_focus (GTK_ROOT (window)); stop != NULL;
         stop = gtk_widget_get_parent (stop))
      g_hash_table_add (stops, stop);
  }
  return stops;
}

static void
note_fault (GString *faults, GtkWidget *widget, const char *fault)
{
  g_string_append (faults, fault);
  for (guint i = 0; i < 5 && widget != NULL; i++, widget = gtk_widget_get_parent (widget))
    g_string_append_printf (faults, " < %s", gtk_widget_get_name (widget));
  g_string_append_c (faults, '\n');
}

/* The window manager has keys for the title bar's buttons, and a list's rows have their own. */
static void
audit (GtkWidget *widget, GHashTable *stops, GString *faults)
{
  if (!gtk_widget_get_mapped (widget) || !gtk_widget_is_sensitive (widget) ||
      GTK_IS_WINDOW_CONTROLS (widget))
    return;
  if (is_control (widget) && !has_name (widget))
    note_fault (faults, widget, "No name");
  if (is_control (widget) && stops != NULL && !g_hash_table_contains (stops, widget))
    note_fault (faults, widget, "Out of reach");
  if (GTK_IS_LIST_BOX (widget) || GTK_IS_LIST_VIEW (widget) || GTK_IS_FLOW_BOX (widget))
    stops = NULL;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    audit (child, stops, faults);
}

static void
audit_window (Editor *editor, GString *faults)
{
  desktop_wait_for_layout (editor->window);

  g_autoptr (GHashTable) stops = list_tab_stops (GTK_WIDGET (editor->window));

  audit (GTK_WIDGET (editor->window), stops, faults);
}

static void
test_names_and_reach (void)
{
  static const char *const views[][2] = {
    { "layers", "label" }, { "outline", "shades" }, { "shader", "words" }, { "layers", "place" }
  };
  g_autoptr (Editor) editor = open_small_label ();
  g_autoptr (GString) faults = g_string_new (NULL);

  audit_window (editor, faults);
  desktop_click (desktop_find_label (editor->window, "Parameters"), NULL);
  audit_window (editor, faults);
  for (guint i = 0; i < G_N_ELEMENTS (views); i++) {
    inlay_workspace_show_panel (inlay_window_get_workspace (editor->window), views[i][0]);
    inlay_window_select_node (editor->window, views[i][1]);
    WAIT_UNTIL (inlay_window_is_settled (editor->window));
    audit_window (editor, faults);
  }
  g_assert_cmpstr (faults->str, ==, "");

  /* A warning fails the test. */
  desktop_send ("key ctrl+question");
  WAIT_UNTIL (desktop_find_window (GTK_TYPE_SHORTCUTS_WINDOW) != NULL);
  desktop_wait_for_layout (desktop_find_window (GTK_TYPE_SHORTCUTS_WINDOW));
  g_assert_true (gtk_widget_get_mapped (
      desktop_find_label (desktop_find_window (GTK_TYPE_SHORTCUTS_WINDOW), "Save as")));
}

#define assert_spoken(widget, property, text)                                                      \
  gtk_test_accessible_assert_property (widget, GTK_ACCESSIBLE_PROPERTY_##property, text)

static void
test_speech (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);
  GtkRoot *root = GTK_ROOT (editor->window);

  desktop_send ("key ctrl+3");
  assert_spoken (gtk_root_get_focus (root), LABEL, "sign (Material)");
  assert_spoken (gtk_root_get_focus (root), DESCRIPTION, "Reflectance from glow");
  desktop_send ("key Return");
  WAIT_UNTIL (desktop_find (root, GTK_TYPE_WIDGET, "reflectance") != NULL);
  desktop_wait_for_layout (root);
  assert_spoken (editor_find_in_field (editor, "reflectance", GTK_TYPE_BUTTON), LABEL,
                 "Reflectance: ← glow");

  desktop_type ("glow");
  desktop_send ("key Return");
  assert_spoken (gtk_widget_get_parent (gtk_root_get_focus (root)), DESCRIPTION,
                 "There is already a node called “glow”");

  desktop_send ("key ctrl+1");
  g_assert_true (gtk_widget_is_focus (GTK_WIDGET (editor->canvas)));
  assert_spoken (editor->canvas, DESCRIPTION, "sign\nMaterial");

  /* A list is entered at its selected row, and a menu gives the keyboard back. */
  inlay_window_select_node (editor->window, "glow");
  desktop_send ("key ctrl+l");
  assert_spoken (gtk_root_get_focus (root), LABEL, "glow");
  desktop_send ("key ctrl+p v");
  WAIT_UNTIL (desktop_find (editor->viewport, GTK_TYPE_POPOVER, NULL) != NULL);
  desktop_wait_for_layout (desktop_find (editor->viewport, GTK_TYPE_POPOVER, NULL));
  desktop_send ("key Return");
  WAIT_UNTIL (gtk_widget_is_focus (GTK_WIDGET (editor->viewport)));
}

static void
answer (Editor *editor, const char *text)
{
  WAIT_UNTIL (desktop_find (editor->canvas, GTK_TYPE_POPOVER, NULL));
  desktop_wait_for_layout (desktop_find (editor->canvas, GTK_TYPE_POPOVER, NULL));
  desktop_type (text);
  desktop_send ("key Return");
}

static void
feed_label (Editor *editor, const char *input, const char *source)
{
  inlay_window_select_node (editor->window, "label");
  desktop_wait_for_layout (editor->window);
  desktop_send ("key l");
  answer (editor, input);
  answer (editor, source);
}

static void
test_new_nodes_suit (void)
{
  g_autoptr (Editor) editor = open_small_label ();

  feed_label (editor, "selector", "caption");
  g_assert_cmpstr (editor_get_input (editor, "label", "selector")->output, ==, "mask");

  /* A width of 10 mm on an object of 3.46 metres is 0.08 mm on one of 28 mm. */
  feed_label (editor, "decal displacement", "emboss");
  g_assert_cmpfloat_with_epsilon (editor_get_input (editor, "bevel", "width")->numbers[0], 8e-5,
                                  1e-12);
  g_assert_cmpstr (
      gtk_editable_get_text (GTK_EDITABLE (editor_find_in_field (editor, "width", GTK_TYPE_ENTRY))),
      ==, "0.08 mm");
  editor_type_in_field (editor, "width", "0.2");
  desktop_send ("key Return");
  g_assert_cmpfloat_with_epsilon (editor_get_input (editor, "bevel", "width")->numbers[0], 2e-4,
                                  1e-12);
  desktop_send ("key ctrl+z ctrl+z");
  g_assert_null (inlay_document_find_node (editor_get_document (editor), "bevel"));

  /* And 4 blotches to a metre are 490, which is rounded. */
  desktop_send ("key ctrl+1");
  feed_label (editor, "decal roughness", "fractal");
  g_assert_cmpfloat (editor_get_input (editor, "fractal_noise", "frequency")->numbers[0], ==, 500);

  inlay_window_select_node (editor->window, "label");
  desktop_wait_for_layout (editor->window);
  desktop_click (editor_find_in_field (editor, "decal_color", GTK_TYPE_BUTTON), NULL);
  desktop_type ("#ff8000");
  desktop_send ("key Return");
  g_assert_cmpstr (editor_get_input (editor, "label", "decal_color")->text, ==, "#ff8000");
  desktop_send ("key ctrl+1");
  desktop_click (editor_find_in_field (editor, "decal_color", GTK_TYPE_ENTRY), NULL);
  desktop_type ("#0080ff");
  desktop_send ("key Return");
  g_assert_cmpstr (editor_get_input (editor, "label", "decal_color")->text, ==, "#0080ff");
}

/* The key is sent without running the main loop, so that it comes before the next frame. */
static void
test_key_after_focus_is_removed (void)
{
  g_autoptr (Editor) editor = open_small_label ();

  inlay_window_select_node (editor->window, "place");

  g_autoptr (GtkWidget) entry =
      g_object_ref (editor_find_in_field (editor, "size", GTK_TYPE_ENTRY));

  g_assert_true (gtk_widget_grab_focus (entry));
  inlay_window_select_node (editor->window, "label");
  WAIT_UNTIL (gtk_widget_get_root (entry) == NULL);
  g_assert_true (g_spawn_command_line_sync ("xdotool key ctrl+1", NULL, NULL, NULL, NULL));
  gdk_display_sync (gdk_display_get_default ());
  WAIT_UNTIL (gtk_widget_is_focus (GTK_WIDGET (editor->canvas)));
}

static void
test_tab_into_a_window (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);
  AdwTabView *tabs = desktop_find (editor->window, ADW_TYPE_TAB_VIEW, NULL), *other;

  editor_select (editor, "glow");
  desktop_send ("key shift+m");
  desktop_send ("key ctrl+n");
  editor_follow_tab (editor);

  gboolean hides_minimap;

  g_object_get (editor->canvas, "hides-minimap", &hides_minimap, NULL);
  g_assert_true (hides_minimap);

  g_signal_emit_by_name (tabs, "create-window", &other);
  g_assert_true (other != tabs);
  adw_tab_view_transfer_page (tabs, adw_tab_view_get_nth_page (tabs, 0), other, 0);

  g_autoptr (Editor) second = g_new0 (Editor, 1);

  g_set_weak_pointer (&second->window, INLAY_WINDOW (gtk_widget_get_root (GTK_WIDGET (other))));
  desktop_wait_for_layout (other);
  g_assert_true (gtk_widget_is_sensitive (desktop_find_button (second->window, "Scene")));
  inlay_document_remove_node (editor_get_document (second), "glow");
  g_assert_cmpstr (editor_get_title (second), ==, "• sign.inlay – Inlay");
  inlay_document_undo (editor_get_document (second));
}

/* As after a kill, when the next editor starts before the last has quite gone. */
static void
test_draft_released_late (void)
{
  g_autoptr (InlayDocumentFile) file = inlay_document_file_new (inlay_nodes_get_registry ());
  InlayDraft *draft = inlay_draft_new (file);

  inlay_draft_write (draft, file->document);
  inlay_background_wait ();

  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);

  inlay_background_wait ();
  inlay_draft_unref (draft);
  editor_answer (editor, "Untitled (", "Discard");
  g_assert_false (inlay_draft_any_exist ());
}

static void
test_keep_view (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);

  desktop_send ("key ctrl+p Page_Up");
  gtk_widget_grab_focus (desktop_find_button (editor->window, "Use the Preview’s View"));
  desktop_send ("key space");
  WAIT_UNTIL (inlay_document_can_undo (editor_get_document (editor)));
  g_assert_cmpfloat (
      inlay_document_get_scene_value (editor_get_document (editor), "camera/height")->numbers[0], <,
      3.9);
  inlay_document_undo (editor_get_document (editor));
  g_assert_false (inlay_document_can_undo (editor_get_document (editor)));
}

/* The tag wears its file's look, and the document has no material. */
static void
test_library_decal_on_a_look (void)
{
  g_free (test_write_file ("tag.obj", TAG_MESH, -1));

  g_autoptr (Editor) editor = editor_open (
      "{\"inlay\": 1, \"nodes\": {}, \"scene\": {\"objects\": [{\"mesh\": \"tag.obj\"}]}}");
  g_autofree char *path = test_write_file (
      "sticker.inlay",
      "{\"inlay\": 1, \"nodes\": {"
      "\"place\": {\"type\": \"sticker_space\", \"inputs\": {\"origin\": [5, 5, 5], \"size\": [1, "
      "1]}},"
      "\"dot\": {\"type\": \"decal\", \"inputs\": {\"decal_color\": [0, 1, 0], "
      "\"decal_texture_space\": {\"from\": \"place\"}}},"
      "\"sign\": {\"type\": \"material\", \"inputs\": {\"reflectance\": {\"from\": \"dot\"}}}}}",
      -1);

  inlay_workspace_apply_decal (inlay_window_get_workspace (editor->window), path);
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, 0x00ff00);
  /* 0.28 of the tag's diagonal. */
  g_assert_cmpfloat_with_epsilon (editor_get_input (editor, "place", "size")->numbers[0], 0.00792,
                                  1e-5);
  inlay_document_undo (editor_get_document (editor));
  g_assert_false (inlay_document_can_undo (editor_get_document (editor)));
}

static void
test_findings_from_reading (void)
{
  g_autofree char *path =
      test_write_file ("odd.inlay", "{\"inlay\": 1, \"nodes\": {}, \"layout\": 1}", -1);
  g_autoptr (InlayDocumentFile) strict =
      inlay_document_file_open (inlay_nodes_get_registry (), path, NULL);

  g_assert_cmpuint (strict->findings->len, ==, 1);

  g_autofree char *rules = g_strdup_printf ("{\"severities\": {\"%s\": \"off\"}}",
                                            ((InlayFinding *) strict->findings->pdata[0])->code);
  g_autofree char *project = test_write_file (INLAY_PROJECT_FILE, rules, -1);
  g_autoptr (InlayDocumentFile) lenient =
      inlay_document_file_open (inlay_nodes_get_registry (), path, NULL);

  g_assert_cmpuint (lenient->findings->len, ==, 0);
  /* Saving would still drop the layout, and so must ask. */
  g_assert_true (lenient->is_partial);
  g_assert_no_errno (g_unlink (project));
}

int
main (int argc, char **argv)
{
  /* The CPU draws these previews, so no shader is compiled. */
  g_setenv ("__EGL_VENDOR_LIBRARY_FILENAMES", "/dev/null", TRUE);
  desktop_init (&argc, &argv);
  g_test_add_func ("/desktop/draft-released-late", test_draft_released_late);
  g_test_add_func ("/desktop/names-and-reach", test_names_and_reach);
  g_test_add_func ("/desktop/speech", test_speech);
  g_test_add_func ("/desktop/new-nodes-suit", test_new_nodes_suit);
  g_test_add_func ("/desktop/key-after-focus-is-removed", test_key_after_focus_is_removed);
  g_test_add_func ("/desktop/tab-into-a-window", test_tab_into_a_window);
  g_test_add_func ("/desktop/keep-view", test_keep_view);
  g_test_add_func ("/desktop/library-decal-on-a-look", test_library_decal_on_a_look);
  g_test_add_func ("/desktop/findings-from-reading", test_findings_from_reading);
  return editor_run_tests ();
}
