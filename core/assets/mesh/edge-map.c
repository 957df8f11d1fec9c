#include "core/assets/mesh/edge-map.h"

typedef struct InlayEdgeEntry {
  guint32 low;
  guint32 high;
  /* One more than the number; 0 in an empty entry. */
  guint32 successor;
} Entry;

/* The edges of recent vertices are the ones asked for, so they are kept close together. */
static Entry *
find_entry (const InlayEdgeMap *self, guint32 low, guint32 high)
{
  const gsize leap = ((low * 0x9e3779b1u) >> 8) | 1;
  gsize place = (gsize) high * 4 + leap / 2 % 8;

  for (;; place += leap) {
    Entry *entry = &self->entries[place & (self->capacity - 1)];

    if (entry->successor == 0 || (entry->low == low && entry->high == high))
      return entry;
  }
}

static void
grow (InlayEdgeMap *self)
{
  g_auto (InlayEdgeMap) old = *self;

  self->capacity = MAX (1024, 2 * old.capacity);
  self->entries = g_new0 (Entry, self->capacity);
  for (gsize i = 0; i < old.capacity; i++)
    if (old.entries[i].successor != 0)
      *find_entry (self, old.entries[i].low, old.entries[i].high) = old.entries[i];
}

guint32
inlay_edge_map_add (InlayEdgeMap *self, guint32 a, guint32 b, guint32 number)
{
  if (2 * self->count >= self->capacity)
    grow (self);

  Entry *entry = find_entry (self, MIN (a, b), MAX (a, b));

  if (entry->successor == 0) {
    *entry = (Entry){ MIN (a, b), MAX (a, b), number + 1 };
    self->count++;
  }
  return entry->successor - 1;
}

void
inlay_edge_map_clear (InlayEdgeMap *self)
{
  g_free (self->entries);
  *self = (InlayEdgeMap){ 0 };
}
