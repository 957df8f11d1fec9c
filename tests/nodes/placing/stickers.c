/* Stickers, on meshes whose unfolding is known. */
#include "core/assets/surface/unfolding.h"
#include "core/detail/detail.h"
#include "core/graph/commands.h"
#include "tests/nodes/placing/fixture.h"

#define SQUARE "'size': [0.04, 0.04]"
#define CHECK_STICKER(...) CHECK_SPACE ("sticker_space", __VA_ARGS__)
#define CUBE "{'mesh': 'cube'}"
#define WRITTEN "{'mesh': 'mesh.obj'}"

static void
write_mesh (const char *text)
{
  g_free (test_write_file ("mesh.obj", text, -1));
}

static void
test_patch (void)
{
  g_autoptr (InlayDocument) document =
      space_document ("sticker_space", "'origin': [1, 2, 7], 'size': [2, 4], 'rotation': 90", "");
  g_autoptr (GArray) ways = test_probe_at (document, 0, 2.5f);

  assert_probed (ways, emission, 0.75f, 0.75f, 1);
}

/* The cube's faces have their own normals and uv, and each is far larger than the sticker. */
static void
test_cube (void)
{
  CHECK_STICKER ("'origin': [0.3, 0.3, 1.5], " SQUARE, CUBE, 1e-4,
                 { { 0.31, 0.281, 1 }, 1, 0.75, 0.025 }, { { 0.281, 0.31, 1 }, 1, 0.025, 0.75 },
                 { { 0.321, 0.3, 1 }, 0 }, { { 0.3, 0.3, -1 }, 0 });
  CHECK_STICKER ("'origin': [0.995, 0.2, 1], " SQUARE, CUBE, 1e-4,
                 { { 0.985, 0.21, 1 }, 1, 0.25, 0.75 }, { { 1, 0.19, 0.9851 }, 1, 0.9975, 0.25 },
                 { { 1, 0.2, 0.9849 }, 0 });
  /* Over a corner it is cut, and each flap keeps its size. */
  CHECK_STICKER ("'origin': [0.99, 0.99, 1], " SQUARE, CUBE, 1e-4,
                 { { 1, 0.98, 0.995 }, 1, 0.875, 0.25 }, { { 0.98, 1, 0.995 }, 1, 0.25, 0.875 });
  CHECK_STICKER ("'origin': [0, 0, 1], 'size': [-7, 1]", CUBE, 1e-4,
                 { { 0.6, 0.25, -1 }, 1, 0.1 / 7, 0.75 });
}

/* Each triangle is 1 m long and 1 mm wide. */
static void
test_thin_triangles (void)
{
  for (gboolean inwards = FALSE; inwards <= TRUE; inwards++) {
    write_tube (40, 40, 1000, 256, inwards);
    CHECK_STICKER ("'origin': [0, 0.1, 0.04], " SQUARE, TUBE, 1e-3,
                   { { 0.04 * sin (0.49), 0.1196, 0.04 * cos (0.49) }, 1, 0.99, 0.99 },
                   { { 0.04 * sin (-0.49), 0.09, 0.04 * cos (0.49) }, 1, 0.01, 0.25 },
                   { { 0.04 * sin (0.51), 0.1, 0.04 * cos (0.51) }, 0 });
  }
  CHECK_STICKER ("'origin': [0, 0.1, 0.04], 'side': 'front', " SQUARE, TUBE, 1e-3,
                 { { 0.04 * sin (0.25), 0.11, 0.04 * cos (0.25) }, 1, 0.25, 0.75 });
  /* It goes all the way round, and its ends meet without a smear. */
  CHECK_STICKER ("'origin': [0, 0, 0.04], 'size': [0.3, 0.04]", TUBE, 1e-3,
                 { { 0.04 * sin (3.1), 0.01, 0.04 * cos (3.1) }, 1, 0.5 + 0.124 / 0.3, 0.75 },
                 { { -0.04 * sin (3.1), 0.01, 0.04 * cos (3.1) }, 1, 0.5 - 0.124 / 0.3, 0.75 });
}

