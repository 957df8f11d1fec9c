/* From a file's bytes to entries. Where an input stands, links and ramps become single values. */
#pragma once

#include "core/graph/entry.h"

G_BEGIN_DECLS

/* Adds what is wrong with the text to @findings, and returns NULL if that leaves it in doubt. */
InlayEntry *inlay_json_read_entries (GBytes *bytes, GPtrArray *findings);

G_END_DECLS
