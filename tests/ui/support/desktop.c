#include "tests/ui/support/desktop.h"

#include <adwaita.h>
#include <gdk/x11/gdkx.h>
#include <signal.h>
#include <sys/prctl.h>

/* Only a failing test waits this long. */
#define PATIENCE (120 * G_TIME_SPAN_SECOND)
#define POLL_MS 10
#define DRAG_STEPS 4

static void
end_with_parent (gpointer user_data)
{
  prctl (PR_SET_PDEATHSIG, SIGTERM);
}

static void
start_server (void)
{
  /* Static, since closing its pipe would end it. */
  static GSubprocess *server;
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  g_autoptr (GError) error = NULL;
  char display[16] = ":";

  g_subprocess_launcher_set_child_setup (launcher, end_with_parent, NULL, NULL);
  server = g_subprocess_launcher_spawn (launcher, &error, "Xvfb", "-displayfd", "1", "-screen", "0",
                                        "1280x800x24", "-nolisten", "tcp", "-noreset", "-r", NULL);
  g_assert_no_error (error);

  /* It writes its number, then a new line, once it takes connections. */
  for (guint i = 1; i < sizeof display - 1 && display[i - 1] != '\n'; i++)
    g_assert_cmpint (
        g_input_stream_read (g_subprocess_get_stdout_pipe (server), &display[i], 1, NULL, NULL), ==,
        1);
  g_setenv ("DISPLAY", g_strchomp (display), TRUE);
}

static char *home;

static void
remove_home (void)
{
  const char *command[] = { "rm", "-rf", "--", home, NULL };

  g_spawn_sync (NULL, (char **) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL,
                NULL);
}

/* G_TEST_OPTION_ISOLATE_DIRS would also hide the schemas, MIME types and icons that GTK needs. */
void
desktop_isolate_home (void)
{
  static const char *const variables[] = { "HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME",
                                           "XDG_DATA_HOME", "XDG_STATE_HOME" };

  home = g_dir_make_tmp ("inlay-test-XXXXXX", NULL);
  g_assert_nonnull (home);
  g_assert_cmpint (atexit (remove_home), ==, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (variables); i++)
    g_setenv (variables[i], home, TRUE);
}

void
desktop_init (int *argc, char ***argv)
{
  g_setenv ("GDK_BACKEND", "x11", TRUE);
  g_setenv ("GSK_RENDERER", "cairo", FALSE);
  /* GTK would load a GL driver only to unload it, which hides its leaks from their suppressions. */
  g_setenv ("GDK_DEBUG", "gl-disable", FALSE);
  g_setenv ("GTK_A11Y", "test", TRUE);
  g_setenv ("GTK_IM_MODULE", "gtk-im-context-simple", TRUE);
  g_setenv ("GSETTINGS_BACKEND", "memory", TRUE);
  g_setenv ("GIO_USE_VFS", "local", TRUE);
  g_setenv ("GIO_USE_VOLUME_MONITOR", "unix", TRUE);
  g_setenv ("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE);
  g_setenv ("ADW_DISABLE_PORTAL", "1", TRUE);
  desktop_isolate_home ();
  start_server ();

  g_test_init (argc, argv, NULL);
  gtk_disable_setlocale ();
  adw_init ();
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                FALSE, "gtk-recent-files-enabled", FALSE, NULL);
}

static gboolean
wake_cb (gpointer user_data)
{
  return G_SOURCE_CONTINUE;
}

void
desktop_iterate (gint64 start, const char *awaited)
{
  const guint wake = g_timeout_add (POLL_MS, wake_cb, NULL);

  if (g_get_monotonic_time () - start > PATIENCE)
    g_error ("Gave up waiting at %s", awaited);
  g_main_context_iteration (NULL, TRUE);
  g_source_remove (wake);
}

static gboolean
count_frame_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  guint *n_frames = user_data;

  return ++*n_frames < 2;
}

/* A tick comes before its frame's layout, so the second tick proves the first layout. */
void
desktop_wait_for_layout (gpointer widget)
{
  guint n_frames = 0;

  g_assert_nonnull (widget);
  WAIT_UNTIL (gtk_widget_get_mapped (widget));
  gtk_widget_add_tick_callback (widget, count_frame_cb, &n_frames, NULL);
  WAIT_UNTIL (n_frames == 2 && gtk_widget_get_width (widget) > 0);
}

typedef struct {
  GType type;
  const char *name;
  const char *label_part;
  gboolean in_button;
} Query;

static GtkWidget *
search (GtkWidget *widget, const Query *query)
{
  GtkWidget *found = NULL;

  if (!gtk_widget_get_visible (widget) || !gtk_widget_get_child_visible (widget))
    return NULL;
  if (G_TYPE_CHECK_INSTANCE_TYPE (widget, query->type) &&
      (query->name == NULL || g_str_equal (gtk_widget_get_name (widget), query->name)) &&
      (!query->in_button || gtk_widget_get_ancestor (widget, GTK_TYPE_BUTTON) != NULL) &&
      (query->label_part == NULL ||
       strstr (gtk_label_get_text (GTK_LABEL (widget)), query->label_part) != NULL))
    return widget;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = search (child, query);
  return found;
}

gpointer
desktop_find (gpointer ancestor, GType type, const char *name)
{
  return search (ancestor, &(Query){ .type = type, .name = name });
}

GtkWidget *
desktop_find_label (gpointer ancestor, const char *part)
{
  return search (ancestor, &(Query){ .type = GTK_TYPE_LABEL, .label_part = part });
}

GtkWidget *
desktop_find_button (gpointer ancestor, const char *label)
{
  GtkWidget *found = search (ancestor, &(Query){ GTK_TYPE_LABEL, NULL, label, TRUE });

  g_assert_nonnull (found);
  return gtk_widget_get_ancestor (found, GTK_TYPE_BUTTON);
}

