/* Makes one plain shader of the preview's sources, with only the definitions that it needs. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Applies and removes the conditionals of @source, by the macros that it defines. */
char *inlay_glsl_resolve_conditions (const char *source);

/* Returns the inputs, outputs and uniforms of @own, its main() and all that this uses, each before
 * its first use. Definitions in @own replace those of the same name in @library, whose macros it
 * may test. The kernels' own notation becomes plain GLSL. */
char *inlay_glsl_link (const char *library, const char *own);

G_END_DECLS
