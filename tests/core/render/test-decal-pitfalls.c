/* What usually goes wrong with decals, each on both back ends. Four more are beside their nodes:
 * true size in /projection/cone and /sticker/cube, the far wall in /projection/first-surface, the
 * 360° seam in /projection/seam, and emboss or gloss alone in test-restyle.c. */
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <math.h>

#include "core/graph/srgb.h"
#include "tests/core/render/shots.h"

#define NODE(name, type, inputs) "'" name "': {'type': '" type "', 'inputs': {" inputs "}},"
#define LINK(input, from) "'" input "': {'from': '" from "'}"
#define MATERIAL(inputs) "'m': {'type': 'material', 'inputs': {" inputs "}}"
#define WEARS MATERIAL (LINK ("reflectance", "d"))
#define ART NODE ("art", "image", "'file': 'art.png'")
/* Nothing here is lit, and a sun would need shaders for its shadows. */
#define ON_PLANE(camera)                                                                           \
  "}, 'scene': {'objects': [{'mesh': 'plane'}], 'lights': [], 'environment': {'color': 0}," camera \
  "}"

/* Returns 0xAARRGGBB for a pixel, counted from the bottom left. */
typedef guint32 (*Paint) (guint x, guint y, guint32 data);

/* Not through a picture, which cannot hold colour under alpha 0. */
static void
write_art (const char *name, guint width, guint height, Paint paint, guint32 data)
{
  g_autofree char *path = test_scratch_path (name);
  g_autoptr (GdkPixbuf) art =
      gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, (int) width, (int) height);
  guint32 *pixels = (guint32 *) gdk_pixbuf_get_pixels (art);

  for (guint i = 0; i < width * height; i++) {
    const guint32 pixel = paint (i % width, height - 1 - i / width, data);

    pixels[i] = GUINT32_TO_BE (pixel << 8 | pixel >> 24);
  }
  g_assert_true (gdk_pixbuf_save (art, path, "png", NULL, NULL));
}

/* Renders @text with @hidden under its artwork's clear pixels. Black there must give the same. */
static InlayPicture *
render_hiding (const char *text, Method method, Paint paint, guint32 hidden)
{
  InlayPicture *pictures[2];

  for (guint i = 0; i < 2; i++) {
    write_art ("art.png", 40, 40, paint, i == 0 ? 0 : hidden);

    g_autoptr (InlayDocument) document = test_document ("%s", text);

    pictures[i] = test_render (document, method, 16, 1);
  }
  g_assert_cmpfloat (test_difference (pictures[0], pictures[1]), ==, 0);
  inlay_picture_free (pictures[0]);
  return pictures[1];
}

/* A quarter is white, in upright lines two pixels wide. The rest is @between. */
static guint32
paint_lines (guint x, guint y, guint32 between)
{
  return x % 8 < 2 ? 0xffffffff : between;
}

static void
test_halo (gconstpointer method)
{
  static const char text[] = "'nodes': {" ART NODE (
      "d", "decal",
      LINK ("selector", "art.alpha") "," LINK ("decal_color", "art") ", 'base_color': [0, 1, 0]")
      WEARS ON_PLANE (FRONT_CAMERA);
  g_autoptr (InlayPicture) picture =
      render_hiding (text, GPOINTER_TO_UINT (method), paint_lines, 0x00ff00ff);

  assert_mean (picture, 0, 0, 16, 0.01, 0.25, 1, 0.25);
}

/* Tilted normals, cut out in lines. */
static guint32
paint_normals (guint x, guint y, guint32 hidden)
{
  return x % 8 < 4 ? 0xffc080ee : hidden;
}

static void
test_relief_halo (gconstpointer method)
{
  static const char text[] =
      "'nodes': {" ART NODE ("map", "normal_map", LINK ("map", "art")) NODE ("matte", "matte", "")
          NODE ("d", "decal",
                LINK ("selector", "art.alpha") "," LINK ("decal_displacement", "map") "," LINK (
                    "decal_reflectance", "matte") ", 'base_color': 0") WEARS
      "}, 'scene': {'objects': [{'mesh': 'plane'}], 'environment': {'color': 0},"
      "'lights': [{'direction': [1, 0, 1]}]," FRONT_CAMERA "}";
  g_autoptr (InlayPicture) picture =
      render_hiding (text, GPOINTER_TO_UINT (method), paint_normals, 0x00ffffff);

  g_assert_cmpfloat (test_pixel (picture, 0, 8)[0], >, 0.5);
}

