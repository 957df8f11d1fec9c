#include "core/bake/texture-set.h"

#include "core/bake/channel-layers.h"
#include "core/output/json-build.h"
#include "core/output/staged-stream.h"

/* Room for what a coarse look at the heights misses. In 16 bits it costs little. */
#define HEIGHT_MARGIN 2
#define LEAST_HEIGHT 1e-6f
#define NO_LAYER G_MAXUINT

/* A channel of a file is a layer's number × scale + offset. */
typedef struct {
  InlayMap map;
  guint layer;
  guint component;
  float scale;
  float offset;
} Source;

typedef struct {
  const InlayBakeTexture *texture;
  char *path;
  Source sources[4];
  guint n_channels;
} File;

typedef struct {
  const InlayBakeJob *job;
  File *files;
  guint n_files;
  /* Of InlayChannel: one for each layer but the occlusion, which comes last. */
  GArray *channels;
  GArray *layers;
} Set;

static guint
find_layer (Set *self, InlayMapChoice choice)
{
  static const InlayChannelKind kinds[] = {
    [INLAY_MAP_COLOR] = INLAY_CHANNEL_COLOR,          [INLAY_MAP_OPACITY] = INLAY_CHANNEL_OPACITY,
    [INLAY_MAP_ROUGHNESS] = INLAY_CHANNEL_ROUGHNESS,  [INLAY_MAP_METAL] = INLAY_CHANNEL_METALNESS,
    [INLAY_MAP_NORMAL] = INLAY_CHANNEL_NORMAL,        [INLAY_MAP_HEIGHT] = INLAY_CHANNEL_HEIGHT,
    [INLAY_MAP_EMISSION] = INLAY_CHANNEL_EMISSION,    [INLAY_MAP_MASK] = INLAY_CHANNEL_MASK,
    [INLAY_MAP_SMOOTHNESS] = INLAY_CHANNEL_ROUGHNESS,
  };

  if (choice.map == INLAY_MAP_OCCLUSION || choice.map >= G_N_ELEMENTS (kinds))
    return NO_LAYER;
  for (guint i = 0; i < self->channels->len; i++) {
    const InlayChannel *channel = &g_array_index (self->channels, InlayChannel, i);

    if (channel->kind == kinds[choice.map] && channel->decal == choice.decal)
      return i;
  }
  g_array_append_val (self->channels,
                      ((InlayChannel){ .kind = kinds[choice.map], .decal = choice.decal }));
  return self->channels->len - 1;
}

static Source
describe_source (Set *self, InlayMapChoice choice, guint component)
{
  Source source = { choice.map, find_layer (self, choice), component, .scale = 1 };

  if (choice.map == INLAY_MAP_NORMAL) {
    source.scale = component == 1 && self->job->flips_normal_y ? -0.5f : 0.5f;
    source.offset = 0.5f;
  } else if (choice.map == INLAY_MAP_SMOOTHNESS) {
    source.scale = -1;
    source.offset = 1;
  } else if (choice.map == INLAY_MAP_ONE) {
    source.offset = 1;
  }
  return source;
}

static char *
choose_path (const InlayBakeJob *job, const char *stem, const InlayBakeTexture *texture)
{
  const InlayMapChoice *first = &texture->maps[0];
  g_autofree char *name =
      texture->name != NULL
          ? g_strjoin ("_", stem, texture->name, NULL)
          : g_strjoin ("_", stem, inlay_map_get_name (first->map), first->decal, NULL);

  return inlay_outputs_choose_path (job->outputs, job->folder, name,
                                    inlay_image_type_get_extension (job->type));
}

static File
plan_file (Set *self, const char *stem, const InlayBakeTexture *texture)
{
  File file = { .texture = texture, .path = choose_path (self->job, stem, texture) };

  for (guint i = 0; i < texture->n_maps; i++)
    for (guint component = 0; component < inlay_map_get_size (texture->maps[i].map); component++)
      file.sources[file.n_channels++] = describe_source (self, texture->maps[i], component);
  if (file.n_channels == 2)
    file.sources[file.n_channels++] = (Source){ .map = INLAY_MAP_ZERO, .layer = NO_LAYER };
  return file;
}

#define FOR_EACH_SOURCE(self, source)                                                              \
  for (File *file_ = (self)->files; file_ < (self)->files + (self)->n_files; file_++)              \
    for (Source * (source) = file_->sources; (source) < file_->sources + file_->n_channels;        \
         (source)++)

