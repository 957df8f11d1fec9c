/* Putting artwork on an object, and the edits behind its handles. */
#include "core/detail/detail.h"
#include "core/format/inlay-file.h"
#include "core/graph/commands.h"
#include "core/graph/group-commands.h"
#include "nodes/nodes.h"
#include "tests/ui/layers/fixture.h"
#include "ui/placing/artwork.h"
#include "ui/placing/looks.h"
#include "ui/placing/projection.h"
#include "ui/placing/stack-edits.h"
#include "ui/placing/stand-in.h"
#include "ui/placing/transplant.h"
#include "ui/placing/treatments.h"
#include "ui/session/document-file.h"
#include "ui/session/edits.h"
#include "ui/viewport/gizmo.h"

/* A green image, twice as wide as it is high, dropped from the front. */
static const char *
drop (InlayDocument *document, float x, float y, double size)
{
  g_autoptr (InlayScene) scene = layers_build_scene (document);
  g_autofree char *path = test_scratch_path ("my logo.png");
  InlayArtwork artwork = { path, .aspect = 2, .size = size, .up = { 0, 1, 0 } };

  test_write_image ("my logo.png", 2, 1, (float[]){ 0, 1, 0, 1, 0, 1, 0, 1 });
  g_assert_true (inlay_pick_surface (scene, (vec3){ x, y, 9 }, (vec3){ 0, 0, -1 }, &artwork.point));
  return inlay_add_artwork (document, scene, layers_get_assets (), &artwork, NULL);
}

static void
assert_surface (const InlayDocument *document, float x, float y, const float albedo[3],
                float opacity)
{
  g_autoptr (InlayScene) scene = layers_build_scene (document);
  const InlayProbeResult result = layers_probe (scene, x, y);

  layers_assert_three (result.albedo, albedo[0], albedo[1], albedo[2]);
  g_assert_cmpfloat_with_epsilon (result.opacity[0], opacity, 1e-3);
}

