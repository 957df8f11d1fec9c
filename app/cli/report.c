#include "app/cli/report.h"

void
cli_report_print (FILE *stream, const char *path, const GPtrArray *findings, InlaySeverity least)
{
  g_autofree char *text = inlay_findings_to_text (path, findings, least);

  /* Where both streams go to one log, lines keep their order. */
  if (stream == stderr)
    fflush (stdout);
  fputs (text, stream);
}
