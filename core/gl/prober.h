/* Runs a program at given points, with no lighting. */
#pragma once

#include "core/gl/material.h"
#include "core/gl/texel-store.h"

G_BEGIN_DECLS

typedef struct InlayGlProber InlayGlProber;

/* Both arguments must outlast it. */
InlayGlProber *inlay_gl_prober_new (InlayGlShaderCache *shaders, InlayGlStatistics *statistics);
void inlay_gl_prober_free (InlayGlProber *self);

gboolean inlay_gl_prober_run (InlayGlProber *self, InlayProgram *program,
                              const InlayProbePoint *points, guint n_points,
                              InlayProbeOutputs *outputs, GError **error);

G_END_DECLS