/* A red film and a blue board side by side, with a sheet behind them, on a stretched object. */
static void
test_artwork_on_looks (void)
{
  static const float red[] = { 1, 0, 0 }, green[] = { 0, 1, 0 }, blue[] = { 0, 0, 1 };

  g_free (
      test_write_file ("two.mtl", "newmtl a/film\nKd 1 0 0\nd 0.25\nnewmtl board\nKd 0 0 1\n", -1));
  g_free (
      test_write_file ("two.obj",
                       "mtllib two.mtl\nv -1 -1 0\nv 0 -1 0\nv 0 1 0\nv -1 1 0\nv 1 -1 0\nv 1 1 0\n"
                       "v 0 -1 -0.1\nv 1 -1 -0.1\nv 1 1 -0.1\nv 0 1 -0.1\n"
                       "usemtl a/film\nf 1 2 3 4\nusemtl board\nf 2 5 6 3\nf 7 8 9 10\n",
                       -1));

  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'other': {'type': 'material'}}, 'scene': {'objects': [{'mesh': 'two.obj',"
      "'materials': {}, 'scale': [2, 4, 1]}, {'mesh': 'cube', 'position': [9, 0, 0]}]}");

  /* Editing the object leaves it its own look. */
  inlay_edit_scene (document, "objects/0/unit", inlay_value_string ("m"));

  g_autofree char *before = inlay_file_serialize (document);
  const char *decal = drop (document, 0.1f, 0, 1);

  g_assert_cmpstr (decal, ==, "my_logo");
  assert_surface (document, 0.58f, 0.23f, green, 1);
  assert_surface (document, 0.62f, 0, blue, 1);
  assert_surface (document, 0.1f, 0.27f, blue, 1);
  assert_surface (document, -0.38f, 0, green, 1);
  assert_surface (document, -0.42f, 0, red, 0.25f);

  g_autoptr (InlayScene) scene = layers_build_scene (document);

  g_assert_cmpstr (scene->materials[scene->objects[1].materials[0]].name, ==, "other");
  g_assert_null (layers_find_decal (document, scene, (float[]){ 0.1f, 0, -0.1f }));

  /* The twin on the film follows. */
  inlay_stack_set_fade (document, decal, 0.5);
  assert_surface (document, -0.2f, 0, (float[]){ 0.2f, 0.8f, 0 }, 0.625f);
  inlay_stack_remove (document, decal);
  assert_surface (document, -0.2f, 0, red, 0.25f);
  g_assert_null (inlay_document_find_node (document, "my_logo_place"));
  inlay_document_undo (document);
  inlay_document_undo (document);
  layers_assert_one_step (document, before);
}

/* A strip for each of many materials. The artwork is dropped on the first and moved to the last. */
static void
test_artwork_on_many_materials (void)
{
  g_autoptr (GString) looks = g_string_new (NULL);
  g_autoptr (GString) mesh = g_string_new ("mtllib many.mtl\n");

  for (guint i = 0; i < 30; i++) {
    g_string_append_printf (looks, "newmtl m%u\nKd 0 0 %ue-2\n", i, i);
    g_string_append_printf (mesh, "v %u -1 0\nv %u -1 0\nv %u 1 0\nv %u 1 0\n", i, i + 1, i + 1, i);
    g_string_append_printf (mesh, "usemtl m%u\nf -4 -3 -2 -1\n", i);
  }
  g_free (test_write_file ("many.mtl", looks->str, -1));
  g_free (test_write_file ("many.obj", mesh->str, -1));

  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {}, 'scene': {'objects': [{'mesh': 'many.obj', 'unit': 'm', 'materials': {}}]}");

  drop (document, 0.5f, 0, 1);
  inlay_document_set_input (document, "my_logo_place", "origin",
                            inlay_value_numbers ((double[]){ 29, 0, 0 }, 3));
  assert_surface (document, 28.9f, 0, (float[]){ 0, 1, 0 }, 1);
  assert_surface (document, 29.1f, 0, (float[]){ 0, 1, 0 }, 1);
}

/* A new document whose mesh of two materials keeps its own look. */
static InlayDocumentFile *
start_on_looks (void)
{
  g_autofree char *path =
      test_write_file ("two.obj",
                       "mtllib two.mtl\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
                       "usemtl left\nf 1 3 4\nusemtl right\nf 1 2 3\n",
                       -1);
  InlayDocumentFile *file = inlay_document_file_new (inlay_nodes_get_registry ());

  g_free (test_write_file ("two.mtl", "newmtl left\nKd 1 0 0\nnewmtl right\nKd 0 0 1\n", -1));
  inlay_edit_scene (file->document, "objects/0/mesh", inlay_value_string (path));
  inlay_wear_own_look (file->document, 0);
  return file;
}

static void
test_twins_share_ink (void)
{
  g_autoptr (InlayDocumentFile) file = start_on_looks ();
  g_autoptr (InlayScene) scene = layers_build_scene (file->document);
  InlayArtwork artwork = { .text = "H", .aspect = 1, .size = 1, .up = { 0, 1, 0 } };

  g_assert_true (
      inlay_pick_surface (scene, (vec3){ 0.1f, 0, 9 }, (vec3){ 0, 0, -1 }, &artwork.point));
  inlay_add_artwork (file->document, scene, layers_get_assets (), &artwork, NULL);
  inlay_edit_input (file->document, "lettering_ink", "value", inlay_value_string ("#00ff00"));
  /* The letter's bar crosses from one material to the other. */
  assert_surface (file->document, 0, 0.05f, (float[]){ 0, 1, 0 }, 1);
  assert_surface (file->document, 0.2f, 0.05f, (float[]){ 0, 1, 0 }, 1);
}

static void
test_starting_nodes_give_way (void)
{
  g_autoptr (InlayDocumentFile) untouched = start_on_looks ();
  g_autoptr (InlayDocumentFile) edited = start_on_looks ();
  g_autoptr (InlayDocumentFile) worn = start_on_looks ();

  drop (untouched->document, 0.5f, 0, 1);
  g_assert_null (inlay_document_find_node (untouched->document, "paint"));
  g_assert_cmpstr (layers_find_owner (untouched->document, "my_logo_art"), ==, "my_logo");

  inlay_document_set_input (edited->document, "paint", "metallic", inlay_value_number (1));
  drop (edited->document, 0.5f, 0, 1);
  g_assert_nonnull (inlay_document_find_node (edited->document, "paint"));

  inlay_bind_part (worn->document, 0, "left", "material");
  drop (worn->document, 0.5f, 0, 1);
  g_assert_nonnull (inlay_document_find_node (worn->document, "paint"));
}

/* The mug's far inner wall faces the decal, and lies within its depth. */
static void
test_library_decal_on_a_mug (void)
{
  static const char *const mugs[] = { "", ", 'flip_normals': true" };
  g_autoptr (InlayDocument) source = test_document (
      "'nodes': {'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'dot'}}},"
      "'spot': {'type': 'planar_space', 'inputs': {'size': [0.09, 0.09]}},"
      "'dot': {'type': 'decal', 'inputs': {'selector': 1, 'decal_color': 1,"
      "  'decal_texture_space': {'from': 'spot'}}}}");

  for (guint i = 0; i < G_N_ELEMENTS (mugs); i++) {
    g_autoptr (InlayDocument) document =
        test_document ("'nodes': {'m': {'type': 'material', 'inputs': {'color': 0}}},"
                       "'scene': {'objects': [{'mesh': 'mug'%s}]}",
                       mugs[i]);
    g_autoptr (InlayScene) bare = layers_build_scene (document);
    InlaySurfacePoint point;

    g_assert_true (inlay_pick_surface (bare, (vec3){ 0, 0, 1 }, (vec3){ 0, 0, -1 }, &point));
    inlay_transplant_decals (document, NAME ("m"), source, bare->objects[0].mesh, &point, NULL);

    g_autoptr (InlayScene) scene = layers_build_scene (document);
    const float walls[] = { 0.04f, 0.038f, -0.038f, -0.04f };

    for (guint j = 0; j < G_N_ELEMENTS (walls); j++) {
      InlayProbePoint at;
      InlayProbeResult result;
      guint material;

      inlay_probe_point_in_scene (scene, (vec3){ 0.001f, 0, walls[j] }, &at, &material);
      inlay_probe (scene->materials[material].program, INLAY_BACKEND_CPU, &at, 1, &result, NULL);
      g_assert_cmpfloat (result.emission[0], ==, j == 0);
    }
  }
}

/* These are shown on blue or green, and add only black, white and grey to whatever they lie on. */
static void
test_clear_library_decals_bring_no_color (void)
{
  static const char *const files[] = { "bullet-hole.inlay", "clear-film-label.inlay",
                                       "water-drops.inlay" };
  enum {
    SIDE = 40,
    N_POINTS = SIDE * SIDE
  };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++) {
    g_autofree char *path =
        g_test_build_filename (G_TEST_DIST, "..", "data", "library", "decals", files[i], NULL);
    g_autoptr (GPtrArray) findings = inlay_findings_new ();
    g_autoptr (InlayDocument) source =
        inlay_file_load (inlay_nodes_get_registry (), path, findings, NULL);
    g_autoptr (InlayDocument) document = test_document (
        "'nodes': {'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'red'}}},"
        "'red': {'type': 'pbr', 'inputs': {'color': [1, 0, 0]}}},"
        "'scene': {'objects': [{'mesh': 'plane'}]}");
    g_autoptr (InlayScene) bare = layers_build_scene (document);
    g_autofree InlayProbePoint *points = g_new (InlayProbePoint, N_POINTS);
    g_autofree InlayProbeResult *results = g_new (InlayProbeResult, N_POINTS);
    InlaySurfacePoint point;
    guint material, n_changed = 0;

    g_assert_true (inlay_pick_surface (bare, (vec3){ 0, 0, 1 }, (vec3){ 0, 0, -1 }, &point));
    inlay_transplant_decals (document, NAME ("m"), source, bare->objects[0].mesh, &point, NULL);

    g_autoptr (InlayScene) scene = layers_build_scene (document);

    for (guint j = 0; j < N_POINTS; j++) {
      const guint row = j / SIDE, column = j % SIDE;

      inlay_probe_point_in_scene (
          scene, (vec3){ (float) column / SIDE - 0.5f, (float) row / SIDE - 0.5f, 0 }, &points[j],
          &material);
    }
    g_assert_true (inlay_probe (scene->materials[material].program, INLAY_BACKEND_CPU, points,
                                N_POINTS, results, NULL));
    for (guint j = 0; j < N_POINTS; j++) {
      const float *albedo = results[j].albedo;

      g_assert_cmpfloat (MAX (albedo[1], albedo[2]), <, albedo[0] + 0.02f);
      n_changed += albedo[0] < 0.99f;
    }
    g_assert_cmpuint (n_changed, >, 10);
  }
}

