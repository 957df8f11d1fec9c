/* inlay bake, and the exports that bake: the files, read back. */
#include "tests/app/cli/program.h"
#include "tests/core/assets/image/images.h"

/* A matte blue label over the middle quarter of a red metal that rises along y. */
#define LABELLED(mesh)                                                                             \
  "{'inlay': 1, 'nodes': {'c': {'type': 'coordinates'},"                                           \
  " 'rise': {'type': 'multiply', 'inputs': {'a': {'from': 'c.y'}, 'b': 0.75}},"                    \
  " 'paint': {'type': 'pbr', 'inputs': {'color': [0.5, 0, 0], 'roughness': 0.2, 'metallic': 1,"    \
  "  'emission': [0, 3, 0]}}, 'paper': {'type': 'matte', 'inputs': {'color': [0, 0, 1]}},"         \
  " 'spot': {'type': 'planar_space', 'inputs': {'origin': [0, 0, 0.5]}},"                          \
  " 'label': {'type': 'decal', 'inputs': {'selector': 1, 'decal_texture_space': {'from': 'spot'}," \
  "  'base_reflectance': {'from': 'paint'}, 'decal_reflectance': {'from': 'paper'}}},"             \
  " 'm': {'type': 'material', 'inputs': {'reflectance': {'from': 'label'},"                        \
  "  'displacement': {'from': 'rise'}}}}, 'scene': {'objects': [{'mesh': '" mesh "'}]}}"

/* Two squares side by side, of which the label reaches only the first. */
#define TWINS "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nv 2 -1 0\nv 4 -1 0\nv 4 1 0\nv 2 1 0\n"
#define SHARED_UV "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\nf 5/1 6/2 7/3 8/4\n"

#define BYTE (0.51 / 255)
/* 0.5 in sRGB. */
#define HALF 0.735357

static InlayTexture *
load (const char *name)
{
  g_autofree char *path = test_scratch_path (name);

  return test_load (path, INLAY_ENCODING_RAW);
}

/* Of a 16 × 16 texture: near its top left corner, and at its centre. */
#define assert_map(name, tolerance, r, g, b, inner_r, inner_g, inner_b)                            \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autoptr (InlayTexture) map = load (name);                                                    \
    assert_texel (map, 1, 1, r, g, b, 1, tolerance);                                               \
    assert_texel (map, 8, 8, inner_r, inner_g, inner_b, 1, tolerance);                             \
  }                                                                                                \
  G_STMT_END

static void
succeed (const char *line, const char *message)
{
  g_autoptr (Outcome) outcome = run (line);

  g_test_message ("%s", outcome->err);
  g_assert_cmpint (outcome->status, ==, 0);
  if (message != NULL)
    assert_contains (outcome->err, message);
  else
    g_assert_cmpstr (outcome->err, ==, "");
}

static json_object *
read_json (const char *line)
{
  g_autofree char *text = run_quietly (line);

  return parse_json (text);
}

static void
test_maps (gconstpointer line)
{
  write_document ("a.inlay", LABELLED ("plane"));
  succeed (line, NULL);
  assert_map ("out/m_color.png", BYTE, HALF, 0, 0, 0, 0, 1);
  assert_map ("out/m_roughness.png", BYTE, 0.2, 0.2, 0.2, 1, 1, 1);
  assert_map ("out/m_metal.png", BYTE, 1, 1, 1, 0, 0, 0);
  assert_map ("out/m_opacity.png", BYTE, 1, 1, 1, 1, 1, 1);
  assert_map ("out/m_occlusion.png", BYTE, 1, 1, 1, 1, 1, 1);
  assert_map ("out/m_emission.png", BYTE, 0, 1, 0, 0, 0, 0);
  assert_map ("out/m_mask_label.png", BYTE, 0, 0, 0, 1, 1, 1);
  assert_map ("out/m_normal.png", BYTE, 0.5, 0.2, 0.9, 0.5, 0.2, 0.9);

  g_autoptr (json_object) set = read_json ("cat out/m.json");
  g_autoptr (InlayTexture) height = load ("out/m_height.png");
  json_object *reach;

  assert_json (set, "/textures/6/maps/0/range", "[0,3]");
  g_assert_cmpint (json_pointer_get (set, "/textures/5/maps/0/range/1", &reach), ==, 0);
  g_assert_cmpfloat_with_epsilon ((2 * test_channel (height, 1, 1, 0) - 1) *
                                      json_object_get_double (reach),
                                  0.75 * 13 / 16, 1e-4);
}

