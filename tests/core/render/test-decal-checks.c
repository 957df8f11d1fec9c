#include "core/check/check.h"
#include "core/check/places.h"
#include "core/cpu/cpu-renderer.h"
#include "core/scene/view.h"
#include "tests/core/render/shots.h"

#define NODE(name, type, inputs) "'" name "': {'type': '" type "', 'inputs': {" inputs "}},"
#define LINK(input, from) "'" input "': {'from': '" from "'}"
/* With a planar space of its own, whose name is its own and an "s". */
#define DECAL(name, space, inputs)                                                                 \
  NODE (name "s", "planar_space", space)                                                           \
  NODE (name, "decal", LINK ("decal_texture_space", name "s") "," inputs)
#define WHOLE "'selector': 1"
#define ON(base) WHOLE "," LINK ("base_reflectance", base)
#define SPECK "'origin': [0.3, 0.4, 0], 'size': [0.0005, 0.0005]"
#define PLANE "{'mesh': 'plane'}"

/* Its upper decal is never used. */
/* clang-format off */
#define SPOT                                                                                       \
  "'groups': {'spot': {'inputs': [{'name': 'base', 'type': 'reflectance'},"                        \
  "  {'name': 'origin', 'type': 'vector', 'default': [0, 0, 0]}], 'nodes': {"                      \
  DECAL ("low", "'origin': {'input': 'origin'}", WHOLE ", 'base_reflectance': {'input': 'base'}")  \
  "'top': {'type': 'decal', 'inputs': {'selector': 0," LINK ("base_reflectance", "low") "}}},"     \
  "'outputs': [{'name': 'out', 'type': 'reflectance', 'value': {'from': 'top'}}]}},"
/* clang-format on */

/* The decal "a" is the topmost. */
static InlayDocument *
make_document (const char *objects, const char *nodes)
{
  static const float grey[16][4] = { [0 ... 15] = { 0.5f, 0.5f, 0.5f, 1 } };

  test_write_image ("small.png", 4, 4, grey[0]);
  test_write_image ("wide.png", 8, 2, grey[0]);
  /* Two panes that face +Z, the one behind twice as wide. */
  g_free (test_write_file ("panes.obj",
                           "v 0 -1 0\nv 1 -1 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n"
                           "v -1 -1 -.1\nv 1 -1 -.1\nv 1 1 -.1\nv -1 1 -.1\nf 5 6 7 8\n",
                           -1));
  g_free (test_write_file ("edge.obj",
                           "v .5 .5 .5\nv .5 .5 -.5\nv -.5 .5 -.5\nv -.5 .5 .5\nf 1 2 3 4\n"
                           "v .5 -.5 .5\nv .5 -.5 -.5\nf 2 1 5 6\n",
                           -1));
  return test_document (
      "%s 'nodes': {%s 'm': {'type': 'material', 'inputs': {'reflectance': {'from': "
      "'a'}}}}, 'scene': {%s%s%s" FRONT_CAMERA "}",
      strstr (nodes, "'spot'") != NULL ? SPOT : "", nodes, objects != NULL ? "'objects': [" : "",
      objects ?: "", objects != NULL ? "]," : "");
}

static char *
list_findings (const InlayDocument *document)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  GString *text = g_string_new (NULL);

  inlay_check_document_with (document, assets,
                             &(InlayCheckOptions){ .deep = TRUE, .assumes_ball = TRUE }, findings);
  for (guint i = 0; i < findings->len; i++) {
    const InlayFinding *finding = findings->pdata[i];

    g_string_append_printf (text, "%s: %s\n", finding->code, finding->message);
  }
  return g_string_free (text, FALSE);
}

typedef struct {
  const char *name;
  const char *objects;
  const char *nodes;
  /* A pattern for the one finding; or NULL. */
  const char *expected;
} Case;

#define ART(file) NODE ("art", "image", "'file': '" file "', 'wrap': 'clip'")

