/* A document as cards and wires: where everything is, what is selected, and what lies under a
 * point. It only reads the document, and knows nothing of GTK. */
#pragma once

#include "ui/canvas/card.h"

G_BEGIN_DECLS

typedef struct {
  /* No socket if the link dangles: the wire is then a stub. */
  CanvasSocket from;
  CanvasSocket to;
} CanvasWire;

typedef struct {
  /* Of CanvasCard, in the document's order, nodes before notes. An update may replace any. */
  GPtrArray *cards;
  /* Of CanvasWire, in the order of the cards and rows that they enter. */
  GArray *wires;
  /* The interned name of the selected card that was chosen last, or NULL. */
  const char *active;
  /* These count the updates, and the changes to the selection. */
  guint revision;
  guint selection_revision;
  /* How many cards the updates have brought, less those that were only renamed. */
  guint n_arrivals;

  /*< private >*/
  GHashTable *cards_by_name;
  /* By name: the cards that the next update may take. */
  GHashTable *prepared;
  /* The names that the next update is to select. */
  GPtrArray *awaited;
  /* Name to CanvasPoint. It outlives nodes, so that undo brings them back where they were. */
  GHashTable *automatic_positions;
  /* By the name of a node, and of a group. */
  GHashTable *findings;
  GHashTable *group_findings;
} CanvasDiagram;

CanvasDiagram *canvas_diagram_new (void);
void canvas_diagram_free (CanvasDiagram *self);

/* Catches up with @document, which must be the same each time. A node that the layout lacks is
 * placed when it is first seen, and then stays put. */
void canvas_diagram_update (CanvasDiagram *self, const InlayDocument *document);
/* If the document has grown, makes the new cards ahead of the next update, which is half of its
 * work. Returns FALSE if there is nothing to do. What the diagram shows does not change. */
gboolean canvas_diagram_prepare (CanvasDiagram *self, const InlayDocument *document);
/* @findings, which may be NULL, are the whole document's. An instance shows those of its group. */
void canvas_diagram_set_findings (CanvasDiagram *self, const InlayDocument *document,
                                  const GPtrArray *findings);

static inline CanvasCard *
canvas_diagram_get_card (const CanvasDiagram *self, guint index)
{
  return g_ptr_array_index (self->cards, index);
}

static inline const CanvasWire *
canvas_diagram_get_wire (const CanvasDiagram *self, guint index)
{
  return &g_array_index (self->wires, CanvasWire, index);
}

/* These return NULL, or no socket, if there is none. */
CanvasCard *canvas_diagram_find_card (const CanvasDiagram *self, const char *name);
const CanvasWire *canvas_diagram_find_wire (const CanvasDiagram *self, CanvasSocket input);
/* The uppermost: frames are lowest, selected cards highest, and later ones above earlier. */
CanvasCard *canvas_diagram_get_card_at (const CanvasDiagram *self, CanvasPoint point);

typedef gboolean (*CanvasSocketFilter) (CanvasSocket socket, gconstpointer data);
/* The nearest within @radius that no card covers, and that passes @filter if there is one. */
CanvasSocket canvas_diagram_get_socket_near (const CanvasDiagram *self, CanvasPoint point,
                                             double radius, CanvasSocketFilter filter,
                                             gconstpointer data);

typedef gboolean (*CanvasWireFilter) (const CanvasWire *wire, gconstpointer data);
/* The nearest within @radius that has both its ends, and passes @filter if there is one. */
const CanvasWire *canvas_diagram_get_wire_near (const CanvasDiagram *self, CanvasPoint point,
                                                double radius, CanvasWireFilter filter,
                                                gconstpointer data);

/* Round all the cards. All zeros if there are none. */
CanvasBox canvas_diagram_get_bounds (const CanvasDiagram *self);

CanvasCurve canvas_wire_get_curve (const CanvasWire *wire);
/* FALSE for a faulty one, which may have to. */
gboolean canvas_wire_runs_backwards (const CanvasWire *wire);

/* Selecting a card makes it the active one. */
void canvas_diagram_set_selected (CanvasDiagram *self, CanvasCard *card, gboolean selected);
/* @card may be NULL. */
void canvas_diagram_select_only (CanvasDiagram *self, CanvasCard *card);
/* These keep the active card if it is still selected. */
void canvas_diagram_select_all (CanvasDiagram *self, gboolean selected);
void canvas_diagram_select_box (CanvasDiagram *self, CanvasBox box);
/* Makes @names, which are interned and may have no cards yet, the selection from the next update
 * on. The last is the active one at once. */
void canvas_diagram_await_selection (CanvasDiagram *self, const char *const *names, guint n_names);
static inline gboolean
canvas_diagram_awaits_selection (const CanvasDiagram *self)
{
  return self->awaited->len > 0;
}
/* For an update to call. */
void canvas_diagram_select_awaited (CanvasDiagram *self);
/* Makes another selected card the active one, if that is gone or no longer selected. */
void canvas_diagram_keep_active_selected (CanvasDiagram *self);
/* Returns the selected cards, in an array that does not own them. */
GPtrArray *canvas_diagram_list_selected (const CanvasDiagram *self);
/* The same, with the cards that lie in selected frames. */
GPtrArray *canvas_diagram_list_moving (const CanvasDiagram *self);
/* The selected nodes' interned names, NULL-terminated. Free the array alone. */
const char **canvas_diagram_name_selected_nodes (const CanvasDiagram *self);
/* All zeros if there are no @cards. */
CanvasBox canvas_cards_get_bounds (const GPtrArray *cards);
/* The card nearest to @from that lies in @direction, which is a unit vector. */
CanvasCard *canvas_diagram_get_card_towards (const CanvasDiagram *self, CanvasPoint from,
                                             CanvasPoint direction);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CanvasDiagram, canvas_diagram_free)

G_END_DECLS
