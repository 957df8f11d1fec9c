#include "core/compile/nearest-pbr.h"

#define N_PARTS (INLAY_OP_LEAF_AMBIENT - INLAY_OP_LEAF_GLOSS + 1)
/* Head on, of the default index 1.5. */
#define DIELECTRIC_REFLECTANCE 0.04f

/* The operands of a leaf's operations; see INLAY_LEAF_OPS. Those that it lacks are zero. */
typedef struct {
  InlayIr3 color;
  guint parts;
  InlayIr operands[N_PARTS][INLAY_MAX_OPERANDS];
} Leaf;

#define PART(leaf, name) ((leaf)->operands[INLAY_OP_LEAF_##name - INLAY_OP_LEAF_GLOSS])
#define HAS(leaf, name) (((leaf)->parts & INLAY_LEAF_PART (INLAY_OP_LEAF_##name)) != 0)

static InlayIr3
three (const InlayIr *first)
{
  return (InlayIr3){ { first[0], first[1], first[2] } };
}

static Leaf
find_leaf (InlayBuilder *b, InlayIr start)
{
  const InlayIr zero = inlay_ir_constant (b, 0);
  Leaf leaf = { .color = inlay_ir3_all (zero) };

  for (guint i = 0; i < N_PARTS * INLAY_MAX_OPERANDS; i++)
    leaf.operands[i / INLAY_MAX_OPERANDS][i % INLAY_MAX_OPERANDS] = zero;
  for (InlayIr i = start; i < inlay_builder_get_length (b); i++) {
    const InlayInstruction *instruction = inlay_builder_get (b, i);

    if (instruction->op == INLAY_OP_LEAF) {
      leaf.color = three (instruction->operands);
    } else if (instruction->op >= INLAY_OP_LEAF_GLOSS) {
      leaf.parts |= INLAY_LEAF_PART (instruction->op);
      memcpy (leaf.operands[instruction->op - INLAY_OP_LEAF_GLOSS], instruction->operands,
              sizeof instruction->operands);
    }
  }
  return leaf;
}

static InlayIr3
sum (InlayBuilder *b, InlayIr3 x, InlayIr3 y)
{
  return inlay_ir3_each (b, inlay_ir_add, x, y);
}

/* A classic mirror term beyond what a non-metal reflects is metal. */
static InlayIr3
metal_term (InlayBuilder *b, const Leaf *leaf)
{
  const InlayIr3 mirror = three (PART (leaf, MIRROR));
  const InlayIr excess = inlay_ir_clamp (
      b, inlay_ir_plus (b, inlay_ir_times (b, inlay_ir3_luminance (b, mirror), 12.5f), -1), 0, 1);

  return inlay_ir3_scale (b, mirror, HAS (leaf, GLASS) ? inlay_ir_constant (b, 0) : excess);
}

static InlayIr
metalness (InlayBuilder *b, const Leaf *leaf, InlayIr3 albedo)
{
  const InlayIr metal = inlay_ir3_luminance (b, metal_term (b, leaf));

  if (HAS (leaf, GLOSS))
    return PART (leaf, GLOSS)[0];
  return inlay_ir_divide (b, metal, inlay_ir_add (b, metal, inlay_ir3_luminance (b, albedo)));
}

/* Blinn's exponent n has the width of alpha = √(2 / (n + 2)), and Phong's that of four times n. A
 * mirror term is sharp whatever the exponent. */
static InlayIr
roughness (InlayBuilder *b, const Leaf *leaf)
{
  const InlayIr *highlight = PART (leaf, HIGHLIGHT);
  const InlayIr exponent =
      inlay_ir_multiply (b, inlay_ir3_luminance (b, three (highlight + 3)),
                         inlay_ir_plus (b, inlay_ir_times (b, highlight[6], 3), 1));
  const InlayIr alpha = inlay_ir_sqrt (
      b, inlay_ir_divide (b, inlay_ir_constant (b, 2), inlay_ir_plus (b, exponent, 2)));
  const InlayIr sharp =
      inlay_ir_add (b, inlay_ir3_luminance (b, three (PART (leaf, MIRROR))), PART (leaf, GLASS)[0]);
  const InlayIr shines = inlay_ir_is_positive (b, inlay_ir3_luminance (b, three (highlight)));

  if (HAS (leaf, GLOSS))
    return PART (leaf, GLOSS)[2];
  return inlay_ir_emit (
      b, SELECT, inlay_ir_is_positive (b, sharp), inlay_ir_constant (b, 0),
      inlay_ir_emit (b, SELECT, shines, inlay_ir_sqrt (b, alpha), inlay_ir_constant (b, 1)));
}

