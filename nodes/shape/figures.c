/* The shapes that are placed by their middle. */
#include "nodes/shape/shape.h"

/* Each node's last inputs. A circle has no rotation. */
enum {
  ROTATION = -3,
  CENTER,
  UV
};

#define PLACEMENT                                                                                  \
  INLAY_ROTATION_INPUT (N_ ("Turns it anticlockwise.")), INLAY_SHAPE_CENTER, INLAY_SHAPE_UV
#define RADIUS(help) INLAY_SHAPE_LENGTH ("radius", N_ ("Radius"), help, 0.4)
#define CORNER_RADIUS                                                                              \
  INLAY_SHAPE_LENGTH ("corner_radius", N_ ("Corner radius"), N_ ("Rounds its outer corners."), 0)
#define COUNT(name, label, number)                                                                 \
  {                                                                                                \
    name, label, N_ ("How many it has."), .type = INLAY_DATA_FLOAT, .flags = INLAY_INPUT_WHOLE,    \
                                          .initial = { number }, .limits = { 3, 1000 }, .usual = { \
                                            3,                                                     \
                                            16                                                     \
                                          }                                                        \
  }

static guint
last_input (const InlayLowering *node, int which)
{
  return (guint) ((int) inlay_node_get_node_type (node->node)->n_inputs + which);
}

/* Returns the sample, from the shape's middle. */
static InlayPlanar
lower_offset (InlayLowering *node, InlaySheet *sheet)
{
  *sheet = inlay_sheet_new (node, last_input (node, UV));
  return inlay_planar_each (node->builder, inlay_ir_subtract, sheet->at,
                            inlay_sheet_find (node, sheet, last_input (node, CENTER)));
}

/* The same along the shape's own axes. */
static InlayPlanar
lower_turned_offset (InlayLowering *node, InlaySheet *sheet)
{
  const InlayIr degrees = inlay_input_float (node, last_input (node, ROTATION));
  const InlayPlanar offset = lower_offset (node, sheet);

  return inlay_planar_along (node->builder, offset,
                             inlay_planar_direction (node->builder, degrees));
}

static InlayIr
disc_area (InlayBuilder *b, InlayIr radius)
{
  return inlay_ir_times (b, inlay_ir_multiply (b, radius, radius), (float) G_PI);
}

static const InlayInput circle_inputs[] = { RADIUS (N_ ("From its middle to its edge.")),
                                            INLAY_SHAPE_CENTER, INLAY_SHAPE_UV };

static void
lower_circle (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  InlaySheet sheet;
  const InlayIr away = inlay_planar_length (b, lower_offset (node, &sheet));
  const InlayIr radius = inlay_shape_input_length (node, 0);
  const InlayIr diameter = inlay_ir_times (b, radius, 2);
  const InlayFigure figure = { inlay_ir_subtract (b, away, radius), diameter, diameter,
                               disc_area (b, radius), inlay_ir_times (b, diameter, (float) G_PI) };

  *result = inlay_sheet_draw (b, &sheet, figure, output);
}

const InlayNodeType inlay_circle_node = {
  .name = "circle",
  .label = N_ ("Circle"),
  .help = N_ (
      "A disc. Like every shape, it serves as a mask, and can be combined, outlined and bevelled."),
  .keywords = N_ ("shape disc dot spot round"),
  INLAY_SHAPE_NODE,
  INLAY_INPUTS (circle_inputs),
  .lower = lower_circle,
};

enum {
  SIZE,
  RECTANGLE_CORNER
};

static const InlayInput rectangle_inputs[] = {
  [SIZE] = { "size", N_ ("Size"), N_ ("Its width and height in uv: 1 by 1 fills the space."),
             .type = INLAY_DATA_VECTOR2, .initial = { 0.8, 0.6 }, .limits = { 0, 1000 },
             .usual = { 0, 1 } },
  [RECTANGLE_CORNER] = CORNER_RADIUS,
  PLACEMENT,
};

