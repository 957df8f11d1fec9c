/* Light against closed forms, on both back ends wherever both draw it. */
#include <math.h>

#include "tests/core/render/shots.h"

#define DARK "'environment': {'color': [0, 0, 0]}"
#define SUN(direction)                                                                             \
  "'lights': [{'type': 'sun', 'direction': " direction ", 'intensity': 3.14159265}]"

/* Defines the material @name. */
#define LOOK(name, type, inputs, slots)                                                            \
  "'" name "': {'type': 'material', 'inputs': {" slots "'reflectance': {'from': '" name "-r'}}},"  \
  "'" name "-r': {'type': '" type "', 'inputs': {" inputs "}}"

static void
test_sun (void)
{
  g_autoptr (InlayDocument) document =
      test_exhibit ("matte", "'color': [1, 0.5, 0.25]", .sun = "[3, 0, 4]");

  for (Method method = 0; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture = test_render (document, method, 16, 4);

    assert_mean (picture, 0, 0, 16, 1e-4, 0.8, 0.4, 0.2);
  }
}

/* Seen from behind, and stretched: the slope of 1.5 in the object is 0.75 in the world. */
static void
test_bump_in_the_world (void)
{
  g_autoptr (InlayDocument) document = test_exhibit (
      "matte", "", .slots = "'displacement': {'from': 'h'}",
      .nodes = "'h': {'type': 'displace', 'inputs': {'height': {'from': 'at.x'}, 'scale': 1.5}},"
               "'at': {'type': 'coordinates'}",
      .object = "'mesh': 'plane', 'scale': [2, 1, 1], 'rotation': [0, 180, 0]",
      .sun = "[-4, 0, 3]");

  for (Method method = CPU_DIRECT; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture = test_render (document, method, 16, 1);

    assert_mean (picture, 0, 0, 16, 1e-4, GREY (0.6 * 0.8 + 0.8 * 0.6));
  }
}

/* Head on, GGX gives F0 / (4 α²) for a sun of π. With F0 = 0.04, what comes back from between the
 * facets adds under 0.4%. Half of each of two roughnesses is the mean of their highlights, which no
 * one roughness gives. */
static void
test_highlights_blend (void)
{
  g_autoptr (InlayDocument) document = test_exhibit (
      "decal",
      "'selector': 0.5, 'base_reflectance': {'from': 'a'}, 'decal_reflectance': {'from': 'b'}",
      .nodes = "'a': {'type': 'pbr', 'inputs': {'roughness': 0.3}},"
               "'b': {'type': 'pbr', 'inputs': {'roughness': 0.5}}",
      .slots = "'color': 0", .sun = "[0, 0, 1]");
  const double expected = (0.01 / pow (0.3, 4) + 0.01 / pow (0.5, 4)) / 2;

  for (Method method = 0; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture = test_render (document, method, 8, 1);

    assert_mean (picture, 0, 0, 8, 0.004 * expected, GREY (expected));
  }
}

/* Whatever is white vanishes in a uniform environment. The fit of GGX's albedo is good to 1%. */
static void
test_furnace (void)
{
  for (guint i = 0; i < 9; i++) {
    const guint metallic = i / 3;
    g_autofree char *inputs =
        g_strdup_printf ("'metallic': %g, 'roughness': %g", metallic / 2.0, i % 3 / 2.0);
    g_autoptr (InlayDocument) document = test_exhibit ("pbr", inputs, .object = "'mesh': 'sphere'");

    for (Method method = 0; method <= (i == 4 ? GL_DIRECT : CPU_DIRECT); method++) {
      g_autoptr (InlayPicture) picture =
          test_render (document, method, 16, method == CPU_GLOBAL ? 256 : 4);

      assert_mean (picture, 6, 6, 4, 0.01, GREY (1));
      assert_mean (picture, 2, 2, 4, 0.01, GREY (1));
    }
  }
}

/* Inside a closed ball that emits 1 and reflects about half, each bounce adds half the last. */
static void
test_bounces (void)
{
  g_autoptr (InlayDocument) document = test_exhibit (
      "pbr", "'color': 0.5, 'specular': 0, 'emission': 1", .object = "'mesh': 'cube', 'scale': 9");
  g_autoptr (InlayScene) scene = test_scene (document);
  InlayShot shot = test_shot (scene, CPU_GLOBAL, 16, 64);

  for (shot.bounces = 0; shot.bounces < 16; shot.bounces = 2 * shot.bounces + 1) {
    g_autoptr (InlayPicture) picture =
        inlay_render (scene, &shot, &(InlayRenderOptions){ 0 }, NULL);

    assert_mean (picture, 0, 0, 16, 0.002, GREY (2 - pow (0.5, shot.bounces + 1)));
  }
}

