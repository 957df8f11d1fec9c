/* Passes and render state, on every back end. */
#include <math.h>

#include "core/scene/ties.h"
#include "tests/core/render/shots.h"
#include "tests/core/render/stacks.h"
#include "tests/support/files.h"

#define N_STACKS 100

#define DARK "'lights': [], 'environment': {'color': [0, 0, 0]}"
/* In a picture of 32 pixels, each is a metre wide. */
#define GRID_CAMERA "'camera': {'position': [0, 0, 50], 'target': [0, 0, 0], 'height': 32}"

/* One sample, at each pixel's centre. Values stay in their tables, so that GL shares its shaders.
 */
static InlayPicture *
render (const InlayDocument *document, Method method, guint size)
{
  return method == GL_DIRECT ? test_render_on_gl (document, INLAY_COMPILE_EDITABLE, size, 1)
                             : test_render (document, method, size, 1);
}

static void
assert_predicted (guint32 seed, Method method)
{
  const Stack stack = stack_make (seed);
  g_autoptr (InlayDocument) document = stack_write (&stack);
  g_autoptr (InlayPicture) picture = render (document, method, STACK_SIZE);

  for (int y = 0; y < STACK_SIZE; y++) {
    for (int x = 0; x < STACK_SIZE; x++) {
      const float *drawn = test_pixel (picture, x, y);
      double expected[4];

      stack_predict (&stack, x, y, expected);
      for (int i = 0; i < 4; i++)
        if (!(fabs (drawn[i] - expected[i]) <= 1e-4 * (1 + fabs (expected[i]))))
          g_error ("seed %u, method %d: channel %d at %d, %d is %g, not %g", seed, method, i, x, y,
                   drawn[i], expected[i]);
    }
  }
}

static void
test_random_stacks (void)
{
  for (guint32 seed = 0; seed < N_STACKS; seed++) {
    assert_predicted (seed, CPU_GLOBAL);
    assert_predicted (seed, CPU_DIRECT);
    if (g_test_thorough ())
      assert_predicted (seed, GL_DIRECT);
  }
}

/* llvmpipe compiles its shaders again for each new state, so GL gets few stacks. Between them,
 * these have every choice of every input where it changes a pixel. */
static void
test_stacks_on_gl (void)
{
  static const guint32 seeds[] = { 67, 306, 393, 464, 476, 646, 649, 688 };

  for (guint i = 0; i < G_N_ELEMENTS (seeds); i++)
    assert_predicted (seeds[i], GL_DIRECT);
}

/* A white mesh on black, under one state node. */
static InlayDocument *
make_figure (const char *object, const char *type, const char *inputs)
{
  return test_document ("'nodes': {'m': {'type': 'material', 'inputs': {'state': {'from': 's'}}},"
                        "'s': {'type': '%s', 'inputs': {%s}}},"
                        "'scene': {'objects': [{%s}], " DARK ", " GRID_CAMERA "}",
                        type, inputs, object);
}

/* @row has a digit for each pixel of that row, which is its red in quarters. */
static void
assert_figure (InlayDocument *taken, guint y, const char *row, double total)
{
  g_autoptr (InlayDocument) document = taken;

  for (Method method = CPU_GLOBAL; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture = render (document, method, 32);
    char drawn[33] = "";
    double sum = 0;

    for (guint x = 0; x < 32; x++)
      drawn[x] = (char) ('0' + lround (4 * test_pixel (picture, x, y)[0]));
    for (guint i = 0; i < 32 * 32; i++)
      sum += picture->pixels[(gsize) 4 * i];
    g_assert_cmpstr (drawn, ==, row);
    g_assert_cmpfloat_with_epsilon (sum, total, 1e-3);
  }
}

static char *
write_mesh (const char *name, const char *text)
{
  g_autofree char *path = test_write_file (name, text, -1);

  return g_strdup_printf ("'mesh': '%s'", path);
}

