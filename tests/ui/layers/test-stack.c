/* The edits behind the layer list. */
#include <math.h>

#include "core/format/inlay-file.h"
#include "core/graph/assembly.h"
#include "core/graph/commands.h"
#include "tests/ui/layers/fixture.h"
#include "ui/placing/projection.h"
#include "ui/placing/stack-edits.h"
#include "ui/placing/treatments.h"

static void
assert_glow (const InlayDocument *document, float x, float r, float g, float b)
{
  g_autoptr (InlayScene) scene = layers_build_scene (document);
  const InlayProbeResult result = layers_probe (scene, x, 0);

  layers_assert_three (result.emission, r, g, b);
}

static void
assert_rows (const InlayDocument *document, const char *expected)
{
  g_autoptr (GArray) rows = inlay_stack_list (document);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < rows->len; i++)
    g_string_append_printf (text, "%s%.*s%s", i > 0 ? " " : "",
                            (int) inlay_stack_get_row (rows, i)->depth, ">>>",
                            inlay_stack_get_row (rows, i)->node);
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_edits (void)
{
  g_autoptr (InlayDocument) document = test_document (STACK);
  g_autofree char *before = inlay_file_serialize (document);

  assert_rows (document, "sign top >inner low glow");
  assert_glow (document, 0, 0.5f, 0.5f, 1);
  g_assert_true (
      inlay_find_placing_space (document, inlay_document_find_node (document, "inner")) ==
      inlay_document_find_node (document, "spot"));
  g_assert_false (inlay_stack_move (document, NAME ("inner"), NAME ("low")));

  g_assert_true (inlay_stack_move (document, NAME ("top"), NAME ("low")));
  assert_rows (document, "sign low top >inner glow");
  assert_glow (document, 0, 0.25f, 0.75f, 0.5f);
  /* The base is still red, though the decal that is now lowest had another colour for it. */
  assert_glow (document, 0.8f, 0.5f, 0.5f, 0);
  layers_assert_one_step (document, before);

  inlay_stack_remove (document, NAME ("low"));
  g_assert_null (inlay_document_find_node (document, "half"));
  assert_glow (document, 0.8f, 1, 0, 0);
  layers_assert_one_step (document, before);

  inlay_stack_set_fade (document, NAME ("low"), 0.5);
  assert_glow (document, 0.8f, 0.75f, 0.25f, 0);
  layers_assert_one_step (document, before);

  const char *copy = inlay_stack_duplicate (document, NAME ("top"));

  inlay_space_scale (document,
                     inlay_find_placing_space (document, inlay_document_find_node (document, copy)),
                     4, 4);
  assert_glow (document, 0.8f, 0.5f, 0.5f, 1);
  inlay_stack_set_hidden (document, copy, TRUE);
  assert_glow (document, 0.8f, 0.5f, 0.5f, 0);
  inlay_document_undo (document);
  inlay_document_undo (document);
  layers_assert_one_step (document, before);

  inlay_stack_solo (document, NAME ("inner"));
  assert_glow (document, 0, 0.5f, 0.5f, 1);
  assert_glow (document, 0.8f, 1, 0, 0);
}

static void
test_cycle (void)
{
  g_autoptr (InlayDocument) document = test_broken_document (
      "'nodes': {'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'a'}}},"
      "'a': {'type': 'decal', 'inputs': {'base_reflectance': {'from': 'b'}}},"
      "'b': {'type': 'decal', 'inputs': {'base_reflectance': {'from': 'a'},"
      "  'decal_reflectance': {'from': 'b'}}}}");

  assert_rows (document, "m a b");
  inlay_stack_remove (document, NAME ("b"));
  assert_rows (document, "m a");
}

static void
draw (const InlayDocument *document)
{
  g_autoptr (InlayScene) scene = layers_build_scene (document);
  const InlayShot shot = inlay_render_default_shot (scene, INLAY_BACKEND_GL, 2, 2);

  g_assert_true (inlay_gl_renderer_begin (test_gl_renderer (), scene, &shot, NULL));
  inlay_gl_renderer_add_sample (test_gl_renderer ());
}

/* The lower decal's selector is linked, the top one's is a number, and the inner one's is empty. */
static void
test_fading_compiles_nothing (void)
{
  static const char *const layers[] = { "low", "top", "inner" };
  g_autoptr (InlayDocument) document = test_document (STACK);

  inlay_document_set_input (document, "inner", "selector", (InlayValue){ 0 });
  draw (document);

  const guint n_compiles = inlay_gl_renderer_get_n_compiles (test_gl_renderer ());

  g_assert_cmpuint (n_compiles, >, 0);
  for (guint i = 0; i < G_N_ELEMENTS (layers); i++) {
    for (guint quarters = 0; quarters <= 2; quarters++) {
      inlay_stack_set_fade (document, NAME (layers[i]), quarters / 4.0);
      draw (document);
    }
  }
  g_assert_cmpuint (inlay_gl_renderer_get_n_compiles (test_gl_renderer ()), ==, n_compiles);
  /* Half of pale blue, on a quarter of green on red. */
  assert_glow (document, 0, 0.625f, 0.375f, 0.5f);
}

