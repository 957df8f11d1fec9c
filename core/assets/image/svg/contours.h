/* Turns the paths and strokes of a drawing into polygons. */
#pragma once

#include <cairo.h>
#include <glib.h>

G_BEGIN_DECLS

typedef struct {
  double x;
  double y;
  /* It lies inside a curve, where a stroke has no corner. */
  gboolean is_smooth;
} InlayPathPoint;

typedef struct {
  double width;
  cairo_line_cap_t cap;
  cairo_line_join_t join;
  double miter_limit;
  /* Of doubles. Empty for a solid line. */
  const GArray *dashes;
  double dash_offset;
} InlayPen;

/* Appends up to @limit numbers at *@text to @numbers, and moves past them. */
void inlay_read_numbers (const char **text, guint limit, GArray *numbers);

/* Returns the polygons, as GArrays of InlayPathPoint, that fill the SVG path @data, or that @pen
 * draws along it if that is not NULL. The path has only the commands M, L, C and Z. The points are
 * taken from @budget. Returns NULL for any other command, or if the budget runs out. */
GPtrArray *inlay_contours_from_path (const char *data, const InlayPen *pen,
                                     const cairo_matrix_t *to_texels, gint64 *budget);

typedef struct {
  double left, top, right, bottom;
} InlayPathBounds;

InlayPathBounds inlay_contours_find_bounds (const GPtrArray *contours);

/* Whether @frame is an upright rectangle that holds all of @contours that lies on @page. */
gboolean inlay_contours_frame (const GPtrArray *frame, const GPtrArray *contours,
                               InlayPathBounds page);

G_END_DECLS
