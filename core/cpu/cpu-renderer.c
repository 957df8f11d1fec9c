/* Chooses the instruction set, and shares a picture's tiles among threads. */
#include "core/cpu/cpu-renderer.h"

#include <math.h>

#include "core/cpu/caustics.h"

/* A pixel's samples make the most coherent rays, but a tile needs a few pixels to each side. */
#define MAX_SAMPLES_PER_WAVE 64
#define MAX_THREADS 1024
/* Of a render's time. Building their map takes about as long again. */
#define PHOTONS_SHARE 0.15

struct InlayCpuRenderer {
  const InlayEngine *engine;
  InlayWorld *world;
  GPtrArray *tracers;
  InlayPicture *picture;
  guint n_samples;
  InlayCpuTileFunc wants;
  guint grid;
  gpointer user_data;
};

/* One call's work. */
typedef struct {
  InlayCpuRenderer *renderer;
  GCancellable *cancellable;
  guint n_samples;
  guint side;
  guint n_columns;
  guint n_tiles;
  gint next_tile;
  gint next_tracer;
} Pass;

const char *
inlay_isa_name (InlayIsa isa)
{
  static const char *const names[] = {
    [INLAY_ISA_BASELINE] = "baseline", [INLAY_ISA_AVX2] = "avx2", [INLAY_ISA_AVX512] = "avx512"
  };

  return names[isa];
}

InlayIsa
inlay_cpu_get_isa (void)
{
  InlayIsa widest = INLAY_ISA_BASELINE;

  /* These match the flags in meson.build. */
#if INLAY_N_ISAS > 1
  if (__builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("fma") &&
      __builtin_cpu_supports ("bmi"))
    widest = INLAY_ISA_AVX2;
#endif
#if INLAY_N_ISAS > 2
  if (widest == INLAY_ISA_AVX2 && __builtin_cpu_supports ("avx512f") &&
      __builtin_cpu_supports ("avx512dq") && __builtin_cpu_supports ("avx512vl"))
    widest = INLAY_ISA_AVX512;
#endif
  for (InlayIsa isa = INLAY_ISA_BASELINE; isa < widest; isa++)
    if (g_strcmp0 (g_getenv ("INLAY_ISA"), inlay_isa_name (isa)) == 0)
      return isa;
  return widest;
}

static const InlayEngine *
get_engine (InlayIsa isa)
{
  static const InlayEngine *const engines[] = INLAY_ENGINES (inlay_engine);

  return engines[isa];
}

InlayCpuRenderer *
inlay_cpu_renderer_new (InlayScene *scene, const InlayShot *shot, InlayIsa isa, guint threads,
                        GError **error)
{
  return inlay_cpu_renderer_new_within (scene, shot, isa, threads, 0, NULL, error);
}

