#include "core/bake/bake.h"

#include <glib/gi18n-lib.h>

#include "core/bake/channel-layers.h"
#include "core/bake/obj-writer.h"
#include "core/bake/shared-texels.h"
#include "core/bake/texture-set.h"
#include "core/output/json-build.h"
#include "core/output/staged-stream.h"

/* Bounds the memory and the open files, however many masks there are. */
#define TEXTURES_AT_ONCE 16
/* Each costs a compile of the whole material. */
#define MOST_DECALS_NAMED 64
/* Each is a file, and costs a compile too. */
#define MOST_DEFAULT_MASKS 16
/* Leaves room in a file's name for the map's. */
#define MOST_NAME_LENGTH 36

typedef struct {
  const InlayBakeJob *job;
  const InlayCast *cast;
  InlayCastProgress progress;
  /* From a material's name to how many models wear it. */
  GHashTable *wearers;
} Bake;

#define FOR_EACH_SKIN(model, skin)                                                                 \
  for (InlaySkin **at_ = (InlaySkin **) (model)->skins->pdata, *(skin);                            \
       at_ < (InlaySkin **) (model)->skins->pdata + (model)->skins->len && ((skin) = *at_); at_++)

static gboolean
channels_differ (const InlaySharedTexels *shared, const InlaySkin *skin,
                 const InlayChannel *channels, guint count)
{
  g_autoptr (GArray) layers = inlay_channel_layers_new (skin, channels, count, NULL);

  return layers != NULL &&
         inlay_shared_texels_differ (shared, (const InlayBakeLayer *) layers->data, layers->len);
}

static void
warn_of_shared_texels (const InlayBakeJob *job, const InlaySkin *skin, const GPtrArray *decals)
{
  static const InlayChannel look[] = {
    { .kind = INLAY_CHANNEL_COLOR },     { .kind = INLAY_CHANNEL_EMISSION },
    { .kind = INLAY_CHANNEL_ROUGHNESS }, { .kind = INLAY_CHANNEL_METALNESS },
    { .kind = INLAY_CHANNEL_OPACITY },   { .kind = INLAY_CHANNEL_HEIGHT },
  };
  g_autoptr (InlaySharedTexels) shared = inlay_shared_texels_new (skin->atlas);
  gboolean named = FALSE;

  for (guint i = 0; shared != NULL && i < MIN (decals->len, MOST_DECALS_NAMED); i++) {
    const InlayChannel mask = { .kind = INLAY_CHANNEL_MASK, .decal = decals->pdata[i] };

    if (channels_differ (shared, skin, &mask, 1)) {
      named = TRUE;
      inlay_losses_add (job->losses, INLAY_LOSS_APPROXIMATED, mask.decal, "%s",
                        _ ("A decal lands on shared texels, where the mesh’s uv overlaps, so it "
                           "will be repeated or missing. A new layout mends that"));
    }
  }
  if (shared != NULL && !named && channels_differ (shared, skin, look, G_N_ELEMENTS (look)))
    inlay_losses_add (job->losses, INLAY_LOSS_APPROXIMATED, skin->name, "%s",
                      _ ("Places that look different have shared texels, where the mesh’s uv "
                         "overlaps, so they will look alike. A new layout mends that"));
}

static void
add_default_textures (const InlayBakeJob *job, const InlaySkin *skin, const GPtrArray *decals,
                      GArray *textures)
{
  for (InlayMap map = 0; map < INLAY_MAP_MASK; map++)
    g_array_append_val (textures, ((InlayBakeTexture){ .maps = { { .map = map } }, .n_maps = 1 }));
  if (decals->len > MOST_DEFAULT_MASKS) {
    inlay_losses_add (job->losses, INLAY_LOSS_DROPPED, skin->name,
                      _ ("With more than %d decals, masks are written only on request"),
                      MOST_DEFAULT_MASKS);
    return;
  }
  for (guint i = 0; i < decals->len; i++)
    g_array_append_val (
        textures,
        ((InlayBakeTexture){ .maps = { { INLAY_MAP_MASK, decals->pdata[i] } }, .n_maps = 1 }));
}

/* Returns an array of InlayBakeTexture, in which each mask has its decal. */
static GArray *
list_textures (const InlayBakeJob *job, const InlaySkin *skin, GPtrArray *decals)
{
  GArray *textures = g_array_new (FALSE, FALSE, sizeof (InlayBakeTexture));

  if (job->n_textures == 0)
    add_default_textures (job, skin, decals, textures);
  for (guint i = 0; i < job->n_textures; i++) {
    InlayBakeTexture texture = job->textures[i];

    if (texture.name != NULL || texture.maps[0].map != INLAY_MAP_MASK) {
      g_array_append_val (textures, texture);
      continue;
    }
    for (guint j = 0; j < decals->len; j++) {
      texture.maps[0].decal = decals->pdata[j];
      if (job->textures[i].maps[0].decal == NULL ||
          job->textures[i].maps[0].decal == texture.maps[0].decal)
        g_array_append_val (textures, texture);
    }
  }
  return textures;
}

