uniform mat4 object_to_world;
/* Rigid. The camera looks along -Z. */
uniform mat4 world_to_view;
uniform mat4 view_to_clip;

layout (location = 0) in vec3 position;
layout (location = 1) in vec3 normal;
layout (location = 2) in vec2 uv;
#ifdef RESTS
/* Where the vertex was before its surface moved, which the normal belongs to as well. */
layout (location = 3) in vec3 rest_position;
#endif
#ifdef FOLLOWS_MESH
/* The same at a triangle's three corners: its number in the mesh that the decals were fitted to. */
layout (location = 4) in float triangle;
#endif
#ifdef SURVEYED
/* Occlusion and curvature, each at eight distances. */
layout (location = 5) in mat4 survey;
#endif

out vec3 object_position;
out vec3 object_normal;
out vec2 mesh_uv;
out vec3 view_position;
/* From the surface to the viewer, in the world. Its w is 1 in perspective. */
out vec4 to_viewer;
#ifdef RESTS
out vec3 object_rest_position;
#endif
#ifdef FOLLOWS_MESH
flat out float mesh_triangle;
#endif
#ifdef SURVEYED
out mat4 mesh_survey;
#endif

/* Passes must meet at equal depths. */
invariant gl_Position;

void
main ()
{
  vec4 seen = world_to_view * (object_to_world * vec4 (position, 1.0));
  bool perspective = view_to_clip[2][3] != 0.0;

  gl_Position = view_to_clip * seen;
  object_position = position;
  object_normal = normal;
#ifdef RESTS
  object_rest_position = rest_position;
#endif
#ifdef FOLLOWS_MESH
  mesh_triangle = triangle;
#endif
#ifdef SURVEYED
  mesh_survey = survey;
#endif
  mesh_uv = uv;
  view_position = seen.xyz;
  to_viewer = vec4 ((perspective ? -seen.xyz : vec3 (0.0, 0.0, 1.0)) * mat3 (world_to_view),
                    float (perspective));
}
