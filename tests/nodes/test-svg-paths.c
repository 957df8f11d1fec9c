/* The svg node close up, against librsvg's own picture of the same small windows. */
#include <librsvg/rsvg.h>
#include <math.h>

#include "core/assets/image/texture-load.h"
#include "core/kernels/path-codes.h"
#include "tests/support/shading.h"

/* The page, in its own units. */
#define PAGE 100
#define SURVEY_PIXELS 200
#define N_WINDOWS 40
/* A window is 1.6 texels wide. */
#define WINDOW_PIXELS 8
#define PIXEL 0.01
#define OVERSAMPLING 8
#define N_POINTS (N_WINDOWS * WINDOW_PIXELS * WINDOW_PIXELS)
/* Of a pixel that an edge crosses: a fiftieth of a texel. */
#define WORST_ERROR 0.1
#define MEAN_ERROR 0.004

typedef struct {
  const char *name;
  const char *body;
  /* What it should look like, if that is not left to librsvg. */
  const char *twin;
} Drawing;

#define BLEND(x, mode)                                                                             \
  "<ellipse cx='" #x "' cy='45' rx='4' ry='9' style='mix-blend-mode:" mode "'/>"
#define DISC "<circle cx='50' cy='50' r='9'/>"
/* A shadow that is the same all round the disc, and ends beyond the page. */
#define FLOOD                                                                                      \
  "<filter id='f' filterUnits='userSpaceOnUse'><feFlood flood-color='#00f' flood-opacity='.4' "    \
  "result='s'/>"
#define SHADOWED "<rect width='100' height='100' fill='#00f' opacity='.4'/>" DISC

