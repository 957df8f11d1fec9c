#include "tests/app/cli/program.h"

static const char document[] =
    "{'inlay': 1, 'parameters': {'m': {'type': 'float', 'value': 0.5}}, 'nodes': {"
    " 'here': {'type': 'coordinates'},"
    " 'tiles': {'type': 'uv_space', 'inputs': {'scale': [0.5, 0.25]}},"
    " 'film': {'type': 'transparency', 'inputs': {'alpha': 0.25}},"
    " 'huge': {'type': 'multiply', 'inputs': {'a': {'from': 'here.u'}, 'b': 1e30}},"
    " 'label': {'type': 'decal', 'inputs': {'selector': {'parameter': 'm'},"
    "   'base_color': [1, 0, 0], 'decal_color': [0, 0, 1], 'decal_transparency': 0.5}},"
    " 'paper': {'type': 'matte', 'inputs': {'color': [0.1, 0.2, 0.3]}},"
    " 'ball': {'type': 'material', 'inputs': {'reflectance': {'from': 'label'}}},"
    " 'card': {'type': 'material', 'inputs': {'reflectance': {'from': 'paper'}}}},"
    " 'scene': {'objects': [{'mesh': 'plane', 'material': 'ball'},"
    "   {'mesh': 'plane', 'material': 'card', 'position': [-10, 0, 0]}]}}";

#define OPAQUE_AND_FLAT "'opacity':[1,1,1],'through':[0,0,0],'normal':[0,0,1],'height':0}"
#define BALL "{'emission':[0.75,0,0.25],'albedo':[0,0,0]," OPAQUE_AND_FLAT
#define CARD "{'emission':[0,0,0],'albedo':[0.1,0.2,0.3]," OPAQUE_AND_FLAT

/* The values are exact in single precision, so the text can be compared. */
static void
assert_probe (const char *backend, const char *options, const char *expected)
{
  g_autofree char *line = g_strdup_printf ("inlay probe a.inlay --backend %s %s", backend, options);
  g_autofree char *out = NULL;

  write_document ("a.inlay", document);
  out = run_quietly (line);
  g_assert_cmpstr (g_strdelimit (out, "\"", '\''), ==, expected);
}

static void
test_material (gconstpointer backend)
{
  assert_probe (backend, "--uv 0.5,0.5 --uv -1,-2", BALL "\n" BALL "\n");
  assert_probe (backend, "--uv 0,0 --material card", CARD "\n");
  assert_probe (backend, "--uv 0,0 --set m=1",
                "{'emission':[0.5,0,0.5],'albedo':[0,0,0]," OPAQUE_AND_FLAT "\n");
}

static void
test_node (gconstpointer backend)
{
  assert_probe (backend, "--node here --uv -0.25,0.75", "{'value':[-0.25,0.75]}\n");
  assert_probe (backend, "--node here.position --uv=1,-2", "{'value':[1,-2,0]}\n");
  assert_probe (backend, "--node tiles --uv 1,1", "{'value':[2,4]}\n");
  assert_probe (backend, "--node paper --uv 0,0", "{'value':" CARD "}\n");
  assert_probe (backend, "--node film --uv 0,0",
                "{'value':{'emission':[1,1,1],'albedo':[0,0,0],'opacity':[0.25,0.25,0.25],"
                "'through':[0.75,0.75,0.75],'normal':[0,0,1],'height':0}}\n");
}

static void
test_in_scene (gconstpointer backend)
{
  assert_probe (backend, "--at -10,0,1 --at 0,0,1 --at -9,1,-1 --uv 0,0",
                CARD "\n" BALL "\n" CARD "\n" BALL "\n");
  assert_probe (backend, "--at 0,0,1 --material card", CARD "\n");
  assert_probe (backend, "--at -10.5,0.5,3 --node here.uv", "{'value':[0.25,0.75]}\n");
}

static void
test_numbers (void)
{
  assert_probe ("cpu",
                "--node here.u --uv 0.1,0 --uv 100,0 --uv -0,0 --uv 0.333333333333,0"
                " --uv 1e-7,0 --uv 16777216,0",
                "{'value':0.1}\n{'value':100}\n{'value':0}\n{'value':0.33333334}\n"
                "{'value':1e-07}\n{'value':16777216}\n");
  assert_probe ("cpu", "--node huge --uv 1,0 --uv 1e30,0", "{'value':1e+30}\n{'value':null}\n");
}

static void
test_wrong_usage (void)
{
  write_document ("a.inlay", document);
  write_document ("bare.inlay",
                  "{'inlay': 1, 'nodes': {'m': {'type': 'material'}}, 'scene': {'objects': []}}");
  assert_refused ("inlay probe a.inlay", 2, "--uv U,V");
  assert_refused ("inlay probe a.inlay --uv 0.5", 2, "“0.5”");
  assert_refused ("inlay probe a.inlay --uv 0,5,0,5", 2, "“0,5,0,5”");
  assert_refused ("inlay probe a.inlay --uv nan,0", 2, "“nan,0”");
  assert_refused ("inlay probe a.inlay --uv 1,", 2, "“1,”");
  assert_refused ("inlay probe a.inlay --at 1,2", 2, "“1,2”");
  assert_refused ("inlay probe a.inlay --uv 0,0 --backend gpu", 2, "“gpu”");
  assert_refused ("inlay probe a.inlay --uv 0,0 --material crad", 2, "Did you mean “card”?");
  assert_refused ("inlay probe a.inlay --uv 0,0 --node hear.u", 2, "no node “hear”");
  assert_refused ("inlay probe a.inlay --uv 0,0 --node here.postion", 2, "“position”?");
  assert_refused ("inlay probe bare.inlay --at 0,0,0", 1, "no surface");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_data_func ("/cli/probe/cpu/material", "cpu", test_material);
  g_test_add_data_func ("/cli/probe/cpu/node", "cpu", test_node);
  g_test_add_data_func ("/cli/probe/cpu/in-scene", "cpu", test_in_scene);
  g_test_add_data_func ("/cli/probe/gl/material", "gl", test_material);
  g_test_add_data_func ("/cli/probe/gl/node", "gl", test_node);
  g_test_add_data_func ("/cli/probe/gl/in-scene", "gl", test_in_scene);
  g_test_add_func ("/cli/probe/numbers", test_numbers);
  g_test_add_func ("/cli/probe/wrong-usage", test_wrong_usage);
  return g_test_run ();
}
