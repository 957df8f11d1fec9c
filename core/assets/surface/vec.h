/* Points and directions in doubles, passed by value. cglm has only floats, in which a long thin
 * triangle has no reliable normal. */
#pragma once

#include <glib.h>
#include <math.h>

G_BEGIN_DECLS

typedef struct {
  double at[3];
} InlayVec;

static inline InlayVec
inlay_vec (double x, double y, double z)
{
  return (InlayVec){ { x, y, z } };
}

static inline InlayVec
inlay_vec_load (const float xyz[3])
{
  return inlay_vec (xyz[0], xyz[1], xyz[2]);
}

static inline void
inlay_vec_store (InlayVec a, float xyz[3])
{
  for (guint i = 0; i < 3; i++)
    xyz[i] = (float) a.at[i];
}

/* a · k + b */
static inline InlayVec
inlay_vec_mad (InlayVec a, double k, InlayVec b)
{
  return inlay_vec (a.at[0] * k + b.at[0], a.at[1] * k + b.at[1], a.at[2] * k + b.at[2]);
}

static inline InlayVec
inlay_vec_scale (InlayVec a, double k)
{
  return inlay_vec (a.at[0] * k, a.at[1] * k, a.at[2] * k);
}

static inline InlayVec
inlay_vec_sub (InlayVec a, InlayVec b)
{
  return inlay_vec_mad (b, -1, a);
}

static inline double
inlay_vec_dot (InlayVec a, InlayVec b)
{
  return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline InlayVec
inlay_vec_cross (InlayVec a, InlayVec b)
{
  return inlay_vec (a.at[1] * b.at[2] - a.at[2] * b.at[1], a.at[2] * b.at[0] - a.at[0] * b.at[2],
                    a.at[0] * b.at[1] - a.at[1] * b.at[0]);
}

static inline double
inlay_vec_length (InlayVec a)
{
  return sqrt (inlay_vec_dot (a, a));
}

/* Zero stays zero. */
static inline InlayVec
inlay_vec_unit (InlayVec a)
{
  const double length = inlay_vec_length (a);

  return length > 0 ? inlay_vec_scale (a, 1 / length) : a;
}

/* What is left of @a at right angles to the unit vector @axis. */
static inline InlayVec
inlay_vec_reject (InlayVec a, InlayVec axis)
{
  return inlay_vec_mad (axis, -inlay_vec_dot (a, axis), a);
}

/* One of @count unit vectors about +Z, spread by the cosine along a spiral. */
InlayVec inlay_vec_fan_out (guint index, guint count);

/* Right-handed and orthonormal. */
typedef struct {
  InlayVec right;
  InlayVec up;
  InlayVec normal;
} InlayFrame;

/* The frame of an image that faces along @normal, by the rules of `planar_space`. */
InlayFrame inlay_frame_facing (InlayVec normal, InlayVec up);
/* The frame that keeps @axis as its up, and faces as nearly along @normal as it can. */
InlayFrame inlay_frame_around (InlayVec axis, InlayVec normal);
/* Turned anticlockwise about its normal. */
InlayFrame inlay_frame_turn (InlayFrame self, double radians);
/* Tipped the shortest way, to face along the unit vector @normal. */
InlayFrame inlay_frame_tip (InlayFrame self, InlayVec normal);
InlayVec inlay_frame_apply (const InlayFrame *self, double right, double up, double normal);

/* Twice its area, along its normal: on the side from which the corners run anticlockwise. */
static inline InlayVec
inlay_triangle_get_area (const InlayVec corners[3])
{
  return inlay_vec_cross (inlay_vec_sub (corners[1], corners[0]),
                          inlay_vec_sub (corners[2], corners[0]));
}

/* Of unit length, or zero if it has no area. */
static inline InlayVec
inlay_triangle_get_normal (const InlayVec corners[3])
{
  return inlay_vec_unit (inlay_triangle_get_area (corners));
}

InlayVec inlay_triangle_blend (const InlayVec corners[3], const double weights[3]);
/* Gives the weights of the triangle's point nearest to @point, and returns that distance squared.
 */
double inlay_triangle_find_nearest (const InlayVec corners[3], InlayVec point, double weights[3]);

/* The gradients of the second and the third corner's weights. Zero if it has no area. */
static inline void
inlay_triangle_get_gradients (const InlayVec corners[3], InlayVec gradients[2])
{
  const InlayVec first = inlay_vec_sub (corners[1], corners[0]);
  const InlayVec second = inlay_vec_sub (corners[2], corners[0]);
  const InlayVec area = inlay_vec_cross (first, second);
  const double squared = inlay_vec_dot (area, area);
  const InlayVec dual = inlay_vec_scale (area, squared > 1e-60 ? 1 / squared : 0);

  gradients[0] = inlay_vec_cross (second, dual);
  gradients[1] = inlay_vec_cross (dual, first);
}

G_END_DECLS
