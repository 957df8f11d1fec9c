/* Atlases, and what is painted over them. */
#include <cglm/vec3.h>

#include "core/bake/bake-picture.h"
#include "core/bake/spans.h"
#include "tests/support/shading.h"

/* A square that faces +Z, in the middle half of the uv. Its x runs from 0 to 1. */
#define ISLAND                                                                                     \
  "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt .25 .25\nvt .75 .25\nvt .75 .75\nvt .25 .75\n"           \
  "f 1/1 2/2 3/3 4/4\n"
#define MIRRORED_ISLAND                                                                            \
  "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt .75 .25\nvt .25 .25\nvt .25 .75\nvt .75 .75\n"           \
  "f 1/1 2/2 3/3 4/4\n"

#define POSITION                                                                                   \
  "'nodes': {'c': {'type': 'coordinates'},"                                                        \
  " 'm': {'type': 'material', 'inputs': {'color': {'from': 'c.position'}}}}"

static InlayAtlas *
load_atlas (const char *mesh)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (InlayMesh) loaded =
      inlay_assets_get_mesh (assets, mesh, &INLAY_MESH_OPTIONS_DEFAULT, NULL);

  g_assert_nonnull (loaded);
  return inlay_atlas_new (loaded, NULL);
}

static InlayAtlas *
parse_atlas (const char *obj)
{
  g_autofree char *path = test_write_file ("mesh.obj", obj, -1);

  return load_atlas (path);
}

static InlayPicture *
bake (const char *nodes, InlayBakeValue value, const InlayAtlas *atlas, InlayBakeGrid grid,
      InlayRenderOptions options)
{
  g_autoptr (InlayDocument) document = test_document ("%s", nodes);
  g_autoptr (InlayProgram) program = test_compile (document, INLAY_COMPILE_FINAL);
  g_autoptr (GError) error = NULL;
  InlayPicture *picture = inlay_bake_picture (program, value, atlas, &grid, &options, &error);

  g_assert_no_error (error);
  return picture;
}

#define ON_CPU ((InlayRenderOptions){ 0 })

#define assert_texel(picture, x, y, ...)                                                           \
  for (guint channel = 0; channel < 4; channel++)                                                  \
  g_assert_cmpfloat_with_epsilon ((picture)->pixels[4 * ((y) * (picture)->width + (x)) + channel], \
                                  ((double[]){ __VA_ARGS__ })[channel], 1e-4)

/* More than one tile each way, and whole ones neither way. */
static void
test_unit_square (void)
{
  for (InlayBackend backend = INLAY_BACKEND_CPU; backend <= INLAY_BACKEND_GL; backend++) {
    g_autoptr (InlayPicture) picture =
        bake (POSITION, INLAY_BAKE_VALUE_GLOW, NULL, (InlayBakeGrid){ 259, 21, 4, 0 },
              (InlayRenderOptions){ .backend = backend });

    for (guint y = 0; y < 21; y++)
      for (guint x = 0; x < 259; x++)
        assert_texel (picture, x, y, (x + 0.5) / 259, 1 - (y + 0.5) / 21, 0, 1);
  }
}

static void
test_padding (void)
{
  g_autoptr (InlayAtlas) atlas = parse_atlas (MIRRORED_ISLAND);
  g_autoptr (InlayPicture) picture =
      bake (POSITION, INLAY_BAKE_VALUE_GLOW, atlas, (InlayBakeGrid){ 64, 64, 1, 3 }, ON_CPU);

  assert_texel (picture, 16, 16, 63 / 64.0, 63 / 64.0, 0, 1);
  /* The strip above the island has none of it. */
  assert_texel (picture, 16, 13, 63 / 64.0, 1, 0, 1);
  assert_texel (picture, 16, 11, 0, 0, 0, 0);
  assert_texel (picture, 50, 47, 0, 1 / 64.0, 0, 1);
  assert_texel (picture, 14, 49, 1, 0, 0, 1);
}

/* The edge lies a quarter of the way into the second texel. */
static void
test_anti_aliasing (void)
{
  g_autoptr (InlayPicture) picture =
      bake ("'nodes': {'c': {'type': 'coordinates'}, 's': {'type': 'smoothstep', 'inputs':"
            " {'x': {'from': 'c.u'}, 'low': 0.3124, 'high': 0.3126}},"
            " 'm': {'type': 'material', 'inputs': {'color': {'from': 's'}}}}",
            INLAY_BAKE_VALUE_NUMBER, NULL, (InlayBakeGrid){ 4, 1, 16, 0 }, ON_CPU);

  assert_texel (picture, 0, 0, 0, 0, 0, 1);
  assert_texel (picture, 1, 0, 0.75, 0.75, 0.75, 1);
}

