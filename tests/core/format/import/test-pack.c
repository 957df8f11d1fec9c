#include <glib/gstdio.h>

#include "core/check/check.h"
#include "core/format/inlay-file.h"
#include "core/format/pack.h"
#include "core/graph/expansion.h"
#include "nodes/nodes.h"
#include "tests/core/format/import/test-import.h"

#define SIDE 24

static void
write_text (const char *name, const char *text)
{
  g_autofree char *quoted = g_strdelimit (g_strdup (text), "'", '"');

  g_free (test_write_file (name, quoted, -1));
}

static InlayDocument *
load (const char *name)
{
  g_autofree char *path = test_scratch_path (name);
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  InlayDocument *document = inlay_file_load (inlay_nodes_get_registry (), path, findings, NULL);

  inlay_check_document (document, test_get_assets (document), findings);
  for (guint i = 0; i < findings->len; i++)
    g_test_message ("%s", ((InlayFinding *) findings->pdata[i])->message);
  g_assert_cmpuint (inlay_findings_count (findings, INLAY_SEVERITY_ERROR), ==, 0);
  return document;
}

static InlayPicture *
render (const InlayDocument *document)
{
  g_autoptr (InlayScene) scene =
      inlay_scene_new (document, test_get_assets (document), INLAY_COMPILE_FINAL, NULL);
  InlayShot shot = inlay_render_default_shot (scene, INLAY_BACKEND_CPU, SIDE, SIDE);

  shot.samples = 1;
  return inlay_render (scene, &shot, &(InlayRenderOptions){ 0 }, NULL);
}

static void
move (const char *from, const char *to)
{
  g_autofree char *old_path = test_scratch_path (from);
  g_autofree char *new_path = test_scratch_path (to);

  g_assert_cmpint (g_rename (old_path, new_path), ==, 0);
}

/* Every image has the same name. */
static void
write_originals (void)
{
  static const char *const images[] = {
    "in/art.png",     "in/lib/art.png",          "in/model/maps/art.png",
    "in/far/art.png", "in/vector/parts/art.png", "in/sky/ART.png"
  };
  g_autofree char *far = test_scratch_path ("in/far/art.png");
  g_autofree char *part = test_scratch_path ("in/vector/parts/art.png");
  g_autofree char *library = g_strdup_printf ("newmtl a\nmap_Kd ../maps/art.png\nmap_Ke %s\n", far);
  g_autofree char *drawing =
      g_strdup_printf ("<svg xmlns='http://www.w3.org/2000/svg' "
                       "xmlns:xlink='http://www.w3.org/1999/xlink' width='8' height='8'>"
                       "<image width='4' height='8' xlink:href='parts/art.png'/>"
                       "<image x='4' width='4' height='8' xlink:href='file://%s'/></svg>",
                       part);

  for (guint i = 0; i < G_N_ELEMENTS (images); i++)
    test_write_image (images[i], 1, 1, (const float[]){ 0.15f * (float) i, 0.5f, 0.2f, 1 });
  write_text ("in/model/mesh/a.mtl", library);
  write_text ("in/model/mesh/a.obj",
              "mtllib a.mtl\nv 1 0 0\nv 3 0 0\nv 1 2 0\nusemtl a\nf 1 2 3\n");
  write_text ("in/vector/logo.svg", drawing);
  write_text (
      "in/lib/marks.inlay",
      "{'inlay': 1, 'nodes': {}, 'groups': {'mark': {'inputs': [{'name': 'file', 'type': 'file'}],"
      " 'nodes': {'own': {'type': 'image', 'inputs': {'file': 'art.png'}},"
      "  'given': {'type': 'image', 'inputs': {'file': {'input': 'file'}}},"
      "  'word': {'type': 'text', 'inputs': {'text': 'I', 'font': 'Serif Bold'}},"
      "  'both': {'type': 'mix', 'inputs': {'a': {'from': 'own'}, 'b': {'from': 'given'},"
      "   't': {'from': 'word'}}}},"
      " 'outputs': [{'name': 'color', 'type': 'color', 'value': {'from': 'both'}}]}}}");
  write_text (
      "in/doc/can.inlay",
      "{'inlay': 1, 'groups': {'mark': {'file': '../lib/marks.inlay'}}, 'nodes': {"
      " 'mark': {'type': 'mark', 'inputs': {'file': '../art.png'}},"
      " 'logo': {'type': 'image', 'inputs': {'file': '../vector/logo.svg'}},"
      " 'lost': {'type': 'image', 'inputs': {'file': '../lost.png', 'optional': true}},"
      " 'word': {'type': 'text', 'inputs': {'text': 'O'}},"
      " 'paint': {'type': 'pbr', 'inputs': {'color': {'from': 'mark'},"
      "  'emission': {'from': 'logo'}, 'metallic': {'from': 'word'}}},"
      " 'm': {'type': 'material', 'inputs': {'reflectance': {'from': 'paint'}}}},"
      "'scene': {'objects': [{'mesh': 'plane'}, {'mesh': '../model/mesh/a.obj', 'materials': {}}],"
      " 'environment': {'file': '../sky/ART.png'}, 'backplate': '../art.png'}}");
}

