/* A document and all that it refers to, in one folder that can be moved. */
#pragma once

#include <gio/gio.h>

#include "core/output/losses.h"
#include "core/output/outputs.h"

G_BEGIN_DECLS

typedef struct {
  /* It need not have been saved, and is not changed. */
  const InlayDocument *document;
  /* It is made if need be. */
  const char *folder;
  /* Every file is staged here. The caller commits. */
  InlayOutputs *outputs;

  /* These may be NULL. The losses take the files and fonts that could not be packed. */
  GPtrArray *losses;
  GCancellable *cancellable;
} InlayPackJob;

/* Returns the path that the packed document will have. It blocks, and any thread may call it. A
 * G_FILE_ERROR is about an output. */
char *inlay_pack (const InlayPackJob *job, GError **error);

G_END_DECLS
