/* What drivers other than the one at hand would mind. */
#include <gio/gio.h>

#include "core/gl/shader.h"
#include "core/gl/texel-store.h"
#include "tests/core/gl/fixture.h"
#include "tests/support/files.h"

/* Mesa forgives what others do not, so Khronos's reference compiler has the last word. */
static void
assert_valid (InlayGlShaderKind kind, const InlayProgram *program)
{
  g_autofree char *vertex = inlay_gl_shader_get_vertex_source (kind);
  g_autofree char *fragment = inlay_gl_shader_get_fragment_source (kind, program);
  g_autofree char *vertex_path = test_write_file ("shader.vert", vertex, -1);
  g_autofree char *fragment_path = test_write_file ("shader.frag", fragment, -1);
  g_autofree char *log = NULL;
  g_autoptr (GError) error = NULL;
  const char *command[] = { "glslangValidator", "-l", vertex_path, fragment_path, NULL };
  int status = 0;

  g_assert_true (g_str_is_ascii (fragment));
  g_spawn_sync (NULL, (char **) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &log, NULL, &status,
                &error);
  g_assert_no_error (error);
  if (status != 0 || strstr (log, "WARNING"))
    g_error ("Shader %d: %s", kind, log);
}

static void
test_strict_glsl (void)
{
  g_autoptr (InlayPicture) art = inlay_picture_new (2, 2);
  g_autofree char *path = test_scratch_path ("art.png");
  g_autofree char *nodes = g_strdup_printf (
      WHITE_MATTE
      ", 'art': {'type': 'image', 'inputs': {'file': '%s'}}, 'wear': {'type': 'noise'}, "
      "'dent': {'type': 'displace', 'inputs': {'height': {'from': 'art.r'}}}, "
      "'spot': {'type': 'planar_space'}, 'paint': {'type': 'pbr'}, " MATERIAL (
          "label", "decal",
          "'selector': {'from': 'wear'}, 'decal_texture_space': {'from': 'spot'}, "
          "'decal_color': {'from': 'art'}, 'decal_displacement': {'from': 'dent'}, "
          "'decal_transparency': {'from': 'art.alpha'}, 'transparency_mode': 'mix', "
          "'base_reflectance': {'from': 'paint'}, 'decal_reflectance': {'from': 'paint'}",
          ""),
      path);

  g_assert_true (inlay_picture_save (art, path, NULL));
  g_autoptr (InlayScene) scene =
      fixture_scene (nodes, "'objects': [{'mesh': 'plane', 'material': 'label'}, "
                            "{'mesh': 'plane', 'material': 'white'}]");

  for (InlayGlShaderKind kind = 0; kind <= INLAY_GL_SHADER_PROBE; kind++)
    assert_valid (kind, kind >= INLAY_GL_SHADER_LIT ? scene->materials[0].program : NULL);
  assert_valid (INLAY_GL_SHADER_LIT, scene->materials[1].program);
}

static void
test_no_driver (void)
{
  g_autoptr (GError) error = NULL;

  if (g_test_subprocess ()) {
    g_assert_null (inlay_gl_renderer_new (&error));
    g_assert_error (error, INLAY_GL_ERROR, INLAY_GL_ERROR_UNAVAILABLE);
    return;
  }

  g_setenv ("__EGL_VENDOR_LIBRARY_FILENAMES", "", TRUE);
  g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_DEFAULT);
  g_unsetenv ("__EGL_VENDOR_LIBRARY_FILENAMES");
  g_test_trap_assert_passed ();
}

static void
read_cell (InlayGlUnit unit, gsize index, gpointer cell)
{
  glActiveTexture (GL_TEXTURE0 + unit);
  glBindBuffer (GL_COPY_READ_BUFFER, inlay_gl_get_limit (GL_TEXTURE_BUFFER_DATA_STORE_BINDING));
  glGetBufferSubData (GL_COPY_READ_BUFFER, (GLintptr) (16 * index), 16, cell);
}

static void
assert_stored (gsize index, const InlayTexture *image, guint first_level)
{
  const InlayTextureLevel *level = &image->levels[first_level];
  guint32 size[4];
  guint32 start[4];
  float texel[4];

  read_cell (INLAY_GL_UNIT_DIRECTORY, (index + 1) * INLAY_GL_DIRECTORY_ROWS - 1, size);
  g_assert_cmpuint (size[0], ==, level->width);
  g_assert_cmpuint (size[1], ==, level->height);
  g_assert_cmpuint (size[2], ==, image->n_levels - first_level);
  read_cell (INLAY_GL_UNIT_DIRECTORY, index * INLAY_GL_DIRECTORY_ROWS, start);
  read_cell (INLAY_GL_UNIT_TEXELS, start[0], texel);
  g_assert_cmpmem (texel, sizeof texel, level->texels, sizeof texel);
}

static void
test_small_store (void)
{
  g_autofree float *ramp = g_new (float, 4 * 64 * 32);
  InlayGlStatistics statistics = { 0 };
  InlayGlContext *context = inlay_gl_context_new (NULL);

  g_assert_nonnull (context);
  for (int i = 0; i < 4 * 64 * 32; i++)
    ramp[i] = (float) i;

  g_autoptr (InlayTexture) large = inlay_texture_new_from_floats (ramp, 64, 32);
  g_autoptr (InlayTexture) small = inlay_texture_new_from_floats (ramp + 4, 8, 8);
  InlayTexture *images[] = { small, large, small };
  InlayGlTexelStore *store = inlay_gl_texel_store_new (1000, &statistics);

  g_assert_true (inlay_gl_texel_store_hold (store, images, 3, NULL));
  inlay_gl_texel_store_bind (store);
  assert_stored (0, small, 0);
  assert_stored (1, large, 1);
  assert_stored (2, small, 0);
  g_assert_cmpuint (statistics.n_image_uploads, ==, 2);
  g_assert_cmpuint (statistics.n_downscaled_images, ==, 1);
  g_assert_true (inlay_gl_texel_store_hold (store, images, 1, NULL));
  g_assert_cmpuint (statistics.n_downscaled_images, ==, 0);

  inlay_gl_texel_store_free (store);
  inlay_gl_context_free (context);
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/gl/driver/strict-glsl", test_strict_glsl);
  g_test_add_func ("/gl/driver/no-driver", test_no_driver);
  g_test_add_func ("/gl/driver/small-store", test_small_store);
  return fixture_run ();
}
