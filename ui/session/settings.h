/* What the editor remembers between runs. data/settings has the schema. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Call it first. @schema_folder holds the compiled schema, unless the system's folders do. */
gboolean inlay_settings_open (const char *schema_folder, GError **error);

GSettings *inlay_settings_get (void);

/* As g_settings_set(), but the disk is left alone if the value is the same. */
void inlay_settings_remember (const char *key, const char *format, ...);

/* Absolute paths, the latest first. The files may be gone. */
GStrv inlay_settings_get_recent_files (void);
void inlay_settings_add_recent_file (const char *path);

G_END_DECLS
