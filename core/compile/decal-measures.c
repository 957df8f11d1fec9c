#include "core/compile/decal-measures.h"

#include "core/assets/surface/surface.h"
#include "core/compile/body.h"
#include "core/compile/sharp.h"

#define DEFAULT_STRETCH 2
#define DEFAULT_PIXELS_ACROSS 500
#define MAX_DERIVED_SPACES 64
#define NO_IMAGE_DENSITY 1e15f

G_STATIC_ASSERT (INLAY_POINT_DECAL < INLAY_N_POINT_INPUTS);

float
inlay_decal_limits_get_stretch (const InlayDecalLimits *self)
{
  return self->stretch > 0 ? self->stretch : DEFAULT_STRETCH;
}

float
inlay_decal_limits_get_density (const InlayDecalLimits *self, float size)
{
  const float across = self->pixels_across > 0 ? self->pixels_across : DEFAULT_PIXELS_ACROSS;

  return MAX (across / MAX (size, 1e-9f), self->pixels_per_metre);
}

/* The decal's space, as it would be with every node's @setting on. */
static InlaySpace
lower_space_with (const InlayLowering *node, const InlayBlend *blend, const char *setting)
{
  InlayBody *body = node->body;
  GHashTable *lowered = inlay_body_set_outputs_aside (body);

  body->compilation->forced_setting = setting;

  const InlaySpace space = inlay_slot_lower (node, blend->space, INLAY_DATA_SPACE).space;

  body->compilation->forced_setting = NULL;
  inlay_body_restore_outputs (body, lowered);
  return space;
}

static InlaySpace
lower_space (const InlayLowering *node, const InlayBlend *blend)
{
  return inlay_slot_lower (node, blend->space, INLAY_DATA_SPACE).space;
}

static gboolean
has_own_space (const InlayLowering *node, const InlayBlend *blend)
{
  return blend->space != node->context.space;
}

/* The slot of the space that lays the decal on the mesh. What is tiled, scaled or warped from that
 * is so on purpose. @placing is a visit to its node, which may be NULL. */
static const InlaySlot *
find_placement (const InlayLowering *node, const InlayBlend *blend, InlayLowering *placing)
{
  const InlaySlot *slot = blend->space, *next = slot;

  *placing = (InlayLowering){ 0 };
  for (guint i = 0; next != NULL && i < MAX_DERIVED_SPACES; i++) {
    guint input;

    *placing = inlay_slot_visit (node, slot = next, &input);
    placing->node = placing->node != NULL ? inlay_input_get_link (placing, input) : NULL;

    const int source =
        placing->node != NULL
            ? inlay_node_type_find_input (inlay_node_get_node_type (placing->node), "space")
            : -1;

    next = source >= 0 ? inlay_input_slot (placing, source, &placing->context, NULL) : NULL;
  }
  return slot;
}

/* A box with no clip is meant for every surface, however far behind another that lies. */
static gboolean
goes_all_over (const InlayLowering *node, const InlayBlend *blend)
{
  InlayLowering placing;

  find_placement (node, blend, &placing);

  const InlayNodeType *type = placing.node != NULL ? inlay_node_get_node_type (placing.node) : NULL;

  return type != NULL && type->form == INLAY_FORM_BOX &&
         !inlay_input_setting (&placing, inlay_node_type_find_input (type, "clip"));
}

static InlayIr
measure_shade (const InlayLowering *node, const InlayBlend *blend)
{
  InlayBuilder *b = node->builder;
  InlayMesh *mesh = node->body->compilation->mesh;

  if (!has_own_space (node, blend) || mesh == NULL || goes_all_over (node, blend) ||
      inlay_mesh_get_undivided (mesh)->n_triangles > INLAY_SURFACE_MAX_TRIANGLES)
    return inlay_ir_constant (b, 0);

  const InlaySpace first = lower_space_with (node, blend, "first_surface");

  return inlay_ir_complement (b,
                              inlay_ir_from_boolean (b, inlay_ir_is_positive (b, first.coverage)));
}

