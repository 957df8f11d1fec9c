#include "ui/common/quantity.h"

#include <math.h>

static const struct {
  InlayUnit unit;
  const char *symbol;
  /* How many of them make one of the unit. */
  double per_unit;
} symbols[] = {
  { INLAY_UNIT_METRES, "m", 1 },     { INLAY_UNIT_METRES, "cm", 100 },
  { INLAY_UNIT_METRES, "mm", 1000 }, { INLAY_UNIT_METRES, "in", 10000.0 / 254 },
  { INLAY_UNIT_DEGREES, "°", 1 },    { INLAY_UNIT_DEGREES, "deg", 1 },
  { INLAY_UNIT_NONE, "%", 100 },
};

gboolean
inlay_quantity_is_in_millimetres (double number, InlayUnit unit)
{
  return unit == INLAY_UNIT_METRES && number != 0 && fabs (number) < 0.1;
}

char *
inlay_quantity_format (double number, InlayUnit unit)
{
  static const char *const suffixes[] = {
    [INLAY_UNIT_NONE] = "", [INLAY_UNIT_METRES] = " m", [INLAY_UNIT_DEGREES] = "°"
  };

  if (inlay_quantity_is_in_millimetres (number, unit))
    return g_strdup_printf ("%.5g mm", 1000 * number);
  /* Adding zero drops the sign of a negative zero. */
  if (fabs (number) >= 1e4 && fabs (number) < 1e12)
    return g_strdup_printf ("%.0f%s", number, suffixes[unit]);
  return g_strdup_printf ("%.5g%s", number + 0.0, suffixes[unit]);
}

gboolean
inlay_quantity_parse (const char *text, InlayUnit unit, double *number)
{
  g_autofree char *typed = g_strdelimit (g_strdup (text), ",", '.');
  char *symbol = NULL;

  *number = g_ascii_strtod (typed, &symbol);
  if (symbol == typed || !isfinite ((float) *number))
    return FALSE;
  if (*g_strstrip (symbol) == '\0')
    return TRUE;

  for (gsize i = 0; i < G_N_ELEMENTS (symbols); i++) {
    if (symbols[i].unit == unit && g_ascii_strcasecmp (symbol, symbols[i].symbol) == 0) {
      *number /= symbols[i].per_unit;
      return TRUE;
    }
  }
  return FALSE;
}

gboolean
inlay_quantity_parse_millimetres (const char *text, double *metres)
{
  g_autofree char *with_unit = g_strconcat (text, " mm", NULL);

  return inlay_quantity_parse (with_unit, INLAY_UNIT_METRES, metres) ||
         inlay_quantity_parse (text, INLAY_UNIT_METRES, metres);
}

double
inlay_quantity_round (double number, double step)
{
  /* Whole powers of ten are exact and their reciprocals are not, hence the two forms. */
  const double exponent = floor (log10 (step) + 1e-9);
  const double power = pow (10, fabs (exponent));

  return (exponent < 0 ? round (number * power) / power : round (number / power) * power) + 0.0;
}
