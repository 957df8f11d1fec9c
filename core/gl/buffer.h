/* A buffer that shaders read by index, as a buffer texture. */
#pragma once

#include "core/gl/context.h"

G_BEGIN_DECLS

/* Zeroed, it is ready to be set. */
typedef struct {
  GLuint buffer;
  GLuint texture;
} InlayGlBuffer;

/* Replaces the contents with @count elements of @format: GL_R32UI, or one of 16 bytes. @data may be
 * NULL. Fails if shaders could not address them all. */
gboolean inlay_gl_buffer_set (InlayGlBuffer *self, GLenum format, gconstpointer data, gsize count,
                              GError **error);
void inlay_gl_buffer_bind (const InlayGlBuffer *self, InlayGlUnit unit);
void inlay_gl_buffer_clear (InlayGlBuffer *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InlayGlBuffer, inlay_gl_buffer_clear)

G_END_DECLS
