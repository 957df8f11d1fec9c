/* Nodes that read the survey of the mesh's shape, which core/detail makes. */
#include "core/assets/mesh/mesh.h"
#include "nodes/node.h"

enum {
  REACH
};

/* A survey has each measure at several reaches, every one twice the last. This blends the two that
 * lie around the node's, which can therefore vary, and be changed without a new survey. */
static InlayIr
read_survey (InlayLowering *node, InlayPointInput first)
{
  InlayBuilder *b = node->builder;
  const InlayIr steps = inlay_ir_divide (b, inlay_input_float (node, REACH),
                                         inlay_ir_input (b, INLAY_POINT_SURVEY_REACH));
  InlayIr value = inlay_ir_multiply (b, inlay_ir_input (b, first), inlay_ir_clamp (b, steps, 0, 1));

  for (guint level = 1; level < INLAY_SURVEY_LEVELS; level++) {
    const InlayIr rate = inlay_ir_constant (b, 2.0f / (float) (1 << level));
    const InlayIr share = inlay_ir_mad (b, steps, rate, inlay_ir_constant (b, -1));

    value =
        inlay_ir_mix (b, value, inlay_ir_input (b, first + level), inlay_ir_clamp (b, share, 0, 1));
  }
  return value;
}

static const InlayInput occlusion_inputs[] = {
  [REACH] = { "reach", N_ ("Reach"),
              N_ ("How near another surface must be to count. It works from 1/256 to 1/2 of the "
                  "mesh’s diagonal."),
              .type = INLAY_DATA_FLOAT, .initial = { 0.2 }, .limits = { 0, G_MAXFLOAT },
              .usual = { 0, 1 }, .unit = INLAY_UNIT_METRES },
};

static const InlayOutput occlusion_outputs[] = {
  { "value", N_ ("Value"), INLAY_DATA_FLOAT },
  { "open", N_ ("Openness"), INLAY_DATA_FLOAT },
};

static void
lower_occlusion (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr blocked = inlay_ir_clamp (b, read_survey (node, INLAY_POINT_OCCLUSION), 0, 1);

  *result = inlay_term_float (output == 0 ? blocked : inlay_ir_complement (b, blocked));
}

const InlayNodeType inlay_occlusion_node = {
  .name = "occlusion",
  .label = N_ ("Occlusion"),
  .help =
      N_ ("How much the mesh itself encloses a point, as where dirt gathers: 0 in the open, 0.5 "
          "where a wall meets a floor. Openness is the reverse."),
  .keywords = N_ ("ambient ao dirt cavity crevice grime corner"),
  .family = INLAY_FAMILY_SURFACE,
  INLAY_INPUTS (occlusion_inputs),
  INLAY_OUTPUTS (occlusion_outputs),
  .lower = lower_occlusion,
};

enum {
  CONVEX,
  CONCAVE,
  SIGNED
};

static const InlayInput curvature_inputs[] = {
  [REACH] = { "reach", N_ ("Reach"),
              N_ ("How far from an edge it fades out. It works from 1/256 to 1/2 of the mesh’s "
                  "diagonal."),
              .type = INLAY_DATA_FLOAT, .initial = { 0.1 }, .limits = { 0, G_MAXFLOAT },
              .usual = { 0, 0.5 }, .unit = INLAY_UNIT_METRES },
};

static const InlayOutput curvature_outputs[] = {
  [CONVEX] = { "convex", N_ ("Convex"), INLAY_DATA_FLOAT },
  [CONCAVE] = { "concave", N_ ("Concave"), INLAY_DATA_FLOAT },
  [SIGNED] = { "signed", N_ ("Signed"), INLAY_DATA_FLOAT },
};

static void
lower_curvature (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr bend = read_survey (node, INLAY_POINT_CURVATURE);
  const InlayIr wanted = output == CONCAVE ? inlay_ir_negate (b, bend) : bend;

  *result = inlay_term_float (output == SIGNED ? bend : inlay_ir_clamp (b, wanted, 0, 1));
}

const InlayNodeType inlay_curvature_node = {
  .name = "curvature",
  .label = N_ ("Curvature"),
  .help =
      N_ ("How far the mesh bends near a point, as where paint wears off: 1 on a square edge, 0 "
          "on a flat face, and 1.25 × reach / radius on a ball."),
  .keywords = N_ ("edge wear pointiness bevel convex concave chipped"),
  .family = INLAY_FAMILY_SURFACE,
  INLAY_INPUTS (curvature_inputs),
  INLAY_OUTPUTS (curvature_outputs),
  .lower = lower_curvature,
};
