#include "tests/core/format/glsl/engine.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <glib.h>

#define member json_object_object_get
#define item json_object_array_get_idx
#define text(object, key) json_object_get_string (member (object, key))
#define integer(object, key) json_object_get_int (member (object, key))

/* clang-format off */
#define NAMED(name) { #name, name }
/* clang-format on */

static const struct {
  const char *name;
  GLenum value;
} enums[] = {
  NAMED (GL_LEQUAL),    NAMED (GL_EQUAL),
  NAMED (GL_NOTEQUAL),  NAMED (GL_ALWAYS),
  NAMED (GL_GREATER),   NAMED (GL_KEEP),
  NAMED (GL_REPLACE),   NAMED (GL_INCR),
  NAMED (GL_ZERO),      NAMED (GL_ONE),
  NAMED (GL_SRC_COLOR), NAMED (GL_DST_COLOR),
  NAMED (GL_SRC_ALPHA), NAMED (GL_ONE_MINUS_SRC_ALPHA),
  NAMED (GL_FUNC_ADD),  NAMED (GL_FUNC_REVERSE_SUBTRACT),
  NAMED (GL_NONE),      NAMED (GL_BACK),
  NAMED (GL_FRONT),     NAMED (GL_CW),
  NAMED (GL_CCW),       NAMED (GL_TRIANGLES),
  NAMED (GL_NEAREST),   NAMED (GL_UNSIGNED_INT),
};

static GLenum
named (json_object *object, const char *key)
{
  for (gsize i = 0; i < G_N_ELEMENTS (enums); i++)
    if (g_str_equal (enums[i].name, text (object, key)))
      return enums[i].value;
  g_error ("The engine does not know %s", text (object, key));
}

static gsize
length (json_object *array)
{
  return array != NULL ? json_object_array_length (array) : 0;
}

static float
number (json_object *array, gsize index)
{
  return (float) json_object_get_double (item (array, index));
}

static char *
read_file (const char *folder, const char *name, gsize *size)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  char *contents;

  g_assert_true (g_file_get_contents (path, &contents, size, NULL));
  return contents;
}

static void
attach (GLuint program, GLenum type, const char *folder, const char *name)
{
  g_autofree char *source = read_file (folder, name, NULL);
  const GLuint shader = glCreateShader (type);

  glShaderSource (shader, 1, (const char *const *) &source, NULL);
  glCompileShader (shader);
  glAttachShader (program, shader);
}

static void
set_uniforms (GLuint program, json_object *uniforms)
{
  for (gsize i = 0; i < length (uniforms); i++) {
    json_object *uniform = item (uniforms, i);
    const char *type = text (uniform, "type");
    const GLint at = glGetUniformLocation (program, text (uniform, "name"));
    const GLsizei count = (GLsizei) length (member (uniform, "value"));
    GLfloat floats[256];
    GLint integers[256];

    for (GLsizei j = 0; j < count; j++)
      integers[j] = (GLint) (floats[j] = number (member (uniform, "value"), j));
    if (g_str_equal (type, "mat4"))
      glUniformMatrix4fv (at, count / 16, GL_FALSE, floats);
    else if (g_str_equal (type, "vec4"))
      glUniform4fv (at, count / 4, floats);
    else if (g_str_equal (type, "vec3"))
      glUniform3fv (at, count / 3, floats);
    else if (g_str_equal (type, "float"))
      glUniform1fv (at, count, floats);
    else if (g_str_equal (type, "ivec4"))
      glUniform4iv (at, count / 4, integers);
    else
      glUniform1iv (at, count, integers);
  }
}

