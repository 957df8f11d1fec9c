/* GLSL mixes surfaces after their opacity, and OSL before. They agree, and with Inlay, only if
 * every surface has the whole tree's opacity and normal, so those are worked out as numbers. */
#include "core/format/materialx/shaders.h"

#include <glib/gi18n-lib.h>

#include "core/compile/nearest-pbr.h"

#define NO_CHANNEL INLAY_CHANNEL_OPACITY
/* A decal that acts on chosen channels doubles the shaders beneath it, up to this many. */
#define MAX_DOUBLED 32

static const struct {
  const char *name;
  /* Where a `pbr` has it, and where any other reflectance does. */
  const char *input;
  InlayChannelKind channel;
  MxType type;
  /* OpenPBR's default. */
  float usual;
} ports[] = {
  { "base_color", "color", INLAY_CHANNEL_COLOR, MX_COLOR3, 0.8f },
  { "base_metalness", "metallic", INLAY_CHANNEL_METALNESS, MX_FLOAT, 0 },
  { "specular_weight", "specular", INLAY_CHANNEL_SPECULAR, MX_FLOAT, 1 },
  { "emission_color", "emission", INLAY_CHANNEL_EMISSION, MX_COLOR3, 0 },
  { "transmission_weight", "transmission", INLAY_CHANNEL_TRANSMISSION, MX_FLOAT, 0 },
  { "transmission_color", "transmission_color", INLAY_CHANNEL_TRANSMISSION_COLOR, MX_COLOR3, 1 },
  { "geometry_thin_walled", "thin_walled", INLAY_CHANNEL_THIN_WALLED, MX_BOOLEAN, 0 },
  { "specular_color", "specular_color", NO_CHANNEL, MX_COLOR3, 1 },
  { "specular_roughness", "roughness", INLAY_CHANNEL_ROUGHNESS, MX_FLOAT, 0.3f },
  { "specular_ior", "ior", INLAY_CHANNEL_IOR, MX_FLOAT, 1.5f },
  { "specular_roughness_anisotropy", "anisotropy", NO_CHANNEL, MX_FLOAT, 0 },
  { "coat_weight", "coat", NO_CHANNEL, MX_FLOAT, 0 },
  { "coat_color", "coat_color", NO_CHANNEL, MX_COLOR3, 1 },
  { "coat_roughness", "coat_roughness", NO_CHANNEL, MX_FLOAT, 0 },
  { "coat_ior", "coat_ior", NO_CHANNEL, MX_FLOAT, 1.6f },
  { "coat_darkening", "coat_darkening", NO_CHANNEL, MX_FLOAT, 1 },
  { "fuzz_weight", "fuzz", NO_CHANNEL, MX_FLOAT, 0 },
  { "fuzz_color", "fuzz_color", NO_CHANNEL, MX_COLOR3, 1 },
  { "fuzz_roughness", "fuzz_roughness", NO_CHANNEL, MX_FLOAT, 0.5f },
};

/* The first few of those. */
enum {
  COLOR,
  METALNESS,
  SPECULAR,
  EMISSION,
  TRANSMISSION,
  TRANSMISSION_COLOR,
  THIN_WALLED,
  SPECULAR_COLOR,
  ROUGHNESS,
};

typedef struct Shader Shader;

/* A reflectance; or with a @base, a mix. Its values are those of the original code. */
struct Shader {
  const char *stem;
  const char *name;
  Shader *base;
  Shader *top;
  /* How many it mixes, at any depth. */
  guint n_under;
  InlayIr share;
  InlayIr3 values[G_N_ELEMENTS (ports)];
  gboolean is_lit;
  gboolean has_grain;
  InlayIr3 grain;
};

struct MxShaders {
  MxTranslator *translator;
  /* Each after those that it mixes. */
  GPtrArray *all;
  /* Those that no mix has taken yet. */
  GPtrArray *stack;
  /* Where the next reflectance's code starts. */
  InlayIr start;
  gboolean has_filter;
  gboolean has_normal_map;
};

