/* Lamps, emitters, caustics and matte surfaces, against closed forms. */
#include <math.h>

#include "core/cpu/cpu-renderer.h"
#include "core/render/effects.h"
#include "tests/core/render/shots.h"

#define DARK "'environment': {'color': [0, 0, 0]}"
#define WALL "{'mesh': 'plane', 'material': 'white', 'scale': 20}"
#define WEARING(name, type, inputs, state)                                                         \
  "'" name "': {'type': 'material', 'inputs': {'reflectance': {'from': '" name "_r'},"             \
  " 'state': {'from': '" name "_s'}}}, '" name "_r': {'type': '" type "', 'inputs': {" inputs      \
  "}}, '" name "_s': {'type': 'ray_state', 'inputs': {" state "}}"
#define WHITE WEARING ("white", "matte", "", "")
#define BLACK WEARING ("black", "matte", "'color': 0", "")
#define EMITTER(radiance)                                                                          \
  WEARING ("emitter", "pbr", "'color': 0, 'specular': 0, 'emission': " radiance, "")
#define FILM                                                                                       \
  "'film': {'type': 'material', 'inputs': {'color': 0, 'transparency': {'from': 't'}}},"           \
  "'t': {'type': 'transparency', 'inputs': {'alpha': [0.25, 0.5, 1]}}"
#define CAUSTICS "'reflective_caustics': true, 'refractive_caustics': true"
#define MATTE WEARING ("white", "matte", "", "'matte': true")

/* The camera hovers just in front of z = 0, and sees a square of @side about (@x, 0). */
static InlayDocument *
stage (const char *nodes, const char *objects, const char *rest, double x, double side)
{
  return test_document ("'nodes': {%s}, 'scene': {'objects': [%s], %s, 'camera': {'position': "
                        "[%g, 0, 0.01], 'target': [%g, 0, 0], 'height': %g}}",
                        nodes, objects, rest, x, x, side);
}

static void
assert_lit (InlayDocument *taken, Method last, const double expected[3], double tolerance)
{
  g_autoptr (InlayDocument) document = taken;
  const gboolean soft = g_str_has_suffix (g_test_get_path (), "/soft");

  for (Method method = CPU_GLOBAL; method <= last; method++) {
    const guint samples = method == CPU_GLOBAL ? 1024 : soft ? 48 : 1;
    g_autoptr (InlayPicture) picture = test_render (document, method, 4, samples);

    test_assert_mean (g_test_get_path (), picture, 0, 0, 4, expected, tolerance);
  }
}

#define assert_wall(nodes, objects, lights, x, last, tolerance, ...)                               \
  assert_lit (stage (WHITE nodes, WALL objects, DARK ", 'lights': [" lights "]", x, 0.004), last,  \
              (const double[]){ __VA_ARGS__ }, tolerance)

/* Each would show 1 from straight ahead. */
#define ABOVE "'position': [0, 0, 2], 'intensity': 12.566371"
#define SQUARE(material, place)                                                                    \
  ", {'mesh': 'plane', 'material': '" material "', 'scale': 0.2, 'position': " place "}"

/* At x = 1.5 the cosine is 0.8, and the distance 2.5. */
static void
test_points (void)
{
  const double within = (2 / hypot (2, 0.5) - cos (G_PI / 9)) / (1 - cos (G_PI / 9));

  assert_wall ("", "", "{'type': 'point', " ABOVE "}", 1.5, GL_DIRECT, 0.001, GREY (0.512));
  assert_wall ("", "", "{'type': 'area', 'size': 0, " ABOVE "}", 1.5, GL_DIRECT, 0.001,
               GREY (0.4096));
  assert_wall ("", "", "{'type': 'spot', " ABOVE "}", 1.5, GL_DIRECT, 0, GREY (0));
  assert_wall ("", "", "{'type': 'spot', 'angle': 40, 'softness': 1, " ABOVE "}", 0.5, GL_DIRECT,
               0.001, GREY (pow (2 / hypot (2, 0.5), 3) * within * within * (3 - 2 * within)));
}

