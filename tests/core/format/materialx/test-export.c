#include "core/graph/commands.h"
#include "nodes/nodes.h"
#include "tests/core/format/materialx/test-materialx.h"

#define SIDE 7
#define N_POINTS (SIDE * SIDE)
#define EXACT 2e-4
/* For what is baked, or has its slope from a difference. */
#define NEAR 0.02

typedef struct {
  char *text;
  GPtrArray *losses;
  InlayDocument *back;
} Trip;

static void
trip_clear (Trip *self)
{
  g_free (self->text);
  g_ptr_array_unref (self->losses);
  g_object_unref (self->back);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Trip, trip_clear)

static Trip
export_and_import (const InlayDocument *document)
{
  g_autofree char *path = test_scratch_path ("out/test.mtlx");
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (InlayOutputs) outputs = inlay_outputs_new ();
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (GError) error = NULL;
  Trip trip = { .losses = inlay_losses_new () };
  const InlayExportJob job = { .document = document,
                               .assets = assets,
                               .path = path,
                               .outputs = outputs,
                               .losses = trip.losses,
                               .texture_size = 256 };

  if (inlay_export (&job, &error))
    inlay_outputs_commit (outputs, &error);
  g_assert_no_error (error);
  g_assert_true (g_file_get_contents (path, &trip.text, NULL, NULL));
  trip.back = import_file (path, findings);
  if (findings->len > 0)
    g_error ("%s", ((InlayFinding *) findings->pdata[0])->message);
  return trip;
}

static void
assert_near (const float *found, const float *expected, double tolerance)
{
  for (guint i = 0; i < 3; i++)
    g_assert_cmpfloat_with_epsilon (found[i], expected[i], tolerance);
}

static void
assert_alike (const InlayDocument *document, const InlayDocument *back, double tolerance)
{
  InlayProbePoint points[N_POINTS];

  for (guint i = 0; i < N_POINTS; i++) {
    const guint row = i / SIDE;

    points[i] = inlay_probe_point_on_patch (((float) (i % SIDE) + 0.413f) / SIDE,
                                            ((float) row + 0.571f) / SIDE);
  }

  g_autofree InlayProbeResult *expected = probe_points (document, points, N_POINTS);
  g_autofree InlayProbeResult *found = probe_points (back, points, N_POINTS);

  for (guint i = 0; i < N_POINTS; i++) {
    assert_near (found[i].albedo, expected[i].albedo, tolerance);
    assert_near (found[i].emission, expected[i].emission, tolerance);
    assert_near (found[i].opacity, expected[i].opacity, tolerance);
    assert_near (found[i].through, expected[i].through, tolerance);
    assert_near (found[i].normal, expected[i].normal, NEAR);
  }
}

static void
test_decal_tree (void)
{
  static const float pixels[] = { 0.5f, 0, 0, 0.5f, 0, 1, 0, 1, 0, 0, 0.25f, 0.25f, 1, 1, 0, 1 };

  test_write_image ("a&b.png", 2, 2, pixels);

  g_autoptr (InlayDocument) document = test_document (
      "'parameters': {'wear': {'type': 'float', 'value': 0.4}}, 'nodes': {"
      "'paint': {'type': 'pbr', 'inputs': {'color': '#3f6cbc', 'coat': 0.5}},"
      "'paper': {'type': 'matte'},"
      "'grain': {'type': 'noise', 'inputs': {'frequency': 3, 'octaves': 3, 'amplitude': "
      "{'parameter': 'wear'}}},"
      "'bump': {'type': 'displace', 'inputs': {'height': {'from': 'grain'}, 'scale': 0.1}},"
      "'spot': {'type': 'planar_space', 'inputs': {'origin': [0.5, 0.5, 0], 'size': [0.8, 0.6], "
      "'up': [1, 2, 0]}},"
      "'art': {'type': 'image', 'inputs': {'file': 'a&b.png', 'wrap': 'clip'}},"
      "'hole': {'type': 'decal', 'inputs': {'selector': {'from': 'grain'}, 'decal_color': [1, 0, "
      "1],"
      "  'decal_transparency': 0.2, 'transparency_mode': 'mix', 'base_reflectance': {'from': "
      "'paint'}}},"
      "'<label>': {'type': 'decal', 'inputs': {'selector': {'from': 'art.alpha'},"
      "  'decal_texture_space': {'from': 'spot'}, 'decal_color': {'from': 'art'},"
      "  'decal_transparency': 0.7, 'color_mode': 'over', 'decal_displacement': {'from': 'bump'},"
      "  'base_reflectance': {'from': 'hole'}, 'decal_reflectance': {'from': 'paper'}}},"
      "'ball': {'type': 'material', 'inputs': {'reflectance': {'from': '<label>'}, 'transparency': "
      "0.8}}}");
  g_auto (Trip) trip = export_and_import (document);

  assert_alike (document, trip.back, EXACT);
  g_assert_cmpuint (trip.losses->len, ==, 0);
  g_assert_nonnull (strstr (trip.text, "<open_pbr_surface name=\"paint\""));
  g_assert_nonnull (strstr (trip.text, "<fractal3d name=\"grain"));
  g_assert_nonnull (strstr (trip.text, "value=\"../a&amp;b.png\" colorspace=\"srgb_texture\""));
  g_assert_nonnull (strstr (trip.text, "<mix name=\"hole\""));
  /* Bump must not move the surface. */
  g_assert_null (strstr (trip.text, "name=\"displacementshader\""));

  g_assert_true (inlay_document_assign_parameter (document, "wear=0.9", NULL));
  g_assert_true (inlay_document_assign_parameter (trip.back, "wear=0.9", NULL));
  assert_alike (document, trip.back, EXACT);
}

