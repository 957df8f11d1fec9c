#include "core/scene/environment.h"

#include "core/assets/image/texture-private.h"
#include "core/scene/environment-filter.h"
#include "core/scene/studio-environment.h"

struct InlayEnvironment {
  /* Guarded by the lock on the living, so that none is found while it is being freed. */
  guint n_references;
  gconstpointer key;
  /* Where the key is an image, this keeps its address from being reused. */
  InlayTexture *image;
  /* Each is made on first use. */
  InlayTexture *radiance;
  InlayTexture **maps;
};

static GHashTable *living;
G_LOCK_DEFINE_STATIC (living);

static const char white_key[] = "white";
static const char studio_key[] = "studio";

static InlayEnvironment *
get_environment (gconstpointer key, InlayTexture *image)
{
  G_LOCK (living);
  if (living == NULL)
    living = g_hash_table_new (NULL, NULL);
  InlayEnvironment *self = g_hash_table_lookup (living, key);
  if (self == NULL) {
    self = g_new0 (InlayEnvironment, 1);
    self->key = key;
    /* The studio is slow to filter and never changes, so it is kept for the next scene. */
    self->n_references = key == studio_key;
    self->image = image != NULL ? inlay_texture_ref (image) : NULL;
    g_hash_table_insert (living, (gpointer) key, self);
  }
  self->n_references++;
  G_UNLOCK (living);
  return self;
}

InlayEnvironment *
inlay_environment_get_white (void)
{
  return get_environment (white_key, NULL);
}

InlayEnvironment *
inlay_environment_get_studio (void)
{
  return get_environment (studio_key, NULL);
}

InlayEnvironment *
inlay_environment_get_for_image (InlayTexture *image)
{
  return get_environment (image, image);
}

InlayEnvironment *
inlay_environment_ref (InlayEnvironment *self)
{
  return get_environment (self->key, self->image);
}

void
inlay_environment_unref (InlayEnvironment *self)
{
  G_LOCK (living);
  gboolean last = --self->n_references == 0;
  if (last)
    g_hash_table_remove (living, self->key);
  G_UNLOCK (living);
  if (!last)
    return;

  for (guint i = 0; self->maps != NULL && i < INLAY_N_ENVIRONMENT_MAPS; i++)
    inlay_texture_unref (self->maps[i]);
  g_free (self->maps);
  g_clear_pointer (&self->radiance, inlay_texture_unref);
  g_clear_pointer (&self->image, inlay_texture_unref);
  g_free (self);
}

static gboolean
is_uniform (const InlayTexture *image)
{
  gsize texel_size = inlay_texture_get_texel_size (image, 0);
  gsize count = inlay_texture_level_count_texels (&image->levels[0]);
  const guint8 *bytes = image->levels[0].texels;
  return memcmp (bytes, bytes + texel_size, (count - 1) * texel_size) == 0;
}

static gboolean
is_radiance (const InlayTexture *image)
{
  if (image->format != INLAY_TEXELS_FLOAT)
    return FALSE;

  const float *values = image->levels[0].texels;
  gsize count = 4 * inlay_texture_level_count_texels (&image->levels[0]);
  gboolean negative = FALSE;
  for (gsize i = 0; i < count; i++)
    negative |= values[i] < 0;
  return !negative;
}

static InlayTexture *
convert_to_radiance (const InlayTexture *image, guint number)
{
  const InlayTextureLevel *level = &image->levels[number];
  InlayTexture *radiance = inlay_texture_new_for_floats (level->width, level->height);
  float *values = radiance->levels[0].texels;
  gsize count = inlay_texture_level_count_texels (level);
  inlay_texture_read (image, number, 0, count, values);
  for (gsize i = 0; i < 4 * count; i++)
    values[i] = MAX (values[i], 0);
  inlay_texture_build_mipmaps (radiance);
  return radiance;
}

static InlayTexture *
create_radiance (const InlayEnvironment *self)
{
  if (self->key == white_key)
    return inlay_texture_new_from_floats ((const float[]){ 1, 1, 1, 1 }, 1, 1);
  if (self->key == studio_key)
    return inlay_studio_environment_paint ();

  InlayTexture *image = self->image;
  if (is_uniform (image))
    return convert_to_radiance (image, image->n_levels - 1);
  if (is_radiance (image))
    return inlay_texture_ref (image);
  return convert_to_radiance (image, 0);
}

InlayTexture *
inlay_environment_get_radiance (InlayEnvironment *self)
{
  if (g_once_init_enter (&self->radiance))
    g_once_init_leave (&self->radiance, create_radiance (self));
  return self->radiance;
}

InlayTexture *const *
inlay_environment_get_maps (InlayEnvironment *self)
{
  if (g_once_init_enter (&self->maps)) {
    InlayTexture **maps = g_new (InlayTexture *, INLAY_N_ENVIRONMENT_MAPS);
    inlay_environment_filter (inlay_environment_get_radiance (self), maps);
    g_once_init_leave (&self->maps, maps);
  }
  return self->maps;
}