/* The exponential map keeps distances and directions from the centre, even over the pole. */
static void
test_sphere (void)
{
  const double s = sin (0.6) * sqrt (0.5), reach = 0.6 * sqrt (0.5);

  CHECK_STICKER ("'origin': [0, 0, 2]", "{'mesh': 'sphere'}", 4e-3,
                 { { s, s, cos (0.6) }, 1, 0.5 + reach, 0.5 + reach },
                 { { -sin (0.4), 0, cos (0.4) }, 1, 0.1, 0.5 }, { { 0, 0, -1 }, 0 });
  CHECK_STICKER ("'origin': [0, 0, 2], 'size': [2.4, 2.4]", "{'mesh': 'sphere'}", 4e-3,
                 { { 0, sin (1.14), cos (1.14) }, 1, 0.5, 0.975 },
                 { { 0, sin (1.3), cos (1.3) }, 0 }, { { 0, sin (1.4), cos (1.4) }, 0 });
  CHECK_STICKER ("'origin': [0, 0, 2], 'clip': false", "{'mesh': 'sphere'}", 4e-3,
                 { { 0.1, -0.1, 0.99 }, 1, 0.6003, 0.3997 },
                 { { sin (0.7), 0, cos (0.7) }, 1, 1.2, 0.5 }, { { 0, 0, -1 }, 1 });
  CHECK_STICKER ("'origin': [0, 1, 0]", "{'mesh': 'sphere'}", 4e-3,
                 { { s, cos (0.6), -s }, 1, 0.5 + reach, 0.5 + reach });
}

/* A plate with a square shaft sunk in it. The way round the shaft must win over the way through. */
static void
test_hole (void)
{
  write_mesh (
      "v -4 -4 0\nv 4 -4 0\nv 4 4 0\nv -4 4 0\nv 2 -.1 0\nv 2.2 -.1 0\nv 2.2 .1 0\nv 2 .1 0\n"
      "v 2 -.1 -3\nv 2.2 -.1 -3\nv 2.2 .1 -3\nv 2 .1 -3\n"
      "f 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n"
      "f 5 6 10 9\nf 6 7 11 10\nf 7 8 12 11\nf 8 5 9 12\n");
  CHECK_STICKER ("'size': [6, 6]", WRITTEN, 1e-4, { { 2.4, 0, 0 }, 1, 0.9, 0.5 },
                 { { 2.7, -0.3, 0 }, 1, 0.95, 0.45 });
}

/* A rib hangs from the middle edge, and the right half is wound the other way. */
static void
test_non_manifold (void)
{
  write_mesh ("v -1 -1 0\nv 0 -1 0\nv 1 -1 0\nv -1 1 0\nv 0 1 0\nv 1 1 0\nv 0 -1 -1\nv 0 1 -1\n"
              "f 2 7 8 5\nf 1 2 5 4\nf 5 6 3 2\n");
  CHECK_STICKER ("'origin': [-0.2, 0, 0]", WRITTEN, 1e-4, { { 0.2, 0.1, 0 }, 1, 0.9, 0.6 },
                 { { 0, 0, -0.1 }, 0 });
}

/* Whichever copy of a face a ray meets, the sticker is on it. */
static void
test_doubled_faces (void)
{
  write_mesh (
      "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3\nf 1 3 4\nf 2 3 1\nf 4 3 1\nf 1 3 4\n");

  g_autoptr (InlayDocument) document = space_document ("sticker_space", "'size': [2, 2]", WRITTEN);
  g_autoptr (InlayScene) scene = test_scene (document);
  const InlayMesh *mesh = scene->objects[0].mesh;

  g_assert_cmpuint (mesh->n_triangles, ==, 5);
  for (guint i = 0; i < mesh->n_triangles; i++) {
    const InlayProbePoint point = inlay_probe_point_on_mesh (mesh, i, (double[]){ 0.2, 0.3, 0.5 });
    InlayProbeResult result;

    inlay_probe (scene->materials[0].program, INLAY_BACKEND_CPU, &point, 1, &result, NULL);
    for (guint axis = 0; axis < 2; axis++)
      g_assert_cmpfloat_with_epsilon (result.emission[axis], (point.inputs[axis] + 1) / 2, 1e-5);
  }
}

