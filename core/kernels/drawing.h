/* Keeps a drawing's edges crisp when it is magnified: by paths.h if it has paths, and otherwise
 * from its raster.
 *
 * Anti-aliasing records where an edge crosses a texel, as a share of the colours on either side.
 * Averaged over 2 × 2 texels, that share is linear in the distance to the edge. So the edge can be
 * drawn again, as narrow as the sample. What does not look like a step between two colours, such as
 * a gradient, a blur or a hairline, is left as it is. */
#pragma once

#include "core/kernels/paths.h"

/* The two colours are looked for up to two texels from the point. */
#define DRAWING_STEPS 3
#define DRAWING_STEP (2.0f / 3.0f)
/* In texels. Over a shorter run, rounding would roughen the slope of a gradient. */
#define DRAWING_LEAST_RUN (1.0f / 64.0f)

KERNEL F
quad_dot (Quad a, Quad b)
{
  return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

/* A point of level 0 of an image. */
RECORD (Spot)
{
  F image;
  F width, height;
  F u, v;
  F wrap;
};

KERNEL Quad
drawing_tap (Textures textures, Spot spot, F right, F up, B wanted)
{
  return image_bilinear (textures, spot.image, K (0.0f), spot.width,
                         wrap_axis (spot.u + right / spot.width, spot.width, spot.wrap),
                         wrap_axis (spot.v + up / spot.height, spot.height, spot.wrap), wanted);
}

RECORD (Patch)
{
  Quad mean;
  /* The way in which the colour changes most, and how it changes in a texel. */
  F right, up;
  Quad change;
};

KERNEL Patch
drawing_survey (Textures textures, Spot spot, B wanted)
{
  Patch found;
  Quad by_x = quad (0.0f, 0.0f, 0.0f, 0.0f);
  Quad by_y = by_x;
  F x = K (0.5f);
  F y = K (0.5f);

  found.mean = by_x;
  for (int i = 0; i < 4; i++) {
    Quad texel = drawing_tap (textures, spot, x, y, wanted);
    F turned = -y;

    found.mean = quad_mad (texel, K (0.25f), found.mean);
    by_x = quad_mad (texel, x, by_x);
    by_y = quad_mad (texel, y, by_y);
    y = x;
    x = turned;
  }

  /* Across an edge the two are multiples of one difference of colour. */
  F xx = quad_dot (by_x, by_x);
  F yy = quad_dot (by_y, by_y);
  F total = max (xx + yy, 1e-12f);

  found.right = sqrt (xx / total);
  found.up = sqrt (yy / total) * pick (quad_dot (by_x, by_y) < 0.0f, -1.0f, 1.0f);
  found.change = quad_mad (by_x, found.right, quad_scale (by_y, found.up));
  return found;
}

/* Goes on @way, 1 or -1, for as long as the colour keeps changing as it began. Past that lies the
 * far side of a thin stroke. */
KERNEL Quad
drawing_find_side (Textures textures, Spot spot, Patch found, Quad color, F way, B wanted)
{
  F square = quad_dot (found.change, found.change);
  F reach = K (0.0f);
  B going = wanted;

  for (int i = 0; i < DRAWING_STEPS; i++) {
    reach += way * DRAWING_STEP;

    Quad next = drawing_tap (textures, spot, reach * found.right, reach * found.up, going);
    Quad more = quad_mad (color, K (-1.0f), next);
    F agreement = way * quad_dot (more, found.change);

    going = both (going, agreement + 1e-6f >= 0.95f * sqrt (quad_dot (more, more) * square));
    color = quad_mad (more, pick (going, 1.0f, 0.0f), color);
  }
  return color;
}

/* The colour over a sample that is @width texels wide. */
KERNEL Quad
drawing_redraw (Textures textures, Spot spot, F width, B wanted)
{
  Patch found = drawing_survey (textures, spot, wanted);
  Quad here = drawing_tap (textures, spot, K (0.0f), K (0.0f), wanted);
  Quad behind = here;
  Quad ahead = here;
  F way = K (-1.0f);

  for (int i = 0; i < 2; i++) {
    behind = ahead;
    ahead = drawing_find_side (textures, spot, found, here, way, wanted);
    way = -way;
  }

  Quad jump = quad_mad (behind, K (-1.0f), ahead);
  Quad gone = quad_mad (behind, K (-1.0f), found.mean);
  F square = max (quad_dot (jump, jump), 1e-6f);
  F share = clamp (quad_dot (gone, jump) / square, 0.0f, 1.0f);
  Quad stray = quad_mad (jump, -share, gone);
  /* A step climbs half its height in a texel, where an even gradient climbs a quarter. */
  F expected = clamp (2.0f * min (share, 1.0f - share), 0.01f, 0.5f);
  F steepness = sqrt (quad_dot (found.change, found.change) / square);
  F is_steep = clamp (steepness / expected * 10.0f - 6.0f, 0.0f, 1.0f);
  F has_two_colors = clamp (2.0f - 25.0f * quad_dot (stray, stray) / square, 0.0f, 1.0f);
  F sharp = clamp (0.5f + 2.0f * (share - 0.5f) / width, 0.0f, 1.0f);

  return quad_mix (here, quad_mix (behind, ahead, sharp), is_steep * has_two_colors);
}

/* A sample's width and height in texels, the greater of them, and the share of its colour that
 * comes from close up. */
KERNEL Quad
drawing_measure (Quad size, Quad footprint)
{
  F across = sqrt (footprint.x * footprint.x + footprint.z * footprint.z) * size.x;
  F up = sqrt (footprint.y * footprint.y + footprint.w * footprint.w) * size.y;
  F width = max (max (across, up), 1e-3f);

  return quad (across, up, width, clamp (2.0f - 2.0f * width, 0.0f, 1.0f));
}

/* Like image_sample(). @encoded is the same drawing still in sRGB, in which its edges were blended:
 * either its paths or a raster. */
KERNEL Quad
drawing_sample (Textures textures, F image, F u, F v, F wrap, Quad footprint, F encoded, B wanted)
{
  Quad size = texture_size (textures, image);
  Quad extent = drawing_measure (size, footprint);
  F width = extent.z;
  F nearness = extent.w;
  B is_near = both (wanted, nearness > 0.0f);
  Quad far = image_sample (textures, image, u, v, wrap, footprint, both (wanted, nearness < 1.0f));

  if (!some (is_near))
    return far;

  Quad fine = texture_size (textures, encoded);
  Spot spot;

  spot.image = encoded;
  spot.width = fine.x;
  spot.height = fine.y;
  spot.u = u;
  spot.v = v;
  spot.wrap = wrap;

  Quad head = table_fetch (textures, encoded, K (0.0f), is_near);
  B has_paths = both (is_near, head.w == PATH_MARK);
  B has_raster = both (is_near, negate (has_paths));
  Quad near = path_sample (textures, encoded, head, path_wrap (u, wrap), path_wrap (v, wrap),
                           extent.x, extent.y, has_paths);

  if (some (has_raster))
    near = path_pick (has_raster,
                      drawing_redraw (textures, spot, width * fine.x / size.x, has_raster), near);

  return quad_mix (far, path_to_linear (near), nearness);
}

/* The derivative of drawing_sample() by u (@axis 0) or v (1), across the sample. A raster keeps
 * the slope of its texels, since that of a redrawn edge would be ragged. */
KERNEL Quad
drawing_slope (Textures textures, F image, F u, F v, F wrap, Quad footprint, F encoded, F axis,
               B wanted)
{
  Quad size = texture_size (textures, image);
  Quad extent = drawing_measure (size, footprint);
  Quad head = table_fetch (textures, encoded, K (0.0f), wanted);
  F nearness = pick (head.w == PATH_MARK, extent.w, 0.0f);
  Quad far =
      image_slope (textures, image, u, v, wrap, footprint, axis, both (wanted, nearness < 1.0f));
  F reach =
      0.5f * max (mix (extent.x, extent.y, axis), DRAWING_LEAST_RUN) / mix (size.x, size.y, axis);
  Quad slope = quad_scale (far, 1.0f - nearness);
  B going = both (wanted, nearness > 0.0f);

  while (some (going)) {
    Quad side = path_sample (textures, encoded, head, path_wrap (u + reach * (1.0f - axis), wrap),
                             path_wrap (v + reach * axis, wrap), extent.x, extent.y, going);

    slope = quad_mad (path_to_linear (side), pick (going, nearness * 0.5f / reach, 0.0f), slope);
    going = both (going, reach > 0.0f);
    reach = -reach;
  }
  return slope;
}
