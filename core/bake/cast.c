#include "core/bake/cast.h"

#include <glib/gi18n-lib.h>

#include "core/detail/detail.h"
#include "core/graph/commands.h"
#include "core/output/losses.h"
#include "core/scene/look.h"

G_DEFINE_QUARK (inlay_bake_error, inlay_bake_error)

typedef struct {
  InlayCast *cast;
  /* A copy, which may have been dressed. */
  InlayDocument *document;
  InlayAssets *assets;
  const InlayCasting *casting;
  /* The chosen material's, interned; or NULL. */
  const char *name;
  /* The scene with its surfaces moved, if any are to be. */
  InlayScene *moved;
} Caster;

static void
skin_free (gpointer data)
{
  InlaySkin *self = data;

  g_object_unref (self->document);
  inlay_mesh_unref (self->mesh);
  inlay_atlas_free (self->atlas);
  g_free (self);
}

void
inlay_skin_report_unbaked (const InlaySkin *self, GPtrArray *losses)
{
  const InlayProgram *program = self->worn->program;

  if (inlay_program_reads (program, INLAY_POINT_VIEW, 3))
    inlay_losses_add (losses, INLAY_LOSS_APPROXIMATED, self->name, "%s",
                      _ ("What changes with the angle of view is baked as seen head on"));
  if (inlay_program_reads (program, INLAY_POINT_BEHIND, 1))
    inlay_losses_add (losses, INLAY_LOSS_APPROXIMATED, self->name, "%s",
                      _ ("The back of a surface gets the textures of its front"));
  if (self->worn->n_passes > 1)
    inlay_losses_add (losses, INLAY_LOSS_DROPPED, self->name, "%s",
                      _ ("Passes after the material’s own are left out"));
}

static void
model_free (gpointer data)
{
  InlayModel *self = data;

  g_ptr_array_unref (self->skins);
  g_array_unref (self->objects);
  g_free (self);
}

void
inlay_cast_free (InlayCast *self)
{
  g_ptr_array_unref (self->models);
  g_clear_pointer (&self->scene, inlay_scene_unref);
  g_free (self);
}

static gboolean
is_chosen (const Caster *self, guint object)
{
  return self->casting->object == INLAY_EVERY_OBJECT || self->casting->object == object;
}

static const InlayMaterial *
get_worn (const Caster *self, const InlayObject *object, guint part)
{
  return &self->cast->scene->materials[object->materials[part]];
}

static gboolean
is_worn (const Caster *self)
{
  const InlayScene *scene = self->cast->scene;

  for (guint i = 0; i < scene->n_objects; i++)
    for (guint part = 0; is_chosen (self, i) && part < scene->objects[i].mesh->n_parts; part++)
      if (get_worn (self, &scene->objects[i], part)->name == self->name)
        return TRUE;
  return FALSE;
}

static gboolean
build_scene (Caster *self, GError **error)
{
  g_clear_pointer (&self->cast->scene, inlay_scene_unref);
  self->cast->scene = inlay_scene_new (self->document, self->assets, INLAY_COMPILE_FINAL, error);
  return self->cast->scene != NULL;
}

static void
dress (Caster *self, guint object, const char *material)
{
  g_autofree char *bindings = g_strdup_printf ("objects/%u/materials", object);
  g_autofree char *overall = g_strdup_printf ("objects/%u/material", object);

  inlay_document_set_scene_value (self->document, overall, inlay_value_string (material));
  inlay_document_set_scene_value (self->document, bindings,
                                  (InlayValue){ .kind = INLAY_VALUE_UNSET });
}

/* An object for each material, so that the scene resolves their state. */
static void
dress_patches (Caster *self)
{
  guint count = 0;

  inlay_document_set_scene_value (self->document, "objects",
                                  (InlayValue){ .kind = INLAY_VALUE_UNSET });
  for (guint i = 0; i < inlay_document_get_n_nodes (self->document); i++) {
    const InlayNode *node = inlay_document_get_node (self->document, i);

    if (inlay_node_is_material (node) &&
        (self->name == NULL || self->name == inlay_node_get_name (node)))
      dress (self, count++, inlay_node_get_name (node));
  }
}

/* Takes the part @first, and those after it that wear the same, out of @left. */
static InlaySkin *
skin_new (const Caster *self, const InlayObject *object, InlayMesh *mesh, guint first,
          gboolean *left)
{
  const InlayMaterial *worn = get_worn (self, object, first);
  const InlayMeshPart *part = &object->mesh->parts[first];
  g_autofree gboolean *chosen = g_new0 (gboolean, mesh->n_parts);
  InlaySkin *skin = g_new (InlaySkin, 1);

  for (guint i = first; i < mesh->n_parts; i++) {
    chosen[i] = object->materials[i] == object->materials[first];
    left[i] &= !chosen[i];
  }
  *skin = (InlaySkin){
    .name = worn->name != NULL ? worn->name : part->name,
    .is_look = worn->name == NULL,
    .worn = worn,
    .assets = self->assets,
    .atlas =
        self->casting->on_patch ? inlay_atlas_new_unit_square () : inlay_atlas_new (mesh, chosen),
  };
  skin->mesh = inlay_mesh_ref (self->casting->on_patch ? skin->atlas->mesh : object->mesh);
  if (skin->is_look) {
    skin->document = inlay_look_to_document (
        &part->look, inlay_document_get_registry (self->document), self->assets);
    skin->material = inlay_document_get_first_material (skin->document);
  } else {
    skin->document = g_object_ref (self->document);
    skin->material = inlay_document_find_node (skin->document, worn->name);
  }
  return skin;
}

