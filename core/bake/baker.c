#include "core/bake/baker.h"

#include "core/bake/raster.h"
#include "core/cpu/cpu-renderer.h"
#include "core/cpu/engine.h"
#include "core/detail/detail.h"
#include "core/detail/survey.h"
#include "core/gl/gl-renderer.h"

#define REPORT_INTERVAL (200 * G_TIME_SPAN_MILLISECOND)
#define SUMMARY_SIZE 128

struct InlayBaker {
  const InlayBakeLayer *layers;
  guint n_layers;
  const InlayRenderOptions *options;
  InlayPieces *pieces;
  /* Of InlayTape: one for each different program. */
  GPtrArray *tapes;
  const InlayBakeEngine *engine;
  /* NULL on the CPU. Each program has its own, which keeps its images loaded. */
  GPtrArray *renderers;
  gboolean reads_extras;
};

typedef struct {
  const InlayBaker *baker;
  const InlayBakeGrid *grid;
  InlayBakeImage *images;
  guint n_images;
  /* For each image; NULL for one that has no stream. */
  InlayImageWriter **writers;
  guint n_strips;
  /* The thread that reports progress, or NULL. */
  GThread *reporter;
  gint next_strip;

  /* Guards this, and the images' ranges. */
  GMutex mutex;
  GError *error;
} Painting;

/* One thread's state. */
typedef struct {
  Painting *painting;
  InlayRaster *raster;
  InlayLayerTile *tiles;
  InlayPlane *channels;
  /* For each tape: its evaluator, and a GArray of the InlaySums that it adds to. */
  GPtrArray *evaluators;
  GPtrArray *sums;
  /* For each image. */
  GPtrArray *strips;
  InlayProbePoint *points;
  InlayProbeOutputs *outputs;
} Painter;

InlayBakeGrid
inlay_bake_grid_for_size (guint size)
{
  return (InlayBakeGrid){ size, size, .samples = 4, .padding = CLAMP (size / 256, 4, 32) };
}

float
inlay_bake_grid_get_gap (const InlayBakeGrid *self)
{
  return (float) MAX (self->padding, 3) / (float) MIN (self->width, self->height);
}

static const InlayBakeEngine *
get_engine (void)
{
  static const InlayBakeEngine *const engines[] = INLAY_ENGINES (inlay_bake_engine);

  return engines[inlay_cpu_get_isa ()];
}

static InlayMesh *
survey (const InlayBaker *self, InlayMesh *mesh)
{
  const InlayWorkers workers = { self->options->threads, self->options->cancellable };
  g_autofree gboolean *all = g_new (gboolean, mesh->n_parts);
  InlaySurveyKinds kinds = 0;

  for (guint i = 0; i < self->n_layers; i++)
    kinds |= inlay_find_survey_kinds (self->layers[i].program);
  /* A divided mesh was surveyed before it moved. */
  if (kinds == 0 || mesh->rest != NULL)
    return inlay_mesh_ref (mesh);
  for (guint i = 0; i < mesh->n_parts; i++)
    all[i] = TRUE;
  return inlay_mesh_survey (mesh, all, kinds, INLAY_DETAIL_SURVEY_BUDGET, &workers);
}

static gboolean
tape_runs (gconstpointer tape, gconstpointer program)
{
  return ((const InlayTape *) tape)->program == program;
}

InlayBaker *
inlay_baker_new (const InlayAtlas *atlas, const InlayBakeLayer *layers, guint n_layers,
                 const InlayRenderOptions *options, GError **error)
{
  g_autoptr (InlayBaker) self = g_new (InlayBaker, 1);

  *self =
      (InlayBaker){ layers, n_layers, options, .engine = get_engine (),
                    .tapes = g_ptr_array_new_with_free_func ((GDestroyNotify) inlay_tape_free) };
  for (guint i = 0; i < n_layers; i++) {
    const InlayProgram *program = layers[i].program;

    if (!layers[i].is_blank &&
        !g_ptr_array_find_with_equal_func (self->tapes, program, tape_runs, NULL))
      g_ptr_array_add (self->tapes, inlay_tape_new (program));
    self->reads_extras |=
        inlay_program_reads (program, INLAY_FIRST_EXTRA, INLAY_N_POINT_INPUTS - INLAY_FIRST_EXTRA);
  }
  if (options->backend == INLAY_BACKEND_GL) {
    self->renderers = g_ptr_array_new_with_free_func ((GDestroyNotify) inlay_gl_renderer_free);
    while (self->renderers->len < self->tapes->len) {
      InlayGlRenderer *renderer = inlay_gl_renderer_new (error);

      if (renderer == NULL)
        return NULL;
      g_ptr_array_add (self->renderers, renderer);
    }
  }

  g_autoptr (InlayMesh) mesh = survey (self, atlas->mesh);

  if (g_cancellable_set_error_if_cancelled (options->cancellable, error))
    return NULL;
  self->pieces = inlay_pieces_new (atlas, mesh);
  return g_steal_pointer (&self);
}

