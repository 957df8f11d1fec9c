#include "app/resources.h"

#include <glib/gi18n.h>

char *
resources_find_folder (const char *built, const char *installed)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *beside = g_path_get_dirname (program != NULL ? program : "/");
  g_autofree char *folder = g_canonicalize_filename (built, beside);

  return g_strdup (g_file_test (folder, G_FILE_TEST_IS_DIR) ? folder : installed);
}

void
resources_bind_translations (const char *built)
{
  g_autofree char *folder = resources_find_folder (built, LOCALEDIR);

  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
