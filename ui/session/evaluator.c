#include "ui/session/evaluator.h"

#include "core/check/check.h"
#include "core/detail/detail.h"
#include "core/format/inlay-file.h"
#include "core/graph/expansion.h"
#include "ui/common/background.h"
#include "ui/session/deep-checker.h"
#include "ui/session/pick.h"

/* Shaping and checking wait for a pause, to leave the cores to the preview during a drag. */
#define PAUSE_MS 150

/* At most one job of a kind runs at a time. */
typedef struct {
  gboolean wanted;
  gboolean running;
} Lane;

struct _InlayEvaluator {
  GObject parent_instance;

  InlayAssets *assets;
  GMutex details_lock;
  InlayDetailCache *details;
  /* The last scene that had a shape of its own, or NULL. */
  InlayScene *shaped;
  InlayDocument *document;
  GSignalGroup *document_signals;
  /* Counts documents, so that a job can tell that its own has been replaced. */
  guint generation;
  guint n_edits;

  Lane building;
  /* Builds a scene again, whose shape was borrowed. */
  Lane shaping;
  Lane checking;
  InlayDeepChecker *deep;
  GStrv files;
  guint build_source;
  guint pause_source;
};

typedef struct {
  InlayEvaluator *evaluator;
  guint generation;
  guint n_edits;
  InlayDocument *copy;
  /* What the scene may borrow its shape from, or NULL; and whether it has. */
  InlayScene *earlier;
  gboolean has_borrowed;
  InlayScene *scene;
  GError *error;
  GPtrArray *findings;
  GStrv files;
} Job;

