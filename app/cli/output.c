#include "app/cli/output.h"

#include <float.h>
#include <math.h>

#include "core/check/json-tree.h"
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
  json_object *list;

  if (n_numbers == 1)
    return inlay_json_new_float (numbers[0]);
  list = json_object_new_array ();
  for (guint i = 0; i < n_numbers; i++)
    json_object_array_add (list, inlay_json_new_float (numbers[i]));
  return list;
}
