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
cli_json_string (const char *text)
{
  return inlay_json_string (text);
}

json_object *
cli_json_float (float number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  double rounded = 0;

  if (!isfinite (number))
    return NULL;

  /* Zero skips the loop, and so loses its sign. */
  for (int decimals = 0; decimals < FLT_DECIMAL_DIG && (float) rounded != number; decimals++) {
    const char format[] = { '%', '.', '0' + decimals, 'e', '\0' };

    rounded = g_ascii_strtod (g_ascii_formatd (text, sizeof text, format, number), NULL);
  }
  return json_object_new_double_s (rounded, g_ascii_formatd (text, sizeof text, "%.9g", rounded));
}

json_object *
cli_json_floats (const float *numbers, guint n_numbers)
{
  json_object *list;

  if (n_numbers == 1)
    return cli_json_float (numbers[0]);
  list = json_object_new_array ();
  for (guint i = 0; i < n_numbers; i++)
    json_object_array_add (list, cli_json_float (numbers[i]));
  return list;
}
