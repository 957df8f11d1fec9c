#include "core/format/collada/export-effect.h"

#include <glib/gi18n-lib.h>

#include "core/format/collada/elements.h"

#define MOST_EXPONENT 1000
#define DIELECTRIC_REFLECTANCE 0.04f
/* The opacity that stands for clear glass. */
#define GLASS_OPACITY 0.3f

enum {
  EMISSION,
  DIFFUSE,
  SPECULAR,
  TRANSPARENT,
  NORMAL,
  N_TEXTURES
};

/* Blinn's exponent n has the width of alpha = √(2 / (n + 2)). */
static float
find_exponent (float roughness)
{
  const float alpha = roughness * roughness, exponent = 2 / MAX (alpha * alpha, 1e-6f) - 2;

  return CLAMP (exponent, 1, MOST_EXPONENT);
}

/* Most viewers have nothing for a metal to reflect, so it keeps its colour as a diffuse one. */
static void
mix_diffuse (const InlayTexel *texel, float rgba[4])
{
  for (guint i = 0; i < 3; i++)
    rgba[i] = inlay_texel_get_base_color (texel, i);
}

/* A highlight of colour k and exponent n holds about 8 k / (n + 8) of the light. An effect has one
 * exponent, so a rougher place gets a dimmer highlight and not a wider one. */
static void
mix_specular (const InlayTexel *texel, float rgba[4])
{
  const float roughness = INLAY_TEXEL (texel, ROUGHNESS, 0);
  const float mean = INLAY_MEAN (texel->material, ROUGHNESS)[0];
  const float gain = (find_exponent (MAX (roughness, mean)) + 8) / 8;
  const float metal = INLAY_TEXEL (texel, METALNESS, 0);

  for (guint i = 0; i < 3; i++) {
    const float plain = DIELECTRIC_REFLECTANCE * INLAY_TEXEL (texel, SPECULAR, 0) *
                        INLAY_TEXEL (texel, SPECULAR_COLOR, i);

    rgba[i] = (1 - metal) * MIN (gain * plain, 1) + metal * INLAY_TEXEL (texel, COLOR, i);
  }
}

/* The colour repeats the alpha, for readers that take its lightness. */
static void
mix_transparent (const InlayTexel *texel, float rgba[4])
{
  const InlayState *state = &texel->material->skin->worn->state;
  float alpha = inlay_texel_get_opacity (texel);

  if (state->transparency != INLAY_TRANSPARENCY_MASKED &&
      state->transparency != INLAY_TRANSPARENCY_NONE) {
    const float left = 1 - INLAY_TEXEL (texel, THROUGH, 1);

    alpha = MIN (alpha, left);
  }
  alpha *= 1 - (1 - GLASS_OPACITY) * INLAY_TEXEL (texel, TRANSMISSION, 0);
  rgba[0] = rgba[1] = rgba[2] = rgba[3] = alpha;
}

static const InlayRecipe *const recipes[N_TEXTURES] = {
  [EMISSION] = &inlay_emission_recipe,
  [DIFFUSE] = &(const InlayRecipe){ "diffuse", mix_diffuse,
                                    INLAY_READS (COLOR) | INLAY_READS (TRANSMISSION) |
                                        INLAY_READS (TRANSMISSION_COLOR) | INLAY_READS (COAT) |
                                        INLAY_READS (COAT_COLOR),
                                    .is_color = TRUE },
  [SPECULAR] = &(const InlayRecipe){ "specular", mix_specular,
                                     INLAY_READS (COLOR) | INLAY_READS (ROUGHNESS) |
                                         INLAY_READS (METALNESS) | INLAY_READS (SPECULAR) |
                                         INLAY_READS (SPECULAR_COLOR),
                                     .is_color = TRUE },
  [TRANSPARENT] =
      &(const InlayRecipe){ "opacity", mix_transparent,
                            .alpha_reads = INLAY_READS (OPACITY) | INLAY_READS (THROUGH) |
                                           INLAY_READS (TRANSMISSION) },
  [NORMAL] = &inlay_normal_recipe,
};

