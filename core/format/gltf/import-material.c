#include "core/format/gltf/import-material.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define COAT_IOR 1.5
/* Less than a step of a 16-bit image. */
#define CUTOFF_MARGIN 1e-5

typedef struct {
  const InlayGltfSource *source;
  InlayDraft *draft;
  json_object *json;
  /* Of the base colour's texture. It is the only one that the mesh keeps. */
  int uv_set;
  /* The reflectance node. */
  const char *surface;
  InlayValue roughness;
} Material;

static json_object *
extension (const Material *self, const char *name)
{
  g_autofree char *full = g_strconcat ("KHR_materials_", name, NULL);

  return inlay_gltf_get_extension (self->json, full);
}

static double
number (const Material *self, json_object *owner, const char *key, double otherwise)
{
  return inlay_gltf_read_number (self->source, owner, key, otherwise);
}

static InlayValue
color (const Material *self, json_object *owner, const char *key, double otherwise)
{
  InlayValue value = inlay_draft_grey (otherwise);

  inlay_gltf_read_numbers (self->source, owner, key, value.numbers, 3);
  return value;
}

static void
leave_out (const Material *self, const char *what)
{
  inlay_draft_report (self->draft, INLAY_FINDING_NOT_IMPORTED, _ ("“%s” is left out."), what);
}

static InlayMap
map (const Material *self, json_object *owner, const char *key)
{
  json_object *info = gltf_get (owner, key);

  if (info == NULL || inlay_gltf_get_uv_set (info) == self->uv_set)
    return inlay_gltf_read_map (self->source, info);
  inlay_draft_report (self->draft, INLAY_FINDING_NOT_IMPORTED,
                      _ ("“%s” is left out: it follows another set of uvs than the colour does."),
                      key);
  return INLAY_MAP_INIT;
}

static void
set (const Material *self, const char *input, InlayValue value)
{
  inlay_draft_set (self->draft, self->surface, input, value);
}

/* Sets @input to "STEMFactor" times that @output of "STEMTexture". */
static void
set_product (const Material *self, const char *input, json_object *owner, const char *stem,
             const char *output, double otherwise)
{
  g_autofree char *factor_key = g_strconcat (stem, "Factor", NULL);
  g_autofree char *texture_key = g_strconcat (stem, "Texture", NULL);
  const InlayValue factor = g_str_equal (output, "color")
                                ? color (self, owner, factor_key, otherwise)
                                : inlay_value_number (number (self, owner, factor_key, otherwise));
  const InlayMap image = map (self, owner, texture_key);

  set (self, input,
       inlay_draft_scale (self->draft, input,
                          inlay_draft_read_map (self->draft, &image, input, output), factor));
}

static void
set_metal_and_roughness (Material *self, json_object *pbr)
{
  InlayMap image = map (self, pbr, "metallicRoughnessTexture");

  image.fallback = inlay_value_numbers ((const double[]){ 1, 1, 0 }, 3);
  self->roughness = inlay_draft_scale (
      self->draft, "roughness", inlay_draft_read_map (self->draft, &image, "finish", "g"),
      inlay_value_number (number (self, pbr, "roughnessFactor", 1)));
  set (self, "roughness", self->roughness);
  set (self, "metallic",
       inlay_draft_scale (self->draft, "metallic",
                          inlay_draft_read_map (self->draft, &image, "finish", "b"),
                          inlay_value_number (number (self, pbr, "metallicFactor", 1))));
}

static void
set_gloss (const Material *self, json_object *old)
{
  const InlayMap image = map (self, old, "specularGlossinessTexture");
  const InlayValue gloss = inlay_draft_scale (
      self->draft, "gloss", inlay_draft_read_map (self->draft, &image, "gloss", "alpha"),
      inlay_value_number (number (self, old, "glossinessFactor", 1)));

  set (self, "roughness",
       gloss.kind == INLAY_VALUE_LINK
           ? INLAY_DRAFT_ADD (self->draft, "subtract", "roughness", { "a", inlay_value_number (1) },
                              { "b", gloss })
           : inlay_value_number (1 - gloss.numbers[0]));
  inlay_draft_report (self->draft, INLAY_FINDING_NOT_IMPORTED, "%s",
                      _ ("A specular and glossiness material keeps its colour and gloss, but "
                         "reflects as plastic does."));
}

