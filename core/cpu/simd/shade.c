/* What happens to a path at a surface. */
#include "core/cpu/simd/reflector.h"
#include "core/cpu/simd/textures.h"
#include "core/cpu/simd/tracer.h"

#include "core/kernels/environment.h"
#include "core/kernels/point.h"

/* A path sees no lobe sharper than this share of its blur. A caustic then comes out soft, with all
 * its energy, where it would have been scattered bright specks. */
#define LEAST_ALPHA 0.25f
/* A path whose weight falls below this goes on only by chance, with that much. */
#define LEAST_WEIGHT 0.1f
/* The alphas between which a glow fades from reflections: it is seen in a mirror, but lights
 * nothing. */
#define GLOW_SHARP 0.01f
#define GLOW_BLURRED 0.08f
/* What a bounce through or within glass counts for. A ray needs several just to get out again. */
#define GLASS_BOUNCE 0.0625f

/* A vector of hits, as it is being shaded. */
typedef struct {
  Path path;
  const Place *place;
  Reflector reflector;
  /* The path's weight, times the surface's opacity. */
  V3 weight;
  /* The hits that reflect light. */
  B lit;
} Shading;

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

  return (Sight){ .normal =
                      lit_normal (normal_to_world (place, bumped), plain, place->facing, view),
                  .view = view,
                  .least_alpha = max (LEAST_ALPHA * ray->blur, SHARPEST_ALPHA),
                  .inside =
                      self->world->shot.lighting == INLAY_LIGHTING_GLOBAL ? from_behind : (B){ 0 },
                  .from_behind = from_behind };
}

static void
collect_lobes (InlayTracer *self, guint vector, Shading *shading)
{
  const Evaluator *evaluator = &self->evaluator;
  const int parts = (int) evaluator->tape->program->leaf_parts;
  Reflector *reflector = &shading->reflector;

  reflector->parts = parts;
  reflector->sight = find_sight (self, vector, &shading->path.ray);
  reflector->lobes = self->lobes;
  reflector->n_lobes = evaluator->most_leaves[vector];
  for (guint i = 0; i < reflector->n_lobes; i++) {
    Leaf *leaf = evaluator_leaf (evaluator, i, vector);

    WITH (GRAIN,
          leaf->grain.across = v3_normalize (normal_to_world (shading->place, leaf->grain.across)))
    leaf_lobes (parts, leaf, reflector->sight, &self->lobes[i]);
  }
  reflector_sum (reflector, evaluator_output3 (evaluator, INLAY_SURFACE_DIFFUSE, vector));
}

/* The unit normal of the triangle, on the side that a ray along @direction leaves from. */
KERNEL V3
leaving_side (const Shading *shading, V3 direction)
{
  const V3 facing = shading->place->facing;

  if (!(shading->reflector.parts & PART_GLASS))
    return facing;
  return v3_scale (facing,
                   pick (v3_dot (direction, shading->reflector.sight.normal) < 0.0f, -1.0f, 1.0f));
}

/* The path's count, once it has scattered along @direction. */
KERNEL F
count_bounces (const Shading *shading, V3 direction)
{
  const Reflector *reflector = &shading->reflector;

  if (!(reflector->parts & PART_GLASS))
    return shading->path.n_bounces + 1.0f;

  const B at_glass =
      either (reflector->in_glass, v3_dot (direction, reflector->sight.normal) < 0.0f);

  return shading->path.n_bounces + pick (at_glass, GLASS_BOUNCE, 1.0f);
}

KERNEL void
gather_own_light (InlayTracer *self, guint vector, const Shading *shading, B wanted)
{
  const Ray *ray = &shading->path.ray;
  const F sharpness =
      pick (shading->path.n_bounces < 1.0f, 1.0f,
            clamp ((GLOW_BLURRED - ray->blur) / (GLOW_BLURRED - GLOW_SHARP), 0.0f, 1.0f));
  const V3 light =
      v3_mad (evaluator_output3 (&self->evaluator, INLAY_SURFACE_GLOW, vector), sharpness,
              evaluator_output3 (&self->evaluator, INLAY_SURFACE_EMISSION, vector));

  gather_light (self, ray, v3_mul (light, shading->weight), K (0.0f), wanted);
}

