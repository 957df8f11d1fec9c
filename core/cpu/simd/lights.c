/* The light of suns and lamps.
 *
 * Neither is geometry: they cast no shadow, and paths never meet them. In global lighting, one that
 * has a size is found in two ways, by a point of it and by a direction that the lobes favour, and
 * the two share its light by the power heuristic.
 *
 * A glint that is much finer than the spread of a pixel's paths would be found by one sample in
 * hundreds, as a speck. So a path sees each light at least as large as that spread, with the same
 * energy. Unlike a rougher lobe, a larger light has no halo, and leaves trapped paths trapped. */
#include "core/cpu/simd/favourites.h"
#include "core/cpu/simd/lamps.h"
#include "core/cpu/simd/shading.h"

/* How many lamps a hit picks from the tree. */
#define LAMPS_PICKED 4
/* A lamp may lie right on a wall, which must not then shadow it. */
#define REACH_SHARE 0.9999f
/* The least radius of a light, as a share of a path's spread; and the most, as a sine. */
#define GLINT_SHARE 0.4f
#define WIDEST_GLINT 0.9f
/* The camera's own rays lie so evenly that a smooth glint is the quieter. They see no lobe sharper
 * than this share of the normal's turning, up to this alpha, which is too slight for a halo. */
#define SEEN_GLINT_SHARE 1.5f
#define WIDEST_SEEN_GLINT 0.005f

/* A lamp as a hit sees it. */
typedef struct {
  Lamp lamp;
  /* To its centre. */
  V3 offset;
  /* How much widen_source() has added to its radius. */
  F swelling;
  bool is_sun;
  guint queue;
} Source;

/* What comes from a source along one direction. */
typedef struct {
  V3 direction;
  F distance;
  /* The radiance over @density. */
  V3 irradiance;
  /* With which aim_at_source() picks the direction. */
  F density;
} Glimpse;

/* A direction that the lobes favour, which all of a hit's lights share. */
typedef struct {
  bool is_drawn;
  V3 direction;
  F density;
} Favourite;

KERNEL F
find_excess (F needed, F present)
{
  return sqrt (max (needed * needed - present * present, 0.0f));
}

/* What must be added to the hits' lobes, or else to the lights. */
KERNEL void
find_glints (const InlayTracer *self, Shading *shading)
{
  shading->glint_blur = shading->glint_sine = K (0.0f);
  if (shading->reflector.parts == 0 || self->world->shot.lighting != INLAY_LIGHTING_GLOBAL)
    return;

  const F sharpest = reflector_sharpest (&shading->reflector);
  const F turning = find_turning (shading);
  const B is_seen = shading->path.n_bounces == 0.0f;
  /* A path that has left a diffuse lobe sees only blurred ones already. */
  const B is_sharp = both (negate (is_seen), shading->path.ray.blur < 1.0f);
  const F sine = min (GLINT_SHARE * (shading->path.fan + 2.0f * turning), WIDEST_GLINT);

  shading->glint_blur =
      pick (both (shading->lit, is_seen),
            find_excess (min (SEEN_GLINT_SHARE * turning, WIDEST_SEEN_GLINT), sharpest), 0.0f);
  shading->glint_sine =
      pick (both (shading->lit, is_sharp), find_excess (sine, 2.0f * sharpest), 0.0f);
}

KERNEL void
widen_source (Source *source, F sine)
{
  Lamp *lamp = &source->lamp;
  const F radius = sine * sqrt (v3_dot (source->offset, source->offset));
  const B is_ball = radius > max (lamp->radius, max (lamp->half_width, lamp->half_height));

  /* A small rectangle becomes a ball. A long one is found well enough. */
  source->swelling = pick (is_ball, radius - lamp->radius, 0.0f);
  lamp->radius = pick (is_ball, radius, lamp->radius);
  lamp->half_width = pick (is_ball, 0.0f, lamp->half_width);
  lamp->half_height = pick (is_ball, 0.0f, lamp->half_height);
}