static void
set_emission (const Material *self)
{
  const double strength =
      number (self, extension (self, "emissive_strength"), "emissiveStrength", 1);
  InlayValue factor = color (self, self->json, "emissiveFactor", 0);
  InlayMap image = map (self, self->json, "emissiveTexture");

  for (guint i = 0; i < 3; i++)
    factor.numbers[i] *= strength;
  image.fallback = inlay_draft_grey (0);
  set (self, "emission",
       inlay_draft_scale (self->draft, "emission",
                          inlay_draft_read_map (self->draft, &image, "emission", "color"), factor));
}

static InlayValue
occlude (const Material *self, InlayValue base)
{
  const InlayMap image = map (self, self->json, "occlusionTexture");
  const double strength = number (self, gltf_get (self->json, "occlusionTexture"), "strength", 1);
  InlayValue share = inlay_draft_read_map (self->draft, &image, "occlusion", "r");

  if (share.kind == INLAY_VALUE_UNSET)
    return base;
  inlay_draft_note (self->draft, _ ("An occlusion texture darkens the colour, under any light."));
  share =
      INLAY_DRAFT_ADD (self->draft, "mix", "occlusion_strength", { "a", inlay_value_number (1) },
                       { "b", share }, { "t", inlay_value_number (strength) });
  return INLAY_DRAFT_ADD (self->draft, "multiply", "occluded", { "a", base }, { "b", share });
}

static gboolean
is_solid_glass (const Material *self)
{
  return extension (self, "transmission") != NULL &&
         number (self, extension (self, "volume"), "thicknessFactor", 0) > 0;
}

/* Light crosses a solid's surface twice, and loses half of what the inside takes each time. */
static InlayValue
attenuate (const Material *self, InlayValue base)
{
  json_object *volume = extension (self, "volume");
  const double distance = number (self, volume, "attenuationDistance", 0);
  InlayValue tint = color (self, volume, "attenuationColor", 1);

  if (!is_solid_glass (self) || distance <= 0)
    return base;
  for (guint i = 0; i < 3; i++) {
    tint.numbers[i] = pow (CLAMP (tint.numbers[i], 0, 1),
                           number (self, volume, "thicknessFactor", 0) / distance / 2);
    if (base.kind == INLAY_VALUE_NUMBERS)
      tint.numbers[i] *= base.numbers[i];
  }
  inlay_draft_note (self->draft, _ ("A volume’s colour tints its surface, whatever its depth."));
  return inlay_draft_scale (self->draft, "transmission_color",
                            base.kind == INLAY_VALUE_LINK ? base : INLAY_NO_VALUE, tint);
}

static void
set_refraction (const Material *self, InlayValue base)
{
  const double ior = number (self, extension (self, "ior"), "ior", 1.5);

  /* 0 stands for infinity. */
  set (self, "ior", inlay_value_number (ior == 0 ? 100 : ior));
  if (extension (self, "transmission") == NULL)
    return;
  set_product (self, "transmission", extension (self, "transmission"), "transmission", "r", 0);
  set (self, "transmission_color", attenuate (self, base));
  set (self, "thin_walled", inlay_value_boolean (!is_solid_glass (self)));
}

static void
set_specular (const Material *self, json_object *specular)
{
  set_product (self, "specular", specular, "specular", "alpha", 1);
  set_product (self, "specular_color", specular, "specularColor", "color", 1);
}

static void
set_coat (const Material *self, json_object *coat)
{
  json_object *normals = gltf_get (coat, "clearcoatNormalTexture");

  set_product (self, "coat", coat, "clearcoat", "r", 0);
  set_product (self, "coat_roughness", coat, "clearcoatRoughness", "g", 0);
  set (self, "coat_ior", inlay_value_number (COAT_IOR));
  set (self, "coat_darkening", inlay_value_number (0));
  if (json_object_equal (normals, gltf_get (self->json, "normalTexture")))
    return;
  if (normals != NULL)
    leave_out (self, "clearcoatNormalTexture");
  else if (json_object_get_double (gltf_get (coat, "clearcoatFactor")) > 0)
    inlay_draft_note (self->draft, _ ("A coat follows the normal of its base, and not its own."));
}

