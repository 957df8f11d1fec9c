/* The lights and their shadows, as shaders/lights.glsl reads them.
 *
 * Opaque surfaces go into a depth map for each of a light's views. Where small objects stand among
 * large ones, as on a floor, they get a further, closer map. See-through surfaces go into a stack
 * of tint maps, each holding one layer's depth and the light that is left behind it. */
#pragma once

#include "core/gl/lights.h"

G_BEGIN_DECLS

/* Of a sun's depth maps. Four of a lamp's, or of the sky's, fit in one. */
#define INLAY_GL_SHADOW_SIZE 2048
#define INLAY_GL_TINT_SIZE 1024
/* Further layers take a view's last two maps in turn, which thus end up with the deepest two. */
#define INLAY_GL_MAX_TINTS 16

typedef struct InlayGlShadows InlayGlShadows;

/* @statistics must outlast it. */
InlayGlShadows *inlay_gl_shadows_new (InlayGlStatistics *statistics);
void inlay_gl_shadows_free (InlayGlShadows *self);

/* Poses the lights for one of @n_planned samples of @scene, which @stage holds, and redraws the
 * maps that are then out of date. */
gboolean inlay_gl_shadows_update (InlayGlShadows *self, const InlayScene *scene,
                                  const InlayGlStage *stage, guint sample, guint n_planned,
                                  GError **error);
void inlay_gl_shadows_bind (const InlayGlShadows *self);

G_END_DECLS