/* The most and the least that (@u · @width, @v · @height) changes in a metre, in any direction. */
static void
find_rates (InlayBuilder *b, InlayIr u, InlayIr v, InlayIr width, InlayIr height, InlayIr rates[2])
{
  InlayIr du[2], dv[2];

  for (guint axis = 0; axis < 2; axis++) {
    du[axis] = inlay_ir_multiply (b, inlay_ir_derivative (b, u, axis), width);
    dv[axis] = inlay_ir_multiply (b, inlay_ir_derivative (b, v, axis), height);
  }

  /* A 2 × 2 matrix is the sum of a scaled rotation and a scaled reflection. */
  const InlayIr turn =
      inlay_ir_hypot (b, inlay_ir_add (b, du[0], dv[1]), inlay_ir_subtract (b, dv[0], du[1]));
  const InlayIr flip =
      inlay_ir_hypot (b, inlay_ir_subtract (b, du[0], dv[1]), inlay_ir_add (b, dv[0], du[1]));

  rates[0] = inlay_ir_times (b, inlay_ir_add (b, turn, flip), 0.5f);
  rates[1] = inlay_ir_times (b, inlay_ir_abs (b, inlay_ir_subtract (b, turn, flip)), 0.5f);
}

/* What a decal's image files say about it. Either is INLAY_IR_NONE if they say nothing. */
typedef struct {
  InlayIr density;
  /* Of an image that lies directly in the decal's space. */
  InlayIr aspect;
} Artwork;

static void
add_image (const InlayLowering *node, InlayInstruction lookup, const InlaySpace *space,
           Artwork *artwork)
{
  InlayBuilder *b = node->builder;
  InlayIr rates[2];
  float index;

  inlay_builder_is_known (b, lookup.operands[0], &index);

  const InlayTexture *texture = node->body->compilation->textures->pdata[(guint) index];
  /* One pixel is a plain colour, which is fine at any size. */
  const float scale = texture->n_levels > 1 ? 1 : 1e6f;
  const InlayIr width = inlay_ir_parameter (b, texture, 0, scale * texture->levels[0].width);
  const InlayIr height = inlay_ir_parameter (b, texture, 1, scale * texture->levels[0].height);

  find_rates (b, lookup.operands[1], lookup.operands[2], width, height, rates);
  artwork->density =
      artwork->density == INLAY_IR_NONE ? rates[0] : inlay_ir_max (b, artwork->density, rates[0]);
  if (lookup.operands[1] == space->u && lookup.operands[2] == space->v)
    artwork->aspect = inlay_ir_divide (b, width, height);
}

/* Goes back through the decal's code, past the blocks whose values no longer exist. */
static Artwork
find_artwork (const InlayLowering *node, const InlayBlend *blend, const InlaySpace *space)
{
  Artwork artwork = { INLAY_IR_NONE, INLAY_IR_NONE };
  guint depth = 0;

  if (inlay_lowering_get_assets (node) == NULL || node->body->compilation->error != NULL)
    return artwork;
  for (InlayIr i = inlay_builder_get_length (node->builder); i-- > blend->start.code;) {
    const InlayInstruction instruction = *inlay_builder_get (node->builder, i);

    if (instruction.op == INLAY_OP_END_IF || instruction.op == INLAY_OP_END_LOOP)
      depth++;
    else if ((instruction.op == INLAY_OP_IF || instruction.op == INLAY_OP_LOOP) && depth > 0)
      depth--;
    else if (depth == 0 && inlay_ir_reads_file (node->builder, &instruction))
      add_image (node, instruction, space, &artwork);
  }
  return artwork;
}

