/* The selected decal's handles, and the bar with its projection and its size. */
#include <glib/gi18n-lib.h>

#include "core/graph/finding.h"
#include "core/graph/inside.h"
#include "ui/common/accessible.h"
#include "ui/common/dialogs.h"
#include "ui/common/quantity.h"
#include "ui/placing/projection.h"
#include "ui/placing/stack.h"
#include "ui/session/edits.h"
#include "ui/viewport/viewport-private.h"

static const struct {
  const char *type;
  const char *label;
} projections[] = {
  { "planar_space", N_ ("Planar") },        { "sticker_space", N_ ("Sticker") },
  { "cylindrical_space", N_ ("Cylinder") }, { "conical_space", N_ ("Cone") },
  { "spherical_space", N_ ("Sphere") },     { "box_space", N_ ("Box") },
  { "camera_space", N_ ("Camera") },        { "uv_space", N_ ("UV") },
};

static gboolean
wears_any (const InlayScene *scene, guint index, GHashTable *materials)
{
  const InlayObject *object = &scene->objects[index];

  for (guint i = 0; i < object->mesh->n_parts; i++)
    if (g_hash_table_contains (materials, scene->materials[object->materials[i]].name))
      return TRUE;
  return FALSE;
}

/* One that wears the selected layer, or a decal that @space feeds, if any does. */
static guint
choose_object (InlayViewport *self, const InlayNode *space)
{
  const guint count = self->scene->n_objects;

  if (count <= 1)
    return 0;

  g_autoptr (GArray) rows = inlay_stack_list (self->document);
  g_autoptr (GHashTable) materials = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < rows->len; i++) {
    const InlayStackRow *row = inlay_stack_get_row (rows, i);
    const InlayNode *node = inlay_document_find_node (self->document, row->node);

    if (row->node == self->outer_node ||
        inlay_node_get_feeder (self->document, node, "decal_texture_space") == space)
      g_hash_table_add (materials, (gpointer) row->material);
  }
  for (guint i = 0; i < count; i++)
    if (wears_any (self->scene, (self->clicked_object + i) % count, materials))
      return (self->clicked_object + i) % count;
  return self->clicked_object % count;
}

static InlaySpaceQuery
describe_selection (InlayViewport *self)
{
  const InlayDocument *graph = inlay_selection_get_graph (self->selection);
  const char *node = inlay_selection_get_node (self->selection);

  if (graph == self->document)
    return (InlaySpaceQuery){ node, .clicked = self->clicked_path };
  return (InlaySpaceQuery){ node != NULL ? self->outer_node : NULL, self->clicked_path,
                            inlay_document_get_group_name (graph), node };
}

/* Makes a stand-in for a space that is inside a group. */
static const InlayNode *
find_space (InlayViewport *self)
{
  const InlaySpaceQuery query = describe_selection (self);
  const char *path = inlay_find_space_path (self->document, &query);

  if (path == NULL)
    return inlay_find_placing_space (self->document, inlay_viewport_get_selected (self))
               ?: inlay_find_placing_space (self->document, inlay_viewport_get_layer (self));
  if (inlay_document_find_node (self->document, path) != NULL)
    return inlay_document_find_node (self->document, path);
  self->stand_in = inlay_stand_in_new (self->document, &query, path);
  return self->stand_in != NULL ? inlay_document_get_node (self->stand_in->document, 0) : NULL;
}

static InlayDocument *
get_placed_document (InlayViewport *self)
{
  return self->stand_in != NULL ? self->stand_in->document : self->document;
}

const InlayGizmo *
inlay_viewport_get_gizmo (InlayViewport *self)
{
  if (!self->is_gizmo_stale)
    return self->gizmo;

  self->is_gizmo_stale = FALSE;
  g_clear_pointer (&self->gizmo, inlay_gizmo_free);
  g_clear_pointer (&self->stand_in, inlay_stand_in_free);

  const InlayNode *space =
      self->scene != NULL && self->scene->n_objects > 0 ? find_space (self) : NULL;

  if (space != NULL)
    self->gizmo = inlay_gizmo_new (get_placed_document (self), space, self->scene,
                                   choose_object (self, space));
  return self->gizmo;
}

const InlayNode *
inlay_viewport_get_space (InlayViewport *self, InlayDocument **document)
{
  const InlayGizmo *gizmo = inlay_viewport_get_gizmo (self);

  *document = get_placed_document (self);
  return gizmo != NULL ? inlay_document_find_node (*document, gizmo->space) : NULL;
}

void
inlay_viewport_finish_placing (InlayViewport *self)
{
  g_autoptr (InlayStandIn) stand_in = g_steal_pointer (&self->stand_in);

  inlay_viewport_invalidate_gizmo (self);
  if (stand_in != NULL && !inlay_stand_in_write_back (stand_in, self->document))
    inlay_toast (GTK_WIDGET (self),
                 _ ("This group has no input for that. Open the file that it is linked from."));
}

