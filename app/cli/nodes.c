/* inlay nodes */
#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "app/cli/node-listing.h"
#include "core/graph/suggestion.h"
#include "nodes/nodes.h"

enum {
  FORMAT_TEXT,
  FORMAT_JSON,
  FORMAT_MARKDOWN,
};

static const char *const formats[] = {
  [FORMAT_TEXT] = "text",
  [FORMAT_JSON] = "json",
  [FORMAT_MARKDOWN] = "markdown",
  NULL,
};

static char *format_option;

static const GOptionEntry entries[] = {
  { "format", 0, 0, G_OPTION_ARG_FILENAME, &format_option, N_ ("How to list them (text)"),
    "text|json|markdown" },
  G_OPTION_ENTRY_NULL,
};

static void
print_json (const InlayRegistry *registry)
{
  json_object *json = json_object_new_object ();
  json_object *list = json_object_new_array ();

  for (guint i = 0; i < registry->n_types; i++)
    json_object_array_add (list, cli_node_type_to_json (registry->types[i]));
  json_object_object_add (json, "nodes", list);
  cli_print_json (json, TRUE);
}

static CliStatus
fail_unknown (const InlayRegistry *registry, const char *name)
{
  g_autofree const char **names = g_new0 (const char *, registry->n_types + 1);
  g_autofree char *suggestion = NULL;

  for (guint i = 0; i < registry->n_types; i++)
    names[i] = registry->types[i]->name;
  suggestion = inlay_suggest (name, names);
  return cli_fail (CLI_MISUSE, _ ("There is no node type “%s”. %s"), name, suggestion);
}

static CliStatus
run (const char *const *operands)
{
  InlayRegistry registry = *inlay_nodes_get_registry ();
  const InlayNodeType *type = NULL;
  guint format = FORMAT_TEXT;

  if (!cli_parse_choice ("--format", format_option, formats, &format))
    return CLI_MISUSE;
  if (operands[0] != NULL) {
    type = inlay_registry_find (&registry, operands[0]);
    if (type == NULL)
      return fail_unknown (&registry, operands[0]);
    registry = (InlayRegistry){ .types = &type, .n_types = 1 };
  }

  if (format == FORMAT_JSON)
    print_json (&registry);
  else if (format == FORMAT_MARKDOWN)
    cli_print_node_reference (&registry);
  else if (type != NULL)
    cli_print_node_type (type);
  else
    cli_print_node_index (&registry);
  return CLI_SUCCESS;
}

const CliCommand cli_nodes_command = {
  .name = "nodes",
  .synopsis = N_ ("[TYPE]"),
  .summary = N_ ("List the node types, or describe one"),
  .options = entries,
  .max_operands = 1,
  .run = run,
};
