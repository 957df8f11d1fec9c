/* What is done to wires: cutting them, bending them, and putting a node into one. Each edit is one
 * undo step. */
#pragma once

#include "ui/canvas/diagram.h"

G_BEGIN_DECLS

/* Unlinks each wire that @stroke, of CanvasPoint, crosses. */
void canvas_edit_cut_wires (InlayDocument *document, const CanvasDiagram *diagram,
                            const GArray *stroke);
/* Puts a reroute where @stroke crosses wires, one for each output. Returns their names. */
GPtrArray *canvas_edit_reroute_wires (InlayDocument *document, const CanvasDiagram *diagram,
                                      const GArray *stroke);
const char *canvas_edit_reroute_wire (InlayDocument *document, const CanvasWire *wire,
                                      CanvasPoint point);

/* A node on its way into a wire. Valid until the diagram is next updated. */
typedef struct {
  CanvasCard *card;
  /* NULL while it is aimed at none. Else the wire, and the card's sockets that would take it. */
  const CanvasWire *wire;
  CanvasRow *input;
  CanvasRow *output;

  /*< private >*/
  const CanvasDiagram *diagram;
  /* By card: not 0 if it feeds this one. */
  guint *upstream;
} CanvasInsertion;

/* NULL unless just one node is selected, and it feeds nothing. */
CanvasInsertion *canvas_insertion_new (const CanvasDiagram *diagram);
void canvas_insertion_free (CanvasInsertion *self);

/* Aims at @wire, or at none if that is NULL or does not fit. Returns whether it does. */
gboolean canvas_insertion_try (CanvasInsertion *self, const CanvasWire *wire);
/* Aims at the nearest wire that fits. */
void canvas_insertion_aim (CanvasInsertion *self, CanvasPoint point, double radius);
/* Moves the card by @offset and links it. The nodes after it make room. */
void canvas_insertion_drop (const CanvasInsertion *self, InlayDocument *document,
                            CanvasPoint offset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CanvasInsertion, canvas_insertion_free)

G_END_DECLS