/* The radiance along the view for a unit of irradiance from a sun or a lamp. */
KERNEL V3
reflect_light (const InlayTracer *self, const Shading *shading, V3 direction)
{
  const V3 reflected =
      some (shading->glint_blur > 0.0f)
          ? reflector_reflect_blurred (&shading->reflector, direction, shading->glint_blur)
          : reflector_reflect_sun (&shading->reflector, direction);

  if (!(shading->reflector.parts & PART_GLASS) ||
      self->world->shot.lighting != INLAY_LIGHTING_GLOBAL)
    return reflected;

  /* A rough surface has had this light already: from photons, or straight through the glass. */
  const B gathered = path_has (&shading->path, HISTORY_GATHERED);
  const B passed =
      either (is_diffused (&shading->path), path_has (&shading->path, HISTORY_FOCUSED));
  const B counted = shading->material->refracts_photons
                        ? gathered
                        : either (both (gathered, passed), shading->path.ray.blur >= 1.0f);

  return v3_mad (reflector_refract_sun (&shading->reflector, direction), pick (counted, 0.0f, 1.0f),
                 reflected);
}

KERNEL F
find_opening (const Source *source)
{
  const F radius = source->lamp.radius;

  return versine (min (radius * radius / v3_dot (source->offset, source->offset), 1.0f));
}

/* For a @direction that meets the source. A ball of no radius has an infinite density. */
KERNEL Glimpse
glimpse (const Source *source, V3 direction)
{
  const Lamp *lamp = &source->lamp;
  const B is_flat = lamp->half_width > 0.0f;
  const F cosine = v3_dot (direction, lamp->forward);
  const F to_plane = v3_dot (source->offset, lamp->forward) / cosine;
  const V3 miss = v3_cross (source->offset, direction);
  const F to_ball = v3_dot (source->offset, direction) -
                    sqrt (max (lamp->radius * lamp->radius - v3_dot (miss, miss), 0.0f));
  const F opening = find_opening (source);
  /* What lies close about a lamp still shadows it, and it still shines the way that it did. */
  const B swollen = source->swelling > 0.0f;
  const F reach = pick (
      swollen, v3_dot (source->offset, direction) - (lamp->radius - source->swelling), to_ball);
  const V3 way = v3_pick (swollen, v3_normalize (source->offset), direction);
  const F squared = max (v3_dot (source->offset, source->offset), lamp->radius * lamp->radius);
  const F spread = pick (is_flat, to_plane * to_plane, squared * (1.0f - 0.5f * opening));

  return (Glimpse){
    .direction = direction,
    .distance = source->is_sun ? K (INFINITY) : REACH_SHARE * pick (is_flat, to_plane, reach),
    .irradiance = v3_scale (lamp_shine (lamp, v3_scale (way, K (-1.0f))), 1.0f / spread),
    .density = pick (is_flat, spread / (4.0f * lamp->half_width * lamp->half_height * abs (cosine)),
                     1.0f / (2.0f * PI * opening)),
  };
}

KERNEL B
meets (const Source *source, V3 direction)
{
  const Lamp *lamp = &source->lamp;
  const F to_plane = v3_dot (source->offset, lamp->forward) / v3_dot (direction, lamp->forward);
  const V3 within = v3_sub (v3_scale (direction, to_plane), source->offset);
  const V3 miss = v3_cross (source->offset, direction);
  const B rectangle = both (abs (v3_dot (within, lamp->right)) < lamp->half_width,
                            abs (v3_dot (within, lamp->up)) < lamp->half_height);
  const B ball = v3_dot (miss, miss) < lamp->radius * lamp->radius;

  return either (both (rectangle, to_plane > 0.0f),
                 both (ball, v3_dot (source->offset, direction) > 0.0f));
}

