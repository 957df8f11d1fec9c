/* What simd/ offers. It is compiled once for each instruction set. */
#pragma once

#include "core/assets/image/picture.h"
#include "core/cpu/world.h"
#include "core/scene/probe-point.h"

G_BEGIN_DECLS

/* How many paths advance together. Their state fits a core's second-level cache. */
#define INLAY_WAVE_SIZE 4096

/* Some samples of a rectangle of pixels: at most INLAY_WAVE_SIZE in all. */
typedef struct {
  guint x;
  guint y;
  guint width;
  guint height;
  guint first_sample;
  guint n_samples;
} InlayTile;

/* One thread's state. */
typedef struct InlayTracer InlayTracer;

typedef struct {
  InlayTracer *(*tracer_new) (const InlayWorld *world);
  void (*tracer_free) (InlayTracer *tracer);
  /* Brings the tile's samples into the running means that @picture holds. */
  void (*trace_tile) (InlayTracer *tracer, const InlayTile *tile, InlayPicture *picture);
  void (*probe) (const InlayTape *tape, const InlayProbePoint *points, guint n_points,
                 InlayProbeOutputs *outputs);
} InlayEngine;

extern const InlayEngine inlay_engine_baseline;
#ifdef __x86_64__
extern const InlayEngine inlay_engine_avx2;
extern const InlayEngine inlay_engine_avx512;
#endif

G_END_DECLS
