/* What the outline says of a graph. */
#pragma once

#include "core/graph/document.h"

G_BEGIN_DECLS

typedef struct {
  /* Interned. */
  const char *node;
  /* How many links lie between it and the head of its tree. */
  guint depth;
} InlayOutlineLine;

/* An InlayOutlineLine for each node, which stands under the first that it feeds. */
GArray *inlay_outline_list_lines (const InlayDocument *graph);

/* Its name and its type. */
char *inlay_outline_name_node (const InlayNode *node);
/* What feeds it, a link to a line, and its @findings, which may be NULL. */
char *inlay_outline_describe_node (const InlayDocument *graph, const InlayNode *node,
                                   const GPtrArray *findings);

G_END_DECLS
