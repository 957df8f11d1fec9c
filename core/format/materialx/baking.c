#include "core/format/materialx/baking.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/bake/bake-picture.h"
#include "core/compile/body.h"
#include "core/compile/passes.h"

#define DEFAULT_SIZE 1024
#define SURVEY_SIZE 128

/* The part of a texture space that a texture covers. */
typedef struct {
  InlayIr uv[2];
  /* The derivatives of u, then those of v. */
  InlayIr slopes[2][2];
  float low[2];
  float span[2];
  /* Of a unit of each. */
  float metres[2];
} Window;

typedef enum {
  AS_IT_IS,
  /* The flat patch stands for the window. */
  ON_PATCH,
  /* The window is cut out, to see what else is read. */
  CUT_OUT,
} Staging;

static InlayIr
stage_value (InlayBuilder *b, const Window *window, Staging staging, InlayIr value,
             const InlayInstruction *instruction)
{
  const guint axis = instruction->index - INLAY_POINT_FOOTPRINT;

  for (guint i = 0; i < 2; i++) {
    const InlayIr along =
        inlay_ir_input (b, (staging == ON_PATCH ? INLAY_POINT_UV : INLAY_POINT_FOOTPRINT) + i);

    if (value == window->uv[i])
      return inlay_ir_plus (b, inlay_ir_times (b, along, window->span[i]), window->low[i]);
    for (guint j = 0; j < 2; j++)
      if (value == window->slopes[i][j])
        return inlay_ir_constant (b, i == j ? 1 / window->metres[i] : 0);
  }
  if (instruction->op == INLAY_OP_INPUT && instruction->index == INLAY_POINT_BEHIND)
    return inlay_ir_constant (b, 0);
  if (instruction->op == INLAY_OP_INPUT && axis < 4)
    return inlay_ir_times (b, inlay_ir_input (b, instruction->index),
                           window->span[axis % 2] * window->metres[axis % 2]);
  return INLAY_IR_NONE;
}

/* Takes @b. The program's glow is @values. */
static InlayProgram *
finish_program (InlayBuilder *b, InlayIr3 values, const GPtrArray *textures)
{
  g_autoptr (InlayBuilder) owned = b;

  for (guint i = 0; i < INLAY_N_SURFACE_OUTPUTS; i++) {
    const guint part = i - INLAY_SURFACE_GLOW;

    inlay_ir_emit_at (owned, OUTPUT, i, part < 3 ? values.at[part] : inlay_ir_constant (b, 0));
  }
  return inlay_program_new (inlay_builder_steal_code (b),
                            g_array_new (FALSE, TRUE, sizeof (float[4])),
                            textures != NULL ? (InlayTexture **) textures->pdata : NULL,
                            textures != NULL ? textures->len : 0);
}

static InlayProgram *
make_program (const MxOven *self, const InlayLowering *node, InlayIr3 values, const Window *window,
              Staging staging)
{
  const guint length = inlay_builder_get_length (node->builder);
  g_autofree InlayIr *renamed = g_new0 (InlayIr, length);
  InlayBuilder *b = inlay_builder_new ();

  for (InlayIr i = 0; i < length; i++) {
    const InlayInstruction *instruction = inlay_builder_get (node->builder, i);
    InlayInstruction constant = { .op = INLAY_OP_CONSTANT, .type = instruction->type };

    if (inlay_builder_is_known (node->builder, i, &constant.number)) {
      renamed[i] = inlay_builder_emit (b, constant);
    } else if (instruction->op != INLAY_OP_LEAF && instruction->op != INLAY_OP_LEAF_FADE &&
               instruction->op < INLAY_OP_LEAF_GLOSS) {
      gpointer original;

      renamed[i] =
          staging != AS_IT_IS ? stage_value (b, window, staging, i, instruction) : INLAY_IR_NONE;
      if (renamed[i] == INLAY_IR_NONE &&
          g_hash_table_lookup_extended (self->originals, GUINT_TO_POINTER (i), NULL, &original))
        renamed[i] = renamed[GPOINTER_TO_UINT (original)];
      if (renamed[i] == INLAY_IR_NONE)
        renamed[i] = inlay_builder_copy (b, instruction, renamed);
    }
  }
  for (guint i = 0; i < 3; i++)
    values.at[i] = renamed[values.at[i]];
  return finish_program (b, values, node->body->compilation->textures);
}

/* NULL for the flat patch. */
static const InlayAtlas *
get_atlas (const MxOven *self)
{
  return self->wearer->has_uv ? self->wearer->atlas : NULL;
}

/* Takes @program. */
static InlayPicture *
paint (const MxOven *self, InlayProgram *program, const InlayAtlas *atlas, guint size,
       GError **error)
{
  g_autoptr (InlayProgram) owned = program;
  const InlayRenderOptions options = { .backend = self->job->backend,
                                       .cancellable = self->job->cancellable };
  InlayBakeGrid grid = inlay_bake_grid_for_size (size);

  /* What is baked filters itself. */
  grid.samples = 1;
  return inlay_bake_picture (owned, INLAY_BAKE_VALUE_GLOW, atlas, &grid, &options, error);
}

