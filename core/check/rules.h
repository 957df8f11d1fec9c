/* The groups of rules that inlay_check_document() runs. */
#pragma once

#include "core/check/input-check.h"
#include "core/graph/schema.h"

G_BEGIN_DECLS

typedef struct {
  const InlayDocument *document;
  InlayAssets *assets;
  GPtrArray *findings;
} InlayCheck;

/* The version and the parameters in the top level of a file. */
void inlay_check_head (const InlayCheck *check, const InlayEntry *root);
void inlay_check_nodes (const InlayCheck *check);
void inlay_check_advice (const InlayCheck *check);
/* Whether @input takes what @entry holds. */
void inlay_check_value (const InlayCheck *check, const InlayReporter *reporter,
                        const InlayEntry *entry, const InlayInput *input);
/* The file or text that an input of @node comes to. Findings point at @entry. */
void inlay_check_asset (const InlayCheck *check, const InlayReporter *reporter,
                        const InlayEntry *entry, const InlayNode *node, guint index);
/* Returns whether they leave the materials fit to compile. */
gboolean inlay_check_groups (const InlayCheck *check);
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

G_END_DECLS
