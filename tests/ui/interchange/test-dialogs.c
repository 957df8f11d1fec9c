/* Importing, exporting, baking and packing in the real window. */
#include "tests/ui/support/editor.h"
#include "ui/interchange/transfer-dialog.h"

static gpointer
wait_for_dialog (void)
{
  gpointer dialog;

  WAIT_UNTIL ((dialog = desktop_find_window (INLAY_TYPE_TRANSFER_DIALOG)) != NULL);
  desktop_wait_for_layout (dialog);
  desktop_focus (dialog);
  return dialog;
}

static gpointer
open_dialog (Editor *editor, const char *action)
{
  g_assert_true (gtk_widget_activate_action (GTK_WIDGET (editor->window), action, NULL));
  return wait_for_dialog ();
}

static void
choose (gpointer dialog, const char *option, const char *label)
{
  AdwComboRow *row = desktop_find (dialog, ADW_TYPE_COMBO_ROW, option);
  GtkStringList *labels = GTK_STRING_LIST (adw_combo_row_get_model (row));
  guint index = 0;

  while (!g_str_equal (gtk_string_list_get_string (labels, index), label))
    index++;
  adw_combo_row_set_selected (row, index);
}

static void
press (gpointer dialog, const char *button)
{
  desktop_focus (dialog);
  desktop_wait_for_layout (dialog);
  desktop_click (desktop_find_button (dialog, button), NULL);
}

static void
wait_for_words (gpointer dialog, const char *words)
{
  WAIT_UNTIL (desktop_find_label (dialog, words) != NULL);
}

static void
close_dialog (Editor *editor, gpointer dialog)
{
  desktop_focus (dialog);
  desktop_send ("key Escape");
  WAIT_UNTIL (desktop_find_window (INLAY_TYPE_TRANSFER_DIALOG) == NULL);
  desktop_focus (editor->window);
}

static char *
get_beside (const Editor *editor, const char *name)
{
  g_autofree char *folder = g_path_get_dirname (editor->path);

  return g_build_filename (folder, name, NULL);
}

static gboolean
starts_with (const Editor *editor, const char *name, const char *start)
{
  g_autofree char *path = get_beside (editor, name);
  g_autofree char *contents = NULL;

  return g_file_get_contents (path, &contents, NULL, NULL) && g_str_has_prefix (contents, start);
}

static void
test_export_asks_before_replacing (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);
  g_autofree char *other = get_beside (editor, "sign.frag");
  gpointer dialog = open_dialog (editor, "win.export");

  g_assert_true (g_file_set_contents (other, "mine", -1, NULL));
  choose (dialog, "format", "GLSL");
  choose (dialog, "version", "300 es");
  g_assert_null (desktop_find (dialog, ADW_TYPE_COMBO_ROW, "size"));
  press (dialog, "Export");
  editor_answer (editor, "sign.frag", "Cancel");
  g_assert_true (starts_with (editor, "sign.frag", "mine"));
  g_assert_false (starts_with (editor, "sign.glsl", ""));

  press (dialog, "Export");
  editor_answer (editor, "sign.frag", "Replace");
  wait_for_words (dialog, "Shadows");
  g_assert_true (starts_with (editor, "sign.frag", "#version 300 es"));
  close_dialog (editor, dialog);
}

static void
test_bake_cancels_and_runs (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);
  g_autofree char *folder = get_beside (editor, "sign-textures");
  gpointer dialog = open_dialog (editor, "win.bake");

  /* The main loop does not turn between the two, so the work cannot have been committed. */
  gtk_widget_activate_action (dialog, "transfer.go", NULL);
  gtk_widget_activate_action (dialog, "transfer.leave", NULL);
  wait_for_words (dialog, "Texture Size");
  g_assert_false (g_file_test (folder, G_FILE_TEST_EXISTS));

  choose (dialog, "size", "128 × 128");
  choose (dialog, "type", "EXR");
  press (dialog, "Bake");
  wait_for_words (dialog, "Wrote");
  g_assert_true (starts_with (editor, "sign-textures/sign_emission.exr", "v/1"));
  close_dialog (editor, dialog);
}

/* The texture in the exported file comes back as a file beside the new document. */
static void
test_import_keeps_images (void)
{
  g_autoptr (Editor) editor =
      editor_open ("{\"inlay\": 1, \"nodes\": {\"at\": {\"type\": \"coordinates\"},"
                   " \"sign\": {\"type\": \"material\", \"inputs\": {\"color\": {\"from\": "
                   "\"at.u\"}}}}," PLANE_SCENE "}");
  g_autofree char *exported = get_beside (editor, "copy.glb");
  g_autofree char *imported = get_beside (editor, "copy.inlay");
  g_autofree char *text = NULL;
  gpointer dialog = open_dialog (editor, "win.export");

  choose (dialog, "format", "glTF");
  choose (dialog, "size", "128 × 128");
  gtk_editable_set_text (desktop_find (dialog, ADW_TYPE_ENTRY_ROW, NULL), "copy");
  press (dialog, "Export");
  wait_for_words (dialog, "Wrote 1 File");
  close_dialog (editor, dialog);

  inlay_window_open (editor->window, exported);
  press (dialog = wait_for_dialog (), "Import");
  wait_for_words (dialog, "Wrote 2 Files");
  close_dialog (editor, dialog);
  editor_follow_tab (editor);
  g_assert_cmpstr (editor_get_title (editor), ==, "copy.inlay – Inlay");
  g_assert_true (g_file_get_contents (imported, &text, NULL, NULL));
  g_assert_nonnull (strstr (text, "\"copy-images/"));
}

static void
test_broken_import (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);
  g_autofree char *path = get_beside (editor, "bad <b>.dae");
  gpointer dialog;

  g_assert_true (g_file_set_contents (path, "<COLLADA>\n\n</wrong>", -1, NULL));
  inlay_window_open (editor->window, path);
  dialog = wait_for_dialog ();
  choose (dialog, "inversion", "Always");
  press (dialog, "Import");
  wait_for_words (dialog, "Could Not Import");
  g_assert_nonnull (desktop_find_label (dialog, "bad <b>.dae:3"));
  g_assert_false (starts_with (editor, "bad <b>.inlay", ""));
  close_dialog (editor, dialog);
}

static void
test_pack (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);
  gpointer dialog = open_dialog (editor, "win.pack");

  desktop_send ("key Return");
  wait_for_words (dialog, "Wrote 1 File");
  g_assert_true (starts_with (editor, "sign-packed/sign.inlay", "{"));
  close_dialog (editor, dialog);
}

int
main (int argc, char **argv)
{
  desktop_init (&argc, &argv);
  g_test_add_func ("/dialogs/export-asks-before-replacing", test_export_asks_before_replacing);
  g_test_add_func ("/dialogs/bake-cancels-and-runs", test_bake_cancels_and_runs);
  g_test_add_func ("/dialogs/import-keeps-images", test_import_keeps_images);
  g_test_add_func ("/dialogs/broken-import", test_broken_import);
  g_test_add_func ("/dialogs/pack", test_pack);
  return editor_run_tests ();
}
