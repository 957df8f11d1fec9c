/* An OpenGL 3.3 core context that needs no display, and small helpers for what lives in it. Every
 * other function in this folder expects its context to be current. */
#pragma once

#include <epoxy/gl.h>
#include <glib.h>

G_BEGIN_DECLS

typedef struct InlayGlContext InlayGlContext;

/* Each sampler of the shaders has a texture unit of its own. */
typedef enum {
  /* For making and filling textures, so that no sampler is disturbed. */
  INLAY_GL_UNIT_SCRATCH,
  INLAY_GL_UNIT_TABLE,
  INLAY_GL_UNIT_DIRECTORY,
  INLAY_GL_UNIT_TEXELS,
  INLAY_GL_UNIT_VERTICES,
  INLAY_GL_UNIT_INDICES,
  INLAY_GL_UNIT_REST,
  INLAY_GL_UNIT_SURVEYS,
  INLAY_GL_UNIT_HITS,
  INLAY_GL_UNIT_THROUGH,
  INLAY_GL_UNIT_LIGHTS,
  INLAY_GL_UNIT_SHADOW_DEPTHS,
  INLAY_GL_UNIT_SHADOW_TINTS,
  INLAY_GL_UNIT_POINTS,
  INLAY_GL_N_UNITS,
} InlayGlUnit;

/* The new context is current. */
InlayGlContext *inlay_gl_context_new (GError **error);
/* Also frees every GL object that was made in it. */
void inlay_gl_context_free (InlayGlContext *self);
void inlay_gl_context_make_current (InlayGlContext *self);

/* Fails if any GL call has since the last check. */
gboolean inlay_gl_check (GError **error);

guint inlay_gl_get_limit (GLenum name);

void inlay_gl_bind (InlayGlUnit unit, GLenum target, GLuint texture);

/* Replace *@texture, which may be 0, with an unfiltered one of undefined contents. The new one is
 * left bound to the active unit. */
void inlay_gl_allocate_texture (GLuint *texture, GLenum format, guint width, guint height);
void inlay_gl_allocate_layers (GLuint *texture, GLenum format, guint size, guint n_layers);

/* Makes the bound framebuffer draw to its first @count colour attachments. */
void inlay_gl_set_draw_buffers (guint count);

G_END_DECLS
