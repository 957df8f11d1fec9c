/* --table and --shard: a command's work, once for each row. What returns a CliStatus has already
 * said why, if it is not CLI_SUCCESS. */
#pragma once

#include "app/cli/command.h"
#include "core/check/check.h"
#include "core/output/outputs.h"

extern const GOptionEntry cli_variant_options[];

/* Runs @command, once for each of this shard's rows if there is a table. Nothing runs unless every
 * row of the whole table is fit to. */
CliStatus cli_variants_run (const CliCommand *command, const char *const *operands);

/* The number, from 1, of the row that is being run; 0 if none is. */
guint cli_variants_get_row (void);
/* "STEM.ENDING", or "STEM.ROW.ENDING" while a row is being run. */
char *cli_variants_name_picture (const char *stem, const char *ending);
/* Gives @document that row's values. */
gboolean cli_variants_apply (InlayDocument *document, GError **error);

/* For a command that `walks_rows`: checks @document, or each of its variants if there is a table.
 * Any thread may call it. */
void cli_variants_check (const InlayDocument *document, InlayAssets *assets,
                         const InlayCheckOptions *check, GPtrArray *findings);

/* New outputs, which will not replace the table. */
InlayOutputs *cli_outputs_new (void);
