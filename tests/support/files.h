/* Files for tests. Programs that use these call g_test_init() with G_TEST_OPTION_ISOLATE_DIRS,
 * which gives each case a folder of its own and removes it afterwards. */
#pragma once

#include <glib.h>

/* Returns a path in the case's own folder, whose parent folders exist. */
char *test_scratch_path (const char *name);

/* Writes @contents to test_scratch_path (@name) and returns that path. @length may be -1. */
char *test_write_file (const char *name, const char *contents, gssize length);

/* Returns the path of a public sample, or marks the case as skipped and returns NULL. */
char *test_sample_path (const char *name);
