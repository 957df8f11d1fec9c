/* Cameras, samples, layers and limits. */
#include <math.h>

#include "tests/core/gl/fixture.h"
#include "tests/support/files.h"

#define UNLIT "'lights': [], " DARK_SKY
#define ON_BLACK UNLIT ", 'background': [0, 0, 0, 1]"
#define ON_NOTHING UNLIT ", 'background': [0, 0, 0, 0]"

/* Shows object space's position plus 1. */
#define POSITION_GLOW                                                                              \
  "'at': {'type': 'coordinates'}, "                                                                \
  "'shifted': {'type': 'add', 'inputs': {'a': {'from': 'at.position'}, 'b': 1}}, " GLOW (          \
      "place", "{'from': 'shifted'}")

#define RED_AND_GREEN_FILMS                                                                        \
  FILM ("red", "[1, 0, 0]", "0.5", "0") ", " FILM ("green", "[0, 1, 0]", "0.25", "0")

static void
test_orientation (void)
{
  g_autoptr (InlayScene) scene =
      fixture_scene (GLOW ("red", "[2, 0.5, 0]"),
                     FRONT_CAMERA ", " UNLIT ", 'background': [0, 0, 1, 0.5], "
                                  "'objects': [{'mesh': 'plane', 'position': [1, 1, 0]}]");
  InlayShot shot = fixture_shot (scene, 8, 16);

  shot.width = 24;
  g_autoptr (InlayPicture) picture = fixture_draw_shot (fixture_renderer (), scene, &shot);
  for (guint y = 0; y < 8; y++)
    for (guint x = 0; x < 24; x++)
      if (x >= 12 && x < 20 && y < 4)
        assert_pixel (picture, x, y, 2, 0.5, 0, 1);
      else
        assert_pixel (picture, x, y, 0, 0, 0.5, 0.5);
}

static void
test_empty_scene (void)
{
  g_autoptr (InlayScene) scene =
      fixture_scene ("", "'objects': [], 'environment': {'color': [0.1, 0.2, 0.3]}");
  g_autoptr (InlayPicture) picture = fixture_draw (scene, 1, 3);

  assert_pixel (picture, 0, 0, 0.1, 0.2, 0.3, 1);
}

/* Every pixel must find its own one of thousands of triangles, whatever the size of the world. */
static void
test_perspective (void)
{
  static const double sizes[] = { 1, 1e-3, 1e4 };

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++) {
    double s = sizes[i];
    g_autoptr (InlayScene) scene = fixture_scene (
        POSITION_GLOW,
        ON_NOTHING ", 'camera': {'position': [0, 0, %g], 'target': [0, 0, 0], 'fov': 90}, "
                   "'objects': [{'mesh': 'sphere', 'scale': [%g, %g, %g]}]",
        1.5 * s, s, s, s);
    g_autoptr (InlayPicture) picture = fixture_draw (scene, 48, 1);

    for (guint pixel = 0; pixel < 48 * 48; pixel++) {
      double x = fixture_place (picture, pixel % 48);
      double y = -fixture_place (picture, pixel / 48);
      double a = x * x + y * y + 1;
      double room = 2.25 - 1.25 * a;
      double t = (1.5 - sqrt (MAX (room, 0))) / a;

      if (room > 0.2)
        assert_pixel_within (3e-3, picture, pixel % 48, pixel / 48, 1 + t * x, 1 + t * y, 2.5 - t,
                             1);
      else if (room < 0)
        assert_pixel (picture, pixel % 48, pixel / 48, 0, 0, 0, 0);
    }
  }
}

