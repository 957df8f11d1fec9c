#include "ui/canvas/painter.h"

#include <math.h>

#include "ui/canvas/backdrop.h"
#include "ui/canvas/drawing.h"
#include "ui/canvas/sprites.h"
#include "ui/canvas/summary.h"
#include "ui/canvas/wire-layer.h"

/* Further out than this, cards are bare rectangles. */
#define TITLE_ZOOM 0.16
/* Microseconds that a frame may spend on filling caches while the view is moving. */
#define CACHE_BUDGET 1500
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
  CanvasGallery *gallery;
  CanvasMinimap minimap;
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
canvas_painter_new (GtkWidget *widget, CanvasGallery *gallery)
{
  CanvasPainter *self = g_new0 (CanvasPainter, 1);

  self->widget = widget;
  self->scale_factor = gtk_widget_get_scale_factor (widget);
  self->palette = canvas_palette_from_widget (widget);
  self->artist = canvas_artist_new (widget, &self->palette, gallery != NULL);
  self->gallery = gallery;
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
  canvas_minimap_clear (&self->minimap);
  g_free (self);
}

gboolean
canvas_painter_matches_style (const CanvasPainter *self)
{
  CanvasPalette palette = canvas_palette_from_widget (self->widget);

  return palette.dark == self->palette.dark &&
         gdk_rgba_equal (&palette.accent, &self->palette.accent);
}

const CanvasMinimap *
canvas_painter_get_minimap (const CanvasPainter *self)
{
  return &self->minimap;
}

static double
align (const CanvasPainter *self, double coordinate)
{
  return round (coordinate * self->scale_factor) / self->scale_factor;
}

