/* The SuperShader's equation, COLLADA's, and those of the classic set, worked out by hand. */
#include <math.h>

#include "core/check/check.h"
#include "tests/core/render/shots.h"

/* The view is the normal, so N·L = R·V = 0.8 and N·H = √0.9. */
#define SUN "[3, 0, 4]"
#define BLINN(exponent) pow (0.9, (exponent) / 2.0)
#define PHONG(exponent) pow (0.8, exponent)
/* The plane, seen at 60° from its normal, where (1 - cos)⁵ is 1/32. */
#define SLANTED "'mesh': 'plane', 'scale': 4, 'rotation': [0, 60, 0]"

#define SUPER                                                                                      \
  "'diffuse': [0.5, 0.25, 0], 'emit': [0, 0.1, 0.2], 'specular': [0.2, 0.3, 0.4],"                 \
  "'specular_exponent': [10, 20, 4], 'reflect': [0.1, 0, 0.3]"

static void
test_super_shader_lights (void)
{
  const Exhibit all = { "super_shader", SUPER, .sun = SUN };
  const Exhibit defaults = { "super_shader", "", .slots = "'color': 0.5", .sun = SUN };
  /* N·H is 0.67, but the sun is behind the surface. */
  const Exhibit behind = { "super_shader", SUPER, .sun = "[10, 0, -1]" };
  /* The mirror sees no sun, even head on. */
  const Exhibit head_on = { "super_shader", SUPER, .sun = "[0, 0, 1]" };

  assert_shows (&all, CPU_GLOBAL, 1e-4, 0.4 + 0.2 * BLINN (10), 0.1 + 0.2 + 0.3 * BLINN (20),
                0.2 + 0.4 * BLINN (4));
  assert_shows (&defaults, CPU_GLOBAL, 1e-4, GREY (0.4 + 0.25 * BLINN (60)));
  assert_shows (&behind, CPU_GLOBAL, 1e-4, 0, 0.1, 0.2);
  assert_shows (&head_on, CPU_GLOBAL, 1e-4, 0.7, 0.65, 0.6);
}

/* A sky whose red is all above the horizon, whose green is all at x > 0, and whose blue is even. */
static void
write_sky (void)
{
  enum {
    WIDTH = 64,
    HEIGHT = 32
  };
  float rgba[WIDTH * HEIGHT][4];

  for (guint i = 0; i < WIDTH * HEIGHT; i++) {
    rgba[i][0] = i / WIDTH < HEIGHT / 2 ? 1 : 0;
    rgba[i][1] = i % WIDTH >= WIDTH / 2 ? 1 : 0;
    rgba[i][2] = rgba[i][3] = 1;
  }
  test_write_image ("sky.exr", WIDTH, HEIGHT, rgba[0]);
}

static void
test_super_shader_environment (void)
{
  /* The normal is (0.5, 0.433, 0.75), and the mirror direction (0.75, 0.65, 0.125). */
  Exhibit exhibit = { "super_shader", "'diffuse': 0.6, 'reflect': 0.2",
                      .object = "'mesh': 'plane', 'scale': 4, 'rotation': [-25.659, 33.69, 0]",
                      .surroundings = "'environment': {'file': 'sky.exr'}" };
  const double upward = 0.5 + 0.433 / 2;

  write_sky ();
  assert_shows (&exhibit, CPU_DIRECT, 0.005, 0.6 * upward + 0.2, 0.6 * 0.5 + 0.2, 0.8);

  /* Traced, the diffuse term also knows left from right. */
  g_autoptr (InlayDocument) document = test_exhibit_document (&exhibit);
  g_autoptr (InlayPicture) traced = test_render (document, CPU_GLOBAL, 8, 256);

  assert_mean (traced, 0, 0, 8, 0.01, 0.6 * upward + 0.2, 0.6 * 0.75 + 0.2, 0.8);
}

