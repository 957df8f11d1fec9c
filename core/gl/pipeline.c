#include "core/gl/pipeline.h"

static const GLenum comparisons[] = {
  [INLAY_COMPARE_LEQUAL] = GL_LEQUAL,   [INLAY_COMPARE_NEVER] = GL_NEVER,
  [INLAY_COMPARE_LESS] = GL_LESS,       [INLAY_COMPARE_EQUAL] = GL_EQUAL,
  [INLAY_COMPARE_GREATER] = GL_GREATER, [INLAY_COMPARE_NOTEQUAL] = GL_NOTEQUAL,
  [INLAY_COMPARE_GEQUAL] = GL_GEQUAL,   [INLAY_COMPARE_ALWAYS] = GL_ALWAYS,
};

static const GLenum operations[] = {
  [INLAY_STENCIL_KEEP] = GL_KEEP,       [INLAY_STENCIL_ZERO] = GL_ZERO,
  [INLAY_STENCIL_REPLACE] = GL_REPLACE, [INLAY_STENCIL_INCR] = GL_INCR,
  [INLAY_STENCIL_DECR] = GL_DECR,       [INLAY_STENCIL_INVERT] = GL_INVERT,
};

static const GLenum equations[] = {
  [INLAY_EQUATION_ADD] = GL_FUNC_ADD,
  [INLAY_EQUATION_SUBTRACT] = GL_FUNC_SUBTRACT,
  [INLAY_EQUATION_REVERSE_SUBTRACT] = GL_FUNC_REVERSE_SUBTRACT,
  [INLAY_EQUATION_MIN] = GL_MIN,
  [INLAY_EQUATION_MAX] = GL_MAX,
};

#define FACTOR(name) [INLAY_FACTOR_##name] = GL_##name
#define PAIR(name) FACTOR (name), FACTOR (ONE_MINUS_##name)

static const GLenum factors[] = {
  FACTOR (ZERO),         FACTOR (ONE),          PAIR (SRC_COLOR),
  PAIR (DST_COLOR),      PAIR (SRC_ALPHA),      PAIR (DST_ALPHA),
  PAIR (CONSTANT_COLOR), PAIR (CONSTANT_ALPHA), FACTOR (SRC_ALPHA_SATURATE),
};

static void
set_enabled (GLenum capability, gboolean enabled)
{
  if (enabled)
    glEnable (capability);
  else
    glDisable (capability);
}

void
inlay_gl_apply_stencil_test (const InlayState *state)
{
  const InlayStencilState *stencil = &state->stencil;

  set_enabled (GL_STENCIL_TEST, stencil->test);
  glStencilFunc (comparisons[stencil->function], (GLint) stencil->reference, stencil->mask);
  glStencilOp (GL_KEEP, GL_KEEP, GL_KEEP);
}

void
inlay_gl_apply_tests (const InlayState *state)
{
  const InlayStencilState *stencil = &state->stencil;

  inlay_gl_apply_stencil_test (state);
  glStencilOp (operations[stencil->on_fail], operations[stencil->on_depth_fail],
               operations[stencil->on_pass]);
  glStencilMask (stencil->write_mask);
  set_enabled (GL_DEPTH_TEST, state->depth.test);
  glDepthFunc (comparisons[state->depth.function]);
  glDepthMask (state->depth.write != 0);
}

void
inlay_gl_blend (GLenum source, GLenum destination, const gboolean writes[4])
{
  glEnable (GL_BLEND);
  glBlendFunc (source, destination);
  if (writes != NULL)
    glColorMask (writes[0] != 0, writes[1] != 0, writes[2] != 0, writes[3] != 0);
}

void
inlay_gl_apply_blending (const InlayDraw *draw, gboolean is_smooth)
{
  const InlayBlendState *blend = &draw->state->blend;

  inlay_gl_blend (factors[blend->source],
                  blend->enabled ? factors[blend->destination] : GL_ONE_MINUS_SRC_ALPHA,
                  draw->writes);
  glBlendEquation (equations[blend->equation]);
  glBlendColor (blend->constant[0], blend->constant[1], blend->constant[2], blend->constant[3]);
  set_enabled (GL_BLEND, blend->enabled || is_smooth);
}

void
inlay_gl_scissor (const InlayGlRectangle *pixels)
{
  glEnable (GL_SCISSOR_TEST);
  glScissor (pixels->x, pixels->y, pixels->width, pixels->height);
}

void
inlay_gl_reset_pipeline (void)
{
  glDisable (GL_DEPTH_TEST);
  glDisable (GL_STENCIL_TEST);
  glDisable (GL_SCISSOR_TEST);
  glDisable (GL_BLEND);
  glBlendEquation (GL_FUNC_ADD);
  glColorMask (GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glDepthMask (GL_TRUE);
  glStencilMask (0xff);
}