/* A glowing wall behind the camera is seen in a mirror, and does not light a matte. */
static void
test_glow_lights_nothing (void)
{
  static const char *const walls[] = {
    LOOK ("glow", "constant", "'color': [1, 0.5, 0]", ""),
    LOOK ("glow", "super_shader", "'emit': [1, 0.5, 0], 'diffuse': 0, 'specular': 0", ""),
  };
  static const char matte[] = LOOK ("m", "matte", "", "");
  static const char mirror[] = LOOK ("mirror", "pbr", "'metallic': 1, 'roughness': 0", "");

  for (guint i = 0; i < G_N_ELEMENTS (walls); i++) {
    g_autoptr (InlayDocument) document =
        test_document ("'nodes': {%s, %s, %s}, 'scene': {'objects': ["
                       "{'mesh': 'plane', 'material': 'm', 'position': [-1, 0, 0]},"
                       "{'mesh': 'plane', 'material': 'mirror', 'position': [1, 0, 0]},"
                       "{'mesh': 'plane', 'material': 'glow', 'position': [0, 0, 6], 'scale': 50}],"
                       "'lights': []," FRONT_CAMERA "," DARK "}",
                       matte, mirror, walls[i]);
    g_autoptr (InlayPicture) picture = test_render (document, CPU_GLOBAL, 16, 16);

    assert_mean (picture, 0, 4, 8, 0, GREY (0));
    assert_mean (picture, 8, 4, 8, 0.01, 1, 0.5, 0);
  }
}

#define GEL(name, alpha, filter)                                                                   \
  LOOK (name, "constant", "'color': [1, 1, 0]", "'transparency': {'from': '" name "-t'},")         \
  ", '" name "-t': {'type': 'transparency', 'inputs': {'alpha': " alpha ", 'filter': " filter "}}"

