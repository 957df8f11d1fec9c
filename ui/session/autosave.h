/* Keeps a draft of a document for as long as it has unsaved changes. */
#pragma once

#include "ui/session/draft.h"

G_BEGIN_DECLS

typedef struct InlayAutosave InlayAutosave;

/* Called once for each run of drafts that cannot be written. */
typedef void (*InlayAutosaveFailedFunc) (const GError *error, gpointer user_data);

/* @file must outlive it. It takes over @draft, which is what @file was recovered from, or NULL. */
InlayAutosave *inlay_autosave_new (const InlayDocumentFile *file, InlayDraft *draft,
                                   InlayAutosaveFailedFunc failed, gpointer user_data);
/* Deletes the draft: the work has been saved or given up. */
void inlay_autosave_free (InlayAutosave *self);

/* Call it when the document has changed, or whether it has anything to save. */
void inlay_autosave_update (InlayAutosave *self);
/* Call it after a save. Edits made during that go to a draft of the file as it is now. */
void inlay_autosave_restart (InlayAutosave *self);

G_END_DECLS
