/* Gives each fuzz target the files in inputs/TARGET: its seeds, and whatever once broke it. */
#include "tests/fuzz/targets.h"
#include "tests/support/files.h"

static void
test_replay (gconstpointer data)
{
  const FuzzTarget *target = data;
  g_autofree char *inputs = g_test_build_filename (G_TEST_DIST, "fuzz/inputs", target->name, NULL);
  g_autofree char *scratch = test_scratch_path (target->file);
  g_autofree char *folder = g_path_get_dirname (scratch);
  g_autoptr (GDir) listing = g_dir_open (inputs, 0, NULL);

  g_assert_nonnull (listing);
  for (const char *name; (name = g_dir_read_name (listing)) != NULL;) {
    g_autofree char *path = g_build_filename (inputs, name, NULL);
    g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, NULL);
    g_autoptr (GBytes) contents = g_mapped_file_get_bytes (file);

    g_test_message ("%s", name);
    fuzz_target_run (target, folder, contents);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (const FuzzTarget *target = fuzz_targets; target->name != NULL; target++) {
    g_autofree char *path = g_strconcat ("/replay/", target->name, NULL);

    g_test_add_data_func (path, target, test_replay);
  }
  return g_test_run ();
}
