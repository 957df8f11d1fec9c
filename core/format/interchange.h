/* Import and export, by a file's extension. These block, and any thread may call them. To add a
 * format, add a row to the table in interchange.c. */
#pragma once

#include "core/graph/finding.h"
#include "core/output/losses.h"
#include "core/output/outputs.h"
#include "core/render/render.h"

G_BEGIN_DECLS

#define INLAY_INTERCHANGE_ERROR (inlay_interchange_error_quark ())
GQuark inlay_interchange_error_quark (void);

typedef enum {
  INLAY_INTERCHANGE_ERROR_UNKNOWN_FORMAT,
  /* The document has nothing that the format can hold, or too much. */
  INLAY_INTERCHANGE_ERROR_UNFIT,
} InlayInterchangeError;

typedef enum {
  /* As the program that wrote the file is known to need. */
  INLAY_INVERT_AUTO,
  INLAY_INVERT_NEVER,
  INLAY_INVERT_ALWAYS,
} InlayInversion;

typedef struct {
  const InlayRegistry *registry;
  const char *path;
  /* Takes what is wrong with the file, or does not carry over, at that file's lines. */
  GPtrArray *findings;
  /* Images that the file holds within it are staged here, in @image_folder. The caller commits. If
   * this is NULL, as for validation, nothing is written. */
  InlayOutputs *outputs;
  const char *image_folder;
  /* Of COLLADA's transparency. */
  InlayInversion inversion;
  /* If not NULL, takes the files that a mesh file refers to: from an absolute path, which it must
   * free, to whether the file is named from the root, as a pointer. */
  GHashTable *files;
  /* For validation. If not NULL, takes an InlayImportSite for the name of each node, and a file
   * with errors gives the document of all that could be read. */
  GHashTable *sites;
} InlayImportJob;

/* What a node was made from. */
typedef struct {
  InlayLocation location;
  /* As in a finding. */
  const char *file;
} InlayImportSite;

typedef struct {
  const InlayDocument *document;
  InlayAssets *assets;
  /* The main file. Any others go beside it, with names that start like its own. */
  const char *path;
  /* Every file is staged here. The caller commits. */
  InlayOutputs *outputs;
  /* Of InlayLoss. */
  GPtrArray *losses;
  /* NULL for all that the scene's objects wear, or for the first where a format holds only one. */
  const InlayNode *material;

  /* For what is baked. A size of 0 leaves the choice to the format. */
  guint texture_size;
  InlayBackend backend;
  /* Whether a mesh gets a new uv layout even if its own would do. */
  gboolean new_layout;
  /* For GLSL: 300 es in place of 330 core. */
  gboolean embedded;

  /* These may be NULL. The picture is always NULL. */
  InlayProgressFunc progress;
  gpointer user_data;
  GCancellable *cancellable;
} InlayExportJob;

typedef struct {
  /* In lower case, with its dot. */
  const char *extension;
  const char *name;
  /* Either may be NULL. An import returns what could be read, even if it found errors. */
  InlayDocument *(*import) (const InlayImportJob *job, GError **error);
  gboolean (*export) (const InlayExportJob *job, GError **error);
} InlayFormat;

/* Ends with a row whose extension is NULL. */
const InlayFormat *inlay_formats_get (void);
/* By @path's extension, in any case. NULL if there is none. */
const InlayFormat *inlay_formats_find (const char *path);

/* Returns a document that has no path yet, so those in it are absolute. Sets @error, to a
 * G_FILE_ERROR or a G_IO_ERROR, only if a file cannot be read or written; a broken one gives NULL
 * and an error among the findings. */
InlayDocument *inlay_import (const InlayImportJob *job, GError **error);

/* For a job's @sites. */
GHashTable *inlay_import_sites_new (void);
/* For importers. @node is interned. */
void inlay_import_job_note_site (const InlayImportJob *job, const char *node, InlayImportSite site);

/* The absolute @image_folder for an import that is to be saved as @path: "can-images" beside
 * "can.inlay". An importer makes it only if it needs it. */
char *inlay_import_get_image_folder (const char *path);

/* Protects the document's files first. A G_FILE_ERROR is about an output. */
gboolean inlay_export (const InlayExportJob *job, GError **error);

/* A path for one of the export's other files: for "out/can.glb", "color" and ".png", it is
 * "out/can_color.png". @name may be any text. */
char *inlay_export_job_choose_path (const InlayExportJob *job, const char *name,
                                    const char *extension);

G_END_DECLS