static void
lower_rectangle (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  InlaySheet sheet;
  const InlayPlanar p = lower_turned_offset (node, &sheet);
  const InlayPlanar size =
      inlay_planar_each (b, inlay_ir_max, inlay_sheet_find (node, &sheet, SIZE),
                         inlay_planar_all (inlay_ir_constant (b, 0)));
  InlayFigure figure = { .thickness = inlay_ir_min (b, size.x, size.y),
                         .length = inlay_ir_max (b, size.x, size.y) };
  const InlayIr corner = inlay_ir_min (b, inlay_shape_input_length (node, RECTANGLE_CORNER),
                                       inlay_ir_times (b, figure.thickness, 0.5f));
  /* From the middle of the corner's circle. */
  const InlayIr x = inlay_ir_add (b, inlay_ir_abs (b, p.x),
                                  inlay_ir_mad (b, size.x, inlay_ir_constant (b, -0.5f), corner));
  const InlayIr y = inlay_ir_add (b, inlay_ir_abs (b, p.y),
                                  inlay_ir_mad (b, size.y, inlay_ir_constant (b, -0.5f), corner));
  const InlayIr away = inlay_ir_emit (b, SELECT, inlay_ir_is_positive (b, inlay_ir_min (b, x, y)),
                                      inlay_ir_hypot (b, x, y), inlay_ir_max (b, x, y));

  figure.distance = inlay_ir_subtract (b, away, corner);
  figure.perimeter = inlay_ir_mad (b, corner, inlay_ir_constant (b, (float) (2 * G_PI - 8)),
                                   inlay_ir_times (b, inlay_ir_add (b, size.x, size.y), 2));
  figure.area = inlay_ir_mad (b, size.x, size.y,
                              inlay_ir_times (b, disc_area (b, corner), (float) (1 - 4 / G_PI)));
  *result = inlay_sheet_draw (b, &sheet, figure, output);
}

const InlayNodeType inlay_rectangle_node = {
  .name = "rectangle",
  .label = N_ ("Rectangle"),
  .help = N_ ("A rectangle, with sharp or round corners."),
  .keywords = N_ ("shape square box label pill"),
  INLAY_SHAPE_NODE,
  INLAY_INPUTS (rectangle_inputs),
  .lower = lower_rectangle,
};

/* A polygon is a star whose notches are the middles of its sides. */
enum {
  N_TIPS,
  TIP_RADIUS,
  TIP_CORNER,
  NOTCH_RADIUS
};

static const InlayInput polygon_inputs[] = {
  [N_TIPS] = COUNT ("sides", N_ ("Sides"), 6),
  [TIP_RADIUS] = RADIUS (N_ ("From its middle to a corner.")),
  [TIP_CORNER] = CORNER_RADIUS,
  PLACEMENT,
};

static const InlayInput star_inputs[] = {
  [N_TIPS] = COUNT ("points", N_ ("Star points"), 5),
  [TIP_RADIUS] = RADIUS (N_ ("From its middle to a tip.")),
  [TIP_CORNER] = CORNER_RADIUS,
  [NOTCH_RADIUS] = { "inner", N_ ("Inner"),
                     N_ ("How far out the notches are, as a share of the radius."),
                     .type = INLAY_DATA_FLOAT, .initial = { 0.382 }, .limits = { 0, 1 },
                     .usual = { 0, 1 } },
  PLACEMENT,
};

/* Turns and mirrors @p, so that the nearest of the tips, of which one is up, lies along +x and @p
 * is on its left. */
static InlayPlanar
fold_to_tip (InlayBuilder *b, InlayPlanar p, InlayIr n_tips)
{
  const InlayPlanar upright = { p.y, p.x };
  const InlayIr turns =
      inlay_ir_times (b, inlay_ir_atan2 (b, upright.y, upright.x), (float) (0.5 / G_PI));
  const InlayIr tip =
      inlay_ir_floor (b, inlay_ir_plus (b, inlay_ir_multiply (b, turns, n_tips), 0.5f));
  const InlayIr degrees = inlay_ir_divide (b, inlay_ir_times (b, tip, 360), n_tips);

  p = inlay_planar_along (b, upright, inlay_planar_direction (b, degrees));
  p.y = inlay_ir_abs (b, p.y);
  return p;
}

static void
lower_star (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  InlaySheet sheet;
  const InlayIr n_tips = inlay_ir_floor (
      b, inlay_ir_plus (b, inlay_ir_clamp (b, inlay_input_float (node, N_TIPS), 3, 1000), 0.5f));
  const InlayPlanar p = fold_to_tip (b, lower_turned_offset (node, &sheet), n_tips);
  const InlayPlanar to_notch =
      inlay_planar_direction (b, inlay_ir_divide (b, inlay_ir_constant (b, 180), n_tips));
  const InlayIr inner = inlay_node_get_node_type (node->node) == &inlay_polygon_node
                            ? to_notch.x
                            : inlay_ir_clamp (b, inlay_input_float (node, NOTCH_RADIUS), 1e-3f, 1);
  /* Of a star of radius 1. Each side's line passes its middle at the distance @apothem. */
  const InlayPlanar notch = inlay_planar_scale (b, to_notch, inner);
  const InlayIr side = inlay_ir_hypot (b, inlay_ir_complement (b, notch.x), notch.y);
  const InlayIr apothem = inlay_ir_divide (b, notch.y, side);
  /* So a smaller star, grown by the corner's radius, has the same sides. */
  const InlayIr radius = inlay_shape_input_length (node, TIP_RADIUS);
  const InlayIr corner = inlay_ir_min (b, inlay_shape_input_length (node, TIP_CORNER),
                                       inlay_ir_multiply (b, radius, apothem));
  const InlayIr core =
      inlay_ir_max (b, inlay_ir_subtract (b, radius, inlay_ir_divide (b, corner, apothem)),
                    inlay_ir_constant (b, 1e-6f));
  const InlayIr away = inlay_distance_to_edge (b, p, inlay_planar_scale (b, notch, core),
                                               (InlayPlanar){ core, inlay_ir_constant (b, 0) });
  const InlayIr diameter = inlay_ir_times (b, radius, 2);
  const InlayFigure figure = {
    .distance = inlay_ir_subtract (b, away, corner),
    .thickness = inlay_ir_multiply (b, diameter, inner),
    .length = diameter,
    .perimeter = inlay_ir_multiply (b, inlay_ir_multiply (b, diameter, n_tips), side),
    .area = inlay_ir_multiply (b, inlay_ir_multiply (b, radius, radius),
                               inlay_ir_multiply (b, n_tips, notch.y)),
  };

  *result = inlay_sheet_draw (b, &sheet, figure, output);
}

