#include "ui/session/document-file.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "core/check/project.h"
#include "core/format/inlay-file.h"
#include "core/graph/commands.h"
#include "ui/session/borrowing.h"

char *
inlay_checksum_file (const char *path)
{
  g_autofree char *contents = NULL;
  gsize length;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR) ||
      !g_file_get_contents (path, &contents, &length, NULL))
    return NULL;
  return g_compute_checksum_for_data (G_CHECKSUM_SHA256, (const guchar *) contents, length);
}

gboolean
inlay_document_file_is_at (const InlayDocumentFile *self, const char *path)
{
  g_autofree char *own = self->path != NULL ? realpath (self->path, NULL) : NULL;
  g_autofree char *other = realpath (path, NULL);

  return own != NULL && g_strcmp0 (own, other) == 0;
}

InlayDocumentFile *
inlay_document_file_new (const InlayRegistry *registry)
{
  InlayDocumentFile *self = g_new0 (InlayDocumentFile, 1);
  g_autoptr (GBytes) text = g_resources_lookup_data ("/app/inlay/Inlay/session/new.inlay", 0, NULL);

  self->findings = inlay_findings_new ();
  self->document = inlay_file_parse (registry, text, NULL, self->findings);
  return self;
}

static void
apply_project_severities (const char *path, GPtrArray *findings)
{
  g_autofree char *project_path = inlay_project_find (path);
  g_autoptr (InlayProject) project =
      project_path != NULL ? inlay_project_load (project_path) : NULL;

  inlay_project_set_severities (project, findings);
}

InlayDocumentFile *
inlay_document_file_open (const InlayRegistry *registry, const char *path, GError **error)
{
  g_autoptr (InlayDocumentFile) self = g_new0 (InlayDocumentFile, 1);
  GError *load_error = NULL;

  self->path = g_strdup (path);
  self->findings = inlay_findings_new ();
  /* Taken first, so that a write between the two is seen as a change. */
  self->checksum = inlay_checksum_file (path);
  self->document = inlay_file_load (registry, path, self->findings, &load_error);
  if (load_error != NULL) {
    g_propagate_error (error, load_error);
    return NULL;
  }

  /* A document keeps whatever is valid JSON, so the reader speaks only of what it had to drop. */
  self->is_partial = self->findings->len > 0;
  if (self->is_partial)
    apply_project_severities (path, self->findings);
  if (self->document == NULL)
    self->document = inlay_document_new (registry);
  return g_steal_pointer (&self);
}

static void
make_example (InlayDocumentFile *self)
{
  inlay_borrow_from (self->document, self->document);
  g_clear_pointer (&self->path, g_free);
}

InlayDocumentFile *
inlay_document_file_open_example (const InlayRegistry *registry, const char *path, GError **error)
{
  InlayDocumentFile *self = inlay_document_file_open (registry, path, error);

  if (self != NULL)
    make_example (self);
  return self;
}

InlayDocumentFile *
inlay_document_file_restore (const InlayRegistry *registry, GBytes *text, const char *origin,
                             const char *path, GError **error)
{
  g_autoptr (InlayDocumentFile) self = g_new0 (InlayDocumentFile, 1);

  self->path = g_strdup (path);
  self->findings = inlay_findings_new ();
  self->document = inlay_file_parse (registry, text, origin, self->findings);
  if (self->document == NULL) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("The draft is damaged."));
    return NULL;
  }
  if (origin != NULL && path == NULL)
    make_example (self);
  self->is_recovered = self->is_rewritten = TRUE;
  return g_steal_pointer (&self);
}

void
inlay_document_file_free (InlayDocumentFile *self)
{
  g_clear_object (&self->document);
  g_free (self->path);
  g_ptr_array_unref (self->findings);
  g_free (self->checksum);
  g_free (self->polled_checksum);
  g_free (self);
}

char *
inlay_document_file_get_display_name (const InlayDocumentFile *self)
{
  const char *origin = inlay_document_get_path (self->document);

  if (self->path != NULL)
    return g_filename_display_basename (self->path);
  if (origin == NULL)
    return g_strdup (_ ("Untitled"));

  g_autofree char *name = g_filename_display_basename (origin);

  return g_strdup_printf (_ ("Copy of %s"), name);
}

char *
inlay_document_file_get_folder (const InlayDocumentFile *self)
{
  return self->path != NULL ? g_path_get_dirname (self->path) : NULL;
}

gboolean
inlay_document_file_is_modified (const InlayDocumentFile *self)
{
  /* While a save is replacing the file, undoing back to what that held is a change too. */
  return inlay_document_is_modified (self->document) || self->is_recovered || self->is_outdated ||
         (self->is_saving && inlay_document_get_version (self->document) != self->saving_version);
}

gboolean
inlay_document_file_note_checksum (InlayDocumentFile *self, const char *checksum)
{
  const gboolean is_news =
      g_strcmp0 (checksum, self->is_outdated ? self->polled_checksum : self->checksum) != 0;

  self->is_outdated = g_strcmp0 (checksum, self->checksum) != 0;
  g_free (self->polled_checksum);
  self->polled_checksum = g_strdup (checksum);
  return is_news;
}

void
inlay_document_file_complete_findings (const InlayDocumentFile *self, GPtrArray *findings)
{
  /* After an edit, nodes may be new, or have the lines of the file that they were copied from. */
  const gboolean lines_hold =
      self->path != NULL && !self->is_rewritten && !inlay_document_is_modified (self->document);

  for (guint i = 0; !lines_hold && i < findings->len; i++)
    ((InlayFinding *) findings->pdata[i])->line = 0;
  inlay_findings_add_copies (findings, self->findings);
  inlay_findings_sort (findings);
}
