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
#include "ui/canvas/geometry.h"

G_BEGIN_DECLS

#define CANVAS_CARD_WIDTH 196.0
#define CANVAS_HEADER_HEIGHT 42.0
#define CANVAS_ROW_HEIGHT 20.0
#define CANVAS_BADGE_RADIUS 10.0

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
  /* Static or interned. A heading's is its untranslated text. */
  const char *name;
  /* Untranslated. NULL if the document uses a port that the node's type does not have. */
  const char *label;
  /* NULL unless it is an input that the type has. */
  const InlayInput *input;
  InlayDataType type;
  /* Of its middle, from the card's top. A lone output is in the header. */
  double y;
  /* As the document has it. */
  InlayValue value;
  /* Whether a wire starts or ends here, and whether one that ends here cannot work. */
  gboolean linked;
  gboolean faulty;
  /* A heading's own bit if it can be folded, else 0. */
  CanvasSections section;
} CanvasRow;

typedef struct {
  /* Interned, both. */
  const char *name;
  const char *type_name;
  /* NULL if unknown. */
  const InlayNodeType *type;
  /* Of CanvasRow, outputs first. */
  GArray *rows;
  /* The inputs of a folded section have no rows. */
  CanvasSections unfolded;
  CanvasBox box;
  /* The part of its height that depends on its values. Placement leaves it out. */
  double footer_height;
  /* Its place in the diagram's array. */
  guint index;
  gboolean placed;
  gboolean selected;
  /* Its findings, one to a line, or NULL; and the gravest of them. */
  const char *findings;
  InlaySeverity severity;
  /* The painter's cache, and how to free it. */
  gpointer art;
  GDestroyNotify free_art;
} CanvasCard;

/* Valid until the diagram is next updated. Both are NULL for "no socket". */
typedef struct {
  CanvasCard *card;
  CanvasRow *row;
} CanvasSocket;

/* A card with rows for the node's ports. Add any others, then arrange it. The sections that the
 * node uses are unfolded, and so are those in @unfolded. */
CanvasCard *canvas_card_new (const InlayDocument *document, const InlayNode *node,
                             CanvasSections unfolded);
void canvas_card_free (CanvasCard *self);

/* Gives a node of unknown type the interned output that a link names; NULL names the first. */
void canvas_card_ensure_output (CanvasCard *self, const char *output);
/* Sets each row's y, and the card's size. */
void canvas_card_arrange (CanvasCard *self);

/* Whether one drawing would serve both. */
gboolean canvas_card_looks_like (const CanvasCard *self, const CanvasCard *other);

static inline CanvasRow *
canvas_card_get_row (const CanvasCard *self, guint index)
{
  return &g_array_index (self->rows, CanvasRow, index);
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
CanvasPoint canvas_card_get_grip_offset (void);
CanvasPoint canvas_card_get_badge_offset (void);
/* In the graph. */
CanvasPoint canvas_socket_get_position (CanvasSocket socket);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CanvasCard, canvas_card_free)

G_END_DECLS