/* A highlight of colour k and exponent n holds about 8 k / (n + 8) of the light. */
static InlayIr
specular (InlayBuilder *b, const Leaf *leaf)
{
  const InlayIr *highlight = PART (leaf, HIGHLIGHT);
  const InlayIr share =
      inlay_ir_divide (b, inlay_ir_times (b, inlay_ir3_luminance (b, three (highlight)), 8),
                       inlay_ir_plus (b, inlay_ir3_luminance (b, three (highlight + 3)), 8));
  const InlayIr head_on =
      inlay_ir_max (b, share, inlay_ir3_luminance (b, three (PART (leaf, MIRROR))));

  if (HAS (leaf, GLOSS))
    return PART (leaf, GLOSS)[1];
  return inlay_ir_clamp (b, inlay_ir_times (b, head_on, 1 / DIELECTRIC_REFLECTANCE), 0, 1);
}

static InlayIr
number (InlayBuilder *b, const Leaf *leaf, const InlaySurface *surface, InlayChannelKind kind)
{
  const InlayIr3 albedo = sum (b, surface->diffuse, leaf->color);
  const InlayIr zero = inlay_ir_constant (b, 0);
  const gboolean is_matte = albedo.at[0] != zero || albedo.at[1] != zero || albedo.at[2] != zero;

  switch (kind) {
  case INLAY_CHANNEL_LIT:
    return inlay_ir_constant (b, leaf->parts != 0 || is_matte ? 1 : 0);
  case INLAY_CHANNEL_ROUGHNESS:
    return roughness (b, leaf);
  case INLAY_CHANNEL_METALNESS:
    return metalness (b, leaf, albedo);
  case INLAY_CHANNEL_SPECULAR:
    return specular (b, leaf);
  case INLAY_CHANNEL_IOR:
    return HAS (leaf, GLASS)   ? PART (leaf, GLASS)[5]
           : HAS (leaf, GLOSS) ? PART (leaf, GLOSS)[3]
                               : inlay_ir_constant (b, 1.5f);
  case INLAY_CHANNEL_ANISOTROPY:
    return PART (leaf, GRAIN)[0];
  case INLAY_CHANNEL_TRANSMISSION:
    return PART (leaf, GLASS)[0];
  case INLAY_CHANNEL_THIN_WALLED:
    return PART (leaf, GLASS)[6];
  case INLAY_CHANNEL_COAT:
    return PART (leaf, COAT)[0];
  case INLAY_CHANNEL_COAT_ROUGHNESS:
    return PART (leaf, COAT)[4];
  case INLAY_CHANNEL_FUZZ:
    return PART (leaf, FUZZ)[0];
  default:
    return PART (leaf, FUZZ)[4];
  }
}

InlayIr3
inlay_nearest_pbr (InlayBuilder *b, InlayIr start, const InlaySurface *surface,
                   InlayChannelKind kind)
{
  const Leaf leaf = find_leaf (b, start);
  const InlayIr3 albedo = sum (b, surface->diffuse, leaf.color);
  const InlayIr3 white = inlay_ir3_constant (b, 1, 1, 1);

  switch (kind) {
  case INLAY_CHANNEL_ALBEDO:
    return albedo;
  case INLAY_CHANNEL_EMISSION:
    return sum (b, surface->glow, surface->emission);
  case INLAY_CHANNEL_COLOR:
    return inlay_ir3_clamp (b, sum (b, albedo, metal_term (b, &leaf)), 0, 1);
  case INLAY_CHANNEL_SPECULAR_COLOR:
    return inlay_ir3_each (b, inlay_ir_subtract, white, three (PART (&leaf, TINT)));
  case INLAY_CHANNEL_GRAIN:
    return inlay_ir3_normalize (b, three (PART (&leaf, GRAIN) + 1));
  case INLAY_CHANNEL_TRANSMISSION_COLOR:
    return HAS (&leaf, GLASS) ? three (PART (&leaf, GLASS) + 1) : white;
  case INLAY_CHANNEL_COAT_COLOR:
    return HAS (&leaf, COAT) ? three (PART (&leaf, COAT) + 1) : white;
  case INLAY_CHANNEL_FUZZ_COLOR:
    return three (PART (&leaf, FUZZ) + 1);
  default:
    return inlay_ir3_all (number (b, &leaf, surface, kind));
  }
}