static void
test_chosen_channels (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'here': {'type': 'coordinates'}, 'paper': {'type': 'matte'},"
      "'emboss': {'type': 'decal', 'inputs': {'channels': 'filled', 'selector': 1,"
      "  'base_reflectance': {'from': 'paper'}, 'decal_displacement': {'from': 'here.x'}}},"
      "'stain': {'type': 'decal', 'inputs': {'channels': 'filled', 'selector': {'from': 'here.y'},"
      "  'base_reflectance': {'from': 'emboss'}, 'decal_color': [0.5, 0.2, 0],"
      "  'decal_roughness': 0.125}},"
      "'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'stain'}}}}");
  g_auto (Trip) trip = export_and_import (document);

  assert_alike (document, trip.back, EXACT);
  g_assert_cmpuint (trip.losses->len, ==, 0);
  g_assert_nonnull (strstr (trip.text, "\"specular_roughness\" type=\"float\" value=\"0.125\""));
}

static void
test_moving_filter (void)
{
  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {'at': {'type': 'coordinates'},"
                     "'rise': {'type': 'displace', 'inputs': {'height': {'from': 'at.x'}, 'scale': "
                     "0.3, 'moves_surface': true}},"
                     "'film': {'type': 'transparency', 'inputs': {'alpha': {'from': 'at.v'}, "
                     "'filter': [0.9, 0.5, 0.1]}},"
                     "'m': {'type': 'material', 'inputs': {'displacement': {'from': 'rise'}, "
                     "'transparency': {'from': 'film'}}}}");
  g_auto (Trip) trip = export_and_import (document);

  assert_alike (document, trip.back, EXACT);
  g_assert_cmpuint (trip.losses->len, ==, 0);
  g_assert_nonnull (strstr (trip.text, "name=\"displacementshader\""));
}

