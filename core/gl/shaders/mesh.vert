#include "core/gl/shaders/view.glsl"

uniform mat4 object_to_view;

layout (location = 0) in vec3 position;

out float view_z;

void
main ()
{
  vec3 seen = (object_to_view * vec4 (position, 1.0)).xyz;
  float w = view_perspective ? seen.z : 1.0;
  /* In perspective this only clips at the near plane, and hit.frag writes the depth. */
  float z = view_perspective ? -view_depths.x : 2.0 * view_depth (seen.z) - 1.0;

  gl_Position = vec4 ((seen.xy - view_jitter * view_pixel * w) / view_reach, z, w);
  view_z = seen.z;
}
