#include "tests/core/check/code-cases.h"

#include "tests/core/graph/fixture.h"
#include "tests/support/shading.h"

#define TOP(keys) "{'inlay': 1, 'nodes': {'m': {'type': 'material'}}, " keys "}"
#define NODE(name, type, inputs) "'" name "': {'type': '" type "', 'inputs': {" inputs "}}"
#define LINK(input, from) "'" input "': {'from': '" from "'}"
/* A material whose @slot takes the node "n". */
#define FEEDING(slot, nodes) "'nodes': {" NODE ("m", "material", LINK (slot, "n")) ", " nodes "}"
#define FILE_OF(slot, nodes) "{'inlay': 1, " FEEDING (slot, nodes) "}"
#define COLOR(type, inputs) FILE_OF ("color", NODE ("n", type, inputs))
#define STATE(type, inputs) FILE_OF ("state", NODE ("n", type, inputs))
#define OBJECT(keys) TOP ("'scene': {'objects': [{" keys "}]}")
#define GROUP(name, nodes, value)                                                                  \
  "'" name "': {'nodes': {" nodes "}, 'outputs': [{'name': 'o', 'type': 'float', 'value': " value  \
  "}]}"
#define USING(groups)                                                                              \
  "{'inlay': 1, 'groups': {" groups "}, " FEEDING ("color", NODE ("n", "g", "")) "}"
/* The decal "n" on a mesh, placed by the space "s". */
#define DECAL_ON(mesh, inputs, space, nodes)                                                       \
  "{'inlay': 1, 'scene': {'objects': [{'mesh': '" mesh                                             \
  "'}]}, " FEEDING ("reflectance",                                                                 \
                    NODE ("n", "decal", LINK ("decal_texture_space", "s") ", " inputs) ", " NODE ( \
                        "s", "planar_space", space) nodes "") "}"
#define BUDGET(name) .project = "{'budgets': {'" name "': @}}"
#define MTLX(body)                                                                                 \
  "<materialx version='1.39'>" body                                                                \
  "<surfacematerial name='m' type='material'><input name='surfaceshader' type='surfaceshader' "    \
  "nodename='s'/></surfacematerial></materialx>"
#define SURFACE(inputs)                                                                            \
  "<standard_surface name='s' type='surfaceshader'>" inputs "</standard_surface>"