static void
test_super_shader_transmit (void)
{
#define BACKDROP "'environment': {'color': [1, 1, 1]}, 'background': [0.4, 0.4, 0.4, 1]"
  const Exhibit gel = { "super_shader", SUPER ", 'transmit': [0.25, 0.5, 0]",
                        .surroundings = BACKDROP };
  const Exhibit cut = { "super_shader", SUPER ", 'transmit': 0.25, 'mask': 0.5",
                        .surroundings = BACKDROP };
  g_autoptr (InlayDocument) half = test_exhibit (
      "super_shader", "'transmit': [0.25, 0.5, 0], 'mask': 0.51, 'emit': 2, 'diffuse': 0.3",
      .slots = "'transparency': 0.8");
  g_autoptr (GArray) ways = test_probe_at (half, 0.5f, 0.5f);

  assert_shows (&gel, CPU_GLOBAL, 0.003, 0.6 + 0.1, 0.35 + 0.2, 0.5);
  assert_shows (&cut, CPU_GLOBAL, 1e-4, GREY (0.4));
  assert_probed (ways, opacity, GREY (0.8f));
  assert_probed (ways, through, 0.4f, 0.6f, 0.2f);
  assert_probed (ways, emission, GREY (2));
  assert_probed (ways, albedo, GREY (0.3f));
}

/* Every term is a map, and the glow is a tinted one. The map's alpha, as the mask, cuts them all.
 */
static void
test_super_shader_maps (void)
{
  static const float texels[] = { 0.5f, 0.25f, 1, 1, 0.25f, 0.25f, 0.25f, 0.25f };
  const Exhibit mapped = {
    "super_shader",
    "'diffuse': {'from': 'i'}, 'specular': {'from': 'i'}, 'specular_exponent': {'from': 'i'},"
    "'reflect': {'from': 'i'}, 'transmit': {'from': 'i'}, 'emit': {'from': 'tinted'},"
    "'mask': {'from': 'i.alpha'}",
    .nodes = "'i': {'type': 'image', 'inputs': {'file': 'map.exr', 'wrap': 'clamp'}},"
             "'tinted': {'type': 'multiply', 'inputs': {'a': {'from': 'i'}, 'b': [1, 2, 0]}}",
    .sun = SUN, .surroundings = BACKDROP
  };
  double expected[3];

  test_write_image ("map.exr", 2, 1, texels);
  /* The sun, the sky, the mirror, the backdrop and the highlight; then the glow. */
  for (guint i = 0; i < 3; i++)
    expected[i] = texels[i] * (0.8 + 1 + 1 + 0.4 + BLINN (texels[i])) + (i < 2 ? 0.5 : 0);

  g_autoptr (InlayDocument) document = test_exhibit_document (&mapped);

  for (Method method = CPU_DIRECT; method < N_METHODS; method++) {
    g_autoptr (InlayPicture) picture = test_render (document, method, 16, 1);

    test_assert_mean (G_STRLOC, picture, 0, 6, 3, expected, 0.003);
    assert_mean (picture, 13, 6, 3, 1e-4, GREY (0.4));
  }
}

/* Where its mask cuts it out, a decal leaves its base as it was. */
static void
test_masked_decal (void)
{
  g_autoptr (InlayDocument) document = test_exhibit (
      "decal", "'selector': 1, 'base_color': [1, 0, 0], 'decal_reflectance': {'from': 's'}",
      .nodes = "'at': {'type': 'coordinates'}, 's': {'type': 'super_shader', 'inputs':"
               "{'mask': {'from': 'at.u'}, 'emit': [0, 0, 1], 'diffuse': 0.5}}");
  g_autoptr (GArray) cut = test_probe_at (document, 0.25f, 0.5f);
  g_autoptr (GArray) kept = test_probe_at (document, 0.75f, 0.5f);

  assert_probed (cut, emission, 1, 0, 0);
  assert_probed (cut, albedo, GREY (0));
  assert_probed (cut, opacity, GREY (1));
  assert_probed (cut, through, GREY (0));
  assert_probed (kept, emission, 0, 0, 1);
  assert_probed (kept, albedo, GREY (0.5f));
}

/* A blue leaf that is cut out left of u = 0.5, with a green mark on it above v = 0.5, on red. */
static void
test_masked_under_decal (void)
{
  g_autoptr (InlayDocument) document = test_exhibit (
      "decal", "'selector': 1, 'base_color': [1, 0, 0], 'decal_reflectance': {'from': 'marked'}",
      .nodes = "'at': {'type': 'coordinates'},"
               "'above': {'type': 'compare', 'inputs': {'a': {'from': 'at.v'}}},"
               "'leaf': {'type': 'super_shader', 'inputs':"
               "  {'mask': {'from': 'at.u'}, 'emit': [0, 0, 1]}},"
               "'marked': {'type': 'decal', 'inputs': {'selector': {'from': 'above'},"
               "  'decal_color': [0, 1, 0], 'base_reflectance': {'from': 'leaf'}}}");
  g_autoptr (GArray) cut = test_probe_at (document, 0.25f, 0.25f);
  g_autoptr (GArray) kept = test_probe_at (document, 0.75f, 0.25f);
  g_autoptr (GArray) overhang = test_probe_at (document, 0.25f, 0.75f);

  assert_probed (cut, emission, 1, 0, 0);
  assert_probed (cut, albedo, GREY (0));
  assert_probed (cut, opacity, GREY (1));
  assert_probed (kept, emission, 0, 0, 1);
  assert_probed (overhang, emission, 0, 1, 0);
}

