/* Surfaces that really move. */
#include <cglm/vec3.h>
#include <math.h>

#include "core/detail/detail.h"
#include "tests/core/render/shots.h"

/* The material 'm' shifts by the inputs in the first %s, and shows the second. */
#define MOVING                                                                                     \
  "'nodes': {'at': {'type': 'coordinates'}, 'rough': {'type': 'noise', 'inputs': {'frequency': "   \
  "3}},"                                                                                           \
  "'disc': {'type': 'circle', 'inputs': {'radius': 0.3}},"                                         \
  "'spots': {'type': 'compare', 'inputs': {'a': {'from': 'rough'}, 'b': 0.55}},"                   \
  "'d': {'type': 'displace', 'inputs': {'moves_surface': true, %s}},"                              \
  "'matte': {'type': 'matte'}, 'still': {'type': 'material', 'inputs': {'reflectance': {'from': "  \
  "'matte'}}},"                                                                                    \
  "'m': {'type': 'material', 'inputs': {'displacement': {'from': 'd'}, %s}}},"                     \
  "'scene': {%s}"
#define MATTE "'reflectance': {'from': 'matte'}"
#define ROUGH "'height': {'from': 'rough'}, 'scale': 0.3"
#define DISC "'height': {'from': 'disc'}, 'scale': 0.5"
#define SPOTS "'height': {'from': 'spots'}, 'scale': 0.3"
#define DARK "'background': [0, 0, 0, 0], 'environment': {'color': [0, 0, 0]}, "
#define WIDE_CAMERA "'camera': {'position': [0, 0, 5], 'target': [0, 0, 0], 'height': 4}"
#define ALONE(mesh) "'objects': [{'mesh': '" mesh "', 'material': 'm'}]"

static InlayScene *
moving_scene (const char *shift, const char *look, const char *scene)
{
  g_autoptr (InlayDocument) document = test_document (MOVING, shift, look, scene);

  return test_scene (document);
}

static InlayScene *
detail (const char *shift, const char *settings, guint size)
{
  g_autoptr (InlayScene) scene = moving_scene (shift, MATTE, settings);
  const InlayShot shot = test_shot (scene, CPU_DIRECT, size, 1);

  return inlay_detail_for_shot (scene, &shot, &(InlayWorkers){ 0 });
}

static InlayPicture *
draw (const char *shift, const char *look, const char *scene, Method method)
{
  g_autoptr (InlayDocument) document = test_document (MOVING, shift, look, scene);

  return test_render (document, method, 64, 1);
}

static guint64
hash_position (const InlayMesh *mesh, gsize corner)
{
  guint32 bits[3];
  guint64 hash = 0;

  memcpy (bits, mesh->vertices[mesh->indices[corner]].position, sizeof bits);
  for (guint i = 0; i < 3; i++) {
    hash = (hash + bits[i]) * 0x9e3779b97f4a7c15u;
    hash ^= hash >> 29;
  }
  return hash;
}

/* If every edge has a twin that runs the other way between the very same floats, these cancel. */
static void
assert_closed (const InlayMesh *mesh)
{
  guint64 sum = 0;

  for (gsize i = 0; i < (gsize) 3 * mesh->n_triangles; i++) {
    const guint64 from = hash_position (mesh, i),
                  to = hash_position (mesh, i - i % 3 + (i + 1) % 3);

    sum += from * (to >> 7) - to * (from >> 7);
  }
  g_assert_cmpuint (sum, ==, 0);
}

static void
test_no_cracks (void)
{
  static const char *const scenes[] = {
    ALONE ("cube"),
    ALONE ("cone"),
    "'objects': [{'mesh': 'tetra.obj', 'materials': {'A': 'm', 'B': 'still'}}]",
  };

  g_free (test_write_file ("tetra.obj",
                           "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"
                           "usemtl A\nf 1 3 2\nf 1 2 4\nusemtl B\nf 1 4 3\nf 2 3 4\n",
                           -1));
  for (guint i = 0; i < 2 * G_N_ELEMENTS (scenes); i++) {
    /* u jumps at every seam, and the spots' walls cross them. */
    g_autoptr (InlayScene) scene =
        detail (i % 2 ? SPOTS : "'height': {'from': 'at.u'}, 'scale': 0.3", scenes[i / 2], 64);
    const InlayMesh *mesh = scene->objects[0].mesh;

    g_assert_cmpuint (mesh->n_triangles, >, 1000);
    assert_closed (mesh);
  }
}

