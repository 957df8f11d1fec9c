/* Follows a material as it is lowered, and gathers its reflectances and their mixes. */
#include <glib/gi18n-lib.h>

#include "core/format/materialx/shaders-private.h"

/* A decal that acts on chosen channels doubles the shaders beneath it, up to this many. */
#define MAX_DOUBLED 32

MxShaders *
mx_shaders_new (MxTranslator *translator)
{
  MxShaders *self = g_new0 (MxShaders, 1);

  self->translator = translator;
  self->all = g_ptr_array_new_with_free_func (g_free);
  self->stack = g_ptr_array_new ();
  return self;
}

void
mx_shaders_free (MxShaders *self)
{
  g_ptr_array_unref (self->stack);
  g_ptr_array_unref (self->all);
  g_free (self);
}

/* FALSE too if the node has no such input. */
static gboolean
is_filled (const InlayLowering *node, const char *name)
{
  const int input = inlay_node_type_find_input (inlay_node_get_node_type (node->node), name);

  return input >= 0 && !inlay_input_is_empty (node, (guint) input);
}

static InlayIr3
read_input (const InlayLowering *node, const char *name)
{
  const InlayNodeType *type = inlay_node_get_node_type (node->node);
  const guint input = (guint) inlay_node_type_find_input (type, name);
  InlayLowering visit = *node;

  if (type->inputs[input].type == INLAY_DATA_BOOLEAN)
    return inlay_ir3_all (
        inlay_ir_constant (node->builder, (float) inlay_input_setting (node, input)));
  return inlay_input_numbers (&visit, input);
}

static gboolean
is_decal (const InlayLowering *node)
{
  return g_str_equal (inlay_node_get_type_name (node->node), "decal");
}

static Shader *
add_shader (MxShaders *self, const InlayLowering *node)
{
  Shader *shader = g_new0 (Shader, 1);

  shader->stem = inlay_node_get_name (node->node);
  for (guint i = 0; i < G_N_ELEMENTS (ports); i++)
    shader->values[i] = inlay_ir3_all (inlay_ir_constant (node->builder, ports[i].usual));
  g_ptr_array_add (self->all, shader);
  return shader;
}

Shader *
mx_shaders_add_unlit (MxShaders *self, const InlayLowering *node, const InlaySurface *surface)
{
  Shader *shader = add_shader (self, node);

  /* A decal or a material keeps its name for itself. */
  if (inlay_node_is_material (node->node) || is_decal (node)) {
    g_autofree char *stem = g_strconcat (shader->stem, "_unlit", NULL);

    shader->stem = g_intern_string (stem);
  }
  shader->values[COLOR] = shader->values[SPECULAR] = inlay_ir3_constant (node->builder, 0, 0, 0);
  shader->values[EMISSION] = surface->glow;
  return shader;
}

static Shader *
add_pbr (MxShaders *self, const InlayLowering *node, const InlaySurface *surface)
{
  InlayBuilder *b = node->builder;
  Shader *shader = add_shader (self, node);

  shader->is_lit = TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (ports); i++)
    if (i == COLOR || is_filled (node, ports[i].input))
      shader->values[i] = read_input (node, ports[i].input);
  shader->has_grain = is_filled (node, "anisotropy");
  if (shader->has_grain)
    shader->grain = inlay_nearest_pbr (b, self->start, surface, INLAY_CHANNEL_GRAIN);
  return shader;
}

static Shader *
add_reflectance (MxShaders *self, const InlayLowering *node, const InlaySurface *surface)
{
  InlayBuilder *b = node->builder;
  const char *type = inlay_node_get_type_name (node->node);

  if (g_str_equal (type, "pbr"))
    return add_pbr (self, node, surface);
  if (are_zero (b, inlay_nearest_pbr (b, self->start, surface, INLAY_CHANNEL_LIT).at, 1))
    return mx_shaders_add_unlit (self, node, surface);

  Shader *shader = add_shader (self, node);

  shader->is_lit = TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (ports); i++)
    if (ports[i].channel != NO_CHANNEL)
      shader->values[i] = inlay_nearest_pbr (b, self->start, surface, ports[i].channel);
  if (g_str_equal (type, "matte"))
    shader->values[COLOR] = surface->diffuse;
  else
    report (self, INLAY_LOSS_APPROXIMATED, node,
            _ ("A classic reflectance becomes the OpenPBR surface that looks most like it."));
  return shader;
}

/* Notes what will keep the material from being carried over exactly. */
static void
inspect (MxShaders *self, const InlayLowering *node, const InlayTerm *term)
{
  const InlayBuilder *b = node->builder;
  const InlayDisplacement *relief = term->type == INLAY_DATA_DISPLACEMENT ? &term->displacement
                                    : term->type == INLAY_DATA_REFLECTANCE
                                        ? &term->surface.displacement
                                        : NULL;

  if (term->type == INLAY_DATA_TRANSPARENCY && is_filled (node, "filter"))
    self->has_filter |= !are_zero (b, read_input (node, "filter").at, 3);
  if (term->type == INLAY_DATA_REFLECTANCE && is_filled (node, "transmit"))
    self->has_filter |= !are_zero (b, read_input (node, "transmit").at, 3);
  if (relief == NULL)
    return;
  self->has_normal_map |= are_zero (b, &relief->height, 1) && !are_zero (b, relief->slope, 2);
  if (is_filled (node, "vector") && !are_zero (b, relief->shift.at, 3))
    report (self, INLAY_LOSS_APPROXIMATED, node, _ ("The surface moves along its normal only."));
}