/* Returns the next free unit. */
static int
bind_textures (GLuint program, json_object *textures, const char *folder, int unit)
{
  for (gsize i = 0; i < length (textures); i++, unit++) {
    json_object *texture = item (textures, i);
    gsize size;
    g_autofree guint32 *ktx = (gpointer) read_file (folder, text (texture, "file"), &size);
    GLuint name;

    g_assert_cmpmem (ktx, 12, "\xabKTX 11\xbb\r\n\x1a\n", 12);
    g_assert_cmpuint (size, ==, 68 + ktx[16]);
    glGenTextures (1, &name);
    glActiveTexture (GL_TEXTURE0 + unit);
    glBindTexture (GL_TEXTURE_2D, name);
    glTexImage2D (GL_TEXTURE_2D, 0, (GLint) ktx[7], (GLsizei) ktx[9], (GLsizei) ktx[10], 0, ktx[6],
                  ktx[4], ktx + 17);
    glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, (GLint) named (texture, "filter"));
    glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, (GLint) named (texture, "filter"));
    glUniform1i (glGetUniformLocation (program, text (texture, "name")), unit);
  }
  return unit;
}

static void
bind_mesh (json_object *description, const char *folder)
{
  json_object *mesh = member (description, "mesh");
  json_object *attributes = member (description, "attributes");
  gsize size;
  g_autofree char *data = read_file (folder, text (mesh, "file"), &size);
  GLuint array, buffer;

  glGenVertexArrays (1, &array);
  glBindVertexArray (array);
  glGenBuffers (1, &buffer);
  glBindBuffer (GL_ARRAY_BUFFER, buffer);
  glBindBuffer (GL_ELEMENT_ARRAY_BUFFER, buffer);
  glBufferData (GL_ARRAY_BUFFER, (GLsizeiptr) size, data, GL_STATIC_DRAW);
  glFrontFace (named (mesh, "front_face"));
  for (gsize i = 0; i < length (attributes); i++) {
    json_object *attribute = item (attributes, i);
    const char *type = text (attribute, "type");

    for (int column = 0; column < (*type == 'm' ? 4 : 1); column++) {
      glEnableVertexAttribArray (integer (attribute, "location") + column);
      glVertexAttribPointer (integer (attribute, "location") + column,
                             *type == 'f' ? 1 : type[3] - '0', GL_FLOAT, GL_FALSE,
                             integer (mesh, "stride"),
                             GINT_TO_POINTER (integer (attribute, "offset") + 16 * column));
    }
  }
}

static void
enable (GLenum capability, gboolean enabled)
{
  (enabled ? glEnable : glDisable) (capability);
}

static void
set_state (json_object *state)
{
  json_object *blend = member (state, "blend");
  json_object *depth = member (state, "depth");
  json_object *stencil = member (state, "stencil");
  json_object *mask = member (state, "color_mask");
  json_object *color = member (blend, "color");
  json_object *offset = member (state, "polygon_offset");

  enable (GL_BLEND, integer (blend, "enabled"));
  glBlendFunc (named (blend, "source"), named (blend, "destination"));
  glBlendEquation (named (blend, "equation"));
  glBlendColor (number (color, 0), number (color, 1), number (color, 2), number (color, 3));
  enable (GL_DEPTH_TEST, integer (depth, "test"));
  glDepthFunc (named (depth, "function"));
  glDepthMask (integer (depth, "write"));
  enable (GL_STENCIL_TEST, integer (stencil, "test"));
  glStencilFunc (named (stencil, "function"), integer (stencil, "reference"),
                 integer (stencil, "mask"));
  glStencilOp (named (stencil, "on_fail"), named (stencil, "on_depth_fail"),
               named (stencil, "on_pass"));
  glStencilMask (integer (stencil, "write_mask"));
  enable (GL_CULL_FACE, named (state, "cull") != GL_NONE);
  glCullFace (named (state, "cull") == GL_FRONT ? GL_FRONT : GL_BACK);
  glColorMask (number (mask, 0) > 0, number (mask, 1) > 0, number (mask, 2) > 0,
               number (mask, 3) > 0);
  glEnable (GL_POLYGON_OFFSET_FILL);
  glPolygonOffset (number (offset, 0), number (offset, 1));
}

