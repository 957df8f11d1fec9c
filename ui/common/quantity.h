/* Numbers as the inspector shows them and as users type them. */
#pragma once

#include "core/graph/node-type.h"

G_BEGIN_DECLS

/* Whether it is a length so short that it is shown in millimetres. */
gboolean inlay_quantity_is_in_millimetres (double number, InlayUnit unit);

/* Rounded for reading, in the user's locale, with the unit's symbol. */
char *inlay_quantity_format (double number, InlayUnit unit);

/* Takes a decimal point or comma, and any symbol that converts to @unit: "25 mm" is 0.025 metres.
 */
gboolean inlay_quantity_parse (const char *text, InlayUnit unit, double *number);
/* The same for a length, of which a bare number is millimetres. */
gboolean inlay_quantity_parse_millimetres (const char *text, double *metres);

/* The nearest multiple of the power of ten at or below @step, so that files hold tidy numbers. */
double inlay_quantity_round (double number, double step);

G_END_DECLS