/* Only what lies between the lamp and the wall counts, whichever way the lamp must look. */
static void
test_shadows (void)
{
  assert_wall ("," BLACK, SQUARE ("black", "[0.75, 0, 1]"), "{'type': 'point', " ABOVE "}", 1.5,
               GL_DIRECT, 0, GREY (0));
  assert_wall ("," BLACK, SQUARE ("black", "[3, 0, 1]") SQUARE ("black", "[-3, 0, 3]"),
               "{'type': 'point', " ABOVE "}", 6, GL_DIRECT, 0, GREY (0));
  assert_wall ("," BLACK "," FILM,
               SQUARE ("film", "[0.75, 0, 1]") SQUARE ("black", "[-0.75, 0, 3]")
                   SQUARE ("film", "[-0.375, 0, 2.5]"),
               "{'type': 'point', " ABOVE "}", 1.5, GL_DIRECT, 0.001, 0.384, 0.256, 0);
}

/* What a white matte shows under the middle of a square of radiance 1, half as wide as it is high:
 * the form factor. */
static double
under_square (void)
{
  const double sine = 0.5 / hypot (1, 0.5);

  return 4 / G_PI * sine * atan (sine);
}

static void
test_soft (void)
{
  assert_wall ("", "", "{'type': 'area', 'size': 2, " ABOVE "}", 0, GL_DIRECT, 0.005,
               GREY (G_PI * under_square ()));
  assert_wall ("", "", "{'type': 'point', 'radius': 0.5, " ABOVE "}", 1.5, CPU_DIRECT, 0.005,
               GREY (0.512));
  assert_wall ("", "", "{'angle': 60, 'intensity': 3.14159265}", 0, CPU_GLOBAL, 0.002, GREY (1));
  /* An edge hides half of the sun. */
  assert_wall ("," BLACK, SQUARE ("black", "[0.2, 0, 1]"), "{'angle': 10, 'intensity': 3.14159265}",
               0, CPU_DIRECT, 0.03, GREY (0.5));
}

/* A lamp's radiance is its intensity over its area. */
static void
test_mirrored (void)
{
  static const char *const lights[] = {
    DARK ", 'lights': [{'type': 'area', 'size': [2, 1], 'position': [0, 0, 2], 'intensity': 2}]",
    DARK
    ", 'lights': [{'type': 'point', 'radius': 1, 'position': [0, 0, 2], 'intensity': 3.14159}]",
    DARK ", 'lights': [{'angle': 60, 'intensity': 0.785398}]",
  };

  for (guint i = 0; i < G_N_ELEMENTS (lights); i++)
    assert_lit (stage (WEARING ("white", "pbr", "'metallic': 1, 'roughness': 0", ""), WALL,
                       lights[i], 0, 0.004),
                CPU_GLOBAL, (const double[]){ GREY (1) }, 0.005);
}

static void
test_many (void)
{
  g_autoptr (GString) lights = g_string_new (DARK ", 'lights': [{'intensity': 0}");
  double expected = 0;

  for (int i = 0; i < 13; i++) {
    g_string_append_printf (lights, ", {'type': 'spot', 'position': [%d, 0, 2], 'intensity': %d}",
                            i - 6, i + 1);
    expected += (i + 1) * 2 / pow (hypot (i - 6, 2), 3) / G_PI;
  }
  g_string_append_c (lights, ']');

  g_autoptr (InlayDocument) document = stage (WHITE, WALL, lights->str, 0, 0.004);

  for (Method method = CPU_GLOBAL; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture =
        test_render (document, method, 4, method == GL_DIRECT ? 3 : 256);

    assert_mean (picture, 0, 0, 4, 0.005 * expected, GREY (expected));
  }

  /* One sample has no room for them all. */
  g_autoptr (InlayScene) scene = test_scene (document);
  const InlayShot shot = test_shot (scene, GL_DIRECT, 4, 1);
  g_autoptr (InlayPicture) hasty =
      inlay_render (scene, &shot, &(InlayRenderOptions){ .backend = INLAY_BACKEND_GL }, NULL);

  assert_mean (hasty, 0, 0, 4, 0.005 * expected, GREY (expected));
}

