#include "core/format/gltf/export-material.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define GL_LINEAR 9729
#define GL_LINEAR_MIPMAP_LINEAR 9987
#define GL_REPEAT 10497
#define GL_CLAMP_TO_EDGE 33071

#define DEFAULT_IOR 1.5f

enum {
  BASE,
  FINISH,
  NORMAL,
  EMISSION,
  SPECULAR,
  TRANSMISSION,
  COAT,
  SHEEN,
  ANISOTROPY,
  N_TEXTURES
};

#define READS_FILTER (INLAY_READS (OPACITY) | INLAY_READS (THROUGH))

/* A surface that lets more through than its opacity leaves room for is a coloured filter, which
 * glTF has as thin glass. Returns its weight. */
static float
find_filter (const InlayTexel *texel, float color[3])
{
  const InlayTransparencyMode mode = texel->material->skin->worn->state.transparency;
  const float opacity = INLAY_TEXEL (texel, OPACITY, 0);
  float weight = 0;

  for (guint i = 0; i < 3; i++) {
    const float excess = INLAY_TEXEL (texel, THROUGH, i) - (1 - opacity);

    color[i] = excess > INLAY_FAINT ? MIN (excess / MAX (opacity, INLAY_FAINT), 1) : 0;
    weight = MAX (weight, color[i]);
  }
  return mode == INLAY_TRANSPARENCY_NONE || mode == INLAY_TRANSPARENCY_MASKED ? 0 : weight;
}

static void
mix_base (const InlayTexel *texel, float rgba[4])
{
  const float metal = INLAY_TEXEL (texel, METALNESS, 0);
  float tint[3];
  const float filter = find_filter (texel, tint);

  for (guint i = 0; i < 3; i++) {
    float color = inlay_texel_get_base_color (texel, i);

    if (texel->material->is_unlit)
      color = INLAY_TEXEL (texel, EMISSION, i);
    else if (filter > 0 && metal < 1)
      color = (1 - filter) * color + tint[i];
    rgba[i] = color;
  }
  rgba[3] = inlay_texel_get_opacity (texel) * (texel->material->is_unlit ? 1 - filter : 1);
}

static void
mix_finish (const InlayTexel *texel, float rgba[4])
{
  rgba[0] = 1;
  rgba[1] = INLAY_TEXEL (texel, ROUGHNESS, 0);
  rgba[2] = INLAY_TEXEL (texel, METALNESS, 0);
}

static void
mix_specular (const InlayTexel *texel, float rgba[4])
{
  for (guint i = 0; i < 3; i++)
    rgba[i] = INLAY_TEXEL (texel, SPECULAR_COLOR, i);
  rgba[3] = INLAY_TEXEL (texel, SPECULAR, 0);
}

/* Our glass is a share of the whole, and glTF's of what is not metal. */
static void
mix_transmission (const InlayTexel *texel, float rgba[4])
{
  const float glass = INLAY_TEXEL (texel, TRANSMISSION, 0) /
                      MAX (1 - INLAY_TEXEL (texel, METALNESS, 0), INLAY_FAINT);
  float tint[3];

  rgba[0] = rgba[1] = rgba[2] = glass + (1 - glass) * find_filter (texel, tint);
}

static void
mix_coat (const InlayTexel *texel, float rgba[4])
{
  rgba[0] = INLAY_TEXEL (texel, COAT, 0);
  rgba[1] = INLAY_TEXEL (texel, COAT_ROUGHNESS, 0);
}

static void
mix_sheen (const InlayTexel *texel, float rgba[4])
{
  for (guint i = 0; i < 3; i++)
    rgba[i] = INLAY_TEXEL (texel, FUZZ, 0) * INLAY_TEXEL (texel, FUZZ_COLOR, i);
  rgba[3] = INLAY_TEXEL (texel, FUZZ_ROUGHNESS, 0);
}

/* Ours narrows a reflection one way as it widens it the other; glTF's only widens. Keeping the
 * roughness suits viewers that lack the extension, so the widening is half of ours, in ratio. */
