#include "core/assets/image/readers.h"
#include "core/assets/image/svg/idioms.h"
#include "core/assets/image/svg/path-tree.h"
#include "core/assets/image/texture-load.h"

#include <cairo-svg.h>
#include <glib/gi18n-lib.h>
#include <librsvg/rsvg.h>
#include <math.h>

#define CSS_DOTS_PER_INCH 96
#define MAX_MEGABYTES 256
#define BLOCK_SIZE 16384
/* Cairo rounds to 1/256 of a unit, so paths are traced on a larger page. The enlargement is hidden
 * from librsvg, which then runs its filters with one pixel to the texel. */
#define UNITS_PER_TEXEL 16.0
/* The size of page at which Pango can load the font of any text that fits on it. */
#define SMALL_PAGE 32.0
#define MAX_TRACED_BYTES (64 << 20)

typedef struct {
  double width, height;
  /* Whether librsvg scales the drawing to its viewport. */
  gboolean fits;
} Page;

static gboolean
append_within_limit (GString *text, const char *block, gsize count, GError **error)
{
  if (text->len + count > (gsize) MAX_MEGABYTES << 20) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("An SVG file may be %d MB at most"), MAX_MEGABYTES);
    return FALSE;
  }
  g_string_append_len (text, block, (gssize) count);
  return TRUE;
}

static GString *
unzip (const GString *zipped, GError **error)
{
  g_autoptr (GInputStream) file =
      g_memory_input_stream_new_from_data (zipped->str, (gssize) zipped->len, NULL);
  g_autoptr (GZlibDecompressor) gunzip = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autoptr (GInputStream) stream = g_converter_input_stream_new (file, G_CONVERTER (gunzip));
  g_autoptr (GString) text = g_string_new (NULL);
  char block[BLOCK_SIZE];
  gssize count;

  do
    count = g_input_stream_read (stream, block, sizeof block, NULL, error);
  while (count > 0 && append_within_limit (text, block, count, error));
  return count == 0 ? g_steal_pointer (&text) : NULL;
}

/* An SVGZ is unzipped here, so that all that looks at the text sees XML. */
static GString *
read_text (const InlayImageSource *source, GError **error)
{
  g_autoptr (GString) file = g_string_new (NULL);
  char block[BLOCK_SIZE];

  for (gsize count = sizeof block; count == sizeof block;) {
    count = fread (block, 1, sizeof block, source->stream);
    if (!append_within_limit (file, block, count, error))
      return NULL;
  }

  GString *text =
      g_str_has_prefix (file->str, "\x1f\x8b") ? unzip (file, error) : g_steal_pointer (&file);

  /* An XML declaration must come first, but one pasted from a web page often does not. */
  return text != NULL ? g_string_erase (text, 0, (gssize) strspn (text->str, " \t\r\n")) : NULL;
}

static RsvgHandle *
parse (const InlayImageSource *source, const GString *text, GError **error)
{
  g_autoptr (GInputStream) stream =
      g_memory_input_stream_new_from_data (text->str, (gssize) text->len, NULL);
  /* librsvg follows only data: references, and those to files in this one's folder or below. */
  g_autoptr (GFile) base = source->path != NULL ? g_file_new_for_path (source->path) : NULL;
  RsvgHandle *handle =
      rsvg_handle_new_from_stream_sync (stream, base, RSVG_HANDLE_FLAGS_NONE, NULL, error);
  if (handle != NULL)
    rsvg_handle_set_dpi (handle, CSS_DOTS_PER_INCH);
  return handle;
}

/* Finds the viewport to lay the drawing out in. */
static gboolean
measure (RsvgHandle *handle, Page *page, GError **error)
{
  gboolean has_view_box = FALSE;
  RsvgRectangle box;
  rsvg_handle_get_intrinsic_dimensions (handle, NULL, NULL, NULL, NULL, &has_view_box, &box);

  double width = 0, height = 0;
  if (rsvg_handle_get_intrinsic_size_in_pixels (handle, &width, &height)) {
    *page = (Page){ width, height, TRUE };
  } else if (has_view_box) {
    *page = (Page){ box.width, box.height, TRUE };
  } else {
    /* A drawing that states no size reaches from the origin to the end of its ink. */
    const RsvgRectangle square = { 0, 0, INLAY_SVG_SIZE, INLAY_SVG_SIZE };
    if (!rsvg_handle_get_geometry_for_layer (handle, NULL, &square, &box, NULL, error))
      return FALSE;
    *page = (Page){ box.x + box.width, box.y + box.height, FALSE };
  }
  gboolean has_area = page->width > 0 && page->height > 0 && isfinite (page->width + page->height);
  return inlay_texture_check_size (has_area, has_area, error);
}

