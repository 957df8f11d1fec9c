/* Decals that act on chosen channels. Each is compared with the plain decals that say the same at
 * length, and with values worked out by hand. */
#include "core/scene/view.h"
#include "tests/core/render/shots.h"

#define SCENE                                                                                      \
  "'scene': {'objects': [{'mesh': 'sphere'}], 'environment': {'color': [0.3, 0.3, 0.3]},"          \
  " 'lights': [{'type': 'sun', 'direction': [0.3, 0.4, 1], 'intensity': 2}], " FRONT_CAMERA "}"
#define DECAL(name, base, inputs)                                                                  \
  "'" name "': {'type': 'decal', 'inputs': {'base_reflectance': {'from': '" base "'}, " inputs "}" \
  "}"                                                                                              \
  ","
#define CHOSEN(name, base, inputs) DECAL (name, base, "'channels': 'filled', " inputs)
#define LAID(name, base, top, selector)                                                            \
  DECAL (name, base, "'decal_reflectance': {'from': '" top "'}, 'selector': " selector)
#define PBR(name, inputs) "'" name "': {'type': 'pbr', 'inputs': {" inputs "}},"
#define MATTE(name, color) "'" name "': {'type': 'matte', 'inputs': {'color': " color "}},"
#define RED "'color': [0.8, 0.1, 0.1], "
#define BLUE "'color': [0.1, 0.1, 0.8], "
#define RAMP "{'from': 'here.u'}"

static InlayDocument *
make (const char *nodes)
{
  return test_document (
      "'nodes': {%s 'here': {'type': 'coordinates'},"
      " 'm': {'type': 'material', 'inputs': {'reflectance': {'from': 'top'}}}}, %s",
      nodes, SCENE);
}

/* clang-format off */
static const struct {
  const char *name;
  const char *chosen;
  const char *at_length;
} pairs[] = {
  { "gloss-on-paper",
    MATTE ("p", "[0.8, 0.1, 0.1]") CHOSEN ("top", "p", "'decal_roughness': 0.2, 'selector': " RAMP),
    MATTE ("p", "[0.8, 0.1, 0.1]") PBR ("g", RED "'roughness': 0.2") LAID ("top", "p", "g", RAMP) },
  { "color-on-black",
    MATTE ("p", "0") CHOSEN ("top", "p", "'decal_color': [0.8, 0.1, 0.1], 'selector': 0.5"),
    MATTE ("top", "[0.4, 0.05, 0.05]") },
  { "stained-glass",
    PBR ("g", "'transmission': 1") CHOSEN ("top", "g", "'decal_color': [0.8, 0.1, 0.1], 'selector': 1"),
    PBR ("top", RED "'transmission': 1, 'transmission_color': [0.8, 0.1, 0.1]") },
  /* Two soft ones, with a plain decal between them, over a mixture. */
  { "stack",
    PBR ("a", RED "'roughness': 0.2") PBR ("b", BLUE "'roughness': 0.6") MATTE ("ink", "0.5")
    LAID ("mixed", "a", "b", "0.5")
    CHOSEN ("metal", "mixed", "'decal_metallic': 1, 'selector': " RAMP)
    LAID ("inked", "metal", "ink", "0.25")
    CHOSEN ("top", "inked", "'decal_roughness': 0.35, 'selector': 0.75"),
    PBR ("a", RED "'roughness': 0.2") PBR ("b", BLUE "'roughness': 0.6") MATTE ("ink", "0.5")
    PBR ("am", RED "'roughness': 0.2, 'metallic': 1")
    PBR ("bm", BLUE "'roughness': 0.6, 'metallic': 1")
    PBR ("ar", RED "'roughness': 0.35") PBR ("br", BLUE "'roughness': 0.35")
    PBR ("amr", RED "'roughness': 0.35, 'metallic': 1")
    PBR ("bmr", BLUE "'roughness': 0.35, 'metallic': 1")
    PBR ("inkr", "'color': 0.5, 'roughness': 0.35")
    LAID ("x", "a", "b", "0.5") LAID ("xm", "am", "bm", "0.5") LAID ("y", "x", "xm", RAMP)
    LAID ("z", "y", "ink", "0.25")
    LAID ("xr", "ar", "br", "0.5") LAID ("xmr", "amr", "bmr", "0.5") LAID ("yr", "xr", "xmr", RAMP)
    LAID ("zr", "yr", "inkr", "0.25") LAID ("top", "z", "zr", "0.75") },
  /* Within a label, it leaves what the label lies on alone. */
  { "nested",
    PBR ("a", BLUE "'roughness': 0.5") MATTE ("p", "[0.8, 0.1, 0.1]")
    CHOSEN ("label", "p", "'decal_roughness': 0.2, 'selector': 0.5")
    LAID ("top", "a", "label", RAMP),
    PBR ("a", BLUE "'roughness': 0.5") MATTE ("p", "[0.8, 0.1, 0.1]") PBR ("g", RED "'roughness': 0.2")
    LAID ("label", "p", "g", "0.5") LAID ("top", "a", "label", RAMP) },
  { "own-finish",
    PBR ("a", BLUE "'roughness': 0.5") MATTE ("p", "[0.8, 0.1, 0.1]")
    LAID ("top", "a", "p", "0.5, 'decal_roughness': 0.2"),
    PBR ("a", BLUE "'roughness': 0.5") PBR ("g", RED "'roughness': 0.2") LAID ("top", "a", "g", "0.5") },
};
/* clang-format on */