static void
test_lines (void)
{
  g_autofree char *line = write_mesh ("line.obj", "v -12 0 0\nv 12 0 0\nl 1 2\n");
  g_autofree char *strip = write_mesh ("strip.obj", "v -12 0 0\nv -5 0 0\nv 12 0 0\nl 1 2 3\n");
  const char *solid = "00004444444444444444444444440000";

  assert_figure (make_figure (line, "line_state", ""), 15, solid, 24);
  assert_figure (make_figure (line, "line_state", "'width': 5"), 13, solid, 5 * 24);
  assert_figure (make_figure (line, "line_state", "'width': 3, 'smooth': true"), 17,
                 "00002222222222222222222222220000", 3 * 24);
  assert_figure (make_figure (line, "line_state", "'stipple_pattern': 1"), 15, solid, 24);
  /* Binary 1 0000 1011, from its lowest bit, and running on past the strip's joint. */
  assert_figure (make_figure (strip, "line_state", "'stipple': true, 'stipple_pattern': 267"), 15,
                 "00004404000040000000440400000000", 7);
  assert_figure (make_figure (line, "line_state",
                              "'stipple': true, 'stipple_pattern': 267, 'stipple_factor': 2"),
                 15, "00004444004400000000440000000000", 8);
}

static void
test_points (void)
{
  g_autofree char *mixed = write_mesh ("mixed.obj", "v -8 0 0\nv 0 0 0\nv 8 0 0\np 1\nl 2 3\n");
  g_autofree char *bare = write_mesh ("bare.obj", "v -8 0 0\nv 8 0 0\n");
  g_autofree char *cloud =
      write_mesh ("cloud.ply", "ply\nformat ascii 1.0\nelement vertex 2\nproperty float x\n"
                               "property float y\nproperty float z\nend_header\n-8 0 0\n8 0 0\n");
  const char *pair = "00000044440000000000004444000000";
  /* A pixel's coverage is 1.5 less its distance from the point. */
  const double disc = 4 * (1.5 - G_SQRT2 / 2);

  assert_figure (make_figure (bare, "point_state", "'size': 4"), 14, pair, 2 * 16);
  assert_figure (make_figure (cloud, "point_state", "'size': 4"), 17, pair, 2 * 16);
  assert_figure (make_figure (mixed, "point_state", "'size': 2"), 15,
                 "00000004400000004444444400000000", 4 + 8);
  assert_figure (make_figure (bare, "point_state", "'size': 2, 'smooth': true"), 15,
                 "00000003300000000000000330000000", 2 * disc);
  assert_figure (make_figure ("'mesh': 'cube', 'scale': [8, 8, 8], 'draw': 'points'", "point_state",
                              "'size': 4"),
                 8, pair, 4 * 16);
}

