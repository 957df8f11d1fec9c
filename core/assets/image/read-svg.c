#include "core/assets/image/path-tree.h"
#include "core/assets/image/readers.h"
#include "core/assets/image/svg-effects.h"
#include "core/assets/image/texture-load.h"

#include <cairo-svg.h>
#include <glib/gi18n-lib.h>
#include <librsvg/rsvg.h>
#include <math.h>

#define CSS_DOTS_PER_INCH 96
#define MAX_MEGABYTES 256
/* Cairo rounds to 1/256 of a unit, so paths are traced on a larger page. The enlargement is hidden
 * from librsvg, which then runs its filters with one pixel to the texel. */
#define UNITS_PER_TEXEL 16.0
/* The size of page at which Pango can load the font of any text that fits on it. */
#define SMALL_PAGE 32.0
#define MAX_TRACED_BYTES (64 << 20)

static GString *
read_text (const InlayImageSource *source, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  char block[16384];
  for (gsize count = sizeof block; count == sizeof block;) {
    count = fread (block, 1, sizeof block, source->stream);
    g_string_append_len (text, block, (gssize) count);
    if (text->len > (gsize) MAX_MEGABYTES << 20) {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                   _ ("An SVG file may be %d MB at most"), MAX_MEGABYTES);
      return NULL;
    }
  }

  /* An XML declaration must come first, but one pasted from a web page often does not. */
  g_string_erase (text, 0, (gssize) strspn (text->str, " \t\r\n"));
  return g_steal_pointer (&text);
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
measure (RsvgHandle *handle, RsvgRectangle *page, GError **error)
{
  gboolean has_view_box = FALSE;
  RsvgRectangle box;
  rsvg_handle_get_intrinsic_dimensions (handle, NULL, NULL, NULL, NULL, &has_view_box, &box);

  double width = 0, height = 0;
  if (rsvg_handle_get_intrinsic_size_in_pixels (handle, &width, &height)) {
    *page = (RsvgRectangle){ 0, 0, width, height };
  } else if (has_view_box) {
    *page = (RsvgRectangle){ 0, 0, box.width, box.height };
  } else {
    /* A drawing that states no size reaches from the origin to the end of its ink. */
    const RsvgRectangle square = { 0, 0, INLAY_SVG_SIZE, INLAY_SVG_SIZE };
    if (!rsvg_handle_get_geometry_for_layer (handle, NULL, &square, &box, NULL, error))
      return FALSE;
    *page = (RsvgRectangle){ 0, 0, box.x + box.width, box.y + box.height };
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

static gboolean
rasterise (RsvgHandle *handle, const RsvgRectangle *page, double hidden, InlayTexture *texture,
           GError **error)
{
  int width = (int) texture->levels[0].width, height = (int) texture->levels[0].height;
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  cairo_surface_set_device_scale (surface, hidden, hidden);
  cairo_t *cr = cairo_create (surface);
  /* Each axis has its own scale, so that rounding the size leaves no half-covered edge. */
  cairo_scale (cr, width / (hidden * page->width), height / (hidden * page->height));

  cairo_status_t status = cairo_status (cr);
  if (status != CAIRO_STATUS_SUCCESS)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, cairo_status_to_string (status));
  gboolean drawn =
      status == CAIRO_STATUS_SUCCESS && rsvg_handle_render_document (handle, cr, page, error);
  if (drawn)
    copy_pixels (surface, texture);
  cairo_destroy (cr);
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
count_texels (const RsvgRectangle *page, double side, guint size)
{
  return MAX (1, lround (side * (size / MAX (page->width, page->height))));
}

/* Returns NULL if the drawing has to be rasterised. */
static InlayTexture *
trace (RsvgHandle *handle, const RsvgRectangle *page, double hidden)
{
  guint width = count_texels (page, page->width, INLAY_SVG_SIZE);
  guint height = count_texels (page, page->height, INLAY_SVG_SIZE);
  g_autoptr (GString) text = g_string_new (NULL);
  cairo_surface_t *surface = cairo_svg_surface_create_for_stream (
      append_text, text, width * UNITS_PER_TEXEL, height * UNITS_PER_TEXEL);
  /* The first version to have blend modes. */
  cairo_svg_surface_restrict_to_version (surface, CAIRO_SVG_VERSION_1_2);
  /* What Cairo would rasterise is of no use, so it may as well be tiny. */
  cairo_surface_set_fallback_resolution (surface, 1, 1);
  cairo_surface_set_device_scale (surface, hidden * UNITS_PER_TEXEL, hidden * UNITS_PER_TEXEL);
  cairo_t *cr = cairo_create (surface);
  cairo_scale (cr, width / (hidden * page->width), height / (hidden * page->height));

  gboolean drawn = cairo_status (cr) == CAIRO_STATUS_SUCCESS &&
                   rsvg_handle_render_document (handle, cr, page, NULL);
  cairo_destroy (cr);
  cairo_surface_finish (surface);
  drawn = drawn && cairo_surface_status (surface) == CAIRO_STATUS_SUCCESS;
  cairo_surface_destroy (surface);

  g_autoptr (GArray) layers = drawn ? inlay_path_layers_read (text, UNITS_PER_TEXEL) : NULL;
  return layers != NULL ? inlay_path_tree_new (layers, width, height) : NULL;
}

static InlayTexture *
trace_with_effects (RsvgHandle *handle, const InlayImageSource *source, const GString *text,
                    const RsvgRectangle *page)
{
  g_autoptr (GString) plainer = inlay_svg_unfold_effects (text);
  if (plainer == NULL)
    return trace (handle, page, choose_hidden_scale (text));

  RsvgHandle *unfolded = parse (source, plainer, NULL);
  InlayTexture *paths = unfolded != NULL ? trace (unfolded, page, 1) : NULL;
  g_clear_object (&unfolded);
  return paths;
}

static gboolean
read_drawing (RsvgHandle *handle, const InlayImageSource *source, const GString *text,
              InlayImage *image, GError **error)
{
  RsvgRectangle page;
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
  gboolean read = handle != NULL && read_drawing (handle, source, text, image, error);
  g_clear_object (&handle);
  return read;
}
