#include "core/assets/image/texture-private.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/kernels/table-codes.h"

/* An infinity in a file is nearly always a half float that overflowed. */
#define LARGEST_HALF 65504.0f
/* Leaves room to sum and square texels without overflow. */
#define LARGEST_TEXEL 1e15f

typedef gint32 WideTexel __attribute__ ((vector_size (16)));
typedef guint16 ShortTexel __attribute__ ((vector_size (8), aligned (2)));

/* The texels of the larger level that lie under one texel of the smaller, along one axis. */
typedef struct {
  guint count;
  float weights[3];
} Footprint;

gboolean
inlay_texture_check_size (gint64 width, gint64 height, GError **error)
{
  if (width < 1 || height < 1) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("The image has no pixels"));
    return FALSE;
  }
  if (width > INLAY_TEXTURE_MAX_SIZE || height > INLAY_TEXTURE_MAX_SIZE) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("The image is %lld × %lld pixels, and the limit is %d on each side"),
                 (long long) width, (long long) height, INLAY_TEXTURE_MAX_SIZE);
    return FALSE;
  }
  return TRUE;
}

InlayTexture *
inlay_texture_allocate (InlayTexelFormat format, gint64 width, gint64 height, GError **error)
{
  if (!inlay_texture_check_size (width, height, error))
    return NULL;

  g_autoptr (InlayTexture) self = g_atomic_rc_box_new0 (InlayTexture);
  self->format = format;
  self->n_levels = g_bit_storage (MAX (width, height));
  for (guint i = 0; i < self->n_levels; i++) {
    InlayTextureLevel *level = &self->levels[i];
    level->width = MAX (1, width >> i);
    level->height = MAX (1, height >> i);
    level->texels = g_try_malloc_n (inlay_texture_level_count_texels (level),
                                    inlay_texel_format_get_size (format));
    if (level->texels == NULL) {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                           _ ("There is not enough memory for the image"));
      return NULL;
    }
  }
  return g_steal_pointer (&self);
}

gpointer
inlay_texture_get_row_from_top (InlayTexture *self, guint row)
{
  const InlayTextureLevel *level = &self->levels[0];
  gsize stride = level->width * inlay_texel_format_get_size (self->format);
  return (guint8 *) level->texels + (level->height - 1 - row) * stride;
}

void
inlay_texture_make_finite (InlayTexture *self)
{
  float *values = self->levels[0].texels;
  gsize count = 4 * inlay_texture_level_count_texels (&self->levels[0]);
  for (gsize i = 0; i < count; i++) {
    float value = values[i];
    if (G_UNLIKELY (!(fabsf (value) <= LARGEST_TEXEL)))
      values[i] =
          isnan (value) ? 0 : copysignf (isinf (value) ? LARGEST_HALF : LARGEST_TEXEL, value);
  }
}

/* An odd size 2n + 1 shrinks to n, so each texel covers two and a bit, from texel 2 · @index. */
static inline Footprint
get_footprint (guint size, guint index)
{
  if (size == 1)
    return (Footprint){ 1, { 1 } };
  if (size % 2 == 0)
    return (Footprint){ 2, { 0.5f, 0.5f } };

  guint n = size / 2;
  float part = 1.0f / (float) size;
  return (
      Footprint){ 3, { (float) (n - index) * part, (float) n * part, (float) (index + 1) * part } };
}

static inline InlayTexel
load_texel (InlayTexelFormat format, const InlayTextureLevel *level, gsize index)
{
  if (format == INLAY_TEXELS_FLOAT)
    return ((const InlayTexel *) level->texels)[index];
  if (level->packing != NULL)
    return inlay_packing_decode (level->packing, (const guint8 *) level->texels + 4 * index);
  ShortTexel texel = ((const ShortTexel *) level->texels)[index];
  return __builtin_convertvector(__builtin_convertvector(texel, WideTexel), InlayTexel);
}

static inline void
store_texel (InlayTexelFormat format, InlayTextureLevel *level, gsize index, InlayTexel value)
{
  if (format == INLAY_TEXELS_FLOAT)
    ((InlayTexel *) level->texels)[index] = value;
  else
    ((ShortTexel *) level->texels)[index] =
        __builtin_convertvector(__builtin_convertvector(value + 0.5f, WideTexel), ShortTexel);
}

/* Averaging differences from one texel keeps a flat colour exact, though the weights are rounded.
 */
