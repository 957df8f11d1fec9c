#include "ui/viewport/viewport.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/render/effects.h"
#include "ui/common/picture-view.h"
#include "ui/viewport/navigation.h"
#include "ui/viewport/preview.h"

#define PREVIEW_SAMPLES 8
#define ZOOM_PER_CLICK 1.12f
/* What a touchpad scrolls for one click of a wheel. */
#define PIXELS_PER_CLICK 20.0
/* A hand that double-clicks moves a little, and must not turn the view. */
#define DRAG_THRESHOLD 3.0

struct _InlayViewport {
  GtkWidget parent_instance;

  GtkWidget *overlay;
  InlayPictureView *view;
  GtkLabel *message;
  GtkLabel *extent;
  GtkLabel *layer_warning;
  GtkLabel *effects;

  InlayPreview *preview;
  InlayScene *scene;
  /* Whether @camera is in use. If not, the scene's own is, fitted to the widget's shape. */
  gboolean moved;
  InlayCamera camera;
  int width;
  int height;

  gboolean panning;
  /* How much of the drag the camera has followed. */
  graphene_point_t dragged;
};

enum {
  SIGNAL_SURFACE_PICKED,
  SIGNAL_FILE_DROPPED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (InlayViewport, inlay_viewport, GTK_TYPE_WIDGET)

static gboolean
can_draw (InlayViewport *self)
{
  return self->scene != NULL && self->width > 0 && self->height > 0;
}

static InlayCamera
get_camera (InlayViewport *self)
{
  return self->moved ? self->camera
                     : inlay_scene_get_camera (self->scene, (float) self->width / self->height);
}

static void
request_picture (InlayViewport *self)
{
  if (!can_draw (self))
    return;

  const int scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  const InlayShot shot = {
    .camera = get_camera (self),
    .width = self->width * scale,
    .height = self->height * scale,
    .samples = PREVIEW_SAMPLES,
    .lighting = INLAY_LIGHTING_DIRECT,
  };

  inlay_preview_request (self->preview, self->scene, &shot);
}

static void
move_camera (InlayViewport *self, InlayCamera camera)
{
  self->camera = camera;
  self->moved = TRUE;
  request_picture (self);
}

static void
show_message (InlayViewport *self, const char *text)
{
  gtk_label_set_text (self->message, text);
  gtk_widget_show (GTK_WIDGET (self->message));
}

static void
picture_ready_cb (GdkTexture *picture, const GError *error, gpointer user_data)
{
  InlayViewport *self = user_data;

  /* It is of a document that has been replaced. */
  if (self->scene == NULL)
    return;
  if (error != NULL) {
    inlay_viewport_show_error (self, error);
    return;
  }
  inlay_picture_view_set_texture (self->view, picture);
  gtk_widget_set_visible (GTK_WIDGET (self->layer_warning),
                          inlay_preview_reached_layer_limit (self->preview));
  gtk_widget_hide (GTK_WIDGET (self->message));
}

static void
drag_begin_cb (InlayViewport *self, double x, double y, GtkGestureSingle *gesture)
{
  const GdkModifierType state =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));

  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->panning = gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_MIDDLE ||
                  (state & GDK_SHIFT_MASK) != 0;
  self->dragged = GRAPHENE_POINT_INIT (0, 0);
}

static void
drag_update_cb (InlayViewport *self, double x, double y)
{
  const gboolean started = self->dragged.x != 0 || self->dragged.y != 0;

  if (!can_draw (self) || (!started && hypot (x, y) < DRAG_THRESHOLD))
    return;

  const float dx = (x - self->dragged.x) / self->height;
  const float dy = (y - self->dragged.y) / self->height;
  InlayCamera camera = get_camera (self);

  if (self->panning)
    inlay_navigation_pan (&camera, dx, dy);
  else
    inlay_navigation_orbit (&camera, dx, dy);
  self->dragged = GRAPHENE_POINT_INIT (x, y);
  move_camera (self, camera);
}

