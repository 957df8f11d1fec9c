#include "core/cpu/caustics.h"

#include <cglm/box.h>
#include <cglm/sphere.h>

/* There is a photon for this many of the picture's samples, within the bounds. */
#define SAMPLES_PER_PHOTON 8
#define MOST_SAMPLES_COUNTED 256
#define FEWEST_PHOTONS (1 << 17)
#define MOST_PHOTONS (1 << 22)
#define TRIAL_PHOTONS (1 << 14)
#define SMALLEST_BEAM 64
#define BATCH_SIZE (1 << 16)
/* Past this many pairs of a light and a part, each light aims at all the parts at once. */
#define MOST_BEAMS 4096

typedef struct {
  const InlayWorld *world;
  const InlayEngine *engine;
  GCancellable *cancellable;
  const InlayBeam *beam;
  guint first;
  GArray *landed;
} Batch;

static InlayTarget
enclose_part (const InlayWorldPart *part, guint32 index)
{
  const gsize n_corners = (gsize) 3 * part->n_triangles;
  InlayTarget target = { .part = index };
  vec3 box[2], corner;
  float farthest = 0;

  glm_aabb_invalidate (box);
  for (gsize i = 0; i < n_corners; i++) {
    memcpy (corner, part->positions + (gsize) 3 * part->indices[i], sizeof corner);
    glm_vec3_minv (box[0], corner, box[0]);
    glm_vec3_maxv (box[1], corner, box[1]);
  }
  glm_aabb_center (box, target.centre);
  for (gsize i = 0; i < n_corners; i++) {
    memcpy (corner, part->positions + (gsize) 3 * part->indices[i], sizeof corner);
    farthest = fmaxf (farthest, glm_vec3_distance2 (corner, target.centre));
  }
  target.radius = sqrtf (farthest);
  return target;
}

static InlayTarget
enclose_targets (const GArray *targets)
{
  InlayTarget *items = (gpointer) targets->data;
  InlayTarget all = { .part = INLAY_ANY_PART };

  for (guint i = 0; i < targets->len; i++)
    glm_vec3_muladds (items[i].centre, 1.0f / (float) targets->len, all.centre);
  for (guint i = 0; i < targets->len; i++)
    all.radius =
        fmaxf (all.radius, glm_vec3_distance (all.centre, items[i].centre) + items[i].radius);
  return all;
}

static GArray *
find_targets (const InlayWorld *world)
{
  GArray *targets = g_array_new (FALSE, FALSE, sizeof (InlayTarget));

  for (guint32 i = 0; i < world->parts->len; i++) {
    const InlayWorldPart *part = &g_array_index (world->parts, InlayWorldPart, i);
    const InlayWorldMaterial *material = &world->materials[part->material];

    if (part->n_triangles > 0 && (material->reflects_photons || material->refracts_photons)) {
      const InlayTarget target = enclose_part (part, i);

      if (target.radius > 0)
        g_array_append_val (targets, target);
    }
  }
  return targets;
}

/* Roughly the power that the beam carries. */
static double
estimate_power (const InlayWorld *world, InlayBeam *beam)
{
  const double area = (double) beam->target.radius * beam->target.radius;
  InlayLamp lamp = beam->lamp;

  if (beam->source == INLAY_SOURCE_EMITTERS) {
    memcpy (lamp.position, world->emitters.centre, sizeof (vec3));
    lamp.intensity[0] = world->emitters.power;
  }

  const double power = glm_vec3_max (lamp.intensity) * area;

  if (beam->source == INLAY_SOURCE_SUN)
    return power;
  return power / fmax (glm_vec3_distance2 (lamp.position, beam->target.centre), area);
}

static void
add_beams (GArray *beams, const InlayWorld *world, InlayTarget target)
{
  const InlayScene *scene = world->scene;

  for (guint i = 0; i < scene->n_suns + scene->n_lamps + (world->emitters.ends != NULL); i++) {
    InlayBeam beam = { .source = INLAY_SOURCE_EMITTERS, .target = target, .seed = beams->len };

    if (i < scene->n_suns) {
      beam.source = INLAY_SOURCE_SUN;
      beam.lamp = world->suns[i];
    } else if (i - scene->n_suns < scene->n_lamps) {
      beam.source = INLAY_SOURCE_LAMP;
      beam.lamp = scene->lamps[i - scene->n_suns];
    }
    if (estimate_power (world, &beam) > 0)
      g_array_append_val (beams, beam);
  }
}

static double
count_wanted (const InlayShot *shot)
{
  const double wanted = (double) shot->width * shot->height *
                        MIN (shot->samples, MOST_SAMPLES_COUNTED) / SAMPLES_PER_PHOTON;

  return CLAMP (wanted, FEWEST_PHOTONS, MOST_PHOTONS);
}

/* By the root of their power, so that a faint beam is smooth too. A power of two of Sobol's points
 * is the most even. */