static InlayGizmo *
make_gizmo (const InlayDocument *document, const InlayScene *scene)
{
  return inlay_gizmo_new (document, inlay_document_find_node (document, "my_logo_place"), scene, 0);
}

/* No drag may change the instructions. */
static void
drag_each_grip (InlayDocument *document, const InlayScene *scene)
{
  static const InlayGrip grips[] = { INLAY_GRIP_MOVE, INLAY_GRIP_TOP_RIGHT };
  const InlaySight sight = { scene, { { 0, 0, 1 }, .up = { 0, 1, 0 }, .height = 0.2f }, 400, 400 };

  for (guint i = 0; i < G_N_ELEMENTS (grips); i++) {
    InlayGizmo *gizmo = make_gizmo (document, scene);
    graphene_point_t at;

    g_assert_true (inlay_gizmo_locate (gizmo, &sight, grips[i], &at));

    InlayGizmoDrag drag = inlay_gizmo_begin_drag (gizmo, &sight, grips[i], at);

    inlay_gizmo_drag (gizmo, &drag, document, &sight, GRAPHENE_POINT_INIT (at.x + 6, at.y), FALSE);
    inlay_gizmo_free (gizmo);

    g_autoptr (InlayScene) after = layers_build_scene (document);

    g_assert_cmpint (
        inlay_program_compare (scene->materials[0].program, after->materials[0].program), ==,
        INLAY_SIMILAR);
    inlay_document_undo (document);
  }
}