void
inlay_baker_free (InlayBaker *self)
{
  g_clear_pointer (&self->pieces, inlay_pieces_free);
  g_clear_pointer (&self->renderers, g_ptr_array_unref);
  g_ptr_array_unref (self->tapes);
  g_free (self);
}

static InlaySum
get_sum (const Painter *self, guint layer)
{
  return (InlaySum){ &self->painting->baker->layers[layer], self->tiles[layer].values,
                     &self->tiles[layer].weight };
}

static void
painter_init (Painter *self, Painting *painting)
{
  const InlayBaker *baker = painting->baker;

  *self = (Painter){
    .painting = painting,
    .raster = inlay_raster_new (baker->pieces, painting->grid, baker->reads_extras),
    .tiles = g_aligned_alloc0 (baker->n_layers, sizeof *self->tiles, _Alignof(InlayPlane)),
    .channels = g_aligned_alloc0 (4, sizeof *self->channels, _Alignof(InlayPlane)),
    .evaluators = g_ptr_array_new_with_free_func (baker->engine->evaluator_free),
    .sums = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref),
    .strips = g_ptr_array_new_with_free_func (g_free),
    .points = g_new (InlayProbePoint, baker->renderers != NULL ? INLAY_TILE_TEXELS : 0),
    .outputs = g_new (InlayProbeOutputs, baker->renderers != NULL ? INLAY_TILE_TEXELS : 0),
  };
  for (guint i = 0; i < baker->tapes->len; i++) {
    g_ptr_array_add (self->evaluators, baker->engine->evaluator_new (baker->tapes->pdata[i]));
    g_ptr_array_add (self->sums, g_array_new (FALSE, FALSE, sizeof (InlaySum)));
    for (guint layer = 0; layer < baker->n_layers; layer++) {
      const InlaySum sum = get_sum (self, layer);

      if (!sum.layer->is_blank && tape_runs (baker->tapes->pdata[i], sum.layer->program))
        g_array_append_val (self->sums->pdata[i], sum);
    }
  }
  for (guint layer = 0; layer < baker->n_layers; layer++) {
    const InlaySum sum = get_sum (self, layer);

    baker->engine->resolve (&sum);
  }
  for (guint i = 0; i < painting->n_images; i++)
    g_ptr_array_add (self->strips, g_malloc_n (INLAY_STRIP_ROWS, inlay_image_shape_get_row_size (
                                                                     &painting->images[i].shape)));
}

static void
painter_clear (Painter *self)
{
  inlay_raster_free (self->raster);
  g_aligned_free (self->tiles);
  g_aligned_free (self->channels);
  g_ptr_array_unref (self->evaluators);
  g_ptr_array_unref (self->sums);
  g_ptr_array_unref (self->strips);
  g_free (self->points);
  g_free (self->outputs);
}

static gboolean
add_sample (Painter *self, const InlaySpots *spots, GError **error)
{
  const InlayBaker *baker = self->painting->baker;
  const guint n_points = baker->renderers ? baker->engine->make_points (spots, self->points) : 0;

  for (guint i = 0; i < baker->tapes->len; i++) {
    const GArray *array = self->sums->pdata[i];
    const InlaySum *sums = (const InlaySum *) array->data;

    if (array->len == 0)
      continue;
    if (baker->renderers == NULL) {
      baker->engine->shade (self->evaluators->pdata[i], spots, sums, array->len);
      continue;
    }
    if (!inlay_gl_renderer_probe (baker->renderers->pdata[i], sums->layer->program, self->points,
                                  n_points, self->outputs, error))
      return FALSE;
    baker->engine->add_outputs (spots, self->outputs, sums, array->len);
  }
  return TRUE;
}

