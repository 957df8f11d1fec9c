#include "core/check/check.h"
#include "core/format/materialx/formula.h"
#include "tests/core/format/materialx/test-materialx.h"

#define IN(name, type, value) "<input name='" name "' type='" type "' value='" value "'/>"
#define LINK(name, type, node) "<input name='" name "' type='" type "' nodename='" node "'/>"
#define NODE(category, name, type, inputs)                                                         \
  "<" category " name='" name "' type='" type "'>" inputs "</" category ">"
#define OUT(type) "<output name='shown' type='" type "' nodename='n'/>"
/* A node that is the file's only output. */
#define SHOW(category, type, inputs) NODE (category, "n", type, inputs) OUT (type)
#define SURFACE(category, name, inputs) NODE (category, name, "surfaceshader", inputs)
#define DIFFUSE(name, color)                                                                       \
  NODE ("oren_nayar_diffuse_bsdf", name, "BSDF", IN ("color", "color3", color))

/* The body starts on line 2. */
static char *
write_materialx (const char *name, const char *body)
{
  g_autofree char *text = g_strdup_printf ("<materialx version='1.38'>\n%s</materialx>", body);

  return test_write_file (name, text, -1);
}

static InlayDocument *
import_text (const char *body, GPtrArray *findings)
{
  g_autofree char *path = write_materialx ("test.mtlx", body);

  return import_file (path, findings);
}

static void
assert_valid (const InlayDocument *document, InlayAssets *assets)
{
  g_autoptr (GPtrArray) findings = inlay_findings_new ();

  g_assert_nonnull (document);
  inlay_check_document (document, assets, findings);
  for (guint i = 0; i < findings->len; i++) {
    const InlayFinding *finding = findings->pdata[i];

    if (finding->severity == INLAY_SEVERITY_ERROR)
      g_error ("%s: %s", finding->node, finding->message);
  }
}

#define FIELD(name) G_STRUCT_OFFSET (InlayProbeResult, name)

typedef struct {
  const char *body;
  gsize field;
  float expected[3];
} Case;

