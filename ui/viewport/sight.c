#include "ui/viewport/sight.h"

#include "ui/viewport/navigation.h"

#define SEARCH_RINGS 24
#define SEARCH_SPOKES 16
/* A point is not hidden by the surface that it lies on. In heights of the view. */
#define DEPTH_SLACK 0.01

static void
get_ray (const InlaySight *self, graphene_point_t at, vec3 origin, vec3 direction)
{
  inlay_navigation_get_ray (&self->camera, (at.x - self->width / 2.0f) / self->height,
                            at.y / self->height - 0.5f, origin, direction);
}

gboolean
inlay_sight_pick (const InlaySight *self, graphene_point_t at, InlaySurfacePoint *point)
{
  vec3 origin, direction;

  get_ray (self, at, origin, direction);
  return inlay_pick_surface (self->scene, origin, direction, point);
}

gboolean
inlay_sight_pick_middle (const InlaySight *self, InlaySurfacePoint *point)
{
  for (guint ring = 0; ring < SEARCH_RINGS; ring++) {
    for (guint spoke = 0; spoke < SEARCH_SPOKES; spoke++) {
      const double angle = 2 * G_PI * spoke / SEARCH_SPOKES, radius = (double) ring / SEARCH_RINGS;
      const graphene_point_t at =
          GRAPHENE_POINT_INIT (self->width * (1 + radius * cos (angle)) / 2,
                               self->height * (1 + radius * sin (angle)) / 2);

      if (inlay_sight_pick (self, at, point))
        return TRUE;
    }
  }
  return FALSE;
}

/* To the right, up and ahead. */
static InlayVec
from_camera (const InlaySight *self, InlayVec position)
{
  const InlayVec offset = inlay_vec_sub (position, inlay_vec_load (self->camera.position));
  vec3 axes[3];
  InlayVec result;

  inlay_camera_get_frame (&self->camera, axes[0], axes[1], axes[2]);
  for (guint i = 0; i < 3; i++)
    result.at[i] = inlay_vec_dot (offset, inlay_vec_load (axes[i]));
  return result;
}

double
inlay_sight_get_extent (const InlaySight *self, InlayVec position)
{
  if (self->camera.height > 0)
    return self->camera.height;
  return 2 * from_camera (self, position).at[2] * tan (self->camera.fov * G_PI / 360);
}

gboolean
inlay_sight_project (const InlaySight *self, InlayVec position, graphene_point_t *at)
{
  const InlayVec seen = from_camera (self, position);
  const double scale = self->height / inlay_sight_get_extent (self, position);

  graphene_point_init (at, self->width / 2.0 + seen.at[0] * scale,
                       self->height / 2.0 - seen.at[1] * scale);
  return seen.at[2] > 0;
}

gboolean
inlay_sight_is_hidden (const InlaySight *self, InlayVec position)
{
  InlaySurfacePoint point;
  graphene_point_t at;
  vec3 origin, direction;

  if (!inlay_sight_project (self, position, &at))
    return TRUE;
  get_ray (self, at, origin, direction);
  return inlay_pick_surface (self->scene, origin, direction, &point) &&
         point.distance < inlay_vec_length (inlay_vec_sub (position, inlay_vec_load (origin))) -
                              DEPTH_SLACK * inlay_sight_get_extent (self, position);
}