enum {
  SIGNAL_SCENE_BUILT,
  SIGNAL_CHECKED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (InlayEvaluator, inlay_evaluator, G_TYPE_OBJECT)

static void schedule (InlayEvaluator *self);

static void
start_job (InlayEvaluator *self, Lane *lane, InlayJobFunc work, InlayJobFunc finish)
{
  Job *job = g_new0 (Job, 1);

  *lane = (Lane){ .running = TRUE };
  job->evaluator = g_object_ref (self);
  job->generation = self->generation;
  job->n_edits = self->n_edits;
  job->earlier = lane == &self->building && self->shaped ? inlay_scene_ref (self->shaped) : NULL;
  job->copy = inlay_document_copy (self->document);
  inlay_run_in_background (work, finish, job);
}

static void
end_job (Job *job, Lane *lane)
{
  lane->running = FALSE;
  schedule (job->evaluator);

  g_object_unref (job->evaluator);
  g_object_unref (job->copy);
  g_clear_pointer (&job->earlier, inlay_scene_unref);
  g_clear_pointer (&job->scene, inlay_scene_unref);
  g_clear_error (&job->error);
  g_clear_pointer (&job->findings, g_ptr_array_unref);
  g_strfreev (job->files);
  g_free (job);
}

static void
build (gpointer data)
{
  Job *job = data;
  g_autoptr (InlayScene) scene =
      inlay_scene_new (job->copy, job->evaluator->assets, INLAY_COMPILE_EDITABLE, &job->error);

  if (scene == NULL)
    return;
  job->scene = job->earlier != NULL ? inlay_detail_borrow (scene, job->earlier) : NULL;
  job->has_borrowed = job->scene != NULL;
  if (!job->has_borrowed) {
    g_mutex_lock (&job->evaluator->details_lock);
    job->scene = inlay_detail_draft (scene, job->evaluator->details);
    g_mutex_unlock (&job->evaluator->details_lock);
  }
  inlay_pick_prepare (job->scene);
}

static void
announce_scene (const Job *job)
{
  InlayEvaluator *self = job->evaluator;

  self->shaping.wanted = job->has_borrowed;
  if (job->scene != NULL && !job->has_borrowed) {
    g_clear_pointer (&self->shaped, inlay_scene_unref);
    self->shaped = inlay_scene_ref (job->scene);
  }
  g_signal_emit (self, signals[SIGNAL_SCENE_BUILT], 0, job->scene, job->error);
}

/* A scene is announced even if edits have overtaken it, or a long drag would show nothing. */
static void
finish_build (gpointer data)
{
  Job *job = data;
  InlayEvaluator *self = job->evaluator;

  if (job->generation == self->generation)
    announce_scene (job);
  end_job (job, &self->building);
}

static void
finish_shaping (gpointer data)
{
  Job *job = data;

  if (job->n_edits == job->evaluator->n_edits)
    announce_scene (job);
  end_job (job, &job->evaluator->shaping);
}

static void
check (gpointer data)
{
  Job *job = data;

  job->files = inlay_document_list_files (job->copy);
  job->findings = inlay_findings_new ();
  inlay_check_document_in_project (job->copy, job->evaluator->assets, job->findings);
  /* The scene and the check have both just asked for all that the document uses. */
  inlay_assets_trim (job->evaluator->assets);
}

static void
announce_findings (gpointer self, GPtrArray *findings)
{
  g_signal_emit (self, signals[SIGNAL_CHECKED], 0, findings);
}

static void
finish_check (gpointer data)
{
  Job *job = data;
  InlayEvaluator *self = job->evaluator;

  if (job->generation == self->generation && !self->checking.wanted) {
    g_strfreev (self->files);
    self->files = g_steal_pointer (&job->files);
    inlay_deep_checker_recall (self->deep, job->findings);
    inlay_deep_checker_start (self->deep, job->copy);
    announce_findings (self, job->findings);
  }
  end_job (job, &self->checking);
}

static gboolean
start_build_cb (gpointer user_data)
{
  InlayEvaluator *self = user_data;

  self->build_source = 0;
  start_job (self, &self->building, build, finish_build);
  return G_SOURCE_REMOVE;
}

static gboolean
pause_cb (gpointer user_data)
{
  InlayEvaluator *self = user_data;

  self->pause_source = 0;
  if (self->shaping.wanted)
    start_job (self, &self->shaping, build, finish_shaping);
  else
    start_job (self, &self->checking, check, finish_check);
  return G_SOURCE_REMOVE;
}

/* A build starts from the main loop, so that it never sees half of a group of edits. */
static void
schedule (InlayEvaluator *self)
{
  g_clear_handle_id (&self->pause_source, g_source_remove);
  if (self->building.running)
    return;

  if (self->building.wanted && self->build_source == 0)
    self->build_source = g_idle_add_full (G_PRIORITY_DEFAULT, start_build_cb, self, NULL);
  else if (!self->building.wanted && self->checking.wanted && !self->checking.running &&
           !self->shaping.running)
    self->pause_source = g_timeout_add (PAUSE_MS, pause_cb, self);
}

static void
want_all (InlayEvaluator *self)
{
  inlay_deep_checker_cancel (self->deep);
  self->n_edits++;
  self->building.wanted = self->checking.wanted = self->document != NULL;
  schedule (self);
}

static void
document_changed_cb (InlayEvaluator *self, InlayChange changes)
{
  if (changes & (INLAY_CHANGE_STRUCTURE | INLAY_CHANGE_VALUES | INLAY_CHANGE_SCENE))
    want_all (self);
}

static void
inlay_evaluator_finalize (GObject *object)
{
  InlayEvaluator *self = INLAY_EVALUATOR (object);

  inlay_evaluator_set_document (self, NULL);
  g_object_unref (self->document_signals);
  inlay_deep_checker_free (self->deep);
  g_strfreev (self->files);
  inlay_assets_unref (self->assets);
  inlay_detail_cache_free (self->details);
  g_mutex_clear (&self->details_lock);

  G_OBJECT_CLASS (inlay_evaluator_parent_class)->finalize (object);
}

static void
inlay_evaluator_class_init (InlayEvaluatorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = inlay_evaluator_finalize;

  signals[SIGNAL_SCENE_BUILT] =
      g_signal_new ("scene-built", INLAY_TYPE_EVALUATOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_POINTER);
  signals[SIGNAL_CHECKED] = g_signal_new ("checked", INLAY_TYPE_EVALUATOR, G_SIGNAL_RUN_LAST, 0,
                                          NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_PTR_ARRAY);
}

static void
inlay_evaluator_init (InlayEvaluator *self)
{
  self->assets = inlay_assets_new ();
  self->deep = inlay_deep_checker_new (self->assets, announce_findings, self);
  g_mutex_init (&self->details_lock);
  self->details = inlay_detail_cache_new ();
  self->document_signals = g_signal_group_new (INLAY_TYPE_DOCUMENT);
  g_signal_group_connect_swapped (self->document_signals, "changed",
                                  G_CALLBACK (document_changed_cb), self);
}

InlayEvaluator *
inlay_evaluator_new (void)
{
  return g_object_new (INLAY_TYPE_EVALUATOR, NULL);
}

void
inlay_evaluator_set_document (InlayEvaluator *self, InlayDocument *document)
{
  g_signal_group_set_target (self->document_signals, document);
  g_set_object (&self->document, document);
  self->generation++;
  g_clear_pointer (&self->shaped, inlay_scene_unref);
  inlay_deep_checker_forget (self->deep);
  g_clear_handle_id (&self->build_source, g_source_remove);
  inlay_evaluator_refresh (self);
}

void
inlay_evaluator_refresh (InlayEvaluator *self)
{
  if (self->document != NULL && inlay_file_groups_are_stale (self->document))
    inlay_file_read_groups (self->document);
  want_all (self);
}

InlayAssets *
inlay_evaluator_get_assets (InlayEvaluator *self)
{
  return self->assets;
}

const char *const *
inlay_evaluator_get_files (InlayEvaluator *self)
{
  return (const char *const *) self->files;
}

gboolean
inlay_evaluator_is_settled (InlayEvaluator *self)
{
  return !self->checking.wanted && !self->checking.running;
}
