#include "ui/viewport/reference.h"

#include <glib/gi18n-lib.h>

#include "core/review/perception.h"
#include "ui/common/lane.h"
#include "ui/common/picture-view.h"

#define REFERENCE_SAMPLES 64

struct InlayReference {
  InlayReferenceFunc show;
  gpointer owner;
  /* NULL once it has finished. */
  InlayRenderJob *render;
  /* NULL unless the difference is shown. */
  InlayPicture *preview;
  InlayLane *lane;
};

typedef struct {
  InlayPicture *preview;
  InlayPicture *reference;
  double progress;
  GdkTexture *difference;
  double different_share;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  inlay_picture_free (job->preview);
  inlay_picture_free (job->reference);
  g_clear_object (&job->difference);
  g_free (job);
}

static void
compare (gpointer data)
{
  Job *job = data;
  g_auto (InlayPerception) perception =
      inlay_perceive (job->preview, job->reference, INLAY_DEFAULT_TOLERANCE);

  job->difference = inlay_picture_to_gdk_texture (perception.picture);
  job->different_share =
      (double) perception.n_different / job->preview->width / job->preview->height;
}

char *
inlay_reference_describe_progress (double progress)
{
  if (progress >= 1)
    return g_strdup (_ ("Preview on the left, reference on the right"));
  return g_strdup_printf (_ ("Rendering the reference: %.0f%%"), 100 * progress);
}

static void
compared_cb (gpointer owner, gpointer data)
{
  InlayReference *self = owner;
  const Job *job = data;
  g_autofree char *status = job->progress < 1
                                ? inlay_reference_describe_progress (job->progress)
                                : g_strdup_printf (_ ("%.1f%% of the picture differs visibly"),
                                                   100 * job->different_share);

  self->show (self->owner, job->difference, status);
}

static void
report_cb (InlayRenderReport *report, gpointer user_data)
{
  InlayReference *self = user_data;

  if (report->finished)
    self->render = NULL;
  if (report->error != NULL) {
    self->show (self->owner, NULL, report->error->message);
  } else if (self->preview == NULL) {
    g_autofree char *status = inlay_reference_describe_progress (report->fraction);

    self->show (self->owner, report->texture, status);
  } else if (report->picture != NULL) {
    const Job job = { inlay_picture_copy (self->preview), g_steal_pointer (&report->picture),
                      .progress = report->fraction };

    inlay_lane_submit (self->lane, g_memdup2 (&job, sizeof job));
  }
}

InlayReference *
inlay_reference_start (const InlayDocument *document, InlayAssets *assets,
                       const InlayCamera *camera, const InlayPicture *preview,
                       gboolean shows_difference, InlayReferenceFunc show, gpointer owner)
{
  const InlayRenderSettings settings = { preview->width, preview->height, REFERENCE_SAMPLES,
                                         .camera = camera };
  InlayReference *self = g_new0 (InlayReference, 1);

  self->show = show;
  self->owner = owner;
  self->preview = shows_difference ? inlay_picture_copy (preview) : NULL;
  self->lane = inlay_lane_new (compare, compared_cb, job_free, self);
  self->render = inlay_render_job_start (document, assets, &settings, report_cb, self);
  return self;
}

void
inlay_reference_free (InlayReference *self)
{
  g_clear_pointer (&self->render, inlay_render_job_abandon);
  g_clear_pointer (&self->preview, inlay_picture_free);
  inlay_lane_free (self->lane);
  g_free (self);
}

gboolean
inlay_reference_is_finished (const InlayReference *self)
{
  return self->render == NULL && inlay_lane_is_idle (self->lane);
}
