/* All that the pointer does in the preview, from the keyboard. */
#include "ui/common/dialogs.h"
#include "ui/placing/stack-edits.h"
#include "ui/viewport/navigation.h"
#include "ui/viewport/viewport-private.h"

/* Shift makes a step this many times as long. */
#define STRIDE 5
#define NUDGE_PIXELS 2
#define TURN_DEGREES 5
#define SCALE_FACTOR 1.05
#define ZOOM_FACTOR 1.2f
/* In heights of the view, and in its widths. */
#define ORBIT_STEP (1.0f / 36)
#define WIPE_STEP 0.05

static gboolean
read_arrow (guint key, graphene_point_t *way)
{
  graphene_point_init (way, (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
                       (key == GDK_KEY_Down) - (key == GDK_KEY_Up));
  return way->x != 0 || way->y != 0;
}

static void
nudge_probe (InlayViewport *self, const InlaySight *sight, graphene_point_t step)
{
  InlaySurfacePoint point;
  graphene_point_t at;

  if (inlay_sight_project (sight, self->probe, &at) &&
      inlay_sight_pick (sight, GRAPHENE_POINT_INIT (at.x + step.x, at.y + step.y), &point))
    inlay_viewport_click (self, &point);
}

static void
follow_arrow (InlayViewport *self, InlaySight sight, graphene_point_t way, GdkModifierType state)
{
  const gboolean shifted = (state & GDK_SHIFT_MASK) != 0;
  const float length = NUDGE_PIXELS * (shifted ? STRIDE : 1);
  const graphene_point_t step = GRAPHENE_POINT_INIT (way.x * length, way.y * length);

  if ((state & GDK_CONTROL_MASK) || (!self->has_probe && self->gizmo == NULL)) {
    (shifted ? inlay_navigation_pan : inlay_navigation_orbit) (&sight.camera, way.x * ORBIT_STEP,
                                                               way.y * ORBIT_STEP);
    inlay_viewport_move_camera (self, sight.camera);
  } else if (self->has_probe) {
    nudge_probe (self, &sight, step);
  } else {
    InlayGizmoDrag drag =
        inlay_gizmo_begin_drag (self->gizmo, &sight, INLAY_GRIP_MOVE, GRAPHENE_POINT_INIT (0, 0));
    InlayDocument *document;

    inlay_viewport_get_space (self, &document);
    inlay_gizmo_drag (self->gizmo, &drag, document, &sight, step, FALSE);
    inlay_viewport_finish_placing (self);
  }
}

static gboolean
edit_space (InlayViewport *self, guint key)
{
  InlayDocument *document;
  const InlayNode *space = inlay_viewport_get_space (self, &document);

  switch (key) {
  case GDK_KEY_bracketleft:
  case GDK_KEY_bracketright:
    inlay_space_turn (document, space, key == GDK_KEY_bracketleft ? TURN_DEGREES : -TURN_DEGREES);
    break;
  case GDK_KEY_plus:
  case GDK_KEY_equal:
  case GDK_KEY_KP_Add:
    inlay_space_scale (document, space, SCALE_FACTOR, SCALE_FACTOR);
    break;
  case GDK_KEY_minus:
  case GDK_KEY_KP_Subtract:
    inlay_space_scale (document, space, 1 / SCALE_FACTOR, 1 / SCALE_FACTOR);
    break;
  case GDK_KEY_f:
    return gtk_widget_activate_action (GTK_WIDGET (self), "viewport.fit", NULL);
  case GDK_KEY_s:
    return gtk_widget_grab_focus (GTK_WIDGET (self->width_entry));
  default:
    return FALSE;
  }
  inlay_viewport_finish_placing (self);
  return TRUE;
}

static gboolean
edit_layer (InlayViewport *self, guint key, GdkModifierType state)
{
  const InlayNode *node = inlay_viewport_get_layer (self);
  const char *layer = node != NULL ? inlay_node_get_name (node) : NULL;

  if (layer != NULL && key == GDK_KEY_Delete) {
    inlay_stack_remove (self->document, layer);
    return TRUE;
  }
  if (layer == NULL || key != GDK_KEY_d || !(state & GDK_CONTROL_MASK))
    return FALSE;

  const char *copy = inlay_stack_duplicate (self->document, layer);

  inlay_viewport_select (self, copy != NULL ? copy : layer);
  return TRUE;
}

/* Of the selected decal, or else of the view. */
static void
click_middle (InlayViewport *self, const InlaySight *sight)
{
  InlaySurfacePoint point;
  graphene_point_t at;

  if (inlay_viewport_locate_grip (self, INLAY_GRIP_MOVE, &at)
          ? inlay_sight_pick (sight, at, &point)
          : inlay_sight_pick_middle (sight, &point))
    inlay_viewport_click (self, &point);
}

static gboolean
change_view (InlayViewport *self, InlaySight sight, guint key)
{
  switch (key) {
  case GDK_KEY_Page_Up:
  case GDK_KEY_Page_Down:
    inlay_navigation_zoom (&sight.camera, key == GDK_KEY_Page_Up ? 1 / ZOOM_FACTOR : ZOOM_FACTOR);
    inlay_viewport_move_camera (self, sight.camera);
    return TRUE;
  case GDK_KEY_comma:
  case GDK_KEY_period:
    self->wipe = CLAMP (self->wipe + (key == GDK_KEY_comma ? -WIPE_STEP : WIPE_STEP), 0, 1);
    gtk_widget_queue_draw (GTK_WIDGET (self));
    return TRUE;
  case GDK_KEY_Return:
    click_middle (self, &sight);
    return TRUE;
  case GDK_KEY_Escape:
    if (!self->is_probing)
      inlay_viewport_select (self, NULL);
    g_object_set (self, "probing", FALSE, NULL);
    return TRUE;
  case GDK_KEY_p:
    return gtk_widget_activate_action (GTK_WIDGET (self), "viewport.probe", NULL);
  case GDK_KEY_v:
    gtk_menu_button_popup (self->lens_button);
    return TRUE;
  default:
    return FALSE;
  }
}

static gboolean
key_pressed_cb (InlayViewport *self, guint key, guint code, GdkModifierType state)
{
  graphene_point_t way;
  InlaySight sight;

  if (!gtk_widget_is_focus (GTK_WIDGET (self)) || self->drag != INLAY_DRAG_NONE ||
      !inlay_viewport_get_sight (self, &sight))
    return GDK_EVENT_PROPAGATE;

  const gboolean has_gizmo = inlay_viewport_get_gizmo (self) != NULL;

  key = gdk_keyval_to_lower (key);
  if (read_arrow (key, &way)) {
    follow_arrow (self, sight, way, state);
    return GDK_EVENT_STOP;
  }
  if (edit_layer (self, key, state))
    return GDK_EVENT_STOP;
  return !(state & (GDK_CONTROL_MASK | GDK_ALT_MASK)) &&
         ((has_gizmo && edit_space (self, key)) || change_view (self, sight, key));
}

static gboolean
take_focus_cb (gpointer user_data)
{
  GtkWidget *button = user_data;
  GtkWidget *viewport = gtk_widget_get_ancestor (button, INLAY_TYPE_VIEWPORT);

  /* The chosen item may have sent it elsewhere. */
  if (viewport != NULL && gtk_widget_get_focus_child (button) != NULL)
    gtk_widget_grab_focus (viewport);
  return G_SOURCE_REMOVE;
}

/* Newer versions of GTK give the button the focus once "closed" has been handled. */
static void
menu_closed_cb (GtkMenuButton *button)
{
  g_idle_add_full (G_PRIORITY_HIGH, take_focus_cb, g_object_ref (button), g_object_unref);
}

void
inlay_viewport_adopt_menu (InlayViewport *self, GtkMenuButton *button)
{
  GtkWidget *popover = GTK_WIDGET (gtk_menu_button_get_popover (button));

  inlay_popover_guard_clicks (popover);
  g_signal_connect_object (popover, "closed", G_CALLBACK (gtk_widget_grab_focus), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (popover, "closed", G_CALLBACK (menu_closed_cb), button,
                           G_CONNECT_SWAPPED);
}

void
inlay_viewport_init_keys (InlayViewport *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
