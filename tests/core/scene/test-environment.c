#include "core/scene/environment.h"

#include <math.h>

typedef struct {
  double x, y, z;
} Direction;

static Direction
get_direction (guint index, guint width, guint height)
{
  guint column = index % width, row = index / width;
  double heading = 2 * G_PI * ((column + 0.5) / width - 0.5);
  double elevation = G_PI * ((row + 0.5) / height - 0.5);
  return (Direction){ cos (elevation) * sin (heading), sin (elevation),
                      -cos (elevation) * cos (heading) };
}

static double
dot (Direction a, Direction b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double
solid_angle (Direction direction, guint width, guint height)
{
  return sqrt (1 - direction.y * direction.y) * (2 * G_PI / width) * (G_PI / height);
}

static guint
count_texels (const InlayTextureLevel *level)
{
  return level->width * level->height;
}

static double
red (const InlayTextureLevel *level, guint index)
{
  return ((const float *) level->texels)[4 * index];
}

static InlayEnvironment *
new_environment (const float *rgba, guint width, guint height)
{
  g_autoptr (InlayTexture) image = inlay_texture_new_from_floats (rgba, width, height);
  return inlay_environment_get_for_image (image);
}

/* Reflectance times cosine, for a view along the normal. */
static double
lobe (guint map, double cosine)
{
  if (cosine <= 0 || map == INLAY_ENVIRONMENT_DIFFUSE)
    return MAX (cosine, 0);
  double alpha = pow (map / 8.0, 2), angle = acos (MIN (cosine, 1));
  double distribution =
      pow (alpha / (pow (alpha * cos (angle / 2), 2) + pow (sin (angle / 2), 2)), 2);
  return distribution * 2 / (1 + hypot (1, alpha * tan (angle)));
}

/* Over the hemisphere, with the lobe weighted by a power of the cosine. */
static double
integrate_lobe (guint map, guint power)
{
  const guint steps = 20000;
  double sum = 0, step = G_PI_2 / steps;
  for (guint i = 0; i < steps; i++) {
    double angle = (i + 0.5) * step;
    sum += lobe (map, cos (angle)) * pow (cos (angle), power) * 2 * G_PI * sin (angle) * step;
  }
  return sum;
}

static void
test_sharing (void)
{
  g_autoptr (InlayEnvironment) white = inlay_environment_get_white ();
  g_autoptr (InlayTexture) image = inlay_texture_ref (inlay_environment_get_radiance (white));
  g_assert_cmpfloat (red (image->levels, 0), ==, 1);

  g_autoptr (InlayEnvironment) first = inlay_environment_get_for_image (image);
  inlay_environment_unref (inlay_environment_ref (first));
  g_autoptr (InlayEnvironment) second = inlay_environment_get_for_image (image);
  g_assert_true (first == second);
  g_assert_true (first != white);
}

static void
test_studio_is_kept (void)
{
  InlayEnvironment *first = inlay_environment_get_studio ();
  g_autoptr (InlayTexture) radiance = inlay_texture_ref (inlay_environment_get_radiance (first));

  inlay_environment_unref (first);

  g_autoptr (InlayEnvironment) second = inlay_environment_get_studio ();

  g_assert_true (inlay_environment_get_radiance (second) == radiance);
}

static void
test_uniform (void)
{
  const float texel[] = { 0.3f, 7, -2, 1 }, expected[] = { 0.3f, 7, 0, 1 };
  float rgba[4 * 7 * 5];
  for (guint i = 0; i < G_N_ELEMENTS (rgba); i++)
    rgba[i] = texel[i % 4];
  g_autoptr (InlayEnvironment) environment = new_environment (rgba, 7, 5);
  for (guint i = 0; i < INLAY_N_ENVIRONMENT_MAPS; i++) {
    const InlayTextureLevel *map = inlay_environment_get_maps (environment)[i]->levels;
    g_assert_cmpmem (map->texels, count_texels (map) * sizeof expected, expected, sizeof expected);
  }
}

/* A lobe scales a linear gradient by its mean cosine. Green, meanwhile, is uniform. */
static void
test_gradient (void)
{
  const guint width = 300, height = 170;
  const Direction axis = { 0.48, 0.6, -0.64 };
  g_autofree float *rgba = g_new0 (float, 4 * width * height);
  for (guint i = 0; i < width * height; i++) {
    rgba[4 * i] = 1 + dot (axis, get_direction (i, width, height));
    rgba[4 * i + 1] = 1;
  }
  g_autoptr (InlayEnvironment) environment = new_environment (rgba, width, height);

  for (guint m = 1; m < INLAY_N_ENVIRONMENT_MAPS; m++) {
    const InlayTextureLevel *map = inlay_environment_get_maps (environment)[m]->levels;
    double contrast = integrate_lobe (m, 1) / integrate_lobe (m, 0), worst = 0;
    for (guint i = 0; i < count_texels (map); i++) {
      double expected = 1 + contrast * dot (axis, get_direction (i, map->width, map->height));
      worst = MAX (worst, fabs (red (map, i) - expected));
      g_assert_cmpfloat (((const float *) map->texels)[4 * i + 1], ==, 1);
    }
    g_test_message ("map %u: %g", m, worst);
    g_assert_cmpfloat (worst, <, 0.004);
  }
}

static void
test_half_lit_sky (void)
{
  /* The ground is negative, which counts as black. */
  float rgba[4 * 128];
  for (guint i = 0; i < G_N_ELEMENTS (rgba); i++)
    rgba[i] = i < 4 * 64 ? -5 : 1;
  g_autoptr (InlayEnvironment) environment = new_environment (rgba, 1, 128);
  const InlayTextureLevel *map =
      inlay_environment_get_maps (environment)[INLAY_ENVIRONMENT_DIFFUSE]->levels;
  for (guint i = 0; i < count_texels (map); i++)
    g_assert_cmpfloat_with_epsilon (red (map, i),
                                    (1 + get_direction (i, map->width, map->height).y) / 2, 0.004);
}

/* Under a sun alone, a map is a picture of its lobe. */
static void
assert_shows_lobe (const InlayTextureLevel *map, guint m, Direction sun)
{
  double scale = 1 / integrate_lobe (m, 0), energy = 0, expected_energy = 0, worst = 0, stray = 0;
  for (guint i = 0; i < count_texels (map); i++) {
    Direction direction = get_direction (i, map->width, map->height);
    double cosine = dot (direction, sun), expected = scale * lobe (m, cosine);
    double area = solid_angle (direction, map->width, map->height);
    energy += red (map, i) * area;
    expected_energy += expected * area;
    if (cosine > 0.3)
      worst = MAX (worst, fabs (red (map, i) / expected - 1));
    else
      stray = MAX (stray, fabs (red (map, i) - expected));
  }
  g_test_message ("map %u: energy %g, worst %g, stray %g", m, energy, worst,
                  stray / (scale * lobe (m, 1)));
  g_assert_cmpfloat_with_epsilon (energy, expected_energy, 0.005);
  g_assert_cmpfloat (worst, <, 0.065);
  /* The filter rounds off the lobe's corner at its horizon. */
  g_assert_cmpfloat (stray, <, 0.045 * scale * lobe (m, 1));
}

static void
test_sun (void)
{
  const guint width = 1024, height = 512;
  /* In the open, on the seam, and beside the pole. */
  const guint places[] = { 331 * width + 205, 256 * width, 510 * width + 700 };
  for (guint i = 0; i < G_N_ELEMENTS (places); i++) {
    Direction sun = get_direction (places[i], width, height);
    g_autofree float *rgba = g_new0 (float, 4 * width * height);
    rgba[4 * places[i]] = 1 / solid_angle (sun, width, height);
    g_autoptr (InlayEnvironment) environment = new_environment (rgba, width, height);
    for (guint m = 1; m < INLAY_N_ENVIRONMENT_MAPS; m++)
      assert_shows_lobe (inlay_environment_get_maps (environment)[m]->levels, m, sun);
  }
}

static void
test_studio (void)
{
  g_autoptr (InlayEnvironment) studio = inlay_environment_get_studio ();
  const InlayTextureLevel *radiance = inlay_environment_get_radiance (studio)->levels;
  for (guint i = radiance->width; i < count_texels (radiance); i++) {
    Direction direction = get_direction (i, radiance->width, radiance->height);
    g_assert_cmpfloat (red (radiance, i), <, 6);
    gboolean is_backdrop = direction.z < 0 && direction.y < sin (25 * G_PI / 180);
    if (is_backdrop)
      g_assert_cmpfloat_with_epsilon (red (radiance, i), red (radiance, i - radiance->width),
                                      0.004);
  }

  const InlayTextureLevel *matte =
      inlay_environment_get_maps (studio)[INLAY_ENVIRONMENT_DIFFUSE]->levels;
  double peak = 0;
  for (guint i = 0; i < count_texels (matte); i++)
    peak = MAX (peak, red (matte, i));
  g_assert_cmpfloat_with_epsilon (peak, 0.62, 0.05);
  g_assert_cmpfloat (red (matte, 0), >=, 0.2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/environment/sharing", test_sharing);
  g_test_add_func ("/environment/studio-is-kept", test_studio_is_kept);
  g_test_add_func ("/environment/uniform", test_uniform);
  g_test_add_func ("/environment/gradient", test_gradient);
  g_test_add_func ("/environment/half-lit-sky", test_half_lit_sky);
  g_test_add_func ("/environment/sun", test_sun);
  g_test_add_func ("/environment/studio", test_studio);
  return g_test_run ();
}
