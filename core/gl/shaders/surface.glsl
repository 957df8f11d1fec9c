/* From the triangle that a pixel hit to a shading point. The pixel's ray is met with the triangle,
 * as the CPU back end does it, so nothing depends on the driver's interpolation or derivatives. */

#include "core/gl/shaders/layer.glsl"
#include "core/kernels/point.h"

uniform uint draw;
uniform uint first_triangle;
uniform vec3 eye_in_object;
uniform mat4 object_to_world;
uniform mat4 world_to_object;
uniform bool mesh_has_rest;
uniform float survey_reach;

struct Surface {
  ShadingPoint point;
  /* The rows of an InlaySurvey. */
  mat4 survey;
  /* INLAY_POINT_TRIANGLE and INLAY_POINT_BEHIND. */
  float triangle;
  float behind;
  /* The plain normal of the surface, wherever that has moved to. */
  vec3 outward;
  /* From 0 at the view's near plane to 1 at its far one. */
  float depth;
  /* The rest are in the world. */
  vec3 position;
  /* Unit vectors towards the viewer's side. */
  vec3 view;
  vec3 facing;
  /* The way up to the smooth surface that the vertex normals describe, where that is higher. */
  vec3 bulge;
};

ivec3
read_triangle (uint triangle)
{
  int first = 3 * int (triangle);

  return ivec3 (texelFetch (mesh_indices, first).x, texelFetch (mesh_indices, first + 1).x,
                texelFetch (mesh_indices, first + 2).x);
}

/* In a divided mesh, these follow the indices. */
float
read_source_triangle (uint triangle)
{
  int last_quarter = textureSize (mesh_indices) / 4 * 3;

  return float (mesh_has_rest ? texelFetch (mesh_indices, last_quarter + int (triangle)).x
                              : triangle);
}

Attributes
read_corner (int index)
{
  vec4 first = texelFetch (mesh_vertices, 2 * index);
  vec4 second = texelFetch (mesh_vertices, 2 * index + 1);

  return Attributes (to_v3 (first.xyz), to_v3 (second.xyz), first.w, second.w);
}

/* Takes @corner back to where it was before it moved. Returns its lift. */
float
read_rest (int index, inout Attributes corner)
{
  vec4 first = texelFetch (mesh_rest, 2 * index);

  corner.position = to_v3 (first.xyz);
  corner.normal = to_v3 (texelFetch (mesh_rest, 2 * index + 1).xyz);
  return mesh_has_rest ? first.w : 0.0;
}

mat4
read_survey (int index)
{
  int first = survey_reach > 0.0 ? 4 * index : 0;

  return mat4 (texelFetch (mesh_surveys, first), texelFetch (mesh_surveys, first + 1),
               texelFetch (mesh_surveys, first + 2), texelFetch (mesh_surveys, first + 3));
}

/* The weights of two edges, where a ray that starts at @start from their corner meets them. The
 * rasteriser rounds, so the ray may pass just outside. */
vec2
meet (vec3 start, vec3 ray, vec3 first, vec3 second)
{
  vec3 swept = cross (ray, start);
  float area = dot (ray, cross (first, second));
  vec2 weights = vec2 (dot (swept, second), -dot (swept, first)) / (area == 0.0 ? 1.0 : area);

  weights = clamp (weights, 0.0, 1.0);
  return weights / max (weights.x + weights.y, 1.0);
}

vec3
normal_to_world (vec3 normal)
{
  return normal * mat3 (world_to_object);
}

Quad
find_footprint (ShadingPoint point, vec3 start, vec3 direction)
{
  mat3 to_object = mat3 (world_to_object);
  float travelled = length (mat3 (object_to_world) * (to_vec3 (point.position) - start));
  vec3 across = to_vec3 (v3_tangent (to_v3 (direction))) * (view_cone.x + view_cone.y * travelled);

  return cone_footprint (point, to_v3 (to_object * direction), to_v3 (to_object * across),
                         to_v3 (to_object * cross (direction, across)));
}

