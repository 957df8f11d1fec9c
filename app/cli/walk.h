/* Finding the files in a folder. */
#pragma once

#include "app/cli/command.h"

typedef gboolean (*CliPathFilter) (const char *path);

/* Whether @path ends in ".inlay", in any case. */
gboolean cli_is_document_path (const char *path);

/* Returns the paths under @folder that @accepts, each folder's in byte order, and with them any
 * folder that cannot be read, so that reading it fails in its turn. Links are followed, and hidden
 * entries are skipped. */
GPtrArray *cli_walk (const char *folder, CliPathFilter accepts);

/* Adds each operand to @paths or, for a folder, its documents; and to @names, unless that is NULL,
 * each one's path from that folder. Says so if a folder has none. */
CliStatus cli_list_documents (const char *const *operands, GPtrArray *paths, GPtrArray *names);
/* Returns the worst status. */
CliStatus cli_for_each_document (const char *const *operands,
                                 CliStatus (*visit) (const char *path));
