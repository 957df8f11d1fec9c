#include "app/cli/command.h"

#include <glib/gi18n.h>

#include "app/cli/input.h"
#include "app/cli/output.h"
#include "app/cli/variants.h"
#include "core/graph/suggestion.h"

CliStatus
cli_fail (CliStatus status, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  cli_print_line (stderr, "inlay: %s", message);
  return status;
}

gboolean
cli_parse_choice (const char *option, const char *text, const char *const *choices, guint *index)
{
  g_autofree char *suggestion = NULL;

  if (text == NULL)
    return TRUE;
  for (guint i = 0; choices[i] != NULL; i++) {
    if (g_str_equal (text, choices[i])) {
      *index = i;
      return TRUE;
    }
  }
  suggestion = inlay_suggest (text, choices);
  cli_fail (CLI_MISUSE, _ ("%s cannot be “%s”. %s"), option, text, suggestion);
  return FALSE;
}

gboolean
cli_parse_backend (const char *text, InlayBackend *backend)
{
  static const char *const names[] = {
    [INLAY_BACKEND_CPU] = "cpu", [INLAY_BACKEND_GL] = "gl", NULL
  };

  return cli_parse_choice ("--backend", text, names, backend);
}

gboolean
cli_parse_count (const char *option, const char *text, guint low, guint high, guint *count)
{
  guint64 number;

  if (text == NULL)
    return TRUE;
  if (!g_ascii_string_to_unsigned (text, 10, low, high, &number, NULL)) {
    cli_fail (CLI_MISUSE, _ ("%s takes a whole number from %u to %u, not “%s”"), option, low, high,
              text);
    return FALSE;
  }
  *count = number;
  return TRUE;
}

static GOptionContext *
new_context (const CliCommand *self, const GOptionEntry *common_options)
{
  GOptionContext *context = g_option_context_new (self->synopsis);

  g_option_context_set_translation_domain (context, GETTEXT_PACKAGE);
  g_option_context_set_summary (context, self->summary);
  /* GLib's own --help exits at once, with success even if nothing could be written. */
  g_option_context_set_help_enabled (context, FALSE);
  g_option_context_add_main_entries (context, self->options, GETTEXT_PACKAGE);
  if (self->reads_documents || self->takes_set_alone)
    g_option_context_add_main_entries (context, cli_input_options, GETTEXT_PACKAGE);
  if (self->reads_documents)
    g_option_context_add_main_entries (context, cli_variant_options, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, common_options, GETTEXT_PACKAGE);
  return context;
}

static CliStatus
fail_usage (const CliCommand *self, const char *message)
{
  cli_fail (CLI_MISUSE, "%s", message);
  cli_print_line (stderr, _ ("Usage: inlay %s [OPTION…] %s"), self->name, _ (self->synopsis));
  cli_print_line (stderr, _ ("“inlay %s --help” lists the options."), self->name);
  return CLI_MISUSE;
}

static CliStatus
run_with_operands (const CliCommand *self, GStrv operands)
{
  guint n_operands = operands != NULL ? g_strv_length (operands) : 0;
  g_autofree char *message = NULL;

  if (n_operands < self->min_operands)
    return fail_usage (self, _ ("No file was given"));
  if (n_operands > self->max_operands) {
    message = g_strdup_printf (_ ("Unexpected argument “%s”"), operands[self->max_operands]);
    return fail_usage (self, message);
  }
  return cli_variants_run (self, n_operands > 0 ? (const char *const *) operands
                                                : (const char *[]){ NULL });
}

CliStatus
cli_command_run (const CliCommand *self, int argc, char **argv)
{
  gboolean help = FALSE;
  g_auto (GStrv) operands = NULL;
  const GOptionEntry common_options[] = {
    { "help", 'h', 0, G_OPTION_ARG_NONE, &help, N_ ("Show this help"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = new_context (self, common_options);
  g_autofree char *name = g_strconcat ("inlay ", self->name, NULL);
  g_autoptr (GError) error = NULL;

  g_set_prgname (name);
  if (!g_option_context_parse (context, &argc, &argv, &error))
    return fail_usage (self, error->message);
  if (help) {
    g_autofree char *text = g_option_context_get_help (context, TRUE, NULL);

    fputs (text, stdout);
    return CLI_SUCCESS;
  }
  return run_with_operands (self, operands);
}