static const Drawing exact[] = {
  { "fills", .body = "<rect x='10' y='10' width='40' height='40' fill='#d03020'/>"
                     "<circle cx='60' cy='60' r='25' fill='#2060d0' fill-opacity='.7'/>"
                     "<path d='M60 10L90 12L60 14Z' fill='#080'/>"
                     "<path d='M20 55l12 40l-30-25h36l-30 25z' fill-rule='evenodd' fill='#fa0'/>"
                     "<path d='M80 65l12 40l-30-25h36l-30 25z' fill='#0aa'/>" },
  { "strokes",
    .body = "<g fill='none' stroke='#a04' stroke-width='5'><path d='M5 5L30 9L8 25'/>"
            "<path d='M40 8Q70 0 60 30L80 10' stroke-linejoin='round' stroke-linecap='round'/>"
            "<path d='M10 40h20l-9 20z' stroke-linejoin='bevel' stroke-opacity='.5'/>"
            "<path d='M50 40l9 9' stroke-linecap='square' transform='skewX(20)'/>"
            "<path d='M5 95L95 70' stroke-width='.02'/></g>" },
  { "dashes", .body =
                  "<g fill='none' stroke='#04a' stroke-width='3'>"
                  "<rect x='9' y='9' width='40' height='31' stroke-dasharray='9 2 4' "
                  "stroke-dashoffset='3'/><circle cx='60' cy='70' r='20' stroke-dasharray='0 7' "
                  "stroke-linecap='round'/></g>" },
  { "text", .body = "<text x='10' y='70' font-size='3'>Small print</text>" },
  { "gradients",
    .body = "<linearGradient id='l' x2='.4' y2='.2' spreadMethod='reflect'>"
            "<stop stop-color='#f00'/><stop offset='.4' stop-color='#0f0' stop-opacity='.3'/>"
            "<stop offset='1' stop-color='#00f'/></linearGradient>"
            "<radialGradient id='r' fx='.3' fy='.4'><stop offset='.2' stop-color='#ff0'/>"
            "<stop offset='1' stop-color='#808'/></radialGradient>"
            "<rect x='5' y='5' width='70' height='40' fill='url(#l)'/>"
            "<ellipse cx='55' cy='60' rx='35' ry='25' fill='url(#r)' stroke='url(#l)' "
            "stroke-width='4' transform='rotate(9)'/>" },
  { "groups", .body = "<clipPath id='c'><circle cx='50' cy='50' r='35'/></clipPath>"
                      "<rect y='45' width='100' height='9' fill='#0a0'/><g clip-path='url(#c)'>"
                      "<g opacity='.6'><rect width='60' height='60' fill='#f00'/>"
                      "<rect x='40' y='40' width='60' height='60' fill='#00f'/></g></g>"
                      "<circle cx='20' cy='80' r='15' opacity='.4'/>" },
  { "nested-groups",
    .body = "<g opacity='.5'><circle r='49'/><g opacity='.5'><circle r='37' fill='red'/>"
            "<circle cx='20' r='25'/></g></g>" },
  { "masks",
    .body =
        "<style>.a,.b{mask:url(#m)}</style><linearGradient id='l'><stop stop-color='#fff'/>"
        "<stop offset='1' stop-color='#840'/></linearGradient>"
        "<mask id='m' maskUnits='userSpaceOnUse' x='0' y='0' width='99' height='99'>"
        "<circle cx='30' cy='30' r='25' fill='url(#l)'/><circle cx='30' cy='30' r='9'/></mask>"
        "<g fill='#08f'><g class='b' transform='translate(20 9)' opacity='.8'>"
        "<rect width='40' height='90'/><rect x='30' width='40' height='40' fill='red'/></g></g>" },
  { "blends", .body = "<path d='M0 20H99V50H0' fill='#d84'/><g fill='#39c'>" BLEND (5, "multiply")
                  BLEND (14, "screen") BLEND (23, "darken") BLEND (32, "lighten")
                      BLEND (41, "difference") BLEND (50, "exclusion") BLEND (59, "overlay")
                          BLEND (68, "hard-light") BLEND (77, "soft-light")
                              BLEND (86, "color-dodge") BLEND (95, "color-burn") "</g>" },
  { "nested-box-clip",
    .body = "<clipPath id='c' clipPathUnits='objectBoundingBox'><circle r='.8'/></clipPath>"
            "<g opacity='.8'><circle r='9'/><g clip-path='url(#c)' opacity='.9'>" DISC "</g></g>" },
  { "color-blends", .body = "<path d='M0 20H99V50H0' fill='#d84'/><g fill='#35f'>" BLEND (5, "hue")
                        BLEND (14, "saturation") BLEND (23, "color")
                            BLEND (32, "luminosity") "</g>" },
  { "bleed", .body = "<clipPath id='c'><rect width='60.33' height='40.77'/></clipPath>"
                     "<path d='M-9 -9H60.33V40.77H9z' clip-path='url(#c)'/>" },
  { "reused-masks",
    .body =
        "<mask id='m' maskUnits='userSpaceOnUse' x='-9' y='-9' width='99' height='99'>"
        "<circle cx='9' cy='9' r='12' fill='#ccc'/></mask>"
        "<symbol id='s' viewBox='0 0 20 20'><rect width='19' height='19' mask='url(#m)'/></symbol>"
        "<use href='#s' x='50' y='5' width='40' height='40' fill='red'/>"
        "<rect id='r' width='30' height='30' mask='url(#m)' transform='rotate(9)'/>"
        "<use href='#r' y='60' fill='#0a0'/><use href='#r' x='55' y='55' mask='url(#m)'/>" },
};

