#include "ui/canvas/painter.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "ui/canvas/sprites.h"
#include "ui/canvas/summary.h"
#include "ui/canvas/wire-layer.h"

/* Further out than this, cards are bare rectangles. */
#define TITLE_ZOOM 0.16
/* Microseconds that a frame may spend on filling caches while the view is moving. */
#define CACHE_BUDGET 1500
#define GRID_PITCH 32.0
/* How far sockets, shadows and badges stick out of a card. */
#define CARD_OVERHANG 16.0

/* Wires are sorted by how a gesture affects them, so that it redraws only the last kind. */
typedef enum {
  WIRES_RESTING,
  /* Both ends are being dragged, so the layer is simply shifted. */
  WIRES_CARRIED,
  WIRES_CHANGING,
  N_WIRE_LAYERS,
} WireLayerId;

/* What the first two layers were made from. */
typedef struct {
  guint revision;
  gboolean moving;
  const CanvasRow *detached;
} WireState;

struct CanvasPainter {
  GtkWidget *widget;
  int scale_factor;
  CanvasPalette palette;
  CanvasArtist *artist;
  CanvasSprites *sprites;
  CanvasWireLayer *layers[N_WIRE_LAYERS];
  WireState wire_state;
  /* Of CanvasWire: those that have one end on a card that is being dragged. */
  GPtrArray *stretched;
  /* Of the last frame. */
  CanvasView view;
  /* For the frame in hand. */
  gint64 deadline;
  gboolean zooming;
  gboolean complete;
};

CanvasPainter *
canvas_painter_new (GtkWidget *widget)
{
  CanvasPainter *self = g_new0 (CanvasPainter, 1);

  self->widget = widget;
  self->scale_factor = gtk_widget_get_scale_factor (widget);
  self->palette = canvas_palette_from_widget (widget);
  self->artist = canvas_artist_new (widget, &self->palette);
  self->stretched = g_ptr_array_new ();
  self->complete = TRUE;
  for (int i = 0; i < N_WIRE_LAYERS; i++)
    self->layers[i] = canvas_wire_layer_new ();
  return self;
}

void
canvas_painter_free (CanvasPainter *self)
{
  for (int i = 0; i < N_WIRE_LAYERS; i++)
    canvas_wire_layer_free (self->layers[i]);
  g_clear_pointer (&self->sprites, canvas_sprites_free);
  g_ptr_array_unref (self->stretched);
  canvas_artist_free (self->artist);
  g_free (self);
}

gboolean
canvas_painter_matches_style (const CanvasPainter *self)
{
  CanvasPalette palette = canvas_palette_from_widget (self->widget);

  return palette.dark == self->palette.dark &&
         gdk_rgba_equal (&palette.accent, &self->palette.accent);
}

static double
align (const CanvasPainter *self, double coordinate)
{
  return round (coordinate * self->scale_factor) / self->scale_factor;
}

static void
paint_grid_lines (CanvasPainter *self, GtkSnapshot *snapshot, const CanvasView *view, double pitch,
                  float alpha)
{
  GdkRGBA color = canvas_color_fade (self->palette.text, alpha);
  CanvasPoint first = { fmod (view->offset.x, pitch), fmod (view->offset.y, pitch) };

  for (int i = 0; first.x + i * pitch < view->width; i++)
    canvas_snapshot_fill (
        snapshot, (CanvasBox){ align (self, first.x + i * pitch), 0, 1, view->height }, color);
  for (int i = 0; first.y + i * pitch < view->height; i++)
    canvas_snapshot_fill (
        snapshot, (CanvasBox){ 0, align (self, first.y + i * pitch), view->width, 1 }, color);
}

/* The finer lines fade as they crowd together, until the coarser ones take their place. */
static void
paint_background (CanvasPainter *self, GtkSnapshot *snapshot, const CanvasView *view)
{
  double level = log (view->zoom * 2) / log (4);
  double growth = level - floor (level);
  double pitch = GRID_PITCH / 2 * pow (4, growth);

  canvas_snapshot_fill (snapshot, (CanvasBox){ 0, 0, view->width, view->height },
                        self->palette.background);
  paint_grid_lines (self, snapshot, view, pitch, 0.04 * growth);
  paint_grid_lines (self, snapshot, view, 4 * pitch, 0.04 * (1 - growth));
}

static gboolean
is_moving (const CanvasFrame *frame, const CanvasCard *card)
{
  return frame->move && card->selected;
}