/* clang-format off */
static const Case cases[] = {
  { "speck", PLANE, DECAL ("a", SPECK, WHOLE), NULL },
  { "speck-in-uv", PLANE,
    NODE ("s", "uv_space", "'scale': [1e-4, 1e-4], 'offset': [0.7, 0.2], 'clip': true")
    NODE ("a", "decal", LINK ("decal_texture_space", "s") "," WHOLE), NULL },
  { "unclipped-speck", PLANE,
    ART ("small.png") DECAL ("a", SPECK ", 'clip': false", LINK ("selector", "art.alpha")), NULL },
  { "inside-a-speck", PLANE,
    DECAL ("a", SPECK, WHOLE "," LINK ("decal_reflectance", "b")) NODE ("b", "decal", WHOLE), NULL },
  { "on-one-of-two-meshes", PLANE ", {'mesh': 'sphere'}", DECAL ("a", SPECK, WHOLE), NULL },
  { "twin-is-out-of-reach", PLANE ", {'mesh': 'sphere', 'material': 'n'}",
    NODE ("s", "planar_space", SPECK) NODE ("a", "decal", LINK ("decal_texture_space", "s") "," WHOLE)
    NODE ("b", "decal", LINK ("decal_texture_space", "s") "," WHOLE)
    NODE ("n", "material", LINK ("reflectance", "b")), NULL },
  { "other-artwork-is-out-of-reach", PLANE ", {'mesh': 'sphere', 'material': 'n'}",
    NODE ("s", "planar_space", SPECK) NODE ("a", "decal", LINK ("decal_texture_space", "s") "," WHOLE)
    NODE ("b", "decal", LINK ("decal_texture_space", "s") ", 'selector': 0.5")
    NODE ("n", "material", LINK ("reflectance", "b")), "decal-covers-nothing: “b”*" },
  { "on-the-default-ball", NULL, DECAL ("a", "'origin': [0, 0, 1]", WHOLE), NULL },
  { "off-the-default-ball", NULL, DECAL ("a", "'origin': [9, 9, 9]", WHOLE), "decal-covers-nothing: “a”*" },
  { "one-instance-is-off", PLANE,
    NODE ("a", "spot", LINK ("base", "b")) NODE ("b", "spot", "'origin': [9, 0, 0]"),
    "decal-covers-nothing: “b”*" },
  { "one-instance-is-hidden", PLANE, NODE ("a", "spot", LINK ("base", "b")) NODE ("b", "spot", ""),
    "decal-hidden: “b” * under “a”*" },
  { "one-instance-bleeds", "{'mesh': 'panes.obj'}",
    NODE ("a", "spot", LINK ("base", "b") ", 'origin': [-0.6, 0, 0]")
    NODE ("b", "spot", "'origin': [0.5, 0, 0]"), "decal-bleeds: 50% of “b”*" },
  { "sticker-on-an-edge", "{'mesh': 'edge.obj'}",
    NODE ("s", "sticker_space", "'origin': [0.5, 0.5, 0.17320508], 'size': [0.2944486, 0.2944486]")
    NODE ("a", "decal", LINK ("decal_texture_space", "s") "," WHOLE), NULL },
  { "faces-away", PLANE, DECAL ("a", "'normal': [0, 0, -1]", WHOLE), "decal-covers-nothing: “a”*" },
  { "bypassed", PLANE, "'a': {'type': 'decal', 'bypass': true, 'inputs': {" WHOLE "}},", NULL },
  { "faded-out", PLANE, DECAL ("a", "", WHOLE ", 'strength': 0"), NULL },
  { "in-one-that-is-faded-out", PLANE,
    DECAL ("a", "", WHOLE ", 'strength': 0," LINK ("decal_reflectance", "b"))
    DECAL ("b", "", WHOLE), NULL },
  { "under-one-that-is-faded-out", PLANE,
    DECAL ("a", "", WHOLE ", 'strength': 0," LINK ("base_reflectance", "b"))
    DECAL ("b", "'normal': [0, 0, -1]", WHOLE), "decal-covers-nothing: “b”*" },
  { "beside-its-parent", PLANE,
    DECAL ("a", SPECK, WHOLE "," LINK ("decal_reflectance", "b"))
    DECAL ("b", "'size': [0.1, 0.1]", WHOLE), "decal-covers-nothing: “b”*" },
  { "hidden-speck", PLANE, DECAL ("a", "", ON ("b")) DECAL ("b", SPECK, WHOLE),
    "decal-hidden: “b” * under “a”*" },
  { "under-gloss", PLANE,
    DECAL ("a", "", ON ("b") ", 'channels': 'filled', 'decal_roughness': 0.1")
    DECAL ("b", SPECK, WHOLE), NULL },
  { "relief-shows-through", PLANE,
    NODE ("bump", "noise", "") DECAL ("a", "", ON ("b"))
    DECAL ("b", SPECK, WHOLE "," LINK ("decal_displacement", "bump")), NULL },
  { "relief-is-hidden", PLANE,
    NODE ("bump", "noise", "") DECAL ("a", "", ON ("b") ", 'base_relief': 0")
    DECAL ("b", SPECK, WHOLE "," LINK ("decal_displacement", "bump")), "decal-hidden: *" },
  /* Half of it is on both panes, and that half's copy is a third of the whole. */
  { "bleeds", "{'mesh': 'panes.obj'}", DECAL ("a", "", WHOLE), "decal-bleeds: 33% *" },
  { "box-all-over", "{'mesh': 'panes.obj'}",
    NODE ("s", "box_space", "") NODE ("a", "decal", LINK ("decal_texture_space", "s") "," WHOLE), NULL },
  { "clipped-box", "{'mesh': 'panes.obj'}",
    NODE ("s", "box_space", "'clip': true, 'depth': 0.5") NODE ("a", "decal", LINK ("decal_texture_space", "s") "," WHOLE),
    "decal-bleeds: 33% *" },
  { "first-surface", "{'mesh': 'panes.obj'}", DECAL ("a", "'first_surface': true", WHOLE), NULL },
  /* The normal is at acos (1 / √10) to the plane's. */
  { "oblique", PLANE, DECAL ("a", "'normal': [3, 0, 1], 'depth': 9", WHOLE),
    "decal-stretched: 100% * 3.2 times*" },
  { "wrong-proportions", PLANE, ART ("wide.png") DECAL ("a", SPECK, LINK ("decal_color", "art")),
    "decal-stretched: 100% * 4.0 times*" },
  { "stretched-sticker", PLANE,
    ART ("wide.png") NODE ("s", "sticker_space", SPECK)
    NODE ("a", "decal", LINK ("decal_texture_space", "s") "," LINK ("decal_color", "art")),
    "decal-stretched: 100% * 4.0 times* flatter*" },
  /* The plane's diagonal is √8. */
  { "coarse", PLANE, ART ("small.png") DECAL ("a", "'size': [0.1, 0.1]", LINK ("decal_color", "art")),
    "decal-too-coarse: * has 40 pixels * needs 177 *" },
  { "srgb-through-maths", PLANE,
    NODE ("art", "image", "'file': 'small.png', 'color_space': 'srgb'")
    NODE ("sum", "add", LINK ("a", "art.r")) NODE ("bump", "displace", LINK ("height", "sum"))
    DECAL ("a", SPECK, LINK ("decal_displacement", "bump")), "srgb-data: “art” * “height”*" },
  { "srgb-alpha", PLANE,
    NODE ("art", "image", "'file': 'small.png', 'color_space': 'srgb'")
    DECAL ("a", SPECK, LINK ("decal_color", "art") "," LINK ("decal_displacement", "art.alpha")),
    NULL },
};
/* clang-format on */

