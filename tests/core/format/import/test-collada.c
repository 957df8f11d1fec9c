#include "tests/core/format/import/test-import.h"

#define PROFILE(parameters, shader)                                                                \
  "<profile_COMMON>" parameters "<technique>" shader "</technique></profile_COMMON>"
#define LAMBERT(id, terms)                                                                         \
  "<effect id='" id "'>" PROFILE ("", "<lambert>" terms "</lambert>") "</effect>"
#define AMOUNT(number) "<transparency><float>" number "</float></transparency>"
#define MAP(term) "<" term "><texture texture='art'/></" term ">"
#define ART                                                                                        \
  "<library_images><image id='art'><init_from>art.png</init_from></image></library_images>"
#define DAE(head, effects, tail)                                                                   \
  "<COLLADA>" head "<library_effects>\n" effects "</library_effects>" tail "</COLLADA>"
#define TOOL(name)                                                                                 \
  "<asset><contributor><authoring_tool>" name "</authoring_tool></contributor></asset>"

static void
test_modes (void)
{
#define MODE(mode)                                                                                 \
  LAMBERT (mode, "<transparent opaque='" mode                                                      \
                 "'><color>.2 .4 .6 .8</color></transparent>" AMOUNT ("0,5"))
  g_auto (Imported) file = import_text (
      "a.dae", DAE ("", MODE ("A_ONE") MODE ("A_ZERO") MODE ("RGB_ONE") MODE ("RGB_ZERO"), ""));

  assert_near (probe (file.document, "A_ONE", 0, 0).opacity, 0.4, 0.4, 0.4);
  assert_near (probe (file.document, "A_ZERO", 0, 0).opacity, 0.6, 0.6, 0.6);
  assert_near (probe (file.document, "RGB_ONE", 0, 0).opacity, 0.1, 0.2, 0.3);
  assert_near (probe (file.document, "RGB_ZERO", 0, 0).opacity, 0.9, 0.8, 0.7);
  g_assert_cmpstr (get_scene_text (&file, "objects/0/mesh"), ==, "sphere");
}

static void
test_diffuse_alpha (void)
{
  write_quarters ("art.png");

  g_auto (Imported) file = import_text (
      "a.dae",
      DAE (ART,
           LAMBERT ("blended", MAP ("diffuse") AMOUNT ("0.5")) LAMBERT ("solid", MAP ("diffuse"))
               LAMBERT ("plain", "<diffuse><color>1 1 1 0.5</color></diffuse>" AMOUNT ("0.5")),
           ""));

  assert_near (probe (file.document, "blended", 0.75f, 0.25f).opacity, 0.25, 0.25, 0.25);
  assert_near (probe (file.document, "solid", 0.75f, 0.25f).opacity, 1, 1, 1);
  assert_near (probe (file.document, "solid", 0.25f, 0.75f).albedo, 1, 0, 0);
  assert_near (probe (file.document, "plain", 0, 0).opacity, 0.5, 0.5, 0.5);
}

static void
test_inversion (void)
{
  g_auto (Imported) old = import_text (
      "old.dae", DAE (TOOL ("Google SketchUp 6.4"), LAMBERT ("glass", AMOUNT ("0.2")), ""));
  g_auto (Imported) recent = import_text (
      "new.dae", DAE (TOOL ("Google SketchUp 7.1"), LAMBERT ("wall", AMOUNT ("0")), ""));
  g_autofree char *old_path = test_scratch_path ("old.dae");
  g_autofree char *new_path = test_scratch_path ("new.dae");
  g_auto (Imported) never = import_file (old_path, INLAY_INVERT_NEVER);
  g_auto (Imported) always = import_file (new_path, INLAY_INVERT_ALWAYS);

  assert_near (probe (old.document, "glass", 0, 0).opacity, 0.8, 0.8, 0.8);
  g_assert_true (get_input (&old, "glass_transparency", "invert")->boolean);
  assert_found (&old, 2, "inverted-transparency", "inverted");
  assert_near (probe (never.document, "glass", 0, 0).opacity, 0.2, 0.2, 0.2);
  assert_found (&recent, 2, "not-imported", "invisible");
  assert_near (probe (always.document, "wall", 0, 0).opacity, 1, 1, 1);
}

