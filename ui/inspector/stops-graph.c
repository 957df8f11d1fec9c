#include "ui/inspector/stops-graph.h"

#include <math.h>

#include "core/compile/compile.h"
#include "core/graph/assembly.h"
#include "core/graph/commands.h"
#include "core/graph/srgb.h"
#include "core/render/render.h"
#include "ui/common/accessible.h"
#include "ui/common/quantity.h"

/* In pixels. */
#define MARGIN 8.0
#define HANDLE_RADIUS 5.5
#define REACH 10.0
#define STEP 0.001

typedef struct {
  InlayField *field;
  GtkWidget *area;
  guint *selected;
  gboolean is_ramp;
  /* What the plot spans. It holds still during a drag. */
  InlayRange across;
  InlayRange upwards;
  gboolean is_dragging;
  gboolean has_edited;
  graphene_point_t grabbed;
} Graph;

GArray *
inlay_stops_copy_from_field (InlayField *field)
{
  const InlayStops *stops = inlay_field_get_value (field)->stops;

  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (InlayStop)), stops->at,
                              stops->n_stops);
}

void
inlay_stops_commit (InlayField *field, const GArray *stops, gboolean continues)
{
  inlay_field_edit (
      field, inlay_value_stops (inlay_stops_intern ((const InlayStop *) stops->data, stops->len)),
      continues);
}

InlayStop
inlay_stops_make_between (const InlayStops *stops, double position)
{
  const InlayStop *low = NULL;
  const InlayStop *high = NULL;

  for (const InlayStop *stop = stops->at; stop < stops->at + stops->n_stops; stop++) {
    if (stop->position <= position && (low == NULL || stop->position >= low->position))
      low = stop;
    if (stop->position > position && (high == NULL || stop->position < high->position))
      high = stop;
  }
  if (low == NULL || high == NULL)
    low = high = low != NULL ? low : high != NULL ? high : stops->at;

  const double t = low != high ? (position - low->position) / (high->position - low->position) : 0;
  InlayStop stop = { .position = position, .is_color = low->is_color || high->is_color };

  for (guint i = 0; i < 3; i++)
    stop.numbers[i] =
        inlay_quantity_round (low->numbers[i] + t * (high->numbers[i] - low->numbers[i]), 1e-5);
  return stop;
}

static const InlayStops *
get_stops (const Graph *self)
{
  return inlay_field_get_value (self->field)->stops;
}

static double
to_pixels (InlayRange range, double value, int length)
{
  return MARGIN + (value - range.low) / (range.high - range.low) * (length - 2 * MARGIN);
}

static double
from_pixels (InlayRange range, double pixels, int length)
{
  const double share = CLAMP ((pixels - MARGIN) / (length - 2 * MARGIN), 0, 1);

  return inlay_quantity_round (range.low + share * (range.high - range.low), STEP);
}

static graphene_point_t
locate (const Graph *self, const InlayStop *stop)
{
  const int height = gtk_widget_get_height (self->area);

  return GRAPHENE_POINT_INIT (
      to_pixels (self->across, stop->position, gtk_widget_get_width (self->area)),
      height - (self->is_ramp ? MARGIN : to_pixels (self->upwards, stop->numbers[0], height)));
}

static void
fit_ranges (Graph *self)
{
  const InlayStops *stops = get_stops (self);

  self->across = self->upwards = (InlayRange){ 0, 1 };
  for (const InlayStop *stop = stops->at; stop < stops->at + stops->n_stops; stop++) {
    self->across = (InlayRange){ MIN (self->across.low, stop->position),
                                 MAX (self->across.high, stop->position) };
    self->upwards = (InlayRange){ MIN (self->upwards.low, stop->numbers[0]),
                                  MAX (self->upwards.high, stop->numbers[0]) };
  }
}