static void
test_finding (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (InlayDocument) document = make_document (self->objects, self->nodes);
  g_autofree char *found = list_findings (document);

  if (!g_pattern_match_simple (self->expected ?: "", found) ||
      strchr (found, '\n') != strrchr (found, '\n'))
    g_error ("expected %s, found %s", self->expected ?: "nothing", found);
}

/* In each, the fault is in the right half of the picture and not in the left. */
static void
test_overlay (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (InlayDocument) document = make_document (self->objects, self->nodes);
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  InlayView view = { 0 };

  g_assert_true (inlay_view_parse (&view, self->name, NULL));

  g_autoptr (InlayScene) scene =
      inlay_scene_new_for_view (document, assets, INLAY_COMPILE_EDITABLE, &view, NULL);
  InlayShot shot = test_shot (scene, CPU_DIRECT, 8, 1);

  for (InlayBackend backend = 0; backend < 2; backend++) {
    g_autoptr (InlayPicture) picture =
        inlay_render (scene, &shot, &(InlayRenderOptions){ .backend = backend }, NULL);
    const float *left = test_pixel (picture, 2, 3), *right = test_pixel (picture, 5, 3);

    g_assert_cmpfloat (left[0], >, 0);
    g_assert_cmpfloat (left[0], ==, left[2]);
    g_assert_cmpfloat (right[0], >, 10 * right[2]);
  }
}

#define LEFT "'origin': [-0.5, 0, 0]"
#define RIGHT "'origin': [0.5, 0, 0]"

