#include "core/assets/image/readers.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <glib/gi18n-lib.h>

static void
on_size_prepared (GdkPixbufLoader *loader, int width, int height, GError **refusal)
{
  /* An empty size tells the loader to stop. */
  if (*refusal != NULL || !inlay_texture_check_size (width, height, refusal))
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

static gboolean
feed (GdkPixbufLoader *loader, FILE *stream, GError **error)
{
  g_autoptr (GError) refusal = NULL;
  g_autoptr (GError) failure = NULL;
  gulong handler =
      g_signal_connect (loader, "size-prepared", G_CALLBACK (on_size_prepared), &refusal);

  guint8 block[65536];
  for (gsize count = sizeof block; count == sizeof block && refusal == NULL && failure == NULL;) {
    count = fread (block, 1, sizeof block, stream);
    gdk_pixbuf_loader_write (loader, block, count, &failure);
  }
  gdk_pixbuf_loader_close (loader, failure == NULL ? &failure : NULL);
  g_signal_handler_disconnect (loader, handler);

  if (refusal != NULL)
    g_propagate_error (error, g_steal_pointer (&refusal));
  else if (g_error_matches (failure, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_UNKNOWN_TYPE))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                         _ ("The file is not an image in a known format, such as PNG, JPEG, SVG, "
                            "TIFF, EXR or Radiance HDR"));
  else if (failure != NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, failure->message);
  else if (gdk_pixbuf_loader_get_pixbuf (loader) == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("The file is cut short"));
  else
    return TRUE;
  return FALSE;
}

static GBytes *
get_profile (GdkPixbuf *pixbuf)
{
  const char *base64 = gdk_pixbuf_get_option (pixbuf, "icc-profile");
  if (base64 == NULL)
    return NULL;
  gsize size = 0;
  guchar *data = g_base64_decode (base64, &size);
  return g_bytes_new_take (data, size);
}

static void
copy_pixels (GdkPixbuf *pixbuf, InlayTexture *texture)
{
  gsize n_channels = gdk_pixbuf_get_n_channels (pixbuf);
  gsize stride = gdk_pixbuf_get_rowstride (pixbuf);
  gsize width = texture->levels[0].width;
  for (guint y = 0; y < texture->levels[0].height; y++) {
    const guint8 *pixel = gdk_pixbuf_read_pixels (pixbuf) + y * stride;
    guint16 *texel = inlay_texture_get_row_from_top (texture, y);
    for (gsize x = 0; x < width; x++, pixel += n_channels, texel += 4) {
      for (guint c = 0; c < 4; c++)
        texel[c] = c < n_channels ? pixel[c] * 257 : G_MAXUINT16;
    }
  }
}

gboolean
inlay_image_read_pixbuf (const InlayImageSource *source, InlayImage *image, GError **error)
{
  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new ();
  if (!feed (loader, source->stream, error))
    return FALSE;

  GdkPixbuf *stored = gdk_pixbuf_loader_get_pixbuf (loader);
  g_autoptr (GdkPixbuf) upright = gdk_pixbuf_apply_embedded_orientation (stored);
  image->profile = get_profile (stored);
  image->texture = inlay_texture_allocate (INLAY_TEXELS_UNORM16, gdk_pixbuf_get_width (upright),
                                           gdk_pixbuf_get_height (upright), error);
  if (image->texture == NULL)
    return FALSE;

  copy_pixels (upright, image->texture);
  return TRUE;
}