static void
mix_anisotropy (const InlayTexel *texel, float rgba[4])
{
  const float roughness = INLAY_TEXEL (texel, ROUGHNESS, 0), narrow = roughness * roughness;
  const float wide = narrow / sqrtf (MAX (1 - INLAY_TEXEL (texel, ANISOTROPY, 0), 0.01f));
  const float strength = sqrtf (MAX (MIN (wide, 1) - narrow, 0) / MAX (1 - narrow, INLAY_FAINT));

  rgba[0] = 0.5f + (strength > 0 ? 0.5f * INLAY_TEXEL (texel, GRAIN, 1) : 0.5f);
  rgba[1] = 0.5f - (strength > 0 ? 0.5f * INLAY_TEXEL (texel, GRAIN, 0) : 0);
  rgba[2] = strength;
}

static const InlayRecipe *const recipes[N_TEXTURES] = {
  [BASE] =
      &(const InlayRecipe){ "color", mix_base,
                            INLAY_READS (COLOR) | INLAY_READS (EMISSION) | INLAY_READS (METALNESS) |
                                INLAY_READS (TRANSMISSION) | INLAY_READS (TRANSMISSION_COLOR) |
                                INLAY_READS (COAT) | INLAY_READS (COAT_COLOR),
                            READS_FILTER, .is_color = TRUE },
  [FINISH] = &(const InlayRecipe){ "finish", mix_finish,
                                   .reads = INLAY_READS (ROUGHNESS) | INLAY_READS (METALNESS) },
  [NORMAL] = &inlay_normal_recipe,
  [EMISSION] = &inlay_emission_recipe,
  [SPECULAR] = &(const InlayRecipe){ "specular", mix_specular, INLAY_READS (SPECULAR_COLOR),
                                     INLAY_READS (SPECULAR), .is_color = TRUE },
  [TRANSMISSION] = &(const InlayRecipe){ "transmission", mix_transmission,
                                         .reads = INLAY_READS (TRANSMISSION) |
                                                  INLAY_READS (METALNESS) | READS_FILTER },
  [COAT] = &(const InlayRecipe){ "coat", mix_coat,
                                 .reads = INLAY_READS (COAT) | INLAY_READS (COAT_ROUGHNESS) },
  [SHEEN] = &(const InlayRecipe){ "sheen", mix_sheen, INLAY_READS (FUZZ) | INLAY_READS (FUZZ_COLOR),
                                  INLAY_READS (FUZZ_ROUGHNESS), .is_color = TRUE },
  [ANISOTROPY] = &(const InlayRecipe){ "anisotropy", mix_anisotropy,
                                       .reads = INLAY_READS (ANISOTROPY) | INLAY_READS (GRAIN) |
                                                INLAY_READS (ROUGHNESS) },
};

InlayBakedScene *
inlay_gltf_bake (const InlayExportJob *job, GError **error)
{
  return inlay_baked_scene_new (job, recipes, N_TEXTURES, error);
}

typedef struct {
  InlayGlb *glb;
  const InlayBakedMaterial *material;
  const InlayBakedTexture *textures;
  json_object *json;
  GPtrArray *losses;
  /* For each texture, one more than its index in the file. */
  guint added[N_TEXTURES];
} Writer;

static guint
add_texture (const Writer *self, guint which)
{
  g_autofree char *name = g_strjoin ("_", self->material->skin->name, recipes[which]->name, NULL);
  const guint wrap = self->material->repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE;
  guint image_index, sampler_index, index;
  json_object *image = inlay_glb_add (self->glb, "images", &image_index);
  json_object *sampler = inlay_glb_add (self->glb, "samplers", &sampler_index);
  json_object *texture = inlay_glb_add (self->glb, "textures", &index);

  inlay_json_set_string (image, "name", name);
  inlay_json_set_string (image, "mimeType", "image/png");
  inlay_json_set_integer (image, "bufferView",
                          inlay_glb_add_view (self->glb, self->textures[which].png, 0));
  inlay_json_set_integer (sampler, "magFilter", GL_LINEAR);
  inlay_json_set_integer (sampler, "minFilter", GL_LINEAR_MIPMAP_LINEAR);
  inlay_json_set_integer (sampler, "wrapS", wrap);
  inlay_json_set_integer (sampler, "wrapT", wrap);
  inlay_json_set_integer (texture, "source", image_index);
  inlay_json_set_integer (texture, "sampler", sampler_index);
  return index;
}

