/* What a document holds in an input, kept as its author wrote it. */
#pragma once

#include "core/graph/stops.h"

G_BEGIN_DECLS

typedef enum {
  INLAY_VALUE_UNSET,
  INLAY_VALUE_NUMBERS,
  INLAY_VALUE_BOOLEAN,
  /* A choice, text, a path, or an sRGB colour as "#rrggbb". */
  INLAY_VALUE_STRING,
  /* A ramp or a curve. */
  INLAY_VALUE_STOPS,
  INLAY_VALUE_LINK,
  INLAY_VALUE_PARAMETER,
  /* In a group: one of its inputs. */
  INLAY_VALUE_GROUP_INPUT,
  /* JSON that means nothing here. It is kept so that saving loses nothing. */
  INLAY_VALUE_FOREIGN,
} InlayValueKind;

/* Strings and stops are interned, so a value is copied by assignment and never freed. */
typedef struct {
  InlayValueKind kind;
  /* 1 for a bare number; else the length of the list. */
  guint n_numbers;
  double numbers[4];
  gboolean boolean;
  /* The string, the linked node's name, the parameter's or the input's name, or the foreign JSON.
   * For a bare number, NULL, or its digits if it is an integer too long for a double to hold. */
  const char *text;
  /* The linked output, or NULL for the first. */
  const char *output;
  const InlayStops *stops;
} InlayValue;

InlayValue inlay_value_number (double number);
InlayValue inlay_value_numbers (const double *numbers, guint n_numbers);
InlayValue inlay_value_boolean (gboolean boolean);
InlayValue inlay_value_string (const char *string);
InlayValue inlay_value_stops (const InlayStops *stops);
InlayValue inlay_value_link (const char *node, const char *output);
InlayValue inlay_value_parameter (const char *name);
InlayValue inlay_value_group_input (const char *name);

gboolean inlay_value_equal (const InlayValue *a, const InlayValue *b);

/* Reads "#rrggbb", in either case, as linear numbers. */
gboolean inlay_parse_hex_color (const char *text, double linear[3]);

/* Gives @stop a number, three numbers or "#rrggbb". Returns FALSE if @value is none of these. */
gboolean inlay_stop_set_value (InlayStop *stop, const InlayValue *value);
InlayValue inlay_stop_get_value (const InlayStop *stop);

/* Whether every number is finite, also as the float that the back ends make of it. */
gboolean inlay_numbers_fit (const double *numbers, guint n_numbers);

/* The fewest digits that read back as @number, in any locale. Returns @buffer or a constant. */
const char *inlay_format_number (double number, char buffer[G_ASCII_DTOSTR_BUF_SIZE]);

/* What a value is, to go in a sentence: "a list of 4 numbers". */
char *inlay_value_describe (const InlayValue *value);

G_END_DECLS
