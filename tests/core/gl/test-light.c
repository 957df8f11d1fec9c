/* Suns, shadows and leaves. */
#include <math.h>

#include "core/gl/shadows.h"
#include "tests/core/gl/fixture.h"

#define AMBER FILM ("amber", "0", "1", "[0.9, 0.5, 0.1]")
#define FLOOR "{'mesh': 'plane', 'material': 'white'}"
/* What is at (x + z, y, z) shades (x, y, 0), where a lit white matte shows 1. */
#define SLANTED_SUN "{'type': 'sun', 'direction': [1, 0, 1], 'intensity': 4.44288294}"
#define SUNLIT FRONT_CAMERA ", " DARK_SKY ", 'lights': [" SLANTED_SUN "]"

static void
assert_grey (const InlayPicture *picture, guint x, guint y, double grey, double tolerance)
{
  assert_pixel_within (tolerance, picture, x, y, grey, grey, grey, 1);
}

/* No acne at any angle, on either side, in either kind of shadow map. */
static void
test_lone_plane (void)
{
  static const char *const materials[] = {
    WHITE_MATTE,
    MATERIAL ("white", "matte", "", "'transparency': 0.5, "),
  };
  static const double angles[] = { 0, 20, 45, 70, 85, 89.5, 100 };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (angles); i++) {
    double angle = angles[i / 2] * G_PI / 180;
    g_autoptr (InlayScene) scene = fixture_scene (
        materials[i % 2],
        FRONT_CAMERA ", " DARK_SKY ", 'lights': [" UNIT_SUN (
            "[%.9f, %.9f, %.9f]") "], "
                                  "'objects': [{'mesh': 'plane', 'rotation': [0, %d, 0]}]",
        0.8 * sin (angle), 0.6 * sin (angle), cos (angle), i % 3 == 0 ? 180 : 0);
    g_autoptr (InlayPicture) picture = fixture_draw (scene, 40, 4);

    for (guint pixel = 0; pixel < 40 * 40; pixel++)
      assert_grey (picture, pixel % 40, pixel / 40, MAX (cos (angle), 0) * (i % 2 ? 0.5 : 1), 1e-5);
  }
}

/* An ellipsoid with the half axes @scale, in a world of any size and far from its origin. */
static void
assert_lit_ellipsoid (const double scale[3], double unit, double offset)
{
  static const double sun[3] = { 0.8, 0.48, 0.36 };
  g_autoptr (InlayScene) scene = fixture_scene (
      WHITE_MATTE,
      DARK_SKY
      ", 'lights': [" UNIT_SUN ("[0.8, 0.48, 0.36]") "], "
                                                     "'camera': {'position': [%g, 0, %g], "
                                                     "'target': [%g, 0, 0], 'height': %g}, "
                                                     "'objects': [{'mesh': 'sphere', 'position': "
                                                     "[%g, 0, 0], 'scale': [%g, %g, %g]}]",
      offset, 10 * unit, offset, 2 * unit, offset, scale[0] * unit, scale[1] * unit,
      scale[2] * unit);
  g_autoptr (InlayPicture) picture = fixture_draw (scene, 96, 1);

  for (guint pixel = 0; pixel < 96 * 96; pixel++) {
    double x = fixture_place (picture, pixel % 96) / fabs (scale[0]);
    double y = -fixture_place (picture, pixel / 96) / scale[1];
    if (x * x + y * y > 0.9)
      continue;

    double n[3] = { x / fabs (scale[0]), y / scale[1], sqrt (1 - x * x - y * y) / scale[2] };
    double cosine =
        (n[0] * sun[0] + n[1] * sun[1] + n[2] * sun[2]) / hypot (hypot (n[0], n[1]), n[2]);
    assert_grey (picture, pixel % 96, pixel / 96, MAX (cosine, 0), 3e-3);
  }
}