/* What the whole tree gives each of its surfaces. Any may be NULL. */
typedef struct {
  MxExpression *opacity;
  MxExpression *normal;
  const InlayIr3 *filter;
} Whole;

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

static void
report (const MxShaders *self, InlayLossKind kind, const InlayLowering *node, const char *message)
{
  inlay_losses_add (self->translator->losses, kind, inlay_node_get_name (node->node), "%s",
                    message);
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
are_zero (const InlayBuilder *b, const InlayIr *values, guint count)
{
  gboolean zero = TRUE;
  float number;

  for (guint i = 0; zero && i < count; i++)
    zero = inlay_builder_is_known (b, values[i], &number) && number == 0;
  return zero;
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

static Shader *
add_unlit (MxShaders *self, const InlayLowering *node, const InlaySurface *surface)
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
    return add_unlit (self, node, surface);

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
        g_ptr_array_add (self->stack, add_unlit (self, node, &term->surface));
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
    return add_unlit (self, decal, surface);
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

static MxExpression *
translate (MxShaders *self, const InlayLowering *material, MxType type, const InlayIr *values)
{
  InlayIr plain[3];

  for (guint i = 0; i < mx_type_get_size (type); i++)
    plain[i] = mx_plain_code_get (self->translator->code, material, values[i]);
  if (type != MX_BOOLEAN)
    return mx_translate (self->translator, type, plain);
  return mx_scalar (self->translator->network, type,
                    are_zero (self->translator->code->builder, plain, 1) ? 0 : 1);
}

static MxExpression *
translate_direction (MxShaders *self, const InlayLowering *material, const char *transform,
                     InlayIr3 direction)
{
  MxNetwork *network = self->translator->network;
  MxExpression *moved = mx_emit (network, transform, MX_VECTOR3,
                                 { "in", translate (self, material, MX_VECTOR3, direction.at) },
                                 { "fromspace", mx_string (network, MX_STRING, "object", NULL) },
                                 { "tospace", mx_string (network, MX_STRING, "world", NULL) });

  return mx_emit (network, "normalize", MX_VECTOR3, { "in", moved });
}

static void
write_input (MxShaders *self, GString *text, const Shader *shader, const char *name,
             MxExpression *value)
{
  if (value != NULL)
    mx_network_write_input (self->translator->network, text, shader->stem, name, value);
}

/* A filter is a thin sheet of glass. */
static void
add_filter (InlayBuilder *b, Shader *shader, InlayIr3 filter)
{
  const InlayIr peak = inlay_ir_max (b, filter.at[0], inlay_ir_max (b, filter.at[1], filter.at[2]));

  if (!are_zero (b, shader->values[TRANSMISSION].at, 1))
    return;
  shader->values[TRANSMISSION] = inlay_ir3_all (peak);
  shader->values[TRANSMISSION_COLOR] =
      inlay_ir3_each (b, inlay_ir_divide, filter, inlay_ir3_all (peak));
  shader->values[THIN_WALLED] = inlay_ir3_constant (b, 1, 1, 1);
}

static void
write_open_pbr (MxShaders *self, const InlayLowering *material, Shader *shader, const Whole *whole,
                GString *text)
{
  InlayBuilder *b = material->builder;
  MxNetwork *network = self->translator->network;

  /* OpenPBR's weight dims a metal too. */
  shader->values[SPECULAR].at[0] = inlay_ir_mix (
      b, shader->values[SPECULAR].at[0], inlay_ir_constant (b, 1), shader->values[METALNESS].at[0]);
  if (whole->filter != NULL)
    add_filter (b, shader, *whole->filter);
  for (guint i = 0; i < G_N_ELEMENTS (ports); i++) {
    MxExpression *value = translate (self, material, ports[i].type, shader->values[i].at);

    if (mx_equals (value, ports[i].usual))
      continue;
    if (i == EMISSION)
      write_input (self, text, shader, "emission_luminance", mx_scalar (network, MX_FLOAT, 1));
    write_input (self, text, shader, ports[i].name, value);
  }
  if (shader->has_grain) {
    const InlayIr3 along =
        inlay_ir3_cross (b, shader->grain, inlay_ir3_input (b, INLAY_POINT_NORMAL));

    write_input (self, text, shader, "geometry_tangent",
                 translate_direction (self, material, "transformvector", along));
  }
  write_input (self, text, shader, "geometry_opacity", whole->opacity);
  write_input (self, text, shader, "geometry_normal", whole->normal);
  write_input (self, text, shader, "geometry_coat_normal", whole->normal);
}

static void
name_after (MxShaders *self, const char *stem)
{
  self->translator->name = stem;
  mx_network_set_stem (self->translator->network, stem);
}

static void
write_link (GString *text, const char *input, const char *type, const char *node)
{
  g_string_append_printf (text, "    <input name=\"%s\" type=\"%s\" nodename=\"%s\" />\n", input,
                          type, node);
}

static void
write_shader (MxShaders *self, const InlayLowering *material, Shader *shader, const Whole *whole,
              GString *text)
{
  /* OpenPBR has no exact filter, but an unlit surface has. */
  const gboolean is_unlit = !shader->is_lit && whole->filter != NULL;
  const char *category = shader->base != NULL ? "mix"
                         : is_unlit           ? "surface_unlit"
                                              : "open_pbr_surface";

  name_after (self, shader->stem);
  g_string_append_printf (text, "  <%s name=\"%s\" type=\"surfaceshader\">\n", category,
                          shader->name);
  if (shader->base != NULL) {
    write_link (text, "bg", "surfaceshader", shader->base->name);
    write_link (text, "fg", "surfaceshader", shader->top->name);
    write_input (self, text, shader, "mix", translate (self, material, MX_FLOAT, &shader->share));
  } else if (is_unlit) {
    write_input (self, text, shader, "emission_color",
                 translate (self, material, MX_COLOR3, shader->values[EMISSION].at));
    write_input (self, text, shader, "transmission",
                 mx_scalar (self->translator->network, MX_FLOAT, 1));
    write_input (self, text, shader, "transmission_color",
                 translate (self, material, MX_COLOR3, whole->filter->at));
    write_input (self, text, shader, "opacity", whole->opacity);
  } else {
    if (whole->filter != NULL)
      report (
          self, INLAY_LOSS_APPROXIMATED, material,
          _ ("A transparency’s filter becomes thin glass, which dims the surface’s own colour."));
    write_open_pbr (self, material, shader, whole, text);
  }
  g_string_append_printf (text, "  </%s>\n", category);
}

static MxExpression *
translate_opacity (MxShaders *self, const InlayLowering *material, InlayIr3 opacity)
{
  MxExpression *channels[3];

  for (guint i = 0; i < 3; i++)
    channels[i] = translate (self, material, MX_FLOAT, &opacity.at[i]);
  if (channels[0] != channels[1] || channels[0] != channels[2]) {
    const InlayIr grey = inlay_ir3_luminance (material->builder, opacity);

    report (self, INLAY_LOSS_APPROXIMATED, material,
            _ ("OpenPBR’s opacity is one number, so a coloured one becomes its luminance."));
    channels[0] = translate (self, material, MX_FLOAT, &grey);
  }
  return mx_equals (channels[0], 1) ? NULL : channels[0];
}

static MxExpression *
translate_normal (MxShaders *self, const InlayLowering *material, InlayDisplacement relief,
                  gboolean moves)
{
  MxPlainCode *code = self->translator->code;
  InlayBuilder *b = material->builder;

  /* A renderer finds the moved surface's normal itself. */
  if (moves && !self->has_normal_map)
    return NULL;
  for (guint i = 0; moves && i < 2; i++)
    relief.slope[i] =
        inlay_ir_subtract (b, relief.slope[i], inlay_ir_derivative (b, relief.height, i));
  if (mx_equals (translate (self, material, MX_FLOAT, &relief.slope[0]), 0) &&
      mx_equals (translate (self, material, MX_FLOAT, &relief.slope[1]), 0))
    return NULL;
  if (mx_plain_code_get_reads (code, mx_plain_code_get (code, material, relief.height)) &
      MX_READS_UV)
    report (
        self, INLAY_LOSS_APPROXIMATED, material,
        _ ("MaterialX cannot tell how large the uv is, so bump that follows it assumes the mean "
           "size on the scene’s mesh, or else a metre."));
  return translate_direction (self, material, "transformnormal",
                              inlay_displacement_get_normal (b, &relief));
}

static InlayIr3
find_filter (InlayBuilder *b, const InlayTransparency *transparency)
{
  InlayIr3 filter;

  for (guint i = 0; i < 3; i++) {
    const InlayIr opacity = transparency->opacity.at[i];
    const InlayIr extra =
        inlay_ir_subtract (b, transparency->through.at[i], inlay_ir_complement (b, opacity));

    filter.at[i] = inlay_ir_clamp (b, inlay_ir_divide (b, extra, opacity), 0, 1);
  }
  return filter;
}

/* Returns the node's name, or NULL if the surface has no height. */
static const char *
write_height (MxShaders *self, const InlayLowering *material, InlayIr height, GHashTable *names,
              GString *text)
{
  const char *stem = inlay_node_get_name (material->node);
  MxExpression *value = translate (self, material, MX_FLOAT, &height);
  g_autofree char *wanted = g_strconcat (stem, "_height", NULL);

  if (mx_equals (value, 0))
    return NULL;

  const char *name = mx_names_take (names, wanted);

  g_string_append_printf (text, "  <displacement name=\"%s\" type=\"displacementshader\">\n", name);
  mx_network_write_input (self->translator->network, text, stem, "displacement", value);
  g_string_append (text, "  </displacement>\n");
  return name;
}

void
mx_shaders_write (MxShaders *self, const InlayLowering *material, const InlaySurface *surface,
                  const char *name, GHashTable *names, GString *text)
{
  const gboolean moves = !are_zero (material->builder, surface->displacement.shift.at, 3);
  const InlayIr3 filter = find_filter (material->builder, &surface->transparency);
  const Shader *root = self->stack->len > 0 ? self->stack->pdata[self->stack->len - 1]
                                            : add_unlit (self, material, surface);
  Whole whole = { .filter = self->has_filter ? &filter : NULL };

  /* The opacity and the normal share the decals' masks, which are best named after the decals. */
  for (guint i = 0; i < self->all->len; i++) {
    const Shader *shader = self->all->pdata[i];

    name_after (self, shader->stem);
    if (shader->base != NULL)
      translate (self, material, MX_FLOAT, &shader->share);
  }
  name_after (self, inlay_node_get_name (material->node));

  const char *height = write_height (self, material, surface->displacement.height, names, text);

  whole.opacity = translate_opacity (self, material, surface->transparency.opacity);
  whole.normal = translate_normal (self, material, surface->displacement, moves);
  for (guint i = 0; i < self->all->len; i++) {
    Shader *shader = self->all->pdata[i];

    shader->name = mx_names_take (names, shader->stem);
    write_shader (self, material, shader, &whole, text);
  }
  g_string_append_printf (text, "  <surfacematerial name=\"%s\" type=\"material\">\n", name);
  write_link (text, "surfaceshader", "surfaceshader", root->name);
  if (moves && height != NULL)
    write_link (text, "displacementshader", "displacementshader", height);
  g_string_append (text, "  </surfacematerial>\n");
}