static void
test_report (void)
{
  static const InlayLossKind kinds[] = { INLAY_LOSS_DROPPED, INLAY_LOSS_BAKED,
                                         INLAY_LOSS_APPROXIMATED };
  static const char *const nodes[] = { "glow", "edge", "shiny" };
  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {'spot': {'type': 'planar_space', 'inputs': {'origin': [0.5, 0.5, "
                     "0], 'size': [2, 2]}},"
                     "'disc': {'type': 'square_selector', 'inputs': {'s_min': 0.3, 't_min': 0.3, "
                     "'s_fuzz': 0, 't_fuzz': 0}},"
                     "'edge': {'type': 'bevel', 'inputs': {'mask': {'from': 'disc'}, 'width': 0.4, "
                     "'height': 0.5, 'profile': 'smooth'}},"
                     "'shiny': {'type': 'plastic', 'inputs': {'color': {'from': 'edge.height'}}},"
                     "'glow': {'type': 'blend_state', 'inputs': {'mode': 'additive'}},"
                     "'m': {'type': 'material', 'inputs': {'texture_space': {'from': 'spot'}, "
                     "'reflectance': {'from': 'shiny'}, 'state': {'from': 'glow'}}}}");
  g_auto (Trip) trip = export_and_import (document);

  assert_alike (document, trip.back, NEAR);
  g_assert_cmpuint (trip.losses->len, ==, G_N_ELEMENTS (kinds));
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++) {
    const InlayLoss *loss = trip.losses->pdata[i];

    g_assert_cmpint (loss->kind, ==, kinds[i]);
    g_assert_cmpstr (loss->nodes->pdata[0], ==, nodes[i]);
  }
}

/* A parameter stays an input beside a group, inside one, and through its input or a reroute. */
static void
test_parameters_and_groups (void)
{
  static const char *const changes[] = { "beside=0.9", "inside=0.1", "through=0.7" };

  g_free (test_write_file (
      "other.inlay",
      "{\"inlay\": 1, \"parameters\": {\"beside\": {\"type\": \"float\", \"value\": 0.5}},"
      "\"groups\": {\"half\": {\"outputs\": "
      "[{\"name\": \"x\", \"type\": \"float\", \"value\": {\"parameter\": \"beside\"}}]}}}",
      -1));

  g_autoptr (InlayDocument) document = test_document (
      "'parameters': {'beside': {'type': 'float', 'value': 0.5},"
      "  'inside': {'type': 'float', 'value': 0.4}, 'through': {'type': 'float', 'value': 0.3}},"
      "'groups': {'half': {'file': 'other.inlay'},"
      "  'dim': {'inputs': [{'name': 'color', 'type': 'color'}],"
      "  'nodes': {'x': {'type': 'multiply', 'inputs': {'a': {'input': 'color'},"
      "    'b': {'parameter': 'inside'}}}},"
      "  'outputs': [{'name': 'color', 'type': 'color', 'value': {'from': 'x'}}]}},"
      "'nodes': {'bend': {'type': 'reroute', 'inputs': {'in': {'parameter': 'through'}}},"
      "'dimmed': {'type': 'dim', 'inputs': {'color': {'from': 'bend'}}}, 'half': {'type': 'half'},"
      "'label': {'type': 'decal', 'inputs': {'selector': {'parameter': 'beside'}, 'back_color': 1,"
      "  'decal_color': {'from': 'dimmed'}, 'base_color': {'from': 'half'}}},"
      "'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'label'}}}}");
  g_auto (Trip) trip = export_and_import (document);

  g_assert_cmpuint (trip.losses->len, ==, 1);
  g_assert_cmpstr (((InlayLoss *) trip.losses->pdata[0])->nodes->pdata[0], ==, "label");
  for (guint i = 0; i < G_N_ELEMENTS (changes); i++) {
    g_assert_true (inlay_document_assign_parameter (document, changes[i], NULL));
    g_assert_true (inlay_document_assign_parameter (trip.back, changes[i], NULL));
    assert_alike (document, trip.back, EXACT);
  }
}

/* The surface and its image are both named after one node. */
static void
test_unique_names (void)
{
  test_write_image ("map.png", 1, 1, (float[]){ 0.5f, 0.2f, 1, 1 });

  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'old': {'type': 'super_shader', 'inputs': {'normal_bump_map': 'map.png'}},"
      "'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'old'}}}}");
  g_auto (Trip) trip = export_and_import (document);

  g_assert_nonnull (strstr (trip.text, "<open_pbr_surface name=\"old\""));
  g_assert_nonnull (strstr (trip.text, "<image name=\"old_2\""));
}

/* All six faces of the cube have the same uv. */
static void
test_new_layout (void)
{
  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {'spot': {'type': 'sticker_space', 'inputs': {'origin': [0, 0, 1]}},"
                     "'label': {'type': 'decal', 'inputs': {'decal_texture_space': {'from': "
                     "'spot'}, 'decal_color': 0}},"
                     "'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'label'}}}},"
                     "'scene': {'objects': [{'mesh': 'cube'}]}");
  g_auto (Trip) trip = export_and_import (document);
  g_autofree char *path = test_scratch_path ("out/test_m.obj");
  g_autoptr (InlayAssets) assets = inlay_assets_new ();

  inlay_document_set_scene_value (trip.back, "objects/0/mesh", inlay_value_string (path));

  g_autoptr (InlayScene) scene = inlay_scene_new (trip.back, assets, INLAY_COMPILE_FINAL, NULL);
  InlayProbePoint points[2];
  guint material;

  for (guint i = 0; i < 2; i++)
    g_assert_true (inlay_probe_point_in_scene (scene, (float[]){ 0.1f, 0.05f, i == 0 ? 1 : -1 },
                                               &points[i], &material));

  g_autofree InlayProbeResult *found = probe_points (trip.back, points, 2);

  assert_near (found[0].emission, (float[]){ 0, 0, 0 }, EXACT);
  assert_near (found[1].emission, (float[]){ 1, 1, 1 }, EXACT);
}

/* A ramp that rises by 0.5 along X stands out towards the projector, whichever way the normals
 * point. */
static void
test_relief_on_first_surface (void)
{
  for (guint flipped = 0; flipped < 2; flipped++) {
    g_autoptr (InlayDocument) document = test_document (
        "'nodes': {'spot': {'type': 'planar_space', 'inputs': {'first_surface': true}},"
        "'at': {'type': 'coordinates'},"
        "'ramp': {'type': 'displace', 'inputs': {'height': {'from': 'at.u'}, 'scale': 0.5}},"
        "'label': {'type': 'decal', 'inputs': {'decal_texture_space': {'from': 'spot'},"
        "  'decal_displacement': {'from': 'ramp'}}},"
        "'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'label'}}}},"
        "'scene': {'objects': [{'mesh': 'plane', 'flip_normals': %s}]}",
        flipped ? "true" : "false");
    g_auto (Trip) trip = export_and_import (document);
    g_autoptr (InlayScene) scene =
        inlay_scene_new (document, test_get_assets (document), INLAY_COMPILE_FINAL, NULL);
    const float sign = flipped ? -1 : 1;
    InlayProbePoint point;
    guint material;

    g_assert_true (
        inlay_probe_point_in_scene (scene, (float[]){ 0.1f, 0.2f, 0 }, &point, &material));

    g_autofree InlayProbeResult *found = probe_points (trip.back, &point, 1);

    assert_near (found->normal, (float[]){ sign * -0.4472f, 0, sign * 0.8944f }, NEAR);
    for (guint i = 0; i < trip.losses->len; i++)
      g_assert_cmpint (((InlayLoss *) trip.losses->pdata[i])->kind, !=, INLAY_LOSS_DROPPED);
  }
}

/* The binding "skin" covers the part "skin #2" too, so the mesh is written with both faces. */
static void
test_numbered_parts (void)
{
  g_free (test_write_file ("pair.obj",
                           "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n"
                           "usemtl skin\nf 1/1 2/2 3/3\nusemtl skin #2\nf 2/1 4/2 3/3\n",
                           -1));

  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'spot': {'type': 'sticker_space', 'inputs': {'origin': [0.3, 0.3, 0]}},"
      "'label': {'type': 'decal', 'inputs': {'decal_texture_space': {'from': 'spot'}}},"
      "'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'label'}}}},"
      "'scene': {'objects': [{'mesh': 'pair.obj', 'materials': {'skin': 'm'}}]}");
  g_auto (Trip) trip = export_and_import (document);
  g_autofree char *path = test_scratch_path ("out/test_m.obj");
  g_autoptr (InlayMesh) mesh =
      inlay_assets_get_mesh (test_get_assets (document), path, &INLAY_MESH_OPTIONS_DEFAULT, NULL);

  g_assert_nonnull (mesh);
  g_assert_cmpuint (mesh->n_triangles, ==, 2);
}