InlayCpuRenderer *
inlay_cpu_renderer_new_within (InlayScene *scene, const InlayShot *shot, InlayIsa isa,
                               guint threads, double max_seconds, GCancellable *cancellable,
                               GError **error)
{
  g_return_val_if_fail (threads > 0 && isa <= inlay_cpu_get_isa (), NULL);

  const guint cores = MIN (threads, g_get_num_processors ());
  g_autoptr (InlayWorld) world = inlay_world_new (scene, shot, get_engine (isa), cores, error);

  if (world != NULL && shot->lighting == INLAY_LIGHTING_GLOBAL)
    world->photons = inlay_trace_caustics (world, get_engine (isa), cores,
                                           PHOTONS_SHARE * max_seconds, cancellable);
  if (world == NULL || g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  InlayCpuRenderer *self = g_new0 (InlayCpuRenderer, 1);

  self->engine = get_engine (isa);
  self->world = g_steal_pointer (&world);
  self->picture = inlay_picture_new (shot->width, shot->height);
  self->tracers = g_ptr_array_new_with_free_func ((GDestroyNotify) self->engine->tracer_free);
  for (guint i = 0; i < MIN (threads, MAX_THREADS); i++)
    g_ptr_array_add (self->tracers, self->engine->tracer_new (self->world));
  return self;
}

void
inlay_cpu_renderer_free (InlayCpuRenderer *self)
{
  g_ptr_array_unref (self->tracers);
  g_clear_pointer (&self->picture, inlay_picture_free);
  inlay_world_free (self->world);
  g_free (self);
}

void
inlay_cpu_renderer_set_filter (InlayCpuRenderer *self, InlayCpuTileFunc wants, guint grid,
                               gpointer user_data)
{
  self->wants = wants;
  self->grid = grid;
  self->user_data = user_data;
}

static gboolean
is_wanted (const Pass *pass, const InlayTile *tile)
{
  const InlayCpuRenderer *renderer = pass->renderer;
  const InlayRegion region = { tile->x, tile->y, tile->width, tile->height };

  return !g_cancellable_is_cancelled (pass->cancellable) &&
         (renderer->wants == NULL || renderer->wants (region, renderer->user_data));
}

static guint
choose_tile_side (const InlayCpuRenderer *self, guint n_samples)
{
  const guint side =
      (guint) sqrt ((double) INLAY_WAVE_SIZE / MIN (n_samples, MAX_SAMPLES_PER_WAVE));

  return self->grid > 0 ? MIN (self->grid, 1u << (g_bit_storage (side) - 1)) : side;
}

static void
trace_tile (const Pass *pass, InlayTracer *tracer, guint index)
{
  const InlayCpuRenderer *renderer = pass->renderer;
  const guint end = renderer->n_samples + pass->n_samples;
  InlayTile tile = { .x = index % pass->n_columns * pass->side,
                     .y = index / pass->n_columns * pass->side,
                     .first_sample = renderer->n_samples };

  tile.width = MIN (pass->side, renderer->picture->width - tile.x);
  tile.height = MIN (pass->side, renderer->picture->height - tile.y);
  for (; tile.first_sample < end && is_wanted (pass, &tile); tile.first_sample += tile.n_samples) {
    tile.n_samples = MIN (end - tile.first_sample, MAX_SAMPLES_PER_WAVE);
    renderer->engine->trace_tile (tracer, &tile, renderer->picture);
  }
}

static void
work (Pass *pass, InlayCpuProgressFunc progress, gpointer user_data)
{
  InlayTracer *tracer = pass->renderer->tracers->pdata[g_atomic_int_add (&pass->next_tracer, 1)];

  while (!g_cancellable_is_cancelled (pass->cancellable)) {
    const guint index = (guint) g_atomic_int_add (&pass->next_tile, 1);

    if (index >= pass->n_tiles)
      break;
    if (progress != NULL)
      progress ((double) index / pass->n_tiles, user_data);
    trace_tile (pass, tracer, index);
  }
}

static gpointer
help (gpointer pass)
{
  work (pass, NULL, NULL);
  return NULL;
}

void
inlay_cpu_renderer_add_samples (InlayCpuRenderer *self, guint n_samples, GCancellable *cancellable,
                                InlayCpuProgressFunc progress, gpointer user_data)
{
  g_return_if_fail (n_samples > 0 && self->n_samples + n_samples <= INLAY_MAX_SAMPLES);

  g_autoptr (GPtrArray) helpers = g_ptr_array_new ();
  Pass pass = { .renderer = self,
                .cancellable = cancellable,
                .n_samples = n_samples,
                .side = choose_tile_side (self, n_samples) };

  pass.n_columns = (self->picture->width + pass.side - 1) / pass.side;
  pass.n_tiles = pass.n_columns * ((self->picture->height + pass.side - 1) / pass.side);

  for (guint i = 1; i < MIN (self->tracers->len, pass.n_tiles); i++) {
    GThread *thread = g_thread_try_new ("inlay-tracer", help, &pass, NULL);

    /* With fewer threads it only takes longer. */
    if (thread != NULL)
      g_ptr_array_add (helpers, thread);
  }
  work (&pass, progress, user_data);
  for (guint i = 0; i < helpers->len; i++)
    g_thread_join (helpers->pdata[i]);
  self->n_samples += n_samples;
}

const InlayPicture *
inlay_cpu_renderer_get_picture (const InlayCpuRenderer *self)
{
  return self->picture;
}

InlayPicture *
inlay_cpu_renderer_steal_picture (InlayCpuRenderer *self)
{
  return g_steal_pointer (&self->picture);
}

void
inlay_cpu_probe (const InlayProgram *program, InlayIsa isa, const InlayProbePoint *points,
                 guint n_points, InlayProbeOutputs *outputs)
{
  g_return_if_fail (isa <= inlay_cpu_get_isa ());

  g_autoptr (InlayTape) tape = inlay_tape_new (program);

  get_engine (isa)->probe (tape, points, n_points, outputs);
}
