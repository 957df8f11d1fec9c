/* Commands that need the scene as it was last built, or the view that the user has of it. */
#include <cglm/cglm.h>
#include <glib/gi18n-lib.h>

#include "core/format/inlay-file.h"
#include "core/graph/commands.h"
#include "ui/common/dialogs.h"
#include "ui/common/quantity.h"
#include "ui/library/transplant.h"
#include "ui/session/edits.h"
#include "ui/viewport/navigation.h"
#include "ui/workspace/workspace-private.h"

/* FALSE until there is a scene. */
static gboolean
get_view (InlayWorkspace *self, InlayCamera *camera)
{
  GtkWidget *viewport = GTK_WIDGET (self->viewport);
  InlayScene *scene = inlay_inspector_get_scene (self->inspector);

  if (scene != NULL && !inlay_viewport_get_moved_camera (self->viewport, camera))
    *camera = inlay_scene_get_camera (scene, (float) MAX (1, gtk_widget_get_width (viewport)) /
                                                 MAX (1, gtk_widget_get_height (viewport)));
  return scene != NULL;
}

static void
set_camera_numbers (InlayDocument *document, const char *place, const float *numbers, guint count,
                    double step)
{
  double rounded[3];

  for (guint i = 0; i < count; i++)
    rounded[i] = inlay_quantity_round (numbers[i], step);
  inlay_edit_scene (document, place, inlay_value_numbers (rounded, count));
}

void
inlay_workspace_keep_view (InlayWorkspace *self)
{
  InlayDocument *document = self->file->document;
  InlayCamera camera;

  if (!get_view (self, &camera))
    return;

  const double step = glm_vec3_distance (camera.position, camera.target) * 1e-4;

  inlay_document_begin_group (document);
  set_camera_numbers (document, "camera/position", camera.position, 3, step);
  set_camera_numbers (document, "camera/target", camera.target, 3, step);
  set_camera_numbers (document, "camera/up", camera.up, 3, 1e-4);
  if (camera.height > 0)
    set_camera_numbers (document, "camera/height", &camera.height, 1, camera.height * 1e-4);
  inlay_document_end_group (document);
}

static gboolean
pick_middle (InlayWorkspace *self, InlaySurfacePoint *point)
{
  InlayCamera camera;
  vec3 origin, direction;

  if (!get_view (self, &camera))
    return FALSE;
  inlay_navigation_get_ray (&camera, 0, 0, origin, direction);
  return inlay_pick_surface (inlay_inspector_get_scene (self->inspector), origin, direction, point);
}

/* The selected one, or else the one that the first object wears. */
static const InlayNode *
find_current_material (InlayWorkspace *self)
{
  const char *name = inlay_selection_get_node (self->selection);
  const InlayNode *node =
      name != NULL ? inlay_document_find_node (self->file->document, name) : NULL;

  return inlay_node_is_material (node) ? node
                                       : inlay_document_get_first_material (self->file->document);
}

void
inlay_workspace_apply_decal (InlayWorkspace *self, const char *path)
{
  inlay_workspace_commit (self);

  InlayDocument *document = self->file->document;
  const InlayNode *material = find_current_material (self);
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayDocument) source =
      inlay_file_load (inlay_document_get_registry (document), path, NULL, &error);
  const char *decal = NULL;
  InlaySurfacePoint point;

  if (source != NULL && material != NULL)
    decal = inlay_transplant_decals (document, inlay_node_get_name (material), source,
                                     pick_middle (self, &point) ? &point : NULL, &error);
  if (decal == NULL) {
    inlay_toast (GTK_WIDGET (self), error != NULL      ? error->message
                                    : material == NULL ? _ ("Add a material node first")
                                                       : _ ("That file holds no document"));
    return;
  }
  inlay_document_file_borrow_from (self->file, source);
  inlay_workspace_select_node (self, decal);
  inlay_workspace_fit_graph (self);
}
