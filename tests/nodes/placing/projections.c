/* The spaces that project, against values worked out by hand. */
#include "tests/nodes/placing/fixture.h"

#define MUG "{'mesh': 'mug'}"
#define CUBE "{'mesh': 'cube'}"
#define SQUARE "'size': [0.04, 0.04]"

/* A point of the mug's walls, @angle radians from +Z towards +X. */
#define OUTER(angle, y)                                                                            \
  {                                                                                                \
    0.04 * sin (angle), y, 0.04 * cos (angle)                                                      \
  }
#define INNER(angle, y)                                                                            \
  {                                                                                                \
    0.038 * sin (angle), y, 0.038 * cos (angle)                                                    \
  }

/* 20 mm round a radius of 40 mm is half a radian. */
static void
test_cylinder (void)
{
  CHECK_SPACE ("cylindrical_space", "'radius': 0.04, " SQUARE, MUG, 1e-3,
               { OUTER (0, 0), 1, 0.5, 0.5 }, { OUTER (0.49, 0.0196), 1, 0.99, 0.99 },
               { OUTER (-0.49, -0.01), 1, 0.01, 0.25 }, { OUTER (0.51, 0), 0 },
               { OUTER (0, 0.0204), 0 }, { INNER (0, 0), 0 }, { INNER (G_PI, 0), 0 });
  CHECK_SPACE ("cylindrical_space",
               "'radius': 0.04, 'size': [0.04, 0.02], 'rotation': 90, 'normal': [-1, 5, 0],"
               "'origin': [0, 0.01, 0]",
               MUG, 1e-3, { OUTER (-G_PI_2 - 0.125, 0.02), 1, 0.75, 0.75 });
}

/* The flask narrows by 1 in 8, and is 36.5 mm in radius at y = -25 mm. Unrolled, the point at a
 * distance d from the apex and an angle a round the axis is at the polar angle a · sin (taper). */
static Expected
on_flask (double across, double up)
{
  const double sine = 1 / sqrt (65), apex = 0.0365 / sine;
  const double distance = hypot (across, apex - up), angle = atan2 (across, apex - up) / sine;
  const double y = -0.025 + (apex - distance) * 8 * sine;

  return (Expected){ { distance * sine * sin (angle), y, distance * sine * cos (angle) },
                     1,
                     0.5 + across / 0.04,
                     0.5 + up / 0.04 };
}

#define FLASK_LABEL "'origin': [0, -0.025, 0], 'radius': 0.0365, 'taper': 7.125016, " SQUARE

static void
test_cone (void)
{
  const Expected corners[] = { on_flask (-0.0199, -0.0199), on_flask (0.0199, -0.0199),
                               on_flask (0.0199, 0.0199), on_flask (-0.0199, 0.0199) };

  CHECK_SPACE ("conical_space", FLASK_LABEL, "{'mesh': 'flask'}", 1e-3, corners[0], corners[1],
               corners[2], corners[3]);
  CHECK_SPACE ("sticker_space", "'origin': [0, -0.025, 0.0365], " SQUARE, "{'mesh': 'flask'}", 2e-3,
               corners[0], corners[1], corners[2], corners[3]);
  /* A band keeps one level, and a cone with no taper is a cylinder. */
  CHECK_SPACE (
      "conical_space", FLASK_LABEL ", 'layout': 'band'", "{'mesh': 'flask'}", 1e-3,
      { { 0.0365 * sin (0.5), -0.025, 0.0365 * cos (0.5) }, 1, 0.5 + 0.0365 * 0.5 / 0.04, 0.5 });
  CHECK_SPACE ("conical_space", "'radius': 0.04, 'taper': 0, " SQUARE, MUG, 1e-3,
               { OUTER (0.25, 0.01), 1, 0.75, 0.75 });
}

