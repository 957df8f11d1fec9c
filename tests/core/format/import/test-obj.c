#include "tests/core/format/import/test-import.h"

static void
test_library (void)
{
  write_quarters ("my art.png");

  g_auto (Imported) file = import_text (
      "a.mtl", "\xef\xbb\xbfnewmtl old paint\r\n Kd 0.25\r\n Ks 1 1 1\r\n Ns 30\r\n Tr 0,25\r\n"
               "disp hills.png\r\n"
               "newmtl label\nKd 0 0 0\nmap_Kd -s 0.5 1 1 -o 0.5 -clamp on maps\\my art.png\n"
               "newmtl rough\nmap_Bump -bm 2 my art.png\n");

  assert_near (probe (file.document, "old_paint", 0, 0).albedo, 0.25, 0.25, 0.25);
  assert_near (probe (file.document, "old_paint", 0, 0).opacity, 0.75, 0.75, 0.75);
  g_assert_cmpfloat (get_input (&file, "old_paint_surface", "roughness")->numbers[0], ==, 0.5);
  assert_found (&file, 6, "not-imported", "disp");
  assert_near (probe (file.document, "label", 0.4f, 1.3f).albedo, 0, 1, 0);
  g_assert_cmpstr (get_input (&file, "rough_normals", "height")->text, ==, "rough_heights");
  g_assert_cmpfloat (get_input (&file, "rough_bump", "strength")->numbers[0], ==, 2);
}

static void
test_lighting (void)
{
  g_auto (Imported) idle = import_text ("a.mtl", "newmtl a\nKd 1 0 0\nKa 1 0 0\nTf 1 1 1\nillum 2\n"
                                                 "newmtl b\nKa 0 0 0\n");
  g_auto (Imported) told =
      import_text ("b.mtl", "newmtl a\nKa 0 1 0\nTf 1 0.5 0\nillum 7\nsharpness 60\n");
  g_auto (Imported) mapped = import_text ("c.mtl", "newmtl a\nmap_Ka shade.png\n");

  g_assert_cmpuint (idle.findings->len, ==, 0);
  assert_found (&told, 2, "not-imported", "Ambient");
  assert_found (&told, 3, "not-imported", "Tf");
  assert_found (&told, 4, "not-imported", "illum");
  assert_found (&told, 5, "not-imported", "sharpness");
  assert_found (&mapped, 2, "not-imported", "Ambient");
}

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl red\nf 1 2 3\n"

static void
test_scene (void)
{
  g_free (test_write_file ("paints.mtl", "newmtl red\nKd 1 0 0\n", -1));
  g_free (test_write_file ("inks.mtl", "newmtl black\nKd 0\n", -1));

  g_auto (Imported) whole = import_text ("a.obj", "mtllib inks.mtl paints.mtl\n" TRIANGLE);
  g_auto (Imported) bare = import_text ("b.obj", "\nmtllib gone.mtl\n" TRIANGLE);
  g_auto (Imported) empty = import_text ("c.obj", "mtllib paints.mtl\n");
  g_auto (Imported) torn = import_text ("e.obj", TRIANGLE "f -1 -2 -3\nf 1 2 4\n");
  g_auto (Imported) blank = import_text ("d.mtl", "");

  assert_found (&torn, 7, "missing-mesh", "geometry");
  assert_found (&blank, 1, "not-a-document", "newmtl");
  g_assert_cmpstr (get_scene_text (&whole, "objects/0/materials/red"), ==, "red");
  assert_found (&bare, 2, "not-imported", "gone.mtl");
  g_assert_cmpstr (get_scene_text (&bare, "objects/0/material"), ==, "material");
  assert_found (&empty, 1, "missing-mesh", "geometry");
}

void
add_obj_tests (void)
{
  g_test_add_func ("/obj/library", test_library);
  g_test_add_func ("/obj/lighting", test_lighting);
  g_test_add_func ("/obj/scene", test_scene);
}
