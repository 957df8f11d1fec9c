#include "ui/session/draft.h"

#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#include "core/format/inlay-file.h"
#include "ui/common/background.h"

#define RECORD_ENDING ".record"
/* Where the document's paths start from, and the file that it is saved to; both may be empty. Then
 * that file's checksum, and whether it was only partly read. Paths need not be UTF-8. */
#define RECORD_TYPE "(ayaysb)"
#define RECORD_FORMAT "(^ay^aysb)"

struct InlayDraft {
  char *id;
  char *origin;
  char *path;
  char *checksum;
  gboolean is_partial;
  /* The locked record, or -1 until there is one. */
  int record;
  gboolean is_written;
  gboolean is_discarded;
  GError *error;

  /* While a write is under way, its thread has these and the record. */
  InlayDocument *writing;
  GError *write_error;
};

static char *
get_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "inlay", "drafts", NULL);
}

static char *
get_own_path (const InlayDraft *self, const char *ending)
{
  g_autofree char *folder = get_folder ();

  return g_strconcat (folder, "/", self->id, ending, NULL);
}

/* NULL for an untitled document. */
static char *
get_path_beside (const InlayDraft *self)
{
  if (*self->path == '\0')
    return NULL;

  g_autofree char *folder = g_path_get_dirname (self->path);
  g_autofree char *name = g_path_get_basename (self->path);

  return g_strdup_printf ("%s/.%s.%.8s.draft", folder, name, self->id);
}