/* Three parts: a panel, its neighbour across a gap of 1 cm, and a lining just beneath them both. */
static void
test_parts (void)
{
  write_mesh ("v -1 -1 0\nv 0 -1 0\nv 0 1 0\nv -1 1 0\nv .01 -2 0\nv 1 -2 0\nv 1 2 0\nv .01 2 0\n"
              "v -1 -1 -.005\nv 1 -1 -.005\nv 1 1 -.005\nv -1 1 -.005\n"
              "usemtl a\nf 1 2 3 4\nusemtl b\nf 5 6 7 8\nusemtl c\nf 12 11 10 9\n");
  CHECK_STICKER ("'origin': [-0.2, 0, 0], 'up': [1, 0, 0]", WRITTEN, 1e-4,
                 { { 0.2, 0.1, 0 }, 1, 0.4, 0.9 }, { { -0.2, 0, -0.005 }, 0 },
                 { { 0.2, 0, -0.005 }, 0 });
}

/* Saves a sheet of @side × @side squares. @bend takes its points from between ±1. */
static void
write_sheet (int side, InlayVec (*bend) (double x, double y))
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (int row = 0; row <= side; row++) {
    for (int column = 0; column <= side; column++) {
      const InlayVec point = bend (2.0 * column / side - 1, 2.0 * row / side - 1);
      const int corner = (side + 1) * row + column + 1;

      g_string_append_printf (text, "v %f %f %f\n", point.at[0], point.at[1], point.at[2]);
      if (row > 0 && column > 0)
        g_string_append_printf (text, "f %d %d %d %d\n", corner - side - 2, corner - side - 1,
                                corner, corner - 1);
    }
  }
  write_mesh (text->str);
}

/* Part of a cylinder of radius 0.5, from which a flat wall turns in towards its axis. */
static InlayVec
bend_vault (double x, double y)
{
  const double angle = 2 * MIN (x, 0.5), radius = 0.5 - MAX (x - 0.5, 0) * 0.8;

  return (InlayVec){ { radius * sin (angle), y, radius * cos (angle) } };
}

/* Too many triangles are left to a proxy, which keeps the curve and the crease, and the code. */
static void
test_proxy (void)
{
  write_sheet (100, bend_vault);

  g_autoptr (InlayDocument) document =
      space_document ("sticker_space", "'origin': [0, 0, 1], 'size': [1.8, 1.8]", WRITTEN);
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (InlayScene) large = inlay_scene_new (document, assets, INLAY_COMPILE_EDITABLE, NULL);
  g_autoptr (InlayUnfolding) unfolding = inlay_unfold (
      large->objects[0].mesh, &(InlaySticker){ { 0, 0, 1 }, { 0, 1, 0 }, .reach = { 0.9f, 0.9f } });

  g_assert_nonnull (unfolding->proxy);
  g_assert_cmpuint (unfolding->n_patches, <, INLAY_MOST_PATCHES);
  check_document (document,
                  (Expected[]){ { { -0.5 * sin (1.62), 0.81, 0.5 * cos (1.62) }, 1, 0.05, 0.95 },
                                { { 0.28 * sin (1), -0.72, 0.28 * cos (1) }, 1, 0.9, 0.1 },
                                { { 0, 0.91, 0.5 }, 0 } },
                  3, 1e-3);
  inlay_document_set_input (document, "space", "size",
                            inlay_value_numbers ((double[]){ 0.1, 0.1 }, 2));

  g_autoptr (InlayScene) small = inlay_scene_new (document, assets, INLAY_COMPILE_EDITABLE, NULL);

  g_assert_cmpint (inlay_program_compare (large->materials[0].program, small->materials[0].program),
                   ==, INLAY_SIMILAR);
}

/* A cylinder of 3,600 tiles, with cracks between them and every other wound backwards; and a lining
 * just inside it. The proxy is of one piece, but leaves the lining alone. */
