/* The values that a file spells out, in Inlay's colour space and units. */
#pragma once

#include "core/format/materialx/formula.h"

G_BEGIN_DECLS

/* How many numbers a MaterialX type has; 0 for the others, matrices included. @type may be NULL. */
guint mx_type_get_width (const char *type);

/* The @attribute of @element as a value of that element's type. If it is absent, or reported as
 * wrong, this is &mx_none. */
const MxValue *mx_read_literal (MxSketch *sketch, const xmlNode *element, const char *attribute);

G_END_DECLS
