#pragma once

#include "ui/common/lane.h"
#include "ui/common/picture-view.h"
#include "ui/common/text-entry.h"
#include "ui/placing/stand-in.h"
#include "ui/viewport/gizmo.h"
#include "ui/viewport/preview.h"
#include "ui/viewport/reference.h"
#include "ui/viewport/viewport.h"

G_BEGIN_DECLS

typedef enum {
  INLAY_DRAG_NONE,
  INLAY_DRAG_ORBIT,
  INLAY_DRAG_PAN,
  INLAY_DRAG_GRIP,
  INLAY_DRAG_WIPE,
} InlayDragKind;

struct _InlayViewport {
  GtkWidget parent_instance;

  /* From the back to the front. */
  InlayPictureView *view;
  InlayPictureView *reference_view;
  GtkWidget *overlay;

  /* What the pointer works on, under the controls. */
  GtkWidget *surface;
  GtkLabel *message;
  GtkLabel *extent;
  GtkLabel *warning;
  GtkLabel *effects;
  GtkLabel *status;
  GtkWidget *waiting;
  GtkLabel *solo_label;
  GtkMenuButton *lens_button;
  GtkMenuButton *add_button;
  GtkWidget *bar;
  GtkMenuButton *projection_button;
  InlayTextEntry *width_entry;
  InlayTextEntry *height_entry;
  GtkToggleButton *lock_button;
  GtkWidget *fit_button;
  GtkWidget *readings_card;
  GtkBox *readings_box;

  InlayDocument *document;
  InlaySelection *selection;
  InlayAssets *assets;
  GSignalGroup *document_signals;
  GSignalGroup *selection_signals;

  InlayPreview *preview;
  guint waiting_source;
  /* The document's own scene, and the one that is drawn, with how it is developed. */
  InlayScene *scene;
  InlayScene *shown;
  InlayDevelopFunc develop;
  /* Whether @camera is in use. If not, the scene's own is, fitted to the widget's shape. */
  gboolean moved;
  InlayCamera camera;
  int width;
  int height;
  gboolean is_enlarged;

  InlayLensChoice lens;
  /* Interned, or NULL. */
  const char *solo;
  InlayLane *lens_lane;
  InlayReference *comparison;
  /* The share of the width that the preview has. */
  double wipe;

  /* NULL if there are no handles. Read it through inlay_viewport_get_gizmo(). */
  InlayGizmo *gizmo;
  /* What the handles work on, if their space is inside a group; else NULL. */
  InlayStandIn *stand_in;
  gboolean is_gizmo_stale;
  guint gizmo_source;
  /* Where several objects wear the selected decal, this one has the handles. */
  guint clicked_object;
  /* Interned, or NULL: the decal that was last clicked, and the last of the document's own nodes to
   * be selected. Where a group has several decals or instances, these have the handles. */
  const char *clicked_path;
  const char *outer_node;
  InlayGrip lit_grip;
  /* May be NULL. */
  GPtrArray *findings;

  InlayDragKind drag;
  gboolean has_dragged;
  graphene_point_t drag_start;
  graphene_point_t drag_last;
  InlayGizmoDrag grip_drag;

  gboolean is_probing;
  gboolean has_probe;
  /* In the world. */
  InlayVec probe;
  InlayLane *probe_lane;
  InlayLane *pick_lane;
  GCancellable *click_cancellable;
  guint reading_limit;
  guint n_files_loading;
};

/* viewport.c */
void inlay_viewport_move_camera (InlayViewport *self, InlayCamera camera);
void inlay_viewport_show_scene (InlayViewport *self, InlayScene *scene, InlayDevelopFunc develop);
/* NULL unless the selection is one of the document's own nodes. */
const InlayNode *inlay_viewport_get_selected (InlayViewport *self);
/* The selected decal, or the layer that the selected node is part of; or NULL. */
const InlayNode *inlay_viewport_get_layer (InlayViewport *self);
void inlay_viewport_select (InlayViewport *self, const char *node);

/* viewport-lens.c */
void inlay_viewport_init_lens (InlayViewport *self);
void inlay_viewport_set_lens (InlayViewport *self, InlayLensChoice choice);
/* Shows the scene as it now is, through the lens. */
void inlay_viewport_refresh_lens (InlayViewport *self);
void inlay_viewport_start_comparison (InlayViewport *self);
void inlay_viewport_stop_comparison (InlayViewport *self);
void inlay_viewport_paint_wipe (InlayViewport *self, const InlaySight *sight, cairo_t *cr);

/* viewport-placing.c */
void inlay_viewport_class_install_placing (GtkWidgetClass *widget_class);
void inlay_viewport_init_placing (InlayViewport *self);
void inlay_viewport_invalidate_gizmo (InlayViewport *self);
const InlayGizmo *inlay_viewport_get_gizmo (InlayViewport *self);
/* The node that the handles are of, or NULL, and the document to edit it in. Follow each edit with
 * the second function. */
const InlayNode *inlay_viewport_get_space (InlayViewport *self, InlayDocument **document);
void inlay_viewport_finish_placing (InlayViewport *self);
/* Centres the selected space on @point; a cylinder or a cone is fitted there. */
void inlay_viewport_place_at (InlayViewport *self, const InlaySurfacePoint *point);
void inlay_viewport_paint_gizmo (InlayViewport *self, const InlaySight *sight, cairo_t *cr);
void inlay_viewport_paint_absent (InlayViewport *self, const InlaySight *sight, cairo_t *cr);

/* viewport-probe.c */
void inlay_viewport_init_probe (InlayViewport *self);
void inlay_viewport_set_probing (InlayViewport *self, gboolean is_probing);
/* Reads the decals there, or selects the one that shows. */
void inlay_viewport_click (InlayViewport *self, const InlaySurfacePoint *point);
/* Stops whatever the last click has started. */
void inlay_viewport_forget_click (InlayViewport *self);
void inlay_viewport_refresh_probe (InlayViewport *self);
void inlay_viewport_paint_probe (InlayViewport *self, const InlaySight *sight, cairo_t *cr);

/* viewport-pointer.c */
void inlay_viewport_init_pointer (InlayViewport *self);

/* viewport-keys.c */
void inlay_viewport_init_keys (InlayViewport *self);
/* The keyboard then returns to the preview when @button's menu closes. */
void inlay_viewport_adopt_menu (InlayViewport *self, GtkMenuButton *button);

/* viewport-artwork.c */
void inlay_viewport_class_install_artwork (GtkWidgetClass *widget_class);
/* Where @at is NULL, it goes in the middle of the view. */
void inlay_viewport_add_image (InlayViewport *self, const char *path, const InlayTexture *image,
                               const graphene_point_t *at, GError **error);
/* The selected decal's name; or NULL, once the user has been asked to select one. */
const char *inlay_viewport_require_decal (InlayViewport *self);
void inlay_viewport_print_image (InlayViewport *self, const char *path, GError **error);

/* viewport-files.c */
void inlay_viewport_class_install_files (GtkWidgetClass *widget_class);
void inlay_viewport_init_files (InlayViewport *self);

G_END_DECLS