/* Black sheen is none, but black fuzz is soot. So the colour's strength is the fuzz's amount. */
static void
set_sheen (const Material *self, json_object *sheen)
{
  const InlayMap image = map (self, sheen, "sheenColorTexture");
  InlayValue tint = color (self, sheen, "sheenColorFactor", 0);
  const double most = MAX (MAX (tint.numbers[0], tint.numbers[1]), tint.numbers[2]);
  InlayValue texel, strength = INLAY_NO_VALUE;

  if (most <= 0)
    return;
  for (guint i = 0; i < 3; i++)
    tint.numbers[i] /= most;
  texel = inlay_draft_read_map (self->draft, &image, "sheen", "color");
  if (texel.kind == INLAY_VALUE_LINK) {
    inlay_draft_set (self->draft, texel.text, "color_space", inlay_value_string ("srgb"));
    strength = INLAY_DRAFT_ADD (self->draft, "to_hsv", "sheen_hsv", { "color", texel });
    strength = INLAY_DRAFT_ADD (self->draft, "separate", "sheen_value", { "vector", strength });
    strength = inlay_value_link (strength.text, "z");
    texel = INLAY_DRAFT_ADD (self->draft, "divide", "sheen_hue", { "a", texel }, { "b", strength });
  }
  set (self, "fuzz", inlay_draft_scale (self->draft, "fuzz", strength, inlay_value_number (most)));
  set (self, "fuzz_color", inlay_draft_scale (self->draft, "fuzz_color", texel, tint));
  set_product (self, "fuzz_roughness", sheen, "sheenRoughness", "alpha", 0);
}

static InlayValue
calculate (const Material *self, const char *type, InlayValue a, InlayValue b)
{
  return INLAY_DRAFT_ADD (self->draft, type, "anisotropy_step", { "a", a }, { "b", b });
}

/* The inverse of the export's rule: 1 - (narrow / wide)², where wide is mix (narrow, 1, s²). */
static InlayValue
find_stretch (const Material *self, InlayValue strength)
{
  const InlayValue one = inlay_value_number (1);
  InlayValue narrow, wide, ratio;

  if (strength.kind != INLAY_VALUE_LINK && self->roughness.kind != INLAY_VALUE_LINK) {
    const double width = CLAMP (pow (self->roughness.numbers[0], 2), 1e-4, 1);

    return inlay_value_number (
        1 - pow (width / (width + pow (strength.numbers[0], 2) * (1 - width)), 2));
  }
  narrow = calculate (self, "multiply", self->roughness, self->roughness);
  strength = calculate (self, "multiply", strength, strength);
  wide = INLAY_DRAFT_ADD (self->draft, "mix", "anisotropy_step", { "a", narrow }, { "b", one },
                          { "t", strength });
  ratio = calculate (self, "divide", narrow, wide);
  return calculate (self, "subtract", one, calculate (self, "multiply", ratio, ratio));
}

/* The texture has a direction in red and green, and a strength in blue. */
static void
set_anisotropy (const Material *self, json_object *json)
{
  const InlayValue half = inlay_value_number (0.5);
  InlayValue angle = inlay_value_number (number (self, json, "anisotropyRotation", 0) * 180 / G_PI);
  InlayMap image = map (self, json, "anisotropyTexture");
  InlayValue strength;

  image.fallback = inlay_value_numbers ((const double[]){ 1, 0.5, 1 }, 3);
  strength = inlay_draft_read_map (self->draft, &image, "anisotropy", "b");
  if (strength.kind == INLAY_VALUE_LINK) {
    const InlayValue x = calculate (self, "subtract", inlay_value_link (strength.text, "r"), half);
    const InlayValue y = calculate (self, "subtract", inlay_value_link (strength.text, "g"), half);

    angle = calculate (self, "add", calculate (self, "arc_tangent", y, x), angle);
  }
  strength = inlay_draft_scale (self->draft, "anisotropy", strength,
                                inlay_value_number (number (self, json, "anisotropyStrength", 0)));
  set (self, "anisotropy", find_stretch (self, strength));
  set (self, "anisotropy_rotation", angle);
}

