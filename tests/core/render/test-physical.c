/* The layers of `pbr`, against closed forms and the conservation of energy. */
#include <math.h>

#include "tests/core/render/shots.h"

#define BALL "'mesh': 'sphere'"
/* The plane, seen at 60° from its normal. */
#define SLANTED "'mesh': 'plane', 'scale': 4, 'rotation': [0, 60, 0]"

static void
assert_vanishes (const char *inputs, double tolerance)
{
  g_autoptr (InlayDocument) document = test_exhibit ("pbr", inputs, .object = BALL);

  g_test_message ("%s", inputs);
  for (Method method = CPU_GLOBAL; method <= CPU_DIRECT; method++) {
    g_autoptr (InlayPicture) picture =
        test_render (document, method, 16, method == CPU_GLOBAL ? 256 : 4);

    assert_mean (picture, 6, 6, 4, tolerance, GREY (1));
    assert_mean (picture, 2, 2, 4, tolerance, GREY (1));
    assert_mean (picture, 0, 6, 4, tolerance, GREY (1));
    assert_mean (picture, 6, 0, 4, tolerance, GREY (1));
  }
}

/* Whatever is white vanishes in a uniform environment. */
static void
test_furnace (void)
{
  static const char *const layers[] = {
    "'coat': 1",
    "'coat': 0.5, 'coat_roughness': 0.6, 'metallic': 1",
    "'fuzz': 1",
    "'fuzz': 0.7, 'fuzz_roughness': 1, 'coat': 1",
    "'transmission': 1",
    "'transmission': 1, 'thin_walled': true",
    "'transmission': 1, 'ior': 1",
    "'transmission': 1, 'ior': 1.33, 'coat': 1",
  };

  for (guint i = 0; i < 3 * G_N_ELEMENTS (layers); i++) {
    g_autofree char *inputs = g_strdup_printf ("'roughness': %g, %s", i % 3 / 2.0, layers[i / 3]);

    assert_vanishes (inputs, 0.015);
  }
}

/* The fit of a stretched lobe's albedo is good to 3%. */
static void
test_anisotropic_furnace (void)
{
  for (guint i = 0; i < 8; i++) {
    g_autofree char *inputs = g_strdup_printf ("'metallic': 1, 'roughness': %g, 'anisotropy': %g",
                                               (1 + i % 4) / 4.0, i < 4 ? 0.5 : 1);

    assert_vanishes (inputs, 0.03);
  }
}

/* Under a sky that is aimed at, aimed and scattered rays share the light by their densities. The
 * shares add up to one only if sampling and evaluation agree. */
static void
test_sampling_matches_evaluation (void)
{
  static const char *const looks[] = {
    "'transmission': 1, 'roughness': 0.8",
    "'transmission': 1, 'roughness': 0.8, 'thin_walled': true",
    "'fuzz': 1, 'coat': 1, 'coat_roughness': 0.5",
    "'anisotropy': 0.8, 'roughness': 0.6, 'metallic': 0.5, 'transmission': 0.5",
  };
  float rgba[8 * 4 * 4];

  for (guint i = 0; i < G_N_ELEMENTS (rgba); i++)
    rgba[i] = i == 0 ? 1.001f : 1;
  test_write_image ("sky.exr", 8, 4, rgba);
  for (guint i = 0; i < 2 * G_N_ELEMENTS (looks); i++) {
    g_autoptr (InlayDocument) document = test_exhibit (
        "pbr", looks[i / 2], .surroundings = "'environment': {'file': 'sky.exr'}",
        .object = i % 2 ? SLANTED : "'mesh': 'plane', 'scale': 4, 'rotation': [0, 140, 0]");
    g_autoptr (InlayPicture) picture = test_render (document, CPU_GLOBAL, 8, 512);

    g_test_message ("%s", looks[i / 2]);
    assert_mean (picture, 0, 0, 8, 0.015, GREY (1));
  }
}

/* A polished coat of index 1.5 reflects 4%, and shows 96% of its colour times the base's. */
static void
test_coat (void)
{
  const Exhibit tinted = { "pbr", .inputs =
                                      "'color': 0.5, 'specular': 0, 'coat': 1, 'coat_ior': 1.5,"
                                      "'coat_color': [1, 0.5, 0], 'coat_darkening': 0" };
  const Exhibit darkened = { "pbr",
                             .inputs = "'color': 0.5, 'specular': 0, 'coat': 1, 'coat_ior': 1.5" };
  const double k = 1 - (1 - (0.04 + 0.96 / 21)) / (1.5 * 1.5);

  assert_shows (&tinted, CPU_GLOBAL, 0.002, 0.52, 0.28, 0.04);
  assert_shows (&darkened, CPU_DIRECT, 0.002, GREY (0.04 + 0.48 * (1 - k) / (1 - 0.5 * k)));
}