/* librsvg cannot draw these well in a small window, so each has a twin without the effect. */
static const Drawing effects[] = {
  { "inkscape-shadow",
    .body = FLOOD "<feComposite in='SourceGraphic' in2='s' operator='over'/></filter>"
                  "<g style='fill:red;filter:url(#f)'>" DISC "</g>",
    "<g fill='red'>" SHADOWED "</g>" },
  { "illustrator-shadow",
    .body = "<style>.c{fill:red}.c,.d{filter:url(#f)}</style>" FLOOD
            "<feMerge><feMergeNode in='s'/><feMergeNode in='SourceGraphic'/></feMerge></filter>"
            "<g class='c'>" DISC "</g>",
    "<g fill='red'>" SHADOWED "</g>" },
  { "figma-shadow",
    .body = FLOOD "<feColorMatrix in='SourceAlpha' result='hardAlpha' "
                  "values='0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 127 0'/>"
                  "<feComposite in='s' in2='hardAlpha' operator='out' result='e'/>"
                  "<feBlend mode='normal' in='SourceGraphic' in2='e'/></filter>"
                  "<g filter='url(#f)'>" DISC "</g>",
    SHADOWED },
  /* The shadow has the shape's own colour, so only the outline can differ. */
  { "figma-inner-shadow",
    .body = "<filter id='f'><feFlood flood-opacity='0' result='b'/>"
            "<feBlend in='SourceGraphic' in2='b' result='shape'/>"
            "<feColorMatrix in='SourceAlpha' result='hardAlpha' "
            "values='0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 127 0'/><feOffset dy='40'/>"
            "<feComposite in2='hardAlpha' operator='arithmetic' k2='-1' k3='1'/>"
            "<feColorMatrix values='0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0 0 0 1 0'/>"
            "<feBlend in2='shape'/></filter><g filter='url(#f)' fill='red'><path d='M40 40L60 "
            "45L48 60z'/></g>"
            "<path d='M0 0H9V9z'/>",
    "<path d='M40 40L60 45L48 60z' fill='red'/><path d='M0 0H9V9z'/>" },
  { "hard-shadow",
    .body = "<filter id='f' width='2' height='2'><feDropShadow dx='9' dy='5' stdDeviation='0' "
            "flood-color='#00f'/></filter><g filter='url(#f)' fill='red'>" DISC "</g>",
    "<circle cx='59' cy='55' r='9' fill='#00f'/><g fill='red'>" DISC "</g>" },
  { "filter-region",
    .body = "<filter id='f' filterUnits='userSpaceOnUse' width='74.4'><feOffset dx='9' dy='5'/>"
            "</filter><g filter='url(#f)'>" DISC "</g>",
    "<clipPath id='c'><rect width='64.4' height='99'/></clipPath><circle cx='59' cy='55' r='9' "
    "clip-path='url(#c)'/>" },
  /* In linear light, a grey of 0.213 is 127 in sRGB. */
  { "color-matrix",
    .body = "<filter id='f'><feColorMatrix type='saturate' values='0'/></filter>"
            "<filter id='g' color-interpolation-filters='sRGB'><feColorMatrix "
            "values='-1 0 0 0 1\n0 0 1 0 0\n0 0 0 0 .2\n0 0 0 .5 0'/></filter>"
            "<g filter='url(#f)' fill='red'>" DISC "</g>"
            "<path d='M5 5L40 9L9 30z' fill='#369' filter='url(#g)'/>",
    "<g fill='#7f7f7f'>" DISC "</g><path d='M5 5L40 9L9 30z' fill='#c93' opacity='.5'/>" },
  { "transfer",
    .body = "<filter id='f' color-interpolation-filters='sRGB'><feComponentTransfer>"
            "<feFuncR type='table' tableValues='1 0'/><feFuncG type='discrete' tableValues='.2 1'/>"
            "<feFuncB type='gamma' exponent='2' offset='.24'/></feComponentTransfer></filter>"
            "<g filter='url(#f)' fill='#369'>" DISC "</g>",
    "<g fill='#c39'>" DISC "</g>" },
  /* An inner shadow without blur, as Sketch writes it: the shape less itself moved. */
  { "arithmetic",
    .body = "<filter id='f'><feOffset in='SourceAlpha' dx='10'/><feComposite in2='SourceAlpha' "
            "operator='arithmetic' k2='-1' k3='1'/></filter>"
            "<path d='M50 30l20 20l-20 20l-20-20z' filter='url(#f)' fill='red'/>",
    "<path d='M50 30l5 5l-15 15l15 15l-5 5l-20-20z'/>" },
  /* Illustrator's opacity mask, inverted. */
  { "filtered-mask",
    .body = "<filter id='f' x='-8192' y='-8192' width='32766' height='32766' "
            "filterUnits='userSpaceOnUse' color-interpolation-filters='sRGB'><feColorMatrix "
            "values='-1 0 0 0 1 0 -1 0 0 1 0 0 -1 0 1 0 0 0 1 0'/></filter>"
            "<mask id='m'><g filter='url(#f)'>" DISC "</g></mask>"
            "<rect width='100' height='100' fill='red' mask='url(#m)'/>",
    "<g fill='red'>" DISC "</g>" },
  { "pattern",
    .body = "<pattern id='p' width='25' height='25' patternUnits='userSpaceOnUse'>"
            "<circle cx='9' cy='9' r='8' fill='#0a4'/></pattern><path d='M0 0H60V34H0' "
            "fill='url(#p)'/>",
    "<clipPath id='c'><path d='M0 0H60V34H0'/></clipPath><g clip-path='url(#c)' fill='#0a4'>"
    "<g id='r'><circle cx='9' cy='9' r='8'/><circle cx='34' cy='9' r='8'/><circle cx='59' cy='9' "
    "r='8'/></g><use href='#r' y='25'/></g>" },
};

