/* What the shape nodes share. A shape is drawn on a sheet: a texture space's unit square, measured
 * in its shorter side so that circles stay round. */
#pragma once

#include "nodes/node.h"
#include "nodes/space/plane.h"

typedef struct {
  InlayPlanar size;
  /* The sample, from the bottom left. */
  InlayPlanar at;
  /* As in InlaySpace. */
  InlayIr repeats;
} InlaySheet;

typedef struct {
  InlayIr distance;
  InlayIr thickness;
  InlayIr length;
  InlayIr area;
  InlayIr perimeter;
} InlayFigure;

/* Holds a link to the limits that INLAY_SHAPE_LENGTH sets for a plain value. */
InlayIr inlay_shape_input_length (InlayLowering *node, guint input);

/* The context's space, unless the slot @uv is filled. */
InlaySheet inlay_sheet_new (InlayLowering *node, guint uv);
/* Where on the sheet the uv in @input is. */
InlayPlanar inlay_sheet_find (InlayLowering *node, const InlaySheet *sheet, guint input);
/* Gives one of inlay_shape_outputs. */
InlayTerm inlay_sheet_draw (InlayBuilder *b, const InlaySheet *sheet, InlayFigure figure,
                            guint output);

/* @point along the segment, and to the left of it. */
InlayPlanar inlay_point_along_segment (InlayBuilder *b, InlayPlanar point, InlayPlanar from,
                                       InlayPlanar to, InlayIr *length);
/* The distance from @point to an edge, positive on its left. */
InlayIr inlay_distance_to_edge (InlayBuilder *b, InlayPlanar point, InlayPlanar from,
                                InlayPlanar to);

/* How much @value changes in a metre, the steepest way; or @otherwise where it is level. */
InlayIr inlay_steepness (InlayBuilder *b, InlayIr value, InlayIr otherwise);

/* Works out @shape's mask from the rest of it. */
void inlay_shape_fill (InlayBuilder *b, InlayShape *shape);

/* The height, as a @type, of a slope that rises from where @distance is 0 to where it is -@width.
 * @height and @profile are inputs of @node; the second is an INLAY_BEVEL_PROFILE. */
InlayTerm inlay_bevel_raise (InlayLowering *node, InlayIr distance, InlayIr width, guint height,
                             guint profile, InlayDataType type);
extern const char *const inlay_bevel_profiles[];
#define INLAY_BEVEL_PROFILE                                                                        \
  {                                                                                                \
    "profile", N_ ("Profile"),                                                                     \
        N_ ("The slope is rounded at the top, straight, rounded at both ends, or hollow."),        \
        .type = INLAY_DATA_CHOICE, .choices = inlay_bevel_profiles                                 \
  }

extern const InlayOutput inlay_shape_outputs[2];
InlayTerm inlay_shape_get_output (InlayShape shape, guint output);

#define INLAY_SHAPE_NODE .family = INLAY_FAMILY_SHAPE, INLAY_OUTPUTS (inlay_shape_outputs)

#define INLAY_SHAPE_INPUT(name, label, help)                                                       \
  {                                                                                                \
    name, label, help, .type = INLAY_DATA_SHAPE, .flags = INLAY_INPUT_SLOT                         \
  }

#define INLAY_SHAPE_LENGTH(name, label, help, number)                                              \
  {                                                                                                \
    name, label, help, .type = INLAY_DATA_FLOAT, .initial = { number }, .limits = { 0, 1000 },     \
                       .usual = {                                                                  \
                         0,                                                                        \
                         0.5                                                                       \
                       }                                                                           \
  }

#define INLAY_SHAPE_POINT(name, label, help, u, v)                                                 \
  {                                                                                                \
    name, label, help, .type = INLAY_DATA_VECTOR2, .initial = { u, v }, .limits = { -1000, 1000 }, \
                       .usual = {                                                                  \
                         0,                                                                        \
                         1                                                                         \
                       }                                                                           \
  }

#define INLAY_SHAPE_CENTER                                                                         \
  INLAY_SHAPE_POINT ("center", N_ ("Centre"), N_ ("The uv of its middle."), 0.5, 0.5)

#define INLAY_SHAPE_UV                                                                             \
  {                                                                                                \
    "uv", N_ ("UV"),                                                                               \
        N_ ("Where to look. Empty: the inherited texture space, whose shorter side has a length "  \
            "of 1."),                                                                              \
        .type = INLAY_DATA_VECTOR2, .flags = INLAY_INPUT_SLOT, .usual = {                          \
          0,                                                                                       \
          1                                                                                        \
        }                                                                                          \
  }