static void
test_relocation (void)
{
  write_originals ();

  g_autoptr (InlayDocument) original = load ("in/doc/can.inlay");
  g_autoptr (InlayPicture) before = render (original);
  g_autoptr (InlayOutputs) outputs = inlay_outputs_new ();
  g_autoptr (GPtrArray) losses = inlay_losses_new ();
  g_autofree char *folder = test_scratch_path ("pack");
  g_autofree char *path =
      inlay_pack (&(InlayPackJob){ original, folder, outputs, .losses = losses }, NULL);

  g_assert_true (inlay_outputs_commit (outputs, NULL));
  g_assert_true (g_str_has_suffix (path, "/pack/can.inlay"));
  g_assert_cmpuint (losses->len, ==, 1);
  move ("in", "gone");
  move ("pack", "far/away");

  g_autoptr (InlayDocument) packed = load ("far/away/can.inlay");
  g_autoptr (InlayPicture) after = render (packed);
  g_auto (GStrv) files = inlay_document_list_files (packed);
  g_autoptr (GHashTable) fonts = g_hash_table_new (g_str_hash, g_str_equal);

  g_assert_cmpmem (after->pixels, sizeof (float[SIDE][SIDE][4]), before->pixels,
                   sizeof (float[SIDE][SIDE][4]));
  for (guint i = 0; files[i] != NULL; i++) {
    g_assert_nonnull (strstr (files[i], "/far/away/"));
    if (!g_regex_match_simple ("\\.(png|svg|obj|inlay)$", files[i], 0, 0))
      g_hash_table_add (fonts, files[i]);
  }
  g_assert_cmpuint (g_hash_table_size (fonts), ==, 2);
}

static void
test_fonts_left_out (void)
{
  write_text ("sign.svg",
              "<svg xmlns='http://www.w3.org/2000/svg' width='4' height='4'><text>A</text></svg>");
  write_text ("a.inlay",
              "{'inlay': 1, 'nodes': {'sign': {'type': 'image', 'inputs': {'file': 'sign.svg'}}}}");

  g_autoptr (InlayDocument) document = load ("a.inlay");
  g_autoptr (InlayOutputs) outputs = inlay_outputs_new ();
  g_autoptr (GPtrArray) losses = inlay_losses_new ();
  g_autofree char *folder = test_scratch_path ("pack");

  g_free (inlay_pack (&(InlayPackJob){ document, folder, outputs, .losses = losses }, NULL));
  g_assert_cmpuint (losses->len, ==, 1);
  g_assert_nonnull (strstr (((const InlayLoss *) losses->pdata[0])->message, "sign.svg"));
}