static void
test_projections (void)
{
  static const char *const types[] = { "sticker_space",   "cylindrical_space", "conical_space",
                                       "spherical_space", "box_space",         "camera_space",
                                       "uv_space" };
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'m': {'type': 'material'}}, 'scene': {'objects': [{'mesh': 'flask'}]}");

  drop (document, 0, -0.025f, 0.03);

  g_autoptr (InlayScene) planar = layers_build_scene (document);
  g_autofree char *before = inlay_file_serialize (document);

  for (guint i = 0; i < G_N_ELEMENTS (types); i++) {
    const InlayNodeType *type =
        inlay_registry_find (inlay_document_get_registry (document), types[i]);

    g_test_message ("%s", types[i]);
    g_assert_true (
        inlay_change_projection (document, "my_logo_place", type, planar->objects[0].mesh, NULL));

    g_autoptr (InlayScene) scene = layers_build_scene (document);
    InlayGizmo *gizmo = make_gizmo (document, scene);

    /* docs/scene.md gives the flask's radius. */
    layers_assert_three (gizmo->handles.center, 0, -0.025f, 0.0365f);
    g_assert_cmpfloat_with_epsilon (gizmo->size[0], 0.03, 3e-4);
    g_assert_cmpfloat_with_epsilon (gizmo->size[1], 0.015, 3e-4);
    g_assert_cmpfloat (gizmo->handles.right[0], >, 0.99);
    g_assert_cmpstr (layers_find_decal (document, scene, gizmo->handles.center), ==, "my_logo");
    g_assert_null (layers_find_decal (document, scene, (float[]){ 0, 0, 0.0334f }));
    inlay_gizmo_free (gizmo);
    drag_each_grip (document, scene);
    layers_assert_one_step (document, before);
  }
}

static void
test_flat_surface_has_no_axis (void)
{
  g_autoptr (InlayDocument) document = test_document (STACK);
  g_autoptr (InlayScene) scene = layers_build_scene (document);
  g_autoptr (GError) error = NULL;

  g_assert_false (inlay_change_projection (
      document, "spot",
      inlay_registry_find (inlay_document_get_registry (document), "conical_space"),
      scene->objects[0].mesh, &error));
  g_assert_nonnull (strstr (error->message, "flat"));
  g_assert_false (inlay_document_can_undo (document) || inlay_document_can_redo (document));
}

/* A plate with a small ramp in its middle. */
static void
test_detail_is_overlooked (void)
{
  g_free (test_write_file ("plate.obj",
                           "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n"
                           "v -0.02 -0.02 0.01\nv 0.02 -0.02 0.05\nv 0 0.02 0.03\nf 5 6 7\n",
                           -1));

  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {}, 'scene': {'objects': [{'mesh': 'plate.obj'}]}");
  g_autoptr (InlayScene) scene = layers_build_scene (document);
  const InlaySight sight = { scene, { { 0, 0, 4 }, .up = { 0, 1, 0 }, .height = 4 }, 400, 400 };
  InlaySurfacePoint point;

  g_assert_true (inlay_sight_pick_middle (&sight, &point));
  g_assert_false (inlay_sight_overlook_detail (&sight, &point, 0.02));
  layers_assert_three (point.normal, -G_SQRT2 / 2, 0, G_SQRT2 / 2);
  g_assert_true (inlay_sight_overlook_detail (&sight, &point, 1));
  layers_assert_three (point.normal, 0, 0, 1);
}

