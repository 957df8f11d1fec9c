/* Opening and saving in the real window: broken files, and every way that work could be lost. */
#include <glib/gstdio.h>

#include "core/graph/commands.h"
#include "tests/support/files.h"
#include "tests/ui/support/editor.h"
#include "ui/findings/findings-panel.h"

static void
assert_file_holds (Editor *editor, const char *part)
{
  g_autofree char *text = editor_read_file (editor);

  g_assert_nonnull (strstr (text, part));
}

/* The text is left in the field, unconfirmed. */
static Editor *
open_and_type_green (void)
{
  Editor *editor = editor_open (GLOWING_PLANE);

  editor_select (editor, "glow");
  editor_type_in_field (editor, "color", "#00ff00");
  g_assert_false (inlay_document_is_modified (editor_get_document (editor)));
  return editor;
}

static void
test_typing_is_saved (void)
{
  g_autoptr (Editor) editor = open_and_type_green ();

  desktop_send ("key ctrl+s");
  assert_file_holds (editor, "#00ff00");
}

static void
test_leaving_asks (void)
{
  g_autoptr (Editor) editor = open_and_type_green ();

  desktop_send ("key ctrl+w");
  editor_answer (editor, "Save Changes?", "Cancel");
  g_assert_cmpstr (editor_get_title (editor), ==, "• sign.inlay – Inlay");

  /* Quitting asks about a tab that is not in front. */
  desktop_send ("key ctrl+n");
  g_assert_cmpstr (editor_get_title (editor), ==, "Untitled – Inlay");
  desktop_send ("key ctrl+q");
  editor_answer (editor, "Save Changes?", "Save");
  WAIT_UNTIL (editor->window == NULL);
  assert_file_holds (editor, "#00ff00");
}

static void
test_discard (void)
{
  g_autoptr (Editor) editor = open_and_type_green ();

  desktop_send ("key ctrl+n ctrl+Tab ctrl+w");
  editor_answer (editor, "Save Changes?", "Discard");
  g_assert_cmpstr (editor_get_title (editor), ==, "Untitled – Inlay");
  assert_file_holds (editor, GLOWING_PLANE);
}

static void
test_failed_save_keeps_the_window (void)
{
  g_autoptr (Editor) editor = open_and_type_green ();

  /* Unlike a read-only folder, this stops root too. */
  g_assert_no_errno (g_unlink (editor->path));
  g_assert_no_errno (g_mkdir (editor->path, 0700));
  desktop_send ("key ctrl+w");
  editor_answer (editor, "Save Changes?", "Save");
  editor_answer (editor, "Changed on Disk", "Overwrite");
  editor_answer (editor, "Could Not Save", "Close");
  g_assert_cmpstr (editor_get_title (editor), ==, "• sign.inlay – Inlay");

  /* The request to close does not outlive the failure. */
  g_assert_no_errno (g_rmdir (editor->path));
  desktop_send ("key ctrl+s");
  assert_file_holds (editor, "#00ff00");
  g_assert_cmpstr (editor_get_title (editor), ==, "sign.inlay – Inlay");
}

static void
set_green (Editor *editor, double green)
{
  inlay_document_set_input (editor_get_document (editor), "glow", "color",
                            inlay_value_numbers ((double[]){ 0, green, 0 }, 3));
}

/* The main loop does not run here, so whatever follows a save comes during it. */
static void
act (Editor *editor, const char *action)
{
  g_assert_true (gtk_widget_activate_action (GTK_WIDGET (editor->window), action, NULL));
}

static void
test_during_a_save (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);

  /* An edit is still to be saved, and undoing it leads to what was. */
  set_green (editor, 0.25);
  act (editor, "win.save");
  set_green (editor, 0.5);
  assert_file_holds (editor, "[0, 0.25, 0]");
  g_assert_cmpstr (editor_get_title (editor), ==, "• sign.inlay – Inlay");
  act (editor, "win.undo");
  g_assert_cmpstr (editor_get_title (editor), ==, "sign.inlay – Inlay");

  /* Undoing back to what the file held is a change too, so closing asks. */
  set_green (editor, 0.75);
  act (editor, "win.save");
  act (editor, "win.undo");
  act (editor, "win.close-tab");
  editor_answer (editor, "Save Changes?", "Cancel");
  assert_file_holds (editor, "[0, 0.75, 0]");

  /* A second save waits for the first, and quitting for both. */
  act (editor, "win.save");
  set_green (editor, 1);
  act (editor, "win.save");
  act (editor, "app.quit");
  g_assert_nonnull (editor->window);
  WAIT_UNTIL (editor->window == NULL);
  assert_file_holds (editor, "[0, 1, 0]");
}

