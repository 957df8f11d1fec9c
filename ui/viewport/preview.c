#include "ui/viewport/preview.h"

#include <glib/gi18n-lib.h>

#include <math.h>

#include "core/cpu/cpu-renderer.h"
#include "core/gl/gl-renderer.h"
#include "core/render/holes.h"
#include "ui/common/background.h"
#include "ui/common/picture-view.h"

/* A request this soon after the last one's first picture is taken for part of a drag. */
#define DRAG_PAUSE (120 * G_TIME_SPAN_MILLISECOND)
#define FRAME_BUDGET (40 * G_TIME_SPAN_MILLISECOND)
#define MAX_REDUCTION 4

typedef struct {
  InlayScene *scene;
  InlayShot shot;
  InlayDevelopFunc develop;
  guint serial;
} Request;

typedef struct {
  GdkTexture *picture;
  GError *error;
  /* The request that this answers, and whether more will follow. */
  guint serial;
  gboolean is_last;
  const char *warning;
  InlayPicture *numbers;
} Frame;

struct InlayPreview {
  /* The main thread's. */
  InlayPreviewFunc deliver;
  gpointer user_data;
  GThread *thread;
  guint n_requested;
  guint last_answered;
  gboolean is_complete;
  const char *warning;
  InlayPicture *numbers;

  /* Under the lock. */
  GMutex lock;
  GCond wake;
  Request request;
  Frame frame;
  guint delivery_source;
  gboolean quitting;

  /* The drawing thread's. The second draws if there is no GL. */
  InlayGlRenderer *renderer;
  InlayCpuRenderer *cpu_renderer;
  double microseconds_per_pixel;
};

static void
frame_clear (Frame *frame)
{
  g_clear_object (&frame->picture);
  g_clear_error (&frame->error);
  g_clear_pointer (&frame->numbers, inlay_picture_free);
}

static gboolean
deliver_cb (gpointer user_data)
{
  InlayPreview *self = user_data;

  g_mutex_lock (&self->lock);
  Frame frame = self->frame;
  self->frame = (Frame){ 0 };
  self->delivery_source = 0;
  g_mutex_unlock (&self->lock);

  self->last_answered = frame.serial;
  self->is_complete = frame.is_last;
  self->warning = frame.warning;
  g_clear_pointer (&self->numbers, inlay_picture_free);
  self->numbers = g_steal_pointer (&frame.numbers);
  self->deliver (frame.picture, frame.error, self->user_data);
  frame_clear (&frame);
  return G_SOURCE_REMOVE;
}

static const char *
find_warning (const InlayGlRenderer *renderer)
{
  if (inlay_gl_renderer_reached_layer_limit (renderer))
    return _ ("Some pixels have more see-through layers than the preview can draw");
  if (inlay_gl_renderer_get_statistics (renderer).n_downscaled_images > 0)
    return _ ("The preview has scaled the largest images down to fit the graphics driver");
  return NULL;
}

/* Takes over @frame, in place of any that the main thread has not yet fetched. */
static void
post_frame (InlayPreview *self, Frame frame)
{
  g_mutex_lock (&self->lock);
  frame_clear (&self->frame);
  self->frame = frame;
  if (self->delivery_source == 0 && !self->quitting)
    self->delivery_source = g_idle_add_full (G_PRIORITY_DEFAULT, deliver_cb, self, NULL);
  g_mutex_unlock (&self->lock);
}

static gboolean
begin_picture (InlayPreview *self, InlayScene *scene, const InlayShot *shot, GError **error)
{
  if (self->renderer != NULL)
    return inlay_gl_renderer_begin (self->renderer, scene, shot, error);

  g_clear_pointer (&self->cpu_renderer, inlay_cpu_renderer_free);
  self->cpu_renderer =
      inlay_cpu_renderer_new (scene, shot, inlay_cpu_get_isa (), g_get_num_processors (), error);
  return self->cpu_renderer != NULL;
}

static InlayPicture *
add_sample (InlayPreview *self, GError **error)
{
  if (self->renderer != NULL) {
    inlay_gl_renderer_add_sample (self->renderer);
    return inlay_gl_renderer_read (self->renderer, error);
  }
  inlay_cpu_renderer_add_samples (self->cpu_renderer, 1, NULL, NULL, NULL);
  return inlay_picture_copy (inlay_cpu_renderer_get_picture (self->cpu_renderer));
}

static void
post_next_sample (InlayPreview *self, const Request *request, gboolean is_last)
{
  Frame frame = { .serial = request->serial, .is_last = is_last };

  frame.numbers = add_sample (self, &frame.error);
  if (frame.numbers != NULL) {
    if (inlay_scene_may_leave_holes (request->scene))
      inlay_picture_fill_holes (frame.numbers);
    if (request->develop != NULL)
      request->develop (frame.numbers);
    frame.picture = inlay_picture_to_gdk_texture (frame.numbers);
    frame.warning = self->renderer != NULL ? find_warning (self->renderer) : NULL;
  }
  post_frame (self, frame);
}

/* Waits up to @patience for a reason to give up the current picture. */
static gboolean
is_superseded (InlayPreview *self, GTimeSpan patience)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  const gint64 deadline = g_get_monotonic_time () + patience;

  while (self->request.scene == NULL && !self->quitting)
    if (!g_cond_wait_until (&self->wake, &self->lock, deadline))
      return FALSE;
  return TRUE;
}

