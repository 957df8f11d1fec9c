/* Writing for people and for scripts. All of it is UTF-8, whatever the locale. main() checks once,
 * at the end, that standard output was written. */
#pragma once

#include <glib.h>
#include <json.h>
#include <stdio.h>

#include "core/output/json-build.h"

/* Prints one line. Control characters, which a document could use to break the line or to command
 * the terminal, become spaces. */
void cli_print_line (FILE *stream, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Prints @json on standard output, indented or on one line, and releases it. */
void cli_print_json (json_object *json, gboolean indented);

/* A bare number if @n_numbers is 1, else a list. */
json_object *cli_json_floats (const float *numbers, guint n_numbers);
