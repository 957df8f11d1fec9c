/* Images wrapped about an axis: on a cylinder, a cone or a sphere. */
#include "nodes/space/projector.h"

enum {
  ORIGIN,
  NORMAL,
  UP,
  RADIUS,
  SIZE,
  ROTATION,
  LIMITS,
  /* A cone has these before its limits. */
  TAPER = LIMITS,
  LAYOUT,
  CONE_LIMITS
};

enum {
  FLAT,
  BAND
};

/* A width this close to the circumference is meant to close. */
#define CLOSING_TOLERANCE 0.002f

static const char *const layouts[] = { [FLAT] = "flat", [BAND] = "band", NULL };

/* clang-format off */
#define ROUND_INPUTS(origin_help)                                                                  \
  [ORIGIN] = INLAY_ORIGIN_INPUT (origin_help),                                                     \
  [NORMAL] = INLAY_NORMAL_INPUT (N_ ("The way from the axis to the image’s centre.")),             \
  [UP] = INLAY_UP_INPUT (N_ ("The direction of the axis.")),                                       \
  [RADIUS] = { "radius", N_ ("Radius"), N_ ("From the origin to the image’s centre."),             \
               .type = INLAY_DATA_FLOAT, .initial = { 1 }, .limits = { 0, G_MAXFLOAT },            \
               .usual = { 0, 2 }, .unit = INLAY_UNIT_METRES },                                     \
  [SIZE] = INLAY_SIZE_INPUT (N_ ("The image’s width and height, along the surface. Negative "      \
                                 "mirrors it.")),                                                  \
  [ROTATION] = INLAY_ROTATION_INPUT (N_ ("Turns the image on the surface, anticlockwise."))
/* clang-format on */

#define ON_THE_AXIS N_ ("The point of the axis that is level with the image’s centre.")
#define DEPTH_HELP                                                                                 \
  N_ ("How far a decal reaches outside the radius, and inside it. Empty: the larger side.")

static const InlayInput cylinder_inputs[] = {
  ROUND_INPUTS (ON_THE_AXIS),
  [LIMITS] = INLAY_LIMIT_INPUTS (TRUE, DEPTH_HELP, 90),
  INLAY_SIDES_INPUT,
};

static const InlayInput cone_inputs[] = {
  ROUND_INPUTS (ON_THE_AXIS),
  [TAPER] = { "taper", N_ ("Taper"),
              N_ ("The angle between the side and the axis. Positive narrows upwards."),
              .type = INLAY_DATA_FLOAT, .initial = { 10 }, .limits = { -89, 89 },
              .usual = { -45, 45 }, .unit = INLAY_UNIT_DEGREES },
  [LAYOUT] = { "layout", N_ ("Layout"),
               N_ ("“flat” lays the image on as paper, with no stretch, so its edges curve. “band” "
                   "keeps them level, and narrows it with the cone."),
               .type = INLAY_DATA_CHOICE, .choices = layouts },
  /* A flat end turns from the side by less than a right angle. */
  [CONE_LIMITS] = INLAY_LIMIT_INPUTS (TRUE, DEPTH_HELP, 45),
  INLAY_SIDES_INPUT,
};

static const InlayInput sphere_inputs[] = {
  ROUND_INPUTS (N_ ("The sphere’s centre.")),
  [LIMITS] = INLAY_LIMIT_INPUTS (TRUE, DEPTH_HELP, 90),
  INLAY_SIDES_INPUT,
};

static const InlayOutput outputs[] = { { "space", N_ ("Space"), INLAY_DATA_SPACE } };

/* The shading point about the axis. */
typedef struct {
  InlayIr3 origin;
  InlayIr3 axes[3];
  InlayIr radius;
  InlayIr3 offset;
  /* Along the axis, and away from it. */
  InlayIr level;
  InlayIr distance;
  InlayIr3 outwards;
  /* From -π to π. Its slope has no jump, and so the seam picks no coarser mipmap. */
  InlayIr bearing;
} Round;

static Round
lower_round (InlayLowering *node)
{
  InlayBuilder *b = node->builder;
  Round self = { .origin = inlay_input_numbers (node, ORIGIN) };
  const InlayIr3 up = inlay_input_numbers (node, UP);

  inlay_axes_around (b, up, inlay_input_numbers (node, NORMAL), self.axes);
  self.radius = inlay_ir_abs (b, inlay_input_float (node, RADIUS));
  self.offset = inlay_offset_from (b, self.origin);
  self.level = inlay_ir3_dot (b, self.offset, self.axes[1]);

  const InlayIr right = inlay_ir3_dot (b, self.offset, self.axes[0]);
  const InlayIr front = inlay_ir3_dot (b, self.offset, self.axes[2]);
  const InlayIr3 radial = inlay_ir3_each (b, inlay_ir_subtract, self.offset,
                                          inlay_ir3_scale (b, self.axes[1], self.level));

  self.distance = inlay_ir_hypot (b, right, front);
  self.outwards = inlay_ir3_each (b, inlay_ir_divide, radial, inlay_ir3_all (self.distance));
  self.bearing = inlay_ir_atan2 (b, right, front);
  return self;
}

