/* json-c stops at a text's first fault. This goes on, to name them all. */
#pragma once

#include "core/graph/finding.h"

G_BEGIN_DECLS

/* Adds a finding for each fault in the UTF-8 @text. If none leaves its meaning in doubt, returns it
 * as strict JSON, and adds the InlayLocation in @text of each value, or of its key, to @locations.
 */
char *inlay_json_mend (const char *text, GArray *locations, GPtrArray *findings);

G_END_DECLS