/* At 60°, fuzz of roughness 1 catches 0.3 + 0.5 · 0.5². */
static void
test_fuzz (void)
{
  const Exhibit velvet = { "pbr",
                           "'color': [0, 0.5, 0], 'specular': 0, 'fuzz': 1, 'fuzz_roughness': 1,"
                           "'fuzz_color': [1, 0, 0.5]",
                           .object = SLANTED };

  assert_shows (&velvet, CPU_GLOBAL, 0.002, 0.425, 0.5 * 0.575, 0.5 * 0.425);
}

static void
test_specular_color (void)
{
  const Exhibit tinted = { "pbr", .inputs = "'color': 0, 'roughness': 0, 'ior': 3, 'specular': 0.8,"
                                            "'specular_color': [1, 0.5, 0]" };

  assert_shows (&tinted, CPU_GLOBAL, 0.002, 0.2, 0.1, 0);
}

/* A white metal seen head on, under a sun of π that lies @angle off the normal along the axis whose
 * alpha is @own: π D G / 4. */
static double
stretched_highlight (double angle, double own, double other)
{
  const double spread = pow (sin (angle / 2) / own, 2) + pow (cos (angle / 2), 2);
  const double masking = 2 / (1 + sqrt (1 + pow (own * tan (angle), 2)));

  return masking / (4 * own * other * spread * spread);
}

/* The stretch follows the object, the texture space and the rotation. */
static void
test_anisotropy (void)
{
#define BRUSHED "'metallic': 1, 'roughness': 0.25, 'anisotropy': 0.5"
#define TURNED "'s': {'type': 'planar_space', 'inputs': {'up': [1, 0, 0], 'clip': false}}"
  const double along = 0.0625 * sqrt (2 / 1.25);
  const double wide = stretched_highlight (atan (0.2), along, along / 2);
  const double narrow = stretched_highlight (atan (0.2), along / 2, along);
  const Exhibit lengthwise[] = {
    { "pbr", .inputs = BRUSHED, .sun = "[1, 0, 5]" },
    { "pbr", .inputs = BRUSHED ", 'anisotropy_rotation': 45", .sun = "[1, 1, 7.07107]" },
    { "pbr", .inputs = BRUSHED, .sun = "[0, 1, 5]",
      .object = "'mesh': 'plane', 'rotation': [0, 0, 90]" },
    { "pbr", .inputs = BRUSHED, .nodes = TURNED, .slots = "'texture_space': {'from': 's'}",
      .sun = "[0, 1, 5]" },
  };
  const Exhibit crosswise = { "pbr", .inputs = BRUSHED, .sun = "[0, 1, 5]" };

  /* What comes back from between the facets adds about 0.5%. */
  for (guint i = 0; i < G_N_ELEMENTS (lengthwise); i++)
    assert_shows (&lengthwise[i], CPU_DIRECT, 0.01 * wide, GREY (wide));
  assert_shows (&crosswise, CPU_DIRECT, 0.01 * narrow, GREY (narrow));
}

/* A wall at z = -3 that shows its own x, plus 5. */
#define RULER_NODES                                                                                \
  "'at': {'type': 'coordinates'}, 'x': {'type': 'mix', 'inputs': {'a': 5, 'b': 15, 't': {'from': " \
  "'at.x'}}}, 'ruler': {'type': 'material', 'inputs': {'color': {'from': 'x'}}}"
#define RULER "{'mesh': 'plane', 'material': 'ruler', 'position': [0, 0, -3], 'scale': 10}"
#define DARK "'environment': {'color': [0, 0, 0]}"

static void
assert_through_glass (const char *inputs, const char *turn, double expected)
{
  g_autofree char *object =
      g_strdup_printf ("'mesh': 'plane', 'scale': 2, 'rotation': [0, %s, 0]", turn);
  g_autoptr (InlayDocument) document = test_exhibit ("pbr", inputs, RULER_NODES, .others = RULER,
                                                     .object = object, .surroundings = DARK);
  g_autoptr (InlayPicture) picture = test_render (document, CPU_GLOBAL, 16, 256);

  assert_mean (picture, 7, 7, 2, 0.02, GREY (expected));
}

