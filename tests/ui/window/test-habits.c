/* The start page, the library, what is remembered, and work that outlives a crash. */
#include <glib/gstdio.h>
#include <locale.h>

#include "core/graph/commands.h"
#include "core/graph/parameter-commands.h"
#include "tests/support/files.h"
#include "tests/support/shading.h"
#include "tests/ui/support/editor.h"
#include "ui/common/background.h"
#include "ui/common/picture-view.h"

/* The path of a draft beside the documents, or NULL. */
static char *
find_draft (void)
{
  g_autoptr (GDir) dir = g_dir_open (g_get_home_dir (), 0, NULL);

  for (const char *name; (name = g_dir_read_name (dir)) != NULL;)
    if (g_str_has_prefix (name, ".sign.inlay.") && g_str_has_suffix (name, ".draft"))
      return test_scratch_path (name);
  return NULL;
}

static gboolean
has_draft (void)
{
  g_autofree char *path = find_draft ();

  return path != NULL;
}

static guint
count_abandoned_drafts (void)
{
  g_autoptr (GPtrArray) drafts = inlay_draft_find_abandoned ();

  return drafts->len;
}

static gboolean
has_node (Editor *editor, const char *node)
{
  return inlay_document_find_node (editor_get_document (editor), node) != NULL;
}

static void
test_without_gl (void)
{
  g_autoptr (InlayGlRenderer) renderer = inlay_gl_renderer_new (NULL);
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);

  g_assert_null (renderer);
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, 0xff0000);
  inlay_document_set_input (editor_get_document (editor), "glow", "color",
                            inlay_value_string ("#00ff00"));
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, 0x00ff00);
}

static void
test_kill_and_recover (void)
{
  g_autofree char *path = test_write_file ("sign.inlay", GLOWING_PLANE, -1);
  g_autoptr (GSubprocess) victim = g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, EDITOR_PROGRAM,
                                                     path, "--node", "glow", NULL);

  desktop_send ("search --sync --onlyvisible --name sign.inlay windowfocus --sync");
  desktop_send ("key Delete");
  WAIT_UNTIL (has_draft ());
  g_assert_cmpuint (count_abandoned_drafts (), ==, 0);
  g_subprocess_force_exit (victim);
  g_assert_true (g_subprocess_wait (victim, NULL, NULL));

  g_autofree char *untouched = NULL;

  g_assert_true (g_file_get_contents (path, &untouched, NULL, NULL));
  g_assert_cmpstr (untouched, ==, GLOWING_PLANE);

  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);

  editor_answer (editor, "sign.inlay (", "Recover");
  editor_follow_tab (editor);
  g_assert_cmpstr (editor_get_title (editor), ==, "• sign.inlay – Inlay");
  g_assert_false (has_node (editor, "glow"));
  g_assert_true (has_draft ());

  desktop_send ("key ctrl+s");
  g_assert_cmpstr (editor_get_title (editor), ==, "sign.inlay – Inlay");
  WAIT_UNTIL (!has_draft ());
  g_assert_cmpuint (count_abandoned_drafts (), ==, 0);
}

/* Without a file, and with one in a folder that cannot be written. */
static void
test_draft_with_nowhere_beside (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);
  const InlayRegistry *registry = inlay_document_get_registry (editor_get_document (editor));
  g_autofree char *unwritable = g_build_filename (editor->path, "inner.inlay", NULL);
  const char *const paths[] = { NULL, unwritable };

  for (gsize i = 0; i < G_N_ELEMENTS (paths); i++) {
    g_autoptr (InlayDocumentFile) file = inlay_document_file_new (registry);

    file->path = g_strdup (paths[i]);

    InlayDraft *draft = inlay_draft_new (file);

    inlay_draft_write (draft, editor_get_document (editor));
    inlay_draft_unref (draft);
    inlay_background_wait ();

    g_autoptr (GPtrArray) drafts = inlay_draft_find_abandoned ();

    g_assert_cmpuint (drafts->len, ==, 1);

    g_autoptr (InlayDocumentFile) recovered =
        inlay_draft_recover (drafts->pdata[0], registry, NULL);

    g_assert_cmpstr (recovered->path, ==, paths[i]);
    g_assert_nonnull (inlay_document_find_node (recovered->document, "glow"));
    inlay_draft_discard (g_ptr_array_steal_index (drafts, 0));
  }
}

static void
write_with_node_renamed (Editor *editor, const char *name)
{
  g_autoptr (GString) text = g_string_new (GLOWING_PLANE);

  g_string_replace (text, "glow", name, 0);
  g_assert_true (g_file_set_contents (editor->path, text->str, -1, NULL));
}

