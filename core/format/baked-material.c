#include "core/format/baked-material.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/bake/bake.h"
#include "core/bake/shared-texels.h"

/* A texture that varies by less is one number. */
#define FLATNESS 5e-4f

typedef struct {
  const InlayExportJob *job;
  const InlayRecipe *const *recipes;
  InlayBakedMaterial *material;
  InlayBakeLayer *layers;
  /* The INLAY_READS() of the layers that vary. */
  guint32 varying;
  InlayBakeGrid grid;
} Kitchen;

typedef struct {
  const InlayRecipe *recipe;
  InlayBakedTexture *texture;
  const InlayBakedMaterial *material;
} Dish;

/* A steep ramp through a half, so that a filtered edge stays smooth, and a renderer that ignores
 * the cut-off shows much the same. An opacity that equals the threshold is a hole. */
static float
mask (float opacity, float threshold)
{
  const float room = MIN (threshold, 1 - threshold), width = CLAMP (room, 1e-3f, 0.05f);
  const float side = (opacity - threshold - 1e-3f) / width;

  return 0.5f + 0.5f * CLAMP (side, -1, 1);
}

float
inlay_texel_get_opacity (const InlayTexel *self)
{
  const InlayState *state = &self->material->skin->worn->state;
  const float opacity = INLAY_TEXEL (self, OPACITY, 0);

  if (state->transparency == INLAY_TRANSPARENCY_MASKED)
    return mask (opacity, state->threshold);
  if (state->transparency == INLAY_TRANSPARENCY_SORTED_AND_MASKED && opacity <= state->threshold)
    return 0;
  return state->transparency == INLAY_TRANSPARENCY_NONE ? 1 : CLAMP (opacity, 0, 1);
}

float
inlay_texel_get_base_color (const InlayTexel *self, guint component)
{
  const float base = INLAY_TEXEL (self, COLOR, component);
  const float glass = INLAY_TEXEL (self, TRANSMISSION_COLOR, component);
  const float coat = INLAY_TEXEL (self, COAT_COLOR, component);

  return (base + INLAY_TEXEL (self, TRANSMISSION, 0) * (glass - base)) *
         (1 + INLAY_TEXEL (self, COAT, 0) * (coat - 1));
}

static void
mix_normal (const InlayTexel *texel, float rgba[4])
{
  for (guint i = 0; i < 3; i++)
    rgba[i] = 0.5f + 0.5f * INLAY_TEXEL (texel, NORMAL, i);
}

static void
mix_emission (const InlayTexel *texel, float rgba[4])
{
  for (guint i = 0; i < 3; i++)
    rgba[i] = MAX (INLAY_TEXEL (texel, EMISSION, i), 0);
}

const InlayRecipe inlay_normal_recipe = { "normal", mix_normal, .reads = INLAY_READS (NORMAL) };
const InlayRecipe inlay_emission_recipe = { "emission", mix_emission, INLAY_READS (EMISSION),
                                            .is_color = TRUE, .is_unbounded = TRUE };

static void
cook (const Dish *dish, const InlayLayerTile *layers, guint index, float rgba[4])
{
  rgba[0] = rgba[1] = rgba[2] = 0;
  rgba[3] = 1;
  dish->recipe->mix (&(InlayTexel){ dish->material, layers, index }, rgba);
}

static void
compose (const InlayLayerTile *layers, InlayPlane *channels, gconstpointer data)
{
  const Dish *dish = data;
  const float scale = 1 / dish->texture->strength;

  for (guint i = 0; i < INLAY_TILE_TEXELS; i++) {
    float rgba[4];

    cook (dish, layers, i, rgba);
    for (guint channel = 0; channel < 4; channel++)
      channels[channel].at[i] = rgba[channel] * (channel < 3 ? scale : 1);
  }
}

