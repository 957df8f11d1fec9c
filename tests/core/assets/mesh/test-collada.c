#include "tests/core/assets/mesh/mesh-checks.h"

/* Two triangles of one square, each with a material symbol of its own. */
#define GEOMETRY                                                                                   \
  "<library_geometries><geometry id='g'><mesh><source id='p'>"                                     \
  "<float_array id='f' count='12'>0 0 0 1 0 0 0 2 0 1 2 0</float_array><technique_common>"         \
  "<accessor source='#f' count='4' stride='3'><param name='X' type='float'/>"                      \
  "<param name='Y' type='float'/><param name='Z' type='float'/></accessor></technique_common>"     \
  "</source><vertices id='v'><input semantic='POSITION' source='#p'/></vertices>"                  \
  "<triangles count='1' material='s'><input semantic='VERTEX' source='#v' offset='0'/>"            \
  "<p>0 1 2</p></triangles>"                                                                       \
  "<triangles count='1' material='t'><input semantic='VERTEX' source='#v' offset='0'/>"            \
  "<p>1 3 2</p></triangles></mesh></geometry></library_geometries>"

#define BIND(s, t)                                                                                 \
  "<bind_material><technique_common><instance_material symbol='s' target='#" s "'/>"               \
  "<instance_material symbol='t' target='#" t "'/></technique_common></bind_material>"

#define INSTANCE(s, t) "<instance_geometry url='#g'>" BIND (s, t) "</instance_geometry>"

/* NULL stands for nothing; for @nodes, for one instance. */
typedef struct {
  const char *asset;
  const char *parameters;
  const char *terms;
  const char *libraries;
  const char *nodes;
} File;

static const char *
or_else (const char *text, const char *fallback)
{
  return text != NULL ? text : fallback;
}

/* The materials "First" and "b" share one effect, and that of "c" is in another file. */
static char *
write_collada (File file)
{
  g_autofree char *text = g_strdup_printf (
      "<COLLADA xmlns='http://www.collada.org/2005/11/COLLADASchema' version='1.4.1'>"
      "<asset>%s</asset><library_effects><effect id='e'><profile_COMMON>%s"
      "<technique sid='t'><blinn>%s</blinn></technique></profile_COMMON></effect></library_effects>"
      "<library_materials><material id='a' name='First'><instance_effect url='#e'/></material>"
      "<material id='b'><instance_effect url='#e'/></material>"
      "<material id='c'><instance_effect "
      "url='other.dae#e'/></material></library_materials>" GEOMETRY
      "%s<library_visual_scenes><visual_scene id='all'>%s</visual_scene></library_visual_scenes>"
      "<scene><instance_visual_scene url='#all'/></scene></COLLADA>",
      or_else (file.asset, ""), or_else (file.parameters, ""), or_else (file.terms, ""),
      or_else (file.libraries, ""), or_else (file.nodes, "<node>" INSTANCE ("a", "b") "</node>"));

  return test_write_file ("a.dae", text, -1);
}

static InlayMesh *
load_collada (File file, const InlayMeshOptions *options)
{
  g_autofree char *path = write_collada (file);

  return mesh_load (path, options);
}

static void
test_unit_and_axis (void)
{
  const File file = {
    .asset = "<unit meter='0,01'/><up_axis> Z_UP </up_axis>",
    .nodes = "<node><translate>0 0 300</translate>" INSTANCE ("a", "b") "</node>",
  };
  g_autoptr (InlayMesh) stated = load_collada (file, NULL);
  g_autoptr (InlayMesh) corrected =
      load_collada (file, &(InlayMeshOptions){ .unit = 0.1, .up_axis = INLAY_UP_AXIS_Y });

  assert_vector (stated->low, 0, 3, -0.02);
  assert_vector (stated->high, 0.01, 3, 0);
  assert_vector (stated->vertices[0].normal, 0, 1, 0);
  assert_vector (corrected->high, 0.1, 0.2, 30);
}

static void
test_look (void)
{
  g_free (test_write_file ("my map.png", "", 0));
  g_autoptr (InlayMesh) plain = load_collada (
      (File){ .parameters = "<newparam sid='p'><float4>\n 0.1 .2 0,3 0</float4></newparam>",
              .terms = "<diffuse><param ref='p'/></diffuse><specular><color>1 1 1 1</color>"
                       "</specular><shininess><float>30</float></shininess>" },
      NULL);
  g_autoptr (InlayMesh) textured = load_collada (
      (File){ .libraries = "<library_images><image id='i'><init_from>\n./my%20map.png\n</init_from>"
                           "</image><image id='blank'/></library_images>",
              .parameters = "<newparam sid='f'><surface><init_from>i</init_from></surface>"
                            "</newparam><newparam sid='s'><sampler2D><source>f</source>"
                            "<wrap_s>MIRROR</wrap_s></sampler2D></newparam>",
              .terms = "<diffuse><texture texture='s'/></diffuse>"
                       "<emission><texture texture='blank'/></emission>" },
      NULL);
  const InlayLook *look = &mesh_part (plain, "First")->look;

  assert_vector (look->color, 0.1, 0.2, 0.3);
  g_assert_cmpfloat_with_epsilon (look->roughness, 0.5, 1e-6);
  g_assert_cmpfloat (look->opacity, ==, 1);

  look = &mesh_part (textured, "b")->look;
  g_assert_true (g_str_has_suffix (look->color_image, "/my map.png"));
  g_assert_cmpint (look->wrap, ==, INLAY_LOOK_WRAP_MIRROR);
  assert_vector (look->color, 1, 1, 1);
  assert_vector (look->emission, 0, 0, 0);
}

