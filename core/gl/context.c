#include "core/gl/context.h"

#include <epoxy/egl.h>
#include <glib/gi18n-lib.h>

#include "core/gl/gl-renderer.h"

#define MAX_DEVICES 16
#define MAX_PENDING_ERRORS 8

struct InlayGlContext {
  /* Never terminated: EGL hands the same display to everything in the process. */
  EGLDisplay display;
  EGLContext context;
};

G_DEFINE_QUARK (inlay - gl - error - quark, inlay_gl_error)

static gboolean
has_client_extension (const char *name)
{
  const char *extensions = eglQueryString (EGL_NO_DISPLAY, EGL_EXTENSIONS);
  return extensions && epoxy_extension_in_string (extensions, name);
}

static gboolean
open_on_platform (InlayGlContext *self, EGLenum platform, void *native)
{
  /* clang-format off */
  static const EGLint wanted_config[] = {
    EGL_SURFACE_TYPE, 0,
    EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
    EGL_NONE,
  };
  static const EGLint wanted_context[] = {
    EGL_CONTEXT_MAJOR_VERSION, 3,
    EGL_CONTEXT_MINOR_VERSION, 3,
    EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
    EGL_NONE,
  };
  /* clang-format on */

  /* libepoxy seeks client extensions on the current display, and aborts as they are not there. */
  PFNEGLGETPLATFORMDISPLAYEXTPROC get_display =
      (PFNEGLGETPLATFORMDISPLAYEXTPROC) eglGetProcAddress ("eglGetPlatformDisplayEXT");
  EGLConfig config;
  EGLint n_configs = 0;

  self->display = get_display (platform, native, NULL);
  if (self->display == EGL_NO_DISPLAY || !eglInitialize (self->display, NULL, NULL) ||
      !eglBindAPI (EGL_OPENGL_API) ||
      !eglChooseConfig (self->display, wanted_config, &config, 1, &n_configs) || n_configs == 0)
    return FALSE;

  self->context = eglCreateContext (self->display, config, EGL_NO_CONTEXT, wanted_context);
  if (self->context == EGL_NO_CONTEXT)
    return FALSE;
  if (eglMakeCurrent (self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, self->context))
    return TRUE;
  eglDestroyContext (self->display, self->context);
  return FALSE;
}

static gboolean
open_surfaceless (InlayGlContext *self)
{
  return has_client_extension ("EGL_MESA_platform_surfaceless") &&
         open_on_platform (self, EGL_PLATFORM_SURFACELESS_MESA, NULL);
}

static gboolean
open_on_device (InlayGlContext *self)
{
  if (!has_client_extension ("EGL_EXT_platform_device"))
    return FALSE;

  PFNEGLQUERYDEVICESEXTPROC query_devices =
      (PFNEGLQUERYDEVICESEXTPROC) eglGetProcAddress ("eglQueryDevicesEXT");
  EGLDeviceEXT devices[MAX_DEVICES];
  EGLint n_devices = 0;

  if (!query_devices (MAX_DEVICES, devices, &n_devices))
    return FALSE;
  for (EGLint i = 0; i < n_devices; i++)
    if (open_on_platform (self, EGL_PLATFORM_DEVICE_EXT, devices[i]))
      return TRUE;
  return FALSE;
}

InlayGlContext *
inlay_gl_context_new (GError **error)
{
  g_autofree InlayGlContext *self = g_new0 (InlayGlContext, 1);

  if (!epoxy_has_egl () || !(open_surfaceless (self) || open_on_device (self))) {
    g_set_error_literal (error, INLAY_GL_ERROR, INLAY_GL_ERROR_UNAVAILABLE,
                         _ ("OpenGL 3.3 is not available through EGL. Install a graphics driver, "
                            "or Mesa’s software one (libegl1 and libgl1-mesa-dri)."));
    return NULL;
  }

  /* A core context draws nothing without a vertex array, even where no attribute is read. */
  GLuint no_attributes;
  glGenVertexArrays (1, &no_attributes);
  glBindVertexArray (no_attributes);
  glDisable (GL_DITHER);
  return g_steal_pointer (&self);
}

