#include <glib/gi18n-lib.h>

#include "core/gl/gl-renderer.h"
#include "core/render/effects.h"
#include "ui/placing/stack.h"
#include "ui/viewport/mesh-question.h"
#include "ui/viewport/viewport-private.h"

#define PATIENCE_MS 800
#define PREVIEW_SAMPLES 8
/* With fewer, a soft shadow shows as bands. */
#define SOFT_LIGHT_SAMPLES 32

enum {
  PROP_LENS = 1,
  PROP_PROBING,
  PROP_ENLARGED,
};

/* What is drawn over the picture, from the back, in the widget's coordinates. */
static void (*const painters[]) (InlayViewport *self, const InlaySight *sight, cairo_t *cr) = {
  inlay_viewport_paint_wipe,
  inlay_viewport_paint_absent,
  inlay_viewport_paint_gizmo,
  inlay_viewport_paint_probe,
};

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

gboolean
inlay_viewport_get_sight (InlayViewport *self, InlaySight *sight)
{
  if (can_draw (self))
    *sight = (InlaySight){ self->scene, get_camera (self), self->width, self->height };
  return can_draw (self);
}

gboolean
inlay_viewport_pick_target (InlayViewport *self, const graphene_point_t *at, InlaySight *sight,
                            InlaySurfacePoint *point)
{
  return inlay_viewport_get_sight (self, sight) &&
         (at != NULL ? inlay_sight_pick (sight, *at, point)
                     : inlay_sight_pick_middle (sight, point));
}

static void
show_waiting (gpointer user_data)
{
  InlayViewport *self = user_data;

  self->waiting_source = 0;
  gtk_widget_set_visible (self->waiting, !gtk_widget_get_visible (GTK_WIDGET (self->message)));
}

/* The last picture stays up through a long compilation, and must not be taken for the new one. */
static void
await_picture (InlayViewport *self)
{
  if (self->waiting_source == 0 && !inlay_preview_is_current (self->preview))
    self->waiting_source = g_timeout_add_once (PATIENCE_MS, show_waiting, self);
}

static void
request_picture (InlayViewport *self)
{
  if (!can_draw (self) || self->shown == NULL)
    return;

  const int scale = gtk_widget_get_scale_factor (GTK_WIDGET (self));
  const guint samples = inlay_gl_lights_vary (self->shown) ? SOFT_LIGHT_SAMPLES : PREVIEW_SAMPLES;
  const InlayShot shot = {
    .camera = get_camera (self),
    .width = self->width * scale,
    .height = self->height * scale,
    .samples = MAX (samples, inlay_gl_count_lamp_turns (self->shown)),
    .lighting = INLAY_LIGHTING_DIRECT,
  };

  inlay_viewport_stop_comparison (self);
  inlay_preview_request (self->preview, self->shown, &shot, self->develop);
  await_picture (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
inlay_viewport_show_scene (InlayViewport *self, InlayScene *scene, InlayDevelopFunc develop)
{
  g_clear_pointer (&self->shown, inlay_scene_unref);
  self->shown = inlay_scene_ref (scene);
  self->develop = develop;
  request_picture (self);
}

void
inlay_viewport_move_camera (InlayViewport *self, InlayCamera camera)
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

  g_clear_handle_id (&self->waiting_source, g_source_remove);
  gtk_widget_hide (self->waiting);
  await_picture (self);
  /* It is of a document that has been replaced. */
  if (self->scene == NULL)
    return;
  if (error != NULL) {
    inlay_viewport_show_error (self, error);
    return;
  }
  inlay_picture_view_set_texture (self->view, picture);

  const char *warning = inlay_preview_get_warning (self->preview);

  gtk_label_set_text (self->warning, warning ?: "");
  gtk_widget_set_visible (GTK_WIDGET (self->warning), warning != NULL);
  gtk_widget_hide (GTK_WIDGET (self->message));
  inlay_viewport_start_comparison (self);
}

const InlayNode *
inlay_viewport_get_selected (InlayViewport *self)
{
  if (self->selection == NULL || inlay_selection_get_graph (self->selection) != self->document ||
      inlay_selection_get_node (self->selection) == NULL)
    return NULL;
  return inlay_document_find_node (self->document, inlay_selection_get_node (self->selection));
}

const InlayNode *
inlay_viewport_get_layer (InlayViewport *self)
{
  const InlayNode *node = inlay_viewport_get_selected (self);

  if (node == NULL || inlay_node_is_decal (node))
    return node;

  g_autoptr (GArray) rows = inlay_stack_list (self->document);
  const char *owner = inlay_stack_find_owner (self->document, rows, inlay_node_get_name (node));

  return owner != NULL ? inlay_document_find_node (self->document, owner) : NULL;
}

void
inlay_viewport_select (InlayViewport *self, const char *node)
{
  inlay_selection_set (self->selection, self->document, node);
}

static void
document_changed_cb (InlayViewport *self, InlayChange changes)
{
  if (changes & (INLAY_CHANGE_STRUCTURE | INLAY_CHANGE_VALUES))
    inlay_viewport_invalidate_gizmo (self);
}

static void
selection_changed_cb (InlayViewport *self)
{
  if (inlay_viewport_get_selected (self) != NULL)
    self->outer_node = inlay_selection_get_node (self->selection);
  inlay_viewport_invalidate_gizmo (self);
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

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child)) {
    gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
    gtk_widget_allocate (child, width, height, baseline, NULL);
  }
  if (width != self->width || height != self->height) {
    self->width = width;
    self->height = height;
    request_picture (self);
  }
}

