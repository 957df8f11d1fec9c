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
  CANVAS_GESTURE_REROUTE,
  CANVAS_GESTURE_RESIZE,
  CANVAS_GESTURE_MINIMAP,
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
  /* The box that selects, or a note's new size. */
  CanvasBox band;
  CanvasLinkDrag *link;
  CanvasInsertion *insertion;
  GArray *stroke;
  guint scroll_tick;
  gint64 scroll_time;
} CanvasGesture;

/* A graph that a group has been entered from. */
typedef struct {
  InlayDocument *document;
  CanvasDiagram *diagram;
  CanvasView view;
  gboolean fitted;
  /* The node that the group was entered by, or NULL. */
  const char *instance;
} CanvasLevel;

typedef void (*CanvasChosenFunc) (InlayCanvas *self, const CanvasChoice *choice);
typedef void (*CanvasEnteredFunc) (InlayCanvas *self, const char *text);

struct _InlayCanvas {
  GtkWidget parent_instance;

  /* Of CanvasLevel, from the whole document inwards. */
  GArray *levels;
  GtkWidget *breadcrumb;
  GPtrArray *findings;
  InlayAssets *assets;
  CanvasGallery *gallery;
  gboolean hides_thumbnails;
  gboolean hides_minimap;
  /* Against the built-in sphere; 0 if it is unknown. */
  double object_scale;

  /* The graph on show. */
  InlayDocument *document;
  CanvasDiagram *diagram;
  /* The diagram is updated lazily: when it is needed, or else by one of the two sources. */
  gboolean stale;
  gboolean editing;
  gboolean must_pin;
  /* The highest of the document's versions so far. Only a new edit has a higher. */
  guint64 newest_version;
  /* Nobody has placed a node of the whole document, so edits from elsewhere may move them all. */
  gboolean arranges_itself;
  guint settled_arrivals;
  guint settle_source;
  guint catch_up_source;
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
  /* The last click, which may prove the first of two. */
  CanvasPoint click_point;
  guint32 click_time;
  /* An arrow key is held, and its repeats are one undo step. */
  gboolean nudging;

  /* Where the last command was asked for, in the widget. */
  CanvasPoint anchor;
  GtkWidget *menu;
  GtkWidget *search;
  GtkWidget *prompt;
  /* What those two were opened for: what takes the answer, and what it is about. */
  CanvasChosenFunc chosen;
  CanvasEnteredFunc entered;
  CanvasChoice subject;
  /* The types on offer, where the chosen node goes, in the graph, and the wire that it takes if
   * that has a node. */
  GPtrArray *addable;
  InlayRegistry addable_registry;
  CanvasPoint search_point;
  CanvasLooseEnd search_end;
  /* The file whose groups are on offer. */
  InlayDocument *library;
};

/* canvas-settling.c */

void canvas_note_changes (InlayCanvas *self, InlayChange changes);
/* The diagram, brought up to date. Any pointer into it is void after an edit. */
CanvasDiagram *canvas_get_diagram (InlayCanvas *self);
/* The diagram holds still between these, and the document's listeners hear only of the end. */
void canvas_begin_edit (InlayCanvas *self);
void canvas_end_edit (InlayCanvas *self);
/* Ends an edit with @names, which are interned, as the selection. The last is the active one. */
void canvas_end_edit_selecting (InlayCanvas *self, const char *const *names, guint n_names);
/* The same for an array of names, which it frees. It may be NULL, and so may @error, which is said.
 */
void canvas_end_edit_with (InlayCanvas *self, GPtrArray *names, const GError *error);
/* The same for an edit that has only added @names, and placed them. */
void canvas_end_edit_with_copies (InlayCanvas *self, GPtrArray *names, const GError *error);

/* canvas.c */

void canvas_announce_selection (InlayCanvas *self);
void canvas_say (InlayCanvas *self, const char *message);

/* The card that was selected last, or NULL. */
CanvasCard *canvas_get_active_card (InlayCanvas *self);
/* Selects @card, which may be NULL, and scrolls it into view. */
void canvas_select_card (InlayCanvas *self, CanvasCard *card, gboolean alone);
/* Takes over the document and the diagram of @level, and returns those that were on show. */
CanvasLevel canvas_exchange_level (InlayCanvas *self, CanvasLevel level);
/* After a change of style, or of what is shown. */
void canvas_forget_painter (InlayCanvas *self);

/* canvas-places.c: the pointer, or the middle of the widget if the pointer is elsewhere. */
CanvasPoint canvas_get_focus_point (InlayCanvas *self);

/* canvas-levels.c */
void canvas_levels_init (InlayCanvas *self);
void canvas_level_clear (gpointer data);
gboolean canvas_enter_group (InlayCanvas *self, const char *group);
CanvasGallery *canvas_create_gallery (InlayCanvas *self);
void canvas_leave_group (InlayCanvas *self);
/* Leaves the groups that no longer exist. */
void canvas_leave_vanished_groups (InlayCanvas *self);