InlayBakedScene *
inlay_collada_bake (const InlayExportJob *job, GError **error)
{
  return inlay_baked_scene_new (job, recipes, N_TEXTURES, error);
}

typedef struct {
  const InlayExportJob *job;
  const InlayBakedMaterial *material;
  const char *id;
  xmlNode *profile;
} Effect;

static gboolean
has_picture (const Effect *self, guint which)
{
  return self->material->textures[which].png != NULL &&
         (!self->material->is_unlit || which == EMISSION || which == TRANSPARENT);
}

static gboolean
add_sampler (const Effect *self, guint which, xmlNode *images, GError **error)
{
  GBytes *png = self->material->textures[which].png;
  const char *wrap = self->material->repeats ? "WRAP" : "CLAMP";
  g_autofree char *name = g_strjoin ("_", self->id, recipes[which]->name, NULL);
  g_autofree char *path = inlay_export_job_choose_path (self->job, name, ".png");
  g_autofree char *file = g_path_get_basename (path);
  g_autofree char *uri = g_uri_escape_string (file, NULL, FALSE);
  g_autofree char *image = g_strjoin (".", self->id, recipes[which]->name, NULL);
  g_autofree char *surface = g_strconcat (recipes[which]->name, "-surface", NULL);
  xmlNode *element = inlay_collada_add (images, "image", NULL, "id", image, NULL);

  inlay_collada_add (element, "init_from", uri, NULL);
  element = inlay_collada_add (self->profile, "newparam", NULL, "sid", surface, NULL);
  element = inlay_collada_add (element, "surface", NULL, "type", "2D", NULL);
  inlay_collada_add (element, "init_from", image, NULL);

  element = inlay_collada_add (self->profile, "newparam", NULL, NULL);
  inlay_collada_set (element, "sid", "%s-sampler", recipes[which]->name);
  element = inlay_collada_add (element, "sampler2D", NULL, NULL);
  inlay_collada_add (element, "source", surface, NULL);
  inlay_collada_add (element, "wrap_s", wrap, NULL);
  inlay_collada_add (element, "wrap_t", wrap, NULL);
  inlay_collada_add (element, "minfilter", "LINEAR_MIPMAP_LINEAR", NULL);
  inlay_collada_add (element, "magfilter", "LINEAR", NULL);
  return inlay_outputs_add (self->job->outputs, path, g_bytes_get_data (png, NULL),
                            g_bytes_get_size (png), error);
}

static void
set_color (const Effect *self, xmlNode *term, guint which)
{
  if (has_picture (self, which))
    inlay_collada_set (
        inlay_collada_add (term, "texture", NULL, "texcoord", INLAY_COLLADA_UV, NULL), "texture",
        "%s-sampler", recipes[which]->name);
  else
    inlay_collada_add_floats (term, "color", self->material->textures[which].factor, 4);
}

static gboolean
is_black (const InlayBakedTexture *texture)
{
  return texture->ranges[0][1] + texture->ranges[1][1] + texture->ranges[2][1] < INLAY_FAINT;
}

/* Both elements, and A_ONE spelt out, is the one form that readers agree on. Some ignore the colour
 * and others the number, so a constant goes in the number, and the colour is white. */
static void
add_transparency (const Effect *self, xmlNode *shader)
{
  const gboolean varies = has_picture (self, TRANSPARENT);
  xmlNode *transparent = inlay_collada_add (shader, "transparent", NULL, "opaque", "A_ONE", NULL);

  if (varies)
    set_color (self, transparent, TRANSPARENT);
  else
    inlay_collada_add (transparent, "color", "1 1 1 1", NULL);
  inlay_collada_add_floats (shader, "transparency/float",
                            &self->material->textures[TRANSPARENT].factor[3], 1);
}