/* Each part counts its triangles from its own first. The right one has both sides as faces. */
static void
test_parts (void)
{
  g_autofree char *path = test_write_file ("parts.obj",
                                           "v -1 -1 0\nv 0 -1 0\nv -1 1 0\n"
                                           "v 0 -1 1\nv 1 -1 1\nv 1 1 1\n"
                                           "usemtl left\nf 1 2 3\nusemtl right\nf 4 5 6\nf 5 4 6\n",
                                           -1);
  g_autoptr (InlayScene) scene = fixture_scene (
      POSITION_GLOW ", " FILM ("film", "{'from': 'shifted'}", "0.5", "0"),
      FRONT_CAMERA ", " ON_BLACK
                   ", 'objects': [{'mesh': '%s', 'materials': {'left': 'place', 'right': 'film'}}]",
      path);
  g_autoptr (InlayPicture) picture = fixture_draw (scene, 4, 1);

  assert_pixel (picture, 0, 3, 0.25, 0.25, 1, 1);
  assert_pixel (picture, 3, 3, 0.875, 0.125, 1, 1);
}

static void
test_camera_inside (void)
{
  static const char *const lenses[] = { "'fov': 90", "'height': 1" };

  for (gsize i = 0; i < G_N_ELEMENTS (lenses); i++) {
    g_autoptr (InlayScene) scene =
        fixture_scene (POSITION_GLOW,
                       ON_NOTHING ", 'camera': {'position': [0, 0, 0], 'target': [1, 0, 0], %s}, "
                                  "'objects': [{'mesh': 'sphere'}]",
                       lenses[i]);
    g_autoptr (InlayPicture) picture = fixture_draw (scene, 3, 1);

    assert_pixel_within (1e-3, picture, 1, 1, 2, 1, 1, 1);
  }
}

/* A label a tenth of a millimetre above its card, a centimetre away, with a kilometre behind. */
static void
test_depth_range (void)
{
  g_autoptr (InlayScene) scene = fixture_scene (
      GLOW ("label", "[1, 0, 0]") ", " GLOW ("card", "[0, 1, 0]") ", " GLOW ("hill", "[0, 0, 1]"),
      ON_BLACK
      ", 'camera': {'position': [0, 0, 0.01], 'target': [0, 0, 0], 'fov': 90}, 'objects': ["
      "{'mesh': 'plane', 'material': 'label', 'position': [0, 0, 0.0001], "
      " 'scale': [0.002, 0.002, 1]}, "
      "{'mesh': 'plane', 'material': 'card', 'scale': [0.006, 0.006, 1]}, "
      "{'mesh': 'plane', 'material': 'hill', 'position': [0, 0, -1000], "
      " 'scale': [2000, 2000, 1]}]");
  g_autoptr (InlayPicture) picture = fixture_draw (scene, 5, 1);

  assert_pixel (picture, 2, 2, 1, 0, 0, 1);
  assert_pixel (picture, 1, 2, 0, 1, 0, 1);
  assert_pixel (picture, 0, 2, 0, 0, 1, 1);
}

/* The floor's two triangles reach far behind the camera, and a film lies just above them. */
static void
test_horizon (void)
{
  g_autoptr (InlayScene) scene = fixture_scene (
      POSITION_GLOW ", " FILM ("film", "0", "0.5", "0"), ON_NOTHING
      ", 'camera': {'position': [0, 0, 1], 'target': [0, 1, 1], 'up': [0, 0, 1], 'fov': 90}, "
      "'objects': ["
      "{'mesh': 'plane', 'material': 'place', 'scale': [1000, 1000, 1]}, "
      "{'mesh': 'plane', 'material': 'film', 'scale': [500, 500, 1], 'position': [0, 0, 0.01]}]");
  g_autoptr (InlayPicture) picture = fixture_draw (scene, 32, 1);

  for (guint y = 16; y < 32; y++)
    for (guint x = 0; x < 32; x++) {
      double ahead = 1 / fixture_place (picture, y) / 1000;

      assert_pixel (picture, x, 31 - y, 0, 0, 0, 0);
      assert_pixel (picture, x, y, (1 + ahead * fixture_place (picture, x)) / 2, (1 + ahead) / 2,
                    0.5, 1);
    }
}

