/* The parts of the editor that need no window. */
#include "core/check/check.h"
#include "core/graph/commands.h"
#include "core/scene/scene.h"
#include "nodes/nodes.h"
#include "tests/support/files.h"
#include "tests/ui/support/desktop.h"
#include "ui/common/background.h"
#include "ui/session/document-file.h"
#include "ui/session/edits.h"
#include "ui/session/evaluator.h"
#include "ui/session/saving.h"

static InlayDocumentFile *
open_example (const char *name)
{
  g_autofree char *path = g_build_filename (EXAMPLES_FOLDER, name, NULL);

  return inlay_document_file_open_example (inlay_nodes_get_registry (), path, NULL);
}

static void
saved_cb (InlaySaveRisk risk, const GError *error, gpointer result)
{
  g_assert_no_error (error);
  *(InlaySaveRisk *) result = risk;
}

static InlaySaveRisk
save (InlayDocumentFile *file, const char *path, gboolean overwrites)
{
  InlaySaveRisk risk = INLAY_SAVE_RISK_PARTLY_READ;

  inlay_document_file_save (file, path, overwrites, saved_cb, &risk);
  inlay_background_wait ();
  return risk;
}

static const char *
get_artwork (const InlayDocumentFile *file)
{
  return inlay_node_get_input (inlay_document_find_node (file->document, "artwork"), "file")->text;
}

static void
assert_sound (const InlayDocumentFile *file)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();

  inlay_check_document (file->document, assets, file->findings);
  g_assert_cmpuint (file->findings->len, ==, 0);
}

static void
test_starting_documents (void)
{
  g_autoptr (InlayDocumentFile) blank = inlay_document_file_new (inlay_nodes_get_registry ());
  g_autoptr (InlayDocumentFile) badge = open_example ("enamel-badge.inlay");
  g_autoptr (InlayDocumentFile) bottle = open_example ("bottle-label.inlay");

  assert_sound (blank);
  assert_sound (badge);
  assert_sound (bottle);
}

