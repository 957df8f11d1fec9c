#include "core/compile/channels.h"

#include "core/compile/body.h"
#include "core/compile/decal-measures.h"
#include "core/compile/nearest-pbr.h"
#include "core/graph/expansion.h"

static const struct {
  const char *name;
  gboolean is_color;
} kinds[INLAY_N_CHANNELS] = {
  [INLAY_CHANNEL_ALBEDO] = { "albedo", TRUE },
  [INLAY_CHANNEL_EMISSION] = { "emission", TRUE },
  [INLAY_CHANNEL_LIT] = { "lit", FALSE },
  [INLAY_CHANNEL_COLOR] = { "color", TRUE },
  [INLAY_CHANNEL_ROUGHNESS] = { "roughness", FALSE },
  [INLAY_CHANNEL_METALNESS] = { "metal", FALSE },
  [INLAY_CHANNEL_SPECULAR] = { "specular", FALSE },
  [INLAY_CHANNEL_SPECULAR_COLOR] = { "specular_color", TRUE },
  [INLAY_CHANNEL_IOR] = { "ior", FALSE },
  [INLAY_CHANNEL_ANISOTROPY] = { "anisotropy", FALSE },
  [INLAY_CHANNEL_GRAIN] = { "grain", FALSE },
  [INLAY_CHANNEL_TRANSMISSION] = { "transmission", FALSE },
  [INLAY_CHANNEL_TRANSMISSION_COLOR] = { "transmission_color", TRUE },
  [INLAY_CHANNEL_THIN_WALLED] = { "thin_walled", FALSE },
  [INLAY_CHANNEL_COAT] = { "coat", FALSE },
  [INLAY_CHANNEL_COAT_COLOR] = { "coat_color", TRUE },
  [INLAY_CHANNEL_COAT_ROUGHNESS] = { "coat_roughness", FALSE },
  [INLAY_CHANNEL_FUZZ] = { "fuzz", FALSE },
  [INLAY_CHANNEL_FUZZ_COLOR] = { "fuzz_color", TRUE },
  [INLAY_CHANNEL_FUZZ_ROUGHNESS] = { "fuzz_roughness", FALSE },
  [INLAY_CHANNEL_OPACITY] = { "opacity", FALSE },
  [INLAY_CHANNEL_THROUGH] = { "through", FALSE },
  [INLAY_CHANNEL_HEIGHT] = { "height", FALSE },
  [INLAY_CHANNEL_NORMAL] = { "normal", FALSE },
  [INLAY_CHANNEL_POSITION] = { "position", FALSE },
  [INLAY_CHANNEL_SELECTOR] = { "selector", FALSE },
  [INLAY_CHANNEL_WEIGHT] = { "weight", FALSE },
  [INLAY_CHANNEL_MASK] = { "mask", FALSE },
  [INLAY_CHANNEL_HIDDEN] = { "hidden", TRUE },
  [INLAY_CHANNEL_BLEEDING] = { "bleeding", TRUE },
  [INLAY_CHANNEL_STRETCHED] = { "stretched", TRUE },
  [INLAY_CHANNEL_COARSE] = { "coarse", TRUE },
  [INLAY_CHANNEL_SRGB_RELIEF] = { "srgb_relief", TRUE },
};

const char *
inlay_channel_kind_get_name (InlayChannelKind kind)
{
  return kinds[kind].name;
}

gboolean
inlay_channel_kind_is_color (InlayChannelKind kind)
{
  return kinds[kind].is_color;
}

guint
inlay_channel_kind_get_size (InlayChannelKind kind)
{
  return kinds[kind].is_color || kind == INLAY_CHANNEL_GRAIN ? 3 : 1;
}

