/* Node descriptors, written out for `inlay nodes`. */
#pragma once

#include "app/cli/output.h"
#include "core/graph/node-type.h"

/* Every fact of the descriptor. */
json_object *cli_node_type_to_json (const InlayNodeType *type);

/* A line for each type, under its family. */
void cli_print_node_index (const InlayRegistry *registry);

/* One type, with its inputs and outputs. */
void cli_print_node_type (const InlayNodeType *type);

/* The page docs/nodes.md. */
void cli_print_node_reference (const InlayRegistry *registry);
