#include "core/assets/mesh/reader/collada-look.h"

/* Returns the path of its image, as written. */
static const char *
read_term (const ColladaEffect *effect, const char *name, float *numbers, guint count)
{
  const ColladaTerm term = collada_effect_get_term (effect, name);

  for (guint i = 0; i < MIN (count, term.n_numbers); i++)
    numbers[i] = (float) term.numbers[i];
  return term.reference;
}

static const char *
read_transparency (const ColladaEffect *effect, InlayLook *look)
{
  const char *mode = collada_effect_get_opaque_mode (effect);
  const gboolean zero_is_opaque = g_str_has_suffix (mode, "_ZERO");
  float color[4] = { 1, 1, 1, 1 }, amount = 1;
  const char *reference = read_term (effect, "transparent", color, 4);

  read_term (effect, "transparency", &amount, 1);
  if (collada_effect_is_inverted (effect))
    amount = 1 - amount;

  look->mask_is_alpha = !g_str_has_prefix (mode, "RGB");
  amount *= look->mask_is_alpha
                ? color[3]
                : 0.212671f * color[0] + 0.715160f * color[1] + 0.072169f * color[2];
  look->opacity = zero_is_opaque ? 1 - amount : amount;
  look->masked_opacity = zero_is_opaque ? 1 : 0;

  /* Other exporters invert it too. Only a file that states its mode is believed to be invisible. */
  if (look->opacity <= 0 && mode[0] == '\0')
    look->opacity = 1;
  return reference;
}

static void
read_placement (const ColladaEffect *effect, InlayLook *look)
{
  const ColladaTerm diffuse = collada_effect_get_term (effect, "diffuse");

  if (strstr (diffuse.wraps[0], "MIRROR") != NULL)
    look->wrap = INLAY_LOOK_WRAP_MIRROR;
  else if (strstr (diffuse.wraps[0], "CLAMP") && strstr (diffuse.wraps[1], "CLAMP"))
    look->wrap = INLAY_LOOK_WRAP_CLAMP;

  for (guint i = 0; i < 2; i++) {
    look->uv_scale[i] = (float) diffuse.uv_scale[i];
    look->uv_offset[i] = (float) diffuse.uv_offset[i];
  }
}

void
collada_read_look (const ColladaEffect *effect, FileSearch *search, InlayLook *look)
{
  ClassicShading shading = { 0 };

  if (effect->profile == NULL)
    return;

  if (xml_find (effect->profile, "constant") != NULL)
    memset (look->color, 0, sizeof look->color);
  shading.color_reference = read_term (effect, "diffuse", look->color, 3);
  shading.emission_reference = read_term (effect, "emission", look->emission, 3);
  shading.opacity_reference = read_transparency (effect, look);
  if (xml_find (effect->profile, "lambert") == NULL)
    read_term (effect, "specular", shading.specular, 3);
  read_term (effect, "shininess", &shading.exponent, 1);
  look_apply_classic (look, &shading, search);
  read_placement (effect, look);
}