/* A tile of 8 cm, 2 cm above a floor of 80 m. Its shadow is 8 pixels a side and no more. */
static void
test_small_on_vast (void)
{
  static const char *const lights[] = {
    SLANTED_SUN, "{'type': 'point', 'position': [30, 0, 30], 'intensity': 7997.19}"
  };

  for (guint i = 0; i < 3 * G_N_ELEMENTS (lights); i++) {
    const double x = 0.013 * i;
    g_autoptr (InlayScene) scene = fixture_scene (
        WHITE_MATTE,
        DARK_SKY ", 'lights': [%s], "
                 "'camera': {'position': [%g, 0, 0.01], 'target': [%g, 0, 0], 'height': 0.32}, "
                 "'objects': [{'mesh': 'plane', 'scale': 40},"
                 "{'mesh': 'plane', 'scale': 0.04, 'position': [%g, 0, 0.02]}]",
        lights[i % 2], x, x, x + 0.02);
    g_autoptr (InlayPicture) picture = fixture_draw (scene, 32, 1);

    for (guint column = 0; column < 32; column++)
      for (guint row = 0; row < 32; row++)
        assert_grey (picture, column, row, column - 12 < 8 && row - 12 < 8 ? 0 : 1, 0.02);
  }
}

static void
test_lone_sphere (void)
{
  assert_lit_ellipsoid ((const double[]){ 1, 1, 1 }, 1, 0);
  assert_lit_ellipsoid ((const double[]){ 1, 1, 1 }, 1e-3, 0);
  assert_lit_ellipsoid ((const double[]){ 1, 1, 1 }, 1e3, 0);
  assert_lit_ellipsoid ((const double[]){ 1, 1, 1 }, 1, 5000);
  assert_lit_ellipsoid ((const double[]){ -0.5, 1, 0.75 }, 1, 0);
}

/* The shadow's edges fall between the right two of 256 pixels, however large the floor is. */
static void
test_cast_shadow (void)
{
  for (int floor_size = 1; floor_size <= 1000; floor_size *= 1000) {
    g_autoptr (InlayScene) scene = fixture_scene (
        WHITE_MATTE,
        SUNLIT ", 'objects': [{'mesh': 'plane', 'scale': [%d, %d, 1]}, "
               "{'mesh': 'plane', 'position': [2, 0.25, 2], 'scale': [0.5, 0.25, 1]}]",
        floor_size, floor_size);
    g_autoptr (InlayPicture) picture = fixture_draw (scene, 256, 1);

    for (guint y = 0; y < 256; y++)
      for (guint x = 0; x < 256; x++)
        assert_grey (picture, x, y, x >= 64 && x < 192 && y >= 64 && y < 128 ? 0 : 1, 1e-5);
  }
}

/* Light must not creep under a sheet that is a two-hundredth of its width above the floor. */
static void
test_contact (void)
{
  g_autoptr (InlayScene) scene =
      fixture_scene (WHITE_MATTE, DARK_SKY
                     ", 'lights': [" SLANTED_SUN "], "
                     "'camera': {'position': [0, 0, 0.005], 'target': [0, 0, 0], 'height': 1}, "
                     "'objects': [" FLOOR ", {'mesh': 'plane', 'position': [0, 0, 0.01]}]");
  g_autoptr (InlayPicture) picture = fixture_draw (scene, 16, 1);

  for (guint pixel = 0; pixel < 16 * 16; pixel++)
    assert_grey (picture, pixel % 16, pixel / 16, 0, 1e-5);
}

static void
test_eight_suns (void)
{
  g_autoptr (GString) suns = g_string_new (NULL);

  /* Only the last is hidden from the middle of the floor. */
  for (int i = 0; i < INLAY_MAX_SUNS - 1; i++)
    g_string_append_printf (suns, UNIT_SUN ("[0, %d, 1]") ", ", i - 3);

  g_autoptr (InlayScene) scene = fixture_scene (
      WHITE_MATTE,
      FRONT_CAMERA ", " DARK_SKY ", 'lights': [%s" SLANTED_SUN "], 'objects': [" FLOOR
                   ", {'mesh': 'plane', 'position': [2, 0, 2], 'scale': [0.2, 0.2, 1]}]",
      suns->str);
  g_autoptr (InlayPicture) picture = fixture_draw (scene, 3, 1);
  double seven = 1 + 2 * (1 / sqrt (2) + 1 / sqrt (5) + 1 / sqrt (10));

  assert_grey (picture, 1, 1, seven, 1e-5);
  assert_grey (picture, 0, 0, seven + 1, 1e-5);
}