static void
test_packs (void)
{
  write_document ("a.inlay", LABELLED ("plane"));
  succeed ("inlay bake a.inlay -o out --size 16 --format png16 --normal-y down --maps mask,normal"
           " --pack ../x=smoothness,mask:label,1",
           NULL);
  assert_map ("out/m_mask_label.png", STEP, 0, 0, 0, 1, 1, 1);
  assert_map ("out/m_normal.png", STEP, 0.5, 0.8, 0.9, 0.5, 0.8, 0.9);
  assert_map ("out/m____x.png", STEP, 0.8, 0, 1, 0, 1, 1);
  g_assert_false (file_exists ("out/m_color.png"));
  succeed ("inlay bake a.inlay -o out --size 16 --format exr --maps color", NULL);
  g_assert_true (file_exists ("out/m_color.exr"));
}

/* It is too small for the coarse look that chooses the range. */
static void
test_bright_speck (void)
{
  write_document ("a.inlay",
                  "{'inlay': 1, 'nodes': {'c': {'type': 'coordinates'}, 'near': {'type': "
                  "'smoothstep', 'inputs':"
                  " {'x': {'from': 'c.u'}, 'low': 0.9980, 'high': 0.9981}},"
                  " 'bright': {'type': 'multiply', 'inputs': {'a': {'from': 'near'}, 'b': 8}},"
                  " 'm': {'type': 'material', 'inputs': {'color': {'from': 'bright'}}}}}");
  succeed ("inlay bake a.inlay -o out --flat --size 1024x1 --maps emission", NULL);

  g_autoptr (json_object) set = read_json ("cat out/m.json");
  g_autoptr (InlayTexture) emission = load ("out/m_emission.png");

  assert_json (set, "/textures/0/maps/0/range", "[0,8]");
  assert_texel (emission, 1023, 0, 1, 1, 1, 1, BYTE);
}

static void
test_layouts (void)
{
  write_document ("a.inlay", LABELLED ("twins.obj"));
  write_document ("twins.obj", TWINS SHARED_UV);
  succeed ("inlay bake a.inlay -o own --size 16 --maps color", "shared texels");
  g_assert_false (file_exists ("own/m.obj"));
  succeed ("inlay export a.inlay -o a.glb --size 16", "new layout");

  write_document ("twins.obj", TWINS "f 1 2 3 4\nf 5 6 7 8\n");
  succeed ("inlay bake a.inlay -o new --size 16 --maps color", "no usable uv");
  /* The mesh that was written has that same layout. */
  write_document ("b.inlay", LABELLED ("new/m.obj"));
  succeed ("inlay bake b.inlay -o again --size 16 --maps color && cmp new/m_color.png "
           "again/m_color.png",
           NULL);
}

#define STICKER(scene)                                                                             \
  "{'inlay': 1, 'nodes': {'spot': {'type': 'sticker_space'}, 'label': {'type': 'decal', 'inputs':" \
  " {'decal_texture_space': {'from': 'spot'}, 'decal_color': [0, 0, 1], 'base_color': [1, 0, "     \
  "0]}},"                                                                                          \
  " 'm': {'type': 'material', 'inputs': {'reflectance': {'from': 'label'}}},"                      \
  " 'spare': {'type': 'material'}}" scene "}"

static void
test_sticker (void)
{
  write_document ("a.inlay", STICKER (", 'scene': {'objects': [{'mesh': 'plane'}]}"));
  succeed ("inlay bake a.inlay -o out --size 16 --material m", NULL);
  assert_map ("out/m_emission.png", BYTE, 1, 0, 0, 0, 0, 1);
}

static void
test_no_scene (void)
{
  write_document ("a.inlay", STICKER (""));
  succeed ("inlay bake a.inlay -o out --size 4 --maps color --material m", "sphere");
  succeed ("inlay bake a.inlay -o out --size 4 --maps color", "(spare)");
  succeed ("inlay export a.inlay -o a.glb --size 4", "(spare)");
  succeed ("inlay export a.inlay -o a.glsl", "(spare)");
  succeed ("inlay export a.inlay -o a.mtlx", "flat square");
}

static void
test_classic (void)
{
  write_document (
      "a.inlay", "{'inlay': 1, 'nodes': {'s': {'type': 'collada_phong', 'inputs': {'specular': 1}},"
                 " 'm': {'type': 'material', 'inputs': {'reflectance': {'from': 's'}}}}}");

  g_autoptr (Outcome) outcome = run ("inlay bake a.inlay -o out --flat --size 1");

  assert_contains (outcome->err, "Classic shading");
  g_assert_null (strstr (outcome->err, "glass"));
}

