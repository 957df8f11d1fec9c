/* Finding a node type to add. */
#pragma once

#include "core/graph/node-type.h"

G_BEGIN_DECLS

/* The end of a wire that a new node is to take. */
typedef struct {
  /* Interned, both. */
  const char *node;
  const char *port;
  gboolean is_output;
  InlayDataType type;
} CanvasLooseEnd;

/* Whether @output is the natural one for @input. As a number a shape is its mask, which so comes
 * before the distance beside it. */
gboolean canvas_output_suits (InlayDataType output, InlayDataType input);

/* The name of the port of @type that best takes @end, or NULL if none can. */
const char *canvas_search_choose_port (const InlayNodeType *type, const CanvasLooseEnd *end);

/* Returns the InlayNodeTypes that match every word of @query in their name, label or keywords,
 * best first. Case and accents are ignored. With an @end, returns only those that can take it. */
GPtrArray *canvas_search_types (const InlayRegistry *registry, const char *query,
                                const CanvasLooseEnd *end);

/* One line of a list to choose from. Its strings are static or interned, and any may be NULL. */
typedef struct {
  const char *label;
  const char *detail;
  const char *help;
  /* Gives it its colour. */
  const InlayNodeType *type;
  /* What it stands for, as whoever listed it means them. */
  const char *node;
  const char *port;
  int kind;
  /* It stands for @type itself, and is found by that one's keywords too. */
  gboolean is_new_node;
} CanvasChoice;

/* Returns the CanvasChoices whose label or detail match every word of @query, best first. */
GArray *canvas_search_choices (const GArray *choices, const char *query);

G_END_DECLS