/* @length, or a hair over @whole if it is nearly that, so that rounding leaves no slit. */
static InlayIr
close_up (InlayBuilder *b, InlayIr length, InlayIr whole)
{
  const InlayIr share = inlay_ir_abs (b, inlay_ir_divide (b, length, whole));
  const InlayIr closes = inlay_ir_emit (b, LESS, inlay_ir_abs (b, inlay_ir_plus (b, share, -1)),
                                        inlay_ir_constant (b, CLOSING_TOLERANCE));

  return inlay_ir_emit (b, SELECT, closes,
                        inlay_ir_times (b, inlay_ir_divide (b, length, share), 1.00001f), length);
}

/* @slope is the cosine and sine of the taper. No point of the image is farther from its centre than
 * the way along the surface, and its normals turn by no more than that over the least radius. */
static InlayIr3
find_reach (InlayBuilder *b, const Round *round, const InlayProjection *projection,
            InlayPlanar slope)
{
  const InlayIr half = inlay_ir_times (b, inlay_planar_length (b, projection->size), 0.5f);
  const InlayIr flare =
      inlay_ir_divide (b, inlay_ir_multiply (b, half, inlay_ir_abs (b, slope.y)), round->radius);
  const InlayIr way = inlay_ir_mad (b, half, flare, half);
  const InlayIr least = inlay_ir_multiply (b, round->radius, inlay_ir_complement (b, flare));
  const InlayIr turn = inlay_ir_divide (b, way, inlay_ir_max (b, least, way));
  InlayIr3 reach = inlay_ir3_all (inlay_ir_mad (b, projection->depth, turn, way));

  reach.at[2] = inlay_ir_mad (b, way, turn, projection->depth);
  return reach;
}

/* @a · cos + @c · sin */
static InlayIr3
tilt (InlayBuilder *b, InlayIr3 a, InlayIr3 c, InlayPlanar angle)
{
  a = inlay_ir3_scale (b, a, angle.x);
  return inlay_ir3_each (b, inlay_ir_add, a, inlay_ir3_scale (b, c, angle.y));
}

/* @place is in metres along the surface. @projection has its height, direction and room behind. */
static InlayTerm
wrap (InlayLowering *node, guint limits, const Round *round, InlayPlanar slope, InlayPlanar place,
      InlayProjection projection)
{
  InlayBuilder *b = node->builder;
  const InlayPlanar turn = inlay_planar_direction (b, inlay_input_float (node, ROTATION));
  const InlayIr circumference = inlay_ir_times (b, round->radius, (float) (2 * G_PI));
  const InlayIr3 center = inlay_ir3_each (b, inlay_ir_add, round->origin,
                                          inlay_ir3_scale (b, round->axes[2], round->radius));
  InlayIr3 axes[3] = { round->axes[0], [2] = tilt (b, round->axes[2], round->axes[1], slope) };

  axes[1] = inlay_ir3_cross (b, axes[2], axes[0]);
  projection.size = inlay_planar_from (inlay_input_numbers (node, SIZE));
  projection.size.x = close_up (b, projection.size.x, circumference);
  projection.size.y = close_up (b, projection.size.y, circumference);
  projection.uv = inlay_uv_from_place (b, inlay_planar_along (b, place, turn), projection.size);
  projection.depth =
      inlay_projector_get_depth (node, limits, inlay_longer_side (b, projection.size));
  projection.rise = projection.towards;
  projection.room[0] = INLAY_IR_NONE;
  /* With no radius, there is nothing to wrap around. */
  projection.room[1] = inlay_ir_emit (b, SELECT, inlay_ir_is_positive (b, round->radius),
                                      projection.room[1], round->radius);
  return inlay_project (node, limits, &projection, center, axes,
                        find_reach (b, round, &projection, slope));
}

static InlayPlanar
no_slope (InlayBuilder *b)
{
  const InlayIr one = inlay_ir_constant (b, 1);

  return (InlayPlanar){ one, inlay_ir_constant (b, 0) };
}

static void
lower_cylinder (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const Round round = lower_round (node);
  const InlayPlanar place = { inlay_ir_multiply (b, round.bearing, round.radius), round.level };
  const InlayProjection projection = { .height =
                                           inlay_ir_subtract (b, round.distance, round.radius),
                                       .towards = round.outwards,
                                       .room[1] = round.distance };

  *result = wrap (node, LIMITS, &round, no_slope (b), place, projection);
}