/* A face 4 wide, a point, and a line 8 long. */
static void
test_wires_beside_faces (void)
{
  static const char *const files[][2] = {
    { "both.obj", "v -14 -2 0\nv -10 -2 0\nv -10 2 0\nv -14 2 0\nv -8 0 0\nv 0 0 0\nv 8 0 0\n"
                  "vn 0 0 1\nvt 0 0\nl 6 7\nf 1/1/1 2/1/1 3/1/1 4/1/1\np 5\n" },
    { "both.ply",
      "ply\nformat ascii 1.0\nelement vertex 7\nproperty float x\nproperty float y\n"
      "property float z\nelement face 2\nproperty list uchar uint vertex_indices\n"
      "element edge 1\nproperty int vertex1\nproperty int vertex2\nend_header\n"
      "-14 -2 0\n-10 -2 0\n-10 2 0\n-14 2 0\n-8 0 0\n0 0 0\n8 0 0\n4 0 1 2 3\n1 4\n5 6\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (files); i++) {
    g_autofree char *mesh = write_mesh (files[i][0], files[i][1]);

    assert_figure (make_figure (mesh, "point_state", "'size': 2"), 15,
                   "00444404400000004444444400000000", 16 + 4 + 8);
  }
}

static void
test_edges (void)
{
  const char *square =
      "'mesh': 'plane', 'position': [0.5, 0.5, 0], 'scale': [8, 8, 1], 'draw': 'lines'";

  assert_figure (make_figure (square, "line_state", ""), 15, "00000000400000004000000040000000",
                 4 * 16 + 15);
  assert_figure (make_figure (square, "line_state", "'crease_angle': 1"), 15,
                 "00000000400000000000000040000000", 4 * 16);
  assert_figure (make_figure (square, "face_state", "'cull': 'front'"), 15,
                 "00000000000000000000000000000000", 0);
}

/* The cube's far edge shows in red through it, and its near one in green. */
static void
test_hidden_lines (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'m': {'type': 'material', 'inputs': {'color': [0, 0, 1], 'state': {'from': "
      "'back'}, 'passes': {'from': 'near'}}},"
      "'back': {'type': 'offset_state', 'inputs': {'factor': 2, 'units': 1}},"
      "'creases': {'type': 'line_state', 'inputs': {'width': 2, 'crease_angle': 90}},"
      "'behind': {'type': 'depth_state', 'inputs': {'state': {'from': 'creases'}, 'function': "
      "'greater', 'write': false}},"
      "'far': {'type': 'pass', 'inputs': {'color': [1, 0, 0], 'draw': 'lines', 'state': {'from': "
      "'behind'}}},"
      "'near': {'type': 'pass', 'inputs': {'color': [0, 1, 0], 'draw': 'lines', 'state': {'from': "
      "'creases'}, 'previous': {'from': 'far'}}}},"
      "'scene': {'objects': [{'mesh': 'cube', 'rotation': [0, 20, 0]}], " DARK ","
      "'camera': {'position': [0, 0, 6], 'target': [0, 0, 0], 'fov': 36}}");
  /* The corners (-1, y, 1) and (1, y, -1) turn to x = ∓0.598 and z = ±1.282. */
  const double density = 24 / tan (G_PI / 10);

  for (Method method = CPU_GLOBAL; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture = render (document, method, 48);

    assert_mean (picture, (guint) (24 - density * 0.598 / (6 - 1.282)), 24, 1, 1e-5, 0, 1, 0);
    assert_mean (picture, (guint) (24 + density * 0.598 / (6 + 1.282)), 24, 1, 1e-5, 1, 0, 0);
    assert_mean (picture, 20, 20, 6, 1e-5, 0, 0, 1);
  }
}

/* With no depth test the last face shows. Its red is its z, seen from either side of the cube. */
static void
test_double_sided (void)
{
  for (int side = -1; side <= 1; side += 2) {
    g_autoptr (InlayDocument) document = test_document (
        "'nodes': {'at': {'type': 'coordinates'},"
        "'m': {'type': 'material', 'inputs': {'color': {'from': 'at.z'}, 'state': {'from': 's'}}},"
        "'s': {'type': 'face_state', 'inputs': {'double_sided': true, 'state': {'from': 'any'}}},"
        "'any': {'type': 'depth_state', 'inputs': {'test': false}}},"
        "'scene': {'objects': [{'mesh': 'cube'}], " DARK ","
        "'camera': {'position': [0, 0, %d], 'height': 1}}",
        5 * side);

    for (Method method = CPU_GLOBAL; method < N_METHODS; method++) {
      g_autoptr (InlayPicture) picture = render (document, method, 4);

      assert_mean (picture, 0, 0, 4, 1e-5, GREY (side));
    }
  }
}

/* An offset that would put a face far behind the black one leaves its edges and corners on it. */
static void
test_offset_moves_only_faces (void)
{
  static const char *const draws[] = { "triangles", "lines", "points" };

  for (guint i = 0; i < G_N_ELEMENTS (draws); i++) {
    g_autoptr (InlayDocument) document = test_document (
        "'nodes': {'black': {'type': 'material', 'inputs': {'color': 0}},"
        "'m': {'type': 'material', 'inputs': {'state': {'from': 's'}}},"
        "'s': {'type': 'offset_state', 'inputs': {'units': 1000}}},"
        "'scene': {'objects': [{'mesh': 'plane', 'material': 'black', 'scale': 16},"
        "{'mesh': 'plane', 'material': 'm', 'scale': 7.5, 'draw': '%s'}]," DARK "," GRID_CAMERA "}",
        draws[i]);

    for (Method method = CPU_GLOBAL; method < N_METHODS; method++) {
      g_autoptr (InlayPicture) picture = render (document, method, 32);

      assert_mean (picture, 8, 8, 1, 0, GREY (i > 0));
    }
  }
}

#define PANES                                                                                      \
  "'red': {'type': 'material', 'inputs': {'color': [1, 0, 0], 'transparency': 0.5}},"              \
  "'green': {'type': 'material', 'inputs': {'color': [0, 1, 0], 'transparency': 0.5}},"            \
  "'blue': {'type': 'material', 'inputs': {'color': [0, 0, 1]}},"                                  \
  "'white': {'type': 'material', 'inputs': {'color': [1, 1, 1]}}"

static void
test_equal_depths (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {" PANES "}, 'scene': {'objects': [{'mesh': 'plane', 'material': 'red'},"
      "{'mesh': 'plane', 'material': 'white'}, {'mesh': 'plane', 'material': 'green'},"
      "{'mesh': 'plane', 'material': 'blue', 'scale': [3, 2, 1]}], " DARK ", " FRONT_CAMERA "}");

  for (Method method = CPU_GLOBAL; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture = render (document, method, 8);

    assert_mean (picture, 0, 0, 8, 1e-6, 0.25, 0.5, 0.25);
  }
}

/* In one tilted plane, but of different sizes, and so rounded differently. */
static void
test_coplanar (void)
{
  for (int units = -1; units <= 1; units++) {
    g_autoptr (InlayDocument) document = test_document (
        "'nodes': {" PANES ", 'decal': {'type': 'material', 'inputs': {'color': [1, 0, 0], "
        "'state': {'from': 'offset'}}},"
        "'offset': {'type': 'offset_state', 'inputs': {'units': %d, 'state': {'from': 'less'}}},"
        "'less': {'type': 'depth_state', 'inputs': {'function': 'less'}}},"
        "'scene': {'objects': [{'mesh': 'plane', 'material': 'blue', 'rotation': [-50, 20, 0], "
        "'scale': [9, 7, 1]},"
        "{'mesh': 'plane', 'material': 'decal', 'rotation': [-50, 20, 0], 'scale': [3, 4, "
        "1]}], " DARK ","
        "'camera': {'position': [0, 0, 5], 'target': [0, 0, 0], 'fov': 20}}",
        units);

    for (Method method = CPU_GLOBAL; method < N_METHODS; method++) {
      g_autoptr (InlayPicture) picture = render (document, method, 32);

      assert_mean (picture, 0, 0, 32, 0, units < 0, 0, units >= 0);
    }
  }
}

/* With no state at all, a film still lies on its tilted block. */
static void
test_overlay (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {" PANES "}, 'scene': {'objects': ["
      "{'mesh': 'plane', 'material': 'red', 'rotation': [-30, 0, 0], 'scale': [3, 4, 1]},"
      "{'mesh': 'cube', 'material': 'blue', 'rotation': [-30, 0, 0], 'scale': [9, 7, 1], "
      "'position': [0, -0.5, -0.8660254]}], " DARK ","
      "'camera': {'position': [1, 0, 5], 'target': [0, 0, 0], 'fov': 20}}");

  for (Method method = CPU_GLOBAL; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture = render (document, method, 32);

    assert_mean (picture, 0, 0, 32, 1e-6, 0.5, 0, 0.5);
  }
}

#define TILTED "'rotation': [-30, 0, 0]"

/* Whether @objects, which have no state and fill the picture, show only that colour. */
static void
assert_tie_shows (const char *objects, double red, double green, double blue)
{
  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {" PANES "}, 'scene': {'objects': [%s], " DARK ","
                     "'camera': {'position': [1, 0, 6], 'target': [0, 0, 1], 'fov': 10}}",
                     objects);

  for (Method method = CPU_GLOBAL; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture = render (document, method, 32);

    assert_mean (picture, 0, 0, 32, 1e-6, red, green, blue);
  }
}

/* Adds a square of @side × @side quads, in a plane that no axis is square to. */
static void
append_slope (GString *obj, const char *material, int side, int reach)
{
  g_string_append_printf (obj, "usemtl %s\n", material);
  for (int quad = 0; quad < side * side; quad++) {
    for (int corner = 0; corner < 4; corner++) {
      const int x = (2 * (quad % side + (corner == 1 || corner == 2)) - side) * reach;
      const int y = (2 * (quad / side + corner / 2) - side) * reach;

      g_string_append_printf (obj, "v %d %d %d\n", 4 * x, 4 * y, x + y);
    }
    g_string_append (obj, "f -4 -3 -2 -1\n");
  }
}

static void
test_ties (void)
{
  g_autoptr (GString) obj = g_string_new (NULL);

  assert_tie_shows ("{'mesh': 'cube', 'material': 'white', " TILTED ", 'scale': [9, 7, 1]},"
                    "{'mesh': 'cube', 'material': 'blue', " TILTED ", 'scale': [3, 4, 1]}",
                    0, 0, 1);

  append_slope (obj, "first", 48, 1);
  g_autofree char *fine = test_write_file ("fine.obj", obj->str, -1);
  g_autofree char *apart =
      g_strdup_printf ("{'mesh': '%s', 'unit': 'cm', 'material': 'white', 'scale': 1.3},"
                       "{'mesh': '%s', 'unit': 'cm', 'material': 'blue'}",
                       fine, fine);
  assert_tie_shows (apart, 0, 0, 1);

  append_slope (obj, "second", 1, 41);
  g_autofree char *both = test_write_file ("both.obj", obj->str, -1);
  g_autofree char *parts = g_strdup_printf (
      "{'mesh': '%s', 'unit': 'cm', 'materials': {'first': 'white', 'second': 'blue'}}", both);
  assert_tie_shows (parts, 0, 0, 1);
}

/* Looking for ties in a picture is slow, so solids that only touch must not count. */
static void
test_touching_is_no_tie (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {" PANES "}, 'scene': {'objects': ["
      "{'mesh': 'plane', 'material': 'white', 'rotation': [-90, 0, 0], 'scale': 9},"
      "{'mesh': 'cube', 'material': 'blue', 'position': [0, 1, 0], 'rotation': [0, 45, 0]},"
      "{'mesh': 'cube', 'material': 'blue', 'position': [1.41421356, 1, 1.41421356], "
      "'rotation': [0, 45, 0]},"
      "{'mesh': 'sphere', 'material': 'red', 'position': [0, 1, 0]}]}");
  g_autoptr (InlayScene) scene = test_scene (document);
  g_autoptr (GArray) ties = inlay_scene_find_ties (scene);

  g_assert_cmpuint (ties->len, ==, 0);
}

/* With and without a state that takes the scene off the plain path. */
static void
test_crossing_panes (void)
{
  for (int units = 0; units < 2; units++) {
    g_autoptr (InlayDocument) document = test_document (
        "'nodes': {" PANES
        ", 'wall': {'type': 'material', 'inputs': {'color': [0, 0, 1], 'state': {'from': 's'}}},"
        "'s': {'type': 'offset_state', 'inputs': {'units': %d}}},"
        "'scene': {'objects': [{'mesh': 'plane', 'material': 'red', 'rotation': [0, 30, 0], "
        "'scale': [2, 2, 1]},"
        "{'mesh': 'plane', 'material': 'green', 'rotation': [0, -30, 0], 'scale': [2, 2, 1]},"
        "{'mesh': 'plane', 'material': 'wall', 'position': [0, 0, -2]}], " DARK ", " FRONT_CAMERA
        "}",
        units);

    for (Method method = CPU_GLOBAL; method < N_METHODS; method++) {
      g_autoptr (InlayPicture) picture = render (document, method, 8);

      assert_mean (picture, 0, 2, 4, 1e-6, 0.5, 0.25, 0.25);
      assert_mean (picture, 4, 2, 4, 1e-6, 0.25, 0.5, 0.25);
    }
  }
}

/* @count screens in one place, out of view, shade a white wall that would otherwise show 1. */
static void
assert_shadow (const char *transparency, const char *type, const char *inputs, int count,
               double light)
{
  const char *screen =
      "{'mesh': 'plane', 'material': 'screen', 'position': [4, 0, 3], 'scale': [2, 2, 1]}";
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'wall': {'type': 'material', 'inputs': {'reflectance': {'from': 'r'}}}, 'r': "
      "{'type': 'matte'},"
      "'screen': {'type': 'material', 'inputs': {'color': [0, 0, 0], 'transparency': %s, 'state': "
      "{'from': 's'}}},"
      "'s': {'type': '%s', 'inputs': {%s}}},"
      "'scene': {'objects': [{'mesh': 'plane', 'material': 'wall'}, %s%s%s], 'environment': "
      "{'color': [0, 0, 0]},"
      "'lights': [{'type': 'sun', 'direction': [4, 0, 3], 'intensity': 5.235988}], " FRONT_CAMERA
      "}",
      transparency, type, inputs, screen, count > 1 ? "," : "", count > 1 ? screen : "");

  for (Method method = CPU_GLOBAL; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture = render (document, method, 8);

    assert_mean (picture, 0, 0, 8, 1e-3, light, light, light);
  }
}

static void
test_shadows (void)
{
  assert_shadow ("0.4", "transparency_state", "", 2, 0.36);
  assert_shadow ("0.4", "transparency_state", "'mode': 'none'", 1, 0);
  assert_shadow ("0.4", "transparency_state", "'mode': 'masked'", 1, 1);
  assert_shadow ("0.4", "transparency_state", "'mode': 'masked', 'threshold': 0.3", 1, 0);
  assert_shadow ("0.4", "transparency_state", "'mode': 'sorted_and_masked', 'threshold': 0.3", 1,
                 0.6);
  assert_shadow ("1", "face_state", "'cull': 'back'", 1, 0);
  assert_shadow ("1", "face_state", "'cull': 'front'", 1, 1);
  assert_shadow ("1", "blend_state", "'mode': 'additive'", 1, 1);
  assert_shadow ("1", "stencil_state", "'function': 'notequal'", 1, 1);
}

/* One mesh of @count squares, each behind the last. */
static char *
write_pile (guint count)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < count; i++)
    g_string_append_printf (text, "v -1 -1 -%u\nv 1 -1 -%u\nv 1 1 -%u\nv -1 1 -%u\nf -4 -3 -2 -1\n",
                            i, i, i, i);
  return write_mesh ("pile.obj", text->str);
}

static void
test_layer_limit (void)
{
  static const char *const states[] = {
    "'type': 'depth_state'",
    "'type': 'depth_state', 'inputs': {'write': false}",
    "'type': 'blend_state', 'inputs': {'mode': 'additive', 'state': {'from': 'always'}}",
  };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (states); i++) {
    const guint count = INLAY_MAX_SEE_THROUGH + i % 2;
    g_autofree char *pile = write_pile (count);
    g_autoptr (InlayDocument) document =
        test_document ("'nodes': {'m': {'type': 'material', 'inputs': {'transparency': 0.01, "
                       "'state': {'from': 's'}}},"
                       "'s': {%s}, 'always': {'type': 'depth_state', 'inputs': {'test': false}}},"
                       "'scene': {'objects': [{%s}], " DARK ", " FRONT_CAMERA "}",
                       states[i / 2], pile);
    g_autoptr (InlayPicture) picture = render (document, GL_DIRECT, 1);

    g_test_message ("%s", states[i / 2]);
    g_assert_cmpint (inlay_gl_renderer_reached_layer_limit (test_gl_renderer ()), ==, i % 2);
    g_assert_cmpfloat_with_epsilon (
        picture->pixels[0],
        i / 2 < 2 ? 1 - pow (0.99, INLAY_MAX_SEE_THROUGH) : INLAY_MAX_SEE_THROUGH, 1e-4);
  }
}

static GArray *
resolve (InlayDocument *taken, GError **error)
{
  g_autoptr (InlayDocument) document = taken;

  return inlay_resolve_passes (document, inlay_document_find_node (document, "m"), error);
}

static void
test_groups (void)
{
  g_autoptr (GArray) passes = resolve (
      test_document ("'groups': {'wire': {'inputs': [{'name': 'width', 'type': 'float'}, {'name': "
                     "'base', 'type': 'state'}],"
                     "'nodes': {'s': {'type': 'line_state', 'inputs': {'width': {'input': "
                     "'width'}, 'state': {'input': 'base'}}},"
                     "'p': {'type': 'pass', 'inputs': {'state': {'from': 's'}, 'draw': 'lines'}}},"
                     "'outputs': [{'name': 'pass', 'type': 'pass', 'value': {'from': 'p'}}]}},"
                     "'nodes': {'m': {'type': 'material', 'inputs': {'state': {'from': 'glow'}, "
                     "'passes': {'from': 'last'}}},"
                     "'glow': {'type': 'blend_state', 'inputs': {'mode': 'custom', "
                     "'constant_color': '#ff0000'}},"
                     "'over': {'type': 'depth_state', 'inputs': {'test': false}},"
                     "'w': {'type': 'wire', 'inputs': {'width': 7, 'base': {'from': 'over'}}},"
                     "'last': {'type': 'pass', 'inputs': {'previous': {'from': 'w'}}}}"),
      NULL);
  const InlayPass *pass = (const InlayPass *) passes->data;

  g_assert_cmpuint (passes->len, ==, 3);
  g_assert_cmpfloat (pass[0].state.blend.constant[0], ==, 1);
  for (guint i = 1; i < 3; i++) {
    g_assert_false (pass[i].state.blend.enabled || pass[i].state.depth.test);
    g_assert_cmpfloat (pass[i].state.line.width, ==, 7);
    g_assert_cmpint (pass[i].state.draws, ==,
                     i == 1 ? INLAY_PASS_DRAWS_LINES : INLAY_PASS_DRAWS_AS_OBJECT);
  }
}

static void
test_too_many_passes (void)
{
  for (guint count = INLAY_MAX_PASSES - 1; count <= INLAY_MAX_PASSES; count++) {
    g_autoptr (GString) nodes = g_string_new ("'p1': {'type': 'pass'}");
    g_autoptr (GError) error = NULL;

    for (guint i = 2; i <= count; i++)
      g_string_append_printf (
          nodes, ", 'p%u': {'type': 'pass', 'inputs': {'previous': {'from': 'p%u'}}}", i, i - 1);

    g_autoptr (GArray) passes = resolve (
        (count < INLAY_MAX_PASSES ? test_document : test_broken_document) (
            "'nodes': {%s, 'm': {'type': 'material', 'inputs': {'passes': {'from': 'p%u'}}}}",
            nodes->str, count),
        &error);

    if (count < INLAY_MAX_PASSES)
      g_assert_cmpuint (passes->len, ==, INLAY_MAX_PASSES);
    else
      g_assert_error (error, INLAY_COMPILE_ERROR, INLAY_COMPILE_ERROR_TOO_LARGE);
  }
}

static void
test_likeness (void)
{
  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {'bare': {'type': 'material'}, 'p': {'type': 'pass'}, 's': {'type': "
                     "'face_state', 'inputs': {'cull': 'back'}},"
                     "'culled': {'type': 'material', 'inputs': {'state': {'from': 's'}}},"
                     "'twice': {'type': 'material', 'inputs': {'passes': {'from': 'p'}}}}");
  static const char *const others[] = {
    [INLAY_DIFFERENT] = "twice", [INLAY_SIMILAR] = "culled", [INLAY_EQUAL] = "bare"
  };

  for (InlayLikeness expected = INLAY_DIFFERENT; expected <= INLAY_EQUAL; expected++) {
    InlayLikeness likeness;

    g_assert_true (inlay_compare_materials (
        document, inlay_document_find_node (document, "bare"), document,
        inlay_document_find_node (document, others[expected]), NULL, &likeness, NULL));
    g_assert_cmpint (likeness, ==, expected);
  }
}

/* Hidden edges, blended over a noisy solid, in global lighting. */
static void
test_any_tiling (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'r'}, 'passes': "
      "{'from': 'p'}}}, 'r': {'type': 'matte'},"
      "'p': {'type': 'pass', 'inputs': {'reflectance': {'from': 'r'}, 'draw': 'lines', 'state': "
      "{'from': 's'}}},"
      "'s': {'type': 'blend_state', 'inputs': {'mode': 'additive', 'state': {'from': 'all'}}},"
      "'all': {'type': 'depth_state', 'inputs': {'test': false}}}, 'scene': {'objects': [{'mesh': "
      "'cube'}]}");
  g_autoptr (InlayScene) scene = test_scene (document);
  const InlayShot shot = test_shot (scene, CPU_GLOBAL, 40, 9);
  const InlayRenderOptions pieces = { .threads = 3,
                                      .progressive = TRUE,
                                      .region = { 7, 13, 21, 17 } };
  g_autoptr (InlayPicture) whole =
      inlay_render (scene, &shot, &(InlayRenderOptions){ .threads = 1 }, NULL);
  g_autoptr (InlayPicture) expected = inlay_picture_crop (whole, pieces.region);
  g_autoptr (InlayPicture) part = inlay_render (scene, &shot, &pieces, NULL);

  g_assert_cmpfloat (test_difference (expected, part), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/state/random-stacks", test_random_stacks);
  g_test_add_func ("/state/stacks-on-gl", test_stacks_on_gl);
  g_test_add_func ("/state/lines", test_lines);
  g_test_add_func ("/state/points", test_points);
  g_test_add_func ("/state/wires-beside-faces", test_wires_beside_faces);
  g_test_add_func ("/state/edges", test_edges);
  g_test_add_func ("/state/hidden-lines", test_hidden_lines);
  g_test_add_func ("/state/double-sided", test_double_sided);
  g_test_add_func ("/state/offset-moves-only-faces", test_offset_moves_only_faces);
  g_test_add_func ("/state/equal-depths", test_equal_depths);
  g_test_add_func ("/state/coplanar", test_coplanar);
  g_test_add_func ("/state/overlay", test_overlay);
  g_test_add_func ("/state/ties", test_ties);
  g_test_add_func ("/state/touching-is-no-tie", test_touching_is_no_tie);
  g_test_add_func ("/state/crossing-panes", test_crossing_panes);
  g_test_add_func ("/state/shadows", test_shadows);
  g_test_add_func ("/state/layer-limit", test_layer_limit);
  g_test_add_func ("/state/groups", test_groups);
  g_test_add_func ("/state/too-many-passes", test_too_many_passes);
  g_test_add_func ("/state/likeness", test_likeness);
  g_test_add_func ("/state/any-tiling", test_any_tiling);
  return test_run ();
}