static void
test_changed_on_disk (void)
{
  g_autoptr (Editor) editor = open_and_type_green ();

  g_assert_true (g_file_set_contents (editor->path, "a colleague's work", -1, NULL));
  desktop_send ("key ctrl+s");
  editor_answer (editor, "Changed on Disk", "Cancel");
  assert_file_holds (editor, "a colleague's work");

  desktop_send ("key ctrl+s");
  editor_answer (editor, "Changed on Disk", "Overwrite");
  assert_file_holds (editor, "#00ff00");
}

static void
test_malformed (void)
{
  g_autoptr (Editor) editor = editor_open ("{\"inlay\": 1,\n \"nodes\": {\n  \"glow\": ]");

  g_assert_cmpstr (editor_get_title (editor), ==, "sign.inlay – Inlay");
  g_assert_nonnull (desktop_find_label (editor->window, "sign.inlay:3: "));
  desktop_send ("key ctrl+s");
  editor_answer (editor, "Damaged", "Cancel");
  assert_file_holds (editor, "\"glow\": ]");
}

static void
test_wrong_nodes (void)
{
  g_autoptr (Editor) editor = editor_open (
      "{\"inlay\": 1, \"nodes\": {\n"
      "\"a_typo\": {\"type\": \"<b>pbrr\"},\n"
      "\"art\": {\"type\": \"image\", \"inputs\": {\"file\": \"gone & lost.png\"}},\n"
      "\"loop\": {\"type\": \"add\", \"inputs\": {\"a\": {\"from\": \"loop\"}}},\n"
      "\"loose\": {\"type\": \"add\", \"inputs\": {\"a\": {\"from\": \"nowhere\"}}},\n"
      "\"mistyped\": {\"type\": \"noise\", \"inputs\": {\"octaves\": true}},\n"
      "\"glow\": {\"type\": \"constant\", \"inputs\": {\"color\": [1, 0, 0], \"colour\": 1}},\n"
      "\"sign\": {\"type\": \"material\", \"inputs\": {\"reflectance\": {\"from\": "
      "\"glow\"}}}}," PLANE_SCENE "}");
  static const char *const nodes[] = { "a_typo", "art", "loop", "loose", "mistyped", "glow" };
  GtkWidget *panel = desktop_find (editor->window, INLAY_TYPE_FINDINGS_PANEL, NULL);

  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, 0xff0000);
  for (guint i = 0; i < G_N_ELEMENTS (nodes); i++) {
    g_autofree char *start = g_strdup_printf ("sign.inlay:%u: %s: ", i + 2, nodes[i]);

    g_assert_nonnull (desktop_find_label (panel, start));
  }

  desktop_click (desktop_find_label (panel, "a_typo"), NULL);
  g_assert_cmpstr (inlay_canvas_get_active_node (editor->canvas), ==, "a_typo");
  WAIT_UNTIL (desktop_find (editor->window, GTK_TYPE_LABEL, "problems") != NULL);

  editor_select (editor, "glow");
  desktop_click (desktop_find (editor->window, GTK_TYPE_BUTTON, "colour"), NULL);
  WAIT_UNTIL (desktop_find_label (panel, "5 problems") != NULL);

  /* Nothing was dropped, so saving needs no question. */
  desktop_send ("key ctrl+s");
  g_assert_cmpstr (editor_get_title (editor), ==, "sign.inlay – Inlay");
  assert_file_holds (editor, "<b>pbrr");
  /* Saving has moved every line. */
  WAIT_UNTIL (desktop_find_label (panel, "sign.inlay:") == NULL);
  g_assert_nonnull (desktop_find_label (panel, "a_typo: "));
}

/* A finding comes a moment after the edit, when the pointer may be on its way to a field. */
static void
test_finding_of_a_new_node (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);
  InlayDocument *document = editor_get_document (editor);
  const InlayNodeType *image =
      inlay_registry_find (inlay_document_get_registry (document), "image");
  graphene_rect_t before, after;

  inlay_document_add_node (document, image, "art");
  inlay_canvas_select_node (editor->canvas, "art");
  desktop_wait_for_layout (editor->window);

  GtkWidget *entry = editor_find_in_field (editor, "file", GTK_TYPE_ENTRY);
  GtkWidget *problems;

  g_assert_true (gtk_widget_compute_bounds (entry, GTK_WIDGET (editor->window), &before));
  g_assert_true (inlay_document_link (document, "art", NULL, "glow", "color", NULL));
  WAIT_UNTIL (inlay_window_is_settled (editor->window));
  problems = desktop_find (editor->window, GTK_TYPE_LABEL, "problems");
  desktop_wait_for_layout (problems);
  g_assert_true (gtk_widget_compute_bounds (entry, GTK_WIDGET (editor->window), &after));
  g_assert_true (graphene_rect_equal (&before, &after));
  g_assert_false (gtk_widget_has_css_class (problems, "grave"));

  GtkWidget *panel = desktop_find (editor->window, INLAY_TYPE_FINDINGS_PANEL, NULL);

  g_assert_nonnull (desktop_find_label (panel, "art: "));
  g_assert_null (desktop_find_label (panel, "sign.inlay:"));
}

