#include "tests/core/assets/mesh/mesh-checks.h"

#define POINTS "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
#define TRIANGLE POINTS "f 1 2 3\n"

static void
test_spellings (void)
{
  static const char *const files[] = {
    TRIANGLE,
    "\xef\xbb\xbf" POINTS "v 5 5 5\nf 1 2 3\n",
    "v 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 \\\r\n 2 3\r\n",
    "v 0 0 0\rv 1 0 0\rv 0 1 0\rf 1 2 3",
    "  v 0 0 0\n\tv\t1 0 0\nv 0 1 0\nv 5 5 5\n  f -4 -3 -2\n",
    "# From C:\\models\\\nv 0 0 0 # origin\nv 1 0 0 # 2 3\nv 0 1 0#top\nf 1 2 3 # all\n",
    "v .0 0 0\nv +1. -.0 0\nv 0 .1e1 0\nv 5 5 5\nf 1 2 3\n",
    "v 0 0 0 1 0 0\nv 1 0 0 1 0 0 1\nv 0 1 0 1\nv 5 5 5\nf 1 2 3\n",
    POINTS "vt 0\nvn 0 0 0\nf 1/1/1 2/1/1 3/1/1\n",
    "mtllib absent.mtl\no a\ng b\ns 1\n" TRIANGLE,
    /* Only the first triangle is one. */
    TRIANGLE "v nan 0 0\nv inf 0 0\nv 2 0 0\nv 1e30 1 1\n"
             "f 1 2 4\nf 1 5 3\nf 1 2 6\nf 1 1 2\nf 1 2 7\nf 1 6\nl 1 6\np 6\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++) {
    g_autoptr (InlayMesh) mesh = mesh_from_text ("a b#%20.OBJ", files[i], NULL);

    g_assert_cmpuint (mesh->n_triangles, ==, 1);
    g_assert_cmpstr (mesh->parts[0].name, ==, "");
    assert_vector (mesh->low, 0, 0, 0);
    assert_vector (mesh->high, 1, 1, 0);
    assert_vector (mesh->vertices[1].normal, 0, 0, 1);
    g_assert_true (mesh->vertices[1].u == 0 && mesh->vertices[1].v == 0);
  }
}

static void
test_attributes (void)
{
  g_autoptr (InlayMesh) mesh =
      mesh_from_text ("a.obj",
                      POINTS "v 5 0 0\nv 6 0 0\nv 5 1 0\nvt 0.25 0.75\nvn 0 3 4\n"
                             "f 1/1/1 3/1/1 2/1/1\nf 4 6 5\n",
                      NULL);
  double area[3];

  g_assert_cmpfloat (mesh_vertex_at (mesh, 0, 0, 0)->u, ==, 0.25);
  g_assert_cmpfloat (mesh_vertex_at (mesh, 0, 0, 0)->v, ==, 0.75);
  assert_vector (mesh_vertex_at (mesh, 0, 0, 0)->normal, 0, 0.6, 0.8);
  assert_vector (mesh_vertex_at (mesh, 5, 0, 0)->normal, 0, 0, -1);
  /* The first was wound against its normals. */
  mesh_triangle_area (mesh, 0, area);
  assert_vector (area, 0, 0, 0.5);
}

static void
test_concave_polygon (void)
{
  g_autoptr (InlayMesh) mesh = mesh_from_text (
      "a.obj", "v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5 6\n", NULL);

  g_assert_cmpfloat_with_epsilon (mesh_area (mesh), 3, 1e-6);
}

static void
test_unit_and_axis (void)
{
  static const char text[] = "v 0 0 0\nv 1000 0 0\nv 1000 2000 3000\nf 1 2 3\n";
  g_autoptr (InlayMesh) z_up = mesh_from_text (
      "a.obj", text, &(InlayMeshOptions){ .unit = 0.001, .up_axis = INLAY_UP_AXIS_Z });
  g_autoptr (InlayMesh) x_up = mesh_from_text (
      "a.obj", text, &(InlayMeshOptions){ .unit = 0.001, .up_axis = INLAY_UP_AXIS_X });
  g_autoptr (InlayMesh) flipped =
      mesh_from_text ("a.obj", TRIANGLE, &(InlayMeshOptions){ .flip_normals = TRUE });
  double area[3];

  assert_vector (mesh_vertex_at (z_up, 1, 3, -2)->normal, 0, 2 / sqrt (13), 3 / sqrt (13));
  assert_vector (mesh_vertex_at (x_up, -2, 1, 3)->normal, 3 / sqrt (13), 0, 2 / sqrt (13));
  mesh_triangle_area (flipped, 0, area);
  assert_vector (area, 0, 0, -0.5);
  assert_vector (flipped->vertices[0].normal, 0, 0, -1);
}

