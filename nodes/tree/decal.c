/* docs/decals.md states the rules, under the same letters. */
#include "core/compile/body.h"
#include "core/compile/channel-lowering.h"
#include "core/compile/layers.h"
#include "nodes/node.h"

enum {
  SELECTOR,
  DECAL_TEXTURE_SPACE,
  DECAL_COLOR,
  DECAL_REFLECTANCE,
  DECAL_TRANSPARENCY,
  DECAL_DISPLACEMENT,
  BACK_COLOR,
  BASE_COLOR,
  BASE_REFLECTANCE,
  BASE_TRANSPARENCY,
  BASE_DISPLACEMENT,
  KEEP_BASE_TEXTURE_SPACE,
  TRANSPARENCY_MODE,
  COLOR_MODE,
  BASE_RELIEF,
};

enum {
  ATTENUATE,
  MIX
};
enum {
  LINEAR,
  OVER
};

static const char *const transparency_modes[] = { [ATTENUATE] = "attenuate", [MIX] = "mix", NULL };
static const char *const color_modes[] = { [LINEAR] = "linear", [OVER] = "over", NULL };

#define WHERE N_ ("Where")
#define DECAL N_ ("Decal")
#define BASE N_ ("Base")
#define BLENDING N_ ("Blending")

static const InlayInput inputs[] = {
  [SELECTOR] = { "selector", N_ ("Selector"),
                 N_ ("1 where the decal shows, 0 where the base does. Empty: the inherited "
                     "opacity."),
                 WHERE, INLAY_DATA_FLOAT, INLAY_INPUT_SLOT, .initial = { 1 }, .usual = { 0, 1 } },
  [DECAL_TEXTURE_SPACE] = { "decal_texture_space", N_ ("Decal space"),
                            N_ ("Places the selector and the decal branch, and limits the decal to "
                                "what it covers. Empty: the inherited space."),
                            WHERE, INLAY_DATA_SPACE, .flags = INLAY_INPUT_SLOT },
  [DECAL_COLOR] = { "decal_color", N_ ("Decal colour"),
                    N_ ("The decal’s colour, unless its reflectance has one. Empty: inherited."),
                    DECAL, INLAY_DATA_COLOR, INLAY_INPUT_SLOT, .initial = { 1, 1, 1 } },
  [DECAL_REFLECTANCE] = { "decal_reflectance", N_ ("Decal reflectance"),
                          N_ ("How the decal is lit, or a decal on it. Empty: its colour, unlit."),
                          DECAL, INLAY_DATA_REFLECTANCE, .flags = INLAY_INPUT_SLOT },
  [DECAL_TRANSPARENCY] = { "decal_transparency", N_ ("Decal transparency"),
                           N_ ("As a number, 1 is opaque and 0 is clear; the base shows through "
                               "the "
                               "rest. Empty: inherited, and the decal hides the base."),
                           DECAL, INLAY_DATA_TRANSPARENCY, INLAY_INPUT_SLOT, .initial = { 1, 1, 1 },
                           .usual = { 0, 1 } },
  [DECAL_DISPLACEMENT] = { "decal_displacement", N_ ("Decal displacement"),
                           N_ ("Relief that the decal adds to the base’s. Empty: none."), DECAL,
                           INLAY_DATA_DISPLACEMENT, INLAY_INPUT_SLOT, .usual = { -0.1, 0.1 },
                           .unit = INLAY_UNIT_METRES },
  [BACK_COLOR] = { "back_color", N_ ("Back colour"),
                   N_ ("Seen from behind, as through glass, the decal is matte and of this colour. "
                       "Empty: it looks the same from both sides."),
                   DECAL, INLAY_DATA_COLOR, INLAY_INPUT_SLOT, .initial = { 0.8, 0.8, 0.8 } },
  [BASE_COLOR] = { "base_color", N_ ("Base colour"),
                   N_ ("The base’s colour, unless its reflectance has one. Empty: inherited."),
                   BASE, INLAY_DATA_COLOR, INLAY_INPUT_SLOT, .initial = { 1, 1, 1 } },
  [BASE_REFLECTANCE] = { "base_reflectance", N_ ("Base reflectance"),
                         N_ ("How the base is lit, or the decal under this one. Empty: its colour, "
                             "unlit."),
                         BASE, INLAY_DATA_REFLECTANCE, .flags = INLAY_INPUT_SLOT },
  [BASE_TRANSPARENCY] = { "base_transparency", N_ ("Base transparency"),
                          N_ ("As a number, 1 is opaque and 0 is clear. Empty: inherited."), BASE,
                          INLAY_DATA_TRANSPARENCY, INLAY_INPUT_SLOT, .initial = { 1, 1, 1 },
                          .usual = { 0, 1 } },
  [BASE_DISPLACEMENT] = { "base_displacement", N_ ("Base displacement"),
                          N_ ("The base’s relief. Empty: inherited."), BASE,
                          INLAY_DATA_DISPLACEMENT, INLAY_INPUT_SLOT, .usual = { -0.1, 0.1 },
                          .unit = INLAY_UNIT_METRES },
  [KEEP_BASE_TEXTURE_SPACE] = { "keep_base_texture_space", N_ ("Keep base space"),
                                N_ ("On, the base uses the material’s texture space. Off, it uses "
                                    "the space that reached this decal from above."),
                                BLENDING, INLAY_DATA_BOOLEAN, .initial = { 1 } },
  [TRANSPARENCY_MODE] = { "transparency_mode", N_ ("Transparency mode"),
                          N_ ("“attenuate” stacks the decal on the base, like a label. “mix” "
                              "replaces the base’s transparency, and so can cut holes."),
                          BLENDING, INLAY_DATA_CHOICE, .choices = transparency_modes },
  [COLOR_MODE] = { "color_mode", N_ ("Colour mode"),
                   N_ ("“linear” blends the two colours as they are. “over” weights the base by "
                       "its "
                       "opacity, so a see-through base does not tint the decal’s edge."),
                   BLENDING, INLAY_DATA_CHOICE, .choices = color_modes },
  [BASE_RELIEF] = { "base_relief", N_ ("Base relief"),
                    N_ ("How much of the base’s displacement shows through the decal."), BLENDING,
                    INLAY_DATA_FLOAT, .initial = { 1 }, .usual = { 0, 1 } },
};

