/* A pass as the draws that a forward renderer makes of it, each with its OpenGL state. */
#include <glib/gi18n-lib.h>

#include "core/format/glsl/parts.h"

/* These are in the order of the enums in core/compile/state.h. */
static const char *const comparisons[] = { "GL_LEQUAL",  "GL_NEVER",    "GL_LESS",   "GL_EQUAL",
                                           "GL_GREATER", "GL_NOTEQUAL", "GL_GEQUAL", "GL_ALWAYS" };
static const char *const operations[] = { "GL_KEEP", "GL_ZERO", "GL_REPLACE",
                                          "GL_INCR", "GL_DECR", "GL_INVERT" };
static const char *const equations[] = { "GL_FUNC_ADD", "GL_FUNC_SUBTRACT",
                                         "GL_FUNC_REVERSE_SUBTRACT", "GL_MIN", "GL_MAX" };
static const char *const culls[] = { "GL_NONE", "GL_BACK", "GL_FRONT" };
static const char *const primitives[] = { "GL_TRIANGLES", "GL_LINES", "GL_POINTS" };

#define PAIR(name) "GL_" name, "GL_ONE_MINUS_" name

static const char *const factors[] = {
  "GL_ZERO",
  "GL_ONE",
  PAIR ("SRC_COLOR"),
  PAIR ("DST_COLOR"),
  PAIR ("SRC_ALPHA"),
  PAIR ("DST_ALPHA"),
  PAIR ("CONSTANT_COLOR"),
  PAIR ("CONSTANT_ALPHA"),
  "GL_SRC_ALPHA_SATURATE",
};

static void
set_boolean (json_object *object, const char *key, gboolean value)
{
  json_object_object_add (object, key, json_object_new_boolean (value));
}

static void
describe_blending (json_object *entry, const InlayBlendState *blend)
{
  set_boolean (entry, "enabled", blend->enabled);
  inlay_json_set_string (entry, "source", factors[blend->source]);
  inlay_json_set_string (entry, "destination", factors[blend->destination]);
  inlay_json_set_string (entry, "equation", equations[blend->equation]);
  inlay_json_set_floats (entry, "color", blend->constant, 4);
}

static void
describe_stencil (json_object *entry, const InlayStencilState *stencil)
{
  set_boolean (entry, "test", stencil->test);
  inlay_json_set_string (entry, "function", comparisons[stencil->function]);
  inlay_json_set_integer (entry, "reference", stencil->reference);
  inlay_json_set_integer (entry, "mask", stencil->mask);
  inlay_json_set_integer (entry, "write_mask", stencil->write_mask);
  inlay_json_set_string (entry, "on_fail", operations[stencil->on_fail]);
  inlay_json_set_string (entry, "on_depth_fail", operations[stencil->on_depth_fail]);
  inlay_json_set_string (entry, "on_pass", operations[stencil->on_pass]);
}

static json_object *
add_draw (json_object *pass, const InlayDraw *draw, const InlayState *state)
{
  json_object *entry = inlay_json_append_object (pass, "draws");
  json_object *described = inlay_json_get_object (entry, "state");
  json_object *depth = inlay_json_get_object (described, "depth");

  inlay_json_set_string (entry, "primitive", primitives[draw->primitive]);
  set_boolean (depth, "test", state->depth.test);
  inlay_json_set_string (depth, "function", comparisons[state->depth.function]);
  set_boolean (depth, "write", state->depth.write);
  describe_blending (inlay_json_get_object (described, "blend"), &state->blend);
  describe_stencil (inlay_json_get_object (described, "stencil"), &state->stencil);
  inlay_json_set_string (described, "cull", culls[draw->cull]);
  for (guint i = 0; i < 4; i++)
    json_object_array_add (inlay_json_get_array (described, "color_mask"),
                           json_object_new_boolean (draw->writes[i]));
  inlay_json_set_floats (described, "polygon_offset",
                         (const float[]){ state->offset_factor, state->offset_units }, 2);
  if (draw->primitive == INLAY_PRIMITIVE_LINES)
    inlay_json_set_float (described, "line_width", state->line.width);
  if (draw->primitive == INLAY_PRIMITIVE_POINTS)
    inlay_json_set_float (described, "point_size", state->point.size);
  return entry;
}

static InlayBlendState
blend_by (InlayBlendFactor source, InlayBlendFactor destination)
{
  return (InlayBlendState){ .enabled = TRUE, .source = source, .destination = destination };
}