/* An empty selector is the opacity that reaches it. */
static void
test_fade_empty_selector (void)
{
  g_autoptr (InlayDocument) document = test_document (STACK);
  double fade;

  inlay_document_set_input (document, "low", "selector", (InlayValue){ 0 });
  inlay_document_set_input (document, "sign", "transparency", inlay_value_number (0.5));
  inlay_stack_set_fade (document, NAME ("low"), 0.5);
  assert_glow (document, 0.8f, 0.75f, 0.25f, 0);

  inlay_document_set_input (document, "low", "strength", inlay_value_link ("half", NULL));
  assert_glow (document, 0.8f, 0.75f, 0.25f, 0);
  g_assert_false (inlay_stack_get_fade (document, NAME ("low"), &fade));
}

static void
assert_fade (const InlayDocument *document, const char *layer, double expected)
{
  double fade;

  g_assert_true (inlay_stack_get_fade (document, NAME (layer), &fade));
  g_assert_cmpfloat (fade, ==, expected);
}

/* Files fade a decal in these two ways too. */
static void
test_fade_by_selector (void)
{
  g_autoptr (InlayDocument) document = test_document (STACK);

  inlay_document_set_input (document, "low", "selector",
                            INLAY_ASSEMBLE (document, "multiply", "fade",
                                            { "a", inlay_value_link ("half", NULL) },
                                            { "b", inlay_value_number (0.25) }));
  assert_fade (document, "low", 0.25);
  inlay_stack_set_fade (document, NAME ("low"), 1);
  assert_glow (document, 0.8f, 0.5f, 0.5f, 0);

  assert_fade (document, "inner", 0.5);
  inlay_stack_set_fade (document, NAME ("inner"), 0.75);
  assert_glow (document, 0, 0.75f, 0.75f, 1);
}

/* The lower decal is half green on red, and then faded to a quarter. */
static void
test_treatments (void)
{
  g_autoptr (InlayDocument) document = test_document (STACK);

  inlay_stack_set_fade (document, NAME ("low"), 0.5);

  g_autofree char *before = inlay_file_serialize (document);
  const char *wear = inlay_stack_wear (document, NAME ("low"), 0.1);

  layers_assert_one_step (document, before);
  inlay_document_redo (document);
  assert_fade (document, "low", 0.5);

  g_autoptr (InlayScene) scene = layers_build_scene (document);
  guint n_gone = 0, n_whole = 0;

  for (guint i = 0; i < 400; i++) {
    const float green =
        layers_probe (scene, 0.4f + 0.0013f * (float) i, 0.0021f * (float) i).emission[1];

    n_gone += green == 0;
    n_whole += fabsf (green - 0.25f) < 1e-4f;
  }
  g_assert_cmpuint (n_gone, >, 10);
  g_assert_cmpuint (n_whole, >, 280);
  inlay_document_set_input (document, wear, "low", inlay_value_number (1));
  inlay_document_set_input (document, wear, "high", inlay_value_number (1.1));
  assert_glow (document, 0.8f, 1, 0, 0);

  /* The bevel follows the artwork, and not each flake. */
  const InlayNode *bevel =
      inlay_document_find_node (document, inlay_stack_emboss (document, NAME ("low"), 0.1));

  g_assert_cmpstr (inlay_node_get_input (bevel, "mask")->text, ==, "half");
  g_assert_cmpfloat (inlay_node_get_input (bevel, "width")->numbers[0], ==, 0.0025);
  g_assert_true (inlay_node_get_feeder (document, inlay_document_find_node (document, "low"),
                                        "decal_displacement") == bevel);
  g_assert_null (inlay_stack_emboss (document, NAME ("top"), 0.1));
}

static void
test_owners (void)
{
  g_autoptr (InlayDocument) document = test_document (STACK);

  inlay_stack_wear (document, NAME ("low"), 0.1);
  g_assert_cmpstr (layers_find_owner (document, "low_blotches"), ==, "low");
  g_assert_cmpstr (layers_find_owner (document, "spot"), ==, "top");
  g_assert_cmpstr (layers_find_owner (document, "inner"), ==, "inner");
  g_assert_null (layers_find_owner (document, "glow"));
  g_assert_null (layers_find_owner (document, "sign"));

  /* What is under an inner decal is the outer one's. */
  inlay_document_set_input (document, "inner", "base_reflectance",
                            INLAY_ASSEMBLE (document, "matte", "paper", { 0 }));
  g_assert_cmpstr (layers_find_owner (document, "paper"), ==, "top");

  inlay_document_set_input (document, "top", "selector", inlay_value_link ("low_wear", NULL));
  g_assert_null (layers_find_owner (document, "low_blotches"));
  inlay_document_set_input (document, "low", "base_color", inlay_value_link ("half", NULL));
  g_assert_null (layers_find_owner (document, "half"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/stack/edits", test_edits);
  g_test_add_func ("/stack/cycle", test_cycle);
  g_test_add_func ("/stack/fading-compiles-nothing", test_fading_compiles_nothing);
  g_test_add_func ("/stack/fade-empty-selector", test_fade_empty_selector);
  g_test_add_func ("/stack/fade-by-selector", test_fade_by_selector);
  g_test_add_func ("/stack/treatments", test_treatments);
  g_test_add_func ("/stack/owners", test_owners);
  return test_run ();
}
