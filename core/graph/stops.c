#include "core/graph/stops.h"

const InlayStops *
inlay_stops_intern (const InlayStop *stops, guint n_stops)
{
  static GMutex mutex;
  static GHashTable *interned;
  const gsize size = sizeof (InlayStops) + n_stops * sizeof (InlayStop);
  InlayStops *made = g_malloc0 (size);
  g_autoptr (GBytes) bytes = g_bytes_new_take (made, size);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);

  /* Field by field, so that the padding stays zero and equal stops have equal bytes. */
  made->n_stops = n_stops;
  for (guint i = 0; i < n_stops; i++) {
    made->at[i].position = stops[i].position;
    memcpy (made->at[i].numbers, stops[i].numbers, sizeof stops[i].numbers);
    made->at[i].hex = stops[i].hex;
    made->at[i].is_color = stops[i].is_color;
  }

  if (interned == NULL)
    interned = g_hash_table_new (g_bytes_hash, g_bytes_equal);
  if (!g_hash_table_contains (interned, bytes))
    g_hash_table_add (interned, g_bytes_ref (bytes));
  return g_bytes_get_data (g_hash_table_lookup (interned, bytes), NULL);
}

const InlayStops *
inlay_stops_get_identity (void)
{
  static const InlayStop ends[] = { { .position = 0 }, { .position = 1, .numbers = { 1, 1, 1 } } };

  return inlay_stops_intern (ends, G_N_ELEMENTS (ends));
}

static int
compare_positions (gconstpointer first, gconstpointer second)
{
  const InlayStop *a = first;
  const InlayStop *b = second;

  return (a->position > b->position) - (a->position < b->position);
}

GArray *
inlay_stops_sort (const InlayStops *self)
{
  GArray *sorted = g_array_sized_new (FALSE, FALSE, sizeof (InlayStop), self->n_stops);

  g_array_append_vals (sorted, self->at, self->n_stops);
  g_array_sort (sorted, compare_positions);
  return sorted;
}
