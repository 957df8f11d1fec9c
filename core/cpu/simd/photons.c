/* Photons: paths that start from a light, scatter only from the lobes that cast caustics, and land
 * on the other surfaces. shade.c keeps paths from the camera from finding the same light. */
#include "core/cpu/simd/lamps.h"
#include "core/cpu/simd/shading.h"

#define MAX_PHOTON_WAVES 32
/* A photon's `density` holds its variance over its power squared. Those from a point lie more
 * evenly than those that a light's size or a rough lobe has spread. */
#define EVEN_VARIANCE 1.0f
#define SPREAD_VARIANCE 4.0f
#define ROUGH_ALPHA 0.005f
/* A lobe below this alpha sends photons off only this share of its facets, which are those within
 * 8 alphas. One photon from its far tails would widen all that it merged with, and so leave a dark
 * blotch on smooth gloss. */
#define SMOOTH_ALPHA 0.02f
#define FACETS_TAKEN (64.0f / 65.0f)

/* How far along @direction from @point the scene's box ends. */
KERNEL F
find_way_out (const InlayScene *scene, V3 point, V3 direction)
{
  const V3 low = v3_sub (v3_from (scene->low), point);
  const V3 high = v3_sub (v3_from (scene->high), point);

  return min (pick (direction.x < 0.0f, -low.x, high.x) / abs (direction.x),
              min (pick (direction.y < 0.0f, -low.y, high.y) / abs (direction.y),
                   min (pick (direction.z < 0.0f, -low.z, high.z) / abs (direction.z), 1e15f)));
}

static void
leave_sun (const InlayTracer *self, const Sample *aim, const Sample *random, Ray *ray)
{
  const InlayTarget *target = &self->beam->target;
  const Lamp sun = load_lamp (&self->beam->lamp, KU (0u));
  const F opening = versine (sun.radius * sun.radius);
  const V3 sunward = sample_cone (sun.position, opening, *random);
  const V3 point =
      v3_add (v3_from (target->centre), swing (sunward, target->radius * sqrt (aim->x), aim->y));
  const F beyond = max (find_way_out (self->world->scene, point, sunward), 0.0f) + target->radius;

  ray->origin = v3_mad (sunward, beyond, point);
  ray->direction = v3_scale (sunward, K (-1.0f));
  ray->weight =
      v3_scale (sun.intensity, PI * target->radius * target->radius / (1.0f - 0.5f * opening));
}

/* Turns @ray towards the target, and returns the solid angle that it may take. */
KERNEL F
aim_at_target (const InlayTarget *target, Sample aim, Ray *ray)
{
  const V3 offset = v3_sub (v3_from (target->centre), ray->origin);
  const F sine_squared = target->radius * target->radius / v3_dot (offset, offset);
  const B outside = sine_squared < 1.0f;
  const F opening = pick (outside, versine (sine_squared), 2.0f);

  ray->direction =
      sample_cone (v3_pick (outside, v3_normalize (offset), v3 (0.0f, 1.0f, 0.0f)), opening, aim);
  return 2.0f * PI * opening;
}

static void
leave_lamp (const InlayTracer *self, const Sample *aim, const Sample *random, Ray *ray)
{
  const Lamp lamp = load_lamp (&self->beam->lamp, KU (0u));

  ray->origin = v3_add (lamp.position, lamp_offset (&lamp, *random));

  const F solid_angle = aim_at_target (&self->beam->target, *aim, ray);

  /* From any direction a ball is a disc. */
  ray->origin =
      v3_add (ray->origin, swing (ray->direction, lamp.radius * sqrt (random->x), random->y));
  ray->weight = v3_scale (lamp_shine (&lamp, ray->direction), solid_angle);
}

/* The hit looks back at the emitter, from the way that the photon will go. */
static void
queue_emitter (InlayTracer *self, const Sample *aim, const Sample *random, const F *choice,
               const Path *path, const B *wanted)
{
  EmitterPoint point;
  Ray *ray = &point.hit.path.ray;

  pick_emitter (self->world, choice, random, &point);
  point.hit.path = *path;
  point.hit.distance = K (0.0f);
  ray->origin = point.position;

  const F solid_angle = aim_at_target (&self->beam->target, *aim, ray);

  ray->weight = v3_all (solid_angle * abs (v3_dot (point.normal, ray->direction)) / point.density);
  ray->direction = v3_scale (ray->direction, K (-1.0f));
  queue_push (&self->emitter_hits, &point.hit, FIELDS_OF (Hit), *wanted);
}

