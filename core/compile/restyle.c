#include "core/compile/restyle.h"

#include "core/compile/body.h"
#include "core/compile/channel-lowering.h"
#include "core/compile/layers.h"

/* The variables of a replay, after those that hold its result. */
enum {
  PLAY = INLAY_SURFACE_N_VALUES,
  N_PLAYS,
  /* The bits of PLAY that no decal has read yet. */
  CHOICES,
  WEIGHT,
  N_VARIABLES,
};

static InlayIr
load (InlayBuilder *b, const InlayReplay *self, guint variable)
{
  return inlay_ir_emit_at (b, LOAD, self->first_variable + variable, 0);
}

static void
store (InlayBuilder *b, const InlayReplay *self, guint variable, InlayIr value)
{
  inlay_ir_emit_at (b, STORE, self->first_variable + variable, value);
}

InlayReplay
inlay_replay_begin (const InlayLowering *node)
{
  InlayCompilation *compilation = node->body->compilation;
  InlayBuilder *b = node->builder;
  const InlayIr one = inlay_ir_constant (b, 1);

  /* These do not light leaves. */
  if (compilation->channel != NULL || (compilation->observer != NULL && compilation->live == NULL))
    return (InlayReplay){ 0 };

  /* What is lowered in the loop cannot be used after it. */
  const InlayReplay self = { INLAY_FIRST_REPLAY_VARIABLE + compilation->n_replays++ * N_VARIABLES,
                             inlay_body_set_outputs_aside (node->body) };

  store (b, &self, PLAY, inlay_ir_constant (b, 0));
  inlay_ir_emit (b, LOOP, 0);
  store (b, &self, CHOICES, load (b, &self, PLAY));
  store (b, &self, N_PLAYS, one);
  store (b, &self, WEIGHT, one);
  return self;
}

InlaySurface
inlay_replay_end (const InlayLowering *node, const InlayReplay *self, InlaySurface surface)
{
  InlayBuilder *b = node->builder;

  if (self->first_variable == 0)
    return surface;

  const InlayIr next = inlay_ir_plus (b, load (b, self, PLAY), 1);

  inlay_surface_store (b, self->first_variable, surface);
  store (b, self, PLAY, next);
  inlay_ir_emit (b, WHILE, inlay_ir_emit (b, LESS, next, load (b, self, N_PLAYS)));
  inlay_ir_emit (b, END_LOOP, 0);

  node->body->compilation->n_replays--;
  inlay_body_restore_outputs (node->body, self->outer_values);
  return inlay_surface_load (b, self->first_variable);
}

InlayIr
inlay_replay_get_weight (InlayBuilder *b, const InlayReplay *self)
{
  return self->first_variable != 0 ? load (b, self, WEIGHT) : inlay_ir_constant (b, 1);
}

gboolean
inlay_lowering_is_replayed (const InlayLowering *node)
{
  return node->body->compilation->n_replays > 0;
}

/* Returns how far this play's leaves are restyled, and weights them. */
static InlayIr
choose (InlayBuilder *b, const InlayReplay *self, InlayIr first_leaf, InlayIr3 share)
{
  const InlayIr3 white = inlay_ir3_constant (b, 1, 1, 1);
  const InlayIr amount = inlay_ir3_luminance (b, share);
  const InlayIr n_plays = load (b, self, N_PLAYS);
  const InlayIr splits = inlay_ir_emit (
      b, AND,
      inlay_ir_is_positive (b, inlay_ir_multiply (b, amount, inlay_ir_complement (b, amount))),
      inlay_ir_emit (b, LESS, n_plays, inlay_ir_constant (b, 1 << INLAY_MAX_SOFT_RESTYLES)));
  const InlayIr choices = load (b, self, CHOICES);
  const InlayIr rest = inlay_ir_floor (b, inlay_ir_times (b, choices, 0.5f));
  const InlayIr is_new =
      inlay_ir_multiply (b, inlay_ir_from_boolean (b, splits),
                         inlay_ir_subtract (b, choices, inlay_ir_times (b, rest, 2)));
  const InlayIr3 weight =
      inlay_ir3_select (b, splits,
                        inlay_ir3_select (b, inlay_ir_is_positive (b, is_new), share,
                                          inlay_ir3_each (b, inlay_ir_subtract, white, share)),
                        white);

  store (b, self, CHOICES, inlay_ir_emit (b, SELECT, splits, rest, choices));
  store (b, self, N_PLAYS,
         inlay_ir_emit (b, SELECT, splits, inlay_ir_times (b, n_plays, 2), n_plays));
  store (b, self, WEIGHT,
         inlay_ir_multiply (b, load (b, self, WEIGHT), inlay_ir_complement (b, is_new)));
  inlay_ir_emit (b, LEAF_FADE, first_leaf, weight.at[0], weight.at[1], weight.at[2]);
  return inlay_ir_emit (b, SELECT, splits, is_new, amount);
}

void
inlay_restyle_leaves (const InlayLowering *node, const InlayReplay *replay, InlayIr first_leaf,
                      const InlayRestyle *restyle, InlayIr3 share)
{
  InlayBuilder *b = node->builder;
  const InlayIr zero = inlay_ir_constant (b, 0);
  const InlayIr amount = replay != NULL && replay->first_variable != 0
                             ? choose (b, replay, first_leaf, share)
                             : share.at[0];
  const gboolean has_color = restyle->color.at[0] != INLAY_IR_NONE;
  const gboolean has_roughness = restyle->roughness != INLAY_IR_NONE;
  const gboolean has_metalness = restyle->metalness != INLAY_IR_NONE;
  const InlayIr3 color =
      has_color ? inlay_ir3_clamp (b, restyle->color, 0, 1) : inlay_ir3_all (zero);

  inlay_ir_emit (b, LEAF_RESTYLE, first_leaf, color.at[0], color.at[1], color.at[2],
                 has_color ? amount : zero, has_roughness ? restyle->roughness : zero,
                 has_roughness ? amount : zero, has_metalness ? restyle->metalness : zero,
                 has_metalness ? amount : zero);
}

InlaySurface
inlay_restyle_surface (const InlayLowering *node, InlaySurface surface, const InlayRestyle *restyle)
{
  InlayBuilder *b = node->builder;

  if (node->body->compilation->channel != NULL)
    inlay_channel_restyle (node, restyle, &surface);
  else if (restyle->color.at[0] != INLAY_IR_NONE)
    surface.glow = inlay_restyle_glow (b, surface.glow, surface.unlit, restyle->color);
  return surface;
}

InlayIr3
inlay_restyle_glow (InlayBuilder *b, InlayIr3 glow, InlayIr3 unlit, InlayIr3 color)
{
  return inlay_ir3_select (b, inlay_ir_is_positive (b, inlay_ir3_luminance (b, unlit)),
                           inlay_ir3_each (b, inlay_ir_multiply, unlit, color), glow);
}
