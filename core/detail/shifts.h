/* Running materials on a tessellation, to find how far they move it. */
#pragma once

#include "core/assets/parallel.h"
#include "core/compile/program.h"
#include "core/detail/tessellation.h"

G_BEGIN_DECLS

typedef struct {
  InlayTessellation *mesh;
  /* One for each part, or NULL for a part that stays where it is. */
  InlayProgram *const *programs;
  const InlayWorkers *workers;
} InlayShifter;

/* A @share of the way between two knots, both corners of @triangle. */
typedef struct {
  guint32 triangle;
  guint32 from, to;
  float share;
} InlayEdgePoint;

/* Returns a vec3 for each knot: its shift, less the detail that is finer than its spacing. */
GArray *inlay_shifter_sample_knots (const InlayShifter *self);

/* Returns a vec3 for each InlayEdgePoint of @points: its shift, not filtered. */
GArray *inlay_shifter_sample_points (const InlayShifter *self, const GArray *points);

G_END_DECLS