static void
test_sphere (void)
{
  CHECK_SPACE ("spherical_space", "'size': [6.283, 3.1416]", "{'mesh': 'sphere'}", 1e-3,
               { { 1, 0, 0 }, 1, 0.75, 0.5 }, { { -0.5, sqrt (0.5), 0.5 }, 1, 0.375, 0.75 },
               { { 1e-6, 0, -1 }, 1, 1, 0.5 }, { { -1e-6, -1, -1 }, 1 });
}

static void
test_box (void)
{
  CHECK_SPACE ("box_space", "'size': [2, 4]", CUBE, 1e-4, { { 0.5, 0.4, 1 }, 1, 0.75, 0.6 },
               { { 0.5, 0.4, -1 }, 1, 0.25, 0.6 }, { { 1, 0.4, 0.5 }, 1, 0.25, 0.6 },
               { { -1, 0.4, 0.5 }, 1, 0.75, 0.6 }, { { 0.5, 1, 0.4 }, 1, 0.75, 0.4 },
               { { 0.5, -1, 0.4 }, 1, 0.75, 0.6 });
}

/* The cube's front is half as far from the eye as the target is. */
static void
test_camera (void)
{
  CHECK_SPACE ("camera_space", "'origin': [0, 0, 2], 'size': [2, 1]", CUBE, 1e-4,
               { { 0.25, 0.125, 1 }, 1, 0.75, 0.75 }, { { 0.51, 0, 1 }, 0 }, { { 0, 0, -1 }, 0 });
  CHECK_SPACE ("camera_space",
               "'origin': [0, 0, 0], 'target': [0, 0, -0.5], 'depth': 9, 'sides': 'both'", CUBE,
               1e-4, { { 0.5, 0, -1 }, 1, 0.75, 0.5 }, { { 0, 0, 1 }, 0 });
}

/* Smoothstep is 0.5 half way, and 0.15625 a quarter of the way. */
static void
test_soft_limits (void)
{
  CHECK_SPACE ("planar_space",
               "'size': [9, 9], 'origin': [0, 0, 1], 'depth': 0.8, 'depth_fade': 0.4,"
               "'max_angle': 181",
               CUBE, 1e-4, { { 1, 0, 0.7 }, 1 }, { { 1, 0, 0.4 }, 0.5 }, { { 1, 0, 0.3 }, 0.15625 },
               { { 1, 0, 0.1 }, 0 });
  CHECK_SPACE ("planar_space", "'max_angle': 60, 'angle_fade': 40", MUG, 5e-3,
               { OUTER (DEGREES (-15), 0), 1 }, { OUTER (DEGREES (-40), 0), 0.5 },
               { OUTER (DEGREES (-50), 0), 0.15625 }, { OUTER (DEGREES (-61), 0), 0 });
}

#define CHECK_WALLS(type, inputs, mesh, near_outer, near_inner, far_inner, far_outer)              \
  CHECK_SPACE (type, inputs, mesh, 0, { OUTER (0.2, 0.01), near_outer },                           \
               { INNER (0.2, 0.01), near_inner }, { INNER (G_PI - 0.2, 0.01), far_inner },         \
               { OUTER (G_PI - 0.2, 0.01), far_outer })
#define THROUGH "'origin': [0, 0, 0.04], 'depth': 0.1, " SQUARE
#define STOPS ", 'first_surface': true"

static void
test_sides (void)
{
  CHECK_WALLS ("planar_space", THROUGH, MUG, 1, 0, 1, 0);
  CHECK_WALLS ("planar_space", THROUGH ", 'sides': 'back'", MUG, 0, 1, 0, 1);
  CHECK_WALLS ("planar_space", THROUGH ", 'sides': 'both'", MUG, 1, 1, 1, 1);
}

