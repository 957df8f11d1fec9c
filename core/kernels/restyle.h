/* Replacing some of a leaf's inputs, for a decal that takes the rest from beneath it. */
#pragma once

#include "core/kernels/leaf.h"

/* Each value comes with how far it replaces the leaf's own. */
RECORD (Restyle)
{
  V3 color;
  F color_amount;
  F roughness, roughness_amount;
  F metallic, metallic_amount;
};

KERNEL F
color_ratio (F after, F before)
{
  return pick (after == before, 1.0f, pick (before > 0.0f, after / max (before, 1e-9f), 0.0f));
}

#if HAS_GLOSS
/* A leaf with no gloss counts as wholly rough, and gains a gloss along with its finish. */
KERNEL GlossPart
restyle_gloss (GlossPart gloss, Restyle restyle)
{
  F finished = max (restyle.roughness_amount, restyle.metallic_amount);
  B gains = both (finished > 0.0f, gloss.metallic + gloss.specular <= 0.0f);

  gloss.specular = pick (gains, finished, gloss.specular);
  gloss.ior = pick (gains, 1.5f, gloss.ior);
  gloss.roughness =
      mix (pick (gains, 1.0f, gloss.roughness), restyle.roughness, restyle.roughness_amount);
  gloss.metallic = mix (gloss.metallic, restyle.metallic, restyle.metallic_amount);
  return gloss;
}
#endif

#if HAS_GLASS
KERNEL GlassPart
restyle_glass (GlassPart glass, Restyle restyle)
{
  glass.color = v3_mix (glass.color, restyle.color, restyle.color_amount);
  glass.roughness = mix (glass.roughness, restyle.roughness, restyle.roughness_amount);
  glass.weight *= 1.0f - restyle.metallic * restyle.metallic_amount;
  return glass;
}
#endif

#if HAS_AMBIENT
KERNEL AmbientPart
restyle_ambient (AmbientPart ambient, V3 before, V3 after)
{
  V3 ratio = v3 (color_ratio (after.x, before.x), color_ratio (after.y, before.y),
                 color_ratio (after.z, before.z));

  ambient.extra = v3_mul (ambient.extra, ratio);
  ambient.hemispherical = v3_mul (ambient.hemispherical, ratio);
  return ambient;
}
#endif

KERNEL Leaf
restyle_leaf (int parts, Leaf leaf, Restyle restyle)
{
  V3 color = v3_mix (leaf.color, restyle.color, restyle.color_amount);
  F unfinished = 1.0f - max (restyle.roughness_amount, restyle.metallic_amount);

  WITH (GLOSS, leaf.gloss = restyle_gloss (leaf.gloss, restyle))
  WITH (GLASS, leaf.glass = restyle_glass (leaf.glass, restyle))
  WITH (HIGHLIGHT, leaf.highlight.color = v3_scale (leaf.highlight.color, unfinished))
  WITH (AMBIENT, leaf.ambient = restyle_ambient (leaf.ambient, leaf.color, color))
  leaf.color = color;
  return leaf;
}