/* From 8 bits to 16. */
static inline guint16
unpremultiply (guint value, guint alpha)
{
  if (alpha == 255 || alpha == 0)
    return value * 257;
  return MIN (255, (value * 255 + alpha / 2) / alpha) * 257;
}

static void
copy_pixels (cairo_surface_t *surface, InlayTexture *texture)
{
  cairo_surface_flush (surface);
  const guint8 *data = cairo_image_surface_get_data (surface);
  gsize stride = cairo_image_surface_get_stride (surface);
  gsize width = texture->levels[0].width;
  for (guint y = 0; y < texture->levels[0].height; y++) {
    const guint32 *argb = (gconstpointer) (data + y * stride);
    guint16 *texel = inlay_texture_get_row_from_top (texture, y);
    for (gsize x = 0; x < width; x++, texel += 4) {
      guint alpha = argb[x] >> 24;
      texel[0] = unpremultiply ((argb[x] >> 16) & 0xff, alpha);
      texel[1] = unpremultiply ((argb[x] >> 8) & 0xff, alpha);
      texel[2] = unpremultiply (argb[x] & 0xff, alpha);
      texel[3] = alpha * 257;
    }
  }
}

/* How much of the page's enlargement to hide from librsvg. Pango fails on large text in a tiny
 * viewBox, but filters, masks and patterns take their resolution from what librsvg sees. */
static double
choose_hidden_scale (const GString *text)
{
  const gboolean may_hide =
      strstr (text->str, "<text") != NULL && strstr (text->str, "filter") == NULL &&
      strstr (text->str, "<mask") == NULL && strstr (text->str, "<pattern") == NULL;
  return may_hide ? INLAY_SVG_SIZE / SMALL_PAGE : 1;
}

/* Draws the page over @width by @height units of @surface. */
static gboolean
draw (RsvgHandle *handle, const Page *page, cairo_surface_t *surface, double width, double height,
      GError **error)
{
  /* Inside a translucent group, librsvg 2.54 loses the context's scale from a clip path in
   * objectBoundingBox units. So the viewport does the scaling where it can. */
  const double zoom = page->fits ? MAX (width, height) / MAX (page->width, page->height) : 1;
  const RsvgRectangle viewport = { 0, 0, zoom * page->width, zoom * page->height };
  cairo_t *cr = cairo_create (surface);
  /* Each axis has its own scale, so that rounding the size leaves no half-covered edge. */
  cairo_scale (cr, width / viewport.width, height / viewport.height);

  cairo_status_t status = cairo_status (cr);
  if (status != CAIRO_STATUS_SUCCESS)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, cairo_status_to_string (status));
  gboolean drawn =
      status == CAIRO_STATUS_SUCCESS && rsvg_handle_render_document (handle, cr, &viewport, error);
  cairo_destroy (cr);
  return drawn;
}

static gboolean
rasterise (RsvgHandle *handle, const Page *page, double hidden, InlayTexture *texture,
           GError **error)
{
  int width = (int) texture->levels[0].width, height = (int) texture->levels[0].height;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  cairo_surface_set_device_scale (surface, hidden, hidden);

  gboolean drawn = draw (handle, page, surface, width / hidden, height / hidden, error);
  if (drawn)
    copy_pixels (surface, texture);
  cairo_surface_destroy (surface);
  return drawn;
}

static cairo_status_t
append_text (void *text, const unsigned char *data, unsigned length)
{
  if (((GString *) text)->len > MAX_TRACED_BYTES)
    return CAIRO_STATUS_WRITE_ERROR;
  g_string_append_len (text, (const char *) data, length);
  return CAIRO_STATUS_SUCCESS;
}

static guint
count_texels (const Page *page, double side, guint size)
{
  return MAX (1, lround (side * (size / MAX (page->width, page->height))));
}

/* In the texels that paths are measured in. */
static InlayPathBounds
get_bounds (const Page *page)
{
  return (InlayPathBounds){ 0, 0, count_texels (page, page->width, INLAY_SVG_SIZE),
                            count_texels (page, page->height, INLAY_SVG_SIZE) };
}