static void
test_first_surface (void)
{
  CHECK_WALLS ("planar_space", THROUGH STOPS, MUG, 1, 0, 0, 0);
  CHECK_WALLS ("planar_space", THROUGH STOPS, "{'mesh': 'mug', 'flip_normals': true}", 1, 0, 0, 0);
  CHECK_WALLS ("planar_space", THROUGH STOPS ", 'sides': 'both'", MUG, 1, 0, 0, 1);
  CHECK_WALLS ("camera_space", "'size': [9, 9]" STOPS, MUG, 1, 0, 0, 0);
  CHECK_WALLS ("cylindrical_space", "'radius': 0.04, 'sides': 'back'" STOPS, MUG, 0, 1, 1, 0);
  /* A face does not shade its neighbour, however near their edge. */
  CHECK_SPACE ("planar_space", "'size': [9, 9], 'normal': [0.1, 0.3, 1]" STOPS, CUBE, 0,
               { { 1, 0, 0.9999 }, 1 }, { { 0.9999, 0, 1 }, 1 }, { { -1, 0, 0.99 }, 0 });
  /* The handle's shadow has its exact width of 10 mm, but only if the handle is within the depth.
   */
  CHECK_SPACE ("planar_space", "'origin': [0.04, 0, 0], 'normal': [1, 0, 0], " SQUARE STOPS, MUG, 0,
               { { 0.068, 0, 0 }, 1 }, { { 0.0397, 0, 0.0049 }, 0 }, { { 0.0397, 0, 0.0051 }, 1 });
  CHECK_SPACE ("planar_space",
               "'origin': [0.04, 0, 0], 'normal': [1, 0, 0], 'depth': 0.01, " SQUARE STOPS, MUG, 0,
               { { 0.068, 0, 0 }, 0 }, { { 0.04, 0, 0 }, 1 });
}

/* White above and black below: a coarser level than the label needs would show as grey. */
static void
test_seam (gconstpointer method)
{
  float texels[16][256][4];

  for (guint i = 0; i < 16 * 256 * 4; i++)
    texels[i / 1024][i / 4 % 256][i % 4] = i % 4 == 3 || i / 1024 < 8;
  test_write_image ("label.png", 256, 16, texels[0][0]);

  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'space': {'type': 'cylindrical_space', 'inputs': {'size': [6.28, 2],"
      "  'normal': [0, 0, -1]}}, 'art': {'type': 'image', 'inputs': {'file': 'label.png'}},"
      "'decal': {'type': 'decal', 'inputs': {'decal_texture_space': {'from': 'space'},"
      "  'selector': 1, 'decal_color': {'from': 'art'}, 'base_color': 0}},"
      "'material': {'type': 'material', 'inputs': {'reflectance': {'from': 'decal'}}}},"
      "'scene': {'objects': [{'mesh': 'cylinder'}], 'camera': {'position': [0, 0, 4],"
      "  'target': [0, 0, 0], 'height': 2}}");
  g_autoptr (InlayPicture) picture = test_render (document, GPOINTER_TO_UINT (method), 17, 1);

  for (guint x = 4; x < 13; x++) {
    g_assert_cmpfloat_with_epsilon (test_pixel (picture, x, 4)[0], 1, 1e-3);
    g_assert_cmpfloat_with_epsilon (test_pixel (picture, x, 12)[0], 0, 1e-3);
  }
}

/* A red label on clear film, seen from its front and from behind, under a white sky. */
static void
test_blank_back (gconstpointer method)
{
  for (int side = 1; side >= -1; side -= 2) {
    g_autoptr (InlayDocument) document = test_document (
        "'nodes': {'space': {'type': 'cylindrical_space'},"
        "'ink': {'type': 'pbr', 'inputs': {'color': [1, 0, 0]}},"
        "'decal': {'type': 'decal', 'inputs': {'decal_texture_space': {'from': 'space'},"
        "  'selector': 1, 'decal_reflectance': {'from': 'ink'}, 'decal_transparency': 1,"
        "  'base_transparency': 0, 'color_mode': 'over', 'back_color': [0.5, 0.5, 0.5]}},"
        "'material': {'type': 'material', 'inputs': {'reflectance': {'from': 'decal'}}}},"
        "'scene': {'objects': [{'mesh': 'cylinder'}], 'lights': [], 'environment': {'color': [1, "
        "1, 1]},"
        "  'camera': {'position': [0, 0, %d], 'target': [0, 0, 0], 'height': 0.5}}",
        4 * side);
    g_autoptr (InlayPicture) picture = test_render (document, GPOINTER_TO_UINT (method), 4, 1);
    const float *pixel = test_pixel (picture, 1, 1);

    g_assert_cmpfloat_with_epsilon (pixel[0], side > 0 ? 1 : 0.5, side > 0 ? 0.1 : 1e-3);
    g_assert_cmpfloat_with_epsilon (pixel[1], side > 0 ? 0 : 0.5, side > 0 ? 0.1 : 1e-3);
  }
}

/* The layer index must never cut what the space covers, however it is placed. */
static void
test_bounds (gconstpointer type)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  const gboolean is_round = g_str_has_suffix (type, "ical_space");
  InlayProbePoint points[2000];
  guint n_covered = 0;

  for (guint round = 0; round < 12; round++) {
    g_autofree char *inputs = g_strdup_printf ("'clip': true, 'max_angle': 181, 'size': [%d.3, "
                                               "0.%d], 'depth': 0.%d, 'up': [1, %d, 2] %s %s",
                                               round % 3, 9 - round % 5, round + 3, round,
                                               is_round ? ", 'radius': 0.7, 'rotation': 70" : "",
                                               !g_str_equal (type, "conical_space") ? ""
                                               : round % 2 ? ", 'taper': 50"
                                                           : ", 'taper': -30, 'layout': 'band'");
    g_autoptr (InlayDocument) document = space_document (type, inputs, "");
    g_autofree InlayProbeResult *results = g_new (InlayProbeResult, 2 * G_N_ELEMENTS (points));

    for (guint i = 0; i < G_N_ELEMENTS (points); i++) {
      points[i] = inlay_probe_point_on_patch (0, 0);
      for (guint axis = 0; axis < 3; axis++)
        points[i].inputs[axis] = (float) g_rand_double_range (random, -1.6, 1.6);
    }
    for (gsize i = 0; i < 2; i++) {
      g_autoptr (InlayProgram) program = test_compile (document, i ? INLAY_COMPILE_UNROLLED : 0);

      inlay_probe (program, INLAY_BACKEND_CPU, points, G_N_ELEMENTS (points),
                   results + i * G_N_ELEMENTS (points), NULL);
    }
    for (guint i = 0; i < G_N_ELEMENTS (points); i++) {
      g_assert_cmpfloat (results[i].emission[2], ==,
                         results[i + G_N_ELEMENTS (points)].emission[2]);
      n_covered += results[i].emission[2] > 0;
    }
  }
  g_assert_cmpuint (n_covered, >, 100);
}

