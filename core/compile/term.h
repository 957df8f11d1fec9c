/* What a node's output is while it is being compiled. */
#pragma once

#include "core/compile/maths.h"
#include "core/graph/node-type.h"

G_BEGIN_DECLS

typedef enum {
  INLAY_BOUNDS_NONE,
  INLAY_BOUNDS_POSITION,
  /* The mesh's uv, with 0 for a third coordinate. */
  INLAY_BOUNDS_UV,
} InlayBoundsDomain;

/* A box outside which a space's coverage is zero. */
typedef struct {
  InlayBoundsDomain domain;
  float center[3];
  /* Orthonormal. */
  float axes[3][3];
  /* From the centre to a face, along each axis. */
  float reach[3];
} InlayBounds;

typedef struct {
  InlayIr u;
  InlayIr v;
  InlayIr coverage;
  InlayBounds bounds;
  /* The width of its unit square over the height, where the graph says so; else 1. */
  InlayIr aspect;
  /* How many copies of that square lie on an area of its own size; INLAY_IR_NONE if only one. */
  InlayIr repeats;
  /* The mean of the coverage that is left between those copies. */
  InlayIr share;
  /* 1 where the image lies on the side that the mesh's normal points away from; else 0. */
  InlayIr reversed;
} InlaySpace;

/* Lengths are in shorter sides of the unit square of the space that it was drawn in. */
typedef struct {
  /* Negative inside. */
  InlayIr distance;
  /* How much of the sample is inside. */
  InlayIr mask;
  /* The length of a metre, across the edge. */
  InlayIr metre;
  /* Roughly its least and greatest extent, so that it fades once it is smaller than a sample. */
  InlayIr thickness;
  InlayIr length;
  /* How far apart its copies are, and the share of the surface that they cover. Either may be
   * INLAY_IR_NONE. */
  InlayIr period;
  InlayIr mean;
  /* Only with a mean: the length of one copy's edge, and the sample's width in periods. */
  InlayIr perimeter;
  InlayIr blur;
} InlayShape;

typedef struct {
  InlayIr3 opacity;
  InlayIr3 through;
} InlayTransparency;

typedef struct {
  InlayIr height;
  /* Along the point's tangent and bitangent. */
  InlayIr slope[2];
  /* How far the geometry moves; zero for mere bump. */
  InlayIr3 shift;
} InlayDisplacement;

/* What a reflectance ends up with. Glossy reflectances also push leaves. It holds nothing but
 * values, so that a loop can carry it as INLAY_SURFACE_N_VALUES variables. */
typedef struct {
  InlayTransparency transparency;
  InlayDisplacement displacement;
  InlayIr3 glow;
  InlayIr3 emission;
  InlayIr3 diffuse;
  /* The share of it whose glow is simply its colour. */
  InlayIr3 unlit;
} InlaySurface;

#define INLAY_SURFACE_N_VALUES (sizeof (InlaySurface) / sizeof (InlayIr))

struct InlayTerm {
  InlayDataType type;
  union {
    /* A float stands three times over. A vector2's third number means nothing. */
    InlayIr3 numbers;
    InlaySpace space;
    InlayShape shape;
    InlayTransparency transparency;
    InlayDisplacement displacement;
    InlaySurface surface;
  };
};

InlayTerm inlay_term_float (InlayIr number);
InlayTerm inlay_term_numbers (InlayDataType type, InlayIr3 numbers);

/* Square, unrepeated, and covering everything. */
InlayTerm inlay_term_space (InlayBuilder *b, InlayIr u, InlayIr v);
/* Nothing is inside it. */
InlayTerm inlay_term_empty_shape (InlayBuilder *b);

/* By the rules of inlay_data_type_converts(). */
InlayTerm inlay_term_convert (InlayBuilder *b, InlayTerm term, InlayDataType type);

/* A surface that covers @alpha of the view, and where it does, lets @filter through. */
InlayTransparency inlay_transparency_from_alpha (InlayBuilder *b, InlayIr3 alpha, InlayIr3 filter);
InlayDisplacement inlay_displacement_from_height (InlayBuilder *b, InlayIr height);
/* A weighted sum. The slopes are summed too, not derived from the new height, so a weight that
 * changes across the surface makes no ridge. */
InlayDisplacement inlay_displacement_sum (InlayBuilder *b, const InlayDisplacement *first,
                                          InlayIr first_weight, const InlayDisplacement *second,
                                          InlayIr second_weight);
/* The normal that the slope gives, not normalised. */
InlayIr3 inlay_displacement_get_normal (InlayBuilder *b, const InlayDisplacement *displacement);
/* The slope of a normal whose x and y run along @space's u and v, and whose z is the surface's. */
void inlay_slope_from_normal_map (InlayBuilder *b, const InlaySpace *space, InlayIr3 normal,
                                  InlayIr slope[2]);

/* Describes a box, if all its numbers are known at compile time; else the bounds are none. */
InlayBounds inlay_bounds_from_values (InlayBuilder *b, InlayBoundsDomain domain, InlayIr3 center,
                                      const InlayIr3 axes[3], InlayIr3 reach);

G_END_DECLS