static json_object *
describe_set (const InlayBakeJob *job, const InlayModel *model, const InlaySkin *skin,
              const char *mesh_path)
{
  g_autofree char *mesh = mesh_path != NULL ? g_path_get_basename (mesh_path) : NULL;
  json_object *set = json_object_new_object ();

  inlay_json_set_string (set, "material", skin->name);
  for (guint i = 0; i < model->objects->len && !job->casting.on_patch; i++)
    json_object_array_add (inlay_json_get_array (set, "objects"),
                           json_object_new_int64 (g_array_index (model->objects, guint, i) + 1));
  inlay_json_set_string (set, "layout", skin->atlas->generated ? "generated" : "own");
  if (mesh != NULL)
    inlay_json_set_string (set, "mesh", mesh);
  inlay_json_set_string (set, "normal_y", job->flips_normal_y ? "down" : "up");
  return set;
}

/* A material's name, with the first object's number if that tells it from another set. */
static char *
choose_stem (const Bake *self, const InlayModel *model, const InlaySkin *skin)
{
  g_autofree char *name =
      g_utf8_substring (skin->name, 0, MIN (g_utf8_strlen (skin->name, -1), MOST_NAME_LENGTH));

  if (GPOINTER_TO_UINT (g_hash_table_lookup (self->wearers, skin->name)) < 2)
    return g_steal_pointer (&name);
  return g_strdup_printf ("%s-object%u", name, g_array_index (model->objects, guint, 0) + 1);
}

static void
report_shading (const InlayBakeJob *job, const InlaySkin *skin)
{
  const guint parts = skin->worn->program->leaf_parts;

  if (parts & INLAY_CLASSIC_LEAF_PARTS)
    inlay_losses_add (job->losses, INLAY_LOSS_APPROXIMATED, skin->name, "%s",
                      _ ("Classic shading is now the nearest physical material"));
  if (parts & ~(INLAY_LEAF_PART (INLAY_OP_LEAF_GLOSS) | INLAY_CLASSIC_LEAF_PARTS))
    inlay_losses_add (job->losses, INLAY_LOSS_DROPPED, skin->name, "%s",
                      _ ("No map holds glass, coat, fuzz, anisotropy or the colour of reflections. "
                         "An export to glTF does"));
}

static gboolean
bake_skin (Bake *self, const InlayModel *model, const InlaySkin *skin, const char *mesh_path,
           GError **error)
{
  const InlayBakeJob *job = self->job;
  g_autoptr (GPtrArray) decals = inlay_material_list_decals (skin->document, skin->material);
  g_autoptr (GArray) textures = list_textures (job, skin, decals);
  g_autoptr (json_object) set = describe_set (job, model, skin, mesh_path);
  g_autofree char *stem = choose_stem (self, model, skin);

  if (!skin->atlas->generated)
    warn_of_shared_texels (job, skin, decals);
  inlay_skin_report_unbaked (skin, job->losses);
  report_shading (job, skin);
  for (guint done = 0; done < textures->len; done += TEXTURES_AT_ONCE)
    if (!inlay_bake_textures (job, skin, stem, &g_array_index (textures, InlayBakeTexture, done),
                              MIN (textures->len - done, TEXTURES_AT_ONCE), &self->progress.options,
                              inlay_json_get_array (set, "textures"), error))
      return FALSE;

  g_autofree char *path = inlay_outputs_choose_path (job->outputs, job->folder, stem, ".json");
  g_autofree char *text = inlay_json_finish (g_steal_pointer (&set));

  return inlay_outputs_add (job->outputs, path, text, strlen (text), error);
}

/* Returns the first skin that got a new layout, or NULL. */
static const InlaySkin *
lay_out (const InlayBakeJob *job, const InlayModel *model)
{
  const InlaySkin *first = NULL;

  FOR_EACH_SKIN (model, skin)
  {
    if (skin->is_look || (!job->new_layout && inlay_atlas_is_usable (skin->atlas)))
      continue;
    inlay_atlas_generate (skin->atlas, inlay_bake_grid_get_gap (&job->grid));
    inlay_losses_add (job->losses, INLAY_LOSS_BAKED, skin->name, "%s",
                      job->new_layout ? _ ("The textures have a new layout, and fit only the OBJ "
                                           "file beside them")
                                      : _ ("The mesh has no usable uv. The textures have a new "
                                           "layout, and fit only the OBJ file beside them"));
    first = first != NULL ? first : skin;
  }
  return first;
}