static void
test_opacity (void)
{
  static const struct {
    const char *tool, *mode, *color, *amount;
    float opacity;
  } cases[] = {
    { "", "", "1 1 1 0.5", "0.5", 0.25f },
    { "", "opaque='A_ONE'", "1 1 1 0", "1", 0 },
    { "", "opaque='A_ZERO'", "1 1 1 0.7", "1", 0.3f },
    { "", "opaque='RGB_ONE'", "0 1 0 0", "1", 0.71516f },
    { "", "opaque='RGB_ZERO'", "0.5 0.5 0.5 0", "0.5", 0.75f },
    { "Unheard of", "", "1 1 1 1", "0", 1 },
    { "Google SketchUp", "", "1 1 1 1", "0.2", 0.8f },
    { "Google SketchUp 7.0.8657", "", "1 1 1 1", "0.2", 0.8f },
    { "Google SketchUp 7.1.4871", "", "1 1 1 1", "0.2", 0.2f },
    { "FBX COLLADA exporter", "", "1 1 1 1", "0,200000", 0.8f },
    { "FBX COLLADA exporter", "opaque='RGB_ZERO'", "1 1 1 1", "0", 1 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *asset = g_strdup_printf (
        "<contributor><authoring_tool>%s</authoring_tool></contributor>", cases[i].tool);
    g_autofree char *terms = g_strdup_printf ("<transparent %s><color>%s</color></transparent>"
                                              "<transparency><float>%s</float></transparency>",
                                              cases[i].mode, cases[i].color, cases[i].amount);
    g_autoptr (InlayMesh) mesh = load_collada ((File){ .asset = asset, .terms = terms }, NULL);

    g_assert_cmpfloat_with_epsilon (mesh->parts[0].look.opacity, cases[i].opacity, 1e-6);
    g_assert_cmpfloat_with_epsilon (mesh->parts[1].look.opacity, cases[i].opacity, 1e-6);
  }
}

static void
test_instances_with_other_materials (void)
{
  g_autoptr (InlayMesh) mesh = load_collada (
      (File){ .nodes = "<node>" INSTANCE (
                  "a", "b") "</node>"
                            "<node><translate>0 0 1</translate>" INSTANCE (
                                "a", "c") "</node>"
                                          "<node><translate>0 0 2</translate><instance_geometry "
                                          "url='#g'/></node>" },
      NULL);

  g_assert_cmpuint (mesh->n_parts, ==, 4);
  g_assert_cmpuint (mesh_part (mesh, "First")->n_triangles, ==, 2);
  g_assert_cmpuint (mesh_part (mesh, "")->n_triangles, ==, 2);
  assert_vector (mesh_corner (mesh, mesh_part (mesh, "c")->first_triangle, 1)->position, 1, 2, 1);
}

static void
test_skin (void)
{
  g_autoptr (InlayMesh) mesh = load_collada (
      (File){ .libraries =
                  "<library_controllers><controller id='k'><skin source='#g'>"
                  "<bind_shape_matrix>\n2 0 0 0 0 1 0 0 0 0 1 7 0 0 0 1</bind_shape_matrix>"
                  "</skin></controller></library_controllers>",
              .nodes = "<node><instance_controller url='#k'><skeleton>#none</skeleton>" BIND (
                  "a", "a") "</instance_controller></node>" },
      NULL);

  assert_vector (mesh->high, 2, 2, 7);
  g_assert_cmpuint (mesh_part (mesh, "First")->n_triangles, ==, 2);
}

static void
test_no_scene (void)
{
  g_autoptr (InlayMesh) mesh =
      mesh_from_text ("a.dae", "<COLLADA version='1.4.1'>" GEOMETRY "</COLLADA>", NULL);

  g_assert_cmpuint (mesh->n_triangles, ==, 2);
  assert_text_refused ("b.dae", "<COLLADA version='1.4.1'/>", -1, "no triangles");
  assert_text_refused ("c.dae", "<COLLADA>\n<asset>\n</COLLADA>", -1, "line 3");
}

/* Assimp follows this until its stack runs out. */
static void
test_node_within_itself (void)
{
  g_autofree char *path =
      write_collada ((File){ .nodes = "<node id='n'><instance_node url='#n'/></node>" });

  assert_refused (path, "crashed");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/collada/unit-and-axis", test_unit_and_axis);
  g_test_add_func ("/collada/look", test_look);
  g_test_add_func ("/collada/opacity", test_opacity);
  g_test_add_func ("/collada/instances-with-other-materials", test_instances_with_other_materials);
  g_test_add_func ("/collada/skin", test_skin);
  g_test_add_func ("/collada/no-scene", test_no_scene);
  g_test_add_func ("/collada/node-within-itself", test_node_within_itself);
  return g_test_run ();
}
