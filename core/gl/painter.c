#include "core/gl/painter.h"

#include "core/gl/pipeline.h"
#include "core/gl/steps.h"

struct InlayGlPainter {
  InlayGlPeeler *peeler;
  InlayGlSteps steps;
  GLuint compose_shader;
  /* For copying depths: from, and to. */
  GLuint framebuffers[2];

  /* The textures' size. */
  guint width;
  guint height;
  GLuint frame;
  GLuint depth_stencil;
  /* The frame's depth before the layer in hand, which shaders may read. */
  GLuint held_depth;
  /* The layer's light. Its `through` is the peeler's. */
  GLuint light;
  /* A Record of shaders/paint.glsl for each pixel. Layers take these in turn. */
  GLuint records[2];
  /* The product of `through` over the sorted layers so far: for the colour, and for the alpha. */
  GLuint weights[2];

  InlayGlUniformsFunc uniforms;
  gpointer user_data;
};

/* Neighbouring steps, whose fragments compete for a layer. */
typedef struct {
  guint first;
  guint count;
  InlayGlRectangle region;
} Batch;

InlayGlPainter *
inlay_gl_painter_new (InlayGlPeeler *peeler)
{
  InlayGlPainter *self = g_new0 (InlayGlPainter, 1);

  self->peeler = peeler;
  glGenFramebuffers (2, self->framebuffers);
  return self;
}

void
inlay_gl_painter_free (InlayGlPainter *self)
{
  inlay_gl_steps_clear (&self->steps);
  g_free (self);
}

static gboolean
allocate (InlayGlPainter *self, guint width, guint height, GError **error)
{
  if (width == self->width && height == self->height)
    return TRUE;

  self->width = 0;
  inlay_gl_allocate_texture (&self->frame, GL_RGBA32F, width, height);
  inlay_gl_allocate_texture (&self->light, GL_RGBA32F, width, height);
  inlay_gl_allocate_texture (&self->depth_stencil, GL_DEPTH32F_STENCIL8, width, height);
  inlay_gl_allocate_texture (&self->held_depth, GL_DEPTH32F_STENCIL8, width, height);
  for (guint i = 0; i < 2; i++) {
    inlay_gl_allocate_texture (&self->records[i], GL_RGBA32UI, width, height);
    inlay_gl_allocate_texture (&self->weights[i], GL_RGBA32F, width, height);
    glBindFramebuffer (GL_FRAMEBUFFER, self->framebuffers[i]);
    glFramebufferTexture2D (GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_TEXTURE_2D,
                            i == 0 ? self->depth_stencil : self->held_depth, 0);
    glDrawBuffer (GL_NONE);
    glReadBuffer (GL_NONE);
  }
  if (!inlay_gl_check (error))
    return FALSE;
  self->width = width;
  self->height = height;
  return TRUE;
}

gboolean
inlay_gl_painter_prepare (InlayGlPainter *self, const InlayGlStage *stage, const InlayScene *scene,
                          const InlayShot *shot, InlayGlView *view, GError **error)
{
  return inlay_gl_paint_shader_ensure (&self->compose_shader, INLAY_GL_SHADER_COMPOSE, error) &&
         inlay_gl_shader_ensure (&self->peeler->mark_shader, INLAY_GL_SHADER_MARK, error) &&
         allocate (self, shot->width, shot->height, error) &&
         inlay_gl_steps_set (&self->steps, stage, scene, shot, view, error);
}

static void
bind_texture (InlayGlPaintUnit unit, GLuint texture)
{
  inlay_gl_bind ((InlayGlUnit) unit, GL_TEXTURE_2D, texture);
}

static void
draw_to (InlayGlPainter *self, GLuint texture, GLuint depth_stencil)
{
  inlay_gl_peeler_bind_targets (self->peeler, (InlayGlTarget){ .texture = texture }, 0,
                                depth_stencil);
}

static void
hold_depth (InlayGlPainter *self, InlayGlRectangle region)
{
  const int right = region.x + region.width;
  const int bottom = region.y + region.height;

  glBindFramebuffer (GL_READ_FRAMEBUFFER, self->framebuffers[0]);
  glBindFramebuffer (GL_DRAW_FRAMEBUFFER, self->framebuffers[1]);
  /* With the stencil too, it is a plain copy. */
  glBlitFramebuffer (region.x, region.y, right, bottom, region.x, region.y, right, bottom,
                     GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT, GL_NEAREST);
  bind_texture (INLAY_GL_PAINT_DEPTH, self->held_depth);
}

/* Gets ready to record @layer's fragments, of which there are none so far. */
static void
begin_layer (InlayGlPainter *self, const Batch *batch, guint layer, GLuint depth_stencil)
{
  static const GLuint nothing[4] = { G_MAXUINT32 };

  inlay_gl_peeler_bind_targets (self->peeler, (InlayGlTarget){ .texture = self->peeler->hits[0] },
                                self->records[layer % 2], depth_stencil);
  bind_texture (INLAY_GL_PAINT_RECORDS, self->records[(layer + 1) % 2]);
  inlay_gl_scissor (&batch->region);
  glClearBufferuiv (GL_COLOR, 0, nothing);
  glClearBufferuiv (GL_COLOR, 1, nothing);
}