static gboolean
evaluate_tile (Painter *self, guint x, GError **error)
{
  const InlayBaker *baker = self->painting->baker;
  const guint side = inlay_raster_get_side (self->raster);

  for (guint i = 0; i < baker->n_layers; i++) {
    if (!baker->layers[i].is_blank) {
      memset (self->tiles[i].values, 0,
              inlay_bake_value_get_size (baker->layers[i].value) * sizeof (InlayPlane));
      memset (&self->tiles[i].weight, 0, sizeof (InlayPlane));
    }
  }
  for (guint sample = 0; sample < side * side; sample++) {
    const InlaySpots *spots = inlay_raster_find_spots (self->raster, x, sample);

    if (g_cancellable_set_error_if_cancelled (baker->options->cancellable, error) ||
        (spots != NULL && !add_sample (self, spots, error)))
      return FALSE;
  }
  for (guint i = 0; i < baker->n_layers; i++) {
    const InlaySum sum = get_sum (self, i);

    if (!sum.layer->is_blank)
      baker->engine->resolve (&sum);
  }
  return TRUE;
}

/* Widens the image's ranges, and returns whether the tile is the same throughout. */
static gboolean
measure_tile (Painter *self, InlayBakeImage *image, guint width, guint height)
{
  Painting *painting = self->painting;
  gboolean is_flat = TRUE;

  for (guint i = 0; i < image->shape.n_channels; i++) {
    float range[2] = { INFINITY, -INFINITY };

    painting->baker->engine->measure (&self->channels[i], width, height, range);
    is_flat &= range[0] == range[1];
    g_mutex_lock (&painting->mutex);
    image->ranges[i][0] = MIN (image->ranges[i][0], range[0]);
    image->ranges[i][1] = MAX (image->ranges[i][1], range[1]);
    g_mutex_unlock (&painting->mutex);
  }
  return is_flat;
}

static void
store_tile (Painter *self, InlayBakeImage *image, guint8 *rows, guint x, guint height)
{
  const InlayImageShape *shape = &image->shape;
  const guint width = MIN (INLAY_TILE_WIDTH, shape->width - x);
  const gsize row_size = inlay_image_shape_get_row_size (shape), pixel = row_size / shape->width;

  image->compose (self->tiles, self->channels, image->data);

  const guint n_different = measure_tile (self, image, width, height) ? 1 : height;

  for (gsize y = 0; y < n_different; y++)
    for (guint i = 0; i < shape->n_channels; i++)
      inlay_image_shape_store (shape, rows + y * row_size, x, i,
                               self->channels[i].at + y * INLAY_TILE_WIDTH, width);
  for (gsize y = n_different; y < height; y++)
    memcpy (rows + y * row_size + x * pixel, rows + x * pixel, width * pixel);
}

static gboolean
paint_strip (Painter *self, guint strip, GError **error)
{
  const Painting *painting = self->painting;
  const guint top = strip * INLAY_STRIP_ROWS;
  const guint height = MIN (INLAY_STRIP_ROWS, painting->grid->height - top);

  inlay_raster_start_strip (self->raster, strip);
  for (guint x = 0; x < painting->grid->width; x += INLAY_TILE_WIDTH) {
    if (!evaluate_tile (self, x, error))
      return FALSE;
    for (guint i = 0; i < painting->n_images; i++)
      store_tile (self, &painting->images[i], self->strips->pdata[i], x, height);
  }
  for (guint i = 0; i < painting->n_images; i++) {
    const InlayBakeImage *image = &painting->images[i];
    const gsize row_size = inlay_image_shape_get_row_size (&image->shape);

    if (image->memory != NULL)
      memcpy (image->memory + top * row_size, self->strips->pdata[i], height * row_size);
    if (image->stream != NULL &&
        !inlay_image_writer_put (painting->writers[i], strip, self->strips->pdata[i], error))
      return FALSE;
  }
  return TRUE;
}

static gpointer
take_strips (gpointer data)
{
  Painting *painting = data;
  const InlayRenderOptions *options = painting->baker->options;
  g_autoptr (GError) error = NULL;
  gint64 next_report = 0;
  Painter painter;
  guint strip;

  painter_init (&painter, painting);
  while ((strip = g_atomic_int_add (&painting->next_strip, 1)) < painting->n_strips) {
    if (painting->reporter == g_thread_self () && g_get_monotonic_time () >= next_report) {
      options->progress ((double) strip / painting->n_strips, NULL, options->user_data);
      next_report = g_get_monotonic_time () + REPORT_INTERVAL;
    }
    if (!paint_strip (&painter, strip, &error))
      g_atomic_int_set (&painting->next_strip, painting->n_strips);
  }
  painter_clear (&painter);

  g_mutex_lock (&painting->mutex);
  if (painting->error == NULL)
    painting->error = g_steal_pointer (&error);
  g_mutex_unlock (&painting->mutex);
  return NULL;
}

