#include <fcntl.h>
#include <unistd.h>

#include "core/assets/assets.h"
#include "tests/app/cli/program.h"

/* An unlit plane that fills the picture. */
#define FLAT                                                                                       \
  "{'inlay': 1, 'parameters': {'tint': {'type': 'color', 'value': [0.5, 0.25, 2]}},"               \
  " 'nodes': {'m': {'type': 'material', 'inputs': {'color': {'parameter': 'tint'}}}},"             \
  " 'scene': {'objects': [{'mesh': 'plane'}],"                                                     \
  "   'camera': {'position': [0, 0, 4], 'target': [0, 0, 0], 'height': 0.5}}}"

/* A ball on a wall, which shade and light each other. */
#define LIT                                                                                        \
  "{'inlay': 1, 'nodes': {'p': {'type': 'matte', 'inputs': {'color': 0.8}},"                       \
  "   'm': {'type': 'material', 'inputs': {'reflectance': {'from': 'p'}}}},"                       \
  " 'scene': {'objects': [{'mesh': 'sphere'},"                                                     \
  "   {'mesh': 'plane', 'position': [0, 0, -1], 'scale': [3, 3, 3]}],"                             \
  "   'environment': {'color': [1, 1, 1]}}}"

static InlayTexture *
load_picture (const char *name)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autofree char *path = test_scratch_path (name);
  g_autoptr (GError) error = NULL;
  InlayTexture *picture = inlay_assets_get_texture (assets, path, INLAY_ENCODING_RAW, &error);

  g_assert_no_error (error);
  return picture;
}

static void
test_png (gconstpointer backend)
{
  g_autofree char *line = g_strdup_printf (
      "inlay render a.inlay -o größe.PNG --size 6x4 --backend %s", (const char *) backend);
  g_autofree char *out = NULL;
  g_autoptr (InlayTexture) picture = NULL;
  const guint16 *pixel;

  write_document ("a.inlay", FLAT);
  out = run_quietly (line);
  g_assert_cmpstr (out, ==, "");

  picture = load_picture ("größe.PNG");
  pixel = picture->levels[0].texels;
  g_assert_cmpuint (picture->levels[0].width, ==, 6);
  g_assert_cmpuint (picture->levels[0].height, ==, 4);
  /* 0.5, 0.25 and 2 in sRGB. */
  g_assert_cmpuint (pixel[0] / 257, ==, 188);
  g_assert_cmpuint (pixel[1] / 257, ==, 137);
  g_assert_cmpuint (pixel[2] / 257, ==, 255);
}

static void
test_exr (void)
{
  g_autoptr (InlayTexture) picture = NULL;
  const float *pixel;

  write_document ("a.inlay", FLAT);
  g_free (run_quietly ("inlay render a.inlay -o a.exr --samples 1 --set tint=4,0.5,0"));
  picture = load_picture ("a.exr");
  pixel = picture->levels[0].texels;
  g_assert_cmpuint (picture->levels[0].width, ==, 512);
  g_assert_cmpuint (picture->levels[0].height, ==, 512);
  g_assert_cmpmem (pixel, 4 * sizeof (float), ((float[]){ 4, 0.5f, 0, 1 }), 4 * sizeof (float));
}

static gboolean
changes_picture (const char *options)
{
  g_autofree char *line =
      g_strdup_printf ("inlay render a.inlay -o b.exr --size 40x40 --samples 4 %s &&"
                       " (cmp -s a.exr b.exr || echo differs)",
                       options);
  g_autofree char *out = run_quietly (line);

  return *out != '\0';
}

static void
test_options (void)
{
  write_document ("a.inlay", LIT);
  g_free (run_quietly ("inlay render a.inlay -o a.exr --size 40x40 --samples 4"));
  g_assert_false (changes_picture ("--backend cpu --lighting global --seed 0 --threads 1"));
  g_assert_false (changes_picture ("--threads 3"));
  g_assert_true (changes_picture ("--seed 4294967295"));
  g_assert_true (changes_picture ("--samples 5"));
  g_assert_true (changes_picture ("--bounces 0"));
  g_assert_true (changes_picture ("--lighting direct"));
}

static void
test_warnings (void)
{
  g_autoptr (Outcome) outcome = NULL;

  write_document ("a.inlay", "{'inlay': 1, 'nodes': {'m': {'type': 'material'}, 'art': {'type':"
                             " 'image', 'inputs': {'file': 'gone.png', 'optional': true}}}}");
  outcome = run ("inlay render a.inlay -o a.png --size 2x2 --backend gl --lighting global");
  g_assert_cmpint (outcome->status, ==, 0);
  assert_contains (outcome->err, ": warning: node “art”");
  assert_contains (outcome->err, "direct lighting");
  g_assert_true (file_exists ("a.png"));
}

