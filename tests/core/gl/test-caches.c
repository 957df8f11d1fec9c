/* What an edit costs, and that the picture follows it. */
#include <math.h>

#include "core/gl/shader-cache.h"
#include "tests/core/gl/fixture.h"
#include "tests/support/files.h"

#define ONE_PLANE FRONT_CAMERA ", 'objects': [{'mesh': 'plane'}]"

typedef struct {
  guint compiles, images, meshes, tables, shadow_maps;
} Work;

/* Draws @scene, which it takes, and tells what that took. */
static InlayPicture *
draw_counting (InlayScene *scene, guint size, Work *work)
{
  guint compiles = inlay_gl_renderer_get_n_compiles (fixture_renderer ());
  InlayGlStatistics before = inlay_gl_renderer_get_statistics (fixture_renderer ());
  InlayPicture *picture = fixture_draw (scene, size, 1);
  InlayGlStatistics after = inlay_gl_renderer_get_statistics (fixture_renderer ());

  *work = (Work){
    .compiles = inlay_gl_renderer_get_n_compiles (fixture_renderer ()) - compiles,
    .images = after.n_image_uploads - before.n_image_uploads,
    .meshes = after.n_mesh_uploads - before.n_mesh_uploads,
    .tables = after.n_table_uploads - before.n_table_uploads,
    .shadow_maps = after.n_shadow_maps_drawn - before.n_shadow_maps_drawn,
  };
  inlay_scene_unref (scene);
  return picture;
}

static Work
count_work (InlayScene *scene)
{
  Work work;

  inlay_picture_free (draw_counting (scene, 2, &work));
  return work;
}

static void
test_value (void)
{
  const char *objects = FRONT_CAMERA ", 'objects': [{'mesh': 'plane', 'material': 'a'}, "
                                     "{'mesh': 'cube', 'material': 'b', 'position': [0, 0, -2]}]";
  Work work;

  count_work (fixture_scene (GLOW ("a", "[1, 0, 0]") ", " GLOW ("b", "0.5"), "%s", objects));
  g_autoptr (InlayPicture) picture = draw_counting (
      fixture_scene (GLOW ("a", "[0, 0.25, 1]") ", " GLOW ("b", "0.5"), "%s", objects), 2, &work);

  assert_pixel (picture, 0, 0, 0, 0.25, 1, 1);
  g_assert_cmpuint (work.tables, ==, 1);
  g_assert_cmpuint (work.compiles + work.images + work.meshes + work.shadow_maps, ==, 0);
}

/* Writes an image of one colour, which each of red, green and blue is either in or not. */
static char *
write_swatch (guint number, const char *extension, guint width, guint height)
{
  g_autofree char *name = g_strdup_printf ("swatch%u.%s", number, extension);
  g_autoptr (InlayPicture) picture = inlay_picture_new (width, height);
  char *path = test_scratch_path (name);

  for (gsize i = 0; i < (gsize) 4 * width * height; i++)
    picture->pixels[i] = (float) ((number | 8) >> (i % 4) & 1);
  g_assert_true (inlay_picture_save (picture, path, NULL));
  return path;
}

static void
assert_swatch (const InlayPicture *picture, guint x, guint y, guint number)
{
  assert_pixel (picture, x, y, number & 1, number >> 1 & 1, number >> 2 & 1, 1);
}

/* Decals in rows of eight from the top left, each with an image of its own. */
static InlayScene *
decal_scene (GPtrArray *paths)
{
  g_autoptr (GString) nodes =
      g_string_new ("'ink': {'type': 'constant'}, "
                    "'layer0': {'type': 'constant', 'inputs': {'color': [0.5, 0.5, 0.5]}}");

  for (guint i = 0; i < paths->len; i++)
    g_string_append_printf (
        nodes,
        ", 'spot%u': {'type': 'planar_space', 'inputs': {'origin': [%d.5e-1, %d.5e-1, 0], "
        "'size': [0.1, 0.1]}}, 'art%u': {'type': 'image', 'inputs': {'file': '%s'}}, "
        "'layer%u': {'type': 'decal', 'inputs': {'selector': {'from': 'art%u.alpha'}, "
        "'decal_texture_space': {'from': 'spot%u'}, 'decal_color': {'from': 'art%u.color'}, "
        "'base_reflectance': {'from': 'layer%u'}, 'decal_reflectance': {'from': 'ink'}}}",
        i, i % 8, 7 - i / 8, i, (char *) paths->pdata[i], i + 1, i, i, i, i);
  g_string_append_printf (
      nodes, ", 'sheet': {'type': 'material', 'inputs': {'reflectance': {'from': 'layer%u'}}}",
      paths->len);
  return fixture_scene (nodes->str,
                        "'camera': {'position': [0.4, 0.4, 1], 'target': [0.4, 0.4, 0], "
                        "'height': 0.8}, 'objects': [{'mesh': 'plane'}]");
}

static Work
draw_decals (GPtrArray *paths, const guint *colors)
{
  Work work;
  g_autoptr (InlayPicture) picture = draw_counting (decal_scene (paths), 8, &work);

  for (guint i = 0; i < 64; i++)
    if (i < paths->len)
      assert_swatch (picture, i % 8, i / 8, colors[i]);
    else
      assert_pixel (picture, i % 8, i / 8, 0.5, 0.5, 0.5, 1);
  return work;
}