/* Gives each texture the value that it has where the layers are their backgrounds. */
static void
set_factors (const Kitchen *self)
{
  InlayLayerTile *tiles =
      g_aligned_alloc (INLAY_N_BAKED_CHANNELS, sizeof *tiles, _Alignof(InlayPlane));

  for (guint i = 0; i < 3 * INLAY_N_BAKED_CHANNELS; i++)
    tiles[i / 3].values[i % 3].at[0] = self->layers[i / 3].background[i % 3];
  for (guint i = 0; i < self->material->n_textures; i++) {
    InlayBakedTexture *texture = &self->material->textures[i];
    float *factor = texture->factor;

    cook (&(Dish){ self->recipes[i], texture, self->material }, tiles, 0, factor);
    texture->strength =
        self->recipes[i]->is_unbounded ? MAX (MAX (factor[0], factor[1]), MAX (factor[2], 1)) : 1;
    for (guint channel = 0; channel < 4; channel++) {
      const float value = factor[channel] / (channel < 3 ? texture->strength : 1);

      factor[channel] = value > 0 ? MIN (value, 1) : 0;
      texture->ranges[channel][0] = texture->ranges[channel][1] = factor[channel];
    }
  }
  g_aligned_free (tiles);
}

/* Keeps the picture unless it is flat. Returns FALSE if it has to be painted again, less brightly.
 */
static gboolean
serve (const InlayBakeImage *image, gboolean may_retry)
{
  const Dish *dish = image->data;
  const float (*ranges)[2] = image->ranges;
  const float brightest = MAX (ranges[0][1], MAX (ranges[1][1], ranges[2][1]));
  InlayBakedTexture *texture = dish->texture;
  gboolean is_flat = TRUE;

  if (may_retry && dish->recipe->is_unbounded && brightest > 1.001f) {
    texture->strength *= brightest;
    return FALSE;
  }
  for (guint i = 0; i < image->shape.n_channels; i++)
    is_flat &= ranges[i][1] - ranges[i][0] < FLATNESS;
  for (guint i = 0; i < image->shape.n_channels; i++) {
    texture->factor[i] = is_flat ? CLAMP (ranges[i][1], 0, 1) : 1;
    memcpy (texture->ranges[i], ranges[i], sizeof ranges[i]);
  }
  g_output_stream_close (image->stream, NULL, NULL);
  if (!is_flat)
    texture->png = g_memory_output_stream_steal_as_bytes (G_MEMORY_OUTPUT_STREAM (image->stream));
  return TRUE;
}

/* Leaves in @images those that must be painted again. */
static gboolean
paint (const Kitchen *self, InlayBaker *baker, GArray *images, gboolean may_retry, GError **error)
{
  g_autoptr (GPtrArray) streams = g_ptr_array_new_with_free_func (g_object_unref);
  InlayBakeImage *all = (InlayBakeImage *) images->data;

  for (guint i = 0; i < images->len; i++)
    g_ptr_array_add (streams, all[i].stream = g_memory_output_stream_new_resizable ());
  if (images->len > 0 && !inlay_baker_paint (baker, &self->grid, all, images->len, error))
    return FALSE;
  for (guint i = images->len; i-- > 0;)
    if (serve (&all[i], may_retry))
      g_array_remove_index_fast (images, i);
  return TRUE;
}

static gboolean
paint_textures (const Kitchen *self, InlayBaker *baker, GError **error)
{
  g_autofree Dish *dishes = g_new (Dish, self->material->n_textures);
  g_autoptr (GArray) images = g_array_new (FALSE, FALSE, sizeof (InlayBakeImage));
  guint32 read = 0;

  for (guint i = 0; i < self->material->n_textures; i++) {
    const InlayRecipe *recipe = self->recipes[i];
    const InlayBakeImage image = {
      .shape = { INLAY_IMAGE_PNG_8, .n_channels = recipe->alpha_reads & self->varying ? 4 : 3,
                 .is_color = recipe->is_color },
      .compose = compose,
      .data = &dishes[i],
    };

    dishes[i] = (Dish){ recipe, &self->material->textures[i], self->material };
    read |= recipe->reads | recipe->alpha_reads;
    if ((recipe->reads | recipe->alpha_reads) & self->varying)
      g_array_append_val (images, image);
  }
  for (guint i = 0; i < INLAY_N_BAKED_CHANNELS; i++)
    self->layers[i].is_blank |= (read >> (INLAY_FIRST_BAKED_CHANNEL + i) & 1) == 0;
  return paint (self, baker, images, TRUE, error) && paint (self, baker, images, FALSE, error);
}

static gboolean
shares_texels_wrongly (const Kitchen *self)
{
  const InlaySkin *skin = self->material->skin;
  g_autoptr (InlaySharedTexels) shared = inlay_shared_texels_new (skin->atlas);

  return shared != NULL &&
         (inlay_program_reads (skin->worn->program, INLAY_POINT_SURVEY_REACH, 1) ||
          inlay_shared_texels_differ (shared, self->layers, INLAY_N_BAKED_CHANNELS));
}

