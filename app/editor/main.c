#include <glib/gi18n.h>
#include <locale.h>

#include "app/editor/application.h"
#include "app/resources.h"
#include "ui/session/settings.h"

int
main (int argc, char **argv)
{
  setlocale (LC_ALL, "");
  resources_bind_translations ("../../po");
  g_set_prgname ("inlay-editor");
  g_set_application_name ("Inlay");

  if (!gtk_init_check ()) {
    g_printerr ("inlay: %s\n",
                _ ("The editor needs a display, and none can be opened. The commands "
                   "in “inlay --help” work without one."));
    return EXIT_FAILURE;
  }

  g_autofree char *examples_folder = resources_find (EXAMPLESDIR, "../../data/source/examples");
  g_autofree char *schema_folder = resources_find (SCHEMADIR, "../../data/settings");
  g_autoptr (GError) error = NULL;

  if (!inlay_settings_open (schema_folder, &error)) {
    g_printerr ("inlay: %s\n", error->message);
    return EXIT_FAILURE;
  }

  g_autoptr (InlayApplication) application = inlay_application_new (examples_folder);

  return g_application_run (G_APPLICATION (application), argc, argv);
}
