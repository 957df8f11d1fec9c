/* Saves a document in the background, as it was when that was asked for. Editing can go on. */
#pragma once

#include "ui/session/document-file.h"

G_BEGIN_DECLS

/* What saving would destroy. */
typedef enum {
  INLAY_SAVE_RISK_NONE,
  /* Another program has written the file. */
  INLAY_SAVE_RISK_CHANGED_ON_DISK,
  /* The file holds things that the document does not. */
  INLAY_SAVE_RISK_PARTLY_READ,
} InlaySaveRisk;

/* It has been saved unless there is a @risk or an @error. */
typedef void (*InlaySavedFunc) (InlaySaveRisk risk, const GError *error, gpointer user_data);

/* Calls @saved once, perhaps before it returns. Until then @file must live, and must not be saved
 * again. Only @overwrites lets it take a risk. */
void inlay_document_file_save (InlayDocumentFile *file, const char *path, gboolean overwrites,
                               InlaySavedFunc saved, gpointer user_data);

G_END_DECLS
