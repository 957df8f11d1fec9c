#include "nodes/artwork/mask-distance.h"
#include "nodes/shape/shape.h"

enum {
  MASK,
  HEIGHT,
  WIDTH,
  PROFILE,
  SIDE
};

static const char *const sides[] = { "inside", "outside", "across", NULL };
/* For each side, the share of the slope that lies outside the edge. */
static const float overhangs[] = { 0, 1, 0.5f };

static const InlayInput inputs[] = {
  [MASK] = { "mask", N_ ("Mask"),
             N_ ("What to raise. Text and shapes keep exact corners; any other mask is read about "
                 "a hundred times, and its corners are rounded a little."),
             .type = INLAY_DATA_FLOAT, .usual = { 0, 1 } },
  [HEIGHT] = { "height", N_ ("Height"), N_ ("How far the mask stands out. Negative engraves."),
               .type = INLAY_DATA_FLOAT, .initial = { 0.005 }, .usual = { -0.05, 0.05 },
               .unit = INLAY_UNIT_METRES },
  [WIDTH] = { "width", N_ ("Width"), N_ ("How wide the slope is."), .type = INLAY_DATA_FLOAT,
              .initial = { 0.01 }, .limits = { 0, 1000 }, .usual = { 0, 0.1 },
              .unit = INLAY_UNIT_METRES },
  [PROFILE] = INLAY_BEVEL_PROFILE,
  [SIDE] = { "side", N_ ("Side"), N_ ("Where the slope lies, as seen from the mask’s edge."),
             .type = INLAY_DATA_CHOICE, .choices = sides },
};

static const InlayOutput outputs[] = {
  { "displacement", N_ ("Displacement"), INLAY_DATA_DISPLACEMENT },
  { "height", N_ ("Height"), INLAY_DATA_FLOAT },
};

/* The side of a square that holds the sample, in metres. */
static InlayIr
lower_sample_size (InlayBuilder *b)
{
  InlayIr sides_of_sample[2];

  for (guint i = 0; i < 2; i++)
    sides_of_sample[i] = inlay_ir_hypot (b, inlay_ir_input (b, INLAY_POINT_FOOTPRINT + 2 * i),
                                         inlay_ir_input (b, INLAY_POINT_FOOTPRINT + 2 * i + 1));
  return inlay_ir_max (b, sides_of_sample[0], sides_of_sample[1]);
}

/* Only the distance and the metre are filled in. */
static InlayShape
find_edge (InlayLowering *node, InlayIr width)
{
  InlayBuilder *b = node->builder;
  const InlayTerm mask = inlay_input_as_shape (node, MASK);

  if (mask.type == INLAY_DATA_SHAPE)
    return mask.shape;

  /* From afar the slope spreads to the size of a sample, and the search must reach as far. */
  const InlayIr reach =
      inlay_ir_clamp (b, inlay_ir_max (b, width, lower_sample_size (b)), 1e-6f, 1e6f);

  return (InlayShape){ .distance =
                           inlay_ir_negate (b, inlay_input_depth_in_mask (node, MASK, reach)),
                       .metre = inlay_ir_constant (b, 1) };
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr width = inlay_ir_clamp (b, inlay_input_float (node, WIDTH), 0, 1000);
  const InlayShape edge = find_edge (node, width);
  const InlayIr span = inlay_ir_multiply (b, width, edge.metre);
  const InlayIr to_foot = inlay_ir_add (
      b, edge.distance, inlay_ir_times (b, span, -overhangs[inlay_input_setting (node, SIDE)]));

  *result = inlay_bevel_raise (node, to_foot, span, HEIGHT, PROFILE, outputs[output].type);
}

const InlayNodeType inlay_bevel_node = {
  .name = "bevel",
  .label = N_ ("Bevel"),
  .help =
      N_ ("Embosses any mask: an image’s alpha, text, a shape or a thresholded noise. Its sizes "
          "are measured on the surface."),
  .keywords = N_ ("emboss engrave deboss stamp chamfer relief"),
  .family = INLAY_FAMILY_SURFACE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