static const InlayOutput outputs[] = {
  { "reflectance", N_ ("Reflectance"), INLAY_DATA_REFLECTANCE },
};

typedef struct {
  const InlayNode *node;
  /* The context that reached it from above, with its base's messages added. */
  InlayContext context;
} Decal;

/* Fills a branch's slots. Its displacement comes first, since the others hear its messages. */
static InlayContext
fill_branch (const InlayLowering *node, InlayContext context, guint color, guint transparency,
             guint displacement)
{
  if (!inlay_input_is_empty (node, displacement))
    context.displacement = context.messages = inlay_input_slot (node, displacement, &context, NULL);
  context.color = inlay_input_slot (node, color, &context, context.color);
  context.transparency = inlay_input_slot (node, transparency, &context, context.transparency);
  return context;
}

static InlayContext
base_context (const InlayLowering *node)
{
  InlayContext context = node->context;

  if (inlay_input_setting (node, KEEP_BASE_TEXTURE_SPACE))
    context.space = context.material_space;
  return fill_branch (node, context, BASE_COLOR, BASE_TRANSPARENCY, BASE_DISPLACEMENT);
}

static InlayContext
decal_context (const InlayLowering *node)
{
  InlayContext context = node->context;

  context.space = inlay_input_slot (node, DECAL_TEXTURE_SPACE, &context, context.space);
  context.displacement = NULL;
  return fill_branch (node, context, DECAL_COLOR, DECAL_TRANSPARENCY, DECAL_DISPLACEMENT);
}

/* Adds the decal @lowest and all those under it through `base_reflectance` to @run, from the top.
 * Leaves @lowest at the last, with its base's context. */
static void
gather_run (InlayLowering *lowest, GArray *run)
{
  for (const InlayNode *next = lowest->node; next != NULL;) {
    Decal decal = { next, lowest->context };

    lowest->node = next;
    lowest->context = base_context (lowest);
    decal.context.messages = lowest->context.messages;
    g_array_append_val (run, decal);
    next = inlay_lowering_enter_twin (lowest, BASE_REFLECTANCE);
  }
}

/* A visit to the decal @index of @run, counted from the bottom. */
static InlayLowering
visit_layer (InlayLowering node, const GArray *run, guint index)
{
  const Decal *decal = &g_array_index (run, Decal, run->len - 1 - index);

  node.node = decal->node;
  node.context = decal->context;
  return node;
}

/* m. The rest of @layer, unless that is NULL, is skipped where it is zero. */
static InlayIr
lower_selector (InlayLayer *layer, const InlayLowering *node, const InlayContext *branch)
{
  InlayBuilder *b = node->builder;
  InlayLowering placed = *node;
  InlayIr coverage = inlay_ir_constant (b, 1);

  if (!inlay_input_is_empty (node, DECAL_TEXTURE_SPACE)) {
    const InlaySpace space = inlay_slot_lower (node, branch->space, INLAY_DATA_SPACE).space;

    coverage = space.coverage;
    if (layer != NULL) {
      inlay_layer_set_bounds (layer, &space.bounds);
      inlay_layer_require (layer, inlay_ir_is_positive (b, coverage));
    }
  }

  placed.context.space = branch->space;

  const InlayIr selector = inlay_ir_clamp (b, inlay_input_float (&placed, SELECTOR), 0, 1);
  const InlayIr m = inlay_ir_multiply (b, selector, coverage);

  if (layer != NULL)
    inlay_layer_require (layer, inlay_ir_is_positive (b, m));
  return m;
}

