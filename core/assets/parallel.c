#include "core/assets/parallel.h"

#define RANGE 1024

typedef struct {
  GCancellable *cancellable;
  guint count;
  InlayRangeFunc function;
  gpointer user_data;
  gint next;
} Loop;

static gpointer
take_ranges (gpointer data)
{
  Loop *loop = data;

  while (!g_cancellable_is_cancelled (loop->cancellable)) {
    const guint first = (guint) g_atomic_int_add (&loop->next, RANGE);

    if (first >= loop->count)
      break;
    loop->function (first, MIN (first + RANGE, loop->count), loop->user_data);
  }
  return NULL;
}

void
inlay_workers_share (const InlayWorkers *self, guint most, GThreadFunc function, gpointer user_data)
{
  const guint cores = g_get_num_processors ();
  const guint threads = MIN (self->threads > 0 ? MIN (self->threads, cores) : cores, most);
  GSList *helpers = NULL;

  for (guint i = 1; i < threads; i++)
    helpers =
        g_slist_prepend (helpers, g_thread_try_new ("inlay-worker", function, user_data, NULL));
  function (user_data);
  for (GSList *helper = helpers; helper != NULL; helper = helper->next)
    if (helper->data != NULL)
      g_thread_join (helper->data);
  g_slist_free (helpers);
}

void
inlay_workers_run (const InlayWorkers *self, guint count, InlayRangeFunc function,
                   gpointer user_data)
{
  Loop loop = { self->cancellable, count, function, user_data, 0 };

  inlay_workers_share (self, count / RANGE, take_ranges, &loop);
}
