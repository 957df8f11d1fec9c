/* A leaf: one reflectance of a point, as a program pushes it. Its numbers are in range already.
 *
 * It is a diffuse colour and some optional parts, which the operations of INLAY_LEAF_OPS fill in. A
 * part that is all zeros does nothing. Only the parts that a program has cost anything:
 *
 *   #if HAS_COAT            guards what only that part needs. In C it always holds.
 *   WITH (COAT, statement)  runs the statement if the program has the part. C asks `parts`, a
 *                           variable that holds the program's leaf_parts; GLSL leaves the text out.
 */
#pragma once

#include "core/kernels/vector.h"

#ifdef LANES
enum {
  PART_GLOSS = 1 << 0,
  PART_TINT = 1 << 1,
  PART_GRAIN = 1 << 2,
  PART_GLASS = 1 << 3,
  PART_COAT = 1 << 4,
  PART_FUZZ = 1 << 5,
  PART_HIGHLIGHT = 1 << 6,
  PART_MIRROR = 1 << 7,
  PART_AMBIENT = 1 << 8,
};

#define HAS_GLOSS 1
#define HAS_TINT 1
#define HAS_GRAIN 1
#define HAS_GLASS 1
#define HAS_COAT 1
#define HAS_FUZZ 1
#define HAS_HIGHLIGHT 1
#define HAS_MIRROR 1
#define HAS_AMBIENT 1

/* GLSL 3.3 cannot continue a line, even where it skips it. */
/* clang-format off */
#define WITH(part, statement) if (parts & PART_##part) { statement; }
/* clang-format on */
#else
#define WITH(part, statement) WITH_##part (statement)
#endif

/* GGX reflections, over the diffuse colour or in its place. */
RECORD (GlossPart)
{
  F metallic, specular, roughness, ior;
};

/* Stretches the gloss. */
RECORD (GrainPart)
{
  F anisotropy;
  /* At right angles to the stretch. The back end takes it to the world as it does a normal. */
  V3 across;
};

/* Takes its weight from the diffuse colour. */
RECORD (GlassPart)
{
  F weight;
  V3 color;
  F roughness, ior;
  /* 1 for a sheet, 0 for the boundary of a solid. */
  F thin;
};

/* The colour is what it lets reach the eye from beneath. */
RECORD (CoatPart)
{
  F weight;
  V3 color;
  F roughness, ior;
};

RECORD (FuzzPart)
{
  F weight;
  V3 color;
  F roughness;
};

/* The rest are the terms of the classic equations, which add to the others and take nothing. */

/* A power of a cosine, for suns alone. */
RECORD (HighlightPart)
{
  V3 color;
  V3 exponent;
  /* 1 for Phong's R·V, 0 for Blinn's N·H. */
  F phong;
};

/* Reflects all but suns. */
RECORD (MirrorPart)
{
  V3 head_on;
  V3 grazing;
};

/* More albedo for diffuse light that is not a sun's. */
RECORD (AmbientPart)
{
  /* It may take away as much as the diffuse colour. */
  V3 extra;
  /* In direct lighting, this sees only the light from straight above and below. */
  V3 hemispherical;
};

RECORD (Leaf)
{
  V3 weight;
  V3 color;
#if HAS_GLOSS
  GlossPart gloss;
#endif
#if HAS_TINT
  /* One minus the colour of the gloss. */
  V3 tint;
#endif
#if HAS_GRAIN
  GrainPart grain;
#endif
#if HAS_GLASS
  GlassPart glass;
#endif
#if HAS_COAT
  CoatPart coat;
#endif
#if HAS_FUZZ
  FuzzPart fuzz;
#endif
#if HAS_HIGHLIGHT
  HighlightPart highlight;
#endif
#if HAS_MIRROR
  MirrorPart mirror;
#endif
#if HAS_AMBIENT
  AmbientPart ambient;
#endif
};

KERNEL F
fifth_power (F x)
{
  return (x * x) * (x * x) * x;
}

/* Schlick's reflectance of a non-metal: head on, then at grazing. */
KERNEL V3
dielectric_reflectance (F ior)
{
  F contrast = (ior - 1.0f) / (ior + 1.0f);

  /* An index of 1 is no surface at all, even at grazing. */
  return v3 (contrast * contrast, min (50.0f * contrast * contrast, 1.0f), 0.0f);
}

#if HAS_GLASS
/* What a leaf lets through of a sun, which goes straight on. It loses the mean of Schlick's
 * reflectance: the true one would give a shadow a rim too fine for the preview's maps. */
KERNEL V3
glass_shadow (GlassPart glass, V3 weight)
{
  V3 ends = dielectric_reflectance (glass.ior);

  return v3_scale (v3_mul (weight, glass.color),
                   glass.weight * (1.0f - mix (ends.x, ends.y, 1.0f / 21.0f)));
}
#endif
