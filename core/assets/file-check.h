#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* Whether @path is a regular file that may be read, and not empty. Opening a pipe can wait for
 * ever. An error gives the cause, and not the path. */
gboolean inlay_check_asset_file (const char *path, GError **error);

/* Sets @error to what errno says, and returns FALSE. */
gboolean inlay_fail_with_errno (GError **error);

G_END_DECLS
