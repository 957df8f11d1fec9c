#include "app/cli/interrupt.h"

#include <signal.h>

static const int signals[] = { SIGINT, SIGTERM };
static struct sigaction usual[G_N_ELEMENTS (signals)];
static gint caught;

static void
note_signal (int number)
{
  g_atomic_int_set (&caught, number);
}

const gint *
cli_interrupt_hold (void)
{
  const struct sigaction once = { .sa_handler = note_signal,
                                  .sa_flags = SA_RESETHAND | SA_RESTART };

  for (guint i = 0; i < G_N_ELEMENTS (signals); i++) {
    sigaction (signals[i], NULL, &usual[i]);
    if (usual[i].sa_handler != SIG_IGN)
      sigaction (signals[i], &once, NULL);
  }
  return &caught;
}

void
cli_interrupt_release (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    sigaction (signals[i], &usual[i], NULL);
  if (g_atomic_int_get (&caught) != 0)
    raise (caught);
}