static void
share_photons (GArray *beams, const InlayWorld *world, double total)
{
  InlayBeam *items = (gpointer) beams->data;
  double sum = 0;

  for (guint i = 0; i < beams->len; i++)
    sum += sqrt (estimate_power (world, &items[i]));
  for (guint i = 0; i < beams->len; i++) {
    const double share = total * sqrt (estimate_power (world, &items[i])) / sum;

    items[i].n_photons = 1u << lround (log2 (fmax (share, SMALLEST_BEAM)));
  }
}

static GArray *
plan_beams (const InlayWorld *world, const GArray *targets)
{
  const gsize n_lights = world->scene->n_suns + world->scene->n_lamps + 1;
  GArray *beams = g_array_new (FALSE, FALSE, sizeof (InlayBeam));

  if (n_lights * targets->len > MOST_BEAMS)
    add_beams (beams, world, enclose_targets (targets));
  else
    for (guint i = 0; i < targets->len; i++)
      add_beams (beams, world, g_array_index (targets, InlayTarget, i));
  return beams;
}

/* No finer than half a pixel, nor than the photons lie as they set out. */
static InlayPhotonScales
choose_scales (const InlayWorld *world, const GArray *beams)
{
  InlayShot single = world->shot;
  InlayPhotonScales scales = { .finest = FLT_MAX, .blurred = FLT_MAX };
  float width, spread;

  single.samples = 1;
  inlay_shot_get_cone (&single, &width, &spread);
  for (guint i = 0; i < beams->len; i++) {
    InlayBeam *beam = &g_array_index (beams, InlayBeam, i);
    const float radius = beam->target.radius;
    const float pixel =
        width + spread * glm_vec3_distance (single.camera.position, beam->target.centre);
    const float spacing = radius * sqrtf (GLM_PIf / (float) beam->n_photons);

    scales.finest = fminf (scales.finest, fmaxf (fminf (pixel / 2, radius / 32), spacing));
    scales.coarsest = fmaxf (scales.coarsest, radius / 3);
    scales.blurred = fminf (scales.blurred, radius);
  }
  scales.blurred = fminf (scales.blurred, 256 * scales.finest);
  return scales;
}

static void
trace_batch (gpointer data, gpointer user_data)
{
  g_autofree Batch *batch = data;
  const guint end = MIN (batch->first + BATCH_SIZE, batch->beam->n_photons);
  InlayTracer *tracer = batch->engine->tracer_new (batch->world);

  for (guint first = batch->first; first < end && !g_cancellable_is_cancelled (batch->cancellable);
       first += INLAY_WAVE_SIZE)
    batch->engine->trace_photons (tracer, batch->beam, first, MIN (end - first, INLAY_WAVE_SIZE),
                                  batch->landed);
  batch->engine->tracer_free (tracer);
}

/* Returns a GArray of InlayPhotons for each batch. @batch has what they all share. */
static GPtrArray *
trace_beams (const GArray *beams, Batch batch, guint threads)
{
  GPtrArray *landed = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  GThreadPool *pool = g_thread_pool_new (trace_batch, NULL, (gint) threads, FALSE, NULL);

  for (guint i = 0; i < beams->len; i++) {
    batch.beam = &g_array_index (beams, InlayBeam, i);
    for (batch.first = 0; batch.first < batch.beam->n_photons; batch.first += BATCH_SIZE) {
      batch.landed = g_array_new (FALSE, FALSE, sizeof (InlayPhoton));
      g_ptr_array_add (landed, batch.landed);
      g_thread_pool_push (pool, g_memdup2 (&batch, sizeof batch), NULL);
    }
  }
  g_thread_pool_free (pool, FALSE, TRUE);
  return landed;
}

/* How many photons fit in @seconds, by a trial on one thread. Stopping part of the way would leave
 * some beams dark. */
static double
count_affordable (GArray *beams, Batch batch, guint threads, double seconds)
{
  const gint64 start = g_get_monotonic_time ();

  share_photons (beams, batch.world, TRIAL_PHOTONS);
  g_ptr_array_unref (trace_beams (beams, batch, 1));

  const double trial = (double) MAX (g_get_monotonic_time () - start, 1) / G_USEC_PER_SEC;

  return TRIAL_PHOTONS * fmax (threads * seconds / trial, 1);
}

InlayPhotonMap *
inlay_trace_caustics (const InlayWorld *world, const InlayEngine *engine, guint threads,
                      double max_seconds, GCancellable *cancellable)
{
  const Batch batch = { .world = world, .engine = engine, .cancellable = cancellable };
  g_autoptr (GArray) targets = find_targets (world);
  g_autoptr (GArray) beams = plan_beams (world, targets);
  double total = count_wanted (&world->shot);

  if (beams->len == 0)
    return NULL;
  if (max_seconds > 0)
    total = fmin (total, count_affordable (beams, batch, threads, max_seconds));
  share_photons (beams, world, total);

  g_autoptr (GPtrArray) landed = trace_beams (beams, batch, threads);

  if (g_cancellable_is_cancelled (cancellable))
    return NULL;
  return inlay_photon_map_new (landed, choose_scales (world, beams));
}
