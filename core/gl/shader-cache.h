/* The shaders that run programs, by structure. Those that nothing uses are kept up to a number, so
 * that undoing an edit compiles nothing. */
#pragma once

#include "core/gl/shader.h"

G_BEGIN_DECLS

#define INLAY_GL_MAX_IDLE_SHADERS 32

typedef struct InlayGlShaderCache InlayGlShaderCache;

InlayGlShaderCache *inlay_gl_shader_cache_new (void);
void inlay_gl_shader_cache_free (InlayGlShaderCache *self);

/* Returns a GL program that lasts until it is released, or 0. */
GLuint inlay_gl_shader_cache_acquire (InlayGlShaderCache *self, InlayGlShaderKind kind,
                                      const InlayProgram *program, GError **error);
void inlay_gl_shader_cache_release (InlayGlShaderCache *self, GLuint shader);

guint inlay_gl_shader_cache_get_n_compiles (const InlayGlShaderCache *self);

G_END_DECLS
