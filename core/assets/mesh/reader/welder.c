#include "core/assets/mesh/reader/welder.h"

#define N_RECENT 16384

/* -0 equals 0, so it must hash alike: adding 0 turns the one into the other. */
static guint64
pair_bits (float a, float b)
{
  const union {
    float number;
    guint32 bits;
  } first = { a + 0.0f }, second = { b + 0.0f };

  return (guint64) first.bits << 32 | second.bits;
}

static guint32
hash_vertex (const InlayVertex *vertex)
{
  guint64 hash = pair_bits (vertex->u, vertex->v);

  for (guint i = 0; i < 3; i++) {
    hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15u;
    hash ^= pair_bits (vertex->position[i], vertex->normal[i]);
  }
  return (guint32) (((hash ^ hash >> 32) * 0x9e3779b97f4a7c15u) >> 32);
}

static gboolean
vertices_equal (const InlayVertex *a, const InlayVertex *b)
{
  gboolean equal = a->u == b->u && a->v == b->v;

  for (guint i = 0; i < 3; i++)
    equal &= a->position[i] == b->position[i] && a->normal[i] == b->normal[i];
  return equal;
}

static void
grow (Welder *self)
{
  const guint n_slots = MAX (4 * self->n_slots, 1024);
  struct WelderSlot *slots = g_new0 (struct WelderSlot, n_slots);

  for (guint i = 0; i < self->n_slots; i++) {
    guint at = self->slots[i].hash & (n_slots - 1);

    if (self->slots[i].index == 0)
      continue;
    while (slots[at].index != 0)
      at = (at + 1) & (n_slots - 1);
    slots[at] = self->slots[i];
  }
  g_free (self->slots);
  self->slots = slots;
  self->n_slots = n_slots;
  self->vertices = g_renew (InlayVertex, self->vertices, n_slots / 2);
  if (self->recent == NULL)
    self->recent = g_new0 (struct WelderSlot, N_RECENT);
}

static gboolean
holds (const Welder *self, const struct WelderSlot *slot, const InlayVertex *vertex, guint32 hash)
{
  return slot->hash == hash && slot->index != 0 &&
         vertices_equal (&self->vertices[slot->index - 1], vertex);
}

static struct WelderSlot
find_or_add (Welder *self, const InlayVertex *vertex, guint32 hash)
{
  for (guint at = hash;; at++) {
    struct WelderSlot *slot = &self->slots[at & (self->n_slots - 1)];

    if (slot->index == 0) {
      self->vertices[self->n_vertices++] = *vertex;
      *slot = (struct WelderSlot){ hash, self->n_vertices };
      return *slot;
    }
    if (holds (self, slot, vertex, hash))
      return *slot;
  }
}

guint32
welder_add (Welder *self, const InlayVertex *vertex)
{
  const guint32 hash = hash_vertex (vertex);
  struct WelderSlot *recent;

  if (2 * self->n_vertices == self->n_slots)
    grow (self);
  recent = &self->recent[hash % N_RECENT];
  if (!holds (self, recent, vertex, hash))
    *recent = find_or_add (self, vertex, hash);
  return recent->index - 1;
}

guint32 *
welder_find_points (const Welder *self, Welder *points)
{
  guint32 *indices = g_new (guint32, self->n_vertices);

  for (guint i = 0; i < self->n_vertices; i++) {
    InlayVertex bare = { 0 };

    memcpy (bare.position, self->vertices[i].position, sizeof bare.position);
    indices[i] = welder_add (points, &bare);
  }
  return indices;
}

void
welder_clear (Welder *self)
{
  g_free (self->vertices);
  g_free (self->slots);
  g_free (self->recent);
}