void
add_projection_tests (void)
{
  static const char *const types[] = { "box_space", "camera_space", "conical_space",
                                       "cylindrical_space", "spherical_space" };

  g_test_add_func ("/projection/cylinder", test_cylinder);
  g_test_add_func ("/projection/cone", test_cone);
  g_test_add_func ("/projection/sphere", test_sphere);
  g_test_add_func ("/projection/box", test_box);
  g_test_add_func ("/projection/camera", test_camera);
  g_test_add_func ("/projection/soft-limits", test_soft_limits);
  g_test_add_func ("/projection/sides", test_sides);
  g_test_add_func ("/projection/first-surface", test_first_surface);
  g_test_add_data_func ("/projection/seam/cpu", GUINT_TO_POINTER (CPU_DIRECT), test_seam);
  g_test_add_data_func ("/projection/seam/gl", GUINT_TO_POINTER (GL_DIRECT), test_seam);
  g_test_add_data_func ("/projection/blank-back/cpu", GUINT_TO_POINTER (CPU_DIRECT),
                        test_blank_back);
  g_test_add_data_func ("/projection/blank-back/gl", GUINT_TO_POINTER (GL_DIRECT), test_blank_back);
  for (guint i = 0; i < G_N_ELEMENTS (types); i++) {
    g_autofree char *path = g_strconcat ("/projection/bounds/", types[i], NULL);

    g_test_add_data_func (path, types[i], test_bounds);
  }
}
