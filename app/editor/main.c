#include <glib/gi18n.h>
#include <locale.h>

#include "app/editor/application.h"

/* The build tree has its own copy, so the editor runs from there with nothing installed. */
static char *
find_examples_folder (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *built =
      g_canonicalize_filename ("../../../data/examples", program != NULL ? program : "/");

  return g_strdup (g_file_test (built, G_FILE_TEST_IS_DIR) ? built : EXAMPLESDIR);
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

  g_autofree char *examples_folder = find_examples_folder ();
  g_autoptr (InlayApplication) application = inlay_application_new (examples_folder);

  return g_application_run (G_APPLICATION (application), argc, argv);
}
