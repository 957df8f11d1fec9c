/* What the formats leave open, settled once. */
#pragma once

#include <glib.h>

typedef struct PartNames PartNames;

PartNames *part_names_new (void);
void part_names_free (PartNames *self);
/* The name of the part that wears the file's next material: @name in valid UTF-8, or "NAME #2" and
 * so on if that has been given out. It belongs to @self. */
const char *part_names_take (PartNames *self, const char *name);

/* How many of the first bytes of @text are the byte order mark of UTF-8: 3 or 0. */
gsize measure_byte_order_mark (const char *text, gsize size);

/* Reads up to @count numbers, with decimal points or commas, and returns how many there were
 * before the first word that is not a finite number. */
guint parse_numbers (const char *text, double *numbers, guint count);

/* The roughness whose highlight is as wide as that of Blinn's @exponent. */
float roughness_from_exponent (float exponent);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PartNames, part_names_free)
