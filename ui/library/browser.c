#include "ui/library/browser.h"

#include <glib/gi18n-lib.h>

#include "ui/common/accessible.h"
#include "ui/common/tooltip.h"
#include "ui/library/thumbnail.h"
#include "ui/session/settings.h"

#define ENDING ".inlay"

typedef struct {
  InlayBrowserKind kind;
  const InlayRegistry *registry;
  char *examples_folder;
  GtkEditable *search;
  GtkWidget *nothing;
  GtkBox *shelves;
  guint fill_source;
} Browser;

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

/* "car-paint.inlay" gives "Car Paint", or its translation: build-aux/update-translations puts
 * these titles in the template. */
static char *
make_label (const char *name)
{
  g_autofree char *label =
      g_strdelimit (g_strndup (name, strlen (name) - strlen (ENDING)), "-_", ' ');

  for (char *c = label; *c != '\0'; c++)
    if (c == label || c[-1] == ' ')
      *c = g_ascii_toupper (*c);
  return g_strdup (g_dpgettext2 (GETTEXT_PACKAGE, "library", label));
}

/* Takes over @target if it is floating. */
static GtkWidget *
add_card (Browser *self, GtkFlowBox *shelf, const char *title, const char *path, const char *action,
          GVariant *target)
{
  const int width = self->kind == INLAY_BROWSER_SIDEBAR ? 108 : 160;
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE,
                                    "action-target", target, "action-name", action, NULL);
  GtkWidget *card =
      g_object_new (GTK_TYPE_OVERLAY, "child", button, "halign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *cell = g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "child", card, "focusable", FALSE,
                                  "name", title, NULL);

  gtk_box_append (GTK_BOX (box), inlay_thumbnail_new (self->registry, path, width, width * 3 / 4));
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", title, "ellipsize",
                                               PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, NULL));
  inlay_set_button_subject (card, title);
  inlay_set_accessible_name (cell, title);
  gtk_flow_box_append (shelf, cell);
  return card;
}

static GtkFlowBox *
add_shelf (Browser *self, const char *title)
{
  GtkFlowBox *shelf = g_object_new (GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                    "homogeneous", TRUE, "min-children-per-line", 2,
                                    "max-children-per-line", 12, "halign", GTK_ALIGN_START, NULL);

  inlay_set_accessible_name (shelf, title);
  gtk_box_append (self->shelves,
                  g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "css-classes",
                                (const char *[]){ "heading", NULL }, NULL));
  gtk_box_append (self->shelves, GTK_WIDGET (shelf));
  return shelf;
}

/* Tab goes by height, so at the foot it comes after the card's own button. */
static GtkWidget *
create_corner_button (const char *example)
{
  GtkWidget *button = g_object_new (
      GTK_TYPE_BUTTON, "icon-name", "tab-new-symbolic", "halign", GTK_ALIGN_END, "valign",
      GTK_ALIGN_END, "css-classes", (const char *[]){ "osd", "corner", NULL }, "action-target",
      g_variant_new_string (example), "action-name", "win.open-example", NULL);

  inlay_update_tooltip (button, _ ("Open in a New Tab"));
  return button;
}

/* Without an @apply_action, a click opens the entry. */
static void
add_folder (Browser *self, const char *title, const char *part, const char *apply_action)
{
  g_autofree char *folder = g_canonicalize_filename (part, self->examples_folder);
  GtkFlowBox *shelf = add_shelf (self, title);
  GList *names = list_documents (folder);

  for (const GList *link = names; link != NULL; link = link->next) {
    g_autofree char *label = make_label (link->data);
    g_autofree char *path = g_build_filename (folder, link->data, NULL);
    g_autofree char *name = g_build_filename (part, link->data, NULL);
    GtkWidget *card = add_card (self, shelf, label, path, apply_action ?: "win.open-example",
                                g_variant_new_string (name));

    if (apply_action != NULL)
      gtk_overlay_add_overlay (GTK_OVERLAY (card), create_corner_button (name));
  }
  g_list_free_full (names, g_free);
}

static void
add_recent_files (Browser *self)
{
  g_auto (GStrv) paths = inlay_settings_get_recent_files ();
  GtkFlowBox *shelf = add_shelf (self, _ ("Recent"));

  for (char **path = paths; *path != NULL; path++) {
    g_autofree char *name = g_filename_display_basename (*path);
    g_autofree char *whole = g_filename_display_name (*path);

    if (g_file_test (*path, G_FILE_TEST_IS_REGULAR))
      gtk_widget_set_tooltip_text (
          add_card (self, shelf, name, *path, "win.open-file", g_variant_new_bytestring (*path)),
          whole);
  }
}