static void
test_unreadable (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);
  g_autofree char *missing = test_scratch_path ("missing.inlay");

  inlay_window_open (editor->window, missing);
  editor_answer (editor, "missing.inlay", "Close");
  g_assert_cmpstr (editor_get_title (editor), ==, "sign.inlay – Inlay");
}

static void
write_artwork (const char *fill)
{
  g_autofree char *svg = g_strdup_printf ("<svg xmlns='http://www.w3.org/2000/svg' width='8' "
                                          "height='8'><path d='M0 0H8V8H0Z' fill='%s'/></svg>",
                                          fill);

  g_free (test_write_file ("art.svg", svg, -1));
}

static void
test_artwork_reloads (void)
{
  write_artwork ("red");

  g_autoptr (Editor) editor =
      editor_open ("{\"inlay\": 1, \"nodes\": {"
                   "\"art\": {\"type\": \"image\", \"inputs\": {\"file\": \"art.svg\"}},"
                   "\"sign\": {\"type\": \"material\", \"inputs\": {\"color\": {\"from\": "
                   "\"art\"}}}}," PLANE_SCENE "}");
  GtkWindow *other_program = GTK_WINDOW (gtk_window_new ());

  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, 0xff0000);
  gtk_window_present (other_program);
  desktop_focus (other_program);
  write_artwork ("lime");
  desktop_focus (editor->window);
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, 0x00ff00);
  gtk_window_destroy (other_program);
}

static void
test_example (void)
{
  editor_check_leaks_early ();

  g_autoptr (Editor) editor = editor_open (NULL);
  g_autofree char *artwork = test_scratch_path ("mine/badge.svg");

  g_assert_cmpstr (editor_get_title (editor), ==, "Copy of enamel-badge.inlay – Inlay");
  g_assert_null (desktop_find (editor->window, INLAY_TYPE_FINDINGS_PANEL, NULL));
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), !=, editor_get_pixel (editor, 0, 0.3));

  editor->path = test_scratch_path ("mine/badge.inlay");
  desktop_send ("key ctrl+s");
  editor_choose_file (editor->path);
  WAIT_UNTIL (g_str_equal (editor_get_title (editor), "badge.inlay – Inlay"));
  assert_file_holds (editor, "\"badge.svg\"");
  g_assert_true (g_file_test (artwork, G_FILE_TEST_IS_REGULAR));
}

static void
test_closing_untitled_asks_where (void)
{
  editor_check_leaks_early ();

  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);

  desktop_send ("key ctrl+n");
  editor_follow_tab (editor);
  editor_select (editor, "paint");
  editor_type_in_field (editor, "color", "#00ff00");
  desktop_send ("key ctrl+q");
  editor_answer (editor, "Save Changes?", "Save");

  /* Without its ending, the name hides from the chooser that the file exists. */
  g_autofree char *typed = test_scratch_path ("sign");

  editor_choose_file (typed);
  editor_answer (editor, "“sign.inlay” already exists", "Replace");
  WAIT_UNTIL (editor->window == NULL);
  assert_file_holds (editor, "#00ff00");
}

int
main (int argc, char **argv)
{
  desktop_init (&argc, &argv);
  g_test_add_func ("/files/typing-is-saved", test_typing_is_saved);
  g_test_add_func ("/files/leaving-asks", test_leaving_asks);
  g_test_add_func ("/files/discard", test_discard);
  g_test_add_func ("/files/failed-save-keeps-the-window", test_failed_save_keeps_the_window);
  g_test_add_func ("/files/during-a-save", test_during_a_save);
  g_test_add_func ("/files/changed-on-disk", test_changed_on_disk);
  g_test_add_func ("/files/malformed", test_malformed);
  g_test_add_func ("/files/wrong-nodes", test_wrong_nodes);
  g_test_add_func ("/files/finding-of-a-new-node", test_finding_of_a_new_node);
  g_test_add_func ("/files/unreadable", test_unreadable);
  g_test_add_func ("/files/artwork-reloads", test_artwork_reloads);
  g_test_add_func ("/files/example", test_example);
  g_test_add_func ("/files/closing-untitled-asks-where", test_closing_untitled_asks_where);
  return editor_run_tests ();
}