static void
leave_emitters (InlayTracer *self, const InlayWorldMaterial *material, const Queue *hits)
{
  evaluate_hits (self, material->surface, hits);
  for (guint vector = 0; vector * LANES < hits->count; vector++) {
    const Place *place = &self->places[vector];
    Hit hit;
    const B wanted = queue_read (hits, vector * LANES, &hit, FIELDS_OF (Hit));
    Ray *ray = &hit.path.ray;

    ray->origin = v3_mad (place->facing, place->clearance, place->position);
    ray->direction = v3_scale (ray->direction, K (-1.0f));
    ray->weight = v3_mul (ray->weight, read_emission (self, vector));
    queue_push (&self->paths, &hit.path, FIELDS_OF (Path),
                both (wanted, strength_of (ray->weight) > 0.0f));
  }
}

static void
emit_photons (InlayTracer *self, guint first, guint count)
{
  const InlayBeam *beam = self->beam;
  const U seed = mix_bits (mix_bits (KU (self->world->shot.seed)) + beam->seed);
  const bool is_point =
      beam->source != INLAY_SOURCE_EMITTERS && inlay_lamp_get_reach (&beam->lamp) == 0;

  for (guint slot = 0; slot < count; slot += LANES) {
    const B wanted = lanes_below (slot, count);
    const U index = reverse_bits (lane_numbers () + slot + first);
    const Sample aim = sample_square (index, seed, 0);
    const Sample random = sample_square (index, seed, 1);
    Path path = { .ray = { .sample = index & ~SLOT_BITS, .width = K (self->world->cone_width) },
                  .pixel_seed = mix_bits (seed + (first >> 16) + 1u),
                  .density = K (is_point ? EVEN_VARIANCE : SPREAD_VARIANCE) };

    if (beam->source == INLAY_SOURCE_EMITTERS) {
      const F choice = sample_square (index, seed, 2).x;

      queue_emitter (self, &aim, &random, &choice, &path, &wanted);
      continue;
    }
    (beam->source == INLAY_SOURCE_SUN ? leave_sun : leave_lamp) (self, &aim, &random, &path.ray);
    queue_push (&self->paths, &path, FIELDS_OF (Path),
                both (wanted, strength_of (path.ray.weight) > 0.0f));
  }
  shade_hits (self, &self->emitter_hits, leave_emitters);
}

static void
land (InlayTracer *self, const Shading *shading, const B *wanted)
{
  const Place *place = shading->place;
  const V3 power = v3_scale (shading->path.ray.weight, K (1.0f / (float) self->beam->n_photons));
  const V3 view = shading->reflector.sight.view;
  const F strength = strength_of (power);
  const F variance = strength * strength * shading->path.density;

  FOR_EACH_LANE (i, lanes_bits (both (*wanted, both (strength > 0.0f, variance < 1e30f)))) {
    const InlayPhoton photon = {
      .position = { place->position.x[i], place->position.y[i], place->position.z[i] },
      .normal = { place->facing.x[i], place->facing.y[i], place->facing.z[i] },
      .power = { power.x[i], power.y[i], power.z[i] },
      .whence = { view.x[i], view.y[i], view.z[i] },
      .variance = variance[i],
    };

    g_array_append_val (self->landed, photon);
  }
}

KERNEL void
silence_gloss (Gloss *gloss)
{
  gloss->albedo = gloss->head_on = gloss->grazing = v3_all (K (0.0f));
}

/* Leaves only the lobes that cast caustics. */
static void
keep_casting_lobes (InlayTracer *self, Shading *shading)
{
  const V3 black = v3_all (K (0.0f));

  for (guint i = 0; i < shading->reflector.n_lobes; i++) {
    Lobes *lobes = &self->lobes[i];

    lobes->diffuse = lobes->fuzz.albedo = black;
    lobes->ambient = (AmbientPart){ black, black };
    if (!shading->material->refracts_photons)
      lobes->glass.passing = lobes->glass.crossing = lobes->glass.returning = black;
    if (!shading->material->reflects_photons) {
      silence_gloss (&lobes->gloss);
      silence_gloss (&lobes->coat);
      silence_gloss (&lobes->mirror);
    }
  }
  reflector_sum (&shading->reflector, black);
}

