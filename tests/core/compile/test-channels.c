#include "core/compile/channels.h"
#include "tests/support/shading.h"

/* Gold under a half-clear paper label, which has a stamp on it; then a group's quarter of ink. */
static const char tree[] =
    "'groups': {'inked': {'inputs': [{'name': 'under', 'type': 'reflectance'}],"
    "  'outputs': [{'name': 'out', 'type': 'reflectance', 'value': {'from': 'ink'}}],"
    "  'nodes': {'ink': {'type': 'decal', 'inputs': {'selector': 0.25, 'decal_color': [0, 0, 2],"
    "    'base_reflectance': {'input': 'under'}}}}}},"
    "'nodes': {"
    "'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'g'}}},"
    "'g': {'type': 'inked', 'inputs': {'under': {'from': 'label'}}},"
    "'gold': {'type': 'pbr', 'inputs': {'color': [1, 0.8, 0], 'metallic': 1, 'roughness': 0.2}},"
    "'paper': {'type': 'matte', 'inputs': {'color': 0.5}},"
    "'stamp': {'type': 'decal', 'inputs': {'selector': 0.5, 'base_reflectance': {'from': 'paper'},"
    "  'decal_reflectance': {'from': 'gold'}}},"
    "'label': {'type': 'decal', 'inputs': {'selector': 0.8, 'decal_transparency': 0.5,"
    "  'decal_displacement': 0.1,"
    "  'base_reflectance': {'from': 'gold'}, 'decal_reflectance': {'from': 'stamp'}}}}";

static InlayProgram *
compile (const InlayDocument *document, const InlayChannel *channel, InlayCompileFlags flags)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();

  return inlay_compile_channel (document, inlay_document_get_first_material (document), NULL,
                                channel, assets, flags, NULL);
}

static void
assert_channel (const InlayDocument *document, InlayChannel channel, const float expected[3])
{
  const InlayCompileFlags ways[] = { INLAY_COMPILE_EDITABLE, INLAY_COMPILE_FINAL,
                                     INLAY_COMPILE_UNROLLED };
  const InlayProbePoint point = inlay_probe_point_on_patch (0.25f, 0.5f);

  for (guint way = 0; way < G_N_ELEMENTS (ways); way++) {
    g_autoptr (InlayProgram) program = compile (document, &channel, ways[way]);
    InlayProbeResult result;

    g_assert_false (program->has_leaves);
    g_assert_true (inlay_probe (program, INLAY_BACKEND_CPU, &point, 1, &result, NULL));
    for (guint i = 0; i < 3; i++) {
      g_assert_cmpfloat_with_epsilon (result.emission[i], expected[i], TEST_TOLERANCE);
      g_assert_cmpfloat (result.albedo[i], ==, 0);
    }
  }
}

#define CHANNEL(name, ...) ((InlayChannel){ .kind = INLAY_CHANNEL_##name, __VA_ARGS__ })
#define GREY(x) ((const float[]){ x, x, x })

/* The label's c is 0.4, so gold has 0.75 · (0.6 + 0.2) of the surface, paper 0.15 and ink 0.25. */
static void
test_blended (void)
{
  g_autoptr (InlayDocument) document = test_document ("%s", tree);

  assert_channel (document, CHANNEL (ALBEDO), (float[]){ 0.675f, 0.555f, 0.075f });
  assert_channel (document, CHANNEL (EMISSION), (float[]){ 0, 0, 0.5f });
  assert_channel (document, CHANNEL (METALNESS), GREY (0.6f));
  assert_channel (document, CHANNEL (ROUGHNESS), GREY (0.12f + 0.15f + 0.25f));
  assert_channel (document, CHANNEL (LIT), GREY (0.75f));
  assert_channel (document, CHANNEL (HEIGHT), GREY (0.04f));
}

static void
test_decals (void)
{
  g_autoptr (InlayDocument) document = test_document ("%s", tree);
  g_autoptr (GPtrArray) names =
      inlay_material_list_decals (document, inlay_document_get_first_material (document));
  g_autoptr (InlayProgram) one = compile (document, &CHANNEL (MASK, .decal = "ink"), 0);
  g_autoptr (InlayProgram) other = compile (document, &CHANNEL (MASK, .decal = "label"), 0);

  g_ptr_array_add (names, NULL);
  g_assert_cmpstrv (names->pdata, ((const char *[]){ "ink", "label", "stamp", NULL }));
  g_assert_cmpint (inlay_program_compare (one, other), ==, INLAY_SIMILAR);

  assert_channel (document, CHANNEL (SELECTOR, .decal = "label"), GREY (0.8f));
  assert_channel (document, CHANNEL (WEIGHT, .decal = "label"), GREY (0.4f));
  assert_channel (document, CHANNEL (MASK, .decal = "label"), GREY (0.3f));
  assert_channel (document, CHANNEL (WEIGHT, .decal = "stamp"), GREY (0.5f));
  assert_channel (document, CHANNEL (MASK, .decal = "stamp"), GREY (0.15f));
  assert_channel (document, CHANNEL (SELECTOR, .decal = "ink"), GREY (0.25f));
  assert_channel (document, CHANNEL (ALBEDO, .decal = "label", .branch = INLAY_BRANCH_DECAL),
                  (float[]){ 0.75f, 0.65f, 0.25f });
  assert_channel (document, CHANNEL (ROUGHNESS, .decal = "label", .branch = INLAY_BRANCH_BASE),
                  GREY (0.2f));
}

static void
test_classic (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'m': {'type': 'material', 'inputs': {'reflectance': {'from': 's'}}},"
      "'s': {'type': 'super_shader', 'inputs': {'diffuse': 0.4, 'specular_exponent': 30}}}");

  /* Alpha is √(2 / 32). */
  assert_channel (document, CHANNEL (ROUGHNESS), GREY (0.5f));
  assert_channel (document, CHANNEL (METALNESS), GREY (0));
  assert_channel (document, CHANNEL (COLOR), GREY (0.4f));
}

static void
test_transform (void)
{
  g_autoptr (InlayDocument) document = test_document ("'nodes': {'m': {'type': 'material'}}");
  const float rows[3][4] = { { 0, 0, 3, 0.5f }, { 0, 0, 4, 0.5f }, { 2, 0, 0, 0.5f } };

  assert_channel (document, CHANNEL (NORMAL, .transform = rows, .normal_scale = 0.5f),
                  (float[]){ 0.8f, 0.9f, 0.5f });
  assert_channel (document, CHANNEL (POSITION, .transform = rows), (float[]){ 0.5f, 0.5f, 1 });
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/channels/blended", test_blended);
  g_test_add_func ("/channels/decals", test_decals);
  g_test_add_func ("/channels/classic", test_classic);
  g_test_add_func ("/channels/transform", test_transform);
  return test_run ();
}