/* A stub goes wherever its card does. */
static const CanvasCard *
get_source_card (const CanvasWire *wire)
{
  return wire->from.card ? wire->from.card : wire->to.card;
}

static CanvasStrand
make_strand (const CanvasPainter *self, const CanvasWire *wire)
{
  return (CanvasStrand){
    canvas_wire_get_curve (wire),
    wire->to.row->faulty ? self->palette.error
                         : canvas_palette_get_type_color (&self->palette, wire->from.row->type),
  };
}

static GArray *
strand_array_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (CanvasStrand));
}

static void
sort_wires (CanvasPainter *self, const CanvasFrame *frame)
{
  WireState state = { frame->diagram->revision, frame->move != NULL,
                      frame->link ? frame->link->detached.row : NULL };

  if (state.revision == self->wire_state.revision && state.moving == self->wire_state.moving &&
      state.detached == self->wire_state.detached)
    return;
  self->wire_state = state;

  GArray *resting = strand_array_new ();
  GArray *carried = strand_array_new ();
  g_ptr_array_set_size (self->stretched, 0);
  for (guint i = 0; i < frame->diagram->wires->len; i++) {
    const CanvasWire *wire = canvas_diagram_get_wire (frame->diagram, i);
    gboolean end_moves = is_moving (frame, wire->to.card);
    CanvasStrand strand = make_strand (self, wire);

    if (end_moves != is_moving (frame, get_source_card (wire)))
      g_ptr_array_add (self->stretched, (gpointer) wire);
    else if (wire->to.row != state.detached)
      g_array_append_val (end_moves ? carried : resting, strand);
  }
  canvas_wire_layer_set_strands (self->layers[WIRES_RESTING], resting);
  canvas_wire_layer_set_strands (self->layers[WIRES_CARRIED], carried);
}

static CanvasStrand
make_dragged_strand (const CanvasPainter *self, const CanvasLinkDrag *link)
{
  gboolean refused = link->target.card ? !canvas_link_drag_fits (link, link->target) &&
                                             link->target.row != link->anchor.row
                                       : link->over && link->over != link->anchor.card;

  return (CanvasStrand){
    canvas_link_drag_get_curve (link),
    refused ? self->palette.error
            : canvas_palette_get_type_color (&self->palette, link->anchor.row->type),
  };
}

static void
update_changing_wires (CanvasPainter *self, const CanvasFrame *frame)
{
  GArray *strands = strand_array_new ();

  for (guint i = 0; frame->move && i < self->stretched->len; i++) {
    const CanvasWire *wire = g_ptr_array_index (self->stretched, i);
    CanvasStrand strand = make_strand (self, wire);
    CanvasPoint *end = wire->to.card->selected ? &strand.curve.end : &strand.curve.start;

    *end = canvas_point_add (*end, *frame->move);
    g_array_append_val (strands, strand);
  }
  if (frame->link) {
    CanvasStrand strand = make_dragged_strand (self, frame->link);

    g_array_append_val (strands, strand);
  }
  canvas_wire_layer_set_strands (self->layers[WIRES_CHANGING], strands);
}

/* The view in which whatever is being dragged appears where it has got to. */
static CanvasView
get_moved_view (const CanvasFrame *frame)
{
  CanvasView view = frame->view;

  if (frame->move)
    view.offset = canvas_view_to_widget (&view, *frame->move);
  return view;
}

static void
paint_wires (CanvasPainter *self, GtkSnapshot *snapshot, const CanvasFrame *frame, WireLayerId id)
{
  CanvasView view = id == WIRES_CARRIED ? get_moved_view (frame) : frame->view;

  if (!canvas_wire_layer_snapshot (self->layers[id], snapshot, &view, self->scale_factor,
                                   self->deadline))
    self->complete = FALSE;
}

/* Returns NULL if the card is to be a bare rectangle, for now or at this zoom. */
static const CanvasArt *
get_art (CanvasPainter *self, CanvasCard *card, double zoom)
{
  if (zoom < TITLE_ZOOM)
    return NULL;

  const CanvasArt *art = canvas_artist_peek (self->artist, card);
  if (art && art->zoom == zoom)
    return art;
  /* The next frame may well be at another zoom again. */
  if (!(art && self->zooming) && g_get_monotonic_time () < self->deadline)
    return canvas_artist_draw (self->artist, card, zoom);

  self->complete = FALSE;
  return art;
}

