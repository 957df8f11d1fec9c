/* What happens to a path at a surface. */
#include "core/cpu/simd/shading.h"
#include "core/cpu/simd/textures.h"

#include "core/kernels/environment.h"
#include "core/kernels/point.h"

/* A path sees no lobe sharper than this share of its blur. A caustic then comes out soft, with all
 * its energy, where it would have been scattered bright specks. */
#define LEAST_ALPHA 0.25f
/* A photon needs no blur to find a sun, and so sees polish as nearly perfect. */
#define PHOTON_ALPHA 1e-4f
/* A path whose weight falls below this goes on only by chance, with that much. */
#define LEAST_WEIGHT 0.1f
/* The alphas between which a lobe stops counting as a mirror. A glow shows in a mirror, but lights
 * nothing. What a mirror throws of a sun or a lamp is a caustic, and is left out unless asked for.
 */
#define MIRROR_SHARP 0.01f
#define MIRROR_BLURRED 0.08f

/* Direct lighting follows no ray into a solid, so it sees both sides of glass from outside. */
KERNEL Sight
find_sight (const InlayTracer *self, guint vector, const Ray *ray)
{
  const Place *place = &self->places[vector];
  const Evaluator *evaluator = &self->evaluator;
  const V3 plain = normal_to_world (place, place->outward);
  const V3 bumped = evaluator_output3 (evaluator, INLAY_SURFACE_NORMAL, vector);
  const V3 view = v3_scale (ray->direction, K (-1.0f));
  const B from_behind = v3_dot (plain, place->facing) < 0.0f;
  const float sharpest = self->beam != NULL ? PHOTON_ALPHA : SHARPEST_ALPHA;

  return (Sight){ .normal = lit_normal (normal_to_world (place, bumped), plain, place->facing, view,
                                        K (evaluator->tape->program->moves ? 1.0f : 0.0f)),
                  .view = view,
                  .least_alpha = max (LEAST_ALPHA * ray->blur, sharpest),
                  .inside =
                      self->world->shot.lighting == INLAY_LIGHTING_GLOBAL ? from_behind : (B){ 0 },
                  .from_behind = from_behind };
}

KERNEL F
find_sharpness (F alpha)
{
  return clamp ((MIRROR_BLURRED - alpha) / (MIRROR_BLURRED - MIRROR_SHARP), 0.0f, 1.0f);
}

KERNEL void
withhold_caustic (const Shading *shading, F roughness, Gloss *gloss)
{
  const F unasked =
      pick (is_diffused (&shading->path), find_sharpness (roughness * roughness), 0.0f);
  const F caustic = shading->material->reflects_photons ? K (1.0f) : unasked;

  gloss->sunlit = pick (path_has (&shading->path, HISTORY_GATHERED), 1.0f - caustic, 1.0f);
}

static void
collect_lobes (InlayTracer *self, guint vector, Shading *shading)
{
  const Evaluator *evaluator = &self->evaluator;
  const int parts = (int) evaluator->tape->program->leaf_parts;
  Reflector *reflector = &shading->reflector;

  if (self->lobes_capacity < evaluator->leaf_capacity) {
    self->lobes_capacity = evaluator->leaf_capacity;
    g_aligned_free (self->lobes);
    self->lobes = g_aligned_alloc (self->lobes_capacity, sizeof (Lobes), sizeof (F));
  }
  reflector->parts = parts;
  reflector->sight = find_sight (self, vector, &shading->path.ray);
  reflector->lobes = self->lobes;
  reflector->n_lobes = evaluator->most_leaves[vector];
  for (guint i = 0; i < reflector->n_lobes; i++) {
    Leaf *leaf = evaluator_leaf (evaluator, i, vector);

    WITH (GRAIN,
          leaf->grain.across = v3_normalize (normal_to_world (shading->place, leaf->grain.across)))
    leaf_lobes (parts, leaf, reflector->sight, &self->lobes[i]);
    WITH (GLOSS, withhold_caustic (shading, leaf->gloss.roughness, &self->lobes[i].gloss))
    WITH (COAT, withhold_caustic (shading, leaf->coat.roughness, &self->lobes[i].coat))
  }

  V3 matte = evaluator_output3 (evaluator, INLAY_SURFACE_DIFFUSE, vector);

  /* An unlit colour would leave a matte surface nothing to catch bounced light with. */
  if (shading->material->is_matte)
    matte = v3_add (matte, evaluator_output3 (evaluator, INLAY_SURFACE_GLOW, vector));
  reflector_sum (reflector, matte);
}

void
start_shading (InlayTracer *self, const InlayWorldMaterial *material, const Path *path,
               guint vector, Shading *shading)
{
  shading->path = *path;
  shading->material = material;
  shading->place = &self->places[vector];
  shading->weight = v3_mul (path->ray.weight,
                            evaluator_output3 (&self->evaluator, INLAY_SURFACE_OPACITY, vector));
  shading->judges_shadows = false;
  collect_lobes (self, vector, shading);
}

Quad
evaluate_reflector (const Reflector *reflector, const V3 *light)
{
  return reflector_evaluate (reflector, *light);
}

