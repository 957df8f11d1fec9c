/* A wire being dragged: which sockets would take it, and what letting go does. */
#pragma once

#include "ui/canvas/diagram.h"

G_BEGIN_DECLS

/* Valid until the diagram is next updated. */
typedef struct {
  /* The end that stays put. */
  CanvasSocket anchor;
  /* The input that it was pulled off, if any. */
  CanvasSocket detached;
  /* The loose end, in the graph; the card there, if any; and the socket that it would be offered
   * to, if any, which may yet refuse it. */
  CanvasPoint point;
  CanvasCard *over;
  CanvasSocket target;

  /*< private >*/
  const CanvasDiagram *diagram;
  /* By card: not 0 if a link to it would close a cycle. */
  guint *closes_cycle;
} CanvasLinkDrag;

/* Grabbing a linked input picks up its wire. */
CanvasLinkDrag *canvas_link_drag_new (const CanvasDiagram *diagram, CanvasSocket grabbed);
/* A new wire from @anchor, whether or not that has one. */
CanvasLinkDrag *canvas_link_drag_new_from (const CanvasDiagram *diagram, CanvasSocket anchor);
void canvas_link_drag_free (CanvasLinkDrag *self);

gboolean canvas_link_drag_fits (const CanvasLinkDrag *self, CanvasSocket socket);

/* Moves the loose end. It goes to a socket within @touch_radius, else to one that fits within
 * @snap_radius, else to the best on the card under it. */
void canvas_link_drag_aim (CanvasLinkDrag *self, CanvasPoint point, double touch_radius,
                           double snap_radius);

CanvasCurve canvas_link_drag_get_curve (const CanvasLinkDrag *self);

/* Whether it is a new wire over empty canvas, so that only a new node could take it. */
gboolean canvas_link_drag_is_adrift (const CanvasLinkDrag *self);

/* Links, moves the link or unlinks, in one undo step. A refusal changes nothing, and says why. */
gboolean canvas_link_drag_drop (const CanvasLinkDrag *self, InlayDocument *document,
                                GError **error);

/* A spare socket at either end becomes a new input or output of the group. */
gboolean canvas_link_sockets (InlayDocument *document, CanvasSocket from, CanvasSocket to,
                              GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CanvasLinkDrag, canvas_link_drag_free)

G_END_DECLS
