#include "core/render/render.h"

#include "core/cpu/cpu-renderer.h"
#include "core/detail/detail.h"
#include "core/gl/gl-renderer.h"

#define REPORT_INTERVAL (200 * G_TIME_SPAN_MILLISECOND)

typedef struct {
  const InlayRenderOptions *options;
  gint64 next_report;
} Reporter;

InlayShot
inlay_render_default_shot (InlayScene *scene, InlayBackend backend, guint width, guint height)
{
  const gboolean cpu = backend == INLAY_BACKEND_CPU;
  const gboolean placed = scene->camera.has_position && scene->camera.has_target;
  g_autoptr (InlayScene) outline = placed ? inlay_scene_ref (scene) : inlay_detail_outline (scene);

  return (InlayShot){ .camera = inlay_scene_get_camera (outline, (float) width / (float) height),
                      .width = width,
                      .height = height,
                      .samples = cpu ? 64 : 16,
                      .lighting = cpu ? INLAY_LIGHTING_GLOBAL : INLAY_LIGHTING_DIRECT,
                      .bounces = 8 };
}

/* The first report is due at once. */
static gboolean
report_is_due (Reporter *self)
{
  const gint64 now = g_get_monotonic_time ();

  if (self->options->progress == NULL || now < self->next_report)
    return FALSE;
  self->next_report = now + REPORT_INTERVAL;
  return TRUE;
}

static void
report_fraction (double fraction, gpointer user_data)
{
  Reporter *self = user_data;

  if (report_is_due (self))
    self->options->progress (fraction, NULL, self->options->user_data);
}

/* Larger passes trace quicker, so they double until one takes as long as the time between reports.
 */
static void
refine_on_cpu (InlayCpuRenderer *renderer, guint n_samples, Reporter *reporter)
{
  const InlayRenderOptions *options = reporter->options;
  guint pass = 1;

  for (guint done = 0; done < n_samples;) {
    const gint64 start = g_get_monotonic_time ();

    pass = MIN (pass, n_samples - done);
    inlay_cpu_renderer_add_samples (renderer, pass, options->cancellable, NULL, NULL);
    if (g_cancellable_is_cancelled (options->cancellable))
      return;
    done += pass;
    if (g_get_monotonic_time () - start < REPORT_INTERVAL)
      pass *= 2;
    if (report_is_due (reporter))
      options->progress ((double) done / n_samples, inlay_cpu_renderer_get_picture (renderer),
                         options->user_data);
  }
}

static InlayPicture *
render_on_cpu (InlayScene *scene, const InlayShot *shot, Reporter *reporter, GError **error)
{
  const InlayRenderOptions *options = reporter->options;
  const guint threads = options->threads > 0 ? options->threads : g_get_num_processors ();
  g_autoptr (InlayCpuRenderer) renderer =
      inlay_cpu_renderer_new (scene, shot, inlay_cpu_get_isa (), threads, error);

  if (renderer == NULL)
    return NULL;
  if (options->progressive)
    refine_on_cpu (renderer, shot->samples, reporter);
  else
    inlay_cpu_renderer_add_samples (renderer, shot->samples, options->cancellable, report_fraction,
                                    reporter);
  if (g_cancellable_set_error_if_cancelled (options->cancellable, error))
    return NULL;
  return inlay_cpu_renderer_steal_picture (renderer);
}

static InlayPicture *
render_on_gl (InlayScene *scene, const InlayShot *shot, Reporter *reporter, GError **error)
{
  const InlayRenderOptions *options = reporter->options;
  g_autoptr (InlayGlRenderer) renderer = inlay_gl_renderer_new (error);

  if (renderer == NULL || !inlay_gl_renderer_begin (renderer, scene, shot, error))
    return NULL;

  for (guint done = 1; done <= shot->samples; done++) {
    if (g_cancellable_set_error_if_cancelled (options->cancellable, error))
      return NULL;
    inlay_gl_renderer_add_sample (renderer);
    if (report_is_due (reporter)) {
      g_autoptr (InlayPicture) so_far =
          options->progressive ? inlay_gl_renderer_read (renderer, NULL) : NULL;

      options->progress ((double) done / shot->samples, so_far, options->user_data);
    }
  }
  return inlay_gl_renderer_read (renderer, error);
}

InlayPicture *
inlay_render (InlayScene *scene, const InlayShot *shot, const InlayRenderOptions *options,
              GError **error)
{
  g_return_val_if_fail (shot->width > 0 && shot->width <= INLAY_MAX_PICTURE_SIZE, NULL);
  g_return_val_if_fail (shot->height > 0 && shot->height <= INLAY_MAX_PICTURE_SIZE, NULL);
  g_return_val_if_fail (shot->samples > 0 && shot->samples <= INLAY_MAX_SAMPLES, NULL);
  g_return_val_if_fail (shot->bounces <= INLAY_MAX_BOUNCES, NULL);

  Reporter reporter = { .options = options };
  g_autoptr (InlayScene) detailed = inlay_detail_for_shot (
      scene, shot, &(InlayWorkers){ options->threads, options->cancellable });

  if (g_cancellable_set_error_if_cancelled (options->cancellable, error))
    return NULL;
  return options->backend == INLAY_BACKEND_CPU ? render_on_cpu (detailed, shot, &reporter, error)
                                               : render_on_gl (detailed, shot, &reporter, error);
}