static void
test_samplers_and_extras (void)
{
  write_quarters ("art.png");
  test_write_image ("normals.png", 1, 1, (const float[]){ 0.6038f, 0.2159f, 0.7874f, 1 });

  g_auto (Imported) file = import_text (
      "a.dae",
      DAE ("<library_images><image "
           "id='art'><init_from><ref>file:///C:/My%20Files/ART.png</ref></init_from></image>"
           "<image id='dents'><init_from>normals.png</init_from></image></library_images>",
           "<effect id='a b'>" PROFILE (
               "<newparam sid='s'><sampler2D><instance_image url='#art'/><wrap_s>MIRROR</wrap_s>"
               "<wrap_t>CLAMP</wrap_t></sampler2D></newparam>",
               "<blinn><diffuse><texture texture='s'/></diffuse>"
               "<shininess><float>0.25</float></shininess></blinn>"
               "<extra><technique><bump><texture texture='dents'/></bump>"
               "<double_sided>1</double_sided></technique></extra>") "</effect>",
           ""));

  assert_near (probe (file.document, "a_b", 1.25f, 1.25f).albedo, 0, 1, 0);
  assert_near (probe (file.document, "a_b", -0.25f, 0.25f).albedo, 0, 0, 1);
  g_assert_cmpfloat_with_epsilon (probe (file.document, "a_b", 0, 0).normal[0], 0.6, 0.01);
  g_assert_true (get_input (&file, "a_b_faces", "double_sided")->boolean);
  g_assert_cmpfloat (get_input (&file, "a_b_surface", "shininess")->numbers[0], ==, 30);
}

#define TRIANGLE(symbol)                                                                           \
  "<triangles count='1' material='" symbol "'><input semantic='VERTEX' source='#v' offset='0'/>"   \
  "<p>0 1 2</p></triangles>"

/* Two materials of one name, of which one changes a parameter of the other's effect. */
static void
test_materials (void)
{
  g_auto (Imported) file = import_text (
      "a.dae",
      DAE (
          "",
          "<effect id='fx'>" PROFILE (
              "<newparam sid='tint'><float3>1 0 0</float3></newparam>",
              "<lambert><diffuse><param ref='tint'/></diffuse></lambert>") "</effect>",
          "<library_materials><material id='red' name='a/b'><instance_effect url='#fx'/></material>"
          "<material id='blue' name='a/b'><instance_effect url='#fx'>"
          "<setparam ref='tint'><float3>0 0 1</float3></setparam></instance_effect></material>"
          "</library_materials><library_geometries><geometry id='g'><mesh><source id='s'>"
          "<float_array id='f' count='9'>0 0 0 1 0 0 0 1 0</float_array><technique_common>"
          "<accessor source='#f' count='3' stride='3'><param name='X'/><param name='Y'/>"
          "<param name='Z'/></accessor></technique_common></source><vertices id='v'>"
          "<input semantic='POSITION' source='#s'/></vertices>" TRIANGLE ("x") TRIANGLE (
              "y") "</mesh></geometry></library_geometries><library_visual_scenes><visual_scene "
                   "id='w'><node>"
                   "<instance_geometry url='#g'><bind_material><technique_common>"
                   "<instance_material symbol='x' target='#red'/><instance_material symbol='y' "
                   "target='#blue'/>"
                   "</technique_common></bind_material></instance_geometry></node></visual_scene>"
                   "</library_visual_scenes>"));

  g_assert_cmpstr (get_scene_text (&file, "objects/0/materials/a/b"), ==, "fx");
  g_assert_cmpstr (get_scene_text (&file, "objects/0/materials/a/b #2"), ==, "blue");
  assert_near (probe (file.document, "fx", 0, 0).albedo, 1, 0, 0);
  assert_near (probe (file.document, "blue", 0, 0).albedo, 0, 0, 1);
}

