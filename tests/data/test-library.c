/* Every document under data/library is valid, in saved form, and the same on both back ends. */
#include <stdlib.h>

#include "core/check/check.h"
#include "core/detail/detail.h"
#include "core/format/inlay-file.h"
#include "core/graph/fragment.h"
#include "nodes/nodes.h"
#include "tests/core/render/shots.h"

enum {
  SIZE = 128,
  SAMPLES = 2,
  /* In steps of an 8-bit sRGB picture. */
  TOLERANCE = 2,
};

#define LEAST_AGREEMENT 0.99

static InlayDocument *
load_valid (const char *path, InlayAssets *assets)
{
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (GError) error = NULL;
  InlayDocument *document = inlay_file_load (inlay_nodes_get_registry (), path, findings, &error);

  g_assert_no_error (error);
  if (document != NULL)
    inlay_check_document_with (document, assets, &(InlayCheckOptions){ .deep = TRUE }, findings);
  for (guint i = 0; i < findings->len; i++) {
    const InlayFinding *finding = findings->pdata[i];

    /* That example keeps the numbers of its source, which passes its own bound. */
    const gboolean is_meant = g_str_has_suffix (path, "/snow-document.inlay") &&
                              g_str_equal (finding->code, "bound-exceeded");

    if (finding->severity != INLAY_SEVERITY_INFO && !is_meant)
      g_error ("%s:%u: %s", path, finding->line, finding->message);
  }
  return document;
}

static void
check_saved_form (const InlayDocument *document, const char *path)
{
  g_autofree char *saved = inlay_file_serialize (document);
  g_autofree char *stored = NULL;

  g_assert_true (g_file_get_contents (path, &stored, NULL, NULL));
  if (!g_str_equal (saved, stored))
    g_test_fail_printf ("Saving %s would change it. Save it from the editor.", path);
}

/* As the editor puts it on another object. */
static void
check_as_group (const InlayDocument *document, InlayAssets *assets)
{
  const InlayNode *material = inlay_document_get_first_material (document);
  const char *worn = inlay_document_get_scene_value (document, "objects/0/material")->text;
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (InlayDocument) fragment = inlay_document_extract_material (document, material, NULL);

  g_assert_true (worn == NULL || worn == inlay_node_get_name (material));
  g_assert_cmpuint (inlay_document_get_n_nodes (fragment), ==, 2);
  inlay_check_document_with (fragment, assets, &(InlayCheckOptions){ 0 }, findings);
  for (guint i = 0; i < findings->len; i++)
    g_assert_cmpint (((InlayFinding *) findings->pdata[i])->severity, ==, INLAY_SEVERITY_INFO);
}

static InlayPicture *
render_on_shared_gl (InlayScene *scene, const InlayShot *shot)
{
  InlayGlRenderer *renderer = test_gl_renderer ();
  g_autoptr (GError) error = NULL;

  inlay_gl_renderer_begin (renderer, scene, shot, &error);
  g_assert_no_error (error);
  for (guint i = 0; i < shot->samples; i++)
    inlay_gl_renderer_add_sample (renderer);
  return inlay_gl_renderer_read (renderer, NULL);
}

/* The share of pixels whose four channels are all within the tolerance. */
static double
agreement (const InlayPicture *a, const InlayPicture *b)
{
  g_autoptr (GBytes) a_bytes = inlay_picture_to_srgb (a);
  g_autoptr (GBytes) b_bytes = inlay_picture_to_srgb (b);
  const guint8 *p = g_bytes_get_data (a_bytes, NULL);
  const guint8 *q = g_bytes_get_data (b_bytes, NULL);
  const guint n_pixels = a->width * a->height;
  guint n_alike = 0;

  for (guint i = 0; i < n_pixels; i++) {
    gboolean alike = TRUE;

    for (guint j = 4 * i; j < 4 * i + 4; j++)
      alike &= abs (p[j] - q[j]) <= TOLERANCE;
    n_alike += alike;
  }
  return (double) n_alike / n_pixels;
}

static InlayScene *
make_scene (const InlayDocument *document, InlayAssets *assets, InlayCompileFlags flags)
{
  g_autoptr (GError) error = NULL;
  InlayScene *scene = inlay_scene_new (document, assets, flags, &error);

  g_assert_no_error (error);
  return scene;
}

/* Each is compiled as `inlay render` compiles it. */
static double
measure_back_ends (const InlayDocument *document, InlayAssets *assets)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayScene) final = make_scene (document, assets, INLAY_COMPILE_FINAL);
  g_autoptr (InlayScene) shared = make_scene (document, assets, INLAY_COMPILE_SHARED);
  const InlayShot shot = test_shot (final, CPU_DIRECT, SIZE, SAMPLES);
  g_autoptr (InlayScene) detailed = inlay_detail_for_shot (shared, &shot, &(InlayWorkers){ 0 });
  g_autoptr (InlayPicture) gl = render_on_shared_gl (detailed, &shot);
  g_autoptr (InlayPicture) cpu =
      inlay_render (final, &shot, &(InlayRenderOptions){ .backend = INLAY_BACKEND_CPU }, &error);

  g_assert_no_error (error);
  return agreement (cpu, gl);
}

static void
test_entry (gconstpointer data)
{
  const char *name = data;
  g_autofree char *path = g_build_filename (LIBRARY_FOLDER, name, NULL);
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (InlayDocument) document = load_valid (path, assets);

  check_saved_form (document, path);
  if (g_str_has_prefix (name, "materials/"))
    check_as_group (document, assets);

  /* A file of groups is drawn by the entries that link to it. */
  if (inlay_document_get_first_material (document) == NULL)
    return;

  const double share = measure_back_ends (document, assets);

  g_test_message ("%s: %.2f%% of pixels agree", name, 100 * share);
  if (share < LEAST_AGREEMENT)
    g_test_fail_printf ("The back ends agree on only %.2f%% of %s.", 100 * share, name);
}

/* Adds a case for each document in @folder, which is relative to the library, and below it. */
static guint
add_entries (const char *folder)
{
  g_autofree char *path = g_build_filename (LIBRARY_FOLDER, folder, NULL);
  g_autoptr (GDir) dir = g_dir_open (path, 0, NULL);
  guint count = 0;

  for (const char *child; dir != NULL && (child = g_dir_read_name (dir)) != NULL;) {
    g_autofree char *name = g_build_filename (folder, child, NULL);

    if (g_str_has_suffix (name, ".inlay")) {
      g_autofree char *test_path = g_strconcat ("/library/", name, NULL);

      g_test_add_data_func_full (test_path, g_strdup (name), test_entry, g_free);
      count++;
    } else {
      count += add_entries (name);
    }
  }
  return count;
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  if (add_entries ("") == 0)
    g_error ("There are no documents in %s", LIBRARY_FOLDER);
  return test_run ();
}