/* Half of a white label over clear red film is half white, with no red in it. */
static void
test_fringe (gconstpointer method)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {" NODE ("d", "decal",
                         "'selector': 0.5, 'color_mode': 'over', 'decal_color': 1,"
                         "'decal_transparency': 1, 'base_color': [1, 0, 0], 'base_transparency': 0")
          WEARS ON_PLANE (FRONT_CAMERA));
  g_autoptr (InlayPicture) picture = test_render (document, GPOINTER_TO_UINT (method), 4, 1);

  assert_mean (picture, 0, 0, 4, 1e-3, 0.5, 0.5, 0.5);
}

static guint32
paint_swatches (guint x, guint y, guint32 unused)
{
  const guint32 step = 16 * (y / 4) + x / 4;

  return 0xff000000 | step << 16 | (255 - step) << 8 | (step * 7 & 255);
}

static void
test_swatches (gconstpointer method)
{
  write_art ("art.png", 64, 64, paint_swatches, 0);

  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {" ART NODE ("s", "planar_space", "'size': [2, 2]")
          NODE ("d", "decal", LINK ("decal_texture_space", "s") "," LINK ("decal_color", "art"))
              WEARS ON_PLANE (FRONT_CAMERA));
  g_autoptr (InlayPicture) picture = test_render (document, GPOINTER_TO_UINT (method), 64, 1);

  for (guint i = 0; i < 3 * 256; i++) {
    const guint x = i / 3 % 16 * 4 + 2, y = i / 48 * 4 + 2, channel = i % 3;
    const double step = paint_swatches (x, y, 0) >> (16 - 8 * channel) & 255;
    const double shown = test_pixel (picture, x, 63 - y)[channel];

    g_assert_cmpfloat (shown, >, inlay_srgb_decode ((step - 0.5) / 255));
    g_assert_cmpfloat (shown, <, inlay_srgb_decode ((step + 0.5) / 255));
  }
}

static guint32
paint_corner (guint x, guint y, guint32 unused)
{
  return x >= 1000 && y >= 1000 ? 0x33ff6600 : 0xff0000ff;
}

/* An image this large is packed. The view is 16 of its pixels wide, in the top right corner. */
static void
test_large_image (gconstpointer method)
{
  write_art ("art.png", 1040, 1040, paint_corner, 0);

  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {" ART NODE (
          "d", "decal",
          LINK ("selector", "art.alpha") ", 'base_color': 0," LINK ("decal_color", "art"))
                         WEARS ON_PLANE ("'camera': {'position': [0.96, 0.96, 5], 'target': [0.96, "
                                         "0.96, 0], 'height': 0.03}"));
  g_autoptr (InlayPicture) picture = test_render (document, GPOINTER_TO_UINT (method), 32, 1);

  assert_mean (picture, 0, 0, 32, 1e-4, 0.2, 0.2 * 0.132868, 0);
}

/* At 83° a pixel is one stroke wide and eight long. A round filter would leave an even grey. */
static void
test_grazing (gconstpointer method)
{
  write_art ("art.png", 64, 64, paint_lines, 0xff000000);

  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {" ART NODE ("d", "decal", LINK ("decal_color", "art")) WEARS ON_PLANE (
          "'camera': {'position': [0, -7.937, 1], 'target': [0, 0, 0], 'height': 2}"));
  g_autoptr (InlayPicture) picture = test_render (document, GPOINTER_TO_UINT (method), 64, 1);

  for (guint x = 0; x < 64; x++)
    g_assert_cmpfloat_with_epsilon (test_pixel (picture, x, 32)[0], x % 8 < 2, 0.15);
}