static void
lay_out (const Kitchen *self)
{
  const InlaySkin *skin = self->material->skin;
  const char *reason = NULL;

  if (!self->job->new_layout && !inlay_atlas_is_usable (skin->atlas))
    reason = _ ("The mesh has no usable uv, and was given a new layout");
  else if (!self->job->new_layout && shares_texels_wrongly (self))
    reason = _ ("Places that look different had shared texels, so the mesh was given a new layout");
  if (reason != NULL)
    inlay_losses_add (self->job->losses, INLAY_LOSS_BAKED, skin->name, "%s", reason);
  if (reason != NULL || self->job->new_layout)
    inlay_atlas_generate (skin->atlas, inlay_bake_grid_get_gap (&self->grid));
  for (gsize i = 0; i < (gsize) 3 * skin->atlas->n_triangles; i++)
    for (guint axis = 0; axis < 2; axis++)
      self->material->repeats |= fabsf (skin->atlas->corners[i].uv[axis] - 0.5f) > 0.501f;
}

static gboolean
bake_layers (const Kitchen *self, const InlayRenderOptions *options, GError **error)
{
  InlayBakedMaterial *material = self->material;

  lay_out (self);

  g_autoptr (InlayBaker) baker =
      inlay_baker_new (material->skin->atlas, self->layers, INLAY_N_BAKED_CHANNELS, options, error);

  if (baker == NULL || !inlay_baker_summarize (baker, material->summaries, error))
    return FALSE;
  /* So that empty texels neither show in distant mip levels, nor make a flat texture vary. */
  for (guint i = 0; i < INLAY_N_BAKED_CHANNELS; i++)
    if (self->layers[i].value != INLAY_BAKE_VALUE_NORMAL)
      memcpy (self->layers[i].background, material->summaries[i].mean, sizeof (float[3]));
  set_factors (self);
  if (!paint_textures (self, baker, error))
    return FALSE;
  for (guint i = 0; i < material->n_textures; i++)
    material->is_textured |= material->textures[i].png != NULL;
  return TRUE;
}

static gboolean
bake_material (Kitchen self, const InlayRenderOptions *options, GError **error)
{
  InlayBakedMaterial *material = self.material;
  InlayChannel channels[INLAY_N_BAKED_CHANNELS];

  for (guint i = 0; i < INLAY_N_BAKED_CHANNELS; i++)
    channels[i] = (InlayChannel){ .kind = INLAY_FIRST_BAKED_CHANNEL + i };

  g_autoptr (GArray) layers =
      inlay_channel_layers_new (material->skin, channels, INLAY_N_BAKED_CHANNELS, error);

  if (layers == NULL)
    return FALSE;
  self.layers = (InlayBakeLayer *) layers->data;
  for (guint i = 0; i < INLAY_N_BAKED_CHANNELS; i++) {
    self.varying |= self.layers[i].is_blank ? 0 : 1u << channels[i].kind;
    memcpy (material->summaries[i].mean, self.layers[i].background, sizeof (float[3]));
  }
  material->is_unlit =
      (self.varying & INLAY_READS (LIT)) == 0 && INLAY_MEAN (material, LIT)[0] == 0;
  if (self.varying != 0)
    return bake_layers (&self, options, error);
  if (self.job->new_layout)
    lay_out (&self);
  set_factors (&self);
  return TRUE;
}

static void
report_state (GPtrArray *losses, const InlaySkin *skin)
{
  const InlayState *state = &skin->worn->state;
  InlayState rest = *state;

  rest.transparency = inlay_default_state.transparency;
  rest.threshold = inlay_default_state.threshold;
  rest.double_sided = inlay_default_state.double_sided;
  rest.cull = inlay_default_state.cull;
  rest.blend = inlay_default_state.blend;
  if (state->blend.enabled)
    inlay_losses_add (losses, INLAY_LOSS_DROPPED, skin->name, "%s", _ ("Blending is left out"));
  if (state->cull == INLAY_CULL_FRONT)
    inlay_losses_add (losses, INLAY_LOSS_DROPPED, skin->name, "%s",
                      _ ("Front faces are not culled"));
  /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a state has no padding. */
  if (memcmp (&rest, &inlay_default_state, sizeof rest) != 0)
    inlay_losses_add (losses, INLAY_LOSS_DROPPED, skin->name, "%s",
                      _ ("Depth, stencil, colour mask, offset, line, point and ray state are left "
                         "out"));
}