/* clang-format off */
static const Case overlays[] = {
  { "hidden", PLANE, DECAL ("a", "'size': [2, 2]", ON ("b")) DECAL ("b", RIGHT, WHOLE), NULL },
  /* It is seen from behind. */
  { "bleeding", "{'mesh': 'panes.obj', 'scale': [1, 1, -1]}", DECAL ("a", "", WHOLE), NULL },
  { "stretched", PLANE,
    DECAL ("a", LEFT, ON ("b")) DECAL ("b", RIGHT ", 'normal': [0, 3, 1]", WHOLE), NULL },
  { "coarse", PLANE,
    ART ("small.png") DECAL ("a", LEFT, ON ("b")) DECAL ("b", RIGHT, LINK ("decal_color", "art")),
    NULL },
  { "srgb_relief", PLANE,
    NODE ("art", "image", "'file': 'small.png', 'color_space': 'srgb'")
    NODE ("map", "normal_map", LINK ("map", "art"))
    DECAL ("a", LEFT, ON ("b") "," LINK ("decal_color", "art") "," LINK ("decal_displacement", "art.alpha"))
    DECAL ("b", RIGHT, WHOLE "," LINK ("decal_displacement", "map")), NULL },
};
/* clang-format on */

static void
add_cases (const char *folder, const Case *list, guint count, GTestDataFunc test)
{
  for (guint i = 0; i < count; i++) {
    g_autofree char *path = g_strconcat (folder, list[i].name, NULL);

    g_test_add_data_func (path, &list[i], test);
  }
}

static void
test_no_scene (void)
{
  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {'far': {'type': 'planar_space', 'inputs': {'origin': [9, 9, 9]}},"
                     " 'a': {'type': 'decal', 'inputs': {'decal_texture_space': {'from': 'far'}}},"
                     " 'm': {'type': 'material', 'inputs': {'reflectance': {'from': 'a'}}}}");
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (GPtrArray) findings = inlay_findings_new ();

  inlay_check_document_with (document, assets, &(InlayCheckOptions){ .deep = TRUE }, findings);
  g_assert_cmpuint (findings->len, ==, 0);
}

/* Of 240 decals with no bounds, the eighth lies on the seventh. */
static void
test_many_unclipped (void)
{
  g_autoptr (GString) nodes =
      g_string_new (NODE ("d0", "matte", "") NODE ("at", "coordinates", ""));

  /* Every point runs every selector, and this disc is cheaper than a circle node's. */
  g_string_append (nodes, NODE ("away", "distance", LINK ("a", "at.uv") ", 'b': [0.5, 0.5]"));
  g_string_append (nodes, NODE ("dot", "compare", "'a': 0.4," LINK ("b", "away")));

  for (guint i = 1; i <= 240; i++) {
    const guint cell = i == 8 ? 7 : i, row = cell / 16;

    g_string_append_printf (nodes,
                            DECAL ("d%u",
                                   "'origin': [%g, %g, 0], 'size': [0.1, 0.1], 'clip': false",
                                   LINK ("selector", "dot") "," LINK ("base_reflectance", "d%u")),
                            i, (cell % 16 - 7.5) / 8, (row - 7.5) / 8, i, i, i - 1);
  }
  g_string_append (nodes,
                   NODE ("a", "decal", "'selector': 0.1," LINK ("base_reflectance", "d240")));
  test_finding (&(Case){ "", PLANE, nodes->str, "decal-hidden: “d7” * under “d8”*" });
}

/* A check that read an output otherwise than the material does would load the image twice. */
static void
test_outputs_in_place (void)
{
  g_autoptr (InlayDocument) document = make_document (
      PLANE,
      ART ("small.png") DECAL ("a", "",
                               LINK ("selector", "art.alpha") "," LINK (
                                   "decal_color", "art") "," LINK ("decal_displacement", "art.r")));
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (InlayPlaces) places =
      inlay_places_new (document, inlay_document_find_node (document, "m"));
  const InlayProbePoint point = inlay_probe_point_on_patch (0.1f, 0.1f);
  /* Colour, alpha and red. The file holds a half as 188. */
  const float expected[] = { 0.503f, 1, 188 / 255.0f };

  for (guint i = 0; i < G_N_ELEMENTS (expected); i++) {
    g_autoptr (InlayProgram) program =
        inlay_places_compile (places, inlay_document_find_node (document, "art"), i,
                              &(InlayPlaceRequest){ .assets = assets }, NULL);
    InlayProbeOutputs found;

    inlay_cpu_probe (program, inlay_cpu_get_isa (), &point, 1, &found);
    g_assert_cmpfloat_with_epsilon (found.outputs[INLAY_SURFACE_GLOW], expected[i], 1e-3);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  add_cases ("/decal-checks/finding/", cases, G_N_ELEMENTS (cases), test_finding);
  add_cases ("/decal-checks/overlay/", overlays, G_N_ELEMENTS (overlays), test_overlay);
  g_test_add_func ("/decal-checks/no-scene", test_no_scene);
  g_test_add_func ("/decal-checks/many-unclipped", test_many_unclipped);
  g_test_add_func ("/decal-checks/outputs-in-place", test_outputs_in_place);
  return test_run ();
}