/* Worked out by hand at uv (0.25, 0.5), but for the noises, which are from MaterialX's own GLSL. */
/* clang-format off */
static const Case cases[] = {
  { SHOW ("noise3d", "float", IN ("position", "vector3", "0.25, 0.5, 0.75")),
    FIELD (emission), { 0.208696f, 0.208696f, 0.208696f } },
  /* hash (1, 2, 3) is 0xb8d17a0a. */
  { SHOW ("cellnoise3d", "float", IN ("position", "vector3", "1.5, 2.5, 3.5")),
    FIELD (emission), { 0.721946f, 0.721946f, 0.721946f } },
  { SHOW ("noise2d", "vector3", IN ("texcoord", "vector2", "1.3, -2.7")),
    FIELD (emission), { 0.235064f, 0.591921f, -0.284331f } },
  { SHOW ("fractal3d", "vector3", IN ("position", "vector3", "1.3, -2.7, 4.1")),
    FIELD (emission), { -0.241202f, -0.033823f, -0.219589f } },
  { SHOW ("worleynoise2d", "vector3", IN ("texcoord", "vector2", "1.3, -2.7")),
    FIELD (emission), { 0.212615f, 0.585080f, 1.318000f } },
  { SHOW ("cellnoise2d", "float", IN ("texcoord", "vector2", "1.3, -2.7")),
    FIELD (emission), { 0.209509f, 0.209509f, 0.209509f } },
  { SHOW ("place2d", "vector2", IN ("scale", "vector2", "0.5, 2") IN ("rotate", "float", "90")
          IN ("offset", "vector2", "0.1, 0")), FIELD (emission), { 0.15f, -0.5f, 0 } },
  { SHOW ("rgbtohsv", "color3", IN ("in", "color3", "0.2, 0.6, 0.4")),
    FIELD (emission), { 5 / 12.0f, 2 / 3.0f, 0.6f } },
  { SHOW ("hsvtorgb", "color3", IN ("in", "color3", "0.75, 0.5, 0.8")),
    FIELD (emission), { 0.6f, 0.4f, 0.8f } },
  { SHOW ("over", "color4", IN ("fg", "color4", "0.5, 0, 0, 0.5") IN ("bg", "color4", "0, 0, 0.4, 0.4")),
    FIELD (opacity), { 0.7f, 0.7f, 0.7f } },
  { NODE ("texcoord", "uv", "vector2", "") NODE ("add", "a", "vector2", LINK ("in1", "vector2", "uv")
    IN ("in2", "float", "0.5")) SHOW ("magnitude", "float", LINK ("in", "vector2", "a")),
    FIELD (emission), { 1.25f, 1.25f, 1.25f } },
  /* As 1.38 had them. */
  { NODE ("constant", "c", "color3", IN ("value", "color3", "0.1, 0.2, 0.3"))
    SHOW ("dot", "color3", "<input name='in' type='color3' nodename='c' channels='b1r'/>"),
    FIELD (emission), { 0.3f, 1, 0.1f } },
  { SHOW ("atan2", "float", IN ("in1", "float", "1") IN ("in2", "float", "0")),
    FIELD (emission), { 1.570796f, 1.570796f, 1.570796f } },
  { SHOW ("constant", "color3", "<input name='value' type='color3' value='0.5, 1, 0' colorspace='srgb_texture'/>"),
    FIELD (emission), { 0.214041f, 1, 0 } },
  { SHOW ("constant", "color3", "<input name='value' type='color3' value='1, 0, 0' colorspace='acescg'/>"),
    FIELD (emission), { 1.705051f, -0.130256f, -0.024003f } },
  { SHOW ("constant", "float", "<input name='value' type='float' value='2' unit='inch'/>"),
    FIELD (emission), { 0.0508f, 0.0508f, 0.0508f } },
  { "<nodedef name='ND_twice' node='twice'>" IN ("x", "float", "1") IN ("y", "float", "0.25")
    "<output name='out' type='float'/></nodedef><nodegraph name='NG' nodedef='ND_twice'>"
    NODE ("multiply", "m", "float", "<input name='in1' type='float' interfacename='x'/>"
          "<input name='in2' type='float' interfacename='y'/>")
    "<output name='out' type='float' nodename='m'/></nodegraph>"
    NODE ("twice", "a", "float", IN ("x", "float", "2")) SHOW ("twice", "float", LINK ("x", "float", "a")),
    FIELD (emission), { 0.125f, 0.125f, 0.125f } },
  { SHOW ("heighttonormal", "vector3", LINK ("in", "float", "h") IN ("scale", "float", "12"))
    NODE ("ramplr", "h", "float", IN ("valuer", "float", "1")), FIELD (emission), { 0.2f, 0.5f, 0.9f } },

  { SURFACE ("standard_surface", "s", IN ("base", "float", "0.5")), FIELD (albedo), { 0.4f, 0.4f, 0.4f } },
  { SURFACE ("gltf_pbr", "s", IN ("alpha", "float", "0.3")), FIELD (opacity), { 1, 1, 1 } },
  { SURFACE ("gltf_pbr", "s", IN ("alpha", "float", "0.3") IN ("alpha_mode", "integer", "2")),
    FIELD (opacity), { 0.3f, 0.3f, 0.3f } },
  { SURFACE ("UsdPreviewSurface", "s", IN ("opacity", "float", "0.3") IN ("opacityThreshold", "float", "0.4")),
    FIELD (opacity), { 0, 0, 0 } },
  { SURFACE ("surface_unlit", "s", IN ("transmission", "float", "0.5") IN ("opacity", "float", "0.5")),
    FIELD (through), { 0.75f, 0.75f, 0.75f } },
  { SURFACE ("open_pbr_surface", "s", LINK ("geometry_normal", "vector3", "m"))
    NODE ("normalmap", "m", "vector3", IN ("in", "vector3", "0.8, 0.5, 0.9")), FIELD (normal), { 0.6f, 0, 0.8f } },
  /* Half of red at opacity 1 and half of blue at 0.25. */
  { SURFACE ("mix", "s", LINK ("bg", "surfaceshader", "a") LINK ("fg", "surfaceshader", "b") IN ("mix", "float", "0.5"))
    SURFACE ("open_pbr_surface", "a", IN ("base_color", "color3", "1, 0, 0"))
    SURFACE ("open_pbr_surface", "b", IN ("base_color", "color3", "0, 0, 1") IN ("geometry_opacity", "float", "0.25"))
    NODE ("surfacematerial", "m", "material", LINK ("surfaceshader", "surfaceshader", "s")),
    FIELD (albedo), { 0.8f, 0, 0.2f } },
  { SURFACE ("surface", "s", LINK ("bsdf", "BSDF", "l")) NODE ("dielectric_bsdf", "g", "BSDF", "")
    NODE ("layer", "l", "BSDF", LINK ("top", "BSDF", "g") LINK ("base", "BSDF", "m"))
    NODE ("mix", "m", "BSDF", LINK ("bg", "BSDF", "a") LINK ("fg", "BSDF", "h") IN ("mix", "float", "0.25"))
    NODE ("multiply", "h", "BSDF", LINK ("in1", "BSDF", "b") IN ("in2", "float", "0.5"))
    DIFFUSE ("a", "1, 0, 0") DIFFUSE ("b", "0, 1, 0"), FIELD (albedo), { 0.75f, 0.125f, 0 } },
};
/* clang-format on */

