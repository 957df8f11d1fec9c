#include "ui/common/background.h"

typedef struct {
  InlayJobFunc work;
  InlayJobFunc finish;
  gpointer job;
} Run;

static guint n_running;

static void
run_in_thread (GTask *task, gpointer source, gpointer task_data, GCancellable *cancellable)
{
  const Run *run = task_data;

  run->work (run->job);
  g_task_return_boolean (task, TRUE);
}

static void
run_done_cb (GObject *source, GAsyncResult *result, gpointer user_data)
{
  const Run *run = g_task_get_task_data (G_TASK (result));

  run->finish (run->job);
  n_running--;
}

void
inlay_run_in_background (InlayJobFunc work, InlayJobFunc finish, gpointer job)
{
  /* The task has no source object: it may drop its last reference on the other thread. */
  g_autoptr (GTask) task = g_task_new (NULL, NULL, run_done_cb, NULL);
  Run *run = g_new (Run, 1);

  *run = (Run){ work, finish, job };
  n_running++;
  g_task_set_task_data (task, run, g_free);
  g_task_run_in_thread (task, run_in_thread);
}

void
inlay_background_wait (void)
{
  while (n_running > 0)
    g_main_context_iteration (NULL, TRUE);
}
