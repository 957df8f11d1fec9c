/* What shaders.c gathers, and shaders-write.c writes. */
#pragma once

#include "core/compile/nearest-pbr.h"
#include "core/format/materialx/shaders.h"

#define NO_CHANNEL INLAY_CHANNEL_OPACITY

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

Shader *mx_shaders_add_unlit (MxShaders *self, const InlayLowering *node,
                              const InlaySurface *surface);

static inline void
report (const MxShaders *self, InlayLossKind kind, const InlayLowering *node, const char *message)
{
  inlay_losses_add (self->translator->losses, kind, inlay_node_get_name (node->node), "%s",
                    message);
}

static inline gboolean
are_zero (const InlayBuilder *b, const InlayIr *values, guint count)
{
  gboolean zero = TRUE;
  float number;

  for (guint i = 0; zero && i < count; i++)
    zero = inlay_builder_is_known (b, values[i], &number) && number == 0;
  return zero;
}
