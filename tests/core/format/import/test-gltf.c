#include "core/graph/commands.h"
#include "tests/core/format/import/test-import.h"

#define GLTF(materials, rest)                                                                      \
  "{'asset': {'version': '2.0'}, 'materials': [\n" materials "], 'textures': [{'source': 0}]" rest \
  "}"
#define ART ", 'images': [{'uri': 'art.png'}]"
#define BASE(info) "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0" info "}}"

static void
test_core (void)
{
  write_quarters ("art.png");

  g_auto (Imported) file = import_text (
      "a.gltf",
      GLTF ("{'name': 'solid', " BASE (
                "") ", 'emissiveFactor': [1, 0.5, 0], 'extensions': {"
                    "  'KHR_materials_emissive_strength': {'emissiveStrength': 4}}},"
                    "{'name': 'blend', 'alphaMode': 'BLEND', 'doubleSided': true, " BASE (
                        "") "},"
                            "{'name': 'mask', 'alphaMode': 'MASK', 'alphaCutoff': 0.7, " BASE (
                                "") "},"
                                    "{'name': 'dusk', 'occlusionTexture': {'index': 0, 'strength': "
                                    "0.25}},"
                                    "{'name': 'flat', " BASE (
                                        "") ", 'extensions': {'KHR_materials_unlit': {}}}",
            ART));

  assert_near (probe (file.document, "solid", 0.25f, 0.75f).albedo, 1, 0, 0);
  assert_near (probe (file.document, "solid", 0.75f, 0.25f).opacity, 1, 1, 1);
  assert_near (probe (file.document, "solid", 0, 0).emission, 4, 2, 0);
  g_assert_cmpstr (get_input (&file, "solid_faces", "cull")->text, ==, "back");
  assert_near (probe (file.document, "blend", 0.75f, 0.25f).opacity, 0.5, 0.5, 0.5);
  g_assert_true (get_input (&file, "blend_faces", "double_sided")->boolean);
  g_assert_cmpfloat_with_epsilon (get_input (&file, "mask_cutout", "threshold")->numbers[0], 0.7,
                                  1e-4);
  assert_near (probe (file.document, "dusk", 0.75f, 0.75f).albedo, 0.75, 0.75, 0.75);
  assert_near (probe (file.document, "flat", 0.75f, 0.75f).emission, 0, 1, 0);
}

/* In glTF's terms, (s, t) is read at (0.5 t, 0.5 - 0.25 s) + (0.25, 0.125). */
static void
test_transform (void)
{
  write_quarters ("art.png");

  g_auto (Imported) file = import_text (
      "a.gltf", GLTF ("{" BASE (", 'extensions': {'KHR_texture_transform': {'scale': [0.25, 0.5],"
                                " 'rotation': 1.5707963, 'offset': [0.25, 0.625]}}") "}",
                      ART));

  assert_near (probe (file.document, "material", 1, 1).albedo, 1, 0, 0);
  assert_near (probe (file.document, "material", 1, 0).albedo, 0, 1, 0);
  assert_near (probe (file.document, "material", 0, 1).albedo, 0, 0, 1);
}