static void
report_material (const Kitchen *self)
{
  const InlaySkin *skin = self->material->skin;
  GPtrArray *losses = self->job->losses;

  if (self->material->is_textured)
    inlay_losses_add (losses, INLAY_LOSS_BAKED, skin->name,
                      _ ("The material is now textures of %u × %u pixels"), self->grid.width,
                      self->grid.height);
  if (skin->worn->program->moves)
    inlay_losses_add (losses, INLAY_LOSS_BAKED, skin->name, "%s",
                      _ ("The moved surface is now a finer mesh"));
  inlay_skin_report_unbaked (skin, losses);
  report_state (losses, skin);
}

static void
material_free (gpointer data)
{
  InlayBakedMaterial *self = data;

  for (guint i = 0; i < self->n_textures; i++)
    g_clear_pointer (&self->textures[i].png, g_bytes_unref);
  g_free (self);
}

static void
report_scene (const InlayExportJob *job, const InlayScene *scene)
{
  const InlaySceneSettings *settings = inlay_document_get_scene (job->document);

  if (settings->lights != NULL || settings->has_environment || settings->has_background ||
      settings->camera.has_position)
    inlay_losses_add (job->losses, INLAY_LOSS_DROPPED, NULL, "%s",
                      _ ("The camera, lights and surroundings are left out"));
  for (guint i = 0; i < scene->n_objects; i++)
    if (scene->objects[i].draw != INLAY_PRIMITIVE_TRIANGLES)
      inlay_losses_add (job->losses, INLAY_LOSS_APPROXIMATED, NULL, "%s",
                        _ ("Objects that are drawn as lines or points are now triangles"));
  if (scene->n_wires > 0)
    inlay_losses_add (job->losses, INLAY_LOSS_DROPPED, NULL, "%s",
                      _ ("The lines and points that a mesh has beside its faces are left out"));
}

InlayBakedScene *
inlay_baked_scene_new (const InlayExportJob *job, const InlayRecipe *const *recipes,
                       guint n_recipes, GError **error)
{
  const InlayCasting casting = { job->material, INLAY_EVERY_OBJECT, .moved = TRUE };
  const InlayRenderOptions options = { job->backend, .progress = job->progress,
                                       .user_data = job->user_data,
                                       .cancellable = job->cancellable };
  const guint size = job->texture_size > 0 ? job->texture_size : INLAY_DEFAULT_BAKE_SIZE;
  Kitchen kitchen = { job, recipes,
                      .grid = inlay_bake_grid_for_size (MIN (size, INLAY_MAX_BAKE_SIZE)) };
  g_autoptr (InlayBakedScene) self = g_new (InlayBakedScene, 1);
  InlayCastProgress progress;

  self->materials = g_hash_table_new_full (NULL, NULL, NULL, material_free);
  self->cast = inlay_cast_new (job->document, job->assets, &casting, error);
  if (self->cast == NULL)
    return NULL;
  inlay_outputs_protect_scene (job->outputs, self->cast->scene);
  inlay_cast_progress_init (&progress, self->cast, &options);
  for (guint i = 0; i < self->cast->models->len; i++) {
    const InlayModel *model = self->cast->models->pdata[i];

    for (guint j = 0; j < model->skins->len; j++, progress.n_done++) {
      kitchen.material =
          g_malloc0 (sizeof *kitchen.material + n_recipes * sizeof (InlayBakedTexture));
      kitchen.material->skin = model->skins->pdata[j];
      kitchen.material->n_textures = n_recipes;
      g_hash_table_insert (self->materials, model->skins->pdata[j], kitchen.material);
      if (g_cancellable_set_error_if_cancelled (job->cancellable, error) ||
          !bake_material (kitchen, &progress.options, error))
        return NULL;
      report_material (&kitchen);
    }
  }
  report_scene (job, self->cast->scene);
  inlay_cast_report_unworn (self->cast, job->document, &casting, job->losses);
  return g_steal_pointer (&self);
}

void
inlay_baked_scene_free (InlayBakedScene *self)
{
  g_hash_table_unref (self->materials);
  g_clear_pointer (&self->cast, inlay_cast_free);
  g_free (self);
}
