/* Readings at a point, and views of one node on the object. */
#include "tests/ui/layers/fixture.h"
#include "ui/viewport/lens.h"
#include "ui/viewport/readings.h"

static void
test_readings (void)
{
  g_autoptr (InlayDocument) document = test_document (STACK);
  g_autoptr (InlayScene) scene = layers_build_scene (document);
  g_autoptr (GArray) readings = inlay_read_decals (
      &(InlayReadingPlace){ document, scene, .assets = layers_get_assets () }, G_MAXUINT);
  const InlayReading *at = &g_array_index (readings, InlayReading, 0);

  g_assert_cmpuint (readings->len, ==, 3);
  layers_assert_three ((float[]){ at[0].selector, at[1].selector, at[2].selector }, 1, 0.5f, 0.5f);
  layers_assert_three ((float[]){ at[0].weight, at[1].weight, at[2].weight }, 1, 0.5f, 0.5f);
  layers_assert_three ((float[]){ at[0].mask, at[1].mask, at[2].mask }, 1, 0.5f, 0);
  layers_assert_three (at[0].base.color, 0.5f, 0.5f, 0);
  layers_assert_three (at[0].top.color, 0.5f, 0.5f, 1);
  layers_assert_three (at[2].top.color, 0, 1, 0);

  g_assert_cmpstr (layers_find_decal (document, scene, (float[]){ 0, 0, 0 }), ==, "inner");
  g_assert_cmpstr (layers_find_decal (document, scene, (float[]){ 0.8f, 0, 0 }), ==, "low");
}

static void
test_outputs (void)
{
  static const struct {
    const char *choice;
    float glow[3];
  } cases[] = {
    { "output:value:half", { 0.5f, 0.5f, 0.5f } },
    { "output:space:spot", { 0.7f, 0.5f, 0 } },
    { "output:reflectance:low", { 0.5f, 0.5f, 0 } },
    { "selector::inner", { 0.5f, 0.5f, 0.5f } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (InlayDocument) document = test_document (STACK);
    const InlayLensChoice choice = inlay_lens_choice_parse (cases[i].choice);

    g_assert_true (inlay_lens_choice_applies (&choice, document));

    g_autoptr (InlayScene) scene =
        choice.lens->build (&choice, document, layers_get_assets (), NULL);
    const InlayProbeResult result = layers_probe (scene, 0.1f, 0);

    layers_assert_three (result.emission, cases[i].glow[0], cases[i].glow[1], cases[i].glow[2]);
  }
}

static void
test_readings_in_groups (void)
{
  g_autoptr (InlayDocument) document = test_document (TWO_INSTANCES);
  g_autoptr (InlayScene) scene = layers_build_scene (document);
  g_autoptr (GArray) readings = inlay_read_decals (
      &(InlayReadingPlace){ document, scene, .assets = layers_get_assets () }, G_MAXUINT);
  const InlayReading *at = &g_array_index (readings, InlayReading, 0);

  g_assert_cmpuint (readings->len, ==, 3);
  g_assert_cmpstr (at[2].path, ==, "a/in/decal");
  layers_assert_three ((float[]){ at[0].selector, at[1].selector, at[2].selector }, 0.05f, 0.5f,
                       0.25f);
  layers_assert_three ((float[]){ at[0].mask, at[1].mask, at[2].mask }, 0.05f, 0.95f * 0.5f,
                       0.95f * 0.5f * 0.25f);
  g_assert_cmpstr (layers_find_decal (document, scene, (float[]){ 0, 0, 0 }), ==, "b");
  g_assert_cmpstr (layers_find_decal (document, scene, (float[]){ -0.7f, 0, 0 }), ==, "a");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/readings/readings", test_readings);
  g_test_add_func ("/readings/outputs", test_outputs);
  g_test_add_func ("/readings/readings-in-groups", test_readings_in_groups);
  return test_run ();
}
