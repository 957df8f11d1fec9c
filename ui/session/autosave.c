#include "ui/session/autosave.h"

/* The most work that a crash can take. */
#define INTERVAL_MS 1000

struct InlayAutosave {
  const InlayDocumentFile *file;
  InlayAutosaveFailedFunc failed;
  gpointer user_data;

  InlayDraft *draft;
  /* From before the last save. It stays until @draft has been written. */
  InlayDraft *earlier;
  gboolean is_behind;
  gboolean has_complained;
  guint source;
};

/* It ticks once more after the last write, to see how that went, and goes on while writes fail. */
static gboolean
tick_cb (gpointer user_data)
{
  InlayAutosave *self = user_data;

  if (self->draft == NULL)
    self->draft = inlay_draft_new (self->file);
  if (inlay_draft_is_written (self->draft))
    g_clear_pointer (&self->earlier, inlay_draft_discard);

  const GError *error = inlay_draft_get_error (self->draft);

  if (error != NULL && !self->has_complained)
    self->failed (error, self->user_data);
  self->has_complained = error != NULL;

  if (!self->is_behind && error == NULL && self->earlier == NULL) {
    self->source = 0;
    return G_SOURCE_REMOVE;
  }
  if (inlay_draft_write (self->draft, self->file->document))
    self->is_behind = FALSE;
  return G_SOURCE_CONTINUE;
}

static void
stop (InlayAutosave *self)
{
  g_clear_handle_id (&self->source, g_source_remove);
  g_clear_pointer (&self->draft, inlay_draft_discard);
  g_clear_pointer (&self->earlier, inlay_draft_discard);
}

InlayAutosave *
inlay_autosave_new (const InlayDocumentFile *file, InlayDraft *draft,
                    InlayAutosaveFailedFunc failed, gpointer user_data)
{
  InlayAutosave *self = g_new (InlayAutosave, 1);

  *self = (InlayAutosave){ file, failed, user_data, .draft = draft };
  return self;
}

void
inlay_autosave_free (InlayAutosave *self)
{
  stop (self);
  g_free (self);
}

void
inlay_autosave_update (InlayAutosave *self)
{
  self->is_behind = inlay_document_file_is_modified (self->file);
  if (!self->is_behind)
    stop (self);
  else if (self->source == 0)
    self->source = g_timeout_add (INTERVAL_MS, tick_cb, self);
}

void
inlay_autosave_restart (InlayAutosave *self)
{
  if (self->draft != NULL && inlay_draft_is_written (self->draft)) {
    g_clear_pointer (&self->earlier, inlay_draft_discard);
    self->earlier = g_steal_pointer (&self->draft);
  }
  g_clear_pointer (&self->draft, inlay_draft_discard);
  inlay_autosave_update (self);
}
