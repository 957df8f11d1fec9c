/* An exported fragment shader's interface, and what takes the place of the preview's functions of
 * the same names: those read buffers and shadow maps that an engine does not have. */

in vec3 object_position;
in vec3 object_normal;
in vec2 mesh_uv;
in vec3 view_position;
in vec4 to_viewer;
#ifdef RESTS
in vec3 object_rest_position;
#endif
#ifdef FOLLOWS_MESH
flat in float mesh_triangle;
#endif
#ifdef SURVEYED
in mat4 mesh_survey;
#endif

/* Linear light, with no tone curve. */
layout (location = 0) out vec4 fragment_color;

uniform mat4 object_to_world;
uniform mat4 world_to_object;

uniform int light_count;
/* In the world. With a w of 0, the direction to a sun. */
uniform vec4 light_position[MAX_LIGHTS];
/* Colour times intensity. */
uniform vec3 light_color[MAX_LIGHTS];
uniform vec3 light_forward[MAX_LIGHTS];
/* The cosine of a spot's rim, how fast it fades in from there, and 1 for a flat, one-sided light. */
uniform vec3 light_cone[MAX_LIGHTS];
/* A width by which highlights are blurred. */
uniform float light_size[MAX_LIGHTS];

uniform vec3 environment_color;
/* Latitude-longitude maps: nine for roughness 0 to 1, and then what a white matte shows. */
uniform sampler2D environment;
/* The x, y, width and height of each, in texels. */
uniform ivec4 environment_places[INLAY_N_ENVIRONMENT_MAPS];

#ifdef TINTS
/* For the draw that multiplies the frame by what the surface lets through. */
uniform bool draws_tint;
#endif

#ifdef HAS_TABLE
/* The decals' values and the grid that finds them, then where each level of each image lies. */
uniform sampler2D table;
#endif
#ifdef HAS_IMAGES
uniform usampler2D images;
#endif
#ifdef HAS_FLOAT_IMAGES
uniform sampler2D float_images;
#endif

/* A pixel's width at the eye, and its growth for each metre. */
vec2 view_cone;

const int first_image = 0;

struct Textures {
  int first;
  bool is_environment;
};

#ifdef HAS_TABLE
Quad
table_row (float address)
{
  int width = textureSize (table, 0).x;

  return to_quad (texelFetch (table, ivec2 (int (address) % width, int (address) / width), 0));
}
#endif

/* An image has a row for its size, and then one for each level: x, y, and 1 if it is of floats. */
Quad
directory_row (float image, float row)
{
  return table_row (float (DIRECTORY_START) + image * float (DIRECTORY_ROWS) + row);
}

Quad
texture_size (Textures textures, float image)
{
#ifdef HAS_DIRECTORY
  if (!textures.is_environment)
    return directory_row (image, 0.0);
#endif
  return to_quad (vec4 (environment_places[int (image)].zw, 1.0, 0.0));
}

vec4
read_texel (Textures textures, vec3 place, float column, float row)
{
  ivec2 texel = ivec2 (place.xy + vec2 (column, row));

#ifdef HAS_IMAGES
  if (!textures.is_environment && place.z == 0.0)
    return vec4 (texelFetch (images, texel, 0)) / 65535.0;
#endif
#ifdef HAS_FLOAT_IMAGES
  if (!textures.is_environment)
    return texelFetch (float_images, texel, 0);
#endif
  return texelFetch (environment, texel, 0);
}

Quad
texture_blend (Textures textures, float image, float level, float width, Quad texels, float right,
               float top, bool wanted)
{
  vec3 place = vec3 (environment_places[textures.is_environment ? int (image) : 0].xy, 0.0);

#ifdef HAS_DIRECTORY
  if (!textures.is_environment)
    place = to_vec3 (quad_xyz (directory_row (image, level + 1.0)));
#endif
  return to_quad (mix (mix (read_texel (textures, place, texels.x, texels.z),
                            read_texel (textures, place, texels.y, texels.z), right),
                       mix (read_texel (textures, place, texels.x, texels.w),
                            read_texel (textures, place, texels.y, texels.w), right), top));
}

struct Surface {
  /* In object space. */
  ShadingPoint point;
  vec3 outward;
  /* 1 where it is seen from the side that the normal points away from. */
  float behind;
  /* These are in the world. The last two are unit vectors on the viewer's side. */
  vec3 position;
  vec3 view;
  vec3 facing;
};