void
mx_shaders_see_output (MxShaders *self, const InlayLowering *node, const InlayTerm *term)
{
  const InlayNodeType *type = inlay_node_get_node_type (node->node);

  inspect (self, node, term);
  if (term->type != INLAY_DATA_REFLECTANCE || is_decal (node))
    return;

  /* A material or a group's port hands on what is under it. */
  for (guint i = 0; i < type->n_inputs; i++) {
    if (type->inputs[i].type == INLAY_DATA_REFLECTANCE) {
      if (inlay_input_is_empty (node, i))
        g_ptr_array_add (self->stack, mx_shaders_add_unlit (self, node, &term->surface));
      return;
    }
  }
  g_ptr_array_add (self->stack, add_reflectance (self, node, &term->surface));
  self->start = inlay_builder_get_length (node->builder);
}

static Shader *
take_branch (MxShaders *self, const InlayLowering *decal, const char *input,
             const InlaySurface *surface)
{
  /* Only a cycle leaves a link with nothing on the stack. */
  if (!is_filled (decal, input) || self->stack->len == 0)
    return mx_shaders_add_unlit (self, decal, surface);
  return g_ptr_array_steal_index (self->stack, self->stack->len - 1);
}

static Shader *
copy_shaders (MxShaders *self, const Shader *original)
{
  Shader *copy = g_memdup2 (original, sizeof *original);

  if (original->base != NULL) {
    copy->base = copy_shaders (self, original->base);
    copy->top = copy_shaders (self, original->top);
  }
  g_ptr_array_add (self->all, copy);
  return copy;
}

static void
replace (InlayBuilder *b, Shader *shader, guint port, InlayIr3 value, InlayIr amount)
{
  if (value.at[0] != INLAY_IR_NONE)
    shader->values[port] = inlay_ir3_mix (b, shader->values[port], value, inlay_ir3_all (amount));
}

static void
restyle_reflectance (InlayBuilder *b, Shader *shader, const InlayRestyle *restyle, InlayIr amount)
{
  replace (b, shader, shader->is_lit ? COLOR : EMISSION, restyle->color, amount);
  if (!shader->is_lit ||
      (restyle->roughness == INLAY_IR_NONE && restyle->metalness == INLAY_IR_NONE))
    return;
  replace (b, shader, ROUGHNESS, inlay_ir3_all (restyle->roughness), amount);
  replace (b, shader, METALNESS, inlay_ir3_all (restyle->metalness), amount);
  if (are_zero (b, shader->values[SPECULAR].at, 1))
    shader->values[SPECULAR] = inlay_ir3_all (amount);
}

static void
restyle_shaders (InlayBuilder *b, Shader *root, const InlayRestyle *restyle, InlayIr amount)
{
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();

  for (g_ptr_array_add (pending, root); pending->len > 0;) {
    Shader *shader = g_ptr_array_steal_index (pending, pending->len - 1);

    if (shader->base == NULL) {
      restyle_reflectance (b, shader, restyle, amount);
    } else {
      g_ptr_array_add (pending, shader->base);
      g_ptr_array_add (pending, shader->top);
    }
  }
}

void
mx_shaders_see_blend (MxShaders *self, const InlayLowering *decal, const InlayBlend *blend)
{
  InlayBuilder *b = decal->builder;
  /* The channels differ only where the opacity's do. */
  const InlayIr share = blend->share.at[1];
  Shader *upper =
      blend->borrows ? NULL : take_branch (self, decal, "decal_reflectance", blend->top);
  Shader *lower = take_branch (self, decal, "base_reflectance", blend->base);

  if (blend->borrows && blend->restyle != NULL && lower->n_under < MAX_DOUBLED) {
    upper = copy_shaders (self, lower);
  } else if (blend->borrows && blend->restyle != NULL) {
    restyle_shaders (b, lower, blend->restyle, share);
    report (self, INLAY_LOSS_APPROXIMATED, decal,
            _ ("Over so many others, a decal’s soft edge blends inputs and not lit results."));
  }
  if (upper == NULL) {
    g_ptr_array_add (self->stack, lower);
    return;
  }
  if (blend->restyle != NULL)
    restyle_shaders (b, upper, blend->restyle, inlay_ir_constant (b, 1));

  Shader *mix = add_shader (self, decal);

  mix->base = lower;
  mix->top = upper;
  mix->n_under = lower->n_under + upper->n_under + 2;
  mix->share = share;
  g_ptr_array_add (self->stack, mix);
}
