/* What the parts of shading share. */
#pragma once

#include "core/cpu/simd/reflector.h"
#include "core/cpu/simd/tracer.h"

/* What a bounce through or within glass counts for. A ray needs several just to get out again. */
#define GLASS_BOUNCE 0.0625f
/* A ray that rises from the hull at a lower sine could yet meet what the hull's tolerance allows.
 */
#define LEAST_RISE 0.002f

/* A vector of hits, as it is being shaded. */
typedef struct {
  Path path;
  const InlayWorldMaterial *material;
  const Place *place;
  Reflector reflector;
  /* The path's weight, times the surface's opacity. */
  V3 weight;
  /* The hits that reflect light. */
  B lit;
  /* Whether it stands for the white surface by which a matte one judges its shadows. */
  bool judges_shadows;
  /* aim_at_lights() fills these in: an alpha that it adds to the lobes, and the sine of the least
   * angle from a light's centre to its rim. */
  F glint_blur;
  F glint_sine;
} Shading;

#define start_shading ISA_NAME (start_shading)
#define evaluate_reflector ISA_NAME (evaluate_reflector)
#define aim_at_lights ISA_NAME (aim_at_lights)
#define aim_at_emitters ISA_NAME (aim_at_emitters)
#define weigh_emitter ISA_NAME (weigh_emitter)
#define pick_emitter ISA_NAME (pick_emitter)
#define shade_emitters ISA_NAME (shade_emitters)
#define shade_matte ISA_NAME (shade_matte)
#define queue_matte_shadow ISA_NAME (queue_matte_shadow)
#define gather_caustics ISA_NAME (gather_caustics)

/* shade.c: fills in all but `lit`, for a vector of the block that evaluate_hits() has run. */
void start_shading (InlayTracer *self, const InlayWorldMaterial *material, const Path *path,
                    guint vector, Shading *shading);
/* reflector_evaluate(), which is large, for code that seldom runs. */
Quad evaluate_reflector (const Reflector *reflector, const V3 *light);

/* lights.c: queues shadow rays towards the suns and the lamps. */
void aim_at_lights (InlayTracer *self, Shading *shading);

/* emitters.c */
typedef struct {
  /* Only its part, triangle, u and v. */
  Hit hit;
  V3 position;
  /* Of unit length, on the side that the triangle's winding faces. */
  V3 normal;
  /* Over the surface. */
  F density;
} EmitterPoint;

/* @choice picks a patch by its power, and @random a point of it. */
void pick_emitter (const InlayWorld *world, const F *choice, const Sample *random,
                   EmitterPoint *point);
/* Queues hits on emitters, which shade_emitters() makes into shadow rays. */
void aim_at_emitters (InlayTracer *self, const Shading *shading);
void shade_emitters (InlayTracer *self, const InlayWorldMaterial *material, const Queue *hits);
/* The share of the emission at @hit that is left for the path that found it by chance. */
F weigh_emitter (const InlayWorld *world, const Hit *hit, const Place *place, const B *wanted);

/* matte.c: shows the backdrop, and queues the rays that find its shadows. */
void shade_matte (InlayTracer *self, const Shading *shading, const B *wanted);
void queue_matte_shadow (InlayTracer *self, guint queue, const Ray *ray, const B *wanted);

/* splats.c: gathers what the diffuse and rough lobes reflect of the photon map. */
void gather_caustics (InlayTracer *self, const Shading *shading);