static void
use_stop_color (cairo_t *cr, const InlayStop *stop)
{
  cairo_set_source_rgb (cr, inlay_srgb_encode (CLAMP (stop->numbers[0], 0, 1)),
                        inlay_srgb_encode (CLAMP (stop->numbers[1], 0, 1)),
                        inlay_srgb_encode (CLAMP (stop->numbers[2], 0, 1)));
}

static void
draw_grid (cairo_t *cr, const GdkRGBA *ink, int width, int height)
{
  const InlayRange quarters = { 0, 4 };

  for (guint i = 0; i <= 4; i++) {
    cairo_rectangle (cr, floor (to_pixels (quarters, i, width)), MARGIN, 1, height - 2 * MARGIN);
    cairo_rectangle (cr, MARGIN, floor (to_pixels (quarters, i, height)), width - 2 * MARGIN, 1);
  }
  cairo_set_source_rgba (cr, ink->red, ink->green, ink->blue, 0.15);
  cairo_fill (cr);
}

/* The node itself is run, with a point for each column, so that the graph shows what it does. */
static InlayProbeResult *
evaluate_columns (const Graph *self, int width)
{
  const InlayRegistry *registry =
      inlay_document_get_registry (inlay_field_get_document (self->field));
  g_autoptr (InlayDocument) document = inlay_document_new (registry);
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  const char *source = INLAY_ASSEMBLE (document, "coordinates", NULL, { 0 }).text;
  const char *node =
      INLAY_ASSEMBLE (document, self->is_ramp ? "ramp" : "curve", NULL,
                      { "x", inlay_value_link (source, "x") },
                      { self->is_ramp ? "stops" : "points", *inlay_field_get_value (self->field) },
                      { "interpolation", *inlay_field_get_interpolation (self->field) })
          .text;

  g_autoptr (InlayProgram) program = inlay_compile_output (
      document, inlay_document_find_node (document, node), 0, assets, INLAY_COMPILE_FINAL, NULL);
  g_autofree InlayProbePoint *points = g_new (InlayProbePoint, width);
  InlayProbeResult *results = g_new0 (InlayProbeResult, width);

  for (int x = 0; x < width; x++)
    points[x] = inlay_probe_point_on_patch (from_pixels (self->across, x, width), 0);
  if (program != NULL)
    inlay_probe (program, INLAY_BACKEND_CPU, points, width, results, NULL);
  return results;
}

static void
draw_values (const Graph *self, cairo_t *cr, const GdkRGBA *ink, int width, int height)
{
  g_autofree InlayProbeResult *columns = evaluate_columns (self, width);

  for (int x = MARGIN; x < width - MARGIN; x++) {
    const float *value = columns[x].emission;
    const InlayStop stop = { .numbers = { value[0], value[1], value[2] } };

    if (self->is_ramp) {
      use_stop_color (cr, &stop);
      cairo_rectangle (cr, x, 2, 1, height - MARGIN - 2);
      cairo_fill (cr);
    } else {
      cairo_line_to (cr, x, locate (self, &stop).y);
    }
  }
  gdk_cairo_set_source_rgba (cr, ink);
  cairo_stroke (cr);
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer user_data)
{
  Graph *self = user_data;
  GtkStyleContext *style = gtk_widget_get_style_context (self->area);
  GdkRGBA ink, accent;

  gtk_style_context_get_color (style, &ink);
  if (!gtk_style_context_lookup_color (style, "accent_color", &accent))
    accent = ink;
  if (!self->is_dragging)
    fit_ranges (self);
  if (!self->is_ramp)
    draw_grid (cr, &ink, width, height);
  cairo_set_line_width (cr, 1.5);
  draw_values (self, cr, &ink, width, height);

  for (guint i = 0; i < get_stops (self)->n_stops; i++) {
    const InlayStop *stop = &get_stops (self)->at[i];
    const graphene_point_t point = locate (self, stop);

    cairo_arc (cr, point.x, point.y, HANDLE_RADIUS, 0, 2 * G_PI);
    use_stop_color (cr, stop);
    cairo_fill_preserve (cr);
    gdk_cairo_set_source_rgba (cr, i == *self->selected ? &accent : &ink);
    cairo_set_line_width (cr, i == *self->selected ? 3 : 1.5);
    cairo_stroke (cr);
  }
}