static void
test_tiles (void)
{
  g_autoptr (GString) text = g_string_new ("");

  for (int tile = 0; tile < 2 * 60 * 60; tile++) {
    const int column = tile % 60, row = tile / 60 % 60;
    const gboolean is_lining = tile >= 60 * 60, is_backwards = is_lining || (row + column) % 2;
    const double radius = is_lining ? 0.495 : 0.5;

    for (int corner = 0; corner < 4; corner++) {
      const double angle = (column + 0.8 * (corner % 3 != 0)) / 15 - 2;

      g_string_append_printf (text, "v %f %f %f\nvn %f 0 %f\n", radius * sin (angle),
                              (row + (corner < 2 ? 0 : 0.8)) / 30 - 1, radius * cos (angle),
                              is_lining ? -sin (angle) : sin (angle),
                              is_lining ? -cos (angle) : cos (angle));
    }
    g_string_append (text, is_backwards ? "f -1//-1 -2//-2 -3//-3 -4//-4\n"
                                        : "f -4//-4 -3//-3 -2//-2 -1//-1\n");
  }
  write_mesh (text->str);

  g_autoptr (InlayDocument) document =
      space_document ("sticker_space", "'origin': [0, 0, 1], 'size': [1.8, 1.8]", WRITTEN);
  g_autoptr (InlayScene) scene = test_scene (document);
  const GArray *proxies = inlay_mesh_get_proxies (scene->objects[0].mesh);

  g_assert_cmpuint (proxies->len, >, 0);
  g_assert_cmpuint (inlay_mesh_get_topology (g_array_index (proxies, InlayProxy, 0).mesh)->n_shells,
                    ==, 2);
  check_document (document,
                  (Expected[]){ { { 0.5 * sin (1.62), 0.81, 0.5 * cos (1.62) }, 1, 0.95, 0.95 },
                                { { -0.5 * sin (0.9), -0.72, 0.5 * cos (0.9) }, 1, 0.25, 0.1 },
                                { { 0.49 * sin (0.02), 0.01, 0.49 * cos (0.02) }, 0 } },
                  3, 2e-3);
}

/* A cylinder of 1,080 closed parts that come to a point, and so have no face to bridge to. Every
 * other row is inside out. */
static void
test_beads (void)
{
  static const int faces[][3] = { { 1, 3, 5 }, { 3, 2, 5 }, { 2, 4, 5 }, { 4, 1, 5 },
                                  { 3, 1, 6 }, { 2, 3, 6 }, { 4, 2, 6 }, { 1, 4, 6 } };
  g_autoptr (GString) text = g_string_new ("");

  for (int bead = 0; bead < 36 * 30; bead++) {
    const int column = bead % 36 - 18, row = bead / 36 - 15;

    for (int corner = 0; corner < 6; corner++) {
      double at[3] = { 0.05 * column, 0.05 * row, 0.48 };

      at[corner / 2] += (corner % 2 ? -1 : 1) * (corner < 4 ? 0.024 : 0.02);
      g_string_append_printf (text, "v %f %f %f\n", at[2] * sin (2 * at[0]), at[1],
                              at[2] * cos (2 * at[0]));
    }
    for (guint i = 0; i < G_N_ELEMENTS (faces); i++)
      g_string_append_printf (text, "f %d %d %d\n", faces[i][row % 2 == 0] - 7,
                              faces[i][row % 2 != 0] - 7, faces[i][2] - 7);
  }
  write_mesh (text->str);
  CHECK_STICKER ("'origin': [0, 0, 1]", WRITTEN, 0.01,
                 { { 0.5 * sin (0.8), 0.3, 0.5 * cos (0.8) }, 1, 0.9, 0.8 },
                 { { -0.5 * sin (0.6), -0.45, 0.5 * cos (0.6) }, 1, 0.2, 0.05 },
                 { { 0.5 * sin (1.2), 0, 0.5 * cos (1.2) }, 0 }, { { 0.002, 0.001, 0.46 }, 0 });
}