/* A shelf with nothing to show is hidden, with its heading. Returns the first match, or NULL. */
static GtkWidget *
filter (Browser *self)
{
  const char *query = gtk_editable_get_text (self->search);
  GtkWidget *first = NULL;

  for (GtkWidget *shelf = gtk_widget_get_first_child (GTK_WIDGET (self->shelves)); shelf != NULL;
       shelf = gtk_widget_get_next_sibling (shelf)) {
    gboolean has_match = FALSE;

    if (!GTK_IS_FLOW_BOX (shelf))
      continue;
    for (GtkWidget *card = gtk_widget_get_first_child (shelf); card != NULL;
         card = gtk_widget_get_next_sibling (card)) {
      gtk_widget_set_visible (card, g_str_match_string (query, gtk_widget_get_name (card), TRUE));
      has_match |= gtk_widget_get_visible (card);
      if (has_match && first == NULL)
        first = card;
    }
    gtk_widget_set_visible (shelf, has_match);
    gtk_widget_set_visible (gtk_widget_get_prev_sibling (shelf), has_match);
  }
  gtk_widget_set_visible (self->nothing, first == NULL && *query != '\0');
  return first;
}

static void
search_activated_cb (Browser *self)
{
  GtkWidget *match = filter (self);

  if (match != NULL && *gtk_editable_get_text (self->search) != '\0')
    g_signal_emit_by_name (gtk_overlay_get_child (GTK_OVERLAY (gtk_widget_get_first_child (match))),
                           "clicked");
}

static gboolean
fill_cb (gpointer user_data)
{
  Browser *self = user_data;
  GtkWidget *child;

  self->fill_source = 0;
  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self->shelves))) != NULL)
    gtk_box_remove (self->shelves, child);
  if (self->kind == INLAY_BROWSER_SIDEBAR) {
    add_folder (self, _ ("Add a Decal"), "../library/decals", "win.apply-decal");
    add_folder (self, _ ("Use a Material"), "../library/materials", "win.apply-material");
    add_folder (self, _ ("Open an Example"), ".", NULL);
  } else {
    add_recent_files (self);
    add_folder (self, _ ("Examples"), ".", NULL);
    add_folder (self, _ ("Decals"), "../library/decals", NULL);
    add_folder (self, _ ("Materials"), "../library/materials", NULL);
  }
  filter (self);
  return G_SOURCE_REMOVE;
}

/* After the first frame. The recent files may have changed since the start page was last seen. */
static void
map_cb (Browser *self)
{
  if (self->kind == INLAY_BROWSER_START_PAGE ||
      gtk_widget_get_first_child (GTK_WIDGET (self->shelves)) == NULL)
    self->fill_source = g_idle_add (fill_cb, self);
}

static void
unmap_cb (Browser *self)
{
  g_clear_handle_id (&self->fill_source, g_source_remove);
}

static void
browser_free (gpointer data)
{
  g_autofree Browser *self = data;

  g_free (self->examples_folder);
}

GtkWidget *
inlay_browser_new (InlayBrowserKind kind, const InlayRegistry *registry,
                   const char *examples_folder)
{
  Browser *self = g_new (Browser, 1);
  GtkWidget *box =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "name", "library", NULL);

  *self = (Browser){
    kind,
    registry,
    g_strdup (examples_folder),
    .search =
        g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Search the library"), NULL),
    .nothing = g_object_new (GTK_TYPE_LABEL, "label", _ ("Nothing matches"), "visible", FALSE,
                             "css-classes", (const char *[]){ "dim-label", "notice", NULL }, NULL),
    .shelves = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 4)),
  };
  inlay_set_accessible_name (self->search, _ ("Search the library"));
  gtk_widget_add_css_class (box, "browser");
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->search));
  gtk_box_append (GTK_BOX (box), self->nothing);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->shelves, "vexpand", TRUE,
                                "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  g_object_set_data_full (G_OBJECT (box), "browser", self, browser_free);
  g_signal_connect_swapped (self->search, "search-changed", G_CALLBACK (filter), self);
  g_signal_connect_swapped (self->search, "activate", G_CALLBACK (search_activated_cb), self);
  g_signal_connect_swapped (box, "map", G_CALLBACK (map_cb), self);
  g_signal_connect_swapped (box, "unmap", G_CALLBACK (unmap_cb), self);
  return box;
}
