/* An output's path with {column} in it. */
#pragma once

#include "app/cli/command.h"
#include "core/format/table.h"

/* @pattern may be NULL. */
gboolean cli_path_pattern_uses (const char *pattern, const InlayTable *table, guint column);

/* Gives a path for each row of @table, which was read from @table_path, or says why not. No cell
 * can lead out of the folder that the pattern puts it in, and no two paths are the same. */
CliStatus cli_path_pattern_expand (const char *pattern, const InlayTable *table,
                                   const char *table_path, GPtrArray **paths);