KERNEL void
queue_glimpse (InlayTracer *self, guint queue, const Shading *shading, const Glimpse *seen, F share)
{
  queue_shadow (
      self, queue, shading, seen->direction, seen->distance,
      v3_mul (reflect_light (self, shading, seen->direction), v3_scale (seen->irradiance, share)));
}

KERNEL F
judge_direction (const Shading *shading, const V3 *direction)
{
  return favourite_density (&shading->reflector, *direction,
                            evaluate_reflector (&shading->reflector, direction).w);
}

static void
follow_favourite (InlayTracer *self, const Shading *shading, const Source *source,
                  Favourite *favourite)
{
  if (!favourite->is_drawn) {
    favourite->is_drawn = true;
    favourite->direction =
        draw_favourite (&shading->reflector, draw (self, &shading->path, DRAW_SCATTER),
                        draw (self, &shading->path, DRAW_FATE).y);
    favourite->density = judge_direction (shading, &favourite->direction);
  }

  const B met = both (meets (source, favourite->direction), favourite->density > 0.0f);

  if (!some (both (met, shading->lit)))
    return;

  const Glimpse seen = glimpse (source, favourite->direction);
  const F share =
      power_heuristic (favourite->density, seen.density) * seen.density / favourite->density;

  queue_glimpse (self, source->queue + 1, shading, &seen, pick (met, share, 0.0f));
}

static void
aim_at_source (InlayTracer *self, const Shading *shading, Source *source, Favourite *favourite)
{
  widen_source (source, shading->glint_sine);

  const Lamp *lamp = &source->lamp;
  const Sample random = draw (self, &shading->path, DRAW_LIGHT);
  const V3 axis = v3_normalize (v3_add (source->offset, lamp_offset (lamp, random)));
  const Glimpse seen = glimpse (source, sample_cone (axis, find_opening (source), random));
  const B has_size = lamp->radius + lamp->half_width > 0.0f;
  F share = K (1.0f);

  /* A matte surface compares its rays with each other, which needs every one of them to count. */
  if (some (has_size) && !shading->judges_shadows) {
    share = power_heuristic (seen.density, judge_direction (shading, &seen.direction));
    follow_favourite (self, shading, source, favourite);
  }
  queue_glimpse (self, source->queue, shading, &seen, share);
}

/* Direct lighting's way, which is what GL draws. */
static void
aim_at_pose (InlayTracer *self, const Shading *shading, const Source *source, guint light)
{
  const U sample = reverse_bits (shading->path.ray.sample) & (INLAY_N_POSES - 1);
  const Quad pose = look_up (self->world->poses, light * INLAY_N_POSES + sample, shading->lit);
  const V3 offset =
      source->is_sun ? quad_xyz (pose) : v3_sub (quad_xyz (pose), shading->place->position);
  const F distance = sqrt (v3_dot (offset, offset));
  const V3 direction = v3_scale (offset, 1.0f / distance);
  const V3 reflected =
      reflector_reflect_blurred (&shading->reflector, direction, pose_blur (pose.w, distance));
  const V3 intensity = lamp_shine (&source->lamp, v3_scale (direction, K (-1.0f)));

  queue_shadow (self, source->queue, shading, direction,
                source->is_sun ? K (INFINITY) : REACH_SHARE * distance,
                v3_scale (v3_mul (reflected, intensity), 1.0f / (distance * distance)));
}

KERNEL Source
see_lamp (const InlayWorld *world, const Shading *shading, U index, guint slot)
{
  const Lamp lamp = load_lamp (world->scene->lamps, index);

  return (Source){ .lamp = lamp,
                   .offset = v3_sub (lamp.position, shading->place->position),
                   .queue = SHADOWS_OF_LAMPS + 2 * slot };
}