static void
test_other_parts_stay (void)
{
  g_free (test_write_file (
      "pair.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nusemtl A\nf 1 2 3\nusemtl B\nf 2 4 3\n",
      -1));

  g_autoptr (InlayScene) scene =
      detail ("'height': 0.25",
              "'objects': [{'mesh': 'pair.obj', 'materials': {'A': 'm', 'B': 'still'}}]", 64);
  const InlayMesh *mesh = scene->objects[0].mesh;

  for (guint i = 0; i < mesh->n_vertices; i++) {
    const float *position = mesh->vertices[i].position;

    g_assert_cmpfloat (position[2], ==, position[0] + position[1] < 1 ? 0.25f : 0);
  }
}

/* Neither do the faces part, nor does one stand out through another. */
static void
test_cube_stays_a_cube (void)
{
  for (guint i = 0; i < 2; i++) {
    g_autoptr (InlayScene) scene =
        detail (i ? "'height': -0.2" : "'height': 0.2", ALONE ("cube"), 100);
    const InlayMesh *mesh = scene->objects[0].mesh;

    for (guint j = 0; j < mesh->n_vertices; j++) {
      const float *at = mesh->vertices[j].position;

      g_assert_cmpfloat_with_epsilon (fmaxf (fabsf (at[0]), fmaxf (fabsf (at[1]), fabsf (at[2]))),
                                      i ? 0.8 : 1.2, 0.005);
    }
    assert_closed (mesh);
  }
}

/* A disc of radius 0.6 rises as a cylinder, though its mask is filtered. */
static void
test_wall_is_smooth (void)
{
  g_autoptr (InlayScene) scene = detail (DISC, ALONE ("plane") "," FRONT_CAMERA, 100);
  const InlayMesh *mesh = scene->objects[0].mesh;
  double area = 0;

  for (gsize i = 0; i < mesh->n_triangles; i++) {
    float *a = mesh->vertices[mesh->indices[3 * i]].position;
    vec3 first, second, normal;

    glm_vec3_sub (mesh->vertices[mesh->indices[3 * i + 1]].position, a, first);
    glm_vec3_sub (mesh->vertices[mesh->indices[3 * i + 2]].position, a, second);
    glm_vec3_cross (first, second, normal);
    g_assert_true (a[2] == 0 || a[2] == 0.5f);
    if (first[2] != 0 || second[2] != 0) {
      g_assert_cmpfloat_with_epsilon (hypotf (a[0], a[1]), 0.6, 5e-4);
      area += glm_vec3_norm (normal) / 2;
    }
  }
  /* Flutes would add to it. */
  g_assert_cmpfloat_with_epsilon (area, 2 * G_PI * 0.6 * 0.5, 0.002);
}

/* Seen from the side, the cylinder is 32 pixels tall, and wider than the picture. */
static void
test_wall_wears_the_top (void)
{
  for (Method method = CPU_DIRECT; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture =
        draw (DISC, "'color': {'from': 'disc'}",
              DARK ALONE ("plane") ", 'camera': {'position': [5, 0, 0.25], 'target': [0, 0, 0.25], "
                                   "'up': [0, 0, 1], "
                                   "'height': 1}",
              method);

    assert_mean (picture, 2, 17, 30, 1e-4, 1, 1, 1);
    assert_mean (picture, 32, 17, 30, 1e-4, 1, 1, 1);
  }
}

/* Beside a raised edge, low ground is not dragged out through the next face. */
static void
test_steps_at_hard_edges (void)
{
  g_autoptr (InlayScene) scene = detail (SPOTS, ALONE ("cube"), 100);
  const InlayMesh *mesh = scene->objects[0].mesh;

  for (guint i = 0; i < mesh->n_vertices; i++) {
    vec3 distances;

    glm_vec3_abs (mesh->vertices[i].position, distances);
    g_assert_cmpfloat_with_epsilon (fabs (glm_vec3_max (distances) - 1.15), 0.15, 0.01);
  }
}

static double
find_covered_area (const InlayPicture *picture)
{
  double sum = 0;

  for (guint i = 0; i < 64 * 64; i++)
    sum += picture->pixels[4 * i + 3];
  return sum / 256;
}

