/* Vectors and colours. In GLSL this comes first of the kernels. */
#pragma once

#include "core/kernels/lanes.h"

#define PI 3.14159265f

RECORD (V3)
{
  F x, y, z;
};

RECORD (Quad)
{
  F x, y, z, w;
};

KERNEL V3
v3_all (F x)
{
  return v3 (x, x, x);
}

KERNEL V3
v3_add (V3 a, V3 b)
{
  return v3 (a.x + b.x, a.y + b.y, a.z + b.z);
}

KERNEL V3
v3_sub (V3 a, V3 b)
{
  return v3 (a.x - b.x, a.y - b.y, a.z - b.z);
}

KERNEL V3
v3_mul (V3 a, V3 b)
{
  return v3 (a.x * b.x, a.y * b.y, a.z * b.z);
}

/* Of colours. Black over black is black. */
KERNEL V3
v3_over (V3 a, V3 b)
{
  return v3 (a.x / max (b.x, 1e-15f), a.y / max (b.y, 1e-15f), a.z / max (b.z, 1e-15f));
}

KERNEL V3
v3_scale (V3 a, F k)
{
  return v3 (a.x * k, a.y * k, a.z * k);
}

/* a · k + b */
KERNEL V3
v3_mad (V3 a, F k, V3 b)
{
  return v3 (a.x * k + b.x, a.y * k + b.y, a.z * k + b.z);
}

KERNEL V3
v3_mix (V3 a, V3 b, F t)
{
  return v3_mad (v3_sub (b, a), t, a);
}

KERNEL V3
v3_pick (B condition, V3 a, V3 b)
{
  return v3 (pick (condition, a.x, b.x), pick (condition, a.y, b.y), pick (condition, a.z, b.z));
}

KERNEL F
v3_dot (V3 a, V3 b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

KERNEL V3
v3_cross (V3 a, V3 b)
{
  return v3 (a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* Zero stays zero. */
KERNEL V3
v3_normalize (V3 a)
{
  return v3_scale (a, 1.0f / sqrt (max (v3_dot (a, a), 1e-36f)));
}

/* @direction mirrored about the unit vector @axis. Both point away from the surface. */
KERNEL V3
v3_mirror (V3 direction, V3 axis)
{
  return v3_sub (v3_scale (axis, 2.0f * v3_dot (direction, axis)), direction);
}

KERNEL F
v3_largest (V3 a)
{
  return max (a.x, max (a.y, a.z));
}

KERNEL F
luminance (V3 color)
{
  return v3_dot (color, v3 (0.212671f, 0.715160f, 0.072169f));
}

/* A unit vector at right angles to the unit vector @n, after Duff et al. (2017). +Z gives +X. */
KERNEL V3
v3_tangent (V3 n)
{
  F side = pick (n.z < 0.0f, -1.0f, 1.0f);
  F k = -n.x / (1.0f + abs (n.z));

  return v3 (1.0f + k * n.x, k * n.y, -side * n.x);
}

KERNEL V3
quad_xyz (Quad a)
{
  return v3 (a.x, a.y, a.z);
}

KERNEL Quad
quad_scale (Quad a, F k)
{
  return quad (a.x * k, a.y * k, a.z * k, a.w * k);
}

/* a · k + b */
KERNEL Quad
quad_mad (Quad a, F k, Quad b)
{
  return quad (a.x * k + b.x, a.y * k + b.y, a.z * k + b.z, a.w * k + b.w);
}

KERNEL Quad
quad_mix (Quad a, Quad b, F t)
{
  return quad (mix (a.x, b.x, t), mix (a.y, b.y, t), mix (a.z, b.z, t), mix (a.w, b.w, t));
}