const CodeCase code_cases[] = {
  { .code = "malformed-json", TOP ("'layout': {}") "@", "}", "\n" },
  { .code = "wrong-encoding", TOP ("'layout': {'@': [0, 0]}"), "caf\xe9", "café" },
  { .code = "file-too-large", TOP ("'layout': {'m': [@0]}"), "0,", "0,", .repeats = 1000000 },
  { .code = "not-a-document", "@", "[]", TOP ("'layout': {}") },
  { .code = "duplicate-key", COLOR ("add", "'a': 1, '@': 1"), "a", "b" },

  { .code = "unsupported-version", "{'inlay': @, 'nodes': {}}", "1000", "1" },
  { .code = "missing-key", "{'inlay': 1, 'nodes': {'n': {@}}}", "", "'type': 'add'" },
  { .code = "unknown-key", TOP ("'@': {}"), "scenes", "scene" },
  { .code = "unknown-node-type", COLOR ("@", ""), "nois", "noise" },
  { .code = "unknown-input", COLOR ("noise", "'@': 1"), "sed", "seed" },
  { .code = "unknown-output",
    "{'inlay': 1, 'nodes': {" NODE ("m", "material",
                                    LINK ("color", "n.@")) ", " NODE ("n", "coordinates", "") "}}",
    "w",
    "u" },
  { .code = "unknown-choice", STATE ("face_state", "'cull': '@'"), "rear", "back" },
  { .code = "unknown-parameter",
    "{'inlay': 1, 'parameters': {'p': {'type': 'float', 'value': 1}}, " FEEDING (
        "color", NODE ("n", "add", "'a': {'parameter': '@'}")) "}",
    "q",
    "p" },
  { .code = "wrong-type", COLOR ("noise", "'frequency': @"), "true", "2" },
  { .code = "out-of-range", COLOR ("noise", "'octaves': @"), "17", "16" },
  { .code = "not-finite", COLOR ("noise", "'frequency': @"), "1e39", "1e3" },
  { .code = "dangling-link", COLOR ("add", "'a': @"), "{'from': 'gone'}", "1" },
  { .code = "cycle", COLOR ("add", "'a': @"), "{'from': 'n'}", "1" },
  { .code = "material-too-large",
    FILE_OF ("displacement", NODE ("n", "bevel", "'mask': @") ", " NODE (
                                 "b", "bevel", LINK ("mask", "c")) ", " NODE ("c", "noise", "")),
    "{'from': 'b.height'}",
    "{'from': 'c'}" },
  { .code = "unsupported", TOP ("'layout': {'a@': [0, 0]}"), "\\u0000", "\\u0041" },
  { .code = "unused-node",
    FILE_OF ("color", NODE ("n", "add", "'a': @") ", " NODE ("o", "noise", "")),
    "1",
    "{'from': 'o'}" },
  { .code = "wrong-layout", TOP ("'layout': {'m': @}"), "[0]", "[0, 0]" },

  { .code = "missing-group-file", USING ("'g': {'file': '@'}"), "gone.inlay", "groups.inlay" },
  { .code = "unknown-group", USING ("'g': {'file': 'groups.inlay', 'group': '@'}"), "h", "g" },
  { .code = "unknown-group-input", USING (GROUP ("g", "", "@")), "{'input': 'gone'}", "1" },
  { .code = "group-loop", USING (GROUP ("g", NODE ("i", "@", ""), "{'from': 'i'}")), "g", "noise" },
  { .code = "groups-too-large",
    USING ("'g': {'file': 'groups.inlay', 'group': '@'}"),
    "double59",
    "double3" },

  { .code = "unknown-material", OBJECT ("'material': '@'"), "n", "m" },
  { .code = "unknown-mesh-part",
    OBJECT ("'mesh': 'lid.obj', 'materials': {@'Lid': 'm'}"),
    "'Top': 'm', ",
    "" },
  { .code = "degenerate-scene", OBJECT ("'scale': @"), "0", "2" },

  { .code = "missing-image", COLOR ("image", "'file': '@'"), "cut.png", "Art/dot.png" },
  { .code = "missing-optional-image",
    COLOR ("image", "'optional': true, 'file': '@'"),
    "gone.png",
    "Art/dot.png" },
  { .code = "no-image-file", COLOR ("image", "'file': '@'"), "", "Art/dot.png" },
  { .code = "wrong-case", COLOR ("image", "'file': '@'"), "art\\\\Dot.PNG", "Art\\\\dot.png" },
  { .code = "absolute-path", COLOR ("image", "'file': '@Art/dot.png'"), "$FOLDER/", "./" },
  { .code = "missing-font", COLOR ("text", "'text': 'a', 'font_file': '@'"), "gone.ttf", "" },
  { .code = "substituted-font",
    COLOR ("text", "'text': 'a', 'font': '@'"),
    "Nowhere",
    "DejaVu Sans" },
  { .code = "missing-characters", COLOR ("text", "'text': '@'"), "\U0010fff0", "a" },
  { .code = "unusable-text", COLOR ("text", "'text': '@'"), "a", "a", .repeats = 5000 },
  { .code = "missing-mesh", OBJECT ("'mesh': '@'"), "gone.obj", "lid.obj" },
  { .code = "missing-mesh-image",
    OBJECT ("'mesh': 'lid.obj', 'materials': {@}"),
    "",
    "'Lid': 'm'" },
  { .code = "missing-environment",
    TOP ("'scene': {'environment': {'file': '@'}}"),
    "gone.exr",
    "Art/dot.png" },

  { .code = "implausible-values",
    FILE_OF ("reflectance", NODE ("n", "matte", "'color': @")),
    "[0, 1.2, 0]",
    "1" },
  { .code = "implausible-values",
    FILE_OF ("reflectance", NODE ("n", "pbr", "'color': @")),
    "[255, 128, 0]",
    "'#ff8000'" },
  { .code = "implausible-values",
    FILE_OF ("reflectance", NODE ("n", "@", "'color': 2")),
    "metal",
    "constant" },
  { .code = "unpublished-message",
    FILE_OF ("reflectance",
             NODE ("n", "decal", LINK ("selector", "hear") ", " LINK ("@", "say")) ", " NODE (
                 "say", "publish", "'name': 'wear', 'value': 1") ", " NODE ("hear", "message",
                                                                            "'name': 'wear'")),
    "decal_displacement",
    "base_displacement" },
  { .code = "blending-writes-depth",
    FILE_OF ("state",
             NODE ("n", "blend_state", "'mode': 'additive', " LINK ("state", "d")) ", " NODE (
                 "d", "depth_state", "'write': @")),
    "true",
    "false" },
  { .code = "ignored-blend-factors",
    FILE_OF ("state", NODE ("n", "blend_state",
                            "'mode': 'custom', 'source': 'src_alpha', 'equation': '@', " LINK (
                                "state", "d")) ", " NODE ("d", "depth_state", "'write': false")),
    "max",
    "add" },
  { .code = "stencil-never-passes",
    FILE_OF ("state", NODE ("n", "stencil_state", "'function': 'equal', 'reference': 3") ", " NODE (
                          "writer", "material",
                          LINK ("state", "w")) ", " NODE ("w", "stencil_state",
                                                          "'reference': 2, 'on_pass': '@'")),
    "replace",
    "incr" },

  { .code = "not-a-number",
    FILE_OF ("reflectance", NODE ("n", "pbr", LINK ("roughness", "square")) ", " NODE (
                                "square", "multiply",
                                LINK ("a", "big") ", " LINK (
                                    "b", "big")) ", " NODE ("big", "noise", "'amplitude': @")),
    "1e30",
    "1" },
  { .code = "bound-exceeded",
    FILE_OF (
        "displacement",
        NODE ("n", "displace", LINK ("height", "at.u") ", 'scale': -0.2, 'bound': @") ", " NODE (
            "at", "coordinates", "")),
    "0.19",
    "0.2" },
  { .code = "excess-energy",
    FILE_OF ("reflectance",
             NODE ("n", "super_shader",
                   LINK ("diffuse", "at.u") ", 'specular': @") ", " NODE ("at", "coordinates", "")),
    "0.1",
    "0" },
  { .code = "srgb-data",
    FILE_OF ("displacement", NODE ("n", "normal_map", LINK ("map", "i")) ", " NODE (
                                 "i", "image", "'file': 'Art/dot.png', 'color_space': '@'")),
    "srgb",
    "auto" },
  { .code = "decal-covers-nothing",
    DECAL_ON ("plane", "'selector': 1", "'origin': [@, 0, 0], 'size': [0.001, 0.001]", ""),
    "1.01",
    "0.99" },
  { .code = "decal-hidden",
    DECAL_ON ("plane", "'selector': @, " LINK ("base_reflectance", "b"), "",
              ", " NODE ("b", "decal", LINK ("decal_texture_space", "s"))),
    "1",
    "0.9" },
  { .code = "decal-bleeds",
    DECAL_ON ("sphere", "'selector': 1", "'depth': 2, 'max_angle': 181, 'first_surface': @", ""),
    "false",
    "true" },
  { .code = "decal-stretched",
    DECAL_ON ("plane", "'selector': 1", "'normal': [1, 0, 1]", ""),
    "1.4",
    "1.42",
    .project = "{'decals': {'stretch': @}}" },
  /* 256 pixels in half a metre. */
  { .code = "decal-too-coarse",
    DECAL_ON ("plane", LINK ("decal_color", "i"), "'size': [0.5, 0.5]",
              ", " NODE ("i", "image", "'file': 'Art/dot.png'")),
    "515",
    "510",
    .project = "{'decals': {'pixels_per_metre': @}}" },

  { .code = "instruction-budget", COLOR ("noise", ""), "10", "1000", BUDGET ("instructions") },
  /* 256 × 256 texels of 8 bytes are half a MiB, and their mipmaps add a third. */
  { .code = "texture-budget",
    COLOR ("image", "'file': 'Art/dot.png'"),
    "0.66",
    "0.67",
    BUDGET ("texture_memory") },
  { .code = "image-budget", COLOR ("image", "'file': 'Art/dot.png'"), "0", "1", BUDGET ("images") },
  { .code = "layer-budget",
    FILE_OF ("reflectance", NODE ("n", "decal",
                                  LINK ("base_reflectance", "d") ", " LINK (
                                      "decal_reflectance", "d")) ", " NODE ("d", "decal", "")),
    "2",
    "3",
    BUDGET ("layers") },
  { .code = "pass-budget",
    FILE_OF ("passes", NODE ("n", "pass", "")),
    "1",
    "2",
    BUDGET ("passes") },
  { .code = "wrong-project",
    TOP ("'layout': {}"),
    "unused",
    "unused-node",
    .project = "{'severities': {'@': 'off'}}" },

  { .code = "malformed-xml", MTLX (SURFACE ("@")), "<input>", "", .name = "case.mtlx" },
  { .code = "unsupported-node",
    MTLX ("<@ name='c' type='color3'/>" SURFACE (
        "<input name='base_color' type='color3' nodename='c'/>")),
    "hologram",
    "constant",
    .name = "case.mtlx" },
  { .code = "not-imported",
    MTLX (SURFACE ("<input name='thin_film_thickness' type='float' value='@'/>")),
    "500",
    "0",
    .name = "case.mtlx" },
  { .code = "inverted-transparency",
    "<COLLADA><asset><contributor><authoring_tool>Google SketchUp @</authoring_tool></contributor>"
    "</asset><library_effects><effect id='e'><profile_COMMON><technique><lambert><transparency>"
    "<float>0.2</float></transparency></lambert></technique></profile_COMMON></effect>"
    "</library_effects></COLLADA>",
    "6.0",
    "8.0",
    .name = "case.dae" },
  { .code = "missing-include",
    MTLX ("@" SURFACE ("")),
    "<xi:include xmlns:xi='http://www.w3.org/2001/XInclude' href='gone.mtlx'/>",
    "",
    .name = "case.mtlx" },
  { 0 },
};