static gboolean
scroll_cb (InlayViewport *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  if (!can_draw (self))
    return GDK_EVENT_PROPAGATE;

  InlayCamera camera = get_camera (self);

  if (gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_SURFACE)
    dy /= PIXELS_PER_CLICK;
  inlay_navigation_zoom (&camera, powf (ZOOM_PER_CLICK, dy));
  move_camera (self, camera);
  return GDK_EVENT_STOP;
}

static void
pressed_cb (InlayViewport *self, int n_press, double x, double y)
{
  if (n_press != 2 || !can_draw (self))
    return;

  const InlayCamera camera = get_camera (self);
  InlaySurfacePoint point;
  vec3 origin, direction;

  inlay_navigation_get_ray (&camera, (x - self->width / 2.0) / self->height, y / self->height - 0.5,
                            origin, direction);
  if (inlay_pick_surface (self->scene, origin, direction, &point))
    g_signal_emit (self, signals[SIGNAL_SURFACE_PICKED], 0, &point);
}

static gboolean
drop_cb (InlayViewport *self, const GValue *value)
{
  g_autofree char *path = g_file_get_path (g_value_get_object (value));

  if (path != NULL)
    g_signal_emit (self, signals[SIGNAL_FILE_DROPPED], 0, path);
  return path != NULL;
}

static void
reset_view_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  INLAY_VIEWPORT (widget)->moved = FALSE;
  request_picture (INLAY_VIEWPORT (widget));
}

static void
inlay_viewport_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                        int *natural, int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (INLAY_VIEWPORT (widget)->overlay, orientation, for_size, minimum, natural,
                      NULL, NULL);
}

static void
inlay_viewport_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  InlayViewport *self = INLAY_VIEWPORT (widget);

  gtk_widget_allocate (self->overlay, width, height, baseline, NULL);
  if (width != self->width || height != self->height) {
    self->width = width;
    self->height = height;
    request_picture (self);
  }
}

static void
inlay_viewport_dispose (GObject *object)
{
  InlayViewport *self = INLAY_VIEWPORT (object);

  g_clear_pointer (&self->preview, inlay_preview_free);
  g_clear_pointer (&self->scene, inlay_scene_unref);
  g_clear_pointer (&self->overlay, gtk_widget_unparent);

  G_OBJECT_CLASS (inlay_viewport_parent_class)->dispose (object);
}

static void
inlay_viewport_class_init (InlayViewportClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = inlay_viewport_dispose;
  widget_class->measure = inlay_viewport_measure;
  widget_class->size_allocate = inlay_viewport_size_allocate;

  signals[SIGNAL_SURFACE_PICKED] =
      g_signal_new ("surface-picked", INLAY_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 1, G_TYPE_POINTER);
  signals[SIGNAL_FILE_DROPPED] =
      g_signal_new ("file-dropped", INLAY_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 1, G_TYPE_STRING);

  gtk_widget_class_install_action (widget_class, "viewport.reset-view", NULL, reset_view_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Home, 0, "viewport.reset-view", NULL);

  g_type_ensure (INLAY_TYPE_PICTURE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/inlay/Inlay/viewport/viewport.ui");
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, overlay);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, view);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, message);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, extent);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, layer_warning);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, effects);
  gtk_widget_class_bind_template_callback (widget_class, drag_begin_cb);
  gtk_widget_class_bind_template_callback (widget_class, drag_update_cb);
  gtk_widget_class_bind_template_callback (widget_class, scroll_cb);
  gtk_widget_class_bind_template_callback (widget_class, pressed_cb);
  gtk_widget_class_bind_template_callback (widget_class, request_picture);
}

static void
inlay_viewport_init (InlayViewport *self)
{
  GtkDropTarget *drop_target = gtk_drop_target_new (G_TYPE_FILE, GDK_ACTION_COPY);

  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (drop_target, "drop", G_CALLBACK (drop_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop_target));
  self->preview = inlay_preview_new (picture_ready_cb, self);
}

/* Before displacement, or tuning that would keep taking the camera away. */
static gboolean
have_same_box (const InlayScene *a, const InlayScene *b)
{
  for (guint i = 0; i < 3; i++)
    if (a->rest_box.low[i] != b->rest_box.low[i] || a->rest_box.high[i] != b->rest_box.high[i])
      return FALSE;
  return TRUE;
}