static void
set_texture (Writer *self, json_object *owner, const char *key, guint which)
{
  if (self->textures[which].png == NULL)
    return;
  if (self->added[which] == 0)
    self->added[which] = add_texture (self, which) + 1;
  inlay_json_set_integer (inlay_json_get_object (owner, key), "index", self->added[which] - 1);
}

/* Sets "STEMFactor" to @count channels from @first on, and "STEMTexture" if they vary. */
static void
set_input (Writer *self, json_object *owner, const char *stem, guint which, guint first,
           guint count)
{
  const InlayBakedTexture *texture = &self->textures[which];
  g_autofree char *factor_key = g_strconcat (stem, "Factor", NULL);
  g_autofree char *texture_key = g_strconcat (stem, "Texture", NULL);
  gboolean varies = FALSE;
  float factor[4];

  for (guint i = first; i < first + count; i++)
    varies |=
        texture->png != NULL && texture->ranges[i][1] > texture->ranges[i][0] + INLAY_FAINT / 8;
  for (guint i = first; i < first + count; i++)
    factor[i] = varies ? texture->factor[i] : CLAMP (texture->ranges[i][1], 0, 1);
  if (count == 1)
    inlay_json_set_float (owner, factor_key, factor[first]);
  else
    inlay_json_set_floats (owner, factor_key, factor + first, count);
  if (varies)
    set_texture (self, owner, texture_key, which);
}

/* Whether any of @count channels from @first on is anywhere other than @neutral. */
static gboolean
departs (const InlayBakedTexture *texture, guint first, guint count, float neutral)
{
  for (guint i = first; i < first + count; i++)
    if (texture->ranges[i][0] < neutral - INLAY_FAINT ||
        texture->ranges[i][1] > neutral + INLAY_FAINT)
      return TRUE;
  return FALSE;
}

static json_object *
extend (const Writer *self, const char *name)
{
  return inlay_glb_use_extension (self->glb, self->json, name);
}

static void
report (const Writer *self, const char *message)
{
  inlay_losses_add (self->losses, INLAY_LOSS_APPROXIMATED, self->material->skin->name, "%s",
                    message);
}

static void
set_sidedness_and_alpha (const Writer *self)
{
  const InlayState *state = &self->material->skin->worn->state;

  json_object_object_add (self->json, "doubleSided",
                          json_object_new_boolean (state->cull != INLAY_CULL_BACK));
  if (departs (&self->textures[BASE], 3, 1, 1))
    inlay_json_set_string (self->json, "alphaMode",
                           state->transparency == INLAY_TRANSPARENCY_MASKED ? "MASK" : "BLEND");
}

static void
set_emission (Writer *self)
{
  const InlayBakedTexture *emission = &self->textures[EMISSION];

  if (departs (emission, 0, 3, 0))
    set_input (self, self->json, "emissive", EMISSION, 0, 3);
  if (emission->strength > 1)
    inlay_json_set_float (extend (self, "KHR_materials_emissive_strength"), "emissiveStrength",
                          emission->strength);
}

/* glTF has one index for a material, and is thin or solid throughout. */
static void
set_refraction (Writer *self)
{
  const InlayBakedMaterial *material = self->material;
  const InlayLayerSummary *index =
      &material->summaries[INLAY_CHANNEL_IOR - INLAY_FIRST_BAKED_CHANNEL];
  const gboolean has_glass =
      material->skin->worn->program->leaf_parts & INLAY_LEAF_PART (INLAY_OP_LEAF_GLASS);
  const gboolean transmits = departs (&self->textures[TRANSMISSION], 0, 1, 0);
  const float ior = transmits && !has_glass ? 1 : MAX (index->mean[0], 1);

  if (fabsf (ior - DEFAULT_IOR) > INLAY_FAINT)
    inlay_json_set_float (extend (self, "KHR_materials_ior"), "ior", ior);
  if (index->high[0] > index->low[0] + 0.1f)
    report (self, _ ("An index of refraction that varies is now its mean"));
  if (!transmits)
    return;
  set_input (self, extend (self, "KHR_materials_transmission"), "transmission", TRANSMISSION, 0, 1);
  if (!has_glass) {
    report (self, _ ("A coloured filter is now thin glass that bends no light"));
  } else if (INLAY_MEAN (material, THIN_WALLED)[0] <
             0.5f * INLAY_MEAN (material, TRANSMISSION)[0]) {
    inlay_json_set_float (extend (self, "KHR_materials_volume"), "thicknessFactor",
                          inlay_mesh_get_size (material->skin->mesh) / 4);
    /* The boundary of a solid is seen only from outside. */
    json_object_object_del (self->json, "doubleSided");
  }
}

