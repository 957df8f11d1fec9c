#include "app/cli/interrupt.h"

#include <errno.h>
#include <semaphore.h>
#include <signal.h>

static const int signals[] = { SIGINT, SIGTERM };
static struct sigaction usual[G_N_ELEMENTS (signals)];
static gboolean is_held;
static gint caught;

/* Cancelling takes a lock, which a signal's handler must not, so it wakes a thread to do that. */
static GThread *canceller;
static sem_t alarm_bell;

static void
note_signal (int number)
{
  g_atomic_int_set (&caught, number);
  if (g_atomic_pointer_get (&canceller) != NULL)
    sem_post (&alarm_bell);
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

static gpointer
cancel_when_woken (gpointer cancellable)
{
  while (sem_wait (&alarm_bell) != 0 && errno == EINTR)
    continue;
  g_cancellable_cancel (cancellable);
  return NULL;
}

void
cli_interrupt_hold_and_cancel (GCancellable *cancellable)
{
  sem_init (&alarm_bell, FALSE, 0);
  canceller = g_thread_new ("interrupt", cancel_when_woken, cancellable);
  cli_interrupt_hold ();
}

void
cli_interrupt_release (void)
{
  for (guint i = 0; is_held && i < G_N_ELEMENTS (signals); i++)
    sigaction (signals[i], &usual[i], NULL);
  is_held = FALSE;
  if (canceller != NULL) {
    sem_post (&alarm_bell);
    g_thread_join (g_steal_pointer (&canceller));
    sem_destroy (&alarm_bell);
  }
  if (g_atomic_int_get (&caught) != 0)
    raise (caught);
}
