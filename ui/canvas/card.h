/* A node as the canvas shows it: a header above rows, with sockets on its sides.
 *
 * Sizes come from the node and never from a font, so a layout suits every machine.
 *
 * Where a type's first inputs are in no section, its sections are extras. Those that the node does
 * not use are folded to their headings, so that twenty inputs do not make a tower.
 */
#pragma once

#include "core/graph/document.h"
#include "core/graph/finding.h"
#include "core/graph/notes.h"
#include "ui/canvas/geometry.h"

G_BEGIN_DECLS

#define CANVAS_CARD_WIDTH 196.0
#define CANVAS_HEADER_HEIGHT 42.0
#define CANVAS_ROW_HEIGHT 20.0
#define CANVAS_BADGE_RADIUS 10.0
#define CANVAS_FRAME_TITLE_HEIGHT 34.0
/* The side of the corner by which a frame or a note is resized. */
#define CANVAS_RESIZE_CORNER 22.0

typedef enum {
  CANVAS_CARD_NODE,
  /* A node too, but no more than two sockets. */
  CANVAS_CARD_REROUTE,
  /* These are no nodes, and have no rows. */
  CANVAS_CARD_NOTE,
  CANVAS_CARD_FRAME,
} CanvasCardKind;

typedef enum {
  CANVAS_ROW_OUTPUT,
  CANVAS_ROW_INPUT,
  /* A file or text: it shows its value, and has no socket. */
  CANVAS_ROW_SETTING,
  /* A boolean or a choice. Those that are set share one line at the card's foot. */
  CANVAS_ROW_OPTION,
  CANVAS_ROW_HEADING,
} CanvasRowKind;

/* A bit for each of a card's headings, from the top. */
typedef guint64 CanvasSections;

typedef struct {
  CanvasRowKind kind;
  InlayDataType type;
  /* Static or interned. A heading's is its untranslated text. */
  const char *name;
  /* Untranslated. NULL if the document uses a port that the node's type does not have. */
  const char *label;
  /* NULL unless it is an input that the type has. */
  const InlayInput *input;
  /* As the document has it. Never NULL. */
  const InlayValue *value;
  /* Of its socket, from the card's top left. A lone output is in the header. */
  float x;
  float y;
  /* A heading's own bit if it can be folded, else 0. */
  CanvasSections section;
  /* The last socket on the card of a group's inputs or outputs. A link to it makes a new port. */
  guint spare : 1;
  /* Whether a wire starts or ends here, and whether one that ends here cannot work. */
  guint linked : 1;
  guint faulty : 1;
} CanvasRow;

typedef struct {
  CanvasCardKind kind;
  /* Interned, both. A note's name is marked so that it is no node's. */
  const char *name;
  const char *type_name;
  /* NULL if unknown. */
  const InlayNodeType *type;
  gboolean bypassed;
  /* It stands for a group's inputs or outputs. */
  gboolean is_ports;
  InlayNote note;
  /* Outputs first. They are most of a large diagram's memory, and so of the time to make one. */
  CanvasRow *rows;
  guint n_rows;
  /* The inputs of a folded section have no rows. */
  CanvasSections unfolded;
  /* What that, and the node's inputs, were when the rows were made. */
  CanvasSections folded_for;
  guint64 inputs_revision;
  CanvasBox box;
  /* The part of its height that depends on its values. Placement leaves it out. */
  double footer_height;
  /* Its place in the diagram's array. */
  guint index;
  gboolean placed;
  gboolean selected;
  /* It is in a selected frame, as of the last canvas_diagram_list_moving(). */
  gboolean carried;
  /* Its findings, one to a line, or NULL; and the gravest of them. */
  const char *findings;
  InlaySeverity severity;
  /* The painter's cache, and how to free it. */
  gpointer art;
  GDestroyNotify free_art;
  /* Copies of the node's set inputs, for the rows to point at. */
  InlayValue values[];
} CanvasCard;

