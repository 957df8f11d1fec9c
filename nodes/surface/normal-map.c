#include "nodes/node.h"

enum {
  MAP,
  STRENGTH,
  CONVENTION
};
enum {
  OPENGL,
  DIRECTX
};

static const char *const conventions[] = { [OPENGL] = "opengl", [DIRECTX] = "directx", NULL };

static const InlayInput inputs[] = {
  [MAP] = { "map", N_ ("Map"), N_ ("A tangent-space normal as a colour, usually from an image."),
            .type = INLAY_DATA_COLOR, .flags = INLAY_INPUT_RAW, .initial = { 0.5, 0.5, 1 } },
  [STRENGTH] = { "strength", N_ ("Strength"), N_ ("Multiplies the slope."),
                 .type = INLAY_DATA_FLOAT, .initial = { 1 }, .usual = { 0, 2 } },
  [CONVENTION] = { "convention", N_ ("Convention"),
                   N_ ("Whether green points up the image, as in OpenGL, glTF and Blender, or down "
                       "it, as in DirectX and Unreal."),
                   .type = INLAY_DATA_CHOICE, .choices = conventions },
};

static const InlayOutput outputs[] = {
  { "displacement", N_ ("Displacement"), INLAY_DATA_DISPLACEMENT },
};

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlaySpace space = inlay_slot_lower (node, node->context.space, INLAY_DATA_SPACE).space;
  const InlayIr strength = inlay_input_float (node, STRENGTH);
  InlayIr3 normal = inlay_input_numbers (node, MAP);

  for (guint i = 0; i < 3; i++)
    normal.at[i] = inlay_ir_plus (b, inlay_ir_times (b, normal.at[i], 2), -1);
  normal.at[0] = inlay_ir_multiply (b, normal.at[0], strength);
  normal.at[1] = inlay_ir_multiply (
      b, normal.at[1],
      inlay_ir_times (b, strength, inlay_input_setting (node, CONVENTION) == DIRECTX ? -1 : 1));

  result->type = INLAY_DATA_DISPLACEMENT;
  result->displacement = inlay_displacement_from_height (b, inlay_ir_constant (b, 0));
  inlay_slope_from_normal_map (b, &space, normal, result->displacement.slope);
}

const InlayNodeType inlay_normal_map_node = {
  .name = "normal_map",
  .label = N_ ("Normal Map"),
  .help = N_ ("Tilts the surface by a normal map. It turns and mirrors with the texture space."),
  .keywords = N_ ("bump tangent directx opengl"),
  .family = INLAY_FAMILY_SURFACE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