#define SELECTS(from) NODE ("d", "decal", LINK ("selector", from) ", 'base_color': 0") WEARS
#define MASKED NODE ("state", "transparency_state", "'mode': 'masked'")

/* The lines are an eighth of a pixel wide, and out of step with the pixels. */
static void
test_thin_masks (gconstpointer method)
{
  static const char *const ways[] = {
    SELECTS ("art.alpha"),
    NODE ("cut", "compare", LINK ("a", "art.alpha")) SELECTS ("cut"),
    NODE ("cut", "smoothstep", LINK ("x", "art.alpha") ", 'low': 0.45, 'high': 0.55")
        SELECTS ("cut"),
    MASKED MATERIAL (LINK ("state", "state") "," LINK ("transparency", "art.alpha")),
    MASKED NODE ("d", "decal", LINK ("selector", "art.alpha") ", 'base_transparency': 0")
        MATERIAL (LINK ("state", "state") "," LINK ("reflectance", "d")),
    NODE ("leaf", "super_shader",
          "'diffuse': 0, 'specular': 0, 'emit': 1," LINK ("mask", "art.alpha"))
        MATERIAL (LINK ("reflectance", "leaf")),
    /* A quarter of a normal variable is over 0.674 deviations above its mean. */
    MASKED NODE ("n", "fractal_noise", "'frequency': 99")
        NODE ("cut", "compare", LINK ("a", "n") ", 'b': 0.612")
            MATERIAL (LINK ("state", "state") "," LINK ("transparency", "cut")),
  };

  write_art ("art.png", 296, 296, paint_lines, 0);
  for (guint i = 0; i < G_N_ELEMENTS (ways); i++) {
    g_autoptr (InlayDocument) document =
        test_document ("'nodes': {" ART "%s" ON_PLANE (FRONT_CAMERA), ways[i]);
    g_autoptr (InlayPicture) picture = test_render (document, GPOINTER_TO_UINT (method), 19, 8);

    assert_mean (picture, 0, 0, 19, 0.03, 0.25, 0.25, 0.25);
  }
}

static void
assert_even (const InlayPicture *picture, guint side, double least, double most)
{
  for (guint i = 0; i < side * side; i++) {
    g_assert_cmpfloat (test_pixel (picture, i % side, i / side)[0], >=, least);
    g_assert_cmpfloat (test_pixel (picture, i % side, i / side)[0], <=, most);
  }
}

