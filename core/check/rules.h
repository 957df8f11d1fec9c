/* The groups of rules that inlay_check_document() runs. */
#pragma once

#include "core/assets/assets.h"
#include "core/graph/schema.h"

G_BEGIN_DECLS

typedef struct {
  const InlayDocument *document;
  InlayAssets *assets;
  GPtrArray *findings;
} InlayCheck;

void inlay_check_nodes (const InlayCheck *check);
/* Returns whether there are none. */
gboolean inlay_check_cycles (const InlayCheck *check);
void inlay_check_scene (const InlayCheck *check);

/* Looking through the document for a similar name takes time in proportion to its size, so it is
 * done only while there are few enough findings for someone to read. */
static inline gboolean
inlay_check_can_suggest (const InlayCheck *check)
{
  return check->findings->len < 100;
}

/* Why the file at @path, as written, gave @error, and what to do about it. */
char *inlay_check_explain_file (const char *path, const GError *error);

G_END_DECLS