static InlayMesh *
find_mesh (Caster *self, guint index)
{
  const InlayObject *object = &self->cast->scene->objects[index];

  for (guint part = 0; self->casting->moved && part < object->mesh->n_parts; part++) {
    if (get_worn (self, object, part)->program->moves) {
      if (self->moved == NULL)
        self->moved = inlay_detail_draft (self->cast->scene, NULL);
      return self->moved->objects[index].mesh;
    }
  }
  return object->mesh;
}

static InlayModel *
model_new (Caster *self, guint index)
{
  const InlayObject *object = &self->cast->scene->objects[index];
  InlayMesh *mesh = find_mesh (self, index);
  g_autofree gboolean *left = g_new (gboolean, mesh->n_parts);
  InlayModel *model = g_new (InlayModel, 1);

  model->skins = g_ptr_array_new_with_free_func (skin_free);
  model->objects = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < mesh->n_parts; i++)
    left[i] = mesh->parts[i].n_triangles > 0 &&
              (self->name == NULL || get_worn (self, object, i)->name == self->name);
  for (guint i = 0; i < mesh->n_parts; i++)
    if (left[i])
      g_ptr_array_add (model->skins, skin_new (self, object, mesh, i, left));
  return model;
}

static void
find_models (Caster *self)
{
  const InlayScene *scene = self->cast->scene;
  GPtrArray *models = self->cast->models;
  g_autoptr (GHashTable) known =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);

  for (guint i = 0; i < scene->n_objects; i++) {
    if (!is_chosen (self, i))
      continue;

    g_autoptr (GBytes) key = inlay_object_get_outfit (&scene->objects[i]);
    InlayModel *model = g_hash_table_lookup (known, key);

    if (model == NULL) {
      model = model_new (self, i);
      g_ptr_array_add (models, model);
      g_hash_table_insert (known, g_steal_pointer (&key), model);
    }
    g_array_append_val (model->objects, i);
  }
  for (guint i = models->len; i-- > 0;)
    if (((const InlayModel *) models->pdata[i])->skins->len == 0)
      g_ptr_array_remove_index (models, i);
}

static gboolean
gather (Caster *self, GError **error)
{
  const guint object = self->casting->object;

  if (self->casting->on_patch)
    dress_patches (self);
  if (!build_scene (self, error))
    return FALSE;
  if (object != INLAY_EVERY_OBJECT && object >= self->cast->scene->n_objects) {
    g_set_error (error, INLAY_BAKE_ERROR, INLAY_BAKE_ERROR_UNFIT,
                 _ ("There is no object %u: the scene has %u"), object + 1,
                 self->cast->scene->n_objects);
    return FALSE;
  }
  if (self->name != NULL && !is_worn (self)) {
    dress (self, object != INLAY_EVERY_OBJECT ? object : 0, self->name);
    if (!build_scene (self, error))
      return FALSE;
  }
  find_models (self);
  g_clear_pointer (&self->moved, inlay_scene_unref);
  if (self->cast->models->len == 0)
    g_set_error_literal (error, INLAY_BAKE_ERROR, INLAY_BAKE_ERROR_UNFIT,
                         _ ("The scene has no objects"));
  return self->cast->models->len > 0;
}

InlayCast *
inlay_cast_new (const InlayDocument *document, InlayAssets *assets, const InlayCasting *casting,
                GError **error)
{
  g_autoptr (InlayCast) cast = g_new0 (InlayCast, 1);
  g_autoptr (InlayDocument) copy = inlay_document_copy (document);
  Caster self = { cast, copy, assets, casting,
                  .name = casting->material ? inlay_node_get_name (casting->material) : NULL };

  cast->models = g_ptr_array_new_with_free_func (model_free);
  return gather (&self, error) ? g_steal_pointer (&cast) : NULL;
}

void
inlay_cast_report_unworn (const InlayCast *self, const InlayDocument *document,
                          const InlayCasting *casting, GPtrArray *losses)
{
  g_autoptr (GHashTable) worn = g_hash_table_new (NULL, NULL);

  if (casting->material != NULL || casting->object != INLAY_EVERY_OBJECT)
    return;
  for (guint i = 0; i < self->models->len; i++) {
    const GPtrArray *skins = ((const InlayModel *) self->models->pdata[i])->skins;

    for (guint j = 0; j < skins->len; j++)
      g_hash_table_add (worn, (gpointer) ((const InlaySkin *) skins->pdata[j])->worn->name);
  }
  for (guint i = 0; i < inlay_document_get_n_nodes (document); i++) {
    const InlayNode *node = inlay_document_get_node (document, i);

    if (inlay_node_is_material (node) && !g_hash_table_contains (worn, inlay_node_get_name (node)))
      inlay_losses_add (losses, INLAY_LOSS_DROPPED, inlay_node_get_name (node), "%s",
                        _ ("A material that no object wears is left out, unless it is chosen by "
                           "its name"));
  }
}

static void
report (double fraction, const InlayPicture *picture, gpointer user_data)
{
  const InlayCastProgress *self = user_data;

  self->whole->progress ((self->n_done + fraction) / self->n_skins, NULL, self->whole->user_data);
}

void
inlay_cast_progress_init (InlayCastProgress *self, const InlayCast *cast,
                          const InlayRenderOptions *whole)
{
  *self = (InlayCastProgress){ .options = *whole, .whole = whole };
  self->options.progress = whole->progress != NULL ? report : NULL;
  self->options.user_data = self;
  for (guint i = 0; i < cast->models->len; i++)
    self->n_skins += ((const InlayModel *) cast->models->pdata[i])->skins->len;
}
