#include "ui/viewport/navigation.h"

#include <cglm/cglm.h>

#define RADIANS_PER_HEIGHT GLM_PIf
#define POLE_MARGIN 0.02f
/* Metres. Floats run out beyond these. */
#define MIN_EXTENT 1e-5f
#define MAX_EXTENT 1e7f

/* How many metres the picture spans from top to bottom, at the target. */
static float
get_extent (InlayCamera camera)
{
  if (camera.height > 0)
    return camera.height;
  return 2 * glm_vec3_distance (camera.position, camera.target) * tanf (glm_rad (camera.fov) / 2);
}

/* The world-space offset of a point of the picture, at the target's depth. */
static void
get_offset (const InlayCamera *camera, float x, float y, vec3 offset)
{
  const float extent = get_extent (*camera);
  vec3 right, up, forward;

  inlay_camera_get_frame (camera, right, up, forward);
  glm_vec3_scale (right, x * extent, offset);
  glm_vec3_muladds (up, -y * extent, offset);
}

void
inlay_navigation_orbit (InlayCamera *camera, float dx, float dy)
{
  vec3 right, up, forward, arm;

  inlay_camera_get_frame (camera, right, up, forward);
  if (glm_vec3_norm2 (camera->up) == 0)
    glm_vec3_copy (up, camera->up);

  const float from_pole = GLM_PIf - glm_vec3_angle (forward, camera->up);
  const float wanted =
      glm_clamp (from_pole - dy * RADIANS_PER_HEIGHT, POLE_MARGIN, GLM_PIf - POLE_MARGIN);

  glm_vec3_sub (camera->position, camera->target, arm);
  glm_vec3_rotate (arm, wanted - from_pole, right);
  glm_vec3_rotate (arm, -dx * RADIANS_PER_HEIGHT, camera->up);
  glm_vec3_add (camera->target, arm, camera->position);
}

void
inlay_navigation_pan (InlayCamera *camera, float dx, float dy)
{
  vec3 offset;

  get_offset (camera, dx, dy, offset);
  glm_vec3_sub (camera->position, offset, camera->position);
  glm_vec3_sub (camera->target, offset, camera->target);
}

void
inlay_navigation_zoom (InlayCamera *camera, float factor)
{
  const float extent = get_extent (*camera) * factor;

  if (factor < 1 ? extent < MIN_EXTENT : extent > MAX_EXTENT)
    return;
  if (camera->height > 0)
    camera->height = extent;
  else
    glm_vec3_lerp (camera->target, camera->position, factor, camera->position);
}

void
inlay_navigation_get_ray (const InlayCamera *camera, float x, float y, vec3 origin, vec3 direction)
{
  InlayCamera view = *camera;
  vec3 offset;

  get_offset (camera, x, y, offset);
  glm_vec3_copy (view.position, origin);
  glm_vec3_sub (view.target, view.position, direction);
  if (view.height > 0)
    glm_vec3_add (origin, offset, origin);
  else
    glm_vec3_add (direction, offset, direction);
  glm_vec3_normalize (direction);
}
