/* Joins two people's edits of one document, value by value. */
#pragma once

#include "core/graph/entry.h"

G_BEGIN_DECLS

/* Each is a whole file, from inlay_file_read_entries(). Where both sides changed something, and
 * differently, the result has @ours, and its place is added to @conflicts as a new string such as
 * "nodes/paint/inputs/color". A list is one value. The layout never conflicts. */
InlayEntry *inlay_merge (const InlayEntry *base, const InlayEntry *ours, const InlayEntry *theirs,
                         GPtrArray *conflicts);

G_END_DECLS