static const Drawing pictures[] = {
  /* Two pixels: red and blue. */
  { "picture",
    .body = "<image x='10' y='20' width='80' height='40' href='data:image/png;base64,"
            "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAAD0lEQVQI12P4z8DAwPAfAA"
            "cAAf921adgAAAAAElFTkSuQmCC'/>" DISC,
    "<linearGradient id='l' x1='.25' x2='.75'><stop stop-color='red'/><stop offset='1' "
    "stop-color='blue'/>"
    "</linearGradient><rect x='10' y='20' width='80' height='40' fill='url(#l)'/>" DISC },
};

static const Drawing rasterised[] = {
  /* Most of them are off the page, where Cairo takes no time to draw them. */
  { "fine-dashes", .body = "<path d='M0 0L9999 9999' stroke='red' stroke-dasharray='.4' "
                           "stroke-width='9' stroke-linecap='round'/>" },
};

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* Cairo 1.16's SVG surface loses a small block for each group, mask or pattern. */
__attribute__ ((visibility ("default"))) const char *
__lsan_default_suppressions (void)
{
  return "leak:libcairo.so\n";
}
#endif

static char *
frame (const char *body, double x, double y, double size)
{
  return g_strdup_printf ("<svg xmlns='http://www.w3.org/2000/svg' viewBox='%f %f %f %f'>%s</svg>",
                          x, y, size, size, body);
}

/* Returns Cairo's premultiplied ARGB. */
static guint32 *
render (const char *body, double x, double y, double size, int side)
{
  g_autofree char *text = frame (body, x, y, size);
  guint32 *pixels = g_new0 (guint32, (gsize) side * side);
  RsvgHandle *handle = rsvg_handle_new_from_data ((const guint8 *) text, strlen (text), NULL);
  cairo_surface_t *surface = cairo_image_surface_create_for_data (
      (guint8 *) pixels, CAIRO_FORMAT_ARGB32, side, side, 4 * side);

  /* Pango cannot load a font for a context that is scaled so much, but masks need to see it. */
  const double hidden = strstr (body, "<text") != NULL ? side / size : 1;

  cairo_surface_set_device_scale (surface, hidden, hidden);

  cairo_t *cr = cairo_create (surface);

  g_assert_true (rsvg_handle_render_document (
      handle, cr, &(RsvgRectangle){ 0, 0, side / hidden, side / hidden }, NULL));
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  g_object_unref (handle);
  return pixels;
}

static InlayDocument *
show_drawing (void)
{
  return test_document (
      "'nodes': {'s': {'type': 'svg', 'inputs': {'file': 'art.svg'}}, 'm': {'type': 'material', "
      "'inputs': {'color': {'from': 's'}, 'transparency': {'from': 's.alpha'}}}}");
}

/* It asks as the node does, so that the drawing is traced once for both. */
static gboolean
has_paths (const InlayDocument *document, const char *path)
{
  g_autoptr (InlayTexture) texture = inlay_assets_get_texture_with (
      test_get_assets (document), path,
      (InlayImageOptions){ INLAY_ENCODING_LINEAR, .prefers_paths = TRUE }, NULL);

  g_assert_nonnull (texture);
  return texture->format == INLAY_TEXELS_FLOAT &&
         ((const float *) texture->levels[0].texels)[3] == PATH_MARK;
}

static char *
write_drawing (const Drawing *drawing)
{
  g_autofree char *text = frame (drawing->body, 0, 0, PAGE);

  return test_write_file ("art.svg", text, -1);
}

static int
contrast (guint32 a, guint32 b)
{
  int sum = 0;

  for (guint shift = 0; shift < 32; shift += 8)
    sum += abs ((int) (a >> shift & 0xff) - (int) (b >> shift & 0xff));
  return sum;
}

/* Returns the pixels that differ sharply from the next one or the one below. */
static GArray *
find_edges (const guint32 *pixels, guint side)
{
  GArray *edges = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < side * (side - 1); i++) {
    if (i % side < side - 1 &&
        contrast (pixels[i], pixels[i + 1]) + contrast (pixels[i], pixels[i + side]) > 10)
      g_array_append_val (edges, i);
  }
  return edges;
}