static InlayIr lower_blend_weight (const InlayLowering *node, const InlayContext *branch, InlayIr m,
                                   guint depth);

/* How much of the decal branch is not masked out. Where that branch is a run of decals on a masked
 * base, it is the base, and whatever of those decals overhangs it. */
static InlayIr
lower_presence (const InlayLowering *node, const InlayContext *branch, guint depth)
{
  InlayLowering lowest = *node;

  /* Past this depth, lowering the branch itself fails. */
  lowest.node = depth < INLAY_MAX_DEPTH / INLAY_REFLECTANCE_DEPTH
                    ? inlay_lowering_enter_twin (node, DECAL_REFLECTANCE)
                    : NULL;
  if (lowest.node == NULL)
    return inlay_input_presence (node, DECAL_REFLECTANCE, *branch);

  g_autoptr (GArray) run = g_array_new (FALSE, FALSE, sizeof (Decal));

  lowest.context = *branch;
  gather_run (&lowest, run);

  const InlayIr whole = inlay_ir_constant (node->builder, 1);
  InlayIr presence = inlay_input_presence (&lowest, BASE_REFLECTANCE, lowest.context);

  for (guint i = 0; i < run->len; i++) {
    const InlayLowering layer = visit_layer (*node, run, i);

    if (presence != whole) {
      const InlayContext inner = decal_context (&layer);
      const InlayIr m = lower_selector (NULL, &layer, &inner);

      presence = inlay_ir_mix (node->builder, presence, whole,
                               lower_blend_weight (&layer, &inner, m, depth + 1));
    }
    inlay_lowering_leave (&layer);
  }
  return presence;
}

/* c */
static InlayIr
lower_blend_weight (const InlayLowering *node, const InlayContext *branch, InlayIr m, guint depth)
{
  m = inlay_ir_multiply (node->builder, m, lower_presence (node, branch, depth));
  if (inlay_input_is_empty (node, DECAL_TRANSPARENCY))
    return m;

  const InlayTerm own = inlay_slot_lower (node, branch->transparency, INLAY_DATA_TRANSPARENCY);

  return inlay_ir_multiply (node->builder, m,
                            inlay_ir3_luminance (node->builder, own.transparency.opacity));
}

/* The decal's share of the shaded colour. */
static InlayIr3
color_share (const InlayLowering *node, const InlaySurface *base, InlayIr c)
{
  InlayBuilder *b = node->builder;
  InlayIr3 share = inlay_ir3_all (c);

  if (inlay_input_setting (node, COLOR_MODE) == OVER)
    for (guint i = 0; i < 3; i++)
      share.at[i] = inlay_ir_divide (
          b, c, inlay_ir_mad (b, inlay_ir_complement (b, c), base->transparency.opacity.at[i], c));
  return share;
}

static InlayTransparency
blend_transparency (const InlayLowering *node, InlayTransparency base, InlayTransparency pure,
                    InlayIr m)
{
  InlayBuilder *b = node->builder;

  if (inlay_input_setting (node, TRANSPARENCY_MODE) == ATTENUATE) {
    pure.opacity = inlay_ir3_mix (b, base.opacity, inlay_ir3_constant (b, 1, 1, 1), pure.opacity);
    pure.through = inlay_ir3_each (b, inlay_ir_multiply, base.through, pure.through);
  }
  base.opacity = inlay_ir3_mix (b, base.opacity, pure.opacity, inlay_ir3_all (m));
  base.through = inlay_ir3_mix (b, base.through, pure.through, inlay_ir3_all (m));
  return base;
}

static InlayDisplacement
blend_displacement (InlayLowering *node, InlayDisplacement base, InlayDisplacement decal, InlayIr c)
{
  InlayBuilder *b = node->builder;
  const InlayIr relief = inlay_input_float (node, BASE_RELIEF);
  const InlayIr r = inlay_ir_mix (b, inlay_ir_constant (b, 1), relief, c);

  return inlay_displacement_sum (b, &base, r, &decal, c);
}

static void
fade_leaves (InlayBuilder *b, InlayIr first_leaf, InlayIr3 weight)
{
  inlay_ir_emit (b, LEAF_FADE, first_leaf, weight.at[0], weight.at[1], weight.at[2]);
}

/* Turns @top to its blank back where that is what is seen. Returns the share of its leaves that is
 * left. */
