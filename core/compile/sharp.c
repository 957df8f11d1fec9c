#include "core/compile/sharp.h"

#include "core/assets/image/tones.h"
#include "core/compile/body.h"
#include "core/compile/rewrite.h"
#include "core/compile/state.h"

/* From a threshold to its masks, and from a mask to the footprint. */
#define MAX_STEPS 12
#define MAX_STEPS_IN_MASK 40
#define MAX_STEPS_IN_OPACITY 80
#define ALPHA 3
/* Of the range between an image's tones. */
#define SLIGHT_CHANGE 0.05f
/* Past those of any node's inputs. */
#define FIRST_KEY 4096

/* What stands in for each mask. */
typedef enum {
  LOW_TONE,
  HIGH_TONE,
  /* Itself at the sample's centre, unless it is an image of many tones. */
  CENTRE_IF_TWO_TONE,
  /* Inside a mask: the sample has no size. */
  NO_FOOTPRINT,
  /* Nor has it for noises, which are then found a second time. */
  POINT,
  N_STAND_INS,
} StandIn;

typedef struct {
  const InlayLowering *node;
  StandIn stand_in;
} Rewriting;

/* A threshold's result on the first stand-ins, so that a later threshold need not look inside. */
typedef struct {
  InlayIr on[NO_FOOTPRINT];
} Results;

static InlayIr replace_masks (const InlayLowering *node, InlayIr value, StandIn stand_in);

gboolean
inlay_ir_reads_file (const InlayBuilder *b, const InlayInstruction *lookup)
{
  if (lookup->op != INLAY_OP_IMAGE)
    return FALSE;

  const InlayInstruction *image = inlay_builder_get (b, lookup->operands[0]);
  const InlayInput *input =
      image->op == INLAY_OP_PARAMETER ? inlay_parameter_get_origin (image).input : NULL;

  return input != NULL && input->type == INLAY_DATA_FILE;
}

/* @results is NULL for a mask. */
static void
note (const InlayLowering *self, InlayIr value, const Results *results)
{
  if (inlay_builder_is_known (self->builder, value, NULL))
    return;
  if (self->body->masks == NULL)
    self->body->masks = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_hash_table_insert (self->body->masks, GUINT_TO_POINTER (value),
                       g_memdup2 (results, sizeof *results));
}

void
inlay_lowering_note_mask (const InlayLowering *self, InlayIr value)
{
  note (self, value, NULL);
}

static InlayTones
get_tones (const InlayLowering *node, InlayIr image)
{
  InlayCompilation *compilation = node->body->compilation;
  float index;

  if (inlay_lowering_get_assets (node) == NULL || compilation->error != NULL)
    return (InlayTones){ 0 };
  inlay_builder_is_known (node->builder, image, &index);

  InlayTexture *texture = compilation->textures->pdata[(guint) index];

  if (!g_hash_table_contains (compilation->tones, texture)) {
    const InlayTones found = inlay_texture_find_tones (texture);

    g_hash_table_insert (compilation->tones, texture, g_memdup2 (&found, sizeof found));
  }
  return *(InlayTones *) g_hash_table_lookup (compilation->tones, texture);
}

/* A parameter, so that another file compiles nothing. */
static InlayIr
describe_image (InlayBuilder *b, InlayIr image, StandIn use, guint channel, float number)
{
  const InlayInstruction *origin = inlay_builder_get (b, image);
  const guint key = FIRST_KEY + (origin->index * N_STAND_INS + use) * 4 + channel;

  return inlay_ir_parameter (b, inlay_parameter_get_origin (origin).node, key, number);
}

static InlayIr
get_tone (const InlayLowering *node, InlayIr image, StandIn tone, guint channel)
{
  const InlayTones tones = get_tones (node, image);

  return describe_image (node->builder, image, tone, channel,
                         (tone == LOW_TONE ? tones.low : tones.high)[channel]);
}

static InlayIr
scale_footprint (InlayBuilder *b, InlayInstruction lookup, guint channel, InlayIr factor)
{
  return inlay_ir_extract (b, inlay_ir_scale_footprint (b, lookup, factor), channel);
}

/* Where the sample spans both tones, a centre that falls between two texels takes the nearer. */
static InlayIr
read_centre_if_two_tone (const InlayLowering *node, InlayInstruction lookup, guint channel)
{
  InlayBuilder *b = node->builder;
  const InlayIr image = lookup.operands[0];
  const InlayTones tones = get_tones (node, image);
  const gboolean *is = tones.is_two_tone;
  /* Red, green and blue go together, and so share a lookup. */
  const gboolean is_two_tone = channel == ALPHA ? is[ALPHA] : is[0] && is[1] && is[2];
  const InlayIr centre = scale_footprint (
      b, lookup, channel,
      describe_image (b, image, CENTRE_IF_TWO_TONE, channel / ALPHA, is_two_tone ? 0 : 1));

  if (lookup.op == INLAY_OP_DRAWING)
    return centre;

  const InlayIr low = get_tone (node, image, LOW_TONE, channel);
  const InlayIr high = get_tone (node, image, HIGH_TONE, channel);
  const InlayIr middle = inlay_ir_times (b, inlay_ir_add (b, low, high), 0.5f);
  const InlayIr mean = inlay_ir_extract (b, inlay_builder_emit (b, lookup), channel);
  const InlayIr change = inlay_ir_abs (b, inlay_ir_subtract (b, mean, centre));
  const InlayIr slight = inlay_ir_times (b, inlay_ir_subtract (b, high, low), SLIGHT_CHANGE);

  return inlay_ir_mix (
      b, centre, inlay_ir_emit (b, SELECT, inlay_ir_emit (b, LESS, centre, middle), low, high),
      inlay_ir_clamp (b, inlay_ir_divide (b, change, slight), 0, 1));
}

