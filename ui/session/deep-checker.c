#include "ui/session/deep-checker.h"

#include "core/check/check.h"
#include "ui/common/lane.h"

/* Long enough for the preview to have refined. */
#define DELAY_MS 600

typedef struct {
  InlayDocument *copy;
  InlayAssets *assets;
  GCancellable *cancellable;
  GPtrArray *findings;
} Job;

struct InlayDeepChecker {
  InlayAssets *assets;
  InlayFindingsFunc deliver;
  gpointer owner;
  InlayLane *lane;
  /* While it waits. */
  InlayDocument *copy;
  guint source;
  GCancellable *cancellable;
  GPtrArray *last;
};

static void
job_free (gpointer data)
{
  Job *job = data;

  g_object_unref (job->copy);
  inlay_assets_unref (job->assets);
  g_object_unref (job->cancellable);
  g_ptr_array_unref (job->findings);
  g_free (job);
}

static void
check (gpointer data)
{
  Job *job = data;

  inlay_check_document_deeply (job->copy, job->assets, job->cancellable, job->findings);
}

static void
checked_cb (gpointer owner, gpointer data)
{
  InlayDeepChecker *self = owner;
  const Job *job = data;
  g_autoptr (GPtrArray) deep = g_ptr_array_new ();
  const gboolean had_any = self->last->len > 0;

  for (guint i = 0; i < job->findings->len; i++) {
    InlayFinding *finding = job->findings->pdata[i];
    InlayFindingKind kind;

    if (inlay_finding_kind_from_code (finding->code, &kind) &&
        inlay_finding_kind_describe (kind)->topic == INLAY_TOPIC_DEEP)
      g_ptr_array_add (deep, finding);
  }
  g_ptr_array_set_size (self->last, 0);
  inlay_findings_add_copies (self->last, deep);
  if (had_any || deep->len > 0)
    self->deliver (self->owner, job->findings);
}

static gboolean
submit_cb (gpointer user_data)
{
  InlayDeepChecker *self = user_data;
  const Job job = { g_steal_pointer (&self->copy), inlay_assets_ref (self->assets),
                    g_object_ref (self->cancellable), inlay_findings_new () };

  self->source = 0;
  inlay_lane_submit (self->lane, g_memdup2 (&job, sizeof job));
  return G_SOURCE_REMOVE;
}

InlayDeepChecker *
inlay_deep_checker_new (InlayAssets *assets, InlayFindingsFunc deliver, gpointer owner)
{
  InlayDeepChecker *self = g_new (InlayDeepChecker, 1);

  *self = (InlayDeepChecker){ inlay_assets_ref (assets), deliver, owner,
                              inlay_lane_new (check, checked_cb, job_free, self),
                              .last = inlay_findings_new () };
  return self;
}

void
inlay_deep_checker_free (InlayDeepChecker *self)
{
  inlay_deep_checker_cancel (self);
  inlay_lane_free (self->lane);
  inlay_assets_unref (self->assets);
  g_ptr_array_unref (self->last);
  g_free (self);
}

void
inlay_deep_checker_start (InlayDeepChecker *self, InlayDocument *copy)
{
  inlay_deep_checker_cancel (self);
  self->copy = g_object_ref (copy);
  self->cancellable = g_cancellable_new ();
  self->source = g_timeout_add_full (G_PRIORITY_LOW, DELAY_MS, submit_cb, self, NULL);
}

void
inlay_deep_checker_cancel (InlayDeepChecker *self)
{
  g_cancellable_cancel (self->cancellable);
  g_clear_object (&self->cancellable);
  g_clear_object (&self->copy);
  g_clear_handle_id (&self->source, g_source_remove);
  inlay_lane_discard (self->lane);
}

void
inlay_deep_checker_forget (InlayDeepChecker *self)
{
  g_ptr_array_set_size (self->last, 0);
}

void
inlay_deep_checker_recall (const InlayDeepChecker *self, GPtrArray *findings)
{
  inlay_findings_add_copies (findings, self->last);
  inlay_findings_sort (findings);
}
