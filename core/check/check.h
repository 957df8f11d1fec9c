/* Validation. It needs no display and no GPU. */
#pragma once

#include <gio/gio.h>

#include "core/assets/assets.h"
#include "core/check/project.h"
#include "core/graph/document.h"
#include "core/graph/finding.h"

G_BEGIN_DECLS

/* Adds all that is wrong with @document to @findings, then sorts them by line. Its images and
 * meshes are read through @assets, so a render that follows does not read them again. */
void inlay_check_document (const InlayDocument *document, InlayAssets *assets, GPtrArray *findings);

typedef struct {
  /* Its budgets and severities apply, the latter also to the findings that there were. Or NULL. */
  const InlayProject *project;
  /* Also run the rules that evaluate materials. */
  gboolean deep;
  /* Deep rules that need a mesh skip a file that lists no objects, unless this gives it the ball
   * that the preview shows. */
  gboolean assumes_ball;
  /* No render follows, so images are only verified, which is quicker and takes less memory. */
  gboolean discards_images;
  /* Cuts the deep rules short, after which the findings mean nothing. Or NULL. */
  GCancellable *cancellable;
} InlayCheckOptions;

void inlay_check_document_with (const InlayDocument *document, InlayAssets *assets,
                                const InlayCheckOptions *options, GPtrArray *findings);

/* Moves the @findings on an imported document's nodes to their @sites, which the InlayImportJob
 * took, and drops those that the importer has made already. */
void inlay_check_place_imported (GPtrArray *findings, GHashTable *sites);

/* As `inlay validate` would: under the project file that is found from the document's path, whose
 * own faults are added. */
void inlay_check_document_in_project (const InlayDocument *document, InlayAssets *assets,
                                      GPtrArray *findings);
/* The same with --deep, for the editor: a file that lists no objects is checked on its ball. */
void inlay_check_document_deeply (const InlayDocument *document, InlayAssets *assets,
                                  GCancellable *cancellable, GPtrArray *findings);

G_END_DECLS