typedef struct {
  float low[3];
  float high[3];
  double mean[3];
} Summary;

/* Of the texels that were painted; with @masked, only those whose third number is above 0. */
static Summary
summarize (const InlayPicture *picture, gboolean masked)
{
  Summary summary = { .low = { G_MAXFLOAT, G_MAXFLOAT, G_MAXFLOAT },
                      .high = { -G_MAXFLOAT, -G_MAXFLOAT, -G_MAXFLOAT } };
  double count = 0;

  for (gsize i = 0; i < (gsize) picture->width * picture->height; i++) {
    const float *pixel = picture->pixels + 4 * i;

    if (pixel[3] == 0 || (masked && !(pixel[2] > 0)))
      continue;
    count++;
    for (guint j = 0; j < 3; j++) {
      summary.low[j] = fminf (summary.low[j], pixel[j]);
      summary.high[j] = fmaxf (summary.high[j], pixel[j]);
      summary.mean[j] += (pixel[j] - summary.mean[j]) / count;
    }
  }
  return count > 0 ? summary : (Summary){ 0 };
}

/* @program gives two steepnesses and a mask. */
static gboolean
measure_metres (const MxOven *self, InlayProgram *program, float metres[2], GError **error)
{
  g_autoptr (InlayPicture) picture = paint (self, program, get_atlas (self), SURVEY_SIZE, error);

  if (picture == NULL)
    return FALSE;

  const Summary summary = summarize (picture, TRUE);

  for (guint i = 0; i < 2; i++)
    metres[i] = summary.mean[i] > 1e-9 && summary.mean[i] < 1e9 ? (float) (1 / summary.mean[i]) : 1;
  return TRUE;
}

gboolean
mx_oven_measure_uv (const MxOven *self, float size[2], GError **error)
{
  InlayBuilder *b = inlay_builder_new ();
  InlayIr3 values = inlay_ir3_constant (b, 1, 1, 1);

  for (guint i = 0; i < 2; i++) {
    const InlayIr along = inlay_ir_input (b, INLAY_POINT_UV_SLOPES + i);

    values.at[i] = inlay_ir_hypot (b, along, inlay_ir_input (b, INLAY_POINT_UV_SLOPES + 2 + i));
  }
  return measure_metres (self, finish_program (b, values, NULL), size, error);
}

/* The unit square, and as much more of the space as lies on the mesh. */
static gboolean
measure_window (const MxOven *self, const InlayLowering *node, InlayIr coverage, Window *window,
                GError **error)
{
  InlayIr3 values = { { window->uv[0], window->uv[1], coverage } };
  g_autoptr (InlayPicture) picture = paint (self, make_program (self, node, values, NULL, AS_IT_IS),
                                            get_atlas (self), SURVEY_SIZE, error);

  if (picture == NULL)
    return FALSE;

  const Summary summary = summarize (picture, TRUE);

  for (guint i = 0; i < 2; i++) {
    const float margin = (summary.high[i] - summary.low[i]) / SURVEY_SIZE;

    window->low[i] = summary.low[i] < 0 ? summary.low[i] - margin : 0;
    window->span[i] = (summary.high[i] > 1 ? summary.high[i] + margin : 1) - window->low[i];
    values.at[i] = inlay_ir_hypot (node->builder, window->slopes[i][0], window->slopes[i][1]);
  }
  return measure_metres (self, make_program (self, node, values, NULL, AS_IT_IS), window->metres,
                         error);
}

static gboolean
follows_window_alone (const MxOven *self, const InlayLowering *node, InlayIr3 values,
                      const Window *window)
{
  g_autoptr (InlayProgram) program = make_program (self, node, values, window, CUT_OUT);

  return !inlay_program_reads (program, 0, INLAY_POINT_FOOTPRINT) &&
         !inlay_program_reads (program, INLAY_POINT_VIEW, INLAY_N_POINT_INPUTS - INLAY_POINT_VIEW);
}

/* Scales each channel to run from 0 to 1, so that a PNG can hold it. */
static InlayTexture *
make_texture (const InlayPicture *picture, const Summary *range)
{
  const gsize row = (gsize) 4 * picture->width;
  g_autofree float *texels = g_new (float, row * picture->height);

  for (gsize y = 0; y < picture->height; y++) {
    const float *pixels = picture->pixels + (picture->height - 1 - y) * row;

    for (gsize i = 0; i < row; i++) {
      const gsize j = i % 4;
      const float span = j < 3 ? range->high[j] - range->low[j] : 0;

      texels[y * row + i] = span > 0 ? fminf (fmaxf ((pixels[i] - range->low[j]) / span, 0), 1) : 1;
    }
  }
  return inlay_texture_new_from_floats (texels, picture->width, picture->height);
}