static void
assert_coverage (guint samples, double x, double y, double expected)
{
  g_autoptr (InlayScene) scene = fixture_scene (
      GLOW ("white", "1"),
      FRONT_CAMERA ", " ON_NOTHING ", 'objects': [{'mesh': 'plane', 'position': [%g, %g, 0]}]", x,
      y);
  g_autoptr (InlayPicture) picture = fixture_draw (scene, 1, samples);

  assert_pixel (picture, 0, 0, expected, expected, expected, expected);
}

static void
test_samples (void)
{
  assert_coverage (1, 0.98, -0.98, 1);
  assert_coverage (1, 1.02, 0, 0);
  assert_coverage (1, 0, -1.02, 0);

  /* Each row and each column of the pixel has one sample. */
  for (guint samples = 4; samples <= 16; samples *= 2)
    for (guint rows = 1; rows < samples; rows++) {
      double share = (double) rows / samples;
      double shift = 2 * (1 - share) - 0.25 / samples;

      assert_coverage (samples, shift, 0, share);
      assert_coverage (samples, 0, -shift, share);
    }
  assert_coverage (4, 0.95, -0.95, 0.25);
  assert_coverage (16, 0.48, -0.48, 9.0 / 16);
}

static void
test_filters (void)
{
  g_autoptr (InlayScene) scene =
      fixture_scene (FILM ("amber", "[0.1, 0.1, 0.1]", "1",
                           "[0.9, 0.5, 0.1]") ", " FILM ("veil", "[0, 0, 1]", "0.5", "0"),
                     FRONT_CAMERA ", " UNLIT ", 'background': [1, 1, 1, 0.5], 'objects': ["
                                  "{'mesh': 'plane', 'material': 'amber', 'position': [0, 0, 1]}, "
                                  "{'mesh': 'plane', 'material': 'veil'}]");
  g_autoptr (InlayPicture) picture = fixture_draw (scene, 4, 4);
  double open = 0.5 * (0.212671 * 0.9 + 0.715160 * 0.5 + 0.072169 * 0.1);

  assert_pixel (picture, 1, 2, 0.1 + 0.9 * 0.25, 0.1 + 0.5 * 0.25, 0.1 + 0.1 * 0.75,
                1 - open * 0.5);
}

static void
test_crossing_films (void)
{
  g_autoptr (InlayScene) scene =
      fixture_scene (RED_AND_GREEN_FILMS ", " GLOW ("blue", "[0, 0, 1]"), FRONT_CAMERA
                     ", " ON_BLACK ", 'objects': ["
                     "{'mesh': 'plane', 'material': 'red', 'rotation': [0, 30, 0]}, "
                     "{'mesh': 'plane', 'material': 'green', 'rotation': [0, -30, 0]}, "
                     "{'mesh': 'plane', 'material': 'blue', 'position': [0, -1, 0]}]");
  g_autoptr (InlayPicture) picture = fixture_draw (scene, 4, 1);

  assert_pixel (picture, 0, 0, 0.5, 0.125, 0, 1);
  assert_pixel (picture, 3, 0, 0.375, 0.25, 0, 1);
  assert_pixel (picture, 0, 3, 0.5, 0, 0.5, 1);
  assert_pixel (picture, 3, 3, 0, 0.25, 0.75, 1);
}

/* Later films lie on earlier ones, and all of them on an opaque surface. */
static void
test_equal_depths (void)
{
  g_autoptr (InlayScene) scene =
      fixture_scene (RED_AND_GREEN_FILMS ", " GLOW ("blue", "[0, 0, 1]"),
                     FRONT_CAMERA ", " ON_BLACK ", 'objects': ["
                                  "{'mesh': 'plane', 'material': 'red'}, "
                                  "{'mesh': 'plane', 'material': 'green'}, "
                                  "{'mesh': 'plane', 'material': 'blue'}]");
  g_autoptr (InlayPicture) picture = fixture_draw (scene, 4, 4);

  assert_pixel (picture, 1, 1, 0.375, 0.25, 0.375, 1);
}