/* The near plane is listed first. Each gives opacity · yellow + through · what is behind. */
static void
test_see_through (void)
{
  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {%s, %s}, 'scene': {'background': [0.2, 0.4, 0.8, 0.5], 'objects': ["
                     "{'mesh': 'plane', 'material': 'near', 'position': [0, 0, 1]},"
                     "{'mesh': 'plane', 'material': 'far'}]," FRONT_CAMERA "}",
                     GEL ("near", "[0.5, 0.25, 0]", "0"), GEL ("far", "0.5", "[1, 0, 0.5]"));
  const double behind = 0.212671 * 0.5 + 0.715160 * 0.75 * 0.5 + 0.072169 * 0.75;

  for (Method method = 0; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture = test_render (document, method, 8, 1);

    for (guint i = 0; i < 64; i++)
      assert_mean (picture, i % 8, i / 8, 1, 1e-4, 0.5 + 0.5 * (0.5 + 0.1),
                   0.25 + 0.75 * (0.5 + 0.5 * 0.2), 0.75 * 0.4);
    g_assert_cmpfloat_with_epsilon (test_pixel (picture, 2, 3)[3], 1 - 0.5 * behind, 1e-4);
  }
}

/* Out of view, a wall shades the picture's top right, and two gels its top left. */
static void
test_shadows (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {%s, %s}, 'scene': {%s, 'objects': [{'mesh': 'plane', 'material': 'm'},"
      "{'mesh': 'plane', 'material': 'm', 'position': [1, 4, 4]},"
      "{'mesh': 'plane', 'material': 'gel', 'position': [-1, 4, 4]},"
      "{'mesh': 'plane', 'material': 'gel', 'position': [-1, 2.5, 2]}]," FRONT_CAMERA "," DARK "}",
      LOOK ("m", "matte", "", ""), GEL ("gel", "1", "[1, 0.5, 0.25]"), SUN ("[0, 3, 4]"));

  for (Method method = CPU_DIRECT; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture = test_render (document, method, 32, 4);

    assert_mean (picture, 20, 2, 8, 1e-3, GREY (0));
    assert_mean (picture, 2, 2, 8, 2e-3, 0.8, 0.2, 0.05);
    assert_mean (picture, 2, 22, 8, 1e-3, GREY (0.8));
  }
}

/* A plate of 2 mm floats 0.5 mm over a floor of 1 km, and still shades it. Tilted, the floor does
 * not shade itself. */
static void
test_vast_floor (void)
{
  g_autoptr (InlayDocument) level = test_document (
      "'nodes': {%s}, 'scene': {%s, 'objects': [{'mesh': 'plane', 'scale': 500},"
      "{'mesh': 'plane', 'scale': 0.001, 'position': [0, 0.001, 0.0005]}],"
      "'camera': {'position': [0, 0, 0.1], 'target': [0, 0, 0], 'height': 0.002}," DARK "}",
      LOOK ("m", "matte", "", ""), SUN ("[0, 4, 3]"));
  g_autoptr (InlayDocument) tilted =
      test_exhibit ("matte", "", .object = "'mesh': 'plane', 'scale': 500, 'rotation': [60, 0, 23]",
                    .sun = "[0, 0, 1]");
  g_autoptr (InlayPicture) shaded = test_render (level, CPU_DIRECT, 16, 4);
  g_autoptr (InlayPicture) clear = test_render (tilted, CPU_DIRECT, 16, 4);

  assert_mean (shaded, 6, 9, 3, 0, GREY (0));
  assert_mean (shaded, 6, 14, 2, 1e-4, GREY (0.6));
  assert_mean (clear, 0, 0, 16, 1e-4, GREY (0.5));
}

/* Bounced rays pass through by chance. A half-covering white shell loses nothing in a furnace. */
static void
test_see_through_furnace (void)
{
  g_autoptr (InlayDocument) document = test_exhibit (
      "matte", "", .slots = "'transparency': [0.2, 0.3, 0.4]", .object = "'mesh': 'cube'");
  g_autoptr (InlayPicture) picture = test_render (document, CPU_GLOBAL, 16, 256);

  assert_mean (picture, 2, 2, 12, 0.01, GREY (1));
}

/* A sky of 0.1 with one texel of 200,000, about 25° from +Z. Aimed rays must find it at once. */
static void
test_small_bright_sky (void)
{
  enum {
    WIDTH = 128,
    HEIGHT = 64,
    COLUMN = 6,
    ROW = 25
  };
  g_autofree float *rgba = g_new (float, (gsize) WIDTH *HEIGHT * 4);
  const double polar = G_PI * (ROW + 0.5) / HEIGHT;
  const double cosine = sin (polar) * cos (2 * G_PI * (COLUMN + 0.5) / WIDTH);
  const double area = sin (polar) * 2 * G_PI * G_PI / (WIDTH * HEIGHT);

  for (guint i = 0; i < WIDTH * HEIGHT * 4; i++)
    rgba[i] = i % 4 == 3 ? 1 : i / 4 == ROW * WIDTH + COLUMN ? 200000 : 0.1f;
  test_write_image ("sky.exr", WIDTH, HEIGHT, rgba);

  g_autoptr (InlayDocument) document =
      test_exhibit ("matte", "", .surroundings = "'environment': {'file': 'sky.exr'}");
  const double expected = 0.1 + 200000 * area * cosine / G_PI;

  for (Method method = 0; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture =
        test_render (document, method, 16, method == CPU_GLOBAL ? 256 : 1);

    assert_mean (picture, 0, 0, 16, 0.01 * expected, GREY (expected));
    assert_mean (picture, 5, 5, 1, 0.02 * expected, GREY (expected));
  }
}

/* Nothing occludes a ball, so the filtered maps must come near to what tracing finds. */
static void
test_direct_is_near_global (void)
{
  g_autoptr (InlayDocument) document = test_document ("'nodes': {" LOOK (
      "m", "pbr", "'color': [0.8, 0.4, 0.1], 'roughness': 0.4, 'metallic': 0.5", "") "}");
  g_autoptr (InlayPicture) global = test_render (document, CPU_GLOBAL, 32, 256);
  g_autoptr (InlayPicture) direct = test_render (document, CPU_DIRECT, 32, 64);

  g_assert_cmpfloat (test_difference (global, direct), <, 0.005);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/lighting/sun", test_sun);
  g_test_add_func ("/lighting/bump-in-the-world", test_bump_in_the_world);
  g_test_add_func ("/lighting/highlights-blend", test_highlights_blend);
  g_test_add_func ("/lighting/furnace", test_furnace);
  g_test_add_func ("/lighting/bounces", test_bounces);
  g_test_add_func ("/lighting/glow-lights-nothing", test_glow_lights_nothing);
  g_test_add_func ("/lighting/see-through", test_see_through);
  g_test_add_func ("/lighting/shadows", test_shadows);
  g_test_add_func ("/lighting/vast-floor", test_vast_floor);
  g_test_add_func ("/lighting/see-through-furnace", test_see_through_furnace);
  g_test_add_func ("/lighting/small-bright-sky", test_small_bright_sky);
  g_test_add_func ("/lighting/direct-is-near-global", test_direct_is_near_global);
  return test_run ();
}