/* Sets the stretch and the density. */
static void
measure_artwork (const InlayLowering *node, const InlayBlend *blend,
                 InlayIr measures[INLAY_N_MEASURES])
{
  InlayBuilder *b = node->builder;
  InlayLowering placing;
  const InlaySpace space =
      inlay_slot_lower (node, find_placement (node, blend, &placing), INLAY_DATA_SPACE).space;
  const Artwork artwork = find_artwork (node, blend, &space);
  const InlayIr one = inlay_ir_constant (b, 1);
  const gboolean is_sized =
      has_own_space (node, blend) && inlay_builder_get (b, space.aspect)->op != INLAY_OP_CONSTANT;
  InlayIr rates[2];

  measures[INLAY_MEASURE_DENSITY] =
      artwork.density != INLAY_IR_NONE ? artwork.density : inlay_ir_constant (b, NO_IMAGE_DENSITY);
  measures[INLAY_MEASURE_STRETCH] = one;
  if (artwork.aspect == INLAY_IR_NONE && !is_sized)
    return;

  find_rates (b, space.u, space.v, artwork.aspect != INLAY_IR_NONE ? artwork.aspect : space.aspect,
              one, rates);
  measures[INLAY_MEASURE_STRETCH] = inlay_ir_divide (
      b, rates[0], inlay_ir_max (b, rates[1], inlay_ir_times (b, rates[0], 1e-3f)));
}

/* A decal that borrows its base's reflectance lets that show. */
static InlayIr
get_cover (InlayBuilder *b, const InlayBlend *blend)
{
  return blend->borrows ? inlay_ir_constant (b, 0) : blend->weight;
}

static InlayIr *
find_measure (InlaySurface *surface, InlayDecalMeasure measure)
{
  InlayIr3 *const places[] = { &surface->glow, &surface->emission, &surface->diffuse };

  return &places[measure / 3]->at[measure % 3];
}

/* Returns its index. */
static guint
list_decal (const InlayLowering *node, const InlayBlend *blend, GArray *decals)
{
  InlayMeasuredDecal decal = { .node = node->node, .first_inner = blend->start.n_decals };

  if (has_own_space (node, blend)) {
    decal.bounds = lower_space (node, blend).bounds;
    decal.is_confined = decal.bounds.domain != INLAY_BOUNDS_NONE;
    if (!decal.is_confined)
      decal.bounds = lower_space_with (node, blend, "clip").bounds;
  }
  for (guint i = decal.first_inner; i < decals->len; i++) {
    InlayMeasuredDecal *inner = &g_array_index (decals, InlayMeasuredDecal, i);

    if (inner->bounds.domain == INLAY_BOUNDS_NONE)
      *inner =
          (InlayMeasuredDecal){ inner->node, decal.bounds, decal.is_confined, inner->first_inner };
  }
  g_array_append_val (decals, decal);
  return decals->len - 1;
}

static void
measure_own (const InlayLowering *node, const InlayBlend *blend, InlayIr own[INLAY_N_MEASURES])
{
  InlayBuilder *b = node->builder;
  const InlaySpace space = lower_space (node, blend);
  const gboolean is_flat =
      inlay_builder_get (b, blend->top->displacement.slope[0])->op == INLAY_OP_CONSTANT;

  own[INLAY_MEASURE_PLACED] = own[INLAY_MEASURE_SHOWN] = blend->selector;
  own[INLAY_MEASURE_RELIEF] = is_flat ? inlay_ir_constant (b, 0) : blend->weight;
  measure_artwork (node, blend, own);
  own[INLAY_MEASURE_SHADED] = measure_shade (node, blend);
  own[INLAY_MEASURE_U] = space.u;
  own[INLAY_MEASURE_V] = space.v;
  own[INLAY_MEASURE_COVER] = inlay_ir_constant (b, -1);
}

