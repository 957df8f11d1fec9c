#include "core/scene/look.h"

#include "core/graph/assembly.h"

#define MAX_REMEMBERED 8192

typedef struct {
  InlayDocument *document;
  const InlayLook *look;
  InlayAssets *assets;
} Builder;

#define ADD(builder, type, ...) INLAY_ASSEMBLE ((builder)->document, type, NULL, __VA_ARGS__)

static InlayValue
color_value (const float color[3])
{
  return inlay_value_numbers ((const double[]){ color[0], color[1], color[2] }, 3);
}

/* An unreadable image is the grey @fallback. */
static InlayValue
add_image (const Builder *builder, const char *path, const char *output, float fallback)
{
  static const char *const wraps[] = { "repeat", "clamp", "mirror" };
  const gboolean is_opaque = builder->look->opacity_image == NULL;
  const InlayValue image = ADD (
      builder, "image", { "file", inlay_value_string (path) },
      { "wrap", inlay_value_string (wraps[builder->look->wrap]) },
      { "ignore_alpha", inlay_value_boolean (is_opaque && g_str_equal (output, "color")) },
      { "optional", inlay_value_boolean (TRUE) }, { "fallback", inlay_value_number (fallback) });

  return inlay_value_link (image.text, output);
}

static InlayValue
times_image (const Builder *builder, InlayValue value, const char *path, const char *output,
             float fallback)
{
  if (path == NULL)
    return value;
  return ADD (builder, "multiply", { "a", value },
              { "b", add_image (builder, path, output, fallback) });
}

static gboolean
is_readable (const Builder *builder, const char *path)
{
  g_autoptr (InlayTexture) image =
      inlay_assets_get_texture (builder->assets, path, INLAY_ENCODING_RAW, NULL);

  return image != NULL;
}

static InlayValue
add_alpha (const Builder *builder)
{
  const InlayLook *look = builder->look;

  if (look->opacity_image == NULL)
    return inlay_value_number (look->opacity);
  /* Without its image, the surface is as solid as it gets. */
  if (!is_readable (builder, look->opacity_image))
    return inlay_value_number (MAX (look->opacity, look->masked_opacity));
  return ADD (
      builder, "mix", { "a", inlay_value_number (look->masked_opacity) },
      { "b", inlay_value_number (look->opacity) },
      { "t", add_image (builder, look->opacity_image, look->mask_is_alpha ? "alpha" : "g", 1) });
}

static InlayValue
add_texture_space (const Builder *builder)
{
  const float *scale = builder->look->uv_scale, *shift = builder->look->uv_offset;
  const double size[2] = { 1.0 / scale[0], 1.0 / scale[1] };
  const double offset[2] = { -shift[0] * size[0], -shift[1] * size[1] };

  if (scale[0] == 1 && scale[1] == 1 && shift[0] == 0 && shift[1] == 0)
    return (InlayValue){ .kind = INLAY_VALUE_UNSET };
  return ADD (builder, "uv_space", { "scale", inlay_value_numbers (size, 2) },
              { "offset", inlay_value_numbers (offset, 2) });
}

static InlayValue
add_transparency (const Builder *builder)
{
  const InlayLook *look = builder->look;
  InlayValue alpha;

  if (look->opacity >= 1 && look->opacity_image == NULL)
    return (InlayValue){ .kind = INLAY_VALUE_UNSET };

  alpha = add_alpha (builder);
  if (look->cutoff > 0) {
    alpha = ADD (builder, "smoothstep", { "x", alpha },
                 { "low", inlay_value_number (look->cutoff * 0.998) },
                 { "high", inlay_value_number (look->cutoff * 0.999) });
  }
  return ADD (builder, "transparency", { "alpha", alpha });
}

