#include <unistd.h>

#include "tests/core/assets/mesh/mesh-checks.h"

/* Two facets of a roof that bends by 20°. The normals that they state are nonsense. */
static const float roof[2][12] = {
  { 1, 0, 0, /**/ 0, 0, 0, /**/ 0, 1, 0, /**/ -1, 0, -0.17632698f },
  { 0, 0, 0, /**/ 0, 0, 0, /**/ 1, 0, -0.17632698f, /**/ 0, 1, 0 },
};

static void
assert_roof (const char *path)
{
  g_autoptr (InlayMesh) smooth = mesh_load (path, NULL);
  g_autoptr (InlayMesh) sharp = mesh_load (path, &(InlayMeshOptions){ .smooth_angle = 19 });

  g_assert_cmpuint (smooth->n_vertices, ==, 4);
  assert_vector (mesh_vertex_at (smooth, 0, 0, 0)->normal, 0, 0, 1);
  g_assert_cmpstr (smooth->parts[0].name, ==, "");
  g_assert_cmpuint (sharp->n_vertices, ==, 6);
  assert_vector (mesh_corner (sharp, 1, 0)->normal, sin (G_PI / 18), 0, cos (G_PI / 18));
}

static void
test_binary_stl (void)
{
  char bytes[84 + 2 * 50 + 3] = "solid, though it is binary";
  g_autofree char *exact = NULL;
  g_autofree char *padded = NULL;

  bytes[80] = 2;
  memcpy (&bytes[84], roof[0], sizeof roof[0]);
  memcpy (&bytes[134], roof[1], sizeof roof[1]);
  exact = test_write_file ("exact.stl", bytes, 184);
  padded = test_write_file ("padded.STL", bytes, sizeof bytes);
  assert_roof (exact);
  assert_roof (padded);
  assert_text_refused ("short.stl", bytes, 170, "cut short");
}

static void
test_text_stl (void)
{
  g_autoptr (GString) text = g_string_new ("\xef\xbb\xbfSOLID roof\r\n");
  g_autofree char *path = NULL;

  for (guint i = 0; i < 2; i++) {
    g_string_append (text, " FACET NORMAL 1 0 0\r\n  OUTER LOOP\r\n");
    for (guint j = 3; j < 12; j += 3)
      g_string_append_printf (text, "   VERTEX %E %E %E\r\n", roof[i][j], roof[i][j + 1],
                              roof[i][j + 2]);
    g_string_append (text, "  ENDLOOP\r\n ENDFACET\r\n");
  }
  path = test_write_file ("roof.stl", g_string_append (text, "ENDSOLID")->str, -1);
  assert_roof (path);
  g_free (test_write_file ("roof.stl", text->str, (gssize) text->len - 8));
  assert_roof (path);
  assert_text_refused ("short.stl", text->str, (gssize) text->len - 40, "cut short");
}

#define PLY_POSITIONS "property float x\nproperty float y\nproperty float z\n"
#define PLY_FACE "element face 1\nproperty list uchar int vertex_indices\nend_header\n"

static void
test_text_ply (void)
{
  g_autoptr (InlayMesh) mesh = mesh_from_text (
      "a.ply",
      "ply\r\nformat ascii 1.0\r\ncomment a square\n\nelement vertex 4\n" PLY_POSITIONS
      "property float s\nproperty float t\n" PLY_FACE
      "0 0 0 0 0\r\n2 0 0 1 0\r\n2 2 0 1 1\r\n0 2 0 0 1\r\n4 0 1 2 3",
      NULL);

  g_assert_cmpfloat_with_epsilon (mesh_area (mesh), 4, 1e-6);
  g_assert_cmpfloat (mesh_vertex_at (mesh, 0, 2, 0)->u, ==, 0);
  g_assert_cmpfloat (mesh_vertex_at (mesh, 0, 2, 0)->v, ==, 1);
  assert_vector (mesh->vertices[0].normal, 0, 0, 1);
}