static void
test_binary_is_not_quoted (void)
{
  write_document ("a.inlay", LABELLED ("plane"));

  g_autoptr (Outcome) outcome =
      run ("inlay export a.inlay -o a.glb --size 4 && truncate -s -99 a.glb && "
           "inlay import a.glb -o b.inlay");

  assert_contains (outcome->err, "cut short");
  g_assert_null (strstr (outcome->err, " | "));
}

static void
test_refusals (void)
{
  write_document ("a.inlay", LABELLED ("plane"));
  assert_refused ("inlay bake a.inlay", 2, "-o DIR");
  assert_refused ("inlay bake a.inlay -o out --size 16385", 2, "16384");
  assert_refused ("inlay bake a.inlay -o out --maps shine", 2, "shine");
  assert_refused ("inlay bake a.inlay -o out --pack x=normal,color", 2, "Cannot pack");
  assert_refused ("inlay bake a.inlay -o out --maps mask:logo", 1, "logo");
  assert_refused ("inlay bake a.inlay -o out --object 2", 1, "no object 2");
  assert_refused ("inlay bake a.inlay -o a.inlay/out --size 1", 2, "a.inlay");
  g_assert_false (file_exists ("out"));
}

/* Stops @command once the shell's condition @is_ready holds, minutes before it would end. */
static void
assert_interrupted (const char *command, const char *is_ready)
{
  g_autofree char *line = g_strdup_printf (
      "mkdir -p out; \"$INLAY_PROGRAM\" %s a.inlay --size 16384 & "
      "until %s || ! kill -0 $!; do sleep 0.01; done; kill -TERM $!; wait $!; echo $?; ls -A out",
      command, is_ready);
  g_autoptr (Outcome) outcome = run (line);

  g_assert_cmpstr (outcome->out, ==, "143\n");
  assert_contains (outcome->err, "cancelled");
}

static void
test_interrupted (void)
{
  write_document ("a.inlay", LABELLED ("plane"));
  assert_interrupted ("bake -o out", "ls out/.inlay-* >&2");
  assert_interrupted ("export -o out/a.dae", CATCHES_SIGTERM);
}

/* Returns its JSON, and leaves its first image in first.png. */
static json_object *
read_glb (const char *name)
{
  g_autofree char *path = test_scratch_path (name);
  g_autofree char *bytes = NULL;
  json_object *view, *offset, *length;
  guint32 header[4];
  gsize size;

  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  memcpy (header, bytes, sizeof header);
  g_assert_cmpuint (header[2], ==, size);

  g_autofree char *text = g_strndup (bytes + 20, header[3]);
  json_object *json = parse_json (g_strchomp (text));

  if (json_pointer_get (json, "/images/0/bufferView", &view) == 0) {
    json_pointer_getf (json, &offset, "/bufferViews/%d/byteOffset", json_object_get_int (view));
    json_pointer_getf (json, &length, "/bufferViews/%d/byteLength", json_object_get_int (view));
    g_free (test_write_file ("first.png", bytes + 28 + header[3] + json_object_get_int (offset),
                             json_object_get_int (length)));
  }
  return json;
}

static void
test_gltf_textures (void)
{
  write_document ("a.inlay", LABELLED ("plane"));
  succeed ("inlay export a.inlay -o a.glb --size 16", "16 × 16");

  g_autoptr (json_object) json = read_glb ("a.glb");

  assert_map ("first.png", BYTE, HALF, 0, 0, 0, 0, 1);
  assert_json (json, "/materials/0/pbrMetallicRoughness/baseColorTexture", "{'index':0}");
  assert_json (json, "/materials/0/extensions/KHR_materials_emissive_strength",
               "{'emissiveStrength':3}");
  assert_json (json, "/materials/0/doubleSided", "true");
}

#define PLAIN                                                                                      \
  "{'inlay': 1, 'nodes': {'cut': {'type': 'transparency_state', 'inputs': {'mode': 'masked'}},"    \
  " 'back': {'type': 'face_state', 'inputs': {'cull': 'back', 'state': {'from': 'cut'}}},"         \
  " '1 <&>': {'type': 'material', 'inputs': {'color': [0.25, 0.5, 1], 'transparency': 0.25,"       \
  "  'state': {'from': 'back'}}}, 'g': {'type': 'pbr', 'inputs': {'transmission': 1, 'ior': "      \
  "1.25}},"                                                                                        \
  " 'glass': {'type': 'material', 'inputs': {'reflectance': {'from': 'g'}}}},"                     \
  " 'scene': {'objects': [{'mesh': 'plane', 'material': '1 <&>', 'position': [1, 2, 3]},"          \
  "  {'mesh': 'plane', 'material': '1 <&>'}, {'mesh': 'cube', 'material': 'glass'}]}}"

