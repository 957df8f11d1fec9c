#include "core/cpu/simd/tracer.h"

/* Exact for the small whole numbers of a tile. */
KERNEL F
whole_quotient (F dividend, guint divisor)
{
  return floor ((dividend + 0.5f) * (1.0f / (float) divisor));
}

KERNEL Sample
look_up_place (const Row *places, U sample)
{
  const Quad offset = look_up (places, sample, ALL_LANES);

  return (Sample){ 0.5f + offset.x, 0.5f + offset.y };
}

/* A row for each of the tile's samples. */
static Row *
place_samples (const InlayShot *shot, const InlayTile *tile)
{
  Row *places = g_new0 (Row, tile->n_samples);

  for (guint i = 0; i < tile->n_samples; i++)
    inlay_place_sample (tile->first_sample + i, shot->samples, (float *) &places[i]);
  return places;
}

void
start_paths (InlayTracer *self, const InlayTile *tile)
{
  const InlayShot *shot = &self->world->shot;
  const InlayCamera *camera = &shot->camera;
  const guint count = tile->width * tile->height * tile->n_samples;
  const bool orthographic = camera->height > 0;
  const float pixel_size = inlay_shot_get_pixel_size (shot);
  const bool is_regular = shot->lighting == INLAY_LIGHTING_DIRECT || shot->samples == 1;
  g_autofree Row *places = is_regular ? place_samples (shot, tile) : NULL;
  vec3 right, up, forward;

  inlay_camera_get_frame (camera, right, up, forward);
  for (guint first = 0; first < count; first += LANES) {
    const U slot = lane_numbers () + first;
    const F pixel = whole_quotient (to_float (slot), tile->n_samples);
    const F row = whole_quotient (pixel, tile->width);
    const F x = pixel - row * (float) tile->width + (float) tile->x;
    const F y = row + (float) tile->y;
    const U index = slot - to_uint (pixel) * tile->n_samples + tile->first_sample;
    const U seed = mix_bits (mix_bits (KU (shot->seed)) + (to_uint (y) << 16) + to_uint (x));
    const Sample within = is_regular ? look_up_place (places, index - tile->first_sample)
                                     : sample_square (reverse_bits (index), seed, 0);
    const F across = (x - 0.5f * (float) shot->width + within.x) * pixel_size;
    const F upward = (0.5f * (float) shot->height - y - within.y) * pixel_size;
    const V3 offset = v3_mad (v3_from (right), across, v3_scale (v3_from (up), upward));
    Path path = { .ray = { .origin = v3_from (camera->position),
                           .direction = v3_from (forward),
                           .weight = v3_all (K (1.0f)),
                           .sample = reverse_bits (index) | slot,
                           .width = K (self->world->cone_width) },
                  .pixel_seed = seed };

    if (orthographic)
      path.ray.origin = v3_add (path.ray.origin, offset);
    else
      path.ray.direction = v3_normalize (v3_add (path.ray.direction, offset));
    queue_push (&self->paths, &path, FIELDS_OF (Path), lanes_below (first, count));
  }
}