gpointer
desktop_find_window (GType type)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *link = windows; link != NULL; link = link->next)
    if (G_TYPE_CHECK_INSTANCE_TYPE (link->data, type) && gtk_widget_get_mapped (link->data))
      return link->data;
  return NULL;
}

static void
exited_cb (GObject *process, GAsyncResult *result, gpointer user_data)
{
  gboolean *exited = user_data;

  g_assert_true (g_subprocess_wait_check_finish (G_SUBPROCESS (process), result, NULL));
  *exited = TRUE;
}

static gboolean
set_flag_cb (gpointer flag)
{
  *(gboolean *) flag = TRUE;
  return G_SOURCE_REMOVE;
}

static void
wait_for_flag (const gboolean *flag)
{
  WAIT_UNTIL (*flag);
}

static void
run (const char *const *arguments)
{
  /* A popover that has just closed would swallow a click, until the server has ended its grab. */
  gdk_display_sync (gdk_display_get_default ());

  g_autoptr (GError) error = NULL;
  /* With this flag GLib need not fork, which is slow in a process as large as the editor. */
  g_autoptr (GSubprocess) process =
      g_subprocess_newv (arguments, G_SUBPROCESS_FLAGS_INHERIT_FDS, &error);
  gboolean exited = FALSE;
  gboolean drained = FALSE;

  g_assert_no_error (error);
  g_subprocess_wait_check_async (process, NULL, exited_cb, &exited);
  wait_for_flag (&exited);

  /* After the round trip the events are in GTK's queue, which comes before any idle callback. */
  gdk_display_sync (gdk_display_get_default ());
  g_idle_add_full (G_PRIORITY_HIGH_IDLE + 1, set_flag_cb, &drained, NULL);
  wait_for_flag (&drained);
}

void
desktop_send (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *words = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *line = g_strconcat ("xdotool ", words, NULL);
  g_auto (GStrv) command = g_strsplit (line, " ", -1);

  run ((const char *const *) command);
}

void
desktop_type (const char *text)
{
  run ((const char *const[]){ "xdotool", "type", "--delay", "2", "--", text, NULL });
}

static unsigned long
get_xid (GtkWidget *widget)
{
  return gdk_x11_surface_get_xid (gtk_native_get_surface (gtk_widget_get_native (widget)));
}

void
desktop_focus (gpointer window)
{
  desktop_wait_for_layout (window);
  desktop_send ("windowraise %lu windowfocus --sync %lu", get_xid (window), get_xid (window));
  WAIT_UNTIL (gtk_window_is_active (window));
}

void
desktop_move_to (gpointer widget, const graphene_point_t *point)
{
  desktop_wait_for_layout (widget);

  GtkNative *native = gtk_widget_get_native (widget);
  const graphene_point_t middle = { gtk_widget_get_width (widget) / 2.0f,
                                    gtk_widget_get_height (widget) / 2.0f };
  graphene_point_t place;
  double x, y;

  g_assert_true (gtk_widget_compute_point (widget, GTK_WIDGET (native),
                                           point != NULL ? point : &middle, &place));
  gtk_native_get_surface_transform (native, &x, &y);
  desktop_send ("mousemove --window %lu %.0f %.0f", get_xid (widget), place.x + x, place.y + y);
}

void
desktop_click (gpointer widget, const graphene_point_t *point)
{
  desktop_move_to (widget, point);
  desktop_send ("click --delay 0 1");
}

/* GDK can drop one of two clicks that come quicker than any hand's, and a busy machine can part two
 * slower ones by any time. So each is awaited, under a setting that still pairs them. */
void
desktop_double_click (void)
{
  GtkSettings *settings = gtk_settings_get_default ();

  g_object_set (settings, "gtk-double-click-time", (int) (PATIENCE / G_TIME_SPAN_MILLISECOND),
                NULL);
  for (guint i = 0; i < 2; i++) {
    desktop_send ("mousedown 1");
    desktop_send ("mouseup 1");
  }
  gtk_settings_reset_property (settings, "gtk-double-click-time");
}

void
desktop_drag (gpointer widget, guint button, graphene_point_t from, graphene_point_t to)
{
  desktop_move_to (widget, &from);
  desktop_send ("mousedown %u", button);
  for (guint step = 1; step <= DRAG_STEPS; step++) {
    graphene_point_t point;

    graphene_point_interpolate (&from, &to, (double) step / DRAG_STEPS, &point);
    desktop_move_to (widget, &point);
  }
  desktop_send ("mouseup %u", button);
}

static gboolean
has_written (GSubprocess *process)
{
  char byte;

  return g_pollable_input_stream_read_nonblocking (
             G_POLLABLE_INPUT_STREAM (g_subprocess_get_stdout_pipe (process)), &byte, 1, NULL,
             NULL) == 1;
}

/* A drag begins only some time after the press, and asks the target only as it moves. */
static gboolean
is_drop_welcome (GSubprocess *source, gpointer widget, graphene_point_t point)
{
  desktop_move_to (widget, &GRAPHENE_POINT_INIT (point.x - 1, point.y));
  desktop_move_to (widget, &point);
  return has_written (source);
}

GSubprocess *
desktop_drop_file (gpointer widget, graphene_point_t point, const char *path)
{
  GSubprocess *source =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, DRAG_SOURCE_PROGRAM, path, NULL);

  g_assert_nonnull (source);
  WAIT_UNTIL (has_written (source));
  desktop_send ("search --sync --onlyvisible --name ^drag-source$ mousemove --window %%1 20 20");
  desktop_send ("mousedown 1");
  WAIT_UNTIL (is_drop_welcome (source, widget, point));
  desktop_send ("mouseup 1");
  return source;
}