static void
read_extensions (const Material *self)
{
  static const struct {
    const char *name;
    /* NULL if it is read elsewhere. */
    void (*read) (const Material *self, json_object *json);
  } known[] = {
    { "KHR_materials_anisotropy", set_anisotropy },
    { "KHR_materials_clearcoat", set_coat },
    { "KHR_materials_sheen", set_sheen },
    { "KHR_materials_specular", set_specular },
    { "KHR_materials_pbrSpecularGlossiness", set_gloss },
    { "KHR_materials_emissive_strength", NULL },
    { "KHR_materials_ior", NULL },
    { "KHR_materials_transmission", NULL },
    { "KHR_materials_volume", NULL },
  };
  json_object *extensions = gltf_get (self->json, "extensions");

  if (!json_object_is_type (extensions, json_type_object))
    return;
  json_object_object_foreach (extensions, name, json)
  {
    guint i = 0;

    while (i < G_N_ELEMENTS (known) && !g_str_equal (known[i].name, name))
      i++;
    if (i == G_N_ELEMENTS (known))
      leave_out (self, name);
    else if (known[i].read != NULL)
      known[i].read (self, json);
  }
}

static void
set_lit (Material *self, InlayValue base)
{
  set (self, "color", occlude (self, base));
  if (extension (self, "pbrSpecularGlossiness") == NULL)
    set_metal_and_roughness (self, gltf_get (self->json, "pbrMetallicRoughness"));
  set_emission (self);
  set_refraction (self, base);
  read_extensions (self);
  inlay_draft_add_bump (self->draft, map (self, self->json, "normalTexture"), INLAY_BUMP_NORMALS,
                        number (self, gltf_get (self->json, "normalTexture"), "scale", 1));
}

static InlayValue
add_state (const Material *self, const char *alpha_mode)
{
  InlayValue state = INLAY_NO_VALUE;

  /* Rays must meet the inside of a solid. An opaque surface needs no order for its two sides. */
  if (!json_object_get_boolean (gltf_get (self->json, "doubleSided"))) {
    if (!is_solid_glass (self))
      state = INLAY_DRAFT_ADD (self->draft, "face_state", "faces",
                               { "cull", inlay_value_string ("back") });
  } else if (g_str_equal (alpha_mode, "BLEND")) {
    state = INLAY_DRAFT_ADD (self->draft, "face_state", "faces",
                             { "double_sided", inlay_value_boolean (TRUE) });
  }
  if (!g_str_equal (alpha_mode, "MASK"))
    return state;

  /* We discard an alpha that equals the threshold, and glTF keeps it. */
  const double threshold = number (self, self->json, "alphaCutoff", 0.5) - CUTOFF_MARGIN;

  return INLAY_DRAFT_ADD (self->draft, "transparency_state", "cutout", { "state", state },
                          { "mode", inlay_value_string (threshold < 0 ? "none" : "masked") },
                          { "threshold", inlay_value_number (CLAMP (threshold, 0, 1)) });
}

void
inlay_gltf_import_material (const InlayGltfSource *source, json_object *json)
{
  InlayDraft *draft = source->draft;
  Material self = { source, draft, .json = json, .roughness = inlay_value_number (1) };
  json_object *old = extension (&self, "pbrSpecularGlossiness");
  json_object *pbr = old ?: gltf_get (json, "pbrMetallicRoughness");
  json_object *texture = gltf_get (pbr, old != NULL ? "diffuseTexture" : "baseColorTexture");
  const gboolean is_unlit = extension (&self, "unlit") != NULL;
  const char *alpha_mode = gltf_get_string (json, "alphaMode");
  const InlayValue surface =
      INLAY_DRAFT_ADD (draft, is_unlit ? "constant" : "pbr", "surface", { 0 });
  InlayMap image = inlay_gltf_read_map (source, texture);
  double factor[4] = { 1, 1, 1, 1 };
  InlayValue base;

  self.surface = surface.text;
  self.uv_set = inlay_gltf_get_uv_set (texture);
  image.keeps_alpha = g_str_equal (alpha_mode, "BLEND") || g_str_equal (alpha_mode, "MASK");
  inlay_gltf_read_numbers (source, pbr, old != NULL ? "diffuseFactor" : "baseColorFactor", factor,
                           4);
  base = inlay_draft_scale (draft, "color", inlay_draft_read_map (draft, &image, "color", "color"),
                            inlay_value_numbers (factor, 3));
  if (is_unlit)
    set (&self, "color", base);
  else
    set_lit (&self, base);

  inlay_draft_set (draft, draft->material, "reflectance", surface);
  if (image.keeps_alpha)
    inlay_draft_set (draft, draft->material, "transparency",
                     inlay_draft_scale (draft, "alpha",
                                        inlay_draft_read_map (draft, &image, "color", "alpha"),
                                        inlay_value_number (factor[3])));
  inlay_draft_set (draft, draft->material, "state", add_state (&self, alpha_mode));
}
