/* A mesh as the driver holds it. The same buffers feed the rasteriser and the shading pass. */
#pragma once

#include "core/assets/mesh/mesh.h"
#include "core/gl/buffer.h"
#include "core/gl/view.h"

G_BEGIN_DECLS

typedef struct {
  InlayMesh *mesh;
  InlayGlBuffer vertices;
  InlayGlBuffer indices;
  /* Unset if the mesh has none. */
  InlayGlBuffer rest;
  InlayGlBuffer surveys;
  /* In object space, one for each part. */
  InlayBox *part_boxes;
} InlayGlMesh;

InlayGlMesh *inlay_gl_mesh_new (InlayMesh *mesh, GError **error);
void inlay_gl_mesh_free (InlayGlMesh *self);

/* Rasterises one part, with its positions as attribute 0. */
void inlay_gl_mesh_draw (const InlayGlMesh *self, guint part);

/* Lets the current @shader read it, through shaders/surface.glsl. */
void inlay_gl_mesh_apply (const InlayGlMesh *self, GLuint shader);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayGlMesh, inlay_gl_mesh_free)

G_END_DECLS