static InlayPicture *
draw_stack (guint n_films)
{
  g_autoptr (GString) objects = g_string_new (NULL);

  for (guint i = 0; i < n_films; i++)
    g_string_append_printf (objects, "%s{'mesh': 'plane', 'position': [0, 0, -%u]}", i ? ", " : "",
                            i * 31 % n_films);

  g_autoptr (InlayScene) scene = fixture_scene (
      FILM ("film", "[1, 0, 0]", "0.01", "0"),
      FRONT_CAMERA ", " UNLIT ", 'background': [0, 1, 0, 1], 'objects': [%s]", objects->str);
  return fixture_draw (scene, 2, 1);
}

static void
test_layer_limit (void)
{
  g_autoptr (InlayPicture) at_limit = draw_stack (INLAY_MAX_SEE_THROUGH);
  g_autoptr (InlayPicture) past_limit = draw_stack (INLAY_MAX_SEE_THROUGH + 1);
  double left = pow (0.99, INLAY_MAX_SEE_THROUGH);

  assert_pixel (at_limit, 0, 0, 1 - left, left, 0, 1);
  assert_pixel (past_limit, 0, 0, 1 - left, 0, 0, 1);
}

/* More objects than the stencil has values, of which only the last can be seen. */
static void
test_many_objects (void)
{
  g_autoptr (GString) objects = g_string_new (NULL);

  for (guint i = 0; i < 600; i++)
    g_string_append (objects, "{'mesh': 'plane', 'material': 'red'}, ");

  g_autoptr (InlayScene) scene = fixture_scene (
      GLOW ("red", "[1, 0, 0]") ", " GLOW ("green", "[0, 1, 0]"),
      FRONT_CAMERA ", " ON_BLACK ", 'objects': [%s {'mesh': 'plane', 'material': 'green'}]",
      objects->str);
  g_autoptr (InlayPicture) picture = fixture_draw (scene, 2, 1);

  assert_pixel (picture, 1, 0, 0, 1, 0, 1);
}

static void
test_overflow (void)
{
  g_autoptr (InlayScene) scene = fixture_scene (
      "'huge': {'type': 'multiply', 'inputs': {'a': [1e30, 1e30, 0.5], 'b': [1e30, 1e30, 1]}}, "
      "'wild': {'type': 'multiply', 'inputs': {'a': {'from': 'huge'}, 'b': [1, 0, 1]}}, " GLOW (
          "glow", "{'from': 'wild'}"),
      FRONT_CAMERA ", " ON_BLACK ", 'objects': [{'mesh': 'plane'}]");
  g_autoptr (InlayPicture) picture = fixture_draw (scene, 1, 4);

  for (int i = 0; i < 4; i++)
    g_assert_true (isfinite (picture->pixels[i]));
  g_assert_cmpfloat_with_epsilon (picture->pixels[2], 0.5, 1e-6);
}

static InlayScene *
plain_scene (void)
{
  return fixture_scene (GLOW ("grey", "0.25"),
                        FRONT_CAMERA ", " ON_BLACK ", 'objects': [{'mesh': 'plane'}]");
}

static void
test_too_large (void)
{
  g_autoptr (InlayScene) scene = plain_scene ();
  g_autoptr (GError) error = NULL;
  InlayShot shot = fixture_shot (scene, 1 << 20, 1);

  g_assert_false (inlay_gl_renderer_begin (fixture_renderer (), scene, &shot, &error));
  g_assert_error (error, INLAY_GL_ERROR, INLAY_GL_ERROR_TOO_LARGE);

  g_autoptr (InlayPicture) picture = fixture_draw (scene, 2, 1);
  assert_pixel (picture, 0, 0, 0.25, 0.25, 0.25, 1);
}

static gpointer
draw_with_own_renderer (gpointer scene)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayGlRenderer) renderer = inlay_gl_renderer_new (&error);
  InlayShot shot = fixture_shot (scene, 2, 1);

  g_assert_no_error (error);
  return fixture_draw_shot (renderer, scene, &shot);
}

