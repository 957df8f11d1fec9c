/* A document being edited, and what is known of the file that it came from. */
#pragma once

#include "core/graph/document.h"

G_BEGIN_DECLS

typedef struct {
  InlayDocument *document;
  /* Where Save writes. NULL while untitled, which an example is though its document has a path. */
  char *path;
  /* Of InlayFinding: what was wrong with the text, until it is saved over. */
  GPtrArray *findings;

  /* Whether the file holds things that the document does not. */
  gboolean is_partial;
  /* Whether it came from a draft, and has not been saved since. */
  gboolean is_recovered;
  /* Whether the file was changed or gone when it was last polled. */
  gboolean is_outdated;
  /* Whether a save is under way. */
  gboolean is_saving;

  /* The rest is for ui/session. Of the file when it was read or saved, and when it was last found
   * outdated. */
  char *checksum;
  char *polled_checksum;
  /* Whether it has been saved since it was read, which moves its lines. */
  gboolean is_rewritten;
  /* Of the document, as it is being saved. */
  guint64 saving_version;
} InlayDocumentFile;

/* NULL if there is no file to read. Contents are compared and not times, so that a checkout which
 * brings back the same text is no change. */
char *inlay_checksum_file (const char *path);

/* An untitled document with one plain material. */
InlayDocumentFile *inlay_document_file_new (const InlayRegistry *registry);
/* Fails only if the file cannot be read. One that makes no sense gives an empty document. */
InlayDocumentFile *inlay_document_file_open (const InlayRegistry *registry, const char *path,
                                             GError **error);
/* Untitled. Wherever it is saved, the files that came with it are copied there too. */
InlayDocumentFile *inlay_document_file_open_example (const InlayRegistry *registry,
                                                     const char *path, GError **error);
/* From a draft's @text, whose paths start from the file @origin. It is saved to @path, or is an
 * example if only that is NULL. */
InlayDocumentFile *inlay_document_file_restore (const InlayRegistry *registry, GBytes *text,
                                                const char *origin, const char *path,
                                                GError **error);
void inlay_document_file_free (InlayDocumentFile *self);

char *inlay_document_file_get_display_name (const InlayDocumentFile *self);
/* NULL while untitled. */
char *inlay_document_file_get_folder (const InlayDocumentFile *self);
/* Whether @path leads to the file that Save writes. */
gboolean inlay_document_file_is_at (const InlayDocumentFile *self, const char *path);

/* Whether closing it would lose anything. */
gboolean inlay_document_file_is_modified (const InlayDocumentFile *self);
/* Brings `is_outdated` up to date with the file's @checksum. Returns whether that has changed since
 * it was last seen. */
gboolean inlay_document_file_note_checksum (InlayDocumentFile *self, const char *checksum);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayDocumentFile, inlay_document_file_free)

/* Makes the @findings of a check fit to show: adds what was wrong with the file's text, and sets to
 * 0 each line that is not one of the file as it now is on disk. */
void inlay_document_file_complete_findings (const InlayDocumentFile *self, GPtrArray *findings);

G_END_DECLS
