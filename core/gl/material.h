/* A program made ready to run: its shader, its table and its place in a texel store. */
#pragma once

#include "core/gl/buffer.h"
#include "core/gl/gl-renderer.h"
#include "core/gl/shader-cache.h"

G_BEGIN_DECLS

/* The most of a point's leaves that one run of a shader lights. */
#define INLAY_GL_LEAVES_AT_ONCE 8

/* Zeroed, it is empty. */
typedef struct {
  InlayProgram *program;
  InlayGlShaderKind kind;
  GLuint shader;
  InlayGlBuffer table;
  guint n_uniform_rows;
  /* Whether a point may have more leaves than one round lights. */
  gboolean leafy;
  /* Where the program's images start among those of the store. Its owner sets this. */
  guint first_image;
} InlayGlMaterial;

/* Keeps whatever @program shares with the one before. A failure leaves it empty. */
gboolean inlay_gl_material_set (InlayGlMaterial *self, InlayProgram *program,
                                InlayGlShaderKind kind, InlayGlShaderCache *shaders,
                                InlayGlStatistics *statistics, GError **error);
void inlay_gl_material_clear (InlayGlMaterial *self, InlayGlShaderCache *shaders);

/* Makes its shader current, and sets what shaders/program.glsl reads. */
void inlay_gl_material_use (const InlayGlMaterial *self);

/* Sets the error for a shader whose loops_ran_out(), and returns FALSE. */
gboolean inlay_gl_refuse_long_loops (GError **error);

G_END_DECLS