/* Two filters overlap, and a third is under the floor, where it shades nothing. */
static void
test_coloured_shadows (void)
{
  g_autoptr (InlayScene) scene =
      fixture_scene (WHITE_MATTE ", " AMBER,
                     SUNLIT ", 'objects': [" FLOOR ", "
                            "{'mesh': 'plane', 'material': 'amber', 'position': [4, 0, 3]}, "
                            "{'mesh': 'plane', 'material': 'amber', 'position': [4, 1, 4]}, "
                            "{'mesh': 'plane', 'material': 'amber', 'position': [-1, 0, -1]}]");
  g_autoptr (InlayPicture) picture = fixture_draw (scene, 4, 4);

  assert_pixel_within (1e-4, picture, 0, 3, 1, 1, 1, 1);
  assert_pixel_within (1e-4, picture, 0, 0, 0.9, 0.5, 0.1, 1);
  assert_pixel_within (1e-4, picture, 3, 3, 0.9, 0.5, 0.1, 1);
  assert_pixel_within (1e-4, picture, 3, 0, 0.81, 0.25, 0.01, 1);
}

/* More filters than a sun has maps, over a floor that is see-through itself. */
static void
test_deep_shadows (void)
{
  static const int counts[] = { 3, INLAY_GL_MAX_TINTS + 2 };

  for (gsize i = 0; i < G_N_ELEMENTS (counts); i++) {
    g_autoptr (GString) films = g_string_new (NULL);

    for (int z = 3; z < 3 + counts[i]; z++)
      g_string_append_printf (
          films, ", {'mesh': 'plane', 'material': 'amber', 'position': [%d, 0, %d]}", z, z);

    g_autoptr (InlayScene) scene =
        fixture_scene (MATERIAL ("white", "matte", "", "'transparency': 0.5, ") ", " AMBER,
                       SUNLIT ", 'objects': [" FLOOR "%s]", films->str);
    g_autoptr (InlayPicture) picture = fixture_draw (scene, 3, 1);

    assert_pixel_within (1e-4, picture, 1, 1, 0.5 * pow (0.9, counts[i]),
                         0.5 * pow (0.5, counts[i]), 0.5 * pow (0.1, counts[i]), 1);
  }
}

static void
test_hole (void)
{
  g_autoptr (InlayScene) scene = fixture_scene (
      WHITE_MATTE
      ", 'spot': {'type': 'planar_space', 'inputs': {'origin': [0.5, 0.5, 0]}}, " MATERIAL (
          "punched", "decal",
          "'selector': 1, 'decal_texture_space': {'from': 'spot'}, 'decal_transparency': 0, "
          "'transparency_mode': 'mix'",
          ""),
      SUNLIT ", 'objects': [" FLOOR
             ", {'mesh': 'plane', 'material': 'punched', 'position': [3, 0, 3]}]");
  g_autoptr (InlayPicture) picture = fixture_draw (scene, 32, 1);

  for (guint y = 0; y < 32; y++)
    for (guint x = 0; x < 32; x++)
      assert_grey (picture, x, y, x >= 16 && y < 16 ? 1 : 0, 1e-5);
}

static void
test_white_furnace (void)
{
  g_autoptr (InlayScene) scene =
      fixture_scene (WHITE_MATTE, "'lights': [], 'environment': {'color': [1, 0.5, 2]}, 'objects': "
                                  "[{'mesh': 'sphere'}, {'mesh': 'cube', 'position': [1, 1, 0]}]");
  g_autoptr (InlayPicture) picture = fixture_draw (scene, 24, 4);

  for (guint pixel = 0; pixel < 24 * 24; pixel++)
    assert_pixel (picture, pixel % 24, pixel / 24, 1, 0.5, 2, 1);
}

static char *
describe_paint (int layer)
{
  return g_strdup_printf ("{'type': 'pbr', 'inputs': {'color': [0.%d, 0.5, 0.%d], "
                          "'roughness': 0.%d, 'metallic': %d}}",
                          layer + 1, 9 - layer, layer + 2, layer % 2);
}

static InlayPicture *
draw_in_studio (const char *nodes, const char *reflectance)
{
  g_autofree char *all = g_strdup_printf (
      "%s, 'ball': {'type': 'material', 'inputs': {'reflectance': {'from': '%s'}}}", nodes,
      reflectance);
  g_autoptr (InlayScene) scene = fixture_scene (all, "'background': [0, 0, 0, 1]");

  return fixture_draw (scene, 16, 1);
}

