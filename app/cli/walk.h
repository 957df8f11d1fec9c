/* Finding the files in a folder. */
#pragma once

#include <glib.h>

typedef gboolean (*CliPathFilter) (const char *path);

/* Whether @path ends in ".inlay", in any case. */
gboolean cli_is_document_path (const char *path);

/* Returns the paths under @folder that @accepts, each folder's in byte order, and with them any
 * folder that cannot be read, so that reading it fails in its turn. Links are followed, and hidden
 * entries are skipped. */
GPtrArray *cli_walk (const char *folder, CliPathFilter accepts);