/* The store grows, moves and shrinks on the way, with images of both formats and odd sizes. */
static void
test_decals (void)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  guint colors[64];

  for (guint i = 0; i < 64; i++) {
    colors[i] = i;
    g_ptr_array_add (paths, write_swatch (i, i % 3 ? "png" : "exr", 1 + 5 * i, 201 - 3 * i));
    Work work = draw_decals (paths, colors);

    if (i >= 2) {
      g_assert_cmpuint (work.images, ==, 1);
      g_assert_cmpuint (work.compiles + work.meshes + work.shadow_maps, ==, 0);
    }
  }

  g_free (paths->pdata[2]);
  colors[2] = 101;
  paths->pdata[2] = write_swatch (101, "exr", 700, 3);
  Work work = draw_decals (paths, colors);
  g_assert_cmpuint (work.images, ==, 1);
  g_assert_cmpuint (work.compiles, ==, 0);

  g_ptr_array_set_size (paths, 3);
  work = draw_decals (paths, colors);
  g_assert_cmpuint (work.images + work.compiles, ==, 0);
}

/* Each number of additions is a structure of its own. */
static guint
probe_sum (guint n_additions)
{
  g_autoptr (GString) nodes = g_string_new ("'sum0': {'type': 'coordinates'}");

  for (guint i = 0; i < n_additions; i++)
    g_string_append_printf (
        nodes, ", 'sum%u': {'type': 'add', 'inputs': {'a': {'from': 'sum%u%s'}, 'b': 1}}", i + 1, i,
        i == 0 ? ".u" : "");
  g_string_append_printf (nodes, ", " GLOW ("glow", "{'from': 'sum%u'}"), n_additions);

  g_autoptr (InlayScene) scene = fixture_scene (nodes->str, ONE_PLANE);
  guint before = inlay_gl_renderer_get_n_compiles (fixture_renderer ());
  InlayProbePoint point = inlay_probe_point_on_patch (0, 0);
  InlayProbeOutputs outputs;

  g_assert_true (inlay_gl_renderer_probe (fixture_renderer (), scene->materials[0].program, &point,
                                          1, &outputs, NULL));
  g_assert_cmpfloat (outputs.outputs[INLAY_SURFACE_GLOW], ==, n_additions);
  return inlay_gl_renderer_get_n_compiles (fixture_renderer ()) - before;
}

static void
test_idle_shaders (void)
{
  for (guint i = 1; i <= INLAY_GL_MAX_IDLE_SHADERS + 2; i++)
    g_assert_cmpuint (probe_sum (i), ==, 1);
  g_assert_cmpuint (probe_sum (2), ==, 0);
  g_assert_cmpuint (probe_sum (1), ==, 1);
}

/* Past the uniforms, values come from the table. */
static void
test_many_values (void)
{
  g_assert_cmpuint (probe_sum (700), ==, 1);
}

typedef struct {
  int camera_z, sun_x, intensity, floor_z, film_z, color, filter;
} Setting;

static guint
count_shadow_maps (Setting s)
{
  g_autofree char *nodes = g_strdup_printf (
      WHITE_MATTE ", " FILM ("film", "[0.%d, 0, 0]", "1", "[0.%d, 0.5, 0.5]"), s.filter, s.color);

  return count_work (
             fixture_scene (nodes,
                            "'camera': {'position': [0, 0, %d]}, 'lights': [{'type': 'sun', "
                            "'direction': [%d, 0, 1], 'intensity': %d}], 'objects': ["
                            "{'mesh': 'plane', 'material': 'white', 'position': [0, 0, %d]}, "
                            "{'mesh': 'plane', 'material': 'film', 'position': [0, 0, %d]}]",
                            s.camera_z, s.sun_x, s.intensity, s.floor_z, s.film_z))
      .shadow_maps;
}

static void
test_shadow_maps (void)
{
  Setting setting = { 9, 1, 1, 0, 2, 1, 1 };

  g_assert_cmpuint (count_shadow_maps (setting), ==, 2);
  setting.camera_z++;
  setting.intensity++;
  g_assert_cmpuint (count_shadow_maps (setting), ==, 0);
  setting.color++;
  g_assert_cmpuint (count_shadow_maps (setting), ==, 0);
  setting.filter++;
  g_assert_cmpuint (count_shadow_maps (setting), ==, 1);
  setting.film_z++;
  g_assert_cmpuint (count_shadow_maps (setting), ==, 1);
  setting.floor_z++;
  g_assert_cmpuint (count_shadow_maps (setting), ==, 1);
  setting.sun_x++;
  g_assert_cmpuint (count_shadow_maps (setting), ==, 2);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/gl/caches/value", test_value);
  g_test_add_func ("/gl/caches/decals", test_decals);
  g_test_add_func ("/gl/caches/idle-shaders", test_idle_shaders);
  g_test_add_func ("/gl/caches/many-values", test_many_values);
  g_test_add_func ("/gl/caches/shadow-maps", test_shadow_maps);
  return fixture_run ();
}
