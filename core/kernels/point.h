/* From a place on a triangle to what a program reads, and from its normal to the one that is lit.
 */
#pragma once

#include "core/kernels/vector.h"

/* A vertex's attributes, or the difference between two. */
RECORD (Attributes)
{
  V3 position;
  V3 normal;
  F u, v;
};

/* a · k + b */
KERNEL Attributes
attributes_mad (Attributes a, F k, Attributes b)
{
  b.position = v3_mad (a.position, k, b.position);
  b.normal = v3_mad (a.normal, k, b.normal);
  b.u += a.u * k;
  b.v += a.v * k;
  return b;
}

/* In the order of InlayPointInput, which describes it. */
RECORD (ShadingPoint)
{
  V3 position;
  V3 normal;
  V3 tangent;
  V3 bitangent;
  F u, v;
  Quad uv_slopes;
  V3 normal_along_tangent;
  V3 normal_along_bitangent;
  Quad footprint;
  V3 view;
};

/* How the unit @normal turns, when the unnormalised one changes by @change. */
KERNEL V3
normal_slope (V3 normal, F inverse_length, V3 change)
{
  return v3_scale (v3_mad (normal, -v3_dot (normal, change), change), inverse_length);
}

/* @at is interpolated. @first and @second are its changes over any two steps across the triangle:
 * two edges, or one pixel along each axis of the screen. The point has no footprint, and is seen
 * along its normal. */
KERNEL ShadingPoint
shading_point (Attributes at, Attributes first, Attributes second)
{
  ShadingPoint point;
  V3 area = v3_cross (first.position, second.position);
  V3 dual = v3_scale (area, 1.0f / max (v3_dot (area, area), 1e-36f));
  V3 first_gradient = v3_cross (second.position, dual);
  V3 second_gradient = v3_cross (dual, first.position);
  /* Opposed vertex normals can cancel. */
  V3 normal = v3_pick (v3_dot (at.normal, at.normal) > 1e-12f, at.normal, area);
  F inverse_length = 1.0f / sqrt (max (v3_dot (normal, normal), 1e-36f));

  point.position = at.position;
  point.normal = v3_scale (normal, inverse_length);
  point.tangent = v3_tangent (point.normal);
  point.bitangent = v3_cross (point.normal, point.tangent);
  point.u = at.u;
  point.v = at.v;

  /* How many of each step make a metre along the tangent, and along the bitangent. */
  F t1 = v3_dot (first_gradient, point.tangent);
  F t2 = v3_dot (second_gradient, point.tangent);
  F b1 = v3_dot (first_gradient, point.bitangent);
  F b2 = v3_dot (second_gradient, point.bitangent);

  point.uv_slopes = quad (first.u * t1 + second.u * t2, first.v * t1 + second.v * t2,
                          first.u * b1 + second.u * b2, first.v * b1 + second.v * b2);
  point.normal_along_tangent = normal_slope (
      point.normal, inverse_length, v3_mad (first.normal, t1, v3_scale (second.normal, t2)));
  point.normal_along_bitangent = normal_slope (
      point.normal, inverse_length, v3_mad (first.normal, b1, v3_scale (second.normal, b2)));
  point.footprint = quad (0.0f, 0.0f, 0.0f, 0.0f);
  point.view = point.normal;
  return point;
}

/* The footprint of a cone that arrives along @ray. @across and @upward are two diameters of the
 * cone, at right angles to each other and to the ray in the world: v3_tangent() of the ray and the
 * cross product of the two, each as long as the cone is wide. All three are then taken to object
 * space. */
KERNEL Quad
cone_footprint (ShadingPoint point, V3 ray, V3 across, V3 upward)
{
  V3 direction = v3_normalize (ray);
  F cosine = v3_dot (direction, point.normal);
  /* Bounded, or a silhouette would show the whole image's mean. */
  F reach = -1.0f / pick (cosine < 0.0f, min (cosine, -0.03f), max (cosine, 0.03f));
  V3 first = v3_mad (direction, v3_dot (across, point.normal) * reach, across);
  V3 second = v3_mad (direction, v3_dot (upward, point.normal) * reach, upward);

  return quad (v3_dot (first, point.tangent), v3_dot (first, point.bitangent),
               v3_dot (second, point.tangent), v3_dot (second, point.bitangent));
}

/* What cone_footprint() takes in place of @point, where the triangle whose edges were @first and
 * @second has moved: the cone meets the moved triangle, and is measured on the unmoved one. Its
 * normal is the moved triangle's, on the side that the point's was on. */
KERNEL ShadingPoint
moved_point (ShadingPoint point, V3 first, V3 second, V3 moved_first, V3 moved_second)
{
  ShadingPoint moved = point;
  V3 area = v3_cross (moved_first, moved_second);
  V3 dual = v3_scale (area, 1.0f / max (v3_dot (area, area), 1e-36f));
  V3 first_gradient = v3_cross (moved_second, dual);
  V3 second_gradient = v3_cross (dual, moved_first);

  moved.normal =
      v3_scale (v3_normalize (area),
                pick (v3_dot (v3_cross (first, second), point.normal) < 0.0f, -1.0f, 1.0f));
  moved.tangent = v3_mad (first_gradient, v3_dot (first, point.tangent),
                          v3_scale (second_gradient, v3_dot (second, point.tangent)));
  moved.bitangent = v3_mad (first_gradient, v3_dot (first, point.bitangent),
                            v3_scale (second_gradient, v3_dot (second, point.bitangent)));
  return moved;
}

/* The way from @position up to @corner's tangent plane, if that is above it. @side is 1 where the
 * normals face the ray, and -1 elsewhere. */
KERNEL V3
rise_to_corner (V3 position, Attributes corner, F side)
{
  F depth = side * v3_dot (v3_sub (corner.position, position), corner.normal);

  return v3_scale (corner.normal, side * max (depth, 0.0f));
}

/* Lifts @position, which has these @weights of three corners, to the tangent planes that it lies
 * under, so that a coarse mesh does not shadow itself in facets (Hanika, 2021). */
KERNEL V3
shadow_bulge (V3 position, Attributes a, Attributes b, Attributes c, V3 weights, F side)
{
  return v3_mad (rise_to_corner (position, a, side), weights.x,
                 v3_mad (rise_to_corner (position, b, side), weights.y,
                         v3_scale (rise_to_corner (position, c, side), weights.z)));
}

/* Adds the @lift of a divided mesh, along its unmoved @normal. */
KERNEL V3
lifted_bulge (V3 bulge, V3 normal, F lift, F side)
{
  return v3_mad (normal, side * max (side * lift, 0.0f), bulge);
}

/* The normal to light with: on the side that is seen, and never turned from the viewer. All are in
 * the world. @bumped is the program's normal and @plain the point's, or the moved point's, both of
 * any length; @facing is the triangle's, on the viewer's side; the unit vector @view points at the
 * viewer. @moves is 1 where the surface has moved, and else 0. */
KERNEL V3
lit_normal (V3 bumped, V3 plain, V3 facing, V3 view, F moves)
{
  V3 normal = v3_scale (v3_normalize (bumped), pick (v3_dot (plain, facing) < 0.0f, -1.0f, 1.0f));
  /* A step in a height has no slope on either side, so only its triangles know of the wall. */
  F is_wall = moves * clamp (2.0f - 5.0f * v3_dot (normal, facing), 0.0f, 1.0f);

  normal = v3_mix (normal, facing, is_wall);
  return v3_normalize (v3_mad (view, max (0.01f - v3_dot (normal, view), 0.0f), normal));
}
