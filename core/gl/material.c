#include "core/gl/material.h"

#include <glib/gi18n-lib.h>

#include "core/gl/glsl.h"

static gboolean
same_table (const InlayProgram *a, const InlayProgram *b)
{
  return a->n_rows == b->n_rows &&
         (a->n_rows == 0 || memcmp ((const void *) a->table, (const void *) b->table,
                                    a->n_rows * sizeof *a->table) == 0);
}

static gboolean
is_leafy (const InlayProgram *program)
{
  guint n_loops = 0;
  guint n_leaves = 0;

  for (guint i = 0; i < program->n_instructions; i++) {
    InlayOp op = program->instructions[i].op;

    n_loops += op == INLAY_OP_LOOP;
    n_loops -= op == INLAY_OP_END_LOOP;
    if (op == INLAY_OP_LEAF && (n_loops > 0 || ++n_leaves > INLAY_GL_LEAVES_AT_ONCE))
      return TRUE;
  }
  return FALSE;
}

gboolean
inlay_gl_material_set (InlayGlMaterial *self, InlayProgram *program, InlayGlShaderKind kind,
                       InlayGlShaderCache *shaders, InlayGlStatistics *statistics, GError **error)
{
  if (program == self->program && kind == self->kind)
    return TRUE;

  g_autoptr (InlayProgram) old_program = self->program;
  GLuint old_shader = self->shader;

  self->program = inlay_program_ref (program);
  self->kind = kind;
  self->n_uniform_rows = inlay_gl_count_uniform_rows (program);
  self->leafy = is_leafy (program);
  self->shader = inlay_gl_shader_cache_acquire (shaders, kind, program, error);
  if (old_shader != 0)
    inlay_gl_shader_cache_release (shaders, old_shader);

  gboolean ready = self->shader != 0;
  if (ready && !(old_program && same_table (old_program, self->program))) {
    ready = inlay_gl_buffer_set (&self->table, GL_RGBA32F, self->program->table,
                                 self->program->n_rows, error);
    statistics->n_table_uploads++;
  }
  if (!ready)
    inlay_gl_material_clear (self, shaders);
  return ready;
}

void
inlay_gl_material_clear (InlayGlMaterial *self, InlayGlShaderCache *shaders)
{
  if (self->shader != 0)
    inlay_gl_shader_cache_release (shaders, self->shader);
  inlay_gl_buffer_clear (&self->table);
  g_clear_pointer (&self->program, inlay_program_unref);
  self->shader = 0;
}

void
inlay_gl_material_use (const InlayGlMaterial *self)
{
  glUseProgram (self->shader);
  glUniform1i (glGetUniformLocation (self->shader, "first_image"), (GLint) self->first_image);
  if (self->n_uniform_rows > 0)
    glUniform4fv (glGetUniformLocation (self->shader, "values"), (GLsizei) self->n_uniform_rows,
                  (const float *) self->program->table);
  inlay_gl_buffer_bind (&self->table, INLAY_GL_UNIT_TABLE);
}

gboolean
inlay_gl_refuse_long_loops (GError **error)
{
  g_set_error_literal (error, INLAY_GL_ERROR, INLAY_GL_ERROR_TOO_LARGE,
                       _ ("Too many decals lie over one point for this OpenGL driver. Clip their "
                          "texture spaces, or use the CPU"));
  return FALSE;
}