static void
test_example_artwork_is_copied (void)
{
  g_autoptr (InlayDocumentFile) file = open_example ("bottle-label.inlay");
  g_autoptr (InlayDocumentFile) again = open_example ("bottle-label.inlay");
  g_autofree char *mine = test_write_file ("label.svg", "my own label", -1);
  g_autofree char *path = test_scratch_path ("bottle.inlay");
  g_autofree char *text = NULL;

  g_assert_null (file->path);
  g_assert_cmpint (save (file, path, TRUE), ==, INLAY_SAVE_RISK_NONE);
  g_assert_cmpstr (get_artwork (file), ==, "2-label.svg");
  g_assert_false (inlay_document_is_modified (file->document));
  assert_sound (file);
  g_assert_true (g_file_get_contents (mine, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, "my own label");

  /* An equal file is shared, and undo cannot smuggle the original's path into a saved file. */
  g_assert_cmpint (save (again, path, TRUE), ==, INLAY_SAVE_RISK_NONE);
  inlay_document_undo (again->document);
  g_assert_cmpint (save (again, path, TRUE), ==, INLAY_SAVE_RISK_NONE);
  g_assert_cmpstr (get_artwork (again), ==, "2-label.svg");
}

/* Its mesh, its linked group and a parameter's artwork lie in other folders than its own. */
static void
test_library_files_are_copied (void)
{
  static const char *const entries[][2] = {
    { "../library/materials/denim.inlay", "\"cloth.ply\"" },
    { "../library/materials/carbon-fibre.inlay", "\"twill.inlay\"" },
    { "../library/decals/vinyl-sticker.inlay", ".svg\"" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (entries); i++) {
    g_autoptr (InlayDocumentFile) file = open_example (entries[i][0]);
    g_autofree char *path = test_scratch_path ("mine.inlay");
    g_autofree char *text = NULL;

    g_assert_cmpint (save (file, path, TRUE), ==, INLAY_SAVE_RISK_NONE);
    assert_sound (file);
    g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
    g_assert_nonnull (strstr (text, entries[i][1]));
    g_assert_null (strstr (text, "library/"));
  }
}

static void
test_risks (void)
{
  g_autofree char *path = test_write_file ("twice.inlay",
                                           "{\"inlay\": 1, \"nodes\": {\"a\": {\"type\": \"add\"}, "
                                           "\"a\": {\"type\": \"mix\"}}}",
                                           -1);
  g_autofree char *elsewhere = test_write_file ("other.inlay", "", -1);
  g_autofree char *link = test_scratch_path ("link.inlay");
  g_autoptr (InlayDocumentFile) file =
      inlay_document_file_open (inlay_nodes_get_registry (), path, NULL);
  g_autofree char *saved = NULL;

  g_assert_no_errno (symlink (path, link));
  g_assert_cmpint (save (file, link, FALSE), ==, INLAY_SAVE_RISK_PARTLY_READ);

  g_assert_cmpint (save (file, path, TRUE), ==, INLAY_SAVE_RISK_NONE);
  g_assert_true (g_file_get_contents (path, &saved, NULL, NULL));
  g_assert_true (g_file_set_contents (path, saved, -1, NULL));
  g_assert_cmpint (save (file, path, FALSE), ==, INLAY_SAVE_RISK_NONE);
  g_assert_true (g_file_set_contents (path, "{}", -1, NULL));
  g_assert_cmpint (save (file, path, FALSE), ==, INLAY_SAVE_RISK_CHANGED_ON_DISK);
  g_assert_cmpint (save (file, elsewhere, FALSE), ==, INLAY_SAVE_RISK_NONE);
}

static void
test_node_to_place (void)
{
  g_autoptr (InlayDocumentFile) file = open_example ("bottle-label.inlay");
  const InlayNodeType *space = inlay_registry_find (inlay_nodes_get_registry (), "planar_space");

  g_assert_cmpstr (inlay_find_node_to_place (file->document, NULL), ==, "spot");
  inlay_document_add_node (file->document, space, "second");
  g_assert_null (inlay_find_node_to_place (file->document, NULL));
  g_assert_null (inlay_find_node_to_place (file->document, "paper"));
  g_assert_cmpstr (inlay_find_node_to_place (file->document, "label"), ==, "spot");
  g_assert_cmpstr (inlay_find_node_to_place (file->document, "second"), ==, "second");
}

static void
count_cb (guint *count)
{
  ++*count;
}

static void
settle (InlayEvaluator *evaluator)
{
  while (!inlay_evaluator_is_settled (evaluator))
    g_main_context_iteration (NULL, TRUE);
}

static void
note_lost_decal_cb (gboolean *is_lost, const GPtrArray *findings)
{
  *is_lost = FALSE;
  for (guint i = 0; i < findings->len; i++)
    *is_lost |= g_str_equal (((InlayFinding *) findings->pdata[i])->code, "decal-covers-nothing");
}

static void
test_deep_findings (void)
{
  g_autoptr (InlayDocumentFile) file = open_example ("bottle-label.inlay");
  InlayEvaluator *evaluator = inlay_evaluator_new ();
  gboolean is_lost = FALSE;

  g_signal_connect_swapped (evaluator, "checked", G_CALLBACK (note_lost_decal_cb), &is_lost);
  inlay_document_set_input (file->document, "label", "selector", inlay_value_number (0));
  inlay_evaluator_set_document (evaluator, file->document);
  while (!is_lost)
    g_main_context_iteration (NULL, TRUE);

  /* It stands until the next deep check is done. */
  inlay_document_set_input (file->document, "label", "selector", inlay_value_number (1));
  settle (evaluator);
  g_assert_true (is_lost);
  while (is_lost)
    g_main_context_iteration (NULL, TRUE);
  g_assert_finalize_object (evaluator);
}

static void
test_evaluator (void)
{
  g_autoptr (InlayDocumentFile) file = inlay_document_file_new (inlay_nodes_get_registry ());
  InlayEvaluator *evaluator = inlay_evaluator_new ();
  guint n_scenes = 0;
  guint n_checks = 0;

  g_signal_connect_swapped (evaluator, "scene-built", G_CALLBACK (count_cb), &n_scenes);
  g_signal_connect_swapped (evaluator, "checked", G_CALLBACK (count_cb), &n_checks);
  inlay_evaluator_set_document (evaluator, file->document);
  settle (evaluator);

  inlay_document_move_node (file->document, "paint", 5, 5);
  g_assert_true (inlay_evaluator_is_settled (evaluator));

  for (guint i = 0; i < 100; i++)
    inlay_document_set_input (file->document, "paint", "roughness", inlay_value_number (i / 100.0));
  settle (evaluator);
  g_assert_cmpuint (n_scenes, ==, 2);
  g_assert_cmpuint (n_checks, ==, 2);

  /* Work on a document that has since been replaced is not announced. */
  inlay_evaluator_refresh (evaluator);
  g_main_context_iteration (NULL, FALSE);
  inlay_evaluator_set_document (evaluator, NULL);
  inlay_background_wait ();
  g_assert_cmpuint (n_scenes, ==, 2);
  g_assert_finalize_object (evaluator);
}

static void
note_front_cb (GArray *fronts, const InlayScene *scene)
{
  g_array_append_val (fronts, scene->high[2]);
}

/* A sticker raises the cube's front by a half, and is then moved to its side. */
static void
test_shape_follows_sticker (void)
{
  g_autofree char *text = g_strdup (
      "{'inlay': 1, 'nodes': {'s': {'type': 'sticker_space', 'inputs': {'origin': [0, 0, 1]}},"
      "'raise': {'type': 'displace', 'inputs': {'height': 0.5, 'moves_surface': true}},"
      "'d': {'type': 'decal', 'inputs': {'decal_texture_space': {'from': 's'}, 'selector': 1,"
      "  'decal_displacement': {'from': 'raise'}}},"
      "'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'd'}}}},"
      "'scene': {'objects': [{'mesh': 'cube'}]}}");
  g_autofree char *path = test_write_file ("a.inlay", g_strdelimit (text, "'", '"'), -1);
  g_autoptr (InlayDocumentFile) file =
      inlay_document_file_open (inlay_nodes_get_registry (), path, NULL);
  g_autoptr (GArray) fronts = g_array_new (FALSE, FALSE, sizeof (float));
  InlayEvaluator *evaluator = inlay_evaluator_new ();
  static const float expected[] = { 1.5f, 1.5f, 1 };

  g_signal_connect_swapped (evaluator, "scene-built", G_CALLBACK (note_front_cb), fronts);
  inlay_evaluator_set_document (evaluator, file->document);
  settle (evaluator);
  inlay_document_set_input (file->document, "s", "origin",
                            inlay_value_numbers ((double[]){ 1, 0, 0 }, 3));
  settle (evaluator);
  g_assert_cmpuint (fronts->len, ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpfloat_with_epsilon (g_array_index (fronts, float, i), expected[i], 1e-4);
  inlay_evaluator_set_document (evaluator, NULL);
  inlay_background_wait ();
  g_assert_finalize_object (evaluator);
}

static void
test_linked_file_is_read_again (void)
{
  g_autofree char *path =
      test_write_file ("a.inlay",
                       "{\"inlay\": 1, \"groups\": {\"g\": {\"file\": \"lib.inlay\"}}, "
                       "\"nodes\": {\"n\": {\"type\": \"g\"}}}",
                       -1);
  g_autoptr (InlayDocumentFile) file =
      inlay_document_file_open (inlay_nodes_get_registry (), path, NULL);
  g_autoptr (InlayEvaluator) evaluator = inlay_evaluator_new ();

  inlay_evaluator_set_document (evaluator, file->document);
  settle (evaluator);
  g_assert_null (inlay_node_get_node_type (inlay_document_find_node (file->document, "n")));

  g_free (test_write_file ("lib.inlay",
                           "{\"inlay\": 1, \"groups\": {\"g\": {\"outputs\": "
                           "[{\"name\": \"o\", \"type\": \"float\", \"value\": 1}]}}}",
                           -1));
  inlay_evaluator_refresh (evaluator);
  settle (evaluator);
  g_assert_nonnull (inlay_node_get_node_type (inlay_document_find_node (file->document, "n")));
  g_assert_false (inlay_document_is_modified (file->document));
  inlay_background_wait ();
}

int
main (int argc, char **argv)
{
  desktop_isolate_home ();
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/session/starting-documents", test_starting_documents);
  g_test_add_func ("/session/example-artwork-is-copied", test_example_artwork_is_copied);
  g_test_add_func ("/session/library-files-are-copied", test_library_files_are_copied);
  g_test_add_func ("/session/risks", test_risks);
  g_test_add_func ("/session/node-to-place", test_node_to_place);
  g_test_add_func ("/session/evaluator", test_evaluator);
  g_test_add_func ("/session/shape-follows-sticker", test_shape_follows_sticker);
  g_test_add_func ("/session/deep-findings", test_deep_findings);
  g_test_add_func ("/session/linked-file-is-read-again", test_linked_file_is_read_again);
  return g_test_run ();
}