static void
snapshot_marks (InlayViewport *self, GtkSnapshot *snapshot)
{
  InlaySight sight;

  if (!inlay_viewport_get_sight (self, &sight) ||
      (self->gizmo == NULL && !self->has_probe && self->lens.lens->kind != INLAY_LENS_WIPE &&
       self->lens.lens->channel != INLAY_CHANNEL_HIDDEN))
    return;

  cairo_t *cr =
      gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, self->width, self->height));

  for (guint i = 0; i < G_N_ELEMENTS (painters); i++)
    painters[i](self, &sight, cr);
  cairo_destroy (cr);
}

static void
inlay_viewport_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  InlayViewport *self = INLAY_VIEWPORT (widget);
  const int left = self->lens.lens->kind == INLAY_LENS_WIPE ? (int) (self->wipe * self->width) : 0;

  gtk_widget_snapshot_child (widget, GTK_WIDGET (self->view), snapshot);
  if (inlay_picture_view_get_texture (self->reference_view) != NULL) {
    gtk_snapshot_push_clip (snapshot, &GRAPHENE_RECT_INIT (left, 0, self->width, self->height));
    gtk_widget_snapshot_child (widget, GTK_WIDGET (self->reference_view), snapshot);
    gtk_snapshot_pop (snapshot);
  }
  snapshot_marks (self, snapshot);
  gtk_widget_snapshot_child (widget, self->overlay, snapshot);
}

static void
inlay_viewport_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  InlayViewport *self = INLAY_VIEWPORT (object);

  if (id == PROP_LENS)
    g_value_take_string (value, inlay_lens_choice_to_string (&self->lens));
  else
    g_value_set_boolean (value, id == PROP_PROBING ? self->is_probing : self->is_enlarged);
}

static void
inlay_viewport_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  InlayViewport *self = INLAY_VIEWPORT (object);

  if (id == PROP_LENS)
    inlay_viewport_set_lens (self, inlay_lens_choice_parse (g_value_get_string (value)));
  else if (id == PROP_PROBING)
    inlay_viewport_set_probing (self, g_value_get_boolean (value));
  else
    self->is_enlarged = g_value_get_boolean (value);
}

static void
inlay_viewport_dispose (GObject *object)
{
  InlayViewport *self = INLAY_VIEWPORT (object);

  g_clear_handle_id (&self->waiting_source, g_source_remove);
  g_clear_object (&self->document_signals);
  g_clear_object (&self->selection_signals);
  g_clear_handle_id (&self->gizmo_source, g_source_remove);
  g_clear_pointer (&self->gizmo, inlay_gizmo_free);
  g_clear_pointer (&self->stand_in, inlay_stand_in_free);
  g_cancellable_cancel (self->click_cancellable);
  g_clear_object (&self->click_cancellable);
  g_clear_pointer (&self->findings, g_ptr_array_unref);
  g_clear_pointer (&self->comparison, inlay_reference_free);
  g_clear_pointer (&self->lens_lane, inlay_lane_free);
  g_clear_pointer (&self->probe_lane, inlay_lane_free);
  g_clear_pointer (&self->pick_lane, inlay_lane_free);
  g_clear_pointer (&self->preview, inlay_preview_free);
  g_clear_pointer (&self->scene, inlay_scene_unref);
  g_clear_pointer (&self->shown, inlay_scene_unref);
  g_clear_pointer (&self->assets, inlay_assets_unref);
  g_clear_object (&self->selection);
  g_clear_object (&self->document);
  self->is_gizmo_stale = FALSE;
  while (gtk_widget_get_first_child (GTK_WIDGET (self)) != NULL)
    gtk_widget_unparent (gtk_widget_get_first_child (GTK_WIDGET (self)));

  G_OBJECT_CLASS (inlay_viewport_parent_class)->dispose (object);
}