static void
let_least_win (void)
{
  glClearBufferfv (GL_DEPTH, 0, &(const float){ 1 });
  glEnable (GL_DEPTH_TEST);
  glDepthFunc (GL_LEQUAL);
}

/* Lights the recorded fragments. Returns FALSE if there are none. */
static gboolean
shade_layer (InlayGlPainter *self, const Batch *batch, guint layer)
{
  static const float black[4];
  const InlayGlDraws draws = { &self->steps.draws[batch->first], batch->count };

  inlay_gl_reset_pipeline ();
  if (!inlay_gl_peeler_adopt (self->peeler, self->steps.view, draws,
                              &self->steps.pixels[batch->first], batch->region))
    return FALSE;

  draw_to (self, self->light, 0);
  inlay_gl_scissor (&batch->region);
  glClearBufferfv (GL_COLOR, 0, black);
  inlay_gl_peeler_light (self->peeler, (InlayGlTarget){ .texture = self->light }, self->uniforms,
                         self->user_data);
  bind_texture (INLAY_GL_PAINT_RECORDS, self->records[layer % 2]);
  bind_texture (INLAY_GL_PAINT_LIGHT, self->light);
  bind_texture (INLAY_GL_PAINT_THROUGH, self->peeler->leaving);
  bind_texture (INLAY_GL_PAINT_WEIGHT, self->light);
  return TRUE;
}

/* Covers the pixels of the batch's step @number. */
static void
compose (InlayGlPainter *self, const Batch *batch, guint number, InlayGlComposition composition)
{
  const GLuint shader = self->compose_shader;
  const InlayState *state = self->steps.steps[batch->first + number].draw->state;

  glUseProgram (shader);
  glUniform1i (glGetUniformLocation (shader, "composition"), (GLint) composition);
  glUniform1ui (glGetUniformLocation (shader, "draw"), number);
  glUniform1i (glGetUniformLocation (shader, "is_masked"),
               composition == INLAY_GL_COMPOSE_SOURCE && inlay_state_is_masked (state));
  glUniform1i (glGetUniformLocation (shader, "blends"), state->blend.enabled);
  glUniform1i (glGetUniformLocation (shader, "source_factor"), (GLint) state->blend.source);
  inlay_gl_scissor (&self->steps.pixels[batch->first + number]);
  inlay_gl_cover ();
  inlay_gl_reset_pipeline ();
}

/* Returns FALSE if the step has no such layer. A draw that replaces is tested as it is rasterised,
 * and leaves the last fragment that passed. Any other is tested as each layer is composed. */
static gboolean
paint_layer (InlayGlPainter *self, guint index, guint layer)
{
  const Batch batch = { index, 1, self->steps.pixels[index] };
  const InlayGlStep *step = &self->steps.steps[index];
  const InlayState *state = step->draw->state;
  const gboolean replaces = step->draw->method == INLAY_DRAW_REPLACES;

  if (layer == 0 || state->depth.write)
    hold_depth (self, batch.region);
  begin_layer (self, &batch, layer, replaces ? self->depth_stencil : self->peeler->depth_stencil);
  if (replaces)
    inlay_gl_apply_tests (state);
  else
    let_least_win ();
  inlay_gl_steps_rasterize (&self->steps, index, (InlayGlSweep){ .is_first_layer = layer == 0 });
  inlay_gl_reset_pipeline ();
  if ((replaces && !inlay_draw_writes_color (step->draw)) || !shade_layer (self, &batch, layer))
    return FALSE;
  if (layer == INLAY_MAX_SEE_THROUGH)
    return TRUE;

  draw_to (self, self->frame, replaces ? 0 : self->depth_stencil);
  if (!replaces)
    inlay_gl_apply_tests (state);
  inlay_gl_apply_blending (step->draw, step->n_strokes > 0 && step->brush.soft);
  compose (self, &batch, 0, INLAY_GL_COMPOSE_SOURCE);
  return TRUE;
}

/* These two return FALSE if they left layers out. */
static gboolean
paint_in_order (InlayGlPainter *self, guint index)
{
  const gboolean has_layers = self->steps.steps[index].draw->method == INLAY_DRAW_IN_TURN;

  for (guint layer = 0; layer <= INLAY_MAX_SEE_THROUGH; layer++)
    if (!paint_layer (self, index, layer) || !has_layers)
      return TRUE;
  return FALSE;
}

