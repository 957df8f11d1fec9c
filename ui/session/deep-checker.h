/* Deep validation for the editor. It waits for a longer pause than the other checks, gives way to
 * the next edit, and keeps its last findings in the meantime, so that they do not flicker. */
#pragma once

#include "core/assets/assets.h"
#include "core/graph/document.h"

G_BEGIN_DECLS

typedef struct InlayDeepChecker InlayDeepChecker;

/* Takes all of a document's findings, deep ones included. */
typedef void (*InlayFindingsFunc) (gpointer owner, GPtrArray *findings);

/* @deliver is called only where there are deep findings, or were. */
InlayDeepChecker *inlay_deep_checker_new (InlayAssets *assets, InlayFindingsFunc deliver,
                                          gpointer owner);
void inlay_deep_checker_free (InlayDeepChecker *self);

/* @copy must never change. */
void inlay_deep_checker_start (InlayDeepChecker *self, InlayDocument *copy);
void inlay_deep_checker_cancel (InlayDeepChecker *self);
/* For another document. */
void inlay_deep_checker_forget (InlayDeepChecker *self);

/* Adds the last deep findings to the other @findings. */
void inlay_deep_checker_recall (const InlayDeepChecker *self, GPtrArray *findings);

G_END_DECLS