/* Snell's law. The plane's normal is turned 30° towards +X, or away from the camera. From inside,
 * it reflects what it would from the way that the ray leaves by. */
static void
test_refraction (void)
{
#define CLEAR "'transmission': 1, 'roughness': 0, 'specular': 0"
  const double entering = asin (0.5 / 1.5);
  const double leaving = asin (0.5 * 1.5);
  const double difference = leaving - G_PI / 6;
  const double schlick = 0.04 + 0.96 * pow (1 - cos (leaving), 5);

  assert_through_glass (CLEAR, "30", 5 - 3 * tan (G_PI / 6 - entering));
  assert_through_glass (CLEAR ", 'thin_walled': true", "30", 5);
  assert_through_glass (CLEAR, "210", 5 + 3 * tan (difference));
  assert_through_glass ("'transmission': 1, 'roughness': 0", "210",
                        (1 - schlick) * (5 + 3 * tan (difference)));
  /* Past the critical angle of 41.8°, all of it goes back into the dark. */
  assert_through_glass (CLEAR, "223", 0);
}

/* A pane shows the background, less its 4%, under every kind of lighting. */
static void
test_pane (void)
{
  const Exhibit pane = {
    "pbr",
    .inputs =
        "'transmission': 1, 'roughness': 0, 'thin_walled': true, 'transmission_color': [1, 0.5, 0]",
    .surroundings = "'environment': {'color': [1, 1, 1]}, 'background': [0.5, 0.5, 0.5, 1]"
  };
  g_autoptr (InlayDocument) document = test_exhibit_document (&pane);
  g_autoptr (GArray) ways = test_probe_at (document, 0.5f, 0.5f);

  assert_shows (&pane, CPU_GLOBAL, 0.003, 0.52, 0.28, 0.04);
  assert_probed (ways, opacity, 1, 1, 1);
  assert_probed (ways, through, 0, 0, 0);
}

/* In the dark, direct lighting shows only the share of the background that goes straight through.
 */
static void
test_direct_clarity (void)
{
#define BACKLIT DARK ", 'background': [1, 1, 1, 1]"
  const double bend = (1 - cos (G_PI / 3 - asin (sin (G_PI / 3) / 1.5))) / 0.04;
  const Exhibit slanted = { "pbr", CLEAR, .object = SLANTED, .surroundings = BACKLIT };
  const Exhibit unbent[] = {
    { "pbr", CLEAR, .surroundings = BACKLIT },
    { "pbr", CLEAR ", 'thin_walled': true", .object = SLANTED, .surroundings = BACKLIT },
    { "pbr", CLEAR, .object = "'mesh': 'plane', 'scale': 4, 'rotation': [0, 240, 0]",
      .surroundings = BACKLIT },
  };

  assert_shows (&slanted, CPU_DIRECT, 0.002, GREY (1 / (1 + bend * bend)));
  for (guint i = 0; i < G_N_ELEMENTS (unbent); i++)
    assert_shows (&unbent[i], CPU_DIRECT, 0.002, GREY (1));
}

/* A ball turns the world over, and tints it twice: its top shows the ground, and its foot the sky.
 */
static void
test_ball_inverts (void)
{
  float rgba[32 * 16 * 4];

  for (guint i = 0; i < G_N_ELEMENTS (rgba); i++)
    rgba[i] = i < G_N_ELEMENTS (rgba) / 2 || i % 4 == 3;
  test_write_image ("horizon.exr", 32, 16, rgba);

  g_autoptr (InlayDocument) document =
      test_exhibit ("pbr", CLEAR ", 'transmission_color': [1, 0.5, 0]", .object = BALL,
                    .surroundings = "'environment': {'file': 'horizon.exr'}");

  for (Method method = CPU_DIRECT; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture = test_render (document, method, 64, 4);
    const float *top = test_pixel (picture, 32, 4);
    const float *foot = test_pixel (picture, 32, 59);

    /* Both are seen at about 60°, where a sixth goes straight, to the horizon. */
    g_assert_cmpfloat (top[0], <, 0.15);
    g_assert_cmpfloat (foot[0], >, 0.85);
    g_assert_cmpfloat_with_epsilon (foot[1], 0.25 * foot[0], 0.002);
  }
}

