#include "tests/core/gl/fixture.h"

#include <glib/gstdio.h>
#include <math.h>

#include "core/format/inlay-file.h"
#include "nodes/nodes.h"

static InlayGlRenderer *shared_renderer;
static InlayAssets *assets;

void
fixture_init (int *argc, char ***argv)
{
  /* G_TEST_OPTION_ISOLATE_DIRS leaks its folders' names, and the slow unwinder that could tell
   * those from real leaks is too slow for a shader compiler. So the cases share one scratch folder.
   */
  g_autofree char *scratch = g_dir_make_tmp ("inlay-gl-XXXXXX", NULL);

  g_assert_nonnull (scratch);
  g_setenv ("XDG_CACHE_HOME", scratch, TRUE);
  if (g_getenv ("MESA_SHADER_CACHE_DIR") == NULL)
    g_setenv ("MESA_SHADER_CACHE_DISABLE", "true", TRUE);
  g_test_init (argc, argv, NULL);
  assets = inlay_assets_new ();
}

static void
remove_scratch (void)
{
  g_autoptr (GDir) folder = g_dir_open (g_get_user_cache_dir (), 0, NULL);

  for (const char *name; (name = g_dir_read_name (folder));) {
    g_autofree char *path = g_build_filename (g_get_user_cache_dir (), name, NULL);
    g_remove (path);
  }
  g_rmdir (g_get_user_cache_dir ());
}

int
fixture_run (void)
{
  int status = g_test_run ();

  g_clear_pointer (&shared_renderer, inlay_gl_renderer_free);
  inlay_assets_unref (assets);
  remove_scratch ();
  return status;
}

InlayGlRenderer *
fixture_renderer (void)
{
  g_autoptr (GError) error = NULL;

  if (!shared_renderer)
    shared_renderer = inlay_gl_renderer_new (&error);
  g_assert_no_error (error);
  return shared_renderer;
}

InlayScene *
fixture_scene (const char *nodes, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *settings = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  char *text = g_strdup_printf ("{'inlay': 1, 'nodes': {%s}, 'scene': {%s}}", nodes, settings);
  g_autoptr (GBytes) bytes = g_bytes_new_take (g_strdelimit (text, "'", '"'), strlen (text));
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (InlayDocument) document =
      inlay_file_parse (inlay_nodes_get_registry (), bytes, NULL, findings);
  g_autoptr (GError) error = NULL;

  if (findings->len > 0)
    g_error ("%s in %s", ((InlayFinding *) findings->pdata[0])->message, text);
  InlayScene *scene = inlay_scene_new (document, assets, INLAY_COMPILE_EDITABLE, &error);
  g_assert_no_error (error);
  return scene;
}

InlayShot
fixture_shot (const InlayScene *scene, guint size, guint samples)
{
  return (InlayShot){
    .camera = inlay_scene_get_camera (scene, 1),
    .width = size,
    .height = size,
    .samples = samples,
    .lighting = INLAY_LIGHTING_DIRECT,
  };
}

InlayPicture *
fixture_draw_shot (InlayGlRenderer *renderer, InlayScene *scene, const InlayShot *shot)
{
  g_autoptr (GError) error = NULL;

  inlay_gl_renderer_begin (renderer, scene, shot, &error);
  g_assert_no_error (error);
  for (guint i = 0; i < shot->samples; i++)
    inlay_gl_renderer_add_sample (renderer);
  return inlay_gl_renderer_read (renderer, NULL);
}

InlayPicture *
fixture_draw (InlayScene *scene, guint size, guint samples)
{
  InlayShot shot = fixture_shot (scene, size, samples);
  return fixture_draw_shot (fixture_renderer (), scene, &shot);
}

const float *
fixture_pixel (const InlayPicture *picture, guint x, guint y)
{
  return picture->pixels + 4 * ((gsize) y * picture->width + x);
}

double
fixture_place (const InlayPicture *picture, guint column)
{
  return (2 * column + 1.0) / picture->width - 1;
}

void
fixture_assert_pixel (const char *where, const InlayPicture *picture, guint x, guint y,
                      const double rgba[4], double tolerance)
{
  const float *pixel = fixture_pixel (picture, x, y);

  for (int i = 0; i < 4; i++)
    if (!(fabs (pixel[i] - rgba[i]) <= tolerance))
      g_error ("%s: pixel (%u, %u) is (%g, %g, %g, %g), not (%g, %g, %g, %g)", where, x, y,
               pixel[0], pixel[1], pixel[2], pixel[3], rgba[0], rgba[1], rgba[2], rgba[3]);
}
