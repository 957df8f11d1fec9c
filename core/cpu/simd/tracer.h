/* One thread's wavefront.
 *
 * A tile's paths advance together, a wave at a time: intersect; sort the hits by material; shade
 * them in blocks; trace the shadow rays. A sample has one slot for its light, and at most one path
 * in any queue, so its light is summed in the same order however the work was divided.
 */
#pragma once

#include "core/cpu/frame.h"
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
  /* It falls by the distance to each surface that the ray passes through. A shadow ray ends where
   * it has none left. A path goes on regardless, and starts from zero. */
  F reach;
  /* Whether it goes outwards from the hull of the world's subject, and so cannot meet that. */
  B leaves_hull;
} Ray;

/* The bits of a path's history. */
enum {
  /* It left a lobe that gathers caustics, which is any but a polished one, and has since met only
   * glass and what reflects photons. */
  HISTORY_GATHERED = 1 << 0,
  /* Since then it has scattered as photons do, so they bring the light that it would find. Of a
   * photon, that it has scattered. */
  HISTORY_FOCUSED = 1 << 1,
  /* The lobe that it last left did not aim at the emitters. */
  HISTORY_UNAIMED = 1 << 2,
  /* Its last surface was matte, and shows the sky's light in the backdrop already. */
  HISTORY_FROM_MATTE = 1 << 3,
};

typedef struct {
  Ray ray;
  U pixel_seed;
  /* One at glass counts for a fraction. Below 1, the path still shows what the camera would see. */
  F n_bounces;
  /* With which the last bounce chose its direction. */
  F density;
  /* The angle by which the paths of its pixel's other samples have come to differ from it. */
  F fan;
  U history;
} Path;

KERNEL B
path_has (const Path *path, guint32 history)
{
  return (path->history & history) != 0;
}

typedef struct {
  U part;
  U triangle;
  /* The weights of the second and third vertices. */
  F u, v;
  F distance;
  Path path;
} Hit;

#define SLOT_BITS 0xffffu

/* Where there is a matte surface, a sample has a further slot for each of these, this far on. */
enum {
  /* What a white matte would show there: with shadows, and without. */
  SLOT_SHADOWED = INLAY_WAVE_SIZE,
  SLOT_UNSHADOWED = 2 * INLAY_WAVE_SIZE,
  /* What the sample gathers where there is no shadow. */
  SLOT_BACKDROP = 3 * INLAY_WAVE_SIZE,
  N_MATTE_SLOTS = 4 * INLAY_WAVE_SIZE,
};

/* A matte surface judges the sky's shadow by this many rays of each of two kinds. */
#define MATTE_SKY_RAYS 4

/* The queues of shadow rays. A light has two: one is aimed at it, and one where the lobes are
 * bright. */
enum {
  SHADOWS_OF_SUNS = 0,
  SHADOWS_OF_LAMPS = SHADOWS_OF_SUNS + 2 * INLAY_MAX_SUNS,
  SHADOWS_OF_SKY = SHADOWS_OF_LAMPS + 2 * INLAY_LAMPS_AT_ONCE,
  SHADOWS_OF_EMITTERS = SHADOWS_OF_SKY + 2 * MATTE_SKY_RAYS,
  N_SHADOW_QUEUES,
};

