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

#define INLAY_ANY_PART G_MAXUINT32

/* A ball around one of the world's parts, or around all that cast caustics. */
typedef struct {
  vec3 centre;
  float radius;
  guint32 part;
} InlayTarget;

typedef enum {
  INLAY_SOURCE_SUN,
  INLAY_SOURCE_LAMP,
  INLAY_SOURCE_EMITTERS,
} InlayBeamSource;

/* The photons that a light sends at a target. Only those that first scatter from it count, so
 * targets may overlap. */
typedef struct {
  InlayBeamSource source;
  InlayLamp lamp;
  InlayTarget target;
  guint n_photons;
  guint32 seed;
} InlayBeam;

/* One thread's state. */
typedef struct InlayTracer InlayTracer;

struct InlayEngine {
  InlayTracer *(*tracer_new) (const InlayWorld *world);
  void (*tracer_free) (InlayTracer *tracer);
  /* Brings the tile's samples into the running means that @picture holds. */
  void (*trace_tile) (InlayTracer *tracer, const InlayTile *tile, InlayPicture *picture);
  void (*probe) (const InlayTape *tape, const InlayProbePoint *points, guint n_points,
                 InlayProbeOutputs *outputs);
  /* Gives the mean of the emission's channels at the middle of each of the world's patches. */
  void (*survey_emitters) (InlayTracer *tracer, float *radiances);
  /* Follows up to INLAY_WAVE_SIZE of a beam's photons, and appends an InlayPhoton to @landed
   * wherever one meets a diffuse surface after it has scattered. */
  void (*trace_photons) (InlayTracer *tracer, const InlayBeam *beam, guint first, guint count,
                         GArray *landed);
};

/* Initialises an array of the engines that were built, in the order of InlayIsa. */
/* clang-format off */
#if INLAY_N_ISAS == 3
#define INLAY_ENGINES(name) { &name##_baseline, &name##_avx2, &name##_avx512 }
#elif INLAY_N_ISAS == 2
#define INLAY_ENGINES(name) { &name##_baseline, &name##_avx2 }
#else
#define INLAY_ENGINES(name) { &name##_baseline }
#endif
/* clang-format on */

extern const InlayEngine inlay_engine_baseline;
extern const InlayEngine inlay_engine_avx2;
extern const InlayEngine inlay_engine_avx512;

G_END_DECLS
