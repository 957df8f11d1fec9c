/* A private X server for tests of real windows, and the means to work them as a user does. Nothing
 * here sleeps: each call waits for a condition, and fails the test if it never comes. */
#pragma once

#include <gtk/gtk.h>

/* Gives the process an empty home, which is where test_scratch_path() points. Its cases share it.
 */
void desktop_isolate_home (void);

/* Takes the place of g_test_init(). Starts Xvfb, which ends with the process, and GTK on it. */
void desktop_init (int *argc, char ***argv);

/* Runs the main loop until @condition holds. */
#define WAIT_UNTIL(condition)                                                                      \
  for (const gint64 start_ = g_get_monotonic_time (); !(condition);)                               \
  desktop_iterate (start_, G_STRLOC ": " #condition)
void desktop_iterate (gint64 start, const char *awaited);

/* Waits until @widget is on screen, with its layout up to date. */
void desktop_wait_for_layout (gpointer widget);

/* The first visible descendant of @type, and of @name unless that is NULL; or NULL. */
gpointer desktop_find (gpointer ancestor, GType type, const char *name);
/* The first visible label under @ancestor whose text holds @part, or NULL. */
GtkWidget *desktop_find_label (gpointer ancestor, const char *part);
/* The button under @ancestor that reads @label, which must be there. */
GtkWidget *desktop_find_button (gpointer ancestor, const char *label);
/* The visible window of @type, or NULL. */
gpointer desktop_find_window (GType type);

/* Runs xdotool with these space-separated arguments, and lets GTK read the events. */
void desktop_send (const char *format, ...) G_GNUC_PRINTF (1, 2);
void desktop_type (const char *text);

/* Gives the keyboard to @window, as a window manager would. */
void desktop_focus (gpointer window);
/* @point is in @widget's coordinates; NULL is its middle. */
void desktop_move_to (gpointer widget, const graphene_point_t *point);
void desktop_click (gpointer widget, const graphene_point_t *point);
/* Where the pointer is. */
void desktop_double_click (void);
void desktop_drag (gpointer widget, guint button, graphene_point_t from, graphene_point_t to);
/* Drags the file at @path from another program, and lets go within a pixel of @point. Returns that
 * program, which must run until the file's name has been fetched, and then be killed. */
GSubprocess *desktop_drop_file (gpointer widget, graphene_point_t point, const char *path);
