/* What an input's own `check` has to work with. */
#pragma once

#include "core/assets/assets.h"
#include "core/graph/schema.h"

G_BEGIN_DECLS

struct InlayInputCheck {
  const InlayDocument *document;
  InlayAssets *assets;
  const InlayNode *node;
  guint input;
  /* For inlay_report(). The entry is where the value is written, which may be outside a group. */
  const InlayReporter *reporter;
  const InlayEntry *entry;
};

/* Why the file at @path, as written, gave @error, and what to do about it. */
char *inlay_check_explain_file (const char *path, const GError *error);

G_END_DECLS
