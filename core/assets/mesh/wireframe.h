/* The edges and vertices of a mesh's part, each once, however its normals and uvs are split. */
#pragma once

#include "core/assets/mesh/weld.h"

G_BEGIN_DECLS

/* A corner is three times its triangle's number within the part, plus its place in the triangle. */
#define INLAY_NO_CORNER G_MAXUINT32

typedef struct {
  /* It runs from this corner to the triangle's next. */
  guint32 corner;
  /* Likewise in the face on its other side, or INLAY_NO_CORNER unless there is exactly one. */
  guint32 twin;
} InlayEdge;

typedef struct {
  /* Of InlayEdge; and of a guint32 corner for each place. Both are in the order of the triangles.
   */
  GArray *edges;
  GArray *vertices;
} InlayWireframe;

InlayWireframe *inlay_wireframe_new (const InlayMesh *mesh, guint part);
void inlay_wireframe_free (InlayWireframe *self);

/* A file's lines and points make a mesh whose triangles are all (a, b, b) for a line or (a, a, a)
 * for a point. They have no area, so no ray meets them. */
static inline gboolean
inlay_mesh_has_faces (const InlayMesh *self)
{
  return self->n_triangles == 0 || self->indices[1] != self->indices[2];
}

G_END_DECLS