static gboolean
compile_layers (Set *self, const InlaySkin *skin, GError **error)
{
  const guint n_channels = self->channels->len;

  self->layers = inlay_channel_layers_new (skin, (const InlayChannel *) self->channels->data,
                                           n_channels, error);
  if (self->layers == NULL)
    return FALSE;
  FOR_EACH_SOURCE (self, source)
  {
    if (source->map == INLAY_MAP_OCCLUSION) {
      source->layer = n_channels;
      if (self->layers->len == n_channels)
        inlay_channel_layers_add_occlusion (self->layers, skin);
    }
  }
  return TRUE;
}

/* A PNG holds 0 to 1, so these two are scaled to fit. */
static gboolean
is_fitted (const Set *self, const Source *source)
{
  return self->job->type != INLAY_IMAGE_EXR &&
         (source->map == INLAY_MAP_HEIGHT || source->map == INLAY_MAP_EMISSION);
}

/* The mean shows least where a distant mip level blends the empty texels in. */
static void
apply_summary (Set *self, Source *source, const InlayLayerSummary *summary)
{
  InlayBakeLayer *layer = &g_array_index (self->layers, InlayBakeLayer, source->layer);

  if (source->map != INLAY_MAP_MASK && source->map != INLAY_MAP_NORMAL &&
      source->map != INLAY_MAP_EMISSION)
    layer->background[source->component] = summary->mean[source->component];
  if (is_fitted (self, source) && source->map == INLAY_MAP_HEIGHT) {
    const float reach = MAX (-summary->low[0], summary->high[0]);

    source->scale = 0.5f / MAX (HEIGHT_MARGIN * reach, LEAST_HEIGHT);
    source->offset = 0.5f;
  } else if (is_fitted (self, source)) {
    source->scale = 1 / MAX (MAX (summary->high[0], summary->high[1]), MAX (summary->high[2], 1));
  }
}

/* Narrows the scale of what did not fit, and returns whether there was any. */
static gboolean
refit (const Set *self, File *file, const InlayBakeImage *image)
{
  float excess[INLAY_N_MAPS] = { 0 };
  gboolean changed = FALSE;

  for (guint i = 0; i < file->n_channels; i++) {
    const Source *source = &file->sources[i];
    const float below = source->offset > 0 ? 1 - image->ranges[i][0] / source->offset : 0;

    if (is_fitted (self, source)) {
      const float above = (image->ranges[i][1] - source->offset) / (1 - source->offset);

      excess[source->map] = MAX (excess[source->map], MAX (below, above));
    }
  }
  for (Source *source = file->sources; source < file->sources + file->n_channels; source++) {
    if (excess[source->map] > 1.001f) {
      source->scale /= excess[source->map];
      changed = TRUE;
    }
  }
  return changed;
}

static void
scale_plane (InlayPlane *restrict result, const InlayPlane *restrict values, float scale,
             float offset)
{
  for (guint i = 0; i < INLAY_TILE_TEXELS; i++)
    result->at[i] = values->at[i] * scale + offset;
}

static void
compose (const InlayLayerTile *layers, InlayPlane *channels, gconstpointer data)
{
  static const InlayPlane zeros;
  const File *file = data;

  for (guint channel = 0; channel < file->n_channels; channel++) {
    const Source source = file->sources[channel];

    scale_plane (&channels[channel],
                 source.layer != NO_LAYER ? &layers[source.layer].values[source.component] : &zeros,
                 source.scale, source.offset);
  }
}

static InlayBakeImage
describe_image (const Set *self, const File *file)
{
  const gboolean is_height = file->n_channels == 1 && file->sources[0].map == INLAY_MAP_HEIGHT;
  const InlayImageType type =
      is_height && self->job->type == INLAY_IMAGE_PNG_8 ? INLAY_IMAGE_PNG_16 : self->job->type;

  return (InlayBakeImage){ .shape = { type, .n_channels = file->n_channels,
                                      .is_color = inlay_map_is_color (file->sources[0].map) },
                           .compose = compose,
                           .data = file };
}

