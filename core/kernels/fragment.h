/* Where a fragment lies, and whether it passes a test. Depths are metres ahead of the camera, and
 * places are pixels from the picture's top left. */
#pragma once

#include "core/kernels/scalar.h"

/* Depths this close are equal, or rounding would decide between surfaces in one plane. @slope is
 * how much the depth changes from one pixel to the next. */
SCALAR float
depth_slack (float depth, float slope)
{
  return 2e-6f * fabsf (depth) + slope / 1024.0f;
}

/* For a face whose normal has @across and @down along the picture's axes, and @along along a ray
 * that advances one metre in depth. A pixel is @pixel metres wide there. */
SCALAR float
depth_slope (float across, float down, float along, float pixel)
{
  return pixel * fmaxf (fabsf (across), fabsf (down)) / fmaxf (fabsf (along), 1e-4f);
}

SCALAR float
offset_depth (float depth, float slope, float factor, float units)
{
  return fmaxf (depth + factor * slope + units * 2.0f * depth_slack (depth, slope), 0.0f);
}

/* @held, if the two are equal within @slack. */
SCALAR float
settle_depth (float depth, float slack, float held)
{
  return fabsf (depth - held) <= slack ? held : depth;
}

/* @function is an InlayComparison. */
SCALAR bool
comparison_holds (int function, float value, float held)
{
  /* A hexadecimal digit for each, whose bits are for less, equal and greater. */
  int outcome = value < held ? 0 : value == held ? 1 : 2;

  return ((0x76542103 >> (4 * function + outcome)) & 1) != 0;
}

/* A line on the picture, or with no length a point. */
SCALAR_RECORD (Stroke)
{
  float x0, y0, x1, y1;
  float depth0, depth1;
  /* How far the stipple pattern has run, in pixels. */
  float phase0, phase1;
  /* What is left of its edge after clipping, which was from 0 to 1. */
  float along0, along1;
  /* Bit 0 makes its start round, and bit 1 its end. */
  int caps;
  /* See core/assets/mesh/wireframe.h. */
  int corner;
};

SCALAR_RECORD (Brush)
{
  float width;
  bool soft;
  bool square;
  int pattern;
  float pattern_step;
  bool perspective;
};

SCALAR_RECORD (StrokeSample)
{
  /* Zero where the stroke is not. */
  float coverage;
  float depth;
  /* The weights of the second and third vertices of its triangle. */
  float u, v;
};

/* One side counts and the other does not, so that a width of n covers n pixels wherever it lies. */
SCALAR bool
within_width (float offset, float width)
{
  return offset >= -0.5f * width && offset < 0.5f * width;
}

/* @beside is the signed distance from the stroke's line, and @beyond that past its end. */
SCALAR float
brush_coverage (Brush brush, float beside, float beyond)
{
  float away = sqrtf (beside * beside + beyond * beyond);

  if (brush.soft)
    return fmaxf (fminf (0.5f * brush.width + 0.5f - away, fminf (brush.width, 1.0f)), 0.0f);
  if (brush.square || beyond == 0.0f)
    return within_width (beside, brush.width) && within_width (beyond, brush.width) ? 1.0f : 0.0f;
  return away < 0.5f * brush.width ? 1.0f : 0.0f;
}

SCALAR StrokeSample
sample_stroke (Stroke stroke, Brush brush, float x, float y)
{
  StrokeSample result;
  float dx = stroke.x1 - stroke.x0;
  float dy = stroke.y1 - stroke.y0;
  float span = sqrtf (dx * dx + dy * dy);
  float ahead_x = span > 0.0f ? dx / span : 1.0f;
  float ahead_y = span > 0.0f ? dy / span : 0.0f;
  float ahead = (x - stroke.x0) * ahead_x + (y - stroke.y0) * ahead_y;
  float beside = (y - stroke.y0) * ahead_x - (x - stroke.x0) * ahead_y;
  float nearest = fminf (fmaxf (ahead, 0.0f), span);
  float share = span > 0.0f ? nearest / span : 0.0f;
  bool cut_off =
      (ahead < 0.0f && (stroke.caps & 1) == 0) || (ahead >= span && (stroke.caps & 2) == 0);
  /* The nudge settles a pixel that lies just where one bit gives way to the next. */
  float phase = stroke.phase0 + share * (stroke.phase1 - stroke.phase0) + 1e-3f;
  bool in_gap = ((brush.pattern >> (TO_INT (floorf (phase / brush.pattern_step)) & 15)) & 1) == 0;

  if (brush.perspective)
    share = share * stroke.depth0 / (share * stroke.depth0 + (1.0f - share) * stroke.depth1);

  float along = stroke.along0 + share * (stroke.along1 - stroke.along0);
  int from = stroke.corner % 3;

  result.coverage = cut_off || in_gap ? 0.0f : brush_coverage (brush, beside, ahead - nearest);
  result.depth = stroke.depth0 + share * (stroke.depth1 - stroke.depth0);
  result.u = from == 0 ? along : from == 1 ? 1.0f - along : 0.0f;
  result.v = from == 0 ? 0.0f : from == 1 ? along : 1.0f - along;
  return result;
}

/* Among the smooth strokes at a sample, the least is drawn, and of those that are equal the
 * nearest. It is a whole number below 128. */
SCALAR float
stroke_rank (float coverage, bool passes)
{
  return floorf ((1.0f - coverage) * 63.0f) + (passes ? 0.0f : 64.0f);
}

/* From the `through` of a masked pass's source program: see InlayPass. */
SCALAR bool
is_masked_out (float red, float green, float blue, bool blends)
{
  return blends ? fmaxf (red, fmaxf (green, blue)) <= 0.0f
                : fminf (red, fminf (green, blue)) >= 1.0f;
}

/* A smooth stroke's coverage multiplies its alpha. This tells whether it multiplies its colour too,
 * which it must where the alpha would not. @factor is an InlayBlendFactor, of which 1 is `one`. */
SCALAR bool
fades_source (int factor, bool blends)
{
  return !blends || factor == 1;
}
