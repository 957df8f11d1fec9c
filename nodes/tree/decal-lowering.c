/* docs/decals.md states the rules, under the same letters. */
#include "core/compile/body.h"
#include "core/compile/channel-lowering.h"
#include "core/compile/layers.h"
#include "core/compile/sharp.h"
#include "nodes/tree/decal.h"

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
  const InlayIr strength = inlay_ir_clamp (b, inlay_input_float (&placed, STRENGTH), 0, 1);
  const InlayIr m = inlay_ir_multiply (b, inlay_ir_multiply (b, selector, strength), coverage);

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
  if (inlay_input_setting (node, CHANNELS) == ALL)
    m = inlay_ir_multiply (node->builder, m, lower_presence (node, branch, depth));
  if (inlay_input_is_empty (node, DECAL_TRANSPARENCY))
    return m;

  const InlayTerm own = inlay_slot_lower (node, branch->transparency, INLAY_DATA_TRANSPARENCY);

  return inlay_ir_multiply (node->builder, m,
                            inlay_ir3_luminance (node->builder, own.transparency.opacity));
}

static gboolean
acts_on_transparency (const InlayLowering *node)
{
  return inlay_input_setting (node, CHANNELS) == ALL ||
         !inlay_input_is_empty (node, DECAL_TRANSPARENCY);
}

