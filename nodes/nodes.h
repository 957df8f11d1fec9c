#pragma once

#include "core/graph/node-type.h"

G_BEGIN_DECLS

/* The built-in nodes, family by family. */
const InlayRegistry *inlay_nodes_get_registry (void);

G_END_DECLS
