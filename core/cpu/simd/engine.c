/* The entry points, and the order of a tile's waves. */
#include "core/cpu/simd/tracer.h"

/* A path may bounce and pass through surfaces in any order. */
#define MAX_WAVES (INLAY_MAX_BOUNCES + 2 + INLAY_MAX_SEE_THROUGH)
/* Processors fetch cache lines two at a time. */
#define CACHE_PAIR 128

G_STATIC_ASSERT (N_MATTE_SLOTS <= SLOT_BITS + 1 && INLAY_MAX_SAMPLES <= 1 << 16);
G_STATIC_ASSERT (INLAY_N_POINT_INPUTS % 4 == 0);

/* Zeroed, and on cache lines of its own: another thread's tracer may be the next to be made. */
static gpointer
allocate_apart (gsize count, gsize size)
{
  return g_aligned_alloc0 (count * size / CACHE_PAIR + 1, CACHE_PAIR, CACHE_PAIR);
}

static InlayTracer *
tracer_new (const InlayWorld *world)
{
  InlayTracer *self = allocate_apart (1, sizeof *self);

  self->world = world;
  self->light = g_new0 (Row, world->has_mattes ? N_MATTE_SLOTS : INLAY_WAVE_SIZE);
  self->paths = queue_make (FIELDS_OF (Path), INLAY_WAVE_SIZE);
  self->next_paths = queue_make (FIELDS_OF (Path), INLAY_WAVE_SIZE);
  if (world->see_through.whole.scene != NULL) {
    self->deeper_paths = queue_make (FIELDS_OF (Path), INLAY_WAVE_SIZE);
    self->next_shadows = queue_make (FIELDS_OF (Ray), INLAY_WAVE_SIZE);
  }
  if (world->emitters.n_patches > 0)
    self->emitter_hits = queue_make (FIELDS_OF (Hit), INLAY_WAVE_SIZE);
  if (world->has_state || world->overlaps != NULL) {
    self->frame = inlay_frame_new (world, INLAY_WAVE_SIZE);
    self->painted_paths = queue_make (FIELDS_OF (Path), INLAY_WAVE_SIZE);
    self->known_hits = queue_make (FIELDS_OF (Hit), INLAY_WAVE_SIZE);
    self->through = g_new (Row, INLAY_WAVE_SIZE);
  }
  self->hits = allocate_apart (world->scene->n_materials, sizeof (Queue));
  self->is_pending = allocate_apart (world->scene->n_materials, sizeof (gboolean));
  self->pending = allocate_apart (world->scene->n_materials, sizeof (guint));
  return self;
}

static void
tracer_free (InlayTracer *self)
{
  queue_clear (&self->paths);
  queue_clear (&self->next_paths);
  queue_clear (&self->deeper_paths);
  queue_clear (&self->next_shadows);
  queue_clear (&self->emitter_hits);
  for (guint i = 0; i < G_N_ELEMENTS (self->shadows); i++)
    queue_clear (&self->shadows[i]);
  for (guint i = 0; i < self->world->scene->n_materials; i++)
    queue_clear (&self->hits[i]);
  queue_clear (&self->painted_paths);
  queue_clear (&self->known_hits);
  g_clear_pointer (&self->frame, inlay_frame_free);
  g_free (self->through);
  evaluator_clear (&self->evaluator);
  g_aligned_free (self->pending);
  g_aligned_free (self->is_pending);
  g_aligned_free (self->hits);
  g_free (self->light);
  g_aligned_free (self->lobes);
  g_aligned_free (self);
}

void
trace_layer (InlayTracer *self, guint layer)
{
  for (guint wave = 0; wave < MAX_WAVES && self->paths.count + self->known_hits.count > 0; wave++) {
    self->wave = layer * MAX_WAVES + wave;
    if (self->known_hits.count > 0)
      shade_hits (self, &self->known_hits, shade_paths);
    else
      trace_paths (self, wave == 0);
    trace_lights (self, wave == 0);
    promote (self, &self->next_paths);
  }
  self->paths.count = 0;
  finish_mattes (self);
}