/* 144 thin keys. The origin is over a gap, and so as near to a wall as to a top. */
static void
test_keys (void)
{
  g_autoptr (GString) text = g_string_new ("");

  for (int key = 0; key < 144; key++) {
    const int column = key % 12 - 6, row = key / 12 - 6;

    for (int corner = 0; corner < 8; corner++)
      g_string_append_printf (text, "v %f %f %f\n", column + (corner & 1 ? 0.9 : 0.1),
                              row + (corner & 2 ? 0.9 : 0.1), corner & 4 ? 0 : -0.2);
    g_string_append (text, "f -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -4 -2 -6\nf -7 -5 -1 -3\n"
                           "f -8 -6 -5 -7\nf -4 -3 -1 -2\n");
  }
  write_mesh (text->str);
  CHECK_STICKER ("'origin': [0.01, 0.01, 3], 'size': [6.4, 6.4]", WRITTEN, 0.01,
                 { { 1.7, -1.5, 0 }, 1, 0.75, 0.25 }, { { 3.25, 1.7, 0 }, 1, 0.992, 0.75 },
                 { { 0.5, 0.5, -0.2 }, 0 });
}

/* Square studs with steep sides, as on a keypad. */
static InlayVec
bend_studs (double x, double y)
{
  const gboolean is_raised = lrint (20 * x + 20) % 8 < 4 && lrint (20 * y + 20) % 8 < 4;

  return (InlayVec){ { x, y, is_raised ? 0.1 : 0 } };
}

/* It stays in one piece: the image has one place at each vertex, and none of it is left out. */
static void
test_many_folds (void)
{
  write_sheet (40, bend_studs);

  g_autoptr (InlayDocument) document = space_document ("sticker_space", "", WRITTEN);
  g_autoptr (InlayScene) scene = test_scene (document);
  InlayMesh *mesh = scene->objects[0].mesh;
  g_autoptr (InlayUnfolding) unfolding = inlay_unfold (
      mesh, &(InlaySticker){ { 0.07f, 0.08f, 1 }, { 0, 1, 0 }, .reach = { 0.8f, 0.8f } });
  g_autofree guint32 *places = inlay_mesh_weld (mesh);
  g_autofree const InlayFlat **known = g_new0 (const InlayFlat *, mesh->n_vertices);
  double area = 0;

  for (guint i = 0; i < unfolding->n_patches; i++) {
    const InlayPatch *patch = &unfolding->patches[i];
    const InlayFlat *at = patch->corners;
    const InlayFlat sum = inlay_flat_mad (at[0], 1, inlay_flat_mad (at[1], 1, at[2]));

    if (MAX (fabs (sum.at[0]), fabs (sum.at[1])) / 3 > 0.8)
      continue;
    area += fabs (inlay_flat_cross (inlay_flat_sub (at[1], at[0]), inlay_flat_sub (at[2], at[0])));
    for (guint j = 0; j < 3; j++) {
      const InlayFlat **first = &known[places[mesh->indices[3 * patch->triangle + j]]];

      *first = *first ?: &at[j];
      g_assert_cmpfloat (hypot (at[j].at[0] - (*first)->at[0], at[j].at[1] - (*first)->at[1]), <,
                         1e-6);
    }
  }
  g_assert_cmpfloat_with_epsilon (area / 2, 1.6 * 1.6, 0.05);
}

static InlayVec
bend_rivet (double x, double y)
{
  return (InlayVec){ { x, y, 0.08 * exp (-pow (hypot (x - 0.3, y - 0.1) / 0.09, 2)) } };
}

/* A panel with a steep rivet. Hinges alone would focus the image behind it. */
static void
test_bump (void)
{
  write_sheet (40, bend_rivet);
  CHECK_STICKER ("'size': [1.8, 1.8]", WRITTEN, 5e-3, { { 0.81, 0.27, 0 }, 1, 0.95, 0.65 },
                 { { 0.81, 0.36, 0 }, 1, 0.95, 0.7 }, { { 0.63, 0.18, 0 }, 1, 0.85, 0.6 },
                 { { 0.89, 0.3, 0 }, 1 }, { { 0.92, 0.3, 0 }, 0 });
}

