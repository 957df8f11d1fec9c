#include "tests/support/files.h"

char *
test_scratch_path (const char *name)
{
  char *path = g_build_filename (g_get_user_cache_dir (), name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  return path;
}

char *
test_write_file (const char *name, const char *contents, gssize length)
{
  g_autoptr (GError) error = NULL;
  char *path = test_scratch_path (name);

  g_file_set_contents (path, contents, length, &error);
  g_assert_no_error (error);
  return path;
}

char *
test_sample_path (const char *name)
{
  const char *samples = g_getenv ("INLAY_SAMPLES");

  if (samples == NULL || !g_file_test (samples, G_FILE_TEST_IS_DIR)) {
    g_test_skip ("the public samples are not here");
    return NULL;
  }
  return g_canonicalize_filename (name, samples);
}
