/* Keeps a scene and a list of findings up to date with a document. Both read images and meshes, so
 * both are made in the background, from copies. Edits that come meanwhile are taken together.
 *
 * Signals:
 *   scene-built (InlayScene *scene, const GError *error): one of the two is NULL. A surface that a
 *     sticker moves keeps its last shape, and the scene comes again after a pause with the new one.
 *   checked (GPtrArray *findings): again after a pause, if there are deep findings or were.
 */
#pragma once

#include "core/assets/assets.h"
#include "core/graph/document.h"

G_BEGIN_DECLS

#define INLAY_TYPE_EVALUATOR (inlay_evaluator_get_type ())
G_DECLARE_FINAL_TYPE (InlayEvaluator, inlay_evaluator, INLAY, EVALUATOR, GObject)

InlayEvaluator *inlay_evaluator_new (void);

/* Nothing more is announced of the last document. @document may be NULL. */
void inlay_evaluator_set_document (InlayEvaluator *self, InlayDocument *document);

/* Starts again though the document is the same, since its artwork or the files that it links
 * groups from may have changed on disk. */
void inlay_evaluator_refresh (InlayEvaluator *self);

InlayAssets *inlay_evaluator_get_assets (InlayEvaluator *self);
/* The paths of the files that the document named when it was last checked; or NULL. */
const char *const *inlay_evaluator_get_files (InlayEvaluator *self);

/* Whether both signals have been emitted for the document as it stands, deep findings aside. */
gboolean inlay_evaluator_is_settled (InlayEvaluator *self);

G_END_DECLS
