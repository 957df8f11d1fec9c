/* The .inlay file. docs/file-format.md describes it. */
#pragma once

#include "core/graph/document.h"
#include "core/graph/finding.h"

G_BEGIN_DECLS

/* Reads as much as can be read, and adds what is wrong with the text to @findings. Returns NULL,
 * with an error among them, if it holds no document at all. @path, which may be NULL, is where
 * relative paths start from. Call inlay_check_document() for what is wrong with the meaning. */
InlayDocument *inlay_file_parse (const InlayRegistry *registry, GBytes *text, const char *path,
                                 GPtrArray *findings);

/* What inlay_file_parse() takes. It stops once it has read too much, so that a huge file or an
 * endless stream is refused quickly. */
GBytes *inlay_file_read_text (const char *path, GError **error);

/* As inlay_file_parse(). Sets @error only if the file cannot be read. */
InlayDocument *inlay_file_load (const InlayRegistry *registry, const char *path,
                                GPtrArray *findings, GError **error);

/* Any ordinary file of JSON, as core/graph/entry.h holds it. NULL with an @error or a finding. */
struct InlayEntry *inlay_file_read_entries (const char *path, GPtrArray *findings, GError **error);
/* The second half of inlay_file_parse(). */
InlayDocument *inlay_file_from_entries (const InlayRegistry *registry,
                                        const struct InlayEntry *tree, const char *path,
                                        GPtrArray *findings);

/* Whether a file that the document links groups from has changed since it was read. */
gboolean inlay_file_groups_are_stale (const InlayDocument *document);
/* Reads the document's groups again, as parsing does. It is announced, but is no edit. */
void inlay_file_read_groups (InlayDocument *document);

/* The same document always gives the same bytes, with one value to a line. */
char *inlay_file_serialize (const InlayDocument *document);

/* Replaces @path atomically and makes it the document's path. If the folder changes, relative paths
 * are rewritten so that they name the same files. */
gboolean inlay_file_save (InlayDocument *document, const char *path, GError **error);

/* For saving on another thread: gives @document the @path that a copy of it has been saved to. The
 * copy was taken at @version, and any edits since then are still to be saved. */
void inlay_file_note_saved (InlayDocument *document, const char *path, guint64 version);

G_END_DECLS
