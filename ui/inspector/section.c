#include "ui/inspector/section.h"

GtkWidget *
inlay_section_new (const char *title)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);

  gtk_widget_add_css_class (box, "section");
  if (title != NULL)
    gtk_box_append (GTK_BOX (box), gtk_label_new (title));
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_SEPARATOR, "hexpand", TRUE, "valign",
                                               GTK_ALIGN_CENTER, NULL));
  return box;
}