static void
test_silhouette (void)
{
  for (Method method = CPU_GLOBAL; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture =
        draw ("'height': 0.5", MATTE, DARK ALONE ("sphere") "," WIDE_CAMERA, method);

    g_assert_cmpfloat_with_epsilon (find_covered_area (picture), G_PI * 1.5 * 1.5, 0.1);
  }
}

/* The plane slides a metre to the right, and takes its colours with it. */
static void
test_shading_is_undisplaced (void)
{
  for (Method method = CPU_DIRECT; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture =
        draw ("'vector': [1, 0, 0.5]", "'color': {'from': 'at.position'}",
              DARK ALONE ("plane") "," WIDE_CAMERA, method);

    assert_mean (picture, 55, 27, 2, 1e-4, 0.5, 0.25, 0);
    g_assert_cmpfloat (test_pixel (picture, 31, 32)[3], ==, 0);
    g_assert_cmpfloat (test_pixel (picture, 32, 32)[3], ==, 1);
  }
}

/* A tile from -0.5 to 0.5 rises to z = 1, and under a sun at 45° its shadow falls a metre aside. */
static void
test_shadow (void)
{
  static const char *const looks[] = { MATTE, MATTE ", 'transparency': 0.5" };

  for (guint i = 0; i < 4; i++) {
    g_autoptr (InlayPicture) picture = draw (
        "'height': 0.9", looks[i / 2],
        DARK WIDE_CAMERA
        ", 'lights': [{'type': 'sun', 'direction': [-1, 0, 1], 'intensity': 4.442883}],"
        "'objects': [{'mesh': 'plane', 'material': 'still', 'scale': [2, 2, 2]},"
        "{'mesh': 'plane', 'material': 'm', 'position': [0, 0, 0.1], 'scale': [0.5, 0.5, 1]}]",
        CPU_DIRECT + i % 2);
    const double left = i < 2 ? 0 : 0.5;

    assert_mean (picture, 41, 25, 14, 1e-3, left, left, left);
    assert_mean (picture, 57, 25, 6, 1e-3, 1, 1, 1);
  }
}

/* A ball blown up to radius 1.5 is lit as a perfect one, right up to the edge of the light. */
static void
test_no_acne (void)
{
  for (Method method = CPU_DIRECT; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture =
        draw ("'height': 0.5", MATTE,
              DARK WIDE_CAMERA "," ALONE ("sphere") ", 'lights': [{'type': 'sun', 'direction': [1, "
                                                    "0, 0], 'intensity': 3.141593}]",
              method);

    for (guint y = 20; y < 44; y++) {
      for (guint x = 20; x < 50; x++) {
        const double cosine = MAX ((x - 31.5) / 24, 0);

        assert_mean (picture, x, y, 1, 2e-3, cosine, cosine, cosine);
      }
    }
  }
}

static void
test_density_follows_the_picture (void)
{
  g_autoptr (InlayScene) small = detail ("'height': 0.1", ALONE ("plane") "," FRONT_CAMERA, 100);
  g_autoptr (InlayScene) large = detail ("'height': 0.1", ALONE ("plane") "," FRONT_CAMERA, 200);
  g_autoptr (InlayScene) near = detail (
      "'height': 0.1",
      ALONE ("plane") ", 'camera': {'position': [0, 0, 5], 'target': [0, 0, 0], 'height': 0.002}",
      100);
  const InlayMesh *mesh = large->objects[0].mesh;

  g_assert_cmpuint (mesh->n_triangles, ==, 4 * small->objects[0].mesh->n_triangles);
  for (guint i = 0; i < 3 * mesh->n_triangles; i++) {
    const float *from = mesh->vertices[mesh->indices[i]].position;
    const float *to = mesh->vertices[mesh->indices[i - i % 3 + (i + 1) % 3]].position;

    g_assert_cmpfloat (hypotf (from[0] - to[0], from[1] - to[1]), <=, 0.03);
  }
  /* Divided evenly, it would have thousands of millions. */
  g_assert_cmpuint (near->objects[0].mesh->n_triangles, <, 200000);
}

/* A ribbon 512 edges long. Were every long edge halved, nine rounds would treble its triangles nine
 * times over, to 77 for each of those edges. */
