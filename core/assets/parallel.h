/* Sharing a loop among threads. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

typedef struct {
  /* 0 for every core. */
  guint threads;
  GCancellable *cancellable;
} InlayWorkers;

/* Runs @function on the calling thread and on others, @most of them at most, and waits for all. */
void inlay_workers_share (const InlayWorkers *self, guint most, GThreadFunc function,
                          gpointer user_data);

typedef void (*InlayRangeFunc) (guint first, guint end, gpointer user_data);

/* Calls @function on ranges that make up 0 to @count. Once cancelled, it leaves the rest out. */
void inlay_workers_run (const InlayWorkers *self, guint count, InlayRangeFunc function,
                        gpointer user_data);

G_END_DECLS
