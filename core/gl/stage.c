#include "core/gl/stage.h"

#include "core/scene/sky-poses.h"
#include "core/scene/ties.h"

/* What stands for one of the scene's materials. */
typedef struct {
  InlayGlMaterial lit;
  InlayGlMaterial tint;
} Slot;

struct InlayGlStage {
  InlayGlShaderCache *shaders;
  InlayGlStatistics *statistics;
  InlayScene *scene;
  InlayGlTexelStore *store;
  /* From InlayMesh to InlayGlMesh. */
  GHashTable *meshes;
  /* Of Slot. */
  GArray *slots;
  /* Of InlayGlDraw. */
  GArray *draws;
  guint n_opaque;
  /* Of InlayDraw. */
  GArray *all_draws;
  gboolean is_plain;
};

static GHashTable *
meshes_new (void)
{
  return g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) inlay_gl_mesh_free);
}

InlayGlStage *
inlay_gl_stage_new (InlayGlShaderCache *shaders, InlayGlStatistics *statistics)
{
  InlayGlStage *self = g_new0 (InlayGlStage, 1);

  self->shaders = shaders;
  self->statistics = statistics;
  self->store = inlay_gl_texel_store_new (G_MAXSIZE, statistics);
  self->meshes = meshes_new ();
  self->slots = g_array_new (FALSE, TRUE, sizeof (Slot));
  self->draws = g_array_new (FALSE, FALSE, sizeof (InlayGlDraw));
  return self;
}

static void
set_n_slots (InlayGlStage *self, guint count)
{
  for (guint i = count; i < self->slots->len; i++) {
    Slot *slot = &g_array_index (self->slots, Slot, i);
    inlay_gl_material_clear (&slot->lit, self->shaders);
    inlay_gl_material_clear (&slot->tint, self->shaders);
  }
  g_array_set_size (self->slots, count);
}

void
inlay_gl_stage_free (InlayGlStage *self)
{
  set_n_slots (self, 0);
  g_array_unref (self->slots);
  g_array_unref (self->draws);
  g_clear_pointer (&self->all_draws, g_array_unref);
  g_hash_table_unref (self->meshes);
  inlay_gl_texel_store_free (self->store);
  g_clear_pointer (&self->scene, inlay_scene_unref);
  g_free (self);
}

static gboolean
load_meshes (InlayGlStage *self, const InlayScene *scene, GError **error)
{
  g_autoptr (GHashTable) old = self->meshes;

  self->meshes = meshes_new ();
  for (guint i = 0; i < inlay_scene_count_drawn (scene); i++) {
    InlayMesh *mesh = scene->objects[i].mesh;
    gpointer buffers;

    if (g_hash_table_contains (self->meshes, mesh))
      continue;
    if (!g_hash_table_steal_extended (old, mesh, NULL, &buffers)) {
      buffers = inlay_gl_mesh_new (mesh, error);
      self->statistics->n_mesh_uploads++;
    }
    if (!buffers)
      return FALSE;
    g_hash_table_insert (self->meshes, mesh, buffers);
  }
  return TRUE;
}

static gboolean
load_material (InlayGlStage *self, InlayGlMaterial *material, InlayProgram *program,
               InlayGlShaderKind kind, GPtrArray *images, GError **error)
{
  if (!program) {
    inlay_gl_material_clear (material, self->shaders);
    return TRUE;
  }

  material->first_image = images->len;
  for (guint i = 0; i < program->n_textures; i++)
    g_ptr_array_add (images, program->textures[i]);
  return inlay_gl_material_set (material, program, kind, self->shaders, self->statistics, error);
}

typedef struct {
  gboolean is_drawn;
  gboolean is_solid;
} Use;

/* For each material. */
static Use *
find_uses (const InlayScene *scene, const GArray *draws)
{
  Use *uses = g_new0 (Use, scene->n_materials);

  for (guint i = 0; i < draws->len; i++) {
    const InlayDraw *draw = &g_array_index (draws, InlayDraw, i);
    const int solid =
        inlay_scene_find_solid_pass (scene, &scene->objects[draw->object], draw->part);

    uses[draw->material].is_drawn = TRUE;
    uses[draw->material].is_solid |= solid == (int) draw->material;
  }
  return uses;
}

static gboolean
load_materials (InlayGlStage *self, const InlayScene *scene, GError **error)
{
  g_autoptr (GPtrArray) images = g_ptr_array_new ();
  g_autofree Use *uses = find_uses (scene, self->all_draws);
  InlayTexture *const *maps = inlay_environment_get_maps (scene->environment);

  for (guint i = 0; i < INLAY_N_ENVIRONMENT_MAPS; i++)
    g_ptr_array_add (images, maps[i]);
  if (scene->backplate)
    g_ptr_array_add (images, scene->backplate);

  set_n_slots (self, scene->n_materials);
  for (guint i = 0; i < scene->n_materials; i++) {
    Slot *slot = &g_array_index (self->slots, Slot, i);
    InlayProgram *lit = uses[i].is_drawn ? scene->materials[i].source : NULL;
    g_autoptr (InlayProgram) tint =
        lit && uses[i].is_solid && !lit->opaque &&
                (scene->n_suns + scene->n_lamps > 0 || inlay_scene_catches_sky (scene))
            ? inlay_program_keep_transparency (lit)
            : NULL;

    if (!load_material (self, &slot->lit, lit,
                        scene->materials[i].state.matte ? INLAY_GL_SHADER_MATTE
                                                        : INLAY_GL_SHADER_LIT,
                        images, error) ||
        !load_material (self, &slot->tint, tint,
                        lit && lit->moves ? INLAY_GL_SHADER_MOVED_TINT : INLAY_GL_SHADER_TINT,
                        images, error))
      return FALSE;
  }
  return inlay_gl_texel_store_hold (self->store, (InlayTexture *const *) images->pdata, images->len,
                                    error);
}

