#include "tests/bench/timing.h"

#include <stdlib.h>

#include "core/format/inlay-file.h"
#include "nodes/nodes.h"

double
timing_read (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (double) now.tv_sec + 1e-9 * (double) now.tv_nsec;
}

static int
compare_times (gconstpointer a, gconstpointer b)
{
  const double difference = *(const double *) a - *(const double *) b;

  return (difference > 0) - (difference < 0);
}

double
timing_median (double *times, guint count)
{
  qsort (times, count, sizeof *times, compare_times);
  return times[count / 2];
}

InlayDocument *
timing_load (const char *path)
{
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (GError) error = NULL;
  InlayDocument *document = inlay_file_load (inlay_nodes_get_registry (), path, findings, &error);

  g_assert_no_error (error);
  g_assert_nonnull (document);
  return document;
}