/* Moves (@x, @y) to a random edge in the square of @size that starts there. */
static void
go_to_edge (const char *body, GRand *random, double *x, double *y, double size, int side)
{
  g_autofree guint32 *pixels = render (body, *x, *y, size, side);
  g_autoptr (GArray) edges = find_edges (pixels, side);

  if (edges->len > 0) {
    const div_t place =
        div (g_array_index (edges, int, g_rand_int_range (random, 0, (int) edges->len)), side);

    *x += place.rem * size / side;
    *y += place.quot * size / side;
  }
}

static void
add_window (const char *body, double x, double y, InlayProbePoint *points, double (*expected)[4])
{
  const int side = WINDOW_PIXELS * OVERSAMPLING;
  g_autofree guint32 *pixels = render (body, x, y, WINDOW_PIXELS * PIXEL, side);

  for (int i = 0; i < side * side; i++) {
    const int column = i % side / OVERSAMPLING, row = i / side / OVERSAMPLING;
    const int index = row * WINDOW_PIXELS + column;

    points[index] = inlay_probe_point_on_patch ((float) ((x + (column + 0.5) * PIXEL) / PAGE),
                                                (float) (1 - (y + (row + 0.5) * PIXEL) / PAGE));
    points[index].inputs[INLAY_POINT_FOOTPRINT] = (float) (PIXEL / PAGE);
    points[index].inputs[INLAY_POINT_FOOTPRINT + 3] = (float) (PIXEL / PAGE);
    for (guint c = 0; c < 4; c++)
      expected[index][c] +=
          (pixels[i] >> (c < 3 ? 16 - 8 * c : 24) & 0xff) / (255.0 * OVERSAMPLING * OVERSAMPLING);
  }
}

static double
encode (double linear)
{
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow (linear, 1 / 2.4) - 0.055;
}

static void
compare (const TestWay *way, double (*expected)[4])
{
  double worst = 0, total = 0;

  for (guint i = 0; i < N_POINTS; i++) {
    const double alpha = way->results[i].opacity[0];

    for (guint c = 0; c < 4; c++) {
      const double value = c < 3 ? alpha * encode (way->results[i].emission[c]) : alpha;

      worst = fmax (worst, fabs (value - expected[i][c]));
      total += fabs (value - expected[i][c]);
    }
  }
  g_test_message ("%s: worst %.4f, mean %.5f", way->label, worst, total / (4 * N_POINTS));
  g_assert_cmpfloat (worst, <, WORST_ERROR);
  g_assert_cmpfloat (total / (4 * N_POINTS), <, MEAN_ERROR);
}

static void
test_exact (gconstpointer data)
{
  const Drawing *drawing = data;
  const char *body = drawing->twin != NULL ? drawing->twin : drawing->body;
  g_autofree char *path = write_drawing (drawing);
  g_autoptr (InlayDocument) document = show_drawing ();
  g_autofree InlayProbePoint *points = g_new (InlayProbePoint, (gsize) N_POINTS);
  g_autofree void *expected = g_malloc0_n ((gsize) N_POINTS, sizeof (double[4]));
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  g_assert_true (has_paths (document, path));
  for (guint i = 0; i < N_POINTS; i += WINDOW_PIXELS * WINDOW_PIXELS) {
    double x = 1, y = 1;

    go_to_edge (body, random, &x, &y, PAGE - 2, SURVEY_PIXELS);
    go_to_edge (body, random, &x, &y, 1, 25);
    /* Cairo draws best from round numbers. */
    add_window (body, round (x * 64) / 64, round (y * 64) / 64, points + i,
                (double (*)[4]) expected + i);
  }

  g_autoptr (GArray) ways = test_probe_quickly (document, NULL, 0, points, N_POINTS);

  for (guint i = 0; i < ways->len; i++)
    compare (&g_array_index (ways, TestWay, i), expected);
}

