/* The shapes that run from one point to another. */
#include "nodes/shape/shape.h"

enum {
  START,
  END,
  WIDTH,
  LINE_UV,
  HEAD_LENGTH = LINE_UV,
  HEAD_WIDTH,
  ARROW_UV
};

#define STROKE(width)                                                                              \
  [START] = INLAY_SHAPE_POINT ("start", N_ ("Start"), N_ ("The uv where it starts."), 0.1, 0.5),   \
  [END] = INLAY_SHAPE_POINT ("end", N_ ("End"), N_ ("The uv where it ends."), 0.9, 0.5),           \
  [WIDTH] = INLAY_SHAPE_LENGTH ("width", N_ ("Width"), N_ ("How thick the stroke is."), width)

static const InlayInput line_inputs[] = { STROKE (0.08), [LINE_UV] = INLAY_SHAPE_UV };

static const InlayInput arrow_inputs[] = {
  STROKE (0.16),
  [HEAD_LENGTH] = INLAY_SHAPE_LENGTH ("head_length", N_ ("Head length"),
                                      N_ ("From the tip back to the barbs."), 0.3),
  [HEAD_WIDTH] =
      INLAY_SHAPE_LENGTH ("head_width", N_ ("Head width"), N_ ("From barb to barb."), 0.44),
  [ARROW_UV] = INLAY_SHAPE_UV,
};

typedef struct {
  InlaySheet sheet;
  /* The sample, along the stroke and off to either side. */
  InlayPlanar at;
  InlayIr length;
  InlayIr width;
} Stroke;

static Stroke
lower_stroke (InlayLowering *node, guint uv)
{
  InlayBuilder *b = node->builder;
  Stroke self = { .sheet = inlay_sheet_new (node, uv) };
  const InlayPlanar start = inlay_sheet_find (node, &self.sheet, START);

  self.at = inlay_point_along_segment (b, self.sheet.at, start,
                                       inlay_sheet_find (node, &self.sheet, END), &self.length);
  self.at.y = inlay_ir_abs (b, self.at.y);
  self.width = inlay_shape_input_length (node, WIDTH);
  return self;
}

static void
lower_line (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const Stroke line = lower_stroke (node, LINE_UV);
  const InlayIr zero = inlay_ir_constant (b, 0);
  const InlayIr away = inlay_distance_to_edge (b, line.at, inlay_planar_all (zero),
                                               (InlayPlanar){ line.length, zero });
  const InlayIr with_caps =
      inlay_ir_mad (b, line.width, inlay_ir_constant (b, (float) (G_PI / 4)), line.length);
  const InlayFigure figure = { inlay_ir_mad (b, line.width, inlay_ir_constant (b, -0.5f), away),
                               line.width, inlay_ir_add (b, line.length, line.width),
                               inlay_ir_multiply (b, with_caps, line.width),
                               inlay_ir_mad (b, line.width, inlay_ir_constant (b, (float) G_PI),
                                             inlay_ir_times (b, line.length, 2)) };

  *result = inlay_sheet_draw (b, &line.sheet, figure, output);
}

const InlayNodeType inlay_line_node = {
  .name = "line",
  .label = N_ ("Line"),
  .help = N_ ("A straight stroke with round ends."),
  .keywords = N_ ("shape capsule segment dash stripe"),
  INLAY_SHAPE_NODE,
  INLAY_INPUTS (line_inputs),
  .lower = lower_line,
};

/* The corners of an arrow's left half. */
enum {
  NOCK,
  TAIL,
  NECK,
  BARB,
  TIP,
  N_CORNERS
};

static InlayIr
distance_to_arrow (InlayBuilder *b, InlayPlanar p, const InlayPlanar corners[N_CORNERS])
{
  InlayIr sides[TIP];
  InlayIr away = inlay_ir_constant (b, G_MAXFLOAT);

  for (guint i = NOCK; i < TIP; i++) {
    sides[i] = inlay_distance_to_edge (b, p, corners[i], corners[i + 1]);
    away = inlay_ir_min (b, inlay_ir_abs (b, sides[i]), away);
  }

  const InlayIr by_head = inlay_ir_emit (b, LESS, corners[NECK].x, p.x);
  const InlayIr past_tip = inlay_ir_subtract (b, p.x, corners[TIP].x);
  const InlayIr outside = inlay_ir_emit (
      b, SELECT, by_head, inlay_ir_max (b, sides[BARB], past_tip),
      inlay_ir_max (b, inlay_ir_negate (b, p.x), inlay_ir_subtract (b, p.y, corners[TAIL].y)));

  return inlay_ir_emit (b, SELECT, inlay_ir_emit (b, LESS, outside, inlay_ir_constant (b, 0)),
                        inlay_ir_negate (b, away), away);
}

static void
lower_arrow (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const Stroke arrow = lower_stroke (node, ARROW_UV);
  const InlayIr zero = inlay_ir_constant (b, 0);
  const InlayIr head = inlay_ir_min (b, inlay_shape_input_length (node, HEAD_LENGTH), arrow.length);
  const InlayIr shaft = inlay_ir_subtract (b, arrow.length, head);
  const InlayIr side = inlay_ir_times (b, arrow.width, 0.5f);
  const InlayIr barb =
      inlay_ir_max (b, inlay_ir_times (b, inlay_shape_input_length (node, HEAD_WIDTH), 0.5f), side);
  const InlayPlanar corners[] = { [NOCK] = { zero, zero },
                                  [TAIL] = { zero, side },
                                  [NECK] = { shaft, side },
                                  [BARB] = { shaft, barb },
                                  [TIP] = { arrow.length, zero } };
  const InlayFigure figure = {
    .distance = distance_to_arrow (b, arrow.at, corners),
    .thickness =
        inlay_ir_emit (b, SELECT, inlay_ir_emit (b, LESS, shaft, arrow.at.x), barb, arrow.width),
    .length = arrow.length,
    .perimeter = inlay_ir_times (
        b, inlay_ir_add (b, inlay_ir_add (b, shaft, barb), inlay_ir_hypot (b, head, barb)), 2),
    .area = inlay_ir_mad (b, shaft, arrow.width, inlay_ir_multiply (b, head, barb)),
  };

  *result = inlay_sheet_draw (b, &arrow.sheet, figure, output);
}

const InlayNodeType inlay_arrow_node = {
  .name = "arrow",
  .label = N_ ("Arrow"),
  .help = N_ ("A straight arrow, with its tip at the end."),
  .keywords = N_ ("shape pointer direction"),
  INLAY_SHAPE_NODE,
  INLAY_INPUTS (arrow_inputs),
  .lower = lower_arrow,
};