/* Of radius 1 about Y, with a lid of thin triangles and a seam in its uvs. */
static InlayMesh *
load_prism (guint sides, double smooth_angle)
{
  g_autoptr (GString) text = g_string_new ("v 0 1 0\n");

  for (guint i = 0; i < sides; i++) {
    const double x = sin (2 * G_PI * i / sides), z = cos (2 * G_PI * i / sides);

    g_string_append_printf (text, "v %f 0 %f\nv %f 1 %f\nvt %u 0\n", x, z, x, z, i);
  }
  g_string_append_printf (text, "vt %u 0\n", sides);
  for (guint i = 0; i < sides; i++) {
    const guint a = 2 + 2 * i, b = 2 + 2 * ((i + 1) % sides);

    g_string_append_printf (text, "f %u/%u %u/%u %u/%u %u/%u\nf 1/1 %u/1 %u/1\n", a, i + 1, b,
                            i + 2, b + 1, i + 2, a + 1, i + 1, a + 1, b + 1);
  }
  return mesh_from_text ("prism.obj", text->str,
                         &(InlayMeshOptions){ .smooth_angle = smooth_angle });
}

static void
test_smooth_angle (void)
{
  g_autoptr (InlayMesh) round = load_prism (12, 30);
  g_autoptr (InlayMesh) faceted = load_prism (12, 29);
  g_autoptr (InlayMesh) fan = load_prism (1000, 30);

  g_assert_cmpuint (round->n_vertices, ==, 2 * 13 + 13);
  for (guint i = 0; i < round->n_vertices; i++) {
    const InlayVertex *vertex = &round->vertices[i];

    if (vertex->normal[1] > 0.5)
      assert_vector (vertex->normal, 0, 1, 0);
    else
      assert_vector (vertex->normal, vertex->position[0], 0, vertex->position[2]);
  }
  g_assert_cmpuint (faceted->n_vertices, ==, 4 * 12 + 13);
  assert_vector (mesh_vertex_at (fan, 0, 1, 0)->normal, 0, 1, 0);
}

static void
test_sheet_with_two_sides (void)
{
  const InlayMeshOptions all_smooth = { .smooth_angle = 180 };
  g_autoptr (InlayMesh) plain = mesh_from_text ("a.obj", TRIANGLE "f 1 3 2\n", &all_smooth);
  g_autoptr (InlayMesh) painted =
      mesh_from_text ("b.obj", "usemtl front\n" TRIANGLE "usemtl back\nf 3 2 1\n", NULL);

  assert_vector (mesh_corner (plain, 0, 0)->normal, 0, 0, 1);
  assert_vector (mesh_corner (plain, 1, 0)->normal, 0, 0, -1);

  /* Each side's paint is nearer to whoever looks at that side. */
  for (guint i = 0; i < 3; i++) {
    const float z =
        mesh_corner (painted, mesh_part (painted, "back")->first_triangle, i)->position[2];

    g_assert_true (z < -1e-5 && z > -1e-4);
    g_assert_cmpfloat (mesh_corner (painted, 0, i)->position[2], ==, 0);
  }
}

static void
test_materials (void)
{
  g_free (test_write_file (
      "my looks.mtl",
      "\xef\xbb\xbfnewmtl red paint\r\nKd 0.8 .1 0\r\nKs 1 1 1\r\nNs 30\r\nKe 0 0 2\r\n"
      "newmtl glass #2\nKd 0.25\nd 0.4\n"
      "newmtl old\nKd 7 -1 0\nd 1\nTr 1\n"
      "newmtl steel\nPr 0.2\nPm 1\nnewmtl unused\n",
      -1));
  g_autoptr (InlayMesh) mesh = mesh_from_text (
      "a.obj",
      "mtllib My Looks.mtl\n" TRIANGLE "usemtl red paint\nf 1 2 3\nusemtl glass #2\nf 1 2 3\n"
      "o other\nusemtl red paint\nf 1 2 3\nusemtl old\nf 1 2 3\nusemtl steel\nf 1 2 3\n"
      "usemtl caf\xe9\nf 1 2 3\n",
      NULL);
  const InlayMeshPart *paint = mesh_part (mesh, "red paint");

  g_assert_cmpuint (mesh->n_parts, ==, 6);
  g_assert_cmpuint (paint->n_triangles, ==, 2);
  assert_vector (paint->look.color, 0.8, 0.1, 0);
  assert_vector (paint->look.emission, 0, 0, 2);
  g_assert_cmpfloat_with_epsilon (paint->look.roughness, 0.5, 1e-6);
  assert_vector (mesh_part (mesh, "")->look.color, 0.5, 0.5, 0.5);
  assert_vector (mesh_part (mesh, "glass #2")->look.color, 0.25, 0.25, 0.25);
  g_assert_cmpfloat_with_epsilon (mesh_part (mesh, "glass #2")->look.opacity, 0.4, 1e-6);
  assert_vector (mesh_part (mesh, "old")->look.color, 1, 0, 0);
  g_assert_cmpfloat (mesh_part (mesh, "old")->look.opacity, ==, 1);
  g_assert_cmpfloat (mesh_part (mesh, "steel")->look.metallic, ==, 1);
  g_assert_cmpfloat_with_epsilon (mesh_part (mesh, "steel")->look.roughness, 0.2, 1e-6);
}