#define GLOWING(mesh, keys)                                                                        \
  ", {'mesh': '" mesh "', 'material': 'emitter', 'position': [0, 0, 2], " keys "}"

static void
test_emitters (void)
{
  const double factor = under_square ();

  assert_wall ("," EMITTER ("1"), GLOWING ("plane", "'scale': 1"), "", 0, CPU_GLOBAL, 0.001,
               GREY (factor));
  /* Bounced rays alone would hardly ever find this one. */
  assert_wall ("," EMITTER ("40000"), GLOWING ("sphere", "'scale': 0.01"), "", 1.5, CPU_GLOBAL,
               0.005, GREY (0.512));
  assert_wall ("," EMITTER ("{'from': 'c.u'}") ", 'c': {'type': 'coordinates'}",
               GLOWING ("plane", "'scale': 1"), "", 0, CPU_GLOBAL, 0.001, GREY (factor / 2));
  assert_wall ("," EMITTER ("1") "," FILM,
               GLOWING ("plane", "'scale': 1") ", {'mesh': 'plane', 'material': 'film', "
                                               "'position': [0, 0, 1]}",
               "", 0, CPU_GLOBAL, 0.001, 0.75 * factor, 0.5 * factor, 0);
}

/* Walls that emit 1 and reflect a share a have a radiance of 1 / (1 - a). */
static void
test_closed_box (void)
{
  g_autoptr (InlayDocument) document =
      stage (WEARING ("box", "pbr", "'color': [0.2, 0.5, 0.8], 'specular': 0, 'emission': 1", ""),
             "{'mesh': 'cube', 'scale': [1, 2, 3]}", DARK ", 'lights': []", 0, 1.9);
  g_autoptr (InlayScene) scene = test_scene (document);
  InlayShot shot = test_shot (scene, CPU_GLOBAL, 16, 128);

  shot.bounces = INLAY_MAX_BOUNCES;

  g_autoptr (InlayPicture) picture = inlay_render (scene, &shot, &(InlayRenderOptions){ 0 }, NULL);

  assert_mean (picture, 0, 0, 16, 0.01 * 1.25, 1.25, 2, 5);
}

/* The wall is dark, so that next to no light goes back to the caster. It shows a hundredth. */
#define DIM WEARING ("white", "matte", "'color': 0.01", "")
#define SUN "'lights': [{'intensity': 314.159265}], " DARK
#define MIRROR(state) WEARING ("caster", "pbr", "'metallic': 1, 'roughness': 0", state)
#define GLASS(state) WEARING ("caster", "pbr", "'transmission': 1, 'roughness': 0", state)
#define UPRIGHT                                                                                    \
  ", {'mesh': 'plane', 'material': 'caster', 'position': [1, 0, 1], 'rotation': [0, 90, 0]}"
#define BALL ", {'mesh': 'sphere', 'material': 'caster', 'position': [0, 0, 2.25]}"

/* @noise is how far a single pixel may stray, as a share. */
static void
assert_caustic (InlayDocument *taken, double expected, double noise)
{
  g_autoptr (InlayDocument) document = taken;
  g_autoptr (InlayPicture) picture = test_render (document, CPU_GLOBAL, 8, 64);

  assert_mean (picture, 0, 0, 8, 0.015 * expected, GREY (expected));
  for (guint i = 0; i < 64; i++)
    assert_mean (picture, i % 8, i / 8, 1, noise * expected, GREY (expected));
}

