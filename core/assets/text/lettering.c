#include "core/assets/text/lettering.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <pango/pangocairo.h>

#include "core/assets/text/fonts.h"
#include "core/assets/text/outline.h"

/* The size that text is set at. Much more would overflow Pango's integers on a long line. */
#define EM 256.0
#define MOST_TEXELS_PER_EM 128.0
#define LEAST_TEXELS_PER_EM 24.0
#define MAX_TEXELS 2e6
/* In texels: the room around the block, and how far a flattened curve may stray. */
#define MARGIN 4.0
#define FLATNESS 0.01

G_DEFINE_QUARK (inlay_lettering_error, inlay_lettering_error)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_path_t, cairo_path_destroy)

/* In the units of EM, with y downwards. */
typedef struct {
  double left;
  double top;
  double right;
  double bottom;
} Box;

static gboolean
check_text (const InlayTypesetting *setting, GError **error)
{
  if (!g_utf8_validate (setting->text, -1, NULL) || !g_utf8_validate (setting->font, -1, NULL)) {
    g_set_error_literal (error, INLAY_LETTERING_ERROR, INLAY_LETTERING_ERROR_ENCODING,
                         _ ("It is not UTF-8"));
    return FALSE;
  }

  glong length = g_utf8_strlen (setting->text, -1);
  if (length > INLAY_LETTERING_MAX_CHARACTERS) {
    g_set_error (error, INLAY_LETTERING_ERROR, INLAY_LETTERING_ERROR_TOO_LARGE,
                 _ ("Its length is %ld, and the limit is %d characters"), length,
                 INLAY_LETTERING_MAX_CHARACTERS);
    return FALSE;
  }
  return TRUE;
}

static PangoLayout *
lay_out (PangoContext *context, const InlayTypesetting *setting)
{
  PangoLayout *layout = pango_layout_new (context);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  int spacing = pango_units_from_double (setting->letter_spacing * EM);

  if (spacing != 0)
    pango_attr_list_insert (attributes, pango_attr_letter_spacing_new (spacing));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_text (layout, setting->text, -1);
  return layout;
}

static void
include_rectangle (Box *box, const PangoRectangle *rectangle, InlayOutlinePoint origin)
{
  double left = origin.x + pango_units_to_double (rectangle->x);
  double top = origin.y + pango_units_to_double (rectangle->y);

  box->left = MIN (box->left, left);
  box->top = MIN (box->top, top);
  box->right = MAX (box->right, left + pango_units_to_double (rectangle->width));
  box->bottom = MAX (box->bottom, top + pango_units_to_double (rectangle->height));
}

/* Fills in where each line starts. Pango would swap left and right for right-to-left lines, and
 * space lines unevenly where they fall back to another font. */
static Box
place_lines (PangoLayout *layout, const InlayTypesetting *setting, InlayOutlinePoint *origins)
{
  Box box = { 0 };
  guint i = 0;

  for (GSList *link = pango_layout_get_lines_readonly (layout); link; link = link->next, i++) {
    PangoRectangle ink, logical;
    pango_layout_line_get_extents (link->data, &ink, &logical);
    origins[i].x = -setting->align * pango_units_to_double (logical.width);
    origins[i].y = i * setting->line_spacing * EM;
    include_rectangle (&box, &logical, origins[i]);
    include_rectangle (&box, &ink, origins[i]);
  }
  return box;
}

static cairo_path_t *
trace_lines (PangoLayout *layout, const InlayOutlinePoint *origins, double tolerance)
{
  /* Unbounded, since Cairo drops glyphs that lie far outside a surface. */
  g_autoptr (cairo_surface_t) surface = cairo_recording_surface_create (CAIRO_CONTENT_ALPHA, NULL);
  g_autoptr (cairo_t) cr = cairo_create (surface);

  cairo_set_tolerance (cr, tolerance);
  for (GSList *link = pango_layout_get_lines_readonly (layout); link; link = link->next) {
    cairo_move_to (cr, origins->x, origins->y);
    pango_cairo_layout_line_path (cr, link->data);
    origins++;
  }
  return cairo_copy_path_flat (cr);
}

static double
choose_resolution (double width, double height)
{
  double by_area = sqrt (MAX_TEXELS / (width * height));
  double by_side = (INLAY_TEXTURE_MAX_SIZE - 2 * MARGIN - 1) / MAX (width, height);
  return MIN (MOST_TEXELS_PER_EM, MIN (by_area, by_side));
}

/* Returns FALSE if the text is too large. */
static gboolean
draw (InlayLettering *self, PangoLayout *layout, const InlayTypesetting *setting)
{
  g_autofree InlayOutlinePoint *origins =
      g_new0 (InlayOutlinePoint, pango_layout_get_line_count (layout));
  Box box = place_lines (layout, setting, origins);

  self->width = MAX (box.right - box.left, 1) / EM;
  self->height = MAX (box.bottom - box.top, 1) / EM;
  self->texels_per_em = choose_resolution (self->width, self->height);
  if (self->texels_per_em < LEAST_TEXELS_PER_EM)
    return FALSE;

  double width = ceil (self->width * self->texels_per_em + 2 * MARGIN);
  double height = ceil (self->height * self->texels_per_em + 2 * MARGIN);
  double scale = self->texels_per_em / EM;
  const cairo_matrix_t to_texels = { .xx = scale,
                                     .yy = -scale,
                                     .x0 = (width - scale * (box.left + box.right)) / 2,
                                     .y0 = (height + scale * (box.top + box.bottom)) / 2 };
  g_autoptr (cairo_path_t) path = trace_lines (layout, origins, FLATNESS / scale);
  g_autoptr (GArray) edges = inlay_outline_from_path (path, &to_texels);

  if (edges != NULL)
    self->field = inlay_distance_field_draw (edges, (guint) width, (guint) height);
  return edges != NULL;
}

InlayLettering *
inlay_lettering_new (const InlayTypesetting *setting, GError **error)
{
  if (!check_text (setting, error))
    return NULL;

  g_autoptr (InlayLettering) self = g_atomic_rc_box_new0 (InlayLettering);
  g_autoptr (PangoContext) context =
      inlay_font_context_new (setting->font, setting->font_file, EM, &self->stand_in, error);
  if (context == NULL)
    return NULL;

  g_autoptr (PangoLayout) layout = lay_out (context, setting);
  self->n_missing = pango_layout_get_unknown_glyphs_count (layout);
  if (!draw (self, layout, setting)) {
    g_set_error_literal (error, INLAY_LETTERING_ERROR, INLAY_LETTERING_ERROR_TOO_LARGE,
                         _ ("It is too large or too crowded to draw sharply. Shorten its longest "
                            "line, or split it between several nodes"));
    return NULL;
  }
  return g_steal_pointer (&self);
}

InlayLettering *
inlay_lettering_new_blank (void)
{
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (InlayOutlineEdge));
  InlayLettering *self = g_atomic_rc_box_new0 (InlayLettering);

  self->field = inlay_distance_field_draw (edges, 1, 1);
  self->texels_per_em = self->width = self->height = 1;
  return self;
}

InlayLettering *
inlay_lettering_ref (InlayLettering *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_lettering (gpointer data)
{
  InlayLettering *self = data;
  inlay_distance_field_clear (&self->field);
  g_free (self->stand_in);
}

void
inlay_lettering_unref (InlayLettering *self)
{
  g_atomic_rc_box_release_full (self, clear_lettering);
}
