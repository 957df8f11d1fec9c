#include "core/assets/mesh/reader/looks.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>
#include <math.h>

#include "core/assets/mesh/mesh-private.h"

#define MAX_EMISSION 1e6f

typedef const struct aiMaterial Material;

/* The three arguments after @material are one of Assimp's AI_MATKEY macros. */
static float
get_number (Material *material, const char *key, guint type, guint index, float fallback)
{
  float number;

  if (aiGetMaterialFloatArray (material, key, type, index, &number, NULL) != aiReturn_SUCCESS)
    return fallback;
  return isfinite (number) ? number : fallback;
}

static void
get_color (Material *material, const char *key, guint type, guint index, float limit,
           float color[3])
{
  struct aiColor4D found;

  if (aiGetMaterialColor (material, key, type, index, &found) == aiReturn_SUCCESS) {
    color[0] = fminf (fmaxf (found.r, 0), limit);
    color[1] = fminf (fmaxf (found.g, 0), limit);
    color[2] = fminf (fmaxf (found.b, 0), limit);
  }
}

static char *
get_text (Material *material, const char *key, guint type, guint index)
{
  struct aiString text;

  if (aiGetMaterialString (material, key, type, index, &text) != aiReturn_SUCCESS)
    return g_strdup ("");
  return g_strndup (text.data, text.length);
}

/* Sets @path if the material names such an image, and returns whether that exists. */
static gboolean
get_image (const Import *import, Material *material, enum aiTextureType type, char **path)
{
  g_autofree char *reference = get_text (material, AI_MATKEY_TEXTURE (type, 0));
  g_autofree char *folder = NULL;

  if (reference[0] == '\0')
    return FALSE;
  *path = reference[0] == '*' ? g_strconcat (import->path, "#", reference + 1, NULL)
                              : file_search_find (import->search, reference);
  if (*path != NULL)
    return TRUE;

  folder = g_path_get_dirname (import->path);
  *path = g_canonicalize_filename (reference, folder);
  return FALSE;
}

static void
set_grey (float color[3], float grey)
{
  color[0] = color[1] = color[2] = grey;
}

static gboolean
is_black (const float color[3])
{
  return color[0] == 0 && color[1] == 0 && color[2] == 0;
}

/* The colour image's placement serves for all of them. */
static void
read_placement (InlayLook *look, Material *material)
{
  const int wrap = (int) get_number (material, AI_MATKEY_MAPPINGMODE_U_DIFFUSE (0), 0);
  const int wrap_v = (int) get_number (material, AI_MATKEY_MAPPINGMODE_V_DIFFUSE (0), 0);
  struct aiUVTransform place;

  if (wrap == wrap_v && wrap == aiTextureMapMode_Clamp)
    look->wrap = INLAY_LOOK_WRAP_CLAMP;
  else if (wrap == aiTextureMapMode_Mirror || wrap_v == aiTextureMapMode_Mirror)
    look->wrap = INLAY_LOOK_WRAP_MIRROR;

  if (aiGetMaterialUVTransform (material, AI_MATKEY_UVTRANSFORM_DIFFUSE (0), &place) ==
          aiReturn_SUCCESS &&
      isnormal (place.mScaling.x) && isnormal (place.mScaling.y) &&
      isfinite (place.mTranslation.x + place.mTranslation.y)) {
    look->uv_scale[0] = place.mScaling.x;
    look->uv_scale[1] = place.mScaling.y;
    look->uv_offset[0] = place.mTranslation.x;
    look->uv_offset[1] = place.mTranslation.y;
  }
}

static void
read_gltf (Part *part, const Import *import, Material *material)
{
  g_autofree char *alpha_mode = get_text (material, AI_MATKEY_GLTF_ALPHAMODE);
  const float glossiness = get_number (material, AI_MATKEY_GLOSSINESS_FACTOR, -1);
  const float uv_set = get_number (material, AI_MATKEY_UVWSRC_DIFFUSE (0), 0);
  InlayLook *look = &part->look;

  part->uv_set = uv_set > 0 && uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? (guint) uv_set : 0;
  get_image (import, material, aiTextureType_DIFFUSE, &look->color_image);
  get_image (import, material, aiTextureType_EMISSIVE, &look->emission_image);
  if (glossiness >= 0) {
    look->roughness = fmaxf (1 - glossiness, look->roughness);
  } else {
    look->roughness = get_number (material, AI_MATKEY_ROUGHNESS_FACTOR, 1);
    look->metallic = get_number (material, AI_MATKEY_METALLIC_FACTOR, 1);
    get_image (import, material, aiTextureType_METALNESS, &look->finish_image);
  }

  if (g_str_equal (alpha_mode, "MASK"))
    look->cutoff = get_number (material, AI_MATKEY_GLTF_ALPHACUTOFF, 0.5f);
  if (g_str_equal (alpha_mode, "BLEND") || look->cutoff > 0) {
    look->opacity = get_number (material, AI_MATKEY_OPACITY, 1);
    look->opacity_image = g_strdup (look->color_image);
    look->mask_is_alpha = TRUE;
  }
}