static InlayIr
show_back (const InlayLowering *node, const InlayContext *branch, InlaySurface *top)
{
  InlayBuilder *b = node->builder;
  InlayLowering placed = *node;

  if (inlay_input_is_empty (node, BACK_COLOR))
    return inlay_ir_constant (b, 1);

  const InlaySpace space = inlay_slot_lower (node, branch->space, INLAY_DATA_SPACE).space;
  const InlayIr is_front =
      inlay_ir_emit (b, EQUAL, inlay_ir_input (b, INLAY_POINT_BEHIND), space.reversed);
  const InlayIr front = inlay_ir_from_boolean (b, is_front);

  placed.context = *branch;
  top->diffuse =
      inlay_ir3_select (b, is_front, top->diffuse, inlay_input_numbers (&placed, BACK_COLOR));
  top->glow = inlay_ir3_scale (b, top->glow, front);
  top->emission = inlay_ir3_scale (b, top->emission, front);
  return front;
}

/* Relief stands out on the side that the decal lies on, even where the mesh's normals point the
 * other way. Of nested decals, only the one that changes sides turns it. */
static InlayDisplacement
turn_relief (const InlayLowering *node, const InlayContext *branch, InlayDisplacement relief)
{
  InlayBuilder *b = node->builder;
  const InlayIr own = inlay_slot_lower (node, branch->space, INLAY_DATA_SPACE).space.reversed;
  const InlayIr outer =
      inlay_slot_lower (node, node->context.space, INLAY_DATA_SPACE).space.reversed;
  const InlayIr turns = inlay_ir_abs (b, inlay_ir_subtract (b, own, outer));
  const InlayIr sign = inlay_ir_plus (b, inlay_ir_times (b, turns, -2), 1);

  return inlay_displacement_sum (b, &relief, sign, &relief, inlay_ir_constant (b, 0));
}

static InlaySurface
lower_layer (InlayLayer *layer, InlayLowering node, guint index, gpointer user_data)
{
  InlayBuilder *b = node.builder;
  InlayObserver *observer = node.body->compilation->observer;
  InlayIr first_leaf;

  node = visit_layer (node, user_data, index);

  const InlayContext branch = decal_context (&node);
  const InlayIr m = lower_selector (layer, &node, &branch);
  const InlayIr c = lower_blend_weight (&node, &branch, m, 0);
  const InlaySurface base = inlay_layer_get_beneath (layer, &first_leaf);
  InlaySurface surface = base;
  const InlayIr3 share = color_share (&node, &surface, c);

  /* The base's leaves fade first, so that those that the decal hides leave the stack. */
  fade_leaves (b, first_leaf,
               inlay_ir3_each (b, inlay_ir_subtract, inlay_ir3_constant (b, 1, 1, 1), share));
  first_leaf = inlay_ir_emit (b, LEAF_COUNT, 0);

  InlaySurface top = inlay_input_surface (&node, DECAL_REFLECTANCE, branch);

  top.displacement = turn_relief (&node, &branch, top.displacement);
  fade_leaves (b, first_leaf, inlay_ir3_scale (b, share, show_back (&node, &branch, &top)));
  surface.glow = inlay_ir3_mix (b, surface.glow, top.glow, share);
  surface.emission = inlay_ir3_mix (b, surface.emission, top.emission, share);
  surface.diffuse = inlay_ir3_mix (b, surface.diffuse, top.diffuse, share);
  surface.transparency = blend_transparency (&node, surface.transparency, top.transparency, m);
  surface.displacement = blend_displacement (&node, surface.displacement, top.displacement, c);
  inlay_channel_read_decal (&node, &(InlayBlend){ &base, &top, m, c, share }, &surface);
  if (observer != NULL && node.body->compilation->error == NULL)
    observer->blended (observer, &node, &base, &top, share);

  /* A decal higher up may use this one again in its own decal branch. */
  inlay_lowering_leave (&node);
  return surface;
}

/* This decal and all those under it through `base_reflectance` are one run. */
static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  g_autoptr (GArray) run = g_array_new (FALSE, FALSE, sizeof (Decal));
  const InlayIr first_leaf = inlay_ir_emit (node->builder, LEAF_COUNT, 0);
  InlayLowering lowest = *node;

  gather_run (&lowest, run);
  result->type = INLAY_DATA_REFLECTANCE;
  result->surface = inlay_lower_layers (node, inlay_input (&lowest, BASE_REFLECTANCE).surface,
                                        first_leaf, run->len, lower_layer, run);
}

const InlayNodeType inlay_decal_node = {
  .name = "decal",
  .label = N_ ("Decal"),
  .help = N_ ("Lays one surface on another, where a selector says. Each has its own colour, "
              "reflectance, transparency and displacement, and either may be a decal itself."),
  .keywords = N_ ("label sticker layer logo mask"),
  .family = INLAY_FAMILY_TREE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