Surface
find_surface ()
{
#ifdef RESTS
  vec3 rest = object_rest_position;
#else
  vec3 rest = object_position;
#endif
  Attributes at = Attributes (to_v3 (rest), to_v3 (object_normal), mesh_uv.x, mesh_uv.y);
  Attributes right = Attributes (to_v3 (dFdx (rest)), to_v3 (dFdx (object_normal)),
                                 dFdx (mesh_uv.x), dFdx (mesh_uv.y));
  Attributes up = Attributes (to_v3 (dFdy (rest)), to_v3 (dFdy (object_normal)),
                              dFdy (mesh_uv.x), dFdy (mesh_uv.y));
  vec3 across = dFdx (object_position);
  vec3 upward = dFdy (object_position);
  ShadingPoint point = shading_point (at, right, up);
#ifdef RESTS
  ShadingPoint drawn = moved_point (point, right.position, up.position, to_v3 (across), to_v3 (upward));
#else
  ShadingPoint drawn = point;
#endif
  vec3 view = normalize (to_viewer.xyz);
  vec3 back = mat3 (world_to_object) * view;
  vec3 area = cross (across, upward);
  /* A line or a point spans no face. */
  bool is_face = dot (area, area) > 1e-6 * dot (across, across) * dot (upward, upward);
  vec3 facing = is_face ? cross (normalize (across), normalize (upward)) : object_normal;
  vec2 pixel = abs (dFdy (vec2 (view_position.y, view_position.y / view_position.z)));

  facing = dot (facing, back) < 0.0 ? -facing : facing;
  view_cone = to_viewer.w > 0.5 ? vec2 (0.0, pixel.y) : vec2 (pixel.x, 0.0);
  drawn.position = to_v3 (object_position);
  point.footprint = find_footprint (drawn, object_position + back * length (view_position), -view);
  point.view = v3_normalize (to_v3 (back));
  return Surface (point, to_vec3 (drawn.normal), float (dot (facing, object_normal) < 0.0),
                  (object_to_world * vec4 (object_position, 1.0)).xyz, view,
                  normalize (normal_to_world (facing)));
}

/* A light as a surface sees it. */
struct Incidence {
  int index;
  vec3 direction;
  vec3 irradiance;
  /* The alpha by which its highlights widen. */
  float blur;
};

int
count_lights ()
{
  return min (light_count, MAX_LIGHTS);
}

Incidence
see_light (int index, Surface surface)
{
  vec4 place = light_position[index];
  vec3 cone = light_cone[index];
  vec3 offset = place.xyz - place.w * surface.position;
  float away = length (offset);
  /* A cone of zeros, as one that was never set, shines every way. */
  float falloff = cone == vec3 (0.0) ? 1.0
                  : lamp_falloff (-dot (offset / away, light_forward[index]), cone.x, cone.y, cone.z);

  return Incidence (index, offset / away, light_color[index] * falloff / (away * away),
                    pose_blur (light_size[index], away));
}

/* Multiply by your shadow of light.index at surface.position here. */
vec3
shadowed_irradiance (Incidence light, Surface surface)
{
  return light.irradiance;
}

/* What the material makes of a point. */
struct Material {
  vec3 opacity;
  vec3 through;
  /* Light that it shows; a glow lights nothing else. */
  vec3 glow;
  vec3 emission;
  /* Of its matte reflectances. The glossy ones are leaves. */
  vec3 diffuse;
  /* In object space, and not normalised. */
  vec3 normal;
  float height;
  vec3 shift;
};

Reflection
run_and_reflect (Surface surface, out Material material)
{
  Reflection reflection;
  Leaves leaves = leaves_from (-LEAF_WINDOW);

  reflection.light = reflection.diffuse_albedo = reflection.clear = vec3 (0.0);
#ifdef HAS_LEAVES
  do {
    leaves = leaves_from (leaves.first + LEAF_WINDOW);
    run_material (surface, material, leaves);
    reflection.sight = find_sight (surface, material.normal);
    reflect_window (surface, leaves, material.diffuse, reflection);
  } while (leaves.first + LEAF_WINDOW < leaves.height);
#else
  run_material (surface, material, leaves);
  reflection.sight = find_sight (surface, material.normal);
  reflection.diffuse_albedo = material.diffuse;
  reflection.light = reflect_lights (surface, reflection.sight, material.diffuse, Lobes (v3_all (0.0)));
#endif
  return reflection;
}

void
main ()
{
  Material material;
  Reflection reflection = run_and_reflect (find_surface (), material);
  vec3 ambient = to_vec3 (environment_diffuse (environment_maps, reflection.sight.normal, true));
  vec3 light = finite (material.opacity * (material.glow + material.emission + reflection.light +
                                           reflection.diffuse_albedo * environment_color * ambient));
  vec3 through = finite (material.through + material.opacity * reflection.clear);

#ifdef MASKED
  if (is_masked_out (through.r, through.g, through.b, pass_blends))
    discard;
#endif
#ifdef BLENDED
  /* A material that blends is compiled as opaque, and gives its opacity in this place. */
  fragment_color = vec4 (light, lightness (through));
#else
#ifdef SORTED
  fragment_color = vec4 (light, 1.0 - lightness (through));
#else
  fragment_color = vec4 (light, 1.0);
#endif
#endif
#ifdef TINTS
  if (draws_tint)
    fragment_color = vec4 (through, lightness (through));
#endif
}
