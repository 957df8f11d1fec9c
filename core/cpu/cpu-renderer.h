/* The CPU back end: a block evaluator under a wavefront path tracer. */
#pragma once

#include <gio/gio.h>

#include "core/assets/image/picture.h"
#include "core/scene/probe-point.h"
#include "core/scene/shot.h"

G_BEGIN_DECLS

typedef enum {
  INLAY_ISA_BASELINE,
  INLAY_ISA_AVX2,
  INLAY_ISA_AVX512,
} InlayIsa;

/* The widest instruction set that was built and that this processor runs; it runs the narrower ones
 * too. INLAY_ISA in the environment (baseline, avx2 or avx512) lowers it. */
InlayIsa inlay_cpu_get_isa (void);
const char *inlay_isa_name (InlayIsa isa);

typedef struct InlayCpuRenderer InlayCpuRenderer;

/* Prepares a picture with no samples in it. @threads is at least 1. */
InlayCpuRenderer *inlay_cpu_renderer_new (InlayScene *scene, const InlayShot *shot, InlayIsa isa,
                                          guint threads, GError **error);
/* The same, for a render that is to take @max_seconds in all, unless that is 0: caustics then get
 * no more photons than there is time for. Fails with G_IO_ERROR_CANCELLED soon after being
 * cancelled. */
InlayCpuRenderer *inlay_cpu_renderer_new_within (InlayScene *scene, const InlayShot *shot,
                                                 InlayIsa isa, guint threads, double max_seconds,
                                                 GCancellable *cancellable, GError **error);
void inlay_cpu_renderer_free (InlayCpuRenderer *self);

/* Whether to take more samples in @tile. Any thread may call it. Once it has refused a pixel, it
 * must go on refusing it. */
typedef gboolean (*InlayCpuTileFunc) (InlayRegion tile, gpointer user_data);

/* No tile then crosses a multiple of @grid, a power of two, unless that is 0. */
void inlay_cpu_renderer_set_filter (InlayCpuRenderer *self, InlayCpuTileFunc wants, guint grid,
                                    gpointer user_data);

/* Called on the calling thread as work gets done, with the share of this call's that is. */
typedef void (*InlayCpuProgressFunc) (double fraction, gpointer user_data);

/* Takes the next @n_samples for every pixel. How the shot's samples are split between calls never
 * changes the picture. If cancelled, it returns early, and the renderer is fit only to be freed. */
void inlay_cpu_renderer_add_samples (InlayCpuRenderer *self, guint n_samples,
                                     GCancellable *cancellable, InlayCpuProgressFunc progress,
                                     gpointer user_data);

/* The mean of the samples so far. */
const InlayPicture *inlay_cpu_renderer_get_picture (const InlayCpuRenderer *self);
/* Takes the picture, after which the renderer is fit only to be freed. */
InlayPicture *inlay_cpu_renderer_steal_picture (InlayCpuRenderer *self);

void inlay_cpu_probe (const InlayProgram *program, InlayIsa isa, const InlayProbePoint *points,
                      guint n_points, InlayProbeOutputs *outputs);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayCpuRenderer, inlay_cpu_renderer_free)

G_END_DECLS
