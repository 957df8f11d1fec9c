#include "core/cpu/quads.h"

/* A square, bent along the diagonal from 1 to 3, and a point apart from it. */
static const float positions[][3] = {
  { 0, 0, 0 }, { 1, 0, 0 }, { 1, 1, 0.5f }, { 0, 1, 0 }, { 3, 2, 1 },
};

static float
mix_corners (guint32 first, guint32 second, guint32 third, float u, float v, guint axis)
{
  return (1 - u - v) * positions[first][axis] + u * positions[second][axis] +
         v * positions[third][axis];
}

/* Checks that the triangle which is found has the same point as Embree's quad. */
static void
assert_same_point (const InlayQuads *quads, const guint32 *indices, guint quad, float u, float v)
{
  const guint32 *at = quads->corners[quad];
  float found_u = u;
  float found_v = v;
  const guint32 *found =
      indices + (gsize) 3 * inlay_quads_find_triangle (quads, quad, &found_u, &found_v);

  for (guint axis = 0; axis < 3; axis++) {
    const float expected = u + v <= 1 ? mix_corners (at[0], at[1], at[3], u, v, axis)
                                      : mix_corners (at[2], at[3], at[1], 1 - u, 1 - v, axis);

    g_assert_cmpfloat_with_epsilon (
        mix_corners (found[0], found[1], found[2], found_u, found_v, axis), expected, 1e-6);
  }
}

static void
test_every_order_of_corners (void)
{
  const guint32 first[] = { 0, 1, 3, 0, 1 };
  const guint32 second[] = { 2, 3, 1, 2, 3 };

  for (guint i = 0; i < 3; i++) {
    for (guint j = 0; j < 3; j++) {
      const guint32 indices[] = {
        4, 0, 2, first[i], first[i + 1], first[i + 2], second[j], second[j + 1], second[j + 2]
      };
      InlayQuads quads = inlay_quads_pair (indices, 3);

      g_assert_cmpuint (quads.count, ==, 2);
      assert_same_point (&quads, indices, 0, 0.2f, 0.7f);
      assert_same_point (&quads, indices, 1, 0.1f, 0.3f);
      assert_same_point (&quads, indices, 1, 0.9f, 0.6f);
      inlay_quads_clear (&quads);
    }
  }
}

/* As one quad, the second would face the other way. */
static void
test_opposed_triangles_stay_apart (void)
{
  InlayQuads quads = inlay_quads_pair ((const guint32[]){ 0, 1, 3, 2, 1, 3 }, 2);

  g_assert_cmpuint (quads.count, ==, 2);
  inlay_quads_clear (&quads);
}

static void
test_rounding_past_a_lone_triangle (void)
{
  InlayQuads quads = inlay_quads_pair ((const guint32[]){ 0, 1, 3 }, 1);
  float u = 0.5f;
  float v = 0.500001f;

  g_assert_cmpuint (inlay_quads_find_triangle (&quads, 0, &u, &v), ==, 0);
  inlay_quads_clear (&quads);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/quads/every-order-of-corners", test_every_order_of_corners);
  g_test_add_func ("/quads/opposed-triangles-stay-apart", test_opposed_triangles_stay_apart);
  g_test_add_func ("/quads/rounding-past-a-lone-triangle", test_rounding_past_a_lone_triangle);
  return g_test_run ();
}