static void
draw_pass (json_object *description, json_object *pass, const char *folder)
{
  json_object *mesh = member (description, "mesh");
  const GLuint program = glCreateProgram ();
  char log[1024] = "";
  GLint linked;

  attach (program, GL_VERTEX_SHADER, folder, text (description, "vertex"));
  attach (program, GL_FRAGMENT_SHADER, folder, text (pass, "fragment"));
  glLinkProgram (program);
  glGetProgramiv (program, GL_LINK_STATUS, &linked);
  glGetProgramInfoLog (program, sizeof log, NULL, log);
  g_assert_cmpstr (linked ? NULL : log, ==, NULL);
  glUseProgram (program);
  set_uniforms (program, member (description, "uniforms"));
  bind_textures (program, member (pass, "textures"), folder,
                 bind_textures (program, member (description, "textures"), folder, 0));
  for (gsize i = 0; i < length (member (pass, "draws")); i++) {
    json_object *draw = item (member (pass, "draws"), i);

    set_state (member (draw, "state"));
    set_uniforms (program, member (draw, "uniforms"));
    glDrawElements (named (draw, "primitive"), integer (mesh, "index_count"),
                    named (mesh, "index_type"), GINT_TO_POINTER (integer (mesh, "index_offset")));
  }
}

static void
make_frame (int size)
{
  GLuint frame, buffers[2];

  glGenFramebuffers (1, &frame);
  glBindFramebuffer (GL_FRAMEBUFFER, frame);
  glGenRenderbuffers (2, buffers);
  for (int i = 0; i < 2; i++) {
    glBindRenderbuffer (GL_RENDERBUFFER, buffers[i]);
    glRenderbufferStorage (GL_RENDERBUFFER, i == 0 ? GL_RGBA32F : GL_DEPTH24_STENCIL8, size, size);
    glFramebufferRenderbuffer (GL_FRAMEBUFFER,
                               i == 0 ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_STENCIL_ATTACHMENT,
                               GL_RENDERBUFFER, buffers[i]);
  }
  glViewport (0, 0, size, size);
  glClear (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

static EGLContext
open_context (EGLDisplay display, gboolean embedded)
{
  const EGLint core[] = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3, EGL_NONE };
  const EGLint es[] = { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE };

  g_assert_true (eglInitialize (display, NULL, NULL));
  g_assert_true (eglBindAPI (embedded ? EGL_OPENGL_ES_API : EGL_OPENGL_API));

  EGLContext context =
      eglCreateContext (display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, embedded ? es : core);

  g_assert_true (eglMakeCurrent (display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
  g_assert_true (g_str_has_prefix ((const char *) glGetString (GL_VERSION), "OpenGL ES") ==
                 embedded);
  return context;
}

float *
test_engine_draw (json_object *description, const char *folder, int size)
{
  PFNEGLGETPLATFORMDISPLAYEXTPROC get_display =
      (PFNEGLGETPLATFORMDISPLAYEXTPROC) eglGetProcAddress ("eglGetPlatformDisplayEXT");
  EGLDisplay display = get_display (EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
  EGLContext context =
      open_context (display, g_str_equal (text (description, "version"), "300 es"));
  json_object *passes = member (description, "passes");
  float *pixels = g_new (float, (gsize) 4 * size * size);

  make_frame (size);
  bind_mesh (description, folder);
  for (int sorted = 0; sorted < 2; sorted++)
    for (gsize i = 0; i < length (passes); i++)
      if (integer (item (passes, i), "sorted") == sorted)
        draw_pass (description, item (passes, i), folder);
  for (int row = 0; row < size; row++)
    glReadPixels (0, size - 1 - row, size, 1, GL_RGBA, GL_FLOAT, pixels + (gsize) 4 * size * row);
  g_assert_cmphex (glGetError (), ==, GL_NO_ERROR);
  eglMakeCurrent (display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext (display, context);
  return pixels;
}
