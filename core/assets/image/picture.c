#include "core/assets/image/picture.h"

#include "core/assets/image/picture-writers.h"
#include "core/assets/image/srgb.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

/* Two sRGB codes are at least 1 / 3295 apart in linear light, so at most one begins in a bucket. */
#define N_BUCKETS 4096

typedef struct {
  guint8 first_code[N_BUCKETS + 1];
  /* The linear value from which the next code is the nearer. */
  float code_end[256];
} SrgbEncoder;

typedef GBytes *(*Writer) (const InlayPicture *picture, GError **error);

static gsize
count_pixels (const InlayPicture *self)
{
  return (gsize) self->width * self->height;
}

InlayPicture *
inlay_picture_new (guint width, guint height)
{
  InlayPicture *self = g_new (InlayPicture, 1);
  self->width = width;
  self->height = height;
  self->pixels = g_new0 (float, 4 * count_pixels (self));
  return self;
}

InlayPicture *
inlay_picture_copy (const InlayPicture *self)
{
  InlayPicture *copy = g_memdup2 (self, sizeof *self);
  copy->pixels = g_memdup2 (self->pixels, 4 * count_pixels (self) * sizeof (float));
  return copy;
}

void
inlay_picture_free (InlayPicture *self)
{
  if (self == NULL)
    return;
  g_free (self->pixels);
  g_free (self);
}

static void
srgb_encoder_init (SrgbEncoder *encoder)
{
  for (guint code = 0; code < 256; code++)
    encoder->code_end[code] = (float) inlay_srgb_decode ((code + 0.5) / 255);

  guint code = 0;
  for (guint bucket = 0; bucket <= N_BUCKETS; bucket++) {
    code += (float) bucket / N_BUCKETS >= encoder->code_end[code];
    encoder->first_code[bucket] = code;
  }
}

static inline guint8
srgb_encode (const SrgbEncoder *encoder, float linear)
{
  guint code = encoder->first_code[(guint) (linear * N_BUCKETS)];
  return code + (linear >= encoder->code_end[code]);
}

/* NaN becomes 0. */
static inline float
saturate (float value)
{
  float positive = value > 0 ? value : 0;
  return positive < 1 ? positive : 1;
}

static inline void
encode_pixel (const SrgbEncoder *encoder, const float *pixel, guint8 *out)
{
  const float color[3] = { saturate (pixel[0]), saturate (pixel[1]), saturate (pixel[2]) };
  /* Straight alpha cannot hold more light than coverage, as a glow or a highlight on glass has.
   * Such a pixel gets the least alpha that carries its light. */
  float alpha = saturate (pixel[3]);
  for (guint c = 0; c < 3; c++)
    alpha = MAX (alpha, color[c]);

  out[3] = (guint8) (alpha * 255 + 0.5f);
  float scale = out[3] > 0 ? 1 / alpha : 0;
  for (guint c = 0; c < 3; c++)
    out[c] = srgb_encode (encoder, color[c] * scale);
}

GBytes *
inlay_picture_to_srgb (const InlayPicture *self)
{
  SrgbEncoder encoder;
  srgb_encoder_init (&encoder);

  gsize size = 4 * count_pixels (self);
  guint8 *bytes = g_malloc (size);
  for (gsize i = 0; i < size; i += 4)
    encode_pixel (&encoder, self->pixels + i, bytes + i);
  return g_bytes_new_take (bytes, size);
}

static Writer
find_writer (const char *path)
{
  const char *suffix = strrchr (path, '.');
  if (suffix != NULL && g_ascii_strcasecmp (suffix, ".png") == 0)
    return inlay_picture_write_png;
  if (suffix != NULL && g_ascii_strcasecmp (suffix, ".exr") == 0)
    return inlay_picture_write_exr;
  return NULL;
}

gboolean
inlay_picture_can_save_as (const char *path)
{
  return find_writer (path) != NULL;
}

/* GLib's own messages name its temporary file, which the user has never heard of. */
static const char *
describe_cause (const GError *cause)
{
  if (g_error_matches (cause, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    return _ ("Its folder does not exist");
  if (g_error_matches (cause, G_FILE_ERROR, G_FILE_ERROR_ISDIR))
    return _ ("It is a folder");
  if (g_error_matches (cause, G_FILE_ERROR, G_FILE_ERROR_ACCES))
    return _ ("Permission denied");
  return cause->message;
}

static gboolean
write_picture (const InlayPicture *self, const char *path, GError **error)
{
  Writer writer = find_writer (path);
  if (writer == NULL) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                         _ ("The name must end in .png or .exr"));
    return FALSE;
  }

  g_autoptr (GBytes) contents = writer (self, error);
  return contents != NULL && g_file_set_contents (path, g_bytes_get_data (contents, NULL),
                                                  (gssize) g_bytes_get_size (contents), error);
}

gboolean
inlay_picture_save (const InlayPicture *self, const char *path, GError **error)
{
  g_autoptr (GError) cause = NULL;
  if (write_picture (self, path, &cause))
    return TRUE;

  g_autofree char *name = g_filename_display_name (path);
  g_set_error (error, cause->domain, cause->code, _ ("Cannot save “%s”: %s"), name,
               describe_cause (cause));
  return FALSE;
}
