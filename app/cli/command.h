/* What the commands have in common. Each lives in a file of its own name; docs/command-line.md
 * describes them. */
#pragma once

#include "core/render/render.h"

#define CLI_MAX_THREADS 1024

/* Exit statuses, from best to worst. */
typedef enum {
  CLI_SUCCESS = 0,
  /* The input is invalid, or the work failed. */
  CLI_FAILURE = 1,
  /* Wrong usage, or a path on the command line that cannot be read or written. */
  CLI_MISUSE = 2,
} CliStatus;

/* Texts are marked with N_(). */
typedef struct {
  const char *name;
  /* What stands after the name, and one sentence on what the command does. */
  const char *synopsis;
  const char *summary;
  /* Options that take a value use G_OPTION_ARG_FILENAME, which passes it on byte for byte. */
  const GOptionEntry *options;
  /* Whether it takes --set and --table. */
  gboolean reads_documents;
  /* Whether it takes --set, though the rows of a table would mean nothing to it. */
  gboolean takes_set_alone;
  /* Where the value of its -o is kept, if it has one. Under --table, `run` is called once for each
   * row, with that row's path here; unless it goes through the rows itself. */
  char **output;
  gboolean walks_rows;
  guint min_operands;
  guint max_operands;
  /* Called once the options are parsed. @operands is NULL-terminated. */
  CliStatus (*run) (const char *const *operands);
} CliCommand;

extern const CliCommand cli_bake_command;
extern const CliCommand cli_compare_command;
extern const CliCommand cli_diff_command;
extern const CliCommand cli_explain_command;
extern const CliCommand cli_export_command;
extern const CliCommand cli_format_command;
extern const CliCommand cli_import_command;
extern const CliCommand cli_pack_command;
extern const CliCommand cli_ir_command;
extern const CliCommand cli_merge_command;
extern const CliCommand cli_nodes_command;
extern const CliCommand cli_parity_command;
extern const CliCommand cli_probe_command;
extern const CliCommand cli_render_command;
extern const CliCommand cli_schema_command;
extern const CliCommand cli_thumbnail_command;
extern const CliCommand cli_uses_command;
extern const CliCommand cli_validate_command;

/* Parses the arguments, of which the first is the command's name, and runs it. */
CliStatus cli_command_run (const CliCommand *self, int argc, char **argv);

/* Prints a line on standard error, and returns @status. */
CliStatus cli_fail (CliStatus status, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* These read the value of an option, or say what is wrong with it and return FALSE. A NULL @text,
 * from an option that was not given, leaves the result as it is. */
gboolean cli_parse_choice (const char *option, const char *text, const char *const *choices,
                           guint *index);
gboolean cli_parse_backend (const char *text, InlayBackend *backend);
gboolean cli_parse_count (const char *option, const char *text, guint low, guint high,
                          guint *count);
