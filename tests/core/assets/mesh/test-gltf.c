#include "tests/core/assets/mesh/mesh-checks.h"

static const float buffer[] = {
  0,    0, 0,    1,    0, 0,    0,    1, 0,    /* positions */
  0.6f, 0, 0.8f, 0.6f, 0, 0.8f, 0.6f, 0, 0.8f, /* normals */
  0,    1, 1,    1,    0, 0,                   /* uvs, with v downwards */
};

/* A file with one triangle as its mesh 0, in JSON with ' for ". @material may be NULL. */
static char *
write_gltf (const char *nodes, const char *material)
{
  g_free (test_write_file ("the data.bin", (const char *) buffer, sizeof buffer));
  g_autofree char *text = g_strdup_printf (
      "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [%s],"
      " 'extensionsUsed': ['KHR_texture_transform'],"
      " 'meshes': [{'primitives': [{%s"
      "   'attributes': {'POSITION': 0, 'NORMAL': 1, 'TEXCOORD_0': 2}}]}],"
      " 'materials': [{'name': 'skin', %s}],"
      " 'textures': [{'source': 0, 'sampler': 0}, {'source': 1}],"
      " 'samplers': [{'wrapS': 33071, 'wrapT': 33071}],"
      " 'images': [{'uri': 'data:image/png;base64,aW1hZ2U='}, {'uri': 'my%%20map.png'}],"
      " 'buffers': [{'uri': 'the%%20data.bin', 'byteLength': 96}],"
      " 'bufferViews': [{'buffer': 0, 'byteLength': 96}],"
      " 'accessors': ["
      "   {'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
      "   {'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3', 'byteOffset': 36},"
      "   {'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC2', 'byteOffset': 72}]}",
      nodes, material != NULL ? "'material': 0," : "", material != NULL ? material : "'extras': 0");

  return test_write_file ("a.gltf", g_strdelimit (text, "'", '"'), -1);
}

static InlayMesh *
load_gltf (const char *nodes, const char *material)
{
  g_autofree char *path = write_gltf (nodes, material);

  return mesh_load (path, NULL);
}

static void
test_plain (void)
{
  g_autoptr (InlayMesh) mesh = load_gltf ("{'mesh': 0}", NULL);

  g_assert_cmpfloat (mesh_vertex_at (mesh, 0, 0, 0)->v, ==, 0);
  g_assert_cmpfloat (mesh_vertex_at (mesh, 0, 1, 0)->v, ==, 1);
  g_assert_cmpfloat (mesh_vertex_at (mesh, 1, 0, 0)->u, ==, 1);
  g_assert_cmpstr (mesh->parts[0].name, ==, "");
  g_assert_cmpfloat (mesh->parts[0].look.metallic, ==, 0);
}

static void
test_transforms (void)
{
  g_autoptr (InlayMesh) mesh = load_gltf ("{'translation': [0, 0, 5], 'children': [1, 2]},"
                                          "{'mesh': 0, 'scale': [-2, 1, 1]},"
                                          "{'mesh': 0, 'rotation': [0, 0.70710678, 0, 0.70710678]}",
                                          NULL);
  double area[3];

  /* Mirrored in X, it still faces +Z. Its normal is (0.6 / -2, 0, 0.8), normalised. */
  mesh_triangle_area (mesh, 0, area);
  assert_vector (area, 0, 0, 1);
  assert_vector (mesh_vertex_at (mesh, -2, 0, 5)->normal, -0.3 / sqrt (0.73), 0, 0.8 / sqrt (0.73));
  assert_vector (mesh_vertex_at (mesh, 0, 0, 4)->normal, 0.8, 0, -0.6);
}

static void
test_look (void)
{
  g_free (test_write_file ("my map.png", "", 0));
  g_autoptr (InlayMesh) mesh = load_gltf (
      "{'mesh': 0}",
      "'pbrMetallicRoughness': {'baseColorFactor': [0.1, 0.2, 0.3, 0], 'roughnessFactor': 0.25,"
      "  'metallicRoughnessTexture': {'index': 1}, 'baseColorTexture': {'index': 0, 'extensions':"
      "    {'KHR_texture_transform': {'scale': [2, 4], 'offset': [0.5, 0.25]}}}},"
      "'emissiveFactor': [1, 0.5, 0], 'emissiveTexture': {'index': 1}");
  const InlayLook *look = &mesh_part (mesh, "skin")->look;
  g_autoptr (GBytes) image = inlay_mesh_get_embedded_image (mesh, 0);

  assert_vector (look->color, 0.1, 0.2, 0.3);
  assert_vector (look->emission, 1, 0.5, 0);
  g_assert_true (look->roughness == 0.25 && look->metallic == 1);
  /* Alpha means nothing in the default mode. */
  g_assert_true (look->opacity == 1 && look->opacity_image == NULL);
  g_assert_cmpint (look->wrap, ==, INLAY_LOOK_WRAP_CLAMP);
  /* With v upwards, 4 v + 0.25 becomes 1 - (4 (1 - v) + 0.25). */
  g_assert_true (look->uv_scale[0] == 2 && look->uv_scale[1] == 4);
  g_assert_true (look->uv_offset[0] == 0.5 && look->uv_offset[1] == -3.25);

  g_assert_true (g_str_has_suffix (look->color_image, "/a.gltf#0"));
  g_assert_true (g_str_has_suffix (look->finish_image, "/my map.png"));
  g_assert_cmpstr (look->emission_image, ==, look->finish_image);
  g_assert_cmpmem (g_bytes_get_data (image, NULL), g_bytes_get_size (image), "image", 5);
  g_assert_null (inlay_mesh_get_embedded_image (mesh, 1));
}

static void
test_alpha_modes (void)
{
  g_autoptr (InlayMesh) blended = load_gltf (
      "{'mesh': 0}",
      "'alphaMode': 'BLEND', 'pbrMetallicRoughness': {'baseColorFactor': [1, 1, 1, 0.25]}");
  g_autoptr (InlayMesh) masked =
      load_gltf ("{'mesh': 0}",
                 "'alphaMode': 'MASK', 'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}");
  const InlayLook *look = &masked->parts[0].look;

  g_assert_cmpfloat (blended->parts[0].look.opacity, ==, 0.25);
  g_assert_cmpfloat (blended->parts[0].look.cutoff, ==, 0);
  g_assert_true (look->cutoff == 0.5 && look->mask_is_alpha);
  g_assert_cmpstr (look->opacity_image, ==, look->color_image);
}

static void
test_refusals (void)
{
  g_autofree char *path = write_gltf ("{'mesh': 0}", NULL);
  g_autofree char *data = test_scratch_path ("the data.bin");

  g_assert_no_errno (unlink (data));
  assert_refused (path, "data.bin");
  assert_text_refused ("a.gltf", "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [", -1, "damaged");
  assert_text_refused ("a.glb", "glTF\2\0\0\0\xff\0\0\0", 12, "damaged");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/gltf/plain", test_plain);
  g_test_add_func ("/gltf/transforms", test_transforms);
  g_test_add_func ("/gltf/look", test_look);
  g_test_add_func ("/gltf/alpha-modes", test_alpha_modes);
  g_test_add_func ("/gltf/refusals", test_refusals);
  return g_test_run ();
}