/* sin x / x, up to π/2. A GPU's sine is too coarse near zero to be divided. */
static InlayIr
sinc (InlayBuilder *b, InlayIr x)
{
  const InlayIr square = inlay_ir_multiply (b, x, x);
  InlayIr sum = inlay_ir_constant (b, 1);

  for (int n = 10; n > 0; n -= 2)
    sum = inlay_ir_complement (
        b, inlay_ir_multiply (b, sum, inlay_ir_times (b, square, 1.0f / (float) (n * (n + 1)))));
  return sum;
}

/* Unrolls the cone about its apex, in a form that holds as the apex goes to infinity. @slant is the
 * way up its side, where its radius is @girth. */
static InlayPlanar
unroll_cone (InlayBuilder *b, const Round *round, InlayIr sine, InlayIr slant, InlayIr girth)
{
  const InlayIr half = inlay_ir_multiply (b, round->bearing, inlay_ir_times (b, sine, 0.5f));
  const InlayIr ratio = sinc (b, half);
  const InlayIr chord = inlay_ir_multiply (b, inlay_ir_multiply (b, girth, round->bearing), ratio);
  const InlayIr across = inlay_ir_multiply (b, chord, inlay_ir_emit (b, COS, half));

  return (InlayPlanar){ across,
                        inlay_ir_mad (b, chord, inlay_ir_multiply (b, half, ratio), slant) };
}

static void
lower_cone (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const Round round = lower_round (node);
  const InlayPlanar slope =
      inlay_planar_direction (b, inlay_ir_clamp (b, inlay_input_float (node, TAPER), -89, 89));
  /* Out from the cone's side, and up it. */
  const InlayPlanar section = inlay_planar_along (
      b, (InlayPlanar){ inlay_ir_subtract (b, round.distance, round.radius), round.level }, slope);
  const InlayIr girth = inlay_ir_mad (b, section.y, inlay_ir_negate (b, slope.y), round.radius);
  const InlayPlanar place =
      inlay_input_setting (node, LAYOUT) == FLAT
          ? unroll_cone (b, &round, slope.y, section.y, girth)
          : (InlayPlanar){ inlay_ir_multiply (b, round.bearing, round.radius), section.y };
  const InlayIr to_axis = inlay_ir_divide (b, round.distance, slope.x);
  InlayProjection projection = { .height = section.x,
                                 .towards = tilt (b, round.outwards, round.axes[1], slope) };

  /* Past the apex there is no cone. */
  projection.room[1] = inlay_ir_emit (b, SELECT, inlay_ir_is_positive (b, girth), to_axis, girth);
  *result = wrap (node, CONE_LIMITS, &round, slope, place, projection);
}

static void
lower_sphere (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const Round round = lower_round (node);
  const InlayPlanar angles = { round.bearing, inlay_ir_atan2 (b, round.level, round.distance) };
  const InlayIr distance = inlay_ir_hypot (b, round.level, round.distance);
  const InlayPlanar place = inlay_planar_scale (b, angles, round.radius);
  InlayProjection projection = { .height = inlay_ir_subtract (b, distance, round.radius),
                                 .room[1] = distance };

  projection.towards = inlay_ir3_normalize (b, round.offset);
  *result = wrap (node, LIMITS, &round, no_slope (b), place, projection);
}

const InlayNodeType inlay_cylindrical_space_node = {
  .name = "cylindrical_space",
  .label = N_ ("Cylindrical Space"),
  .help = N_ ("Wraps images around an axis at their real size, as a label goes on a can."),
  .keywords = N_ ("cylinder tube wrap label bottle mug projection mapping"),
  .family = INLAY_FAMILY_SPACE,
  .form = INLAY_FORM_CYLINDER,
  INLAY_INPUTS (cylinder_inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower_cylinder,
};

const InlayNodeType inlay_conical_space_node = {
  .name = "conical_space",
  .label = N_ ("Conical Space"),
  .help = N_ ("Wraps images around a cone at their real size, as a flat label goes on a tapered "
              "bottle."),
  .keywords = N_ ("cone taper wrap label bottle cup projection mapping"),
  .family = INLAY_FAMILY_SPACE,
  .form = INLAY_FORM_CONE,
  INLAY_INPUTS (cone_inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower_cone,
};

const InlayNodeType inlay_spherical_space_node = {
  .name = "spherical_space",
  .label = N_ ("Spherical Space"),
  .help = N_ ("Lays images on a sphere by longitude and latitude, as a map goes on a globe. Sizes "
              "are true at the equator."),
  .keywords = N_ ("sphere ball globe equirectangular projection mapping"),
  .family = INLAY_FAMILY_SPACE,
  .form = INLAY_FORM_SPHERE,
  INLAY_INPUTS (sphere_inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower_sphere,
};