const InlayNodeType inlay_polygon_node = {
  .name = "polygon",
  .label = N_ ("Polygon"),
  .help = N_ ("A regular polygon, with a corner at the top."),
  .keywords = N_ ("shape triangle diamond pentagon hexagon octagon"),
  INLAY_SHAPE_NODE,
  INLAY_INPUTS (polygon_inputs),
  .lower = lower_star,
};

const InlayNodeType inlay_star_node = {
  .name = "star",
  .label = N_ ("Star"),
  .help = N_ ("A star, with a tip at the top. Many shallow points make a seal."),
  .keywords = N_ ("shape burst seal rosette"),
  INLAY_SHAPE_NODE,
  INLAY_INPUTS (star_inputs),
  .lower = lower_star,
};

enum {
  ARC_RADIUS,
  ARC_WIDTH,
  SWEEP
};

static const InlayInput arc_inputs[] = {
  [ARC_RADIUS] = RADIUS (N_ ("From its middle to the middle of its stroke.")),
  [ARC_WIDTH] = INLAY_SHAPE_LENGTH ("width", N_ ("Width"), N_ ("How thick the stroke is."), 0.08),
  [SWEEP] = { "sweep", N_ ("Sweep"),
              N_ ("How far it runs anticlockwise, from the right. 360 makes a ring."),
              .type = INLAY_DATA_FLOAT, .initial = { 360 }, .limits = { 0, 360 },
              .usual = { 0, 360 }, .unit = INLAY_UNIT_DEGREES },
  PLACEMENT,
};

static void
lower_arc (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  InlaySheet sheet;
  const InlayIr radius = inlay_shape_input_length (node, ARC_RADIUS);
  const InlayIr width = inlay_shape_input_length (node, ARC_WIDTH);
  const InlayIr half_sweep =
      inlay_ir_times (b, inlay_ir_clamp (b, inlay_input_float (node, SWEEP), 0, 360), 0.5f);
  const InlayIr end_angle = inlay_ir_times (b, half_sweep, (float) (G_PI / 180));
  const InlayPlanar to_end = inlay_planar_direction (b, half_sweep);
  InlayPlanar p = inlay_planar_along (b, lower_turned_offset (node, &sheet), to_end);

  p.y = inlay_ir_abs (b, p.y);

  const InlayIr past_end = inlay_ir_emit (b, LESS, end_angle, inlay_ir_atan2 (b, p.y, p.x));
  const InlayPlanar from_end =
      inlay_planar_each (b, inlay_ir_subtract, p, inlay_planar_scale (b, to_end, radius));
  const InlayIr from_ring =
      inlay_ir_abs (b, inlay_ir_subtract (b, inlay_planar_length (b, p), radius));
  const InlayIr away =
      inlay_ir_emit (b, SELECT, past_end, inlay_planar_length (b, from_end), from_ring);
  const InlayIr run = inlay_ir_multiply (b, inlay_ir_times (b, end_angle, 2), radius);
  const InlayFigure figure = { inlay_ir_mad (b, width, inlay_ir_constant (b, -0.5f), away), width,
                               inlay_ir_add (b, run, width), inlay_ir_multiply (b, run, width),
                               inlay_ir_times (b, run, 2) };

  *result = inlay_sheet_draw (b, &sheet, figure, output);
}

const InlayNodeType inlay_arc_node = {
  .name = "arc",
  .label = N_ ("Arc"),
  .help = N_ ("A ring, or a part of one with round ends."),
  .keywords = N_ ("shape ring dial curve"),
  INLAY_SHAPE_NODE,
  INLAY_INPUTS (arc_inputs),
  .lower = lower_arc,
};
