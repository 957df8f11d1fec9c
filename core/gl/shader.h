/* Shaders, put together from shaders/, the kernels and generated code. */
#pragma once

#include "core/compile/program.h"
#include "core/gl/context.h"

G_BEGIN_DECLS

typedef enum {
  /* These rasterise a mesh. */
  INLAY_GL_SHADER_DEPTH,
  INLAY_GL_SHADER_FIRST_HIT,
  INLAY_GL_SHADER_NEXT_HIT,
  INLAY_GL_SHADER_FACE_FRAGMENT,
  INLAY_GL_SHADER_STROKE_FRAGMENT,
  /* The rest cover the viewport. */
  INLAY_GL_SHADER_COUNT,
  INLAY_GL_SHADER_MARK,
  INLAY_GL_SHADER_COMPOSE,
  INLAY_GL_SHADER_BACKGROUND,
  INLAY_GL_SHADER_ENVIRONMENT,
  INLAY_GL_SHADER_BACKPLATE,
  /* These run a program. */
  INLAY_GL_SHADER_LIT,
  INLAY_GL_SHADER_MATTE,
  INLAY_GL_SHADER_TINT,
  /* A transparency's own program no longer tells whether the surface moves. */
  INLAY_GL_SHADER_MOVED_TINT,
  INLAY_GL_SHADER_PROBE,
} InlayGlShaderKind;

/* @program is NULL for the kinds that run none. */
char *inlay_gl_shader_get_fragment_source (InlayGlShaderKind kind, const InlayProgram *program);
char *inlay_gl_shader_get_vertex_source (InlayGlShaderKind kind);

/* Returns a GL program whose samplers are set to their units, or 0. */
GLuint inlay_gl_shader_compile (InlayGlShaderKind kind, const InlayProgram *program,
                                GError **error);
/* Compiles a kind that runs no program into *@shader, unless it is there already. */
gboolean inlay_gl_shader_ensure (GLuint *shader, InlayGlShaderKind kind, GError **error);

/* Runs the current shader, of a kind that covers the viewport. */
static inline void
inlay_gl_cover (void)
{
  glDrawArrays (GL_TRIANGLES, 0, 3);
}

G_END_DECLS