/* The map holds the normal (0.6, 0, 0.8) and the height 1. The glow shows where maps are read. */
static void
test_parallax (void)
{
  static const float texel[] = { 0.8f, 0.5f, 0.9f, 1 };
  InlayProbePoint point = inlay_probe_point_on_patch (0.5f, 0.25f);

  test_write_image ("bumps.exr", 1, 1, texel);
  point.inputs[INLAY_POINT_VIEW] = 0.48f;
  point.inputs[INLAY_POINT_VIEW + 1] = -0.64f;
  point.inputs[INLAY_POINT_VIEW + 2] = 0.6f;

  g_autoptr (InlayDocument) document = test_exhibit (
      "super_shader",
      "'normal_bump_map': 'bumps.exr', 'bump_map_scale': 0.1, 'emit': {'from': 'at.uv'}",
      .nodes = "'at': {'type': 'coordinates'}", .slots = "'displacement': {'from': 'at.y'}");
  g_autoptr (GArray) ways = test_probe (document, NULL, 0, &point, 1);
  const float length = sqrtf (0.75f * 0.75f + 2);

  assert_probed (ways, emission, 0.5f + 0.05f * 0.48f, 0.25f - 0.05f * 0.64f, 0);
  test_assert_floats (ways, 0, "normal", G_STRUCT_OFFSET (InlayProbeResult, normal),
                      (const float[]){ 0.75f / length, -1 / length, 1 / length }, 3, 1e-3);
}

static void
test_black_terms_vanish (void)
{
  static const struct {
    const char *inputs;
    /* Those of the words below that the program holds. */
    const char *words;
  } cases[] = {
    { SUPER, "leaf highlight mirror ambient" },
    { "", "leaf highlight ambient" },
    { "'specular': 0, 'specular_exponent': {'from': 'n'}", "leaf ambient" },
    { "'diffuse': 0, 'specular_exponent': {'from': 'n'}", "leaf highlight noise" },
    { "'diffuse': 0, 'specular': 0, 'reflect': 1", "leaf mirror" },
    { "'diffuse': 0, 'specular': 0, 'emit': 1", "" },
  };
  static const char *const words[] = { "leaf", "highlight", "mirror", "ambient", "noise" };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (cases); i++) {
    g_autoptr (InlayDocument) document =
        test_exhibit ("super_shader", cases[i / 2].inputs, .nodes = "'n': {'type': 'noise'}");
    g_autoptr (InlayProgram) program =
        test_compile (document, i % 2 ? INLAY_COMPILE_FINAL : INLAY_COMPILE_SHARED);
    g_autofree char *listing = inlay_program_to_string (program);
    g_autofree char *glsl = inlay_gl_describe_program (program);

    g_test_message ("%s", listing);
    g_assert_true (program->opaque);
    for (guint j = 0; j < G_N_ELEMENTS (words); j++) {
      g_autofree char *call = g_strconcat (j == 0 ? "push_" : "", words[j], NULL);
      const gboolean wanted = strstr (cases[i / 2].words, words[j]) != NULL;

      g_assert_cmpint (strstr (listing, words[j]) != NULL, ==, wanted);
      g_assert_cmpint (strstr (glsl, call) != NULL, ==, wanted);
    }
  }
}

static InlayLikeness
compare (const char *first, const char *second)
{
  static const char maps[] =
      "'a': {'type': 'image', 'inputs': {'file': 'a.png'}},"
      "'b': {'type': 'image', 'inputs': {'file': 'b.png'}},"
      "'dim': {'type': 'multiply', 'inputs': {'a': {'from': 'a'}, 'b': 0.5}},"
      "'red': {'type': 'multiply', 'inputs': {'a': {'from': 'b'}, 'b': [1, 0, 0]}}";
  g_autoptr (InlayDocument) a = test_exhibit ("super_shader", first, .nodes = maps);
  g_autoptr (InlayDocument) b = test_exhibit ("super_shader", second, .nodes = maps);
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  InlayLikeness likeness;

  g_assert_true (inlay_compare_materials (a, inlay_document_find_node (a, "m"), b,
                                          inlay_document_find_node (b, "m"), assets, &likeness,
                                          NULL));
  return likeness;
}