/* Put on a button that is a part of its own, it also covers the panel around that. */
static void
test_button (void)
{
  write_mesh ("v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nv -.1 -.1 .1\nv .1 -.1 .1\nv .1 .1 .1\n"
              "v -.1 .1 .1\nf 1 2 3 4\nf 5 6 7 8\n");
  CHECK_STICKER ("'origin': [0, 0, 1]", WRITTEN, 1e-4, { { 0.05, 0, 0.1 }, 1, 0.55, 0.5 },
                 { { 0.4, -0.3, 0 }, 1, 0.9, 0.2 });
  CHECK_STICKER ("'origin': [0, 0, 1], 'size': [1, 0.15]", WRITTEN, 1e-4, { { 0.4, 0, 0 }, 0 });
}

/* The inside of the tube's mouth sees much of the sky, yet it is still the inside. */
static void
test_mouth (void)
{
  write_tube (40, 40, 1000, 64, TRUE);
  CHECK_STICKER ("'origin': [0, 0.498, 0.04], " SQUARE, TUBE, 2e-3,
                 { { 0.04 * sin (0.25), 0.488, 0.04 * cos (0.25) }, 1, 0.75, 0.25 });
}

/* On a mesh from the wild, no point is covered that is farther from the centre in space than the
 * sticker says, as a second copy of its image would be. */
static void
test_sample (gconstpointer name)
{
  g_autofree char *path = test_sample_path (name);

  if (path == NULL)
    return;

  g_autofree char *object = g_strdup_printf ("{'mesh': '%s'}", path);
  g_autoptr (InlayDocument) document = space_document ("sticker_space", "", object);
  g_autoptr (InlayScene) bare = test_scene (document);
  InlayMesh *mesh = bare->objects[0].mesh;
  const double size = 0.3 * inlay_mesh_get_size (mesh);
  g_autofree InlayProbePoint *points = g_new (InlayProbePoint, mesh->n_triangles);
  g_autofree InlayProbeResult *results = g_new (InlayProbeResult, mesh->n_triangles);

  for (guint i = 0; i < mesh->n_triangles; i++)
    points[i] = inlay_probe_point_on_mesh (mesh, i, (double[]){ 0.3, 0.3, 0.4 });
  inlay_document_set_input (document, "space", "size", inlay_value_number (size));
  for (guint seed = 0; seed < mesh->n_triangles; seed += mesh->n_triangles / 5) {
    const InlayVec center = inlay_vec_load (points[seed].inputs);

    inlay_document_set_input (document, "space", "origin", inlay_value_numbers (center.at, 3));

    g_autoptr (InlayProgram) program = inlay_compile_on_mesh (
        document, inlay_document_get_first_material (document), 0, mesh, NULL, 0, NULL);

    inlay_probe (program, INLAY_BACKEND_CPU, points, mesh->n_triangles, results, NULL);
    g_assert_cmpfloat (results[seed].emission[2], ==, 1);
    for (guint i = 0; i < mesh->n_triangles; i++) {
      const float *uv = results[i].emission;
      const double distance =
          inlay_vec_length (inlay_vec_sub (inlay_vec_load (points[i].inputs), center));

      if (uv[2] > 0)
        g_assert_cmpfloat (distance / size, <, hypot (uv[0] - 0.5, uv[1] - 0.5) + 0.25);
    }
  }
}

static void
test_several_objects (void)
{
  const char *objects = CUBE ", {'mesh': 'plane', 'position': [5, 0, 0]},"
                             "{'mesh': 'cube', 'position': [-5, 0, 0], 'scale': [2, 2, 2]}";
  g_autoptr (InlayDocument) document = space_document ("sticker_space", "", objects);
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (InlayScene) scene = inlay_scene_new (document, assets, INLAY_COMPILE_EDITABLE, NULL);

  g_assert_cmpuint (scene->n_materials, ==, 2);
  g_assert_cmpint (inlay_program_compare (scene->materials[0].program, scene->materials[1].program),
                   ==, INLAY_SIMILAR);
  CHECK_STICKER ("'origin': [0, 0, 3]", objects, 1e-4, { { 0.25, 0, 1 }, 1, 0.75, 0.5 },
                 { { 5, 0.25, 0 }, 1, 0.5, 0.75 }, { { -5.5, 0, 2 }, 1, 0.25, 0.5 });
}