static gboolean
is_moving (const CanvasFrame *frame, const CanvasCard *card)
{
  return frame->move && (card->selected || card->carried);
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

  if (frame->move && frame->insertion && frame->insertion->wire)
    state.detached = frame->insertion->wire->to.row;

  if (state.revision == self->wire_state.revision && state.moving == self->wire_state.moving &&
      state.detached == self->wire_state.detached)
    return;

  gboolean begins_moving = state.moving && !self->wire_state.moving;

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
  /* A layer redraws only what differs, so the tiles that exist go to whichever has more wires. */
  if (begins_moving && carried->len > resting->len) {
    CanvasWireLayer *drawn = self->layers[WIRES_RESTING];

    self->layers[WIRES_RESTING] = self->layers[WIRES_CARRIED];
    self->layers[WIRES_CARRIED] = drawn;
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

/* The two wires that letting go would make. */
static void
add_insertion (const CanvasPainter *self, const CanvasFrame *frame, GArray *strands)
{
  const CanvasInsertion *insertion = frame->insertion;
  CanvasCurve old = canvas_wire_get_curve (insertion->wire);
  CanvasPoint input =
      canvas_socket_get_position ((CanvasSocket){ insertion->card, insertion->input });
  CanvasPoint output =
      canvas_socket_get_position ((CanvasSocket){ insertion->card, insertion->output });
  CanvasStrand pair[] = {
    { { old.start, canvas_point_add (input, *frame->move) }, self->palette.accent },
    { { canvas_point_add (output, *frame->move), old.end }, self->palette.accent },
  };

  g_array_append_vals (strands, pair, G_N_ELEMENTS (pair));
}

static void
update_changing_wires (CanvasPainter *self, const CanvasFrame *frame)
{
  GArray *strands = strand_array_new ();

  for (guint i = 0; frame->move && i < self->stretched->len; i++) {
    const CanvasWire *wire = g_ptr_array_index (self->stretched, i);
    CanvasStrand strand = make_strand (self, wire);
    CanvasPoint *end = is_moving (frame, wire->to.card) ? &strand.curve.end : &strand.curve.start;

    *end = canvas_point_add (*end, *frame->move);
    g_array_append_val (strands, strand);
  }
  if (frame->move && frame->insertion && frame->insertion->wire)
    add_insertion (self, frame, strands);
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
  return card->selected || (frame->band && canvas_card_is_caught (card, *frame->band));
}

static void
paint_rectangle (CanvasPainter *self, GtkSnapshot *snapshot, const CanvasFrame *frame,
                 const CanvasCard *card, CanvasBox box)
{
  CanvasBox header = { box.x, box.y, MAX (box.width, 1),
                       MAX (box.width * CANVAS_HEADER_HEIGHT / CANVAS_CARD_WIDTH, 2) };

  if (!canvas_card_is_node (card)) {
    canvas_snapshot_fill (snapshot, box,
                          canvas_palette_get_paper_color (&self->palette, card->note.is_frame));
    if (looks_selected (frame, card))
      canvas_snapshot_outline (snapshot, box, 0, 1, self->palette.accent);
    return;
  }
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
  for (guint i = 0; i < card->n_rows; i++) {
    CanvasRow *row = canvas_card_get_row (card, i);

    if (canvas_row_has_socket (row))
      canvas_sprites_append_socket (
          self->sprites, snapshot,
          canvas_view_to_widget (local, canvas_row_get_socket_offset (row)), row->type,
          choose_socket_look (frame, (CanvasSocket){ card, row }));
  }
}

static void
paint_thumbnail (CanvasPainter *self, GtkSnapshot *snapshot, const CanvasCard *card,
                 const CanvasView *local)
{
  CanvasBox box = canvas_view_box_to_widget (local, canvas_card_get_thumbnail_box (card));
  GdkTexture *texture =
      box.width > 0 && !card->bypassed ? canvas_gallery_ask (self->gallery, card->name) : NULL;

  box = canvas_box_align (box, self->scale_factor);
  if (texture)
    gtk_snapshot_append_texture (snapshot, texture,
                                 &GRAPHENE_RECT_INIT (box.x, box.y, box.width, box.height));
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

  if (local.zoom >= CANVAS_FULL_DETAIL_ZOOM && self->gallery)
    paint_thumbnail (self, snapshot, card, &local);
  if (local.zoom >= CANVAS_FULL_DETAIL_ZOOM)
    paint_sockets (self, snapshot, frame, card, &local);
  if (card->findings)
    canvas_sprites_append_badge (self->sprites, snapshot,
                                 canvas_view_to_widget (&local, canvas_card_get_badge_offset ()),
                                 card->severity);
}

typedef enum {
  LAYER_FRAMES,
  LAYER_RESTING,
  LAYER_RAISED,
} CardLayer;

static CardLayer
get_layer (const CanvasFrame *frame, const CanvasCard *card)
{
  if (card->kind == CANVAS_CARD_FRAME)
    return LAYER_FRAMES;
  return card->selected || is_moving (frame, card) ? LAYER_RAISED : LAYER_RESTING;
}

/* From far enough out, hundreds of cards share each pixel, and one serves for all. */
static gboolean
claim_pixel (GHashTable *pixels, const CanvasCard *card, CanvasBox box)
{
  return box.width >= 1 || box.height >= 1 || card->findings ||
         g_hash_table_add (pixels, GINT_TO_POINTER ((int) box.y * G_MAXINT16 + (int) box.x));
}

static void
paint_cards (CanvasPainter *self, GtkSnapshot *snapshot, const CanvasFrame *frame, CardLayer layer)
{
  const CanvasView views[] = { frame->view, get_moved_view (frame) };
  const CanvasBox visible[] = {
    canvas_box_grow (canvas_view_get_visible (&views[0]), CARD_OVERHANG),
    canvas_box_grow (canvas_view_get_visible (&views[1]), CARD_OVERHANG)
  };
  g_autoptr (GHashTable) pixels = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < frame->diagram->cards->len; i++) {
    CanvasCard *card = canvas_diagram_get_card (frame->diagram, i);
    gboolean moves = is_moving (frame, card);

    if (get_layer (frame, card) != layer || !canvas_box_overlaps (card->box, visible[moves]))
      continue;

    CanvasBox box = canvas_view_box_to_widget (&views[moves], card->box);

    if (claim_pixel (pixels, card, box))
      paint_card (self, snapshot, frame, card, box);
  }
}

static void
paint_overlays (CanvasPainter *self, GtkSnapshot *snapshot, const CanvasFrame *frame)
{
  const CanvasPalette *palette = &self->palette;

  if (frame->band || frame->new_size)
    canvas_paint_band (palette, snapshot, &frame->view, *(frame->band ?: frame->new_size));
  if (frame->stroke)
    canvas_paint_stroke (snapshot, &frame->view, frame->stroke,
                         frame->stroke_cuts ? palette->error : palette->accent);
  if (frame->diagram->cards->len == 0)
    canvas_paint_hint (palette, self->widget, snapshot, &frame->view);
  if (frame->shows_minimap)
    canvas_minimap_snapshot (&self->minimap, snapshot, frame->diagram, &frame->view, palette,
                             self->scale_factor);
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
  /* Wires that are about to be made go over the cards. */
  gboolean is_linking = frame->link || (frame->insertion && frame->insertion->wire);

  begin_frame (self, &frame->view);
  sort_wires (self, frame);
  update_changing_wires (self, frame);

  if (self->gallery)
    canvas_gallery_begin_frame (self->gallery);

  canvas_paint_background (&self->palette, snapshot, &frame->view);
  paint_cards (self, snapshot, frame, LAYER_FRAMES);
  paint_wires (self, snapshot, frame, WIRES_RESTING);
  paint_wires (self, snapshot, frame, WIRES_CARRIED);
  if (!is_linking)
    paint_wires (self, snapshot, frame, WIRES_CHANGING);
  paint_cards (self, snapshot, frame, LAYER_RESTING);
  paint_cards (self, snapshot, frame, LAYER_RAISED);

  if (is_linking)
    paint_wires (self, snapshot, frame, WIRES_CHANGING);
  paint_overlays (self, snapshot, frame);
  return self->complete;
}