#define ABOVE(from, level)                                                                         \
  NODE ("cut", "compare", LINK ("a", from) ", 'b': " #level) SELECTS ("cut")
#define EASED(from, low, high)                                                                     \
  NODE ("cut", "smoothstep", LINK ("x", from) ", 'low': " #low ", 'high': " #high) SELECTS ("cut")

static guint32
paint_greys (guint x, guint y, guint32 unused)
{
  return 0xff000000 | (x % 8 < 2 ? 77 : 0) << 16 | (153 + (x * 37 + y * 11) % 77) << 8;
}

/* One sample of each pixel, which spans about five lines, shows their share. */
static void
test_thresholds (gconstpointer method)
{
  static const struct {
    const char *nodes;
    double least, most;
  } ways[] = {
    { ABOVE ("art.alpha", 0.5), 0.1, 0.4 },
    { MASKED NODE ("d", "decal", LINK ("selector", "art.alpha") ", 'base_color': 0")
          MATERIAL (LINK ("state", "state") "," LINK ("reflectance", "d")),
      0.2, 0.3 },
    { NODE ("drawn", "svg", "'file': 'art.svg'") EASED ("drawn.alpha", 0.45, 0.55), 0.2, 0.3 },
    { NODE ("lines", "waves", "'profile': 'stripes', 'duty': 0.25, 'frequency': 37")
          NODE ("gaps", "invert", LINK ("x", "lines")) ABOVE ("gaps", 0.5),
      0.7, 0.8 },
    { NODE ("n", "fractal_noise", "'frequency': 99") ABOVE ("n", 0.8333), 0.022, 0.024 },
    /* The first step is at 0.5 where the noise is two deviations above its mean. */
    { NODE ("n", "fractal_noise", "'frequency': 99")
          NODE ("first", "smoothstep", LINK ("x", "n") ", 'low': 0.7333, 'high': 0.9333")
              ABOVE ("first", 0.5),
      0.021, 0.025 },
    { NODE ("n", "cell_noise", "'frequency': 99") ABOVE ("n", 0.9), 0.09, 0.11 },
    { NODE ("cut", "remap", LINK ("x", "art.alpha") ", 'from_low': 0.45, 'from_high': 0.55")
          SELECTS ("cut"),
      0.1, 0.4 },
    { NODE ("cut", "levels", LINK ("color", "art.alpha") ", 'black': 0.5, 'gamma': 2")
          SELECTS ("cut"),
      0.1, 0.4 },
    { NODE ("first", "ramp", LINK ("x", "art.alpha") ", 'stops': [[0.7, 0], [0.7, 1]]")
          EASED ("first", 0.45, 0.55),
      0.1, 0.4 },
    /* No texel of these comes near the threshold. */
    { EASED ("greys.r", 0.45, 0.55), 0, 0 },
    { EASED ("greys.g", 0.45, 0.55), 1, 1 },
  };

  write_art ("art.png", 296, 296, paint_lines, 0);
  write_art ("greys.png", 296, 296, paint_greys, 0);
  g_free (test_write_file (
      "art.svg",
      "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 148 148'><path "
      "d='M0 74H148' stroke='red' stroke-width='148' stroke-dasharray='1 3'/></svg>",
      -1));
  for (guint i = 0; i < G_N_ELEMENTS (ways); i++) {
    g_autoptr (InlayDocument) document =
        test_document ("'nodes': {" ART NODE ("greys", "image",
                                              "'file': 'greys.png'") "%s" ON_PLANE (FRONT_CAMERA),
                       ways[i].nodes);
    g_autoptr (InlayPicture) picture = test_render (document, GPOINTER_TO_UINT (method), 7, 1);

    g_test_message ("%s", ways[i].nodes);
    assert_even (picture, 7, ways[i].least - 1e-4, ways[i].most + 1e-4);
  }
}

/* From afar, a threshold leaves lettering as much ink as it has without one. */
static void
test_small_text (gconstpointer method)
{
  static const char *const ways[] = { SELECTS ("words"), ABOVE ("words", 0.5) };
  InlayPicture *pictures[2];

  for (guint i = 0; i < 2; i++) {
    g_autoptr (InlayDocument) document = test_document (
        "'nodes': {" NODE ("words", "text", "'text': 'lilt\\nlilt'") "%s" ON_PLANE (FRONT_CAMERA),
        ways[i]);

    pictures[i] = test_render (document, GPOINTER_TO_UINT (method), 3, 1);
  }
  g_assert_cmpfloat (test_pixel (pictures[1], 1, 1)[0], >, 0.05);
  g_assert_cmpfloat (test_difference (pictures[0], pictures[1]), <, 0.005);
  inlay_picture_free (pictures[0]);
  inlay_picture_free (pictures[1]);
}

/* The stem of an I is a sixth of a pixel wide, and its distance averages far above zero. */
static void
test_text_distance (gconstpointer method)
{
  static const char *const ways[] = { SELECTS ("words"), EASED ("words.distance", 0.001, -0.001) };
  double ink[2] = { 0 };

  for (guint i = 0; i < 2; i++) {
    g_autoptr (InlayDocument) document = test_document (
        "'nodes': {" NODE ("words", "text", "'text': 'I I I'") "%s" ON_PLANE (FRONT_CAMERA),
        ways[i]);
    g_autoptr (InlayPicture) picture =
        test_render (document, GPOINTER_TO_UINT (method), i == 0 ? 64 : 4, i == 0 ? 1 : 256);

    for (guint j = 0; j < picture->width * picture->height; j++)
      ink[i] += picture->pixels[(gsize) 4 * j] / (double) (picture->width * picture->height);
  }
  g_assert_cmpfloat (ink[0], >, 0.03);
  g_assert_cmpfloat_with_epsilon (ink[1], ink[0], 0.1 * ink[0]);
}

/* The projectors lie at different depths, and the lower one's is the nearer to one camera. */
static void
test_order (gconstpointer method)
{
  static const char *const cameras[] = { "0, 0, 5", "4, 1, 0.5", "-1, 2, -4" };

  for (guint i = 0; i < G_N_ELEMENTS (cameras); i++) {
    g_autoptr (InlayDocument) document = test_document (
        "'nodes': {" NODE ("near", "planar_space", "'origin': [0, 0, 0.5]")
            NODE ("far", "planar_space", "'origin': [0, 0, -0.5]") NODE (
                "low", "decal", LINK ("decal_texture_space", "near") ", 'decal_color': [1, 0, 0]")
                NODE ("d", "decal",
                      LINK ("decal_texture_space",
                            "far") ", 'decal_color': [0, 1, 0]," LINK ("base_reflectance", "low"))
                    WEARS ON_PLANE (
                        "'camera': {'position': [%s], 'target': [0, 0, 0], 'height': 0.05}"),
        cameras[i]);
    g_autoptr (InlayPicture) picture = test_render (document, GPOINTER_TO_UINT (method), 4, 1);

    assert_mean (picture, 0, 0, 4, 1e-4, 0, 1, 0);
  }
}

static guint32
paint_flat (guint x, guint y, guint32 color)
{
  return 0xff000000 | color;
}

/* Each of 1,024 decals fills the middle of a cell of four pixels. The images' sides run from 2 to
 * 512, and are odd as often as even. */
static void
test_many_images (gconstpointer method)
{
  g_autoptr (GString) nodes = g_string_new (NULL);

  for (guint i = 0; i < 200; i++) {
    g_autofree char *name = g_strdup_printf ("%u.png", i);

    write_art (name, i == 100 ? 512 : 2 + i % 37, i == 100 ? 512 : 2 + i % 23, paint_flat, i << 16);
    g_string_append_printf (nodes, NODE ("art%u", "image", "'file': '%s'"), i, name);
  }
  for (guint i = 0; i < 1024; i++) {
    const guint row = i / 32;

    g_string_append_printf (
        nodes,
        NODE ("s%u", "planar_space", "'origin': [%g, %g, 0], 'size': [0.03125, 0.03125]")
            NODE ("d%u", "decal",
                  LINK ("decal_texture_space", "s%u") "," LINK ("decal_color", "art%u") "," LINK (
                      "base_reflectance", "d%u")),
        i, (i % 32 - 15.5) / 16, (15.5 - row) / 16, i, i, i % 200, i + 1);
  }

  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {%s" NODE ("d1024", "constant", "'color': [0, 0, 1]")
                         MATERIAL (LINK ("reflectance", "d0")) ON_PLANE (FRONT_CAMERA),
                     nodes->str);
  g_autoptr (InlayPicture) picture = test_render (document, GPOINTER_TO_UINT (method), 128, 1);

  for (guint i = 0; i < 1024; i++) {
    assert_mean (picture, i % 32 * 4 + 1, i / 32 * 4 + 1, 2, 1e-4,
                 inlay_srgb_decode (i % 200 / 255.0), 0, 0);
    assert_mean (picture, i % 32 * 4, i / 32 * 4, 1, 1e-4, 0, 0, 1);
  }
}

/* At u = 0.4: m = 0.4 and c = 0.16. */
static void
test_graph_in_every_slot (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {" NODE ("at", "coordinates", "")
          NODE ("d", "decal",
                LINK ("selector", "at.u") "," LINK ("decal_color", "at.u") "," LINK (
                    "decal_transparency", "at.u") "," LINK ("decal_displacement",
                                                            "at.u") ", 'base_color': 0") WEARS "}");
  g_autoptr (GArray) ways = test_probe_at (document, 0.4f, 0.5f);

  assert_probed (ways, emission, 0.064f, 0.064f, 0.064f);
  assert_probed (ways, height, 0.064f);
}

/* The map leans the normal by (0.6, 0.2) along u and v, and the ramp back by 0.25 along u. */
static void
assert_leans (const char *space, const char *inputs, const float u[2], const float v[2])
{
  const InlayProbePoint point = inlay_probe_point_on_patch (0, 0);
  const float length = sqrtf (0.35f * 0.35f + 0.2f * 0.2f + 1);
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {" NODE ("s", "%s", "%s") NODE ("at", "coordinates", "")
          NODE ("map", "normal_map", "'map': [0.8, 0.6, 1]")
              NODE ("ramp", "displace", LINK ("height", "at.u") ", 'scale': 0.25")
                  NODE ("both", "add_displacement", LINK ("a", "map") "," LINK ("b", "ramp")) NODE (
                      "d", "decal",
                      LINK ("decal_texture_space", "s") "," LINK ("decal_displacement", "both"))
                      WEARS "}",
      space, inputs);
  g_autoptr (GArray) ways = test_probe_quickly (document, NULL, 0, &point, 1);

  g_test_message ("%s: %s", space, inputs);
  assert_probed (ways, normal, (0.35f * u[0] + 0.2f * v[0]) / length,
                 (0.35f * u[1] + 0.2f * v[1]) / length, 1 / length);
}

static void
test_turned_relief (void)
{
  static const char *const spaces[][2] = {
    { "planar_space", "'origin': [0, 0, 0]" },
    { "sticker_space", "'origin': [0, 0, 0]" },
    { "box_space", "'origin': [0, 0, -0.5]" },
    { "camera_space", "'origin': [0, 0, 2], 'target': [0, 0, 0]" },
    { "cylindrical_space", "'origin': [0, 0, -1], 'radius': 1" },
    { "conical_space", "'origin': [0, 0, -1], 'radius': 1, 'taper': 0" },
    { "spherical_space", "'origin': [0, 0, -1], 'radius': 1" },
  };
  static const struct {
    const char *inputs;
    float u[2], v[2];
  } poses[] = {
    { "'up': [0, 1, 0], 'size': [1, 1]", { 1, 0 }, { 0, 1 } },
    { "'up': [1, 0, 0], 'size': [1, 1]", { 0, -1 }, { 1, 0 } },
    { "'up': [0, 1, 0], 'size': [-1, 1]", { -1, 0 }, { 0, 1 } },
    { "'up': [0.6, 0.8, 0], 'size': [1, -1]", { 0.8f, -0.6f }, { -0.6f, -0.8f } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (spaces); i++) {
    for (guint j = 0; j < G_N_ELEMENTS (poses); j++) {
      g_autofree char *inputs = g_strconcat (spaces[i][1], ",", poses[j].inputs, NULL);

      assert_leans (spaces[i][0], inputs, poses[j].u, poses[j].v);
    }
  }
  assert_leans ("uv_space", "'scale': [-1, 1]", poses[2].u, poses[2].v);
  assert_leans ("transform_space", "'rotation': -90", poses[1].u, poses[1].v);
}

static void
add_on_both (const char *name, GTestDataFunc test)
{
  for (Method method = CPU_DIRECT; method <= GL_DIRECT; method++) {
    g_autofree char *path =
        g_strconcat ("/decal-pitfalls/", name, method == GL_DIRECT ? "/gl" : "/cpu", NULL);

    g_test_add_data_func (path, GUINT_TO_POINTER (method), test);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  add_on_both ("halo", test_halo);
  add_on_both ("relief-halo", test_relief_halo);
  add_on_both ("fringe", test_fringe);
  add_on_both ("swatches", test_swatches);
  add_on_both ("large-image", test_large_image);
  add_on_both ("grazing", test_grazing);
  add_on_both ("thin-masks", test_thin_masks);
  add_on_both ("thresholds", test_thresholds);
  add_on_both ("small-text", test_small_text);
  add_on_both ("text-distance", test_text_distance);
  add_on_both ("order", test_order);
  add_on_both ("many-images", test_many_images);
  g_test_add_func ("/decal-pitfalls/graph-in-every-slot", test_graph_in_every_slot);
  g_test_add_func ("/decal-pitfalls/turned-relief", test_turned_relief);
  return test_run ();
}
