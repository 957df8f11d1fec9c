#include "core/scene/draws.h"

#include "core/assets/mesh/wireframe.h"

static InlayPrimitive
choose_primitive (const InlayObject *object, const InlayState *state)
{
  const InlayPrimitive asked = state->draws == INLAY_PASS_DRAWS_AS_OBJECT
                                   ? object->draw
                                   : (InlayPrimitive) (state->draws - INLAY_PASS_DRAWS_TRIANGLES);

  if (asked == INLAY_PRIMITIVE_TRIANGLES && !inlay_mesh_has_faces (object->mesh))
    return INLAY_PRIMITIVE_LINES;
  return asked;
}

/* A program whose values are in its table is not marked opaque by them, but must draw as one whose
 * values were folded in. */
static gboolean
hides_all (const InlayProgram *program)
{
  const InlayInstruction *code = program->instructions;
  gboolean hides = (program->leaf_parts & INLAY_LEAF_PART (INLAY_OP_LEAF_GLASS)) == 0;

  for (guint i = 0; hides && !program->opaque && i < program->n_instructions; i++) {
    if (code[i].op != INLAY_OP_OUTPUT || code[i].index - INLAY_SURFACE_THROUGH >= 3)
      continue;

    const InlayInstruction *value = &code[code[i].operands[0]];
    const InlayInstruction *row = &code[value->operands[0]];
    const InlayInstruction *address = &code[row->operands[0]];

    if (value->op == INLAY_OP_EXTRACT && row->op == INLAY_OP_TABLE &&
        address->op == INLAY_OP_CONSTANT)
      hides = program->table[(guint) address->number][value->index] == 0;
    else
      hides = value->op == INLAY_OP_CONSTANT && value->number == 0;
  }
  return hides;
}

static InlayDrawMethod
choose_method (const InlayMaterial *pass, InlayPrimitive primitive)
{
  const InlayState *state = &pass->state;
  const gboolean sorts = state->transparency == INLAY_TRANSPARENCY_SORTED ||
                         state->transparency == INLAY_TRANSPARENCY_SORTED_AND_MASKED;

  if (sorts && !state->blend.enabled && !hides_all (pass->program))
    return INLAY_DRAW_SORTED;
  if (state->blend.enabled || inlay_state_is_masked (state))
    return INLAY_DRAW_IN_TURN;
  if (primitive != INLAY_PRIMITIVE_TRIANGLES &&
      (primitive == INLAY_PRIMITIVE_LINES ? state->line.smooth : state->point.smooth))
    return INLAY_DRAW_STRONGEST;
  return INLAY_DRAW_REPLACES;
}

/* A double-sided pass has two sweeps, and so has a file's mixture of lines and points. Any other
 * has only the second. Returns FALSE if there is no such sweep. */
static gboolean
describe_sweep (const InlayScene *scene, gboolean is_first, InlayDraw *draw)
{
  const InlayObject *object = &scene->objects[draw->object];
  const InlayMaterial *pass = &scene->materials[draw->material];
  const InlayState *state = &pass->state;
  const InlayPrimitive primitive = choose_primitive (object, state);
  const gboolean two_sided = state->double_sided && primitive == INLAY_PRIMITIVE_TRIANGLES;
  const gboolean mixed = primitive == INLAY_PRIMITIVE_LINES && !inlay_mesh_has_faces (object->mesh);

  draw->state = state;
  draw->loose_points = mixed && !is_first;
  draw->primitive = draw->loose_points ? INLAY_PRIMITIVE_POINTS : primitive;
  draw->cull = state->double_sided ? INLAY_CULL_NONE : state->cull;
  if (two_sided)
    draw->cull = is_first ? INLAY_CULL_FRONT : INLAY_CULL_BACK;
  memcpy (draw->writes, state->color_mask, sizeof draw->writes);
  draw->writes[3] &= !state->blend.keeps_alpha;
  draw->method = choose_method (pass, draw->primitive);
  return !is_first || two_sided || mixed;
}

/* Returns FALSE once no part has that many passes. */
static gboolean
list_pass (const InlayScene *self, guint index, guint pass, GArray *draws)
{
  const InlayObject *object = &self->objects[index];
  const guint before = draws->len;

  for (guint sweep = 0; sweep < 2; sweep++) {
    for (guint part = 0; part < object->mesh->n_parts; part++) {
      InlayDraw draw = { .object = index,
                         .part = part,
                         .material = object->materials[part] + pass };

      if (pass < self->materials[object->materials[part]].n_passes &&
          object->mesh->parts[part].n_triangles > 0 && describe_sweep (self, sweep == 0, &draw))
        g_array_append_val (draws, draw);
    }
  }
  return draws->len > before;
}

static void
list_object (const InlayScene *self, guint index, GArray *draws)
{
  for (guint pass = 0; list_pass (self, index, pass, draws);)
    pass++;
}

GArray *
inlay_scene_list_draws (const InlayScene *self)
{
  GArray *draws = g_array_new (FALSE, FALSE, sizeof (InlayDraw));

  for (guint i = 0; i < self->n_objects; i++) {
    list_object (self, i, draws);
    if (self->objects[i].wires > 0)
      list_object (self, self->objects[i].wires, draws);
  }
  return draws;
}

static gboolean
is_plain (const InlayDraw *draw, const InlayMaterial *pass)
{
  const InlayState *state = draw->state;
  const gboolean usual_depth =
      state->depth.test && state->depth.write && state->depth.function == INLAY_COMPARE_LEQUAL;
  const gboolean usual_transparency =
      state->transparency == INLAY_TRANSPARENCY_SORTED ||
      (state->transparency == INLAY_TRANSPARENCY_NONE && pass->program->opaque);

  return pass->n_passes == 1 && draw->primitive == INLAY_PRIMITIVE_TRIANGLES &&
         draw->cull == INLAY_CULL_NONE && usual_depth && usual_transparency &&
         !state->blend.enabled && !state->stencil.test && state->offset_factor == 0 &&
         state->offset_units == 0 &&
         memcmp (draw->writes, inlay_default_state.color_mask, sizeof draw->writes) == 0;
}

gboolean
inlay_draws_are_plain (const GArray *draws, const InlayScene *scene)
{
  for (guint i = 0; i < draws->len; i++) {
    const InlayDraw *draw = &g_array_index (draws, InlayDraw, i);

    if (!is_plain (draw, &scene->materials[draw->material]))
      return FALSE;
  }
  return TRUE;
}

/* Whether it draws the outside of a surface wherever that is in view, as a real one would show. */
static gboolean
is_solid (const InlayState *state)
{
  const InlayComparison depth = state->depth.function;

  return !state->blend.enabled &&
         (state->color_mask[0] || state->color_mask[1] || state->color_mask[2]) &&
         (state->cull != INLAY_CULL_FRONT || state->double_sided) && state->depth.test &&
         (depth == INLAY_COMPARE_LEQUAL || depth == INLAY_COMPARE_LESS ||
          depth == INLAY_COMPARE_EQUAL) &&
         (!state->stencil.test || state->stencil.function == INLAY_COMPARE_ALWAYS);
}

int
inlay_scene_find_solid_pass (const InlayScene *self, const InlayObject *object, guint part)
{
  const guint first = object->materials[part];

  for (guint i = first; i < first + self->materials[first].n_passes; i++) {
    const InlayState *state = &self->materials[i].state;

    if (choose_primitive (object, state) == INLAY_PRIMITIVE_TRIANGLES && is_solid (state))
      return (int) i;
  }
  return -1;
}
