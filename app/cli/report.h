/* Findings, for a command that goes on to other work. */
#pragma once

#include "app/cli/output.h"
#include "core/check/report.h"

/* Prints those of at least the severity @least as a compiler would, each with its line of @path. */
void cli_report_print (FILE *stream, const char *path, const GPtrArray *findings,
                       InlaySeverity least);