static void
test_values (void)
{
  const InlayProbePoint point = inlay_probe_point_on_patch (0.25f, 0.5f);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GPtrArray) findings = inlay_findings_new ();
    g_autoptr (InlayDocument) document = import_text (cases[i].body, findings);

    g_test_message ("%s", cases[i].body);
    g_assert_cmpuint (findings->len, ==, 0);
    assert_valid (document, test_get_assets (document));

    g_autofree InlayProbeResult *result = probe_points (document, &point, 1);
    const float *found = G_STRUCT_MEMBER_P (result, cases[i].field);

    for (guint j = 0; j < 3; j++)
      g_assert_cmpfloat_with_epsilon (found[j], cases[i].expected[j], 1e-4);
  }
}

/* Whatever is connected, to whichever input, no formula may fail or make a broken document. */
static void
check_entry (const MxEntry *entry, const char *type, InlayAssets *assets)
{
  static const char *const sources[] = { "number", "color", "bsdf" };
  g_auto (GStrv) name = g_strsplit (entry->name, ":", 2);
  g_auto (GStrv) inputs = g_strsplit (entry->inputs, " ", -1);
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (GString) body = g_string_new (NODE ("noise3d", "number", "float", "") NODE (
      "noise2d", "color", "color4", "") DIFFUSE ("bsdf", "1, 1, 0"));

  for (guint i = 0; i <= G_N_ELEMENTS (sources); i++) {
    g_string_append_printf (body, "<%s name='n%u' type='%s'>", name[0], i,
                            name[1] != NULL ? name[1] : type);
    for (guint j = 0; i > 0 && inputs[j] != NULL; j++) {
      const char *input = inputs[j] + (*inputs[j] == '!');

      g_string_append_printf (body, "<input name='%.*s' nodename='%s'/>",
                              (int) strcspn (input, "="), input, sources[i - 1]);
    }
    g_string_append_printf (body,
                            "</%s><surfacematerial name='m%u' type='material'><input "
                            "name='surfaceshader' nodename='%c%u'/></surfacematerial>"
                            "<surface_unlit name='u%u' type='surfaceshader'><input "
                            "name='emission_color' nodename='n%u'/></surface_unlit>",
                            name[0], i, g_str_equal (type, "surfaceshader") ? 'n' : 'u', i, i, i);
  }

  g_autoptr (InlayDocument) document = import_text (body->str, findings);

  assert_valid (document, assets);
}