KERNEL void
gather_own_light (InlayTracer *self, guint vector, const Hit *hit, const Shading *shading, B wanted)
{
  const Ray *ray = &shading->path.ray;
  const F sharpness = pick (shading->path.n_bounces < 1.0f, 1.0f, find_sharpness (ray->blur));
  V3 light = v3_scale (evaluator_output3 (&self->evaluator, INLAY_SURFACE_GLOW, vector),
                       shading->material->is_matte ? K (0.0f) : sharpness);

  if (shading->material->emits)
    light = v3_mad (evaluator_output3 (&self->evaluator, INLAY_SURFACE_EMISSION, vector),
                    weigh_emitter (self->world, hit, shading->place, &wanted), light);
  gather_light (self, ray, v3_mul (light, shading->weight), K (0.0f), wanted);
}

static void
aim_at_sky (InlayTracer *self, const Shading *shading)
{
  const Sample random = draw (self, &shading->path, DRAW_SKY);
  SkySample sky;

  sample_sky (self->world, &random, &shading->lit, &sky);

  const Quad reflected = reflector_evaluate (&shading->reflector, sky.direction);
  F share = power_heuristic (sky.density, reflected.w) / max (sky.density, 1e-18f);

  /* Through glass, the camera sees the background in the sky's place. */
  if (self->world->scene->has_background)
    share = pick (count_bounces (shading, sky.direction) < 1.0f, 0.0f, share);
  queue_shadow (self, SHADOWS_OF_SKY, shading, sky.direction, K (INFINITY),
                v3_scale (v3_mul (quad_xyz (reflected), sky.radiance), share));
}

/* Direct lighting's environment, which is what GL draws. */
static void
gather_open_sky (InlayTracer *self, const Shading *shading)
{
  const Reflector *reflector = &shading->reflector;
  const Textures maps = &self->world->sky_maps;
  V3 albedo = reflector->diffuse;
  V3 light = v3_all (K (0.0f));

  for (guint i = 0; i < reflector->n_lobes; i++) {
    albedo = v3_add (albedo, extra_albedo (reflector->parts, &reflector->lobes[i]));
    light = v3_add (light, environment_reflection (reflector->parts, maps, &reflector->lobes[i],
                                                   reflector->sight, shading->lit));
  }
  light = v3_add (
      light, v3_mul (albedo, environment_diffuse (maps, reflector->sight.normal, shading->lit)));
  light = v3_mul (light, v3_from (self->world->scene->environment_color));
  gather_light (self, &shading->path.ray, v3_mul (light, shading->weight), K (0.0f), shading->lit);
}

/* Queues the rays that pass through the surface, and returns the hits that scatter instead.
 *
 * A camera ray does both, so see-through surfaces add no noise. Others do one, by @fate, which is
 * then stretched to serve again. */
KERNEL B
see_through (InlayTracer *self, guint vector, const Hit *hit, Shading *shading, F *fate, B wanted)
{
  const V3 clear = self->world->shot.lighting == INLAY_LIGHTING_GLOBAL
                       ? v3_all (K (0.0f))
                       : reflector_clarity (&shading->reflector);
  Path onward = shading->path;

  onward.ray = pass_through (hit, shading->place, seen_through (self, vector, clear));

  const F passing = strength_of (onward.ray.weight);
  const F reflecting =
      pick (shading->lit, strength_of (shading->weight) * shading->reflector.strength, 0.0f);
  const B open = both (wanted, passing > 1e-6f);
  const B from_camera = onward.n_bounces == 0.0f;
  const F chance = pick (both (open, negate (from_camera)), passing / (passing + reflecting), 0.0f);
  const B passes = *fate < chance;

  queue_push (&self->deeper_paths, &onward, FIELDS_OF (Path), both (open, from_camera));
  onward.ray.weight = v3_scale (onward.ray.weight, 1.0f / chance);
  queue_push (&self->next_paths, &onward, FIELDS_OF (Path), passes);

  shading->weight = v3_scale (shading->weight, 1.0f / (1.0f - chance));
  *fate = (*fate - chance) / (1.0f - chance);
  return both (shading->lit, negate (passes));
}

/* The hits that show the backdrop. */
KERNEL B
find_mattes (const Shading *shading)
{
  return shading->material->is_matte ? shading->path.n_bounces < 1.0f : (B){ 0 };
}

KERNEL U
extend_history (const Shading *shading, const Scattering *chosen)
{
  const InlayWorldMaterial *material = shading->material;
  const B diffuse = chosen->alpha == 1.0f;
  const B glossy = negate (either (diffuse, chosen->by_glass));
  const B as_photons = either (material->refracts_photons ? chosen->by_glass : (B){ 0 },
                               material->reflects_photons ? glossy : (B){ 0 });
  const B focuses = both (as_photons, path_has (&shading->path, HISTORY_GATHERED));
  const B gathers =
      gloss_may_gather (shading) ? is_rough_enough_to_gather (chosen->alpha) : diffuse;
  const U kept = shading->path.history & (U) either (as_photons, chosen->by_glass) &
                 (HISTORY_GATHERED | HISTORY_FOCUSED);

  return kept | ((U) gathers & HISTORY_GATHERED) | ((U) focuses & HISTORY_FOCUSED) |
         ((U) both (is_on_caustic_path (shading), negate (diffuse)) & HISTORY_UNAIMED) |
         ((U) find_mattes (shading) & HISTORY_FROM_MATTE);
}

