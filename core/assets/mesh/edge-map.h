/* From an unordered pair of indices to a number. It holds millions, with no allocation for each. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Zeroed, it is empty. */
typedef struct {
  struct InlayEdgeEntry *entries;
  gsize capacity;
  gsize count;
} InlayEdgeMap;

/* Returns the pair's number. A new pair is given @number, which is below G_MAXUINT32. */
guint32 inlay_edge_map_add (InlayEdgeMap *self, guint32 a, guint32 b, guint32 number);
void inlay_edge_map_clear (InlayEdgeMap *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InlayEdgeMap, inlay_edge_map_clear)

G_END_DECLS
