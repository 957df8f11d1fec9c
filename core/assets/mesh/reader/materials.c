#include "core/assets/mesh/reader/materials.h"

#include <assimp/GltfMaterial.h>
#include <assimp/material.h>
#include <math.h>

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

/* Read as a float, one of Assimp's enumerations comes out as its bits. */
static int
get_integer (Material *material, const char *key, guint type, guint index)
{
  int integer = 0;

  aiGetMaterialIntegerArray (material, key, type, index, &integer, NULL);
  return integer;
}

static void
get_color (Material *material, const char *key, guint type, guint index, float color[3])
{
  struct aiColor4D found;

  if (aiGetMaterialColor (material, key, type, index, &found) == aiReturn_SUCCESS)
    memcpy (color, &found, 3 * sizeof (float));
}

static char *
get_text (Material *material, const char *key, guint type, guint index)
{
  struct aiString text;

  if (aiGetMaterialString (material, key, type, index, &text) != aiReturn_SUCCESS)
    return g_strdup ("");
  return g_strndup (text.data, text.length);
}

/* Assimp calls an embedded image "*<index>". */
static void
get_image (const Import *import, Material *material, enum aiTextureType type, char **path)
{
  g_autofree char *reference = get_text (material, AI_MATKEY_TEXTURE (type, 0));

  if (reference[0] == '*')
    *path = g_strconcat (import->path, "#", reference + 1, NULL);
  else
    file_search_locate (import->search, reference, path);
}

/* The colour image's placement serves for all of them. */
static void
read_placement (InlayLook *look, Material *material)
{
  const int wrap = get_integer (material, AI_MATKEY_MAPPINGMODE_U_DIFFUSE (0));
  const int wrap_v = get_integer (material, AI_MATKEY_MAPPINGMODE_V_DIFFUSE (0));
  struct aiUVTransform place;

  if (wrap == wrap_v && wrap == aiTextureMapMode_Clamp)
    look->wrap = INLAY_LOOK_WRAP_CLAMP;
  else if (wrap == aiTextureMapMode_Mirror || wrap_v == aiTextureMapMode_Mirror)
    look->wrap = INLAY_LOOK_WRAP_MIRROR;

  if (aiGetMaterialUVTransform (material, AI_MATKEY_UVTRANSFORM_DIFFUSE (0), &place) ==
      aiReturn_SUCCESS) {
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
  const int uv_set = get_integer (material, AI_MATKEY_UVWSRC_DIFFUSE (0));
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

/* Whether Assimp made the material up, for triangles that have none. */
static gboolean
is_made_up (const Import *import, guint index, const char *name)
{
  if (import->format == FORMAT_GLTF)
    return index == import->scene->mNumMaterials - 1 && name[0] == '\0';
  return import->format != FORMAT_OBJ || g_str_equal (name, AI_DEFAULT_MATERIAL_NAME);
}

static Part
read_part (const Import *import, guint index, const char *name)
{
  Material *material = import->scene->mMaterials[index];
  Part part;

  if (is_made_up (import, index, name))
    return part_new ("");

  part = part_new (name);
  if (import->format == FORMAT_OBJ) {
    const InlayLook *look = g_hash_table_lookup (import->looks, name);

    part.look = look != NULL ? *look : part.look;
    return part;
  }
  get_color (material, AI_MATKEY_COLOR_DIFFUSE, part.look.color);
  get_color (material, AI_MATKEY_COLOR_EMISSIVE, part.look.emission);
  read_placement (&part.look, material);
  read_gltf (&part, import, material);
  return part;
}

void
materials_read (Import *import)
{
  const gboolean named_by_index = import->parts != NULL;

  if (!named_by_index)
    import->parts = g_array_new (FALSE, FALSE, sizeof (Part));
  import->part_of_material = g_new (guint, import->scene->mNumMaterials);

  for (guint i = 0; i < import->scene->mNumMaterials; i++) {
    g_autofree char *name = get_text (import->scene->mMaterials[i], AI_MATKEY_NAME);

    if (named_by_index) {
      import->part_of_material[i] = MIN (g_ascii_strtoull (name, NULL, 10), import->parts->len - 1);
    } else {
      const Part part = read_part (import, i, name);

      import->part_of_material[i] = i;
      g_array_append_val (import->parts, part);
    }
  }
  for (guint i = 0; i < import->parts->len; i++)
    look_make_sound (&g_array_index (import->parts, Part, i).look);
}
