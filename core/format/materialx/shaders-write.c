/* GLSL mixes surfaces after their opacity, and OSL before. They agree, and with Inlay, only if
 * every surface has the whole tree's opacity and normal, so those are worked out as numbers. */
#include <glib/gi18n-lib.h>

#include "core/format/materialx/shaders-private.h"

/* What the whole tree gives each of its surfaces. Any may be NULL. */
typedef struct {
  MxExpression *opacity;
  MxExpression *normal;
  const InlayIr3 *filter;
} Whole;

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
                                            : mx_shaders_add_unlit (self, material, surface);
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
