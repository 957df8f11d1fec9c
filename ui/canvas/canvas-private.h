/* What the parts of InlayCanvas share. */
#pragma once

#include "ui/canvas/canvas.h"
#include "ui/canvas/painter.h"
#include "ui/canvas/search.h"

G_BEGIN_DECLS

typedef enum {
  CANVAS_GESTURE_NONE,
  CANVAS_GESTURE_PAN,
  CANVAS_GESTURE_MOVE,
  CANVAS_GESTURE_SELECT,
  CANVAS_GESTURE_LINK,
  CANVAS_GESTURE_CUT,
  /* The secondary button, which is a pan if it turns out a drag. */
  CANVAS_GESTURE_MENU,
} CanvasGestureKind;

/* From a press to its release. The document is not touched until then, so to cancel is to forget.
 */
typedef struct {
  CanvasGestureKind kind;
  /* Whether the pointer has gone far enough for this to be a drag, and not a click. */
  gboolean dragging;
  /* Shift or Ctrl was held. */
  gboolean extending;
  /* Where it began, in the graph. */
  CanvasPoint start;
  /* The card that was pressed, and whether it was selected already. */
  CanvasCard *card;
  gboolean was_selected;
  CanvasPoint move;
  CanvasBox band;
  CanvasLinkDrag *link;
  GArray *cut;
  guint scroll_tick;
  gint64 scroll_time;
} CanvasGesture;

struct _InlayCanvas {
  GtkWidget parent_instance;

  InlayDocument *document;
  CanvasDiagram *diagram;
  /* The diagram is updated lazily: when it is needed, or else by @settle_source. */
  gboolean stale;
  gboolean editing;
  gboolean must_pin;
  guint settle_source;
  guint announced_selection;

  CanvasView view;
  /* The view follows the widget's size until the user does something. */
  gboolean fitted;
  double pinch_start_zoom;
  CanvasPainter *painter;
  guint repaint_tick;

  /* In the widget. */
  CanvasPoint pointer;
  gboolean has_pointer;
  CanvasSocket hovered;
  CanvasGesture gesture;
  /* The last click on empty canvas, which may prove the first of two. */
  CanvasPoint click_point;
  guint32 click_time;
  /* An arrow key is held, and its repeats are one undo step. */
  gboolean nudging;

  GtkWidget *search;
  /* Where the chosen node goes, in the graph, and the wire that it takes if that has a node. */
  CanvasPoint search_point;
  CanvasLooseEnd search_end;
};

/* canvas.c */

/* The diagram, brought up to date. Any pointer into it is void after an edit. */
CanvasDiagram *canvas_get_diagram (InlayCanvas *self);
/* The diagram holds still between these, whatever the document's listeners do. */
void canvas_begin_edit (InlayCanvas *self);
void canvas_end_edit (InlayCanvas *self);
/* Ends an edit with @names, which are interned, as the selection. The last is the active one. */
void canvas_end_edit_selecting (InlayCanvas *self, const char *const *names, guint n_names);
void canvas_announce_selection (InlayCanvas *self);
void canvas_say (InlayCanvas *self, const char *message);

/* The pointer, or the middle of the widget if the pointer is elsewhere. */
CanvasPoint canvas_get_focus_point (InlayCanvas *self);
/* @point is in the widget. @end may be NULL. */
void canvas_open_search_at (InlayCanvas *self, CanvasPoint point, const CanvasLooseEnd *end);

/* canvas-pointer.c */
void canvas_pointer_init (InlayCanvas *self);
/* Abandons any gesture, and lets go of all that the pointer held in the diagram. */
void canvas_pointer_reset (InlayCanvas *self);
/* The socket that a press at @point, in the widget, would grab. */
CanvasSocket canvas_pointer_find_socket (InlayCanvas *self, CanvasPoint point);

/* canvas-navigation.c */
void canvas_navigation_init (InlayCanvas *self);
/* By pixels, and by notches of a wheel about the focus point. */
void canvas_pan (InlayCanvas *self, CanvasPoint distance);
void canvas_zoom (InlayCanvas *self, double notches);

/* canvas-keys.c, canvas-drop.c, canvas-tooltip.c */
void canvas_keys_init (InlayCanvas *self);
void canvas_drop_init (InlayCanvas *self);
void canvas_tooltip_init (InlayCanvas *self);

G_END_DECLS