static void
show_length (InlayTextEntry *entry, double metres)
{
  g_autofree char *text = inlay_quantity_format (
      inlay_quantity_round (1000 * metres, CLAMP (metres, 1e-6, 1)), INLAY_UNIT_NONE);

  inlay_text_entry_show (entry, text);
}

static void
show_bar (InlayViewport *self)
{
  InlayDocument *document;
  const InlayNode *space = inlay_viewport_get_space (self, &document);

  gtk_widget_set_visible (self->bar, space != NULL);
  gtk_widget_set_opacity (GTK_WIDGET (self->extent), space == NULL);
  if (space == NULL)
    return;

  for (guint i = 0; i < G_N_ELEMENTS (projections); i++)
    if (g_str_equal (projections[i].type, inlay_node_get_type_name (space)) &&
        g_strcmp0 (gtk_menu_button_get_label (self->projection_button), _ (projections[i].label)) !=
            0)
      gtk_menu_button_set_label (self->projection_button, _ (projections[i].label));
  inlay_rename_buttons (self->projection_button);
  gtk_widget_set_sensitive (GTK_WIDGET (self->projection_button), document == self->document);
  show_length (self->width_entry, self->gizmo->size[0]);
  show_length (self->height_entry, self->gizmo->size[1]);
  gtk_widget_set_visible (self->fit_button, self->gizmo->handles.fits);
}

static gboolean
update_cb (gpointer user_data)
{
  InlayViewport *self = user_data;

  self->gizmo_source = 0;
  show_bar (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return G_SOURCE_REMOVE;
}

void
inlay_viewport_invalidate_gizmo (InlayViewport *self)
{
  self->is_gizmo_stale = TRUE;
  if (self->gizmo_source == 0)
    self->gizmo_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, update_cb, self, NULL);
}

void
inlay_viewport_paint_gizmo (InlayViewport *self, const InlaySight *sight, cairo_t *cr)
{
  if (self->gizmo != NULL && !self->is_probing)
    inlay_gizmo_paint (self->gizmo, sight, self->lit_grip, cr);
}

void
inlay_viewport_set_findings (InlayViewport *self, GPtrArray *findings)
{
  g_ptr_array_ref (findings);
  g_clear_pointer (&self->findings, g_ptr_array_unref);
  self->findings = findings;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* Adds the image's rectangle to the path, as if it were flat. */
static void
trace_frame (InlayViewport *self, const InlayNode *space, const InlaySight *sight, cairo_t *cr)
{
  const InlayObject *object = &self->scene->objects[choose_object (self, space)];
  InlaySpaceHandles handles;
  graphene_point_t corners[4];

  if (!inlay_space_get_handles (self->document, space, object->mesh, &handles))
    return;
  for (guint i = 0; i < 4; i++) {
    const double x = (i == 1 || i == 2 ? 0.5 : -0.5) * handles.size[0];
    const double y = (i >= 2 ? 0.5 : -0.5) * handles.size[1];
    const InlayVec level =
        inlay_vec_mad (inlay_vec_load (handles.up), y, inlay_vec_load (handles.center));
    const InlayVec corner = inlay_vec_mad (inlay_vec_load (handles.right), x, level);

    if (!inlay_sight_project (sight, inlay_object_carry (object->to_world, corner, 1), &corners[i]))
      return;
  }
  cairo_new_sub_path (cr);
  for (guint i = 0; i < 4; i++)
    cairo_line_to (cr, corners[i].x, corners[i].y);
  cairo_close_path (cr);
}

/* Such a decal has no surface to turn red, so its frame is drawn among the hidden ones. */
void
inlay_viewport_paint_absent (InlayViewport *self, const InlaySight *sight, cairo_t *cr)
{
  if (self->lens.lens->channel != INLAY_CHANNEL_HIDDEN || self->findings == NULL ||
      self->scene->n_objects == 0)
    return;

  for (guint i = 0; i < self->findings->len; i++) {
    const InlayFinding *finding = self->findings->pdata[i];
    const InlayNode *space =
        g_str_equal (finding->code, "decal-covers-nothing")
            ? inlay_find_placing_space (self->document,
                                        inlay_document_find_node (self->document, finding->node))
            : NULL;

    if (space != NULL)
      trace_frame (self, space, sight, cr);
  }
  cairo_set_source_rgb (cr, 1, 0.25, 0.15);
  cairo_set_line_width (cr, 2);
  cairo_stroke (cr);
}

gboolean
inlay_viewport_locate_grip (InlayViewport *self, InlayGrip grip, graphene_point_t *at)
{
  InlaySight sight;

  return inlay_viewport_get_gizmo (self) != NULL && inlay_viewport_get_sight (self, &sight) &&
         inlay_gizmo_locate (self->gizmo, &sight, grip, at);
}

static void
fit_at (InlayViewport *self, const InlayNode *space, InlayMesh *mesh, const vec3 position)
{
  if (!inlay_space_fit (get_placed_document (self), space, mesh, position))
    inlay_toast (GTK_WIDGET (self), _ ("The surface is flat there, so no axis can be fitted"));
  inlay_viewport_finish_placing (self);
}

void
inlay_viewport_place_at (InlayViewport *self, const InlaySurfacePoint *point)
{
  InlayDocument *graph = inlay_selection_get_graph (self->selection);
  InlayDocument *document;
  const InlayNode *space = inlay_viewport_get_space (self, &document);
  InlayMesh *mesh = self->scene->objects[point->object].mesh;

  if (space != NULL && self->gizmo->handles.fits) {
    fit_at (self, space, mesh, point->position);
    return;
  }
  if (space != NULL) {
    inlay_space_move (document, space, mesh, point->position);
    inlay_viewport_finish_placing (self);
    return;
  }

  /* Not every node with an origin has handles. */
  const char *node = inlay_find_node_to_place (graph, inlay_selection_get_node (self->selection));

  if (node != NULL)
    inlay_put_on_surface (graph, node, point->position, point->normal, point->object_size);
  else
    inlay_toast (GTK_WIDGET (self),
                 _ ("Select a decal or its space, then double-click to move it"));
}

static void
fit_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  InlayViewport *self = INLAY_VIEWPORT (widget);
  InlayDocument *document;
  const InlayNode *space = inlay_viewport_get_space (self, &document);

  if (space != NULL && self->gizmo->handles.fits)
    fit_at (self, space, self->gizmo->mesh, self->gizmo->handles.center);
}