/* canvas-popovers.c. Points are in the widget. */
void canvas_popovers_close (InlayCanvas *self);
void canvas_popovers_present (InlayCanvas *self);
void canvas_popovers_dispose (InlayCanvas *self);
/* Valid until the next call. */
const InlayRegistry *canvas_list_addable_types (InlayCanvas *self);
/* @end may be NULL. */
void canvas_open_search_at (InlayCanvas *self, CanvasPoint point, const CanvasLooseEnd *end);
void canvas_add_chosen_type (InlayCanvas *self, const CanvasChoice *choice);
/* These open at the anchor. The first frees @choices. */
void canvas_offer (InlayCanvas *self, const char *prompt, GArray *choices, CanvasChosenFunc chosen);
void canvas_ask (InlayCanvas *self, const char *prompt, const char *text,
                 CanvasEnteredFunc entered);
void canvas_show_menu (InlayCanvas *self, GMenuModel *model);
GArray *canvas_choices_new (void);
#define canvas_choices_add(choices, ...)                                                           \
  g_array_append_vals (choices, (&(CanvasChoice){ .label = __VA_ARGS__ }), 1)
/* Formats a choice's text, which is interned. */
const char *canvas_phrase (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* canvas-commands.c */
void canvas_class_install_toggles (GObjectClass *object_class);
void canvas_commands_init (InlayCanvas *self);
void canvas_open_menu_at (InlayCanvas *self, CanvasPoint point);

/* What the commands do. canvas-clipboard.c: */
void canvas_clipboard_class_init (void);
void canvas_copy (InlayCanvas *self);
void canvas_cut (InlayCanvas *self);
void canvas_paste (InlayCanvas *self);

/* canvas-editing.c: */
void canvas_duplicate (InlayCanvas *self);
void canvas_delete (InlayCanvas *self);
void canvas_dissolve (InlayCanvas *self);
void canvas_toggle_bypass (InlayCanvas *self);
void canvas_arrange (InlayCanvas *self);
void canvas_add_frame (InlayCanvas *self);
void canvas_add_note (InlayCanvas *self);
void canvas_rename (InlayCanvas *self);
void canvas_toggle_sections (InlayCanvas *self);
/* Enters the active instance, or edits the active note. */
void canvas_open_active (InlayCanvas *self);

/* canvas-linking.c: */
void canvas_find (InlayCanvas *self);
void canvas_choose_link (InlayCanvas *self);
void canvas_choose_wire (InlayCanvas *self);
/* The wire at the anchor, or NULL; and a reroute in it. */
const CanvasWire *canvas_get_anchored_wire (InlayCanvas *self);
void canvas_add_reroute (InlayCanvas *self);

/* canvas-groups.c: */
void canvas_make_group (InlayCanvas *self);
void canvas_ungroup (InlayCanvas *self);
/* The one on show, and that of the active instance. */
void canvas_rename_group (InlayCanvas *self);
void canvas_rename_instanced_group (InlayCanvas *self);
void canvas_edit_ports (InlayCanvas *self);
void canvas_rename_port (InlayCanvas *self, CanvasSocket port);
void canvas_link_group (InlayCanvas *self);
void canvas_remove_unused_groups (InlayCanvas *self);

/* canvas-pointer.c */
void canvas_pointer_init (InlayCanvas *self);
/* Abandons any gesture, and lets go of all that the pointer held in the diagram. */
void canvas_pointer_reset (InlayCanvas *self);
/* The socket that a press at @point, in the widget, would grab. */
CanvasSocket canvas_pointer_find_socket (InlayCanvas *self, CanvasPoint point);

/* canvas-clicks.c: a press that has ended without a drag. */
void canvas_finish_click (InlayCanvas *self, guint32 time);

/* canvas-navigation.c */
void canvas_navigation_init (InlayCanvas *self);
/* By pixels, and by notches of a wheel about the focus point. */
void canvas_pan (InlayCanvas *self, CanvasPoint distance);
void canvas_zoom (InlayCanvas *self, double notches);
/* Brings @point, of the graph, to the middle of the view. */
void canvas_centre_on (InlayCanvas *self, CanvasPoint point);

/* canvas-keys.c */
void canvas_keys_init (InlayCanvas *self);
/* Whether a key is for the canvas to act on, and not for a popover, or held up by a gesture. */
gboolean canvas_takes_keys (InlayCanvas *self);

/* canvas-drop.c, canvas-tooltip.c */
void canvas_drop_init (InlayCanvas *self);
void canvas_tooltip_init (InlayCanvas *self);

G_END_DECLS
