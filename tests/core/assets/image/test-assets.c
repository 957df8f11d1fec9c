#include "tests/core/assets/image/images.h"

#include "core/assets/assets.h"

/* Files of one size, so that size cannot tell them apart. */
#define PIXEL "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x80\x80"
#define GREY PIXEL "\x80"
#define WHITE PIXEL "\x81"

static InlayTexture *
get (InlayAssets *assets, const char *path)
{
  return inlay_assets_get_texture (assets, path, INLAY_ENCODING_COLOR, NULL);
}

static void
test_same_request (void)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autofree char *path = test_write_file ("art#1", WHITE, -1);
  g_autoptr (InlayTexture) first = get (assets, path);
  g_autoptr (InlayTexture) second = get (assets, path);
  g_autoptr (InlayTexture) raw = inlay_assets_get_texture (assets, path, INLAY_ENCODING_RAW, NULL);
  g_assert_nonnull (first);
  g_assert_true (first == second);
  g_assert_true (first != raw);
}

static void
test_file_changes (void)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autofree char *path = test_scratch_path ("art");
  for (guint i = 0; i < 2; i++) {
    g_autoptr (GError) error = NULL;
    g_assert_null (inlay_assets_get_texture (assets, path, INLAY_ENCODING_COLOR, &error));
    g_assert_cmpstr (error->message, ==, "No such file or directory");
  }

  g_free (test_write_file ("art", GREY, -1));
  g_autoptr (InlayTexture) before = get (assets, path);
  g_free (test_write_file ("art", WHITE, -1));
  g_autoptr (InlayTexture) after = get (assets, path);
  assert_texel (before, 0, 0, 0.5, 0.5, 0.5, 1, 0);
  assert_texel (after, 0, 0, 1, 1, 1, 1, 0);
}

static void
test_trim (void)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autofree char *path = test_write_file ("art", WHITE, -1);
  g_autoptr (InlayTexture) first = get (assets, path);
  inlay_assets_trim (assets);
  g_autoptr (InlayTexture) kept = get (assets, path);
  inlay_assets_trim (assets);
  inlay_assets_trim (assets);
  g_autoptr (InlayTexture) reloaded = get (assets, path);
  g_assert_true (kept == first);
  g_assert_true (reloaded != first);
}

static void
test_mesh_options (void)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  InlayMeshOptions options = INLAY_MESH_OPTIONS_DEFAULT;
  g_autoptr (InlayMesh) first = inlay_assets_get_mesh (assets, "plane", &options, NULL);
  g_autoptr (InlayMesh) second = inlay_assets_get_mesh (assets, "plane", &options, NULL);
  options.flip_normals = TRUE;
  g_autoptr (InlayMesh) flipped = inlay_assets_get_mesh (assets, "plane", &options, NULL);
  g_assert_true (first == second);
  g_assert_cmpfloat (first->vertices[0].normal[2], ==, 1);
  g_assert_cmpfloat (flipped->vertices[0].normal[2], ==, -1);
}

static char *
write_gltf_with_image (const char *image)
{
  static const float corners[] = { 0, 0, 0, 1, 0, 0, 0, 1, 0 };
  g_autofree char *corner_data = g_base64_encode ((const guint8 *) corners, sizeof corners);
  g_autofree char *image_data = g_base64_encode ((const guint8 *) image, strlen (image));
  g_autofree char *text = g_strdup_printf (
      "{'asset': {'version': '2.0'}, 'scene': 0, 'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': "
      "0}],"
      "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}],"
      "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}],"
      "'textures': [{'source': 0}], 'images': [{'uri': 'data:image/png;base64,%s'}],"
      "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'}],"
      "'bufferViews': [{'buffer': 0, 'byteLength': 36}],"
      "'buffers': [{'byteLength': 36, 'uri': 'data:application/octet-stream;base64,%s'}]}",
      image_data, corner_data);
  return test_write_file ("model.gltf", g_strdelimit (text, "'", '"'), -1);
}

static void
test_embedded_image (void)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autofree char *mesh = write_gltf_with_image (GREY);
  g_autofree char *path = g_strconcat (mesh, "#0", NULL);
  g_autoptr (InlayTexture) before = get (assets, path);
  assert_texel (before, 0, 0, 0.5, 0.5, 0.5, 1, 0);

  g_free (write_gltf_with_image (WHITE));
  g_autoptr (InlayTexture) after = get (assets, path);
  assert_texel (after, 0, 0, 1, 1, 1, 1, 0);

  g_autofree char *beyond = g_strconcat (mesh, "#7", NULL);
  g_autoptr (GError) error = NULL;
  g_assert_null (inlay_assets_get_texture (assets, beyond, INLAY_ENCODING_COLOR, &error));
  g_assert_cmpstr (error->message, ==, "The mesh has no image number 7");
}

typedef struct {
  InlayAssets *assets;
  const char *path;
} Request;

static gpointer
get_in_thread (gpointer data)
{
  const Request *request = data;
  return get (request->assets, request->path);
}

static void
test_threads (void)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autofree char *path = test_write_file ("slow.svg", "<svg width='4' height='1'/>", -1);
  Request request = { assets, path };
  GThread *threads[6];
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++)
    threads[i] = g_thread_new ("get", get_in_thread, &request);

  g_autoptr (InlayTexture) own = get (assets, path);
  g_assert_nonnull (own);
  for (guint i = 0; i < G_N_ELEMENTS (threads); i++) {
    g_autoptr (InlayTexture) other = g_thread_join (threads[i]);
    g_assert_true (other == own);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/assets/same-request", test_same_request);
  g_test_add_func ("/assets/file-changes", test_file_changes);
  g_test_add_func ("/assets/trim", test_trim);
  g_test_add_func ("/assets/mesh-options", test_mesh_options);
  g_test_add_func ("/assets/embedded-image", test_embedded_image);
  g_test_add_func ("/assets/threads", test_threads);
  return g_test_run ();
}