static void
project_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  InlayViewport *self = INLAY_VIEWPORT (widget);
  InlayDocument *document;
  const InlayNode *space = inlay_viewport_get_space (self, &document);
  const InlayNodeType *type = inlay_registry_find (inlay_document_get_registry (self->document),
                                                   g_variant_get_string (parameter, NULL));
  g_autoptr (GError) error = NULL;

  if (space == NULL || document != self->document || type == NULL ||
      type == inlay_node_get_node_type (space))
    return;

  /* The space leaves the document for a moment, and the selection with it. */
  const char *selected = inlay_selection_get_node (self->selection);

  if (!inlay_change_projection (self->document, self->gizmo->space, type, self->gizmo->mesh,
                                &error))
    inlay_toast (widget, error->message);
  inlay_viewport_select (self, selected);
}

static void
size_typed_cb (InlayViewport *self, const char *text, InlayTextEntry *entry)
{
  InlayDocument *document;
  const InlayNode *space = inlay_viewport_get_space (self, &document);
  const guint axis = entry == self->height_entry;
  double metres;

  if (space == NULL || self->gizmo->size[axis] == 0)
    return;
  if (!inlay_quantity_parse_millimetres (text, &metres) || metres <= 0) {
    inlay_toast (GTK_WIDGET (self), _ ("Type a size above zero, such as 90 or 3.5 in"));
    return;
  }

  const double factor = metres / self->gizmo->size[axis];
  const double other = gtk_toggle_button_get_active (self->lock_button) ? factor : 1;

  inlay_space_scale (document, space, axis == 0 ? factor : other, axis == 1 ? factor : other);
  inlay_viewport_finish_placing (self);
  show_bar (self);
}

void
inlay_viewport_commit (InlayViewport *self)
{
  inlay_text_entry_commit (self->width_entry);
  inlay_text_entry_commit (self->height_entry);
}

void
inlay_viewport_class_install_placing (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "viewport.fit", NULL, fit_action);
  gtk_widget_class_install_action (widget_class, "viewport.project", "s", project_action);
}

void
inlay_viewport_init_placing (InlayViewport *self)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; i < G_N_ELEMENTS (projections); i++) {
    g_autofree char *action = g_strconcat ("viewport.project::", projections[i].type, NULL);

    g_menu_append (menu, _ (projections[i].label), action);
  }
  gtk_menu_button_set_menu_model (self->projection_button, G_MENU_MODEL (menu));
  inlay_viewport_adopt_menu (self, self->projection_button);
  for (guint i = 0; i < 2; i++) {
    InlayTextEntry *entry = i == 0 ? self->width_entry : self->height_entry;

    inlay_text_entry_select_on_click (entry);
    g_signal_connect_swapped (entry, "committed", G_CALLBACK (size_typed_cb), self);
    g_signal_connect_data (entry, "activate", G_CALLBACK (gtk_widget_grab_focus), self, NULL,
                           G_CONNECT_AFTER | G_CONNECT_SWAPPED);
  }
  self->lit_grip = INLAY_GRIP_NONE;
}