static void
assert_image_found (const char *reference, const char *place)
{
  g_autofree char *image = test_write_file (place, "", 0);
  g_autofree char *text = g_strdup_printf ("newmtl a\nKd 0 0 0\nmap_Kd %s\n", reference);
  g_free (test_write_file ("car/meshes/looks/a.mtl", text, -1));
  g_autoptr (InlayMesh) mesh =
      mesh_from_text ("car/meshes/a.obj", "mtllib looks\\a.mtl\nusemtl a\n" TRIANGLE, NULL);
  g_autofree char *expected = g_canonicalize_filename (image, NULL);

  g_assert_cmpstr (mesh->parts[0].look.color_image, ==, expected);
  assert_vector (mesh->parts[0].look.color, 1, 1, 1);
}

static void
test_image_paths (void)
{
  g_autofree char *absolute = test_scratch_path ("far/away.png");

  assert_image_found ("one.png", "car/meshes/one.png");
  assert_image_found ("one.png", "car/meshes/looks/one.png");
  assert_image_found ("-bm 1 with space.png", "car/meshes/with space.png");
  assert_image_found ("\"quoted.png\"", "car/meshes/quoted.png");
  assert_image_found ("..\\..\\Maps\\CASE.PNG", "car/maps/case.png");
  assert_image_found ("C:\\Users\\me\\Desktop\\drive.png", "car/meshes/Textures/drive.png");
  assert_image_found ("file:///R:/two%20words.png", "car/textures/two words.png");
  assert_image_found ("100%25.png", "car/meshes/100%25.png");
  assert_image_found ("model://car/materials/textures/a.png", "car/materials/textures/a.png");
  assert_image_found ("bare.png", "car/materials/textures/bare.png");
  assert_image_found (absolute, "far/away.png");
}

static void
test_missing_image (void)
{
  g_free (test_write_file ("a.mtl", "newmtl a\nKd 0 1 0\nmap_Kd no.png\n", -1));
  g_autoptr (InlayMesh) mesh = mesh_from_text ("a.obj", "mtllib a.mtl\nusemtl a\n" TRIANGLE, NULL);

  assert_vector (mesh->parts[0].look.color, 0, 1, 0);
  g_assert_true (g_str_has_suffix (mesh->parts[0].look.color_image, "/no.png"));
}

static void
test_two_libraries (void)
{
  g_free (test_write_file ("one.mtl", "newmtl a\nmap_Kd -s 2 3 1 -o .5 0 -clamp on x.png\n", -1));
  g_free (test_write_file ("two.mtl", "newmtl b\nkd 0,25 1 0\nTr 0.25\n", -1));
  g_autoptr (InlayMesh) mesh = mesh_from_text (
      "a.obj", "mtllib one.mtl two.mtl\nusemtl a\n" TRIANGLE "usemtl b \t\nf 1 2 3\n", NULL);
  const InlayLook *a = &mesh_part (mesh, "a")->look, *b = &mesh_part (mesh, "b")->look;

  g_assert_cmpfloat (a->uv_scale[1], ==, 3);
  g_assert_cmpfloat (a->uv_offset[0], ==, 0.5);
  g_assert_cmpint (a->wrap, ==, INLAY_LOOK_WRAP_CLAMP);
  assert_vector (b->color, 0.25, 1, 0);
  g_assert_cmpfloat (b->opacity, ==, 0.75);
}

static void
test_refusals (void)
{
  assert_text_refused ("a.obj", POINTS "f 1 2 9\n", -1, "index out of range");
  assert_text_refused ("a.obj", POINTS "f 1 1 2\n", -1, "no triangles");
  assert_text_refused ("a.obj", "<html>Not found</html>\n", -1, "no triangles");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/obj/spellings", test_spellings);
  g_test_add_func ("/obj/attributes", test_attributes);
  g_test_add_func ("/obj/concave-polygon", test_concave_polygon);
  g_test_add_func ("/obj/unit-and-axis", test_unit_and_axis);
  g_test_add_func ("/obj/smooth-angle", test_smooth_angle);
  g_test_add_func ("/obj/sheet-with-two-sides", test_sheet_with_two_sides);
  g_test_add_func ("/obj/materials", test_materials);
  g_test_add_func ("/obj/two-libraries", test_two_libraries);
  g_test_add_func ("/obj/image-paths", test_image_paths);
  g_test_add_func ("/obj/missing-image", test_missing_image);
  g_test_add_func ("/obj/refusals", test_refusals);
  return g_test_run ();
}
