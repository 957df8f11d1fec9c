/* The mean of a smooth step over a sample, within which its input is a normal variable.
 *
 * A step is given by how far the input's mean is past the middle of its ramp, the ramp's span,
 * which is negative if it falls, and the input's variance. */
#pragma once

#include "core/kernels/vector.h"

#define STEP_SLICES 6
/* In deviations, either way. */
#define STEP_REACH 3.0f
/* Fitted; see step_variance(). */
#define STEP_BLUNTING 0.06f

/* The chance that a standard normal variable is below @z, within 0.0002: Page's logistic
 * approximation of 1977, with its exponent in base two. */
KERNEL F
normal_share (F z)
{
  z = clamp (z, -6.0f, 6.0f);
  return 1.0f / (1.0f + exp2 (z * (-2.304850f - 0.101805f * z * z)));
}

/* Of the result of a step, if it has that @mean. A hard step's is mean · (1 - mean), and this is a
 * fit to how a ramp lessens that. */
KERNEL F
step_variance (F mean, F span, F variance)
{
  F softness = abs (span) * sqrt (STEP_BLUNTING * variance + span * span / 81.0f);

  return max (mean * (1.0f - mean), 0.0f) * variance / max (variance + softness, 1e-30f);
}

/* The mean, the deviation, and the mean's slopes by @past and by @span.
 *
 * A smooth step's slope is a bell with a variance of span² / 20. Blurred, it has the sum of the two
 * variances, and a shape between theirs. */
KERNEL Quad
blurred_step (F past, F span, F variance)
{
  F inverse = 1.0f / sqrt (max (0.05f * span * span + variance, 1e-30f));
  F steepness = pick (span < 0.0f, -inverse, inverse);
  F blur = variance * inverse * inverse;
  /* At its very level, a hard step has risen. */
  F z = clamp ((past + 3e-15f) * steepness, -6.0f, 6.0f);
  F t = clamp (0.2236068f * z + 0.5f, 0.0f, 1.0f);
  F normal = normal_share (z);
  F mean = mix (t * t * (3.0f - 2.0f * t), normal, blur);
  F by_z = mix (1.3416408f * t * (1.0f - t), normal * (1.0f - normal) * (1.5976f + 0.2117f * z * z),
                blur);

  return quad (mean, sqrt (step_variance (mean, span, variance)), by_z * steepness,
               -0.05f * by_z * z * span * inverse * inverse);
}

/* The span of a step on a standard normal variable whose result has that @mean and @variance: the
 * inverse of step_variance(). */
KERNEL F
step_find_span (F mean, F variance)
{
  F softness = clamp (mean * (1.0f - mean) / max (variance, 1e-30f) - 1.0f, 1e-12f, 1e12f);
  F root = sqrt (STEP_BLUNTING * STEP_BLUNTING + softness * softness * (4.0f / 81.0f));

  return softness * sqrt (2.0f / (STEP_BLUNTING + root));
}

/* Likewise how far past that step's middle it is. Tukey's lambda curve comes close to either shape
 * of blurred_step(), and one step of Newton's method does the rest. */
KERNEL F
step_find_past (F mean, F span)
{
  F total = 0.05f * span * span + 1.0f;
  F unit = sqrt (total);
  F lambda = mix (0.51f, 0.135f, 1.0f / total);
  F share = clamp (mean, 1e-6f, 0.999999f);
  F curve = (exp2 (lambda * log2 (share)) - exp2 (lambda * log2 (1.0f - share))) / lambda;
  F past = mix (1.14f, 0.683f, 1.0f / total) * curve * unit;
  Quad there = blurred_step (past, span, K (1.0f));

  return past + unit * clamp ((share - there.x) / max (there.z * unit, 1e-6f), -0.3f, 0.3f);
}

/* Adds a @share of the sample to the sums of a step's result, and of its square. */
KERNEL V3
step_add (V3 sums, F share, Quad step)
{
  return v3_mad (v3 (step.x, step.x * step.x + step.y * step.y, 0.0f), share, sums);
}

/* As blurred_step(), where @past also follows the result of an earlier step. That has a mean of
 * first.x and a deviation of first.y, and where it is 0 and 1, @past is first.z and first.w.
 *
 * Such a result is far from normal. So this finds a step that would give it, and takes each end and
 * some slices of the ramp between them by themselves. */
KERNEL Quad
second_step (F past, F span, F variance, Quad first, B wanted)
{
  F spread = first.y * (first.w - first.z);
  Quad result = blurred_step (past, span, variance + spread * spread);
  B is_spread = first.y > 0.0f;

  if (!some (both (wanted, is_spread)))
    return result;

  F ramp = step_find_span (first.x, first.y * first.y);
  F risen = step_find_past (first.x, ramp) + 0.5f * ramp;
  F below = normal_share (-risen);
  F above = normal_share (risen - ramp);
  F z = clamp (-risen, -STEP_REACH, STEP_REACH);
  F stride = (clamp (ramp - risen, -STEP_REACH, STEP_REACH) - z) / K (STEP_SLICES);
  F lower_gain = (past - first.z) / max (first.x, 1e-4f);
  F upper_gain = (first.w - past) / max (1.0f - first.x, 1e-4f);
  V3 sums = step_add (v3_all (K (0.0f)), below, blurred_step (first.z, span, variance));

  sums = step_add (sums, above, blurred_step (first.w, span, variance));
  for (int i = 1; i <= STEP_SLICES; i++) {
    /* A slice's weight lies towards the middle of the bell. */
    F centre = (z + 0.5f * stride) * (1.0f - stride * stride / 12.0f);
    F t = clamp ((risen + centre) / ramp, 0.0f, 1.0f);
    F change = t * t * (3.0f - 2.0f * t) - first.x;
    F gain = pick (change < 0.0f, lower_gain, upper_gain);
    F width = gain * 6.0f * t * (1.0f - t) * stride / ramp;
    F reached = 1.0f - above;

    z += stride;
    if (i < STEP_SLICES)
      reached = clamp (normal_share (z), below, reached);
    sums = step_add (sums, reached - below,
                     blurred_step (past + gain * change, span, variance + width * width / 12.0f));
    below = reached;
  }
  result.x = pick (is_spread, clamp (sums.x, 0.0f, 1.0f), result.x);
  result.y = pick (is_spread, sqrt (max (sums.y - sums.x * sums.x, 0.0f)), result.y);
  return result;
}
