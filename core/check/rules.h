/* The groups of rules that inlay_check_document() runs. */
#pragma once

#include "core/check/check.h"
#include "core/compile/input-check.h"
#include "core/graph/schema.h"

G_BEGIN_DECLS

typedef struct {
  const InlayDocument *document;
  InlayAssets *assets;
  GPtrArray *findings;
  const InlayCheckOptions *options;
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
/* Nodes that feed no material or, in a group, no output. One that the findings from @first on name
 * has enough said of it. */
void inlay_check_unused (const InlayCheck *check, guint first);
/* The compiler's limits, and the rules of material-rules.h. */
void inlay_check_materials (const InlayCheck *check);

/* The spelling of the path @written, which stands at @entry. Returns FALSE if it has reported why
 * the file is not found, so that there is no more to say. */
gboolean inlay_check_path (const InlayCheck *check, const InlayReporter *reporter,
                           const InlayEntry *entry, const char *written, gboolean is_optional);
/* The "value" of a parameter of the type `file`. */
void inlay_check_parameter_path (const InlayCheck *check, const InlayEntry *value);
/* The paths in a file's "groups". Those that are not found have a finding already. */
void inlay_check_group_paths (const InlayCheck *check, const InlayGroupFile *file);
/* Whether the image at the absolute @path can be read. A render would want it in @encoding. */
gboolean inlay_check_image (const InlayCheck *check, const char *path, InlayEncoding encoding,
                            GError **error);

/* Looking through the document for a similar name takes time in proportion to its size, so it is
 * done only while there are few enough findings for someone to read. */
static inline gboolean
inlay_check_can_suggest (const InlayCheck *check)
{
  return check->findings->len < 100;
}

G_END_DECLS
