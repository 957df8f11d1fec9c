/* From the triangle that a pixel hit to a shading point. The pixel's ray is met with the triangle,
 * as the CPU back end does it, so nothing depends on the driver's interpolation or derivatives. */

#include "core/gl/shaders/layer.glsl"
#include "core/kernels/point.h"

uniform uint draw;
uniform uint first_triangle;
uniform vec3 eye_in_object;
uniform mat4 object_to_world;
uniform mat4 world_to_object;

struct Surface {
  ShadingPoint point;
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

Attributes
read_corner (uint triangle, int corner)
{
  int index = int (texelFetch (mesh_indices, 3 * int (triangle) + corner).x);
  vec4 first = texelFetch (mesh_vertices, 2 * index);
  vec4 second = texelFetch (mesh_vertices, 2 * index + 1);

  return Attributes (to_v3 (first.xyz), to_v3 (second.xyz), first.w, second.w);
}

/* a * k + b */
Attributes
attributes_mad (Attributes a, float k, Attributes b)
{
  return Attributes (v3_mad (a.position, k, b.position), v3_mad (a.normal, k, b.normal),
                     a.u * k + b.u, a.v * k + b.v);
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

/* The way from @position up to a corner's tangent plane, if that is above it on @side. */
vec3
lift (V3 position, Attributes corner, float side)
{
  vec3 normal = side * to_vec3 (corner.normal);

  return normal * max (dot (to_vec3 (v3_sub (corner.position, position)), normal), 0.0);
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

  Attributes a = read_corner (first_triangle + hit.y, 0);
  Attributes b = read_corner (first_triangle + hit.y, 1);
  Attributes c = read_corner (first_triangle + hit.y, 2);
  Attributes first = attributes_mad (a, -1.0, b);
  Attributes second = attributes_mad (a, -1.0, c);
  vec3 offset, direction;

  view_ray (gl_FragCoord.xy, offset, direction);
  vec3 start = eye_in_object + mat3 (world_to_object) * offset;
  vec3 ray = mat3 (world_to_object) * direction;
  vec2 weights =
      meet (start - to_vec3 (a.position), ray, to_vec3 (first.position), to_vec3 (second.position));
  Attributes at = attributes_mad (second, weights.y, attributes_mad (first, weights.x, a));

  vec3 facing = to_vec3 (v3_normalize (v3_cross (first.position, second.position)));
  facing = dot (facing, ray) > 0.0 ? -facing : facing;
  float side = dot (facing, to_vec3 (at.normal)) < 0.0 ? -1.0 : 1.0;
  vec3 bulge = (1.0 - weights.x - weights.y) * lift (at.position, a, side) +
               weights.x * lift (at.position, b, side) + weights.y * lift (at.position, c, side);

  ShadingPoint point = shading_point (at, first, second);
  point.footprint = find_footprint (point, start, direction);
  point.view = v3_normalize (to_v3 (-ray));
  return Surface (point, uintBitsToFloat (hit.z),
                  (object_to_world * vec4 (to_vec3 (at.position), 1.0)).xyz, -direction,
                  to_vec3 (v3_normalize (to_v3 (normal_to_world (facing)))),
                  mat3 (object_to_world) * bulge);
}

#define PARTS3(a) a.x, a.y, a.z
#define PARTS4(a) a.x, a.y, a.z, a.w

float[INLAY_N_POINT_INPUTS]
point_inputs (ShadingPoint p)
{
  return float[] (PARTS3 (p.position), PARTS3 (p.normal), PARTS3 (p.tangent), PARTS3 (p.bitangent),
                  p.u, p.v, PARTS4 (p.uv_slopes), PARTS3 (p.normal_along_tangent),
                  PARTS3 (p.normal_along_bitangent), PARTS4 (p.footprint), PARTS3 (p.view), 0.0);
}