/* NULL if there is none. The copy in the state folder is the later one, if it exists. */
static char *
find_copy (const InlayDraft *self)
{
  g_autofree char *own = get_own_path (self, ".draft");
  g_autofree char *beside = get_path_beside (self);

  if (g_file_test (own, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&own);
  return beside != NULL && g_file_test (beside, G_FILE_TEST_EXISTS) ? g_steal_pointer (&beside)
                                                                    : NULL;
}

static void
draft_clear (gpointer data)
{
  InlayDraft *self = data;

  if (self->is_discarded && self->record >= 0) {
    g_autofree char *beside = get_path_beside (self);
    g_autofree char *own = get_own_path (self, ".draft");
    g_autofree char *record = get_own_path (self, RECORD_ENDING);

    if (beside != NULL)
      g_unlink (beside);
    g_unlink (own);
    g_unlink (record);
  }
  if (self->record >= 0)
    close (self->record);
  g_free (self->id);
  g_free (self->origin);
  g_free (self->path);
  g_free (self->checksum);
  g_clear_error (&self->error);
}

static char *
copy_or_empty (const char *text)
{
  return g_strdup (text != NULL ? text : "");
}

InlayDraft *
inlay_draft_new (const InlayDocumentFile *file)
{
  InlayDraft *self = g_rc_box_new0 (InlayDraft);

  self->id = g_uuid_string_random ();
  self->origin = copy_or_empty (inlay_document_get_path (file->document));
  self->path = copy_or_empty (file->path);
  self->checksum = copy_or_empty (file->checksum);
  self->is_partial = file->is_partial;
  self->record = -1;
  return self;
}

void
inlay_draft_unref (InlayDraft *self)
{
  g_rc_box_release_full (self, draft_clear);
}

void
inlay_draft_discard (InlayDraft *self)
{
  self->is_discarded = TRUE;
  inlay_draft_unref (self);
}

/* The record is empty until it is locked, and nobody takes an empty one for abandoned. */
static gboolean
write_record (InlayDraft *self, GError **error)
{
  g_autofree char *folder = get_folder ();
  g_autofree char *path = get_own_path (self, RECORD_ENDING);
  g_autoptr (GVariant) record = g_variant_ref_sink (
      g_variant_new (RECORD_FORMAT, self->origin, self->path, self->checksum, self->is_partial));
  const gssize size = g_variant_get_size (record);

  g_mkdir_with_parents (folder, 0700);
  self->record = open (path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
  if (self->record >= 0 && flock (self->record, LOCK_EX) == 0 &&
      write (self->record, g_variant_get_data (record), size) == size && fsync (self->record) == 0)
    return TRUE;

  g_set_error_literal (error, G_FILE_ERROR, g_file_error_from_errno (errno), g_strerror (errno));
  if (self->record >= 0) {
    g_unlink (path);
    close (self->record);
    self->record = -1;
  }
  return FALSE;
}

/* Only the user may read it, whoever may read the folder. */
static gboolean
write_copy (const char *path, const char *text, GError **error)
{
  return g_file_set_contents_full (
      path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, error);
}

static void
write_in_thread (gpointer job)
{
  InlayDraft *self = job;
  g_autofree char *text = inlay_file_serialize (self->writing);
  g_autofree char *beside = get_path_beside (self);
  g_autofree char *own = get_own_path (self, ".draft");

  if (self->record < 0 && !write_record (self, &self->write_error))
    return;
  if (beside != NULL && write_copy (beside, text, NULL))
    g_unlink (own);
  else
    write_copy (own, text, &self->write_error);
}

static void
finish_writing (gpointer job)
{
  InlayDraft *self = job;

  g_clear_object (&self->writing);
  g_clear_error (&self->error);
  self->error = g_steal_pointer (&self->write_error);
  self->is_written |= self->error == NULL;
  inlay_draft_unref (self);
}

gboolean
inlay_draft_write (InlayDraft *self, const InlayDocument *document)
{
  if (self->writing != NULL)
    return FALSE;
  self->writing = inlay_document_copy (document);
  inlay_run_in_background (write_in_thread, finish_writing, g_rc_box_acquire (self));
  return TRUE;
}

gboolean
inlay_draft_is_written (const InlayDraft *self)
{
  return self->is_written;
}

const GError *
inlay_draft_get_error (const InlayDraft *self)
{
  return self->error;
}

/* NULL if an editor has it. */
static InlayDraft *
claim (const char *record_name)
{
  g_autoptr (InlayDraft) self = g_rc_box_new0 (InlayDraft);
  char *contents;
  gsize size;

  self->id = g_strndup (record_name, strlen (record_name) - strlen (RECORD_ENDING));

  g_autofree char *path = get_own_path (self, RECORD_ENDING);

  self->record = open (path, O_RDWR | O_CLOEXEC);
  if (self->record < 0 || flock (self->record, LOCK_EX | LOCK_NB) != 0 ||
      !g_file_get_contents (path, &contents, &size, NULL))
    return NULL;

  g_autoptr (GVariant) record = g_variant_ref_sink (g_variant_new_from_data (
      G_VARIANT_TYPE (RECORD_TYPE), contents, size, FALSE, g_free, contents));

  g_variant_get (record, RECORD_FORMAT, &self->origin, &self->path, &self->checksum,
                 &self->is_partial);
  self->is_written = TRUE;
  return size > 0 ? g_steal_pointer (&self) : NULL;
}

/* A record without its copy is kept, since the copy may be on a drive that is not mounted now. */
GPtrArray *
inlay_draft_find_abandoned (void)
{
  GPtrArray *drafts = g_ptr_array_new_with_free_func ((GDestroyNotify) inlay_draft_unref);
  g_autofree char *folder = get_folder ();
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;) {
    g_autoptr (InlayDraft) draft = g_str_has_suffix (name, RECORD_ENDING) ? claim (name) : NULL;
    g_autofree char *copy = draft != NULL ? find_copy (draft) : NULL;

    if (copy != NULL)
      g_ptr_array_add (drafts, g_steal_pointer (&draft));
  }
  return drafts;
}

gboolean
inlay_draft_any_exist (void)
{
  g_autofree char *folder = get_folder ();
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  return dir != NULL && g_dir_read_name (dir) != NULL;
}

char *
inlay_draft_describe (const InlayDraft *self)
{
  g_autofree char *name =
      *self->path != '\0' ? g_filename_display_basename (self->path) : g_strdup (_ ("Untitled"));
  g_autofree char *copy = find_copy (self);
  GStatBuf status;

  if (copy == NULL || g_stat (copy, &status) != 0)
    return g_steal_pointer (&name);

  g_autoptr (GDateTime) written = g_date_time_new_from_unix_local (status.st_mtime);
  g_autofree char *time = g_date_time_format (written, "%x %R");

  return g_strdup_printf ("%s (%s)", name, time);
}

InlayDocumentFile *
inlay_draft_recover (const InlayDraft *self, const InlayRegistry *registry, GError **error)
{
  g_autofree char *copy = find_copy (self);
  g_autofree char *own = get_own_path (self, ".draft");
  g_autoptr (GFile) source = g_file_new_for_path (copy != NULL ? copy : own);
  g_autoptr (GBytes) text = g_file_load_bytes (source, NULL, NULL, error);
  InlayDocumentFile *file =
      text != NULL ? inlay_document_file_restore (registry, text,
                                                  *self->origin != '\0' ? self->origin : NULL,
                                                  *self->path != '\0' ? self->path : NULL, error)
                   : NULL;

  if (file != NULL) {
    file->checksum = *self->checksum != '\0' ? g_strdup (self->checksum) : NULL;
    file->is_partial = self->is_partial;
  }
  return file;
}