static void
add_technique (const Effect *self)
{
  const InlayBakedMaterial *material = self->material;
  const gboolean shines = !material->is_unlit && !is_black (&material->textures[SPECULAR]);
  const char *model = material->is_unlit ? "constant" : shines ? "blinn" : "lambert";
  xmlNode *technique = inlay_collada_add (self->profile, "technique", NULL, "sid", "common", NULL);
  xmlNode *shader = inlay_collada_add (technique, model, NULL, NULL);

  set_color (self, inlay_collada_add (shader, "emission", NULL, NULL), EMISSION);
  if (!material->is_unlit)
    set_color (self, inlay_collada_add (shader, "diffuse", NULL, NULL), DIFFUSE);
  if (shines) {
    set_color (self, inlay_collada_add (shader, "specular", NULL, NULL), SPECULAR);
    inlay_collada_add_floats (shader, "shininess/float",
                              &(float){ find_exponent (INLAY_MEAN (material, ROUGHNESS)[0]) }, 1);
  }
  add_transparency (self, shader);
  if (has_picture (self, NORMAL)) {
    xmlNode *extra =
        inlay_collada_add (technique, "extra/technique", NULL, "profile", "FCOLLADA", NULL);

    set_color (self, inlay_collada_add (extra, "bump", NULL, "bumptype", "NORMALMAP", NULL),
               NORMAL);
  }
}

static void
report (const Effect *self)
{
  const InlayBakedMaterial *material = self->material;
  const guint parts = material->skin->worn->program->leaf_parts;
  const float *through = INLAY_MEAN (material, THROUGH);
  const float clear = 1 - INLAY_MEAN (material, OPACITY)[0];
  const struct {
    gboolean applies;
    InlayLossKind kind;
    const char *message;
  } entries[] = {
    { parts != 0, INLAY_LOSS_APPROXIMATED,
      _ ("Gloss and metal are now a highlight with one exponent, and nothing is mirrored") },
    { (parts & INLAY_LEAF_PART (INLAY_OP_LEAF_GLASS)) != 0, INLAY_LOSS_APPROXIMATED,
      _ ("Glass is now plain transparency, which bends no light") },
    { (parts & (INLAY_LEAF_PART (INLAY_OP_LEAF_COAT) | INLAY_LEAF_PART (INLAY_OP_LEAF_FUZZ) |
                INLAY_LEAF_PART (INLAY_OP_LEAF_GRAIN))) != 0,
      INLAY_LOSS_DROPPED, _ ("A coat’s reflections, fuzz and anisotropy are left out") },
    { ABS (through[0] - clear) + ABS (through[1] - clear) + ABS (through[2] - clear) > 0.02f,
      INLAY_LOSS_APPROXIMATED, _ ("Coloured transparency is now grey") },
    { material->textures[EMISSION].strength > 1, INLAY_LOSS_APPROXIMATED,
      _ ("Emission above 1 is scaled down") },
    { material->skin->worn->state.transparency == INLAY_TRANSPARENCY_MASKED,
      INLAY_LOSS_APPROXIMATED, _ ("Masked transparency is now blended, with a sharp edge") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (entries); i++)
    if (entries[i].applies)
      inlay_losses_add (self->job->losses, entries[i].kind, material->skin->name, "%s",
                        entries[i].message);
}

gboolean
inlay_collada_add_effect (const InlayExportJob *job, const InlayBakedMaterial *material,
                          const char *id, xmlNode *effects, xmlNode *images, GError **error)
{
  xmlNode *effect = inlay_collada_add (effects, "effect", NULL, "id", id, NULL);
  const Effect self = { job, material, id,
                        inlay_collada_add (effect, "profile_COMMON", NULL, NULL) };

  for (guint i = 0; i < N_TEXTURES; i++)
    if (has_picture (&self, i) && !add_sampler (&self, i, images, error))
      return FALSE;
  add_technique (&self);
  inlay_collada_add (
      inlay_collada_add (self.profile, "extra/technique", NULL, "profile", "GOOGLEEARTH", NULL),
      "double_sided", material->skin->worn->state.cull != INLAY_CULL_BACK ? "1" : "0", NULL);
  report (&self);
  return TRUE;
}