static void
read_batch (InlayBuilder *b, InlayIr start, const InlayChannel *channel, InlaySurface *surface)
{
  const InlaySurface reflectance = *surface;
  InlayIr3 *const places[] = { &surface->glow, &surface->emission, &surface->diffuse };
  guint next = 0;

  surface->glow = surface->emission = surface->diffuse = inlay_ir3_constant (b, 0, 0, 0);
  for (guint i = 0; i < channel->batch_length; i++) {
    const InlayIr3 value = inlay_nearest_pbr (b, start, &reflectance, channel->batch[i]);

    for (guint j = 0; j < inlay_channel_kind_get_size (channel->batch[i]); j++, next++) {
      g_assert (next < INLAY_CHANNEL_BATCH_SIZE);
      places[next / 3]->at[next % 3] = value.at[j];
    }
  }
}

gboolean
inlay_channel_kind_is_of_decal (InlayChannelKind kind)
{
  return kind >= INLAY_CHANNEL_SELECTOR;
}

gboolean
inlay_channel_kind_is_overlay (InlayChannelKind kind)
{
  return kind >= INLAY_CHANNEL_HIDDEN;
}

static InlayIr3
read_value (InlayBuilder *b, InlayIr start, const InlaySurface *surface, InlayChannelKind kind)
{
  if (kind < INLAY_CHANNEL_OPACITY)
    return inlay_nearest_pbr (b, start, surface, kind);
  if (!inlay_channel_kind_is_overlay (kind))
    return inlay_ir3_constant (b, 0, 0, 0);

  const InlayIr3 color = inlay_nearest_pbr (b, start, surface, INLAY_CHANNEL_COLOR);

  return inlay_ir3_each (b, inlay_ir_add, color, surface->glow);
}

void
inlay_channel_read_reflectance (const InlayLowering *node, InlayIr start, InlaySurface *surface)
{
  const InlayChannel *channel = node->body->compilation->channel;

  if (channel == NULL)
    return;
  if (channel->batch != NULL) {
    read_batch (node->builder, start, channel, surface);
    return;
  }

  surface->glow = read_value (node->builder, start, surface, channel->kind);
  surface->emission = surface->diffuse = inlay_ir3_constant (node->builder, 0, 0, 0);
}

static InlayIr3
restyle_value (InlayBuilder *b, InlayChannelKind kind, InlayIr3 value, InlayIr3 unlit,
               const InlayRestyle *restyle)
{
  const InlayIr3 lit =
      inlay_ir3_each (b, inlay_ir_subtract, inlay_ir3_constant (b, 1, 1, 1), unlit);
  const gboolean has_color = restyle->color.at[0] != INLAY_IR_NONE;

  if (has_color && (kind == INLAY_CHANNEL_ALBEDO || kind == INLAY_CHANNEL_COLOR))
    return inlay_ir3_each (b, inlay_ir_multiply, lit, inlay_ir3_clamp (b, restyle->color, 0, 1));
  if (has_color && kind == INLAY_CHANNEL_TRANSMISSION_COLOR)
    return inlay_ir3_clamp (b, restyle->color, 0, 1);
  if (has_color && kind == INLAY_CHANNEL_EMISSION)
    return inlay_restyle_glow (b, value, unlit, restyle->color);
  if (restyle->roughness != INLAY_IR_NONE && kind == INLAY_CHANNEL_ROUGHNESS)
    return inlay_ir3_each (b, inlay_ir_add, inlay_ir3_scale (b, lit, restyle->roughness), unlit);
  if (restyle->metalness != INLAY_IR_NONE && kind == INLAY_CHANNEL_METALNESS)
    return inlay_ir3_scale (b, lit, restyle->metalness);
  if (restyle->metalness != INLAY_IR_NONE && kind == INLAY_CHANNEL_TRANSMISSION)
    return inlay_ir3_scale (b, value, inlay_ir_complement (b, restyle->metalness));
  if ((restyle->roughness != INLAY_IR_NONE || restyle->metalness != INLAY_IR_NONE) &&
      kind == INLAY_CHANNEL_SPECULAR)
    return inlay_ir3_select (b, inlay_ir_is_positive (b, value.at[0]), value, lit);
  return value;
}