static void
test_wrong_usage (void)
{
  g_autofree char *files = NULL;

  /* The document is never read, so each of these is refused before any work. */
  write_document ("a.inlay", "not JSON");
  assert_refused ("inlay render a.inlay", 2, "-o OUT.png");
  assert_refused ("inlay render a.inlay -o a.jpg", 2, ".png or .exr");
  assert_refused ("inlay render a.inlay -o gone/a.png", 2, "“gone/a.png”: No such file");
  assert_refused ("inlay render a.inlay -o a.inlay/a.png", 2, "Not a directory");
  assert_refused ("mkdir b.png && inlay render a.inlay -o b.png", 2, "Is a directory");
  assert_refused ("inlay render a.inlay -o a.png --size 512", 2, "“512”");
  assert_refused ("inlay render a.inlay -o a.png --size 0x4", 2, "“0x4”");
  assert_refused ("inlay render a.inlay -o a.png --size 4x16385", 2, "16384");
  assert_refused ("inlay render a.inlay -o a.png --samples 0", 2, "--samples");
  assert_refused ("inlay render a.inlay -o a.png --bounces -1", 2, "--bounces");
  assert_refused ("inlay render a.inlay -o a.png --seed 1.5", 2, "--seed");
  assert_refused ("inlay render a.inlay -o a.png --threads many", 2, "--threads");
  assert_refused ("inlay render a.inlay -o a.png --lighting globl", 2, "Did you mean “global”?");

  assert_refused ("inlay render a.inlay -o a.png", 1, "a.inlay:1:");
  files = run_quietly ("ls -A");
  g_assert_cmpstr (files, ==, "a.inlay\nb.png\n");
}

static void
test_keeps_inputs (void)
{
  static const char *const outputs[] = {
    "art.png",
    "./art.png",
    "alias/art.png",
    "spare.png",
    "spare.png --set logo=other.png",
    "other.png --set logo=other.png",
    "sky.png",
    "skin.png",
  };

  write_document ("flat.inlay", FLAT);
  write_document ("card.obj", "mtllib card.mtl\nusemtl skin\n"
                              "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  write_document ("card.mtl", "newmtl skin\nmap_Kd skin.png\n");
  write_document (
      "a.inlay",
      "{'inlay': 1, 'parameters': {'logo': {'type': 'file', 'value': 'spare.png'}},"
      " 'nodes': {'m': {'type': 'material'},"
      "   'art': {'type': 'image', 'inputs': {'file': 'art.png'}}},"
      " 'scene': {'objects': [{'mesh': 'card.obj'}], 'environment': {'file': 'sky.png'}}}");
  g_free (run_quietly ("inlay render flat.inlay -o first.png --size 2x1 && ln -s . alias &&"
                       " for name in art spare other sky skin; do cp first.png $name.png; done"));

  for (guint i = 0; i < G_N_ELEMENTS (outputs); i++) {
    g_autofree char *line = g_strconcat ("inlay render a.inlay --size 2x2 -o ", outputs[i], NULL);

    assert_refused (line, 2, "Will not overwrite");
  }
  write_document ("group.inlay",
                  "{'inlay': 1, 'nodes': {'m': {'type': 'material'}, 'a': {'type': 'g'}}, 'groups':"
                  " {'g': {'nodes': {'art': {'type': 'image', 'inputs': {'file': 'art.png'}}},"
                  "  'outputs': [{'name': 'o', 'type': 'color', 'value': {'from': 'art'}}]}}}");
  assert_refused ("inlay render group.inlay -o art.png", 2, "Will not overwrite");
  assert_refused ("cp flat.inlay doc.png && inlay render doc.png -o doc.png", 2, "Will not");
  g_free (
      run_quietly ("for name in art spare other sky skin; do cmp first.png $name.png >&2; done"));

  /* An earlier render is fair game. */
  g_free (
      run_quietly ("inlay render a.inlay -o first.png --size 2x2 && ! cmp -s first.png art.png"));
}

static void
test_progress_on_terminal (void)
{
  int terminal = posix_openpt (O_RDWR | O_NOCTTY);
  g_autofree char *line = NULL;
  g_autoptr (GString) shown = g_string_new (NULL);
  char buffer[256];

  g_assert_no_errno (terminal);
  g_assert_no_errno (unlockpt (terminal));
  write_document ("a.inlay", FLAT);
  line = g_strconcat ("inlay render a.inlay -o a.png --size 8x8 2>", ptsname (terminal), NULL);
  g_free (run_quietly (line));

  for (ssize_t length; (length = read (terminal, buffer, sizeof buffer)) > 0;)
    g_string_append_len (shown, buffer, length);
  close (terminal);
  g_assert_true (g_str_has_prefix (shown->str, "\rRendering…   0%"));
  g_assert_true (g_str_has_suffix (shown->str, "\r\033[K"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_data_func ("/cli/render/cpu/png", "cpu", test_png);
  g_test_add_data_func ("/cli/render/gl/png", "gl", test_png);
  g_test_add_func ("/cli/render/exr", test_exr);
  g_test_add_func ("/cli/render/options", test_options);
  g_test_add_func ("/cli/render/warnings", test_warnings);
  g_test_add_func ("/cli/render/wrong-usage", test_wrong_usage);
  g_test_add_func ("/cli/render/keeps-inputs", test_keeps_inputs);
  g_test_add_func ("/cli/render/progress-on-terminal", test_progress_on_terminal);
  return g_test_run ();
}
