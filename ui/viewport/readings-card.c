#include "ui/viewport/readings-card.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/graph/srgb.h"

#define INDENT 8
#define DEEPEST_INDENT 4

static GtkWidget *
create_label (const char *text, const char *css_class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, NULL);

  gtk_widget_add_css_class (label, css_class);
  return label;
}

static GtkWidget *
create_number (double number)
{
  g_autofree char *text = g_strdup_printf ("%.3g", round (number * 1e4) / 1e4 + 0.0);

  return create_label (text, "numeric");
}

static GtkWidget *
create_color (const float color[3])
{
  GtkWidget *label = create_label (NULL, "numeric");
  guint32 rgb = 0;

  for (guint i = 0; i < 3; i++)
    rgb = rgb << 8 | (guint32) lround (255 * inlay_srgb_encode (CLAMP (color[i], 0, 1)));

  g_autofree char *markup = g_strdup_printf ("<span color=\"#%06x\">■</span> #%06x", rgb, rgb);

  gtk_label_set_markup (GTK_LABEL (label), markup);
  return label;
}

static void
attach_column (GtkGrid *grid, int column, int row, GtkWidget *const *cells)
{
  for (; *cells != NULL; cells++)
    gtk_grid_attach (grid, *cells, column, row++, 1, 1);
}

static void
attach_branch (GtkGrid *grid, int column, const char *title, const InlayBranchReading *branch)
{
  attach_column (grid, column, 0,
                 (GtkWidget *[]){ create_label (title, "dim-label"), create_color (branch->color),
                                  create_number (branch->roughness),
                                  create_number (branch->metalness),
                                  create_number (branch->opacity),
                                  create_number (1000 * branch->height), NULL });
}

static GtkWidget *
create_branches (const InlayReading *reading)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 8, NULL);
  const char *const names[] = { _ ("Colour"), _ ("Roughness"), _ ("Metalness"), _ ("Opacity"),
                                _ ("Height, mm") };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    gtk_grid_attach (grid, create_label (names[i], "dim-label"), 0, (int) i + 1, 1, 1);
  attach_branch (grid, 1, _ ("Base"), &reading->base);
  attach_branch (grid, 2, _ ("Decal"), &reading->top);
  return GTK_WIDGET (grid);
}

static GtkWidget *
create_entry (const InlayReading *reading)
{
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "margin-start",
                              INDENT * MIN (reading->depth, DEEPEST_INDENT), NULL);
  GtkWidget *name = create_label (reading->path, "name");
  g_autofree char *weights = g_strdup_printf (_ ("Selector %.2f, weight %.2f, visible %.2f"),
                                              reading->selector, reading->weight, reading->mask);

  g_object_set (name, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, NULL);
  gtk_box_append (box, name);
  gtk_box_append (box, create_label (weights, "numeric"));
  if (reading->selector > 0)
    gtk_box_append (box, create_branches (reading));
  return GTK_WIDGET (box);
}

void
inlay_readings_card_fill (GtkBox *box, const GArray *readings, gboolean has_more)
{
  while (gtk_widget_get_first_child (GTK_WIDGET (box)) != NULL)
    gtk_box_remove (box, gtk_widget_get_first_child (GTK_WIDGET (box)));

  if (readings == NULL || readings->len == 0) {
    gtk_box_append (box, gtk_label_new (readings == NULL ? _ ("Click a point on the object")
                                                         : _ ("No decal reaches this point")));
    return;
  }
  for (guint i = 0; i < readings->len; i++)
    gtk_box_append (box, create_entry (&g_array_index (readings, InlayReading, i)));
  if (has_more)
    gtk_box_append (box, create_label (_ ("Reading the decals under these…"), "dim-label"));
}
