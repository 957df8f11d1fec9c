#include "ui/session/saving.h"

#include "core/format/inlay-file.h"
#include "core/graph/commands.h"
#include "ui/common/background.h"
#include "ui/session/borrowing.h"

typedef struct {
  InlayDocumentFile *file;
  InlaySavedFunc saved;
  gpointer user_data;

  /* The other thread has the rest. */
  InlayDocument *copy;
  char *path;
  /* Whether the file must still have @checksum. Afterwards, that is the one of what was written. */
  gboolean is_guarded;
  char *checksum;
  InlaySaveRisk risk;
  GError *error;
} Save;

static void
write_copy (gpointer data)
{
  Save *save = data;
  g_autofree char *expected = g_steal_pointer (&save->checksum);
  g_autofree char *found = save->is_guarded ? inlay_checksum_file (save->path) : NULL;

  if (save->is_guarded && g_strcmp0 (found, expected) != 0)
    save->risk = INLAY_SAVE_RISK_CHANGED_ON_DISK;
  else if (inlay_file_save (save->copy, save->path, &save->error))
    save->checksum = inlay_checksum_file (save->path);
}

static void
note_saved (Save *save)
{
  InlayDocumentFile *file = save->file;

  g_free (file->path);
  file->path = g_strdup (inlay_document_get_path (save->copy));
  g_free (file->checksum);
  file->checksum = g_steal_pointer (&save->checksum);
  file->is_partial = file->is_recovered = file->is_outdated = FALSE;
  file->is_rewritten = TRUE;
  g_ptr_array_set_size (file->findings, 0);
  inlay_file_note_saved (file->document, save->path, file->saving_version);
}

static void
finish (gpointer data)
{
  Save *save = data;

  save->file->is_saving = FALSE;
  if (save->risk == INLAY_SAVE_RISK_NONE && save->error == NULL)
    note_saved (save);
  save->saved (save->risk, save->error, save->user_data);

  g_object_unref (save->copy);
  g_free (save->path);
  g_clear_error (&save->error);
  g_free (save);
}

void
inlay_document_file_save (InlayDocumentFile *file, const char *path, gboolean overwrites,
                          InlaySavedFunc saved, gpointer user_data)
{
  g_return_if_fail (!file->is_saving);

  const gboolean is_guarded = !overwrites && inlay_document_file_is_at (file, path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GError) error = NULL;

  if (is_guarded && file->is_partial) {
    saved (INLAY_SAVE_RISK_PARTLY_READ, NULL, user_data);
    return;
  }
  if (!inlay_adopt_borrowed_files (file->document, folder, &error)) {
    saved (INLAY_SAVE_RISK_NONE, error, user_data);
    return;
  }

  const Save save = { .file = file,
                      .saved = saved,
                      .user_data = user_data,
                      .copy = inlay_document_copy (file->document),
                      .path = g_strdup (path),
                      .is_guarded = is_guarded,
                      .checksum = g_strdup (file->checksum) };

  file->is_saving = TRUE;
  file->saving_version = inlay_document_get_version (file->document);
  inlay_run_in_background (write_copy, finish, g_memdup2 (&save, sizeof save));
}