/* A running mean, one sample at a time, is the same however the samples were batched. */
static void
average_samples (const InlayTracer *self, const InlayTile *tile, InlayPicture *picture)
{
  const Row flip = { 1, 1, 1, -1 };
  const Row opaque = { 0, 0, 0, 1 };

  for (guint sample = 0; sample < tile->n_samples; sample++) {
    const float share = 1.0f / (float) (tile->first_sample + sample + 1);
    const Row *light = self->light + sample;

    for (guint y = tile->y; y < tile->y + tile->height; y++) {
      Row *mean = (Row *) picture->pixels + (gsize) y * picture->width + tile->x;

      for (guint x = 0; x < tile->width; x++, light += tile->n_samples)
        mean[x] += (*light * flip + opaque - mean[x]) * share;
    }
  }
}

/* Without state, a picture is just its surfaces from near to far, unless some of them coincide. */
static void
trace_layers (InlayTracer *self)
{
  trace_layer (self, 0);
  for (guint layer = 1; layer <= INLAY_MAX_SEE_THROUGH && self->deeper_paths.count > 0; layer++) {
    promote (self, &self->deeper_paths);
    trace_layer (self, layer);
  }
  self->deeper_paths.count = 0;
}

static void
trace_tile (InlayTracer *self, const InlayTile *tile, InlayPicture *picture)
{
  const unsigned mode = flush_denormals ();

  memset (self->light, 0, sizeof (Row) * tile->width * tile->height * tile->n_samples);
  if (!self->world->has_state) {
    start_paths (self, tile);
    trace_layers (self);
  }
  if (self->world->has_state || self->has_ties) {
    start_paths (self, tile);
    paint_samples (self);
  }
  average_samples (self, tile, picture);
  restore_denormals (mode);
}

/* A lane past the last point repeats that. */
KERNEL void
write_points (const Evaluator *evaluator, guint vector, const InlayProbePoint *points, guint count)
{
  const Row *rows[LANES];

  for (guint lane = 0; lane < LANES; lane++)
    rows[lane] = (const Row *) points[MIN (vector * LANES + lane, count - 1)].inputs;
  for (guint first = 0; first < INLAY_N_POINT_INPUTS; first += 4) {
    if ((evaluator->tape->inputs >> first & 15) == 0)
      continue;

    const Quad inputs = load_rows (rows, first / 4);

    *evaluator_input (evaluator, first, vector) = inputs.x;
    *evaluator_input (evaluator, first + 1, vector) = inputs.y;
    *evaluator_input (evaluator, first + 2, vector) = inputs.z;
    *evaluator_input (evaluator, first + 3, vector) = inputs.w;
  }
}

KERNEL void
read_points (const Evaluator *evaluator, guint vector, InlayProbeOutputs *outputs, guint count)
{
  F surface[INLAY_N_SURFACE_OUTPUTS];
  V3 color = v3_all (K (0.0f));

  for (guint i = 0; i < INLAY_N_SURFACE_OUTPUTS; i++)
    surface[i] = evaluator_output (evaluator, i, vector);
  for (guint i = 0; i < evaluator->most_leaves[vector]; i++) {
    const Leaf *leaf = evaluator_leaf (evaluator, i, vector);

    color = v3_add (color, v3_mul (leaf->weight, leaf->color));
  }
  FOR_EACH_LANE (lane, lanes_bits (lanes_below (vector * LANES, count))) {
    InlayProbeOutputs *point = &outputs[vector * LANES + lane];

#pragma GCC unroll 32
    for (guint i = 0; i < INLAY_N_SURFACE_OUTPUTS; i++)
      point->outputs[i] = surface[i][lane];
    point->leaf_color[0] = color.x[lane];
    point->leaf_color[1] = color.y[lane];
    point->leaf_color[2] = color.z[lane];
  }
}

static void
probe (const InlayTape *tape, const InlayProbePoint *points, guint n_points,
       InlayProbeOutputs *outputs)
{
  const unsigned mode = flush_denormals ();
  Evaluator evaluator = { 0 };

  evaluator_load (&evaluator, tape);
  for (guint first = 0; first < n_points; first += BLOCK_SIZE) {
    const guint count = MIN (n_points - first, BLOCK_SIZE);

    for (guint vector = 0; vector * LANES < count; vector++)
      write_points (&evaluator, vector, points + first, count);
    evaluator_run (&evaluator, count);
    for (guint vector = 0; vector * LANES < count; vector++)
      read_points (&evaluator, vector, outputs + first, count);
  }
  evaluator_clear (&evaluator);
  restore_denormals (mode);
}

const InlayEngine ISA_NAME (engine) = { tracer_new, tracer_free,     trace_tile,
                                        probe,      survey_emitters, trace_photons };
