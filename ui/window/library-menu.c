#include "ui/window/library-menu.h"

#include <glib/gi18n-lib.h>

#define ENDING ".inlay"

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (a, b);
}

/* The file names of the documents in @folder, in order. */
static GList *
list_documents (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GList *names = NULL;

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    if (g_str_has_suffix (name, ENDING) && g_utf8_validate (name, -1, NULL))
      names = g_list_prepend (names, g_strdup (name));
  return g_list_sort (names, compare_names);
}

/* "car-paint.inlay" gives "Car Paint". */
static char *
make_label (const char *name)
{
  char *label = g_strdelimit (g_strndup (name, strlen (name) - strlen (ENDING)), "-_", ' ');

  for (char *c = label; *c != '\0'; c++)
    if (c == label || c[-1] == ' ')
      *c = g_ascii_toupper (*c);
  return label;
}

static void
add_part (GMenu *menu, const char *title, const char *examples_folder, const char *part)
{
  g_autofree char *folder = g_build_filename (examples_folder, part, NULL);
  g_autoptr (GMenu) submenu = g_menu_new ();
  GList *names = list_documents (folder);

  for (const GList *link = names; link != NULL; link = link->next) {
    g_autofree char *label = make_label (link->data);
    g_autofree char *action =
        g_strconcat ("win.open-example::", part, "/", (const char *) link->data, NULL);

    g_menu_append (submenu, label, action);
  }
  if (names != NULL)
    g_menu_append_submenu (menu, title, G_MENU_MODEL (submenu));
  g_list_free_full (names, g_free);
}

void
inlay_library_menu_fill (GMenu *menu, const char *examples_folder)
{
  add_part (menu, _ ("_Materials"), examples_folder, "../library/materials");
  add_part (menu, _ ("_Decals"), examples_folder, "../library/decals");
}
