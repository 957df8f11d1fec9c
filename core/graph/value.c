#include "core/graph/value.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/graph/intern.h"
#include "core/graph/srgb.h"

/* How much of a long value a message quotes, in characters. */
#define MAX_QUOTED 60

InlayValue
inlay_value_number (double number)
{
  return inlay_value_numbers (&number, 1);
}

InlayValue
inlay_value_numbers (const double *numbers, guint n_numbers)
{
  InlayValue value = { .kind = INLAY_VALUE_NUMBERS, .n_numbers = n_numbers };

  g_return_val_if_fail (n_numbers >= 1 && n_numbers <= G_N_ELEMENTS (value.numbers),
                        (InlayValue){ 0 });

  memcpy (value.numbers, numbers, n_numbers * sizeof *numbers);
  return value;
}

InlayValue
inlay_value_boolean (gboolean boolean)
{
  return (InlayValue){ .kind = INLAY_VALUE_BOOLEAN, .boolean = boolean != FALSE };
}

InlayValue
inlay_value_string (const char *string)
{
  g_return_val_if_fail (string != NULL, (InlayValue){ 0 });

  return (InlayValue){ .kind = INLAY_VALUE_STRING, .text = inlay_intern (string) };
}

InlayValue
inlay_value_stops (const InlayStops *stops)
{
  return (InlayValue){ .kind = INLAY_VALUE_STOPS, .stops = stops };
}

InlayValue
inlay_value_link (const char *node, const char *output)
{
  return (InlayValue){
    .kind = INLAY_VALUE_LINK,
    .text = inlay_intern (node),
    .output = inlay_intern (output),
  };
}

InlayValue
inlay_value_parameter (const char *name)
{
  return (InlayValue){ .kind = INLAY_VALUE_PARAMETER, .text = inlay_intern (name) };
}

InlayValue
inlay_value_group_input (const char *name)
{
  return (InlayValue){ .kind = INLAY_VALUE_GROUP_INPUT, .text = inlay_intern (name) };
}

static gboolean
numbers_equal (const InlayValue *a, const InlayValue *b)
{
  for (guint i = 0; i < a->n_numbers; i++)
    if (a->numbers[i] != b->numbers[i] && !(isnan (a->numbers[i]) && isnan (b->numbers[i])))
      return FALSE;
  return a->n_numbers == b->n_numbers;
}

gboolean
inlay_value_equal (const InlayValue *a, const InlayValue *b)
{
  if (a->kind != b->kind)
    return FALSE;

  switch (a->kind) {
  case INLAY_VALUE_UNSET:
    return TRUE;
  case INLAY_VALUE_NUMBERS:
    return numbers_equal (a, b);
  case INLAY_VALUE_BOOLEAN:
    return a->boolean == b->boolean;
  case INLAY_VALUE_STOPS:
    return a->stops == b->stops;
  case INLAY_VALUE_STRING:
  case INLAY_VALUE_LINK:
  case INLAY_VALUE_PARAMETER:
  case INLAY_VALUE_GROUP_INPUT:
  case INLAY_VALUE_FOREIGN:
    break;
  }
  return a->text == b->text && a->output == b->output;
}

gboolean
inlay_parse_hex_color (const char *text, double linear[3])
{
  if (text[0] != '#' || strspn (text + 1, "0123456789abcdefABCDEF") != 6 || text[7] != '\0')
    return FALSE;

  for (gsize i = 0; i < 3; i++) {
    const char *pair = text + 1 + 2 * i;
    double encoded = (g_ascii_xdigit_value (pair[0]) * 16 + g_ascii_xdigit_value (pair[1])) / 255.0;

    linear[i] = inlay_srgb_decode (encoded);
  }
  return TRUE;
}

gboolean
inlay_stop_set_value (InlayStop *stop, const InlayValue *value)
{
  stop->is_color = value->n_numbers != 1;
  stop->hex = value->kind == INLAY_VALUE_STRING ? value->text : NULL;
  if (stop->hex != NULL)
    return inlay_parse_hex_color (stop->hex, stop->numbers);

  for (guint i = 0; i < 3; i++)
    stop->numbers[i] = value->numbers[stop->is_color ? i : 0];
  return value->n_numbers == 1 || value->n_numbers == 3;
}

InlayValue
inlay_stop_get_value (const InlayStop *stop)
{
  return stop->hex != NULL ? inlay_value_string (stop->hex)
                           : inlay_value_numbers (stop->numbers, stop->is_color ? 3 : 1);
}

gboolean
inlay_numbers_fit (const double *numbers, guint n_numbers)
{
  for (guint i = 0; i < n_numbers; i++)
    if (isnan (numbers[i]) || fabs (numbers[i]) > FLT_MAX)
      return FALSE;
  return TRUE;
}

const char *
inlay_format_number (double number, char buffer[G_ASCII_DTOSTR_BUF_SIZE])
{
  /* %g drops trailing zeros, so the first also covers every shorter number. */
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };

  if (number == 0.0)
    return "0";
  if (isnan (number))
    return "NaN";
  /* JSON has no word for infinity, but this reads back as one. */
  if (isinf (number))
    return number > 0.0 ? "1e999" : "-1e999";

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    g_ascii_formatd (buffer, G_ASCII_DTOSTR_BUF_SIZE, formats[i], number);
    if (g_ascii_strtod (buffer, NULL) == number)
      break;
  }
  return buffer;
}

static char *
shorten (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  if (g_utf8_strlen (valid, -1) <= MAX_QUOTED)
    return g_steal_pointer (&valid);
  *g_utf8_offset_to_pointer (valid, MAX_QUOTED) = '\0';
  return g_strconcat (valid, "…", NULL);
}

char *
inlay_value_describe (const InlayValue *value)
{
  g_autofree char *text = value->text != NULL ? shorten (value->text) : NULL;
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  switch (value->kind) {
  case INLAY_VALUE_UNSET:
    return g_strdup (_ ("nothing"));
  case INLAY_VALUE_NUMBERS:
    if (value->n_numbers == 1)
      return g_strdup_printf (_ ("the number %s"), inlay_format_number (value->numbers[0], number));
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "a list of %u number",
                                         "a list of %u numbers", value->n_numbers),
                            value->n_numbers);
  case INLAY_VALUE_BOOLEAN:
    return g_strdup (value->boolean ? "true" : "false");
  case INLAY_VALUE_STRING:
    return g_strdup_printf (_ ("the text “%s”"), text);
  case INLAY_VALUE_STOPS:
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "a list of %u pair", "a list of %u pairs",
                                         value->stops->n_stops),
                            value->stops->n_stops);
  case INLAY_VALUE_LINK:
    return g_strdup_printf (_ ("a link to “%s”"), text);
  case INLAY_VALUE_PARAMETER:
    return g_strdup_printf (_ ("the parameter “%s”"), text);
  case INLAY_VALUE_GROUP_INPUT:
    return g_strdup_printf (_ ("the group’s input “%s”"), text);
  case INLAY_VALUE_FOREIGN:
    break;
  }
  return g_steal_pointer (&text);
}