/* Sleeps until there is a request. Returns FALSE when it is time to quit. */
static gboolean
take_request (InlayPreview *self, Request *request)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  while (self->request.scene == NULL && !self->quitting)
    g_cond_wait (&self->wake, &self->lock);
  if (self->quitting)
    return FALSE;

  *request = self->request;
  self->request.scene = NULL;
  return TRUE;
}

/* Draws and posts the first sample, with each side divided by @reduction. */
static gboolean
draw_first_sample (InlayPreview *self, const Request *request, guint reduction)
{
  InlayShot shot = request->shot;
  GError *error = NULL;

  shot.width = MAX (1, shot.width / reduction);
  shot.height = MAX (1, shot.height / reduction);
  if (!begin_picture (self, request->scene, &shot, &error)) {
    post_frame (self, (Frame){ .error = error, .serial = request->serial, .is_last = TRUE });
    return FALSE;
  }

  post_next_sample (self, request, FALSE);
  return TRUE;
}

/* Later samples are the ones timed, since a driver may finish compiling during the first. */
static void
refine (InlayPreview *self, const Request *request)
{
  const InlayShot *shot = &request->shot;

  for (guint n = 2; n <= shot->samples && !is_superseded (self, 0); n++) {
    const gint64 start = g_get_monotonic_time ();

    post_next_sample (self, request, n == shot->samples);
    self->microseconds_per_pixel =
        (double) (g_get_monotonic_time () - start) / shot->width / shot->height;
  }
}

static guint
choose_reduction (const InlayPreview *self, const InlayShot *shot)
{
  const double frame_time = self->microseconds_per_pixel * shot->width * shot->height;

  return CLAMP (ceil (sqrt (frame_time / FRAME_BUDGET)), 1, MAX_REDUCTION);
}

/* Returns whether the next request came on its heels. */
static gboolean
draw (InlayPreview *self, const Request *request, gboolean dragging)
{
  const guint reduction = dragging ? choose_reduction (self, &request->shot) : 1;

  if (!draw_first_sample (self, request, reduction))
    return FALSE;
  if (is_superseded (self, DRAG_PAUSE))
    return TRUE;
  if (reduction == 1 || draw_first_sample (self, request, 1))
    refine (self, request);
  return is_superseded (self, 0);
}

static gpointer
preview_thread (gpointer user_data)
{
  InlayPreview *self = user_data;
  gboolean dragging = FALSE;
  Request request;

  for (gboolean is_first = TRUE; take_request (self, &request); is_first = FALSE) {
    /* Not sooner: loading a driver would hold up the window's first frame. */
    if (is_first)
      self->renderer = inlay_gl_renderer_new (NULL);
    dragging = draw (self, &request, dragging);
    inlay_scene_unref (request.scene);
  }
  g_clear_pointer (&self->renderer, inlay_gl_renderer_free);
  g_clear_pointer (&self->cpu_renderer, inlay_cpu_renderer_free);
  return NULL;
}

InlayPreview *
inlay_preview_new (InlayPreviewFunc deliver, gpointer user_data)
{
  InlayPreview *self = g_new0 (InlayPreview, 1);

  self->deliver = deliver;
  self->user_data = user_data;
  self->is_complete = TRUE;
  g_mutex_init (&self->lock);
  g_cond_init (&self->wake);
  self->thread = g_thread_new ("preview", preview_thread, self);
  return self;
}

static void
join (gpointer data)
{
  g_thread_join (((InlayPreview *) data)->thread);
}

static void
finish_freeing (gpointer data)
{
  InlayPreview *self = data;

  g_clear_pointer (&self->request.scene, inlay_scene_unref);
  frame_clear (&self->frame);
  g_clear_pointer (&self->numbers, inlay_picture_free);
  g_mutex_clear (&self->lock);
  g_cond_clear (&self->wake);
  g_free (self);
}

/* The thread may be in the middle of a shader, which the window must not wait for. */
void
inlay_preview_free (InlayPreview *self)
{
  g_mutex_lock (&self->lock);
  self->quitting = TRUE;
  g_clear_handle_id (&self->delivery_source, g_source_remove);
  g_cond_signal (&self->wake);
  g_mutex_unlock (&self->lock);
  inlay_run_in_background (join, finish_freeing, self);
}

void
inlay_preview_request (InlayPreview *self, InlayScene *scene, const InlayShot *shot,
                       InlayDevelopFunc develop)
{
  g_return_if_fail (shot->samples > 1);

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  g_clear_pointer (&self->request.scene, inlay_scene_unref);
  self->request = (Request){ inlay_scene_ref (scene), *shot, develop, ++self->n_requested };
  g_cond_signal (&self->wake);
}

const InlayPicture *
inlay_preview_get_picture (const InlayPreview *self)
{
  return self->numbers;
}

const char *
inlay_preview_get_warning (const InlayPreview *self)
{
  return self->warning;
}

gboolean
inlay_preview_is_current (const InlayPreview *self)
{
  return self->last_answered == self->n_requested;
}

gboolean
inlay_preview_is_settled (const InlayPreview *self)
{
  return inlay_preview_is_current (self) && self->is_complete;
}