InlayGlDraw
inlay_gl_stage_describe (const InlayGlStage *self, const InlayDraw *draw)
{
  const InlayObject *object = &self->scene->objects[draw->object];
  const Slot *slot = &g_array_index (self->slots, Slot, draw->material);

  return (InlayGlDraw){
    .object = object,
    .mesh = g_hash_table_lookup (self->meshes, object->mesh),
    .part = draw->part,
    .lit = &slot->lit,
    .tint = slot->tint.program ? &slot->tint : NULL,
  };
}

static void
list_draws (InlayGlStage *self, const InlayScene *scene, gboolean opaque)
{
  for (guint i = 0; i < scene->n_objects; i++) {
    const InlayObject *object = &scene->objects[i];

    for (guint part = 0; part < object->mesh->n_parts; part++) {
      const int solid = inlay_scene_find_solid_pass (scene, object, part);

      if (solid < 0 || object->mesh->parts[part].n_triangles == 0 ||
          !scene->materials[solid].program->opaque != !opaque)
        continue;

      const InlayGlDraw draw = inlay_gl_stage_describe (
          self, &(InlayDraw){ .object = i, .part = part, .material = (guint) solid });

      g_array_append_val (self->draws, draw);
    }
  }
}

/* The rasteriser's depth cannot tell that two tilted faces lie in one plane. The painter's can. */
static gboolean
has_ties (const InlayScene *scene)
{
  g_autoptr (GArray) ties = inlay_scene_find_ties (scene);

  return ties->len > 0;
}

gboolean
inlay_gl_stage_set_scene (InlayGlStage *self, InlayScene *scene, GError **error)
{
  if (scene == self->scene)
    return TRUE;

  g_clear_pointer (&self->scene, inlay_scene_unref);
  g_array_set_size (self->draws, 0);
  self->n_opaque = 0;
  g_clear_pointer (&self->all_draws, g_array_unref);
  self->all_draws = inlay_scene_list_draws (scene);
  self->is_plain = inlay_draws_are_plain (self->all_draws, scene) && !has_ties (scene);
  if (!load_meshes (self, scene, error) || !load_materials (self, scene, error))
    return FALSE;

  self->scene = inlay_scene_ref (scene);
  list_draws (self, scene, TRUE);
  self->n_opaque = self->draws->len;
  list_draws (self, scene, FALSE);
  return TRUE;
}

static InlayGlDraws
get_range (const InlayGlStage *self, guint first, guint end)
{
  return (InlayGlDraws){ first < end ? &g_array_index (self->draws, InlayGlDraw, first) : NULL,
                         end - first };
}

InlayGlDraws
inlay_gl_stage_get_draws (const InlayGlStage *self)
{
  return get_range (self, 0, self->draws->len);
}

InlayGlDraws
inlay_gl_stage_get_opaque_draws (const InlayGlStage *self)
{
  return get_range (self, 0, self->n_opaque);
}

InlayGlDraws
inlay_gl_stage_get_see_through_draws (const InlayGlStage *self)
{
  return get_range (self, self->n_opaque, self->draws->len);
}

const GArray *
inlay_gl_stage_get_painted_draws (const InlayGlStage *self)
{
  return self->is_plain ? NULL : self->all_draws;
}

void
inlay_gl_stage_bind (const InlayGlStage *self)
{
  inlay_gl_texel_store_bind (self->store);
}

InlayBox
inlay_gl_draw_get_box (const InlayGlDraw *self, const InlayGlView *view)
{
  return inlay_gl_view_enclose (view, self->object->to_world, &self->mesh->part_boxes[self->part]);
}

InlayBox
inlay_gl_draws_get_box (InlayGlDraws draws, const InlayGlView *view)
{
  InlayBox whole = INLAY_EMPTY_BOX;

  for (guint i = 0; i < draws.count; i++) {
    InlayBox box = inlay_gl_draw_get_box (&draws.items[i], view);
    inlay_box_join (&whole, &box);
  }
  return whole;
}

void
inlay_gl_draw_rasterize (const InlayGlDraw *self, const InlayGlView *view, GLuint shader)
{
  float to_view[4][4];

  inlay_gl_view_get_matrix (view, self->object->to_world, to_view);
  glUniformMatrix4fv (glGetUniformLocation (shader, "object_to_view"), 1, GL_FALSE,
                      (const float *) to_view);
  inlay_gl_mesh_draw (self->mesh, self->part);
}
