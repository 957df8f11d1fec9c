/* A few node types of the tests' own, so that the sizes worked out in them hold however the
 * built-in nodes change. */
#pragma once

#include "core/graph/commands.h"
#include "ui/canvas/diagram.h"

const InlayRegistry *fixture_get_registry (void);

/* Parses a document whose "nodes" and "layout" have these members. Single quotes stand for double
 * ones. @layout may be NULL. */
InlayDocument *fixture_parse (const char *nodes, const char *layout);
/* The document as it would be after saving and opening it. */
InlayDocument *fixture_reopen (const InlayDocument *document);
/* A material under a chain of @count decals, each with an image, a space and a matte. */
InlayDocument *fixture_stack_decals (guint count);

CanvasDiagram *fixture_draw (const InlayDocument *document);
CanvasSocket fixture_input (const CanvasDiagram *diagram, const char *node, const char *input);
CanvasSocket fixture_output (const CanvasDiagram *diagram, const char *node, const char *output);

/* The name of the node that feeds an input, or NULL. */
const char *fixture_get_source (const InlayDocument *document, const char *node, const char *input);

#define assert_point(point, x_, y_)                                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    CanvasPoint actual_ = (point);                                                                 \
    g_assert_cmpfloat_with_epsilon (actual_.x, (x_), 1e-9);                                        \
    g_assert_cmpfloat_with_epsilon (actual_.y, (y_), 1e-9);                                        \
  }                                                                                                \
  G_STMT_END