static gboolean
looks_selected (const CanvasFrame *frame, const CanvasCard *card)
{
  return card->selected || (frame->band && canvas_box_overlaps (card->box, *frame->band));
}

static void
paint_rectangle (CanvasPainter *self, GtkSnapshot *snapshot, const CanvasFrame *frame,
                 const CanvasCard *card, CanvasBox box)
{
  CanvasBox header = { box.x, box.y, MAX (box.width, 1),
                       MAX (box.width * CANVAS_HEADER_HEIGHT / CANVAS_CARD_WIDTH, 2) };

  if (looks_selected (frame, card))
    canvas_snapshot_fill (snapshot, canvas_box_grow (box, 1.5), self->palette.accent);
  if (box.height > header.height + 1)
    canvas_snapshot_fill (snapshot, box, self->palette.card);
  canvas_snapshot_fill (snapshot, header,
                        canvas_palette_get_header_color (&self->palette, card->type));
}

static void
paint_art (GtkSnapshot *snapshot, const CanvasArt *art, CanvasBox box, double zoom)
{
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (box.x, box.y));
  gtk_snapshot_scale (snapshot, zoom / art->zoom, zoom / art->zoom);
  gtk_snapshot_append_node (snapshot, art->node);
  gtk_snapshot_restore (snapshot);
}

static void
paint_selection (CanvasPainter *self, GtkSnapshot *snapshot, const CanvasFrame *frame,
                 const CanvasCard *card, CanvasBox box)
{
  double radius = CANVAS_CORNER_RADIUS * frame->view.zoom;

  if (card->name == frame->diagram->active)
    canvas_snapshot_outline (snapshot, canvas_box_grow (box, 6), radius + 6, 5,
                             canvas_color_fade (self->palette.accent, 0.25F));
  canvas_snapshot_outline (snapshot, canvas_box_grow (box, 2), radius + 2, 2, self->palette.accent);
}

static CanvasSocketLook
choose_socket_look (const CanvasFrame *frame, CanvasSocket socket)
{
  const CanvasLinkDrag *link = frame->link;

  if (link && socket.row != link->anchor.row) {
    if (!canvas_link_drag_fits (link, socket))
      return CANVAS_SOCKET_FADED;
    return socket.row == link->target.row ? CANVAS_SOCKET_TOUCHED : CANVAS_SOCKET_INVITING;
  }
  if (socket.row == frame->hovered.row)
    return CANVAS_SOCKET_TOUCHED;
  return canvas_row_is_empty (socket.row) && !link ? CANVAS_SOCKET_HOLLOW : CANVAS_SOCKET_FILLED;
}

/* @local maps the card's own coordinates to the widget's. */
static void
paint_sockets (CanvasPainter *self, GtkSnapshot *snapshot, const CanvasFrame *frame,
               CanvasCard *card, const CanvasView *local)
{
  for (guint i = 0; i < card->rows->len; i++) {
    CanvasRow *row = canvas_card_get_row (card, i);

    if (canvas_row_has_socket (row))
      canvas_sprites_append_socket (
          self->sprites, snapshot,
          canvas_view_to_widget (local, canvas_row_get_socket_offset (row)), row->type,
          choose_socket_look (frame, (CanvasSocket){ card, row }));
  }
}

static void
paint_card (CanvasPainter *self, GtkSnapshot *snapshot, const CanvasFrame *frame, CanvasCard *card,
            CanvasBox box)
{
  CanvasView local = { { align (self, box.x), align (self, box.y) }, .zoom = frame->view.zoom };
  const CanvasArt *art = get_art (self, card, local.zoom);

  box = canvas_box_at (box, local.offset);
  if (art) {
    paint_art (snapshot, art, box, local.zoom);
    if (looks_selected (frame, card))
      paint_selection (self, snapshot, frame, card, canvas_box_align (box, self->scale_factor));
  } else {
    paint_rectangle (self, snapshot, frame, card, box);
  }

  if (local.zoom >= CANVAS_FULL_DETAIL_ZOOM)
    paint_sockets (self, snapshot, frame, card, &local);
  if (card->findings)
    canvas_sprites_append_badge (self->sprites, snapshot,
                                 canvas_view_to_widget (&local, canvas_card_get_badge_offset ()),
                                 card->severity);
}