/* The frame's stencil is tested where it lies, and its depth makes way for the sorting's. */
static void
find_sorted_layer (InlayGlPainter *self, const Batch *batch, guint layer)
{
  const gboolean may_tie = batch->count > 1 || self->steps.steps[batch->first].n_strokes > 0;

  begin_layer (self, batch, layer, self->depth_stencil);
  let_least_win ();
  for (gboolean settles_ties = FALSE; settles_ties <= may_tie; settles_ties++) {
    glDepthMask (!settles_ties);
    for (guint i = 0; i < batch->count; i++) {
      inlay_gl_apply_stencil_test (self->steps.steps[batch->first + i].draw->state);
      inlay_gl_steps_rasterize (&self->steps, batch->first + i,
                                (InlayGlSweep){ i, layer == 0, settles_ties });
    }
  }
}

static void
composite_step (InlayGlPainter *self, const Batch *batch, guint number, InlayGlTarget target)
{
  const gboolean *writes = self->steps.steps[batch->first + number].draw->writes;

  inlay_gl_peeler_bind_target (self->peeler, target);
  bind_texture (INLAY_GL_PAINT_WEIGHT, self->weights[0]);
  inlay_gl_blend (GL_ONE, GL_ONE, writes);
  compose (self, batch, number, INLAY_GL_COMPOSE_LIGHT);

  bind_texture (INLAY_GL_PAINT_WEIGHT, self->light);
  for (guint i = 0; i < (writes[3] ? 2 : 1); i++) {
    draw_to (self, self->weights[i], 0);
    inlay_gl_blend (GL_DST_COLOR, GL_ZERO, i == 0 ? writes : NULL);
    compose (self, batch, number, INLAY_GL_COMPOSE_THROUGH);
  }
}

static InlayGlRectangle
unite (InlayGlRectangle a, InlayGlRectangle b)
{
  const int x = MIN (a.x, b.x);
  const int y = MIN (a.y, b.y);

  return (InlayGlRectangle){ x, y, MAX (a.x + a.width, b.x + b.width) - x,
                             MAX (a.y + a.height, b.y + b.height) - y };
}

/* From near to far, which sums to the same and lets the limit fall on the farthest. */
static gboolean
paint_sorted (InlayGlPainter *self, InlayGlTarget target)
{
  Batch batch = { .first = self->steps.first_sorted,
                  .count = self->steps.count - self->steps.first_sorted };

  if (batch.count == 0)
    return TRUE;
  batch.region = self->steps.pixels[batch.first];
  for (guint i = batch.first; i < self->steps.count; i++)
    batch.region = unite (batch.region, self->steps.pixels[i]);

  hold_depth (self, batch.region);
  for (guint layer = 0;; layer++) {
    find_sorted_layer (self, &batch, layer);
    if (!shade_layer (self, &batch, layer))
      return TRUE;
    if (layer == INLAY_MAX_SEE_THROUGH)
      return FALSE;
    for (guint i = 0; i < batch.count; i++)
      composite_step (self, &batch, i, target);
  }
}

static void
start_frame (InlayGlPainter *self, GLuint background)
{
  static const float all[4] = { 1, 1, 1, 1 };
  static const float opaque[4] = { 0, 0, 0, 1 };

  inlay_gl_reset_pipeline ();
  for (guint i = 0; i < 2; i++) {
    draw_to (self, self->weights[i], 0);
    glClearBufferfv (GL_COLOR, 0, all);
  }
  draw_to (self, self->frame, self->depth_stencil);
  glClearBufferfv (GL_COLOR, 0, opaque);
  glClearBufferfi (GL_DEPTH_STENCIL, 0, 1, 0);

  /* The shader's alpha is what it leaves uncovered. */
  inlay_gl_blend (GL_ONE, GL_ONE, NULL);
  glBlendEquationSeparate (GL_FUNC_ADD, GL_FUNC_REVERSE_SUBTRACT);
  glUseProgram (background);
  inlay_gl_view_apply (self->steps.view, background);
  glUniform1i (glGetUniformLocation (background, "layer_is_first"), TRUE);
  inlay_gl_cover ();
  inlay_gl_reset_pipeline ();
}

static void
finish_frame (InlayGlPainter *self, InlayGlTarget target)
{
  inlay_gl_peeler_bind_target (self->peeler, target);
  bind_texture (INLAY_GL_PAINT_LIGHT, self->frame);
  bind_texture (INLAY_GL_PAINT_WEIGHT, self->weights[0]);
  bind_texture (INLAY_GL_PAINT_THROUGH, self->weights[1]);
  glUseProgram (self->compose_shader);
  glUniform1i (glGetUniformLocation (self->compose_shader, "composition"), INLAY_GL_COMPOSE_FRAME);
  inlay_gl_blend (GL_ONE, GL_ONE, NULL);
  inlay_gl_cover ();
  inlay_gl_reset_pipeline ();
}

gboolean
inlay_gl_painter_paint (InlayGlPainter *self, InlayGlTarget target, GLuint background,
                        InlayGlUniformsFunc uniforms, gpointer user_data)
{
  gboolean whole = TRUE;

  self->uniforms = uniforms;
  self->user_data = user_data;
  start_frame (self, background);
  for (guint i = 0; i < self->steps.first_sorted; i++)
    whole &= paint_in_order (self, i);
  whole &= paint_sorted (self, target);
  finish_frame (self, target);
  return whole;
}