static void
test_likeness (void)
{
  static const float texel[] = { 1, 0.5f, 0, 1 };

  test_write_image ("a.png", 1, 1, texel);
  test_write_image ("b.png", 1, 1, texel);
  g_assert_cmpint (compare (SUPER, SUPER), ==, INLAY_EQUAL);
  g_assert_cmpint (compare ("'emit': 0.5", "'emit': [0.5, 0.5, 0.5], 'mask': 1"), ==, INLAY_EQUAL);
  g_assert_cmpint (compare ("'emit': {'from': 'a'}", "'emit': {'from': 'a'}"), ==, INLAY_EQUAL);

  g_assert_cmpint (compare ("'emit': 0.5", "'emit': 1"), ==, INLAY_SIMILAR);
  g_assert_cmpint (compare (SUPER, "'diffuse': 1, 'emit': 1, 'reflect': 1"), ==, INLAY_SIMILAR);
  g_assert_cmpint (compare ("'emit': {'from': 'a'}", "'emit': {'from': 'b'}"), ==, INLAY_SIMILAR);
  g_assert_cmpint (compare ("'emit': {'from': 'dim'}", "'emit': {'from': 'red'}"), ==,
                   INLAY_SIMILAR);
  g_assert_cmpint (
      compare ("'normal_bump_map': 'a.png'", "'normal_bump_map': 'b.png', 'bump_map_scale': 1"), ==,
      INLAY_SIMILAR);

  g_assert_cmpint (compare ("", "'emit': 1"), ==, INLAY_DIFFERENT);
  g_assert_cmpint (compare ("", "'transmit': 0.1"), ==, INLAY_DIFFERENT);
  g_assert_cmpint (compare ("", "'specular': 0"), ==, INLAY_DIFFERENT);
  g_assert_cmpint (compare ("", "'normal_bump_map': 'a.png'"), ==, INLAY_DIFFERENT);
  g_assert_cmpint (compare ("'emit': 1", "'emit': {'from': 'a'}"), ==, INLAY_DIFFERENT);
}

static guint
count_notes (const char *inputs, const char *slots)
{
  g_autoptr (InlayDocument) document = test_exhibit ("super_shader", inputs, .slots = slots);
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (GPtrArray) findings = inlay_findings_new ();

  inlay_check_document (document, assets, findings);
  for (guint i = 0; i < findings->len; i++) {
    const InlayFinding *finding = findings->pdata[i];

    g_assert_cmpstr (finding->code, ==, "implausible-values");
    g_assert_cmpstr (finding->node, ==, "r");
  }
  return inlay_findings_count (findings, INLAY_SEVERITY_INFO);
}