/* A mirror adds the light of the source's image, once. */
static void
test_reflective_caustics (void)
{
  const char *slanted = "'lights': [{'direction': [-1, 0, 1], 'intensity': 444.288}], " DARK;
  const char *lamp =
      "'lights': [{'type': 'point', 'position': [0, 0, 2], 'intensity': 1256.637}], " DARK;
  const double image = pow (0.5, 1.5);

  assert_caustic (stage (DIM "," MIRROR (CAUSTICS), WALL UPRIGHT, slanted, 0, 0.5), 2, 0.03);
  assert_caustic (stage (DIM "," MIRROR (""), WALL UPRIGHT, slanted, 0, 0.5), 1, 0.015);
  assert_caustic (stage (DIM "," MIRROR (CAUSTICS), WALL UPRIGHT, lamp, 0, 0.05), 1 + image, 0.03);
  assert_caustic (stage (DIM "," MIRROR (CAUSTICS) "," EMITTER ("4e6"),
                         WALL UPRIGHT GLOWING ("sphere", "'scale': 0.01"), DARK ", 'lights': []", 0,
                         0.05),
                  1 + image, 0.1);
}

/* The area of the beam that BALL, of index 1.5, brings within @reach of its axis in x and y. By
 * Snell's law, a ray leaves it as far from the centre as it came, turned by twice its bend. */
static double
find_gathered_area (double reach)
{
  const double step = 1e-4;
  double area = 0;

  for (guint i = 1; i < 5000; i++) {
    const double height = i * step;
    const double turn = 2 * (asin (height) - asin (height / 1.5));
    const double radius = 2.25 * tan (turn) - height / cos (turn);

    area += height * step * fmax (2 * G_PI - 8 * acos (fmin (reach / radius, 1)), 0);
  }
  return area;
}

/* Each face takes 4%. The picture spans many splats, as one alone is 2% off either way. */
static void
test_refractive_caustics (void)
{
  g_autoptr (InlayDocument) document =
      stage (DIM "," GLASS ("'refractive_caustics': true"), WALL BALL, SUN, 0, 0.3);
  g_autoptr (InlayPicture) picture = test_render (document, CPU_GLOBAL, 8, 64);
  const double expected = 0.96 * 0.96 * find_gathered_area (0.15) / (0.3 * 0.3);

  assert_mean (picture, 0, 0, 8, 0.015 * expected, GREY (expected));
  for (guint i = 0; i < 4; i++)
    assert_mean (picture, 4 * (i % 2), 4 * (i / 2), 4, 0.03 * expected, GREY (expected));
  assert_caustic (stage (DIM "," GLASS (""), WALL BALL, SUN, 0, 0.01), pow (0.96 * 20 / 21, 2),
                  0.02);
}

#define ROUGH_METAL WEARING ("white", "pbr", "'color': 0.02, 'metallic': 1, 'roughness': 0.7", "")

/* Asserts that each pixel of the metal wall is @times as bright with @objects as it is alone. */
static void
assert_metal_gains (const char *nodes, const char *objects, double times)
{
  const char *sun = "'lights': [{'direction': [-1, 0, 1]}], " DARK;
  g_autoptr (InlayDocument) alone = stage (nodes, WALL, sun, 0, 0.1);
  g_autoptr (InlayDocument) document = stage (nodes, objects, sun, 0, 0.1);
  g_autoptr (InlayPicture) plain = test_render (alone, CPU_GLOBAL, 1, 1);
  g_autoptr (InlayPicture) picture = test_render (document, CPU_GLOBAL, 4, 64);
  const double expected = times * plain->pixels[0];

  for (guint i = 0; i < 16; i++)
    assert_mean (picture, i % 4, i / 4, 1, 0.05 * expected, GREY (expected));
}

/* A mirror adds a second sun, as slanted as the first. Rays from the metal would find it by luck.
 */
static void
test_caustics_on_gloss (void)
{
  assert_metal_gains (ROUGH_METAL "," MIRROR (CAUSTICS), WALL UPRIGHT, 2);
  assert_metal_gains (ROUGH_METAL "," MIRROR (""), WALL UPRIGHT, 1);
}

