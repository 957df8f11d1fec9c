/* A JSON Schema for the .inlay file, for text editors and other tools. */
#pragma once

#include "core/graph/node-type.h"

G_BEGIN_DECLS

/* Draft 7. It accepts every document that validates, and knows each type's inputs, their values and
 * limits, and the scene's keys. It cannot follow links. */
char *inlay_json_schema_new (const InlayRegistry *registry);

G_END_DECLS
