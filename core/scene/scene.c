#include "core/scene/scene.h"

#include <math.h>

#include "core/scene/look.h"
#include "core/scene/placement.h"
#include "core/scene/view-private.h"

static const InlayLightSettings studio_sun = {
  .direction = { -0.45, 0.75, 0.6 },
  .color = { 1, 1, 1 },
  .intensity = 1.3,
};

/* What the objects wear, each material compiled once. */
typedef struct {
  const InlayDocument *document;
  InlayAssets *assets;
  InlayCompileFlags flags;
  const InlayView *view;
  /* Of the object that is being dressed; NULL for its lit surface. */
  const InlayChannel *channel;
  /* NULL if the document has no material. */
  const InlayNode *first_material;
  /* Of InlayMaterial. */
  GArray *materials;
  /* From a Fitting, or a look, to its index among those. */
  GHashTable *nodes;
  GHashTable *looks;
} Wardrobe;

/* A material node, and the mesh that it was compiled for; NULL if it serves any. */
typedef struct {
  const InlayNode *node;
  const InlayMesh *mesh;
} Fitting;

static guint
fitting_hash (gconstpointer key)
{
  const Fitting *self = key;

  return g_direct_hash (self->node) * 31 + g_direct_hash (self->mesh);
}

static gboolean
fitting_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (Fitting)) == 0;
}

static const InlayNode *
find_material (const InlayDocument *document, const char *name)
{
  const InlayNode *node = name != NULL ? inlay_document_find_node (document, name) : NULL;
  const InlayNodeType *type = node != NULL ? inlay_node_get_node_type (node) : NULL;

  return type != NULL && type->n_outputs == 0 ? node : NULL;
}

/* An opaque pass replaces those before it, where any other is blended with them. Only folding the
 * values in shows whether a decal's transparency leaves it opaque. */
static void
mark_opaque_passes (const Wardrobe *self, const InlayNode *node, InlayMesh *mesh, GArray *passes)
{
  g_autoptr (GArray) folded = inlay_compile_passes_on_mesh (
      self->document, node, mesh, self->channel, self->assets, INLAY_COMPILE_FINAL, NULL);

  for (guint i = 0; folded != NULL && i < MIN (folded->len, passes->len); i++)
    g_array_index (passes, InlayPass, i).program->opaque |=
        g_array_index (folded, InlayPass, i).program->opaque;
}

/* Gives @fitting the @mesh, if any of its passes follows that. */
static gboolean
add_passes (Wardrobe *self, Fitting *fitting, InlayMesh *mesh, GError **error)
{
  g_autoptr (GArray) passes = inlay_compile_passes_on_mesh (
      self->document, fitting->node, mesh, self->channel, self->assets, self->flags, error);

  if (passes != NULL && passes->len > 1 && !(self->flags & INLAY_COMPILE_FINAL))
    mark_opaque_passes (self, fitting->node, mesh, passes);
  for (guint i = 0; passes != NULL && i < passes->len; i++) {
    const InlayPass *pass = &g_array_index (passes, InlayPass, i);
    const InlayMaterial material = { .name = inlay_node_get_name (fitting->node),
                                     .program = inlay_program_ref (pass->program),
                                     .source = inlay_program_ref (pass->source),
                                     .state = pass->state,
                                     .n_passes = i == 0 ? passes->len : 0 };

    g_array_append_val (self->materials, material);
    if (pass->program->follows_mesh)
      fitting->mesh = mesh;
  }
  return passes != NULL;
}

static gboolean
add_look (Wardrobe *self, const InlayLook *look, GError **error)
{
  InlayMaterial material = { .state = inlay_default_state, .n_passes = 1 };

  material.program =
      inlay_look_compile (look, self->channel, inlay_document_get_registry (self->document),
                          self->assets, self->flags, error);
  if (material.program == NULL)
    return FALSE;
  material.source = inlay_program_ref (material.program);
  g_array_append_val (self->materials, material);
  return TRUE;
}

/* Gives the index of @node's material, or of @look's if that is NULL. */
static gboolean
wear (Wardrobe *self, const InlayNode *node, const InlayLook *look, InlayMesh *mesh, guint *index,
      GError **error)
{
  GHashTable *known = node != NULL ? self->nodes : self->looks;
  Fitting fitting = { node, NULL };
  gconstpointer key = node != NULL ? (gconstpointer) &fitting : look;
  gpointer found;

  if (g_hash_table_lookup_extended (known, key, NULL, &found) ||
      g_hash_table_lookup_extended (self->nodes, &(Fitting){ node, mesh }, NULL, &found)) {
    *index = GPOINTER_TO_UINT (found);
    return TRUE;
  }

  *index = self->materials->len;
  if (node != NULL ? !add_passes (self, &fitting, mesh, error) : !add_look (self, look, error))
    return FALSE;
  if (node != NULL)
    key = g_memdup2 (&fitting, sizeof fitting);
  g_hash_table_insert (known, (gpointer) key, GUINT_TO_POINTER (*index));
  return TRUE;
}