static void
test_without_installed_fonts (void)
{
  /* Cantarell has no star. */
  write_text (
      "a.inlay",
      "{'inlay': 1, 'groups': {'word': {'inputs': [{'name': 'font', 'type': 'text'}],"
      " 'nodes': {'t': {'type': 'text', 'inputs': {'text': 'R', 'font': {'input': 'font'}}}},"
      " 'outputs': [{'name': 'mask', 'type': 'float', 'value': {'from': 't'}}]}}, 'nodes': {"
      " 'chosen': {'type': 'word', 'inputs': {'font': 'Serif Bold'}},"
      " 'filled': {'type': 'text', 'inputs': {'text': 'a★', 'font': 'Cantarell'}},"
      " 'paint': {'type': 'pbr', 'inputs': {'color': {'from': 'chosen'},"
      "  'emission': {'from': 'filled'}}},"
      " 'm': {'type': 'material', 'inputs': {'reflectance': {'from': 'paint'}}}},"
      "'scene': {'objects': [{'mesh': 'plane'}]}}");

  g_autoptr (InlayDocument) original = load ("a.inlay");
  g_autoptr (InlayPicture) before = render (original);
  g_autoptr (InlayOutputs) outputs = inlay_outputs_new ();
  g_autoptr (GPtrArray) losses = inlay_losses_new ();
  g_autofree char *folder = test_scratch_path ("pack");
  g_autofree char *bare = test_write_file ("fonts.conf", "<fontconfig/>", -1);
  g_autofree char *usual = g_strdup (g_getenv ("FONTCONFIG_FILE"));

  g_free (inlay_pack (&(InlayPackJob){ original, folder, outputs, .losses = losses }, NULL));
  g_assert_true (inlay_outputs_commit (outputs, NULL));
  g_assert_cmpuint (losses->len, ==, 0);

  /* Font files are read with a fresh configuration. */
  g_setenv ("FONTCONFIG_FILE", bare, TRUE);

  g_autoptr (InlayDocument) packed = load ("pack/a.inlay");
  g_autoptr (InlayPicture) after = render (packed);

  if (usual != NULL)
    g_setenv ("FONTCONFIG_FILE", usual, TRUE);
  else
    g_unsetenv ("FONTCONFIG_FILE");
  g_assert_cmpmem (after->pixels, sizeof (float[SIDE][SIDE][4]), before->pixels,
                   sizeof (float[SIDE][SIDE][4]));
  /* The document, Cantarell alone and with the star's font, and the group's font. */
  g_assert_cmpuint (inlay_outputs_get_paths (outputs)->len, ==, 5);
}

static void
test_failure_leaves_nothing (void)
{
  write_originals ();

  g_autoptr (InlayDocument) document = load ("in/doc/can.inlay");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  const struct {
    const char *folder;
    GCancellable *cancellable;
    const char *absent;
  } cases[] = {
    { "cancelled", cancellable, "cancelled" },
    { "in/doc", NULL, "in/doc/meshes" },
    { "blocked", NULL, "blocked/meshes" },
  };

  g_cancellable_cancel (cancellable);
  write_text ("blocked/assets", "a file where a folder must go");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    InlayOutputs *outputs = inlay_outputs_new ();
    g_autofree char *folder = test_scratch_path (cases[i].folder);
    g_autofree char *absent = test_scratch_path (cases[i].absent);
    g_autoptr (GError) error = NULL;

    g_assert_null (inlay_pack (
        &(InlayPackJob){ document, folder, outputs, NULL, cases[i].cancellable }, &error));
    g_assert_true (error->domain == (cases[i].cancellable != NULL ? G_IO_ERROR : G_FILE_ERROR));
    inlay_outputs_free (outputs);
    g_assert_false (g_file_test (absent, G_FILE_TEST_EXISTS));
  }
}

void
add_pack_tests (void)
{
  g_test_add_func ("/pack/fonts-left-out", test_fonts_left_out);
  g_test_add_func ("/pack/without-installed-fonts", test_without_installed_fonts);
  g_test_add_func ("/pack/relocation", test_relocation);
  g_test_add_func ("/pack/failure-leaves-nothing", test_failure_leaves_nothing);
}