static InlayIr
replace_channel (const Rewriting *self, InlayInstruction lookup, guint channel)
{
  InlayBuilder *b = self->node->builder;

  if (self->stand_in <= HIGH_TONE)
    return get_tone (self->node, lookup.operands[0], self->stand_in, channel);
  return self->stand_in == CENTRE_IF_TWO_TONE
             ? read_centre_if_two_tone (self->node, lookup, channel)
             : scale_footprint (b, lookup, channel, inlay_ir_constant (b, 0));
}

static gboolean
filters_noise (InlayOp op)
{
  return op == INLAY_OP_NOISE || op == INLAY_OP_PERLIN || op == INLAY_OP_NOISE_UNSEEN ||
         op == INLAY_OP_BLURRED_STEP || op == INLAY_OP_SECOND_STEP;
}

static InlayIr
find_stand_in (InlayIr value, gpointer user_data)
{
  const Rewriting *self = user_data;
  InlayBuilder *b = self->node->builder;
  const InlayInstruction *instruction = inlay_builder_get (b, value);
  GHashTable *masks = self->node->body->masks;
  const gboolean is_inside = self->stand_in >= NO_FOOTPRINT;
  gpointer results;

  if (instruction->type == INLAY_IR_QUAD)
    return filters_noise (instruction->op) && self->stand_in == POINT ? INLAY_IR_NONE : value;
  if (!is_inside && masks != NULL &&
      g_hash_table_lookup_extended (masks, GUINT_TO_POINTER (value), NULL, &results)) {
    if (results != NULL)
      return ((const Results *) results)->on[self->stand_in];
    return self->stand_in <= HIGH_TONE ? inlay_ir_constant (b, self->stand_in == HIGH_TONE)
                                       : replace_masks (self->node, value, NO_FOOTPRINT);
  }
  if (is_inside && instruction->op == INLAY_OP_INPUT &&
      instruction->index - INLAY_POINT_FOOTPRINT < 4)
    return inlay_ir_constant (b, 0);
  if (instruction->op != INLAY_OP_EXTRACT)
    return INLAY_IR_NONE;

  const InlayInstruction *lookup = inlay_builder_get (b, instruction->operands[0]);

  return lookup->op == INLAY_OP_DRAWING || inlay_ir_reads_file (b, lookup) ||
                 (is_inside && lookup->op == INLAY_OP_IMAGE)
             ? replace_channel (self, *lookup, instruction->index)
             : INLAY_IR_NONE;
}

static InlayIr
replace_masks (const InlayLowering *node, InlayIr value, StandIn stand_in)
{
  const InlayCompilation *compilation = node->body->compilation;

  /* A bevel blurs on purpose, and an exporter's target has filters of its own. */
  if (compilation->reads_nearby || compilation->observer != NULL)
    return value;
  if (node->body->masks == NULL && !compilation->has_images && stand_in != POINT)
    return value;
  return inlay_ir_rewrite (node->builder, value,
                           stand_in == POINT          ? MAX_STEPS_IN_OPACITY
                           : stand_in == NO_FOOTPRINT ? MAX_STEPS_IN_MASK
                                                      : MAX_STEPS,
                           find_stand_in, &(Rewriting){ node, stand_in });
}

/* The threshold at the sample's centre has the right mean, but is speckled. What filtering changes
 * of @x has a mean of zero, and scaled by the rise between the two tones it cancels the speckles.
 */
InlayIr
inlay_lowering_threshold (const InlayLowering *self, InlayThresholdFunc threshold, InlayIr x,
                          const InlayIr *limits)
{
  InlayBuilder *b = self->builder;
  const InlayIr plain = threshold (self, x, limits);
  const InlayIr centre = replace_masks (self, x, CENTRE_IF_TWO_TONE);

  if (centre == x)
    return plain;

  const InlayIr low = replace_masks (self, x, LOW_TONE);
  const InlayIr high = replace_masks (self, x, HIGH_TONE);
  const InlayIr from = threshold (self, low, limits);
  const InlayIr to = threshold (self, high, limits);
  const InlayIr span = inlay_ir_subtract (b, high, low);
  const InlayIr rise = inlay_ir_divide (b, inlay_ir_subtract (b, to, from), span);
  const InlayIr change = inlay_ir_subtract (b, x, centre);
  const InlayIr at_centre = threshold (self, centre, limits);
  /* A bump must stay filtered. */
  const InlayIr mean = inlay_ir_with_slopes_of (
      b, inlay_ir_clamp (b, inlay_ir_mad (b, rise, change, at_centre), 0, 1), plain);

  note (self, mean, &(Results){ { from, to, at_centre } });
  return mean;
}

InlayIr
inlay_lowering_sharpen_if_masked (const InlayLowering *self, InlayIr value)
{
  const InlayState *state = self->body->compilation->state;

  return state != NULL && inlay_state_is_masked (state) ? replace_masks (self, value, POINT)
                                                        : value;
}