static void
set_layers (Writer *self)
{
  if (departs (&self->textures[SPECULAR], 3, 1, 1))
    set_input (self, extend (self, "KHR_materials_specular"), "specular", SPECULAR, 3, 1);
  if (departs (&self->textures[SPECULAR], 0, 3, 1))
    set_input (self, extend (self, "KHR_materials_specular"), "specularColor", SPECULAR, 0, 3);
  if (departs (&self->textures[COAT], 0, 1, 0)) {
    json_object *coat = extend (self, "KHR_materials_clearcoat");

    set_input (self, coat, "clearcoat", COAT, 0, 1);
    set_input (self, coat, "clearcoatRoughness", COAT, 1, 1);
    set_texture (self, coat, "clearcoatNormalTexture", NORMAL);
    report (self, _ ("A coat has glTF’s index of 1.5, and its colour is in the base’s"));
  }
  if (departs (&self->textures[SHEEN], 0, 3, 0)) {
    set_input (self, extend (self, "KHR_materials_sheen"), "sheenColor", SHEEN, 0, 3);
    set_input (self, extend (self, "KHR_materials_sheen"), "sheenRoughness", SHEEN, 3, 1);
    report (self, _ ("Fuzz is now glTF’s sheen"));
  }
}

static void
set_anisotropy (Writer *self)
{
  const float *factor = self->textures[ANISOTROPY].factor;
  json_object *json = extend (self, "KHR_materials_anisotropy");

  inlay_json_set_float (json, "anisotropyStrength", factor[2]);
  if (self->textures[ANISOTROPY].png == NULL)
    inlay_json_set_float (json, "anisotropyRotation", atan2f (factor[1] - 0.5f, factor[0] - 0.5f));
  set_texture (self, json, "anisotropyTexture", ANISOTROPY);
  report (self, _ ("Anisotropy is weaker, as glTF’s widens a reflection but cannot narrow it"));
}

gboolean
inlay_gltf_material_needs_tangents (const InlayBakedMaterial *material)
{
  return !material->is_unlit && (material->textures[NORMAL].png != NULL ||
                                 departs (&material->textures[ANISOTROPY], 2, 1, 0));
}

static void
set_lit (Writer *self, json_object *pbr)
{
  inlay_json_set_float (pbr, "roughnessFactor", self->textures[FINISH].factor[1]);
  inlay_json_set_float (pbr, "metallicFactor", self->textures[FINISH].factor[2]);
  set_texture (self, pbr, "metallicRoughnessTexture", FINISH);
  set_texture (self, self->json, "normalTexture", NORMAL);
  set_emission (self);
  set_refraction (self);
  set_layers (self);
  if (departs (&self->textures[ANISOTROPY], 2, 1, 0))
    set_anisotropy (self);
  if (self->material->skin->worn->program->leaf_parts & INLAY_CLASSIC_LEAF_PARTS)
    report (self, _ ("Classic shading is now the nearest physical material"));
}

guint
inlay_gltf_add_material (InlayGlb *glb, const InlayBakedMaterial *material, GPtrArray *losses)
{
  guint index;
  Writer self = { glb, material, material->textures, inlay_glb_add (glb, "materials", &index),
                  .losses = losses };
  json_object *pbr = inlay_json_get_object (self.json, "pbrMetallicRoughness");

  inlay_json_set_string (self.json, "name", material->skin->name);
  set_input (&self, pbr, "baseColor", BASE, 0, 4);
  set_sidedness_and_alpha (&self);
  if (!material->is_unlit) {
    set_lit (&self, pbr);
    return index;
  }
  inlay_json_set_float (pbr, "metallicFactor", 0);
  extend (&self, "KHR_materials_unlit");
  if (material->textures[EMISSION].strength > 1)
    report (&self, _ ("An unlit colour above 1 is clipped"));
  return index;
}