/* @light arrives along @direction unless something is in the way. */
KERNEL void
queue_shadow (Queue *queue, const Shading *shading, V3 direction, V3 light)
{
  const Place *place = shading->place;
  const V3 side = leaving_side (shading, direction);
  /* The bulge moves shadows a little, so it is used only near the edge of the light. */
  const F grazing = clamp (2.0f - 8.0f * v3_dot (place->facing, direction), 0.0f, 1.0f);
  Ray ray = shading->path.ray;

  ray.origin = v3_mad (place->bulge, pick (v3_dot (side, place->facing) > 0.0f, grazing, 0.0f),
                       v3_mad (side, place->clearance, place->position));
  ray.direction = direction;
  ray.weight = v3_mul (light, shading->weight);
  ray.width = place->width;
  queue_push (queue, &ray, FIELDS_OF (Ray), both (shading->lit, strength_of (ray.weight) > 0.0f));
}

KERNEL void
aim_at_suns (InlayTracer *self, const Shading *shading)
{
  const InlayScene *scene = self->world->scene;

  for (guint i = 0; i < scene->n_suns; i++) {
    const V3 direction = v3_from (scene->suns[i].direction);
    V3 reflected = reflector_reflect_sun (&shading->reflector, direction);

    /* After a diffuse bounce, the sun has been counted already, straight through the glass. */
    if ((shading->reflector.parts & PART_GLASS) &&
        self->world->shot.lighting == INLAY_LIGHTING_GLOBAL)
      reflected = v3_mad (reflector_refract_sun (&shading->reflector, direction),
                          pick (shading->path.ray.blur < 1.0f, 1.0f, 0.0f), reflected);
    queue_shadow (&self->shadows[i], shading, direction,
                  v3_mul (reflected, v3_from (scene->suns[i].irradiance)));
  }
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
  queue_shadow (&self->shadows[self->world->scene->n_suns], shading, sky.direction,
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

/* The ray as it leaves the far side of the surface, dimmed by @through. */
KERNEL Ray
pass_through (Ray ray, const Place *place, V3 through)
{
  ray.origin = v3_mad (place->facing, -place->clearance, place->position);
  ray.weight = v3_mul (ray.weight, through);
  ray.width = place->width;
  return ray;
}

/* All that shows of what is behind, where the glass in the surface lets @clear by. */
KERNEL V3
seen_through (const InlayTracer *self, guint vector, V3 clear)
{
  return v3_add (
      evaluator_output3 (&self->evaluator, INLAY_SURFACE_THROUGH, vector),
      v3_mul (evaluator_output3 (&self->evaluator, INLAY_SURFACE_OPACITY, vector), clear));
}

/* Queues the rays that pass through the surface, and returns the hits that scatter instead.
 *
 * A camera ray does both, so see-through surfaces add no noise. Others do one, by @fate, which is
 * then stretched to serve again. */
KERNEL B
see_through (InlayTracer *self, guint vector, Shading *shading, F *fate, B wanted)
{
  const V3 clear = self->world->shot.lighting == INLAY_LIGHTING_GLOBAL
                       ? v3_all (K (0.0f))
                       : reflector_clarity (&shading->reflector);
  Path onward = shading->path;

  onward.ray = pass_through (onward.ray, shading->place, seen_through (self, vector, clear));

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

KERNEL void
scatter (InlayTracer *self, const Shading *shading, Sample fate, B wanted)
{
  const Place *place = shading->place;
  const Quad chosen =
      reflector_scatter (&shading->reflector, draw (self, &shading->path, DRAW_SCATTER), fate.y);
  const Quad reflected = reflector_evaluate (&shading->reflector, quad_xyz (chosen));
  const V3 weight = v3_scale (v3_mul (shading->weight, quad_xyz (reflected)), 1.0f / reflected.w);
  const F survival = min (1.0f, v3_largest (weight) * (1.0f / LEAST_WEIGHT));
  Path next = shading->path;

  next.ray.origin =
      v3_mad (leaving_side (shading, quad_xyz (chosen)), place->clearance, place->position);
  next.ray.direction = quad_xyz (chosen);
  next.ray.weight = v3_scale (weight, 1.0f / survival);
  next.ray.width = place->width;
  next.ray.blur = max (next.ray.blur, chosen.w);
  next.n_bounces = count_bounces (shading, next.ray.direction);
  next.density = reflected.w;
  queue_push (&self->next_paths, &next, FIELDS_OF (Path),
              both (both (wanted, reflected.w > 0.0f), fate.x < survival));
}

KERNEL void
shade_vector (InlayTracer *self, const InlayWorldMaterial *material, const Queue *hits,
              guint vector)
{
  const InlayWorld *world = self->world;
  const bool global = world->shot.lighting == INLAY_LIGHTING_GLOBAL;
  Hit hit;
  const B wanted = queue_read (hits, vector * LANES, &hit, FIELDS_OF (Hit));
  Shading shading;

  shading.path = hit.path;
  shading.place = &self->places[vector];
  shading.weight = v3_mul (hit.path.ray.weight,
                           evaluator_output3 (&self->evaluator, INLAY_SURFACE_OPACITY, vector));
  collect_lobes (self, vector, &shading);
  shading.lit =
      both (both (wanted, hit.path.n_bounces < (float) world->shot.bounces + 1),
            reflector_response (&shading.reflector) * strength_of (shading.weight) > 0.0f);

  if (material->matters_at_end)
    gather_own_light (self, vector, &shading, wanted);
  if (some (shading.lit)) {
    aim_at_suns (self, &shading);
    if (!global)
      gather_open_sky (self, &shading);
    else if (world->sky_table.slots != NULL)
      aim_at_sky (self, &shading);
  }

  Sample fate = draw (self, &shading.path, DRAW_FATE);
  const B scatters =
      material->shadow ? see_through (self, vector, &shading, &fate.x, wanted) : shading.lit;

  if (global && some (scatters))
    scatter (self, &shading, fate, scatters);
}

void
shade_paths (InlayTracer *self, const InlayWorldMaterial *material, const Queue *hits)
{
  evaluate_hits (self, material->surface, hits);
  if (self->lobes_capacity < self->evaluator.leaf_capacity) {
    self->lobes_capacity = self->evaluator.leaf_capacity;
    g_aligned_free (self->lobes);
    self->lobes = g_aligned_alloc (self->lobes_capacity, sizeof (Lobes), sizeof (F));
  }
  for (guint vector = 0; vector * LANES < hits->count; vector++)
    shade_vector (self, material, hits, vector);
}

KERNEL V3
sum_glass_shadows (const InlayTracer *self, guint vector)
{
  const Evaluator *evaluator = &self->evaluator;
  V3 clear = v3_all (K (0.0f));

  for (guint i = 0; self->shadows_pass_glass && i < evaluator->most_leaves[vector]; i++) {
    const Leaf *leaf = evaluator_leaf (evaluator, i, vector);

    clear = v3_add (clear, glass_shadow (leaf->glass, leaf->weight));
  }
  return clear;
}

void
shade_shadows (InlayTracer *self, const InlayWorldMaterial *material, const Queue *hits)
{
  evaluate_hits (self, material->shadow, hits);
  for (guint vector = 0; vector * LANES < hits->count; vector++) {
    Hit hit;
    const B wanted = queue_read (hits, vector * LANES, &hit, FIELDS_OF (Hit));
    const V3 clear = sum_glass_shadows (self, vector);
    const Ray ray =
        pass_through (hit.path.ray, &self->places[vector], seen_through (self, vector, clear));

    queue_push (&self->next_shadows, &ray, FIELDS_OF (Ray),
                both (wanted, strength_of (ray.weight) > 0.0f));
  }
}