/* The surface rises by 0.75 along x, which is against u where the uv is mirrored. */
static void
test_normals (void)
{
  for (guint mirrored = 0; mirrored < 2; mirrored++) {
    g_autoptr (InlayAtlas) atlas = parse_atlas (mirrored ? MIRRORED_ISLAND : ISLAND);
    g_autoptr (InlayPicture) picture =
        bake ("'nodes': {'c': {'type': 'coordinates'}, 'x': {'type': 'multiply', 'inputs':"
              " {'a': {'from': 'c.x'}, 'b': 0.6}}, 'y': {'type': 'multiply', 'inputs':"
              " {'a': {'from': 'c.y'}, 'b': 0.45}}, 'h': {'type': 'add', 'inputs':"
              " {'a': {'from': 'x'}, 'b': {'from': 'y'}}},"
              " 'm': {'type': 'material', 'inputs': {'displacement': {'from': 'h'}}}}",
              INLAY_BAKE_VALUE_NORMAL, atlas, (InlayBakeGrid){ 8, 8, 1, 0 }, ON_CPU);

    assert_texel (picture, 4, 4, mirrored ? 0.48 : -0.48, -0.36, 0.8, 1);
  }
}

/* Two triangles meet at the origin, at 90° and 45°, and u runs along x in one and x + y in the
 * other. */
static void
test_tangents (void)
{
  g_autoptr (InlayAtlas) atlas =
      parse_atlas ("v 0 0 0\nv 1 0 0\nv 0 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nvt -1 2\n"
                   "vn 0 0 1\nf 1/1/1 2/2/1 3/3/1\nf 1/1/1 3/3/1 4/4/1\n");
  vec3 expected = { 2 + (float) M_SQRT1_2, (float) M_SQRT1_2, 0 };
  guint n_found = 0;

  glm_vec3_normalize (expected);
  for (guint i = 0; i < 6; i++) {
    if (atlas->corners[i].uv[0] == 0 && atlas->corners[i].uv[1] == 0) {
      g_assert_cmpfloat (glm_vec3_distance (atlas->corners[i].tangent, expected), <, 1e-5);
      n_found++;
    }
  }
  g_assert_cmpuint (n_found, ==, 2);
}

static void
test_repeating_uv (void)
{
  g_autoptr (InlayAtlas) atlas =
      parse_atlas ("v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt -.25 3\nvt .25 3\nvt .25 4\nvt -.25 4\n"
                   "f 1/1 2/2 3/3 4/4\n");
  g_autoptr (InlayPicture) picture =
      bake (POSITION, INLAY_BAKE_VALUE_GLOW, atlas, (InlayBakeGrid){ 16, 1, 1, 0 }, ON_CPU);

  assert_texel (picture, 0, 0, 9 / 16.0, 0.5, 0, 1);
  assert_texel (picture, 15, 0, 7 / 16.0, 0.5, 0, 1);
  assert_texel (picture, 8, 0, 0, 0, 0, 0);
}

static void
cancel (double fraction, const InlayPicture *picture, gpointer cancellable)
{
  g_cancellable_cancel (cancellable);
}