static void
test_every_formula (void)
{
  const MxEntry *tables[] = { mx_library_maths, mx_library_patterns, mx_library_shaders };
  /* Building the scene's sphere takes longer than all the rest. */
  g_autoptr (InlayAssets) assets = inlay_assets_new ();

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    for (const MxEntry *entry = tables[i]; entry->name != NULL; entry++)
      if (*entry->name != '_')
        check_entry (entry, tables[i] == mx_library_shaders ? "surfaceshader" : "color3", assets);
}

static void
test_findings (void)
{
  /* clang-format off */
  static const struct {
    const char *body;
    const char *code;
    guint line;
    guint column;
  } faults[] = {
    { "<a></b>", "malformed-xml", 2, 8 },
    { "<dot name='n' type='float'>\n  " LINK ("in", "float", "gone") "</dot>" OUT ("float"), "dangling-link", 3, 3 },
    { SHOW ("dot", "float", LINK ("in", "float", "n")), "cycle", 2, 1 },
    { SHOW ("dot", "color3", "\n" IN ("in", "color3", "1, 2")), "wrong-type", 3, 1 },
    { SHOW ("dot", "float", "\n" IN ("in", "float", "nan")), "wrong-type", 3, 1 },
    { NODE ("position", "p", "vector3", "") SHOW ("dot", "float", "\n" LINK ("in", "float", "p")), "wrong-type", 3, 1 },
    { "<xi:include href='gone.mtlx'/>", "missing-include", 2, 1 },
    { SHOW ("teapot", "float", ""), "unsupported-node", 2, 1 },
    { SHOW ("image", "color3", IN ("file", "filename", "gone.png")), "missing-optional-image", 2, 1 },
    { SURFACE ("standard_surface", "s", "\n" IN ("subsurface", "float", "1")), "not-imported", 3, 1 },
    { NODE ("position", "p", "vector3", "") "\n" SURFACE ("standard_surface", "s", IN ("coat", "float", "1") LINK ("normal", "vector3", "p")), "not-imported", 3, 1 },
    { NODE ("position", "p", "vector3", "") SURFACE ("standard_surface", "s", IN ("coat", "float", "1") "\n" LINK ("coat_normal", "vector3", "p")), "not-imported", 3, 1 },
    { SURFACE ("standard_surface", "s", "\n<input name='base' type='float' defaultgeomprop='age'/>"), "not-imported", 3, 1 },
    /* Inputs that no formula reads count only where they are not at their defaults. */
    { NODE ("position", "p", "vector3", "") SURFACE ("open_pbr_surface", "s", IN ("subsurface_radius_scale", "color3", "1, 0.5, 0.25")
      "\n" LINK ("geometry_coat_tangent", "vector3", "p")), "not-imported", 3, 1 },
    { SHOW ("geompropvalue", "vector2", "\n" IN ("geomprop", "string", "lightmap")), "not-imported", 3, 1 },
    { SHOW ("tangent", "vector3", IN ("index", "integer", "0") "\n" IN ("space", "string", "world")), "not-imported", 3, 1 },
    { SHOW ("image", "float", IN ("frameendaction", "string", "constant") "\n" IN ("framerange", "string", "1-9")), "not-imported", 3, 1 },
    { SURFACE ("surface", "s", LINK ("bsdf", "BSDF", "b")) NODE ("sheen_bsdf", "b", "BSDF", "\n" IN ("mode", "string", "zeltner")), "not-imported", 3, 1 },
    { "<nodedef name='D' node='own'/><nodegraph name='G' nodedef='D'><output name='out' type='float' value='1'/></nodegraph>"
      SHOW ("own", "float", "\n" IN ("undeclared", "float", "1")), "not-imported", 3, 1 },
    { "<nodedef name='D' node='again'/><nodegraph name='G' nodedef='D'>\n" NODE ("again", "n", "float", "")
      "\n<output name='out' nodename='n'/></nodegraph>\n" SHOW ("again", "float", ""), "material-too-large", 3, 1 },
  };
  /* clang-format on */

  for (guint i = 0; i < G_N_ELEMENTS (faults); i++) {
    g_autoptr (GPtrArray) findings = inlay_findings_new ();
    G_GNUC_UNUSED g_autoptr (InlayDocument) document = import_text (faults[i].body, findings);

    g_test_message ("%s", faults[i].body);
    g_assert_cmpuint (findings->len, ==, 1);

    const InlayFinding *finding = findings->pdata[0];

    g_assert_cmpstr (finding->code, ==, faults[i].code);
    g_assert_cmpuint (finding->line, ==, faults[i].line);
    g_assert_cmpuint (finding->column, ==, faults[i].column);
  }
}