/* Aims at one of the suns, or past those at one of the lamps. */
static void
aim_at_light (InlayTracer *self, const Shading *shading, guint light, Favourite *favourite)
{
  const InlayWorld *world = self->world;
  const guint n_suns = world->scene->n_suns;
  Source source;

  if (light < n_suns) {
    source.lamp = load_lamp (world->suns, KU (light));
    source.offset = source.lamp.position;
    source.is_sun = true;
    source.queue = SHADOWS_OF_SUNS + 2 * light;
  } else {
    source = see_lamp (world, shading, KU (light - n_suns), light - n_suns);
  }
  if (world->shot.lighting == INLAY_LIGHTING_GLOBAL)
    aim_at_source (self, shading, &source, favourite);
  else
    aim_at_pose (self, shading, &source, light);
}

KERNEL F
judge_node (const InlayLampTree *tree, U node, V3 position, B wanted)
{
  const Quad ball = look_up (tree->nodes, 2 * node, wanted);
  const V3 offset = v3_sub (quad_xyz (ball), position);

  return look_up (tree->nodes, 2 * node + 1, wanted).x /
         (v3_dot (offset, offset) + 0.25f * ball.w * ball.w + 1e-12f);
}

static void
aim_at_picked_lamp (InlayTracer *self, const Shading *shading, guint slot, Favourite *favourite)
{
  const InlayLampTree *tree = &self->world->lamp_tree;
  F random = (draw (self, &shading->path, DRAW_CHOICE).x + (float) slot) * (1.0f / LAMPS_PICKED);
  F chance = K (1.0f);
  U node = KU (1u);

  for (guint i = 0; i < tree->depth; i++) {
    const F left = judge_node (tree, 2 * node, shading->place->position, ALL_LANES);
    const F right = judge_node (tree, 2 * node + 1, shading->place->position, ALL_LANES);
    const F leftward = left / (left + right);
    const B goes_left = min (random, 0.9999999f) < leftward;
    const F taken = pick (goes_left, leftward, 1.0f - leftward);

    random = (random - pick (goes_left, 0.0f, leftward)) / taken;
    chance *= taken;
    node = 2 * node + ((U) negate (goes_left) & 1u);
  }

  Source source = see_lamp (self->world, shading,
                            to_uint (look_up (tree->nodes, 2 * node + 1, ALL_LANES).y), slot);

  source.lamp.intensity = v3_scale (source.lamp.intensity, 1.0f / (LAMPS_PICKED * chance));
  aim_at_source (self, shading, &source, favourite);
}

void
aim_at_lights (InlayTracer *self, Shading *shading)
{
  const InlayScene *scene = self->world->scene;
  const bool has_tree = self->world->lamp_tree.nodes != NULL;
  Favourite favourite;

  favourite.is_drawn = false;
  find_glints (self, shading);
  for (guint i = 0; i < scene->n_suns + (has_tree ? 0 : scene->n_lamps); i++) {
    if (i >= scene->n_suns || scene->suns[i].radius > 0 || some (shading->glint_sine > 0.0f)) {
      aim_at_light (self, shading, i, &favourite);
      continue;
    }

    const V3 direction = v3_from (scene->suns[i].direction);

    queue_shadow (
        self, SHADOWS_OF_SUNS + 2 * i, shading, direction, K (INFINITY),
        v3_mul (reflect_light (self, shading, direction), v3_from (scene->suns[i].irradiance)));
  }
  for (guint i = 0; has_tree && i < LAMPS_PICKED; i++)
    aim_at_picked_lamp (self, shading, i, &favourite);
}

void
trace_lights (InlayTracer *self, bool coherent)
{
  if (self->emitter_hits.count > 0)
    shade_hits (self, &self->emitter_hits, shade_emitters);
  for (guint i = 0; i < N_SHADOW_QUEUES; i++) {
    self->shadows_pass_glass =
        i < SHADOWS_OF_SKY || self->world->shot.lighting == INLAY_LIGHTING_DIRECT;
    if (self->shadows[i].count > 0)
      trace_shadows (self, &self->shadows[i], coherent && i < SHADOWS_OF_SKY);
  }
}
