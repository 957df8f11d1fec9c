#include <cglm/cglm.h>

#include "core/assets/mesh/mesh-load.h"
#include "ui/session/pick.h"
#include "ui/viewport/navigation.h"

/* Sees 8 metres from top to bottom at the target. */
static const InlayCamera front = { .position = { 0, 0, 4 }, .up = { 0, 1, 0 }, .fov = 90 };

static void
assert_near (const vec3 found, float x, float y, float z, float tolerance)
{
  g_assert_cmpfloat_with_epsilon (found[0], x, tolerance);
  g_assert_cmpfloat_with_epsilon (found[1], y, tolerance);
  g_assert_cmpfloat_with_epsilon (found[2], z, tolerance);
}

static void
test_orbit (void)
{
  InlayCamera camera = front;

  /* The object turns with the hand, so the camera goes the other way. */
  inlay_navigation_orbit (&camera, 0.5f, 0);
  assert_near (camera.position, -4, 0, 0, 1e-4f);
  inlay_navigation_orbit (&camera, 0, 0.25f);
  assert_near (camera.position, -2 * G_SQRT2, 2 * G_SQRT2, 0, 1e-4f);

  inlay_navigation_orbit (&camera, 0, 10);
  g_assert_cmpfloat (camera.position[0], <, 0);
  assert_near (camera.position, 0, 4, 0, 0.1f);
}

static void
test_orbit_from_overhead (void)
{
  InlayCamera camera = { .position = { 0, 4, 0 }, .up = { 0, 1, 0 }, .fov = 40 };

  inlay_navigation_orbit (&camera, 0, -0.5f);
  g_assert_cmpfloat_with_epsilon (camera.position[1], 0, 1e-3);
  g_assert_cmpfloat_with_epsilon (glm_vec3_norm (camera.position), 4, 1e-4);
}

static void
test_pan_and_zoom (void)
{
  InlayCamera camera = front;

  inlay_navigation_pan (&camera, 0.25f, 0.125f);
  assert_near (camera.target, -2, 1, 0, 1e-5f);
  inlay_navigation_zoom (&camera, 0.5f);
  assert_near (camera.position, -2, 1, 2, 1e-5f);

  for (guint i = 0; i < 1000; i++)
    inlay_navigation_zoom (&camera, 0.5f);
  g_assert_cmpfloat (camera.position[2], >, 0);
}

/* A ball that is scaled down to a tenth of a millimetre. */
static void
test_pick (void)
{
  g_autoptr (InlayMesh) mesh = inlay_mesh_load ("sphere", &INLAY_MESH_OPTIONS_DEFAULT, NULL);
  InlayObject object = { .mesh = mesh,
                         .to_object = { { 1e4f }, { 0, 1e4f }, { 0, 0, 1e4f }, { 0, 0, 0, 1 } } };
  const InlayScene scene = { .objects = &object, .n_objects = 1 };
  InlaySurfacePoint point;

  g_assert_true (
      inlay_pick_surface (&scene, (vec3){ 0.6e-4f, 0, 4e-4f }, (vec3){ 0, 0, -1 }, &point));
  assert_near (point.position, 0.6f, 0, 0.8f, 5e-3f);
  assert_near (point.normal, 0.6f, 0, 0.8f, 5e-3f);
  g_assert_cmpfloat_with_epsilon (point.distance, 3.2e-4, 1e-6);
  g_assert_false (point.is_behind);

  g_assert_true (inlay_pick_surface (&scene, (vec3){ 0.6e-4f, 0, 0 }, (vec3){ 0, 0, -1 }, &point));
  g_assert_true (point.is_behind);
  g_assert_false (
      inlay_pick_surface (&scene, (vec3){ 1.1e-4f, 0, 4e-4f }, (vec3){ 0, 0, -1 }, &point));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/navigation/orbit", test_orbit);
  g_test_add_func ("/navigation/orbit-from-overhead", test_orbit_from_overhead);
  g_test_add_func ("/navigation/pan-and-zoom", test_pan_and_zoom);
  g_test_add_func ("/navigation/pick", test_pick);
  return g_test_run ();
}
