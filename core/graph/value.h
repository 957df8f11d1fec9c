/* What a document holds in an input, kept as its author wrote it. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum {
  INLAY_VALUE_UNSET,
  INLAY_VALUE_NUMBERS,
  INLAY_VALUE_BOOLEAN,
  /* A choice, text, a path, or an sRGB colour as "#rrggbb". */
  INLAY_VALUE_STRING,
  INLAY_VALUE_LINK,
  INLAY_VALUE_PARAMETER,
  /* JSON that means nothing here. It is kept so that saving loses nothing. */
  INLAY_VALUE_FOREIGN,
} InlayValueKind;

/* Strings are interned, so a value is copied by assignment and never freed. */
typedef struct {
  InlayValueKind kind;
  /* 1 for a bare number; else the length of the list. */
  guint n_numbers;
  double numbers[4];
  gboolean boolean;
  /* The string, the linked node's name, the parameter's name, or the foreign JSON. */
  const char *text;
  /* The linked output, or NULL for the first. */
  const char *output;
} InlayValue;

InlayValue inlay_value_number (double number);
InlayValue inlay_value_numbers (const double *numbers, guint n_numbers);
InlayValue inlay_value_boolean (gboolean boolean);
InlayValue inlay_value_string (const char *string);
InlayValue inlay_value_link (const char *node, const char *output);
InlayValue inlay_value_parameter (const char *name);

gboolean inlay_value_equal (const InlayValue *a, const InlayValue *b);

G_END_DECLS