/* Asserts that two seeds differ by little in every pixel, and returns the first's mean. */
static double
assert_no_specks (InlayDocument *taken, double most)
{
  g_autoptr (InlayDocument) document = taken;
  g_autoptr (InlayScene) scene = test_scene (document);
  InlayShot shot = test_shot (scene, CPU_GLOBAL, 4, 64);
  g_autoptr (InlayPicture) first = inlay_render (scene, &shot, &(InlayRenderOptions){ 0 }, NULL);
  double mean = 0;

  shot.seed++;

  g_autoptr (InlayPicture) second = inlay_render (scene, &shot, &(InlayRenderOptions){ 0 }, NULL);

  for (guint i = 0; i < 16; i++)
    mean += test_pixel (first, i % 4, i / 4)[0] / 16;
  for (guint i = 0; i < 16; i++)
    g_assert_cmpfloat_with_epsilon (test_pixel (first, i % 4, i / 4)[0],
                                    test_pixel (second, i % 4, i / 4)[0], most * mean);
  return mean;
}

#define SMOOTH_METAL WEARING ("white", "pbr", "'metallic': 1, 'roughness': 0.1", "")

static InlayDocument *
make_periscope (const char *nodes)
{
  return stage (nodes,
                WALL ", {'mesh': 'plane', 'material': 'caster', 'position': [0, 0, 2], "
                     "'rotation': [0, 135, 0]}",
                "'lights': [{'direction': [1, 0, 0], 'intensity': 1}], " DARK, 0, 0.8);
}

/* A mirror turns a sun straight down onto a white metal of alpha 0.01, seen head on. A sun of 1
 * shows there as 1 / (4 π alpha²). One that is less polished leaves no blotches either. */
static void
test_caustics_on_smooth_gloss (void)
{
  const double mean = assert_no_specks (make_periscope (SMOOTH_METAL "," MIRROR (CAUSTICS)), 0.05);

  g_assert_cmpfloat_with_epsilon (mean * 4 * G_PI * 1e-4, 1, 0.05);
  assert_no_specks (make_periscope (SMOOTH_METAL "," WEARING (
                        "caster", "pbr", "'metallic': 1, 'roughness': 0.05", CAUSTICS)),
                    0.05);
}

/* A polished ball of radius 1 sends a quarter of a sun's irradiance each way, as its intensity.
 * Here that is all in one or two of the pixels, which are 0.01 wide. */
static void
test_glint (void)
{
  const double mean =
      assert_no_specks (test_document ("'nodes': {" MIRROR (
                            "") "}, 'scene': {'objects': [{'mesh': 'sphere'}], " DARK
                                ", 'lights': [{'direction': [0, 0, 1], 'intensity': 1}], 'camera': "
                                "{'position': [0, 0, 5], 'target': [0, 0, 0], 'height': 0.04}}"),
                        0.1);

  /* A twentieth lies in the lobe's tails, outside the picture. */
  g_assert_cmpfloat_with_epsilon (mean * 0.04 * 0.04, 0.95 / 4, 0.01);
}

/* A ball of glass neither adds light nor takes any. So the walls
 * of a box that emit 1 and reflect a half still show 2, whatever share photons carry. */
static InlayDocument *
make_furnace (void)
{
  return stage (
      WEARING ("box", "pbr", "'color': 0.5, 'specular': 0, 'emission': 1", "") "," GLASS (CAUSTICS),
      "{'mesh': 'cube', 'material': 'box', 'position': [0, 0, 1.65], 'scale': 1.65}" BALL,
      DARK ", 'lights': []", 0, 1);
}

static void
test_caustic_furnace (void)
{
  g_autoptr (InlayDocument) document = make_furnace ();
  g_autoptr (InlayPicture) picture = test_render (document, CPU_GLOBAL, 8, 512);

  assert_mean (picture, 0, 0, 8, 0.02, GREY (2));
}