/* Lays the decal @index on the one that @base holds the measures of. */
static void
cover_measures (InlayBuilder *b, const InlayBlend *blend, InlayIr index, InlaySurface *base)
{
  const InlayIr cover = get_cover (b, blend);
  InlayIr *shown = find_measure (base, INLAY_MEASURE_SHOWN);
  InlayIr *relief = find_measure (base, INLAY_MEASURE_RELIEF);
  InlayIr *last = find_measure (base, INLAY_MEASURE_COVER);

  *shown = inlay_ir_multiply (b, *shown, inlay_ir_complement (b, cover));
  *relief = inlay_ir_multiply (b, *relief, blend->base_relief);
  *last = inlay_ir_emit (b, SELECT, inlay_ir_is_positive (b, inlay_ir_plus (b, cover, -0.5f)),
                         index, *last);
}

void
inlay_measure_decal (const InlayLowering *node, const InlayBlend *blend, InlaySurface *surface)
{
  InlayBuilder *b = node->builder;
  GArray *decals = node->body->compilation->measured;
  const guint number = list_decal (node, blend, decals);
  const InlayIr index = inlay_ir_parameter (b, decals, number, (float) number);
  const InlayIr is_chosen = inlay_ir_emit (b, EQUAL, inlay_ir_input (b, INLAY_POINT_DECAL), index);
  InlaySurface base = *blend->base, top = *blend->top;
  InlayIr own[INLAY_N_MEASURES];

  measure_own (node, blend, own);
  cover_measures (b, blend, index, &base);
  top.glow =
      inlay_ir3_scale (b, top.glow, blend->borrows ? inlay_ir_constant (b, 0) : blend->selector);

  const InlayIr is_inside = inlay_ir_is_positive (b, *find_measure (&top, INLAY_MEASURE_PLACED));

  for (guint i = 0; i < INLAY_N_MEASURES; i++) {
    const InlayIr other =
        inlay_ir_emit (b, SELECT, is_inside, *find_measure (&top, i), *find_measure (&base, i));

    *find_measure (surface, i) = inlay_ir_emit (b, SELECT, is_chosen, own[i], other);
  }
}

InlayProgram *
inlay_compile_decal_measures (const InlayDocument *expanded, const InlayNode *material,
                              InlayMesh *mesh, InlayAssets *assets, GArray *decals)
{
  /* Under an empty batch, every reflectance leaves zeros for the measures to start from. */
  static const InlayChannelKind nothing[1];
  const InlayCompilation request = { .assets = assets,
                                     .mesh = mesh,
                                     .channel = &(InlayChannel){ .batch = nothing },
                                     .measured = decals };
  g_autoptr (InlayProgram) whole = inlay_compile_expanded (expanded, material, 0, request, NULL);

  return whole != NULL ? inlay_program_keep_outputs (
                             whole, INLAY_OUTPUT_BITS (INLAY_SURFACE_GLOW, INLAY_N_MEASURES))
                       : NULL;
}

static gboolean
is_srgb_color (const InlayBuilder *b, const InlayInstruction *channel)
{
  if (channel->op != INLAY_OP_EXTRACT || channel->index == 3)
    return FALSE;

  const InlayInstruction *lookup = inlay_builder_get (b, channel->operands[0]);

  return inlay_ir_reads_file (b, lookup) &&
         inlay_parameter_get_origin (inlay_builder_get (b, lookup->operands[0])).part ==
             INLAY_ENCODING_SRGB;
}

static gboolean
has_srgb_relief (const InlayBuilder *b, const InlayBlend *blend)
{
  const InlayDisplacement *relief = &blend->top->displacement;
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (InlayIr));

  g_array_append_val (pending, relief->height);
  g_array_append_vals (pending, relief->slope, 2);
  for (guint i = 0; i < pending->len; i++) {
    const InlayIr value = g_array_index (pending, InlayIr, i);
    const InlayInstruction *instruction = inlay_builder_get (b, value);

    if (is_srgb_color (b, instruction))
      return TRUE;
    if (g_hash_table_add (seen, GUINT_TO_POINTER (value)))
      g_array_append_vals (pending, instruction->operands,
                           inlay_op_get_info (instruction->op)->n_operands);
  }
  return FALSE;
}