void
inlay_channel_restyle (const InlayLowering *node, const InlayRestyle *restyle,
                       InlaySurface *surface)
{
  const InlayChannel *channel = node->body->compilation->channel;
  InlayIr3 *const places[] = { &surface->glow, &surface->emission, &surface->diffuse };

  if (channel->batch == NULL) {
    surface->glow =
        restyle_value (node->builder, channel->kind, surface->glow, surface->unlit, restyle);
    return;
  }
  for (guint i = 0, first = 0; i < channel->batch_length; i++) {
    const guint size = inlay_channel_kind_get_size (channel->batch[i]);
    InlayIr3 value;

    for (guint j = 0; j < 3; j++)
      value.at[j] = places[(first + j % size) / 3]->at[(first + j % size) % 3];
    value = restyle_value (node->builder, channel->batch[i], value, surface->unlit, restyle);
    for (guint j = 0; j < size; j++, first++)
      places[first / 3]->at[first % 3] = value.at[j];
  }
}

static InlayIr3
facing_normal (InlayBuilder *b, const InlaySurface *surface)
{
  const InlayIr3 normal = inlay_displacement_get_normal (b, &surface->displacement);
  const InlayIr3 view = inlay_ir3_input (b, INLAY_POINT_VIEW);
  /* Relief turns the one normal away, and moving the surface the other. Near a silhouette a smooth
   * normal also turns a little past the viewer. */
  const InlayIr facing =
      inlay_ir_max (b, inlay_ir3_dot (b, inlay_ir3_input (b, INLAY_POINT_NORMAL), view),
                    inlay_ir3_dot (b, inlay_ir3_normalize (b, normal), view));
  const InlayIr from_behind = inlay_ir_emit (b, LESS, facing, inlay_ir_constant (b, -0.1f));

  return inlay_ir3_select (b, from_behind, inlay_ir3_scale (b, normal, inlay_ir_constant (b, -1)),
                           normal);
}

static InlayIr3
read_surface (InlayBuilder *b, const InlaySurface *surface, InlayChannelKind kind)
{
  switch (kind) {
  case INLAY_CHANNEL_OPACITY:
    return surface->transparency.opacity;
  case INLAY_CHANNEL_THROUGH:
    return surface->transparency.through;
  case INLAY_CHANNEL_HEIGHT:
    return inlay_ir3_all (surface->displacement.height);
  case INLAY_CHANNEL_NORMAL:
    return facing_normal (b, surface);
  case INLAY_CHANNEL_POSITION:
    return inlay_ir3_each (b, inlay_ir_add, inlay_ir3_input (b, INLAY_POINT_POSITION),
                           surface->displacement.shift);
  default:
    return surface->glow;
  }
}

static gboolean
rides_in_emission (const InlayChannel *channel)
{
  return channel->kind == INLAY_CHANNEL_SELECTOR || channel->kind == INLAY_CHANNEL_WEIGHT ||
         channel->branch != INLAY_BRANCH_WHOLE;
}

static InlayIr3
read_blend (InlayBuilder *b, const InlayBlend *blend, const InlayChannel *channel)
{
  if (channel->kind == INLAY_CHANNEL_SELECTOR)
    return inlay_ir3_all (blend->selector);
  if (channel->kind == INLAY_CHANNEL_WEIGHT)
    return inlay_ir3_all (blend->weight);
  return read_surface (b, channel->branch == INLAY_BRANCH_BASE ? blend->base : blend->top,
                       channel->kind);
}

InlayDecalStart
inlay_channel_start_decal (const InlayLowering *node)
{
  const GArray *measured = node->body->compilation->measured;

  return (InlayDecalStart){ inlay_builder_get_length (node->builder),
                            measured != NULL ? measured->len : 0 };
}

static gboolean
is_chosen (const InlayChannel *channel, const InlayNode *decal)
{
  g_autofree char *path = channel->by_path ? inlay_expanded_node_get_path (decal) : NULL;

  return channel->decal == NULL ||
         g_str_equal (path ?: inlay_node_get_name (decal), channel->decal);
}

