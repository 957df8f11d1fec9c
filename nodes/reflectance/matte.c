#include "core/compile/restyle.h"
#include "nodes/reflectance/reflectance.h"

enum {
  COLOR
};

static const InlayInput inputs[] = { [COLOR] = INLAY_REFLECTANCE_COLOR_INPUT };

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  const InlayIr3 color =
      inlay_ir3_clamp (node->builder, inlay_input_numbers (node, COLOR), 0, G_MAXFLOAT);

  *result = inlay_context_surface (node);
  if (inlay_lowering_is_replayed (node))
    inlay_ir_emit (node->builder, LEAF, INLAY_RGB (color));
  else
    result->surface.diffuse = color;
}

static char *
advise (const char *name, const InlayKnownValue *values)
{
  const double *color = values[COLOR].numbers;
  const double most = MAX (color[0], MAX (color[1], color[2]));

  /* A filtered white may come to a little more. */
  if (most <= 1.001)
    return NULL;
  return g_strdup_printf (_ ("The colour of “%s” reaches %.4g, so it gives back more light than it "
                             "gets. Keep it to 1."),
                          name, most);
}

const InlayNodeType inlay_matte_node = {
  .name = "matte",
  .label = N_ ("Matte"),
  .help = N_ ("Scatters light evenly, with no highlight: paper, chalk or plaster."),
  .keywords = N_ ("diffuse lambert paper"),
  .family = INLAY_FAMILY_REFLECTANCE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (inlay_reflectance_outputs),
  .lower = lower,
  .advise = advise,
};