static gboolean
write_mesh (const InlayBakeJob *job, const InlayModel *model, const char *path, GError **error)
{
  g_autoptr (GIOStream) stream = inlay_staged_stream_new (job->outputs, path, error);

  return (stream != NULL &&
          inlay_model_write_obj (model, g_io_stream_get_output_stream (stream), error) &&
          g_io_stream_close (stream, NULL, error)) ||
         inlay_staged_stream_fail (path, error);
}

static gboolean
bake_model (Bake *self, const InlayModel *model, GError **error)
{
  const InlayBakeJob *job = self->job;
  const InlaySkin *laid_out = lay_out (job, model);
  g_autofree char *stem = laid_out != NULL ? choose_stem (self, model, laid_out) : NULL;
  g_autofree char *path =
      stem != NULL ? inlay_outputs_choose_path (job->outputs, job->folder, stem, ".obj") : NULL;

  if (path != NULL && !write_mesh (job, model, path, error))
    return FALSE;
  FOR_EACH_SKIN (model, skin)
  {
    if (skin->is_look)
      inlay_losses_add (job->losses, INLAY_LOSS_DROPPED, NULL, "%s",
                        _ ("Parts that keep the look of their mesh file are not baked"));
    else if (!bake_skin (self, model, skin, path, error))
      return FALSE;
    self->progress.n_done++;
  }
  return TRUE;
}

/* Fills in the wearers, and returns the set of their decals. */
static GHashTable *
take_stock (Bake *self)
{
  GHashTable *all = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < self->cast->models->len; i++) {
    FOR_EACH_SKIN ((const InlayModel *) self->cast->models->pdata[i], skin)
    {
      const guint count = GPOINTER_TO_UINT (g_hash_table_lookup (self->wearers, skin->name));
      g_autoptr (GPtrArray) decals =
          skin->is_look ? NULL : inlay_material_list_decals (skin->document, skin->material);

      if (decals != NULL)
        g_hash_table_insert (self->wearers, (gpointer) skin->name, GUINT_TO_POINTER (count + 1));
      for (guint j = 0; decals != NULL && j < decals->len; j++)
        g_hash_table_add (all, decals->pdata[j]);
    }
  }
  return all;
}

static gboolean
check_choices (Bake *self, GError **error)
{
  const InlayBakeJob *job = self->job;
  g_autoptr (GHashTable) decals = take_stock (self);

  if (g_hash_table_size (self->wearers) == 0) {
    g_set_error_literal (error, INLAY_BAKE_ERROR, INLAY_BAKE_ERROR_UNFIT,
                         _ ("There is nothing to bake: no object wears a material"));
    return FALSE;
  }
  for (guint i = 0; i < job->n_textures; i++) {
    for (guint j = 0; j < job->textures[i].n_maps; j++) {
      const char *decal = job->textures[i].maps[j].decal;

      if (decal != NULL && !g_hash_table_contains (decals, decal)) {
        g_set_error (error, INLAY_BAKE_ERROR, INLAY_BAKE_ERROR_UNFIT,
                     _ ("No material that is baked has a decal called “%s”"), decal);
        return FALSE;
      }
    }
  }
  return TRUE;
}

/* The textures fit one mesh, so the user must know if they did not choose it. */
static void
report_default_mesh (const InlayBakeJob *job)
{
  if (!job->casting.on_patch && inlay_document_get_scene (job->document)->objects == NULL)
    inlay_losses_add (job->losses, INLAY_LOSS_BAKED, NULL, "%s",
                      _ ("The scene lists no objects, so the textures fit the preview’s sphere. "
                         "Bake flat for a swatch"));
}

gboolean
inlay_bake (const InlayBakeJob *job, GError **error)
{
  g_autoptr (InlayCast) cast = inlay_cast_new (job->document, job->assets, &job->casting, error);
  g_autoptr (GHashTable) wearers = g_hash_table_new (NULL, NULL);
  Bake self = { .job = job, .cast = cast, .wearers = wearers };

  if (cast == NULL || !check_choices (&self, error) ||
      !inlay_outputs_make_folder (job->outputs, job->folder, error))
    return FALSE;
  inlay_outputs_protect_document (job->outputs, job->document);
  inlay_outputs_protect_scene (job->outputs, cast->scene);
  report_default_mesh (job);
  inlay_cast_report_unworn (cast, job->document, &job->casting, job->losses);
  inlay_cast_progress_init (&self.progress, cast, &job->options);
  for (guint i = 0; i < cast->models->len; i++)
    if (!bake_model (&self, cast->models->pdata[i], error))
      return FALSE;
  return TRUE;
}
