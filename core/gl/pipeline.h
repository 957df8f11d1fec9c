/* Render state, as the driver's own. */
#pragma once

#include "core/gl/context.h"
#include "core/gl/view.h"
#include "core/scene/draws.h"

G_BEGIN_DECLS

/* Its depth and stencil tests, and what they write. */
void inlay_gl_apply_tests (const InlayState *state);
/* The stencil test alone, writing nothing. */
void inlay_gl_apply_stencil_test (const InlayState *state);
/* Its blending and colour mask. */
void inlay_gl_apply_blending (const InlayDraw *draw, gboolean is_smooth);

/* Blends by @source and @destination, into the channels that @writes chooses; NULL is all. */
void inlay_gl_blend (GLenum source, GLenum destination, const gboolean writes[4]);

void inlay_gl_scissor (const InlayGlRectangle *pixels);

/* No tests, scissor or blending, and everything written: what all other code here expects. */
void inlay_gl_reset_pipeline (void);

G_END_DECLS
