/* Commands that need the scene as it was last built, or the view that the user has of it. */
#include <cglm/cglm.h>
#include <glib/gi18n-lib.h>

#include "core/format/inlay-file.h"
#include "core/graph/commands.h"
#include "core/graph/fragment.h"
#include "ui/common/dialogs.h"
#include "ui/common/quantity.h"
#include "ui/placing/looks.h"
#include "ui/placing/texture-set.h"
#include "ui/placing/transplant.h"
#include "ui/session/borrowing.h"
#include "ui/session/edits.h"
#include "ui/workspace/workspace-private.h"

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
  InlaySight sight;

  if (!inlay_viewport_get_sight (self->viewport, &sight))
    return;

  InlayCamera camera = sight.camera;
  const double step = glm_vec3_distance (camera.position, camera.target) * 1e-4;

  inlay_document_begin_group (document);
  set_camera_numbers (document, "camera/position", camera.position, 3, step);
  set_camera_numbers (document, "camera/target", camera.target, 3, step);
  set_camera_numbers (document, "camera/up", camera.up, 3, 1e-4);
  if (camera.height > 0)
    set_camera_numbers (document, "camera/height", &camera.height, 1, camera.height * 1e-4);
  inlay_document_end_group (document);
}

/* Turns the look that the mesh's file gives at @point into a material, worn where that was. */
static const char *
adopt_look (InlayWorkspace *self, const InlayObject *object, const InlaySurfacePoint *point,
            GError **error)
{
  InlayDocument *document = self->file->document;

  inlay_pin_materials (document);
  inlay_remove_starting_nodes (document);

  const char *material = inlay_add_look (document, inlay_evaluator_get_assets (self->evaluator),
                                         &object->mesh->parts[point->part], error);

  for (guint i = 0; material != NULL && i < object->mesh->n_parts; i++)
    if (object->materials[i] == object->materials[point->part])
      inlay_bind_part (document, point->object, object->mesh->parts[i].name, material);
  return material;
}

/* The selected one, or else the one that is worn at @point, or else the first. */
static const char *
choose_material (InlayWorkspace *self, const InlayScene *scene, const InlaySurfacePoint *point,
                 GError **error)
{
  const InlayDocument *document = self->file->document;
  const GArray *listed = inlay_document_get_scene (document)->objects;
  const char *name = inlay_selection_get_node (self->selection);
  const InlayNode *node = name != NULL ? inlay_document_find_node (document, name) : NULL;

  if (!inlay_node_is_material (node) && point != NULL) {
    const InlayObject *object = &scene->objects[point->object];

    name = scene->materials[object->materials[point->part]].name;
    if (name == NULL && listed != NULL && listed->len == scene->n_objects)
      return adopt_look (self, object, point, error);
    node = name != NULL ? inlay_document_find_node (document, name) : NULL;
  }
  if (!inlay_node_is_material (node))
    node = inlay_document_get_first_material (document);
  return node != NULL ? inlay_node_get_name (node) : NULL;
}

static const char *
transplant (InlayWorkspace *self, const InlayDocument *source, gboolean is_base, GError **error)
{
  InlayDocument *document = self->file->document;
  InlaySight sight = { 0 };
  InlaySurfacePoint middle;
  const InlaySurfacePoint *point =
      inlay_viewport_pick_target (self->viewport, NULL, &sight, &middle) ? &middle : NULL;
  const char *added = NULL;

  if (!is_base && !inlay_can_transplant (source, error))
    return NULL;
  inlay_document_freeze_changes (document);
  inlay_document_begin_group (document);

  const char *material = choose_material (self, sight.scene, point, error);

  if (material != NULL && is_base)
    added = inlay_transplant_base (document, material, source, error);
  else if (material != NULL)
    added = inlay_transplant_decals (
        document, material, source, point != NULL ? sight.scene->objects[point->object].mesh : NULL,
        point, error);
  inlay_document_end_group (document);
  inlay_document_thaw_changes (document);
  return added;
}

/* Takes over @source, which is NULL if there is an @error. */
static void
apply (InlayWorkspace *self, InlayDocument *source, gboolean is_base, GError **error)
{
  g_autoptr (InlayDocument) owned = source;

  inlay_workspace_commit (self);

  const char *added = source != NULL ? transplant (self, source, is_base, error) : NULL;

  if (added == NULL) {
    inlay_toast (GTK_WIDGET (self),
                 *error != NULL ? (*error)->message : _ ("Add a material node first"));
    return;
  }
  inlay_workspace_select_node (self, added);
  inlay_workspace_fit_graph (self);
}

static InlayDocument *
load_entry (InlayWorkspace *self, const char *path, GError **error)
{
  g_autoptr (InlayDocument) entry =
      inlay_file_load (inlay_document_get_registry (self->file->document), path, NULL, error);

  if (entry != NULL && inlay_document_get_first_material (entry) != NULL) {
    inlay_borrow_from (self->file->document, entry);
    return g_steal_pointer (&entry);
  }
  if (*error == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                         _ ("That file holds no material"));
  return NULL;
}

void
inlay_workspace_apply_decal (InlayWorkspace *self, const char *path)
{
  g_autoptr (GError) error = NULL;

  apply (self, load_entry (self, path, &error), FALSE, &error);
}

void
inlay_workspace_apply_material (InlayWorkspace *self, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayDocument) entry = load_entry (self, path, &error);

  apply (self,
         entry != NULL ? inlay_document_extract_material (
                             entry, inlay_document_get_first_material (entry), &error)
                       : NULL,
         TRUE, &error);
}

void
inlay_workspace_apply_textures (InlayWorkspace *self, const char *path)
{
  g_autoptr (GError) error = NULL;

  apply (self,
         inlay_texture_set_to_document (inlay_document_get_registry (self->file->document), path,
                                        &error),
         TRUE, &error);
}