/* Puts the chosen stop, or a new one if the choice is past the last, at a point of the widget. */
static void
place (Graph *self, double x, double y)
{
  g_autoptr (GArray) stops = inlay_stops_copy_from_field (self->field);
  const double position = from_pixels (self->across, x, gtk_widget_get_width (self->area));
  const int height = gtk_widget_get_height (self->area);

  if (*self->selected >= stops->len)
    g_array_append_vals (stops,
                         (InlayStop[]){ inlay_stops_make_between (get_stops (self), position) }, 1);

  InlayStop *stop = &g_array_index (stops, InlayStop, *self->selected);
  const InlayValue level = inlay_value_number (from_pixels (self->upwards, height - y, height));

  stop->position = position;
  if (!self->is_ramp)
    inlay_stop_set_value (stop, &level);
  inlay_stops_commit (self->field, stops, self->has_edited);
  self->has_edited = TRUE;
}

static void
drag_begin_cb (Graph *self, double x, double y, GtkGesture *gesture)
{
  const InlayStops *stops = get_stops (self);
  double nearest = stops->n_stops < INLAY_MAX_STOPS ? REACH : INFINITY;

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_widget_grab_focus (self->area);
  self->is_dragging = TRUE;
  self->has_edited = FALSE;
  self->grabbed = GRAPHENE_POINT_INIT (x, y);
  *self->selected = stops->n_stops;
  for (guint i = 0; i < stops->n_stops; i++) {
    const graphene_point_t point = locate (self, &stops->at[i]);
    const double distance = hypot (point.x - x, self->is_ramp ? 0 : point.y - y);

    if (distance < nearest) {
      nearest = distance;
      *self->selected = i;
      self->grabbed = point;
    }
  }
  if (*self->selected == stops->n_stops)
    place (self, x, y);
  inlay_field_show_again (self->field);
}

static void
drag_update_cb (Graph *self, double dx, double dy)
{
  if (self->has_edited || hypot (dx, dy) >= 2)
    place (self, self->grabbed.x + dx, self->grabbed.y + dy);
}

static void
drag_end_cb (Graph *self)
{
  self->is_dragging = FALSE;
  gtk_widget_queue_draw (self->area);
}

static gboolean
key_pressed_cb (Graph *self, guint key)
{
  g_autoptr (GArray) stops = inlay_stops_copy_from_field (self->field);

  if (key == GDK_KEY_Delete && stops->len > 1)
    inlay_stops_commit (self->field, g_array_remove_index (stops, *self->selected), FALSE);
  else if (key == GDK_KEY_Page_Down || key == GDK_KEY_Page_Up)
    *self->selected =
        (*self->selected + (key == GDK_KEY_Page_Down ? 1 : stops->len - 1)) % stops->len;
  else
    return GDK_EVENT_PROPAGATE;
  inlay_field_show_again (self->field);
  return GDK_EVENT_STOP;
}

GtkWidget *
inlay_stops_graph_new (InlayField *field, guint *selected)
{
  const gboolean is_ramp = inlay_field_get_input (field)->type == INLAY_DATA_RAMP;
  GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "name", "stops-graph", "focusable", TRUE,
                                  "content-height", is_ramp ? 44 : 150, NULL);
  Graph *self = g_new0 (Graph, 1);
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  *self = (Graph){ field, area, selected, is_ramp, { 0, 1 }, .upwards = { 0, 1 } };
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw, self, g_free);
  inlay_set_accessible_name (area, inlay_field_get_label (field));
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (drag_begin_cb), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (drag_update_cb), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (drag_end_cb), self);
  gtk_widget_add_controller (area, GTK_EVENT_CONTROLLER (drag));
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed_cb), self);
  gtk_widget_add_controller (area, keys);
  return area;
}
