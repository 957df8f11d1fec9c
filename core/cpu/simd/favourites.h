/* The directions in which a sun or a lamp would show brightest. They are those that a path scatters
 * along, and those of the classic highlights, which reflect nothing else. */
#pragma once

#include "core/cpu/simd/reflector.h"

/* The widest channel's lobe covers the others. */
KERNEL F
highlight_exponent (const HighlightPart *part)
{
  return max (min (part->exponent.x, min (part->exponent.y, part->exponent.z)), 0.0f);
}

/* About its albedo. */
KERNEL F
highlight_strength (const HighlightPart *part)
{
  return max (strength_of (part->color), 0.0f) * pick (part->phong > 0.5f, 2.0f, 8.0f) /
         (highlight_exponent (part) + 2.0f);
}

/* Phong's power is of the angle from the mirrored view, and Blinn's of the half vector's from the
 * normal. */
KERNEL V3
highlight_axis (const HighlightPart *part, const Sight *sight)
{
  return v3_pick (part->phong > 0.5f, v3_mirror (sight->view, sight->normal), sight->normal);
}

KERNEL V3
highlight_direction (const HighlightPart *part, const Sight *sight, Sample random)
{
  const F cosine = fraction_power (1.0f - random.x, 1.0f / (highlight_exponent (part) + 1.0f));
  const V3 axis = highlight_axis (part, sight);
  const V3 drawn =
      v3_mad (axis, cosine, swing (axis, sqrt (max (1.0f - cosine * cosine, 0.0f)), random.y));

  return v3_pick (part->phong > 0.5f, drawn, v3_mirror (sight->view, drawn));
}

KERNEL F
highlight_density (const HighlightPart *part, const Sight *sight, V3 light)
{
  const B is_phong = part->phong > 0.5f;
  const F exponent = highlight_exponent (part);
  const V3 halfway = v3_normalize (v3_add (sight->view, light));
  const F cosine = pick (is_phong, v3_dot (highlight_axis (part, sight), light),
                         abs (v3_dot (sight->normal, halfway)));

  return (exponent + 1.0f) * (0.5f / PI) * fraction_power (cosine, exponent) /
         pick (is_phong, 1.0f, max (4.0f * v3_dot (sight->view, halfway), 1e-6f));
}

KERNEL guint
count_highlights (const Reflector *self)
{
  return self->parts & PART_HIGHLIGHT ? self->n_lobes : 0;
}

/* @chance is a third random number. */
static inline V3
draw_favourite (const Reflector *self, Sample random, F chance)
{
  F total = self->strength;

  for (guint i = 0; i < count_highlights (self); i++)
    total += highlight_strength (&self->lobes[i].highlight);

  F target = random.x * total;
  V3 direction =
      reflector_scatter (self, (Sample){ target / max (self->strength, 1e-30f), random.y }, chance)
          .direction;

  target -= self->strength;
  for (guint i = 0; i < count_highlights (self); i++) {
    const HighlightPart *part = &self->lobes[i].highlight;
    const F strength = highlight_strength (part);
    const Sample stretched = { clamp (target / strength, 0.0f, 0.999999f), random.y };

    direction = v3_pick (both (target >= 0.0f, strength > 0.0f),
                         highlight_direction (part, &self->sight, stretched), direction);
    target -= strength;
  }
  return direction;
}

/* @scattered is the density that reflector_evaluate() gives @light. */
static inline F
favourite_density (const Reflector *self, V3 light, F scattered)
{
  F total = self->strength;
  F density = scattered * total;

  for (guint i = 0; i < count_highlights (self); i++) {
    const HighlightPart *part = &self->lobes[i].highlight;

    density += highlight_strength (part) * highlight_density (part, &self->sight, light);
    total += highlight_strength (part);
  }
  return density / max (total, 1e-30f);
}