static InlayPicture *
draw (const InlayDocument *document, InlayBackend backend, InlayCompileFlags flags,
      const char *channel)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  InlayView view = { 0 };

  g_assert_true (inlay_view_parse (&view, channel, NULL));

  g_autoptr (InlayScene) scene = inlay_scene_new_for_view (document, assets, flags, &view, NULL);
  const InlayShot shot = test_shot (scene, CPU_DIRECT, 24, 1);

  return inlay_render (scene, &shot, &(InlayRenderOptions){ .backend = backend }, NULL);
}

static void
test_pair (gconstpointer data)
{
  const guint index = GPOINTER_TO_UINT (data);
  const struct {
    InlayBackend backend;
    InlayCompileFlags flags;
    const char *channel;
  } ways[] = {
    { INLAY_BACKEND_CPU, INLAY_COMPILE_EDITABLE, "beauty" },
    { INLAY_BACKEND_CPU, INLAY_COMPILE_FINAL, "beauty" },
    { INLAY_BACKEND_CPU, INLAY_COMPILE_UNROLLED, "beauty" },
    { INLAY_BACKEND_GL, INLAY_COMPILE_EDITABLE, "beauty" },
    { INLAY_BACKEND_CPU, INLAY_COMPILE_FINAL, "albedo" },
    { INLAY_BACKEND_CPU, INLAY_COMPILE_FINAL, "roughness" },
    { INLAY_BACKEND_CPU, INLAY_COMPILE_FINAL, "metal" },
  };
  g_autoptr (InlayDocument) chosen = make (pairs[index].chosen);
  g_autoptr (InlayDocument) at_length = make (pairs[index].at_length);

  for (guint i = 0; i < G_N_ELEMENTS (ways); i++) {
    g_autoptr (InlayPicture) expected =
        draw (at_length, INLAY_BACKEND_CPU, INLAY_COMPILE_FINAL, ways[i].channel);
    g_autoptr (InlayPicture) actual =
        draw (chosen, ways[i].backend, ways[i].flags, ways[i].channel);

    g_test_message ("way %u", i);
    g_assert_cmpfloat (test_difference (actual, expected), <, 2e-4);
  }
}

static void
test_emboss_alone (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'here': {'type': 'coordinates'}, 'p': {'type': 'pbr', 'inputs': {" RED
      "'coat': 1}}," CHOSEN (
          "top", "p",
          "'selector': 0.5, 'decal_displacement': {'from': 'here.x'},"
          " 'base_transparency': 0.5, 'color_mode': 'over'") "'m': {'type': 'material', 'inputs': "
                                                             "{'reflectance': {'from': 'top'}}}}");
  g_autoptr (GArray) ways = test_probe_at (document, 0.5f, 0.5f);

  assert_probed (ways, albedo, 0.8f, 0.1f, 0.1f);
  assert_probed (ways, emission, 0, 0, 0);
  assert_probed (ways, opacity, 0.5f, 0.5f, 0.5f);
  assert_probed (ways, height, 0.25f);
  assert_probed (ways, normal, -0.447214f, 0, 0.894427f);
}

/* c is 0.5, so on a base of opacity 0.5 the decal's share is 0.5 / (0.25 + 0.5). */
static void
test_unlit_over_film (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'top': {'type': 'decal', 'inputs': {'channels': 'filled', 'selector': 0.5,"
      " 'base_color': [0.9, 0, 0], 'decal_color': [0, 0, 0.9], 'base_transparency': 0.5,"
      " 'decal_transparency': 1, 'color_mode': 'over'}},"
      "'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'top'}}}}");
  g_autoptr (GArray) ways = test_probe_at (document, 0.5f, 0.5f);

  assert_probed (ways, emission, 0.3f, 0, 0.6f);
  assert_probed (ways, albedo, 0, 0, 0);
  assert_probed (ways, opacity, 0.75f, 0.75f, 0.75f);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++) {
    g_autofree char *path = g_strconcat ("/restyle/", pairs[i].name, NULL);

    g_test_add_data_func (path, GUINT_TO_POINTER (i), test_pair);
  }
  g_test_add_func ("/restyle/emboss-alone", test_emboss_alone);
  g_test_add_func ("/restyle/unlit-over-film", test_unlit_over_film);
  return test_run ();
}