void
inlay_channel_read_decal (const InlayLowering *node, const InlayBlend *blend, InlaySurface *surface)
{
  const InlayChannel *channel = node->body->compilation->channel;
  InlayBuilder *b = node->builder;

  if (node->body->compilation->decals != NULL)
    g_hash_table_add (node->body->compilation->decals, (gpointer) inlay_node_get_name (node->node));
  if (node->body->compilation->measured != NULL)
    inlay_measure_decal (node, blend, surface);
  if (channel == NULL || (channel->decal == NULL && !inlay_channel_kind_is_overlay (channel->kind)))
    return;

  /* A value, so that the chosen layer keeps the structure of its kind. No input has this key. */
  const InlayIr3 chosen = inlay_ir3_all (
      inlay_ir_parameter (b, node->node, G_MAXUINT, is_chosen (channel, node->node)));

  if (inlay_channel_kind_is_overlay (channel->kind)) {
    inlay_mark_decal_fault (node, blend, chosen.at[0], surface);
  } else if (channel->kind == INLAY_CHANNEL_MASK) {
    surface->glow =
        inlay_ir3_mix (b, blend->base->glow,
                       inlay_ir3_each (b, inlay_ir_max, blend->top->glow, chosen), blend->share);
  } else if (rides_in_emission (channel)) {
    const InlayIr3 others = blend->borrows ? blend->base->emission
                                           : inlay_ir3_each (b, inlay_ir_add, blend->base->emission,
                                                             blend->top->emission);

    surface->emission = inlay_ir3_select (
        b, inlay_ir_is_positive (b, blend->selector),
        inlay_ir3_mix (b, others, read_blend (b, blend, channel), chosen), blend->base->emission);
  }
}

static InlayIr3
transform (InlayBuilder *b, const InlayChannel *channel, InlayIr3 value)
{
  InlayIr3 result, offset;

  for (guint row = 0; row < 3; row++) {
    InlayIr numbers[4];

    for (guint column = 0; column < 4; column++)
      numbers[column] =
          inlay_ir_parameter (b, channel, 4 * row + column, channel->transform[row][column]);
    result.at[row] = inlay_ir3_dot (b, value, (InlayIr3){ { numbers[0], numbers[1], numbers[2] } });
    offset.at[row] = numbers[3];
  }
  if (channel->kind == INLAY_CHANNEL_NORMAL)
    result = inlay_ir3_scale (
        b, inlay_ir3_normalize (b, result),
        inlay_ir_parameter (b, channel, 12,
                            channel->normal_scale != 0 ? channel->normal_scale : 1));
  return inlay_ir3_each (b, inlay_ir_add, result, offset);
}

static InlayTransparency
cover (InlayBuilder *b, InlayCoverage coverage, InlayIr3 opacity)
{
  InlayIr alpha = inlay_ir3_luminance (b, opacity);

  if (coverage == INLAY_COVERAGE_HARD)
    alpha = inlay_ir_from_boolean (
        b, inlay_ir_emit (b, LESS_EQUAL, inlay_ir_constant (b, 0.5f), alpha));
  else if (coverage == INLAY_COVERAGE_FULL)
    alpha = inlay_ir_constant (b, 1);
  return inlay_transparency_from_alpha (b, inlay_ir3_all (alpha), inlay_ir3_constant (b, 0, 0, 0));
}

void
inlay_channel_finish (const InlayLowering *root, InlaySurface *surface)
{
  const InlayChannel *channel = root->body->compilation->channel;
  InlayBuilder *b = root->builder;

  if (channel == NULL || channel->batch != NULL)
    return;

  if (inlay_channel_kind_is_overlay (channel->kind))
    surface->glow = inlay_paint_decal_faults (b, surface);
  surface->glow =
      rides_in_emission (channel) ? surface->emission : read_surface (b, surface, channel->kind);
  if (channel->transform != NULL)
    surface->glow = transform (b, channel, surface->glow);
  else if (channel->kind == INLAY_CHANNEL_NORMAL)
    surface->glow = inlay_ir3_normalize (b, surface->glow);
  surface->emission = inlay_ir3_constant (b, 0, 0, 0);
  if (channel->coverage != INLAY_COVERAGE_AS_IT_IS)
    surface->transparency = cover (b, channel->coverage, surface->transparency.opacity);
}