/* The decal's share of the shaded colour. */
static InlayIr3
color_share (const InlayLowering *node, const InlaySurface *base, InlayIr c)
{
  InlayBuilder *b = node->builder;
  InlayIr3 share = inlay_ir3_all (c);

  if (inlay_input_setting (node, COLOR_MODE) == OVER && acts_on_transparency (node))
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

/* r */
static InlayIr
lower_relief_weight (InlayLowering *node, InlayIr c)
{
  const InlayIr relief = inlay_input_float (node, BASE_RELIEF);

  return inlay_ir_mix (node->builder, inlay_ir_constant (node->builder, 1), relief, c);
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
  top->unlit = inlay_ir3_scale (b, top->unlit, front);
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

static gboolean
has_finish (const InlayLowering *node)
{
  return !inlay_input_is_empty (node, DECAL_ROUGHNESS) ||
         !inlay_input_is_empty (node, DECAL_METALLIC);
}

static gboolean
restyles_base (const InlayLowering *node)
{
  return inlay_input_setting (node, CHANNELS) == FILLED &&
         (has_finish (node) || !inlay_input_is_empty (node, DECAL_COLOR));
}

static InlayIr
read_finish (InlayLowering *placed, guint input)
{
  return inlay_input_is_empty (placed, input)
             ? INLAY_IR_NONE
             : inlay_ir_clamp (placed->builder, inlay_input_float (placed, input), 0, 1);
}

static InlayRestyle
read_restyle (const InlayLowering *node, const InlayContext *branch)
{
  InlayLowering placed = *node;
  InlayRestyle restyle = { .color = inlay_ir3_all (INLAY_IR_NONE) };

  placed.context = *branch;
  restyle.roughness = read_finish (&placed, DECAL_ROUGHNESS);
  restyle.metalness = read_finish (&placed, DECAL_METALLIC);
  if (inlay_input_setting (node, CHANNELS) == FILLED && !inlay_input_is_empty (node, DECAL_COLOR))
    restyle.color = inlay_input_numbers (&placed, DECAL_COLOR);
  return restyle;
}

/* The decal branch, with its leaves on the stack and the base's faded. */
typedef struct {
  const InlayContext *context;
  const InlayReplay *replay;
  InlayIr first_leaf;
  InlayIr3 share;
  /* NULL if it replaces no input. */
  const InlayRestyle *restyle;
} Branch;

static InlaySurface
lower_own_branch (const InlayLowering *node, const Branch *branch)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 white = inlay_ir3_constant (b, 1, 1, 1);

  /* The base's leaves fade first, so that those that the decal hides leave the stack. */
  fade_leaves (b, branch->first_leaf, inlay_ir3_each (b, inlay_ir_subtract, white, branch->share));

  const InlayIr first_leaf = inlay_ir_emit (b, LEAF_COUNT, 0);
  const InlayReplay finish =
      branch->restyle != NULL ? inlay_replay_begin (node) : (InlayReplay){ 0 };
  InlaySurface top = inlay_replay_end (
      node, &finish, inlay_input_surface (node, DECAL_REFLECTANCE, *branch->context));

  if (branch->restyle != NULL) {
    inlay_restyle_leaves (node, NULL, first_leaf, branch->restyle, white);
    top = inlay_restyle_surface (node, top, branch->restyle);
  }

  const InlayIr shown = inlay_ir_multiply (b, show_back (node, branch->context, &top),
                                           inlay_replay_get_weight (b, branch->replay));

  fade_leaves (b, first_leaf, inlay_ir3_scale (b, branch->share, shown));
  return top;
}

/* The base again, with the filled slots in place of its own. */
static InlaySurface
lower_borrowed_branch (const InlayLowering *node, const Branch *branch, InlaySurface top)
{
  InlayLowering placed = *node;

  placed.context = *branch->context;

  const InlaySurface own = inlay_context_surface (&placed).surface;

  top.transparency = own.transparency;
  top.displacement = own.displacement;
  if (branch->restyle == NULL)
    return top;
  inlay_restyle_leaves (node, branch->replay, branch->first_leaf, branch->restyle, branch->share);
  return inlay_restyle_surface (node, top, branch->restyle);
}

/* A masked pass needs @m unfiltered, but only where the decal may change what is discarded. */
static InlayIr
sharpen_cut_out (const InlayLowering *node, const InlaySurface *base, InlayIr m)
{
  InlayBuilder *b = node->builder;
  const InlayIr sharp =
      acts_on_transparency (node) ? inlay_lowering_sharpen_if_masked (node, m) : m;

  if (sharp == m || inlay_input_setting (node, TRANSPARENCY_MODE) == MIX)
    return sharp;

  const InlayIr opacity = inlay_ir3_luminance (b, base->transparency.opacity);

  return inlay_ir_emit (b, SELECT, inlay_ir_emit (b, LESS, opacity, inlay_ir_constant (b, 0.999f)),
                        sharp, m);
}

typedef struct {
  /* Of Decal, from the top. */
  const GArray *decals;
  InlayReplay replay;
} Run;

static InlaySurface
lower_layer (InlayLayer *layer, InlayLowering node, guint index, gpointer user_data)
{
  const Run *run = user_data;
  InlayBuilder *b = node.builder;
  InlayObserver *observer = node.body->compilation->observer;

  node = visit_layer (node, run->decals, index);

  const InlayDecalStart start = inlay_channel_start_decal (&node);
  const InlayContext context = decal_context (&node);
  const InlayIr filtered = lower_selector (layer, &node, &context);
  InlayIr first_leaf;
  const InlaySurface base = inlay_layer_get_beneath (layer, &first_leaf);
  const InlayIr m = sharpen_cut_out (&node, &base, filtered);
  const InlayIr c = lower_blend_weight (&node, &context, m, 0);
  const InlayRestyle restyle = read_restyle (&node, &context);
  Branch branch = { .context = &context,
                    .replay = &run->replay,
                    .first_leaf = first_leaf,
                    .restyle = restyles_base (&node) || has_finish (&node) ? &restyle : NULL };
  const InlayIr3 share = branch.share = color_share (&node, &base, c);
  const gboolean borrows = inlay_input_setting (&node, CHANNELS) == FILLED;
  InlaySurface top =
      borrows ? lower_borrowed_branch (&node, &branch, base) : lower_own_branch (&node, &branch);
  InlaySurface surface = base;

  top.displacement = turn_relief (&node, &context, top.displacement);
  surface.glow = inlay_ir3_cover (b, base.glow, top.glow, share);
  surface.emission = inlay_ir3_cover (b, base.emission, top.emission, share);
  surface.diffuse = inlay_ir3_cover (b, base.diffuse, top.diffuse, share);
  surface.unlit = inlay_ir3_mix (b, base.unlit, top.unlit, share);
  if (acts_on_transparency (&node))
    surface.transparency = blend_transparency (&node, base.transparency, top.transparency, m);

  const InlayIr r = lower_relief_weight (&node, c);
  const InlayBlend blend = { &base, &top,          m, c, share, borrows, r, context.space,
                             start, branch.restyle };

  surface.displacement = inlay_displacement_sum (b, &base.displacement, r, &top.displacement, c);
  inlay_channel_read_decal (&node, &blend, &surface);
  if (observer != NULL && node.body->compilation->error == NULL)
    observer->blended (observer, &node, &blend);

  /* A decal higher up may use this one again in its own decal branch. */
  inlay_lowering_leave (&node);
  return surface;
}

static gboolean
any_restyles_base (const InlayLowering *node, const GArray *decals)
{
  for (guint i = 0; i < decals->len; i++) {
    const InlayLowering layer = visit_layer (*node, decals, i);

    if (restyles_base (&layer))
      return TRUE;
  }
  return FALSE;
}

/* This decal and all those under it through `base_reflectance` are one run. */
void
inlay_decal_lower (InlayLowering *node, guint output, InlayTerm *result)
{
  g_autoptr (GArray) decals = g_array_new (FALSE, FALSE, sizeof (Decal));
  InlayLowering lowest = *node;
  Run run = { .decals = decals };

  gather_run (&lowest, decals);
  if (any_restyles_base (node, decals))
    run.replay = inlay_replay_begin (node);

  const InlayIr first_leaf = inlay_ir_emit (node->builder, LEAF_COUNT, 0);
  const InlaySurface bottom = inlay_input (&lowest, BASE_REFLECTANCE).surface;

  result->type = INLAY_DATA_REFLECTANCE;
  result->surface = inlay_replay_end (
      node, &run.replay,
      inlay_lower_layers (node, bottom, first_leaf, decals->len, lower_layer, &run));
}
