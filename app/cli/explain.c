/* inlay explain */
#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "core/graph/finding.h"

enum {
  FORMAT_TEXT,
  FORMAT_MARKDOWN,
};

static const char *const formats[] = {
  [FORMAT_TEXT] = "text", [FORMAT_MARKDOWN] = "markdown", NULL
};

static const char *const topics[INLAY_N_TOPICS] = {
  [INLAY_TOPIC_TEXT] = N_ ("The text"),
  [INLAY_TOPIC_STRUCTURE] = N_ ("Structure"),
  [INLAY_TOPIC_GROUPS] = N_ ("Groups"),
  [INLAY_TOPIC_SCENE] = N_ ("The scene"),
  [INLAY_TOPIC_ASSETS] = N_ ("Images, fonts and meshes"),
  [INLAY_TOPIC_MEANING] = N_ ("Meaning"),
  [INLAY_TOPIC_DEEP] = N_ ("Meaning, with --deep"),
  [INLAY_TOPIC_PROJECT] = N_ ("The project file and its budgets"),
  [INLAY_TOPIC_INTERCHANGE] = N_ ("Other formats"),
};

static char *format_name;

static const GOptionEntry entries[] = {
  { "format", 0, 0, G_OPTION_ARG_FILENAME, &format_name, N_ ("How to list the codes (text)"),
    "text|markdown" },
  G_OPTION_ENTRY_NULL,
};

static void
print_row (const InlayFindingCode *code, guint format)
{
  const char *severity = inlay_severity_get_name (code->severity);

  if (format == FORMAT_MARKDOWN)
    printf ("| `%s` | %s | %s | %s |\n", code->code, severity, _ (code->cause), _ (code->cure));
  else
    printf ("  %-26s %-8s %s\n", code->code, severity, _ (code->cause));
}

static void
print_heading (InlayTopic topic, guint format)
{
  if (format == FORMAT_MARKDOWN)
    printf ("\n## %s\n\n%s\n| --- | --- | --- | --- |\n", _ (topics[topic]),
            _ ("| Code | Severity | Cause | Cure |"));
  else
    printf ("%s%s\n", topic > 0 ? "\n" : "", _ (topics[topic]));
}

static void
print_list (guint format)
{
  if (format == FORMAT_MARKDOWN)
    puts (_ ("# Findings\n\n"
             "Made by `LC_ALL=C inlay explain --format markdown > docs/findings.md`.\n\n"
             "These are the codes that [validation](validation.md) reports, with the severity that "
             "each has\nunless a project sets another."));

  for (InlayTopic topic = 0; topic < INLAY_N_TOPICS; topic++) {
    for (guint kind = 0, n_rows = 0; kind < INLAY_N_FINDING_KINDS; kind++) {
      const InlayFindingCode *code = inlay_finding_kind_describe (kind);

      if (code->topic != topic)
        continue;
      if (n_rows++ == 0)
        print_heading (topic, format);
      print_row (code, format);
    }
  }
}

static CliStatus
explain (const char *name)
{
  InlayFindingKind kind;

  if (!inlay_finding_kind_from_code (name, &kind)) {
    g_autofree char *suggestion = inlay_finding_suggest_code (name);

    return cli_fail (CLI_MISUSE, _ ("There is no code “%s”. %s"), name, suggestion);
  }

  const InlayFindingCode *code = inlay_finding_kind_describe (kind);

  printf ("%s: %s (%s)\n\n%s\n%s\n", code->code, inlay_severity_get_name (code->severity),
          _ (topics[code->topic]), _ (code->cause), _ (code->cure));
  return CLI_SUCCESS;
}

static CliStatus
run (const char *const *codes)
{
  guint format = FORMAT_TEXT;

  if (!cli_parse_choice ("--format", format_name, formats, &format))
    return CLI_MISUSE;
  if (codes[0] != NULL)
    return explain (codes[0]);
  print_list (format);
  return CLI_SUCCESS;
}

const CliCommand cli_explain_command = {
  .name = "explain",
  .synopsis = N_ ("[CODE]"),
  .summary = N_ ("Describe a finding’s code, or list them all"),
  .options = entries,
  .max_operands = 1,
  .run = run,
};
