/* What a click on an object does: it selects the decal there, or reads them all. */
#include "ui/placing/stack-edits.h"
#include "ui/viewport/readings-card.h"
#include "ui/viewport/viewport-private.h"

#define MARK_RADIUS 5
/* The topmost decals are shown first, and the rest follow. */
#define FIRST_READINGS 8

typedef struct {
  InlayDocument *copy;
  InlayScene *scene;
  /* It holds references, and points at the two above. */
  InlayReadingPlace place;
  const char *solo;
  guint limit;
  InlayReading found;
  GArray *readings;
} Job;

static Job *
job_new (InlayViewport *self, InlayVec position)
{
  Job job = { inlay_document_copy (self->document), inlay_scene_ref (self->scene),
              .solo = self->solo, .limit = self->reading_limit };

  job.place = (InlayReadingPlace){ job.copy, job.scene, inlay_assets_ref (self->assets),
                                   .cancellable = g_object_ref (self->click_cancellable) };
  inlay_vec_store (position, job.place.position);
  return g_memdup2 (&job, sizeof job);
}

static void
job_free (gpointer data)
{
  Job *job = data;

  g_object_unref (job->copy);
  inlay_scene_unref (job->scene);
  inlay_assets_unref (job->place.assets);
  g_object_unref (job->place.cancellable);
  g_clear_pointer (&job->readings, g_array_unref);
  g_free (job);
}

static void
find_decal (gpointer data)
{
  Job *job = data;

  if (job->solo != NULL)
    inlay_stack_solo (job->copy, job->solo);
  job->found = inlay_find_decal_at (&job->place);
}

/* A click on the bare surface keeps the selection, since it may be the start of a double-click. */
static void
found_cb (gpointer owner, gpointer data)
{
  InlayViewport *self = owner;
  const Job *job = data;

  if (inlay_document_find_node (self->document, job->found.node) == NULL)
    return;
  self->clicked_path = job->found.path;
  inlay_viewport_select (self, job->found.node);
  inlay_viewport_invalidate_gizmo (self);
}

static void
read_decals (gpointer data)
{
  Job *job = data;

  job->readings = inlay_read_decals (&job->place, job->limit);
}

static void
read_cb (gpointer owner, gpointer data)
{
  InlayViewport *self = owner;
  const Job *job = data;
  const gboolean has_more = job->readings->len == job->limit;

  inlay_readings_card_fill (self->readings_box, job->readings, has_more);
  if (has_more) {
    self->reading_limit = G_MAXUINT;
    inlay_viewport_refresh_probe (self);
  }
}

void
inlay_viewport_refresh_probe (InlayViewport *self)
{
  if (self->has_probe)
    inlay_lane_submit (self->probe_lane, job_new (self, self->probe));
}

void
inlay_viewport_forget_click (InlayViewport *self)
{
  inlay_lane_discard (self->pick_lane);
  inlay_lane_discard (self->probe_lane);
  g_cancellable_cancel (self->click_cancellable);
  g_clear_object (&self->click_cancellable);
  self->click_cancellable = g_cancellable_new ();
  self->reading_limit = FIRST_READINGS;
}

void
inlay_viewport_click (InlayViewport *self, const InlaySurfacePoint *point)
{
  const InlayVec position = inlay_object_carry (self->scene->objects[point->object].to_world,
                                                inlay_vec_load (point->drawn), 1);

  inlay_viewport_forget_click (self);
  self->clicked_object = point->object;
  inlay_viewport_invalidate_gizmo (self);
  if (self->is_probing) {
    self->has_probe = TRUE;
    self->probe = position;
    inlay_viewport_refresh_probe (self);
  } else {
    inlay_lane_submit (self->pick_lane, job_new (self, position));
  }
}

void
inlay_viewport_set_probing (InlayViewport *self, gboolean is_probing)
{
  self->is_probing = is_probing;
  self->has_probe = FALSE;
  inlay_viewport_forget_click (self);
  inlay_readings_card_fill (self->readings_box, NULL, FALSE);
  gtk_widget_set_visible (self->readings_card, is_probing);
  gtk_widget_set_cursor_from_name (self->surface, is_probing ? "crosshair" : NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
inlay_viewport_paint_probe (InlayViewport *self, const InlaySight *sight, cairo_t *cr)
{
  graphene_point_t at;

  if (self->has_probe && inlay_sight_project (sight, self->probe, &at)) {
    cairo_arc (cr, at.x, at.y, MARK_RADIUS, 0, 2 * G_PI);
    inlay_stroke_with_halo (cr, inlay_sight_is_hidden (sight, self->probe) ? 0.3 : 1);
  }
}

void
inlay_viewport_init_probe (InlayViewport *self)
{
  self->pick_lane = inlay_lane_new (find_decal, found_cb, job_free, self);
  self->probe_lane = inlay_lane_new (read_decals, read_cb, job_free, self);
  inlay_viewport_forget_click (self);
}