/* Soft layers blend as their shaded results do, however many windows of leaves they take. */
static void
test_many_leaves (void)
{
  g_autoptr (GString) nodes = g_string_new ("'stack0': {'type': 'matte'}");
  g_autoptr (InlayPicture) expected = draw_in_studio (nodes->str, "stack0");

  for (int layer = 1; layer <= 7; layer++) {
    g_autofree char *paint = describe_paint (layer);
    g_autofree char *paint_name = g_strdup_printf ("paint%d", layer);
    g_autofree char *stack_name = g_strdup_printf ("stack%d", layer);

    g_string_append_printf (nodes,
                            ", '%s': %s, '%s': {'type': 'decal', 'inputs': {'selector': 0.3, "
                            "'base_reflectance': {'from': 'stack%d'}, "
                            "'decal_reflectance': {'from': '%s'}}}",
                            paint_name, paint, stack_name, layer - 1, paint_name);

    g_autoptr (InlayPicture) alone = draw_in_studio (nodes->str, paint_name);
    g_autoptr (InlayPicture) stack = draw_in_studio (nodes->str, stack_name);
    for (guint i = 0; i < 4 * 16 * 16; i++) {
      expected->pixels[i] = 0.7f * expected->pixels[i] + 0.3f * alone->pixels[i];
      g_assert_cmpfloat_with_epsilon (stack->pixels[i], expected->pixels[i], 1e-4);
    }
  }
}

/* Layers of one paint, so noisy that a single run of a shader could not light them all. */
static char *
describe_noisy_stack (int n_layers)
{
  GString *nodes =
      g_string_new ("'grain': {'type': 'noise', 'inputs': {'octaves': 16, 'amplitude': 0.02}}, "
                    "'stack0': {'type': 'pbr', 'inputs': {'color': [0.8, 0.4, 0.2], 'emission': "
                    "[0.1, 0.2, 0.3]}}");

  for (int i = 1; i <= n_layers; i++)
    g_string_append_printf (
        nodes,
        ", 'stack%d': {'type': 'decal', 'inputs': {'selector': {'from': 'grain'}, "
        "'base_reflectance': {'from': 'stack%d'}, 'decal_reflectance': {'from': 'stack0'}}}",
        i, i - 1);
  return g_string_free (nodes, FALSE);
}

static void
test_leaf_rounds (void)
{
  static const int heights[] = { INLAY_GL_LEAVES_AT_ONCE, INLAY_GL_LEAVES_AT_ONCE + 1,
                                 2 * INLAY_GL_LEAVES_AT_ONCE, 129 };
  g_autofree char *nodes = describe_noisy_stack (128);
  g_autoptr (InlayPicture) expected = draw_in_studio (nodes, "stack0");

  for (gsize i = 0; i < G_N_ELEMENTS (heights); i++) {
    g_autofree char *top = g_strdup_printf ("stack%d", heights[i] - 1);
    g_autoptr (InlayPicture) stack = draw_in_studio (nodes, top);

    for (guint j = 0; j < 4 * 16 * 16; j++)
      g_assert_cmpfloat_with_epsilon (stack->pixels[j], expected->pixels[j], 1e-4);
  }
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/gl/light/lone-plane", test_lone_plane);
  g_test_add_func ("/gl/light/lone-sphere", test_lone_sphere);
  g_test_add_func ("/gl/light/small-on-vast", test_small_on_vast);
  g_test_add_func ("/gl/light/cast-shadow", test_cast_shadow);
  g_test_add_func ("/gl/light/contact", test_contact);
  g_test_add_func ("/gl/light/eight-suns", test_eight_suns);
  g_test_add_func ("/gl/light/coloured-shadows", test_coloured_shadows);
  g_test_add_func ("/gl/light/deep-shadows", test_deep_shadows);
  g_test_add_func ("/gl/light/hole", test_hole);
  g_test_add_func ("/gl/light/white-furnace", test_white_furnace);
  g_test_add_func ("/gl/light/many-leaves", test_many_leaves);
  g_test_add_func ("/gl/light/leaf-rounds", test_leaf_rounds);
  return fixture_run ();
}
