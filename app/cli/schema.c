/* inlay schema */
#include <glib/gi18n.h>
#include <stdio.h>

#include "app/cli/command.h"
#include "core/check/json-schema.h"
#include "nodes/nodes.h"

static const GOptionEntry entries[] = { G_OPTION_ENTRY_NULL };

static CliStatus
run (const char *const *operands)
{
  g_autofree char *schema = inlay_json_schema_new (inlay_nodes_get_registry ());

  fputs (schema, stdout);
  return CLI_SUCCESS;
}

const CliCommand cli_schema_command = {
  .name = "schema",
  .synopsis = N_ ("> FILE"),
  .summary = N_ ("Print a JSON Schema for .inlay files"),
  .options = entries,
  .run = run,
};