static void
test_gltf_factors (void)
{
  write_document ("a.inlay", PLAIN);
  succeed ("inlay export a.inlay -o a.glb", NULL);

  g_autoptr (json_object) json = read_glb ("a.glb");

  g_assert_false (file_exists ("first.png"));
  assert_json (json, "/materials/0",
               "{'pbrMetallicRoughness':{'baseColorFactor':[0.25,0.5,1,0],"
               "'metallicFactor':0},'name':'1 "
               "<&>','doubleSided':false,'alphaMode':'MASK',"
               "'extensions':{'KHR_materials_unlit':{}}}");
  assert_json (json, "/materials/1/extensions/KHR_materials_ior", "{'ior':1.25}");
  assert_json (json, "/materials/1/extensions/KHR_materials_transmission",
               "{'transmissionFactor':1}");
  assert_json (json, "/nodes/0/matrix/13", "2");
  assert_json (json, "/nodes/1/mesh", "0");
}

/* The mesh reader, which is Assimp, finds the label where it was. */
static void
test_round_trip (gconstpointer extension)
{
  g_autofree char *export = g_strdup_printf (
      "inlay export a.inlay -o 'a b.%s' --size 64 --new-layout", (const char *) extension);
  g_autofree char *scene =
      g_strdup_printf ("{'inlay': 1, 'nodes': {}, 'scene': {'objects': [{'mesh': 'a b.%s'}]}}",
                       (const char *) extension);

  write_document ("a.inlay", LABELLED ("plane"));
  write_document ("b.inlay", scene);
  succeed (export, "baked");

  g_autoptr (json_object) inside = read_json ("inlay probe b.inlay --at 0.3,0.3,0");

  assert_json (inside, "/albedo", "[0,0,1]");
}

static void
test_collada_schema (void)
{
  g_autofree char *schema = test_sample_path ("collada-schema/collada_schema_1_4_1.xsd");
  g_autofree char *catalog = test_sample_path ("collada-schema/catalog.xml");
  g_autofree char *xmllint = g_find_program_in_path ("xmllint");

  if (schema == NULL || xmllint == NULL) {
    g_test_skip ("It needs the schema and xmllint");
    return;
  }

  g_autofree char *check = g_strdup_printf (
      "XML_CATALOG_FILES='%s' xmllint --nonet --noout --schema '%s' a.dae b.dae", catalog, schema);

  write_document ("a.inlay", PLAIN);
  write_document ("b.inlay", LABELLED ("cube"));
  succeed ("inlay export a.inlay -o a.dae && inlay export b.inlay -o b.dae --size 16", "Glass");
  succeed (check, "b.dae validates");
}

/* Its wall, its handle and the handle's ends share no texels. */
static void
test_mug (void)
{
  write_document (
      "a.inlay",
      "{'inlay': 1, 'scene': {'objects': [{'mesh': 'mug'}]}, 'nodes': {"
      " 'band': {'type': 'cylindrical_space', 'inputs': {'radius': 0.04, 'size': [0.25, 0.08]}},"
      " 'print': {'type': 'decal', 'inputs': {'decal_texture_space': {'from': 'band'},"
      "   'decal_color': [1, 0, 0]}},"
      " 'm': {'type': 'material', 'inputs': {'reflectance': {'from': 'print'}}}}}");
  succeed ("inlay bake a.inlay -o out --size 64 --maps emission", NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_data_func ("/bake/maps/cpu", "inlay bake a.inlay -o out --size 16", test_maps);
  g_test_add_data_func ("/bake/maps/gl",
                        "inlay bake a.inlay -o out --size 16 --backend gl 2>/dev/null", test_maps);
  g_test_add_func ("/bake/mug", test_mug);
  g_test_add_func ("/bake/packs", test_packs);
  g_test_add_func ("/bake/bright-speck", test_bright_speck);
  g_test_add_func ("/bake/layouts", test_layouts);
  g_test_add_func ("/bake/sticker", test_sticker);
  g_test_add_func ("/bake/classic", test_classic);
  g_test_add_func ("/bake/no-scene", test_no_scene);
  g_test_add_func ("/export/gltf/binary-is-not-quoted", test_binary_is_not_quoted);
  g_test_add_func ("/bake/refusals", test_refusals);
  g_test_add_func ("/bake/interrupted", test_interrupted);
  g_test_add_func ("/export/gltf/textures", test_gltf_textures);
  g_test_add_func ("/export/gltf/factors", test_gltf_factors);
  g_test_add_data_func ("/export/gltf/round-trip", "glb", test_round_trip);
  g_test_add_data_func ("/export/collada/round-trip", "dae", test_round_trip);
  g_test_add_func ("/export/collada/schema", test_collada_schema);
  return g_test_run ();
}
