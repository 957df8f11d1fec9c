/* Fills in what a document leaves out of its camera. */
#include <cglm/vec3.h>

#include "core/scene/placement.h"

#define DEFAULT_FOV 40.0
/* How much of the picture's width or height the objects may take. */
#define FILL 0.9
/* The camera stays this many times farther away than the nearest point, however wide its lens. */
#define CLEARANCE 1.05

/* Just far enough round and up to show three faces of a cube. */
static const vec3 towards_default_camera = { 0.38f, 0.34f, 1.0f };

static void
copy_vector (const double from[3], vec3 to)
{
  for (guint i = 0; i < 3; i++)
    to[i] = (float) from[i];
}

/* How far back from @target a camera must stand, for everything to lie inside the edge of its view
 * that leans from @forward towards @side by @slope. */
static double
distance_to_clear (const InlayScene *scene, const vec3 target, const vec3 forward, const vec3 side,
                   double slope)
{
  double direction[3];

  for (guint i = 0; i < 3; i++)
    direction[i] = side[i] / slope - forward[i];
  return inlay_scene_get_reach (scene, target, direction);
}

static double
framing_distance (const InlayScene *scene, const InlayCamera *camera, float aspect)
{
  const double slope = FILL * tan (camera->fov * G_PI / 360);
  InlayCamera trial = *camera;
  vec3 right, up, forward;
  double distance;

  glm_vec3_zero (trial.target);
  memcpy (trial.position, towards_default_camera, sizeof (vec3));
  inlay_camera_get_frame (&trial, right, up, forward);

  distance = CLEARANCE * distance_to_clear (scene, camera->target, forward, up, INFINITY);
  for (int sign = -1; sign <= 1; sign += 2) {
    distance =
        fmax (distance, distance_to_clear (scene, camera->target, forward, up, sign * slope));
    distance = fmax (
        distance, distance_to_clear (scene, camera->target, forward, right, sign * slope * aspect));
  }
  return distance > 0 ? distance : 1 / slope;
}

InlayCamera
inlay_scene_get_camera (const InlayScene *self, float aspect)
{
  const InlayCameraSettings *settings = &self->camera;
  InlayCamera camera = {
    .fov = (float) (settings->fov > 0 && settings->fov < 180 ? settings->fov : DEFAULT_FOV),
    .height = (float) fmax (settings->height, 0),
  };

  copy_vector (settings->up, camera.up);
  if (camera.up[0] == 0 && camera.up[1] == 0 && camera.up[2] == 0)
    camera.up[1] = 1;

  for (guint i = 0; i < 3; i++) {
    camera.target[i] = settings->has_target ? (float) settings->target[i]
                                            : 0.5f * self->low[i] + 0.5f * self->high[i];
  }

  if (settings->has_position) {
    copy_vector (settings->position, camera.position);
  } else {
    const double distance = framing_distance (self, &camera, aspect > 0 ? aspect : 1);

    memcpy (camera.position, towards_default_camera, sizeof (vec3));
    glm_vec3_scale_as (camera.position, (float) distance, camera.position);
    glm_vec3_add (camera.position, camera.target, camera.position);
  }
  return camera;
}
