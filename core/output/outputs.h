/* The files that one job writes: all of them, or none. Each is written under a hidden name beside
 * its place, and takes that place only when the job commits. One thread may use it at a time. */
#pragma once

#include "core/scene/scene.h"

G_BEGIN_DECLS

typedef struct InlayOutputs InlayOutputs;

InlayOutputs *inlay_outputs_new (void);
/* Removes whatever was not committed, and the folders that were made for it. */
void inlay_outputs_free (InlayOutputs *self);

/* These name the job's inputs, which it then refuses to replace. Files are compared by identity, so
 * no link or spelling hides one. A scene adds the images that its mesh files name. */
void inlay_outputs_protect (InlayOutputs *self, const char *path);
void inlay_outputs_protect_document (InlayOutputs *self, const InlayDocument *document);
void inlay_outputs_protect_scene (InlayOutputs *self, const InlayScene *scene);

/* Every failure below is a G_FILE_ERROR whose message names the file. */

/* Whether @path could be written now, for asking before any long work. */
gboolean inlay_outputs_check (const InlayOutputs *self, const char *path, GError **error);
/* Makes @folder and those above it. */
gboolean inlay_outputs_make_folder (InlayOutputs *self, const char *folder, GError **error);

/* Returns where to write what is to become @path, whose folder exists. It has the same extension,
 * and belongs to @self. */
const char *inlay_outputs_stage (InlayOutputs *self, const char *path, GError **error);
gboolean inlay_outputs_add (InlayOutputs *self, const char *path, gconstpointer data, gsize size,
                            GError **error);
gboolean inlay_outputs_commit (InlayOutputs *self, GError **error);

/* A path directly in @folder for something called @name, which may be any text. It ends in
 * @extension (".png"), and differs, in more than letter case, from the inputs and from every other
 * path that @self has given or staged. */
char *inlay_outputs_choose_path (InlayOutputs *self, const char *folder, const char *name,
                                 const char *extension);
/* The paths that have been staged, in order. */
const GPtrArray *inlay_outputs_get_paths (const InlayOutputs *self);

/* @name with all but letters, digits, "_" and "-" replaced by "_". Never empty. */
char *inlay_make_safe_name (const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayOutputs, inlay_outputs_free)

G_END_DECLS
