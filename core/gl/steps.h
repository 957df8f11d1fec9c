/* A scene's draws as they lie on one picture, and how each is rasterised for the painter. */
#pragma once

#include "core/gl/stage.h"
#include "core/scene/strokes.h"

G_BEGIN_DECLS

/* The painter's samplers, which follow the shared ones. */
typedef enum {
  INLAY_GL_PAINT_STROKES = INLAY_GL_N_UNITS,
  INLAY_GL_PAINT_RECORDS,
  INLAY_GL_PAINT_DEPTH,
  INLAY_GL_PAINT_LIGHT,
  INLAY_GL_PAINT_THROUGH,
  INLAY_GL_PAINT_WEIGHT,
} InlayGlPaintUnit;

/* inlay_gl_shader_ensure(), for a kind that has those samplers. */
gboolean inlay_gl_paint_shader_ensure (GLuint *shader, InlayGlShaderKind kind, GError **error);

typedef struct {
  const InlayDraw *draw;
  Brush brush;
  guint first_stroke;
  guint n_strokes;
} InlayGlStep;

/* Zeroed, it is ready to be set. */
typedef struct {
  /* These have an entry for each draw that is in view: those in order, and then the sorted ones. */
  InlayGlStep *steps;
  InlayGlDraw *draws;
  InlayGlRectangle *pixels;
  guint count;
  guint first_sorted;

  const InlayGlView *view;
  InlayStroker *stroker;
  InlayGlBuffer strokes;
  GLuint face_shader;
  GLuint stroke_shader;
} InlayGlSteps;

/* Fits @view's depth to them. */
gboolean inlay_gl_steps_set (InlayGlSteps *self, const InlayGlStage *stage, const InlayScene *scene,
                             const InlayShot *shot, InlayGlView *view, GError **error);
void inlay_gl_steps_clear (InlayGlSteps *self);

/* Which of a pixel's fragments shaders/fragment.frag looks for. */
typedef struct {
  /* What it records as their draw. */
  guint number;
  gboolean is_first_layer;
  gboolean settles_ties;
} InlayGlSweep;

void inlay_gl_steps_rasterize (const InlayGlSteps *self, guint index, InlayGlSweep sweep);

G_END_DECLS