/* Each output that is numbers, a shape or a space, lifted above zero to be a material's colour. */
static void
check_output (const InlayNodeType *type, const InlayOutput *output)
{
  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {'at': {'type': 'coordinates'}, 'lift': {'type': 'add', 'inputs': "
                     "{'a': {'from': 'at'}, 'b': 8}},"
                     "'m': {'type': 'material', 'inputs': {'color': {'from': 'lift'}}}}");
  const char *node = inlay_document_add_node (document, type, NULL);
  const gboolean is_space = output->type == INLAY_DATA_SPACE;

  if (!inlay_document_link (document, node, output->name, is_space ? "m" : "lift",
                            is_space ? "texture_space" : "a", NULL))
    return;
  if (type->family == INLAY_FAMILY_MATHS || type->family == INLAY_FAMILY_COLOR)
    inlay_document_link (document, "at", "u", node, type->inputs[0].name, NULL);
  g_test_message ("%s.%s", type->name, output->name);

  g_auto (Trip) trip = export_and_import (document);
  gboolean is_baked = FALSE;

  for (guint i = 0; i < trip.losses->len; i++) {
    const InlayLoss *loss = trip.losses->pdata[i];

    g_assert_cmpint (loss->kind, !=, INLAY_LOSS_DROPPED);
    is_baked |= loss->kind == INLAY_LOSS_BAKED;
  }
  /* A scratch is thinner than a texel of so small a texture. */
  if (!g_str_equal (type->name, "scratches"))
    assert_alike (document, trip.back, is_baked ? NEAR : 10 * EXACT);
}

static void
test_every_node (void)
{
  const InlayRegistry *registry = inlay_nodes_get_registry ();

  for (guint i = 0; i < registry->n_types; i++)
    for (guint j = 0; j < registry->types[i]->n_outputs; j++)
      check_output (registry->types[i], &registry->types[i]->outputs[j]);
}

void
add_export_tests (void)
{
  g_test_add_func ("/materialx/export/decal-tree", test_decal_tree);
  g_test_add_func ("/materialx/export/chosen-channels", test_chosen_channels);
  g_test_add_func ("/materialx/export/moving-filter", test_moving_filter);
  g_test_add_func ("/materialx/export/report", test_report);
  g_test_add_func ("/materialx/export/parameters-and-groups", test_parameters_and_groups);
  g_test_add_func ("/materialx/export/unique-names", test_unique_names);
  g_test_add_func ("/materialx/export/new-layout", test_new_layout);
  g_test_add_func ("/materialx/export/relief-on-first-surface", test_relief_on_first_surface);
  g_test_add_func ("/materialx/export/numbered-parts", test_numbered_parts);
  g_test_add_func ("/materialx/export/every-node", test_every_node);
}
