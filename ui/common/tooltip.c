#include "ui/common/tooltip.h"

gboolean
inlay_update_tooltip (GtkWidget *widget, const char *text)
{
  const gboolean is_visible = gtk_widget_get_visible (widget);

  if (text != NULL && *text == '\0')
    text = NULL;
  if (g_strcmp0 (gtk_widget_get_tooltip_text (widget), text) == 0)
    return FALSE;
  gtk_widget_set_visible (widget, gtk_widget_get_mapped (widget));
  gtk_widget_set_tooltip_text (widget, text);
  gtk_widget_set_visible (widget, is_visible);
  return TRUE;
}
