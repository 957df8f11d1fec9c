/* A scene as the driver holds it. What one scene shares with the next is not uploaded again. */
#pragma once

#include "core/gl/material.h"
#include "core/gl/mesh-buffers.h"
#include "core/gl/texel-store.h"
#include "core/scene/draws.h"

G_BEGIN_DECLS

/* One part of one object. */
typedef struct {
  const InlayObject *object;
  const InlayGlMesh *mesh;
  guint part;
  const InlayGlMaterial *lit;
  /* What the lights see of the material; NULL if it is opaque, or there are none. */
  const InlayGlMaterial *tint;
} InlayGlDraw;

typedef struct {
  const InlayGlDraw *items;
  guint count;
} InlayGlDraws;

typedef struct InlayGlStage InlayGlStage;

/* Both arguments must outlast it. */
InlayGlStage *inlay_gl_stage_new (InlayGlShaderCache *shaders, InlayGlStatistics *statistics);
void inlay_gl_stage_free (InlayGlStage *self);

/* After a failure, it must not be drawn until this has succeeded. */
gboolean inlay_gl_stage_set_scene (InlayGlStage *self, InlayScene *scene, GError **error);

/* These are what casts shadows: each part's solid pass, which in a plain scene is all there is.
 * All the draws are the opaque ones and then the see-through ones, each in the scene's order. */
InlayGlDraws inlay_gl_stage_get_draws (const InlayGlStage *self);
InlayGlDraws inlay_gl_stage_get_opaque_draws (const InlayGlStage *self);
InlayGlDraws inlay_gl_stage_get_see_through_draws (const InlayGlStage *self);

/* Of InlayDraw; or NULL if they are plain, and so need no painter. */
const GArray *inlay_gl_stage_get_painted_draws (const InlayGlStage *self);
InlayGlDraw inlay_gl_stage_describe (const InlayGlStage *self, const InlayDraw *draw);

/* Binds the images, of which the environment's maps are the first, and then any backplate. */
void inlay_gl_stage_bind (const InlayGlStage *self);

/* In view space. */
InlayBox inlay_gl_draw_get_box (const InlayGlDraw *self, const InlayGlView *view);
InlayBox inlay_gl_draws_get_box (InlayGlDraws draws, const InlayGlView *view);

/* Rasterises it with the current @shader, whose vertex stage is shaders/mesh.vert. */
void inlay_gl_draw_rasterize (const InlayGlDraw *self, const InlayGlView *view, GLuint shader);

G_END_DECLS