/* With no time to spare there are fewer photons, but they carry the same light. */
static void
test_hurried_photons (void)
{
  g_autoptr (InlayDocument) document = make_furnace ();
  g_autoptr (InlayScene) scene = test_scene (document);
  const InlayShot shot = test_shot (scene, CPU_GLOBAL, 8, 512);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayCpuRenderer) renderer = inlay_cpu_renderer_new_within (
      scene, &shot, inlay_cpu_get_isa (), 1, 1e-9, cancellable, NULL);

  inlay_cpu_renderer_add_samples (renderer, shot.samples, NULL, NULL, NULL);
  assert_mean (inlay_cpu_renderer_get_picture (renderer), 0, 0, 8, 0.05, GREY (2));

  g_cancellable_cancel (cancellable);
  g_assert_null (inlay_cpu_renderer_new_within (scene, &shot, inlay_cpu_get_isa (), 1, 0,
                                                cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_same_on_any_threads (void)
{
  g_autoptr (InlayDocument) document = test_document ("'nodes': {" MATTE "," GLASS (
      CAUSTICS) "," EMITTER ("9") "}, 'scene': {'objects': [" WALL BALL
                                  ", {'mesh': 'cube', 'material': 'emitter', 'position': [3, 0, "
                                  "2], 'scale': 0.3}], 'lights': "
                                  "[{'type': 'area'}, {'angle': 5}], 'camera': {'position': [0, "
                                  "-6, 3], 'target': [0, 0, 0]}}");
  g_autoptr (InlayScene) scene = test_scene (document);
  const InlayShot shot = test_shot (scene, CPU_GLOBAL, 40, 8);
  g_autoptr (InlayCpuRenderer) whole =
      inlay_cpu_renderer_new (scene, &shot, inlay_cpu_get_isa (), 1, NULL);
  g_autoptr (InlayCpuRenderer) split =
      inlay_cpu_renderer_new (scene, &shot, inlay_cpu_get_isa (), 3, NULL);

  inlay_cpu_renderer_add_samples (whole, 8, NULL, NULL, NULL);
  inlay_cpu_renderer_add_samples (split, 3, NULL, NULL, NULL);
  inlay_cpu_renderer_add_samples (split, 5, NULL, NULL, NULL);
  g_assert_cmpfloat (test_difference (inlay_cpu_renderer_get_picture (whole),
                                      inlay_cpu_renderer_get_picture (split)),
                     ==, 0);
}

/* Of a sun of 3π and a sky of 1, the film takes [0.25, 0.5, 1] of the sun. It is too small and far
 * to hide any sky. */
static void
test_matte (void)
{
  g_autoptr (InlayDocument) document =
      stage (MATTE "," FILM, WALL SQUARE ("film", "[0.2, 0, 50]"),
             "'lights': [{'intensity': 9.424778}], 'environment': {'color': 1},"
             "'background': [0.2, 0.4, 0.8, 0.5]",
             0, 0.2);
  const double shares[3] = { 0.8125, 0.625, 0.25 };
  const double open = 0.212671 * shares[0] + 0.715160 * shares[1] + 0.072169 * shares[2];

  for (Method method = CPU_GLOBAL; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture =
        test_render (document, method, 4, method == GL_DIRECT ? 2 : 4);

    assert_mean (picture, 0, 0, 1, 1e-6, 0.1, 0.2, 0.4);
    assert_mean (picture, 3, 1, 1, 1e-3, 0.1 * shares[0], 0.2 * shares[1], 0.4 * shares[2]);
    g_assert_cmpfloat_with_epsilon (test_pixel (picture, 0, 0)[3], 0.5, 1e-6);
    g_assert_cmpfloat_with_epsilon (test_pixel (picture, 3, 1)[3], 1 - 0.5 * open, 1e-3);
  }
}

/* A ball hides (r / d)² of the sky. A red one gives its red back, so the furnace holds there. */
static void
test_matte_bounce (void)
{
  g_autoptr (InlayDocument) document =
      stage (MATTE "," WEARING ("caster", "matte", "'color': [1, 0, 0]", ""), WALL BALL,
             "'lights': [], 'environment': {'color': 1}, 'background': [0, 0, 0, 0]", 0, 0.004);
  g_autoptr (InlayScene) scene = test_scene (document);
  InlayShot shot = test_shot (scene, CPU_GLOBAL, 1, 8192);

  shot.bounces = INLAY_MAX_BOUNCES;

  g_autoptr (InlayPicture) picture = inlay_render (scene, &shot, &(InlayRenderOptions){ 0 }, NULL);

  assert_mean (picture, 0, 0, 1, 0.01, pow (2.25, -2), 0, 0);
  g_assert_cmpfloat_with_epsilon (picture->pixels[3], pow (2.25, -2), 0.003);
}

/* Direct lighting finds the same share of the sky hidden. The sky is the brighter to the right, so
 * a ball that is straight ahead hides just the mean. */
static void
test_matte_under_sky (void)
{
  float rgba[16 * 8 * 4];

  for (guint i = 0; i < G_N_ELEMENTS (rgba); i++)
    rgba[i] = i / 4 % 16 < 8 && i % 4 < 3 ? 0.5f : 1;
  test_write_image ("sides.exr", 16, 8, rgba);
  for (guint i = 0; i < 2; i++) {
    g_autoptr (InlayDocument) document = stage (
        MATTE "," BLACK, WALL ", {'mesh': 'sphere', 'material': 'black', 'position': [0, 0, 1.25]}",
        i == 0 ? "'lights': [], 'environment': {'color': 1}, 'background': [1, 1, 1, 1]"
               : "'lights': [], 'environment': {'file': 'sides.exr'}, 'background': [1, 1, 1, 1]",
        0, 0.004);
    g_autoptr (InlayPicture) converged = test_render (document, CPU_DIRECT, 1, 1024);
    g_autoptr (InlayPicture) cpu = test_render (document, CPU_DIRECT, 1, 3);
    g_autoptr (InlayPicture) gl = test_render (document, GL_DIRECT, 1, 3);

    assert_mean (converged, 0, 0, 1, 0.01, GREY (1 - pow (1.25, -2)));
    g_assert_cmpfloat (test_difference (cpu, gl), <, 1e-3);
  }
}

/* One texel of the sky is a sun, straight ahead, that gives three times the light of the rest. A
 * ball hides it, and a sixteenth of the rest. */
static void
test_matte_under_sunny_sky (void)
{
  enum {
    HEIGHT = 256,
    WIDTH = 2 * HEIGHT,
    N_FLOATS = 4 * WIDTH * HEIGHT
  };
  g_autofree float *rgba = g_new (float, N_FLOATS);

  for (guint i = 0; i < N_FLOATS; i++)
    rgba[i] = 1;
  for (guint i = 0; i < 3; i++)
    rgba[4 * (WIDTH * HEIGHT / 2 + 1) + i] += (float) (3 * G_PI / pow (G_PI / HEIGHT, 2));
  test_write_image ("sunny.exr", WIDTH, HEIGHT, rgba);

  g_autoptr (InlayDocument) document = stage (
      MATTE "," BLACK, WALL ", {'mesh': 'sphere', 'material': 'black', 'position': [0, 0, 4]}",
      "'lights': [], 'environment': {'file': 'sunny.exr'}, 'background': [1, 1, 1, 1]", 0, 0.004);
  g_autoptr (InlayPicture) picture = test_render (document, CPU_DIRECT, 1, 1024);

  assert_mean (picture, 0, 0, 1, 0.01, GREY (15.0 / 16 / 4));
}

static void
test_mattes_leave_no_marks (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {" MATTE "}, 'scene': {'objects': [" WALL ", {'mesh': 'cube'}], 'lights': "
      "[{'direction': [1, 0, 1]}, {'type': 'point'}], 'background': [0.5, 0.5, 0.5, 0.5], "
      "'camera': {'position': [0, 0, 9], 'target': [0, 0, 0]}}");

  for (Method method = CPU_GLOBAL; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture = test_render (document, method, 16, 2);

    assert_mean (picture, 0, 0, 16, 1e-6, GREY (0.25));
  }
}

/* It is cropped to the frame, and the same on the matte surface, at the left, as beside it. */
static void
test_backplate (void)
{
  float rgba[6 * 4 * 4];

  for (guint i = 0; i < G_N_ELEMENTS (rgba); i++)
    rgba[i] = i % 4 == 3 ? 1 : (float) i / 128;
  test_write_image ("photograph.exr", 6, 4, rgba);

  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {" MATTE "}, 'scene': {'objects': [{'mesh': 'plane', 'position': "
      "[-1, 0, 0]}], 'backplate': 'photograph.exr', 'camera': {'position': [0, 0, 2],"
      " 'target': [0, 0, 0]}}");

  for (Method method = CPU_GLOBAL; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture = test_render (document, method, 4, 4);

    for (guint i = 0; i < 16; i++) {
      const float *texel = rgba + (gsize) 4 * (i / 4 * 6 + i % 4 + 1);

      assert_mean (picture, i % 4, i / 4, 1, 1e-4, texel[0], texel[1], texel[2]);
    }
  }
}

static InlayEffects
find_effects (const char *nodes, const char *objects)
{
  g_autoptr (InlayDocument) document = stage (nodes, objects, "'lights': [{}]", 0, 1);
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (InlayScene) scene = inlay_scene_new (document, assets, 0, NULL);

  return inlay_scene_find_reference_effects (scene);
}

static void
test_reference_effects (void)
{
  g_autofree char *text = inlay_effects_describe (INLAY_EFFECT_CAUSTICS | INLAY_EFFECT_REFRACTION);

  g_assert_cmpint (find_effects (WHITE, WALL), ==, 0);
  g_assert_cmpint (find_effects (WEARING ("white", "pbr", "", "'refractive_caustics': true"), WALL),
                   ==, 0);
  g_assert_cmpint (find_effects (WHITE "," GLASS (CAUSTICS), WALL BALL), ==,
                   INLAY_EFFECT_CAUSTICS | INLAY_EFFECT_REFRACTION | INLAY_EFFECT_BOUNCED_LIGHT |
                       INLAY_EFFECT_REFLECTIONS);
  g_assert_cmpint (find_effects (MATTE "," EMITTER ("1"), WALL GLOWING ("cube", "'scale': 1")) &
                       ~INLAY_EFFECT_REFLECTIONS,
                   ==, INLAY_EFFECT_EMITTERS | INLAY_EFFECT_BOUNCED_LIGHT);
  g_assert_cmpstr (text, ==, "caustics, refraction");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/lamps/points", test_points);
  g_test_add_func ("/lamps/shadows", test_shadows);
  g_test_add_func ("/lamps/soft", test_soft);
  g_test_add_func ("/lamps/mirrored", test_mirrored);
  g_test_add_func ("/lamps/many", test_many);
  g_test_add_func ("/lamps/emitters", test_emitters);
  g_test_add_func ("/lamps/closed-box", test_closed_box);
  g_test_add_func ("/lamps/reflective-caustics", test_reflective_caustics);
  g_test_add_func ("/lamps/refractive-caustics", test_refractive_caustics);
  g_test_add_func ("/lamps/caustic-furnace", test_caustic_furnace);
  g_test_add_func ("/lamps/hurried-photons", test_hurried_photons);
  g_test_add_func ("/lamps/same-on-any-threads", test_same_on_any_threads);
  g_test_add_func ("/lamps/matte", test_matte);
  g_test_add_func ("/lamps/matte-bounce", test_matte_bounce);
  g_test_add_func ("/lamps/matte-under-sky", test_matte_under_sky);
  g_test_add_func ("/lamps/matte-under-sunny-sky", test_matte_under_sunny_sky);
  g_test_add_func ("/lamps/mattes-leave-no-marks", test_mattes_leave_no_marks);
  g_test_add_func ("/lamps/caustics-on-gloss", test_caustics_on_gloss);
  g_test_add_func ("/lamps/caustics-on-smooth-gloss", test_caustics_on_smooth_gloss);
  g_test_add_func ("/lamps/glint", test_glint);
  g_test_add_func ("/lamps/backplate", test_backplate);
  g_test_add_func ("/lamps/reference-effects", test_reference_effects);
  return test_run ();
}
