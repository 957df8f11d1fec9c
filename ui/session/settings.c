#include "ui/session/settings.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>
#include <glib/gi18n-lib.h>

#define SCHEMA_ID "app.inlay.Inlay"
#define MAX_RECENT_FILES 12

static GSettings *settings;

/* They are kept in a key file since dconf needs a session bus, which the editor does not. */
gboolean
inlay_settings_open (const char *schema_folder, GError **error)
{
  GSettingsSchemaSource *system = g_settings_schema_source_get_default ();
  GSettingsSchemaSource *own =
      g_settings_schema_source_new_from_directory (schema_folder, system, TRUE, NULL);
  GSettingsSchemaSource *source = own != NULL ? own : system;
  g_autoptr (GSettingsSchema) schema =
      source != NULL ? g_settings_schema_source_lookup (source, SCHEMA_ID, TRUE) : NULL;

  g_clear_pointer (&own, g_settings_schema_source_unref);
  if (schema == NULL) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("The editor’s settings are not installed. Run “glib-compile-schemas %s”."),
                 schema_folder);
    return FALSE;
  }

  g_autofree char *path = g_build_filename (g_get_user_config_dir (), "inlay", "settings", NULL);
  g_autoptr (GSettingsBackend) backend =
      g_keyfile_settings_backend_new (path, "/app/inlay/Inlay/", "editor");

  settings = g_settings_new_full (schema, backend, NULL);
  return TRUE;
}

GSettings *
inlay_settings_get (void)
{
  return settings;
}

void
inlay_settings_remember (const char *key, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autoptr (GVariant) value = g_variant_ref_sink (g_variant_new_va (format, NULL, &arguments));
  va_end (arguments);

  g_autoptr (GVariant) old = g_settings_get_value (settings, key);

  if (!g_variant_equal (value, old))
    g_settings_set_value (settings, key, value);
}

GStrv
inlay_settings_get_recent_files (void)
{
  GStrv paths;

  g_settings_get (settings, "recent-files", "^aay", &paths);
  return paths;
}

void
inlay_settings_add_recent_file (const char *path)
{
  g_auto (GStrv) old = inlay_settings_get_recent_files ();
  const char *paths[MAX_RECENT_FILES + 1] = { path };

  for (guint i = 0, n = 1; old[i] != NULL && n < MAX_RECENT_FILES; i++)
    if (!g_str_equal (old[i], path))
      paths[n++] = old[i];
  inlay_settings_remember ("recent-files", "^aay", paths);
}
