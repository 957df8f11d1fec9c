#include <fcntl.h>
#include <math.h>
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
test_downscaled (void)
{
  write_document ("art.svg", "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 4 1'>"
                             "<rect width='4' height='1' fill='#80ff00'/></svg>");
  write_document ("a.inlay",
                  "{'inlay': 1, 'nodes': {'art': {'type': 'image', 'inputs': {'file': 'art.svg'}},"
                  " 'm': {'type': 'material', 'inputs': {'color': {'from': 'art'}}}}}");

  g_autoptr (Outcome) outcome = run ("export INLAY_GL_IMAGE_MEMORY=10; "
                                     "inlay render a.inlay -o a.png --size 9x9 --backend gl");
  g_autoptr (InlayTexture) picture = load_picture ("a.png");
  float middle[4];

  g_assert_cmpint (outcome->status, ==, 0);
  assert_contains (outcome->err, "a.png: GL scaled 1 image down");
  inlay_texture_read (picture, 0, 40, 1, middle);
  g_assert_cmpfloat_with_epsilon (middle[0], 128 / 255.0, 1e-6);

  g_autoptr (Outcome) baked = run ("export INLAY_GL_IMAGE_MEMORY=10; "
                                   "inlay bake a.inlay -o maps --flat --size 8 --backend gl");

  g_assert_cmpint (baked->status, ==, 1);
  assert_contains (baked->err, "scale the images down");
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
    "holes.png",
    "glow.png",
  };

  write_document ("flat.inlay", FLAT);
  write_document ("card.obj", "mtllib card.mtl\nusemtl skin\n"
                              "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  write_document ("card.mtl", "newmtl skin\nmap_Kd skin.png\nmap_d holes.png\nmap_Ke glow.png\n");
  write_document (
      "a.inlay",
      "{'inlay': 1, 'parameters': {'logo': {'type': 'file', 'value': 'spare.png'}},"
      " 'nodes': {'m': {'type': 'material'},"
      "   'art': {'type': 'image', 'inputs': {'file': 'art.png'}}},"
      " 'scene': {'objects': [{'mesh': 'card.obj'}], 'environment': {'file': 'sky.png'}}}");
  g_free (run_quietly (
      "inlay render flat.inlay -o first.png --size 2x1 && ln -s . alias &&"
      " for name in art spare other sky skin holes glow; do cp first.png $name.png; done"));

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
  g_free (run_quietly (
      "for name in art spare other sky skin holes glow; do cmp first.png $name.png >&2; done"));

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

static const float *
exr_pixel (const InlayTexture *picture, guint x, guint y)
{
  const guint row = picture->levels[0].height - 1 - y;

  return (const float *) picture->levels[0].texels +
         (gsize) 4 * (row * picture->levels[0].width + x);
}

static void
assert_exr (const char *name, guint x, guint y, const float expected[4])
{
  g_autoptr (InlayTexture) picture = load_picture (name);

  for (guint i = 0; i < 4; i++)
    g_assert_cmpfloat_with_epsilon (exr_pixel (picture, x, y)[i], expected[i], 1e-3);
}

static void
assert_png (const char *name, guint x, const guint expected[4], guint tolerance)
{
  g_autoptr (InlayTexture) picture = load_picture (name);
  const guint16 *pixel = (const guint16 *) picture->levels[0].texels + (gsize) 4 * x;

  for (guint i = 0; i < 4; i++)
    g_assert_cmpint (ABS ((int) pixel[i] - (int) expected[i]), <=, tolerance);
}

/* Three pixels in a row: nothing, a plane that is turned by 30°, and one that is 1 m nearer. */
static void
test_channels (gconstpointer backend)
{
  g_autofree char *line = g_strdup_printf (
      "for kind in exr 'png --bits 16'; do inlay render a.inlay -o {channel}.$kind --size 3x1"
      " --backend %s --channel albedo --channel normal --channel depth --channel opacity"
      " --channel selector --channel weight:top || exit; done",
      (const char *) backend);

  write_document (
      "a.inlay",
      "{'inlay': 1, 'nodes': {'p': {'type': 'matte'},"
      " 'low': {'type': 'decal', 'inputs': {'selector': 0.25, 'base_reflectance': {'from': 'p'}}},"
      " 'top': {'type': 'decal', 'inputs': {'selector': 0.5, 'decal_transparency': 0.5,"
      "   'decal_color': [0, 1, 0], 'decal_reflectance': {'from': 'p'},"
      "   'base_reflectance': {'from': 'low'}}},"
      " 'a': {'type': 'material', 'inputs': {'color': [0.8, 0, 0], 'reflectance': {'from': "
      "'top'}}},"
      " 'b': {'type': 'material', 'inputs': {'transparency': 0.75}}},"
      " 'scene': {'objects': [{'mesh': 'plane', 'material': 'a', 'rotation': [-30, 0, 0],"
      "   'scale': [0.5, 2, 1]},"
      "  {'mesh': 'plane', 'material': 'b', 'position': [1, 0, 1], 'scale': [0.5, 1, 1]}],"
      "  'camera': {'position': [0, 0, 4], 'target': [0, 0, 0], 'height': 1}}}");
  g_free (run_quietly (line));

  assert_exr ("albedo.exr", 0, 0, (float[]){ 0, 0, 0, 0 });
  assert_exr ("albedo.exr", 1, 0, (float[]){ 0.45f, 0.25f, 0, 1 });
  assert_exr ("normal.exr", 1, 0, (float[]){ 0, 0.5f, 0.866f, 1 });
  assert_exr ("normal.exr", 2, 0, (float[]){ 0, 0, 0.75f, 0.75f });
  assert_exr ("depth.exr", 1, 0, (float[]){ 4, 4, 4, 1 });
  assert_exr ("depth.exr", 2, 0, (float[]){ 3, 3, 3, 1 });
  assert_exr ("opacity.exr", 2, 0, (float[]){ 0.75f, 0.75f, 0.75f, 1 });
  assert_exr ("selector-low.exr", 1, 0, (float[]){ 0.25f, 0.25f, 0.25f, 1 });
  assert_exr ("selector-top.exr", 1, 0, (float[]){ 0.5f, 0.5f, 0.5f, 1 });
  assert_exr ("weight-top.exr", 1, 0, (float[]){ 0.25f, 0.25f, 0.25f, 1 });
  g_assert_false (file_exists ("weight-low.exr"));

  /* Data is not sRGB. The objects reach from z = 1 to z = -1. */
  assert_png ("normal.png", 1, (guint[]){ 32768, 49151, 61145, 65535 }, 8);
  assert_png ("depth.png", 1, (guint[]){ 32768, 32768, 32768, 65535 }, 8);
  assert_png ("depth.png", 2, (guint[]){ 0, 0, 0, 65535 }, 8);
}

/* The usual blend of a half-opaque white over black, which leaves the frame an alpha of ¾. */
static void
test_blending_leaves_no_hole (void)
{
  write_document (
      "a.inlay",
      "{'inlay': 1, 'nodes': {'d': {'type': 'depth_state', 'inputs': {'write': false}},"
      " 'b': {'type': 'blend_state', 'inputs': {'state': {'from': 'd'}, 'mode': 'custom',"
      "   'source': 'src_alpha', 'destination': 'one_minus_src_alpha'}},"
      " 'm': {'type': 'material', 'inputs': {'transparency': 0.5, 'state': {'from': 'b'}}}},"
      " 'scene': {'objects': [{'mesh': 'plane'}], 'environment': {'color': 0},"
      "   'camera': {'position': [0, 0, 4], 'target': [0, 0, 0], 'height': 0.5}}}");
  g_free (run_quietly ("inlay render a.inlay --size 1x1 -o a.exr && "
                       "inlay render a.inlay --size 1x1 -o a.png --bits 16 && "
                       "inlay render a.inlay --size 1x1 -o clear.png --bits 16 --transparent"));
  assert_exr ("a.exr", 0, 0, (float[]){ 0.5f, 0.5f, 0.5f, 0.75f });
  assert_png ("a.png", 0, (guint[]){ 48192, 48192, 48192, 65535 }, 8);
  assert_png ("clear.png", 0, (guint[]){ 65535, 65535, 65535, 32768 }, 8);
}

static void
test_developing (void)
{
  write_document ("a.inlay", FLAT);
  g_free (run_quietly ("inlay render a.inlay --size 1x1 -o a.exr --exposure -1 && "
                       "inlay render a.inlay --size 1x1 -o low.png --bits 16 --tone neutral"
                       " --set tint=0.54,0.29,0.14 && "
                       "inlay render a.inlay --size 1x1 -o high.png --bits 16 --tone neutral"));
  assert_exr ("a.exr", 0, 0, (float[]){ 0.25f, 0.125f, 1, 1 });
  /* In sRGB: 0.5, 0.25 and 0.1; then 0.3211, 0.2147 and 0.96, by Khronos' formula. */
  assert_png ("low.png", 0, (guint[]){ 48192, 35199, 22884, 65535 }, 8);
  assert_png ("high.png", 0, (guint[]){ 39466, 32811, 64369, 65535 }, 8);

  write_document ("a.inlay", "{'inlay': 1, 'nodes': {'m': {'type': 'material'}}}");
  g_free (run_quietly ("inlay render a.inlay --size 9x3 -o a.exr --transparent"));
  assert_exr ("a.exr", 0, 0, (float[]){ 0, 0, 0, 0 });
  assert_exr ("a.exr", 4, 1, (float[]){ 1, 1, 1, 1 });
  assert_refused ("inlay render a.inlay -o a.exr --tone neutral", 2, "for a PNG");
  assert_refused ("inlay render a.inlay -o a.exr --channel nromal", 2, "“normal”");
  assert_refused ("inlay render a.inlay -o a.exr --channel depth --channel normal", 2, "{channel}");
  assert_refused ("inlay render a.inlay -o a.exr --channel weight", 2, "no decal");
}

static void
test_region (gconstpointer options)
{
  g_autofree char *line =
      g_strdup_printf ("inlay render a.inlay --size 50x40 -o whole.exr --threads 1 %s && "
                       "inlay render a.inlay --size 50x40 -o part.exr --threads 3 %s "
                       "--region 21x9+13+30",
                       (const char *) options, (const char *) options);

  write_document ("a.inlay", LIT);

  g_autoptr (Outcome) outcome = run (line);
  g_autoptr (InlayTexture) whole = load_picture ("whole.exr");
  g_autoptr (InlayTexture) part = load_picture ("part.exr");

  g_assert_cmpint (outcome->status, ==, 0);
  g_assert_cmpuint (part->levels[0].width, ==, 21);
  g_assert_cmpuint (part->levels[0].height, ==, 9);
  for (guint y = 0; y < 9; y++)
    g_assert_cmpmem (exr_pixel (part, 0, y), sizeof (float[21][4]), exr_pixel (whole, 13, 30 + y),
                     sizeof (float[21][4]));
  assert_refused ("inlay render a.inlay --size 50x40 -o a.exr --region 21x11+13+30", 2, "50x40");
}

static double
measure_noise (const char *name, const char *other)
{
  g_autoptr (InlayTexture) a = load_picture (name);
  g_autoptr (InlayTexture) b = load_picture (other);
  double sum = 0;

  for (guint i = 0; i < 16 * 16; i++)
    sum += pow (sqrt (MIN (exr_pixel (a, i % 16, i / 16)[0], 1)) -
                    sqrt (MIN (exr_pixel (b, i % 16, i / 16)[0], 1)),
                2);
  return sqrt (sum / (16 * 16));
}

static void
test_noise_level (void)
{
  write_document ("a.inlay", LIT);

  g_autoptr (Outcome) outcome =
      run ("r () { inlay render a.inlay --size 16x16 \"$@\"; }; r -o rough.exr --noise 5% && "
           "r -o fine.exr --noise 0.0015 && r -o true.exr --samples 4096 --seed 1");

  g_assert_cmpint (outcome->status, ==, 0);
  assert_contains (outcome->err, "rough.exr: Stopped at up to 16 samples");
  g_assert_cmpfloat (measure_noise ("rough.exr", "true.exr"), >, 0.0015);
  g_assert_cmpfloat (measure_noise ("rough.exr", "true.exr"), <, 0.05);
  g_assert_cmpfloat (measure_noise ("fine.exr", "true.exr"), <, 0.0015);
}

/* Either would take an hour if it did not stop. The shell waits until the signal is caught. */
static void
test_stopping (void)
{
  write_document ("a.inlay", FLAT);

  g_autoptr (Outcome) timed = run ("inlay render a.inlay -o timed.exr --time 0.01s");
  g_autoptr (Outcome) interrupted =
      run ("\"$INLAY_PROGRAM\" render a.inlay -o stopped.exr --samples 65536 & "
           "until " CATCHES_SIGTERM "; do :; done; kill -TERM $!; wait $!; echo $?");

  g_assert_cmpint (timed->status, ==, 0);
  g_assert_cmpint (g_ascii_strtoll (interrupted->out, NULL, 10), ==, 128 + SIGTERM);
  assert_contains (interrupted->err, "stopped.exr: Stopped at");
  assert_exr ("timed.exr", 511, 511, (float[]){ 0.5f, 0.25f, 2, 1 });
  assert_exr ("stopped.exr", 511, 511, (float[]){ 0.5f, 0.25f, 2, 1 });
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_data_func ("/cli/render/cpu/png", "cpu", test_png);
  g_test_add_data_func ("/cli/render/gl/png", "gl", test_png);
  g_test_add_func ("/cli/render/gl/downscaled", test_downscaled);
  g_test_add_func ("/cli/render/exr", test_exr);
  g_test_add_func ("/cli/render/options", test_options);
  g_test_add_func ("/cli/render/warnings", test_warnings);
  g_test_add_func ("/cli/render/wrong-usage", test_wrong_usage);
  g_test_add_func ("/cli/render/keeps-inputs", test_keeps_inputs);
  g_test_add_func ("/cli/render/progress-on-terminal", test_progress_on_terminal);
  g_test_add_data_func ("/cli/render/cpu/channels", "cpu", test_channels);
  g_test_add_data_func ("/cli/render/gl/channels", "gl", test_channels);
  g_test_add_func ("/cli/render/blending-leaves-no-hole", test_blending_leaves_no_hole);
  g_test_add_func ("/cli/render/developing", test_developing);
  g_test_add_data_func ("/cli/render/cpu/region", "--samples 20", test_region);
  g_test_add_data_func ("/cli/render/cpu/region-to-noise", "--noise 0.01", test_region);
  g_test_add_data_func ("/cli/render/gl/region", "--backend gl --samples 2", test_region);
  g_test_add_func ("/cli/render/noise-level", test_noise_level);
  g_test_add_func ("/cli/render/stopping", test_stopping);
  return g_test_run ();
}
