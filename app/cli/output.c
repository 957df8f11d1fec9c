#include "app/cli/output.h"

#include "core/check/report.h"

void
cli_print_line (FILE *stream, const char *format, ...)
{
  g_autofree char *raw = NULL;
  g_autofree char *line = NULL;
  va_list arguments;

  va_start (arguments, format);
  raw = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  line = inlay_make_printable (raw);
  /* Where both streams go to one log, lines keep their order. */
  if (stream == stderr)
    fflush (stdout);
  fprintf (stream, "%s\n", line);
}

void
cli_print_json (json_object *json, gboolean indented)
{
  int flags = JSON_C_TO_STRING_NOSLASHESCAPE;

  if (indented)
    flags |= JSON_C_TO_STRING_PRETTY | JSON_C_TO_STRING_SPACED;
  puts (json_object_to_json_string_ext (json, flags));
  json_object_put (json);
}

json_object *
cli_json_floats (const float *numbers, guint n_numbers)
{
  return n_numbers == 1 ? inlay_json_new_float (numbers[0])
                        : inlay_json_new_floats (numbers, n_numbers);
}
