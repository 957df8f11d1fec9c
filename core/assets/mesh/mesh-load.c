#include "core/assets/mesh/mesh-load.h"

#include <dlfcn.h>
#include <glib/gi18n-lib.h>
#include <signal.h>

#include "core/assets/file-check.h"
#include "core/assets/mesh/mesh-private.h"
#include "core/assets/mesh/reader-reply.h"

/* The reader is found from this library's own place, so a build tree and an installed copy each run
 * their own, and either may be moved. */
static char *
find_reader (void)
{
  static const char anchor;
  Dl_info library = { 0 };
  g_autofree char *folder =
      g_path_get_dirname (dladdr (&anchor, &library) ? library.dli_fname : "");
  g_autofree char *built = g_build_filename (folder, INLAY_BUILT_READER, NULL);

  if (g_file_test (built, G_FILE_TEST_IS_EXECUTABLE))
    return g_steal_pointer (&built);
  return g_build_filename (folder, INLAY_INSTALLED_READER, NULL);
}

static GSubprocess *
start_reader (const char *path, const InlayMeshOptions *options, GError **error)
{
  g_autofree char *reader = find_reader ();
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  char unit[G_ASCII_DTOSTR_BUF_SIZE], angle[G_ASCII_DTOSTR_BUF_SIZE];

  /* Without huge pages, a large mesh spends a third of its time on page faults. */
  g_subprocess_launcher_setenv (launcher, "GLIBC_TUNABLES", "glibc.malloc.hugetlb=1", FALSE);
  return g_subprocess_launcher_spawn (
      launcher, error, reader, path, g_ascii_dtostr (unit, sizeof unit, options->unit),
      g_ascii_dtostr (angle, sizeof angle, options->smooth_angle), NULL);
}

static gboolean
ran_out_of_time (GSubprocess *reader)
{
  return g_subprocess_wait (reader, NULL, NULL) && g_subprocess_get_if_signaled (reader) &&
         g_subprocess_get_term_sig (reader) == SIGXCPU;
}

static InlayMesh *
read_file (const char *path, const InlayMeshOptions *options, InlayUpAxis *up_axis, GError **error)
{
  g_autoptr (GSubprocess) reader = NULL;
  InlayMesh *mesh;

  if (!inlay_check_asset_file (path, error))
    return NULL;
  reader = start_reader (path, options, error);
  if (reader == NULL)
    return NULL;

  mesh = inlay_mesh_read_reply (g_subprocess_get_stdout_pipe (reader), up_axis, error);
  g_subprocess_force_exit (reader);
  if (mesh == NULL && ran_out_of_time (reader)) {
    g_clear_error (error);
    g_set_error_literal (
        error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT,
        _ ("It takes far too long to read for its size, so it is probably damaged"));
  }
  return mesh;
}

InlayMesh *
inlay_mesh_load (const char *mesh, const InlayMeshOptions *options, GError **error)
{
  InlayMesh *result = inlay_mesh_new_built_in (mesh);
  const double unit = result != NULL && options->unit > 0 ? options->unit : 1;
  InlayUpAxis up_axis = INLAY_UP_AXIS_Y;

  if (result == NULL)
    result = read_file (mesh, options, &up_axis, error);
  if (result == NULL)
    return NULL;

  if (options->up_axis != INLAY_UP_AXIS_FILE)
    up_axis = options->up_axis;
  inlay_mesh_finish (result, unit, up_axis, options->flip_normals);
  return result;
}
