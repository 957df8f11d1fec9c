#include "core/scene/light.h"

#include <cglm/vec3.h>

#include "core/assets/spread.h"
#include "core/scene/camera.h"

/* A side of an area light is at least this share of the other, so that it has an area. */
#define THINNEST 1e-4

InlaySun
inlay_sun_from_settings (const InlayLightSettings *settings)
{
  const double *direction = settings->direction;
  const double length = hypot (hypot (direction[0], direction[1]), direction[2]);
  InlaySun sun = { .radius = (float) sin (settings->angle * G_PI / 360) };

  for (guint i = 0; i < 3; i++) {
    sun.direction[i] = (float) (direction[i] / length);
    sun.irradiance[i] = (float) (settings->color[i] * settings->intensity);
  }
  return sun;
}

InlayLamp
inlay_lamp_from_settings (const InlayLightSettings *settings)
{
  InlayLamp lamp = { .rim = -2, .fade = 1 };
  InlayCamera aim = { 0 };

  for (guint i = 0; i < 3; i++) {
    lamp.position[i] = aim.position[i] = (float) settings->position[i];
    lamp.intensity[i] = (float) (settings->color[i] * settings->intensity);
    aim.target[i] = (float) settings->target[i];
    aim.up[i] = (float) settings->up[i];
  }
  inlay_camera_get_frame (&aim, lamp.right, lamp.up, lamp.forward);

  if (settings->type == INLAY_LIGHT_AREA) {
    lamp.flatness = 1;
    lamp.half_width = (float) MAX (settings->size[0], THINNEST * settings->size[1]) / 2;
    lamp.half_height = (float) MAX (settings->size[1], THINNEST * settings->size[0]) / 2;
  } else {
    lamp.radius = (float) settings->radius;
  }
  if (settings->type == INLAY_LIGHT_SPOT) {
    const double outer = settings->angle * G_PI / 360;

    lamp.rim = (float) cos (outer);
    lamp.fade = (float) (1 / MAX (cos (outer * (1 - settings->softness)) - cos (outer), 1e-7));
  }
  return lamp;
}

InlayLamp
inlay_sun_as_lamp (const InlaySun *self)
{
  InlayLamp lamp = { .radius = self->radius, .rim = -2, .fade = 1 };

  memcpy (lamp.position, self->direction, sizeof (vec3));
  memcpy (lamp.intensity, self->irradiance, sizeof (vec3));
  return lamp;
}

float
inlay_lamp_get_power (const InlayLamp *self)
{
  const float share = self->flatness > 0 ? 0.25f : MIN ((1 - self->rim) / 2, 1);

  return share * (self->intensity[0] + self->intensity[1] + self->intensity[2]);
}

float
inlay_lamp_get_reach (const InlayLamp *self)
{
  return self->radius + hypotf (self->half_width, self->half_height);
}

void
inlay_sun_pose (const InlaySun *self, guint sample, vec3 direction)
{
  InlayCamera aim = { .up = { 0, 1, 0 } };
  vec3 right, up, forward;
  const InlaySpreadPoint spot = inlay_spread_point (sample % INLAY_N_POSES, 0);
  const float sine = self->radius * sqrtf ((float) spot.x);
  const float angle = 2 * GLM_PIf * (float) spot.y;

  memcpy (direction, self->direction, sizeof (vec3));
  memcpy (aim.target, self->direction, sizeof (vec3));
  inlay_camera_get_frame (&aim, right, up, forward);
  glm_vec3_scale (direction, sqrtf (1 - sine * sine), direction);
  glm_vec3_muladds (right, sine * cosf (angle), direction);
  glm_vec3_muladds (up, sine * sinf (angle), direction);
}

void
inlay_lamp_pose (const InlayLamp *self, guint sample, vec3 position)
{
  const InlaySpreadPoint spot = inlay_spread_point (sample % INLAY_N_POSES, 0.5);
  const float place[2] = { (float) spot.x, (float) spot.y };
  /* A shell of points lights a surface just as a glowing ball does. */
  const float radius = sample % INLAY_N_POSES > 0 ? self->radius : 0;
  const float height = 2 * place[0] - 1;
  const float girth = radius * sqrtf (1 - height * height);
  const float across = girth * cosf (2 * GLM_PIf * place[1]) + self->half_width * height;
  const float upward =
      girth * sinf (2 * GLM_PIf * place[1]) + self->half_height * (2 * place[1] - 1);

  for (guint i = 0; i < 3; i++)
    position[i] = self->position[i] + across * self->right[i] + upward * self->up[i] +
                  radius * height * self->forward[i];
}

float
inlay_get_pose_spacing (float radius, guint n_samples)
{
  return radius * sqrtf (2.0f / (float) CLAMP (n_samples, 1, INLAY_N_POSES));
}
