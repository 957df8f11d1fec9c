/* What a document depends on. */
#pragma once

#include "core/graph/document.h"

G_BEGIN_DECLS

/* Whether @document reads the file at @path, itself or through its groups: as an image, a font, a
 * mesh or a source of groups. With a @group, only whether it leads to that group of the file. */
gboolean inlay_document_uses (const InlayDocument *document, const char *path, const char *group);

G_END_DECLS