KERNEL void
scatter (InlayTracer *self, const Shading *shading, Sample fate, B wanted)
{
  const Scattering chosen =
      reflector_scatter (&shading->reflector, draw (self, &shading->path, DRAW_SCATTER), fate.y);
  const Quad reflected = reflector_evaluate (&shading->reflector, chosen.direction);
  const V3 weight = v3_scale (v3_mul (shading->weight, quad_xyz (reflected)), 1.0f / reflected.w);
  const F survival = min (1.0f, v3_largest (weight) * (1.0f / LEAST_WEIGHT));
  Path next = shading->path;

  start_bounce (shading, chosen.direction, &next.ray);
  next.ray.weight = v3_scale (weight, 1.0f / survival);
  next.ray.blur = max (next.ray.blur, chosen.alpha);
  next.ray.reach = K (0.0f);
  next.history = extend_history (shading, &chosen);
  next.n_bounces = count_bounces (shading, next.ray.direction);
  next.density = reflected.w;
  /* A facet that turns swings a reflection twice as far, and a refraction about half as far. */
  next.fan += (chosen.alpha + find_turning (shading)) *
              pick (v3_dot (chosen.direction, shading->reflector.sight.normal) < 0.0f, 0.5f, 2.0f);
  queue_push (&self->next_paths, &next, FIELDS_OF (Path),
              both (both (wanted, reflected.w > 0.0f), fate.x < survival));
}

KERNEL void
aim_at_surroundings (InlayTracer *self, Shading *shading)
{
  aim_at_lights (self, shading);
  if (self->world->shot.lighting != INLAY_LIGHTING_GLOBAL)
    gather_open_sky (self, shading);
  else if (self->world->sky_table.slots != NULL)
    aim_at_sky (self, shading);
}

/* A matte surface takes the lights and the sky from its backdrop, and the rest as any other does.
 */
KERNEL void
receive_light (InlayTracer *self, Shading *shading, B wanted)
{
  const B lit = shading->lit;
  const B mattes = both (wanted, find_mattes (shading));

  if (some (mattes))
    shade_matte (self, shading, &mattes);
  shading->lit = both (lit, negate (mattes));
  if (some (shading->lit))
    aim_at_surroundings (self, shading);
  shading->lit = lit;
  if (self->world->emitters.ends != NULL && some (lit))
    aim_at_emitters (self, shading);
  if (self->world->photons != NULL && some (lit))
    gather_caustics (self, shading);
}

KERNEL void
shade_vector (InlayTracer *self, const InlayWorldMaterial *material, const Queue *hits,
              guint vector)
{
  const InlayWorld *world = self->world;
  Hit hit;
  B wanted = queue_read (hits, vector * LANES, &hit, FIELDS_OF (Hit));
  Shading shading;

  /* The backdrop has the light that matte surfaces give each other. */
  if (material->is_matte && !material->shadow)
    wanted = both (wanted, negate (path_has (&hit.path, HISTORY_FROM_MATTE)));
  start_shading (self, material, &hit.path, vector, &shading);
  shading.lit =
      both (both (wanted, hit.path.n_bounces < (float) world->shot.bounces + 1),
            reflector_response (&shading.reflector) * strength_of (shading.weight) > 0.0f);

  if (material->matters_at_end)
    gather_own_light (self, vector, &hit, &shading, wanted);
  receive_light (self, &shading, wanted);

  Sample fate = draw (self, &shading.path, DRAW_FATE);
  const B scatters =
      material->shadow ? see_through (self, vector, &hit, &shading, &fate.x, wanted) : shading.lit;

  if (world->shot.lighting == INLAY_LIGHTING_GLOBAL && some (scatters))
    scatter (self, &shading, fate, scatters);
}

void
shade_paths (InlayTracer *self, const InlayWorldMaterial *material, const Queue *hits)
{
  evaluate_hits (self, material->surface, hits);
  for (guint vector = 0; vector * LANES < hits->count; vector++)
    shade_vector (self, material, hits, vector);
}

void
shade_shadows (InlayTracer *self, const InlayWorldMaterial *material, const Queue *hits)
{
  evaluate_hits (self, material->shadow, hits);
  for (guint vector = 0; vector * LANES < hits->count; vector++) {
    Hit hit;
    const B wanted = queue_read (hits, vector * LANES, &hit, FIELDS_OF (Hit));
    const V3 clear = sum_glass_shadows (self, material, vector);
    const Ray ray = pass_through (&hit, &self->places[vector], seen_through (self, vector, clear));

    queue_push (&self->next_shadows, &ray, FIELDS_OF (Ray),
                both (wanted, strength_of (ray.weight) > 0.0f));
  }
}
