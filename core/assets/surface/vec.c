#include "core/assets/surface/vec.h"

#include <string.h>

#define GOLDEN_ANGLE 2.39996323

InlayVec
inlay_vec_fan_out (guint index, guint count)
{
  const double share = (index + 0.5) / count, sine = sqrt (share), angle = GOLDEN_ANGLE * index;

  return inlay_vec (sine * cos (angle), sine * sin (angle), sqrt (1 - share));
}

static InlayVec
direction_or (InlayVec wanted, InlayVec otherwise)
{
  return inlay_vec_unit (inlay_vec_dot (wanted, wanted) > 1e-12 ? wanted : otherwise);
}

InlayFrame
inlay_frame_facing (InlayVec normal, InlayVec up)
{
  normal = direction_or (normal, inlay_vec (0, 0, 1));

  const InlayVec spare = direction_or (inlay_vec_cross (inlay_vec (0, 0, -1), normal),
                                       inlay_vec_cross (inlay_vec (0, 1, 0), normal));
  const InlayVec right = direction_or (inlay_vec_cross (inlay_vec_unit (up), normal), spare);

  return (InlayFrame){ right, inlay_vec_cross (normal, right), normal };
}

InlayFrame
inlay_frame_around (InlayVec axis, InlayVec normal)
{
  const InlayFrame end =
      inlay_frame_facing (direction_or (axis, inlay_vec (0, 1, 0)), inlay_vec_scale (normal, -1));

  return (InlayFrame){ end.right, end.normal, inlay_vec_scale (end.up, -1) };
}

InlayVec
inlay_frame_apply (const InlayFrame *self, double right, double up, double normal)
{
  return inlay_vec_mad (self->right, right,
                        inlay_vec_mad (self->up, up, inlay_vec_scale (self->normal, normal)));
}

InlayFrame
inlay_frame_turn (InlayFrame self, double radians)
{
  const double cosine = cos (radians), sine = sin (radians);

  return (InlayFrame){ inlay_frame_apply (&self, cosine, sine, 0),
                       inlay_frame_apply (&self, -sine, cosine, 0), self.normal };
}

InlayFrame
inlay_frame_tip (InlayFrame self, InlayVec normal)
{
  const InlayVec between = inlay_vec_unit (inlay_vec_mad (normal, 1, self.normal));

  return inlay_frame_facing (
      normal, inlay_vec_mad (between, -2 * inlay_vec_dot (between, self.up), self.up));
}

InlayVec
inlay_triangle_blend (const InlayVec corners[3], const double weights[3])
{
  return inlay_vec_mad (
      corners[0], weights[0],
      inlay_vec_mad (corners[1], weights[1], inlay_vec_scale (corners[2], weights[2])));
}

static double
distance_squared (const InlayVec corners[3], const double weights[3], InlayVec point)
{
  const InlayVec gap = inlay_vec_sub (inlay_triangle_blend (corners, weights), point);

  return inlay_vec_dot (gap, gap);
}

/* The nearest point is the foot of the perpendicular, or else lies on an edge. */
double
inlay_triangle_find_nearest (const InlayVec corners[3], InlayVec point, double weights[3])
{
  InlayVec gradients[2];
  double least = INFINITY;

  inlay_triangle_get_gradients (corners, gradients);
  weights[1] = inlay_vec_dot (gradients[0], inlay_vec_sub (point, corners[0]));
  weights[2] = inlay_vec_dot (gradients[1], inlay_vec_sub (point, corners[0]));
  weights[0] = 1 - weights[1] - weights[2];
  if (weights[0] > 0 && weights[1] > 0 && weights[2] > 0)
    return distance_squared (corners, weights, point);

  for (guint i = 0; i < 3; i++) {
    const InlayVec edge = inlay_vec_sub (corners[(i + 1) % 3], corners[i]);
    const double share =
        inlay_vec_dot (inlay_vec_sub (point, corners[i]), edge) / inlay_vec_dot (edge, edge);
    double on_edge[3] = { 0 };

    on_edge[(i + 1) % 3] = share > 0 ? MIN (share, 1) : 0;
    on_edge[i] = 1 - on_edge[(i + 1) % 3];

    const double distance = distance_squared (corners, on_edge, point);

    if (distance < least) {
      least = distance;
      memcpy (weights, on_edge, sizeof on_edge);
    }
  }
  return least;
}