static void
test_extensions (void)
{
  g_auto (Imported) file = import_text (
      "a.gltf", GLTF ("{'name': 'm', 'extensions': {'KHR_materials_ior': {'ior': 1.25},"
                      " 'KHR_materials_transmission': {'transmissionFactor': 0.75},"
                      " 'KHR_materials_volume': {'thicknessFactor': 2, 'attenuationDistance': 2,"
                      "   'attenuationColor': [0.25, 1, 1]},"
                      " 'KHR_materials_clearcoat': {'clearcoatFactor': 0.5},"
                      " 'KHR_materials_sheen': {'sheenColorFactor': [0.25, 0.5, 0]},"
                      " 'KHR_materials_specular': {'specularFactor': 0.125},"
                      " 'KHR_materials_iridescence': {}}}",
                      ""));
  static const struct {
    const char *input;
    double value;
  } expected[] = {
    { "ior", 1.25 }, { "transmission", 0.75 }, { "transmission_color", 0.5 }, { "coat", 0.5 },
    { "fuzz", 0.5 }, { "fuzz_color", 0.5 },    { "specular", 0.125 },         { "metallic", 1 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    g_assert_cmpfloat (get_input (&file, "m_surface", expected[i].input)->numbers[0], ==,
                       expected[i].value);
  g_assert_cmpint (get_input (&file, "m", "state")->kind, ==, INLAY_VALUE_UNSET);
  assert_found (&file, 2, "not-imported", "iridescence");
}

static float
probe_input (const Imported *file, const char *input)
{
  inlay_document_set_input (file->document, "m_surface", "emission",
                            *get_input (file, "m_surface", input));
  return probe (file->document, "m", 0.5f, 0.5f).emission[0];
}

/* The texel is (0.5, 1, 1). The widths are 0.25 and 0.4375. */
static void
test_anisotropy (void)
{
  test_write_image ("art.png", 1, 1, (const float[]){ 0.2159f, 1, 1, 1 });

  g_auto (Imported) file = import_text (
      "a.gltf",
      GLTF ("{'name': 'm', 'pbrMetallicRoughness': {'roughnessFactor': 0.5}, 'extensions': {"
            " 'KHR_materials_anisotropy': {'anisotropyStrength': 0.5, 'anisotropyTexture': "
            "{'index': 0}}}}",
            ART));

  inlay_document_set_input (file.document, "m_anisotropy", "color_space",
                            inlay_value_string ("linear"));
  g_assert_cmpfloat_with_epsilon (probe_input (&file, "anisotropy"), 33.0 / 49, 1e-3);
  g_assert_cmpfloat_with_epsilon (probe_input (&file, "anisotropy_rotation"), 90, 0.5);
}

static void
test_unnamed_materials (void)
{
  g_free (
      test_write_file ("a.bin", (const char *) (const float[]){ 0, 0, 0, 1, 0, 0, 0, 1, 0 }, 36));

  g_auto (Imported) file = import_text (
      "a.gltf",
      GLTF ("{}, {}",
            ", 'scenes': [{'nodes': [0]}], 'scene': 0, 'nodes': [{'mesh': 0}],"
            " 'meshes': [{'primitives': [{'material': 1, 'attributes': {'POSITION': 0}}]}],"
            " 'buffers': [{'uri': 'a.bin', 'byteLength': 36}],"
            " 'bufferViews': [{'buffer': 0, 'byteLength': 36}],"
            " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
            " 'images': [{'uri': 'art.png'}]"));

  g_assert_cmpstr (get_scene_text (&file, "objects/0/materials/ #2"), ==, "material_2");
}

/* Through both exporters, whose images are embedded in one and beside the other. */
static void
test_round_trip (void)
{
  static const char *const names[] = { "out.glb", "out.dae" };
  g_autoptr (InlayAssets) assets = inlay_assets_new ();

  write_quarters ("art.png");

  g_autoptr (InlayDocument) original =
      test_document ("'nodes': {'art': {'type': 'image', 'inputs': {'file': 'art.png'}},"
                     " 'paint': {'type': 'pbr', 'inputs': {'color': {'from': 'art'}}},"
                     " 'm': {'type': 'material', 'inputs': {'reflectance': {'from': 'paint'},"
                     "   'transparency': {'from': 'art.alpha'}}}},"
                     "'scene': {'objects': [{'mesh': 'plane'}]}");

  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autofree char *path = test_scratch_path (names[i]);
    g_autoptr (InlayOutputs) outputs = inlay_outputs_new ();

    g_assert_true (inlay_export (
        &(InlayExportJob){ original, assets, path, outputs, .texture_size = 16 }, NULL));
    g_assert_true (inlay_outputs_commit (outputs, NULL));

    g_auto (Imported) file = import_file (path, INLAY_INVERT_AUTO);
    const char *material = get_scene_text (&file, "objects/0/materials/m");

    assert_near (probe (file.document, material, 0.25f, 0.75f).albedo, 1, 0, 0);
    assert_near (probe (file.document, material, 0.25f, 0.75f).opacity, 1, 1, 1);
    assert_near (probe (file.document, material, 0.75f, 0.25f).opacity, 0.5, 0.5, 0.5);
  }
}

static void
test_faults (void)
{
  static const char *const cases[][3] = {
    { GLTF ("{'emissiveFactor': 'red'}", ""), "wrong-type", "emissiveFactor" },
    { GLTF ("{'normalTexture': {'index': 7}}", ""), "dangling-link", "textures" },
    { GLTF ("{" BASE ("") "}", ART), "missing-optional-image", "art.png" },
    { GLTF ("{" BASE ("") "}", ", 'images': [{'name': 'x'}]"), "missing-image", "cut short" },
    { GLTF ("", ", 'buffers': [{'uri': 'gone.bin'}]"), "missing-mesh", "gone.bin" },
    { "{\n'asset'}", "malformed-json", "" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_auto (Imported) file = import_text ("a.gltf", cases[i][0]);

    assert_found (&file, 2, cases[i][1], cases[i][2]);
  }
}

static void
test_image_names_stay_inside (void)
{
  g_auto (Imported) file =
      import_text ("a.gltf", GLTF ("{" BASE ("") "}",
                                   ", 'images': [{'name': '../x', 'uri': 'data:;base64,AAAA'}]"));
  g_autofree char *path = test_scratch_path ("images/___x.image");

  g_assert_cmpstr (get_input (&file, "material_color", "file")->text, ==, path);
  g_assert_true (get_input (&file, "material_color", "optional")->boolean);
}

static void
test_smooth_coat (void)
{
  write_quarters ("art.png");

  g_auto (Imported) file =
      import_text ("a.gltf", GLTF ("{'normalTexture': {'index': 0}, 'extensions': "
                                   "{'KHR_materials_clearcoat': {'clearcoatFactor': 1}}}",
                                   ART));

  assert_found (&file, 2, "not-imported", "coat follows");
}

void
add_gltf_tests (void)
{
  g_test_add_func ("/gltf/smooth-coat", test_smooth_coat);
  g_test_add_func ("/gltf/core", test_core);
  g_test_add_func ("/gltf/transform", test_transform);
  g_test_add_func ("/gltf/extensions", test_extensions);
  g_test_add_func ("/gltf/anisotropy", test_anisotropy);
  g_test_add_func ("/gltf/unnamed-materials", test_unnamed_materials);
  g_test_add_func ("/gltf/round-trip", test_round_trip);
  g_test_add_func ("/gltf/faults", test_faults);
  g_test_add_func ("/gltf/image-names-stay-inside", test_image_names_stay_inside);
}
