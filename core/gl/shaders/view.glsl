/* See core/gl/view.h. */

uniform bool view_perspective;
uniform vec2 view_reach;
/* Near and far. */
uniform vec2 view_depths;
uniform vec2 view_jitter;
/* A pixel's side, in the unit of view_reach. */
uniform float view_pixel;
uniform vec2 view_cone;
uniform mat3 view_axes;

/* From 0 at near to 1 at far. */
float
view_depth (float z)
{
  return (z - view_depths.x) / (view_depths.y - view_depths.x);
}

/* The ray through a pixel's sample, in the world. It starts at @offset from the view's origin. */
void
view_ray (vec2 pixel, out vec3 offset, out vec3 direction)
{
  vec2 place = (pixel + view_jitter) * view_pixel - view_reach;
  vec3 sideways = view_axes * vec3 (place, 0.0);

  offset = view_perspective ? vec3 (0.0) : sideways;
  direction = view_perspective ? normalize (sideways + view_axes[2]) : view_axes[2];
}
