#include "core/scene/camera.h"

#include <cglm/vec3.h>

/* Unlike glm_vec3_normalize(), this copes with lengths whose squares a float cannot hold. */
static gboolean
normalize (vec3 vector)
{
  const double length = hypot (hypot (vector[0], vector[1]), vector[2]);

  if (length == 0 || !isfinite (length))
    return FALSE;
  for (guint i = 0; i < 3; i++)
    vector[i] = (float) (vector[i] / length);
  return TRUE;
}

static gboolean
find_right (vec3 forward, vec3 up, vec3 right)
{
  if (!normalize (up))
    return FALSE;
  glm_vec3_cross (forward, up, right);
  return glm_vec3_norm (right) > 1e-6f && normalize (right);
}

void
inlay_camera_get_frame (const InlayCamera *self, vec3 right, vec3 up, vec3 forward)
{
  InlayCamera camera = *self;

  glm_vec3_sub (camera.target, camera.position, forward);
  if (!normalize (forward))
    glm_vec3_copy ((vec3){ 0, 0, -1 }, forward);

  /* Straight up or down, +X stays on the right, as it does when a camera tilts there from +Z. */
  if (!find_right (forward, camera.up, right) && !find_right (forward, GLM_YUP, right))
    glm_vec3_copy (GLM_XUP, right);
  glm_vec3_crossn (right, forward, up);
  glm_vec3_cross (forward, up, right);
}
