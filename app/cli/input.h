/* Reading the document that a command works on. What returns a CliStatus has already said why, if
 * it is not CLI_SUCCESS. */
#pragma once

#include "app/cli/command.h"
#include "core/assets/assets.h"
#include "core/graph/document.h"

typedef struct {
  const char *path;
  /* NULL if the file holds no document at all, in which case there is an error in @findings. */
  InlayDocument *document;
  InlayAssets *assets;
  GPtrArray *findings;
} CliInput;

/* --set */
extern const GOptionEntry cli_input_options[];

/* Such a file lies among a library's materials, but has nothing to draw and no variants. */
gboolean cli_holds_only_groups (const InlayDocument *document);

/* Until it is called with NULL, every input uses @assets, so that variants decode an image once. */
void cli_input_share_assets (InlayAssets *assets);

/* Fills in @self, which starts zeroed, from the file as it stands. */
CliStatus cli_input_read (CliInput *self, const char *path);

/* Applies --set to the document read from @path. It prints nothing, so any thread may call it. */
gboolean cli_input_assign (InlayDocument *document, const char *path, GError **error);

/* Applies --set and the table's row, and adds all that is wrong with the result to the findings. */
CliStatus cli_input_check (CliInput *self);

/* Checks, prints errors and warnings on standard error, and fails if there is an error. */
CliStatus cli_input_require_valid (CliInput *self);

/* Reads a document and requires it to be valid. */
CliStatus cli_input_open (CliInput *self, const char *path);

/* A sentence for someone who asked for @name, which is not among the document's nodes. */
char *cli_input_suggest_node (const CliInput *self, const char *name, gboolean materials_only);

/* Finds the material called @name, or the first if that is NULL. */
CliStatus cli_input_find_material (const CliInput *self, const char *name,
                                   const InlayNode **material);

/* As cli_input_open(), and then finds the material called @name. If that is NULL, as for a
 * --material that was not given, @material is left as it is. */
CliStatus cli_input_open_at_material (CliInput *self, const char *path, const char *name,
                                      const InlayNode **material);

/* Says why work on the document failed, and returns CLI_FAILURE. */
CliStatus cli_input_fail (const CliInput *self, const GError *error);

void cli_input_clear (CliInput *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CliInput, cli_input_clear)
