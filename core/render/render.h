/* Rendering and probing, on either back end. These block, and any thread may call them. */
#pragma once

#include <gio/gio.h>

#include "core/assets/image/picture.h"
#include "core/scene/probe-point.h"
#include "core/scene/shot.h"
#include "core/scene/view.h"

G_BEGIN_DECLS

typedef enum {
  INLAY_BACKEND_CPU,
  INLAY_BACKEND_GL,
} InlayBackend;

/* Called on the rendering thread, a few times a second at most. @picture is the work so far, and is
 * lent for the call; it is NULL unless the render is progressive. */
typedef void (*InlayProgressFunc) (double fraction, const InlayPicture *picture,
                                   gpointer user_data);

typedef struct {
  InlayBackend backend;
  /* 0 for every core. The picture is the same for any number. */
  guint threads;
  /* Whether to refine the whole picture in passes. The finished picture is the same. */
  gboolean progressive;
  InlayProgressFunc progress;
  gpointer user_data;
  GCancellable *cancellable;

  /* The picture is just this part of the frame, exactly as the whole would have it; unless its
   * width is 0. */
  InlayRegion region;
  /* Whether the finished picture keeps the frame's own alpha: see core/render/holes.h. */
  gboolean keeps_holes;

  /* Each of these may end the work before the shot's samples are all taken, though never before
   * every pixel has one. The picture is then the work so far. Zero or NULL sets no limit. */
  double max_seconds;
  /* The root mean square error at which a square of 16 pixels stops, as a share of white. */
  double noise;
  /* Stops once this is not zero. A signal handler may set it. */
  const gint *stop;
  /* If not NULL, takes the most samples that a pixel was to have by the end. */
  guint *n_samples_taken;
  /* If not NULL, is set where GL left layers out: see inlay_gl_renderer_reached_layer_limit(). */
  gboolean *reached_layer_limit;
  /* If not NULL, takes the number of images that GL had to draw at less than their size. */
  guint *n_downscaled_images;
} InlayRenderOptions;

/* The scene's own camera, framing its surfaces where they move to, with the default lighting,
 * samples and bounces of @backend. */
InlayShot inlay_render_default_shot (InlayScene *scene, InlayBackend backend, guint width,
                                     guint height);

/* Adds the detail of core/detail, unless the scene has it. Fails with G_IO_ERROR_CANCELLED soon
 * after being cancelled. */
InlayPicture *inlay_render (InlayScene *scene, const InlayShot *shot,
                            const InlayRenderOptions *options, GError **error);

/* The channel or the depth that @view names, of @document. @lit is that document's own scene, and
 * @shot the one for it. The view's camera and box are taken from those. */
InlayPicture *inlay_render_channel (const InlayDocument *document, InlayAssets *assets,
                                    InlayScene *lit, InlayView view, InlayShot shot,
                                    InlayRenderOptions options, GError **error);

/* How to compile a scene that @backend draws once. */
InlayCompileFlags inlay_backend_get_compile_flags (InlayBackend backend);

/* A material at one point. Nothing is weighted by opacity. */
typedef struct {
  /* Includes `constant`; and is the value, for a program from inlay_compile_output(). */
  float emission[3];
  float albedo[3];
  float opacity[3];
  float through[3];
  /* Of unit length, in object space. */
  float normal[3];
  float height;
} InlayProbeResult;

/* For callers that drive a back end themselves. */
InlayProbeResult inlay_probe_result_from_outputs (const InlayProbeOutputs *outputs);

gboolean inlay_probe (InlayProgram *program, InlayBackend backend, const InlayProbePoint *points,
                      guint n_points, InlayProbeResult *results, GError **error);

G_END_DECLS
