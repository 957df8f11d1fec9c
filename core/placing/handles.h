/* Placing a texture space by hand, the same way for every node whose descriptor has a form.
 *
 * Such a node has these inputs, which mean what docs/spaces.md says:
 *
 *   uv                      scale, offset
 *   plane, box              origin, normal, up, size, depth
 *   cylinder, sphere        origin, normal, up, size, depth, radius, rotation, sides
 *   cone                    those, and taper and layout
 *   camera                  origin, target, up, size, depth
 *   sticker                 origin, up, size, rotation, side
 *
 * Positions and directions are in the object space of @mesh, before any displacement; it may be a
 * divided mesh. Each edit is one undo step, so a drag calls inlay_document_continue_step() before
 * all but its first. An input that reads a document parameter changes that parameter. The first
 * call for a mesh indexes it, which takes as long as a sticker's first compilation. */
#pragma once

#include <cglm/types.h>

#include "core/assets/mesh/mesh.h"
#include "core/graph/document.h"

G_BEGIN_DECLS

typedef struct {
  /* The image's centre: on the surface, if it meets any there. */
  vec3 center;
  /* Of unit length: along the image's width and height as it is turned, and out of it. */
  vec3 right;
  vec3 up;
  vec3 normal;
  /* In metres, and never negative. */
  float size[2];
  /* Whether inlay_space_turn() and inlay_space_fit() do anything. */
  gboolean turns;
  gboolean fits;
} InlaySpaceHandles;

/* Returns FALSE if @node has no form, is placed by a link, or lies nowhere on @mesh. The functions
 * below then do nothing. */
gboolean inlay_space_get_handles (const InlayDocument *document, const InlayNode *node,
                                  InlayMesh *mesh, InlaySpaceHandles *handles);

/* The image's edge where it lies on the surface, as an array of vec3: two for each straight piece,
 * in no order. A projection's edge goes on through the air where it misses. */
GArray *inlay_space_trace_outline (const InlayDocument *document, const InlayNode *node,
                                   InlayMesh *mesh);

/* Puts the image's centre on the surface's point @position. A cylinder or a cone keeps its axis. */
void inlay_space_move (InlayDocument *document, const InlayNode *node, InlayMesh *mesh,
                       const vec3 position);

/* Turns it anticlockwise by @degrees more, about its centre. */
void inlay_space_turn (InlayDocument *document, const InlayNode *node, double degrees);

/* Multiplies its width and its height, about its centre. */
void inlay_space_scale (InlayDocument *document, const InlayNode *node, double width,
                        double height);

/* Fits a cylinder or a cone to the smooth surface that the image would cover about @position, and
 * centres the image there. Returns FALSE, and changes nothing, where that is flat. */
gboolean inlay_space_fit (InlayDocument *document, const InlayNode *node, InlayMesh *mesh,
                          const vec3 position);

G_END_DECLS