/* The place's turning, across a footprint that a slant makes longer. */
KERNEL F
find_turning (const Shading *shading)
{
  if (shading->reflector.parts == 0)
    return K (0.0f);
  return shading->place->turning / max (sight_cosine (shading->reflector.sight), 0.2f);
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

/* Whether the material's gloss and coat gather caustics, where they are rough. Photons go on from
 * the others, or through them. */
KERNEL bool
gloss_may_gather (const Shading *shading)
{
  const int parts = shading->reflector.parts;

  return (parts & (PART_GLOSS | PART_COAT)) && !(parts & (PART_GLASS | PART_MIRROR)) &&
         !shading->material->reflects_photons;
}

/* The hits that have a lobe which gathers caustics. */
KERNEL B
may_gather (const Shading *shading)
{
  const Reflector *reflector = &shading->reflector;

  return (gloss_may_gather (shading) ? reflector->strength : reflector->diffuse_strength) > 0.0f;
}

/* A sharper lobe would be blurred by the photons' spread, and finds the light by its own rays. */
KERNEL B
is_rough_enough_to_gather (F alpha)
{
  return alpha >= 0.005f;
}

/* Whether the path has left a lobe so rough that a glint would be a caustic there, and no longer a
 * reflection that can be made out. */
KERNEL B
is_diffused (const Path *path)
{
  return path->ray.blur >= 0.04f;
}

/* The hits at which photons have brought the emitters' light through all but the diffuse lobes. */
KERNEL B
is_on_caustic_path (const Shading *shading)
{
  if (shading->material->reflects_photons || shading->material->refracts_photons)
    return path_has (&shading->path, HISTORY_GATHERED);
  return shading->reflector.parts & PART_GLASS ? path_has (&shading->path, HISTORY_FOCUSED)
                                               : (B){ 0 };
}

/* Sends @ray along @direction, from the place's @side and then @shift on. */
KERNEL void
leave_place (const Place *place, V3 side, V3 shift, V3 direction, Ray *ray)
{
  const V3 outward = v3_scale (place->facing, place->hull_side);
  const V3 offset = v3_mad (side, place->clearance, shift);

  ray->origin = v3_add (place->position, offset);
  ray->direction = direction;
  ray->width = place->width;
  ray->leaves_hull =
      both (v3_dot (offset, outward) > 0.0f, v3_dot (direction, outward) > LEAST_RISE);
}

KERNEL void
start_bounce (const Shading *shading, V3 direction, Ray *ray)
{
  leave_place (shading->place, leaving_side (shading, direction), v3_all (K (0.0f)), direction,
               ray);
}

KERNEL void
start_shadow (const Shading *shading, V3 direction, Ray *ray)
{
  const Place *place = shading->place;
  const V3 side = leaving_side (shading, direction);
  /* The bulge moves shadows a little, so it is used only near the edge of the light. */
  const F grazing = clamp (2.0f - 8.0f * v3_dot (place->facing, direction), 0.0f, 1.0f);

  leave_place (place, side,
               v3_scale (place->bulge, pick (v3_dot (side, place->facing) > 0.0f, grazing, 0.0f)),
               direction, ray);
}

/* @light arrives along @direction unless something lies within @reach. */
KERNEL void
queue_shadow (InlayTracer *self, guint queue, const Shading *shading, V3 direction, F reach,
              V3 light)
{
  Ray ray = shading->path.ray;

  start_shadow (shading, direction, &ray);
  ray.weight = v3_mul (light, shading->weight);
  ray.reach = reach;

  const B wanted = both (shading->lit, strength_of (ray.weight) > 0.0f);

  if (shading->judges_shadows)
    queue_matte_shadow (self, queue, &ray, &wanted);
  else
    queue_push (get_shadows (self, queue), &ray, FIELDS_OF (Ray), wanted);
}

/* The hit's ray as it leaves the far side of the surface, dimmed by @through. */
KERNEL Ray
pass_through (const Hit *hit, const Place *place, V3 through)
{
  Ray ray = hit->path.ray;

  leave_place (place, v3_scale (place->facing, K (-1.0f)), v3_all (K (0.0f)), ray.direction, &ray);
  ray.leaves_hull = either (ray.leaves_hull, hit->path.ray.leaves_hull);
  ray.weight = v3_mul (ray.weight, through);
  ray.reach -= hit->distance;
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

KERNEL V3
read_emission (const InlayTracer *self, guint vector)
{
  return v3_mul (evaluator_output3 (&self->evaluator, INLAY_SURFACE_EMISSION, vector),
                 evaluator_output3 (&self->evaluator, INLAY_SURFACE_OPACITY, vector));
}

/* What the glass in a surface lets straight through of a sun or a lamp. */
KERNEL V3
sum_glass_shadows (const InlayTracer *self, const InlayWorldMaterial *material, guint vector)
{
  const Evaluator *evaluator = &self->evaluator;
  const bool passes = self->shadows_pass_glass && !material->refracts_photons &&
                      (evaluator->tape->program->leaf_parts & PART_GLASS);
  V3 clear = v3_all (K (0.0f));

  for (guint i = 0; passes && i < evaluator->most_leaves[vector]; i++) {
    const Leaf *leaf = evaluator_leaf (evaluator, i, vector);

    clear = v3_add (clear, glass_shadow (leaf->glass, leaf->weight));
  }
  return clear;
}