/* "g" is plain, and each "doubleN" holds two of the one before. */
static void
write_groups (void)
{
  g_autoptr (GString) text = g_string_new (
      "{'inlay': 1, 'groups': {" GROUP ("g", "", "1") ", " GROUP ("double0", "", "1"));

  for (guint i = 1; i < 60; i++)
    g_string_append_printf (
        text,
        ", " GROUP ("double%u",
                    NODE ("a", "double%u", "") ", " NODE ("b", "double%u", "") ", " NODE (
                        "sum", "add", LINK ("a", "a") ", " LINK ("b", "b")),
                    "{'from': 'sum'}"),
        i, i - 1, i - 1);

  g_autofree char *json = fixture_json (g_string_append (text, "}}")->str);

  g_free (test_write_file ("groups.inlay", json, -1));
}

static void
write_images (void)
{
  g_autofree char *path = test_scratch_path ("Art/dot.png");
  g_autofree float *black = g_new0 (float, 256 * 256 * 4);
  g_autofree char *png = NULL;
  gsize size;

  test_write_image ("Art/dot.png", 256, 256, black);
  g_assert_true (g_file_get_contents (path, &png, &size, NULL));
  g_free (test_write_file ("cut.png", png, (gssize) size / 2));
}

void
write_code_case_assets (void)
{
  write_groups ();
  write_images ();
  g_free (test_write_file ("lid.mtl", "newmtl Lid\nmap_Kd gone.png\n", -1));
  g_free (test_write_file ("lid.obj",
                           "mtllib lid.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Lid\nf 1 2 3\n", -1));
}