static Scattering
choose_way (const InlayTracer *self, const Shading *shading)
{
  const Sample random = draw (self, &shading->path, DRAW_SCATTER);
  Choice choice = reflector_choose (&shading->reflector, random.x);

  choice.height *= pick (choice.shape.along < SMOOTH_ALPHA, FACETS_TAKEN, 1.0f);
  return reflector_follow (&shading->reflector, choice, random.y,
                           draw (self, &shading->path, DRAW_FATE).y);
}

static void
scatter_photons (InlayTracer *self, const Shading *shading, const B *wanted)
{
  const Scattering chosen = choose_way (self, shading);
  const Quad reflected = evaluate_reflector (&shading->reflector, &chosen.direction);
  Path next = shading->path;

  start_bounce (shading, chosen.direction, &next.ray);
  next.ray.weight = v3_scale (v3_mul (shading->weight, quad_xyz (reflected)), 1.0f / reflected.w);
  next.density = pick (chosen.alpha > ROUGH_ALPHA, SPREAD_VARIANCE, next.density);
  next.history = KU (HISTORY_FOCUSED);
  queue_push (&self->next_paths, &next, FIELDS_OF (Path),
              both (*wanted, strength_of (next.ray.weight) > 0.0f));
}

static void
shade_photon_vector (InlayTracer *self, const InlayWorldMaterial *material, const Queue *hits,
                     guint vector)
{
  const guint32 target = self->beam->target.part;
  Hit hit;
  const B wanted = queue_read (hits, vector * LANES, &hit, FIELDS_OF (Hit));
  const B focused = path_has (&hit.path, HISTORY_FOCUSED);
  const B may_scatter =
      either (focused, either (hit.part == target, KU (target) == INLAY_ANY_PART));
  Shading shading;

  start_shading (self, material, &hit.path, vector, &shading);

  const B lands = both (both (wanted, focused), may_gather (&shading));
  const V3 through = seen_through (self, vector, sum_glass_shadows (self, material, vector));

  land (self, &shading, &lands);
  keep_casting_lobes (self, &shading);

  Path onward = hit.path;

  onward.ray = pass_through (&hit, shading.place, through);

  const F passing = strength_of (onward.ray.weight);
  const F scattering =
      pick (may_scatter, strength_of (shading.weight) * shading.reflector.strength, 0.0f);
  const F chance = pick (passing > 0.0f, passing / (passing + scattering), 0.0f);
  const B passes = draw (self, &hit.path, DRAW_FATE).x < chance;
  const B scatters = both (both (wanted, negate (passes)), scattering > 0.0f);

  onward.ray.weight = v3_scale (onward.ray.weight, 1.0f / chance);
  queue_push (&self->next_paths, &onward, FIELDS_OF (Path), both (wanted, passes));
  shading.weight = v3_scale (shading.weight, 1.0f / (1.0f - chance));
  if (some (scatters))
    scatter_photons (self, &shading, &scatters);
}

static void
shade_photons (InlayTracer *self, const InlayWorldMaterial *material, const Queue *hits)
{
  evaluate_hits (self, material->surface, hits);
  for (guint vector = 0; vector * LANES < hits->count; vector++)
    shade_photon_vector (self, material, hits, vector);
}

void
trace_photons (InlayTracer *self, const InlayBeam *beam, guint first, guint count, GArray *landed)
{
  const unsigned mode = flush_denormals ();

  self->beam = beam;
  self->landed = landed;
  self->shadows_pass_glass = true;
  emit_photons (self, first, count);
  for (self->wave = 0; self->wave < MAX_PHOTON_WAVES && self->paths.count > 0; self->wave++) {
    trace_hits (self, shade_photons);
    promote (self, &self->next_paths);
  }
  self->paths.count = 0;
  restore_denormals (mode);
}