static void
bind_template (GtkWidgetClass *widget_class)
{
  g_type_ensure (INLAY_TYPE_PICTURE_VIEW);
  g_type_ensure (INLAY_TYPE_TEXT_ENTRY);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/inlay/Inlay/viewport/viewport.ui");
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, view);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, reference_view);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, overlay);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, surface);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, message);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, extent);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, warning);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, effects);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, status);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, waiting);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, solo_label);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, lens_button);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, add_button);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, bar);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, projection_button);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, width_entry);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, height_entry);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, lock_button);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, fit_button);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, readings_card);
  gtk_widget_class_bind_template_child (widget_class, InlayViewport, readings_box);
  gtk_widget_class_bind_template_callback (widget_class, request_picture);
}

static void
inlay_viewport_class_init (InlayViewportClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = inlay_viewport_get_property;
  object_class->set_property = inlay_viewport_set_property;
  object_class->dispose = inlay_viewport_dispose;
  widget_class->measure = inlay_viewport_measure;
  widget_class->size_allocate = inlay_viewport_size_allocate;
  widget_class->snapshot = inlay_viewport_snapshot;
  gtk_widget_class_set_css_name (widget_class, "preview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);

  g_signal_new ("artwork-added", INLAY_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("open-requested", INLAY_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);
  g_object_class_install_property (object_class, PROP_LENS,
                                   g_param_spec_string ("lens", NULL, NULL, "lit", flags));
  g_object_class_install_property (object_class, PROP_PROBING,
                                   g_param_spec_boolean ("probing", NULL, NULL, FALSE, flags));
  g_object_class_install_property (object_class, PROP_ENLARGED,
                                   g_param_spec_boolean ("enlarged", NULL, NULL, FALSE, flags));

  gtk_widget_class_install_property_action (widget_class, "viewport.enlarge", "enlarged");
  gtk_widget_class_install_property_action (widget_class, "viewport.lens", "lens");
  gtk_widget_class_install_property_action (widget_class, "viewport.probe", "probing");
  gtk_widget_class_install_action (widget_class, "viewport.reset-view", NULL, reset_view_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Home, 0, "viewport.reset-view", NULL);
  inlay_viewport_class_install_placing (widget_class);
  inlay_viewport_class_install_artwork (widget_class);
  inlay_viewport_class_install_files (widget_class);
  bind_template (widget_class);
}

static void
inlay_viewport_init (InlayViewport *self)
{
  self->lens.lens = inlay_lens_get_all ();
  gtk_widget_init_template (GTK_WIDGET (self));
  inlay_picture_view_fill_height (self->view);
  self->preview = inlay_preview_new (picture_ready_cb, self);

  self->document_signals = g_signal_group_new (INLAY_TYPE_DOCUMENT);
  g_signal_group_connect_swapped (self->document_signals, "changed",
                                  G_CALLBACK (document_changed_cb), self);
  self->selection_signals = g_signal_group_new (INLAY_TYPE_SELECTION);
  g_signal_group_connect_swapped (self->selection_signals, "changed",
                                  G_CALLBACK (selection_changed_cb), self);
  inlay_viewport_init_lens (self);
  inlay_viewport_init_placing (self);
  inlay_viewport_init_probe (self);
  inlay_viewport_init_pointer (self);
  inlay_viewport_init_keys (self);
  inlay_viewport_init_files (self);
}

void
inlay_viewport_set_document (InlayViewport *self, InlayDocument *document,
                             InlaySelection *selection, InlayAssets *assets)
{
  g_signal_group_set_target (self->document_signals, document);
  g_signal_group_set_target (self->selection_signals, selection);
  g_set_object (&self->document, document);
  g_set_object (&self->selection, selection);
  g_clear_pointer (&self->assets, inlay_assets_unref);
  self->assets = inlay_assets_ref (assets);
  self->drag = INLAY_DRAG_NONE;
  inlay_viewport_invalidate_gizmo (self);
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

/* Many mesh files do not say what their unit is. */
static void
show_extent (InlayViewport *self)
{
  const InlayScene *scene = self->scene;
  g_autofree char *text = inlay_describe_extent (scene->low, scene->high, 1);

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
  inlay_viewport_invalidate_gizmo (self);
  inlay_viewport_refresh_lens (self);
  inlay_viewport_refresh_probe (self);
}

void
inlay_viewport_forget_scene (InlayViewport *self)
{
  g_clear_pointer (&self->scene, inlay_scene_unref);
  g_clear_pointer (&self->shown, inlay_scene_unref);
  self->moved = FALSE;
  inlay_picture_view_set_texture (self->view, NULL);
  gtk_widget_hide (GTK_WIDGET (self->extent));
  gtk_widget_hide (GTK_WIDGET (self->warning));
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
  return self->width > 0 && inlay_preview_is_settled (self->preview) && self->gizmo_source == 0 &&
         self->n_files_loading == 0 && inlay_lane_is_idle (self->lens_lane) &&
         inlay_lane_is_idle (self->probe_lane) && inlay_lane_is_idle (self->pick_lane) &&
         (self->comparison == NULL || inlay_reference_is_finished (self->comparison));
}
