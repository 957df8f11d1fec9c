/* inlay import */
#include <glib/gi18n.h>

#include "app/cli/report.h"
#include "app/cli/results.h"
#include "core/format/inlay-file.h"
#include "core/format/interchange.h"
#include "nodes/nodes.h"

static const char *const inversions[] = {
  [INLAY_INVERT_AUTO] = "auto", [INLAY_INVERT_NEVER] = "no", [INLAY_INVERT_ALWAYS] = "yes", NULL
};

static struct {
  char *output;
  char *inversion;
} options;

static const GOptionEntry entries[] = {
  { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output, N_ ("The document to write"),
    N_ ("OUT.inlay") },
  { "invert-transparency", 0, 0, G_OPTION_ARG_FILENAME, &options.inversion,
    N_ ("Whether a COLLADA file’s transparency is written the wrong way round (auto)"),
    "auto|yes|no" },
  G_OPTION_ENTRY_NULL,
};

static CliStatus
import (InlayImportJob *job)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayDocument) document = inlay_import (job, &error);

  cli_report_print (stderr, job->path, job->findings, INLAY_SEVERITY_INFO);
  if (error != NULL)
    return cli_fail (CLI_MISUSE, "%s", error->message);
  if (document == NULL || inlay_findings_count (job->findings, INLAY_SEVERITY_ERROR) > 0)
    return CLI_FAILURE;

  inlay_outputs_protect_document (job->outputs, document);
  if (!inlay_outputs_check (job->outputs, options.output, &error) ||
      !inlay_outputs_commit (job->outputs, &error) ||
      !inlay_file_save (document, options.output, &error))
    return cli_fail (CLI_MISUSE, "%s", error->message);
  return CLI_SUCCESS;
}

static CliStatus
run (const char *const *operands)
{
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (InlayOutputs) outputs = inlay_outputs_new ();
  g_autofree char *image_folder = NULL;
  InlayImportJob job = { .registry = inlay_nodes_get_registry (),
                         .path = operands[0],
                         .findings = findings,
                         .outputs = outputs };

  if (!cli_parse_choice ("--invert-transparency", options.inversion, inversions, &job.inversion))
    return CLI_MISUSE;
  if (options.output == NULL || !g_str_has_suffix (options.output, ".inlay"))
    return cli_fail (CLI_MISUSE, "%s", _ ("Say where to write, with -o OUT.inlay"));
  if (cli_check_output (outputs, options.output) != CLI_SUCCESS)
    return CLI_MISUSE;

  image_folder = inlay_import_get_image_folder (options.output);
  job.image_folder = image_folder;
  return import (&job);
}

const CliCommand cli_import_command = {
  .name = "import",
  .synopsis = N_ ("IN -o OUT.inlay"),
  .summary = N_ ("Turn another program’s materials into a document"),
  .options = entries,
  .min_operands = 1,
  .max_operands = 1,
  .run = run,
};
