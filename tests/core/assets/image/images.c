#include "tests/core/assets/image/images.h"

#include <gio/gio.h>

void
test_use_system_mime_types (void)
{
  g_content_type_set_mime_dirs ((const char *[]){ "/usr/share/mime", NULL });
}

InlayTexture *
test_load (const char *path, InlayEncoding encoding)
{
  g_autoptr (GError) error = NULL;
  InlayTexture *texture = inlay_texture_load (path, encoding, &error);
  g_assert_no_error (error);
  return texture;
}

void
test_assert_refused (const char *path, const char *cause)
{
  g_autoptr (GError) error = NULL;
  g_assert_null (inlay_texture_load (path, INLAY_ENCODING_COLOR, &error));
  g_test_message ("%s", error->message);
  g_assert_nonnull (strstr (error->message, cause));
  g_assert_null (strstr (error->message, path));
}

void
test_assert_refused_when_cut (const char *path, const char *cause)
{
  g_autofree char *contents = NULL;
  gsize size = 0;
  g_assert_true (g_file_get_contents (path, &contents, &size, NULL));
  g_autofree char *cut = test_write_file ("cut", contents, (gssize) (size * 2 / 3));
  test_assert_refused (cut, cause);
}

double
test_channel (const InlayTexture *texture, guint x, guint y, guint channel)
{
  const InlayTextureLevel *level = &texture->levels[0];
  union {
    float floats[4];
    guint16 shorts[4];
  } texel;

  inlay_texture_copy (texture, 0, (gsize) (level->height - 1 - y) * level->width + x, 1, &texel);
  return texture->format == INLAY_TEXELS_FLOAT ? texel.floats[channel]
                                               : texel.shorts[channel] / 65535.0;
}
