/* One progressive render, running in the background. */
#pragma once

#include <gdk/gdk.h>

#include "core/assets/assets.h"
#include "core/graph/document.h"
#include "core/render/develop.h"
#include "core/scene/view.h"

G_BEGIN_DECLS

typedef struct InlayRenderJob InlayRenderJob;

typedef struct {
  double exposure;
  InlayTone tone;
  gboolean fills_holes;
} InlayDevelopment;

typedef struct {
  guint width;
  guint height;
  guint samples;
  /* NULL for the scene's own. */
  const InlayCamera *camera;
  /* Its decal's name is interned. */
  InlayView view;
  /* As in InlayRenderOptions. */
  double noise;
  double max_seconds;
} InlayRenderSettings;

typedef struct {
  double fraction;
  gboolean finished;
  /* Both NULL if there is nothing new to show. The receiver may take these and the error. */
  InlayPicture *picture;
  GdkTexture *texture;
  GError *error;
  /* Of the picture: see core/render/holes.h. The texture has none. */
  gboolean may_have_holes;
} InlayRenderReport;

/* Called on the main thread. After a finished report, the job is gone. */
typedef void (*InlayRenderReportFunc) (InlayRenderReport *report, gpointer user_data);

InlayRenderJob *inlay_render_job_start (const InlayDocument *document, InlayAssets *assets,
                                        const InlayRenderSettings *settings,
                                        InlayRenderReportFunc report, gpointer user_data);

/* For the textures that it reports from now on. */
void inlay_render_job_set_development (InlayRenderJob *self, InlayDevelopment development);

InlayPicture *inlay_development_apply (InlayDevelopment self, const InlayPicture *picture);

/* Returns at once, and nothing more is reported. The job frees itself when its threads stop. */
void inlay_render_job_abandon (InlayRenderJob *self);

G_END_DECLS