static InlayDocument *
make_run (guint n_stickers)
{
  g_autoptr (GString) nodes = g_string_new ("'d0': {'type': 'matte'},");

  for (guint i = 1; i <= n_stickers; i++)
    g_string_append_printf (
        nodes,
        "'s%u': {'type': 'sticker_space', 'inputs': {'origin': [%f, %f, 1], 'size': [0.1, 0.1]}},"
        "'d%u': {'type': 'decal', 'inputs': {'decal_texture_space': {'from': 's%u'}, 'selector': 1,"
        "  'decal_color': [0, 0, %u], 'base_reflectance': {'from': 'd%u'}}},",
        i, 0.8 * sin (i), 0.8 * cos (i), i, i, i, i - 1);
  return test_document ("'nodes': {%s 'm': {'type': 'material', 'inputs': {'reflectance': {'from': "
                        "'d%u'}}}}, 'scene': {'objects': [" CUBE "]}",
                        nodes->str, n_stickers);
}

/* Forty have the code of two, and moving one remakes that one's table alone. */
static void
test_many_are_data (void)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (InlayDocument) few = make_run (2), many = make_run (40);
  g_autoptr (InlayScene) small = inlay_scene_new (few, assets, 0, NULL);
  g_autoptr (InlayScene) before = inlay_scene_new (many, assets, 0, NULL);

  inlay_document_set_input (many, "s7", "origin", inlay_value_numbers ((double[]){ 1, 0, 0 }, 3));

  g_autoptr (InlayScene) after = inlay_scene_new (many, assets, 0, NULL);
  const InlayProgram *old = before->materials[0].program, *new = after->materials[0].program;
  guint n_changed = 0;

  g_assert_cmpint (inlay_program_compare (old, small->materials[0].program), ==, INLAY_SIMILAR);
  g_assert_cmpint (inlay_program_compare (old, new), ==, INLAY_SIMILAR);
  for (guint i = 0; i < 40; i++)
    n_changed += old->textures[i] != new->textures[i];
  g_assert_cmpuint (n_changed, ==, 1);
  check_document (many,
                  (Expected[]){ { { 1, 0, 0 }, 7 }, { { 0.8 * sin (40), 0.8 * cos (40), 1 }, 40 } },
                  2, 1e-4);
}

/* A sticker on the cube's second face raises it by 0.5, and nothing else. */
static void
test_divided (gconstpointer method)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'space': {'type': 'sticker_space', 'inputs': {'origin': [1, 0, 0]}},"
      "'at': {'type': 'coordinates'},"
      "'raise': {'type': 'displace', 'inputs': {'height': 0.5, 'moves_surface': true}},"
      "'decal': {'type': 'decal', 'inputs': {'decal_texture_space': {'from': 'space'}, 'selector': "
      "1,"
      "  'decal_color': {'from': 'at.uv'}, 'base_color': 0, 'decal_displacement': {'from': "
      "'raise'}}},"
      "'material': {'type': 'material', 'inputs': {'reflectance': {'from': 'decal'}}}},"
      "'scene': {'objects': [" CUBE "],"
      "  'camera': {'position': [4, 0, 0], 'target': [0, 0, 0], 'height': 2}}");
  g_autoptr (InlayScene) plain = test_scene (document);
  g_autoptr (InlayScene) scene = inlay_detail_draft (plain, NULL);
  g_autoptr (InlayPicture) picture = test_render (document, GPOINTER_TO_UINT (method), 32, 1);

  g_assert_cmpfloat_with_epsilon (scene->high[0], 1.5, 1e-4);
  g_assert_cmpfloat_with_epsilon (scene->high[2], 1, 1e-4);
  g_assert_cmpfloat_with_epsilon (test_pixel (picture, 20, 20)[0], 12.5 / 16, 1.0 / 32);
  g_assert_cmpfloat_with_epsilon (test_pixel (picture, 20, 20)[1], 3.5 / 16, 1.0 / 32);
  g_assert_cmpfloat (test_pixel (picture, 4, 20)[1], ==, 0);
}

