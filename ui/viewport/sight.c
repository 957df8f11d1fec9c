#include "ui/viewport/sight.h"

#include "ui/viewport/navigation.h"

#define SEARCH_RINGS 24
#define SEARCH_SPOKES 16
/* A point is not hidden by the surface that it lies on. In heights of the view. */
#define DEPTH_SLACK 0.01
#define N_NEIGHBOURS 16
/* The cosine of 25°. */
#define ALIKE 0.9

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

static guint
count_alike (const InlayVec *normals, guint count, InlayVec normal)
{
  guint alike = 0;

  for (guint i = 0; i < count; i++)
    alike += inlay_vec_dot (normals[i], normal) > ALIKE;
  return alike;
}

/* Not a mean of the normals: that would tilt an image that lies near the edge of a flat face. */
gboolean
inlay_sight_overlook_detail (const InlaySight *self, InlaySurfacePoint *point, double size)
{
  const InlayVec position = inlay_object_carry (self->scene->objects[point->object].to_world,
                                                inlay_vec_load (point->drawn), 1);
  const double radius = size / 4 * self->height / inlay_sight_get_extent (self, position);
  InlayVec normals[N_NEIGHBOURS], sum = inlay_vec (0, 0, 0);
  graphene_point_t at;
  guint count = 0, best = 0;

  inlay_sight_project (self, position, &at);
  for (guint i = 0; i < N_NEIGHBOURS; i++) {
    const double angle = 2 * G_PI * i / N_NEIGHBOURS, reach = i % 2 ? radius : radius / 2;
    InlaySurfacePoint near;

    if (inlay_sight_pick (
            self, GRAPHENE_POINT_INIT (at.x + reach * cos (angle), at.y + reach * sin (angle)),
            &near) &&
        near.object == point->object)
      normals[count++] = inlay_surface_point_get_facing (&near);
  }
  if (4 * count_alike (normals, count, inlay_surface_point_get_facing (point)) >= count)
    return FALSE;

  for (guint i = 1; i < count; i++)
    if (count_alike (normals, count, normals[i]) > count_alike (normals, count, normals[best]))
      best = i;
  for (guint i = 0; i < count; i++)
    sum = inlay_vec_mad (normals[i], count_alike (&normals[i], 1, normals[best]), sum);
  inlay_vec_store (inlay_vec_unit (sum), point->normal);
  point->is_behind = FALSE;
  return TRUE;
}
