/* A copy of unsaved work that outlives a crash.
 *
 * The copy is a hidden file beside the user's own, or in the user's state folder if there is no
 * such file or its folder cannot be written. A record in the state folder says what it is a draft
 * of. Its editor holds a lock on the record, so one that can be locked has been abandoned. */
#pragma once

#include "ui/session/document-file.h"

G_BEGIN_DECLS

typedef struct InlayDraft InlayDraft;

/* A draft of @file as it is now named. Nothing is written yet. */
InlayDraft *inlay_draft_new (const InlayDocumentFile *file);
/* Leaves what was written, to be offered again. */
void inlay_draft_unref (InlayDraft *self);
/* Deletes what was written, and drops the reference. */
void inlay_draft_discard (InlayDraft *self);

/* Writes a copy of @document in the background. Returns FALSE, and does nothing, while the last is
 * still being written. */
gboolean inlay_draft_write (InlayDraft *self, const InlayDocument *document);
/* Whether it can be recovered. */
gboolean inlay_draft_is_written (const InlayDraft *self);
/* Why the last write failed, or NULL. */
const GError *inlay_draft_get_error (const InlayDraft *self);

/* Of InlayDraft: those that no running editor has. Nobody else finds them while they are held. */
GPtrArray *inlay_draft_find_abandoned (void);
/* Whether there are any at all, abandoned or not. */
gboolean inlay_draft_any_exist (void);
/* The file's name, and when the draft was written. */
char *inlay_draft_describe (const InlayDraft *self);
/* The document as the draft has it, unsaved, under the name of the file that it came from. */
InlayDocumentFile *inlay_draft_recover (const InlayDraft *self, const InlayRegistry *registry,
                                        GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayDraft, inlay_draft_unref)

G_END_DECLS