/* A ramp of 45° rises outwards, to the right, though it is in a decal within the sticker. */
static void
test_inward_relief (void)
{
  write_tube (40, 40, 1000, 64, TRUE);

  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'space': {'type': 'sticker_space', 'inputs': {'origin': [0, 0, 1], " SQUARE "}},"
      "'at': {'type': 'coordinates'},"
      "'ramp': {'type': 'displace', 'inputs': {'height': {'from': 'at.u'}, 'scale': 0.04}},"
      "'inner': {'type': 'decal', 'inputs': {'selector': 1, 'decal_displacement': {'from': "
      "'ramp'}}},"
      "'decal': {'type': 'decal', 'inputs': {'decal_texture_space': {'from': 'space'}, 'selector': "
      "1,"
      "  'decal_reflectance': {'from': 'inner'}}},"
      "'material': {'type': 'material', 'inputs': {'reflectance': {'from': 'decal'}}}},"
      "'scene': {'objects': [" TUBE "]}");
  g_autoptr (InlayScene) scene = test_scene (document);
  InlayProbeResult result;
  InlayProbePoint point;
  guint material;

  inlay_probe_point_in_scene (scene, (float[]){ 0, 0, 1 }, &point, &material);
  inlay_probe (scene->materials[material].program, INLAY_BACKEND_CPU, &point, 1, &result, NULL);
  /* Both are told along the mesh's own normal, which is -Z. */
  g_assert_cmpfloat_with_epsilon (result.height, -0.02, 1e-5);
  g_assert_cmpfloat_with_epsilon (result.normal[0], sqrt (0.5), 0.02);
  g_assert_cmpfloat_with_epsilon (result.normal[2], -sqrt (0.5), 0.02);
}

static void
test_varying_origin (void)
{
  g_autoptr (InlayDocument) document = test_broken_document (
      "'nodes': {'at': {'type': 'coordinates'},"
      "'space': {'type': 'sticker_space', 'inputs': {'origin': {'from': 'at.position'}}}}");
  g_autoptr (GError) error = NULL;

  g_assert_null (inlay_compile_output (document, inlay_document_find_node (document, "space"), 0,
                                       NULL, 0, &error));
  g_assert_error (error, INLAY_COMPILE_ERROR, INLAY_COMPILE_ERROR_VARIES);
}

void
add_sticker_tests (void)
{
  g_test_add_func ("/sticker/patch", test_patch);
  g_test_add_func ("/sticker/cube", test_cube);
  g_test_add_func ("/sticker/thin-triangles", test_thin_triangles);
  g_test_add_func ("/sticker/sphere", test_sphere);
  g_test_add_func ("/sticker/hole", test_hole);
  g_test_add_func ("/sticker/non-manifold", test_non_manifold);
  g_test_add_func ("/sticker/doubled-faces", test_doubled_faces);
  g_test_add_func ("/sticker/parts", test_parts);
  g_test_add_func ("/sticker/bump", test_bump);
  g_test_add_func ("/sticker/proxy", test_proxy);
  g_test_add_func ("/sticker/tiles", test_tiles);
  g_test_add_func ("/sticker/beads", test_beads);
  g_test_add_func ("/sticker/keys", test_keys);
  g_test_add_func ("/sticker/many-folds", test_many_folds);
  g_test_add_func ("/sticker/button", test_button);
  g_test_add_func ("/sticker/mouth", test_mouth);
  g_test_add_data_func ("/sticker/sample/suzanne", "meshes/suzanne.obj", test_sample);
  g_test_add_data_func ("/sticker/sample/vase", "meshes/vase.obj", test_sample);
  g_test_add_data_func ("/sticker/sample/pillow", "meshes/pillow.obj", test_sample);
  g_test_add_func ("/sticker/several-objects", test_several_objects);
  g_test_add_func ("/sticker/many-are-data", test_many_are_data);
  g_test_add_data_func ("/sticker/divided/cpu", GUINT_TO_POINTER (CPU_DIRECT), test_divided);
  g_test_add_data_func ("/sticker/divided/gl", GUINT_TO_POINTER (GL_DIRECT), test_divided);
  g_test_add_func ("/sticker/inward-relief", test_inward_relief);
  g_test_add_func ("/sticker/varying-origin", test_varying_origin);
}