static void
paint_cards (CanvasPainter *self, GtkSnapshot *snapshot, const CanvasFrame *frame,
             gboolean selected)
{
  CanvasView view = selected ? get_moved_view (frame) : frame->view;
  CanvasBox visible = canvas_box_grow (canvas_view_get_visible (&view), CARD_OVERHANG);

  for (guint i = 0; i < frame->diagram->cards->len; i++) {
    CanvasCard *card = canvas_diagram_get_card (frame->diagram, i);

    if (card->selected == selected && canvas_box_overlaps (card->box, visible))
      paint_card (self, snapshot, frame, card, canvas_view_box_to_widget (&view, card->box));
  }
}

static void
paint_band (CanvasPainter *self, GtkSnapshot *snapshot, const CanvasFrame *frame)
{
  CanvasBox box = canvas_view_box_to_widget (&frame->view, *frame->band);

  box = canvas_box_align (box, 1);
  canvas_snapshot_fill (snapshot, box, canvas_color_fade (self->palette.accent, 0.14F));
  canvas_snapshot_outline (snapshot, box, 0, 1, self->palette.accent);
}

/* A line of dots, which needs no Cairo. */
static void
paint_cut (CanvasPainter *self, GtkSnapshot *snapshot, const CanvasFrame *frame)
{
  const double spacing = 5;
  double next = 0;

  for (guint i = 1; i < frame->cut->len; i++) {
    CanvasPoint a =
        canvas_view_to_widget (&frame->view, g_array_index (frame->cut, CanvasPoint, i - 1));
    CanvasPoint b =
        canvas_view_to_widget (&frame->view, g_array_index (frame->cut, CanvasPoint, i));
    double length = canvas_point_distance (a, b);

    while (next < length) {
      CanvasBox dot = { a.x + (b.x - a.x) * next / length, a.y + (b.y - a.y) * next / length, 0,
                        0 };

      canvas_snapshot_fill (snapshot, canvas_box_grow (dot, 1), self->palette.error);
      next += spacing;
    }
    next -= length;
  }
}

static void
paint_hint (CanvasPainter *self, GtkSnapshot *snapshot, const CanvasView *view)
{
  g_autoptr (PangoLayout) layout =
      gtk_widget_create_pango_layout (self->widget, _ ("Press Space to add a node"));
  GdkRGBA color = canvas_color_fade (self->palette.text, 0.55F);
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (round ((view->width - width) / 2),
                                                          round ((view->height - height) / 2)));
  gtk_snapshot_append_layout (snapshot, layout, &color);
  gtk_snapshot_restore (snapshot);
}

/* Only a moving view is worth a rough frame. A first frame or an edit is drawn properly. */
static void
begin_frame (CanvasPainter *self, const CanvasView *view)
{
  gboolean zoomed = view->zoom != self->view.zoom;
  gboolean panned = view->offset.x != self->view.offset.x || view->offset.y != self->view.offset.y;
  gboolean hurried = self->sprites && (zoomed || panned || !self->complete);

  self->deadline = hurried ? g_get_monotonic_time () + CACHE_BUDGET : G_MAXINT64;
  self->zooming = hurried && zoomed;
  self->complete = TRUE;
  self->view = *view;
  if (zoomed) {
    g_clear_pointer (&self->sprites, canvas_sprites_free);
    self->sprites = canvas_sprites_new (&self->palette, view->zoom, self->scale_factor);
  }
}

gboolean
canvas_painter_paint (CanvasPainter *self, GtkSnapshot *snapshot, const CanvasFrame *frame)
{
  begin_frame (self, &frame->view);
  sort_wires (self, frame);
  update_changing_wires (self, frame);

  paint_background (self, snapshot, &frame->view);
  paint_wires (self, snapshot, frame, WIRES_RESTING);
  paint_wires (self, snapshot, frame, WIRES_CARRIED);
  if (!frame->link)
    paint_wires (self, snapshot, frame, WIRES_CHANGING);
  paint_cards (self, snapshot, frame, FALSE);
  paint_cards (self, snapshot, frame, TRUE);

  if (frame->link)
    paint_wires (self, snapshot, frame, WIRES_CHANGING);
  if (frame->band)
    paint_band (self, snapshot, frame);
  if (frame->cut)
    paint_cut (self, snapshot, frame);
  if (frame->diagram->cards->len == 0)
    paint_hint (self, snapshot, &frame->view);
  return self->complete;
}
