#include "app/resources.h"

#include <glib/gi18n.h>

char *
resources_find (const char *installed, const char *built)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *beside = g_path_get_dirname (program != NULL ? program : "/");
  g_autofree char *path = g_canonicalize_filename (installed, beside);

  return g_file_test (path, G_FILE_TEST_EXISTS) ? g_steal_pointer (&path)
                                                : g_canonicalize_filename (built, beside);
}

void
resources_bind_translations (const char *built)
{
  g_autofree char *folder = resources_find (LOCALEDIR, built);

  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
