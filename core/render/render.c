#include "core/render/render.h"

#include "core/cpu/cpu-renderer.h"
#include "core/detail/detail.h"
#include "core/gl/gl-renderer.h"
#include "core/render/holes.h"
#include "core/render/noise-meter.h"

#define REPORT_INTERVAL (200 * G_TIME_SPAN_MILLISECOND)
/* How long a pass may take where the picture must stay even, in case the work is stopped. */
#define PASS_TIME (2 * G_TIME_SPAN_SECOND)
/* Passes of more samples than this trace no quicker. */
#define FULL_PASS 64
/* A pass that may be cut short adds at most this many times the samples before it, so that the part
 * which it did not reach is at most twice as noisy. */
#define MOST_GROWTH 3

typedef struct {
  const InlayShot *shot;
  const InlayRenderOptions *options;
  InlayRegion region;
  gint64 start;
  gint64 next_report;
  /* NULL unless it stops at a level of noise. */
  InlayNoiseMeter *meter;
  guint n_taken;
  /* Of the pass that is under way. */
  guint n_taking;
  /* Whether that is the last, and so near its end that stopping would only spoil it. */
  gboolean is_finishing;
} Job;

/* Shaders are slow to compile, so on GL similar materials share one. The CPU compiles nothing. */
InlayCompileFlags
inlay_backend_get_compile_flags (InlayBackend backend)
{
  return backend == INLAY_BACKEND_GL ? INLAY_COMPILE_SHARED : INLAY_COMPILE_FINAL;
}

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

/* As a share of the time that it may take; 0 if there is no such limit. */
static double
get_time_used (const Job *self)
{
  const double seconds = (double) (g_get_monotonic_time () - self->start) / G_USEC_PER_SEC;

  return self->options->max_seconds > 0 ? seconds / self->options->max_seconds : 0;
}

static gboolean
must_stop (const Job *self)
{
  const gint *stop = self->options->stop;

  return self->n_taken > 0 &&
         ((stop != NULL && g_atomic_int_get (stop) != 0) || get_time_used (self) >= 1);
}

/* The first report is due at once. */
static gboolean
report_is_due (Job *self)
{
  const gint64 now = g_get_monotonic_time ();

  if (self->options->progress == NULL || now < self->next_report)
    return FALSE;
  self->next_report = now + REPORT_INTERVAL;
  return TRUE;
}

static gboolean
is_whole (const Job *self)
{
  return self->region.width == self->shot->width && self->region.height == self->shot->height;
}

/* @frame may be NULL. */
static void
report (const Job *self, double n_samples, const InlayPicture *frame)
{
  g_autoptr (InlayPicture) part =
      frame != NULL && !is_whole (self) ? inlay_picture_crop (frame, self->region) : NULL;
  const double fraction = MAX (n_samples / self->shot->samples, get_time_used (self));

  self->options->progress (MIN (fraction, 1), part != NULL ? part : frame,
                           self->options->user_data);
}

static gboolean
is_time_to_judge (const Job *self)
{
  return self->meter != NULL &&
         inlay_noise_meter_get_next_count (self->n_taken - 1) == self->n_taken;
}

static void
report_pass (double fraction, gpointer job)
{
  Job *self = job;

  if (!self->options->progressive && report_is_due (self))
    report (self, self->n_taken + fraction * self->n_taking, NULL);
}

static gboolean
wants_tile (InlayRegion tile, gpointer job)
{
  const Job *self = job;

  if (self->meter != NULL ? inlay_noise_meter_is_quiet_at (self->meter, tile.x, tile.y)
                          : !inlay_regions_overlap (tile, self->region))
    return FALSE;
  return self->is_finishing || !must_stop (self);
}

/* Larger passes trace quicker, but one that is cut short leaves the picture uneven, and one that is
 * watched must end in time for the next report. The last one took @duration. */
static guint
plan_pass (const Job *self, gint64 duration)
{
  const InlayRenderOptions *options = self->options;
  const double rate = self->n_taking / (double) MAX (duration, 1);
  double count = self->shot->samples;

  if (options->progressive)
    count = self->n_taking * (duration < REPORT_INTERVAL ? 2 : 1);
  else if (options->stop != NULL || options->max_seconds > 0)
    count = CLAMP (rate * PASS_TIME, MIN (self->n_taken, FULL_PASS), MOST_GROWTH * self->n_taken);
  if (options->max_seconds > 0)
    count = MIN (count, rate * (1 - get_time_used (self)) * options->max_seconds * G_USEC_PER_SEC);
  if (self->meter != NULL)
    count = MIN (count, inlay_noise_meter_get_next_count (self->n_taken) - self->n_taken);
  return (guint) CLAMP (count, 1, self->shot->samples - self->n_taken);
}

/* The pass just done took @duration. It was small, and so overstates what the rest will take. */
static gboolean
is_nearly_done (const Job *self, gint64 duration)
{
  const InlayRenderOptions *options = self->options;

  return self->n_taken > 0 && !options->progressive && options->max_seconds == 0 &&
         self->meter == NULL &&
         duration * (self->shot->samples - self->n_taken) < 2 * PASS_TIME * self->n_taking;
}

