#include "ui/common/lane.h"

struct InlayLane {
  InlayJobFunc work;
  InlayLaneFunc deliver;
  GDestroyNotify free_job;
  gpointer owner;

  gpointer running;
  gpointer waiting;
  gboolean is_wanted;
};

static void start_waiting (InlayLane *self);

static void
run (gpointer data)
{
  const InlayLane *self = data;

  self->work (self->running);
}

static void
finish (gpointer data)
{
  InlayLane *self = data;

  if (self->is_wanted)
    self->deliver (self->owner, self->running);
  g_clear_pointer (&self->running, self->free_job);
  start_waiting (self);
  g_rc_box_release (self);
}

static void
start_waiting (InlayLane *self)
{
  if (self->running != NULL || self->waiting == NULL)
    return;
  self->running = g_steal_pointer (&self->waiting);
  self->is_wanted = TRUE;
  inlay_run_in_background (run, finish, g_rc_box_acquire (self));
}

InlayLane *
inlay_lane_new (InlayJobFunc work, InlayLaneFunc deliver, GDestroyNotify free_job, gpointer owner)
{
  InlayLane lane = { .work = work, .deliver = deliver, .free_job = free_job, .owner = owner };

  return g_rc_box_dup (sizeof lane, &lane);
}

void
inlay_lane_free (InlayLane *self)
{
  inlay_lane_discard (self);
  g_rc_box_release (self);
}

void
inlay_lane_submit (InlayLane *self, gpointer job)
{
  g_clear_pointer (&self->waiting, self->free_job);
  self->waiting = job;
  start_waiting (self);
}

void
inlay_lane_discard (InlayLane *self)
{
  g_clear_pointer (&self->waiting, self->free_job);
  self->is_wanted = FALSE;
}

gboolean
inlay_lane_is_idle (const InlayLane *self)
{
  return self->running == NULL;
}