/* From a part's name to its material node. */
static GHashTable *
index_bindings (const InlayDocument *document, const GArray *bindings)
{
  GHashTable *table = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; bindings != NULL && i < bindings->len; i++) {
    const InlayMaterialBinding *binding = &g_array_index (bindings, InlayMaterialBinding, i);

    g_hash_table_insert (table, (gpointer) binding->part,
                         (gpointer) find_material (document, binding->material));
  }
  return table;
}

/* A file's second material called "paint" is the part "paint #2", which "paint" also names. */
static const InlayNode *
find_binding (GHashTable *bindings, const char *part)
{
  const char *mark = g_strrstr (part, " #");
  const gboolean is_numbered =
      mark != NULL && g_ascii_string_to_unsigned (mark + 2, 10, 2, G_MAXUINT, NULL, NULL);
  g_autofree char *stem = is_numbered ? g_strndup (part, mark - part) : NULL;

  return g_hash_table_lookup (bindings, part) ?: g_hash_table_lookup (bindings, stem ?: part);
}

static gboolean
dress (Wardrobe *self, InlayObject *object, const InlayObjectSettings *settings, GError **error)
{
  g_autoptr (GHashTable) bindings = index_bindings (self->document, settings->bindings);
  const InlayNode *overall = find_material (self->document, settings->material);

  if (overall == NULL && settings->bindings == NULL)
    overall = self->first_material;

  object->materials = g_new (guint, object->mesh->n_parts);
  for (guint i = 0; i < object->mesh->n_parts; i++) {
    const InlayMeshPart *part = &object->mesh->parts[i];
    const InlayNode *bound = find_binding (bindings, part->name);

    if (!wear (self, bound != NULL ? bound : overall, &part->look, object->mesh,
               &object->materials[i], error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
dress_for_view (const Wardrobe *self, InlayObject *object, const InlayObjectSettings *settings,
                GError **error)
{
  float rows[3][4];
  const InlayChannel channel = inlay_view_get_channel (self->view, object, rows);
  Wardrobe own = *self;

  own.channel = self->view->kind != INLAY_VIEW_BEAUTY ? &channel : NULL;
  /* What was compiled for another object stands in another place. */
  if (own.channel != NULL && channel.transform != NULL) {
    g_hash_table_remove_all (self->nodes);
    g_hash_table_remove_all (self->looks);
  }
  return dress (&own, object, settings, error);
}

static InlayMesh *
get_mesh (const Wardrobe *wardrobe, const InlayObjectSettings *settings)
{
  g_autofree char *path = NULL;

  if (settings->mesh == NULL)
    return NULL;
  if (!g_strv_contains (inlay_mesh_get_built_in_names (), settings->mesh))
    path = inlay_document_resolve_path (wardrobe->document, settings->mesh);
  return inlay_assets_get_mesh (wardrobe->assets, path != NULL ? path : settings->mesh,
                                &settings->mesh_options, NULL);
}

/* @settings has those of each object. */
static gboolean
add_wires (InlayScene *self, Wardrobe *wardrobe, const InlayObjectSettings *const *settings,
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
    if (!dress_for_view (wardrobe, wires, settings[i], error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
add_objects (InlayScene *self, Wardrobe *wardrobe, const GArray *listed, GError **error)
{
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

    object->mesh = get_mesh (wardrobe, settings);
    if (object->mesh == NULL || !inlay_object_place (object, settings)) {
      g_clear_pointer (&object->mesh, inlay_mesh_unref);
      continue;
    }
    object->draw = settings->draw;
    placed[self->n_objects++] = settings;
    if (!dress_for_view (wardrobe, object, settings, error))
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
  g_autoptr (GHashTable) nodes = g_hash_table_new_full (fitting_hash, fitting_equal, g_free, NULL);
  g_autoptr (GHashTable) looks = g_hash_table_new (inlay_look_hash, inlay_look_equal);
  Wardrobe wardrobe = {
    .document = document,
    .assets = assets,
    .flags = flags,
    .view = view,
    .first_material = inlay_document_get_first_material (document),
    .materials = g_array_new (FALSE, FALSE, sizeof (InlayMaterial)),
    .nodes = nodes,
    .looks = looks,
  };
  const gboolean compiled = add_objects (self, &wardrobe, settings->objects, error);

  self->n_materials = wardrobe.materials->len;
  self->materials = (gpointer) g_array_free (wardrobe.materials, FALSE);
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
