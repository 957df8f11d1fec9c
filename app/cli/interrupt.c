#include "app/cli/interrupt.h"

#include <signal.h>

static const int signals[] = { SIGINT, SIGTERM };
static struct sigaction usual[G_N_ELEMENTS (signals)];
static gboolean is_held;
static gint caught;

static void
note_signal (int number)
{
  g_atomic_int_set (&caught, number);
}

const gint *
cli_interrupt_get_flag (void)
{
  return &caught;
}

void
cli_interrupt_hold (void)
{
  const struct sigaction once = { .sa_handler = note_signal,
                                  .sa_flags = SA_RESETHAND | SA_RESTART };

  for (guint i = 0; !is_held && i < G_N_ELEMENTS (signals); i++) {
    sigaction (signals[i], NULL, &usual[i]);
    if (usual[i].sa_handler != SIG_IGN)
      sigaction (signals[i], &once, NULL);
  }
  is_held = TRUE;
}

void
cli_interrupt_release (void)
{
  for (guint i = 0; is_held && i < G_N_ELEMENTS (signals); i++)
    sigaction (signals[i], &usual[i], NULL);
  is_held = FALSE;
  if (g_atomic_int_get (&caught) != 0)
    raise (caught);
}