/* What OBJ and COLLADA share: a Blinn highlight, and images that replace their colours. */
static void
read_classic (InlayLook *look, const Import *import, Material *material)
{
  const float exponent = fmaxf (get_number (material, AI_MATKEY_SHININESS, 0), 0);
  float specular[3] = { 0 };

  /* The lobe of the same width has alpha² = 2 / (exponent + 2), and alpha is roughness². */
  get_color (material, AI_MATKEY_COLOR_SPECULAR, 1, specular);
  look->roughness = is_black (specular) ? 1 : powf (2 / (exponent + 2), 0.25f);
  look->roughness = get_number (material, AI_MATKEY_ROUGHNESS_FACTOR, look->roughness);
  look->metallic = get_number (material, AI_MATKEY_METALLIC_FACTOR, 0);

  if (get_image (import, material, aiTextureType_DIFFUSE, &look->color_image))
    set_grey (look->color, 1);
  else if (look->color_image != NULL && (import->format != FORMAT_OBJ || is_black (look->color)))
    set_grey (look->color, INLAY_LOOK_DEFAULT.color[0]);
  if (get_image (import, material, aiTextureType_EMISSIVE, &look->emission_image) &&
      is_black (look->emission))
    set_grey (look->emission, 1);
  get_image (import, material, aiTextureType_OPACITY, &look->opacity_image);
}

static void
read_obj (InlayLook *look, const Import *import, Material *material)
{
  read_classic (look, import, material);
  look->mask_is_alpha = g_strcmp0 (look->opacity_image, look->color_image) == 0;
  look->opacity = get_number (material, AI_MATKEY_OPACITY, 1);
  /* Exporters disagree on which way `d` and `Tr` run, and none means to hide a thing. */
  if (look->opacity <= 0)
    look->opacity = 1;
}

static void
read_collada (InlayLook *look, const Import *import, Material *material,
              const ColladaMaterial *known)
{
  const int shading = (int) get_number (material, AI_MATKEY_SHADING_MODEL, 0);

  read_classic (look, import, material);
  look->opacity = known->opacity;
  look->masked_opacity = known->masked_opacity;
  look->mask_is_alpha = known->mask_is_alpha;
  /* Assimp makes up the terms that <lambert> and <constant> lack. */
  if (shading == aiShadingMode_Gouraud || shading == aiShadingMode_NoShading)
    look->roughness = 1;
  if (shading == aiShadingMode_NoShading)
    set_grey (look->color, 0);
}

/* Whether Assimp made the material up, for triangles that have none. */
static gboolean
is_made_up (const Import *import, guint index, const char *name)
{
  if (import->format == FORMAT_GLTF)
    return index == import->scene->mNumMaterials - 1 && name[0] == '\0';
  return import->format != FORMAT_OBJ || g_str_equal (name, AI_DEFAULT_MATERIAL_NAME);
}

/* @known is NULL but for COLLADA. */
static Part
read_part (const Import *import, guint index, const char *name, const ColladaMaterial *known)
{
  Material *material = import->scene->mMaterials[index];
  Part part = { .look = INLAY_LOOK_DEFAULT };
  InlayLook *look = &part.look;
  float *const shares[] = { &look->opacity, &look->cutoff, &look->roughness, &look->metallic };

  if (known != NULL ? known->name == NULL : is_made_up (import, index, name)) {
    part.name = g_strdup ("");
    return part;
  }

  part.name = g_utf8_make_valid (known != NULL ? known->name : name, -1);
  get_color (material, AI_MATKEY_COLOR_DIFFUSE, 1, look->color);
  get_color (material, AI_MATKEY_COLOR_EMISSIVE, MAX_EMISSION, look->emission);
  read_placement (look, material);
  if (known != NULL)
    read_collada (look, import, material, known);
  else if (import->format == FORMAT_OBJ)
    read_obj (look, import, material);
  else
    read_gltf (&part, import, material);

  for (guint i = 0; i < G_N_ELEMENTS (shares); i++)
    *shares[i] = fmaxf (fminf (*shares[i], 1), 0);
  return part;
}

void
looks_read (Looks *self, const Import *import)
{
  const GArray *collada = import->collada_materials;
  const guint n_materials = import->scene->mNumMaterials;

  self->parts = g_array_new (FALSE, TRUE, sizeof (Part));
  g_array_set_size (self->parts, collada != NULL ? collada->len : n_materials);
  self->part_of_material = g_new (guint, n_materials);
  for (guint i = 0; i < n_materials; i++) {
    g_autofree char *name = get_text (import->scene->mMaterials[i], AI_MATKEY_NAME);
    const guint index =
        collada != NULL ? (guint) MIN (g_ascii_strtoull (name, NULL, 10), collada->len - 1) : i;
    Part *part = &g_array_index (self->parts, Part, index);

    self->part_of_material[i] = index;
    if (part->name == NULL) {
      *part = read_part (import, i, name,
                         collada != NULL ? &g_array_index (collada, ColladaMaterial, index) : NULL);
    }
  }
}
