/* Draws a scene that has passes or state, by the rules of docs/render-state.md.
 *
 * It goes a layer at a time, as the peeler does, and has the peeler shade each: so a pass runs the
 * same shader as any material. The driver's own tests and blending then take the layer to the
 * frame.
 */
#pragma once

#include "core/gl/peeler.h"

G_BEGIN_DECLS

/* What shaders/compose.frag yields. */
typedef enum {
  /* A fragment's colour and alpha. */
  INLAY_GL_COMPOSE_SOURCE,
  /* A sorted fragment's light, as those in front leave it. */
  INLAY_GL_COMPOSE_LIGHT,
  /* What a sorted fragment lets through. */
  INLAY_GL_COMPOSE_THROUGH,
  /* The frame, as all the sorted fragments leave it. */
  INLAY_GL_COMPOSE_FRAME,
} InlayGlComposition;

typedef struct InlayGlPainter InlayGlPainter;

/* @peeler must outlast it. Its GL objects go with the context. */
InlayGlPainter *inlay_gl_painter_new (InlayGlPeeler *peeler);
void inlay_gl_painter_free (InlayGlPainter *self);

/* The peeler is prepared for see-through layers, and @stage holds @scene. It fits @view's depth.
 * The arguments must last while samples are painted. */
gboolean inlay_gl_painter_prepare (InlayGlPainter *self, const InlayGlStage *stage,
                                   const InlayScene *scene, const InlayShot *shot,
                                   InlayGlView *view, GError **error);

/* Adds one sample to @target. The frame starts as @background yields it, whose uniforms are set.
 * Returns FALSE if a pixel had more layers than INLAY_MAX_SEE_THROUGH. */
gboolean inlay_gl_painter_paint (InlayGlPainter *self, InlayGlTarget target, GLuint background,
                                 InlayGlUniformsFunc uniforms, gpointer user_data);

G_END_DECLS
