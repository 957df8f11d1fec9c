/* One thread's wavefront.
 *
 * A tile's paths advance together, a wave at a time: intersect; sort the hits by material; shade
 * them in blocks; trace the shadow rays. A sample has one slot for its light, and at most one path
 * in any queue, so its light is summed in the same order however the work was divided.
 */
#pragma once

#include "core/cpu/simd/evaluator.h"
#include "core/cpu/simd/queue.h"
#include "core/cpu/simd/sampler.h"

#include "core/kernels/lobes.h"

/* A shadow ray is just this much. */
typedef struct {
  V3 origin;
  V3 direction;
  /* What light that arrives along it is multiplied by. */
  V3 weight;
  /* The sample's index, reversed, in the upper half; its slot in the lower. */
  U sample;
  /* Of the cone that it stands for, at its origin. */
  F width;
  /* The largest GGX alpha that it has scattered from: 0 from the camera, 1 after a diffuse bounce.
   */
  F blur;
} Ray;

typedef struct {
  Ray ray;
  U pixel_seed;
  /* One at glass counts for a fraction. Below 1, the path still shows what the camera would see. */
  F n_bounces;
  /* With which the last bounce chose its direction. */
  F density;
} Path;

typedef struct {
  U part;
  U triangle;
  /* The weights of the second and third vertices. */
  F u, v;
  F distance;
  Path path;
} Hit;

#define SLOT_BITS 0xffffu

/* What shading needs of a hit, besides the program's outputs. All of it is in the world. */
typedef struct {
  V3 position;
  /* The triangle's unit normal on the ray's side, and how far along it a new ray must start. */
  V3 facing;
  F clearance;
  /* From the flat triangle to the curved surface that its vertex normals stand for. */
  V3 bulge;
  /* Alone in object space: the plain normal of the surface, wherever that has moved to. */
  V3 outward;
  /* The rows of the matrix that takes the object's normals to the world. */
  V3 to_world[3];
  F width;
} Place;

KERNEL V3
normal_to_world (const Place *place, V3 normal)
{
  return v3 (v3_dot (place->to_world[0], normal), v3_dot (place->to_world[1], normal),
             v3_dot (place->to_world[2], normal));
}

/* What a random number is for. Each wave draws new ones. */
typedef enum {
  DRAW_SCATTER,
  DRAW_SKY,
  DRAW_FATE,
  N_DRAWS,
} Draw;

struct InlayTracer {
  const InlayWorld *world;
  Evaluator evaluator;
  Place places[BLOCK_VECTORS];
  Lobes *lobes;
  guint lobes_capacity;

  /* For each slot: light, then how much of what is behind the picture shows. */
  Row *light;
  /* Tells this wave's random numbers from those of a path's other waves. */
  guint wave;

  /* Of Path: this wave; the next; and camera rays that go on through a see-through surface. */
  Queue paths;
  Queue next_paths;
  Queue deeper_paths;
  /* Of Ray: towards each sun, then the sky; and those that go on through a see-through surface. */
  Queue shadows[INLAY_MAX_SUNS + 1];
  Queue next_shadows;
  /* No path can find a sun through glass, so its light goes straight through. The sky's does not.
   */
  bool shadows_pass_glass;
  /* Of Hit, for each material; made when first needed. */
  Queue *hits;
  /* The materials that have had hits since all were last shaded. */
  GArray *pending;
  gboolean *is_pending;
};

KERNEL V3
v3_from (const float numbers[3])
{
  return v3 (numbers[0], numbers[1], numbers[2]);
}

KERNEL Sample
draw (const InlayTracer *self, const Path *path, Draw purpose)
{
  return sample_square (path->ray.sample & ~SLOT_BITS, path->pixel_seed,
                        1 + self->wave * N_DRAWS + purpose);
}

/* What is not finite counts as no light, so it cannot spoil a pixel. */
KERNEL void
gather_light (InlayTracer *self, const Ray *ray, V3 light, F behind, B wanted)
{
  const B finite = abs (light.x) + abs (light.y) + abs (light.z) + abs (behind) < 1e37f;

  add_to_rows (self->light, ray->sample & SLOT_BITS, quad (light.x, light.y, light.z, behind),
               both (wanted, finite));
}

#define start_paths ISA_NAME (start_paths)
#define trace_paths ISA_NAME (trace_paths)
#define trace_shadows ISA_NAME (trace_shadows)
#define evaluate_hits ISA_NAME (evaluate_hits)
#define shade_paths ISA_NAME (shade_paths)
#define shade_shadows ISA_NAME (shade_shadows)
#define gather_sky ISA_NAME (gather_sky)
#define sample_sky ISA_NAME (sample_sky)

/* camera.c: fills the wave with the tile's camera rays. */
void start_paths (InlayTracer *self, const InlayTile *tile);

/* intersect.c: each empties its queue. @coherent says that neighbouring rays are nearly the same.
 */
void trace_paths (InlayTracer *self, bool coherent);
void trace_shadows (InlayTracer *self, Queue *rays, bool coherent);

/* surface.c: runs the tape over a block of hits, and fills in their places. */
void evaluate_hits (InlayTracer *self, const InlayTape *tape, const Queue *hits);

/* shade.c: each gathers what it can from a block of hits, and queues the rays that go on. */
void shade_paths (InlayTracer *self, const InlayWorldMaterial *material, const Queue *hits);
void shade_shadows (InlayTracer *self, const InlayWorldMaterial *material, const Queue *hits);

/* sky.c: the light of paths that hit nothing; and a direction that is likely to be bright. */
void gather_sky (InlayTracer *self, const Path *path, const B *wanted);

typedef struct {
  V3 direction;
  V3 radiance;
  F density;
} SkySample;

void sample_sky (const InlayWorld *world, const Sample *random, const B *wanted, SkySample *sample);

/* The share of the light for the way of sampling with @density, beside that with @other. */
KERNEL F
power_heuristic (F density, F other)
{
  const F ratio = other / max (density, 1e-18f);

  return 1.0f / (1.0f + ratio * ratio);
}