/* Its first number starts with the byte of a line feed. */
static void
test_binary_ply (void)
{
  static const char head[] =
      "ply\nformat binary_little_endian 1.0\nelement vertex 3\n" PLY_POSITIONS PLY_FACE;
  const float positions[] = { 0x1.000014p0f, 0, 0, 2, 0, 0, 1, 1, 0 };
  g_autoptr (GString) bytes = g_string_new (head);
  g_autoptr (InlayMesh) mesh = NULL;
  g_autofree char *path = NULL;

  g_string_append_len (bytes, (const char *) positions, sizeof positions);
  g_string_append_len (bytes, "\3\0\0\0\0\1\0\0\0\2\0\0\0", 13);
  g_assert_true (bytes->str[strlen (head)] == '\n');
  path = test_write_file ("a.ply", bytes->str, (gssize) bytes->len);
  mesh = mesh_load (path, NULL);
  assert_vector (mesh->low, 1, 0, 0);
  assert_vector (mesh->high, 2, 1, 0);
}

#define PLY_WIRES                                                                                  \
  "element vertex 3\n" PLY_POSITIONS "element face 0\nproperty list uchar int vertex_indices\n"    \
  "element edge 2\nproperty int vertex1\nproperty int vertex2\nproperty float "                    \
  "weight\nend_header\n"

static void
assert_two_lines (const char *path)
{
  g_autoptr (InlayMesh) mesh = inlay_mesh_load (path, &INLAY_MESH_OPTIONS_DEFAULT, NULL);

  g_assert_cmpuint (mesh->n_triangles, ==, 2);
  assert_vector (mesh_corner (mesh, 0, 0)->position, 0, 0, 0);
  assert_vector (mesh_corner (mesh, 0, 1)->position, 0, 1, 0);
  assert_vector (mesh_corner (mesh, 1, 0)->position, 0, 1, 0);
  assert_vector (mesh_corner (mesh, 1, 1)->position, 1, 0, 0);
}

static void
test_ply_edges (void)
{
  static const float positions[] = { 0, 0, 0, 1, 0, 0, 0, 1, 0 };
  static const gint32 edges[] = { 0, 2, 0, 2, 1, 0 };
  g_autoptr (GString) bytes = g_string_new ("ply\nformat binary_little_endian 1.0\n" PLY_WIRES);

  g_string_append_len (bytes, (const char *) positions, sizeof positions);
  g_string_append_len (bytes, (const char *) edges, sizeof edges);

  g_autofree char *binary = test_write_file ("a.ply", bytes->str, (gssize) bytes->len);
  g_autofree char *text = test_write_file (
      "b.ply", "ply\nformat ascii 1.0\n" PLY_WIRES "0 0 0\r\n1 0 0\n0 1 0\n0 2 0.5\n2 1 0.5", -1);

  assert_two_lines (binary);
  assert_two_lines (text);
}

static void
test_bad_ply (void)
{
  assert_text_refused ("cut.ply", "ply\nformat ascii 1.0\nelement vertex 3\nprop", -1, "header");
}

/* Parsing either would take gigabytes. The STL's facets are a hole in the file. */
static void
test_too_many (void)
{
  const guint32 n_facets = GUINT32_TO_LE (30000001);
  char head[84] = "";

  memcpy (&head[80], &n_facets, sizeof n_facets);

  g_autofree char *path = test_write_file ("scan.stl", head, sizeof head);

  g_assert_no_errno (truncate (path, 84 + 50 * (off_t) 30000001));
  assert_refused (path, "30 million");
  assert_text_refused ("scan.ply",
                       "ply\nformat ascii 1.0\nelement vertex 3\n" PLY_POSITIONS
                       "element face 30000001\nproperty list uchar int vertex_indices\n"
                       "end_header\n0 0 0\n",
                       -1, "30 million");
}

static void
test_pointer (void)
{
  assert_text_refused ("can.stl", "version https://git-lfs.github.com/spec/v1\nsize 9\n", -1,
                       "git lfs pull");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/stl/binary", test_binary_stl);
  g_test_add_func ("/stl/text", test_text_stl);
  g_test_add_func ("/ply/text", test_text_ply);
  g_test_add_func ("/ply/binary", test_binary_ply);
  g_test_add_func ("/ply/edges", test_ply_edges);
  g_test_add_func ("/ply/bad", test_bad_ply);
  g_test_add_func ("/stl-and-ply/too-many", test_too_many);
  g_test_add_func ("/stl/lfs-pointer", test_pointer);
  return g_test_run ();
}