/* Out of view, a sheet of glass lies between the sun and a matte. */
static void
test_glass_shadow (void)
{
  const Exhibit shaded = {
    "matte", .inputs = "",
    .nodes =
        "'g': {'type': 'pbr', 'inputs': {'transmission': 1, 'transmission_color': [1, 0.5, 0]}},"
        "'glass': {'type': 'material', 'inputs': {'reflectance': {'from': 'g'}}}",
    .others = "{'mesh': 'plane', 'material': 'glass', 'position': [0, 30, 40], 'scale': 2}",
    .sun = "[0, 3, 4]"
  };
  const double passing = 0.8 * (1 - (0.04 + 0.96 / 21));

  assert_shows (&shaded, CPU_GLOBAL, 0.004, passing, passing / 2, 0);
}

/* All the layers at once, under decals that spread them over two windows of leaves. */
static void
test_back_ends_agree (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'at': {'type': 'coordinates'},"
      "'a': {'type': 'pbr', 'inputs': {'transmission': 0.8, 'transmission_color': [1, 0.7, 0.4]}},"
      "'b': {'type': 'pbr', 'inputs': {'metallic': 1, 'anisotropy': 0.8, 'specular_color': 0.7}},"
      "'c': {'type': 'pbr', 'inputs': {'color': [0.5, 0, 0], 'coat': 1, 'fuzz': 0.5}},"
      "'d': {'type': 'decal', 'inputs': {'selector': {'from': 'at.x'},"
      "'base_reflectance': {'from': 'a'}, 'decal_reflectance': {'from': 'b'}}},"
      "'e': {'type': 'decal', 'inputs': {'selector': {'from': 'at.y'},"
      "'base_reflectance': {'from': 'd'}, 'decal_reflectance': {'from': 'c'}}},"
      "'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'e'}}}},"
      "'scene': {'objects': [{'mesh': 'sphere', 'material': 'm', 'scale': [1, 0.8, 1]}], 'lights': "
      "[]}");
  g_autoptr (InlayPicture) cpu = test_render (document, CPU_DIRECT, 64, 4);
  g_autoptr (InlayPicture) gl = test_render (document, GL_DIRECT, 64, 4);

  g_assert_cmpfloat (test_difference (cpu, gl), <, 0.25 / 255);
}

static guint
parts_of (const char *inputs, InlayCompileFlags flags)
{
  g_autoptr (InlayDocument) document = test_exhibit ("pbr", inputs);
  g_autoptr (InlayProgram) program = test_compile (document, flags);

  return program->leaf_parts;
}

static void
test_unused_layers_cost_nothing (void)
{
  const guint gloss = INLAY_LEAF_PART (INLAY_OP_LEAF_GLOSS);
  const guint coat = INLAY_LEAF_PART (INLAY_OP_LEAF_COAT);

  g_assert_cmphex (parts_of ("", INLAY_COMPILE_EDITABLE), ==, gloss);
  g_assert_cmphex (parts_of ("'coat': 0", INLAY_COMPILE_EDITABLE), ==, gloss | coat);
  g_assert_cmphex (parts_of ("'coat': 0, 'fuzz': 0, 'transmission': 0, 'anisotropy': 0,"
                             "'specular_color': 1",
                             INLAY_COMPILE_FINAL),
                   ==, gloss);
  g_assert_cmphex (parts_of ("'specular': 0, 'anisotropy': 1, 'coat': 1", INLAY_COMPILE_FINAL), ==,
                   coat);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/physical/furnace", test_furnace);
  g_test_add_func ("/physical/anisotropic-furnace", test_anisotropic_furnace);
  g_test_add_func ("/physical/sampling-matches-evaluation", test_sampling_matches_evaluation);
  g_test_add_func ("/physical/coat", test_coat);
  g_test_add_func ("/physical/fuzz", test_fuzz);
  g_test_add_func ("/physical/specular-color", test_specular_color);
  g_test_add_func ("/physical/anisotropy", test_anisotropy);
  g_test_add_func ("/physical/refraction", test_refraction);
  g_test_add_func ("/physical/pane", test_pane);
  g_test_add_func ("/physical/direct-clarity", test_direct_clarity);
  g_test_add_func ("/physical/ball-inverts", test_ball_inverts);
  g_test_add_func ("/physical/glass-shadow", test_glass_shadow);
  g_test_add_func ("/physical/back-ends-agree", test_back_ends_agree);
  g_test_add_func ("/physical/unused-layers-cost-nothing", test_unused_layers_cost_nothing);
  return test_run ();
}
