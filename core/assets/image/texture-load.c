#include "core/assets/image/texture-load.h"

#include "core/assets/file-check.h"
#include "core/assets/image/encoding.h"
#include "core/assets/image/orientation.h"

#include <glib/gi18n-lib.h>

/* A drawing is verified by drawing it this small. */
#define VERIFIED_SVG_SIZE 16

typedef struct {
  const char *signature;
  const char *name;
  InlayImageReader *read;
} Format;

static const Format formats[] = {
  { "\x89PNG", "PNG", inlay_image_read_png },
  { "\xff\xd8\xff", "JPEG", inlay_image_read_jpeg },
  { "II", "TIFF", inlay_image_read_tiff },
  { "MM", "TIFF", inlay_image_read_tiff },
  { "RIFF", "WebP", inlay_image_read_webp },
  { "v/1\x01", "EXR", inlay_image_read_exr },
  { "#?", "Radiance HDR", inlay_image_read_radiance },
  { "<", "SVG", inlay_image_read_svg },
  /* Byte order marks, then gzip. */
  { "\xef\xbb\xbf", "SVG", inlay_image_read_svg },
  { "\xff\xfe<", "SVG", inlay_image_read_svg },
  { "\xfe\xff", "SVG", inlay_image_read_svg },
  { "\x1f\x8b", "SVGZ", inlay_image_read_svg },
};

static void
clear_image (InlayImage *image)
{
  g_clear_pointer (&image->texture, inlay_texture_unref);
  g_clear_pointer (&image->profile, g_bytes_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InlayImage, clear_image)

static gboolean
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, message);
  return FALSE;
}

static const Format *
find_format (char *head)
{
  /* XML may start with blank lines. */
  g_strchug (head);
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    if (g_str_has_prefix (head, formats[i].signature))
      return &formats[i];
  }
  return NULL;
}

static gboolean
read_image (const InlayImageSource *source, InlayImage *image, GError **error)
{
  char head[256] = "";
  if (fread (head, 1, sizeof head - 1, source->stream) == 0)
    return refuse (error, _ ("The file is empty"));
  if (fseek (source->stream, 0, SEEK_SET) != 0)
    return inlay_fail_with_errno (error);
  if (g_str_has_prefix (head, "version https://git-lfs"))
    return refuse (error, _ ("The file is a Git LFS pointer; “git lfs pull” fetches the image"));

  const Format *format = find_format (head);
  if (format == NULL)
    return inlay_image_read_pixbuf (source, image, error);

  g_autoptr (GError) cause = NULL;
  if (format->read (source, image, &cause))
    return TRUE;
  if (g_error_matches (cause, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED))
    g_propagate_error (error, g_steal_pointer (&cause));
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("The %s image cannot be read: %s"),
                 format->name, g_strchomp (cause->message));
  return FALSE;
}

/* Closes @stream, which is NULL if opening it failed. */
static InlayTexture *
load_stream (FILE *stream, const char *path, InlayImageOptions options, GError **error)
{
  if (stream == NULL)
    return NULL;

  g_auto (InlayImage) image = { 0 };
  gboolean read = read_image (
      &(InlayImageSource){ stream, path, options.is_fine ? 2 * INLAY_SVG_SIZE : INLAY_SVG_SIZE,
                           .prefers_paths = options.prefers_paths },
      &image, error);
  (void) fclose (stream);
  if (!read || !inlay_image_turn_upright (&image, error))
    return NULL;

  if (image.is_paths)
    return g_steal_pointer (&image.texture);
  if (options.ignores_alpha)
    inlay_image_make_opaque (&image);
  inlay_image_apply_encoding (&image, options.encoding);
  inlay_texture_build_mipmaps (image.texture);
  return g_steal_pointer (&image.texture);
}

InlayTexture *
inlay_texture_load (const char *path, InlayEncoding encoding, GError **error)
{
  return inlay_texture_load_with (path, (InlayImageOptions){ .encoding = encoding }, error);
}

/* Takes the result of a call that sets errno. */
static FILE *
check_opened (FILE *stream, GError **error)
{
  if (stream == NULL)
    inlay_fail_with_errno (error);
  return stream;
}

static FILE *
open_file (const char *path, GError **error)
{
  return inlay_check_asset_file (path, error) ? check_opened (fopen (path, "rbe"), error) : NULL;
}

InlayTexture *
inlay_texture_load_with (const char *path, InlayImageOptions options, GError **error)
{
  return load_stream (open_file (path, error), path, options, error);
}

gboolean
inlay_texture_verify (const char *path, GError **error)
{
  const InlayImageSource source = { open_file (path, error), path, VERIFIED_SVG_SIZE,
                                    .discards_pixels = TRUE };
  if (source.stream == NULL)
    return FALSE;

  g_auto (InlayImage) image = { 0 };
  const gboolean read = read_image (&source, &image, error);
  (void) fclose (source.stream);
  return read;
}

InlayTexture *
inlay_texture_load_bytes (GBytes *contents, InlayImageOptions options, GError **error)
{
  gsize size = 0;
  gconstpointer data = g_bytes_get_data (contents, &size);
  return load_stream (check_opened (fmemopen ((gpointer) data, size, "rb"), error), NULL, options,
                      error);
}
