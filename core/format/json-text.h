/* From a file's bytes to JSON, with findings that say why not. */
#pragma once

#include <json.h>

#include "core/graph/finding.h"

G_BEGIN_DECLS

#define INLAY_JSON_MAX_BYTES ((gsize) 32 << 20)
/* json-c takes most of a kilobyte for each object, however short its text. */
#define INLAY_JSON_MAX_VALUES 1000000
/* Different ones. They are interned, and GLib's table of those grows with the square of its size.
 */
#define INLAY_JSON_MAX_STRINGS 200000
#define INLAY_JSON_MAX_DEPTH 64

/* Returns the UTF-8 text without its byte order mark, or NULL if it is not that or is too large. */
char *inlay_json_decode (GBytes *bytes, GPtrArray *findings);

/* Returns FALSE if the meaning of @text is in doubt. Where only the spelling is wrong, as with a
 * comment or a trailing comma, that is a finding but there is a @result. JSON's null is NULL. */
gboolean inlay_json_parse (const char *text, json_object **result, GPtrArray *findings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (json_object, json_object_put)

G_END_DECLS