/* Valid until the diagram is next updated. Both are NULL for "no socket". */
typedef struct {
  CanvasCard *card;
  CanvasRow *row;
} CanvasSocket;

/* The sections that the node uses are unfolded, and so are those in @unfolded. */
CanvasCard *canvas_card_new (const InlayDocument *document, const InlayNode *node,
                             CanvasSections unfolded);
/* Brings it up to date with @node, with no wire at its outputs. Returns FALSE, and leaves it as it
 * is, if that may take other rows. */
gboolean canvas_card_reuse (CanvasCard *self, const InlayDocument *document, const InlayNode *node);
CanvasCard *canvas_card_new_for_note (const InlayNote *note);
/* The interned name of the card for the note called @name. */
const char *canvas_name_note (const char *name);
void canvas_card_free (CanvasCard *self);

/* Gives a node of unknown type the interned output that a link names; NULL names the first. */
void canvas_card_ensure_output (CanvasCard *self, const char *output);

/* Whether one drawing would serve both. */
gboolean canvas_card_looks_like (const CanvasCard *self, const CanvasCard *other);

static inline gboolean
canvas_card_is_node (const CanvasCard *self)
{
  return self->kind <= CANVAS_CARD_REROUTE;
}

/* Whether a selecting @box takes it. A frame must lie wholly within. */
static inline gboolean
canvas_card_is_caught (const CanvasCard *self, CanvasBox box)
{
  return self->kind == CANVAS_CARD_FRAME ? canvas_box_encloses (box, self->box)
                                         : canvas_box_overlaps (box, self->box);
}

/* A card that has grown out of its frame still belongs to it. */
static inline gboolean
canvas_frame_holds (const CanvasCard *frame, const CanvasCard *card)
{
  return card->kind == CANVAS_CARD_FRAME
             ? card != frame && canvas_box_encloses (frame->box, card->box)
             : canvas_box_contains (frame->box, canvas_box_middle (card->box));
}

/* Whether a press at @point, in the graph, is on it. A frame is open below its title. */
gboolean canvas_card_is_at (const CanvasCard *self, CanvasPoint point);
gboolean canvas_card_is_resized_at (const CanvasCard *self, CanvasPoint point);
/* A frame's or a note's box, when it has been made larger by @growth. */
CanvasBox canvas_card_get_resized (const CanvasCard *self, CanvasPoint growth);

static inline CanvasRow *
canvas_card_get_row (const CanvasCard *self, guint index)
{
  return &self->rows[index];
}

static inline gboolean
canvas_row_has_socket (const CanvasRow *row)
{
  return row->kind == CANVAS_ROW_INPUT || row->kind == CANVAS_ROW_OUTPUT;
}

/* Whether both ports exist and their types agree. */
gboolean canvas_row_can_feed (const CanvasRow *output, const CanvasRow *input);

/* A NULL @name finds the first of that kind. Returns NULL if there is none. */
CanvasRow *canvas_card_find_row (const CanvasCard *self, CanvasRowKind kind, const char *name);
/* The input, setting or output below the header at @point in the graph, or NULL. */
CanvasRow *canvas_card_get_row_at (const CanvasCard *self, CanvasPoint point);
/* The section that a click at @point folds or unfolds, or 0. */
CanvasSections canvas_card_get_section_at (const CanvasCard *self, CanvasPoint point);

/* From the card's top left. The grip is the middle of the header. */
CanvasPoint canvas_row_get_socket_offset (const CanvasRow *row);
CanvasPoint canvas_card_get_grip_offset (const CanvasCard *self);
CanvasPoint canvas_card_get_badge_offset (void);
/* It takes no room of its own, so a layout holds with or without it. Empty if there is none. */
CanvasBox canvas_card_get_thumbnail_box (const CanvasCard *self);
/* In the graph. */
CanvasPoint canvas_socket_get_position (CanvasSocket socket);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CanvasCard, canvas_card_free)

G_END_DECLS