static gboolean
start_image (Painting *self, guint index)
{
  InlayBakeImage *image = &self->images[index];

  image->shape.width = self->grid->width;
  image->shape.height = self->grid->height;
  for (guint i = 0; i < G_N_ELEMENTS (image->ranges); i++) {
    image->ranges[i][0] = INFINITY;
    image->ranges[i][1] = -INFINITY;
  }
  if (image->stream != NULL)
    self->writers[index] = inlay_image_writer_new (image->stream, &image->shape, &self->error);
  return self->error == NULL;
}

static gboolean
paint (Painting *self, GError **error)
{
  const InlayRenderOptions *options = self->baker->options;
  /* A GL context belongs to one thread, and its driver has threads of its own. */
  const InlayWorkers workers = { .threads = self->baker->renderers ? 1 : options->threads };
  g_autofree InlayImageWriter **writers = g_new0 (InlayImageWriter *, self->n_images);

  self->writers = writers;
  self->n_strips = (self->grid->height + INLAY_STRIP_ROWS - 1) / INLAY_STRIP_ROWS;
  g_mutex_init (&self->mutex);
  for (guint i = 0; i < self->n_images && start_image (self, i); i++)
    continue;
  if (self->error == NULL)
    inlay_workers_share (&workers, self->n_strips, take_strips, self);
  for (guint i = 0; i < self->n_images; i++) {
    if (writers[i] != NULL && self->error == NULL)
      inlay_image_writer_finish (writers[i], &self->error);
    g_clear_pointer (&writers[i], inlay_image_writer_free);
  }
  g_mutex_clear (&self->mutex);
  self->writers = NULL;
  if (self->error == NULL)
    return TRUE;
  g_propagate_error (error, self->error);
  return FALSE;
}

gboolean
inlay_baker_paint (InlayBaker *self, const InlayBakeGrid *grid, InlayBakeImage *images,
                   guint n_images, GError **error)
{
  g_return_val_if_fail (grid->width > 0 && grid->width <= INLAY_MAX_BAKE_SIZE, FALSE);
  g_return_val_if_fail (grid->height > 0 && grid->height <= INLAY_MAX_BAKE_SIZE, FALSE);
  g_return_val_if_fail (grid->samples <= INLAY_MAX_BAKE_SAMPLES, FALSE);
  g_return_val_if_fail (grid->padding <= INLAY_MAX_BAKE_PADDING, FALSE);

  return paint (&(Painting){ self, grid, images, n_images,
                             .reporter = self->options->progress ? g_thread_self () : NULL },
                error);
}

static void
copy_layer (const InlayLayerTile *layers, InlayPlane *channels, gconstpointer index)
{
  memcpy (channels, &layers[GPOINTER_TO_UINT (index)], sizeof *layers);
}

static InlayLayerSummary
summarize (const float (*texels)[4], const float background[3])
{
  InlayLayerSummary summary;

  for (guint i = 0; i < 3; i++) {
    float low = INFINITY, high = -INFINITY;
    double sum = 0, weight = 0;

    for (guint j = 0; j < SUMMARY_SIZE * SUMMARY_SIZE; j++) {
      if (texels[j][3] > 0) {
        low = MIN (low, texels[j][i]);
        high = MAX (high, texels[j][i]);
        sum += (double) texels[j][3] * texels[j][i];
        weight += texels[j][3];
      }
    }
    summary.low[i] = weight > 0 ? low : background[i];
    summary.high[i] = weight > 0 ? high : background[i];
    summary.mean[i] = weight > 0 ? (float) (sum / weight) : background[i];
  }
  return summary;
}

gboolean
inlay_baker_summarize (InlayBaker *self, InlayLayerSummary *summaries, GError **error)
{
  const InlayBakeGrid grid = { SUMMARY_SIZE, SUMMARY_SIZE, .samples = 1 };
  g_autofree InlayBakeImage *images = g_new (InlayBakeImage, self->n_layers);
  g_autofree float (*texels)[SUMMARY_SIZE * SUMMARY_SIZE][4] =
      g_malloc_n (self->n_layers, sizeof *texels);

  for (guint i = 0; i < self->n_layers; i++)
    images[i] = (InlayBakeImage){ .shape = { INLAY_IMAGE_EXR, .n_channels = 4 },
                                  .memory = (guint8 *) texels[i],
                                  .compose = copy_layer,
                                  .data = GUINT_TO_POINTER (i) };
  if (!paint (&(Painting){ self, &grid, images, .n_images = self->n_layers }, error))
    return FALSE;
  for (guint i = 0; i < self->n_layers; i++)
    summaries[i] = summarize (texels[i], self->layers[i].background);
  return TRUE;
}