/* Other renderers, here or on another thread, and a probe leave a picture in progress alone. */
static void
test_interruptions (void)
{
  g_autoptr (InlayScene) scene = plain_scene ();
  g_autoptr (InlayScene) other = fixture_scene (GLOW ("grey", "0.75"), "%s", "");
  InlayShot shot = fixture_shot (scene, 2, 2);
  InlayProbePoint point = inlay_probe_point_on_patch (0, 0);
  InlayProbeOutputs outputs;

  g_assert_true (inlay_gl_renderer_begin (fixture_renderer (), scene, &shot, NULL));
  inlay_gl_renderer_add_sample (fixture_renderer ());

  GThread *thread = g_thread_new ("renderer", draw_with_own_renderer, scene);
  g_autoptr (InlayPicture) here = draw_with_own_renderer (scene);
  g_autoptr (InlayPicture) there = g_thread_join (thread);
  g_assert_true (inlay_gl_renderer_probe (fixture_renderer (), other->materials[0].program, &point,
                                          1, &outputs, NULL));

  inlay_gl_renderer_add_sample (fixture_renderer ());
  g_autoptr (InlayPicture) picture = inlay_gl_renderer_read (fixture_renderer (), NULL);
  assert_pixel (picture, 0, 0, 0.25, 0.25, 0.25, 1);
  assert_pixel (here, 0, 0, 0.25, 0.25, 0.25, 1);
  assert_pixel (there, 0, 0, 0.25, 0.25, 0.25, 1);
  g_assert_cmpfloat (outputs.outputs[INLAY_SURFACE_GLOW], ==, 0.75);
}

static void
test_many_probes (void)
{
  const guint count = 10001;
  g_autoptr (InlayScene) scene = fixture_scene (POSITION_GLOW, "%s", "");
  g_autofree InlayProbePoint *points = g_new (InlayProbePoint, count);
  g_autofree InlayProbeOutputs *outputs = g_new (InlayProbeOutputs, count);

  for (guint i = 0; i < count; i++)
    points[i] = inlay_probe_point_on_patch ((float) i, 2);
  g_assert_true (inlay_gl_renderer_probe (fixture_renderer (), scene->materials[0].program, points,
                                          count, outputs, NULL));
  for (guint i = 0; i < count; i++) {
    g_assert_cmpfloat (outputs[i].outputs[INLAY_SURFACE_GLOW], ==, i + 1);
    g_assert_cmpfloat (outputs[i].outputs[INLAY_SURFACE_GLOW + 1], ==, 3);
  }
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/gl/picture/orientation", test_orientation);
  g_test_add_func ("/gl/picture/empty-scene", test_empty_scene);
  g_test_add_func ("/gl/picture/perspective", test_perspective);
  g_test_add_func ("/gl/picture/parts", test_parts);
  g_test_add_func ("/gl/picture/camera-inside", test_camera_inside);
  g_test_add_func ("/gl/picture/depth-range", test_depth_range);
  g_test_add_func ("/gl/picture/horizon", test_horizon);
  g_test_add_func ("/gl/picture/samples", test_samples);
  g_test_add_func ("/gl/picture/filters", test_filters);
  g_test_add_func ("/gl/picture/crossing-films", test_crossing_films);
  g_test_add_func ("/gl/picture/equal-depths", test_equal_depths);
  g_test_add_func ("/gl/picture/layer-limit", test_layer_limit);
  g_test_add_func ("/gl/picture/many-objects", test_many_objects);
  g_test_add_func ("/gl/picture/overflow", test_overflow);
  g_test_add_func ("/gl/picture/too-large", test_too_large);
  g_test_add_func ("/gl/picture/interruptions", test_interruptions);
  g_test_add_func ("/gl/picture/many-probes", test_many_probes);
  return fixture_run ();
}
