#include "core/assets/mesh/reader/obj-look.h"

#include "core/assets/mesh/mesh-private.h"
#include "core/assets/mesh/source/mtl.h"

static const char *
get_text (const MtlMaterial *material, const char *keyword)
{
  const ObjStatement *statement = g_hash_table_lookup (material->statements, keyword);

  return statement != NULL ? statement->text : "";
}

/* Leaves @numbers as they are if the material does not give them. */
static void
read_numbers (const MtlMaterial *material, const char *keyword, float *numbers, guint count)
{
  double given[3];

  if (mtl_parse_color (get_text (material, keyword), given))
    for (guint i = 0; i < count; i++)
      numbers[i] = (float) given[i];
}

static float
read_opacity (const MtlMaterial *material)
{
  float clearness = 0;

  read_numbers (material, "tr", &clearness, 1);

  float opacity = 1 - clearness;

  read_numbers (material, "d", &opacity, 1);
  /* Exporters disagree on which way `d` and `Tr` run, and none means to hide a thing. */
  return opacity > 0 ? opacity : 1;
}

static InlayLook
read_look (const MtlMaterial *material, FileSearch *search)
{
  const MtlMap image = mtl_parse_map (get_text (material, "map_kd"));
  InlayLook look = INLAY_LOOK_DEFAULT;
  ClassicShading shading = {
    .color_reference = image.reference,
    .emission_reference = mtl_parse_map (get_text (material, "map_ke")).reference,
    .opacity_reference = mtl_parse_map (get_text (material, "map_d")).reference,
  };

  read_numbers (material, "kd", look.color, 3);
  read_numbers (material, "ke", look.emission, 3);
  read_numbers (material, "ks", shading.specular, 3);
  read_numbers (material, "ns", &shading.exponent, 1);
  look_apply_classic (&look, &shading, search);
  read_numbers (material, "pr", &look.roughness, 1);
  read_numbers (material, "pm", &look.metallic, 1);
  look.opacity = read_opacity (material);
  look.mask_is_alpha = g_str_equal (shading.opacity_reference, image.reference);
  look.wrap = image.clamps ? INLAY_LOOK_WRAP_CLAMP : INLAY_LOOK_WRAP_REPEAT;
  for (guint i = 0; i < 2; i++) {
    look.uv_scale[i] = (float) image.scale[i];
    look.uv_offset[i] = (float) image.offset[i];
  }
  return look;
}

GHashTable *
obj_read_looks (const Import *import, const GPtrArray *statements)
{
  GHashTable *looks = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GArray) materials = mtl_materials_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  const MtlReader reader = { import->path, import->search, materials, .seen = seen };

  for (guint i = 0; i < statements->len; i++)
    mtl_reader_follow (&reader, statements->pdata[i]);
  for (guint i = 0; i < materials->len; i++) {
    const MtlMaterial *material = &g_array_index (materials, MtlMaterial, i);
    const InlayLook look = read_look (material, import->search);

    g_hash_table_insert (looks, g_strdup (material->name), g_memdup2 (&look, sizeof look));
  }
  return looks;
}
