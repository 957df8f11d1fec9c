/* One progressive render, running in the background. */
#pragma once

#include <gdk/gdk.h>

#include "core/assets/assets.h"
#include "core/assets/image/picture.h"
#include "core/graph/document.h"
#include "core/scene/camera.h"

G_BEGIN_DECLS

typedef struct InlayRenderJob InlayRenderJob;

typedef struct {
  guint width;
  guint height;
  guint samples;
  /* NULL for the scene's own. */
  const InlayCamera *camera;
} InlayRenderSettings;

typedef struct {
  double fraction;
  gboolean finished;
  /* Both NULL if there is nothing new to show. The receiver may take these and the error. */
  InlayPicture *picture;
  GdkTexture *texture;
  GError *error;
} InlayRenderReport;

/* Called on the main thread. After a finished report, the job is gone. */
typedef void (*InlayRenderReportFunc) (InlayRenderReport *report, gpointer user_data);

InlayRenderJob *inlay_render_job_start (const InlayDocument *document, InlayAssets *assets,
                                        const InlayRenderSettings *settings,
                                        InlayRenderReportFunc report, gpointer user_data);

/* Returns at once, and nothing more is reported. The job frees itself when its threads stop. */
void inlay_render_job_abandon (InlayRenderJob *self);

G_END_DECLS