static inline InlayTexel
average_area (InlayTexelFormat format, const InlayTextureLevel *from, gsize corner,
              const Footprint *across, const Footprint *up)
{
  InlayTexel first = load_texel (format, from, corner);
  InlayTexel sum = { 0 };
  for (gsize j = 0; j < up->count; j++) {
    for (gsize i = 0; i < across->count; i++) {
      InlayTexel texel = load_texel (format, from, corner + j * from->width + i);
      sum += (texel - first) * (across->weights[i] * up->weights[j]);
    }
  }
  return first + sum;
}

static inline InlayTexel
average_four (InlayTexelFormat format, const InlayTextureLevel *from, gsize corner)
{
  gsize above = corner + from->width;
  return 0.25f * ((load_texel (format, from, corner) + load_texel (format, from, corner + 1)) +
                  (load_texel (format, from, above) + load_texel (format, from, above + 1)));
}

static void
shrink (InlayTexelFormat format, InlayTextureLevel from, InlayTextureLevel to)
{
  gboolean even = from.width % 2 == 0 && from.height % 2 == 0;
  for (gsize y = 0; y < to.height; y++) {
    Footprint up = get_footprint (from.height, y);
    for (gsize x = 0; x < to.width; x++) {
      gsize corner = 2 * (y * from.width + x);
      InlayTexel mean;
      if (even) {
        mean = average_four (format, &from, corner);
      } else {
        Footprint across = get_footprint (from.width, x);
        mean = average_area (format, &from, corner, &across, &up);
      }
      store_texel (format, &to, y * to.width + x, mean);
    }
  }
}

void
inlay_texture_build_mipmaps (InlayTexture *self)
{
  for (guint i = 1; i < self->n_levels; i++)
    shrink (self->format, self->levels[i - 1], self->levels[i]);
}

void
inlay_texture_read (const InlayTexture *self, guint level, gsize first, gsize count, float *rgba)
{
  const float white = self->format == INLAY_TEXELS_FLOAT ? 1 : G_MAXUINT16;
  for (gsize i = 0; i < count; i++)
    ((InlayTexel *) rgba)[i] = load_texel (self->format, &self->levels[level], first + i) / white;
}

void
inlay_texture_copy (const InlayTexture *self, guint level, gsize first, gsize count,
                    gpointer texels)
{
  InlayTextureLevel copy = { .texels = texels };
  for (gsize i = 0; i < count; i++)
    store_texel (self->format, &copy, i,
                 load_texel (self->format, &self->levels[level], first + i));
}

gsize
inlay_texture_measure (const InlayTexture *self)
{
  gsize size = 0;
  for (guint i = 0; i < self->n_levels; i++)
    size += inlay_texture_level_count_texels (&self->levels[i]) *
            inlay_texture_get_texel_size (self, i);
  return size;
}

InlayTexture *
inlay_texture_new_for_floats (guint width, guint height)
{
  g_autoptr (GError) error = NULL;
  InlayTexture *self = inlay_texture_allocate (INLAY_TEXELS_FLOAT, width, height, &error);
  g_assert_no_error (error);
  return self;
}

InlayTexture *
inlay_texture_new_table (guint n_texels)
{
  InlayTexture *self = g_atomic_rc_box_new0 (InlayTexture);
  InlayTextureLevel *level = &self->levels[0];

  self->format = INLAY_TEXELS_FLOAT;
  self->n_levels = 1;
  level->width = CLAMP (n_texels, 1, (guint) TABLE_WIDTH);
  level->height = (MAX (n_texels, 1) - 1) / level->width + 1;
  level->texels = g_new0 (InlayTexel, inlay_texture_level_count_texels (level));
  return self;
}

InlayTexture *
inlay_texture_new_from_floats (const float *rgba, guint width, guint height)
{
  InlayTexture *self = inlay_texture_new_for_floats (width, height);
  memcpy (self->levels[0].texels, rgba, (gsize) width * height * sizeof (InlayTexel));
  inlay_texture_make_finite (self);
  inlay_texture_build_mipmaps (self);
  return self;
}

InlayTexture *
inlay_texture_ref (InlayTexture *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_texture (gpointer data)
{
  InlayTexture *self = data;
  for (guint i = 0; i < self->n_levels; i++)
    g_free (self->levels[i].texels);
}

void
inlay_texture_unref (InlayTexture *self)
{
  g_atomic_rc_box_release_full (self, clear_texture);
}
