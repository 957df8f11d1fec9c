/* A matte surface shows the backdrop, dimmed by the share of light that shadows take from it.
 *
 * That share is a ratio of the same rays, counted with shadows and without. Where nothing is in the
 * way it is exactly 1, so the backdrop gains no noise and the surface no edge. */
#include "core/cpu/simd/lamps.h"
#include "core/cpu/simd/packets.h"
#include "core/cpu/simd/shading.h"
#include "core/cpu/simd/textures.h"
#include "core/scene/sky-poses.h"

#include "core/kernels/backplate.h"
#include "core/kernels/environment.h"

G_STATIC_ASSERT (INLAY_SKY_POSES_AT_ONCE <= SHADOWS_OF_EMITTERS - SHADOWS_OF_SKY);

/* What another matte surface hides was never there to be taken. */
void
queue_matte_shadow (InlayTracer *self, guint queue, const Ray *ray, const B *wanted)
{
  const B open = both (*wanted, negate (is_blocked (&self->world->mattes, false, ray, *wanted)));
  const Ray shadowed = redirect (*ray, SLOT_SHADOWED);
  const Ray unshadowed = redirect (*ray, SLOT_UNSHADOWED);

  /* Direct lighting has counted the whole sky already, so each of its poses can only take away. */
  if (queue >= SHADOWS_OF_SKY && self->world->shot.lighting == INLAY_LIGHTING_DIRECT)
    gather_light (self, &shadowed, v3_scale (ray->weight, K (-1.0f)), K (0.0f), open);
  else
    gather_light (self, &unshadowed, ray->weight, K (0.0f), open);
  queue_push (get_shadows (self, queue), &shadowed, FIELDS_OF (Ray), open);
}

KERNEL Sample
stratify (Sample random, guint ray)
{
  const F turned = random.y + 0.618034f * (float) ray;

  return (Sample){ (random.x + (float) ray) * (1.0f / MATTE_SKY_RAYS), turned - floor (turned) };
}

/* Rays towards what is bright and rays by the cosine share the sky by the balance heuristic. */
static void
queue_sky (InlayTracer *self, guint ray, const Shading *white, const SkySample *sky)
{
  const F reflected = diffuse_reflection (white->reflector.sight.normal, sky->direction);

  queue_shadow (
      self, SHADOWS_OF_SKY + ray, white, sky->direction, K (INFINITY),
      v3_scale (sky->radiance, reflected / (MATTE_SKY_RAYS * (reflected + sky->density))));
}

static void
aim_at_whole_sky (InlayTracer *self, const Shading *white)
{
  const V3 normal = white->reflector.sight.normal;
  const Sample random = draw (self, &white->path, DRAW_SKY);
  SkySample sky;

  for (guint i = 0; i < MATTE_SKY_RAYS; i++) {
    const Sample place = stratify (random, i);

    sky.direction = v3_mad (normal, sqrt (1.0f - place.x), swing (normal, sqrt (place.x), place.y));
    describe_sky (self->world, &white->lit, &sky);
    queue_sky (self, i, white, &sky);
    if (self->world->sky_table.slots != NULL) {
      const Sample other = { min (place.x, 0.9999999f), place.y };

      sample_sky (self->world, &other, &white->lit, &sky);
      queue_sky (self, MATTE_SKY_RAYS + i, white, &sky);
    }
  }
}

static void
add_open_sky (InlayTracer *self, const Shading *white)
{
  const V3 light = v3_mul (
      environment_diffuse (&self->world->sky_maps, white->reflector.sight.normal, white->lit),
      v3_from (self->world->scene->environment_color));
  const Ray shadowed = redirect (white->path.ray, SLOT_SHADOWED);
  const Ray unshadowed = redirect (white->path.ray, SLOT_UNSHADOWED);

  gather_light (self, &shadowed, light, K (0.0f), white->lit);
  gather_light (self, &unshadowed, light, K (0.0f), white->lit);
}

static void
aim_at_sky_poses (InlayTracer *self, const Shading *white)
{
  const U sample = reverse_bits (white->path.ray.sample);

  for (guint i = 0; self->world->sky_poses != NULL && i < INLAY_SKY_POSES_AT_ONCE; i++) {
    const Row *suns[LANES];

    for (guint lane = 0; lane < LANES; lane++)
      suns[lane] =
          (const Row *) &inlay_sky_poses_of_sample (self->world->sky_poses, sample[lane])[i];

    const V3 direction = quad_xyz (load_rows (suns, 0));

    for (guint lane = 0; lane < LANES; lane++)
      suns[lane] = (const Row *) ((const InlaySun *) suns[lane])->irradiance;
    queue_shadow (self, SHADOWS_OF_SKY + i, white, direction, K (INFINITY),
                  v3_scale (quad_xyz (load_rows (suns, 0)),
                            diffuse_reflection (white->reflector.sight.normal, direction)));
  }
}

void
shade_matte (InlayTracer *self, const Shading *shading, const B *wanted)
{
  const Quad backdrop = find_backdrop (self->world, &shading->path.ray, wanted);
  const Ray ray = redirect (shading->path.ray, SLOT_BACKDROP);
  Shading white = *shading;

  self->has_met_matte = true;
  gather_light (self, &ray, v3_mul (quad_xyz (backdrop), shading->weight),
                luminance (shading->weight) * (1.0f - backdrop.w), *wanted);

  white.judges_shadows = true;
  white.lit = *wanted;
  white.weight = v3_all (K (1.0f));
  white.reflector.parts = 0;
  white.reflector.n_lobes = 0;
  reflector_sum (&white.reflector, white.weight);
  if (self->world->shot.lighting == INLAY_LIGHTING_GLOBAL) {
    aim_at_lights (self, &white);
    aim_at_whole_sky (self, &white);
  } else {
    add_open_sky (self, &white);
    aim_at_sky_poses (self, &white);
    aim_at_lights (self, &white);
  }
}

void
finish_mattes (InlayTracer *self)
{
  if (!self->has_met_matte)
    return;

  for (guint slot = 0; slot < INLAY_WAVE_SIZE; slot += LANES) {
    const U slots = lane_numbers () + slot;
    const Quad shares =
        matte_shares (quad_xyz (look_up (self->light + SLOT_SHADOWED, slots, ALL_LANES)),
                      quad_xyz (look_up (self->light + SLOT_UNSHADOWED, slots, ALL_LANES)));
    const Quad backdrop = look_up (self->light + SLOT_BACKDROP, slots, ALL_LANES);

    add_to_rows (self->light, slots,
                 quad (backdrop.x * shares.x, backdrop.y * shares.y, backdrop.z * shares.z,
                       backdrop.w * shares.w),
                 ALL_LANES);
  }
  memset (self->light + INLAY_WAVE_SIZE, 0, sizeof (Row) * (N_MATTE_SLOTS - INLAY_WAVE_SIZE));
  self->has_met_matte = false;
}
