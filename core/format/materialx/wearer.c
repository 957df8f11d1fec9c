#include "core/format/materialx/wearer.h"

#include <cglm/cglm.h>
#include <glib/gi18n-lib.h>

#include "core/bake/obj-writer.h"
#include "core/bake/shared-texels.h"
#include "core/output/staged-stream.h"
#include "core/scene/object-settings.h"

static const char *
find_material (const InlayDocument *document, const InlayObjectSettings *object, const char *part)
{
  const char *bound = inlay_object_settings_find_binding (object, part);

  if (bound != NULL)
    return bound;
  if (object->material != NULL || object->bindings != NULL)
    return object->material;
  return inlay_node_get_name (inlay_document_get_first_material (document));
}

static void
try_object (MxWearer *self, const InlayObjectSettings *object)
{
  const InlayDocument *document = self->job->document;
  g_autoptr (InlayMesh) mesh =
      inlay_object_settings_get_mesh (object, document, self->job->assets, NULL);

  if (mesh == NULL)
    return;

  g_autofree gboolean *chosen = g_new (gboolean, mesh->n_parts);
  gboolean is_worn = FALSE;

  for (guint i = 0; i < mesh->n_parts; i++) {
    chosen[i] = g_strcmp0 (find_material (document, object, mesh->parts[i].name), self->name) == 0;
    is_worn |= chosen[i];
  }
  if (is_worn) {
    self->atlas = inlay_atlas_new (mesh, chosen);
    self->mesh = g_steal_pointer (&mesh);
  }
}

gboolean
mx_wearer_init (MxWearer *self, const InlayExportJob *job, const InlayNode *material,
                GError **error)
{
  const GArray *objects = inlay_document_get_scene (job->document)->objects;

  *self = (MxWearer){ .job = job, .name = inlay_node_get_name (material) };
  for (guint i = 0; objects != NULL && i < objects->len && self->mesh == NULL; i++)
    if (g_array_index (objects, InlayObjectSettings, i).mesh != NULL)
      try_object (self, &g_array_index (objects, InlayObjectSettings, i));
  if (self->mesh == NULL)
    return TRUE;

  g_autoptr (InlayProgram) program = inlay_compile_material (
      job->document, material, job->assets, INLAY_COMPILE_UNROLLED | INLAY_COMPILE_FINAL, error);

  if (program == NULL)
    return FALSE;
  self->ignores_uv =
      !inlay_program_reads (program, INLAY_POINT_UV, INLAY_POINT_NORMAL_SLOPES - INLAY_POINT_UV);
  self->has_uv = inlay_atlas_is_usable (self->atlas);
  if (!self->has_uv && !self->ignores_uv)
    mx_wearer_clear (self);
  return TRUE;
}

void
mx_wearer_clear (MxWearer *self)
{
  g_clear_pointer (&self->atlas, inlay_atlas_free);
  g_clear_pointer (&self->mesh, inlay_mesh_unref);
}

/* A new layout has one scale throughout. */
static float
measure_layout (const InlayAtlas *atlas)
{
  double area = 0;
  double uv_area = 0;

  for (gsize i = 0; i < (gsize) 3 * atlas->n_triangles; i += 3) {
    InlayVertex corners[3];
    vec3 edges[2];
    vec3 normal;

    for (guint j = 0; j < 3; j++)
      corners[j] = inlay_atlas_get_vertex (atlas, i + j);
    for (guint j = 0; j < 2; j++)
      glm_vec3_sub (corners[j + 1].position, corners[0].position, edges[j]);
    glm_vec3_cross (edges[0], edges[1], normal);
    area += glm_vec3_norm (normal);
    uv_area += fabs (
        inlay_uv_area (atlas->corners[i].uv, atlas->corners[i + 1].uv, atlas->corners[i + 2].uv));
  }
  return area > 0 && uv_area > 0 ? (float) sqrt (area / uv_area) : 1;
}

static gboolean
write_mesh (const MxWearer *self, GError **error)
{
  g_autofree char *path = inlay_export_job_choose_path (self->job, self->name, ".obj");
  g_autoptr (GIOStream) stream = inlay_staged_stream_new (self->job->outputs, path, error);
  g_autoptr (GPtrArray) skins = g_ptr_array_new ();
  InlaySkin skin = { .name = self->name, .mesh = self->mesh, .atlas = self->atlas };

  g_ptr_array_add (skins, &skin);
  return (stream != NULL &&
          inlay_model_write_obj (&(InlayModel){ .skins = skins },
                                 g_io_stream_get_output_stream (stream), error) &&
          g_io_stream_close (stream, NULL, error)) ||
         inlay_staged_stream_fail (path, error);
}

gboolean
mx_wearer_prepare (MxWearer *self, const InlayBakeGrid *grid, GError **error)
{
  if (self->atlas == NULL || self->atlas->generated)
    return TRUE;

  g_autoptr (InlaySharedTexels) shared =
      self->has_uv ? inlay_shared_texels_new (self->atlas) : NULL;

  if (self->has_uv && shared == NULL && !(self->job->new_layout && self->ignores_uv))
    return TRUE;
  if (!self->ignores_uv) {
    inlay_losses_add (
        self->job->losses, INLAY_LOSS_APPROXIMATED, self->name, "%s",
        _ ("The mesh’s uv overlaps itself, and the material needs it as it is. Places "
           "that share a uv share what is baked there; glTF has no such limit."));
    return TRUE;
  }
  inlay_atlas_generate (self->atlas, inlay_bake_grid_get_gap (grid));
  self->has_uv = TRUE;
  self->layout_size = measure_layout (self->atlas);
  inlay_losses_add (self->job->losses, INLAY_LOSS_BAKED, self->name, "%s",
                    _ ("The textures have a new layout, and fit only the OBJ file beside them"));
  return write_mesh (self, error);
}