static void
test_reload (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);

  write_with_node_renamed (editor, "second");
  WAIT_UNTIL (has_node (editor, "second"));
  g_assert_cmpstr (editor_get_title (editor), ==, "sign.inlay – Inlay");

  g_assert_true (inlay_document_rename_node (editor_get_document (editor), "second", "mine", NULL));
  write_with_node_renamed (editor, "third");
  WAIT_UNTIL (desktop_find_label (editor->window, "discards your changes") != NULL);
  g_assert_true (has_node (editor, "mine"));
  desktop_click (desktop_find_button (editor->window, "Reload"), NULL);
  WAIT_UNTIL (has_node (editor, "third"));

  /* The window now has the only copy. */
  g_assert_no_errno (g_unlink (editor->path));
  WAIT_UNTIL (g_str_has_prefix (editor_get_title (editor), "•"));
}

static void
test_start_page (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);
  GtkPaned *columns = desktop_find (editor->window, GTK_TYPE_PANED, NULL);
  GtkWidget *card;

  gtk_paned_set_position (columns, 700);
  desktop_wait_for_layout (columns);
  desktop_send ("key ctrl+w");
  g_assert_cmpstr (editor_get_title (editor), ==, "Inlay");
  WAIT_UNTIL ((card = desktop_find (editor->window, GTK_TYPE_FLOW_BOX_CHILD, "sign.inlay")) !=
              NULL);

  InlayPictureView *thumbnail = desktop_find (card, INLAY_TYPE_PICTURE_VIEW, NULL);

  WAIT_UNTIL (inlay_picture_view_get_texture (thumbnail) != NULL);
  g_assert_cmphex (texture_get_pixel (inlay_picture_view_get_texture (thumbnail), 0, 0), ==,
                   0xff0000);
  desktop_click (card, NULL);
  WAIT_UNTIL (g_str_equal (editor_get_title (editor), "sign.inlay – Inlay"));
  columns = desktop_find (editor->window, GTK_TYPE_PANED, NULL);
  desktop_wait_for_layout (columns);
  g_assert_cmpint (gtk_paned_get_position (columns), ==, 700);
}

static void
test_library_decal (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);
  GtkWidget *card;

  desktop_send ("key ctrl+b");
  desktop_type ("vinyl");
  WAIT_UNTIL ((card = desktop_find (editor->window, GTK_TYPE_FLOW_BOX_CHILD, NULL)) != NULL &&
              g_str_equal (gtk_widget_get_name (card), "Vinyl Sticker"));
  desktop_click (card, NULL);
  WAIT_UNTIL (has_node (editor, "sticker"));
  g_assert_cmpstr (editor_get_input (editor, "sign", "reflectance")->text, ==, "sticker");
  g_assert_cmpstr (editor_get_input (editor, "sticker", "base_reflectance")->text, ==, "glow");
  g_assert_false (has_node (editor, "case"));
  /* 0.28 of the plane's diagonal. */
  g_assert_cmpfloat_with_epsilon (editor_get_input (editor, "placement", "size")->numbers[0], 0.792,
                                  1e-3);

  desktop_send ("key ctrl+z");
  g_assert_false (inlay_document_is_modified (editor_get_document (editor)));

  /* Enter takes the first match. */
  desktop_send ("key ctrl+b Return");
  g_assert_true (has_node (editor, "sticker"));
  desktop_send ("key ctrl+z");
}

static void
test_texture_set (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);
  g_autofree char *path = test_scratch_path ("Crate_Base_Color_2k.png");
  const char *const names[] = {
    "Crate_Base_Color_2k.png", "Crate_nor_dx_2k.png", "Crate_OcclusionRoughnessMetallic_2k.png",
    "Crate_metal_2k.png",      "Crate_rough_4k.png",  "Barrel_opacity_2k.png"
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    test_write_image (names[i], 1, 1, (float[]){ 0.5f, 0.5f, 1, 1 });
  gtk_widget_activate_action (GTK_WIDGET (editor->viewport), "win.use-textures", "^ay", path);
  g_assert_cmpstr (editor_get_input (editor, "sign", "reflectance")->text, ==, "Crate_2k");
  g_assert_cmpstr (editor_get_input (editor, "color_map", "file")->text, ==, names[0]);
  g_assert_cmpstr (editor_get_input (editor, "occluded", "b")->output, ==, "r");
  g_assert_cmpstr (editor_get_input (editor, "Crate_2k", "roughness")->output, ==, "g");
  g_assert_cmpstr (editor_get_input (editor, "Crate_2k", "metallic")->text, ==, "metal_map");
  g_assert_cmpstr (editor_get_input (editor, "normal_map", "convention")->text, ==, "directx");
  g_assert_false (has_node (editor, "opacity_map"));
  g_assert_false (has_node (editor, "glow"));
}