static void
test_readable_graph (void)
{
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autofree char *other = write_materialx (
      "parts/graph.mtlx",
      "<xi:include href='../test.mtlx'/><nodegraph name='G' fileprefix='maps\\'>" IN (
          "gloss", "float", "0.4")
          NODE ("image", "wood", "float", IN ("file", "filename", "a.<UDIM>.png"))
              NODE ("multiply", "dull", "float",
                    LINK ("in1", "float", "wood") "<input name='in2' type='float' "
                                                  "interfacename='gloss'/>") "<output name='out' "
                                                                             "type='float' "
                                                                             "nodename='dull'/></"
                                                                             "nodegraph>");
  g_autoptr (InlayDocument) document =
      import_text ("<xi:include href='parts/graph.mtlx'/>" SURFACE (
                       "open_pbr_surface", "paint",
                       "<input name='specular_roughness' type='float' nodegraph='G'/>")
                       NODE ("surfacematerial", "My table!", "material",
                             LINK ("surfaceshader", "surfaceshader", "paint")),
                   findings);
  g_autofree char *image = test_scratch_path ("parts/maps/a.1001.png");

  assert_valid (document, test_get_assets (document));
  g_assert_cmpuint (inlay_document_get_n_nodes (document), ==, 4);
  g_assert_true (inlay_node_is_material (inlay_document_find_node (document, "My_table_")));
  g_assert_cmpstr (
      inlay_node_get_input (inlay_document_find_node (document, "paint"), "roughness")->text, ==,
      "dull");
  g_assert_cmpstr (inlay_node_get_input (inlay_document_find_node (document, "dull"), "b")->text,
                   ==, "gloss");
  g_assert_cmpstr (inlay_node_get_input (inlay_document_find_node (document, "wood"), "file")->text,
                   ==, image);
  g_assert_cmpstr (((InlayFinding *) findings->pdata[0])->file, ==, other);
}

static guint
import_folder (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  guint count = 0;

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;) {
    g_autofree char *child = g_build_filename (path, name, NULL);
    g_autoptr (GPtrArray) findings = inlay_findings_new ();

    if (!g_str_has_suffix (name, ".mtlx")) {
      count += import_folder (child);
      continue;
    }

    g_autoptr (InlayDocument) document = import_file (child, findings);
    g_autoptr (InlayProgram) program = test_compile (document, INLAY_COMPILE_WITHOUT_IMAGES);

    g_assert_true (program->has_leaves);
    for (guint i = 0; i < findings->len; i++)
      g_assert_cmpstr (((InlayFinding *) findings->pdata[i])->code, !=, "unsupported-node");
    count++;
  }
  return count;
}

static void
test_samples (void)
{
  g_autofree char *folder = test_sample_path ("materialx");

  if (folder != NULL)
    g_assert_cmpuint (import_folder (folder), >, 40);
}

void
add_import_tests (void)
{
  g_test_add_func ("/materialx/import/values", test_values);
  g_test_add_func ("/materialx/import/every-formula", test_every_formula);
  g_test_add_func ("/materialx/import/findings", test_findings);
  g_test_add_func ("/materialx/import/readable-graph", test_readable_graph);
  g_test_add_func ("/materialx/import/samples", test_samples);
}
