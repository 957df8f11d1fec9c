/* Findings, as text and as JSON. */
#pragma once

#include "app/cli/output.h"
#include "core/graph/finding.h"

/* Prints those of at least the severity @least as a compiler would, each with its line of @path. */
void cli_report_print (FILE *stream, const char *path, const GPtrArray *findings,
                       InlaySeverity least);

/* {"path": …, "findings": […]} */
json_object *cli_report_to_json (const char *path, const GPtrArray *findings);
