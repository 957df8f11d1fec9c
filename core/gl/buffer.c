#include "core/gl/buffer.h"

#include <glib/gi18n-lib.h>

#include "core/gl/gl-renderer.h"

gboolean
inlay_gl_buffer_set (InlayGlBuffer *self, GLenum format, gconstpointer data, gsize count,
                     GError **error)
{
  gsize element_size = format == GL_R32UI ? 4 : 16;

  if (count > inlay_gl_get_limit (GL_MAX_TEXTURE_BUFFER_SIZE)) {
    g_set_error_literal (error, INLAY_GL_ERROR, INLAY_GL_ERROR_TOO_LARGE,
                         _ ("A mesh or a material is larger than the OpenGL driver allows"));
    return FALSE;
  }

  if (self->buffer == 0) {
    glGenBuffers (1, &self->buffer);
    glGenTextures (1, &self->texture);
  }
  glBindBuffer (GL_TEXTURE_BUFFER, self->buffer);
  glBufferData (GL_TEXTURE_BUFFER, (GLsizeiptr) (MAX (count, 1) * element_size),
                count > 0 ? data : NULL, GL_STATIC_DRAW);
  inlay_gl_buffer_bind (self, INLAY_GL_UNIT_SCRATCH);
  glTexBuffer (GL_TEXTURE_BUFFER, format, self->buffer);
  return inlay_gl_check (error);
}

void
inlay_gl_buffer_bind (const InlayGlBuffer *self, InlayGlUnit unit)
{
  inlay_gl_bind (unit, GL_TEXTURE_BUFFER, self->texture);
}

void
inlay_gl_buffer_clear (InlayGlBuffer *self)
{
  glDeleteTextures (1, &self->texture);
  glDeleteBuffers (1, &self->buffer);
  *self = (InlayGlBuffer){ 0 };
}