static void
test_thin_triangles (void)
{
  g_free (test_write_file ("ribbon.obj", "v -1 0 0\nv 1 0 0\nv 1 .001 0\nv -1 .001 0\nf 1 2 3 4\n",
                           -1));

  g_autoptr (InlayScene) scene =
      detail ("'height': 0.1", ALONE ("ribbon.obj") "," FRONT_CAMERA, 1500);

  g_assert_cmpuint (scene->objects[0].mesh->n_triangles, >=, 2 * 512);
  g_assert_cmpuint (scene->objects[0].mesh->n_triangles, <=, 12 * 512);
}

static void
test_budget (void)
{
  g_autoptr (InlayScene) scene =
      moving_scene ("'height': {'from': 'rough'}, 'scale': 1e9", MATTE, ALONE ("cube"));
  g_autoptr (InlayScene) draft = inlay_detail_draft (scene, NULL);

  g_assert_cmpuint (draft->objects[0].mesh->n_triangles, <=, 12 + INLAY_DETAIL_DRAFT_BUDGET);
  assert_closed (draft->objects[0].mesh);
}

static void
test_bounds_and_probe (void)
{
  g_autoptr (InlayScene) scene = moving_scene ("'vector': [3, 0, 2]", MATTE, ALONE ("plane"));
  g_autoptr (InlayScene) draft = inlay_detail_for_probe (scene, NULL);
  const InlayShot shot = test_shot (scene, CPU_DIRECT, 64, 1);
  InlayProbePoint point;
  guint material;

  g_assert_cmpfloat (draft->low[0], ==, 2);
  g_assert_cmpfloat (draft->high[2], ==, 2);
  g_assert_cmpfloat (shot.camera.target[0], ==, 3);
  g_assert_true (inlay_probe_point_in_scene (draft, (float[]){ 3.3f, 0, 9 }, &point, &material));
  g_assert_cmpfloat_with_epsilon (point.inputs[INLAY_POINT_POSITION], 0.3, 1e-5);
  g_assert_cmpfloat (point.inputs[INLAY_POINT_POSITION + 2], ==, 0);
}

static InlayScene *
draft_with (InlayDetailCache *cache, InlayAssets *assets, const char *shift, const char *look)
{
  g_autoptr (InlayDocument) document = test_document (
      MOVING, shift, look,
      "'objects': [{'mesh': 'plane', 'material': 'm'}, {'mesh': 'plane', 'material': 'm'}]");
  g_autoptr (InlayScene) scene = inlay_scene_new (document, assets, INLAY_COMPILE_EDITABLE, NULL);

  return inlay_detail_draft (scene, cache);
}

static void
test_cache (void)
{
  g_autoptr (InlayDetailCache) cache = inlay_detail_cache_new ();
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (InlayScene) first = draft_with (cache, assets, ROUGH, "'color': [1, 0, 0]");
  g_autoptr (InlayScene) repainted = draft_with (cache, assets, ROUGH, "'color': [0, 1, 0]");
  g_autoptr (InlayScene) raised = draft_with (cache, assets, ROUGH "5", "'color': [0, 1, 0]");

  g_assert_true (first->objects[1].mesh == first->objects[0].mesh);
  g_assert_true (repainted->objects[0].mesh == first->objects[0].mesh);
  g_assert_cmpfloat (raised->high[2], >, first->high[2]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/displace/no-cracks", test_no_cracks);
  g_test_add_func ("/displace/other-parts-stay", test_other_parts_stay);
  g_test_add_func ("/displace/cube-stays-a-cube", test_cube_stays_a_cube);
  g_test_add_func ("/displace/wall-is-smooth", test_wall_is_smooth);
  g_test_add_func ("/displace/wall-wears-the-top", test_wall_wears_the_top);
  g_test_add_func ("/displace/steps-at-hard-edges", test_steps_at_hard_edges);
  g_test_add_func ("/displace/silhouette", test_silhouette);
  g_test_add_func ("/displace/shading-is-undisplaced", test_shading_is_undisplaced);
  g_test_add_func ("/displace/shadow", test_shadow);
  g_test_add_func ("/displace/no-acne", test_no_acne);
  g_test_add_func ("/displace/density-follows-the-picture", test_density_follows_the_picture);
  g_test_add_func ("/displace/thin-triangles", test_thin_triangles);
  g_test_add_func ("/displace/budget", test_budget);
  g_test_add_func ("/displace/bounds-and-probe", test_bounds_and_probe);
  g_test_add_func ("/displace/cache", test_cache);
  return test_run ();
}