static void
test_too_bright_within (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'groups': {'g': {'outputs': [{'name': 'o', 'type': 'reflectance', 'value': {'from': 's'}}],"
      "  'nodes': {'s': {'type': 'super_shader', 'inputs': {'diffuse': 0.9}}}}},"
      "'nodes': {'dim': {'type': 'super_shader'}, 'bright': {'type': 'super_shader'},"
      "  'd': {'type': 'decal', 'inputs': {'base_color': 0.7, 'base_reflectance': {'from': 'dim'},"
      "    'decal_color': 0.8, 'decal_reflectance': {'from': 'bright'}}}}");
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (GPtrArray) findings = inlay_findings_new ();

  inlay_check_document (document, assets, findings);
  g_assert_cmpuint (findings->len, ==, 2);
  g_assert_cmpstr (((const InlayFinding *) findings->pdata[0])->node, ==, "g/s");
  g_assert_cmpstr (((const InlayFinding *) findings->pdata[1])->node, ==, "bright");
}

static void
test_too_bright (void)
{
  g_assert_cmpuint (count_notes ("'diffuse': 0.7, 'specular': 0.1, 'transmit': 0.2", NULL), ==, 0);
  g_assert_cmpuint (count_notes ("'diffuse': [0.7, 0, 0], 'transmit': [0, 0.7, 0]", NULL), ==, 0);
  g_assert_cmpuint (count_notes ("'diffuse': [0, 0, 0.7], 'transmit': 0.1", NULL), ==, 1);
  g_assert_cmpuint (count_notes ("", "'color': 0.7"), ==, 0);
  g_assert_cmpuint (count_notes ("", "'color': 0.8"), ==, 1);
  g_assert_cmpuint (count_notes ("", NULL), ==, 1);
}

#define UNLIT "'emission': [0, 0.1, 0.2], 'reflective': [1, 0.5, 0], 'reflectivity': 0.4"
#define LAMBERT UNLIT ", 'diffuse': [0.5, 0.25, 0], 'ambient': [0.1, 0.2, 0.3]"
#define SHINY LAMBERT ", 'specular': [0.2, 0.3, 0.4], 'shininess': 6"

static void
test_collada_lights (void)
{
  const Exhibit constant = { "collada_constant", UNLIT, .sun = SUN };
  const Exhibit lambert = { "collada_lambert", LAMBERT, .sun = SUN };
  const Exhibit phong = { "collada_phong", SHINY, .sun = SUN };
  const Exhibit blinn = { "collada_blinn", SHINY, .sun = SUN };

  assert_shows (&constant, CPU_GLOBAL, 1e-4, 0, 0.1, 0.2);
  assert_shows (&lambert, CPU_GLOBAL, 1e-4, 0.4, 0.3, 0.2);
  assert_shows (&phong, CPU_GLOBAL, 1e-4, 0.4 + 0.2 * PHONG (6), 0.3 + 0.3 * PHONG (6),
                0.2 + 0.4 * PHONG (6));
  assert_shows (&blinn, CPU_GLOBAL, 1e-4, 0.4 + 0.2 * BLINN (6), 0.3 + 0.3 * BLINN (6),
                0.2 + 0.4 * BLINN (6));
}

static void
test_collada_environment (void)
{
  const Exhibit blinn = { "collada_blinn", .inputs = SHINY };
  const Exhibit plain = { "collada_lambert", .inputs = "'diffuse': 0.3, 'index_of_refraction': 0" };
  const Exhibit glassy = { "collada_constant", UNLIT ", 'index_of_refraction': 1.5",
                           .object = SLANTED };
  const double fresnel = 0.04 + 0.96 / 32;

  assert_shows (&blinn, CPU_GLOBAL, 0.003, 0.1 + 0.4, 0.1 + 0.2 + 0.2, 0.2 + 0.3);
  assert_shows (&plain, CPU_GLOBAL, 0.003, GREY (0.3));
  assert_shows (&glassy, CPU_GLOBAL, 0.003, 0.4 + 0.6 * fresnel, 0.3 + 0.8 * fresnel,
                0.2 + fresnel);
}

static void
test_collada_transparency (void)
{
  static const struct {
    const char *inputs;
    float opacity[3];
  } cases[] = {
    { "'opaque': 'a_one'", { GREY (0.48f) } },
    { "'opaque': 'a_zero'", { GREY (0.52f) } },
    { "'opaque': 'rgb_one'", { 0.8f, 0.4f, 0 } },
    { "'opaque': 'rgb_zero'", { 0.2f, 0.6f, 1 } },
    { "'invert': true", { GREY (0.12f) } },
    { "'opaque': 'rgb_zero', 'invert': true, 'material_alpha': 0.5", { 0.4f, 0.45f, 0.5f } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *node = g_strdup_printf (
        "'t': {'type': 'collada_transparency', 'inputs': {'transparent': [1, 0.5, 0],"
        "'transparent_alpha': 0.6, 'transparency': 0.8, %s}}",
        cases[i].inputs);
    g_autoptr (InlayDocument) document = test_exhibit (
        "constant", "'color': 0.9", .nodes = node, .slots = "'transparency': {'from': 't'}",
        .surroundings = "'environment': {'color': 0}, 'background': [0.4, 0.4, 0.4, 0.5]");
    g_autoptr (GArray) ways = test_probe_at (document, 0.5f, 0.5f);
    const float *o = cases[i].opacity;
    const double covered = 0.212671 * o[0] + 0.715160 * o[1] + 0.072169 * o[2];

    assert_probed (ways, opacity, o[0], o[1], o[2]);
    assert_probed (ways, through, 1 - o[0], 1 - o[1], 1 - o[2]);
    /* The frame holds 0.2, with an alpha of 0.5. */
    for (Method method = CPU_GLOBAL; method < N_METHODS; method++) {
      g_autoptr (InlayPicture) picture = test_render (document, method, 1, 1);

      assert_mean (picture, 0, 0, 1, 1e-5, 0.2 + 0.7 * o[0], 0.2 + 0.7 * o[1], 0.2 + 0.7 * o[2]);
      g_assert_cmpfloat_with_epsilon (picture->pixels[3], 0.5 + 0.5 * covered, 1e-5);
    }
  }
}

/* The file holds 128, which is sRGB for 0.2159. */
static void
test_maps (void)
{
  static const float texel[] = { GREY (0.21586f), 1 };

  test_write_image ("grey.png", 1, 1, texel);

  g_autoptr (InlayDocument) document = test_exhibit (
      "collada_lambert", "'diffuse': {'from': 'i'}, 'emission': {'from': 'i'}",
      .nodes =
          "'i': {'type': 'image', 'inputs': {'file': 'grey.png'}}, 't': {'type':"
          "'collada_transparency', 'inputs': {'transparent': {'from': 'i'}, 'opaque': 'rgb_one'}}",
      .slots = "'transparency': {'from': 't'}");
  g_autoptr (GArray) ways = test_probe_at (document, 0.5f, 0.5f);

  assert_probed (ways, albedo, GREY (0.21586f));
  assert_probed (ways, emission, GREY (0.21586f));
  assert_probed (ways, opacity, GREY (128 / 255.0f));
}

/* With their defaults, under a sun and a uniform environment together. */
static void
test_classic_set (void)
{
  const double color[] = { 1, 0.5, 0 };
  const double n[] = { 0.13764, 0.128079, 0.156556 };
  const double k[] = { 3.75633, 4.37743, 2.3437 };
  static const char *const types[] = {
    "plastic", "phong", "metal", "mirror", "glass", "conductor"
  };
  double expected[G_N_ELEMENTS (types)][3];

  for (guint i = 0; i < 3; i++) {
    const double c = color[i];
    const double silver = (pow (n[i] - 1, 2) + k[i] * k[i]) / (pow (n[i] + 1, 2) + k[i] * k[i]);

    expected[0][i] = c * (1 + 0.75 * 0.8) + 0.5 * BLINN (10);
    expected[1][i] = c * (1 + 0.75 * 0.8) + 0.5 * PHONG (10);
    expected[2][i] = c * (1 + BLINN (4));
    expected[3][i] = c * (0.1 + 0.1 * 0.8) + 0.8 * BLINN (16) + 0.8;
    expected[4][i] = c * 0.9 + 0.5 * BLINN (10) + 0.1;
    expected[5][i] = c * (0.1 + 0.1 * 0.8) + silver * (0.8 * BLINN (10) + 0.8);
  }
  for (guint i = 0; i < G_N_ELEMENTS (types); i++) {
    const Exhibit exhibit = { types[i], "'color': [1, 0.5, 0]", .sun = SUN,
                              .surroundings = "'environment': {'color': [1, 1, 1]}" };

    test_assert_shows (types[i], &exhibit, CPU_GLOBAL, expected[i], 0.003);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/super-shader/lights", test_super_shader_lights);
  g_test_add_func ("/super-shader/environment", test_super_shader_environment);
  g_test_add_func ("/super-shader/transmit", test_super_shader_transmit);
  g_test_add_func ("/super-shader/maps", test_super_shader_maps);
  g_test_add_func ("/super-shader/masked-decal", test_masked_decal);
  g_test_add_func ("/super-shader/masked-under-decal", test_masked_under_decal);
  g_test_add_func ("/super-shader/parallax", test_parallax);
  g_test_add_func ("/super-shader/black-terms-vanish", test_black_terms_vanish);
  g_test_add_func ("/super-shader/likeness", test_likeness);
  g_test_add_func ("/super-shader/too-bright", test_too_bright);
  g_test_add_func ("/super-shader/too-bright-within", test_too_bright_within);
  g_test_add_func ("/collada/lights", test_collada_lights);
  g_test_add_func ("/collada/environment", test_collada_environment);
  g_test_add_func ("/collada/transparency", test_collada_transparency);
  g_test_add_func ("/collada/maps", test_maps);
  g_test_add_func ("/classic/defaults", test_classic_set);
  return test_run ();
}
