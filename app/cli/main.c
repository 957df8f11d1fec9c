/* The `inlay` program: it runs a command, or hands over to the editor. */
#include <errno.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <unistd.h>

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/resources.h"
#include "core/graph/suggestion.h"

/* clang-format off */
static const CliCommand *const commands[] = {
  &cli_validate_command,
  &cli_explain_command,
  &cli_render_command,
  &cli_thumbnail_command,
  &cli_probe_command,
  &cli_import_command,
  &cli_pack_command,
  &cli_export_command,
  &cli_bake_command,
  &cli_compare_command,
  &cli_parity_command,
  &cli_diff_command,
  &cli_merge_command,
  &cli_format_command,
  &cli_uses_command,
  &cli_nodes_command,
  &cli_schema_command,
  &cli_ir_command,
};
/* clang-format on */

static void
set_up_locale (void)
{
  setlocale (LC_MESSAGES, "");
  /* Names and numbers read as they do in a document: in UTF-8, and with a decimal point. */
  setlocale (LC_CTYPE, "C.UTF-8");
  resources_bind_translations ("../po");
}

static CliStatus
print_help (void)
{
  printf ("%s\n\n%s\n",
          _ ("Usage:\n"
             "  inlay [FILE…]            Open the material editor\n"
             "  inlay COMMAND [OPTION…]  Work without a display"),
          _ ("Commands:"));
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    printf ("  %-14s %s\n", commands[i]->name, _ (commands[i]->summary));
  printf ("\n%s\n",
          _ ("Options:\n"
             "  -h, --help     Show this help or, after a command, its own\n"
             "  --node NAME    Open the editor with this node selected\n"
             "  --version      Show the version\n"
             "\n"
             "The exit status is 0 for success, 1 for invalid input or a failed check, and 2\n"
             "for wrong usage or a path that cannot be read or written."));
  return CLI_SUCCESS;
}

static const CliCommand *
find_command (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++) {
    if (g_str_equal (name, commands[i]->name))
      return commands[i];
  }
  return NULL;
}

static CliStatus
fail_unknown_command (const char *argument)
{
  const char *names[G_N_ELEMENTS (commands) + 1] = { NULL };
  g_autofree char *suggestion = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    names[i] = commands[i]->name;
  suggestion = inlay_suggest (argument, names);
  return cli_fail (CLI_MISUSE, _ ("There is no command or file “%s”. %s"), argument, suggestion);
}

/* Whatever is not a readable file was probably meant for a command, and a window would hide the
 * mistake from a script. */
static CliStatus
check_editor_argument (const char *argument)
{
  if (find_command (argument) != NULL && !g_file_test (argument, G_FILE_TEST_IS_REGULAR))
    return cli_fail (CLI_MISUSE, _ ("The command comes first: inlay %s FILE"), argument);
  if (*argument == '-')
    return cli_fail (CLI_MISUSE, _ ("Unknown option “%s”. See “inlay --help”."), argument);
  if (g_file_test (argument, G_FILE_TEST_IS_DIR))
    errno = EISDIR;
  else if (access (argument, R_OK) == 0)
    return CLI_SUCCESS;
  else if (errno == ENOENT && strpbrk (argument, "./") == NULL)
    return fail_unknown_command (argument);
  return cli_fail (CLI_MISUSE, "%s: %s", argument, g_strerror (errno));
}

/* Returns only on failure. */
static CliStatus
start_editor (int argc, char **argv)
{
  g_autofree char *editor = NULL;

  for (int i = 1; i < argc; i++) {
    if (g_str_has_prefix (argv[i], "--node="))
      continue;
    if (g_str_equal (argv[i], "--node")) {
      if (++i == argc)
        return cli_fail (CLI_MISUSE, "%s", _ ("“--node” needs the name of a node."));
    } else if (check_editor_argument (argv[i]) != CLI_SUCCESS) {
      return CLI_MISUSE;
    }
  }
  argv[0] = editor = resources_find ("inlay-editor", "editor/inlay-editor");
  if (!g_file_test (editor, G_FILE_TEST_EXISTS))
    return cli_fail (CLI_FAILURE, "%s",
                     _ ("Cannot start the editor, which is not installed. The commands in “inlay "
                        "--help” work without it."));
  execv (editor, argv);
  return cli_fail (CLI_FAILURE, _ ("Cannot start the editor, %s: %s"), editor, g_strerror (errno));
}

static CliStatus
dispatch (int argc, char **argv)
{
  const char *first = argc > 1 ? argv[1] : "";
  const CliCommand *command = find_command (first);

  if (command != NULL)
    return cli_command_run (command, argc - 1, argv + 1);
  if (g_strv_contains ((const char *[]){ "--help", "-h", "help", NULL }, first)) {
    command = argc > 2 ? find_command (argv[2]) : NULL;
    return command != NULL
               ? cli_command_run (command, 2, (char *[]){ argv[2], (char *) "--help", NULL })
               : print_help ();
  }
  if (g_str_equal (first, "--version")) {
    puts ("inlay " INLAY_VERSION);
    return CLI_SUCCESS;
  }
  return start_editor (argc, argv);
}

int
main (int argc, char **argv)
{
  CliStatus status;

  set_up_locale ();
  status = dispatch (argc, argv);
  if (fflush (stdout) != 0 || ferror (stdout))
    return cli_fail (CLI_MISUSE, "%s", _ ("Cannot write to standard output"));
  return status;
}
