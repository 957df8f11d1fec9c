#include <glib/gi18n.h>
#include <locale.h>

#include "app/editor/application.h"
#include "ui/session/settings.h"

/* The build tree has its own data, so the editor runs from there with nothing installed. */
static char *
find_data_folder (const char *name, const char *installed)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *data =
      g_canonicalize_filename ("../../../data", program != NULL ? program : "/");
  g_autofree char *built = g_build_filename (data, name, NULL);

  return g_strdup (g_file_test (built, G_FILE_TEST_IS_DIR) ? built : installed);
}

int
main (int argc, char **argv)
{
  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  g_set_prgname ("inlay-editor");
  g_set_application_name ("Inlay");

  if (!gtk_init_check ()) {
    g_printerr ("inlay: %s\n",
                _ ("The editor needs a display, and none can be opened. The commands "
                   "in “inlay --help” work without one."));
    return EXIT_FAILURE;
  }

  g_autofree char *examples_folder = find_data_folder ("examples", EXAMPLESDIR);
  g_autofree char *schema_folder = find_data_folder ("settings", SCHEMADIR);
  g_autoptr (GError) error = NULL;

  if (!inlay_settings_open (schema_folder, &error)) {
    g_printerr ("inlay: %s\n", error->message);
    return EXIT_FAILURE;
  }

  g_autoptr (InlayApplication) application = inlay_application_new (examples_folder);

  return g_application_run (G_APPLICATION (application), argc, argv);
}
