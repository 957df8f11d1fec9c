#include "app/cli/amounts.h"

#include <glib/gi18n.h>

/* Whole numbers up to the largest picture's size, parted by any of @separators. */
static gboolean
read_pixels (const char *text, const char *separators, guint *numbers, guint count)
{
  g_auto (GStrv) parts = g_strsplit_set (text, separators, -1);
  gboolean valid = g_strv_length (parts) == count;

  for (guint i = 0; valid && i < count; i++) {
    guint64 number = 0;

    valid = g_ascii_string_to_unsigned (parts[i], 10, i < 2 ? 1 : 0, INLAY_MAX_PICTURE_SIZE,
                                        &number, NULL);
    numbers[i] = number;
  }
  return valid;
}

gboolean
cli_parse_size (const char *text, guint *width, guint *height)
{
  guint size[] = { *width, *height };

  if (text != NULL && !read_pixels (text, "xX", size, 2)) {
    cli_fail (CLI_MISUSE,
              _ ("--size takes a width and a height from 1 to %u, such as 800x600, not “%s”"),
              INLAY_MAX_PICTURE_SIZE, text);
    return FALSE;
  }
  *width = size[0];
  *height = size[1];
  return TRUE;
}

gboolean
cli_parse_region (const char *text, guint width, guint height, InlayRegion *region)
{
  guint part[] = { region->width, region->height, region->x, region->y };

  if (text != NULL && (!read_pixels (text, "xX+", part, 4) || part[2] + part[0] > width ||
                       part[3] + part[1] > height)) {
    cli_fail (CLI_MISUSE,
              _ ("--region takes a part of the %ux%u frame as WxH+X+Y, such as 64x64+0+128, not "
                 "“%s”"),
              width, height, text);
    return FALSE;
  }
  *region = (InlayRegion){ part[2], part[3], part[0], part[1] };
  return TRUE;
}

gboolean
cli_parse_amount (const char *option, const char *text, const CliUnit *units, InlayRange range,
                  double *amount)
{
  static const CliUnit plain = { "", 1 };
  g_autofree char *pointed = text != NULL ? g_strdelimit (g_strdup (text), ",", '.') : NULL;
  char *end;

  if (text == NULL)
    return TRUE;
  if (units == NULL)
    units = &plain;
  *amount = g_ascii_strtod (pointed, &end);
  while (*units->suffix != '\0' && !g_str_equal (end, units->suffix))
    units++;
  *amount *= units->factor;
  if (end > pointed && g_str_equal (end, units->suffix) && *amount >= range.low &&
      *amount <= range.high)
    return TRUE;
  cli_fail (CLI_MISUSE, _ ("%s takes a number from %g to %g, not “%s”"), option, range.low,
            range.high, text);
  return FALSE;
}
