#include "ui/session/watcher.h"

#include <gio/gio.h>

/* Programs save in several steps, and a file that is read between them is torn or missing. */
#define QUIET_MS 200

struct InlayWatcher {
  InlayWatcherFunc changed;
  gpointer user_data;
  /* From a path to its GFileMonitor. */
  GHashTable *monitors;
  guint quiet_source;
};

static gboolean
quiet_cb (gpointer user_data)
{
  InlayWatcher *self = user_data;

  self->quiet_source = 0;
  self->changed (self->user_data);
  return G_SOURCE_REMOVE;
}

static void
file_changed_cb (InlayWatcher *self)
{
  g_clear_handle_id (&self->quiet_source, g_source_remove);
  self->quiet_source = g_timeout_add (QUIET_MS, quiet_cb, self);
}

static void
monitor_free (gpointer monitor)
{
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

InlayWatcher *
inlay_watcher_new (InlayWatcherFunc changed, gpointer user_data)
{
  InlayWatcher *self = g_new0 (InlayWatcher, 1);

  self->changed = changed;
  self->user_data = user_data;
  self->monitors = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, monitor_free);
  return self;
}

void
inlay_watcher_free (InlayWatcher *self)
{
  g_clear_handle_id (&self->quiet_source, g_source_remove);
  g_hash_table_unref (self->monitors);
  g_free (self);
}

/* Writing through a symbolic link changes its target, and not the link. */
static void
collect_path (const char *path, GHashTable *paths)
{
  char *target = g_hash_table_add (paths, g_strdup (path)) ? realpath (path, NULL) : NULL;

  if (target != NULL)
    g_hash_table_add (paths, target);
}

static gboolean
is_unwanted (gpointer path, gpointer monitor, gpointer wanted)
{
  return !g_hash_table_remove (wanted, path);
}

static void
start_monitor (gpointer path, gpointer value, gpointer user_data)
{
  InlayWatcher *self = user_data;
  g_autoptr (GFile) file = g_file_new_for_path (path);
  GFileMonitor *monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);

  if (monitor == NULL)
    return;
  g_signal_connect_swapped (monitor, "changed", G_CALLBACK (file_changed_cb), self);
  g_hash_table_insert (self->monitors, g_strdup (path), monitor);
}

void
inlay_watcher_follow (InlayWatcher *self, const char *document, const char *const *files)
{
  g_autoptr (GHashTable) wanted = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  if (document != NULL)
    collect_path (document, wanted);
  for (; files != NULL && *files != NULL; files++)
    collect_path (*files, wanted);
  g_hash_table_foreach_remove (self->monitors, is_unwanted, wanted);
  g_hash_table_foreach (wanted, start_monitor, self);
}
