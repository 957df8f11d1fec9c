/* Random numbers and noises, for nodes to build on. All are the same on both back ends. */
#pragma once

#include "core/compile/noise.h"
#include "nodes/pattern/filter.h"

typedef struct {
  InlayFractalKind kind;
  InlayIr octaves;
  InlayIr lacunarity;
  InlayIr gain;
  InlayIr seed;
} InlayFractal;

/* Plain, each octave half as large and half as strong as the last. */
InlayFractal inlay_fractal_new (InlayBuilder *b, InlayIr octaves, InlayIr seed);

/* How many octaves the kernel adds up. */
InlayIr inlay_fractal_count (InlayBuilder *b, InlayFractal fractal);

/* The filtered sum of the octaves. It averages 0. */
InlayIr inlay_fractal_sum (InlayBuilder *b, InlayFractal fractal, InlayPlace place);

/* The deviation of what that sum has lost to filtering: as it is, and against the whole sum's. */
InlayIr inlay_fractal_unseen (InlayBuilder *b, InlayFractal fractal, InlayPlace place);
InlayIr inlay_fractal_unseen_share (InlayBuilder *b, InlayFractal fractal, InlayPlace place);

/* The sum, scaled to a standard deviation of 1 where it is seen in full. */
InlayIr inlay_fractal_standard (InlayBuilder *b, InlayFractal fractal, InlayPlace place);

/* The same of inlay_fractal_new(), at @frequency times @place, with @salt added to the seed. */
InlayIr inlay_ir_noise (InlayBuilder *b, InlayPlace place, float frequency, InlayIr octaves,
                        InlayIr seed, guint salt);

/* Worley's cells at one place. None of this is filtered, and only what is used costs anything. */
typedef struct {
  InlayIr nearest;
  InlayIr second;
  InlayIr edge;
  /* A random number for the cell, and that of the cell across the nearest edge. */
  InlayIr number;
  InlayIr number_across;
} InlayCells;

/* Unless @solid, the sites lie in a plane and the third coordinate is ignored. */
InlayCells inlay_cells_find (InlayBuilder *b, InlayIr3 at, InlayIr jitter, InlayIr seed,
                             gboolean solid);

/* The cell's number, blurred into its neighbour's over @blur, and filtered. */
InlayIr inlay_cells_random (const InlayLowering *node, InlayCells cells, InlayIr blur,
                            InlayIr width);

/* 1 within @reach of an edge, filtered. */
InlayIr inlay_cells_cracks (InlayBuilder *b, InlayCells cells, InlayIr reach, InlayIr width,
                            gboolean solid);