static void
test_cancelling (void)
{
  g_autoptr (InlayDocument) document = test_document (POSITION);
  g_autoptr (InlayProgram) program = test_compile (document, INLAY_COMPILE_FINAL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  const InlayRenderOptions options = {
    .threads = 1, .progress = cancel, .user_data = cancellable, .cancellable = cancellable
  };
  g_autoptr (GError) error = NULL;

  g_assert_null (inlay_bake_picture (program, INLAY_BAKE_VALUE_GLOW, NULL,
                                     &(InlayBakeGrid){ 8, 8, 1, 0 }, &options, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_threads (void)
{
  g_autoptr (InlayAtlas) atlas = load_atlas ("cylinder");
  const InlayBakeGrid grid = { 300, 100, 4, 2 };
  g_autoptr (InlayPicture) alone =
      bake (POSITION, INLAY_BAKE_VALUE_GLOW, atlas, grid, (InlayRenderOptions){ .threads = 1 });
  g_autoptr (InlayPicture) shared = bake (POSITION, INLAY_BAKE_VALUE_GLOW, atlas, grid, ON_CPU);
  const gsize size = sizeof (float[4]) * grid.width * grid.height;

  g_assert_cmpmem (alone->pixels, size, shared->pixels, size);
}

#define LAYOUT_SIDE 512

static double
count_texels (const InlayAtlasCorner corners[3], guint8 *texels)
{
  InlayGridTriangle triangle;

  for (guint i = 0; i < 3; i++) {
    g_assert_true (corners[i].uv[0] > 0 && corners[i].uv[0] < 1);
    g_assert_true (corners[i].uv[1] > 0 && corners[i].uv[1] < 1);
    triangle.x[i] = corners[i].uv[0] * LAYOUT_SIDE - 0.5;
    triangle.y[i] = corners[i].uv[1] * LAYOUT_SIDE - 0.5;
  }

  const InlaySpan rows = inlay_grid_triangle_get_rows (&triangle, LAYOUT_SIDE);

  for (int y = rows.first; y < rows.end; y++) {
    const InlaySpan columns = inlay_grid_triangle_get_columns (&triangle, y, LAYOUT_SIDE);

    for (int x = columns.first; x < columns.end; x++)
      g_assert_cmpuint (texels[y * LAYOUT_SIDE + x]++, ==, 0);
  }
  return inlay_uv_area (corners[0].uv, corners[1].uv, corners[2].uv) / 2;
}

/* No texel is shared, and every edge has much the same scale. */
static void
assert_good_layout (InlayAtlas *atlas, double least_filled)
{
  g_autofree guint8 *texels = g_malloc0_n (LAYOUT_SIDE, LAYOUT_SIDE);
  double filled = 0, least = INFINITY, most = 0;

  inlay_atlas_generate (atlas, 0.004f);
  for (gsize i = 0; i < (gsize) 3 * atlas->n_triangles; i += 3) {
    InlayVertex a = inlay_atlas_get_vertex (atlas, i), b = inlay_atlas_get_vertex (atlas, i + 1);
    const double area = count_texels (&atlas->corners[i], texels);
    const double scale = hypotf (a.u - b.u, a.v - b.v) / glm_vec3_distance (a.position, b.position);

    g_assert_cmpfloat (area, >, -1e-9);
    filled += area;
    least = area > 1e-7 ? MIN (least, scale) : least;
    most = area > 1e-7 ? MAX (most, scale) : most;
  }
  g_test_message ("%u triangles fill %.2f, stretched by %.2f", atlas->n_triangles, filled,
                  most / least);
  g_assert_cmpfloat (filled, >, least_filled);
  g_assert_cmpfloat (most / least, <, 2);
  g_assert_true (inlay_atlas_is_usable (atlas));
}

static void
test_layout_of_built_ins (void)
{
  for (const char *const *name = inlay_mesh_get_built_in_names (); *name != NULL; name++) {
    g_autoptr (InlayAtlas) atlas = load_atlas (*name);

    g_assert_true (inlay_atlas_is_usable (atlas));
    assert_good_layout (atlas, 0.4);
  }
}

/* All of it faces up, and each turn lies over the last. */
static void
test_layout_of_spiral (void)
{
  g_autoptr (GString) obj = g_string_new (NULL);

  for (int i = 0; i < 100; i++)
    for (int radius = 1000; radius <= 3000; radius += 2000)
      g_string_append_printf (obj, "v %d %d %d\n", (int) (radius * sin (i * G_PI / 10)), 20 * i,
                              (int) (radius * cos (i * G_PI / 10)));
  for (int i = 1; i < 199; i += 2)
    g_string_append_printf (obj, "f %d %d %d %d\n", i, i + 1, i + 3, i + 2);

  g_autoptr (InlayAtlas) atlas = parse_atlas (obj->str);

  g_assert_false (inlay_atlas_is_usable (atlas));
  assert_good_layout (atlas, 0.25);
}

static void
test_layout_of_samples (void)
{
  static const char *const names[] = { "meshes/boombox.glb", "meshes/cube.obj",
                                       "meshes/pillow.obj",  "meshes/shaderball.glb",
                                       "meshes/suzanne.obj", "meshes/vase.obj" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autofree char *path = test_sample_path (names[i]);

    if (path == NULL)
      return;

    g_autoptr (InlayAtlas) atlas = load_atlas (path);

    assert_good_layout (atlas, 0.35);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/baker/unit-square", test_unit_square);
  g_test_add_func ("/baker/padding", test_padding);
  g_test_add_func ("/baker/anti-aliasing", test_anti_aliasing);
  g_test_add_func ("/baker/normals", test_normals);
  g_test_add_func ("/baker/repeating-uv", test_repeating_uv);
  g_test_add_func ("/baker/cancelling", test_cancelling);
  g_test_add_func ("/baker/threads", test_threads);
  g_test_add_func ("/atlas/tangents", test_tangents);
  g_test_add_func ("/atlas/layout/built-ins", test_layout_of_built_ins);
  g_test_add_func ("/atlas/layout/spiral", test_layout_of_spiral);
  g_test_add_func ("/atlas/layout/samples", test_layout_of_samples);
  return test_run ();
}
