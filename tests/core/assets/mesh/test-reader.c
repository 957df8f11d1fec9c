/* What stands between the library and the program that reads files. */
#include <sys/stat.h>

#include "core/assets/mesh/mesh-private.h"
#include "core/assets/mesh/reader-protocol.h"
#include "core/assets/mesh/reader-reply.h"
#include "tests/core/assets/mesh/mesh-checks.h"

static void
test_not_a_mesh (void)
{
  g_autofree char *absent = test_scratch_path ("absent.obj");
  g_autofree char *pipe = test_scratch_path ("pipe.obj");

  assert_refused (absent, g_strerror (ENOENT));
  g_assert_no_errno (mkfifo (pipe, 0600));
  assert_refused (pipe, "not a file");
  assert_text_refused ("empty.stl", "", 0, "empty");
  assert_text_refused ("model.fbx", "Kaydara", -1, ".obj, .gltf, .glb, .stl, .ply or .dae");
}

/* 4,000 instances of 10,000 triangles. */
static void
test_too_many_triangles (void)
{
  g_autoptr (GString) text = g_string_new ("{'asset': {'version': '2.0'}, 'nodes': [");
  g_autofree char *zeros = g_malloc0 (360000);
  g_free (test_write_file ("a.bin", zeros, 360000));

  for (guint i = 0; i < 4000; i++)
    g_string_append (text, i == 0 ? "{'mesh': 0}" : ", {'mesh': 0}");
  g_string_append (text, "], 'scene': 0, 'scenes': [{'nodes': [0");
  for (guint i = 1; i < 4000; i++)
    g_string_append_printf (text, ", %u", i);
  g_string_append (
      text,
      "]}], 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}],"
      "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 30000, 'type': 'VEC3'}],"
      "'bufferViews': [{'buffer': 0, 'byteLength': 360000}],"
      "'buffers': [{'uri': 'a.bin', 'byteLength': 360000}]}");
  assert_text_refused ("a.gltf", g_strdelimit (text->str, "'", '"'), -1, "30 million");
}

static void
test_any_working_folder (void)
{
  g_autofree char *before = g_get_current_dir ();
  g_autofree char *path = test_write_file ("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", -1);
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autoptr (InlayMesh) mesh = NULL;

  g_assert_no_errno (chdir ("/"));
  mesh = mesh_load (absolute, NULL);
  g_assert_no_errno (chdir (before));
  g_assert_cmpuint (mesh->n_triangles, ==, 1);
}

typedef struct {
  InlayReply head;
  InlayLook look;
  guint32 part_size;
  InlayVertex vertices[3];
  guint32 indices[3];
  /* How many bytes never arrive. */
  guint n_lost;
} Reply;

static gboolean
is_accepted (const Reply *reply)
{
  g_autoptr (GVariant) description = g_variant_ref_sink (g_variant_new_parsed (
      "('', [('part', %u, %@ay, @aay [])], @aay [])", reply->part_size,
      g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, &reply->look, INLAY_LOOK_NUMBERS_SIZE, 1)));
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  g_autoptr (GInputStream) stream = NULL;
  g_autoptr (InlayMesh) mesh = NULL;
  g_autoptr (GError) error = NULL;
  InlayReply head = reply->head;
  InlayUpAxis up_axis;

  head.description_size += g_variant_get_size (description);
  g_byte_array_append (bytes, (const guint8 *) &head, sizeof head);
  g_byte_array_append (bytes, g_variant_get_data (description), g_variant_get_size (description));
  g_byte_array_append (bytes, (const guint8 *) reply->vertices, sizeof reply->vertices);
  g_byte_array_append (bytes, (const guint8 *) reply->indices, sizeof reply->indices);

  stream = g_memory_input_stream_new_from_data (bytes->data, bytes->len - reply->n_lost, NULL);
  mesh = inlay_mesh_read_reply (stream, &up_axis, &error);
  if (mesh == NULL)
    g_assert_error (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT);
  return mesh != NULL;
}

#define assert_rejected_with(field, value)                                                         \
  G_STMT_START                                                                                     \
  {                                                                                                \
    Reply spoilt = sound;                                                                          \
    spoilt.field = (value);                                                                        \
    g_assert_false (is_accepted (&spoilt));                                                        \
  }                                                                                                \
  G_STMT_END

static void
test_spoilt_replies (void)
{
  const Reply sound = {
    .head = { .n_vertices = 3, .n_triangles = 1 },
    .look = INLAY_LOOK_DEFAULT,
    .part_size = 1,
    .vertices = { { .normal = { 0, 0, 1 } },
                  { .position = { 1, 0, 0 }, .normal = { 0, 0, 1 } },
                  { .position = { 0, 1, 0 }, .normal = { 0, 0, 1 } } },
    .indices = { 0, 1, 2 },
  };

  g_assert_true (is_accepted (&sound));
  assert_rejected_with (n_lost, 1);
  assert_rejected_with (head.status, 99);
  assert_rejected_with (head.up_axis, 99);
  assert_rejected_with (head.n_triangles, 0);
  assert_rejected_with (head.n_vertices, G_MAXUINT32);
  assert_rejected_with (head.description_size, G_MAXINT64);
  assert_rejected_with (part_size, 2);
  assert_rejected_with (look.wrap, 3);
  assert_rejected_with (look.color[1], NAN);
  assert_rejected_with (look.uv_scale[1], 0);
  assert_rejected_with (indices[2], 3);
  assert_rejected_with (vertices[1].position[0], INFINITY);
  assert_rejected_with (vertices[1].normal[2], 0);
  assert_rejected_with (vertices[1].u, NAN);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/reader/not-a-mesh", test_not_a_mesh);
  g_test_add_func ("/reader/too-many-triangles", test_too_many_triangles);
  g_test_add_func ("/reader/any-working-folder", test_any_working_folder);
  g_test_add_func ("/reader/spoilt-replies", test_spoilt_replies);
  return g_test_run ();
}