static void
test_faults (void)
{
  static const char *const cases[][3] = {
    { "<COLLADA>\n<a></COLLADA>", "malformed-xml", "mismatch" },
    { "\n<html/>", "not-a-document", "<html>" },
    { "\n<!DOCTYPE a [<!ENTITY b SYSTEM 'other.txt'>]><COLLADA>&b;</COLLADA>", "malformed-xml",
      "entity" },
    { DAE ("", LAMBERT ("a", "<diffuse><color>1,0,0,1</color></diffuse>"), ""), "wrong-type",
      "1,0,0,1" },
    { DAE ("", LAMBERT ("a", AMOUNT ("NaN")), ""), "wrong-type", "NaN" },
    { DAE ("", LAMBERT ("a", "<transparent opaque='B'/>"), ""), "unknown-choice", "“B”" },
    { DAE ("", LAMBERT ("a", MAP ("diffuse")), ART), "missing-optional-image", "art.png" },
    { DAE ("", LAMBERT ("a", MAP ("diffuse")), ""), "not-imported", "no image" },
    { DAE ("", "<effect id='a'><profile_CG/></effect>", ""), "not-imported", "profile_CG" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_auto (Imported) file = import_text ("a.dae", cases[i][0]);

    assert_found (&file, 2, cases[i][1], cases[i][2]);
  }
}

static void
test_geometry_faults (void)
{
#define GEOMETRY(numbers, link, indices)                                                           \
  "<COLLADA version='1.4.1'><library_geometries><geometry id='g'><mesh><source id='s'>\n"          \
  "<float_array id='a' count='9'>" numbers "</float_array><technique_common>\n"                    \
  "<accessor source='" link                                                                        \
  "' count='3' stride='3'><param name='X'/><param name='Y'/><param name='Z'/></accessor>"          \
  "</technique_common></source><vertices id='v'><input semantic='POSITION' "                       \
  "source='#s'/></vertices>"                                                                       \
  "<triangles count='1'><input semantic='VERTEX' source='#v' offset='0'/>\n"                       \
  "<p>" indices "</p></triangles></mesh></geometry></library_geometries>"                          \
  "<library_visual_scenes><visual_scene id='w'><node><instance_geometry "                          \
  "url='#g'/></node></visual_scene>"                                                               \
  "</library_visual_scenes><scene><instance_visual_scene url='#w'/></scene></COLLADA>"
#define CORNERS "0 0 0 1 0 0 0 1 0"
  static const struct {
    const char *text;
    guint line;
  } cases[] = {
    { GEOMETRY ("0 0 0 1", "#a", "0 1 2"), 2 },
    { GEOMETRY (CORNERS, "#gone", "0 1 2"), 3 },
    { GEOMETRY (CORNERS, "#a", "0 1 3"), 4 },
    { GEOMETRY (CORNERS, "#a", "0 1"), 4 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_auto (Imported) file = import_text ("a.dae", cases[i].text);

    assert_found (&file, cases[i].line, "missing-mesh", "geometry");
  }
}

enum {
  SAMPLE,
  EFFECT,
  OPACITY = 12,
  INTENDED = 17
};

static void
check_sample_row (const Imported *file, GStrv row)
{
  g_autofree char *name = inlay_make_safe_name (row[EFFECT]);
  double expected[3];

  g_assert_nonnull (file->document);
  if (*row[EFFECT] == '\0' || g_str_equal (row[OPACITY], "per-texel"))
    return;
  for (guint i = 0; i < 3; i++)
    expected[i] = g_ascii_strtod (*row[INTENDED] != '\0' ? row[INTENDED] : row[OPACITY + i], NULL);

  const InlayProbeResult result = probe (file->document, name, 0.5f, 0.5f);

  assert_near (result.opacity, expected[0], expected[1], expected[2]);
}

static void
test_samples (void)
{
  g_autofree char *table = test_sample_path ("collada.tsv");
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  if (table == NULL)
    return;
  g_assert_true (g_file_get_contents (table, &text, NULL, NULL));
  lines = g_strsplit (text, "\n", -1);
  for (guint i = 1; lines[i] != NULL && *lines[i] != '\0';) {
    g_autofree char *name = g_strndup (lines[i], strcspn (lines[i], "\t"));
    g_autofree char *path = test_sample_path (name);
    g_auto (Imported) file = import_file (path, INLAY_INVERT_AUTO);

    for (; lines[i] != NULL && g_str_has_prefix (lines[i], name); i++) {
      g_auto (GStrv) row = g_strsplit (lines[i], "\t", -1);

      g_test_message ("%s: %s", row[SAMPLE], row[EFFECT]);
      check_sample_row (&file, row);
    }
  }
}

void
add_collada_tests (void)
{
  g_test_add_func ("/collada/modes", test_modes);
  g_test_add_func ("/collada/diffuse-alpha", test_diffuse_alpha);
  g_test_add_func ("/collada/inversion", test_inversion);
  g_test_add_func ("/collada/samplers-and-extras", test_samplers_and_extras);
  g_test_add_func ("/collada/materials", test_materials);
  g_test_add_func ("/collada/faults", test_faults);
  g_test_add_func ("/collada/geometry-faults", test_geometry_faults);
  g_test_add_func ("/collada/samples", test_samples);
}