/* One alpha cannot hold a coloured filter, so that multiplies the frame before the light is added.
 */
static void
add_sorted_side (json_object *pass, const InlayDraw *draw, gboolean tints)
{
  InlayState state = *draw->state;

  state.depth.write = FALSE;
  state.stencil.write_mask = 0;
  if (!tints) {
    state.blend = blend_by (INLAY_FACTOR_ONE, INLAY_FACTOR_ONE_MINUS_SRC_ALPHA);
    add_draw (pass, draw, &state);
    return;
  }
  state.blend = blend_by (INLAY_FACTOR_ZERO, INLAY_FACTOR_SRC_COLOR);
  inlay_glsl_add_uniform (add_draw (pass, draw, &state), "draws_tint", "bool", &(float){ 1 }, 1);
  state.blend = blend_by (INLAY_FACTOR_ONE, INLAY_FACTOR_ONE);
  inlay_glsl_add_uniform (add_draw (pass, draw, &state), "draws_tint", "bool", &(float){ 0 }, 1);
}

static void
add_sorted_draws (json_object *pass, InlayDraw draw, gboolean tints)
{
  if (draw.cull == INLAY_CULL_NONE && draw.primitive == INLAY_PRIMITIVE_TRIANGLES) {
    draw.cull = INLAY_CULL_FRONT;
    add_sorted_side (pass, &draw, tints);
    draw.cull = INLAY_CULL_BACK;
  }
  add_sorted_side (pass, &draw, tints);
}

static gboolean
may_tint (const InlayProgram *program)
{
  InlayIr through[3] = { 0 };

  for (guint i = 0; i < program->n_instructions; i++) {
    const InlayInstruction *output = &program->instructions[i];

    if (output->op == INLAY_OP_OUTPUT && output->index - INLAY_SURFACE_THROUGH < 3)
      through[output->index - INLAY_SURFACE_THROUGH] = output->operands[0];
  }
  return through[0] != through[1] || through[1] != through[2] ||
         (program->leaf_parts & INLAY_LEAF_PART (INLAY_OP_LEAF_GLASS)) != 0;
}

/* The draws of a scene in which the object wears this pass alone, on one part. */
static GArray *
list_draws (const InlayGlslExport *self, const InlayPass *pass)
{
  InlayMaterial materials[] = {
    { .program = pass->program, .source = pass->source, .state = pass->state, .n_passes = 1 },
    { .n_passes = 0 },
  };
  const InlayMesh *mesh = self->object->mesh;
  g_autofree guint *worn = g_new (guint, mesh->n_parts);
  InlayObject object = *self->object;
  const InlayScene scene = { .objects = &object, .n_objects = 1, .materials = materials };
  gboolean found = FALSE;

  for (guint i = 0; i < mesh->n_parts; i++) {
    worn[i] = found;
    found |= mesh->parts[i].n_triangles > 0;
  }
  object.materials = worn;

  GArray *draws = inlay_scene_list_draws (&scene);

  for (guint i = 0; i < draws->len; i++)
    g_array_index (draws, InlayDraw, i).state = &pass->state;
  return draws;
}

void
inlay_glsl_describe_draws (InlayGlslExport *self, InlayGlslStage *stage, json_object *entry)
{
  g_autoptr (GArray) draws = list_draws (self, stage->pass);

  for (guint i = 0; i < draws->len; i++) {
    const InlayDraw *draw = &g_array_index (draws, InlayDraw, i);

    stage->sorted = draw->method == INLAY_DRAW_SORTED;
    stage->tints = stage->sorted && may_tint (stage->pass->source);
    if (stage->sorted)
      add_sorted_draws (entry, *draw, stage->tints);
    else
      add_draw (entry, draw, draw->state);
    if (draw->primitive != INLAY_PRIMITIVE_TRIANGLES)
      inlay_losses_add (
          self->job->losses, INLAY_LOSS_DROPPED, stage->pass->name,
          _ ("Lines and points have their shader, state and size, but the engine must "
             "find the edges, and smooth and stipple them"));
  }
  set_boolean (entry, "sorted", stage->sorted);
  if (stage->sorted)
    inlay_losses_add (
        self->job->losses, INLAY_LOSS_APPROXIMATED, stage->pass->name,
        _ ("See-through faces are drawn back ones first, which sorts a convex mesh only"));
  if (stage->pass->state.matte)
    inlay_losses_add (self->job->losses, INLAY_LOSS_DROPPED, stage->pass->name,
                      _ ("A matte surface, which shows only shadows, is drawn like any other"));
}