void
inlay_gl_context_free (InlayGlContext *self)
{
  eglMakeCurrent (self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext (self->display, self->context);
  eglReleaseThread ();
  g_free (self);
}

void
inlay_gl_context_make_current (InlayGlContext *self)
{
  if (eglGetCurrentContext () == self->context)
    return;
  eglBindAPI (EGL_OPENGL_API);
  eglMakeCurrent (self->display, EGL_NO_SURFACE, EGL_NO_SURFACE, self->context);
}

gboolean
inlay_gl_check (GError **error)
{
  GLenum code = glGetError ();

  /* A driver may hold one of each kind, and the next check must not find these. */
  for (int i = 0; code != GL_NO_ERROR && i < MAX_PENDING_ERRORS; i++)
    glGetError ();

  if (code == GL_OUT_OF_MEMORY)
    g_set_error_literal (error, INLAY_GL_ERROR, INLAY_GL_ERROR_TOO_LARGE,
                         _ ("The OpenGL driver has no room for a picture or scene this large"));
  else if (code != GL_NO_ERROR)
    g_set_error (error, INLAY_GL_ERROR, INLAY_GL_ERROR_DRIVER,
                 _ ("The OpenGL driver reported error 0x%04x"), code);
  return code == GL_NO_ERROR;
}

guint
inlay_gl_get_limit (GLenum name)
{
  GLint limit = 0;
  glGetIntegerv (name, &limit);
  return (guint) limit;
}

void
inlay_gl_bind (InlayGlUnit unit, GLenum target, GLuint texture)
{
  glActiveTexture (GL_TEXTURE0 + unit);
  glBindTexture (target, texture);
}

static void
replace_texture (GLuint *texture, GLenum target)
{
  glDeleteTextures (1, texture);
  glGenTextures (1, texture);
  inlay_gl_bind (INLAY_GL_UNIT_SCRATCH, target, *texture);
  glTexParameteri (target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri (target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexParameteri (target, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri (target, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexParameteri (target, GL_TEXTURE_MAX_LEVEL, 0);
}

typedef struct {
  GLenum format;
  GLenum type;
} PixelLayout;

/* Even with no pixels to send, GL wants a layout that suits the format. */
static PixelLayout
layout_for (GLenum format)
{
  switch (format) {
  case GL_RG32UI:
  case GL_RGBA32UI:
    return (PixelLayout){ GL_RGBA_INTEGER, GL_UNSIGNED_INT };
  case GL_DEPTH_COMPONENT32F:
    return (PixelLayout){ GL_DEPTH_COMPONENT, GL_FLOAT };
  case GL_DEPTH32F_STENCIL8:
    return (PixelLayout){ GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV };
  default:
    return (PixelLayout){ GL_RGBA, GL_FLOAT };
  }
}

void
inlay_gl_allocate_texture (GLuint *texture, GLenum format, guint width, guint height)
{
  PixelLayout layout = layout_for (format);

  replace_texture (texture, GL_TEXTURE_2D);
  glTexImage2D (GL_TEXTURE_2D, 0, (GLint) format, (GLsizei) width, (GLsizei) height, 0,
                layout.format, layout.type, NULL);
}

void
inlay_gl_allocate_layers (GLuint *texture, GLenum format, guint size, guint n_layers)
{
  PixelLayout layout = layout_for (format);

  replace_texture (texture, GL_TEXTURE_2D_ARRAY);
  glTexImage3D (GL_TEXTURE_2D_ARRAY, 0, (GLint) format, (GLsizei) size, (GLsizei) size,
                (GLsizei) n_layers, 0, layout.format, layout.type, NULL);
}

void
inlay_gl_set_draw_buffers (guint count)
{
  GLenum buffers[8];

  g_assert (count <= G_N_ELEMENTS (buffers));
  for (guint i = 0; i < count; i++)
    buffers[i] = GL_COLOR_ATTACHMENT0 + i;
  glDrawBuffers ((GLsizei) count, buffers);
}