/* Rust has decals of its own, which go with it when another material takes its place. */
static void
test_library_material (void)
{
  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);
  InlayWorkspace *workspace = inlay_window_get_workspace (editor->window);
  InlayDocument *document = editor_get_document (editor);

  inlay_workspace_apply_decal (workspace, EXAMPLES_FOLDER "/../library/decals/vinyl-sticker.inlay");

  const guint n_parameters = inlay_document_get_n_parameters (document);

  inlay_workspace_apply_material (workspace, EXAMPLES_FOLDER "/../library/materials/rust.inlay");
  g_assert_false (has_node (editor, "glow"));
  inlay_workspace_apply_material (workspace, EXAMPLES_FOLDER "/../library/materials/oak.inlay");
  g_assert_false (has_node (editor, "rust"));
  g_assert_null (inlay_registry_find (inlay_document_get_types (document), "rust"));
  g_assert_cmpstr (editor_get_input (editor, "sign", "reflectance")->text, ==, "sticker");
  g_assert_cmpstr (editor_get_input (editor, "sign", "displacement")->text, ==, "oak");
  g_assert_cmpstr (editor_get_input (editor, "sticker", "base_reflectance")->text, ==, "oak");
  g_assert_cmpuint (inlay_document_get_n_parameters (document), ==, n_parameters);

  for (guint i = 0; i < 3; i++)
    inlay_document_undo (document);
  g_assert_false (inlay_document_is_modified (document));
}

/* A group's nodes read the document's parameters too. */
static void
test_parameter_in_a_group (void)
{
  g_autoptr (Editor) editor = editor_open (
      "{\"inlay\": 1, \"parameters\": {\"level\": {\"type\": \"color\", \"value\": [0, 1, 0]}},"
      "\"groups\": {\"lamp\": {\"outputs\": [{\"name\": \"value\", \"type\": \"color\", \"value\": "
      "{\"from\": \"sum\"}}], \"nodes\": {"
      "\"sum\": {\"type\": \"add\", \"inputs\": {\"a\": {\"parameter\": \"level\"}}}}}},"
      "\"nodes\": {\"lit\": {\"type\": \"lamp\"},"
      "\"sign\": {\"type\": \"material\", \"inputs\": {\"color\": {\"from\": "
      "\"lit\"}}}}," PLANE_SCENE "}");

  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, 0x00ff00);
  g_assert_true (
      inlay_document_rename_parameter (editor_get_document (editor), "level", "power", NULL));
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, 0x00ff00);
  inlay_document_remove_parameter (editor_get_document (editor), "power");
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, 0x00ff00);
}

static void
test_decimal_comma (void)
{
  g_autofree char *locale = test_scratch_path ("comma");
  g_autoptr (GSubprocess) localedef = g_subprocess_new (
      G_SUBPROCESS_FLAGS_NONE, NULL, "localedef", "-i", "de_DE", "-f", "ISO-8859-1", locale, NULL);

  g_assert_true (g_subprocess_wait_check (localedef, NULL, NULL));
  g_setenv ("LOCPATH", g_get_home_dir (), TRUE);
  g_assert_nonnull (setlocale (LC_NUMERIC, "comma"));
  g_unsetenv ("LOCPATH");

  g_autoptr (Editor) editor = editor_open (GLOWING_PLANE);

  editor_type_in_field (editor, "objects/0/position", "1,5");
  desktop_send ("key ctrl+s");

  g_autofree char *text = editor_read_file (editor);

  g_assert_nonnull (strstr (text, "[1.5, 0, 0]"));
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (
                       editor_find_in_field (editor, "objects/0/position", GTK_TYPE_ENTRY))),
                   ==, "1,5 m");
  g_assert_cmphex (editor_get_pixel (editor, 0, 0), ==, 0x0000ff);
  g_assert_cmphex (editor_get_pixel (editor, 0.375, 0), ==, 0xff0000);
}

int
main (int argc, char **argv)
{
  /* The CPU draws these previews, so no shader is compiled. */
  g_setenv ("__EGL_VENDOR_LIBRARY_FILENAMES", "/dev/null", TRUE);
  desktop_init (&argc, &argv);
  g_test_add_func ("/habits/without-gl", test_without_gl);
  g_test_add_func ("/habits/kill-and-recover", test_kill_and_recover);
  g_test_add_func ("/habits/draft-with-nowhere-beside", test_draft_with_nowhere_beside);
  g_test_add_func ("/habits/reload", test_reload);
  g_test_add_func ("/habits/start-page", test_start_page);
  g_test_add_func ("/habits/library-decal", test_library_decal);
  g_test_add_func ("/habits/texture-set", test_texture_set);
  g_test_add_func ("/habits/library-material", test_library_material);
  g_test_add_func ("/habits/parameter-in-a-group", test_parameter_in_a_group);
  /* Last, since it leaves the locale changed. */
  g_test_add_func ("/habits/decimal-comma", test_decimal_comma);
  return editor_run_tests ();
}