static void
read_back (const MxOven *self, const InlayLowering *node, const InlayPicture *picture,
           const InlayIr uv[2], InlayWrap wrap, InlayIr3 *values)
{
  InlayBuilder *b = node->builder;
  GPtrArray *textures = node->body->compilation->textures;
  const Summary range = summarize (picture, FALSE);
  InlayTexture *texture = make_texture (picture, &range);
  const InlayIr texel =
      inlay_ir_sample_image (b, inlay_ir_constant (b, (float) textures->len), uv[0], uv[1], wrap);

  g_ptr_array_add (textures, texture);
  mx_pictures_add_baked (self->pictures, texture, inlay_node_get_name (node->node));
  for (guint i = 0; i < 3; i++)
    values->at[i] = inlay_ir_plus (
        b, inlay_ir_times (b, inlay_ir_extract (b, texel, i), range.high[i] - range.low[i]),
        range.low[i]);
}

static void
list_with_slopes (InlayBuilder *b, InlayIr3 values, InlayIr listed[9])
{
  for (guint i = 0; i < 9; i++)
    listed[i] = i < 3 ? values.at[i] : inlay_ir_derivative (b, values.at[i % 3], i / 3 - 1);
}

static void
read_back_from_mesh (const MxOven *self, const InlayLowering *node, const InlayPicture *picture,
                     InlayIr3 *values)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 uv = inlay_ir3_input (b, INLAY_POINT_UV);
  InlayIr before[9];
  InlayIr after[9];

  list_with_slopes (b, *values, before);
  read_back (self, node, picture, uv.at,
             get_atlas (self) != NULL ? INLAY_WRAP_REPEAT : INLAY_WRAP_CLAMP, values);
  list_with_slopes (b, *values, after);
  for (guint i = 0; i < G_N_ELEMENTS (after); i++)
    if (after[i] > before[i])
      g_hash_table_insert (self->originals, GUINT_TO_POINTER (after[i]),
                           GUINT_TO_POINTER (before[i]));
}

static Window
open_window (InlayBuilder *b, const InlaySpace *space)
{
  Window window = { .uv = { space->u, space->v }, .span = { 1, 1 }, .metres = { 1, 1 } };

  for (guint i = 0; i < 2; i++)
    for (guint axis = 0; axis < 2; axis++)
      window.slopes[i][axis] = inlay_ir_derivative (b, window.uv[i], axis);
  return window;
}

/* The space that @node builds on: one that it is given, or else the context's. */
static InlaySpace
find_space (const InlayLowering *node)
{
  const InlayNodeType *type = inlay_node_get_node_type (node->node);
  InlayLowering visit = *node;

  for (guint i = 0; i < type->n_inputs; i++)
    if (type->inputs[i].type == INLAY_DATA_SPACE)
      return inlay_input (&visit, i).space;
  return inlay_slot_lower (node, node->context.space, INLAY_DATA_SPACE).space;
}

gboolean
mx_oven_bake (const MxOven *self, const InlayLowering *node, InlayIr *values, guint count,
              GError **error)
{
  InlayBuilder *b = node->builder;
  const InlaySpace space = find_space (node);
  Window window = open_window (b, &space);
  InlayIr3 baked = { { values[0], values[1 % count], values[2 % count] } };
  const gboolean in_space = follows_window_alone (self, node, baked, &window);
  const InlayBakeGrid grid = inlay_bake_grid_for_size (
      self->job->texture_size > 0 ? self->job->texture_size : DEFAULT_SIZE);

  if (in_space ? !measure_window (self, node, space.coverage, &window, error)
               : !mx_wearer_prepare (self->wearer, &grid, error))
    return FALSE;

  g_autoptr (InlayPicture) picture =
      paint (self, make_program (self, node, baked, &window, in_space ? ON_PATCH : AS_IT_IS),
             in_space ? NULL : get_atlas (self), grid.width, error);

  if (picture == NULL)
    return FALSE;
  if (in_space) {
    InlayIr uv[2];

    for (guint i = 0; i < 2; i++)
      uv[i] =
          inlay_ir_times (b, inlay_ir_plus (b, window.uv[i], -window.low[i]), 1 / window.span[i]);
    read_back (self, node, picture, uv, INLAY_WRAP_CLAMP, &baked);
  } else {
    read_back_from_mesh (self, node, picture, &baked);
  }
  memcpy (values, baked.at, count * sizeof *values);
  inlay_losses_add (self->job->losses, INLAY_LOSS_BAKED, inlay_node_get_name (node->node), "%s",
                    in_space ? _ ("MaterialX has no such node, so it is a texture in "
                                  "the node’s own space.")
                    : get_atlas (self) != NULL
                        ? _ ("MaterialX has no such node, so it is a texture on "
                             "the mesh’s uv, and suits that mesh only.")
                        : _ ("MaterialX has no such node, and no mesh with a "
                             "usable uv wears it, so it is baked on a flat "
                             "square."));
  return TRUE;
}
