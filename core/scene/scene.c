#include "core/scene/scene.h"

#include <math.h>

#include "core/scene/object-settings.h"
#include "core/scene/placement.h"
#include "core/scene/view-private.h"
#include "core/scene/wardrobe.h"

static const InlayLightSettings studio_sun = {
  .direction = { -0.45, 0.75, 0.6 },
  .color = { 1, 1, 1 },
  .intensity = 1.3,
};

static InlayMesh *
get_mesh (const InlayDocument *document, InlayAssets *assets, const InlayObjectSettings *settings)
{
  return settings->mesh != NULL ? inlay_object_settings_get_mesh (settings, document, assets, NULL)
                                : NULL;
}

/* @settings has those of each object. */
static gboolean
add_wires (InlayScene *self, InlayWardrobe *wardrobe, const InlayObjectSettings *const *settings,
           GError **error)
{
  for (guint i = 0; i < self->n_objects; i++) {
    InlayObject *owner = &self->objects[i];

    if (owner->mesh->wires == NULL)
      continue;

    InlayObject *wires = &self->objects[inlay_scene_count_drawn (self)];

    *wires = *owner;
    wires->mesh = inlay_mesh_ref (owner->mesh->wires);
    owner->wires = self->n_objects + self->n_wires++;
    if (!inlay_wardrobe_dress (wardrobe, wires, settings[i], error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
add_objects (InlayScene *self, const InlayDocument *document, InlayAssets *assets,
             InlayWardrobe *wardrobe, GError **error)
{
  const GArray *listed = inlay_document_get_scene (document)->objects;
  const InlayObjectSettings studio_object = {
    .mesh = INLAY_DEFAULT_MESH,
    .mesh_options = INLAY_MESH_OPTIONS_DEFAULT,
    .scale = { 1, 1, 1 },
  };
  const guint count = listed != NULL ? listed->len : 1;
  g_autofree const InlayObjectSettings **placed = g_new (const InlayObjectSettings *, count);

  self->objects = g_new0 (InlayObject, 2 * (gsize) count);
  for (guint i = 0; i < count; i++) {
    const InlayObjectSettings *settings =
        listed != NULL ? &g_array_index (listed, InlayObjectSettings, i) : &studio_object;
    InlayObject *object = &self->objects[self->n_objects];

    object->mesh = get_mesh (document, assets, settings);
    if (object->mesh == NULL || !inlay_object_place (object, settings)) {
      g_clear_pointer (&object->mesh, inlay_mesh_unref);
      continue;
    }
    object->draw = settings->draw;
    placed[self->n_objects++] = settings;
    if (!inlay_wardrobe_dress (wardrobe, object, settings, error))
      return FALSE;
  }
  return add_wires (self, wardrobe, placed, error);
}

static void
find_bounds (InlayScene *self)
{
  static const float origin[3];

  for (guint axis = 0; axis < 3 && self->n_objects > 0; axis++) {
    double direction[3] = { 0 };

    direction[axis] = 1;
    self->high[axis] = (float) inlay_scene_get_reach (self, origin, direction);
    direction[axis] = -1;
    self->low[axis] = (float) -inlay_scene_get_reach (self, origin, direction);
  }
}

static void
add_lights (InlayScene *self, const GArray *listed)
{
  const guint count = listed != NULL ? listed->len : 1;

  self->lamps = g_new (InlayLamp, count);
  for (guint i = 0; i < count; i++) {
    const InlayLightSettings *settings =
        listed != NULL ? &g_array_index (listed, InlayLightSettings, i) : &studio_sun;

    if (settings->type != INLAY_LIGHT_SUN) {
      self->lamps[self->n_lamps] = inlay_lamp_from_settings (settings);
      self->n_lamps += inlay_lamp_get_power (&self->lamps[self->n_lamps]) > 0;
    } else if (self->n_suns < INLAY_MAX_SUNS) {
      self->suns[self->n_suns++] = inlay_sun_from_settings (settings);
    }
  }
}

/* NULL if there is no @file, or it cannot be read. */
static InlayTexture *
get_picture (const InlayDocument *document, InlayAssets *assets, const char *file)
{
  g_autofree char *path = file != NULL ? inlay_document_resolve_path (document, file) : NULL;

  return path != NULL ? inlay_assets_get_texture (assets, path, INLAY_ENCODING_COLOR, NULL) : NULL;
}

static InlayEnvironment *
get_environment (const InlayDocument *document, InlayAssets *assets)
{
  const InlaySceneSettings *settings = inlay_document_get_scene (document);
  g_autoptr (InlayTexture) image = get_picture (document, assets, settings->environment.file);

  if (!settings->has_environment)
    return inlay_environment_get_studio ();
  if (settings->environment.file == NULL)
    return inlay_environment_get_white ();
  return image != NULL ? inlay_environment_get_for_image (image) : inlay_environment_get_studio ();
}

static void
set_surrounding_colors (InlayScene *self, const InlaySceneSettings *settings)
{
  const double alpha = settings->has_background ? CLAMP (settings->background[3], 0, 1) : 0;

  for (guint i = 0; i < 3; i++) {
    self->environment_color[i] =
        settings->has_environment ? (float) settings->environment.color[i] : 1;
    self->background[i] = (float) (settings->background[i] * alpha);
  }
  self->background[3] = (float) alpha;
  self->has_background = settings->has_background || self->backplate != NULL;
}

InlayScene *
inlay_scene_new (const InlayDocument *document, InlayAssets *assets, InlayCompileFlags flags,
                 GError **error)
{
  return inlay_scene_new_for_view (document, assets, flags,
                                   &(InlayView){ .kind = INLAY_VIEW_BEAUTY }, error);
}

InlayScene *
inlay_scene_new_for_view (const InlayDocument *document, InlayAssets *assets,
                          InlayCompileFlags flags, const InlayView *view, GError **error)
{
  const InlaySceneSettings *settings = inlay_document_get_scene (document);
  g_autoptr (InlayScene) self = g_atomic_rc_box_new0 (InlayScene);
  InlayWardrobe *wardrobe = inlay_wardrobe_new (document, assets, flags, view);
  const gboolean compiled = add_objects (self, document, assets, wardrobe, error);

  inlay_wardrobe_finish (wardrobe, self);
  if (!compiled)
    return NULL;

  find_bounds (self);
  memcpy (self->rest_box.low, self->low, sizeof (vec3));
  memcpy (self->rest_box.high, self->high, sizeof (vec3));
  add_lights (self, settings->lights);
  self->backplate = get_picture (document, assets, settings->backplate);
  self->environment = get_environment (document, assets);
  set_surrounding_colors (self, settings);
  self->camera = settings->camera;
  inlay_view_prepare_scene (view, self);
  return g_steal_pointer (&self);
}

InlayScene *
inlay_scene_new_with_meshes (const InlayScene *other, InlayMesh *const *meshes)
{
  InlayScene *self = g_atomic_rc_box_dup (sizeof *other, (InlayScene *) other);

  self->objects =
      g_memdup2 (other->objects, inlay_scene_count_drawn (other) * sizeof *other->objects);
  for (guint i = 0; i < inlay_scene_count_drawn (self); i++) {
    InlayObject *object = &self->objects[i];

    object->mesh =
        inlay_mesh_ref (i < self->n_objects && meshes[i] != NULL ? meshes[i] : object->mesh);
    object->materials = g_memdup2 (object->materials, object->mesh->n_parts * sizeof (guint));
  }
  self->materials = g_memdup2 (other->materials, other->n_materials * sizeof *other->materials);
  for (guint i = 0; i < self->n_materials; i++) {
    inlay_program_ref (self->materials[i].program);
    inlay_program_ref (self->materials[i].source);
  }
  self->lamps = g_memdup2 (other->lamps, other->n_lamps * sizeof *other->lamps);
  inlay_environment_ref (self->environment);
  if (self->backplate != NULL)
    inlay_texture_ref (self->backplate);
  find_bounds (self);
  return self;
}

GBytes *
inlay_object_get_outfit (const InlayObject *self)
{
  GByteArray *bytes = g_byte_array_new ();

  g_byte_array_append (bytes, (const guint8 *) &self->mesh, sizeof (gpointer));
  g_byte_array_append (bytes, (const guint8 *) self->materials,
                       self->mesh->n_parts * sizeof (guint));
  return g_byte_array_free_to_bytes (bytes);
}

static void
clear_scene (gpointer data)
{
  InlayScene *self = data;

  for (guint i = 0; i < inlay_scene_count_drawn (self); i++) {
    inlay_mesh_unref (self->objects[i].mesh);
    g_free (self->objects[i].materials);
  }
  for (guint i = 0; i < self->n_materials; i++) {
    inlay_program_unref (self->materials[i].program);
    inlay_program_unref (self->materials[i].source);
  }
  g_free (self->objects);
  g_free (self->materials);
  g_free (self->lamps);
  g_clear_pointer (&self->backplate, inlay_texture_unref);
  g_clear_pointer (&self->environment, inlay_environment_unref);
}

InlayScene *
inlay_scene_ref (InlayScene *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
inlay_scene_unref (InlayScene *self)
{
  g_atomic_rc_box_release_full (self, clear_scene);
}
