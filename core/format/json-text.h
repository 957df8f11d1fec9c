/* From a file's bytes to JSON, with findings that say why not. */
#pragma once

#include "core/format/json-marks.h"
#include "core/output/json-build.h"

G_BEGIN_DECLS

#define INLAY_JSON_MAX_BYTES ((gsize) 32 << 20)
/* json-c takes most of a kilobyte for each object, however short its text. */
#define INLAY_JSON_MAX_VALUES 1000000
/* Different ones. They are interned, and GLib's table of those grows with the square of its size.
 */
#define INLAY_JSON_MAX_STRINGS 200000
#define INLAY_JSON_MAX_DEPTH 64

/* Without parsing it. It is never too few. */
gsize inlay_json_estimate_values (const char *text);

/* Returns the UTF-8 text without its byte order mark, or NULL if it is not that or is too large. */
char *inlay_json_decode (GBytes *bytes, GPtrArray *findings);

typedef struct {
  /* JSON's null is NULL. */
  json_object *root;
  /* Of InlayJsonMark. They point into the text, or else into @mended. */
  GArray *marks;
  char *mended;
} InlayJson;

/* Fills @self, which starts as zeros, from the UTF-8 @text. Each fault is a finding, and after one
 * that leaves the meaning in doubt this returns FALSE. A missing comma or a comment does not. */
gboolean inlay_json_read (InlayJson *self, const char *text, GPtrArray *findings);
void inlay_json_clear (InlayJson *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InlayJson, inlay_json_clear)

G_END_DECLS