/* One statement each, so that nodes are numbered alike by any compiler. */
static InlayValue
add_reflectance (const Builder *builder)
{
  const InlayLook *look = builder->look;
  InlayValue color = color_value (look->color);
  InlayValue roughness = inlay_value_number (look->roughness);
  InlayValue metallic = inlay_value_number (look->metallic);
  InlayValue emission = color_value (look->emission);

  color = times_image (builder, color, look->color_image, "color", 1);
  roughness = times_image (builder, roughness, look->finish_image, "g", 1);
  metallic = times_image (builder, metallic, look->finish_image, "b", 0);
  emission = times_image (builder, emission, look->emission_image, "color", 0);
  return ADD (builder, "pbr", { "color", color }, { "roughness", roughness },
              { "metallic", metallic }, { "emission", emission });
}

InlayDocument *
inlay_look_to_document (const InlayLook *look, const InlayRegistry *registry, InlayAssets *assets)
{
  const Builder builder = { inlay_document_new (registry), look, assets };
  const InlayValue reflectance = add_reflectance (&builder);
  const InlayValue space = add_texture_space (&builder);

  ADD (&builder, "material", { "reflectance", reflectance }, { "texture_space", space },
       { "transparency", add_transparency (&builder) });
  return builder.document;
}

static InlayProgram *
compile (const InlayLook *look, const InlayChannel *channel, const InlayRegistry *registry,
         InlayAssets *assets, InlayCompileFlags flags, GError **error)
{
  g_autoptr (InlayDocument) document = inlay_look_to_document (look, registry, assets);

  return inlay_compile_channel (document, inlay_document_get_first_material (document), NULL,
                                channel, assets, flags & ~INLAY_COMPILE_FINAL, error);
}

static gboolean
has_images (const InlayLook *look)
{
  for (guint i = 0; i < G_N_ELEMENTS (look->images); i++) {
    if (look->images[i] != NULL)
      return TRUE;
  }
  return FALSE;
}

/* An editor rebuilds its scene at every change, and a CAD file may have a colour for each of a
 * thousand parts. So looks are remembered, unless they have images, whose files may change. */
InlayProgram *
inlay_look_compile (const InlayLook *look, const InlayChannel *channel,
                    const InlayRegistry *registry, InlayAssets *assets, InlayCompileFlags flags,
                    GError **error)
{
  static GMutex mutex;
  static GHashTable *remembered;
  static const InlayRegistry *remembered_registry;
  InlayProgram *program;

  if (has_images (look) || channel != NULL)
    return compile (look, channel, registry, assets, flags, error);

  g_mutex_lock (&mutex);
  if (registry != remembered_registry || g_hash_table_size (remembered) == MAX_REMEMBERED) {
    g_clear_pointer (&remembered, g_hash_table_unref);
    remembered = g_hash_table_new_full (inlay_look_hash, inlay_look_equal, g_free,
                                        (GDestroyNotify) inlay_program_unref);
    remembered_registry = registry;
  }
  program = g_hash_table_lookup (remembered, look);
  if (program == NULL) {
    program = compile (look, NULL, registry, assets, INLAY_COMPILE_EDITABLE, error);
    if (program != NULL)
      g_hash_table_insert (remembered, g_memdup2 (look, sizeof *look), program);
  }
  if (program != NULL)
    inlay_program_ref (program);
  g_mutex_unlock (&mutex);
  return program;
}

guint
inlay_look_hash (gconstpointer look)
{
  const InlayLook *self = look;
  const guchar *bytes = look;
  guint hash = 0;

  for (gsize i = 0; i < INLAY_LOOK_NUMBERS_SIZE; i++)
    hash = hash * 31 + bytes[i];
  for (guint i = 0; i < G_N_ELEMENTS (self->images); i++)
    hash = hash * 31 + (self->images[i] != NULL ? g_str_hash (self->images[i]) : 0);
  return hash;
}

gboolean
inlay_look_equal (gconstpointer a, gconstpointer b)
{
  const InlayLook *first = a, *second = b;

  for (guint i = 0; i < G_N_ELEMENTS (first->images); i++) {
    if (g_strcmp0 (first->images[i], second->images[i]) != 0)
      return FALSE;
  }
  return memcmp (a, b, INLAY_LOOK_NUMBERS_SIZE) == 0;
}
