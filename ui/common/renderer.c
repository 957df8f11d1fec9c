#include "ui/common/renderer.h"

#include <epoxy/gl.h>

static gboolean
has_software_gl (GdkDisplay *display)
{
  g_autoptr (GdkGLContext) context = gdk_display_create_gl_context (display, NULL);

  if (context == NULL || !gdk_gl_context_realize (context, NULL))
    return FALSE;
  gdk_gl_context_make_current (context);

  const char *name = (const char *) glGetString (GL_RENDERER);
  const gboolean is_software = name != NULL && g_str_has_prefix (name, "llvmpipe");

  gdk_gl_context_clear_current ();
  return is_software;
}

/* Through llvmpipe every frame redraws the whole window, and takes no input meanwhile. Cairo draws
 * only what has changed. The key is the one that GTK's inspector sets; the environment cannot be
 * changed safely once the driver's threads run. */
void
inlay_choose_renderer (GdkDisplay *display)
{
  if (g_getenv ("GSK_RENDERER") == NULL && has_software_gl (display))
    g_object_set_data (G_OBJECT (display), "gsk-renderer", (gpointer) "cairo");
}