/* Discards the pixel if it belongs to another draw. */
Surface
find_surface ()
{
  uvec4 hit = texelFetch (layer_hits, ivec2 (gl_FragCoord.xy), 0);
  if (hit.x != draw)
    discard;

  ivec3 indices = read_triangle (first_triangle + hit.y);
  Attributes a = read_corner (indices.x);
  Attributes b = read_corner (indices.y);
  Attributes c = read_corner (indices.z);
  Attributes first = attributes_mad (a, -1.0, b);
  Attributes second = attributes_mad (a, -1.0, c);
  vec3 offset, direction;

  view_ray (gl_FragCoord.xy, offset, direction);
  vec3 start = eye_in_object + mat3 (world_to_object) * offset;
  vec3 ray = mat3 (world_to_object) * direction;
  vec2 weights =
      meet (start - to_vec3 (a.position), ray, to_vec3 (first.position), to_vec3 (second.position));
  /* A line or a point is shaded where it lies on the triangle, which is not where the ray is. */
  weights = hit.w >= 0x80000000u ? vec2 (uvec2 (hit.w, hit.w >> 15) & 0x7fffu) / 32767.0 : weights;
  Attributes at = attributes_mad (second, weights.y, attributes_mad (first, weights.x, a));

  vec3 facing = to_vec3 (v3_normalize (v3_cross (first.position, second.position)));
  facing = dot (facing, ray) > 0.0 ? -facing : facing;
  float side = dot (facing, to_vec3 (at.normal)) < 0.0 ? -1.0 : 1.0;
  vec3 shares = vec3 (1.0 - weights.x - weights.y, weights);
  V3 bulge = shadow_bulge (at.position, a, b, c, to_v3 (shares), side);
  mat4 survey = mat4 (0.0);

#ifdef SURVEYED
  survey = shares.x * read_survey (indices.x) + shares.y * read_survey (indices.y) +
           shares.z * read_survey (indices.z);
#endif
#if defined (MOVES) || defined (SURVEYED)
  vec3 lifts = vec3 (read_rest (indices.x, a), read_rest (indices.y, b), read_rest (indices.z, c));
  Attributes rest_first = attributes_mad (a, -1.0, b);
  Attributes rest_second = attributes_mad (a, -1.0, c);
  ShadingPoint point = shading_point (
      attributes_mad (rest_second, weights.y, attributes_mad (rest_first, weights.x, a)), rest_first,
      rest_second);
  ShadingPoint drawn = moved_point (point, rest_first.position, rest_second.position, first.position,
                                    second.position);

  drawn.position = at.position;
  bulge = lifted_bulge (bulge, point.normal, dot (lifts, shares), side);
#else
  ShadingPoint point = shading_point (at, first, second);
  ShadingPoint drawn = point;
#endif

  point.footprint = find_footprint (drawn, start, direction);
  point.view = v3_normalize (to_v3 (-ray));
  return Surface (point, survey, read_source_triangle (first_triangle + hit.y), max (-side, 0.0),
                  to_vec3 (drawn.normal), uintBitsToFloat (hit.z),
                  (object_to_world * vec4 (to_vec3 (at.position), 1.0)).xyz, -direction,
                  to_vec3 (v3_normalize (to_v3 (normal_to_world (facing)))),
                  mat3 (object_to_world) * to_vec3 (bulge));
}

#define PARTS3(a) a.x, a.y, a.z
#define PARTS4(a) a.x, a.y, a.z, a.w

float[INLAY_N_POINT_INPUTS]
point_inputs (Surface surface)
{
  ShadingPoint p = surface.point;
  mat4 s = surface.survey;

  return float[] (PARTS3 (p.position), PARTS3 (p.normal), PARTS3 (p.tangent), PARTS3 (p.bitangent),
                  p.u, p.v, PARTS4 (p.uv_slopes), PARTS3 (p.normal_along_tangent),
                  PARTS3 (p.normal_along_bitangent), PARTS4 (p.footprint), PARTS3 (p.view),
                  survey_reach, PARTS4 (s[0]), PARTS4 (s[1]), PARTS4 (s[2]), PARTS4 (s[3]),
                  surface.triangle, surface.behind, 0.0, 0.0);
}
