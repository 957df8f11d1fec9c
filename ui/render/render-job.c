#include "ui/render/render-job.h"

#include "core/render/holes.h"
#include "core/render/render.h"
#include "ui/common/background.h"
#include "ui/common/picture-view.h"

struct InlayRenderJob {
  InlayDocument *document;
  InlayAssets *assets;
  InlayRenderSettings settings;
  InlayCamera camera;
  GCancellable *cancellable;
  InlayRenderReportFunc receiver;
  gpointer user_data;
  /* The working thread's own. */
  gboolean may_leave_holes;

  /* Under the lock: what the main thread has yet to hear. */
  GMutex lock;
  InlayRenderReport report;
  guint report_source;
  InlayDevelopment development;
};

static void
report_clear (InlayRenderReport *report)
{
  g_clear_pointer (&report->picture, inlay_picture_free);
  g_clear_object (&report->texture);
  g_clear_error (&report->error);
}

static void
deliver (InlayRenderJob *self, gboolean finished)
{
  g_mutex_lock (&self->lock);
  InlayRenderReport report = self->report;
  self->report = (InlayRenderReport){ .fraction = report.fraction };
  g_clear_handle_id (&self->report_source, g_source_remove);
  g_mutex_unlock (&self->lock);

  report.finished = finished;
  if (!g_cancellable_is_cancelled (self->cancellable))
    self->receiver (&report, self->user_data);
  report_clear (&report);
}

static gboolean
deliver_progress_cb (gpointer user_data)
{
  deliver (user_data, FALSE);
  return G_SOURCE_REMOVE;
}

InlayPicture *
inlay_development_apply (InlayDevelopment self, const InlayPicture *picture)
{
  InlayPicture *developed = inlay_picture_copy (picture);

  if (self.fills_holes)
    inlay_picture_fill_holes (developed);
  inlay_picture_develop (developed, self.exposure, self.tone);
  return developed;
}

void
inlay_render_job_set_development (InlayRenderJob *self, InlayDevelopment development)
{
  g_mutex_lock (&self->lock);
  self->development = development;
  g_mutex_unlock (&self->lock);
}

static GdkTexture *
make_texture (InlayRenderJob *self, const InlayPicture *picture)
{
  g_mutex_lock (&self->lock);
  InlayDevelopment development = self->development;
  g_mutex_unlock (&self->lock);
  development.fills_holes = self->may_leave_holes;

  g_autoptr (InlayPicture) developed = inlay_development_apply (development, picture);

  return inlay_picture_to_gdk_texture (developed);
}

/* Takes over @picture and @error, either of which may be NULL. */
static void
post (InlayRenderJob *self, double fraction, InlayPicture *picture, GError *error)
{
  GdkTexture *texture = picture != NULL ? make_texture (self, picture) : NULL;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);

  if (picture != NULL || error != NULL) {
    report_clear (&self->report);
    self->report = (InlayRenderReport){ .picture = picture, .texture = texture, .error = error };
  }
  self->report.fraction = fraction;
  self->report.may_have_holes = self->may_leave_holes;
  if (self->report_source == 0)
    self->report_source = g_idle_add (deliver_progress_cb, self);
}

static void
progress_cb (double fraction, const InlayPicture *picture, gpointer user_data)
{
  post (user_data, fraction, picture != NULL ? inlay_picture_copy (picture) : NULL, NULL);
}

static InlayPicture *
render_scene (InlayRenderJob *self, InlayScene *scene, GError **error)
{
  const InlayRenderSettings *settings = &self->settings;
  const InlayRenderOptions options = {
    .backend = INLAY_BACKEND_CPU,
    .progressive = TRUE,
    .progress = progress_cb,
    .user_data = self,
    .cancellable = self->cancellable,
    .keeps_holes = TRUE,
    .noise = settings->noise,
    .max_seconds = settings->max_seconds,
  };
  InlayShot shot =
      inlay_render_default_shot (scene, INLAY_BACKEND_CPU, settings->width, settings->height);

  shot.samples = settings->samples;
  if (settings->camera != NULL)
    shot.camera = *settings->camera;
  if (settings->view.kind != INLAY_VIEW_BEAUTY)
    return inlay_render_channel (self->document, self->assets, scene, settings->view, shot, options,
                                 error);
  self->may_leave_holes = inlay_scene_may_leave_holes (scene);
  return inlay_render (scene, &shot, &options, error);
}

static void
work (gpointer job)
{
  InlayRenderJob *self = job;
  GError *error = NULL;
  g_autoptr (InlayScene) scene = inlay_scene_new_for_view (
      self->document, self->assets, INLAY_COMPILE_FINAL,
      &(InlayView){ .transparent = self->settings.view.transparent }, &error);
  InlayPicture *picture = scene != NULL ? render_scene (self, scene, &error) : NULL;

  post (self, picture != NULL ? 1 : 0, picture, error);
}

static void
finish (gpointer job)
{
  InlayRenderJob *self = job;

  deliver (self, TRUE);
  g_object_unref (self->document);
  inlay_assets_unref (self->assets);
  g_object_unref (self->cancellable);
  g_mutex_clear (&self->lock);
  g_free (self);
}

InlayRenderJob *
inlay_render_job_start (const InlayDocument *document, InlayAssets *assets,
                        const InlayRenderSettings *settings, InlayRenderReportFunc report,
                        gpointer user_data)
{
  InlayRenderJob *self = g_new0 (InlayRenderJob, 1);

  self->document = inlay_document_copy (document);
  self->assets = inlay_assets_ref (assets);
  self->settings = *settings;
  if (settings->camera != NULL) {
    self->camera = *settings->camera;
    self->settings.camera = &self->camera;
  }
  self->cancellable = g_cancellable_new ();
  self->receiver = report;
  self->user_data = user_data;
  g_mutex_init (&self->lock);
  inlay_run_in_background (work, finish, self);
  return self;
}

void
inlay_render_job_abandon (InlayRenderJob *self)
{
  g_cancellable_cancel (self->cancellable);
}