/* An object that is being moved must be seen to move. */
static gboolean
have_same_meshes (const InlayScene *a, const InlayScene *b)
{
  for (guint i = 0; i < MIN (a->n_objects, b->n_objects); i++)
    if (a->objects[i].mesh != b->objects[i].mesh)
      return FALSE;
  return a->n_objects == b->n_objects;
}

static gboolean
have_same_camera (const InlayCameraSettings *a, const InlayCameraSettings *b)
{
  for (guint i = 0; i < 3; i++)
    if (a->position[i] != b->position[i] || a->target[i] != b->target[i] || a->up[i] != b->up[i])
      return FALSE;
  return a->fov == b->fov && a->height == b->height;
}

/* A camera that the document places was placed for other objects, so it is set aside. */
static void
frame_objects (InlayViewport *self)
{
  InlayScene unplaced = *self->scene;

  self->moved = unplaced.camera.has_position || unplaced.camera.has_target;
  unplaced.camera.has_position = unplaced.camera.has_target = FALSE;
  self->camera = inlay_scene_get_camera (&unplaced, (float) self->width / self->height);
}

/* A decal's size is typed in metres, and many mesh files do not say what their unit is. */
static void
show_extent (InlayViewport *self)
{
  const InlayScene *scene = self->scene;
  g_autofree char *text =
      g_strdup_printf ("%.3g × %.3g × %.3g m", scene->high[0] - scene->low[0],
                       scene->high[1] - scene->low[1], scene->high[2] - scene->low[2]);

  gtk_label_set_text (self->extent, text);
  gtk_widget_set_visible (GTK_WIDGET (self->extent), scene->n_objects > 0);
}

static void
show_effects (InlayViewport *self)
{
  const InlayEffects effects = inlay_scene_find_reference_effects (self->scene);
  g_autofree char *list = inlay_effects_describe (effects);
  /* Translators: %s is a list, such as "caustics, bounced light". */
  g_autofree char *text = g_strdup_printf (_ ("Only in the reference render: %s"), list);

  gtk_label_set_text (self->effects, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->effects), text);
  gtk_widget_set_visible (GTK_WIDGET (self->effects), effects != 0);
}

void
inlay_viewport_set_scene (InlayViewport *self, InlayScene *scene)
{
  g_autoptr (InlayScene) previous = self->scene;

  self->scene = inlay_scene_ref (scene);
  if (previous != NULL && !have_same_camera (&previous->camera, &scene->camera))
    self->moved = FALSE;
  else if (previous != NULL && can_draw (self) && !have_same_box (previous, scene) &&
           !have_same_meshes (previous, scene))
    frame_objects (self);
  show_extent (self);
  show_effects (self);
  request_picture (self);
}

void
inlay_viewport_forget_scene (InlayViewport *self)
{
  g_clear_pointer (&self->scene, inlay_scene_unref);
  self->moved = FALSE;
  inlay_picture_view_set_texture (self->view, NULL);
  gtk_widget_hide (GTK_WIDGET (self->extent));
  gtk_widget_hide (GTK_WIDGET (self->layer_warning));
  gtk_widget_hide (GTK_WIDGET (self->effects));
  /* Not a spinner: with no GPU, its frames would compete with the picture that it waits for. */
  show_message (self, _ ("Preparing the preview…"));
}

void
inlay_viewport_show_error (InlayViewport *self, const GError *error)
{
  g_autofree char *text = g_strdup_printf (_ ("The preview cannot be drawn: %s"), error->message);

  show_message (self, text);
}

gboolean
inlay_viewport_get_moved_camera (InlayViewport *self, InlayCamera *camera)
{
  *camera = self->camera;
  return self->moved;
}

GdkTexture *
inlay_viewport_get_picture (InlayViewport *self)
{
  return inlay_picture_view_get_texture (self->view);
}

gboolean
inlay_viewport_is_settled (InlayViewport *self)
{
  return self->width > 0 && inlay_preview_is_settled (self->preview);
}
