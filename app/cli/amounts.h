/* The values of options that are sizes and measures. Each function says what is wrong, and returns
 * FALSE. A NULL @text, from an option that was not given, leaves the result as it is. */
#pragma once

#include "app/cli/command.h"

gboolean cli_parse_size (const char *text, guint *width, guint *height);
/* A part of a frame of that size. */
gboolean cli_parse_region (const char *text, guint width, guint height, InlayRegion *region);

typedef struct {
  const char *suffix;
  double factor;
} CliUnit;

/* @units, which may be NULL, end with one whose suffix is "". */
gboolean cli_parse_amount (const char *option, const char *text, const CliUnit *units,
                           InlayRange range, double *amount);