/* 1 where the decal itself has the channel's fault. */
static InlayIr
find_fault (const InlayLowering *node, const InlayBlend *blend)
{
  InlayBuilder *b = node->builder;
  const InlayCompilation *compilation = node->body->compilation;
  const InlayChannel *channel = compilation->channel;
  const gboolean stretches = channel->kind == INLAY_CHANNEL_STRETCHED;
  InlayIr measures[INLAY_N_MEASURES];

  if (channel->kind == INLAY_CHANNEL_BLEEDING)
    return measure_shade (node, blend);
  if (channel->kind == INLAY_CHANNEL_SRGB_RELIEF)
    return inlay_ir_constant (b, has_srgb_relief (b, blend) ? 1 : 0);

  const float size = compilation->mesh != NULL ? inlay_mesh_get_size (compilation->mesh) : 1;
  const InlayIr limit =
      inlay_ir_parameter (b, &channel->limits, 0,
                          stretches ? inlay_decal_limits_get_stretch (&channel->limits)
                                    : inlay_decal_limits_get_density (&channel->limits, size));

  measure_artwork (node, blend, measures);
  return inlay_ir_from_boolean (
      b, stretches ? inlay_ir_emit (b, LESS, limit, measures[INLAY_MEASURE_STRETCH])
                   : inlay_ir_emit (b, LESS, measures[INLAY_MEASURE_DENSITY], limit));
}

/* What still shows of the chosen decals rides in the green of the emission. */
void
inlay_mark_decal_fault (const InlayLowering *node, const InlayBlend *blend, InlayIr chosen,
                        InlaySurface *surface)
{
  InlayBuilder *b = node->builder;
  InlayCompilation *compilation = node->body->compilation;
  const InlayIr3 base = blend->base->emission;
  const InlayIr3 inner = blend->borrows
                             ? inlay_ir3_constant (b, 0, 0, 0)
                             : inlay_ir3_scale (b, blend->top->emission, blend->selector);
  const InlayIr own = inlay_ir_multiply (b, chosen, blend->selector);
  const InlayIr covered = inlay_ir_multiply (b, base.at[1], get_cover (b, blend));
  const InlayIr fault = compilation->channel->kind == INLAY_CHANNEL_HIDDEN
                            ? covered
                            : inlay_ir_multiply (b, own, find_fault (node, blend));
  const InlayIr left = inlay_ir_subtract (b, base.at[1], covered);

  surface->emission = inlay_ir3_each (b, inlay_ir_max, inner,
                                      (InlayIr3){ { inlay_ir_max (b, base.at[0], fault),
                                                    inlay_ir_max (b, left, own), base.at[2] } });
  compilation->follows_mesh |= compilation->channel->kind == INLAY_CHANNEL_COARSE;
}

InlayIr3
inlay_paint_decal_faults (InlayBuilder *b, const InlaySurface *surface)
{
  const InlayIr3 normal = inlay_ir3_input (b, INLAY_POINT_NORMAL);
  const InlayIr facing =
      inlay_ir_abs (b, inlay_ir3_dot (b, normal, inlay_ir3_input (b, INLAY_POINT_VIEW)));
  const InlayIr light = inlay_ir_plus (b, inlay_ir_times (b, facing, 0.6f), 0.4f);
  const InlayIr tone = inlay_ir_clamp (b, inlay_ir3_luminance (b, surface->glow), 0, 1);
  const InlayIr grey = inlay_ir_plus (b, inlay_ir_times (b, tone, 0.4f), 0.06f);
  const InlayIr3 alarm = { { inlay_ir_plus (b, inlay_ir_times (b, tone, 0.4f), 0.6f),
                             inlay_ir_times (b, tone, 0.1f), inlay_ir_constant (b, 0.02f) } };

  return inlay_ir3_scale (
      b, inlay_ir3_mix (b, inlay_ir3_all (grey), alarm, inlay_ir3_all (surface->emission.at[0])),
      light);
}