static gboolean
paint (Set *self, InlayBaker *baker, GError **error)
{
  const InlayBakeJob *job = self->job;
  g_autoptr (GPtrArray) streams = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree InlayBakeImage *images = g_new (InlayBakeImage, self->n_files);
  guint n_again = 0;

  for (guint i = 0; i < self->n_files; i++) {
    GIOStream *stream = inlay_staged_stream_new (job->outputs, self->files[i].path, error);

    if (stream == NULL)
      return FALSE;
    g_ptr_array_add (streams, stream);
    images[i] = describe_image (self, &self->files[i]);
    images[i].stream = g_io_stream_get_output_stream (stream);
  }
  if (!inlay_baker_paint (baker, &job->grid, images, self->n_files, error))
    return FALSE;

  for (guint i = 0; i < self->n_files; i++) {
    GSeekable *stream = streams->pdata[i];

    if (!refit (self, &self->files[i], &images[i]))
      continue;
    images[n_again++] = images[i];
    if (!g_seekable_seek (stream, 0, G_SEEK_SET, NULL, error) ||
        !g_seekable_truncate (stream, 0, NULL, error))
      return FALSE;
  }
  if (n_again > 0 && !inlay_baker_paint (baker, &job->grid, images, n_again, error))
    return FALSE;
  for (guint i = 0; i < self->n_files; i++)
    if (!g_io_stream_close (streams->pdata[i], NULL, error))
      return FALSE;
  return TRUE;
}

static json_object *
list_file (const Set *self, const File *file)
{
  g_autofree char *name = g_path_get_basename (file->path);
  json_object *entry = json_object_new_object ();
  const gboolean is_srgb =
      self->job->type != INLAY_IMAGE_EXR && inlay_map_is_color (file->sources[0].map);

  inlay_json_set_string (entry, "file", name);
  inlay_json_set_string (entry, "color_space", is_srgb ? "srgb" : "linear");
  for (guint i = 0, channel = 0; i < file->texture->n_maps; i++) {
    const InlayMapChoice *choice = &file->texture->maps[i];
    const Source *source = &file->sources[channel];
    json_object *map = inlay_json_append_object (entry, "maps");
    g_autofree char *letters = g_strndup (&"rgba"[channel], inlay_map_get_size (choice->map));

    inlay_json_set_string (map, "map", inlay_map_get_name (choice->map));
    inlay_json_set_string (map, "channels", letters);
    if (choice->decal != NULL)
      inlay_json_set_string (map, "decal", choice->decal);
    if (choice->map == INLAY_MAP_HEIGHT || choice->map == INLAY_MAP_EMISSION)
      inlay_json_set_floats (
          map, "range",
          (float[]){ 0 - source->offset / source->scale, (1 - source->offset) / source->scale }, 2);
    channel += strlen (letters);
  }
  return entry;
}

static gboolean
bake_set (Set *self, const InlaySkin *skin, const InlayRenderOptions *options, GError **error)
{
  if (!compile_layers (self, skin, error))
    return FALSE;

  g_autofree InlayLayerSummary *summaries = g_new (InlayLayerSummary, self->layers->len);
  g_autoptr (InlayBaker) baker = inlay_baker_new (
      skin->atlas, (const InlayBakeLayer *) self->layers->data, self->layers->len, options, error);

  if (baker == NULL || !inlay_baker_summarize (baker, summaries, error))
    return FALSE;
  FOR_EACH_SOURCE (self, source)
  {
    if (source->layer != NO_LAYER)
      apply_summary (self, source, &summaries[source->layer]);
  }
  return paint (self, baker, error) || inlay_staged_stream_fail (self->job->folder, error);
}

gboolean
inlay_bake_textures (const InlayBakeJob *job, const InlaySkin *skin, const char *stem,
                     const InlayBakeTexture *textures, guint n_textures,
                     const InlayRenderOptions *options, json_object *listing, GError **error)
{
  g_autofree File *files = g_new (File, n_textures);
  g_autoptr (GArray) channels = g_array_new (FALSE, FALSE, sizeof (InlayChannel));
  Set self = { job, files, n_textures, .channels = channels };

  for (guint i = 0; i < n_textures; i++)
    files[i] = plan_file (&self, stem, &textures[i]);

  const gboolean baked = bake_set (&self, skin, options, error);

  for (guint i = 0; i < n_textures; i++) {
    json_object_array_add (listing, list_file (&self, &files[i]));
    g_free (files[i].path);
  }
  g_clear_pointer (&self.layers, g_array_unref);
  return baked;
}
