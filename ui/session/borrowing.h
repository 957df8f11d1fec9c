/* The artwork, meshes and groups that a document has from an example or from the library. They are
 * copied to wherever it is saved, so that it does not depend on where Inlay is installed. */
#pragma once

#include "core/graph/document.h"

G_BEGIN_DECLS

/* From now on, the files that came with @example count as borrowed. */
void inlay_borrow_from (InlayDocument *document, const InlayDocument *example);
/* Whether @document has borrowed from an example, and @folder is one of those that came with it. */
gboolean inlay_is_example_folder (InlayDocument *document, const char *folder);

/* Points @document at copies of them in @folder. Every save needs it, since undo can bring the
 * originals back. */
gboolean inlay_adopt_borrowed_files (InlayDocument *document, const char *folder, GError **error);

G_END_DECLS
