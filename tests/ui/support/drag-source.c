/* Stands in for a file manager: a small window, from which the file on the command line can be
 * dragged. It writes a byte when it is ready, and another when a target would take the file. */
#include <gtk/gtk.h>

static gboolean
tick_cb (GtkWidget *window, GdkFrameClock *clock, gpointer user_data)
{
  if (gtk_widget_get_width (window) == 0)
    return G_SOURCE_CONTINUE;
  g_print ("r");
  return G_SOURCE_REMOVE;
}

static void
action_changed_cb (GdkDrag *drag)
{
  if (gdk_drag_get_selected_action (drag) != 0)
    g_print ("a");
}

static void
drag_begin_cb (GtkDragSource *source, GdkDrag *drag)
{
  g_signal_connect (drag, "notify::selected-action", G_CALLBACK (action_changed_cb), NULL);
}

int
main (int argc, char **argv)
{
  gtk_init ();

  g_autofree char *uri = g_filename_to_uri (argv[1], NULL, NULL);
  g_autofree char *list = g_strconcat (uri, "\r\n", NULL);
  g_autoptr (GBytes) bytes = g_bytes_new (list, strlen (list));
  g_autoptr (GdkContentProvider) content =
      gdk_content_provider_new_for_bytes ("text/uri-list", bytes);
  GtkWidget *window = g_object_new (GTK_TYPE_WINDOW, "title", "drag-source", "decorated", FALSE,
                                    "default-width", 40, "default-height", 40, NULL);
  GtkEventController *source = g_object_new (GTK_TYPE_DRAG_SOURCE, "content", content, "actions",
                                             GDK_ACTION_COPY | GDK_ACTION_MOVE, NULL);

  g_signal_connect (source, "drag-begin", G_CALLBACK (drag_begin_cb), NULL);
  gtk_widget_add_controller (window, source);
  gtk_widget_add_tick_callback (window, tick_cb, NULL, NULL);
  gtk_window_present (GTK_WINDOW (window));
  for (;;)
    g_main_context_iteration (NULL, TRUE);
}