/* Returns what Cairo's SVG surface writes of the drawing, or NULL. */
static GString *
trace (RsvgHandle *handle, const Page *page, double hidden)
{
  const InlayPathBounds bounds = get_bounds (page);
  g_autoptr (GString) text = g_string_new (NULL);
  cairo_surface_t *surface = cairo_svg_surface_create_for_stream (
      append_text, text, bounds.right * UNITS_PER_TEXEL, bounds.bottom * UNITS_PER_TEXEL);
  /* The first version to have blend modes. */
  cairo_svg_surface_restrict_to_version (surface, CAIRO_SVG_VERSION_1_2);
  /* What Cairo would rasterise is of no use, so it may as well be tiny. */
  cairo_surface_set_fallback_resolution (surface, 1, 1);
  cairo_surface_set_device_scale (surface, hidden * UNITS_PER_TEXEL, hidden * UNITS_PER_TEXEL);

  gboolean drawn =
      draw (handle, page, surface, bounds.right / hidden, bounds.bottom / hidden, NULL);
  cairo_surface_finish (surface);
  drawn = drawn && cairo_surface_status (surface) == CAIRO_STATUS_SUCCESS;
  cairo_surface_destroy (surface);
  return drawn ? g_steal_pointer (&text) : NULL;
}

/* Returns NULL if paths cannot express the drawing. */
static GArray *
find_layers (RsvgHandle *handle, const Page *page, double hidden, const InlaySvgUnfolded *unfolded)
{
  g_autoptr (GString) text = handle != NULL ? trace (handle, page, hidden) : NULL;
  return text != NULL ? inlay_path_layers_read (text, UNITS_PER_TEXEL, get_bounds (page), unfolded)
                      : NULL;
}

/* Takes @layers, which may be NULL. */
static InlayTexture *
sort_layers (GArray *layers, const Page *page)
{
  g_autoptr (GArray) owned = layers;
  const InlayPathBounds bounds = get_bounds (page);

  return owned != NULL ? inlay_path_tree_new (owned, (guint) bounds.right, (guint) bounds.bottom)
                       : NULL;
}

static InlayTexture *
trace_unfolded (const InlayImageSource *source, const GString *text, const Page *page)
{
  g_autoptr (InlaySvgUnfolded) unfolded = inlay_svg_unfold_effects (text);
  if (unfolded == NULL)
    return NULL;

  RsvgHandle *handle = parse (source, unfolded->drawing, NULL);
  GArray *layers = unfolded->wants_fine_pixels ? find_layers (handle, page, 0.5, unfolded) : NULL;
  if (layers == NULL)
    layers = find_layers (handle, page, 1, unfolded);
  g_clear_object (&handle);
  return sort_layers (layers, page);
}

/* Where unfolding its effects fails, they alone are pixels. Returns NULL if all has to be. */
static InlayTexture *
trace_with_effects (RsvgHandle *handle, const InlayImageSource *source, const GString *text,
                    const Page *page)
{
  return trace_unfolded (source, text, page)
             ?: sort_layers (find_layers (handle, page, choose_hidden_scale (text), NULL), page);
}

static gboolean
read_drawing (RsvgHandle *handle, const InlayImageSource *source, const GString *text,
              InlayImage *image, GError **error)
{
  Page page;
  if (!measure (handle, &page, error))
    return FALSE;

  image->texture = source->prefers_paths ? trace_with_effects (handle, source, text, &page) : NULL;
  image->is_paths = image->texture != NULL;
  if (image->is_paths)
    return TRUE;

  image->texture = inlay_texture_allocate (
      INLAY_TEXELS_UNORM16, count_texels (&page, page.width, source->svg_size),
      count_texels (&page, page.height, source->svg_size), error);
  return image->texture != NULL &&
         rasterise (handle, &page, choose_hidden_scale (text), image->texture, error);
}

gboolean
inlay_image_read_svg (const InlayImageSource *source, InlayImage *image, GError **error)
{
  g_autoptr (GString) text = read_text (source, error);
  RsvgHandle *handle = text != NULL ? parse (source, text, error) : NULL;
  g_autoptr (GString) restated =
      handle != NULL && !source->discards_pixels ? inlay_svg_spell_out_shadows (text) : NULL;
  if (restated != NULL) {
    g_object_unref (handle);
    handle = parse (source, restated, error);
  }

  gboolean read = handle != NULL && read_drawing (handle, source, restated ?: text, image, error);
  g_clear_object (&handle);
  return read;
}
