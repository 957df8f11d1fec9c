/* What shade.c offers. It is compiled once for each instruction set. */
#pragma once

#include "core/bake/baker.h"
#include "core/cpu/tape.h"

G_BEGIN_DECLS

/* The inputs of a point from here on are linear across a triangle. */
#define INLAY_FIRST_EXTRA INLAY_POINT_OCCLUSION
#define INLAY_NO_FACET G_MAXUINT32

typedef struct {
  float tangent[3];
  float sign;
  float normal[3];
  float survey_reach;
} InlayFacetFrame;

/* All that shading needs of a triangle, in rows of four floats. */
typedef struct {
  InlayVertex vertices[3];
  /* What the normal map is relative to. */
  InlayFacetFrame frames[3];
  /* The change in the two weights across one sample, and then down it. */
  float steps[4];
  float extras[3][INLAY_N_POINT_INPUTS - INLAY_FIRST_EXTRA];
} InlayFacet;

/* Where one sample of each of a tile's texels lies on the mesh. */
typedef struct {
  /* Indexes @facets, or is INLAY_NO_FACET. */
  _Alignas(InlayPlane) guint32 facet[INLAY_TILE_TEXELS];
  /* Of the facet's second and third corners. */
  InlayPlane weights[2];
  const InlayFacet *facets;
} InlaySpots;

/* The weighted sum of a layer's samples. */
typedef struct {
  const InlayBakeLayer *layer;
  InlayPlane *values;
  InlayPlane *weight;
} InlaySum;

typedef struct {
  /* One thread's state, for one tape. */
  gpointer (*evaluator_new) (const InlayTape *tape);
  GDestroyNotify evaluator_free;
  /* Runs the tape at the spots, and adds the results to the sums. */
  void (*shade) (gpointer evaluator, const InlaySpots *spots, const InlaySum *sums, guint n_sums);

  /* The same in two steps, for a program that runs elsewhere. The first returns how many points it
   * made: at most one for each texel. */
  guint (*make_points) (const InlaySpots *spots, InlayProbePoint *points);
  void (*add_outputs) (const InlaySpots *spots, const InlayProbeOutputs *outputs,
                       const InlaySum *sums, guint n_sums);

  /* Turns the sum into a mean. */
  void (*resolve) (const InlaySum *sum);
  /* Widens @range to hold the plane's first @width columns of its first @height rows. */
  void (*measure) (const InlayPlane *plane, guint width, guint height, float range[2]);
} InlayBakeEngine;

extern const InlayBakeEngine inlay_bake_engine_baseline;
extern const InlayBakeEngine inlay_bake_engine_avx2;
extern const InlayBakeEngine inlay_bake_engine_avx512;

G_END_DECLS