/* An edge climbs by 1 within the two samples about it, however small they are. */
static void
test_slope (void)
{
  static const Drawing half = { "half", .body = "<rect width='50' height='100'/>" };
  g_autofree char *path = write_drawing (&half);
  const float sample = 1.0f / 16384;
  const float places[] = { -1.5f, -0.5f, 0, 1.5f }, slopes[] = { 0, 0.5f, 1, 0 };
  InlayProbePoint points[G_N_ELEMENTS (places)];

  for (guint i = 0; i < G_N_ELEMENTS (places); i++) {
    points[i] = inlay_probe_point_on_patch (0.5f + places[i] * sample, 0.5f);
    points[i].inputs[INLAY_POINT_FOOTPRINT] = points[i].inputs[INLAY_POINT_FOOTPRINT + 3] = sample;
  }

  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'s': {'type': 'svg', 'inputs': {'file': 'art.svg'}}, "
      "'h': {'type': 'multiply', 'inputs': {'a': {'from': 's.alpha'}, 'b': 0.00006103515625}}, "
      "'m': {'type': 'material', 'inputs': {'displacement': {'from': 'h'}}}}");
  g_autoptr (GArray) ways = test_probe_quickly (document, NULL, 0, points, G_N_ELEMENTS (points));

  for (guint i = 0; i < ways->len; i++) {
    for (guint j = 0; j < G_N_ELEMENTS (places); j++) {
      const TestWay *way = &g_array_index (ways, TestWay, i);

      g_assert_cmpfloat_with_epsilon (way->results[j].normal[0] / way->results[j].normal[2],
                                      slopes[j], 0.01);
    }
  }
}

static char *
write_zipped (const char *text)
{
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  char zipped[512];
  gsize n_read, size;

  g_assert_cmpint (g_converter_convert (G_CONVERTER (gzip), text, strlen (text), zipped,
                                        sizeof zipped, G_CONVERTER_INPUT_AT_END, &n_read, &size,
                                        NULL),
                   ==, G_CONVERTER_FINISHED);
  return test_write_file ("art.svg", zipped, (gssize) size);
}

/* Any warning of Pango's is fatal here. */
static void
test_tiny_page (gconstpointer is_zipped)
{
  g_autofree char *text = frame ("<text y='.05' font-size='.03'>Hi</text>", 0, 0, 0.1);
  g_autofree char *path = is_zipped ? write_zipped (text) : test_write_file ("art.svg", text, -1);
  g_autoptr (InlayDocument) document = show_drawing ();
  g_autoptr (InlayTexture) raster = inlay_texture_load (path, INLAY_ENCODING_RAW, NULL);

  g_assert_nonnull (raster);
  g_assert_true (has_paths (document, path));
}

static void
test_drop_shadow_from_afar (void)
{
  g_autofree char *path = write_drawing (&(Drawing){
      .body = "<filter id='f' width='3'><feDropShadow dx='25' dy='0' stdDeviation='1' "
              "flood-color='#00f' flood-opacity='.5'/></filter>"
              "<rect x='10' y='10' width='25' height='50' fill='red' filter='url(#f)'/>" });
  g_autoptr (InlayTexture) raster = inlay_texture_load (path, INLAY_ENCODING_COLOR, NULL);
  const guint16 *mean = raster->levels[raster->n_levels - 1].texels;

  /* Each covers an eighth of the page, and the blur slips 1.6% of the shadow under the shape. */
  g_assert_cmpfloat_with_epsilon (mean[0] / 65535.0, 0.125, 1e-3);
  g_assert_cmpfloat_with_epsilon (mean[2] / 65535.0, 0.0615, 1e-3);
}

static void
test_rasterised (gconstpointer data)
{
  g_autofree char *path = write_drawing (data);
  g_autoptr (InlayDocument) document = show_drawing ();

  g_assert_false (has_paths (document, path));
}

static void
add_cases (const char *group, const Drawing *drawings, guint count, GTestDataFunc test)
{
  for (guint i = 0; i < count; i++) {
    g_autofree char *name = g_strdup_printf ("/svg-paths/%s/%s", group, drawings[i].name);

    g_test_add_data_func (name, &drawings[i], test);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  add_cases ("exact", exact, G_N_ELEMENTS (exact), test_exact);
  add_cases ("effects", effects, G_N_ELEMENTS (effects), test_exact);
  /* The SVG surface of Cairo 1.18 refuses the padded pattern that librsvg paints a picture with. */
  add_cases ("pictures", pictures, G_N_ELEMENTS (pictures),
             cairo_version () < CAIRO_VERSION_ENCODE (1, 18, 0) ? test_exact : test_rasterised);
  add_cases ("rasterised", rasterised, G_N_ELEMENTS (rasterised), test_rasterised);
  g_test_add_func ("/svg-paths/drop-shadow-from-afar", test_drop_shadow_from_afar);
  g_test_add_func ("/svg-paths/slope", test_slope);
  g_test_add_data_func ("/svg-paths/tiny-page", NULL, test_tiny_page);
  g_test_add_data_func ("/svg-paths/tiny-page-zipped", GINT_TO_POINTER (TRUE), test_tiny_page);
  return test_run ();
}