static InlayPicture *
render_on_cpu (InlayScene *scene, Job *job, GError **error)
{
  const InlayRenderOptions *options = job->options;
  const guint threads = options->threads > 0 ? options->threads : g_get_num_processors ();
  g_autoptr (InlayCpuRenderer) renderer =
      inlay_cpu_renderer_new_within (scene, job->shot, inlay_cpu_get_isa (), threads,
                                     options->max_seconds, options->cancellable, error);
  gint64 duration = 0;

  if (renderer == NULL)
    return NULL;

  const InlayPicture *frame = inlay_cpu_renderer_get_picture (renderer);

  inlay_cpu_renderer_set_filter (renderer, wants_tile, job->meter != NULL ? INLAY_NOISE_SQUARE : 0,
                                 job);
  while (job->n_taken < job->shot->samples && !must_stop (job)) {
    const gint64 start = g_get_monotonic_time ();

    job->is_finishing = is_nearly_done (job, duration);
    job->n_taking =
        job->is_finishing ? job->shot->samples - job->n_taken : plan_pass (job, duration);
    inlay_cpu_renderer_add_samples (renderer, job->n_taking, options->cancellable, report_pass,
                                    job);
    if (g_cancellable_set_error_if_cancelled (options->cancellable, error))
      return NULL;
    job->n_taken += job->n_taking;
    duration = g_get_monotonic_time () - start;
    if (is_time_to_judge (job) && inlay_noise_meter_judge (job->meter, frame))
      break;
    if (options->progressive && report_is_due (job))
      report (job, job->n_taken, frame);
  }
  return inlay_cpu_renderer_steal_picture (renderer);
}

/* GL draws whole frames, so every square goes on until the last is quiet. */
static gboolean
gl_is_quiet (InlayGlRenderer *renderer, const Job *job)
{
  g_autoptr (InlayPicture) frame =
      is_time_to_judge (job) ? inlay_gl_renderer_read (renderer, NULL) : NULL;

  return frame != NULL && inlay_noise_meter_judge (job->meter, frame);
}

static InlayPicture *
render_on_gl (InlayScene *scene, Job *job, GError **error)
{
  const InlayRenderOptions *options = job->options;
  g_autoptr (InlayGlRenderer) renderer = inlay_gl_renderer_new (error);

  if (renderer == NULL || !inlay_gl_renderer_begin (renderer, scene, job->shot, error))
    return NULL;

  while (job->n_taken < job->shot->samples && !must_stop (job)) {
    if (g_cancellable_set_error_if_cancelled (options->cancellable, error))
      return NULL;
    inlay_gl_renderer_add_sample (renderer);
    job->n_taken++;
    if (gl_is_quiet (renderer, job))
      break;
    if (report_is_due (job)) {
      g_autoptr (InlayPicture) frame =
          options->progressive ? inlay_gl_renderer_read (renderer, NULL) : NULL;

      report (job, job->n_taken, frame);
    }
  }
  if (options->n_downscaled_images != NULL)
    *options->n_downscaled_images = inlay_gl_renderer_get_statistics (renderer).n_downscaled_images;
  if (options->reached_layer_limit != NULL)
    *options->reached_layer_limit |= inlay_gl_renderer_reached_layer_limit (renderer);
  return inlay_gl_renderer_read (renderer, error);
}

static InlayPicture *
render_frame (InlayScene *scene, Job *job, GError **error)
{
  const InlayRenderOptions *options = job->options;
  g_autoptr (InlayScene) detailed = inlay_detail_for_shot (
      scene, job->shot, &(InlayWorkers){ options->threads, options->cancellable });

  if (g_cancellable_set_error_if_cancelled (options->cancellable, error))
    return NULL;
  return options->backend == INLAY_BACKEND_CPU ? render_on_cpu (detailed, job, error)
                                               : render_on_gl (detailed, job, error);
}

InlayPicture *
inlay_render (InlayScene *scene, const InlayShot *shot, const InlayRenderOptions *options,
              GError **error)
{
  g_return_val_if_fail (shot->width > 0 && shot->width <= INLAY_MAX_PICTURE_SIZE, NULL);
  g_return_val_if_fail (shot->height > 0 && shot->height <= INLAY_MAX_PICTURE_SIZE, NULL);
  g_return_val_if_fail (shot->samples > 0 && shot->samples <= INLAY_MAX_SAMPLES, NULL);
  g_return_val_if_fail (shot->bounces <= INLAY_MAX_BOUNCES, NULL);
  g_return_val_if_fail (options->region.x + options->region.width <= shot->width, NULL);
  g_return_val_if_fail (options->region.y + options->region.height <= shot->height, NULL);

  const InlayRegion whole = { 0, 0, shot->width, shot->height };
  const InlayRegion region = options->region.width > 0 ? options->region : whole;
  g_autoptr (InlayNoiseMeter) meter =
      options->noise > 0
          ? inlay_noise_meter_new (shot->width, shot->height,
                                   options->backend == INLAY_BACKEND_CPU ? region : whole,
                                   options->noise)
          : NULL;
  InlayShot planned = *shot;

  if (options->backend == INLAY_BACKEND_GL)
    planned.samples = MAX (shot->samples, inlay_gl_count_lamp_turns (scene));

  Job job = { &planned, options, region, .start = g_get_monotonic_time (), .meter = meter };
  g_autoptr (InlayPicture) frame = render_frame (scene, &job, error);

  if (options->n_samples_taken != NULL)
    *options->n_samples_taken = job.n_taken;
  if (frame != NULL && !options->keeps_holes && inlay_scene_may_leave_holes (scene))
    inlay_picture_fill_holes (frame);
  if (frame == NULL || is_whole (&job))
    return g_steal_pointer (&frame);
  return inlay_picture_crop (frame, region);
}