/* What shading needs of a hit, besides the program's outputs. All of it is in the world. */
typedef struct {
  V3 position;
  /* The triangle's unit normal on the ray's side, and how far along it a new ray must start. */
  V3 facing;
  F clearance;
  /* 1 where nothing of the world's subject lies on that side of the triangle, which is one of its
   * own; -1 where nothing lies on the other side; and otherwise 0. */
  F hull_side;
  /* From the flat triangle to the curved surface that its vertex normals stand for. */
  V3 bulge;
  /* Alone in object space: the plain normal of the surface, wherever that has moved to. */
  V3 outward;
  /* The rows of the matrix that takes the object's normals to the world. */
  V3 to_world[3];
  F width;
  /* Only where there are leaves: the angle by which the normal turns across the path's fan. */
  F turning;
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
  /* A point of a light; and which light. */
  DRAW_LIGHT,
  DRAW_CHOICE,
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
  /* Of Ray: towards the lights, each made when first needed; and those that go on through a
   * see-through surface. */
  Queue shadows[N_SHADOW_QUEUES];
  Queue next_shadows;
  /* No path can find a sun or a lamp through glass, so their light goes straight through, unless
   * photons bring it. The sky's and the emitters' does not. */
  bool shadows_pass_glass;
  /* Of Hit: points of emitters, which await their emission. */
  Queue emitter_hits;
  /* Whether the slots for matte surfaces hold anything. */
  bool has_met_matte;
  /* While it traces photons: theirs, and the array of InlayPhoton that they land in. */
  const InlayBeam *beam;
  GArray *landed;
  /* Of Hit, for each material; made when first needed. */
  Queue *hits;
  /* The materials that have had hits since all were last shaded. */
  guint *pending;
  guint n_pending;
  gboolean *is_pending;

  /* The rest are only there if the world has a plan. */
  InlayFrame *frame;
  /* Of Path: the camera rays of the samples that the frame has not finished. */
  Queue painted_paths;
  /* Of Hit: those that were found without the wave. */
  Queue known_hits;
  /* For each slot: what its fragment lets through; and whether it met surfaces that coincide. */
  Row *through;
  bool is_tied[INLAY_WAVE_SIZE];
  bool has_ties;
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

/* Makes @waiting the wave, which is empty. */
KERNEL void
promote (InlayTracer *self, Queue *waiting)
{
  const Queue empty = self->paths;

  self->paths = *waiting;
  *waiting = empty;
}

/* @ray, gathering into one of its sample's further slots. */
KERNEL Ray
redirect (Ray ray, guint32 slots)
{
  ray.sample += slots;
  return ray;
}

KERNEL Queue *
get_shadows (InlayTracer *self, guint index)
{
  if (self->shadows[index].fields == NULL)
    self->shadows[index] = queue_make (FIELDS_OF (Ray), INLAY_WAVE_SIZE);
  return &self->shadows[index];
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
#define trace_layer ISA_NAME (trace_layer)
#define paint_samples ISA_NAME (paint_samples)
#define note_ties ISA_NAME (note_ties)
#define dim_by_twins ISA_NAME (dim_by_twins)
#define trace_paths ISA_NAME (trace_paths)
#define trace_shadows ISA_NAME (trace_shadows)
#define evaluate_hits ISA_NAME (evaluate_hits)
#define shade_paths ISA_NAME (shade_paths)
#define shade_shadows ISA_NAME (shade_shadows)
#define gather_sky ISA_NAME (gather_sky)
#define sample_sky ISA_NAME (sample_sky)
#define describe_sky ISA_NAME (describe_sky)
#define find_backdrop ISA_NAME (find_backdrop)
#define trace_hits ISA_NAME (trace_hits)
#define shade_hits ISA_NAME (shade_hits)
#define trace_lights ISA_NAME (trace_lights)
#define finish_mattes ISA_NAME (finish_mattes)
#define survey_emitters ISA_NAME (survey_emitters)
#define trace_photons ISA_NAME (trace_photons)

/* Is given a block of hits on one material. */
typedef void (*ShadeFunc) (InlayTracer *self, const InlayWorldMaterial *material,
                           const Queue *hits);

/* camera.c: fills the wave with the tile's camera rays. */
void start_paths (InlayTracer *self, const InlayTile *tile);

/* engine.c: follows the camera rays in the wave to their next surface, or else takes the known
 * hits, and then all that scatters from there. */
void trace_layer (InlayTracer *self, guint layer);

/* paint.c: draws the wave's camera rays by the rules of state: all of them if the scene has any,
 * and otherwise those that are tied. */
void paint_samples (InlayTracer *self);

/* twins.c: for camera rays, sets @is_tied; for shadow rays, dims them by what lies with the hit. */
void note_ties (InlayTracer *self, const Hit *hit, const B *met);
void dim_by_twins (InlayTracer *self, Hit *hit, const B *met);

/* intersect.c: each empties its queue. @coherent says that neighbouring rays are nearly the same.
 */
void trace_paths (InlayTracer *self, bool coherent);
void trace_shadows (InlayTracer *self, Queue *rays, bool coherent);
/* Hands what the wave meets to @shade, and forgets the paths that meet nothing. */
void trace_hits (InlayTracer *self, ShadeFunc shade);
/* Hands on hits that needed no tracing. */
void shade_hits (InlayTracer *self, Queue *hits, ShadeFunc shade);

/* lights.c: traces all the shadow rays that the wave has queued. */
void trace_lights (InlayTracer *self, bool coherent);

/* matte.c: once all their shadow rays are traced, gathers what matte surfaces show. */
void finish_mattes (InlayTracer *self);

/* emitters.c and photons.c: see InlayEngine. */
void survey_emitters (InlayTracer *self, float *radiances);
void trace_photons (InlayTracer *self, const InlayBeam *beam, guint first, guint count,
                    GArray *landed);

/* surface.c: runs the tape over a block of hits, and fills in their places. */
void evaluate_hits (InlayTracer *self, const InlayTape *tape, const Queue *hits);

/* shade.c: each gathers what it can from a block of hits, and queues the rays that go on. */
void shade_paths (InlayTracer *self, const InlayWorldMaterial *material, const Queue *hits);
void shade_shadows (InlayTracer *self, const InlayWorldMaterial *material, const Queue *hits);

/* sky.c: the light of paths that hit nothing; and a direction that is likely to be bright. */
void gather_sky (InlayTracer *self, const Path *path, const B *wanted);
/* What a camera ray would show if it met nothing, premultiplied. */
Quad find_backdrop (const InlayWorld *world, const Ray *ray, const B *wanted);

typedef struct {
  V3 direction;
  V3 radiance;
  F density;
} SkySample;

void sample_sky (const InlayWorld *world, const Sample *random, const B *wanted, SkySample *sample);
/* Fills in the rest from its direction. The density is zero if there is no table. */
void describe_sky (const InlayWorld *world, const B *wanted, SkySample *sample);

/* The share of the light for the way of sampling with @density, beside that with @other. */
KERNEL F
power_heuristic (F density, F other)
{
  const F ratio = other / max (density, 1e-18f);

  return 1.0f / (1.0f + ratio * ratio);
}