/* The plane is lifted by half a metre, and seen at 45°. */
static void
test_moved_surface (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'lift': {'type': 'displace', 'inputs': {'height': 0.5, 'moves_surface': true}},"
      "'my_logo_place': {'type': 'planar_space', 'inputs': {'size': [0.4, 0.2]}},"
      "'m': {'type': 'material', 'inputs': {'displacement': {'from': 'lift'}}}},"
      "'scene': {'objects': [{'mesh': 'plane'}]}");
  g_autoptr (InlayScene) flat = layers_build_scene (document);
  g_autoptr (InlayScene) scene = inlay_detail_outline (flat);
  InlaySurfacePoint point;

  g_assert_true (inlay_pick_surface (scene, (vec3){ 2, 0.1f, 2 }, (vec3){ -1, 0, -1 }, &point));
  layers_assert_three (point.drawn, 0.5f, 0.1f, 0.5f);
  layers_assert_three (point.position, 0.5f, 0.1f, 0);

  InlayGizmo *gizmo = make_gizmo (document, scene);
  vec3 corner;

  inlay_vec_store (gizmo->grips[INLAY_GRIP_TOP_RIGHT], corner);
  layers_assert_three (corner, 0.2f, 0.1f, 0.5f);
  g_assert_cmpfloat_with_epsilon (gizmo->center.at[2], 0.5, 1e-4);
  inlay_gizmo_free (gizmo);
}

static void
move_and_halve (InlayDocument *document, InlaySpaceQuery query)
{
  g_autoptr (InlayScene) scene = layers_build_scene (document);
  g_autoptr (InlayStandIn) stand_in =
      inlay_stand_in_new (document, &query, inlay_find_space_path (document, &query));
  InlayDocument *alone = stand_in->document;

  inlay_space_move (alone, inlay_document_get_node (alone, 0), scene->objects[0].mesh,
                    (vec3){ 0.5f, 0.5f, 0 });
  inlay_space_scale (alone, inlay_document_get_node (alone, 0), 0.5, 0.5);
  g_assert_true (inlay_stand_in_write_back (stand_in, document));
}

static void
assert_decal_at (const InlayDocument *document, float x, float y, const char *expected)
{
  g_autoptr (InlayScene) scene = layers_build_scene (document);

  g_assert_cmpstr (layers_find_decal (document, scene, (float[]){ x, y, 0 }), ==, expected);
}

static void
test_handles_in_groups (void)
{
  g_autoptr (InlayDocument) document = test_document (TWO_INSTANCES);
  g_autofree char *before = inlay_file_serialize (document);

  /* From outside, the other instance keeps its size. */
  move_and_halve (document, (InlaySpaceQuery){ .root = NAME ("b") });
  assert_decal_at (document, 0.7f, 0.7f, "b");
  assert_decal_at (document, 0.8f, 0.5f, NULL);
  assert_decal_at (document, -0.75f, 0, "a");
  layers_assert_one_step (document, before);

  /* From inside, the size is that of both. */
  move_and_halve (document,
                  (InlaySpaceQuery){ NAME ("b"), .group = NAME ("spot"), .node = NAME ("decal") });
  assert_decal_at (document, 0.7f, 0.7f, "b");
  assert_decal_at (document, -0.75f, 0, NULL);
  assert_decal_at (document, -0.5f, 0, "a");
  layers_assert_one_step (document, before);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/artwork/artwork-on-looks", test_artwork_on_looks);
  g_test_add_func ("/artwork/artwork-on-many-materials", test_artwork_on_many_materials);
  g_test_add_func ("/artwork/twins-share-ink", test_twins_share_ink);
  g_test_add_func ("/artwork/starting-nodes-give-way", test_starting_nodes_give_way);
  g_test_add_func ("/artwork/library-decal-on-a-mug", test_library_decal_on_a_mug);
  g_test_add_func ("/artwork/clear-library-decals-bring-no-color",
                   test_clear_library_decals_bring_no_color);
  g_test_add_func ("/artwork/projections", test_projections);
  g_test_add_func ("/artwork/flat-surface-has-no-axis", test_flat_surface_has_no_axis);
  g_test_add_func ("/artwork/detail-is-overlooked", test_detail_is_overlooked);
  g_test_add_func ("/artwork/moved-surface", test_moved_surface);
  g_test_add_func ("/artwork/handles-in-groups", test_handles_in_groups);
  return test_run ();
}
